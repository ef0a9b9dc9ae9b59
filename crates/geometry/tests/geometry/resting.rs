//! Resting bodies get the points that hold them still, under names that last.

use crate::samples::{at, box_corners, contacts, deepest, direction, point, prism};
use fastrand::Rng;
use heft3d_geometry::{Manifold, Manifolds, PairCache, Shape, collide};
use heft3d_math::{Vector, pose, rotation_about};

/// Every pairing of a cube as a box and as a hull.
fn cube_pairs(side: f64) -> impl Iterator<Item = (Shape, Shape)> {
    let forms = [Shape::cube(side), Shape::hull(&box_corners([side; 3])).unwrap()];
    (0..4).map(move |pair| (forms[pair / 2].clone(), forms[pair % 2].clone()))
}

/// The names of the points at these places in the xz plane.
fn names_at(manifold: &Manifold, places: [[f64; 2]; 4], within: f64) -> [u32; 4] {
    places.map(|[x, z]| {
        let mut points = manifold.points().iter();
        let found = points.find(|point| (point.position.widen().xz() - Vector::new(x, 0.0, z).xz()).norm() < within);
        found.unwrap_or_else(|| panic!("nothing at {x}, {z} in {manifold:?}")).feature
    })
}

#[test]
fn trembling_stacked_cubes_keep_their_four_corners_and_names() {
    let (rng, mut out) = (&mut Rng::with_seed(1), Manifolds::default());
    for side in [0.01, 1.0, 100.0] {
        // Square on, as in a stack, and half over one way or both, as in a pyramid.
        for (x, z) in [(0.0, 0.0), (0.5, 0.0), (0.5, 0.5)] {
            let corners =
                [[-0.5, -0.5], [0.5 - x, -0.5], [0.5 - x, 0.5 - z], [-0.5, 0.5 - z]].map(|c| c.map(|c| c * side));
            for (a, b) in cube_pairs(side) {
                let (mut cache, mut first) = (PairCache::default(), None);
                for step in 0..200 {
                    let tremor = [0.0, 1e-7, 1e-5, 5e-4][step % 4];
                    let place = (Vector::new(x, 0.9995, z) + point(rng, tremor)) * side;
                    if step % 3 == 0 {
                        cache = PairCache::default();
                    }
                    let b_in_a = pose(place, rotation_about(direction(rng), tremor));
                    collide(&a, &b, &b_in_a, 0.02 * side as f32, &mut cache, &mut out);
                    assert_eq!(out[0].normal.widen(), Vector::y());
                    let names = names_at(&out[0], corners, 0.003 * side);
                    assert_eq!(names, *first.get_or_insert(names));
                }
            }
        }
    }
}

#[test]
fn a_twisted_cube_stands_near_its_corners_without_flicker() {
    let rng = &mut Rng::with_seed(2);
    for (a, b) in cube_pairs(1.0) {
        let mut first = None;
        for _ in 0..200 {
            let turn = rotation_about([0.0, 1.0, 0.0], 0.03) * rotation_about(direction(rng), 1e-4);
            let found = contacts(&a, &b, &pose(Vector::y() * 0.999 + point(rng, 1e-4), turn), 0.02);
            let names = names_at(&found[0], [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]], 0.03);
            assert_eq!(names, *first.get_or_insert(names));
        }
    }
}

#[test]
fn flush_cubes_that_share_an_edge_or_corner_meet_only_there() {
    let rng = &mut Rng::with_seed(3);
    for (a, b) in cube_pairs(1.0) {
        for case in 0..2000 {
            let (tremor, z) = ([0.0, 1e-7, 1e-5, 1e-3][case % 4], [0.0, 1.0][case / 4 % 2]);
            let b_in_a = pose(Vector::new(1.0, 1.0, z) + point(rng, tremor), rotation_about(direction(rng), tremor));
            let found = contacts(&a, &b, &b_in_a, 0.02);
            assert!(found[0].normal.to_array().iter().all(|&part| part > -0.01), "{found:?}");
            for contact in found[0].points() {
                let off = contact.position.widen().xy().add_scalar(0.5).norm();
                assert!(off < 0.01 && contact.separation.abs() < 0.006, "{found:?}");
            }
        }
    }
}

#[test]
fn a_drum_stands_on_a_square_that_spans_its_end() {
    let drum = Shape::hull(&prism(32, 0.5, 0.5)).unwrap();
    for (ground, top) in [(Shape::plane(), 0.0), (Shape::cube(4.0), 2.0), (drum.clone(), 0.5)] {
        // The margin takes in the drum's top too.
        let found = contacts(&ground, &drum, &at([0.0, top + 0.5, 0.0]), 3.0);
        let [a, b, c, d] = std::array::from_fn(|i| found[0].points()[i].position);
        let area = [(b - a).cross(d - c), (c - a).cross(d - b), (d - a).cross(c - b)].map(|v| v.length() / 2.0);
        assert!(area.iter().any(|&area| area > 0.48), "{found:?}");
        assert!(found[0].points().iter().all(|contact| contact.separation.abs() < 1e-6));
    }
}

#[test]
fn a_lying_capsule_has_a_point_at_each_end_of_its_support() {
    let (capsule, along_x) = (Shape::capsule(2.5, 0.25), rotation_about([0.0, 0.0, 1.0], 90.0_f64.to_radians()));
    let ridge = Shape::hull(&[[-0.5, 0.0, 0.0], [0.5, 0.0, 0.0], [0.0, -1.0, 1.0], [0.0, -1.0, -1.0]]).unwrap();
    let tilted = along_x * rotation_about([0.0, 0.0, 1.0], 1e-3);
    for (a, b_in_a, span) in [
        (Shape::plane(), pose([0.0, 0.25, 0.0], along_x), 2.0),
        (Shape::cube(4.0), pose([0.0, 2.25, 0.0], along_x), 2.0),
        (Shape::cube(1.0), pose([0.0, 0.75, 0.0], tilted), 1.0),
        (ridge, pose([0.0, 0.25, 0.0], tilted), 1.0),
        (capsule.clone(), at([0.5, 0.5, 0.0]), 1.5),
    ] {
        let found = contacts(&a, &capsule, &b_in_a, 0.02);
        let [first, last] = found[0].points() else { panic!("{a:?} gives {found:?}") };
        assert!(((first.position - last.position).length() - span).abs() < 1e-3, "{a:?} gives {found:?}");
        assert!(deepest(&found).unwrap().0.abs() < 1e-3);
    }
}
