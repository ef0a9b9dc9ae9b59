use super::Real;
use crate::Vector;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A vector of `f32`. In the engine's kernels `T` is a register, and it is a vector in each lane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the components name themselves")]
pub struct Vec3<T = f32> {
    pub x: T,
    pub y: T,
    pub z: T,
}

impl<T: Copy> Vec3<T> {
    /// The vector with these components.
    #[inline(always)]
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }

    /// The vector with three equal components.
    #[inline(always)]
    pub const fn all(value: T) -> Self {
        Self::new(value, value, value)
    }

    /// The components in order.
    #[inline(always)]
    pub const fn to_array(self) -> [T; 3] {
        [self.x, self.y, self.z]
    }
}

impl Vec3 {
    /// The zero vector.
    pub const ZERO: Self = Self::all(0.0);

    /// This vector in every lane of `like`.
    #[inline(always)]
    pub fn spread<T: Real>(self, like: T) -> Vec3<T> {
        Vec3::new(like.constant(self.x), like.constant(self.y), like.constant(self.z))
    }

    /// The nearest `f32` vector.
    #[inline(always)]
    pub fn narrow(vector: &Vector) -> Self {
        Self::new(vector.x as f32, vector.y as f32, vector.z as f32)
    }

    /// This vector in `f64`.
    #[inline(always)]
    pub fn widen(self) -> Vector {
        Vector::new(self.x.into(), self.y.into(), self.z.into())
    }
}

impl<T: Real> Vec3<T> {
    /// The scalar product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The vector product.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The product, component by component.
    #[inline(always)]
    pub fn scale(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y, self.z * other.z)
    }

    /// The square of the length.
    #[inline(always)]
    pub fn length_squared(self) -> T {
        self.dot(self)
    }

    /// The length.
    #[inline(always)]
    pub fn length(self) -> T {
        self.length_squared().sqrt()
    }

    /// The direction, or zero for a vector too short to have one.
    #[inline(always)]
    pub fn unit_or_zero(self) -> Self {
        self * self.length().inverse_or_zero()
    }

    /// A unit vector at right angles to this unit vector.
    #[inline(always)]
    pub fn perpendicular(self) -> Self {
        let zero = self.x.zero();
        let mostly_x = self.x.abs().above(zero.constant(0.6));
        Self::select(mostly_x, Self::new(self.y, -self.x, zero), Self::new(zero, self.z, -self.y)).unit_or_zero()
    }

    /// The magnitude of each component.
    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    /// The minimum, component by component.
    #[inline(always)]
    pub fn lesser(self, other: Self) -> Self {
        Self::new(self.x.lesser(other.x), self.y.lesser(other.y), self.z.lesser(other.z))
    }

    /// The maximum, component by component.
    #[inline(always)]
    pub fn greater(self, other: Self) -> Self {
        Self::new(self.x.greater(other.x), self.y.greater(other.y), self.z.greater(other.z))
    }

    /// `yes` where the mask is set, and `no` elsewhere.
    #[inline(always)]
    pub fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
        Self::new(T::select(mask, yes.x, no.x), T::select(mask, yes.y, no.y), T::select(mask, yes.z, no.z))
    }
}

impl<T> From<[T; 3]> for Vec3<T> {
    #[inline(always)]
    fn from([x, y, z]: [T; 3]) -> Self {
        Self { x, y, z }
    }
}

impl<T: Real> Add for Vec3<T> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<T: Real> Sub for Vec3<T> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<T: Real> Mul<T> for Vec3<T> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl<T: Real> Neg for Vec3<T> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl<T: Real> AddAssign for Vec3<T> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<T: Real> SubAssign for Vec3<T> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
