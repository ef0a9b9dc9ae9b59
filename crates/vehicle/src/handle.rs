//! A vehicle, as a user reads and drives it.

use crate::gears::RPM;
use crate::vehicle::Vehicle;
use crate::{Command, Controls, Error, VehicleDesc, VehicleId, Vehicles, WheelControls, WheelRef};
use heft3d_math::Pose;
use heft3d_rigid::internal::Carries;
use heft3d_rigid::{BodyRef, RigidWorld};
use std::fmt;

/// A vehicle, to read.
#[derive(Clone, Copy)]
pub struct VehicleRef<'a> {
    pub(crate) id: VehicleId,
    pub(crate) own: &'a Vehicle,
    pub(crate) chassis: BodyRef<'a>,
    pub(crate) rigid: &'a RigidWorld,
}

impl<'a> VehicleRef<'a> {
    /// Its id.
    pub fn id(&self) -> VehicleId {
        self.id
    }

    /// The body that its wheels carry.
    pub fn chassis(&self) -> BodyRef<'a> {
        self.chassis
    }

    /// What it is made of.
    pub fn desc(&self) -> &'a VehicleDesc {
        &self.own.layout().desc
    }

    /// What its driver is doing.
    pub fn controls(&self) -> Controls {
        self.own.controls
    }

    /// Its speed forwards over what it stands on, in m/s; negative in reverse.
    pub fn speed(&self) -> f64 {
        self.own.speed(self.chassis)
    }

    /// Whether any of its wheels presses on the road.
    pub fn is_grounded(&self) -> bool {
        self.own.is_grounded()
    }

    /// The gear that it is in: 1 for first, 0 for neutral, −1 for reverse. A motor has just those three.
    pub fn gear(&self) -> i32 {
        self.own.transmission.gear
    }

    /// How fast its engine turns, in revolutions a minute; zero if it has none.
    pub fn rpm(&self) -> f64 {
        self.own.transmission.engine / RPM
    }

    /// How far its clutch is engaged: 0 in a shift or at rest, and 1 once it has stopped slipping.
    pub fn clutch_engagement(&self) -> f64 {
        if self.own.transmission.locked { 1.0 } else { self.own.transmission.engagement }
    }

    /// How fast its left and right tracks run, in m/s, if it has any.
    pub fn track_speeds(&self) -> Option<[f64; 2]> {
        let speed = |side: usize| self.own.wheels[self.own.layout().hubs[side].wheel].speed.into();
        self.desc().is_tracked().then(|| [0, 1].map(speed))
    }

    /// The wheel at this place in its description.
    pub fn wheel(&self, wheel: usize) -> Result<WheelRef<'a>, Error> {
        self.wheels().nth(wheel).ok_or(Error::NoWheel(wheel))
    }

    /// All its wheels, in the order of its description.
    pub fn wheels(&self) -> impl ExactSizeIterator<Item = WheelRef<'a>> + use<'a> {
        let vehicle = *self;
        (0..self.own.wheels.len()).map(move |index| WheelRef { vehicle, index })
    }
}

/// A vehicle, to drive or change. A call that changes anything wakes it.
pub struct VehicleMut<'a> {
    host: &'a mut dyn Carries<Vehicles>,
    vehicle: VehicleId,
}

impl<'a> VehicleMut<'a> {
    #[doc(hidden)]
    pub fn new(host: &'a mut dyn Carries<Vehicles>, vehicle: VehicleId) -> Result<Self, Error> {
        host.rider().all.find(vehicle)?;
        Ok(Self { host, vehicle })
    }

    fn send(&mut self, command: Command) -> Result<(), Error> {
        self.host.apply_rider(command).map(drop)
    }

    /// Sets the pedals, the wheel and the gear lever.
    pub fn set_controls(&mut self, controls: Controls) -> Result<(), Error> {
        self.send(Command::SetControls { vehicle: self.vehicle, controls })
    }

    /// Steers, drives and brakes one wheel directly.
    pub fn set_wheel_controls(&mut self, wheel: usize, controls: WheelControls) -> Result<(), Error> {
        let wheel = wheel.try_into().map_err(|_| Error::NoWheel(wheel))?;
        self.send(Command::SetWheelControls { vehicle: self.vehicle, wheel, controls })
    }

    /// Changes anything about it, even the number of its wheels. Each wheel and the engine keep their speeds.
    pub fn edit(&mut self, edit: impl FnOnce(&mut VehicleDesc)) -> Result<(), Error> {
        let mut desc = Box::new(self.host.rider().get(self.host.rigid(), self.vehicle)?.desc().clone());
        edit(&mut desc);
        self.send(Command::SetDesc { vehicle: self.vehicle, desc })
    }

    /// Puts its chassis at `pose` in the world, at rest, with its wheels, engine, gearbox and controls as new.
    pub fn respawn(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.send(Command::Respawn { vehicle: self.vehicle, pose: pose.into() })
    }
}

impl fmt::Debug for VehicleRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("VehicleRef").field(&self.id).finish()
    }
}

impl fmt::Debug for VehicleMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("VehicleMut").field(&self.vehicle).finish()
    }
}
