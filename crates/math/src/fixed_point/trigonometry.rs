//! Power series with 29 guard bits, so that the last rounding is nearly the whole error.

use super::Fixed;
use super::scalar::POINT;
use fixed::consts::FRAC_1_TAU;
use fixed::types::I3F61 as Fine;

/// The turns in one step of a [`Fixed`] angle, in units of 2⁻¹²⁸. A product with it wraps at whole turns.
const TURNS_PER_STEP: u128 = FRAC_1_TAU.to_bits() >> POINT;

const SINE: [Fine; 7] = reciprocals([1, 6, 120, 5040, 362_880, 39_916_800, 6_227_020_800]);
const COSINE: [Fine; 7] = reciprocals([1, 2, 24, 720, 40_320, 3_628_800, 479_001_600]);
const ARC_TANGENT: [Fine; 15] = reciprocals([1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29]);

impl Fixed {
    /// The sine of an angle in radians, within 0.51 steps for any angle.
    pub fn sin(self) -> Self {
        self.sin_cos().0
    }

    /// The cosine of an angle in radians, within 0.51 steps for any angle.
    pub fn cos(self) -> Self {
        self.sin_cos().1
    }

    /// The sine and the cosine of an angle in radians, each within 0.51 steps.
    pub fn sin_cos(self) -> (Self, Self) {
        sin_cos(self, TURNS_PER_STEP)
    }

    /// The sine and cosine of half the angle, without the rounding of the half.
    pub(super) fn half_sin_cos(self) -> (Self, Self) {
        sin_cos(self, TURNS_PER_STEP / 2)
    }

    /// The angle of the point (`x`, `self`) from the x axis, from −π to π, within 0.51 steps. That of the origin is 0.
    pub fn atan2(self, x: Self) -> Self {
        let (across, up) = (i128::from(x.abs().to_bits()), i128::from(self.abs().to_bits()));
        let (small, large) = (across.min(up), across.max(up).max(1));
        // 70/169 is close to tan(π/8), about which a fold leaves |t| < 0.415.
        let (base, over, under) = match 169 * small > 70 * large {
            true => (Fine::FRAC_PI_4, small - large, small + large),
            false => (Fine::ZERO, small, large),
        };
        let t = Fine::from_bits(((over << Fine::FRAC_NBITS) / under) as i64);
        let octant = base + t * alternating(&ARC_TANGENT, t * t);
        let quadrant = if up > across { Fine::FRAC_PI_2 - octant } else { octant };
        let half = round(if x < Self::ZERO { Fine::PI - quadrant } else { quadrant });
        if self < Self::ZERO { -half } else { half }
    }
}

fn sin_cos(angle: Fixed, turns_per_step: u128) -> (Fixed, Fixed) {
    let turns = (u128::from(angle.to_bits().unsigned_abs()).wrapping_mul(turns_per_step) >> 64) as u64;
    // The nearest quarter turn, and what is left: at most half of one either way.
    let (quarters, rest) = (turns.wrapping_add(1 << 61) >> 62, Fine::from_bits((turns << 2) as i64 >> 3));
    let x = rest * Fine::FRAC_PI_2;
    let (sin, cos) = (round(x * alternating(&SINE, x * x)), round(alternating(&COSINE, x * x)));
    let (sin, cos) = [(sin, cos), (cos, -sin), (-sin, -cos), (-cos, sin)][quarters as usize];
    (if angle < Fixed::ZERO { -sin } else { sin }, cos)
}

/// c₀ − c₁ s + c₂ s² − …
fn alternating(coefficients: &[Fine], square: Fine) -> Fine {
    coefficients.iter().rev().fold(Fine::ZERO, |tail, &coefficient| coefficient - tail * square)
}

fn round(value: Fine) -> Fixed {
    Fixed::round_bits(value.to_bits().into(), Fine::FRAC_NBITS - POINT)
}

const fn reciprocals<const N: usize>(of: [i64; N]) -> [Fine; N] {
    let (mut result, mut i) = ([Fine::ZERO; N], 0);
    while i < N {
        result[i] = Fine::ONE.strict_div_int(of[i]);
        i += 1;
    }
    result
}
