//! Reads scene files, in metres and kilograms with y up, and adds them to a [`World`](heft3d::World).
//!
//! ```
//! use heft3d::{Pose, World};
//! use heft3d_import::Scene;
//!
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/gripper.urdf");
//! let scene = Scene::read(path)?;
//! for warning in scene.warnings() {
//!     eprintln!("warning: {warning}");
//! }
//! let mut world = World::default();
//! let left = scene.add_to(&mut world, Pose::translation(-1.0, 0.0, 0.0))?;
//! let right = scene.add_to(&mut world, Pose::translation(1.0, 0.0, 0.0))?;
//! world.update_joint(left.joints["grip"], |joint| joint.motor(0.05, 20.0))?;
//! assert_ne!(left.bodies["palm"], right.bodies["palm"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Feature | Reads |
//! |---|---|
//! | `usd` | UsdPhysics in `.usda`, `.usdc`, `.usd` and `.usdz` |
//! | `gltf` | `.gltf` and `.glb`, with Khronos's or Godot's physics, as scenery, or as a skinned figure |
//! | `urdf` | Robots, with their OBJ and STL meshes |
//! | `obj`, `stl` | Meshes, as scenery |
//!
//! All are on by default. Each format's reader fills a [`Scene`], from parts that they share: solids, masses and joints.

// Each format uses only some of the parts.
#![cfg_attr(not(all(feature = "gltf", feature = "urdf", feature = "usd")), allow(dead_code))]

#[cfg(feature = "gltf")]
mod clip;
mod error;
#[cfg(feature = "gltf")]
mod figure;
mod files;
mod frame;
mod freedoms;
#[cfg(feature = "gltf")]
mod gltf;
mod groups;
mod instance;
mod joint;
pub mod limits;
mod mass;
mod mesh;
#[cfg(feature = "obj")]
mod obj;
mod options;
#[cfg(any(feature = "obj", feature = "usd"))]
mod polygon;
mod primitive;
mod scene;
mod sets;
mod solid;
#[cfg(feature = "stl")]
mod stl;
mod units;
#[cfg(feature = "urdf")]
mod urdf;
#[cfg(feature = "usd")]
mod usd;

#[cfg(feature = "gltf")]
pub use clip::Clip;
pub use error::{ImportError, Warning};
#[cfg(feature = "gltf")]
pub use figure::Figure;
pub use instance::Instance;
pub use options::{Base, Options};
pub use scene::Scene;
