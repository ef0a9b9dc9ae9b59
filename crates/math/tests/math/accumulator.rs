use super::*;
use heft3d_math::fixed_point::Accumulator;

/// Terms of every size that cancel but for a 7, and whose partial sums go far out of range.
fn terms(seed: u64) -> Vec<Fixed> {
    let mut random = Random::new(seed);
    let mut terms: Vec<_> = (0..20_000).map(|_| any_fixed(&mut random)).flat_map(|term| [term, -term]).collect();
    terms.push(7.into());
    terms.sort_by_cached_key(|_| random.next_u64());
    terms
}

#[test]
fn a_sum_is_exact_in_any_order_where_a_chain_of_additions_is_not() {
    let mut terms = terms(1);
    for _ in 0..2 {
        assert_eq!(terms.iter().copied().sum::<Fixed>(), 7.into());
        let vectors = terms.iter().map(|&term| FixedVector::new(term, -term, Fixed::ONE));
        assert_eq!(vectors.sum::<FixedVector>(), [7, -7, 40_001].into());
        assert_ne!(terms.iter().fold(Fixed::ZERO, |sum, &term| sum + term), 7.into());
        terms.sort();
    }
}

#[test]
fn any_number_of_threads_reach_the_exact_total() {
    for threads in [1, 2, 7] {
        let (terms, sum) = (terms(threads as u64), Accumulator::new());
        std::thread::scope(|scope| {
            for share in terms.chunks(terms.len().div_ceil(threads)) {
                scope.spawn(|| share.iter().for_each(|&term| sum.add(term)));
            }
        });
        assert_eq!(sum.total(), 7.into());
    }
}

#[test]
fn a_total_out_of_range_saturates_and_loses_nothing() {
    for limit in [Fixed::MAX, Fixed::MIN] {
        let sum = Accumulator::default();
        [limit, limit, Fixed::ONE].into_iter().for_each(|term| sum.add(term));
        assert_eq!((sum.total(), [limit; 3].into_iter().sum::<Fixed>()), (limit, limit));
        [-limit, -limit].into_iter().for_each(|term| sum.add(term));
        assert_eq!(sum.total(), Fixed::ONE);
    }
}
