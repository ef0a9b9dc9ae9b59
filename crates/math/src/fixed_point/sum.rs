//! Sums that saturate only at the end. A chain of `+` saturates as it goes, and so can depend on its order.

use super::{Fixed, FixedVector};
use std::iter::Sum;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};

/// A sum that any number of threads add to, with the same total in any order. It is exact for up to 2³² terms.
///
/// ```
/// use heft3d_math::fixed_point::{Accumulator, Fixed};
///
/// let heat = Accumulator::new();
/// std::thread::scope(|scope| {
///     scope.spawn(|| heat.add(Fixed::from_ratio(3, 4)));
///     scope.spawn(|| heat.add(Fixed::from_ratio(1, 4)));
/// });
/// assert_eq!(heat.total(), Fixed::ONE);
/// ```
#[derive(Debug, Default)]
pub struct Accumulator {
    // The two halves of each term are summed apart, so that no carry has to pass between two atomics.
    high: AtomicI64,
    low: AtomicU64,
}

impl Accumulator {
    /// A sum of nothing.
    pub const fn new() -> Self {
        Self { high: AtomicI64::new(0), low: AtomicU64::new(0) }
    }

    /// Adds a term, without waiting for any other thread.
    #[inline]
    pub fn add(&self, term: Fixed) {
        self.high.fetch_add(term.to_bits() >> u32::BITS, Relaxed);
        self.low.fetch_add((term.to_bits() as u32).into(), Relaxed);
    }

    /// The sum, saturated. Read it once the threads have been joined: a term being added may show only in part.
    pub fn total(&self) -> Fixed {
        Fixed::saturate((i128::from(self.high.load(Relaxed)) << u32::BITS) + i128::from(self.low.load(Relaxed)))
    }
}

impl Sum for Fixed {
    /// The exact sum, saturated, which is the same in any order.
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        Self::saturate(terms.map(|term| i128::from(term.to_bits())).sum())
    }
}

impl Sum for FixedVector {
    /// The exact sum, saturated, which is the same in any order.
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        let add = |sums: [i128; 3], term: Self| {
            [0, 1, 2].map(|axis| sums[axis] + i128::from(term.to_array()[axis].to_bits()))
        };
        terms.fold([0; 3], add).map(Fixed::saturate).into()
    }
}
