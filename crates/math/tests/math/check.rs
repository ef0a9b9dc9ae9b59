use heft3d_math::nalgebra::Quaternion;
use heft3d_math::{Rotation, Vector, check, pose};

#[test]
fn a_range_includes_its_ends_and_never_nan() {
    for (value, accepted) in [(1.0, true), (2.0, true), (1f64.next_down(), false), (2f64.next_up(), false)] {
        assert_eq!(check::between("mass", value, 1.0, 2.0).is_ok(), accepted);
    }
    assert!(check::between("mass", f64::NAN, f64::NEG_INFINITY, f64::INFINITY).is_err());
}

#[test]
fn a_message_names_the_field_the_rule_and_the_value() {
    let message = |result: Result<(), check::BadNumber>| result.unwrap_err().to_string();
    assert_eq!(message(check::between("mass", -2.5, 1e-9, 10.0)), "mass must be between 1e-9 and 10, but is -2.5");
    let far = Vector::new(0.0, f64::INFINITY, f64::NAN);
    assert_eq!(message(check::vector("at", &far, 1e9)), "at must be between -1e9 and 1e9, but is inf");
    assert_eq!(message(check::direction("axis", &Vector::zeros())), "axis must be of length 1, but is 0");
}

#[test]
fn unit_length_allows_for_rounding_and_nothing_more() {
    for (length, accepted) in [(1.0 + 1e-6, true), (1.0 - 1e-6, true), (1.01, false), (0.99, false), (f64::NAN, false)]
    {
        assert_eq!(check::direction("axis", &(Vector::y() * length)).is_ok(), accepted);
        assert_eq!(check::rotation("turn", &Rotation::new_unchecked(Quaternion::from_real(length))).is_ok(), accepted);
    }
}

#[test]
fn a_bad_pose_is_blamed_on_the_part_at_fault() {
    let blamed = |pose| check::pose(["position", "rotation"], &pose, 10.0).err().map(|error| error.field);
    assert_eq!(blamed(pose([10.0, -10.0, 0.0], Rotation::identity())), None);
    assert_eq!(blamed(pose([0.0, 0.0, -11.0], Rotation::identity())), Some("position"));
    assert_eq!(blamed(pose([0.0; 3], Rotation::new_unchecked(Quaternion::from_real(0.0)))), Some("rotation"));
}
