//! Elimination in a symmetric matrix of 3 × 3 blocks, with two bands on each side of its diagonal.

use super::factor::{Factor, Matrix, from_columns, scaled, sum, trace, uniform};
use heft3d_math::columns;
use heft3d_math::lanes::{Real, Sym3, Vec3};

/// The share of a block's trace that is added to its diagonal, so that rows that say the same thing are not singular.
const GIVE: f32 = 2e-7;

/// Three rows after elimination: their answer is `own`, less the next two answers times `bands`.
#[derive(Clone, Copy, Default)]
pub struct Rows<T> {
    pub own: Vec3<T>,
    pub bands: [Matrix<T>; 2],
}
columns!(Rows { own, bands });

#[inline(always)]
fn transposed<T: Real>([a, b, c]: &Matrix<T>, vector: Vec3<T>) -> Vec3<T> {
    Vec3::new(a.dot(vector), b.dot(vector), c.dot(vector))
}

#[inline(always)]
fn product<T: Real>(first: &Matrix<T>, [a, b, c]: &Matrix<T>) -> Matrix<T> {
    [transposed(first, *a), transposed(first, *b), transposed(first, *c)]
}

/// The matrix that takes the vector product with `v`.
#[inline(always)]
pub fn crossing<T: Real>(v: Vec3<T>) -> Matrix<T> {
    let zero = v.x.zero();
    [Vec3::new(zero, v.z, -v.y), Vec3::new(-v.z, zero, v.x), Vec3::new(v.y, -v.x, zero)]
}

/// What the rows so far take from the next three, and from the three after those.
pub struct Carry<T> {
    diagonal: [Sym3<T>; 2],
    given: [Vec3<T>; 2],
    band: Matrix<T>,
}

impl<T: Real> Carry<T> {
    #[inline(always)]
    pub fn none(zero: T) -> Self {
        Self { diagonal: [uniform(zero); 2], given: [Vec3::all(zero); 2], band: [Vec3::all(zero); 3] }
    }

    #[inline(always)]
    pub fn eliminate(&mut self, diagonal: Sym3<T>, [near, far]: [Matrix<T>; 2], given: Vec3<T>) -> Rows<T> {
        let least = trace(&diagonal).times(GIVE);
        let taken = scaled(self.diagonal[0], least.constant(-1.0));
        let factor = Factor::of(sum(sum(diagonal, taken), uniform(least)), least);
        let near = [near[0] - self.band[0], near[1] - self.band[1], near[2] - self.band[2]];
        let own = factor.solve(given - self.given[0]);
        let bands = [
            [factor.solve(near[0]), factor.solve(near[1]), factor.solve(near[2])],
            [factor.solve(far[0]), factor.solve(far[1]), factor.solve(far[2])],
        ];
        self.diagonal =
            [sum(self.diagonal[1], from_columns(product(&near, &bands[0]))), from_columns(product(&far, &bands[1]))];
        self.given = [self.given[1] + transposed(&near, own), transposed(&far, own)];
        self.band = product(&near, &bands[1]);
        Rows { own, bands }
    }
}
