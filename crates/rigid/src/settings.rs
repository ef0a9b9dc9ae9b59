use crate::limits::{MAX_GRAVITY, MAX_RATE, MAX_SPEED, MAX_SUBSTEPS, MIN_RATE};
use crate::tuning::{CONTACT_MARGIN, MAX_PRELOAD};
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber};
use heft3d_math::lanes::Real;
use heft3d_state::Record;

/// How a world steps. Any of it can change between steps.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Settings {
    /// In m/s². The default is 9.81 down the y axis.
    pub gravity: Vector,
    /// Steps in a second. The default is 60.
    pub rate: f64,
    /// The equal parts in which a step is solved. More make contacts and joints stiffer. The default is 4.
    pub substeps: u32,
    /// Whether bodies that have come to rest stop being simulated until they are disturbed. On by default.
    pub sleep: bool,
    /// Bodies that meet more slowly than this, in m/s, do not bounce. The default is 1.
    pub bounce_threshold: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { gravity: Vector::new(0.0, -9.81, 0.0), rate: 60.0, substeps: 4, sleep: true, bounce_threshold: 1.0 }
    }
}

impl Settings {
    /// Sets gravity, in m/s².
    #[must_use]
    pub fn gravity(self, gravity: impl Into<Vector>) -> Self {
        Self { gravity: gravity.into(), ..self }
    }

    /// Sets the steps in a second.
    #[must_use]
    pub fn rate(self, rate: f64) -> Self {
        Self { rate, ..self }
    }

    /// Sets the substeps in a step.
    #[must_use]
    pub fn substeps(self, substeps: u32) -> Self {
        Self { substeps, ..self }
    }

    /// Sets whether bodies sleep.
    #[must_use]
    pub fn sleep(self, sleep: bool) -> Self {
        Self { sleep, ..self }
    }

    /// Sets the slowest impact that bounces, in m/s.
    #[must_use]
    pub fn bounce_threshold(self, bounce_threshold: f64) -> Self {
        Self { bounce_threshold, ..self }
    }

    pub(crate) fn step_seconds(&self) -> f64 {
        1.0 / self.rate
    }

    /// How far gravity can move a body in a step beyond what every contact allows for: zero at usual rates.
    pub(crate) fn sag(&self) -> f32 {
        ((self.gravity.norm() / (self.rate * self.rate)) as f32 - 0.5 * CONTACT_MARGIN).greater(0.0)
    }

    /// It grows as sag does, with the square of the substep.
    pub(crate) fn most_preload(&self) -> f32 {
        let coarseness = (self.substep_seconds() / Self::default().substep_seconds()).within(1.0, 4.0) as f32;
        MAX_PRELOAD * coarseness * coarseness
    }

    pub(crate) fn substep_seconds(&self) -> f64 {
        self.step_seconds() / f64::from(self.substeps)
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        check::vector("gravity", &self.gravity, MAX_GRAVITY)?;
        check::between("rate", self.rate, MIN_RATE, MAX_RATE)?;
        check::between("substeps", self.substeps.into(), 1.0, MAX_SUBSTEPS.into())?;
        check::between("bounce_threshold", self.bounce_threshold, 0.0, MAX_SPEED)
    }
}
