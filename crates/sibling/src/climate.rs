//! All of a sibling's own world but the sibling.

use crate::world::Sibling;
use crate::{WorldCommand, setters};
use heft3d_coupling::Air;
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_state::Record;

/// The strongest gravity, in m/s² along each axis.
pub const MAX_GRAVITY: f64 = 1e5;
/// The shortest and the longest step, in seconds.
pub const STEP_SECONDS: [f64; 2] = [1e-5, 1.0];

/// How a world of soft bodies, water, liquid, particles or heat steps.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Settings {
    /// In m/s². The default is 9.81 down the y axis.
    pub gravity: Vector,
    /// Steps in a second. The default is 60.
    pub rate: f64,
    /// Whether what has come to rest stops being simulated until it is disturbed. On by default.
    pub sleep: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { gravity: Vector::new(0.0, -9.81, 0.0), rate: 60.0, sleep: true }
    }
}

impl Settings {
    /// Sets gravity, in m/s².
    #[must_use]
    pub fn gravity(self, gravity: impl Into<Vector>) -> Self {
        Self { gravity: gravity.into(), ..self }
    }

    setters! {
        /// Sets the steps in a second.
        rate(f64);
        /// Sets whether things sleep.
        sleep(bool);
    }

    /// Refuses the first number that is out of range, by name.
    pub fn check(&self) -> Result<(), BadNumber> {
        check::vector("gravity", &self.gravity, MAX_GRAVITY)?;
        check::between("rate", self.rate, 1.0, 1e5)
    }
}

/// Its settings, its air and its clock.
#[derive(Clone, Debug, Default, Record)]
#[model]
#[expect(missing_docs, reason = "each is as the world's method of the same name")]
pub struct Climate {
    pub settings: Settings,
    pub air: Air,
    pub steps: u64,
    pub time: f64,
}

impl Climate {
    /// Carries out a command that is neither the sibling's own nor a step.
    pub fn apply<S: Sibling>(&mut self, command: &WorldCommand<S::Command>, sibling: &mut S) -> Result<(), BadNumber> {
        match command {
            WorldCommand::SetSettings(settings) => self.settings = settings.check().map(|()| *settings)?,
            WorldCommand::SetAir(air) => self.air = air.check().map(|()| air.clone())?,
            WorldCommand::ShiftOrigin(origin) => {
                check::vector("origin", origin, MAX_COORDINATE)?;
                sibling.check_shift(origin)?;
                sibling.shift_origin(origin);
                self.air.wind.origin -= origin;
            }
            WorldCommand::Own(_) | WorldCommand::StepIn(_) => {}
        }
        Ok(())
    }
}
