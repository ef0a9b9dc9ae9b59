use crate::WaterId;
use heft3d_state::{Digest, Record};

/// A body went into some water, or came out of it.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Event {
    /// The steps that the world had taken when it was reported.
    pub step: u64,
    /// The body's key. In the facade, that is its id's bits.
    pub body: u64,
    /// The water.
    pub water: WaterId,
    /// What happened.
    pub kind: EventKind,
}

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum EventKind {
    /// It went in.
    #[non_exhaustive]
    Entered {
        /// Its speed through the water, in m/s.
        speed: f64,
    },
    /// It came out, or it or the water is gone.
    Left,
}

impl heft3d_state::Event for Event {
    fn step(&self) -> u64 {
        self.step
    }

    fn key(&self) -> u64 {
        ("water".digest(), (self.body, (self.water, self.kind == EventKind::Left))).digest()
    }
}
