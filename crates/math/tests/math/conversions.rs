//! Run with `--features glam,mint`.
#![cfg(any(feature = "glam", feature = "mint"))]

use heft3d_math::{Pose, Rotation, Vector, pose, rotation_about};

fn sample() -> Pose {
    pose([1.0, 2.0, 3.0], rotation_about([1.0, -2.0, 4.0], 0.7))
}

#[cfg(feature = "glam")]
#[test]
fn glam_converts_both_ways_and_agrees_on_what_a_pose_does() {
    use glam::{DMat4, DQuat, DVec3};
    let (ours, point) = (sample(), DVec3::new(4.0, 5.0, -6.0));
    let (position, rotation): (DVec3, DQuat) = ours.into();
    assert_eq!((position, rotation), (ours.translation.vector.into(), ours.rotation.into()));
    let moved = DVec3::from(ours.rotation * Vector::from(point) + ours.translation.vector);
    assert!((rotation * point + position).distance(moved) < 1e-14);
    assert!(DMat4::from(ours).transform_point3(point).distance(moved) < 1e-14);
    for back in [pose(position, rotation), Pose::from((position, rotation))] {
        assert_eq!(back.translation, ours.translation);
        assert!(super::angle_between(&back.rotation, &ours.rotation) < 1e-15);
    }
    assert_eq!(Rotation::from(DQuat::IDENTITY), Rotation::identity());
}

#[cfg(feature = "mint")]
#[test]
fn mint_converts_both_ways_with_each_part_in_its_place() {
    let ours = sample();
    let position: mint::Vector3<f64> = ours.translation.vector.into();
    let rotation: mint::Quaternion<f64> = ours.rotation.into();
    assert_eq!(position, mint::Vector3 { x: 1.0, y: 2.0, z: 3.0 });
    assert_eq!((Vector::from(rotation.v), rotation.s), (ours.rotation.imag(), ours.rotation.w));
    assert_eq!(pose(position, Rotation::new_unchecked(rotation.into())), ours);
}
