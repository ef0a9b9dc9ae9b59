use crate::State;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A command that was carried out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry<C> {
    /// The steps that the world had taken before it.
    pub step: u64,
    /// The command.
    pub command: C,
}

impl<C> Entry<C> {
    /// `command`, to be carried out once the world has taken `step` steps.
    pub fn new(step: u64, command: C) -> Self {
        Self { step, command }
    }
}

/// Names a whole history of commands: no two commands of any worlds leave a journal at the same position.
///
/// It means something only in this process, and never affects a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position(u64);

impl Position {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Relaxed))
    }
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
    /// Each entry with the position after it, rising.
    entries: Vec<(Position, Entry<C>)>,
    start: Position,
}

impl<C> Journal<C> {
    /// Whether commands are being kept.
    pub fn is_recording(&self) -> bool {
        self.recording
    }

    /// Starts or stops recording, which is off in a new world. Either drops the entries that were not drained.
    pub fn set_recording(&mut self, recording: bool) {
        if recording != self.recording {
            self.drain().for_each(drop);
            self.recording = recording;
        }
    }

    /// Notes a command that has passed its checks, making it only if recording is on. A simulation's `apply` calls
    /// this.
    pub fn note(&mut self, step: u64, command: impl FnOnce() -> C) {
        if self.recording {
            self.entries.push((Position::fresh(), Entry { step, command: command() }));
        } else {
            self.start = Position::fresh();
        }
    }

    /// Notes that the world has changed in a way that no command describes. It leaves a gap.
    pub fn break_off(&mut self) {
        self.jump(Position::fresh());
    }

    /// Whether a rewind has jumped or the journal has been [broken off](Self::break_off) since the last drain, so that
    /// the entries do not follow on from those drained.
    pub fn has_gap(&self) -> bool {
        self.gap
    }

    /// The position before the first entry.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The position after the last entry.
    pub fn end(&self) -> Position {
        self.entries.last().map_or(self.start, |&(position, _)| position)
    }

    /// The entries so far, oldest first, each with the position after it.
    pub fn entries(&self) -> impl Iterator<Item = (Position, &Entry<C>)> {
        self.entries.iter().map(|(position, entry)| (*position, entry))
    }

    /// Takes the entries so far, oldest first.
    pub fn drain(&mut self) -> impl Iterator<Item = Entry<C>> {
        self.drain_first(self.entries.len())
    }

    /// Takes the oldest `count` entries, or as many as there are.
    pub fn drain_first(&mut self, count: usize) -> impl Iterator<Item = Entry<C>> {
        let count = count.min(self.entries.len());
        self.start = self.entries[..count].last().map_or(self.start, |&(position, _)| position);
        self.gap = false;
        self.entries.drain(..count).map(|(_, entry)| entry)
    }

    fn jump(&mut self, to: Position) {
        self.entries.clear();
        (self.start, self.gap) = (to, self.recording);
    }
}

impl<C> Default for Journal<C> {
    fn default() -> Self {
        Self { recording: false, gap: false, entries: Vec::new(), start: Position::fresh() }
    }
}

impl<C> State for Journal<C> {
    type Saved = Position;

    fn save(&self, into: &mut Position) {
        *into = self.end();
    }

    fn restore(&mut self, &end: &Position) {
        self.entries.truncate(self.entries.partition_point(|(position, _)| position.0 <= end.0));
        if self.end() != end {
            self.jump(end);
        }
    }
}
