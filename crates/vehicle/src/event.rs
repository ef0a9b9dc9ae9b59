use crate::VehicleId;
use heft3d_state::{Digest, Record};

/// Something that happened to a vehicle in a step. A step's events are in order of vehicle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The steps that the world had taken when it was reported.
    pub step: u64,
    /// The vehicle that it happened to.
    pub vehicle: VehicleId,
    /// What happened.
    pub kind: EventKind,
}

/// What can happen to a vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Record)]
#[model]
#[non_exhaustive]
pub enum EventKind {
    /// It changed into this gear.
    Shifted(i32),
    /// The last of its wheels left the road.
    TookOff,
    /// A wheel met the road while none was on it.
    Landed,
}

impl heft3d_state::Event for Event {
    fn step(&self) -> u64 {
        self.step
    }

    fn key(&self) -> u64 {
        ("vehicle".digest(), (self.vehicle, self.kind)).digest()
    }
}
