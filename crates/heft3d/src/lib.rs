//! A 3D physics engine that gives the same bits on every CPU and thread count, and rewinds cheaply.
//!
//! ```
//! # #[cfg(feature = "rigid")] {
//! use heft3d::{BodyDesc, Shape, World};
//!
//! let mut world = World::default(); // 60 Hz, four substeps, y up, 9.81 m/s²
//! world.add_body(BodyDesc::fixed().collider(Shape::plane()))?;
//! let cube = world.add_body(BodyDesc::dynamic().at([0.0, 4.0, 0.0]).collider(Shape::cube(1.0)))?;
//!
//! let (before, digest) = (world.checkpoint(), world.digest());
//! world.body_mut(cube)?.apply_impulse([0.0, 0.0, 500.0])?;
//! world.step();
//! world.rewind(&before)?; // as if it never happened
//! assert_eq!(world.digest(), digest);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate owns the [`World`] and re-exports the others. Units are SI, and angles are radians.
//!
//! | Feature | Adds | Default |
//! |---|---|---|
//! | `rigid` | rigid bodies and joints, and with them the [`World`] | on |
//! | `character` | walking characters | on |
//! | `vehicle` | cars, tanks and motorcycles | on |
//! | `catalogue` | the built-in materials, and the reader of material files | on |
//! | `ragdoll` | ragdolls | on |
//! | `soft` | cloth, rope and soft volumes | on |
//! | `water` | seas, shallow water and vessels | on |
//! | `liquid` | particle liquid | on |
//! | `thermal` | heat and fire | on |
//! | `voxel` | voxels that can be carved and break apart | on |
//! | `particles` | sparks, debris and flocks | on |
//! | `replay` | rollback, saves, replays and desync reports | on |
//! | `threads` | stepping on several threads, through rayon | on |
//! | `glam`, `mint` | conversions from and to those crates' `f64` types | off |
//!
//! No feature changes a result.

#[cfg(feature = "rigid")]
mod blasts;
#[cfg(feature = "rigid")]
mod bodies;
#[cfg(feature = "rigid")]
mod event;
#[cfg(all(feature = "rigid", feature = "replay"))]
mod file;
#[cfg(feature = "rigid")]
mod fingerprint;
#[cfg(feature = "thermal")]
mod hearth;
#[cfg(feature = "thermal")]
mod heat;
#[cfg(feature = "liquid")]
mod liquids;
#[cfg(feature = "rigid")]
mod partners;
#[cfg(any(feature = "liquid", feature = "particles", feature = "soft", feature = "water"))]
mod props;
#[cfg(feature = "rigid")]
mod riders;
#[cfg(any(feature = "liquid", feature = "particles", feature = "soft", feature = "water"))]
mod scenery;
#[cfg(feature = "rigid")]
mod siblings;
#[cfg(feature = "soft")]
mod softs;
#[cfg(feature = "rigid")]
mod stopwatch;
#[cfg(feature = "particles")]
mod swarms;
#[cfg(feature = "water")]
mod waters;
#[cfg(feature = "rigid")]
mod world;

#[cfg(feature = "character")]
pub use heft3d_character as character;
pub use heft3d_coupling as coupling;
#[cfg(feature = "rigid")]
pub use heft3d_geometry as geometry;
#[cfg(feature = "liquid")]
pub use heft3d_liquid as liquid;
pub use heft3d_materials as materials;
pub use heft3d_math as math;
#[cfg(feature = "particles")]
pub use heft3d_particles as particles;
#[cfg(feature = "ragdoll")]
pub use heft3d_ragdoll as ragdoll;
#[cfg(feature = "replay")]
pub use heft3d_replay as replay;
#[cfg(feature = "rigid")]
pub use heft3d_rigid as rigid;
#[cfg(feature = "soft")]
pub use heft3d_soft as soft;
pub use heft3d_spatial as spatial;
pub use heft3d_state as state;
#[cfg(feature = "thermal")]
pub use heft3d_thermal as thermal;
#[cfg(feature = "vehicle")]
pub use heft3d_vehicle as vehicle;
#[cfg(feature = "voxel")]
pub use heft3d_voxel as voxel;
#[cfg(feature = "water")]
pub use heft3d_water as water;

#[cfg(feature = "rigid")]
pub use event::Event;
#[cfg(feature = "rigid")]
pub use fingerprint::fingerprint;
#[cfg(feature = "character")]
pub use heft3d_character::{CharacterDesc, CharacterId};
#[cfg(feature = "liquid")]
pub use heft3d_liquid::{LiquidDesc, LiquidId};
#[cfg(feature = "catalogue")]
pub use heft3d_materials::catalogue;
pub use heft3d_materials::{Material, MaterialId, Surface};
pub use heft3d_math::Simd;
pub use heft3d_math::{Pose, Rotation, Vector};
#[cfg(feature = "particles")]
pub use heft3d_particles::{ParticlesDesc, ParticlesId};
#[cfg(feature = "ragdoll")]
pub use heft3d_ragdoll::{RagdollDesc, RagdollId};
#[cfg(feature = "rigid")]
pub use heft3d_rigid::{
    Blast, BodyDesc, BodyId, BodyKind, CastHit, ColliderDesc, ColliderId, Hooks, JointDesc, JointId, Ray, Settings,
    Shape, Spring,
};
#[cfg(feature = "soft")]
pub use heft3d_soft::{AttachmentDesc, AttachmentId, SoftDesc, SoftId, SoftShape};
pub use heft3d_state::{Checkpoint, Executor, Record, SIMULATION_REVISION, Simulation};
#[cfg(feature = "vehicle")]
pub use heft3d_vehicle::{VehicleDesc, VehicleId};
#[cfg(feature = "voxel")]
pub use heft3d_voxel::{VoxelsDesc, VoxelsId};
#[cfg(feature = "water")]
pub use heft3d_water::{ConduitDesc, ConduitId, WaterDesc, WaterId};
#[cfg(feature = "rigid")]
pub use stopwatch::Stopwatch;
#[cfg(feature = "rigid")]
pub use world::{Command, Error, Outcome, World};
