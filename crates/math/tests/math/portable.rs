//! The expected values are the nearest `f64`s to results that mpmath computed with 2,000 bits.

use heft3d_math::portable::*;

/// Holds each result to within one unit in the last place.
#[track_caller]
fn assert_accurate<A: std::fmt::Debug, const N: usize>(function: impl Fn(&A) -> f64, cases: [(A, f64); N]) {
    for (arguments, exact) in cases {
        let found = function(&arguments);
        assert!(found.to_bits().abs_diff(exact.to_bits()) <= 1, "{arguments:?} gave {found}, not {exact}");
    }
}

#[test]
fn functions_of_one_number_are_accurate_even_far_out() {
    assert_accurate(
        |&x| sin(x),
        [(-2.5, -0.5984721441039565), (355.0, -3.014435335948845e-05), (1e22, -0.8522008497671888)],
    );
    assert_accurate(
        |&x| cos(x),
        [(11.0, 0.004425697988050785), (-1000000.0, 0.9367521275331447), (1e300, -0.5753861119575491)],
    );
    assert_accurate(
        |&x| tan(x),
        [(-4.7123, -11238.431940315755), (11.0, -225.95084645419513), (1000000000000000.0, -1.672414782127583)],
    );
    assert_accurate(
        |&x| asin(x),
        [(-0.4, -0.41151684606748806), (0.8, 0.9272952180016123), (0.999999, 1.5693821131146521)],
    );
    assert_accurate(
        |&x| acos(x),
        [(-0.9, 2.6905658417935308), (0.7, 0.7953988301841436), (0.999999, 0.0014142136802445852)],
    );
    assert_accurate(
        |&x| exp(x),
        [(-3.5, 0.0301973834223185), (700.0, 1.0142320547350045e304), (-700.0, 9.85967654375977e-305)],
    );
    assert_accurate(|&x| ln(x), [(0.3, -1.2039728043259361), (1e300, 690.7755278982137), (5e-324, -744.4400719213812)]);
    assert_accurate(|&x| cbrt(x), [(-0.007, -0.1912931182772389), (1e-300, 1e-100), (1e301, 2.154434690031884e100)]);
}

#[test]
fn functions_of_two_numbers_are_accurate() {
    assert_accurate(
        |&(a, b)| atan2(a, b),
        [
            ((1.0, 3.0), 0.3217505543966422),
            ((2.0, -0.1), 1.6207547225168393),
            ((-1e-05, -7.0), -3.141591225018365),
            ((-1e200, 3e200), -0.3217505543966422),
        ],
    );
    assert_accurate(
        |&(a, b)| pow(a, b),
        [
            ((2.5, 3.7), 29.67413253642086),
            ((1.0000001, 1000000000.0), 2.6881038582144647e43),
            ((0.3, -200.5), 6.873666052294267e104),
            ((-1.7, 9.0), -118.58787649699997),
        ],
    );
}

#[test]
fn exact_cases_are_exact() {
    assert_eq!(
        [cos(0.0), exp(0.0), ln(1.0), acos(1.0), cbrt(-27.0), pow(2.0, 10.0)],
        [1.0, 1.0, 0.0, 0.0, -3.0, 1024.0]
    );
    assert_eq!([sin(-0.0), tan(-0.0), asin(-0.0), atan2(-0.0, 1.0)].map(f64::to_bits), [(-0f64).to_bits(); 4]);
    assert_eq!([ln(0.0), exp(1000.0), exp(-1000.0)], [f64::NEG_INFINITY, f64::INFINITY, 0.0]);
    assert!([ln(-1.0), asin(1.5), sin(f64::INFINITY), pow(-2.0, 0.5)].iter().all(|result| result.is_nan()));
}
