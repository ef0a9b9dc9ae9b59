//! The shape of a collider prim.

use super::mesh;
use super::prim::Prim;
use super::units::Units;
use crate::error::Fault;
use crate::frame::{Placement, ROUNDING};
use crate::scene::Warnings;
use crate::solid::{SIDES, Solid};
use heft3d::math::lanes::Real;
use heft3d::math::{Matrix, pose, rotation_between};
use heft3d::{Shape, Vector};

/// The solid of `prim`, stretched as `placement` says but not yet posed by it. `None` comes with a warning.
pub fn read(
    prim: &Prim,
    placement: &Placement,
    dynamic: bool,
    units: &Units,
    warnings: &mut Warnings,
) -> Result<Option<Solid>, Fault> {
    let length = |name: &str, fallback: f64| prim.amount(name, fallback).map(|length| length * units.metres);
    let axis = || prim.axis("axis", "Z").map(|axis| units.direction(axis));
    // The types that end in _1 have a radius for each end.
    let radii = |fallback: f64| match prim.kind.ends_with("_1") {
        true => Ok::<_, Fault>([length("radiusBottom", fallback)?, length("radiusTop", fallback)?]),
        false => Ok([length("radius", fallback)?; 2]),
    };
    let turned = |y: Vector| pose(Vector::zeros(), rotation_between(Vector::y(), y));
    let mut warn = |text: &str| warnings.add(prim.path(), text);
    let (scale, stretch) = (placement.scale(), placement.stretch);
    let largest = |values: Vector| values.x.greater(values.y).greater(values.z);
    let uneven = placement.is_sheared() || scale.iter().any(|&factor| factor < largest(scale) * (1.0 - ROUNDING));

    let solid = match prim.kind.as_str() {
        "Cube" if placement.is_sheared() => {
            let half = 0.5 * length("size", 2.0)?;
            let corner = |bits: usize| stretch * Vector::from_fn(|i, _| if bits >> i & 1 == 0 { -half } else { half });
            Shape::hull(&std::array::from_fn::<_, 8, _>(corner)).and_then(Solid::new)
        }
        "Cube" => Solid::new(Shape::cuboid(scale * length("size", 2.0)?)),
        "Sphere" => {
            if uneven {
                warn("a sphere cannot be scaled unevenly: the largest factor scales its radius");
            }
            Solid::new(Shape::sphere(length("radius", 1.0)? * largest(scale)))
        }
        "Capsule" | "Capsule_1" => {
            let (axis, [bottom, top]) = (axis()?, radii(0.5)?);
            if uneven {
                warn("a capsule cannot have stretched caps: the largest factor across its axis scales its radius");
            }
            let across = largest(scale - scale.component_mul(&axis.abs()));
            let half_height = 0.5 * length("height", 1.0)? * (stretch * axis).norm();
            // One end may come to a point, which is the least radius.
            let [low, high] = [bottom, top].map(|radius| (radius * across).greater(Shape::MIN_SIZE));
            let capsule = match bottom == top {
                true => Shape::capsule(half_height, bottom * across),
                false => Shape::tapered_capsule(half_height, low, high),
            };
            Solid::new(capsule).map(|capsule| capsule.moved(turned(stretch * axis)))
        }
        "Cylinder" | "Cylinder_1" | "Cone" => {
            let (axis, [bottom, top], half_height) = (axis()?, radii(1.0)?, 0.5 * length("height", 2.0)?);
            let top = if prim.kind == "Cone" { 0.0 } else { top };
            let [x, y, z] = [axis.yzx(), axis, axis.zxy()].map(|own| stretch * own);
            if placement.is_sheared() || (x.norm() - z.norm()).abs() > ROUNDING * x.norm() {
                warn(&format!("a {} that is oval or sheared collides as a convex hull with {SIDES} sides", prim.kind));
                Solid::oval(half_height, [bottom, top], &Matrix::from_columns(&[x, y, z]))
            } else {
                let round = Shape::tapered_cylinder(half_height * y.norm(), bottom * x.norm(), top * x.norm());
                Solid::new(round).map(|round| round.moved(turned(y)))
            }
        }
        "Plane" if dynamic => {
            warn("a plane cannot be part of a dynamic body: the collider is left out");
            return Ok(None);
        }
        "Plane" => {
            let normal = stretch.try_inverse().unwrap_or(stretch).transpose() * axis()?;
            Solid::new(Shape::plane()).map(|plane| plane.moved(turned(normal)))
        }
        "Mesh" => return mesh::read(prim, &stretch, dynamic, units, warnings).map(Some),
        other => {
            warn(&format!("a prim of type {other:?} has no shape to collide with: the collider is left out"));
            return Ok(None);
        }
    };
    solid.map(Some).map_err(|cause| prim.fault(cause))
}
