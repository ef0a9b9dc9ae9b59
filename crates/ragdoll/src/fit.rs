//! Capsules that fit a skin, or the bones themselves.

use crate::error::check_length;
use crate::limits::MAX_SIZE;
use crate::tree::Tree;
use crate::{Capsule, Error, RagdollDesc};
use heft3d_math::lanes::Real;
use heft3d_math::{Matrix, Vector, check};
use heft3d_rigid::MassProperties;
use heft3d_state::with_strict_floats;

/// This share of a limb's vertices is within its capsule's radius of the axis.
const INSIDE: f64 = 0.75;
/// A bare bone's radius, as a share of its length.
const SLENDERNESS: f64 = 0.18;
/// A last bone has no end, so it is given this share of the length of the one before.
const LAST_BONE: f64 = 0.5;
/// No fitted capsule is thinner than this radius, in metres.
const THINNEST: f64 = 0.005;

impl RagdollDesc {
    /// Gives each limb one capsule round the `vertices` that it moves, as they are at rest in the model's frame.
    /// `owners` has the bone that pulls hardest on each. Choose the limbs first; one with under four vertices keeps
    /// what it had.
    pub fn fitted_to(mut self, vertices: &[impl Into<Vector> + Copy], owners: &[u32]) -> Result<Self, Error> {
        let tree = self.tree()?;
        check_length("owners, one for each vertex", vertices.len(), owners.len())?;
        let mut skins = vec![Vec::new(); self.bones.len()];
        for (vertex, &owner) in vertices.iter().map(|&vertex| vertex.into()).zip(owners) {
            check::vector("vertex", &vertex, MAX_SIZE)?;
            check::between("owner", owner.into(), 0.0, (self.bones.len() - 1) as f64)?;
            skins[tree.rides_on[owner as usize]].push(vertex);
        }
        for (index, bone) in self.bones.iter_mut().enumerate() {
            let limb = tree.rides_on[index];
            if skins[limb].len() >= 4 {
                bone.capsule = (limb == index).then(|| with_strict_floats(|| fit(&skins[limb], 0.0)));
            }
        }
        Ok(self)
    }

    /// A capsule for a limb that has none: round its bones, and the joints of the limbs that hang from it.
    pub(crate) fn round_the_bones(&self, tree: &Tree, limb: usize) -> Capsule {
        let origin = |bone: usize| self.bones[bone].rest.translation.vector;
        let own = (0..self.bones.len()).filter(|&bone| bone == limb || tree.above[bone] == Some(limb));
        let mut points: Vec<_> = own.map(origin).collect();
        if let ([start], Some(parent)) = (&points[..], self.bones[limb].parent) {
            points.push(start + (start - origin(parent as usize)) * LAST_BONE);
        }
        fit(&points, SLENDERNESS)
    }
}

/// Along the way that some points spread most. Its radius is at least `slenderness` times their spread.
fn fit(points: &[Vector], slenderness: f64) -> Capsule {
    let centre = points.iter().sum::<Vector>() / points.len() as f64;
    let inertia: Matrix = points.iter().map(|point| (point - centre) * (point - centre).transpose()).sum();
    let (spreads, axes) = MassProperties { mass: 1.0, centre, inertia }.principal();
    let axis = axes * Vector::ith(spreads.imax(), 1.0);
    let heights = || points.iter().map(|point| axis.dot(&(point - centre)));
    let (low, high) = (heights().fold(0.0, Real::lesser), heights().fold(0.0, Real::greater));
    let mut distances: Vec<_> = points.iter().map(|point| axis.cross(&(point - centre)).norm()).collect();
    let typical = *distances.select_nth_unstable_by((INSIDE * (points.len() - 1) as f64) as usize, f64::total_cmp).1;
    let radius = typical.greater(slenderness * (high - low)).greater(THINNEST);
    let half = (0.5 * (high - low) - radius).greater(0.0);
    Capsule { ends: [-half, half].map(|end| centre + axis * (0.5 * (low + high) + end)), radius }
}
