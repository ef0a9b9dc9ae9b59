use super::Tyre;
use crate::limits::{MAX_EFFORT, MAX_SIZE, MIN_INERTIA, MIN_SIZE};
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber};
use heft3d_rigid::Spring;
use heft3d_rigid::limits::MAX_OFFSET;
use heft3d_state::Record;

/// The farthest that a wheel steers or its strut leans, in radians.
const MOST_ANGLE: f64 = 1.5;

/// A wheel and its suspension. The defaults are those of a family car.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct WheelDesc {
    /// Its centre in the chassis's frame while it hangs free. Under load it rises from there.
    pub position: Vector,
    /// In metres. The default is 0.33.
    pub radius: f64,
    /// In metres. The default is 0.22.
    pub width: f64,
    /// Its inertia about its axle, in kg m². The default is 1.2.
    pub inertia: f64,
    /// How far it can rise before it meets its stop, in metres. The default is 0.25.
    pub travel: f64,
    /// Its spring and damper. A frequency is that of the share of the chassis that the wheel carries; the default is
    /// 1.5 Hz, at a damping ratio of 0.5.
    pub spring: Spring,
    /// How far the top of its strut leans back, in radians. It both steers about the strut and slides along it.
    pub caster: f64,
    /// Its angle at full steering, in radians. A negative one steers the other way, as a rear wheel does.
    pub steer: f64,
    /// Its part of the driving torque, in proportion to those of the other wheels. The default is none.
    pub drive: f64,
    /// The torque of its brake, in N m. The default is 2,000.
    pub brake: f64,
    /// The torque of its hand brake, in N m. The default is none.
    pub hand_brake: f64,
    /// How it grips.
    pub tyre: Tyre,
}

impl WheelDesc {
    /// A wheel that hangs at `position` in the chassis's frame, and is neither steered nor driven.
    pub fn new(position: impl Into<Vector>) -> Self {
        Self {
            position: position.into(),
            radius: 0.33,
            width: 0.22,
            inertia: 1.2,
            travel: 0.25,
            spring: Spring::frequency(1.5, 0.5),
            caster: 0.0,
            steer: 0.0,
            drive: 0.0,
            brake: 2000.0,
            hand_brake: 0.0,
            tyre: Tyre::default(),
        }
    }

    /// Sets its radius and width.
    #[must_use]
    pub fn size(self, radius: f64, width: f64) -> Self {
        Self { radius, width, ..self }
    }

    /// Sets its inertia about its axle, in kg m².
    #[must_use]
    pub fn inertia(self, inertia: f64) -> Self {
        Self { inertia, ..self }
    }

    /// Sets how far it can rise, in metres.
    #[must_use]
    pub fn travel(self, travel: f64) -> Self {
        Self { travel, ..self }
    }

    /// Sets its spring and damper.
    #[must_use]
    pub fn spring(self, spring: Spring) -> Self {
        Self { spring, ..self }
    }

    /// Sets how far its strut leans back, in radians.
    #[must_use]
    pub fn caster(self, caster: f64) -> Self {
        Self { caster, ..self }
    }

    /// Sets its angle at full steering.
    #[must_use]
    pub fn steer(self, steer: f64) -> Self {
        Self { steer, ..self }
    }

    /// Sets its part of the driving torque.
    #[must_use]
    pub fn drive(self, drive: f64) -> Self {
        Self { drive, ..self }
    }

    /// Sets the torque of its brake, in N m.
    #[must_use]
    pub fn brake(self, brake: f64) -> Self {
        Self { brake, ..self }
    }

    /// Sets the torque of its hand brake, in N m.
    #[must_use]
    pub fn hand_brake(self, hand_brake: f64) -> Self {
        Self { hand_brake, ..self }
    }

    /// Sets its tyre.
    #[must_use]
    pub fn tyre(self, tyre: Tyre) -> Self {
        Self { tyre, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        check::vector("position", &self.position, MAX_OFFSET)?;
        check::between("radius", self.radius, MIN_SIZE, MAX_SIZE)?;
        check::between("width", self.width, MIN_SIZE, MAX_SIZE)?;
        check::between("inertia", self.inertia, MIN_INERTIA, MAX_EFFORT)?;
        check::between("travel", self.travel, 0.0, MAX_SIZE)?;
        self.spring.check()?;
        check::between("caster", self.caster, -MOST_ANGLE, MOST_ANGLE)?;
        check::between("steer", self.steer, -MOST_ANGLE, MOST_ANGLE)?;
        check::between("drive", self.drive, 0.0, MAX_EFFORT)?;
        check::between("brake", self.brake, 0.0, MAX_EFFORT)?;
        check::between("hand_brake", self.hand_brake, 0.0, MAX_EFFORT)?;
        self.tyre.check()
    }
}
