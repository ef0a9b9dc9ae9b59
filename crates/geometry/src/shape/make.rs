//! How shapes are made. Any of it may be done on another thread.

use super::{Frustum, Kind, Rounded, Shape};
use crate::error::checked_points;
use crate::{Compound, HeightField, Hull, Mesh, Part, ShapeError};
use heft3d_math::{Vector, portable};
use heft3d_state::with_strict_floats;
use std::f64::consts::PI;
use std::sync::Arc;

/// The directions in which a support function is asked. The hull keeps the farthest of the answers.
const SAMPLES: u32 = 2000;

impl Shape {
    /// A ball about the origin.
    pub fn sphere(radius: f64) -> Self {
        Self(Kind::Sphere { radius })
    }

    /// A capsule along the y axis. Its `height` is from tip to tip, and so at least twice its `radius`.
    pub fn capsule(height: f64, radius: f64) -> Self {
        Self(Kind::Capsule { half_height: 0.5 * height - radius, radius })
    }

    /// A box about the origin, with these full extents.
    pub fn cuboid(size: impl Into<Vector>) -> Self {
        Self(Kind::Cuboid { half: size.into() * 0.5 })
    }

    /// A box with equal sides.
    pub fn cube(side: f64) -> Self {
        Self::cuboid([side; 3])
    }

    /// A cylinder about the y axis, with its middle at the origin.
    pub fn cylinder(height: f64, radius: f64) -> Self {
        Self::tapered_cylinder(height, radius, radius)
    }

    /// A flat cylinder about the y axis, with its middle at the origin.
    pub fn disc(thickness: f64, radius: f64) -> Self {
        Self::cylinder(thickness, radius)
    }

    /// A cone about the y axis, tip up, with the origin halfway from its base to its tip.
    pub fn cone(height: f64, radius: f64) -> Self {
        Self::tapered_cylinder(height, radius, 0.0)
    }

    /// A cylinder about the y axis, with these radii at its lower and its upper end. One may be zero.
    pub fn tapered_cylinder(height: f64, bottom: f64, top: f64) -> Self {
        Self(Kind::Frustum(Frustum { half_height: 0.5 * height, radii: [bottom, top] }))
    }

    /// The hull of two balls with these radii on the y axis, with the origin halfway between their centres. Its
    /// `height` is from the bottom of the lower to the top of the upper.
    pub fn tapered_capsule(height: f64, bottom: f64, top: f64) -> Self {
        Self(Kind::TaperedCapsule(Frustum { half_height: 0.5 * (height - (bottom + top)), radii: [bottom, top] }))
    }

    /// Half of a box with these full extents: a ramp that rises along the x axis. It is a hull.
    pub fn wedge(size: impl Into<Vector>) -> Result<Self, ShapeError> {
        let size = size.into();
        Self::cuboid(size).check()?;
        let corner = |x: f64, y: f64| [-0.5, 0.5].map(|z| Vector::new(x, y, z).component_mul(&size));
        Self::hull([corner(-0.5, -0.5), corner(0.5, -0.5), corner(0.5, 0.5)].as_flattened())
    }

    /// All points within `radius` of this convex shape, which therefore grows by that much on every side.
    pub fn rounded(&self, radius: f64) -> Result<Self, ShapeError> {
        self.check()?;
        heft3d_math::check::between("rounding radius", radius, 0.0, Self::MAX_SIZE)?;
        let rounded = match self.0 {
            _ if !self.is_convex() => return Err(ShapeError::NotConvex),
            _ if radius == 0.0 => self.clone(),
            Kind::Sphere { radius: old } => Self::sphere(old + radius),
            Kind::Capsule { half_height, radius: old } => Self(Kind::Capsule { half_height, radius: old + radius }),
            Kind::TaperedCapsule(Frustum { half_height, radii: [bottom, top] }) => {
                Self(Kind::TaperedCapsule(Frustum { half_height, radii: [bottom + radius, top + radius] }))
            }
            Kind::Rounded(ref old) => old.core.rounded(old.radius + radius)?,
            _ => Self(Kind::Rounded(Arc::new(with_strict_floats(|| Rounded::new(self.clone(), radius))))),
        };
        rounded.check().map(|()| rounded)
    }

    /// The hull of what `support` answers: the point of a convex solid that is farthest along a unit direction.
    ///
    /// It is asked about 2,000 times, and not kept. For a ball, the hull is within 2% of the radius.
    pub fn from_support<V: Into<Vector>>(mut support: impl FnMut(Vector) -> V) -> Result<Self, ShapeError> {
        let spiral = (0..SAMPLES).map(|index| {
            let y = 1.0 - f64::from(2 * index + 1) / f64::from(SAMPLES);
            let (ring, angle) = ((1.0 - y * y).sqrt(), PI * (3.0 - 5.0_f64.sqrt()) * f64::from(index));
            Vector::new(ring * portable::cos(angle), y, ring * portable::sin(angle))
        });
        let axes = (0..6).map(|side| Vector::ith(side / 2, [-1.0, 1.0][side % 2]));
        Self::hull(&with_strict_floats(|| axes.chain(spiral).map(|way| support(way).into()).collect::<Vec<_>>()))
    }

    /// Convex shapes and other compounds as one. They may overlap, but then their masses do too.
    ///
    /// # Errors
    ///
    /// No part, more than [`Compound::MAX_PARTS`], a bad number, or a plane, mesh or height field among them.
    pub fn compound(parts: impl IntoIterator<Item = impl Into<Part>>) -> Result<Self, ShapeError> {
        Ok(Self(Kind::Compound(Arc::new(with_strict_floats(|| Compound::new(parts.into_iter().map(Into::into)))?))))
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
        Ok(Self(Kind::Hull(Arc::new(with_strict_floats(|| Hull::new(&checked_points(points)?))?))))
    }

    /// A surface of two-sided triangles, whose winding does not matter.
    ///
    /// Equal vertices are welded, and triangles without area are dropped.
    ///
    /// # Errors
    ///
    /// A coordinate or an index out of range, no triangle with an area, or more than [`Mesh::MAX_TRIANGLES`].
    pub fn mesh(vertices: &[impl Into<Vector> + Copy], triangles: &[[u32; 3]]) -> Result<Self, ShapeError> {
        Self::mesh_with_materials(vertices, triangles, &[])
    }

    /// A [mesh](Self::mesh) with a number for each triangle, or for none, by which a collider picks its surface.
    pub fn mesh_with_materials(
        vertices: &[impl Into<Vector> + Copy],
        triangles: &[[u32; 3]],
        materials: &[u8],
    ) -> Result<Self, ShapeError> {
        Self::numbered_mesh(vertices, triangles, materials, |triangle| triangle as u32)
    }

    pub(crate) fn numbered_mesh(
        vertices: &[impl Into<Vector> + Copy],
        triangles: &[[u32; 3]],
        materials: &[u8],
        source: impl Fn(usize) -> u32,
    ) -> Result<Self, ShapeError> {
        if triangles.len() > Mesh::MAX_TRIANGLES {
            return Err(ShapeError::TooManyTriangles(triangles.len()));
        }
        if !materials.is_empty() && materials.len() != triangles.len() {
            return Err(ShapeError::Count { what: "materials", expected: triangles.len(), found: materials.len() });
        }
        let mesh = with_strict_floats(|| Mesh::new(&checked_points(vertices)?, triangles, materials, source))?;
        Ok(Self(Kind::Mesh(Arc::new(mesh))))
    }

    /// Terrain: the surface of a [`HeightField`].
    pub fn height_field(field: HeightField) -> Self {
        Self(Kind::HeightField(Arc::new(field)))
    }
}

impl From<HeightField> for Shape {
    fn from(field: HeightField) -> Self {
        Self::height_field(field)
    }
}
