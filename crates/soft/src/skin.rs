//! Cloth and hair that a skeleton carries.

use crate::Error;
use crate::error::{check_count, check_index};
use crate::limits::{MAX_BONES, MAX_EXTENT};
use crate::shape::Form;
use heft3d_math::check::{self, MAX_COORDINATE};
use heft3d_math::{Pose, Vector, unit};
use heft3d_sibling::setters;
use heft3d_state::{Digest, Hasher, Record};

/// How a skeleton carries a soft body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skin {
    /// The pose of each bone in the world, as the body is made.
    pub bones: Vec<Pose>,
    /// The vertices that are carried. Of welded ones, the first counts.
    pub vertices: Vec<Skinned>,
}

/// A vertex that is kept near where linear blend skinning would put it.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[asset]
#[non_exhaustive]
pub struct Skinned {
    /// Which vertex.
    pub vertex: u32,
    /// Up to four bones.
    pub bones: [u32; 4],
    /// Their weights, which need not sum to one.
    pub weights: [f64; 4],
    /// How far it may stray from there, in metres. At zero, the default, it is a pin; it may be infinite.
    pub leash: f64,
    /// How far it may go behind there, against the skinned normal, in metres. The default is infinite.
    pub back_stop: f64,
}

impl Skinned {
    /// A vertex that is pinned to one bone.
    pub fn on(vertex: u32, bone: u32) -> Self {
        Self::blended(vertex, [bone; 4], [1.0, 0.0, 0.0, 0.0])
    }

    /// A vertex that is pinned to a blend of bones.
    pub fn blended(vertex: u32, bones: [u32; 4], weights: [f64; 4]) -> Self {
        Self { vertex, bones, weights, leash: 0.0, back_stop: f64::INFINITY }
    }

    setters! {
        /// Sets how far it may stray.
        leash(f64);
        /// Sets how far it may go behind its skinned place.
        back_stop(f64);
    }

    /// The blend of what `moved` makes of each of its bones.
    pub(crate) fn blend(&self, moved: impl Fn(usize) -> Vector) -> Vector {
        let used = self.bones.iter().zip(self.weights).filter(|&(_, weight)| weight > 0.0);
        used.map(|(&bone, weight)| moved(bone as usize) * weight).sum::<Vector>() / self.weights.iter().sum::<f64>()
    }
}

impl Skin {
    /// These vertices on bones that are now at these poses.
    pub fn new(bones: impl Into<Vec<Pose>>, vertices: impl IntoIterator<Item = Skinned>) -> Self {
        Self { bones: bones.into(), vertices: vertices.into_iter().collect() }
    }

    pub(crate) fn check(&self, vertices: usize) -> Result<(), Error> {
        check_count("number of bones", self.bones.len(), 1, MAX_BONES)?;
        check_bones(&self.bones)?;
        self.vertices.iter().try_for_each(|skinned| {
            check_index("vertex", skinned.vertex, vertices)?;
            skinned.bones.iter().try_for_each(|&bone| check_index("bone", bone, self.bones.len()).map(drop))?;
            skinned.weights.iter().try_for_each(|&weight| check::between("weight", weight, 0.0, 1e6))?;
            check::between("sum of weights", skinned.weights.iter().sum(), 1e-6, 4e6)?;
            check::between("leash", skinned.leash, 0.0, f64::INFINITY)?;
            Ok(check::between("back_stop", skinned.back_stop, -MAX_EXTENT, f64::INFINITY)?)
        })
    }
}

pub fn check_bones(bones: &[Pose]) -> Result<(), Error> {
    Ok(bones.iter().try_for_each(|bone| check::pose(["bone position", "bone rotation"], bone, MAX_COORDINATE))?)
}

/// A skin as a body keeps it.
#[derive(Debug)]
pub struct Harness {
    /// Its bones are the shape's frame in each bone's, and its vertices have one point each, in rising order of that.
    pub skin: Skin,
    /// For each of those, its point and its normal at rest.
    pub points: Vec<(u32, Vector)>,
    hash: u64,
}

impl Harness {
    /// For a shape that starts at `pose`.
    pub fn at(form: &Form, pose: &Pose, skin: &Skin) -> Self {
        let bones = skin.bones.iter().map(|&bone| unit(bone).inv_mul(pose)).collect();
        Self::of(form, Skin { bones, vertices: skin.vertices.clone() })
    }

    pub fn of(form: &Form, mut skin: Skin) -> Self {
        let point = |skinned: &Skinned| form.mesh.point_of[skinned.vertex as usize];
        skin.vertices.sort_by_key(point);
        skin.vertices.dedup_by_key(|skinned| point(skinned));
        let normals = crate::body::normals(&form.layout.facets.corners, &form.mesh.rest);
        let points = skin.vertices.iter().map(|it| (point(it), normals[point(it) as usize])).collect();
        Self { hash: [skin.bones.digest(), skin.vertices.digest()].digest(), skin, points }
    }

    pub fn each(&self) -> impl Iterator<Item = (&Skinned, u32, Vector)> {
        self.skin.vertices.iter().zip(&self.points).map(|(skinned, &(point, normal))| (skinned, point, normal))
    }

    /// Where a point is carried to, from its place at rest.
    pub fn place(&self, skinned: &Skinned, bones: &[Pose], rest: &Vector) -> Vector {
        let moved = |pose: &Pose, point: Vector| pose.rotation * point + pose.translation.vector;
        skinned.blend(|bone| moved(&bones[bone], moved(&self.skin.bones[bone], *rest)))
    }

    pub fn direction(&self, skinned: &Skinned, bones: &[Pose], rest: &Vector) -> Vector {
        skinned.blend(|bone| bones[bone].rotation * (self.skin.bones[bone].rotation * rest))
    }
}

impl Digest for Harness {
    fn feed(&self, hasher: &mut Hasher) {
        hasher.write(self.hash);
    }
}
