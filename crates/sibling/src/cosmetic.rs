//! What feels the world but never acts on it, and is in no digest or checkpoint.

use heft3d_state::Id;

/// A cosmetic thing waits for a world that is up to this many steps behind it, as in a rollback.
pub const LONGEST_ROLLBACK: u64 = 64;

/// Set in the ids of cosmetic things, which are counted apart so that they cannot change another's.
const COSMETIC: u64 = 1 << 63;

/// Whether a user's id is that of a cosmetic thing.
pub fn is_cosmetic<K>(id: Id<K>) -> bool {
    id.to_bits() & COSMETIC != 0
}

/// Turns an id within its own arena into the one that users see, and back.
pub fn flip<K>(id: Id<K>, cosmetic: bool) -> Id<K> {
    Id::from_bits(id.to_bits() ^ if cosmetic { COSMETIC } else { 0 })
}

/// The world's steps as of the last that cosmetic things took. No rewind undoes it.
#[derive(Default)]
pub struct OwnClock(u64);

impl OwnClock {
    /// Whether they take the step after `steps`. They wait through those that are run again.
    pub fn takes(&mut self, steps: u64) -> bool {
        let is_rerun = self.is_past(steps);
        self.0 = if is_rerun { self.0 } else { steps + 1 };
        !is_rerun
    }

    /// Whether they have already taken the step after `steps`, and so felt what came before it.
    pub fn is_past(&self, steps: u64) -> bool {
        (1..=LONGEST_ROLLBACK).contains(&self.0.wrapping_sub(steps))
    }
}
