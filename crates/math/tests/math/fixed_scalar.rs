use super::*;
use heft3d_math::portable::{atan2, cos, sin};

const ONE: i128 = 1 << 32;
const LIMIT: i128 = i64::MAX as i128;

/// Every pair of the numbers at which arithmetic goes wrong, and then random pairs.
fn pairs() -> impl Iterator<Item = (Fixed, Fixed)> {
    let edges = [Fixed::ZERO, Fixed::DELTA, Fixed::from_ratio(1, 2), Fixed::ONE, 2.into(), Fixed::PI, Fixed::MAX];
    let edges = [edges, edges.map(|edge| -edge)];
    let (edges, mut random) = (move || edges.into_iter().flatten(), Random::new(1));
    let drawn = (0..200_000).map(move |_| (any_fixed(&mut random), any_fixed(&mut random)));
    edges().flat_map(move |a| edges().map(move |b| (a, b))).chain(drawn)
}

fn bits(number: Fixed) -> i128 {
    number.to_bits().into()
}

fn steps_from(number: Fixed, exact: f64) -> f64 {
    (number.to_f64() - exact).abs() * ONE as f64
}

/// The quotient rounded to the nearest, ties away from zero, and saturated.
fn nearest(over: i128, under: i128) -> i128 {
    let away = 2 * (over % under).abs() >= under.abs();
    (over / under + i128::from(away) * over.signum() * under.signum()).clamp(-LIMIT, LIMIT)
}

#[test]
fn arithmetic_gives_the_nearest_number_in_range() {
    for (a, b) in pairs() {
        assert_eq!(bits(a + b), (bits(a) + bits(b)).clamp(-LIMIT, LIMIT));
        assert_eq!(bits(a - b), (bits(a) - bits(b)).clamp(-LIMIT, LIMIT));
        assert_eq!(bits(a * b), nearest(bits(a) * bits(b), ONE));
        let quotient = if b == Fixed::ZERO { bits(a).signum() * LIMIT } else { nearest(bits(a) * ONE, bits(b)) };
        assert_eq!(bits(a / b), quotient);
        assert_eq!((bits(-a), bits(a.abs())), (-bits(a), bits(a).abs()));
        assert_eq!(i128::from(a.floor()), bits(a).div_euclid(ONE));
    }
}

#[test]
fn compound_assignment_does_what_its_operator_does() {
    let mut number = Fixed::from(7);
    number += 5.into();
    number -= 2.into();
    number *= 3.into();
    number /= 4.into();
    assert_eq!(number.to_string(), "7.5");
}

#[test]
fn a_square_root_is_rounded_down_and_is_zero_for_a_negative() {
    for (a, _) in pairs() {
        let (root, square) = (bits(a.sqrt()), bits(a).max(0) * ONE);
        assert!(root * root <= square && square < (root + 1) * (root + 1), "{a}");
    }
}

#[test]
fn sine_and_cosine_keep_their_bound_over_the_whole_range() {
    let eighths = (-64..=64).map(|eighth| Fixed::PI * Fixed::from_ratio(eighth, 4));
    let seams = eighths.flat_map(|seam| (-9..=9).map(move |steps| seam + Fixed::from_bits(steps)));
    for angle in pairs().map(|pair| pair.0).chain(seams) {
        // An `f64` cannot hold every angle, but can hold its two parts.
        let (whole, part) = (f64::from(angle.floor()), bits(angle).rem_euclid(ONE) as f64 / ONE as f64);
        assert!(steps_from(angle.sin(), sin(whole) * cos(part) + cos(whole) * sin(part)) <= 0.51, "{angle}");
        assert!(steps_from(angle.cos(), cos(whole) * cos(part) - sin(whole) * sin(part)) <= 0.51, "{angle}");
    }
}

#[test]
fn the_arc_tangent_keeps_its_bound_at_every_scale() {
    let around = (0..100_000).map(|step| Fixed::from_ratio(step, 15_000).sin_cos());
    for (y, x) in pairs().chain(around) {
        assert!(steps_from(y.atan2(x), atan2(y.to_f64(), x.to_f64())) <= 0.51, "{y}, {x}");
    }
    assert!(steps_from(Fixed::PI, std::f64::consts::PI) <= 0.5);
}

#[test]
fn conversions_round_to_the_nearest_and_refuse_what_does_not_fit() {
    let mut random = Random::new(2);
    for value in (0..1000).map(|_| random.between(-1000.0, 1000.0)) {
        assert!(steps_from(Fixed::from_f64(value).unwrap(), value) <= 0.5);
    }
    for bad in [f64::NAN, f64::INFINITY, -2.2e9] {
        assert_eq!(Fixed::from_f64(bad).unwrap_err().field, "value");
    }
    for limit in [Fixed::MIN, Fixed::MAX] {
        assert_eq!(Fixed::from_f64(limit.to_f64()), Ok(limit));
    }
    assert_eq!([Fixed::from(i32::MIN), Fixed::from_bits(i64::MIN), Fixed::from_ratio(i64::MIN, 1)], [Fixed::MIN; 3]);
    assert_eq!((Fixed::from_ratio(i64::MIN, -1), Fixed::from_ratio(i64::MIN, i64::MIN)), (Fixed::MAX, Fixed::ONE));
}
