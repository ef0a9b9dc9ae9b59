//! The blueprint's shapes, in Jolt.

use crate::vector;
use anyhow::{Result, ensure};
use bench_trial::Shape;
use oxijolt_sys::*;

/// Jolt rounds edges inwards by this much, which spares it a search for deep contacts.
const ROUNDING: f32 = JPH_DEFAULT_CONVEX_RADIUS as f32;

pub fn new(shape: &Shape) -> Result<*const JPH_Shape> {
    let points = |vertices: &[[f32; 3]]| vertices.iter().copied().map(vector).collect::<Vec<_>>();
    let made: *mut JPH_Shape = match shape {
        &Shape::Sphere { radius } => unsafe { JPH_SphereShape_Create(radius).cast() },
        &Shape::Capsule { half_height, radius } => unsafe { JPH_CapsuleShape_Create(half_height, radius).cast() },
        &Shape::Cuboid { half } => unsafe { JPH_BoxShape_Create(&vector(half), ROUNDING).cast() },
        Shape::Hull { vertices } => {
            let (points, count) = (points(vertices), vertices.len().try_into()?);
            let settings = unsafe { JPH_ConvexHullShapeSettings_Create(points.as_ptr(), count, ROUNDING) };
            unsafe { JPH_ConvexHullShapeSettings_CreateShape(settings).cast() }
        }
        Shape::Mesh { vertices, triangles } => {
            let face = |&[i1, i2, i3]: &[u32; 3]| JPH_IndexedTriangle { i1, i2, i3, materialIndex: 0, userData: 0 };
            let (points, faces) = (points(vertices), triangles.iter().map(face).collect::<Vec<_>>());
            let (point_count, face_count) = (points.len().try_into()?, faces.len().try_into()?);
            unsafe {
                let settings = JPH_MeshShapeSettings_Create2(points.as_ptr(), point_count, faces.as_ptr(), face_count);
                JPH_MeshShapeSettings_CreateShape(settings).cast()
            }
        }
    };
    ensure!(!made.is_null(), "a shape was refused");
    Ok(made)
}
