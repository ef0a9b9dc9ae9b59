//! Heat in fixed point, and the books that it balances.

use heft3d_state::{Digest, Hasher, Plain, Record};
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub};

const UNITS_IN_A_JOULE: f64 = (1_u64 << 32) as f64;

/// A whole number of 2⁻³² J, so that sums are exact.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Heat(pub(crate) i128);

impl Heat {
    /// So many joules, rounded towards zero.
    pub fn new(joules: f64) -> Self {
        // The two agree, and the processor can do the first.
        Self(if joules.abs() < 1e9 {
            ((joules * UNITS_IN_A_JOULE) as i64).into()
        } else {
            (joules * UNITS_IN_A_JOULE) as i128
        })
    }

    /// The heat in joules, as nearly as a float can give it.
    pub fn joules(self) -> f64 {
        self.0 as f64 / UNITS_IN_A_JOULE
    }

    pub(crate) fn words(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }
}

impl Add for Heat {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Neg for Heat {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Sub for Heat {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl AddAssign for Heat {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Heat {
    fn sum<I: Iterator<Item = Self>>(heats: I) -> Self {
        heats.fold(Self(0), Add::add)
    }
}

impl Plain for Heat {}

impl Digest for Heat {
    fn feed(&self, hasher: &mut Hasher) {
        self.words().feed(hasher);
    }
}

impl fmt::Debug for Heat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} J", self.joules())
    }
}

/// Where the heat in the parts has come from. A loss is negative, and [`total`](Self::total) is exactly what they hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Record)]
#[model]
#[non_exhaustive]
pub struct Budget {
    /// What parts held when they were first warmed, counted from 0 K, less what they held when they were forgotten.
    pub entered: Heat,
    /// From calls, and from what holds a reservoir at its temperature.
    pub applied: Heat,
    /// From flames, beams and glowing char.
    pub flames: Heat,
    /// From the air, the sky, and whatever has no temperature of its own.
    pub surroundings: Heat,
    /// From liquids, and from water that boiled off.
    pub liquids: Heat,
    /// What gas and vapour took away, with what it took to make them.
    pub vapour: Heat,
}

impl Budget {
    /// The sum of all the entries.
    pub fn total(&self) -> Heat {
        self.entered + self.applied + self.flames + self.surroundings + self.liquids + self.vapour
    }

    pub(crate) fn post(&mut self, other: &Self) {
        self.entered += other.entered;
        self.applied += other.applied;
        self.flames += other.flames;
        self.surroundings += other.surroundings;
        self.liquids += other.liquids;
        self.vapour += other.vapour;
    }
}
