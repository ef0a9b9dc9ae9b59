use crate::limits::MAX_HEAT_SPEED;
use heft3d_math::check::{BadNumber, between};
use heft3d_state::Record;

/// How heat is advanced.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct HeatSettings {
    /// The seconds that pass for heat and fire in each second of motion. The default is 1, and at 0 they stand still.
    pub speed: f64,
    /// The seconds of motion between advances, up to 1. The default is 0.1, and at 0 there is one in each step.
    pub interval: f64,
    /// If given, the air takes this from every surface, in W/(m² K), whatever its size and the wind.
    pub convection: Option<f64>,
}

impl Default for HeatSettings {
    fn default() -> Self {
        Self { speed: 1.0, interval: 0.1, convection: None }
    }
}

impl HeatSettings {
    heft3d_sibling::setters! {
        /// Sets how many times as fast as motion heat runs.
        speed(f64);
        /// Sets the seconds between advances.
        interval(f64);
        /// Fixes the coefficient of convection, in W/(m² K).
        convection(f64) as Some;
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        between("speed of heat", self.speed, 0.0, MAX_HEAT_SPEED).and(between("interval", self.interval, 0.0, 1.0))?;
        between("convection", self.convection.unwrap_or(0.0), 0.0, 1e6)
    }
}
