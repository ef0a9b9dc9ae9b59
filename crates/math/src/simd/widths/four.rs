//! SSE2, NEON and simd128.

use super::{Lanes, Octet, Real, sealed};
use fearless_simd::{f32x4, prelude::*};

#[derive(Clone, Copy)]
pub struct Four<S>(pub S);

impl<S> sealed::Sealed for Four<S> {}

register!(f32x4, mask32x4);

#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let ((x, y), (z, w)) = (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [x, y, z, w]
}

impl<S: Simd> Lanes for Four<S> {
    const WIDTH: usize = 4;
    type F = f32x4<S>;

    register!(moves f32x4);

    #[inline(always)]
    fn gather<'a>(self, octet_of_lane: impl Fn(usize) -> &'a Octet) -> [Self::F; 8] {
        let (mut front, mut back) = ([self.splat(0.0); 4], [self.splat(0.0); 4]);
        for lane in 0..4 {
            let octet = &octet_of_lane(lane).0;
            (front[lane], back[lane]) = (self.load(&octet[..4]), self.load(&octet[4..]));
        }
        let ([a, b, c, d], [e, f, g, h]) = (transpose(front), transpose(back));
        [a, b, c, d, e, f, g, h]
    }

    #[inline(always)]
    fn scatter(self, [a, b, c, d, e, f, g, h]: [Self::F; 8], mut write: impl FnMut(usize, Octet)) {
        let (front, back) = (transpose([a, b, c, d]), transpose([e, f, g, h]));
        for lane in 0..4 {
            write(lane, Octet(front[lane].combine(back[lane]).into()));
        }
    }
}
