//! Runs a kernel over blocks of elements.

use super::point::Point;
use crate::layout::Block;
use heft3d_math::lanes::{BLOCK, Lanes, Octet, Real, Task};
use heft3d_sibling::internal::prefetch;

/// Which lanes of which block a kernel is at.
pub struct Cursor<'a, D, const N: usize> {
    pub block: &'a Block<D, N>,
    /// The block's place in its batch.
    pub index: usize,
    pub at: usize,
}

pub trait Kernel<D, const N: usize> {
    /// Changes the shifts of an element's points. Mark it `#[inline(always)]`.
    fn solve<L: Lanes>(&mut self, lanes: L, cursor: Cursor<'_, D, N>, points: &mut [Point<L::F>; N]);
}

/// What an element's error is divided by to give its push.
///
/// XPBD has the sum of the two. But the rest of a sweep takes back half of each element's own move on average, which
/// would add that to its compliance. So it is left out, as far as it can be without overshooting.
#[inline(always)]
pub fn resistance<T: Real>(mobility: T, compliance: T) -> T {
    (compliance + mobility.times(0.5)).greater(mobility)
}

/// A kernel, its blocks, and the points that their ends count.
pub struct Sweep<'a, K, D, const N: usize>(pub K, pub &'a [Block<D, N>], pub &'a mut [Octet]);

impl<K: Kernel<D, N>, D, const N: usize> Task for Sweep<'_, K, D, N> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self(mut kernel, blocks, octets) = self;
        for (index, block) in blocks.iter().enumerate() {
            prefetch(blocks.get(index + 2));
            // A spare lane repeats the last element. In the same register it writes the same values again.
            for at in (0..block.len).step_by(L::WIDTH).map(|at| at & (BLOCK - L::WIDTH)) {
                let mut points = [Point::unpack([lanes.splat(0.0); 8]); N];
                for (point, ends) in points.iter_mut().zip(&block.ends) {
                    let octets = &*octets;
                    *point = Point::unpack(lanes.gather(
                        #[inline(always)]
                        |lane| &octets[ends[at + lane] as usize],
                    ));
                }
                kernel.solve(lanes, Cursor { block, index, at }, &mut points);
                for (point, ends) in points.iter().zip(&block.ends) {
                    lanes.scatter(
                        point.pack(),
                        #[inline(always)]
                        |lane, octet| octets[ends[at + lane] as usize] = octet,
                    );
                }
            }
        }
    }
}
