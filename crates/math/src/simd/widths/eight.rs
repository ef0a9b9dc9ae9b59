//! AVX2.

use super::{Lanes, Octet, Real, sealed};
use fearless_simd::{Avx2, f32x4, f32x8, prelude::*};
#[cfg(target_arch = "x86")]
use std::arch::x86::{_mm256_unpackhi_ps, _mm256_unpacklo_ps};
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{_mm256_unpackhi_ps, _mm256_unpacklo_ps};

#[derive(Clone, Copy)]
pub struct Eight(pub Avx2);

impl sealed::Sealed for Eight {}

register!(f32x8, mask32x8);

type Register = f32x8<Avx2>;

fearless_simd::kernel!(
    /// Interleaves within each half: a shuffle across the halves costs twice as much.
    #[inline(always)]
    fn interleave(cpu: Avx2, a: Register, b: Register) -> (Register, Register) {
        (_mm256_unpacklo_ps(a.into(), b.into()).simd_into(cpu), _mm256_unpackhi_ps(a.into(), b.into()).simd_into(cpu))
    }
);

#[inline(always)]
fn transpose_halves(cpu: Avx2, [a, b, c, d]: [Register; 4]) -> [Register; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (interleave(cpu, a, c), interleave(cpu, b, d));
    let ((x, y), (z, w)) = (interleave(cpu, ac_low, bd_low), interleave(cpu, ac_high, bd_high));
    [x, y, z, w]
}

impl Lanes for Eight {
    const WIDTH: usize = 8;
    type F = Register;

    register!(moves f32x8);

    #[inline(always)]
    fn gather<'a>(self, octet_of_lane: impl Fn(usize) -> &'a Octet) -> [Register; 8] {
        let (mut front, mut back) = ([self.splat(0.0); 4], [self.splat(0.0); 4]);
        for lane in 0..4 {
            let (low, high) = (&octet_of_lane(lane).0, &octet_of_lane(lane + 4).0);
            front[lane] = f32x4::from_slice(self.0, &low[..4]).combine(f32x4::from_slice(self.0, &high[..4]));
            back[lane] = f32x4::from_slice(self.0, &low[4..]).combine(f32x4::from_slice(self.0, &high[4..]));
        }
        let ([a, b, c, d], [e, f, g, h]) = (transpose_halves(self.0, front), transpose_halves(self.0, back));
        [a, b, c, d, e, f, g, h]
    }

    #[inline(always)]
    fn scatter(self, [a, b, c, d, e, f, g, h]: [Register; 8], mut write: impl FnMut(usize, Octet)) {
        let (front, back) = (transpose_halves(self.0, [a, b, c, d]), transpose_halves(self.0, [e, f, g, h]));
        for lane in 0..4 {
            let ((front_low, front_high), (back_low, back_high)) = (front[lane].split(), back[lane].split());
            write(lane, Octet(front_low.combine(back_low).into()));
            write(lane + 4, Octet(front_high.combine(back_high).into()));
        }
    }
}
