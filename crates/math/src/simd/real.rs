use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};
use std::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, Neg, Not, Sub, SubAssign};

/// A float, or several side by side, with only the operations that give the same bits everywhere.
pub trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
{
    /// A truth value for each lane.
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask> + Not<Output = Self::Mask>;

    /// `value` in every lane. It takes `self` as proof that the CPU has these lanes.
    fn constant(self, value: f32) -> Self;
    /// The square root.
    fn sqrt(self) -> Self;
    /// The magnitude.
    fn abs(self) -> Self;
    /// Where `self < other`.
    fn below(self, other: Self) -> Self::Mask;
    /// `yes` where the mask is set, and `no` elsewhere.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// The mask as bits, with lane 0 lowest.
    fn bits(mask: Self::Mask) -> u32;

    /// Zero in every lane.
    #[inline(always)]
    fn zero(self) -> Self {
        self.constant(0.0)
    }

    /// `self` times a constant.
    #[inline(always)]
    fn times(self, factor: f32) -> Self {
        self * self.constant(factor)
    }

    /// Where `self > other`.
    #[inline(always)]
    fn above(self, other: Self) -> Self::Mask {
        other.below(self)
    }

    /// The minimum; `other` on a tie or a NaN.
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self::select(self.below(other), self, other)
    }

    /// The maximum; `other` on a tie or a NaN.
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self::select(self.above(other), self, other)
    }

    /// `self` held between `low` and `high`.
    #[inline(always)]
    fn within(self, low: Self, high: Self) -> Self {
        self.greater(low).lesser(high)
    }

    /// `1 / self`, or zero where `self` is not a positive normal `f32`.
    #[inline(always)]
    fn inverse_or_zero(self) -> Self {
        Self::select(self.above(self.constant(f32::MIN_POSITIVE)), self.constant(1.0) / self, self.zero())
    }

    /// The angle of the point (`x`, `y`) from the x axis, from −π to π, within 10⁻⁶ rad.
    #[inline(always)]
    fn angle_of(x: Self, y: Self) -> Self {
        let (zero, one) = (x.zero(), x.constant(1.0));
        let ratio = x.abs().lesser(y.abs()) * x.abs().greater(y.abs()).inverse_or_zero();
        // Folding about π/8 leaves |t| ≤ 0.415, where seven terms of Gregory's series are within 2 × 10⁻⁷.
        let folded = ratio.above(x.constant(0.414_213_57));
        let t = Self::select(folded, (ratio - one) / (ratio + one), ratio);
        let mut series = x.constant(1.0 / 13.0);
        for odd in [11.0, 9.0, 7.0, 5.0, 3.0, 1.0] {
            series = x.constant(1.0 / odd) - series * t * t;
        }
        let octant = series * t + Self::select(folded, x.constant(FRAC_PI_4), zero);
        let quadrant = Self::select(y.abs().above(x.abs()), x.constant(FRAC_PI_2) - octant, octant);
        let half = Self::select(x.below(zero), x.constant(PI) - quadrant, quadrant);
        Self::select(y.below(zero), -half, half)
    }
}

macro_rules! one_lane {
    ($($float:ty),*) => {$(
        impl Real for $float {
            type Mask = bool;

            #[inline(always)]
            fn constant(self, value: f32) -> Self {
                value.into()
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                <$float>::sqrt(self)
            }
            #[inline(always)]
            fn abs(self) -> Self {
                <$float>::abs(self)
            }
            #[inline(always)]
            fn below(self, other: Self) -> bool {
                self < other
            }
            #[inline(always)]
            fn select(mask: bool, yes: Self, no: Self) -> Self {
                if mask { yes } else { no }
            }
            #[inline(always)]
            fn bits(mask: bool) -> u32 {
                mask.into()
            }
        }
    )*};
}

one_lane!(f32, f64);
