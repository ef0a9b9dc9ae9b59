//! Solids that files have and the engine builds from hulls.

use heft3d::geometry::{Decomposition, MassProperties, ShapeError, ShapeView};
use heft3d::math::lanes::Real;
use heft3d::math::{Matrix, portable};
use heft3d::{ColliderDesc, Pose, Shape, Vector};
use std::f64::consts::TAU;

/// The sides of the hull of an oval cylinder or cone. Each is 0.5% of the radius inside the true surface.
pub const SIDES: u32 = 32;

/// A flat hull is given this thickness, in metres, or this share of its width if that is more.
pub const LEAST_THICKNESS: (f64, f64) = (1e-3, 1e-4);

/// A shape at a pose, with the mass at unit density of the solid that it stands for.
#[derive(Clone)]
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

    /// In the frame that its pose is in.
    pub fn mass(&self, density: f64) -> MassProperties {
        let unit = self.unit_mass.transformed(&self.pose);
        MassProperties { mass: unit.mass * density, inertia: unit.inertia * density, ..unit }
    }

    pub fn collider(self) -> ColliderDesc {
        let mut collider = ColliderDesc::new(self.shape);
        collider.pose = self.pose;
        collider
    }

    /// The hull of a cylinder or cone about the y axis, with these radii at its bottom and top, once it is stretched.
    pub fn oval(half_height: f64, [bottom, top]: [f64; 2], stretch: &Matrix) -> Result<Self, ShapeError> {
        let rims = (0..SIDES).flat_map(|side| {
            let angle = TAU * f64::from(side) / f64::from(SIDES);
            let (x, z) = (portable::cos(angle), portable::sin(angle));
            [(bottom, -half_height), (top, half_height)]
                .map(|(radius, y)| stretch * Vector::new(x * radius, y, z * radius))
        });
        let shape = Shape::hull(&rims.collect::<Vec<_>>())?;

        // What stretches with the solid is its second moment, not its inertia.
        let round =
            Shape::tapered_cylinder(2.0 * half_height, bottom, top).mass_properties(stretch.determinant().abs());
        let spread =
            stretch * (Matrix::identity() * (0.5 * round.inertia.trace()) - round.inertia) * stretch.transpose();
        let inertia = Matrix::identity() * spread.trace() - spread;
        let unit_mass = MassProperties { mass: round.mass, centre: stretch * round.centre, inertia };
        Ok(Self { shape, pose: Pose::identity(), unit_mass })
    }

    /// Convex parts for a closed mesh, with the mass of what it encloses.
    pub fn decomposed(surface: &Shape) -> Result<Self, ShapeError> {
        let ShapeView::Mesh(mesh) = surface.view() else { return Self::new(surface.clone()) };
        let unit_mass = mesh.enclosed_mass(1.0)?;
        Ok(Self { shape: surface.decomposed(Decomposition::default())?, pose: Pose::identity(), unit_mass })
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
