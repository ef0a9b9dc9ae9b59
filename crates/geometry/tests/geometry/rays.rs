//! Rays hit where parry3d says, from any distance, and never slip through a mesh.

use crate::samples::{between, box_corners, convex, direction, in_parry, narrow, point, terrain};
use fastrand::Rng;
use heft3d_geometry::{Shape, ShapeView};
use heft3d_math::Vector;
use parry3d::query::Ray;

#[test]
fn rays_agree_with_parry() {
    let (rng, mut hits) = (&mut Rng::with_seed(1), 0);
    for case in 0..120 {
        let kind = case % 6;
        let shape = if kind == 5 { terrain(20, 0.1, |_, _| between(rng, -0.1, 0.1)) } else { convex(rng, kind, 1.0) };
        // parry3d casts on a hull by iteration, so the hull's surface is the sharper judge.
        let theirs = match shape.view() {
            ShapeView::Hull(hull) => in_parry(&Shape::mesh(hull.vertices(), hull.triangles()).unwrap()),
            _ => in_parry(&shape),
        };
        for _ in 0..100 {
            let origin = direction(rng) * 3.0;
            let (aim, limit) = ((point(rng, 0.6) - origin).normalize(), between(rng, 2.5, 5.0));
            let expected =
                theirs.cast_local_ray_and_get_normal(&Ray::new(narrow(&origin), narrow(&aim)), limit as f32, true);
            match (shape.cast_ray(&origin, &aim, limit), expected) {
                (Some(hit), Some(expected)) => {
                    assert!((hit.distance as f32 - expected.time_of_impact).abs() < 2e-3, "{shape:?}");
                    assert!(narrow(&hit.normal).dot(expected.normal) > 0.99, "{shape:?}");
                    hits += 1;
                }
                (ours, expected) => assert_eq!(ours.is_some(), expected.is_some(), "{shape:?}"),
            }
        }
    }
    assert!(hits > 3000);
}

#[test]
fn a_ray_from_a_thousand_kilometres_hits_the_same_point() {
    let rng = &mut Rng::with_seed(2);
    for case in 0..600 {
        let shape = if case % 6 == 5 { terrain(9, 0.01, |x, z| x * z) } else { convex(rng, (case % 6) as u8, 0.01) };
        let (target, aim) = (shape.mass_properties(1.0).centre, direction(rng));
        let [near, far] = [1.0, 1e6].map(|range| {
            let hit = shape.cast_ray(&(target - aim * range), &aim, f64::INFINITY).unwrap();
            hit.distance - range
        });
        assert!((near - far).abs() < 1e-7, "{shape:?}");
    }
}

#[test]
fn a_ray_misses_a_solid_that_it_starts_in_or_leaves() {
    let rng = &mut Rng::with_seed(3);
    for case in 0..500 {
        let (shape, aim) = (convex(rng, (case % 5) as u8, 1.0), direction(rng));
        assert_eq!(shape.cast_ray(&shape.mass_properties(1.0).centre, &aim, 10.0), None);
        assert_eq!(shape.cast_ray(&(aim * 3.0), &aim, 10.0), None);
        assert_eq!(Shape::plane().cast_ray(&-Vector::y(), &aim, 1e9), None);
    }
}

#[test]
fn rays_along_the_axes_hit_squarely() {
    let cube = Shape::hull(&box_corners([2.0; 3])).unwrap();
    for shape in [Shape::sphere(1.0), Shape::capsule(2.0, 0.25), Shape::cube(2.0), cube] {
        for up in [Vector::y(), -Vector::y()] {
            let hit = shape.cast_ray(&(up * 3.0), &-up, 2.0).unwrap();
            assert_eq!((hit.distance, hit.normal, hit.part), (2.0, up, None));
            assert_eq!(shape.cast_ray(&(up * 3.0 + Vector::x() * 1.01), &-up, 10.0), None);
        }
    }
    assert_eq!(Shape::plane().cast_ray(&Vector::y(), &-Vector::y(), 1.0).unwrap().distance, 1.0);
    assert_eq!(Shape::plane().cast_ray(&Vector::y(), &Vector::x(), f64::INFINITY), None);
}

#[test]
fn no_ray_slips_through_an_edge_or_a_vertex() {
    let rng = &mut Rng::with_seed(4);
    let ground = terrain(30, 0.37, |_, _| between(rng, -0.05, 0.05));
    let ShapeView::Mesh(mesh) = ground.view() else { unreachable!() };
    for triangle in mesh.triangles() {
        let [a, b, _] = triangle.map(|index| mesh.vertices()[index as usize]);
        for target in [a, a.lerp(&b, 0.5), a.lerp(&b, rng.f64())].into_iter().filter(|target| target.amax() < 5.0) {
            for aim in [Vector::y(), -Vector::y(), (Vector::y() + point(rng, 0.4)).normalize()] {
                let hit = ground.cast_ray(&(target - aim * 7.0), &aim, 8.0).unwrap();
                assert!((hit.distance - 7.0).abs() < 1e-12 && hit.normal.dot(&aim) < 0.0);
            }
        }
    }
}

#[test]
fn a_tie_goes_to_the_callers_first_triangle() {
    let vertices = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0]];
    for triangles in [[[0, 0, 1], [0, 1, 2], [1, 2, 3]], [[0, 0, 1], [1, 2, 3], [0, 1, 2]]] {
        let hit = Shape::mesh(&vertices, &triangles).unwrap().cast_ray(&Vector::new(0.5, 1.0, 0.5), &-Vector::y(), 1.0);
        assert_eq!(hit.unwrap().part, Some(1));
    }
}
