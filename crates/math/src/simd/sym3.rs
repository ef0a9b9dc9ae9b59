use super::{Real, Vec3};
use std::ops::Mul;

/// A symmetric 3 × 3 matrix in each lane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sym3<T = f32> {
    /// The entries xx, yy and zz.
    pub diagonal: Vec3<T>,
    /// The entries yz, zx and xy: each is named for the axis that it lacks.
    pub off: Vec3<T>,
}

impl<T: Real> Sym3<T> {
    /// The matrix with the eigenvectors `axes` and the eigenvalues `values`.
    #[inline(always)]
    pub fn from_eigen([a, b, c]: [Vec3<T>; 3], values: Vec3<T>) -> Self {
        let (x, y, z) = (Vec3::new(a.x, b.x, c.x), Vec3::new(a.y, b.y, c.y), Vec3::new(a.z, b.z, c.z));
        let (sx, sy, sz) = (x.scale(values), y.scale(values), z.scale(values));
        Self { diagonal: Vec3::new(sx.dot(x), sy.dot(y), sz.dot(z)), off: Vec3::new(sy.dot(z), sz.dot(x), sx.dot(y)) }
    }
}

impl<T: Real> Mul<Vec3<T>> for Sym3<T> {
    type Output = Vec3<T>;

    #[inline(always)]
    fn mul(self, v: Vec3<T>) -> Vec3<T> {
        let (d, o) = (self.diagonal, self.off);
        Vec3::new(Vec3::new(d.x, o.z, o.y).dot(v), Vec3::new(o.z, d.y, o.x).dot(v), Vec3::new(o.y, o.x, d.z).dot(v))
    }
}
