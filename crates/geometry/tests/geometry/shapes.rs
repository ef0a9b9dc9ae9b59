//! Shapes check their input, and know their bounds and identity.

use crate::brute::Solid;
use crate::samples::{at, contacts, convex, point, rotation, terrain};
use fastrand::Rng;
use heft3d_geometry::{Shape, ShapeError, ShapeView};
use heft3d_math::check::MAX_COORDINATE;
use heft3d_math::{Vector, pose, rotation_about};

const SQUARE: [[f64; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0]];

#[test]
fn a_bad_size_is_refused_by_name() {
    for bad in [f64::NAN, f64::INFINITY, -1.0, 0.0, 1e-5, 1e6] {
        let shapes = [
            (Shape::sphere(bad), "radius"),
            (Shape::capsule(2.0 + 2.0 * bad, bad), "radius"),
            (Shape::cube(bad), "size"),
        ];
        for (shape, field) in shapes {
            assert!(shape.check().unwrap_err().to_string().starts_with(field));
        }
    }
    assert!(Shape::capsule(1.5, 1.0).check().unwrap_err().to_string().starts_with("height must be between 2 and"));
    assert_eq!(Shape::capsule(2.0 * Shape::MIN_SIZE, Shape::MIN_SIZE).check(), Ok(()));
}

#[test]
fn a_bad_mesh_is_refused_by_name() {
    let error = Shape::mesh(&SQUARE, &[[0, 1, 2], [1, 2, 4]]).unwrap_err();
    assert_eq!(error.to_string(), "triangle 1 names vertex 4, but the mesh has 4 vertices");
    assert_eq!(Shape::mesh(&SQUARE, &[]), Err(ShapeError::EmptyMesh));
    assert_eq!(Shape::mesh(&SQUARE, &[[0, 1, 1]]), Err(ShapeError::EmptyMesh));
    assert!(matches!(Shape::mesh(&[[f64::NAN; 3]; 3], &[[0, 1, 2]]), Err(ShapeError::Point { index: 0, .. })));
}

#[test]
fn loose_triangles_weld_into_the_indexed_mesh() {
    let clean = Shape::mesh(&SQUARE, &[[0, 1, 2], [1, 3, 2]]).unwrap();
    let mut soup = [0, 1, 2, 1, 3, 2].map(|index| SQUARE[index]);
    soup[3][1] = -0.0;
    let welded = Shape::mesh(&soup, &[[0, 1, 2], [3, 4, 5], [1, 3, 4]]).unwrap();
    assert_eq!((&clean, clean.content_hash()), (&welded, welded.content_hash()));
    let ShapeView::Mesh(mesh) = welded.view() else { unreachable!() };
    assert_eq!((mesh.vertices().len(), mesh.triangles().len()), (4, 2));
}

#[test]
fn a_mesh_of_one_triangle_many_times_over_still_works() {
    let pile = Shape::mesh(&SQUARE, &vec![[0, 1, 2]; 20_000]).unwrap();
    assert_eq!(pile.cast_ray(&Vector::new(0.2, 1.0, 0.2), &-Vector::y(), 2.0).unwrap().part, Some(0));
    let found = contacts(&pile, &Shape::sphere(0.1), &at([0.2, 0.1, 0.2]), 0.01);
    assert_eq!((found.len(), found[0].points().len()), (1, 1));
}

#[test]
fn different_shapes_hash_differently() {
    let rng = &mut Rng::with_seed(1);
    let mut shapes = vec![Shape::plane(), Shape::sphere(1.0), Shape::capsule(2.0, 1.0), Shape::capsule(2.0, 0.0)];
    shapes.extend((0..500).map(|case| convex(rng, (case % 5) as u8, 1.0)));
    shapes.extend((1..9).map(|cells| terrain(cells, 1.0, |_, _| 0.0)));
    let hashes: std::collections::BTreeSet<_> = shapes.iter().map(Shape::content_hash).collect();
    assert_eq!(hashes.len(), shapes.len());
}

#[test]
fn bounds_hold_a_shape_and_are_tight_on_the_simple_ones() {
    let rng = &mut Rng::with_seed(2);
    for kind in (0..1000).map(|case| (case % 5) as u8) {
        let (shape, place) = (convex(rng, kind, 1.0), pose(point(rng, 100.0), rotation(rng)));
        let ([low, high], solid) = (shape.bounds(&place), Solid::new(&shape, &place));
        for axis in 0..3 {
            let unit = Vector::ith(axis, 1.0);
            let spare = [solid.lowest(&unit) - low[axis], high[axis] + solid.lowest(&-unit)];
            assert!(spare.iter().all(|&spare| spare > -1e-12 && (kind > 2 || spare < 1e-12)));
        }
    }
}

#[test]
fn a_plane_is_bounded_only_along_an_axis_that_is_its_normal() {
    let far = 2.0 * MAX_COORDINATE;
    assert_eq!(Shape::plane().bounds(&at([1.0, 2.0, 3.0])), [Vector::repeat(-far), Vector::new(far, 2.0, far)]);
    let turned = |degrees: f64| pose([1.0, 2.0, 3.0], rotation_about([0.0, 0.0, 1.0], degrees.to_radians()));
    assert!((Shape::plane().bounds(&turned(90.0))[0].x - 1.0).abs() < 1e-5);
    assert_eq!(Shape::plane().bounds(&turned(1e-6)), [Vector::repeat(-far), Vector::repeat(far)]);
}

#[test]
fn reach_and_thickness_are_the_outer_and_inner_radii() {
    let brick = Shape::hull(&crate::samples::box_corners([2.0, 4.0, 4.0])).unwrap();
    for shape in [Shape::cuboid([2.0, 4.0, 4.0]), brick] {
        assert!((shape.thickness() - 1.0).abs() < 1e-12);
        assert_eq!(shape.reach(&Vector::new(0.0, -2.0, 6.0)), 9.0);
    }
    assert_eq!(Shape::capsule(5.0, 0.5).reach(&Vector::new(4.0, -1.0, 0.0)), 5.5);
}
