//! The shape of a collider prim.

use super::mesh;
use super::prim::Prim;
use crate::error::{Fault, Warnings};
use crate::frame::Placement;
use crate::mesh::{Request, Solids};
use crate::primitive::Primitive;
use crate::solid::Solid;
use crate::units::Units;
use heft3d::Vector;

/// The solid of `prim`, stretched as `placement` says but not yet posed by it. `None` comes with a warning.
pub fn read(
    prim: &Prim,
    placement: &Placement,
    dynamic: bool,
    units: &Units,
    solids: &mut Solids,
    warnings: &mut Warnings,
) -> Result<Option<Solid>, Fault> {
    let length = |name: &str, fallback: f64| prim.amount(name, fallback).map(|length| length * units.metres);
    // The types that end in _1 have a radius for each end.
    let radii = |fallback: f64| match prim.kind.ends_with("_1") {
        true => Ok::<_, Fault>([length("radiusBottom", fallback)?, length("radiusTop", fallback)?]),
        false => Ok([length("radius", fallback)?; 2]),
    };
    let mut warn = |text: &str| warnings.add(prim.path(), text);
    let primitive = match prim.kind.as_str() {
        "Cube" => Primitive::Box(Vector::repeat(length("size", 2.0)?)),
        "Sphere" => Primitive::Sphere(length("radius", 1.0)?),
        "Capsule" | "Capsule_1" => Primitive::Capsule { height: length("height", 1.0)?, radii: radii(0.5)? },
        "Cylinder" | "Cylinder_1" => Primitive::Cylinder { height: length("height", 2.0)?, radii: radii(1.0)? },
        "Cone" => Primitive::Cylinder { height: length("height", 2.0)?, radii: [length("radius", 1.0)?, 0.0] },
        "Plane" if dynamic => {
            warn("a plane cannot be part of a dynamic body: the collider is left out");
            return Ok(None);
        }
        "Plane" => Primitive::Plane,
        "Mesh" => {
            let (source, fit) = (mesh::source(prim)?, mesh::fit(prim, &mut warn)?);
            let request = Request { source, stretch: placement.stretch, fit, dynamic };
            return solids.get(request, || mesh::read(prim, units), warn).map_err(|fault| fault.placed(prim.path()));
        }
        other => {
            warn(&format!(
                "a prim of type {other:?} has no shape to collide with: apply PhysicsCollisionAPI to its meshes"
            ));
            return Ok(None);
        }
    };
    let axis = units.direction(prim.axis("axis", "Z")?);
    primitive.solid(axis, placement, warn).map(Some).map_err(|cause| prim.fault(cause))
}
