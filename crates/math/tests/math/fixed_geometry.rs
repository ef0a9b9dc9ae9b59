use super::*;
use heft3d_math::fixed_point::FixedRotation;
use heft3d_math::nalgebra::Quaternion;
use heft3d_math::{Vector, rotation_about};

const STEP: f64 = 1.0 / (1u64 << 32) as f64;
const ROTATION_ERROR: f64 = 2e-9;

/// Whether `found` is within `error` of the saturated `exact`, which an `f64` gave from terms as large as `scale`.
fn is_near(found: Fixed, exact: f64, error: f64, scale: f64) -> bool {
    (found.to_f64() - exact.clamp(Fixed::MIN.to_f64(), Fixed::MAX.to_f64())).abs() <= error + scale * 1e-15
}

#[test]
fn products_lengths_and_directions_keep_their_bounds_at_every_scale() {
    let mut random = Random::new(1);
    for _ in 0..100_000 {
        let scale = Fixed::from_bits(1 << random.below(34));
        let (a, b) = (any_fixed_vector(&mut random) * scale, any_fixed_vector(&mut random));
        let (u, v) = (a.to_vector(), b.to_vector());
        assert!(is_near(a.dot(b), u.dot(&v), 0.5 * STEP, u.norm() * v.norm()));
        assert!(is_near(a.length(), u.norm(), STEP, u.norm()));
        let unit = u.try_normalize(0.0).unwrap_or_default();
        for axis in 0..3 {
            assert!(is_near(a.cross(b).to_array()[axis], u.cross(&v)[axis], 0.5 * STEP, u.norm() * v.norm()));
            assert!(is_near(a.unit_or_zero().to_array()[axis], unit[axis], 0.51 * STEP, 0.0));
        }
    }
}

#[test]
fn only_a_result_saturates() {
    let (max, min) = (Fixed::MAX, Fixed::MIN);
    let corner = FixedVector::new(max, max, max);
    assert_eq!((corner.dot(corner), corner.dot(-corner), corner.length()), (max, min, max));
    assert_eq!(corner.dot(FixedVector::new(max, min, Fixed::DELTA)), Fixed::from_ratio(1, 2));
    assert_eq!((corner.cross(corner), corner + corner, -corner - corner), (FixedVector::ZERO, corner, -corner));
    assert_eq!(FixedVector::from([300_000_000, 0, 400_000_000]).length(), 500_000_000.into());
    assert_eq!(FixedRotation::IDENTITY * corner, corner);
}

#[test]
fn vector_operators_work_on_each_component() {
    let mut vector = FixedVector::from_vector([1.0, 2.0, 3.0]).unwrap() * 4.into();
    vector += [2, 4, 8].into();
    vector -= [1, 2, 5].into();
    assert_eq!((vector / 2.into()).to_vector(), Vector::new(2.5, 5.0, 7.5));
}

#[test]
fn rotations_keep_their_bound() {
    let (mut random, mut turn) = (Random::new(2), FixedRotation::default());
    for _ in 0..100_000 {
        let (axis, angle) = (any_fixed_vector(&mut random), Fixed::from_f64(random.between(-20.0, 20.0)).unwrap());
        let (about, before, float) = (FixedRotation::about(axis, angle), turn.to_rotation(), random.rotation());
        if axis != FixedVector::ZERO {
            let exact = rotation_about(axis.to_vector(), angle.to_f64());
            assert!(angle_between(&about.to_rotation(), &exact) < ROTATION_ERROR);
        }
        assert!(angle_between(&FixedRotation::from_rotation(float).unwrap().to_rotation(), &float) < ROTATION_ERROR);
        turn = about * turn;
        assert!(angle_between(&turn.to_rotation(), &(about.to_rotation() * before)) < ROTATION_ERROR);

        let vector = any_fixed_vector(&mut random) / 2.into();
        let error = ((turn * vector).to_vector() - turn.to_rotation() * vector.to_vector()).norm();
        assert!(error <= ROTATION_ERROR * vector.to_vector().norm() + STEP);
        assert!(angle_between(&(turn * turn.inverse()).to_rotation(), &Rotation::identity()) < ROTATION_ERROR);
    }
}

#[test]
fn a_rotation_stays_unit_through_any_number_of_products() {
    let mut random = Random::new(3);
    for _ in 0..20 {
        let step = FixedRotation::from_rotation(random.rotation()).unwrap();
        let (mut stepped, mut squared) = (step, step);
        for _ in 0..5000 {
            for turn in [stepped, squared] {
                assert_eq!(FixedRotation::from_bits(turn.to_bits()), Ok(turn));
                assert_eq!(turn * FixedRotation::IDENTITY, turn);
            }
            (stepped, squared) = (step * stepped, squared * squared);
        }
    }
}

#[test]
fn bad_input_is_refused() {
    assert_eq!(FixedVector::from_vector([0.0, f64::NAN, 0.0]).unwrap_err().field, "vector");
    let long = Rotation::new_unchecked(Quaternion::from_real(2.0));
    assert_eq!(FixedRotation::from_rotation(long).unwrap_err().field, "rotation");
    for bits in [[0; 4], [i64::MAX; 4], [i64::MIN; 4], [0, 0, 0, (1 << 32) + 9]] {
        assert_eq!(FixedRotation::from_bits(bits).unwrap_err().field, "bits");
    }
    assert_eq!(FixedRotation::about(FixedVector::ZERO, Fixed::ONE), FixedRotation::IDENTITY);
}
