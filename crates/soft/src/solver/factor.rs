//! Matrices of 3 × 3, over lanes.

use heft3d_math::lanes::{Real, Sym3, Vec3};

/// By columns.
pub type Matrix<T> = [Vec3<T>; 3];

/// A symmetric 3 × 3 matrix as L D Lᵀ. It forms no determinant, so its entries may span the whole range of a float.
#[derive(Clone, Copy)]
pub struct Factor<T> {
    /// Of D.
    inverses: Vec3<T>,
    /// Of L, named as in a [`Sym3`].
    off: Vec3<T>,
}

impl<T: Real> Factor<T> {
    /// No pivot counts as less than `least`. One that is still zero gives no answer along its axis.
    #[inline(always)]
    pub fn of(Sym3 { diagonal, off }: Sym3<T>, least: T) -> Self {
        let first = diagonal.x.greater(least).inverse_or_zero();
        let (xy, zx) = (off.z * first, off.y * first);
        let second = (diagonal.y - xy * off.z).greater(least).inverse_or_zero();
        let left = off.x - zx * off.z;
        let yz = left * second;
        let third = (diagonal.z - zx * off.y - yz * left).greater(least).inverse_or_zero();
        Self { inverses: Vec3::new(first, second, third), off: Vec3::new(yz, zx, xy) }
    }

    #[inline(always)]
    pub fn solve(&self, given: Vec3<T>) -> Vec3<T> {
        let Vec3 { x: yz, y: zx, z: xy } = self.off;
        let second = given.y - xy * given.x;
        let z = (given.z - zx * given.x - yz * second) * self.inverses.z;
        let y = second * self.inverses.y - yz * z;
        Vec3::new(given.x * self.inverses.x - xy * y - zx * z, y, z)
    }
}

#[inline(always)]
pub fn sum<T: Real>(a: Sym3<T>, b: Sym3<T>) -> Sym3<T> {
    Sym3 { diagonal: a.diagonal + b.diagonal, off: a.off + b.off }
}

#[inline(always)]
pub fn scaled<T: Real>(matrix: Sym3<T>, factor: T) -> Sym3<T> {
    Sym3 { diagonal: matrix.diagonal * factor, off: matrix.off * factor }
}

#[inline(always)]
pub fn uniform<T: Real>(value: T) -> Sym3<T> {
    Sym3 { diagonal: Vec3::all(value), off: Vec3::all(value.zero()) }
}

/// The matrix that scales by `along` on a unit `axis`, and by `across` at right angles to it.
#[inline(always)]
pub fn about<T: Real>(axis: Vec3<T>, along: T, across: T) -> Sym3<T> {
    let more = axis * (along - across);
    Sym3 {
        diagonal: more.scale(axis) + Vec3::all(across),
        off: Vec3::new(more.y * axis.z, more.z * axis.x, more.x * axis.y),
    }
}

#[inline(always)]
pub fn columns<T: Real>(Sym3 { diagonal: d, off: o }: Sym3<T>) -> [Vec3<T>; 3] {
    [Vec3::new(d.x, o.z, o.y), Vec3::new(o.z, d.y, o.x), Vec3::new(o.y, o.x, d.z)]
}

/// Of a matrix that is known to be symmetric.
#[inline(always)]
pub fn from_columns<T: Real>([a, b, c]: [Vec3<T>; 3]) -> Sym3<T> {
    Sym3 { diagonal: Vec3::new(a.x, b.y, c.z), off: Vec3::new(b.z, a.z, a.y) }
}

#[inline(always)]
pub fn trace<T: Real>(matrix: &Sym3<T>) -> T {
    matrix.diagonal.x + matrix.diagonal.y + matrix.diagonal.z
}

#[inline(always)]
pub fn apply<T: Real>([a, b, c]: &Matrix<T>, vector: Vec3<T>) -> Vec3<T> {
    *a * vector.x + *b * vector.y + *c * vector.z
}
