//! Small files load as their formats say, and bad ones are refused with their cause.

mod figures;
mod gltf_bodies;
mod gltf_files;
mod gltf_joints;
mod instances;
mod meshes;
mod urdf;
mod usd_bodies;
mod usd_files;
mod usd_joints;

use heft3d::rigid::{BodyRef, JointRef};
use heft3d::{Pose, Vector, World};
use heft3d_import::{ImportError, Instance, Options, Scene};
use serde_json::{Value, json};
use std::path::Path;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");
const METRES: &str = "metersPerUnit = 1";
const SOLID: &str = r#"(apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI", "PhysicsMassAPI"])"#;
const COLLIDER: &str = r#"(apiSchemas = ["PhysicsCollisionAPI", "PhysicsMeshCollisionAPI"])"#;

struct Imported {
    scene: Scene,
    world: World,
    ids: Instance,
    warnings: Vec<String>,
}

impl Imported {
    fn run(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.world.step());
    }

    fn joint(&self, name: &str) -> JointRef<'_> {
        self.world.joint(self.ids.joints[name]).unwrap()
    }

    /// Whether the rules let two colliders touch.
    fn collide(&self, a: &str, b: &str) -> bool {
        let group = |name: &str| self.world.rigid().collider(self.ids.colliders[name]).unwrap().desc().group.clone();
        group(a).zip(group(b)).is_none_or(|(a, b)| self.world.rigid().groups_collide(&a, &b))
    }
}

fn load_with(path: impl AsRef<Path>, options: &Options) -> Result<Imported, ImportError> {
    let scene = Scene::read_with(path, options)?;
    let ((world, ids), warnings) = (scene.to_world()?, scene.warnings().iter().map(ToString::to_string).collect());
    Ok(Imported { scene, world, ids, warnings })
}

fn load(path: impl AsRef<Path>) -> Result<Imported, ImportError> {
    load_with(path, &Options::default())
}

fn load_bytes(name: &str, bytes: impl AsRef<[u8]>) -> Result<Imported, ImportError> {
    load_with(name, &Options::default().file(name, bytes.as_ref()))
}

/// Writes files into a new folder, and loads the first.
fn load_from_disk(files: &[(&str, &[u8])]) -> Result<Imported, ImportError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    load(folder.path().join(files[0].0))
}

fn load_gltf(mut document: Value) -> Result<Imported, ImportError> {
    document["asset"] = json!({ "version": "2.0" });
    load_bytes("a.gltf", document.to_string())
}

/// A node with Khronos's physics.
fn node(name: &str, physics: Value) -> Value {
    json!({ "name": name, "extensions": { "KHR_physics_rigid_bodies": physics } })
}

fn with(mut node: Value, key: &str, value: Value) -> Value {
    node[key] = value;
    node
}

fn khronos(nodes: Value, shapes: Value, lists: Value) -> Result<Imported, ImportError> {
    let extensions = json!({ "KHR_implicit_shapes": { "shapes": shapes }, "KHR_physics_rigid_bodies": lists });
    load_gltf(json!({ "nodes": nodes, "extensions": extensions }))
}

/// As Windows saves text.
fn windows(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes()
}

#[track_caller]
fn assert_refused(result: Result<Imported, ImportError>, texts: &[&str]) {
    let error = result.map(|imported| imported.warnings).unwrap_err().to_string();
    assert!(error.lines().count() == 1 && texts.iter().all(|text| error.contains(text)), "{error}");
}

#[track_caller]
fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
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
