//! Transforms as files have them, with scale, shear and mirroring, and their rigid parts.

use heft3d::math::nalgebra::Rotation3;
use heft3d::math::{Matrix, pose};
use heft3d::{Pose, Rotation, Vector};
use std::ops::Mul;

/// An affine map.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub linear: Matrix,
    pub origin: Vector,
}

/// A [`Frame`] as a stretch followed by a pose.
pub struct Placement {
    pub pose: Pose,
    /// Upper triangular. Its diagonal is the scale, all negative for a mirror image, and the rest is shear.
    pub stretch: Matrix,
}

/// Shear and differences of scale below this share are the rounding of single-precision files.
pub const ROUNDING: f64 = 1e-5;

/// The scale of an axis that has none, as a floor's height may not.
const FLAT: f64 = 1e-12;

impl Frame {
    pub fn identity() -> Self {
        Self::linear(Matrix::identity())
    }

    pub fn linear(linear: Matrix) -> Self {
        Self { linear, origin: Vector::zeros() }
    }

    /// A scale, then a turn, then a shift.
    pub fn new(origin: Vector, rotation: Rotation, scale: Vector) -> Self {
        Self { linear: rotation.to_rotation_matrix().into_inner() * Matrix::from_diagonal(&scale), origin }
    }

    /// From the sixteen numbers of a matrix, column by column.
    pub fn from_columns(numbers: &[f64; 16]) -> Self {
        Self { linear: Matrix::from_fn(|i, j| numbers[4 * j + i]), origin: Vector::from_fn(|i, _| numbers[12 + i]) }
    }

    pub fn point(&self, local: &Vector) -> Vector {
        self.linear * local + self.origin
    }

    pub fn inverse(&self) -> Option<Self> {
        self.linear.try_inverse().map(|linear| Self { linear, origin: -(linear * self.origin) })
    }

    /// Its rigid part. One that flattens space is not turned.
    pub fn pose(&self) -> Pose {
        self.placement().map_or(self.origin.into(), |placement| placement.pose)
    }

    /// Splits it by the Gram-Schmidt process. `None` if it is not finite, or flattens more than one of its own axes.
    pub fn placement(&self) -> Option<Placement> {
        let mut linear = self.linear;
        if let Some(flat) = (0..3).find(|&axis| linear.column(axis) == Vector::zeros()) {
            let normal = linear.column((flat + 1) % 3).cross(&linear.column((flat + 2) % 3));
            linear.set_column(flat, &(normal.normalize() * FLAT));
        }
        let volume = linear.determinant();
        let upright = linear * volume.signum();
        let x = upright.column(0).normalize();
        let z = x.cross(&upright.column(1)).normalize();
        let axes = Matrix::from_columns(&[x, z.cross(&x), z]);
        let sound = volume != 0.0 && axes.iter().chain(&self.origin).chain([&volume]).all(|entry| entry.is_finite());
        sound.then(|| {
            let rotation = Rotation::from_rotation_matrix(&Rotation3::from_matrix_unchecked(axes));
            let rotation = Rotation::new_normalize(rotation.into_inner());
            Placement { pose: pose(self.origin, rotation), stretch: axes.transpose() * linear }
        })
    }
}

impl Mul for Frame {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self { linear: self.linear * inner.linear, origin: self.point(&inner.origin) }
    }
}

impl Placement {
    /// How much each axis is lengthened.
    pub fn scale(&self) -> Vector {
        Vector::from_fn(|axis, _| self.stretch.column(axis).norm())
    }

    pub fn is_mirrored(&self) -> bool {
        self.stretch[(0, 0)] < 0.0
    }

    pub fn is_sheared(&self) -> bool {
        [(0, 1), (0, 2), (1, 2)].into_iter().any(|(i, j)| self.stretch[(i, j)].abs() > ROUNDING * self.scale()[j])
    }
}
