use heft3d_math::{Random, Vector, check, pose, rotation_about, rotation_between};
use std::f64::consts::{FRAC_PI_2, TAU};

#[test]
fn a_turn_is_right_handed_about_an_axis_of_any_length() {
    assert!((rotation_about([0.0, 0.0, 5.0], FRAC_PI_2) * Vector::x() - Vector::y()).norm() < 1e-15);
    assert!((rotation_about([1e-9; 3], TAU / 3.0) * Vector::y() - Vector::z()).norm() < 1e-15);
}

#[test]
fn a_pose_turns_and_then_moves() {
    let pose = pose([1.0, 2.0, 3.0], rotation_about(Vector::z(), FRAC_PI_2));
    assert!((pose.transform_point(&Vector::x().into()).coords - Vector::new(1.0, 3.0, 3.0)).norm() < 1e-15);
}

#[test]
fn the_turn_between_two_directions_is_the_shortest() {
    let mut random = Random::new(1);
    for _ in 0..1000 {
        let (from, to) = (random.direction(), random.direction());
        let turn = rotation_between(from * 7.0, to * 0.01);
        assert!((turn * from - to).norm() < 1e-12);
        assert!(turn.imag().dot(&from).abs() < 1e-12 && turn.w >= 0.0);
    }
}

#[test]
fn equal_opposite_and_nearly_opposite_directions_have_a_turn() {
    let mut random = Random::new(2);
    let drawn: Vec<_> = (0..200).map(|_| random.direction()).collect();
    for from in [Vector::x(), Vector::y(), Vector::z()].into_iter().chain(drawn) {
        assert!(rotation_between(from, from).imag().norm() < 1e-15);
        for offset in [0.0, 1e-15, 1e-12, 1e-10, 1e-9, 1e-8, 1e-6, 1e-3] {
            let to = (random.direction() * offset - from).normalize();
            let miss = (rotation_between(from, to) * from - to).norm();
            assert!(miss < 1e-9, "{offset} from opposite: missed by {miss}");
        }
    }
}

#[test]
fn a_zero_direction_gives_a_rotation_that_is_refused() {
    let zero = Vector::zeros();
    for turn in [rotation_about(zero, 1.0), rotation_between(zero, Vector::x()), rotation_between(Vector::x(), zero)] {
        assert!(check::rotation("turn", &turn).is_err());
    }
}
