//! Mass properties match their closed forms.

use crate::samples::{box_corners, convex, point, prism, rotation, terrain};
use fastrand::Rng;
use heft3d_geometry::{MassProperties, Shape};
use heft3d_math::{Matrix, Rotation, Vector, pose};
use std::f64::consts::PI;

#[track_caller]
fn assert_close(found: MassProperties, expected: MassProperties, share: f64) {
    let close = (found.mass - expected.mass).abs() <= share * expected.mass
        && (found.centre - expected.centre).norm() <= share
        && (found.inertia - expected.inertia).norm() <= share * expected.inertia.norm();
    assert!(close, "{found:?} is not {expected:?}");
}

fn centred(mass: f64, moments_per_mass: [f64; 3]) -> MassProperties {
    MassProperties { mass, centre: Vector::zeros(), inertia: Matrix::from_diagonal(&moments_per_mass.into()) * mass }
}

#[test]
fn a_ball_and_a_box_have_their_textbook_inertia() {
    assert_close(Shape::sphere(2.0).mass_properties(3.0), centred(32.0 * PI, [1.6; 3]), 1e-14);
    let brick = centred(6000.0, [13.0 / 12.0, 10.0 / 12.0, 5.0 / 12.0]);
    assert_close(Shape::cuboid([1.0, 2.0, 3.0]).mass_properties(1000.0), brick, 1e-14);
}

#[test]
fn a_capsule_is_the_sum_of_its_discs() {
    let slices = (0..20_000).map(|slice| {
        let y: f64 = (f64::from(slice) + 0.5) * 1e-4 - 1.0;
        let past = if y.abs() > 0.7 { y.abs() - 0.7 } else { 0.0 };
        let square = 0.09 - past * past;
        MassProperties {
            centre: Vector::y() * y,
            ..centred(PI * square * 1e-4, [square / 4.0, square / 2.0, square / 4.0])
        }
    });
    let sum = slices.fold(MassProperties::default(), |sum, slice| sum + slice);
    assert_close(Shape::capsule(2.0, 0.3).mass_properties(1.0), sum, 1e-6);
}

#[test]
fn a_hull_of_a_distant_box_weighs_what_the_box_does() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..50 {
        let (size, place) = (point(rng, 1.0).add_scalar(1.1), pose(point(rng, 1e4), rotation(rng)));
        let corners: Vec<_> = box_corners(size).iter().map(|c| place.rotation * c + place.translation.vector).collect();
        let expected = Shape::cuboid(size).mass_properties(700.0).transformed(&place);
        assert_close(Shape::hull(&corners).unwrap().mass_properties(700.0), expected, 1e-9);
    }
}

#[test]
fn a_many_sided_prism_is_nearly_a_cylinder() {
    let cylinder = centred(2.0 * PI, [7.0 / 12.0, 0.5, 7.0 / 12.0]);
    assert_close(Shape::hull(&prism(120, 1.0, 1.0)).unwrap().mass_properties(1.0), cylinder, 1e-3);
}

#[test]
fn planes_and_meshes_weigh_nothing_and_add_nothing() {
    let (nothing, ball) = (MassProperties::default(), Shape::sphere(1.0).mass_properties(1.0));
    assert_eq!(Shape::plane().mass_properties(1.0), nothing);
    assert_eq!(terrain(2, 1.0, |_, _| 0.0).mass_properties(1.0), nothing);
    assert_eq!([nothing + nothing, nothing + ball, ball + nothing], [nothing, ball, ball]);
}

#[test]
fn principal_moments_and_axes_rebuild_the_tensor() {
    let rng = &mut Rng::with_seed(2);
    for case in 0..500 {
        let mass = convex(rng, (case % 5) as u8, 1.0).mass_properties(1.0).transformed(&pose([0.0; 3], rotation(rng)));
        let (moments, frame) = mass.principal();
        let diagonal = MassProperties { inertia: Matrix::from_diagonal(&moments), ..mass };
        assert!((diagonal.transformed(&pose([0.0; 3], frame)).inertia - mass.inertia).norm() < 1e-12 * moments.norm());
        assert_eq!(diagonal.principal(), (moments, Rotation::identity()));
    }
}
