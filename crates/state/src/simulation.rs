use crate::{Checkpoint, Digest, EmptyCheckpoint, State};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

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
/// A rewind drops the entries made after its checkpoint, so what remains leads to the present state. A rewind to where
/// the entries do not lead, such as another branch or before the last drain, drops them all and leaves a
/// [gap](Self::has_gap).
#[derive(Debug)]
pub struct Journal<C> {
    recording: bool,
    gap: bool,
    /// Each entry with its serial, rising.
    entries: Vec<(u64, Entry<C>)>,
    /// The serial of the last command before the entries.
    base: u64,
}

/// No two commands of any worlds have the same serial, so one names a whole history. It never affects a result.
static SERIALS: AtomicU64 = AtomicU64::new(1);

impl<C> Journal<C> {
    /// Starts or stops recording, which is off in a new world. Either drops the entries that were not drained.
    pub fn set_recording(&mut self, recording: bool) {
        if recording != self.recording {
            self.drain().for_each(drop);
            self.recording = recording;
        }
    }

    /// Notes a command that has passed its checks, making it only if recording is on. A simulation's `apply` calls this.
    pub fn note(&mut self, step: u64, command: impl FnOnce() -> C) {
        let serial = SERIALS.fetch_add(1, Relaxed);
        if self.recording {
            self.entries.push((serial, Entry { step, command: command() }));
        } else {
            self.base = serial;
        }
    }

    /// Whether a rewind since the last drain has jumped, so that the entries do not follow on from those drained.
    pub fn has_gap(&self) -> bool {
        self.gap
    }

    /// Takes the entries so far, oldest first.
    pub fn drain(&mut self) -> impl Iterator<Item = Entry<C>> {
        (self.base, self.gap) = (self.head(), false);
        self.entries.drain(..).map(|(_, entry)| entry)
    }

    fn head(&self) -> u64 {
        self.entries.last().map_or(self.base, |&(serial, _)| serial)
    }
}

impl<C> Default for Journal<C> {
    fn default() -> Self {
        Self { recording: false, gap: false, entries: Vec::new(), base: 0 }
    }
}

impl<C> State for Journal<C> {
    type Saved = u64;

    fn save(&self, into: &mut u64) {
        *into = self.head();
    }

    fn restore(&mut self, &head: &u64) {
        self.entries.truncate(self.entries.partition_point(|&(serial, _)| serial <= head));
        if self.head() != head {
            self.entries.clear();
            (self.base, self.gap) = (head, self.recording);
        }
    }
}
