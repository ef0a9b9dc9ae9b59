//! Characters that walk, climb steps, jump and ride platforms among rigid bodies, to the same bits on every CPU.
//!
//! ```
//! use heft3d_character::rigid::{BodyDesc, Shape};
//! use heft3d_character::{CharacterDesc, CharacterWorld};
//!
//! let mut world = CharacterWorld::default();
//! world.add_body(BodyDesc::fixed().collider(Shape::plane()))?;
//! let hero = world.add_character(CharacterDesc::capsule(1.8, 0.35))?;
//! world.character_mut(hero)?.walk([2.0, 0.0, 0.0])?;
//! for _ in 0..60 {
//!     world.step();
//! }
//! assert!(world.character(hero)?.is_grounded());
//! assert!((world.character(hero)?.position().x - 2.0).abs() < 1e-9);
//! # Ok::<(), heft3d_character::Error>(())
//! ```
//!
//! A [`CharacterWorld`] has every call of a rigid world too. The facade's `World` has the same calls for characters.
//! [`mover`] has the parts from which to write a controller of your own.

mod calls;
mod character;
mod characters;
mod command;
mod desc;
mod error;
mod event;
#[cfg(feature = "replay")]
mod file;
mod footing;
mod handle;
pub mod limits;
pub mod mover;
mod shove;
mod step;
mod swim;
mod turn;
mod walk;
mod world;

pub use character::{CharacterId, Contact};
use characters::Characters;
pub use command::{Command, Outcome};
pub use desc::{CharacterDesc, Form, Physique};
pub use error::Error;
pub use event::{Event, EventKind};
pub use handle::{CharacterMut, CharacterRef};
pub use heft3d_math::{Pose, Rotation, Vector};
pub use heft3d_rigid as rigid;
pub use heft3d_rigid::{RigidOr, Settings};
pub use heft3d_state::{Checkpoint, Executor, Simulation};
pub use world::CharacterWorld;

/// For the engine's own crates. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::characters::Characters;
}
