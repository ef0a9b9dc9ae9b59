//! Checks on the numbers that callers supply.

use crate::{Pose, Rotation, Vector};
use std::fmt;

/// A number that the engine refused, and the field in which it was offered.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{field} must be {expected}, but is {}", Short(*.value))]
#[non_exhaustive]
pub struct BadNumber {
    /// The name of the argument or field.
    pub field: &'static str,
    /// The number offered; for a vector, the first component at fault.
    pub value: f64,
    /// What would have been accepted.
    pub expected: Expected,
}

/// What a field accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Expected {
    /// A number from the first to the second, both included.
    Between(f64, f64),
    /// A vector or quaternion of length one. The value reported is its length.
    UnitLength,
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Between(low, high) => write!(f, "between {} and {}", Short(low), Short(high)),
            Self::UnitLength => f.write_str("of length 1"),
        }
    }
}

/// Prints very large and very small numbers with an exponent.
struct Short(f64);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0.0 || (1e-4..1e6).contains(&self.0.abs()) { self.0.fmt(f) } else { write!(f, "{:e}", self.0) }
    }
}

/// The farthest that anything may be from the origin along an axis, in metres. An `f64` resolves 0.1 µm there.
pub const MAX_COORDINATE: f64 = 1e9;

/// How far from 1 the length of a unit vector or quaternion may be: room for values that passed through `f32`.
const UNIT_TOLERANCE: f64 = 1e-3;

/// Accepts `low ≤ value ≤ high`, and so never NaN.
pub fn between(field: &'static str, value: f64, low: f64, high: f64) -> Result<(), BadNumber> {
    if low <= value && value <= high {
        Ok(())
    } else {
        Err(BadNumber { field, value, expected: Expected::Between(low, high) })
    }
}

/// Accepts a vector with no component beyond `±limit`.
pub fn vector(field: &'static str, value: &Vector, limit: f64) -> Result<(), BadNumber> {
    value.iter().try_for_each(|&component| between(field, component, -limit, limit))
}

/// Accepts a vector of length one.
pub fn direction(field: &'static str, value: &Vector) -> Result<(), BadNumber> {
    unit(field, value.norm())
}

/// Accepts a quaternion of length one.
pub fn rotation(field: &'static str, value: &Rotation) -> Result<(), BadNumber> {
    unit(field, value.coords.norm())
}

/// Accepts a pose with no coordinate beyond `±limit` and a unit rotation. `fields` names those two parts.
pub fn pose(fields: [&'static str; 2], value: &Pose, limit: f64) -> Result<(), BadNumber> {
    vector(fields[0], &value.translation.vector, limit)?;
    rotation(fields[1], &value.rotation)
}

fn unit(field: &'static str, length: f64) -> Result<(), BadNumber> {
    if (length - 1.0).abs() <= UNIT_TOLERANCE {
        Ok(())
    } else {
        Err(BadNumber { field, value: length, expected: Expected::UnitLength })
    }
}
