//! Rays, and shapes that move in a straight line.

use super::Query;
use crate::Error;
use crate::id::{BodyId, ColliderId};
use crate::tuning::{FLUSH_SHARE, TOUCHING};
use heft3d_geometry::{Ray, Shape, ShapeHit, cast, proximity};
use heft3d_materials::MaterialId;
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Rotation, Vector, check, pose, unit};
use heft3d_state::with_strict_floats;

/// A shape that rests on a surface is cast this share of the touching distance above it.
const CLEAR_SHARE: f64 = 0.05;

/// Where a ray or a moving shape first meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// The body.
    pub body: BodyId,
    /// The collider.
    pub collider: ColliderId,
    /// Along the ray, in metres.
    pub distance: f64,
    /// The point on the collider, in the world.
    pub point: Vector,
    /// The surface's unit normal there, against the ray.
    pub normal: Vector,
    /// The index of a compound's part, or of a triangle in the list that its mesh was built from.
    pub part: Option<u32>,
    /// What the collider is made of there.
    pub material: MaterialId,
}

/// A ray that has been checked, and what it carries.
struct Probe<'a> {
    ray: Ray,
    shape: Option<(&'a Shape, Pose)>,
}

impl<'a> Probe<'a> {
    fn new(ray: Ray, shape: Option<(&'a Shape, Rotation)>) -> Result<Self, Error> {
        let ray = ray.checked()?;
        if let Some((shape, rotation)) = shape {
            shape.check()?;
            check::rotation("rotation", &rotation)?;
        }
        Ok(Self { ray, shape: shape.map(|(shape, rotation)| (shape, unit(pose(ray.origin, rotation)))) })
    }

    #[inline]
    fn hit(&self, target: &Shape, at: &Pose, limit: f64) -> Option<ShapeHit> {
        let Some((shape, start)) = self.shape else {
            return target.cast_ray_at(at, &self.ray.origin, &self.ray.direction, limit);
        };
        let mut hit = cast(target, shape, &at.inv_mul(&start), &(at.rotation.inverse() * self.ray.direction), limit)?;
        (hit.point, hit.normal) = (at.rotation * hit.point + at.translation.vector, at.rotation * hit.normal);
        Some(hit)
    }
}

impl Query<'_> {
    /// The nearest hit; of equally near ones, the collider with the lowest id. A ray that starts in a solid misses it.
    pub fn cast_ray(&self, ray: Ray) -> Result<Option<CastHit>, Error> {
        with_strict_floats(|| Ok(self.nearest(&Probe::new(ray, None)?)))
    }

    /// The first hit on each collider, nearest first.
    pub fn cast_ray_all(&self, ray: Ray) -> Result<Vec<CastHit>, Error> {
        with_strict_floats(|| Ok(self.every(&Probe::new(ray, None)?)))
    }

    /// The first thing that a shape meets as its origin moves along a ray.
    ///
    /// What it touches or overlaps from the start is hit at distance zero, unless the move is away from or along that.
    /// A shape that has sunk by up to a millimetre into such a surface is cast from just above it.
    pub fn cast_shape(&self, shape: &Shape, rotation: impl Into<Rotation>, ray: Ray) -> Result<Option<CastHit>, Error> {
        with_strict_floats(|| Ok(self.nearest(&self.lifted(Probe::new(ray, Some((shape, rotation.into())))?))))
    }

    /// Where a shape would first meet each collider as its origin moves along a ray, nearest first.
    pub fn cast_shape_all(
        &self,
        shape: &Shape,
        rotation: impl Into<Rotation>,
        ray: Ray,
    ) -> Result<Vec<CastHit>, Error> {
        with_strict_floats(|| Ok(self.every(&self.lifted(Probe::new(ray, Some((shape, rotation.into())))?))))
    }

    /// Lifts a shape just clear of what it rests on and is not moving into, so that it meets no seam of that.
    fn lifted<'p>(&self, mut probe: Probe<'p>) -> Probe<'p> {
        let Some((shape, start)) = probe.shape.as_mut().filter(|(shape, _)| shape.has_volume()) else { return probe };
        let (world, mut rests) = (self.world, Vec::new());
        let sunk = (f64::from(FLUSH_SHARE) * shape.thickness()).lesser(TOUCHING.into());
        let (clear, [low, high]) = (CLEAR_SHARE * sunk, shape.bounds(start));
        world.colliders_near(&[low.add_scalar(-clear), high.add_scalar(clear)], |index| {
            let at = world.collider_pose(index);
            let near = self
                .sees(index)
                .then(|| proximity(&world.colliders[index].desc.shape, shape, &at.inv_mul(start), clear));
            let rest = near.flatten().map(|near| (index, near.distance, at.rotation * near.normal));
            rests.extend(rest.filter(|(_, gap, normal)| *gap >= -sunk && normal.dot(&probe.ray.direction) > -1e-6));
        });
        rests.sort_unstable_by_key(|&(index, ..)| index);
        let lift = |lift: Vector, (_, gap, normal): (u32, f64, Vector)| {
            lift + normal * (clear - gap - normal.dot(&lift)).greater(0.0)
        };
        start.translation.vector += rests.into_iter().fold(Vector::zeros(), lift);
        probe
    }

    #[inline]
    fn nearest(&self, probe: &Probe<'_>) -> Option<CastHit> {
        let mut nearest: Option<(u32, ShapeHit)> = None;
        self.search(probe, |index, hit| {
            let best =
                nearest.filter(|(best, held)| (held.distance, *best) < (hit.distance, index)).unwrap_or((index, hit));
            nearest.insert(best).1.distance
        });
        nearest.map(|(index, hit)| self.describe(index, hit))
    }

    fn every(&self, probe: &Probe<'_>) -> Vec<CastHit> {
        let mut hits = Vec::new();
        self.search(probe, |index, hit| {
            hits.push(self.describe(index, hit));
            probe.ray.max_distance
        });
        hits.sort_unstable_by(|a, b| {
            a.distance.total_cmp(&b.distance).then(a.collider.index().cmp(&b.collider.index()))
        });
        hits
    }

    /// `found` answers each hit with how far to look on.
    #[inline]
    fn search(&self, probe: &Probe<'_>, mut found: impl FnMut(u32, ShapeHit) -> f64) {
        let (world, mut limit) = (self.world, probe.ray.max_distance);
        let bounds = probe.shape.map_or([probe.ray.origin; 2], |(shape, start)| shape.bounds(&start));
        for tree in [&world.broad_phase.moving.0, &world.broad_phase.fixed.0] {
            tree.cast_box(&bounds, &probe.ray.direction, limit, |index, _| {
                if self.sees(index)
                    && let Some(hit) = probe.hit(&world.colliders[index].desc.shape, &world.collider_pose(index), limit)
                {
                    limit = found(index, hit);
                }
                limit
            });
        }
    }

    fn describe(&self, index: u32, ShapeHit { distance, point, normal, part, .. }: ShapeHit) -> CastHit {
        let (collider, own) = (self.world.colliders.id(index), &self.world.colliders[index]);
        let (body, material) = (self.world.body_id(own.body), own.desc.surface_of(part).material);
        CastHit { body, collider, distance, point, normal, part, material }
    }
}
