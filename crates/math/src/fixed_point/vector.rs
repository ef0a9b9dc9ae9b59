use super::Fixed;
use crate::Vector;
use crate::check::{self, BadNumber};
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A vector of [`Fixed`]. Only a result saturates, never a square or product on the way to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[expect(missing_docs, reason = "the components name themselves")]
pub struct FixedVector {
    pub x: Fixed,
    pub y: Fixed,
    pub z: Fixed,
}

impl FixedVector {
    /// The zero vector.
    pub const ZERO: Self = Self::new(Fixed::ZERO, Fixed::ZERO, Fixed::ZERO);

    /// The vector with these components.
    pub const fn new(x: Fixed, y: Fixed, z: Fixed) -> Self {
        Self { x, y, z }
    }

    /// The nearest vector. NaN, and any component beyond ±2³¹, is refused.
    pub fn from_vector(vector: impl Into<Vector>) -> Result<Self, BadNumber> {
        let vector = vector.into();
        check::vector("vector", &vector, Fixed::MAX.to_f64())?;
        Ok(Self::new(Fixed::from_f64(vector.x)?, Fixed::from_f64(vector.y)?, Fixed::from_f64(vector.z)?))
    }

    /// The nearest vector of `f64`.
    pub fn to_vector(self) -> Vector {
        self.to_array().map(Fixed::to_f64).into()
    }

    /// The components in order.
    pub const fn to_array(self) -> [Fixed; 3] {
        [self.x, self.y, self.z]
    }

    /// The scalar product, within half a step.
    #[inline]
    pub fn dot(self, other: Self) -> Fixed {
        Fixed::sum_of_products([(self.x, other.x), (self.y, other.y), (self.z, other.z)])
    }

    /// The vector product, each component within half a step.
    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            Fixed::sum_of_products([(self.y, other.z), (-self.z, other.y)]),
            Fixed::sum_of_products([(self.z, other.x), (-self.x, other.z)]),
            Fixed::sum_of_products([(self.x, other.y), (-self.y, other.x)]),
        )
    }

    /// The length, rounded down.
    pub fn length(self) -> Fixed {
        Fixed::saturate(length_of(self.to_array().map(Fixed::to_bits)).into())
    }

    /// The direction, each component within 0.51 steps however short the vector. That of zero is zero.
    pub fn unit_or_zero(self) -> Self {
        let bits = self.to_array().map(Fixed::to_bits);
        // With the largest component scaled to 62 bits, the rounding of the length does not show.
        let spare = bits.iter().fold(0, |all, component| all | component.unsigned_abs()).leading_zeros();
        let scaled = bits.map(|component| ((i128::from(component) << spare) / 4) as i64);
        let length = length_of(scaled) as i64;
        scaled.map(|component| Fixed::from_ratio(component, length)).into()
    }
}

fn length_of(components: [i64; 3]) -> u64 {
    components.iter().map(|component| u128::from(component.unsigned_abs()).pow(2)).sum::<u128>().isqrt() as u64
}

impl<T: Into<Fixed>> From<[T; 3]> for FixedVector {
    #[inline]
    fn from([x, y, z]: [T; 3]) -> Self {
        Self::new(x.into(), y.into(), z.into())
    }
}

impl Add for FixedVector {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for FixedVector {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<Fixed> for FixedVector {
    type Output = Self;
    #[inline]
    fn mul(self, factor: Fixed) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Div<Fixed> for FixedVector {
    type Output = Self;
    #[inline]
    fn div(self, divisor: Fixed) -> Self {
        Self::new(self.x / divisor, self.y / divisor, self.z / divisor)
    }
}

impl Neg for FixedVector {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl AddAssign for FixedVector {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for FixedVector {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
