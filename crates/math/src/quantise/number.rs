use crate::check::{self, BadNumber};
use crate::lanes::Real;

/// No end of a range is farther from zero, and no step is finer than the reciprocal: far from overflow and underflow.
const LIMIT: f64 = 1e30;

/// No step is finer than this share of the values, so that the rounding of an `f64` is under 1% of a step.
const FINEST: f64 = 1e-13;

/// Evenly spaced values in a range. Both ends and the middle are among them, so a stick at rest stays at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantiser {
    low: f64,
    high: f64,
    last_code: u32,
}

impl Quantiser {
    /// Divides `low..=high` into `2^bits - 2` steps, for 2 to 32 `bits`. Steps too fine for an `f64` are refused.
    pub fn new(low: f64, high: f64, bits: u32) -> Result<Self, BadNumber> {
        check::between("bits", bits.into(), 2.0, 32.0)?;
        check::between("low", low, -LIMIT, LIMIT)?;
        let last_code = (u32::MAX >> (32 - bits)) - 1;
        let narrowest = (low.abs() * FINEST).greater(1.0 / LIMIT) * f64::from(last_code);
        check::between("high", high, low + narrowest, LIMIT)?;
        Ok(Self { low, high, last_code })
    }

    /// The bits in a code.
    pub fn bits(&self) -> u32 {
        self.last_code.ilog2() + 1
    }

    /// The distance between neighbouring values. A value in range is snapped by at most 0.51 of it.
    pub fn step(&self) -> f64 {
        (self.high - self.low) / f64::from(self.last_code)
    }

    /// The code of the nearest value, so that of an end for anything beyond it. Only finite numbers are accepted.
    pub fn encode(&self, value: f64) -> Result<u32, BadNumber> {
        check::between("value", value, f64::MIN, f64::MAX)?;
        let steps = ((value - self.low) / self.step()).within(0.0, self.last_code.into());
        Ok((steps + 0.5) as u32)
    }

    /// The value of a code. A code that [`encode`](Self::encode) cannot give is refused.
    pub fn decode(&self, code: u32) -> Result<f64, BadNumber> {
        let last = f64::from(self.last_code);
        check::between("code", code.into(), 0.0, last)?;
        Ok(self.low * (f64::from(self.last_code - code) / last) + self.high * (f64::from(code) / last))
    }

    /// The value that a peer will decode.
    pub fn snap(&self, value: f64) -> Result<f64, BadNumber> {
        self.decode(self.encode(value)?)
    }
}
