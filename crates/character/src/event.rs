//! What a step reports of characters.

use crate::{CharacterId, Contact};
use heft3d_state::Digest;

/// Something that happened to a character. A step's are in order of character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The steps that the world had taken when it was reported.
    pub step: u64,
    /// The character that it happened to.
    pub character: CharacterId,
    /// What happened.
    pub kind: EventKind,
}

/// What can happen to a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// A jump that was asked for was made.
    Jumped,
    /// It lost its footing other than by a jump.
    LeftGround,
    /// It came down.
    #[non_exhaustive]
    Landed {
        /// The ground.
        contact: Contact,
        /// Its speed towards that, in m/s.
        speed: f64,
    },
    /// A body ran into it, faster than the world's bounce threshold. A heavy body gives no other event.
    #[non_exhaustive]
    Struck {
        /// Where they met.
        contact: Contact,
        /// How fast they were closing, in m/s.
        speed: f64,
    },
}

impl heft3d_state::Event for Event {
    fn step(&self) -> u64 {
        self.step
    }

    fn key(&self) -> u64 {
        let tag: u8 = match self.kind {
            EventKind::Jumped => 0,
            EventKind::LeftGround => 1,
            EventKind::Landed { .. } => 2,
            EventKind::Struck { .. } => 3,
        };
        ("character".digest(), (tag, self.character)).digest()
    }
}
