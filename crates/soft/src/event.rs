use crate::{AttachmentId, SoftId};
use heft3d_math::Vector;
use heft3d_state::{Digest, Record};

/// Something that happened to a soft body. Cosmetic ones report nothing.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Event {
    /// The steps that the world had taken when it was reported.
    pub step: u64,
    /// Whom it happened to.
    pub soft: SoftId,
    /// What happened.
    pub kind: EventKind,
}

/// What happened. Each touch that begins has one end, which removal also brings; sleep does not.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum EventKind {
    /// It met something, or entered a sensor.
    Began(Touch, Impact),
    /// It parted from something, or left a sensor.
    Ended(Touch),
    /// It fell asleep.
    Slept,
    /// It woke.
    Woke,
    /// It tore or was cut, so its [shape](crate::SoftRef::shape) has other triangles or strands. Any new vertices are
    /// numbered from this one on.
    Tore(u32),
    /// An attachment bore more than it can, or lost what it was tied to, and has been removed.
    Broke(AttachmentId),
    /// It would have gone out of bounds, or its numbers were not finite. It has been stopped where it last was, and is
    /// [set aside](crate::SoftRef::is_set_aside).
    SetAside,
}

/// What a soft body touches. In the facade, a collider's key is its id's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Record)]
#[model]
#[non_exhaustive]
pub enum Touch {
    /// A solid collider, by its key.
    Collider(u64),
    /// A sensor, by its key.
    Sensor(u64),
    /// Another soft body.
    Soft(SoftId),
}

/// Where a touch began fastest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Impact {
    /// On the soft body, in the world.
    pub point: Vector,
    /// Towards the soft body.
    pub normal: Vector,
    /// How fast the two were closing there, in m/s.
    pub speed: f64,
}

impl heft3d_state::Event for Event {
    fn step(&self) -> u64 {
        self.step
    }

    fn key(&self) -> u64 {
        let what = match self.kind {
            EventKind::Began(touch, _) => EventKind::Began(touch, Impact::default()),
            other => other,
        };
        ("soft".digest(), (self.soft, what)).digest()
    }
}
