use crate::limits::{MAX_EFFORT, MAX_RATIO};
use heft3d_math::check::{self, BadNumber};
use heft3d_state::Record;

/// What lets two wheels, or two axles, turn at different speeds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum Differential {
    /// Each gets its part of the torque however it turns, so one on ice spins the power away.
    #[default]
    Open,
    /// Friction passes torque from the faster to the slower.
    LimitedSlip {
        /// The most times the faster one's torque that the slower can get; 2 to 4 on road cars.
        bias: f64,
        /// The difference in torque that it holds besides, in N m.
        preload: f64,
    },
    /// They turn as one.
    Locked,
}

impl Differential {
    /// A [`LimitedSlip`](Self::LimitedSlip) with this ratio of torques, and this preload in N m.
    pub const fn limited_slip(bias: f64, preload: f64) -> Self {
        Self::LimitedSlip { bias, preload }
    }

    pub(crate) fn check(self) -> Result<(), BadNumber> {
        let Self::LimitedSlip { bias, preload } = self else { return Ok(()) };
        check::between("bias", bias, 1.0, MAX_RATIO)?;
        check::between("preload", preload, 0.0, MAX_EFFORT)
    }
}

/// What joins two wheels. The default is nothing: no bar, and an open differential.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Axle {
    /// The places of its two wheels in the vehicle's list.
    pub wheels: [u32; 2],
    /// Its anti-roll bar's force on each wheel for a metre's difference in their compressions, in N/m.
    pub anti_roll: f64,
    /// What joins the spins of its wheels.
    pub differential: Differential,
}

impl Axle {
    /// A plain axle between the wheels at these two places in the vehicle's list.
    pub fn new(wheels: [u32; 2]) -> Self {
        Self { wheels, anti_roll: 0.0, differential: Differential::Open }
    }

    /// Sets the stiffness of its anti-roll bar, in N/m.
    #[must_use]
    pub fn anti_roll(self, anti_roll: f64) -> Self {
        Self { anti_roll, ..self }
    }

    /// Sets its differential.
    #[must_use]
    pub fn differential(self, differential: Differential) -> Self {
        Self { differential, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        check::between("anti_roll", self.anti_roll, 0.0, MAX_EFFORT)?;
        self.differential.check()
    }
}
