//! Any cloud of points gives a closed convex hull or a clear error.

use crate::samples::{box_corners, direction, point, prism, rotation};
use fastrand::Rng;
use heft3d_geometry::{Hull, Shape, ShapeError, ShapeView};
use heft3d_math::Vector;
use std::collections::BTreeSet;

fn hull(shape: &Shape) -> &Hull {
    let ShapeView::Hull(hull) = shape.view() else { panic!("not a hull") };
    hull
}

/// Builds a hull, and checks that it is closed and that no point is more than `slack` outside it.
fn sound(points: &[Vector], slack: f64) -> Shape {
    let shape = Shape::hull(points).unwrap();
    let (triangles, centre) = (hull(&shape).triangles(), shape.mass_properties(1.0).centre);
    let sides: BTreeSet<_> = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    assert!(sides.len() == 3 * triangles.len() && sides.iter().all(|&(a, b)| sides.contains(&(b, a))));
    assert_eq!(triangles.len(), 2 * hull(&shape).vertices().len() - 4);
    assert!(shape.thickness() > 0.0 && shape.mass_properties(1.0).mass > 0.0);
    for point in points.iter().filter(|&point| *point != centre) {
        let outward = (point - centre).normalize();
        let hit = shape.cast_ray(&(centre + outward * 100.0), &-outward, 100.0).unwrap();
        let outside = (point - centre - outward * (100.0 - hit.distance)).dot(&hit.normal);
        assert!(outside < slack, "{point:?} is {outside} outside");
    }
    shape
}

#[test]
fn random_clouds_have_the_volume_that_parry_finds() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..200 {
        let points: Vec<_> = (0..rng.u32(5..300)).map(|_| point(rng, 1.0)).collect();
        let narrow: Vec<_> = points.iter().map(crate::samples::narrow).collect();
        let (vertices, triangles) = parry3d::transformation::convex_hull(&narrow);
        let corners = triangles.iter().map(|triangle| triangle.map(|index| vertices[index as usize]));
        let theirs: f32 = corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
        let ours = sound(&points, 2e-4).mass_properties(1.0).mass;
        assert!((ours / f64::from(theirs) - 1.0).abs() < 1e-4, "{ours} is not {theirs}");
    }
}

#[test]
fn a_turned_lattice_saved_as_f32_is_a_cube_with_eight_corners() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..300 {
        let (turn, shift) = (rotation(rng), point(rng, 5.0));
        let lattice = (0..125).map(|i| Vector::new((i % 5).into(), (i / 5 % 5).into(), (i / 25).into()) / 4.0);
        let points: Vec<_> = lattice.map(|p| (turn * p + shift).map(|part| f64::from(part as f32))).collect();
        let shape = sound(&points, 1e-4);
        assert_eq!(hull(&shape).vertices().len(), 8);
        assert!((shape.mass_properties(1.0).mass - 1.0).abs() < 1e-5);
    }
}

#[test]
fn noise_of_any_size_leaves_a_hull_sound() {
    let rng = &mut Rng::with_seed(3);
    for case in 0..600 {
        let noise = [1e-9, 1e-6, 1e-5, 3e-5, 1e-4, 1e-3][case % 6];
        let base = if rng.bool() { prism(rng.u32(3..40), 0.5, 0.5) } else { box_corners([1.0, 0.02, 0.5]) };
        let mut pick = || base[rng.u32(..base.len() as u32) as usize];
        let blends: Vec<_> = (0..100).map(|i| pick().lerp(&pick(), f64::from(i % 4) / 4.0)).collect();
        sound(&base.iter().chain(&blends).map(|p| p + point(rng, noise)).collect::<Vec<_>>(), 5e-3);
    }
}

#[test]
fn prisms_keep_their_corners_up_to_the_limit() {
    for sides in 3..=250 {
        let shape = sound(&prism(sides, 1.0, 1.0), 0.01);
        assert_eq!(hull(&shape).vertices().len(), Hull::MAX_VERTICES.min(2 * sides as usize), "{sides} sides");
    }
}

#[test]
fn a_dense_ball_is_simplified_evenly() {
    let rng = &mut Rng::with_seed(4);
    let shape = sound(&(0..20_000).map(|_| direction(rng)).collect::<Vec<_>>(), 0.03);
    assert_eq!(hull(&shape).vertices().len(), Hull::MAX_VERTICES);
}

#[test]
fn order_and_repeats_change_nothing() {
    let rng = &mut Rng::with_seed(5);
    let mut points: Vec<_> = (0..50).map(|_| point(rng, 1.0)).collect();
    let first = Shape::hull(&points).unwrap();
    points.extend_from_within(..20);
    rng.shuffle(&mut points);
    let second = Shape::hull(&points).unwrap();
    assert_eq!((&first, first.content_hash()), (&second, second.content_hash()));
    assert_eq!(first.mass_properties(1.0), second.mass_properties(1.0));
}

#[test]
fn degenerate_clouds_are_refused_by_name() {
    let (rng, error) = (&mut Rng::with_seed(6), |points: &[Vector]| Shape::hull(points).unwrap_err());
    for count in 0..4 {
        assert_eq!(error(&box_corners([1.0; 3])[..count]), ShapeError::TooFewPoints(count));
    }
    for points in [box_corners([1e-23; 3]), box_corners([1e6; 3]), vec![Vector::x(); 100]] {
        assert!(error(&points).to_string().starts_with("hull extent must be between"));
    }
    for squash in [Vector::new(1.0, 0.0, 0.0), Vector::new(1.0, 0.0, 1.0), Vector::new(1.0, 1e-7, 1.0)] {
        let turn = rotation(rng);
        let points: Vec<_> = (0..100).map(|_| turn * point(rng, 1.0).component_mul(&squash)).collect();
        assert_eq!(error(&points), ShapeError::FlatHull);
    }
    for wild in [f64::NAN, f64::INFINITY, 1e300] {
        let mut points = box_corners([1.0; 3]);
        points[5].y = wild;
        assert!(error(&points).to_string().starts_with("point 5: coordinate must be between"));
    }
}
