//! What a shape is made of.

use super::{Frustum, Kind, Shape};
use crate::{Compound, HeightField, Hull, Mesh};
use heft3d_math::Vector;

/// What a [`Shape`] is made of: enough to draw it, or to build it in another engine.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ShapeView<'a> {
    /// A ball about the origin.
    Sphere {
        /// Its radius.
        radius: f64,
    },
    /// All points within `radius` of a segment of the y axis.
    Capsule {
        /// From tip to tip.
        height: f64,
        /// Its radius.
        radius: f64,
    },
    /// A box about the origin.
    Cuboid {
        /// Its full extents.
        size: Vector,
    },
    /// The hull of two discs across the y axis: a cylinder, a cone or something between.
    Cylinder {
        /// The distance between the discs.
        height: f64,
        /// The radius of the lower and of the upper one.
        radii: [f64; 2],
    },
    /// The hull of two balls on the y axis.
    TaperedCapsule {
        /// From the bottom of the lower to the top of the upper. The origin is halfway between their centres.
        height: f64,
        /// The radius of the lower and of the upper one.
        radii: [f64; 2],
    },
    /// All points within `radius` of a box, a cylinder or a hull.
    Rounded {
        /// That shape.
        core: &'a Shape,
        /// What is added to it on every side.
        radius: f64,
    },
    /// A convex polyhedron.
    Hull(&'a Hull),
    /// The half-space y ≤ 0.
    Plane,
    /// Triangles with two sides and no inside.
    Mesh(&'a Mesh),
    /// Such triangles on a grid.
    HeightField(&'a HeightField),
    /// Convex parts.
    Compound(&'a Compound),
}

impl Shape {
    /// What the shape is made of.
    #[inline]
    pub fn view(&self) -> ShapeView<'_> {
        match &self.0 {
            &Kind::Sphere { radius } => ShapeView::Sphere { radius },
            &Kind::Capsule { half_height, radius } => {
                ShapeView::Capsule { height: 2.0 * (half_height + radius), radius }
            }
            Kind::Cuboid { half } => ShapeView::Cuboid { size: half * 2.0 },
            &Kind::Frustum(Frustum { half_height, radii }) => ShapeView::Cylinder { height: 2.0 * half_height, radii },
            &Kind::TaperedCapsule(Frustum { half_height, radii }) => {
                ShapeView::TaperedCapsule { height: 2.0 * half_height + (radii[0] + radii[1]), radii }
            }
            Kind::Rounded(rounded) => ShapeView::Rounded { core: &rounded.core, radius: rounded.radius },
            Kind::Hull(hull) => ShapeView::Hull(hull),
            Kind::Plane => ShapeView::Plane,
            Kind::Mesh(mesh) => ShapeView::Mesh(mesh),
            Kind::HeightField(field) => ShapeView::HeightField(field),
            Kind::Compound(compound) => ShapeView::Compound(compound),
        }
    }
}
