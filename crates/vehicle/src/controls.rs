//! What a driver does.

use crate::limits::MAX_EFFORT;
use heft3d_math::check::{self, BadNumber};
use heft3d_state::Record;
use std::f64::consts::PI;

/// The pedals, the wheel and the gear lever. They stay as they are set. The default is all let go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Controls {
    /// From −1 to 1. Against the way that the vehicle is going it brakes, and once that has stopped it, drives the other
    /// way. With a `gear` chosen, only its size counts.
    pub throttle: f64,
    /// From 0, off, to 1, each wheel's whole [brake](crate::WheelDesc::brake).
    pub brake: f64,
    /// From 0, off, to 1, each wheel's whole [hand brake](crate::WheelDesc::hand_brake). ABS leaves it alone.
    pub hand_brake: f64,
    /// From −1, full left, to 1, full right.
    pub steer: f64,
    /// From 0, let in, to 1, pressed to the floor. The clutch also opens by itself, so that the engine never stalls.
    pub clutch: f64,
    /// 1 for first, 0 for neutral, −1 for reverse. Without one the gearbox is automatic.
    pub gear: Option<i32>,
}

impl Controls {
    /// Sets the throttle, from −1 to 1.
    #[must_use]
    pub fn throttle(self, throttle: f64) -> Self {
        Self { throttle, ..self }
    }

    /// Sets the brake, from 0 to 1.
    #[must_use]
    pub fn brake(self, brake: f64) -> Self {
        Self { brake, ..self }
    }

    /// Sets the hand brake, from 0 to 1.
    #[must_use]
    pub fn hand_brake(self, hand_brake: f64) -> Self {
        Self { hand_brake, ..self }
    }

    /// Sets the steering, from −1, full left, to 1, full right.
    #[must_use]
    pub fn steer(self, steer: f64) -> Self {
        Self { steer, ..self }
    }

    /// Sets the clutch pedal, from 0, let in, to 1.
    #[must_use]
    pub fn clutch(self, clutch: f64) -> Self {
        Self { clutch, ..self }
    }

    /// Chooses a gear: 1 for first, 0 for neutral, −1 for reverse.
    #[must_use]
    pub fn gear(self, gear: i32) -> Self {
        Self { gear: Some(gear), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        check::between("throttle", self.throttle, -1.0, 1.0)?;
        check::between("brake", self.brake, 0.0, 1.0)?;
        check::between("hand_brake", self.hand_brake, 0.0, 1.0)?;
        check::between("steer", self.steer, -1.0, 1.0)?;
        check::between("clutch", self.clutch, 0.0, 1.0)
    }
}

/// What is done to one wheel directly, on top of what the [`Controls`] do to it. It stays as it is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct WheelControls {
    /// To the right, in radians, up to a half turn either way.
    pub steer: f64,
    /// The torque that drives it forwards, in N m.
    pub torque: f64,
    /// The torque that brakes it, in N m.
    pub brake: f64,
}

impl WheelControls {
    /// Sets the steering angle to the right, in radians.
    #[must_use]
    pub fn steer(self, steer: f64) -> Self {
        Self { steer, ..self }
    }

    /// Sets the driving torque, in N m.
    #[must_use]
    pub fn torque(self, torque: f64) -> Self {
        Self { torque, ..self }
    }

    /// Sets the braking torque, in N m.
    #[must_use]
    pub fn brake(self, brake: f64) -> Self {
        Self { brake, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        check::between("steer", self.steer, -PI, PI)?;
        check::between("torque", self.torque, -MAX_EFFORT, MAX_EFFORT)?;
        check::between("brake", self.brake, 0.0, MAX_EFFORT)
    }
}
