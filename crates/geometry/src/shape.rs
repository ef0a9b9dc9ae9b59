//! The shapes, and how they are made and checked.

use crate::{Hull, Mesh, ShapeError, hash};
use heft3d_math::{Vector, check};
use std::sync::Arc;

/// A solid or a surface, in a frame of its own. Clones share a hull's or a mesh's data.
///
/// The simple shapes accept any numbers, so that descriptions can be chained: [`check`](Self::check) them before use.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Sphere { radius: f64 },
    Capsule { half_height: f64, radius: f64 },
    Cuboid { half: Vector },
    Hull(Arc<Hull>),
    Plane,
    Mesh(Arc<Mesh>),
}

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
        /// Half the length of the segment, so without the caps.
        half_height: f64,
        /// Its radius.
        radius: f64,
    },
    /// A box about the origin.
    Cuboid {
        /// Its full extents.
        size: Vector,
    },
    /// A convex polyhedron.
    Hull(&'a Hull),
    /// The half-space y ≤ 0.
    Plane,
    /// Triangles with two sides and no inside.
    Mesh(&'a Mesh),
}

impl Shape {
    /// The least radius or side, in metres.
    pub const MIN_SIZE: f64 = 1e-4;
    /// The greatest radius, half height, side or hull extent, in metres.
    pub const MAX_SIZE: f64 = 1e5;
    /// The farthest that a point of a hull or mesh may be from the shape's origin along an axis, in metres.
    pub const MAX_POINT: f64 = 1e7;

    /// A ball about the origin.
    pub fn sphere(radius: f64) -> Self {
        Self(Kind::Sphere { radius })
    }

    /// All points within `radius` of the y axis between `±half_height`, which may be zero.
    pub fn capsule(half_height: f64, radius: f64) -> Self {
        Self(Kind::Capsule { half_height, radius })
    }

    /// A box about the origin, with these full extents.
    pub fn cuboid(size: impl Into<Vector>) -> Self {
        Self(Kind::Cuboid { half: size.into() * 0.5 })
    }

    /// A box with equal sides.
    pub fn cube(side: f64) -> Self {
        Self::cuboid([side; 3])
    }

    /// The half-space y ≤ 0, whose normal is +y.
    pub fn plane() -> Self {
        Self(Kind::Plane)
    }

    /// The convex hull of `points`, whose order does not matter.
    ///
    /// Points are added farthest first, and adding stops at [`Hull::MAX_VERTICES`], so a rounder cloud gives a slightly
    /// smaller hull. Detail below 10⁻⁵ of the extent is dropped, and triangles that flat merge into polygons.
    ///
    /// # Errors
    ///
    /// Fewer than four points, a coordinate or extent out of range, or points on one line or plane.
    pub fn hull(points: &[impl Into<Vector> + Copy]) -> Result<Self, ShapeError> {
        Ok(Self(Kind::Hull(Arc::new(Hull::new(&crate::error::checked_points(points)?)?))))
    }

    /// A surface of two-sided triangles, whose winding does not matter.
    ///
    /// Equal vertices are welded, and triangles without area are dropped.
    ///
    /// # Errors
    ///
    /// A coordinate or an index out of range, no triangle with an area, or more than [`Mesh::MAX_TRIANGLES`].
    pub fn mesh(vertices: &[impl Into<Vector> + Copy], triangles: &[[u32; 3]]) -> Result<Self, ShapeError> {
        Self::numbered_mesh(vertices, triangles, |triangle| triangle as u32)
    }

    pub(crate) fn numbered_mesh(
        vertices: &[impl Into<Vector> + Copy],
        triangles: &[[u32; 3]],
        source: impl Fn(usize) -> u32,
    ) -> Result<Self, ShapeError> {
        if triangles.len() > Mesh::MAX_TRIANGLES {
            return Err(ShapeError::TooManyTriangles(triangles.len()));
        }
        Ok(Self(Kind::Mesh(Arc::new(Mesh::new(&crate::error::checked_points(vertices)?, triangles, source)?))))
    }

    /// Accepts sizes from [`MIN_SIZE`](Self::MIN_SIZE) to [`MAX_SIZE`](Self::MAX_SIZE).
    ///
    /// # Errors
    ///
    /// The first size out of range, by name.
    pub fn check(&self) -> Result<(), ShapeError> {
        let sized = |field: &'static str, value: f64| check::between(field, value, Self::MIN_SIZE, Self::MAX_SIZE);
        match self.view() {
            ShapeView::Sphere { radius } => sized("radius", radius)?,
            ShapeView::Capsule { half_height, radius } => {
                check::between("half_height", half_height, 0.0, Self::MAX_SIZE)?;
                sized("radius", radius)?;
            }
            ShapeView::Cuboid { size } => size.iter().try_for_each(|&side| sized("size", side))?,
            ShapeView::Hull(_) | ShapeView::Plane | ShapeView::Mesh(_) => {}
        }
        Ok(())
    }

    /// What the shape is made of.
    #[inline]
    pub fn view(&self) -> ShapeView<'_> {
        match &self.0 {
            &Kind::Sphere { radius } => ShapeView::Sphere { radius },
            &Kind::Capsule { half_height, radius } => ShapeView::Capsule { half_height, radius },
            Kind::Cuboid { half } => ShapeView::Cuboid { size: half * 2.0 },
            Kind::Hull(hull) => ShapeView::Hull(hull),
            Kind::Plane => ShapeView::Plane,
            Kind::Mesh(mesh) => ShapeView::Mesh(mesh),
        }
    }

    /// Whether it is a bounded convex solid, as a dynamic body needs: a sphere, capsule, box or hull.
    #[inline]
    pub fn is_convex(&self) -> bool {
        !matches!(self.0, Kind::Plane | Kind::Mesh(_))
    }

    /// Whether it is a sphere or a capsule.
    #[inline]
    pub fn is_round(&self) -> bool {
        matches!(self.0, Kind::Sphere { .. } | Kind::Capsule { .. })
    }

    /// A hash that is equal for equal shapes, on every platform. It takes constant time.
    pub fn content_hash(&self) -> u64 {
        match &self.0 {
            &Kind::Sphere { radius } => hash::of_words(1, [hash::bits(radius)]),
            &Kind::Capsule { half_height, radius } => hash::of_words(2, [half_height, radius].map(hash::bits)),
            Kind::Cuboid { half } => hash::of_words(3, half.iter().copied().map(hash::bits)),
            Kind::Hull(hull) => hash::of_words(4, [hull.hash]),
            Kind::Plane => hash::of_words(5, []),
            Kind::Mesh(mesh) => hash::of_words(6, [mesh.hash]),
        }
    }
}
