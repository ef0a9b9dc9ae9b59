//! How a body is told to behave, apart from its mass and its shapes.

use crate::limits::{MAX_FACTOR, MAX_SPEED, MAX_SPIN};
use crate::solver::{Bridle, Screw};
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_state::Record;

/// The world axes along and about which a dynamic body cannot move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Record)]
#[model]
pub struct Locks {
    /// Whether it is locked along x, y and z. Each holds a coordinate of the centre of mass. That of the origin keeps
    /// its bits, unless turning swings it.
    pub linear: [bool; 3],
    /// Whether it is locked about x, y and z. With all three, the rotation keeps its bits.
    pub angular: [bool; 3],
}

impl Locks {
    /// Free in every way.
    pub const NONE: Self = Self { linear: [false; 3], angular: [false; 3] };
    /// It does not turn.
    pub const ROTATION: Self = Self { linear: [false; 3], angular: [true; 3] };
    /// It turns only about the y axis.
    pub const UPRIGHT: Self = Self { linear: [false; 3], angular: [true, false, true] };
    /// It stays in its xy plane, as in a 2D game.
    pub const XY_PLANE: Self = Self { linear: [false, false, true], angular: [true, true, false] };

    pub(crate) fn screw(self) -> Screw<f32> {
        Screw { linear: self.linear.map(f32::from).into(), angular: self.angular.map(f32::from).into() }
    }
}

/// A body's settings. Only `can_sleep` and `report_moves` matter to one that is not dynamic.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Behaviour {
    /// Multiplies the world's gravity, and that of attractors and zones. The default is 1.
    pub gravity_scale: f64,
    /// The rate at which its speed decays, in 1/s. The default is 0.
    pub linear_damping: f64,
    /// The rate at which its spin decays, in 1/s. The default is 0.
    pub angular_damping: f64,
    /// The air holds it back with ½ ρ u² times this times its silhouette. The default, 0, is no drag; a ball has 0.47.
    pub drag_coefficient: f64,
    /// Multiplies the lift that water gives it, as for a hull that is larger than its colliders. The default is 1.
    pub buoyancy_scale: f64,
    /// The ways in which it cannot move.
    pub locks: Locks,
    /// Its greatest speed, in m/s. The default is infinite.
    pub max_speed: f64,
    /// Its greatest spin, in rad/s. The default is infinite.
    pub max_spin: f64,
    /// Whether it may turn by more than a radian in a substep. A ball or a wheel always may about its own axis.
    pub fast_spin: bool,
    /// Whether it is swept, with its turning, against all that it passes. Others are swept only if they leave the path
    /// that was foreseen, and not against dynamic bodies.
    pub bullet: bool,
    /// Whether it may sleep. While it is awake, so is all that it touches.
    pub can_sleep: bool,
    /// It is still while no point of it is faster than this, in m/s. The default is 0.05.
    pub sleep_speed: f64,
    /// Whether each step that moves it gives an [event](crate::EventKind::Moved).
    pub report_moves: bool,
    /// Whether it has the accurate profile: while it touches nothing, it is integrated in `f64` to a tolerance.
    pub accurate: bool,
}

impl Default for Behaviour {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Behaviour {
    pub(crate) const USUAL: Self = Self {
        gravity_scale: 1.0,
        linear_damping: 0.0,
        angular_damping: 0.0,
        drag_coefficient: 0.0,
        buoyancy_scale: 1.0,
        locks: Locks::NONE,
        max_speed: f64::INFINITY,
        max_spin: f64::INFINITY,
        fast_spin: false,
        bullet: false,
        can_sleep: true,
        sleep_speed: 0.05,
        report_moves: false,
        accurate: false,
    };

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        check::between("gravity_scale", self.gravity_scale, -MAX_FACTOR, MAX_FACTOR)?;
        check::between("linear_damping", self.linear_damping, 0.0, MAX_FACTOR)?;
        check::between("angular_damping", self.angular_damping, 0.0, MAX_FACTOR)?;
        check::between("drag_coefficient", self.drag_coefficient, 0.0, MAX_FACTOR)?;
        check::between("buoyancy_scale", self.buoyancy_scale, 0.0, MAX_FACTOR)?;
        check::between("max_speed", self.max_speed, 1e-9, f64::INFINITY)?;
        check::between("max_spin", self.max_spin, 1e-9, f64::INFINITY)?;
        check::between("sleep_speed", self.sleep_speed, 0.0, MAX_SPEED)
    }

    pub(crate) fn bridle(&self) -> Bridle {
        let caps = [self.max_speed.lesser(2.0 * MAX_SPEED) as f32, self.max_spin.lesser(2.0 * MAX_SPIN) as f32];
        let free = self.locks == Locks::NONE && self.max_speed.is_infinite() && self.max_spin.is_infinite();
        Bridle { locks: self.locks.screw(), caps: if free { [0.0; 2] } else { caps } }
    }

    /// Whether a linear and an angular velocity are within its caps.
    pub(crate) fn allows(&self, [linear, angular]: &[Vector; 2]) -> bool {
        linear.norm() <= self.max_speed && angular.norm() <= self.max_spin
    }

    pub(crate) fn habits(&self, dynamic: bool) -> Habits {
        let &Self { locks, fast_spin, bullet, can_sleep, sleep_speed, report_moves, .. } = self;
        let particular =
            dynamic && *self != Self { fast_spin, bullet, can_sleep, sleep_speed, report_moves, ..Self::USUAL };
        let locks = if dynamic { locks } else { Locks::NONE };
        Habits { locks, fast_spin, bullet, can_sleep, report_moves, particular, sleep_speed: sleep_speed as f32 }
    }
}

/// The part of a [`Behaviour`] that every step reads.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    pub locks: Locks,
    pub fast_spin: bool,
    pub bullet: bool,
    pub can_sleep: bool,
    pub report_moves: bool,
    /// Whether any of the rest differs from the usual.
    pub particular: bool,
    pub sleep_speed: f32,
}

impl crate::RigidWorld {
    /// What a body's locks and caps allow of a linear and an angular velocity.
    pub(crate) fn allowed(&self, body: u32, linear: Vec3, angular: Vec3) -> (Vec3, Vec3) {
        let (body, velocity) = (&self.bodies[body], Screw { linear, angular });
        let held =
            if body.given == super::BodyKind::Dynamic { body.behaviour().bridle().hold(velocity) } else { velocity };
        (held.linear, held.angular)
    }
}
