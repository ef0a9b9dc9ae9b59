//! A mesh is felt as the surface that it draws: its seams give no contacts, and its real edges do.

use crate::brute::Solid;
use crate::samples::{at, between, box_corners, contacts, convex, deepest, direction, point, rotation, terrain};
use fastrand::Rng;
use heft3d_geometry::{Shape, ShapeView};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector, pose, rotation_about};

const CASES: usize = 4000;

fn as_mesh(solid: &Shape) -> Shape {
    let ShapeView::Hull(hull) = solid.view() else { panic!("not a hull") };
    Shape::mesh(hull.vertices(), hull.triangles()).unwrap()
}

#[test]
fn a_flat_mesh_shows_only_its_normal_from_either_side() {
    let (rng, floor) = (&mut Rng::with_seed(1), terrain(80, 0.25, |_, _| 0.0));
    for case in 0..CASES {
        let (shape, turn) = (convex(rng, (case % 5) as u8, 1.0), rotation(rng));
        let (up, margin) = (Vector::y() * if rng.bool() { 1.0 } else { -1.0 }, [0.001, 0.02, 2.0][case % 3]);
        let gap = between(rng, -0.5 * shape.thickness().lesser(0.05), margin.lesser(0.1) * 0.9);
        let lift = gap - Solid::new(&shape, &pose([0.0; 3], turn)).lowest(&up);
        // Half of them stand exactly over a vertex or an edge.
        let spot = point(rng, 2.0).map(|part| if rng.bool() { part } else { part.round() });
        let found = contacts(&floor, &shape, &pose(Vector::new(spot.x, 0.0, spot.z) + up * lift, turn), margin);
        let case = format!("case {case}: {shape:?} at {gap}: {found:?}");
        assert_eq!(found.len(), 1, "{case}");
        let (separation, normal) = deepest(&found).unwrap();
        assert!(normal == up && (separation - gap).abs() < 0.002, "{case}");
    }
}

#[test]
fn a_box_sliding_over_a_flat_mesh_keeps_its_corners() {
    let (floor, cube) = (terrain(40, 0.25, |_, _| 0.0), Shape::cube(1.0));
    for step in 0..300 {
        let along = f64::from(step) / 100.0;
        let found = contacts(&floor, &cube, &at([along, 0.4995, 0.7 * along]), 0.1);
        assert_eq!(found[0].points().len(), 4);
        let is_corner = |place: Vector| (place.abs() - Vector::repeat(0.5)).norm() < 0.004;
        assert!(found[0].points().iter().all(|contact| is_corner(contact.position.widen())), "{found:?}");
    }
}

#[test]
fn a_box_in_a_corner_stands_on_all_three_faces() {
    let room = as_mesh(&Shape::hull(&box_corners([10.0; 3])).unwrap());
    for depth in [-0.005, 0.0, 0.001, 0.05] {
        let found = contacts(&room, &Shape::cube(1.0), &at([-4.5 - depth; 3]), 0.01);
        assert_eq!(found.len(), 3, "{found:?}");
        for axis in [Vector::x(), Vector::y(), Vector::z()] {
            let points = found.iter().find(|manifold| manifold.normal.widen() == axis).unwrap().points();
            assert!(points.len() == 4 && points.iter().all(|p| (f64::from(p.separation) + depth).abs() < 1e-6));
        }
    }
}

#[test]
fn a_fast_body_sees_a_ramp_before_it_reaches_the_crease() {
    let ground = terrain(20, 0.5, |x, _| 0.5 * x.greater(0.0));
    let slope = Vector::new(-0.5, 1.0, 0.0).normalize();
    for shape in [Shape::sphere(0.5), Shape::cube(1.0), Shape::capsule(1.0, 0.2)] {
        let b_in_a = at([-1.2, 0.5, 0.1]);
        let found = contacts(&ground, &shape, &b_in_a, 1.5);
        let ramp = found.iter().find(|manifold| (manifold.normal.widen() - slope).norm() < 1e-6).unwrap();
        let gap = Solid::new(&shape, &b_in_a).lowest(&slope);
        assert!(found.len() == 2 && ramp.points().iter().any(|p| (f64::from(p.separation) - gap).abs() < 1e-5));
    }
}

#[test]
fn a_crate_that_leans_into_a_rim_is_pushed_back_and_not_up() {
    let (rng, top) = (&mut Rng::with_seed(2), terrain(8, 0.25, |_, _| 0.0));
    for _ in 0..500 {
        let turn = rotation_about([0.0, 1.0, 0.0], between(rng, -0.1, 0.1) * between(rng, 0.0, 1.0));
        let reach = -Solid::new(&Shape::cube(1.0), &pose([0.0; 3], turn)).lowest(&Vector::x());
        let place = [1.0 + reach - between(rng, 0.0, 0.02), between(rng, -0.3, 0.3), between(rng, -0.4, 0.4)];
        let found = contacts(&top, &Shape::cube(1.0), &pose(place, turn), 0.02);
        assert!(deepest(&found).unwrap().0 > -0.021 && found.iter().all(|m| m.normal.x > 0.99), "{found:?}");
    }
}

#[test]
fn a_closed_mesh_is_felt_as_the_solid_is() {
    let rng = &mut Rng::with_seed(3);

    for case in 0..CASES {
        let (solid, shape) = (convex(rng, 3 + (case % 2) as u8, 2.0), convex(rng, (case % 5) as u8, 1.0));
        let (a, mut b_in_a) = (Solid::new(&solid, &Pose::identity()), pose(direction(rng) * 1.5, rotation(rng)));
        let (gap, margin) = if rng.bool() { (between(rng, -0.02, 0.01), 0.03) } else { (between(rng, 0.0, 1.0), 1.1) };
        let (distance, normal) = a.distance(&Solid::new(&shape, &b_in_a));
        b_in_a.translation.vector += normal * (gap - distance);
        let distance = a.distance(&Solid::new(&shape, &b_in_a)).0;
        let found = contacts(&as_mesh(&solid), &shape, &b_in_a, margin);
        let separation = deepest(&found).map_or(f64::INFINITY, |deepest| deepest.0);
        assert!((separation - distance).abs() < 0.012, "case {case}: {shape:?} is {distance} off: {found:?}");
    }
}

#[test]
fn a_body_lowered_on_to_rough_ground_is_held_where_it_touches() {
    let rng = &mut Rng::with_seed(4);

    for case in 0..CASES / 4 {
        let (roughness, shape) = ([0.0005, 0.02, 0.3][case % 3], convex(rng, (case % 5) as u8, 1.0));
        let ground = terrain(6, 0.6, |_, _| between(rng, -roughness, roughness));
        let ShapeView::Mesh(mesh) = ground.view() else { unreachable!() };
        let corners = mesh.triangles().iter().map(|triangle| triangle.map(|i| mesh.vertices()[i as usize]).to_vec());
        let triangles: Vec<_> = corners.map(|corners| Solid::of(corners, &[[0, 1, 2]], 0.0)).collect();
        let mut b_in_a = pose(point(rng, 0.3) + Vector::y() * 2.5, rotation(rng));
        let body = Solid::new(&shape, &b_in_a);
        let (distance, normal) =
            triangles.iter().map(|t| t.distance(&body)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        let gap = between(rng, -0.015, 0.015);
        b_in_a.translation.vector += normal * (gap - distance);
        let found = contacts(&ground, &shape, &b_in_a, [0.03, 0.5][case % 2]);
        let separation = deepest(&found).map_or(f64::INFINITY, |deepest| deepest.0);
        assert!((separation - gap).abs() < 0.012, "case {case}: {shape:?} is {gap} off: {found:?}");
    }
}
