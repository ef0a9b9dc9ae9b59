//! Ray casts, in `f64`.

mod solids;
mod triangles;

pub(crate) use triangles::cast_on_mesh;

use crate::shape::{Kind, Shape};
use heft3d_math::Vector;

/// Where a ray meets a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapeHit {
    /// How far along the ray.
    pub distance: f64,
    /// The surface's unit normal, which faces the ray.
    pub normal: Vector,
    /// On a mesh, the triangle's index in the list that the mesh was made from.
    pub triangle: Option<u32>,
}

impl Shape {
    /// The first hit within `max_distance` of a ray in the shape's frame. `direction` has unit length.
    ///
    /// A ray that starts inside a solid does not hit it. A mesh is hit from either side, and no ray slips between its
    /// triangles; of those at the same distance, the first is reported.
    pub fn cast_ray(&self, origin: &Vector, direction: &Vector, max_distance: f64) -> Option<ShapeHit> {
        let (distance, normal) = match &self.0 {
            &Kind::Sphere { radius } => solids::sphere(origin, direction, radius),
            &Kind::Capsule { half_height, radius } => solids::capsule(origin, direction, half_height, radius),
            Kind::Cuboid { half } => solids::cuboid(origin, direction, half),
            Kind::Hull(hull) => solids::half_spaces(&(origin - hull.mass.centre), direction, &hull.planes),
            Kind::Plane => solids::half_spaces(origin, direction, &[(Vector::y(), 0.0)]),
            Kind::Mesh(mesh) => return cast_on_mesh(mesh, origin, direction, max_distance),
        }?;
        let hit = ShapeHit { distance: distance + 0.0, normal, triangle: None };
        (0.0..=max_distance).contains(&distance).then_some(hit)
    }
}
