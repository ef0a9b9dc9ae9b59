//! Rollback, saves, replays and desync reports, for any [`Simulation`].
//!
//! | To | Use |
//! |---|---|
//! | Go back a few steps and run forward with corrected inputs | [`Rollback`] |
//! | Have a game's own state and commands go along | [`Game`], [`Rules`] |
//! | Store a world, or send it to a player who joins | [`Save`] |
//! | Stream a match to a file, and play it again | [`Recorder`], [`Replay`], [`Player`] |
//! | Find where two worlds or replays part | [`compare`], [`compare_replays`] |
//! | Give a simulation of your own a file form | [`Persist`], [`Asset`] |
//!
//! The examples of `heft3d` show each with rigid bodies, and this crate's own shows a simulation written from nothing.

mod asset;
mod codec;
mod container;
mod diff;
mod drill;
mod error;
mod game;
#[cfg(feature = "materials")]
mod material;
mod options;
mod persist;
mod replay;
mod rollback;
mod save;
mod snapshot;
mod stored;
mod summary;

pub use asset::Asset;
pub use codec::Payload;
pub use container::FORMAT_VERSION;
pub use diff::{Difference, Divergence, Inspection, compare, compare_replays};
pub use error::FileError;
pub use game::{Game, GameCommand, GameError, GameEvent, GameOutcome, Rules};
pub use heft3d_state as state;
pub use heft3d_state::{Checkpoint, Simulation};
pub use options::{LoadOptions, SaveOptions};
pub use persist::{CommandReader, CommandWriter, Persist, Reader, Writer};
pub use replay::{Mismatch, Played, Player, Recorder, Replay, Skipped, Verification};
pub use rollback::{News, NotKept, Rollback};
pub use save::Save;
pub use snapshot::{Loaded, Report};
pub use summary::{FileKind, Summary};

/// For the engine's own crates and tests. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::container::forge::{RawSection, repair_checksums, rewrite, with_revision};
    pub use crate::drill::{damage, same_bits};
    pub use crate::stored::{Stored, V1};
}
