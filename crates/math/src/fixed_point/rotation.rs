use super::{Fixed, FixedVector};
use crate::Rotation;
use crate::check::{self, BadNumber, Expected};
use nalgebra::Quaternion;
use std::ops::Mul;

/// How far from 1 the squared length may be: just more than rounding leaves after a correction.
const DRIFT: Fixed = Fixed::from_bits(4);

/// A unit quaternion of [`Fixed`]. It keeps its length however many are multiplied.
///
/// Each way of making one is within 2 × 10⁻⁹ rad of the exact result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FixedRotation([Fixed; 4]);

impl serde::Serialize for FixedRotation {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bits().serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for FixedRotation {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_bits(serde::Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl FixedRotation {
    /// No turn.
    pub const IDENTITY: Self = Self([Fixed::ZERO, Fixed::ZERO, Fixed::ZERO, Fixed::ONE]);

    /// The right-handed turn by `angle` radians about `axis`, which need not have unit length. A zero axis is no turn.
    pub fn about(axis: FixedVector, angle: Fixed) -> Self {
        if axis == FixedVector::ZERO {
            return Self::IDENTITY;
        }
        let (sin, cos) = angle.half_sin_cos();
        let FixedVector { x, y, z } = axis.unit_or_zero() * sin;
        Self([x, y, z, cos]).corrected()
    }

    /// The turn of `rotation`, in fixed point. A quaternion that is not of unit length is refused.
    pub fn from_rotation(rotation: impl Into<Rotation>) -> Result<Self, BadNumber> {
        let rotation = rotation.into();
        check::rotation("rotation", &rotation)?;
        let unit = rotation.coords.normalize();
        let FixedVector { x, y, z } = FixedVector::from_vector(unit.xyz())?;
        Ok(Self([x, y, z, Fixed::from_f64(unit.w)?]))
    }

    /// This turn in `f64`.
    pub fn to_rotation(self) -> Rotation {
        Rotation::new_normalize(self.to_quaternion())
    }

    /// The rotation that gave these [bits](Self::to_bits). Bits that no rotation gives are refused.
    pub fn from_bits(bits: [i64; 4]) -> Result<Self, BadNumber> {
        let rotation = Self(bits.map(Fixed::from_bits));
        if rotation.excess().abs() <= DRIFT {
            Ok(rotation)
        } else {
            Err(BadNumber { field: "bits", value: rotation.to_quaternion().norm(), expected: Expected::UnitLength })
        }
    }

    /// The bits of x, y, z and w: the form in which to store or send a rotation.
    pub fn to_bits(self) -> [i64; 4] {
        self.0.map(Fixed::to_bits)
    }

    /// The opposite turn, exactly.
    pub fn inverse(self) -> Self {
        let [x, y, z, w] = self.0;
        Self([-x, -y, -z, w])
    }

    fn to_quaternion(self) -> Quaternion<f64> {
        self.0.map(Fixed::to_f64).into()
    }

    /// The squared length, less 1.
    fn excess(self) -> Fixed {
        Fixed::sum_of_products(self.0.map(|part| (part, part))) - Fixed::ONE
    }

    /// One step of Newton's method towards unit length, if that has drifted.
    fn corrected(self) -> Self {
        let excess = self.excess();
        if excess.abs() <= DRIFT {
            return self;
        }
        let scale = Fixed::ONE - excess * Fixed::from_ratio(1, 2);
        Self(self.0.map(|part| part * scale))
    }
}

impl Default for FixedRotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for FixedRotation {
    type Output = Self;

    /// The turn by `other` and then by `self`.
    fn mul(self, other: Self) -> Self {
        let ([x, y, z, w], [i, j, k, r]) = (self.0, other.0);
        let terms = [
            [(w, i), (x, r), (y, k), (-z, j)],
            [(w, j), (y, r), (z, i), (-x, k)],
            [(w, k), (z, r), (x, j), (-y, i)],
            [(w, r), (-x, i), (-y, j), (-z, k)],
        ];
        Self(terms.map(Fixed::sum_of_products)).corrected()
    }
}

impl Mul<FixedVector> for FixedRotation {
    type Output = FixedVector;

    /// `vector`, turned, within 2 × 10⁻⁹ of its length plus one step.
    fn mul(self, vector: FixedVector) -> FixedVector {
        let [x, y, z, w] = self.0;
        let on = |a: Fixed, b: Fixed, c: Fixed| Fixed::sum_of_products([(w, w), (a, a), (-b, b), (-c, c)]);
        let off = |a: Fixed, b: Fixed, c: Fixed| Fixed::sum_of_products([(a + a, b), (w + w, c)]);
        FixedVector::new(
            FixedVector::new(on(x, y, z), off(x, y, -z), off(x, z, y)).dot(vector),
            FixedVector::new(off(y, x, z), on(y, z, x), off(y, z, -x)).dot(vector),
            FixedVector::new(off(z, x, -y), off(z, y, x), on(z, x, y)).dot(vector),
        )
    }
}
