use crate::lanes::Real;
use crate::{Rotation, Vector};
use nalgebra::{Quaternion, SVector};

/// A seeded generator with the same sequence on every target: SplitMix64, of Steele, Lea and Flood (2014).
///
/// Its whole state is one number, and every number is a valid state. It is not for secrets.
///
/// ```
/// use heft3d_math::Random;
///
/// let mut random = Random::new(7);
/// let saved = random.state();
/// let die = 1 + random.below(6);
/// assert_eq!(1 + Random::from_state(saved).below(6), die);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Random {
    state: u64,
}

/// The odd number nearest 2⁶⁴ over the golden ratio.
const INCREMENT: u64 = 0x9e37_79b9_7f4a_7c15;

/// That of the seed 0.
impl Default for Random {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Random {
    /// The generator for `seed`. Neighbouring seeds give unrelated sequences.
    pub const fn new(seed: u64) -> Self {
        Self { state: mix(seed) }
    }

    /// The generator that continues from a [`state`](Self::state).
    pub const fn from_state(state: u64) -> Self {
        Self { state }
    }

    /// All that the generator remembers.
    pub const fn state(&self) -> u64 {
        self.state
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(INCREMENT);
        mix(self.state)
    }

    /// A number from 0 up to, but never equal to, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A number from `low` to `high`, if both are finite.
    #[inline]
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        // `high - low` could overflow; this form can only round past an end.
        let share = self.unit();
        (low * (1.0 - share) + high * share).within(low.lesser(high), low.greater(high))
    }

    /// A whole number from 0 to `count - 1`, without bias, by the method of Lemire (2019). A count of 0 gives 0.
    #[inline]
    pub fn below(&mut self, count: u64) -> u64 {
        loop {
            let product = u128::from(self.next_u64()) * u128::from(count);
            let fraction = product as u64;
            if fraction >= count || fraction >= count.wrapping_neg() % count {
                return (product >> 64) as u64;
            }
        }
    }

    /// A unit vector, with every direction as likely.
    pub fn direction(&mut self) -> Vector {
        self.on_sphere()
    }

    /// A rotation, with every orientation as likely.
    pub fn rotation(&mut self) -> Rotation {
        Rotation::new_unchecked(Quaternion::from_vector(self.on_sphere()))
    }

    fn on_sphere<const N: usize>(&mut self) -> SVector<f64, N> {
        loop {
            let point: [f64; N] = std::array::from_fn(|_| 2.0 * self.unit() - 1.0);
            let square = point.iter().fold(0.0, |sum, component| sum + component * component);
            if square > 0.0 && square <= 1.0 {
                return SVector::from(point) / square.sqrt();
            }
        }
    }
}

/// A one-to-one scramble in which every bit of the input reaches every bit of the output.
pub(crate) const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
