//! What soft bodies, water, liquid, particles and heat share, as siblings of the rigid solver that do not depend on it.
//!
//! A host shows one its [`Obstacle`]s and bodies as [`Surroundings`], once a step, and reads back impulses. On its own, each
//! has a world with [`Settings`], which is changed by [`WorldCommand`]s.

mod climate;
mod cosmetic;
#[cfg(feature = "replay")]
mod file;
mod guests;
mod nearest;
mod obstacle;
mod origin;
mod piece;
mod prefetch;
mod scenery;
mod setters;
mod slots;
mod space;
mod surroundings;
mod world;

pub use climate::{MAX_GRAVITY, STEP_SECONDS, Settings};
pub use obstacle::Obstacle;
pub use surroundings::{Surroundings, SurroundingsError};
pub use world::WorldCommand;

/// For the engine's own crates. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::climate::Climate;
    pub use crate::cosmetic::{LONGEST_ROLLBACK, OwnClock, flip, is_cosmetic};
    #[cfg(feature = "replay")]
    pub use crate::file::{SiblingFile, read_command, write_command};
    pub use crate::guests::Guests;
    pub use crate::nearest::{between_segments, mix, on_segment, on_triangle};
    pub use crate::origin::Origin;
    pub use crate::piece::{Piece, Plane};
    pub use crate::prefetch::prefetch;
    pub use crate::scenery::{Pace, Scenery};
    pub use crate::slots::{List, Slots};
    pub use crate::space::{Bounds, grown, overlap, to_local, to_world};
    pub use crate::world::{Holds, Sibling};
    pub use heft3d_coupling as coupling;
    pub use heft3d_math as math;
    #[cfg(feature = "replay")]
    pub use heft3d_replay as replay;
}
