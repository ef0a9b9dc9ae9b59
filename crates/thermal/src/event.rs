use crate::Target;
use heft3d_state::{Digest, Record};

/// Something that happened to one part of a solid, or to a cloth or a rope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Record)]
#[model]
#[non_exhaustive]
pub struct Event {
    /// The steps that the world had taken when it was reported.
    pub step: u64,
    /// A [`Target::Part`] or a [`Target::Soft`].
    pub target: Target,
    /// What happened.
    pub kind: EventKind,
}

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Record)]
#[model]
#[non_exhaustive]
pub enum EventKind {
    /// Some of it caught fire, where none was burning.
    Ignited,
    /// The last flame on it went out, with fuel left.
    PutOut,
    /// Nine tenths of its fuel are gone. This happens once.
    BurntOut,
    /// It was dry, and some of it is now wet. What is cold throughout does not report this.
    Wetted,
}

impl heft3d_state::Event for Event {
    fn step(&self) -> u64 {
        self.step
    }

    fn key(&self) -> u64 {
        ("thermal".digest(), (self.target, self.kind)).digest()
    }
}
