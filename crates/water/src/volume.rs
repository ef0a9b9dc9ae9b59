//! Volumes in fixed point, and the books that they balance.

use heft3d_state::Record;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub, SubAssign};

/// The units in a cubic metre.
const ONE: f64 = (1_u128 << Volume::FRACTION_BITS) as f64;

/// A whole number of 2⁻⁶⁴ m³, so that sums are exact.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Record)]
#[model]
pub struct Volume {
    pub(crate) whole: i64,
    pub(crate) fraction: u64,
}

impl Volume {
    /// No volume.
    pub const ZERO: Self = Self { whole: 0, fraction: 0 };
    pub(crate) const FRACTION_BITS: u32 = 64;

    /// So many cubic metres, rounded towards zero.
    pub fn new(cubic_metres: f64) -> Self {
        Self::from_units((cubic_metres * ONE) as i128)
    }

    /// The volume in m³, as nearly as a float can give it.
    pub fn cubic_metres(self) -> f64 {
        self.units() as f64 / ONE
    }

    pub(crate) fn from_units(units: i128) -> Self {
        Self { whole: (units >> Self::FRACTION_BITS) as i64, fraction: units as u64 }
    }

    pub(crate) fn units(self) -> i128 {
        i128::from(self.whole) << Self::FRACTION_BITS | i128::from(self.fraction)
    }

    /// Takes a `share` of it, from 0 to 1, and leaves the rest.
    pub(crate) fn split(&mut self, share: f64) -> Self {
        let part = Self::new(self.cubic_metres() * share).min(*self);
        *self -= part;
        part
    }
}

impl Add for Volume {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::from_units(self.units().wrapping_add(other.units()))
    }
}

impl Sub for Volume {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::from_units(self.units().wrapping_sub(other.units()))
    }
}

impl AddAssign for Volume {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Volume {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Volume {
    fn sum<I: Iterator<Item = Self>>(volumes: I) -> Self {
        volumes.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Debug for Volume {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} m³", self.cubic_metres())
    }
}

/// Where a world's water is, and where it came from: `held + airborne == added - removed`, exactly.
///
/// Seas and pools are outside the books, so what they give is added and what they get is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// In grids and vessels.
    pub held: Volume,
    /// In spray.
    pub airborne: Volume,
    /// All that ever came in: at the start, and by calls, rain, springs and edges.
    pub added: Volume,
    /// All that ever went out.
    pub removed: Volume,
}

/// What has crossed the border of the books.
#[derive(Clone, Copy, Debug, Default, Record)]
#[model]
pub struct Ledger {
    pub added: Volume,
    pub removed: Volume,
}

impl Ledger {
    /// Notes a gain, or a loss if it is negative.
    pub fn note(&mut self, gain: Volume) {
        if gain > Volume::ZERO { self.added += gain } else { self.removed -= gain }
    }
}
