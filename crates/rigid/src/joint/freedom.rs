//! What can act along a direction that a joint leaves free.

use crate::limits::{MAX_COORDINATE, MAX_FACTOR, MAX_LOAD, MAX_SPEED};
use heft3d_math::Rotation;
use heft3d_math::check::{self, BadNumber};
use heft3d_state::Record;
use std::f64::consts::{PI, TAU};

/// One of the six ways in which a joint's second frame can move in its first. Each [kind](crate::JointKind) says which
/// it leaves free.
///
/// Travel is in metres and turns are in radians. On a turn, every "force" is a torque.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Record)]
pub enum JointAxis {
    /// Travel along x; a distance, the length of a pulley's rope, or the way along a path.
    X,
    /// Travel along y.
    Y,
    /// Travel along z.
    Z,
    /// Turning about x: a hinge's angle, or a twist.
    TurnX,
    /// Turning about y.
    TurnY,
    /// Turning about z.
    TurnZ,
}

impl JointAxis {
    /// All six, in order.
    pub const ALL: [Self; 6] = [Self::X, Self::Y, Self::Z, Self::TurnX, Self::TurnY, Self::TurnZ];
    pub(crate) const TURNS: [Self; 3] = [Self::TurnX, Self::TurnY, Self::TurnZ];

    pub(crate) fn is_turn(self) -> bool {
        self as usize >= 3
    }
}

/// The range of an angle in radians, or of a length in metres. Either end may be infinite. Equal ends lock it.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Limits {
    /// The least value.
    pub low: f64,
    /// The greatest value.
    pub high: f64,
}

impl Limits {
    /// No limit.
    pub const FREE: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);

    /// From `low` to `high`.
    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    fn check(self) -> Result<(), BadNumber> {
        check::between("low limit", self.low, f64::NEG_INFINITY, MAX_COORDINATE)?;
        check::between("high limit", self.high, -MAX_COORDINATE, f64::INFINITY)?;
        check::between("high limit", self.high, self.low, f64::INFINITY)
    }
}

/// How stiff a spring is, and how damped. It is taken implicitly, so none is too stiff for the step.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum Spring {
    /// Whatever it moves, it moves alike. The mass is that of all that is joined on to either side, taken as rigid.
    Frequency {
        /// In hertz.
        frequency: f64,
        /// At 1 it does not overshoot.
        damping_ratio: f64,
    },
    /// In SI units.
    Stiffness {
        /// In N/m, or N m/rad.
        stiffness: f64,
        /// In N s/m, or N m s/rad.
        damping: f64,
    },
}

impl Spring {
    /// A spring of this frequency in hertz, whatever it moves: a [`Frequency`](Self::Frequency).
    pub const fn frequency(frequency: f64, damping_ratio: f64) -> Self {
        Self::Frequency { frequency, damping_ratio }
    }

    /// A [`Stiffness`](Self::Stiffness): in N/m and N s/m on travel, or in N m/rad and N m s/rad on a turn.
    pub const fn stiffness(stiffness: f64, damping: f64) -> Self {
        Self::Stiffness { stiffness, damping }
    }

    /// Its stiffness and damping.
    #[doc(hidden)]
    pub fn on(self, mass: impl FnOnce() -> f64) -> [f64; 2] {
        match self {
            Self::Frequency { frequency, damping_ratio } => {
                let (rate, mass) = (TAU * frequency, mass());
                [mass * rate * rate, 2.0 * mass * rate * damping_ratio]
            }
            Self::Stiffness { stiffness, damping } => [stiffness, damping],
        }
    }

    #[doc(hidden)]
    pub fn check(self) -> Result<(), BadNumber> {
        match self {
            Self::Frequency { frequency, damping_ratio } => {
                check::between("frequency", frequency, 0.0, MAX_FACTOR)?;
                check::between("damping_ratio", damping_ratio, 0.0, MAX_FACTOR)
            }
            Self::Stiffness { stiffness, damping } => {
                check::between("stiffness", stiffness, 0.0, MAX_LOAD)?;
                check::between("damping", damping, 0.0, MAX_LOAD)
            }
        }
    }
}

/// How limits give way.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum Give {
    /// They do not.
    Hard,
    /// As a spring.
    Soft(Spring),
    /// As a spring that stiffens, like a ligament: x past a limit, the force is k d (exp(x / d) − 1).
    Stiffening {
        /// Gives k, the stiffness at the limit.
        spring: Spring,
        /// d, the distance or angle over which it stiffens e times.
        distance: f64,
    },
}

/// Drives an axis at a speed. Unless that is zero, its bodies do not sleep.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Motor {
    /// In m/s or rad/s.
    pub speed: f64,
    /// The most that it pushes with, in N or N m. It may be infinite.
    pub max_force: f64,
}

/// Pulls an axis towards a position.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Servo {
    /// In metres or radians. An angle counts whole turns, and the way along a looped path whole laps.
    pub target: f64,
    /// The speed that its damper pulls towards, as when the target moves, in m/s or rad/s. Unless it is zero, its
    /// bodies do not sleep.
    pub speed: f64,
    /// How hard it pulls.
    pub spring: Spring,
    /// The most that it pulls with, in N or N m. It may be infinite.
    pub max_force: f64,
}

/// Turns a joint's second frame towards an orientation, the shorter way.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Aim {
    /// The orientation, as seen from the first frame.
    pub rotation: Rotation,
    /// How hard it turns. A frequency is that about the axis with the most inertia.
    pub spring: Spring,
    /// The most that it turns with, in N m. It may be infinite.
    pub max_torque: f64,
}

impl Aim {
    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        check::rotation("target rotation", &self.rotation)?;
        check::between("max_torque", self.max_torque, 0.0, f64::INFINITY)?;
        self.spring.check()
    }
}

/// All that acts on one free axis of a joint. Any of it can be combined.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Freedom {
    /// Its range.
    pub limits: Limits,
    /// How the limits give way.
    pub give: Give,
    /// Its motor.
    pub motor: Option<Motor>,
    /// Its servo, or spring.
    pub servo: Option<Servo>,
    /// The force that it takes to move it at all, in N or N m.
    pub friction: f64,
    /// The force against each unit of speed, in N s/m or N m s/rad.
    pub damping: f64,
}

impl Motor {
    /// A motor that drives at `speed`, in m/s or rad/s, with up to `max_force`, in N or N m.
    pub fn new(speed: f64, max_force: f64) -> Self {
        Self { speed, max_force }
    }
}

impl Servo {
    /// A servo whose `target` stands still, and which pulls with up to `max_force`, in N or N m.
    pub fn new(target: f64, spring: Spring, max_force: f64) -> Self {
        Self { target, speed: 0.0, spring, max_force }
    }
}

impl Aim {
    /// An aim at an orientation as seen from the first frame, with up to `max_torque`, in N m.
    pub fn new(rotation: impl Into<Rotation>, spring: Spring, max_torque: f64) -> Self {
        Self { rotation: rotation.into(), spring, max_torque }
    }
}

impl Default for Freedom {
    fn default() -> Self {
        Self::FREE
    }
}

impl Freedom {
    /// Nothing acts.
    pub const FREE: Self =
        Self { limits: Limits::FREE, give: Give::Hard, motor: None, servo: None, friction: 0.0, damping: 0.0 };
    /// It is held at zero.
    pub const LOCKED: Self = Self::FREE.limits(0.0, 0.0);

    /// Sets the limits, in metres or radians.
    #[must_use]
    pub const fn limits(self, low: f64, high: f64) -> Self {
        Self { limits: Limits::new(low, high), ..self }
    }

    /// Sets how the limits give way.
    #[must_use]
    pub const fn give(self, give: Give) -> Self {
        Self { give, ..self }
    }

    /// Sets the [`Motor`], with `speed` in m/s or rad/s and `max_force` in N or N m.
    #[must_use]
    pub const fn motor(self, speed: f64, max_force: f64) -> Self {
        Self { motor: Some(Motor { speed, max_force }), ..self }
    }

    /// Sets the [`Servo`], with `target` in metres or radians and `max_force` in N or N m.
    #[must_use]
    pub const fn servo(self, target: f64, spring: Spring, max_force: f64) -> Self {
        self.moving_servo(target, 0.0, spring, max_force)
    }

    /// Sets a [`Servo`] whose force is stiffness × (target − position) + damping × (speed − its own speed), with
    /// `speed` in m/s or rad/s and `max_force` in N or N m.
    #[must_use]
    pub const fn moving_servo(self, target: f64, speed: f64, spring: Spring, max_force: f64) -> Self {
        Self { servo: Some(Servo { target, speed, spring, max_force }), ..self }
    }

    /// Sets the friction, in N or N m.
    #[must_use]
    pub const fn friction(self, friction: f64) -> Self {
        Self { friction, ..self }
    }

    /// Sets the damping, in N s/m or N m s/rad.
    #[must_use]
    pub const fn damping(self, damping: f64) -> Self {
        Self { damping, ..self }
    }

    /// Whether it has nothing but hard limits.
    pub(crate) fn is_plain(&self) -> bool {
        *self == Self { limits: self.limits, ..Self::FREE }
    }

    /// Whether it could tell an angle from one a whole turn on.
    pub(crate) fn counts_turns(&self) -> bool {
        let beyond = |limit: f64| limit.is_finite() && limit.abs() > PI;
        self.motor.is_some() || self.servo.is_some() || beyond(self.limits.low) || beyond(self.limits.high)
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        self.limits.check()?;
        match self.give {
            Give::Hard => {}
            Give::Soft(spring) => spring.check()?,
            Give::Stiffening { spring, distance } => {
                spring.check()?;
                check::between("stiffening distance", distance, 1e-9, MAX_COORDINATE)?;
            }
        }
        if let Some(Motor { speed, max_force }) = self.motor {
            check::between("motor speed", speed, -MAX_SPEED, MAX_SPEED)?;
            check::between("max_force", max_force, 0.0, f64::INFINITY)?;
        }
        if let Some(Servo { target, speed, spring, max_force }) = self.servo {
            check::between("servo speed", speed, -MAX_SPEED, MAX_SPEED)?;
            check::between("servo target", target, -MAX_COORDINATE, MAX_COORDINATE)?;
            check::between("max_force", max_force, 0.0, f64::INFINITY)?;
            spring.check()?;
        }
        check::between("friction", self.friction, 0.0, f64::INFINITY)?;
        check::between("damping", self.damping, 0.0, MAX_LOAD)
    }
}
