//! What is at or near a place.

use super::Query;
use crate::Error;
use crate::id::{BodyId, ColliderId};
use crate::limits::MAX_COORDINATE;
use heft3d_geometry::{Proximity, Shape, proximity};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector, check, unit};
use heft3d_state::with_strict_floats;

/// The point of a collider's surface that is nearest to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// The body.
    pub body: BodyId,
    /// The collider.
    pub collider: ColliderId,
    /// From the point that was asked about; negative inside a solid.
    pub distance: f64,
    /// On the surface, in the world.
    pub point: Vector,
    /// The unit normal out of the surface there, in world axes.
    pub normal: Vector,
    /// As in a [`CastHit`](crate::CastHit).
    pub part: Option<u32>,
}

impl Query<'_> {
    /// The colliders that a point is in or on, in order of id.
    pub fn overlap_point(&self, point: impl Into<Vector>) -> Result<Vec<ColliderId>, Error> {
        let point = point.into();
        check::vector("point", &point, MAX_COORDINATE)?;
        Ok(with_strict_floats(|| self.those(&[point; 2], |index| self.closest_on(index, &point, 0.0).is_some())))
    }

    /// The colliders whose own bounding boxes meet the one from `low` to `high`. It is quick, and errs by including.
    pub fn overlap_box(&self, low: impl Into<Vector>, high: impl Into<Vector>) -> Result<Vec<ColliderId>, Error> {
        let (low, high) = (low.into(), high.into());
        check::vector("low corner", &low, MAX_COORDINATE)?;
        (0..3).try_for_each(|axis| check::between("high corner", high[axis], low[axis], MAX_COORDINATE))?;
        let meets = |index: u32| {
            let [from, to] = self.world.colliders[index].desc.shape.bounds(&self.world.collider_pose(index));
            (0..3).all(|axis| from[axis] <= high[axis] && low[axis] <= to[axis])
        };
        Ok(with_strict_floats(|| self.those(&[low, high], meets)))
    }

    /// The colliders that a shape overlaps or touches, in order of id.
    pub fn overlap_shape(&self, shape: &Shape, pose: impl Into<Pose>) -> Result<Vec<ColliderId>, Error> {
        let pose = pose.into();
        shape.check()?;
        check::pose(["position", "rotation"], &pose, MAX_COORDINATE)?;
        Ok(with_strict_floats(|| {
            let (world, pose) = (self.world, unit(pose));
            let meets = |index: u32| {
                proximity(&world.colliders[index].desc.shape, shape, &world.collider_pose(index).inv_mul(&pose), 0.0)
            };
            self.those(&shape.bounds(&pose), |index| meets(index).is_some())
        }))
    }

    /// The nearest surface within `range` of a point, or the one that it is deepest under. `range` may be infinite.
    pub fn closest_point(&self, point: impl Into<Vector>, range: f64) -> Result<Option<Nearest>, Error> {
        let point = point.into();
        check::vector("point", &point, MAX_COORDINATE)?;
        check::between("range", range, 0.0, f64::INFINITY)?;
        let (range, world) = (range.lesser(8.0 * MAX_COORDINATE), self.world);
        // Ever farther out, so that a long range does not visit the whole world.
        let reaches =
            std::iter::successors(Some(range.lesser(1.0)), |&reach| (reach < range).then(|| range.lesser(4.0 * reach)));
        let found = with_strict_floats(|| reaches.into_iter().find_map(|reach| self.closest_within(&point, reach)));
        Ok(found.map(|(index, near)| Nearest {
            body: world.body_id(world.colliders[index].body),
            collider: world.colliders.id(index),
            distance: near.distance,
            point: near.points[0],
            normal: near.normal,
            part: near.parts[0],
        }))
    }

    fn closest_within(&self, point: &Vector, reach: f64) -> Option<(u32, Proximity)> {
        let mut best: Option<(u32, Proximity)> = None;
        self.world.colliders_near(&[-reach, reach].map(|room| point.add_scalar(room)), |index| {
            if self.sees(index)
                && let Some(near) = self.closest_on(index, point, reach)
                && best.is_none_or(|(other, held)| (near.distance, index) < (held.distance, other))
            {
                best = Some((index, near));
            }
        });
        best
    }

    fn closest_on(&self, index: u32, point: &Vector, range: f64) -> Option<Proximity> {
        let pose = self.world.collider_pose(index);
        let own = pose.rotation.inverse() * (point - pose.translation.vector);
        Some(self.world.colliders[index].desc.shape.closest_point(&own, range)?.transformed(&pose))
    }

    fn those(&self, bounds: &[Vector; 2], test: impl Fn(u32) -> bool) -> Vec<ColliderId> {
        let mut found: Vec<ColliderId> = Vec::new();
        self.world.colliders_near(bounds, |index| {
            found.extend((self.sees(index) && test(index)).then(|| self.world.colliders.id(index)))
        });
        found.sort_unstable_by_key(|collider| collider.index());
        found
    }
}
