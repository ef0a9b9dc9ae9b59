//! Solids that files have and the engine builds from hulls.

use heft3d::geometry::{MassProperties, ShapeError};
use heft3d::math::lanes::Real;
use heft3d::math::{Matrix, portable};
use heft3d::{Pose, Shape, Vector};
use std::f64::consts::{PI, TAU};

/// The sides of the hull of a cylinder or cone. Each is 0.5% of the radius inside the true surface.
pub const SIDES: u32 = 32;

/// A flat hull is given this thickness, in metres, or this share of its width if that is more.
const LEAST_THICKNESS: (f64, f64) = (1e-3, 1e-4);

/// A shape at a pose, with the mass at unit density of the solid that it stands for.
pub struct Solid {
    pub shape: Shape,
    pub pose: Pose,
    /// In the shape's frame.
    pub unit_mass: MassProperties,
}

impl Solid {
    pub fn new(shape: Shape) -> Result<Self, ShapeError> {
        shape.check()?;
        Ok(Self { unit_mass: shape.mass_properties(1.0), shape, pose: Pose::identity() })
    }

    pub fn moved(self, pose: Pose) -> Self {
        Self { pose: pose * self.pose, ..self }
    }

    /// A cylinder or cone about the y axis, with these radii at its bottom and top, and then stretched.
    pub fn frustum(height: f64, [bottom, top]: [f64; 2], stretch: &Matrix) -> Result<Self, ShapeError> {
        let rims = (0..SIDES).flat_map(|side| {
            let angle = TAU * f64::from(side) / f64::from(SIDES);
            let (x, z) = (portable::cos(angle), portable::sin(angle));
            [(bottom, -0.5), (top, 0.5)].map(|(radius, y)| stretch * Vector::new(x * radius, y * height, z * radius))
        });
        let shape = Shape::hull(&rims.collect::<Vec<_>>())?;

        // Integrals over a stack of discs, whose radius is linear in the height t from 0 to 1.
        let (a, b) = (bottom, top);
        let area = (a * a + a * b + b * b) / 3.0;
        let mean = (a * a + 2.0 * a * b + 3.0 * b * b) / 12.0 / area;
        let along = ((a * a + 3.0 * a * b + 6.0 * b * b) / 30.0 / area - mean * mean) * height * height;
        let across = (a * a * (a * a + a * b + b * b) + b * b * b * (a + b)) / 20.0 / area;
        let mass = PI * area * height * stretch.determinant().abs();
        let spread = stretch * Matrix::from_diagonal(&Vector::new(across, along, across)) * stretch.transpose() * mass;
        let centre = stretch * Vector::y() * ((mean - 0.5) * height);
        let unit_mass = MassProperties { mass, centre, inertia: Matrix::identity() * spread.trace() - spread };
        Ok(Self { shape, pose: Pose::identity(), unit_mass })
    }

    /// The hull of points that lie in one plane, thickened to both sides, and its thickness.
    pub fn plate(points: &[Vector]) -> Result<(Self, f64), ShapeError> {
        let first = points.first().ok_or(ShapeError::TooFewPoints(0))?;
        let longer = |a: Vector, b: Vector| if b.norm_squared() > a.norm_squared() { b } else { a };
        let width = points.iter().map(|point| point - first).fold(Vector::zeros(), longer);
        let normal = points.iter().map(|point| width.cross(&(point - first))).fold(Vector::zeros(), longer);
        let thickness = LEAST_THICKNESS.0.greater(LEAST_THICKNESS.1 * width.norm());
        let offset = normal.try_normalize(0.0).ok_or(ShapeError::EmptyMesh)? * (0.5 * thickness);
        let faces: Vec<Vector> = points.iter().flat_map(|point| [point - offset, point + offset]).collect();
        Ok((Self::new(Shape::hull(&faces)?)?, thickness))
    }
}
