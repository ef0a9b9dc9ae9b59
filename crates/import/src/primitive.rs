//! The simple shapes that every format has, under any scale.

use crate::frame::{Placement, ROUNDING};
use crate::solid::{LEAST_THICKNESS, SIDES, Solid};
use heft3d::geometry::ShapeError;
use heft3d::math::lanes::Real;
use heft3d::math::{Matrix, pose, rotation_between};
use heft3d::{Shape, Vector};

/// In metres. Round ones have a radius at the bottom and at the top.
#[derive(Clone, Copy)]
pub enum Primitive {
    Box(Vector),
    Sphere(f64),
    /// Its height is that between the centres of its caps.
    Capsule {
        height: f64,
        radii: [f64; 2],
    },
    Cylinder {
        height: f64,
        radii: [f64; 2],
    },
    Plane,
}

impl Primitive {
    /// With a thickness where it would have none at this scale, as the box round a plane does not.
    fn thickened(self, scale: Vector, axis: Vector, mut warn: impl FnMut(&str)) -> Self {
        let mut thick = |size: f64, scale: f64| {
            if !(0.0..Shape::MIN_SIZE).contains(&(size * scale)) {
                return size;
            }
            warn("a size of its shape is zero or nearly so, and is made 1 mm");
            LEAST_THICKNESS.0 / scale
        };
        match self {
            Self::Box(size) => Self::Box(size.zip_map(&scale, thick)),
            Self::Sphere(radius) => Self::Sphere(thick(radius, largest(scale))),
            Self::Cylinder { height, radii } => Self::Cylinder { height: thick(height, scale.dot(&axis.abs())), radii },
            _ => self,
        }
    }

    /// Stretched as `placement` says, but not yet posed by it. `axis`, one of the six directions, is its height or normal.
    pub fn solid(self, axis: Vector, placement: &Placement, mut warn: impl FnMut(&str)) -> Result<Solid, ShapeError> {
        let turned = |y: Vector| pose(Vector::zeros(), rotation_between(Vector::y(), y));
        let (scale, stretch) = (placement.scale(), placement.stretch);
        let uneven = placement.is_sheared() || scale.iter().any(|&factor| factor < largest(scale) * (1.0 - ROUNDING));
        match self.thickened(scale, axis, &mut warn) {
            Self::Box(size) if placement.is_sheared() => {
                let corner = |bits: usize| stretch * Vector::from_fn(|i, _| size[i] * ((bits >> i & 1) as f64 - 0.5));
                Shape::hull(&std::array::from_fn::<_, 8, _>(corner)).and_then(Solid::new)
            }
            Self::Box(size) => Solid::new(Shape::cuboid(scale.component_mul(&size))),
            Self::Sphere(radius) => {
                if uneven {
                    warn("a sphere cannot be scaled unevenly: the largest factor scales its radius");
                }
                Solid::new(Shape::sphere(radius * largest(scale)))
            }
            Self::Capsule { height, radii: [bottom, top] } => {
                if uneven {
                    warn("a capsule cannot have stretched caps: the largest factor across its axis scales its radius");
                }
                let across = largest(scale - scale.component_mul(&axis.abs()));
                let half_height = 0.5 * height * (stretch * axis).norm();
                // One end may come to a point, which is the least radius.
                let [low, high] = [bottom, top].map(|radius| (radius * across).greater(Shape::MIN_SIZE));
                let capsule = match bottom == top {
                    true => Shape::capsule(2.0 * (half_height + bottom * across), bottom * across),
                    false => Shape::tapered_capsule(2.0 * half_height + (low + high), low, high),
                };
                Ok(Solid::new(capsule)?.moved(turned(stretch * axis)))
            }
            Self::Cylinder { height, radii: [bottom, top] } => {
                let [x, y, z] = [axis.yzx(), axis, axis.zxy()].map(|own| stretch * own);
                if placement.is_sheared() || (x.norm() - z.norm()).abs() > ROUNDING * x.norm() {
                    warn(&format!("a cylinder or cone that is oval or sheared collides as a hull with {SIDES} sides"));
                    return Solid::oval(0.5 * height, [bottom, top], &Matrix::from_columns(&[x, y, z]));
                }
                let round = Shape::tapered_cylinder(height * y.norm(), bottom * x.norm(), top * x.norm());
                Ok(Solid::new(round)?.moved(turned(y)))
            }
            Self::Plane => {
                let normal = stretch.try_inverse().unwrap_or(stretch).transpose() * axis;
                Ok(Solid::new(Shape::plane())?.moved(turned(normal)))
            }
        }
    }
}

fn largest(values: Vector) -> f64 {
    values.x.greater(values.y).greater(values.z)
}
