//! Small USD files load as the UsdPhysics schema says, and bad ones are refused with their cause.

#![cfg(feature = "usd")]

mod bodies;
mod files;
mod joints;

use heft3d::Vector;
use heft3d::rigid::BodyRef;
use heft3d_import::{ImportError, Imported, load};

const METRES: &str = "metersPerUnit = 1";
const SOLID: &str = r#"(apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI", "PhysicsMassAPI"])"#;
const COLLIDER: &str = r#"(apiSchemas = ["PhysicsCollisionAPI", "PhysicsMeshCollisionAPI"])"#;

fn load_bytes(name: &str, bytes: impl AsRef<[u8]>) -> Result<Imported, ImportError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    load(folder.path().join(name))
}

/// A layer in which `;` breaks a line, and `SOLID` and `COLLIDER` apply those schemas.
fn layer(header: &str, prims: &str) -> String {
    format!("#usda 1.0;(;{header};);{prims};").replace(';', "\n").replace("SOLID", SOLID).replace("COLLIDER", COLLIDER)
}

fn scene(header: &str, prims: &str) -> Imported {
    load_bytes("scene.usda", layer(header, prims)).unwrap()
}

fn body<'a>(imported: &'a Imported, name: &str) -> BodyRef<'a> {
    imported.world.bodies().find(|body| body.name() == Some(name)).unwrap()
}

#[track_caller]
fn assert_near(found: Vector, expected: [f64; 3]) {
    assert!((found - Vector::from(expected)).norm() < 1e-5, "{found:?} is not {expected:?}");
}

#[track_caller]
fn assert_warns(imported: &Imported, texts: &[&str]) {
    assert_eq!(imported.warnings.len(), texts.len(), "{:?}", imported.warnings);
    for text in texts {
        assert!(imported.warnings.iter().any(|warning| warning.contains(text)), "{text}: {:?}", imported.warnings);
    }
}
