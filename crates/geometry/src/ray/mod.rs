//! Ray casts, in `f64`.

mod half_line;
mod solids;

pub use half_line::Ray;
mod triangles;

use crate::cast::cast_solid;
use crate::net::Net;
use crate::shape::{Kind, Shape};
use crate::solid::Solid;
use crate::tree::Beam;
use crate::{Compound, Part};
use heft3d_math::{Pose, Vector};

/// Where a ray, or a shape that is cast, meets a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapeHit {
    /// How far along the ray.
    pub distance: f64,
    /// The point on the surface.
    pub point: Vector,
    /// The surface's unit normal, which faces the ray.
    pub normal: Vector,
    /// The index of the compound's part, of the height field's triangle, or of the triangle in the list that the mesh
    /// was made from.
    pub part: Option<u32>,
}

impl Shape {
    /// The first hit within `max_distance` of a ray in the shape's frame. `direction` has unit length.
    ///
    /// A ray that starts inside a solid does not hit it. Triangles are hit from either side, and no ray slips between
    /// them. Of triangles or parts at the same distance, the first is reported.
    pub fn cast_ray(&self, origin: &Vector, direction: &Vector, max_distance: f64) -> Option<ShapeHit> {
        let (distance, normal) = match &self.0 {
            &Kind::Sphere { radius } => solids::sphere(origin, direction, radius),
            &Kind::Capsule { half_height, radius } => solids::capsule(origin, direction, half_height, radius),
            Kind::Cuboid { half } => solids::cuboid(origin, direction, half),
            Kind::Frustum(frustum) => solids::frustum(origin, direction, frustum),
            Kind::Hull(hull) => solids::hull(&(origin - hull.mass.centre), direction, hull),
            Kind::Plane => solids::half_spaces(origin, direction, &[(Vector::y(), 0.0)]),
            Kind::TaperedCapsule(_) | Kind::Rounded(_) => {
                let hit = cast_solid(&Solid::of(&self.0)?, &Solid::point(*origin), direction, max_distance);
                hit.filter(|(distance, gap)| *distance > 0.0 || gap.distance >= 0.0).map(|(at, gap)| (at, gap.normal))
            }
            Kind::Mesh(_) | Kind::HeightField(_) => return Net::of(&self.0)?.cast_ray(origin, direction, max_distance),
            Kind::Compound(compound) => return compound.cast_ray(origin, direction, max_distance),
        }?;
        let hit = ShapeHit { distance: distance + 0.0, point: origin + direction * distance, normal, part: None };
        (0.0..=max_distance).contains(&distance).then_some(hit)
    }

    /// [`cast_ray`](Self::cast_ray) for the shape at `pose`, with the ray and the hit in the frame that the pose is in.
    pub fn cast_ray_at(&self, pose: &Pose, origin: &Vector, direction: &Vector, max_distance: f64) -> Option<ShapeHit> {
        let back = pose.rotation.inverse();
        let hit = self.cast_ray(&(back * (origin - pose.translation.vector)), &(back * direction), max_distance)?;
        Some(ShapeHit { point: origin + direction * hit.distance, normal: pose.rotation * hit.normal, ..hit })
    }
}

impl Compound {
    /// A ray that starts in one part misses all, as the others' faces there may be inside the whole.
    fn cast_ray(&self, origin: &Vector, direction: &Vector, limit: f64) -> Option<ShapeHit> {
        let (mut best, mut is_inside): (Option<ShapeHit>, _) = (None, false);
        self.tree.along(&Beam { origin: *origin, direction: *direction, half: Vector::zeros(), limit }, |index| {
            let (Part { shape, pose, .. }, limit) =
                (&self.parts()[index as usize], best.map_or(limit, |hit| hit.distance));
            match shape.cast_ray_at(pose, origin, direction, limit) {
                Some(hit) if best.is_none_or(|best| (hit.distance, Some(index)) < (best.distance, best.part)) => {
                    best = Some(ShapeHit { part: Some(index), ..hit });
                }
                _ => {}
            }
            best.map_or(limit, |hit| hit.distance)
        });
        self.tree.overlapping(&[*origin; 2], |index| {
            let Part { shape, pose, .. } = &self.parts()[index as usize];
            let near = || shape.closest_point(&(pose.rotation.inverse() * (origin - pose.translation.vector)), 0.0);
            is_inside |= best.is_some() && near().is_some_and(|near| near.distance < 0.0);
        });
        best.filter(|_| !is_inside)
    }
}
