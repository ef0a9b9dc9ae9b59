use crate::ParticlesId;
use heft3d_state::{Digest, Record};

/// Something that happened to a set of particles that is not cosmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Record)]
#[model]
#[non_exhaustive]
pub struct Event {
    /// The steps that the world had taken when it was reported.
    pub step: u64,
    /// The set.
    pub particles: ParticlesId,
    /// What happened.
    pub kind: EventKind,
}

/// What an [`Event`] tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Record)]
#[non_exhaustive]
pub enum EventKind {
    /// All of it came to rest, and it stopped being simulated.
    Slept,
    /// It took a step again.
    Woke,
    /// Its last particle died.
    Emptied,
}

impl heft3d_state::Event for Event {
    fn step(&self) -> u64 {
        self.step
    }

    fn key(&self) -> u64 {
        ("particles".digest(), (self.particles, self.kind)).digest()
    }
}
