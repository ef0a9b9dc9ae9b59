//! What a pair remembers from its last test.

use heft3d_math::Vector;

/// The axis that last parted a pair or bore its contact. The default remembers nothing.
///
/// Any value is safe with any pair: it is tested before it is believed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PairCache(u64);

/// A candidate separating axis, by the features that define it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    FaceOfA(usize),
    FaceOfB(usize),
    Edges(usize, usize),
}

/// A hull has fewer than 2¹⁰ faces or edges.
const INDEX_BITS: usize = 10;
/// Each component of a direction has this many bits, in which one is `UNIT`.
const PART_BITS: usize = 20;
const UNIT: f64 = ((1 << (PART_BITS - 1)) - 1) as f64;

impl PairCache {
    /// The same on every platform, for digests and files.
    #[inline]
    #[doc(hidden)]
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The inverse of [`to_bits`](Self::to_bits).
    #[inline]
    #[doc(hidden)]
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub(super) fn axis(self) -> Option<Axis> {
        let index = |place: usize| (self.0 as u32 as usize >> (2 + place * INDEX_BITS)) % (1 << INDEX_BITS);
        match self.0 & 3 {
            1 => Some(Axis::FaceOfA(index(0))),
            2 => Some(Axis::FaceOfB(index(0))),
            3 => Some(Axis::Edges(index(0), index(1))),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, axis: Axis) {
        self.0 = match axis {
            Axis::FaceOfA(face) => 1 | face << 2,
            Axis::FaceOfB(face) => 2 | face << 2,
            Axis::Edges(of_a, of_b) => 3 | of_a << 2 | of_b << (2 + INDEX_BITS),
        } as u64;
    }

    /// Curved shapes have no features to name, so they remember the direction itself.
    pub(super) fn direction(self) -> Option<Vector> {
        let part = |axis: usize| f64::from((self.0 >> (2 + axis * PART_BITS)) as u32 % (1 << PART_BITS)) - UNIT;
        Vector::from_fn(|axis, _| part(axis)).try_normalize(0.5).filter(|_| self.0 != 0 && self.0 & 3 == 0)
    }

    pub(super) fn set_direction(&mut self, direction: &Vector) {
        self.0 = (0..3).map(|axis| (((direction[axis] + 1.0) * UNIT + 0.5) as u64) << (2 + axis * PART_BITS)).sum();
    }
}
