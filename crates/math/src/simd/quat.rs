use super::{Real, Vec3};
use crate::Rotation;
use nalgebra::Quaternion;
use std::ops::Mul;

/// A unit quaternion in each lane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quat<T = f32> {
    /// The axis times the sine of half the angle.
    pub v: Vec3<T>,
    /// The cosine of half the angle.
    pub w: T,
}

impl Quat {
    /// No turn.
    pub const IDENTITY: Self = Self { v: Vec3::ZERO, w: 1.0 };

    /// The nearest `f32` quaternion.
    #[inline(always)]
    pub fn narrow(rotation: &Rotation) -> Self {
        Self { v: Vec3::narrow(&rotation.imag()), w: rotation.w as f32 }
    }

    /// The same quaternion in `f64`, not normalised again.
    #[inline(always)]
    pub fn widen(self) -> Rotation {
        Rotation::new_unchecked(Quaternion::from_parts(self.w.into(), self.v.widen()))
    }
}

impl<T: Real> Quat<T> {
    /// The opposite turn.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        Self { v: -self.v, w: self.w }
    }

    /// `vector`, turned.
    #[inline(always)]
    pub fn rotate(self, vector: Vec3<T>) -> Vec3<T> {
        let once = self.v.cross(vector);
        let twice = once + once;
        vector + twice * self.w + self.v.cross(twice)
    }

    /// `vector`, turned back.
    #[inline(always)]
    pub fn unrotate(self, vector: Vec3<T>) -> Vec3<T> {
        Self { v: self.v, w: -self.w }.rotate(vector)
    }

    /// The x, y and z axes, turned: the columns of the rotation matrix.
    #[inline(always)]
    pub fn axes(self) -> [Vec3<T>; 3] {
        let (one, Vec3 { x, y, z }) = (self.w.constant(1.0), self.v);
        let twice = self.v + self.v;
        let (square, spin) = (twice.scale(self.v), twice * self.w);
        let (xy, yz, zx) = (twice.x * y, twice.y * z, twice.z * x);
        [
            Vec3::new(one - (square.y + square.z), xy + spin.z, zx - spin.y),
            Vec3::new(xy - spin.z, one - (square.z + square.x), yz + spin.x),
            Vec3::new(zx + spin.y, yz - spin.x, one - (square.x + square.y)),
        ]
    }

    /// This quaternion scaled to length one.
    #[inline(always)]
    pub fn normalised(self) -> Self {
        let scale = (self.v.length_squared() + self.w * self.w).sqrt().inverse_or_zero();
        Self { v: self.v * scale, w: self.w * scale }
    }

    /// The same turn by the shorter way round, so that `w ≥ 0`.
    #[inline(always)]
    pub fn shortest(self) -> Self {
        Self { v: Vec3::select(self.w.below(self.w.zero()), -self.v, self.v), w: self.w.abs() }
    }
}

impl<T: Real> Mul for Quat<T> {
    type Output = Self;

    /// The turn by `other` and then by `self`.
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self {
            v: other.v * self.w + self.v * other.w + self.v.cross(other.v),
            w: self.w * other.w - self.v.dot(other.v),
        }
    }
}
