use crate::{Checkpoint, Digest, EmptyCheckpoint, State};

/// A world that changes only by commands and steps, so that the same ones give the same state.
pub trait Simulation: State + Digest + Sized {
    /// A change, as a value.
    type Command: Clone;
    /// What a command gives back, such as a new id.
    type Outcome;
    /// Why a command was refused.
    type Error: std::error::Error + From<EmptyCheckpoint>;

    /// Checks a command, journals it and carries it out. A refused command changes nothing.
    fn apply(&mut self, command: Self::Command) -> Result<Self::Outcome, Self::Error>;

    /// Advances by one step.
    fn step(&mut self);

    /// The steps taken since the world was made.
    fn steps(&self) -> u64;

    /// Gives the name and digest of each subsystem that holds anything, to tell where two worlds part.
    fn subsystem_digests(&self, visit: &mut dyn FnMut(&'static str, u64));

    /// The record of commands.
    fn journal(&mut self) -> &mut Journal<Self::Command>;

    /// A new checkpoint. [`Checkpoint::retake`] reuses an old one's memory instead.
    fn checkpoint(&self) -> Checkpoint<Self> {
        Checkpoint::of(self)
    }

    /// Goes back to a checkpoint, as if nothing since had happened.
    fn rewind(&mut self, checkpoint: &Checkpoint<Self>) -> Result<(), Self::Error> {
        Ok(checkpoint.restore(self)?)
    }
}

/// A command that was carried out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry<C> {
    /// The steps that the world had taken before it.
    pub step: u64,
    /// The command.
    pub command: C,
}

/// The commands that a world has carried out while recording was on.
///
/// A rewind drops the entries made after its checkpoint, so what remains always leads to the present state.
#[derive(Debug)]
pub struct Journal<C> {
    recording: bool,
    /// Each entry, with the number of commands that came before it.
    entries: Vec<(u64, Entry<C>)>,
    commands: u64,
}

impl<C> Journal<C> {
    /// Starts or stops recording. It is off in a new world.
    pub fn set_recording(&mut self, recording: bool) {
        self.recording = recording;
    }

    /// Notes a command that has passed its checks, making it only if recording is on. A simulation's `apply` calls this.
    pub fn note(&mut self, step: u64, command: impl FnOnce() -> C) {
        if self.recording {
            self.entries.push((self.commands, Entry { step, command: command() }));
        }
        self.commands += 1;
    }

    /// Takes the entries so far, oldest first.
    pub fn drain(&mut self) -> impl Iterator<Item = Entry<C>> {
        self.entries.drain(..).map(|(_, entry)| entry)
    }
}

impl<C> Default for Journal<C> {
    fn default() -> Self {
        Self { recording: false, entries: Vec::new(), commands: 0 }
    }
}

impl<C> State for Journal<C> {
    type Saved = u64;

    fn save(&self, into: &mut u64) {
        *into = self.commands;
    }

    fn restore(&mut self, &commands: &u64) {
        self.commands = commands;
        self.entries.truncate(self.entries.partition_point(|&(before, _)| before < commands));
    }
}
