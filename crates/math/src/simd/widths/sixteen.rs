//! AVX-512. Sixteen octets in a row fill eight registers, and three perfect shuffles transpose them.

use super::{Lanes, Octet, Real, sealed};
use fearless_simd::{Avx512, f32x8, f32x16, prelude::*};

#[derive(Clone, Copy)]
pub struct Sixteen(pub Avx512);

impl sealed::Sealed for Sixteen {}

register!(f32x16, mask32x16);

type Register = f32x16<Avx512>;

#[inline(always)]
fn unshuffle([a, b, c, d, e, f, g, h]: [Register; 8]) -> [Register; 8] {
    let (p, q, r, s) = (a.deinterleave(b), c.deinterleave(d), e.deinterleave(f), g.deinterleave(h));
    [p.0, q.0, r.0, s.0, p.1, q.1, r.1, s.1]
}

#[inline(always)]
fn shuffle([a, b, c, d, e, f, g, h]: [Register; 8]) -> [Register; 8] {
    let (p, q, r, s) = (a.interleave(e), b.interleave(f), c.interleave(g), d.interleave(h));
    [p.0, p.1, q.0, q.1, r.0, r.1, s.0, s.1]
}

impl Lanes for Sixteen {
    const WIDTH: usize = 16;
    type F = Register;

    register!(moves f32x16);

    #[inline(always)]
    fn gather<'a>(self, octet_of_lane: impl Fn(usize) -> &'a Octet) -> [Register; 8] {
        let mut pairs = [self.splat(0.0); 8];
        for (i, pair) in pairs.iter_mut().enumerate() {
            let (even, odd) = (&octet_of_lane(2 * i).0, &octet_of_lane(2 * i + 1).0);
            *pair = f32x8::from_slice(self.0, even).combine(f32x8::from_slice(self.0, odd));
        }
        unshuffle(unshuffle(unshuffle(pairs)))
    }

    #[inline(always)]
    fn scatter(self, fields: [Register; 8], mut write: impl FnMut(usize, Octet)) {
        let pairs = shuffle(shuffle(shuffle(fields)));
        for (i, pair) in pairs.iter().enumerate() {
            let (even, odd) = pair.split();
            write(2 * i, Octet(even.into()));
            write(2 * i + 1, Octet(odd.into()));
        }
    }
}
