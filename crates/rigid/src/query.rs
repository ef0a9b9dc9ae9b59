//! Questions about the world. They are right at once after any edit or rewind, and change nothing.

use crate::id::{BodyId, ColliderId};
use crate::limits::MAX_COORDINATE;
use crate::{Error, RigidWorld};
use heft3d_geometry::ShapeHit;
use heft3d_math::lanes::Real;
use heft3d_math::{Vector, check};
use heft3d_state::with_strict_floats;

/// Farther than any two things in a world can be apart.
const ENDLESS: f64 = 8.0 * MAX_COORDINATE;

/// A half-line to cast into the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    origin: Vector,
    direction: Vector,
    max_distance: f64,
    mask: u64,
}

impl Ray {
    /// From `origin` along `direction`, which need not have unit length, without end.
    pub fn new(origin: impl Into<Vector>, direction: impl Into<Vector>) -> Self {
        Self { origin: origin.into(), direction: direction.into(), max_distance: f64::INFINITY, mask: u64::MAX }
    }

    /// Ends it after this many metres.
    #[must_use]
    pub fn max_distance(self, max_distance: f64) -> Self {
        Self { max_distance, ..self }
    }

    /// Has it pass through colliders that are in none of these layers.
    #[must_use]
    pub fn mask(self, mask: u64) -> Self {
        Self { mask, ..self }
    }
}

/// Where a ray first meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The body.
    pub body: BodyId,
    /// The collider.
    pub collider: ColliderId,
    /// From the ray's origin, in metres.
    pub distance: f64,
    /// The point, in the world.
    pub point: Vector,
    /// The surface's unit normal there, against the ray.
    pub normal: Vector,
    /// For a mesh, the triangle's index in the list that it was built from.
    pub triangle: Option<u32>,
}

impl RigidWorld {
    /// The nearest hit; of equally near ones, the collider with the lowest id. A ray that starts in a solid misses it.
    pub fn cast_ray(&self, ray: Ray) -> Result<Option<RayHit>, Error> {
        with_strict_floats(|| {
            check::vector("ray origin", &ray.origin, MAX_COORDINATE)?;
            check::between("length of the ray's direction", ray.direction.norm(), 1e-100, 1e100)?;
            check::between("max_distance", ray.max_distance, 0.0, f64::INFINITY)?;
            Ok(self.nearest_hit(Ray { direction: ray.direction.normalize(), ..ray }))
        })
    }

    fn nearest_hit(&self, ray: Ray) -> Option<RayHit> {
        let (mut nearest, mut limit): (Option<(u32, ShapeHit)>, f64) = (None, ray.max_distance.lesser(ENDLESS));
        for tree in [&self.broad_phase.moving.0, &self.broad_phase.fixed.0] {
            tree.cast_ray(&ray.origin, &ray.direction, limit, |index, _| {
                if let Some(hit) = self.hit_on(index, &ray, limit)
                    && nearest.as_ref().is_none_or(|(best, held)| (hit.distance, index) < (held.distance, *best))
                {
                    (limit, nearest) = (hit.distance, Some((index, hit)));
                }
                limit
            });
        }
        let (index, ShapeHit { distance, normal, triangle, .. }) = nearest?;
        let (body, collider) = (self.bodies.id(self.colliders[index].body), self.colliders.id(index));
        Some(RayHit { body, collider, distance, point: ray.origin + ray.direction * distance, normal, triangle })
    }

    /// With its normal in world axes.
    fn hit_on(&self, index: u32, ray: &Ray, limit: f64) -> Option<ShapeHit> {
        let collider = &self.colliders[index];
        // The default mask sees everything, even a collider that is in no layer.
        if collider.desc.sensor || (ray.mask != u64::MAX && collider.desc.layers & ray.mask == 0) {
            return None;
        }
        let pose = self.motion(collider.body).pose * collider.desc.pose;
        let back = pose.rotation.inverse();
        let mut hit = collider.desc.shape.cast_ray(
            &(back * (ray.origin - pose.translation.vector)),
            &(back * ray.direction),
            limit,
        )?;
        hit.normal = pose.rotation * hit.normal;
        Some(hit)
    }
}
