//! A ring of checkpoints by step.

mod news;

pub use news::News;

use heft3d_math::check::{self, BadNumber};
use heft3d_state::{Checkpoint, Simulation};
use news::Ledger;
use std::fmt;

/// The last few steps of a world, to go back to or to ask questions of.
///
/// [`keep`](Self::keep) the world at the start and after each step. When an input turns out wrong,
/// [`rewind`](Self::rewind) to the step before it, and give the inputs and take the steps again. Once the ring has gone
/// round, neither allocates unless the world grows.
pub struct Rollback<S: Simulation> {
    /// Each checkpoint with its step, at that step modulo the length.
    ring: Vec<(Option<u64>, Checkpoint<S>)>,
    newest: Option<u64>,
    ledger: Ledger<S::Event>,
    /// A second world for questions, and the step that it holds.
    past: Option<(Option<u64>, S)>,
}

/// A step that a [`Rollback`] does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct NotKept {
    /// The step asked for.
    pub step: u64,
    /// The oldest and newest that it holds, if any.
    pub kept: Option<(u64, u64)>,
}

impl fmt::Display for NotKept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kept {
            Some((oldest, newest)) => {
                write!(f, "step {} is not kept: the ring runs from {oldest} to {newest}", self.step)
            }
            None => write!(f, "step {} is not kept: the ring is empty", self.step),
        }
    }
}

impl<S: Simulation> Rollback<S> {
    /// The most steps that a ring can reach back.
    pub const MAX_DEPTH: u32 = 1 << 16;

    /// An empty ring that reaches back `depth` steps from the newest.
    pub fn new(depth: u32) -> Result<Self, BadNumber> {
        check::between("depth", depth.into(), 1.0, Self::MAX_DEPTH.into())?;
        let ring = (0..=depth).map(|_| Default::default()).collect();
        Ok(Self { ring, newest: None, ledger: Ledger::default(), past: None })
    }

    /// Takes a checkpoint under the world's present step, and notes that step's events. Later steps are forgotten.
    ///
    /// If the world has jumped by any means but [`rewind`](Self::rewind), [`clear`](Self::clear) the ring first.
    pub fn keep(&mut self, world: &S) {
        let step = world.steps();
        if self.newest != Some(step) {
            self.go_back(step.saturating_sub(1));
            self.ledger.note(world.events(), step, step.saturating_sub(self.ring.len() as u64));
        }
        let place = self.place(step);
        self.ring[place].0 = Some(step);
        self.ring[place].1.retake(world);
        self.newest = Some(step);
        self.forget_past_from(step);
    }

    /// Puts the world back as it was kept at `step`, and forgets later steps.
    pub fn rewind(&mut self, world: &mut S, step: u64) -> Result<(), NotKept> {
        self.checkpoint(step)?.restore(world).map_err(|_| self.not_kept(step))?;
        self.go_back(step);
        Ok(())
    }

    /// The events that the game has not yet been told of, and those that it was told of which did not happen after all.
    ///
    /// Call it once a frame, after running forward again. An event that a rollback repeats is in neither list, even if it
    /// has moved by some steps, so a crash is heard once. One that has moved past the present is cancelled, and is new
    /// when it comes. Events that are not asked for in 1,024 steps are dropped.
    pub fn news(&mut self) -> News<'_, S::Event> {
        self.ledger.settle(self.newest.unwrap_or(0))
    }

    /// The oldest and the newest step that it holds.
    pub fn kept(&self) -> Option<(u64, u64)> {
        Some((self.ring.iter().filter_map(|&(step, _)| step).min()?, self.newest?))
    }

    /// The checkpoint of `step`, for [`Save::of_checkpoint`](crate::Save::of_checkpoint).
    pub fn checkpoint(&self, step: u64) -> Result<&Checkpoint<S>, NotKept> {
        let (held, checkpoint) = &self.ring[self.place(step)];
        if *held == Some(step) { Ok(checkpoint) } else { Err(self.not_kept(step)) }
    }

    /// The world as it was kept at `step`, for lag compensation. The present one is not touched.
    ///
    /// The first call makes a second world. Later ones cost what differs between the steps asked for.
    pub fn at(&mut self, step: u64) -> Result<&S, NotKept>
    where
        S: Default,
    {
        self.checkpoint(step)?;
        let (place, (held, past)) = (self.place(step), self.past.get_or_insert_default());
        if held.replace(step) != Some(step) {
            self.ring[place].1.restore(past).map_err(|_| NotKept { step, kept: None })?;
        }
        Ok(past)
    }

    /// Forgets every step and event, as after a load. It keeps its memory.
    pub fn clear(&mut self) {
        self.ring.iter_mut().for_each(|(step, _)| *step = None);
        (self.newest, self.ledger) = (None, Ledger::default());
        self.forget_past_from(0);
    }

    fn go_back(&mut self, step: u64) {
        if self.newest.is_some_and(|newest| newest > step) {
            self.ring.iter_mut().for_each(|(held, _)| *held = held.filter(|&held| held <= step));
            self.newest = self.ring.iter().filter_map(|&(held, _)| held).max();
            self.ledger.undo_after(step);
        }
    }

    fn forget_past_from(&mut self, step: u64) {
        self.past.iter_mut().for_each(|(held, _)| *held = held.filter(|&held| held < step));
    }

    fn place(&self, step: u64) -> usize {
        (step % self.ring.len() as u64) as usize
    }

    fn not_kept(&self, step: u64) -> NotKept {
        NotKept { step, kept: self.kept() }
    }
}

impl<S: Simulation> fmt::Debug for Rollback<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rollback").field("kept", &self.kept()).finish_non_exhaustive()
    }
}
