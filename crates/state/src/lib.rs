//! What makes a simulation rewindable, comparable and threaded.
//!
//! A simulation declares its state once, by giving each field a class. Its [`Checkpoint`] and its [`Digest`] both
//! come from that declaration, and a field without a class does not compile.
//!
//! | Class | What it is | Checkpoint | Digest |
//! |---|---|---|---|
//! | `#[asset]` | immutable and shared, such as a mesh | by reference | by content |
//! | `#[model]` | all that a user can observe | yes | yes |
//! | `#[history]` | what the solver remembers, which shapes later results | yes | yes |
//! | `#[derived]` | never affects a result, but is cheaper to copy than to rebuild | yes | no |
//! | `#[scratch]` | never affects a result, and is rebuilt before use | no | no |
//!
//! Derive [`State`](macro@State) for a structure of tables and arrays, and [`Record`] for a plain value inside them.
//! A class on the type itself stands for all fields that have none.
//!
//! ```
//! use heft3d_state::{Checkpoint, Digest, Record, State, Table};
//!
//! #[derive(Clone, Default, Record)]
//! #[model]
//! struct Player {
//!     score: u32,
//! }
//!
//! #[derive(Default, State)]
//! struct Game {
//!     #[model]
//!     players: Table<Player>,
//!     #[scratch]
//!     ranking: Vec<u32>,
//! }
//!
//! let mut game = Game::default();
//! game.players.push(Player::default());
//! let (before, digest) = (Checkpoint::of(&game), game.digest());
//! game.players[0].score += 1;
//! assert_ne!(game.digest(), digest);
//! before.restore(&mut game)?;
//! assert_eq!(game.digest(), digest);
//! # Ok::<(), heft3d_state::EmptyCheckpoint>(())
//! ```
//!
//! ```compile_fail
//! #[derive(heft3d_state::State)]
//! struct Game {
//!     forgotten: u32,
//! }
//! ```

extern crate self as heft3d_state;

mod arena;
mod checkpoint;
mod digest;
mod event;
mod executor;
mod float_mode;
mod id;
mod journal;
mod roster;
mod simulation;
mod stamped;
mod table;

pub use arena::Arena;
#[doc(hidden)]
pub use checkpoint::Parts;
pub use checkpoint::{Checkpoint, EmptyCheckpoint, Plain, State};
#[doc(hidden)]
pub use digest::KeyedSum;
pub use digest::{Digest, Hasher};
pub use event::{Event, Events};
pub use executor::{Crew, Executor, MAX_THREADS, ThreadError};
pub use float_mode::with_strict_floats;
pub use heft3d_derive::{Record, State};
pub use heft3d_math as math;
pub use id::{Id, Kind, StaleId};
pub use journal::{Entry, Journal, Position};
#[cfg(feature = "threads")]
pub use rayon;
#[doc(hidden)]
pub use roster::{BadRoster, Roster};
pub use simulation::{JournalError, SIMULATION_REVISION, Simulation};
pub use table::Table;

/// For the engine's own crates and checks. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::float_mode::flush_to_zero;
    pub use crate::stamped::Stamped;
}
