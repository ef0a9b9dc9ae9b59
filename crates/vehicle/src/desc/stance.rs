use crate::limits::MAX_EFFORT;
use heft3d_math::check::{self, BadNumber};
use heft3d_rigid::limits::MAX_SPEED;
use heft3d_state::Record;

/// How a vehicle keeps upright and turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum Stance {
    /// It stands on its wheels, and steers with them.
    #[default]
    Wheels,
    /// The wheels on each side run in one track, and it steers by a difference in their speeds, on the spot too.
    ///
    /// The power goes half to each track, through a sprocket the size of that side's first wheel.
    Tracks {
        /// What full steering adds to one track and takes from the other, in m/s.
        steer_speed: f64,
        /// The most force that it has for that, on each, in newtons. The brakes add theirs.
        steer_force: f64,
    },
    /// A rider holds it up. Steering asks for a lean, and the wheels are turned as far as balances the lean that it has.
    Balanced {
        /// The lean at full steering and speed, in radians. The tyres need a friction of its tangent.
        max_lean: f64,
        /// The most torque that the rider has to roll it with, in N m.
        torque: f64,
    },
}

impl Stance {
    /// [`Tracks`](Self::Tracks) that steer by this speed in m/s, with this force in newtons.
    pub const fn tracks(steer_speed: f64, steer_force: f64) -> Self {
        Self::Tracks { steer_speed, steer_force }
    }

    /// [`Balanced`](Self::Balanced) up to this lean in radians, with this torque in N m.
    pub const fn balanced(max_lean: f64, torque: f64) -> Self {
        Self::Balanced { max_lean, torque }
    }

    pub(crate) fn check(self) -> Result<(), BadNumber> {
        match self {
            Self::Wheels => Ok(()),
            Self::Tracks { steer_speed, steer_force } => {
                check::between("steer_speed", steer_speed, 0.0, MAX_SPEED)?;
                check::between("steer_force", steer_force, 0.0, MAX_EFFORT)
            }
            Self::Balanced { max_lean, torque } => {
                check::between("max_lean", max_lean, 0.0, 1.2)?;
                check::between("balancing torque", torque, 0.0, MAX_EFFORT)
            }
        }
    }
}
