//! Keeps a limb that is being moved back to its joint out of what is in its way.

use super::piece::Piece;
use heft3d_geometry::{Path, ShapeView, Strike, sweep};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use heft3d_rigid::internal::{ONE_WAY_COSINE, colliders_met};
use heft3d_rigid::{BodyKind, ColliderRef, RigidWorld};

/// A limb is fenced if it would sink by this share of its thickness.
const SINKING: f64 = 0.25;

/// Holds a point of a limb before a plane.
pub struct Fence {
    pub piece: usize,
    /// In the limb's frame.
    knot: Vector,
    pub normal: Vector,
    level: f64,
}

impl Fence {
    /// Where that point is, and how far behind the plane.
    pub fn breach(&self, pieces: &[Piece]) -> (Vector, f64) {
        let point = pieces[self.piece].place_of(&self.knot);
        (point, self.level - self.normal.dot(&point))
    }

    /// Adds those that a limb needs on the way to its new pose. A dynamic body counts if it outweighs the whole `mass`.
    pub fn round(rigid: &RigidWorld, (index, piece): (usize, &Piece), mass: f64, fences: &mut Vec<Self>) {
        let Ok(body) = rigid.body(piece.body) else { return };
        let path = Path::new(&body.pose(), &piece.pose, &body.centre_of_mass(), &Vector::zeros());
        for own in body.colliders().filter(|own| !own.desc().sensor && own.desc().shape.has_volume()) {
            let (desc, way) = (own.desc(), path.carrying(&own.desc().pose));
            let depth = SINKING * desc.shape.thickness();
            let Some(Strike { time, normal, .. }) = first_strike(rigid, own, &way, depth, mass) else { continue };
            let half =
                if let ShapeView::Capsule { height, radius } = desc.shape.view() { 0.5 * height - radius } else { 0.0 };
            let knots = [-half, half].map(|end| desc.pose.translation.vector + desc.pose.rotation * Vector::y() * end);
            let struck = path.at(time);
            let [a, b] = knots.map(|knot| normal.dot(&(struck.translation.vector + struck.rotation * knot)));
            fences.extend(knots.map(|knot| Self { piece: index, knot, normal, level: a.lesser(b) + depth }));
        }
    }
}

fn first_strike(rigid: &RigidWorld, own: ColliderRef<'_>, way: &Path, depth: f64, mass: f64) -> Option<Strike> {
    let (shape, mut first) = (&own.desc().shape, None::<(Strike, u32)>);
    colliders_met(rigid, own.id(), &way.bounds(shape), |other| {
        let (desc, pose, key) = (other.desc(), other.pose(), other.id().index());
        if rigid.body(other.body()).is_ok_and(|body| body.kind() != BodyKind::Dynamic || body.mass() > mass)
            && let Some(strike) = sweep([&desc.shape, shape], [&Path::still(&pose), way], depth)
            && desc.one_way.is_none_or(|solid| (pose.rotation * solid).dot(&strike.normal) > ONE_WAY_COSINE)
            && first.is_none_or(|(best, its_key)| (strike.time, key) < (best.time, its_key))
        {
            first = Some((strike, key));
        }
    });
    first.map(|(strike, _)| strike)
}
