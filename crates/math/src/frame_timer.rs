use crate::check::{self, BadNumber};
use crate::lanes::Real;

/// A step this nearly due, as a share of its length, is taken. Else a frame of exactly one step, rounded down on its
/// way through an `f32` or to whole nanoseconds, would get none.
const NEARLY_DUE: f64 = 1e-6;

/// The longest frame accepted, in seconds: some thirty years.
const LONGEST_FRAME: f64 = 1e9;

/// Turns the uneven time between frames into whole steps, and carries the rest over.
///
/// ```
/// use heft3d_math::FrameTimer;
///
/// let mut timer = FrameTimer::new(64.0, 8)?;
/// let frame = timer.advance(2.5 / 64.0)?;
/// assert_eq!((frame.steps, frame.fraction), (2, 0.5));
/// # Ok::<(), heft3d_math::check::BadNumber>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct FrameTimer {
    rate: f64,
    max_steps: u32,
    fraction: f64,
}

/// What to do in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The steps to take now.
    pub steps: u32,
    /// How far to draw things from the state before the last step to the state after it: from 0, and below 1.
    pub fraction: f64,
    /// The seconds given up because more steps were due than a frame may take.
    pub dropped: f64,
}

impl FrameTimer {
    /// A timer for `rate` steps a second, from 0.001 to a million, that gives no frame more than `max_steps`.
    ///
    /// The cap makes an overloaded game run slowly. Without it, each late frame would owe more steps than the last.
    pub fn new(rate: f64, max_steps: u32) -> Result<Self, BadNumber> {
        check::between("rate", rate, 1e-3, 1e6)?;
        check::between("max_steps", max_steps.into(), 1.0, u32::MAX.into())?;
        Ok(Self { rate, max_steps, fraction: 0.0 })
    }

    /// Changes the steps in a second, and keeps the fraction, so that nothing drawn jumps.
    pub fn set_rate(&mut self, rate: f64) -> Result<(), BadNumber> {
        self.rate = Self::new(rate, self.max_steps)?.rate;
        Ok(())
    }

    /// Adds the `seconds` since the last frame. A time that is negative or not finite is refused, and changes nothing.
    pub fn advance(&mut self, seconds: f64) -> Result<Frame, BadNumber> {
        check::between("seconds", seconds, 0.0, LONGEST_FRAME)?;
        let owed = self.fraction + seconds * self.rate;
        let due = (owed + NEARLY_DUE) as u64;
        let steps = due.min(self.max_steps.into());
        self.fraction = (owed - due as f64).greater(0.0);
        Ok(Frame { steps: steps as u32, fraction: self.fraction, dropped: (due - steps) as f64 / self.rate })
    }
}
