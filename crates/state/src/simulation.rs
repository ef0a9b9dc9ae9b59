use crate::{Checkpoint, Digest, EmptyCheckpoint, Entry, Event, Journal, State};

/// Rises with each release that changes the result of any simulation. A patch release never does.
pub const SIMULATION_REVISION: u32 = 1;

/// A world that changes only by commands and steps, so that the same ones give the same state.
pub trait Simulation: State + Digest + Sized {
    /// A change, as a value.
    type Command: Clone;
    /// What a command gives back, such as a new id.
    type Outcome;
    /// Why a command was refused.
    type Error: std::error::Error + From<EmptyCheckpoint>;

    /// Something that happens in a step, or [`Infallible`](std::convert::Infallible) if nothing is reported.
    type Event: Event;

    /// Checks a command, journals it and carries it out. A refused command changes nothing.
    fn apply(&mut self, command: Self::Command) -> Result<Self::Outcome, Self::Error>;

    /// Advances by one step.
    fn step(&mut self);

    /// The steps taken since the world was made.
    fn steps(&self) -> u64;

    /// The events of the last step, with those that commands before it caused. There are none after a rewind or a load.
    fn events(&self) -> &[Self::Event];

    /// Gives the name and digest of each subsystem that holds anything, to tell where two worlds part.
    fn subsystem_digests(&self, visit: &mut dyn FnMut(&'static str, u64)) {
        visit("simulation", self.digest());
    }

    /// The record of commands. Keep it in a `#[derived]` field.
    fn journal(&mut self) -> &mut Journal<Self::Command>;

    /// A new checkpoint. [`Checkpoint::retake`] reuses an old one's memory instead.
    fn checkpoint(&self) -> Checkpoint<Self> {
        Checkpoint::of(self)
    }

    /// Goes back to a checkpoint, as if nothing since had happened.
    fn rewind(&mut self, checkpoint: &Checkpoint<Self>) -> Result<(), Self::Error> {
        Ok(checkpoint.restore(self)?)
    }

    /// Carries out each entry at its step, stepping as far as the last. If one is refused, all are undone.
    fn apply_journal(
        &mut self,
        entries: impl IntoIterator<Item = Entry<Self::Command>>,
    ) -> Result<(), JournalError<Self::Error>> {
        let mut before = Self::Saved::default();
        self.save(&mut before);
        let applied = entries.into_iter().enumerate().try_for_each(|(index, Entry { step, command })| {
            if step < self.steps() {
                return Err(JournalError::Late { index, step, steps: self.steps() });
            }
            (self.steps()..step).for_each(|_| self.step());
            self.apply(command).map(drop).map_err(|cause| JournalError::Refused { index, step, cause })
        });
        applied.inspect_err(|_| self.restore(&before))
    }
}

/// Why a journal was not applied. The world is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum JournalError<E> {
    /// An entry is for a step that the world had already passed.
    #[error("entry {index} is for step {step}, but the world had taken {steps}")]
    Late {
        /// Its place among the entries.
        index: usize,
        /// Its step.
        step: u64,
        /// The world's steps by then.
        steps: u64,
    },
    /// The world refused an entry's command.
    #[error("entry {index}, at step {step}: {cause}")]
    Refused {
        /// Its place among the entries.
        index: usize,
        /// Its step.
        step: u64,
        /// The world's answer.
        cause: E,
    },
}
