use crate::check::{self, BadNumber};
use fixed::types::{I32F32, I64F64};
use std::fmt;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// A number between ±2³¹ in steps of 2⁻³², whose arithmetic saturates.
///
/// Sums and differences are exact. Products and quotients round to the nearest step, and ties away from zero, so that
/// a mirrored input gives a mirrored result. Division by zero gives the limit with the dividend's sign; 0 / 0 is 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(from = "Bits", into = "Bits")]
pub struct Fixed(I32F32);

/// The serial form, which does not depend on that of the `fixed` crate.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
struct Bits(i64);

impl From<Bits> for Fixed {
    fn from(Bits(bits): Bits) -> Self {
        Self::from_bits(bits)
    }
}

impl From<Fixed> for Bits {
    fn from(value: Fixed) -> Self {
        Self(value.to_bits())
    }
}

/// The bits after the point.
pub(super) const POINT: u32 = I32F32::FRAC_NBITS;

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(I32F32::ZERO);
    /// 1.
    pub const ONE: Self = Self(I32F32::ONE);
    /// The step between neighbours: 2⁻³², or about 2.3 × 10⁻¹⁰.
    pub const DELTA: Self = Self(I32F32::DELTA);
    /// The greatest number: one step below 2³¹.
    pub const MAX: Self = Self(I32F32::MAX);
    /// The least number. It is `-MAX`, so negation is always exact.
    pub const MIN: Self = Self::from_bits(-i64::MAX);
    /// The number nearest π.
    pub const PI: Self = Self::round_bits(I64F64::PI.to_bits(), POINT);

    /// The number that is `bits` steps from zero.
    pub const fn from_bits(bits: i64) -> Self {
        Self::saturate(bits as i128)
    }

    /// The steps from zero: the form in which to store or send a number.
    pub const fn to_bits(self) -> i64 {
        self.0.to_bits()
    }

    /// The number nearest `numerator / denominator`.
    pub const fn from_ratio(numerator: i64, denominator: i64) -> Self {
        if denominator == 0 {
            return Self::from_bits(numerator.signum() * i64::MAX);
        }
        Self::round_bits(((numerator as i128) << (POINT + 1)) / denominator as i128, 1)
    }

    /// The number nearest `value`. NaN, and anything beyond ±2³¹, is refused.
    pub fn from_f64(value: f64) -> Result<Self, BadNumber> {
        let limit = Self::MAX.to_f64();
        check::between("value", value, -limit, limit)?;
        Ok(Self::from_bits(I32F32::saturating_from_num(value).to_bits()))
    }

    /// The nearest `f64`, which is exact between ±2²¹.
    pub fn to_f64(self) -> f64 {
        self.0.to_num()
    }

    /// The greatest whole number that is not greater.
    pub const fn floor(self) -> i32 {
        (self.to_bits() >> POINT) as i32
    }

    /// The magnitude.
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// The square root, rounded down. That of a negative number is 0.
    pub fn sqrt(self) -> Self {
        Self(self.0.checked_sqrt().unwrap_or_default())
    }

    /// The sum of the products of the pairs, rounded and saturated once. Only the last addition may pass 2⁶³.
    #[inline]
    pub(super) fn sum_of_products<const N: usize>(pairs: [(Self, Self); N]) -> Self {
        let sum = pairs.iter().fold(I64F64::ZERO, |sum, (a, b)| sum.saturating_add(a.0.wide_mul(b.0)));
        Self::round_bits(sum.to_bits(), POINT)
    }

    /// The number nearest to one that has `extra` more bits after the point.
    #[inline]
    pub(super) const fn round_bits(bits: i128, extra: u32) -> Self {
        let half = (1 << (extra - 1)) - bits.is_negative() as i128;
        Self::saturate(bits.saturating_add(half) >> extra)
    }

    #[inline]
    pub(super) const fn saturate(bits: i128) -> Self {
        let fits = bits.unsigned_abs() <= i64::MAX as u128;
        Self(I32F32::from_bits(if fits { bits as i64 } else { bits.signum() as i64 * i64::MAX }))
    }
}

impl From<i32> for Fixed {
    /// Exact, but for `i32::MIN`, which is one step out of range.
    #[inline]
    fn from(whole: i32) -> Self {
        Self::from_bits(i64::from(whole) << POINT)
    }
}

impl Neg for Fixed {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident, $assign:ident $assign_method:ident: |$a:ident, $b:ident| $result:expr;)*) => {$(
        impl $operator for Fixed {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self, other);
                $result
            }
        }

        impl $assign for Fixed {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

operators! {
    Add add, AddAssign add_assign: |a, b| Self(a.0.saturating_add(b.0)).max(Self::MIN);
    Sub sub, SubAssign sub_assign: |a, b| Self(a.0.saturating_sub(b.0)).max(Self::MIN);
    Mul mul, MulAssign mul_assign: |a, b| Self::sum_of_products([(a, b)]);
    Div div, DivAssign div_assign: |a, b| Self::from_ratio(a.to_bits(), b.to_bits());
}

impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
