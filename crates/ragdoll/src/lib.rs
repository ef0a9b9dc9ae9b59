//! Skeletons with weight: they fall, follow an animation with a strength, and hand their pose back to it.
//!
//! ```
//! use heft3d_ragdoll::rigid::{BodyDesc, Shape};
//! use heft3d_ragdoll::{RagdollDesc, RagdollWorld};
//!
//! let mut world = RagdollWorld::default();
//! world.add_body(BodyDesc::fixed().collider(Shape::plane()))?;
//! let figure = world.add_ragdoll(RagdollDesc::human(1.8, 80.0))?;
//! for _ in 0..180 {
//!     world.step();
//! }
//! assert!(world.ragdoll(figure)?.lying().position.y < 0.5);
//! # Ok::<(), heft3d_ragdoll::Error>(())
//! ```
//!
//! A [`RagdollWorld`] has every call of a rigid world too. The facade's `World` has the same calls for ragdolls.

mod build;
mod calls;
mod command;
mod desc;
mod error;
#[cfg(feature = "replay")]
mod file;
mod fit;
mod handle;
mod human;
pub mod limits;
mod mend;
mod muscle;
mod posing;
mod ragdoll;
mod ragdolls;
mod rest;
mod tree;
mod world;

pub use command::{Command, Outcome};
pub use desc::{Bone, BoneJoint, Capsule, RagdollDesc, Tissue};
pub use error::Error;
pub use handle::{Lying, RagdollMut, RagdollRef};
pub use heft3d_math::{Pose, Rotation, Vector};
pub use heft3d_rigid as rigid;
pub use heft3d_rigid::{RigidOr, Settings};
pub use heft3d_state::{Checkpoint, Executor, Simulation};
pub use ragdoll::{Control, RagdollId};
use ragdolls::Ragdolls;
pub use world::RagdollWorld;

/// For the engine's own crates. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::ragdolls::Ragdolls;
}
