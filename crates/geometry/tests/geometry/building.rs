//! Shapes made from others: rounded, scaled, joined and decomposed.

use crate::samples::{between, box_corners, direction, point, prism};
use crate::support::{KINDS, any_convex, height};
use fastrand::Rng;
use heft3d_geometry::{Decomposition, MassProperties, Part, Shape, ShapeError, ShapeView};
use heft3d_math::{Matrix, Pose, Vector, portable, rotation_about};
use std::f64::consts::{PI, TAU};

fn mesh_of(triangles: &[[Vector; 3]]) -> Shape {
    let indices: Vec<_> = (0..triangles.len() as u32).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]).collect();
    // Rounding lets the corners of neighbouring patches weld.
    let vertices: Vec<_> =
        triangles.as_flattened().iter().map(|corner| corner.map(|x| (x * 65536.0).round() / 65536.0)).collect();
    Shape::mesh(&vertices, &indices).unwrap()
}

fn triangles_of(shape: &Shape) -> Vec<[Vector; 3]> {
    let mut triangles = Vec::new();
    shape.triangles(64, |triangle| triangles.push(triangle));
    triangles
}

fn enclosed(mesh: &Shape) -> Result<MassProperties, ShapeError> {
    let ShapeView::Mesh(mesh) = mesh.view() else { panic!("not a mesh") };
    mesh.enclosed_mass(1e3)
}

#[track_caller]
fn assert_close(measured: f64, expected: f64, share: f64) {
    assert!((measured / expected - 1.0).abs() <= share, "{measured} is not within {share} of {expected}");
}

#[test]
fn cylinders_cones_and_rounded_shapes_have_the_textbook_masses() {
    let (cylinder, cone) = (Shape::cylinder(2.0, 0.5).mass_properties(1.0), Shape::cone(2.0, 0.5).mass_properties(1.0));
    assert_close(cylinder.inertia[(0, 0)], PI * 0.5 * (3.0 * 0.25 + 4.0) / 12.0, 1e-12);
    assert_close(cone.inertia[(1, 1)], 0.3 * PI * 0.5 / 3.0 * 0.25, 1e-12);
    assert_close(cone.centre.y, -0.5, 1e-12);
    // Steiner's formula.
    assert_close(
        Shape::cube(1.0).rounded(0.5).unwrap().mass_properties(1.0).mass,
        1.0 + 3.0 + 0.75 * PI + PI / 6.0,
        1e-12,
    );
    let [even, capsule] =
        [Shape::tapered_capsule(2.0, 0.3, 0.3), Shape::capsule(2.0, 0.3)].map(|shape| shape.mass_properties(1.0));
    assert_close(even.inertia[(0, 0)], capsule.inertia[(0, 0)], 1e-4);
    assert_close(Shape::tapered_capsule(1.3, 0.1, 1.0).mass_properties(1.0).mass, 4.0 / 3.0 * PI, 1e-4);
    assert_close(Shape::wedge([2.0, 1.0, 3.0]).unwrap().mass_properties(1.0).mass, 3.0, 1e-12);
}

#[test]
fn the_triangles_bounds_reach_and_mass_of_every_convex_shape_agree() {
    let rng = &mut Rng::with_seed(1);
    for kind in (0..KINDS).cycle().take(65) {
        let shape = any_convex(rng, kind, 1.0);
        let (triangles, [low, high]) = (triangles_of(&shape), shape.bounds(&Pose::identity()));
        let volume: f64 = triangles.iter().map(|[a, b, c]| a.dot(&b.cross(c)) / 6.0).sum();
        assert_close(volume, shape.mass_properties(1.0).mass, 0.01);
        let (from, corners) = (point(rng, 1.0), || triangles.iter().flatten());
        assert_close(
            corners().map(|corner| (corner - from).norm()).max_by(f64::total_cmp).unwrap(),
            shape.reach(&from),
            0.01,
        );
        assert!(
            corners().all(|corner| corner.add_scalar(1e-6) >= low && corner.add_scalar(-1e-6) <= high),
            "{shape:?}"
        );
    }
}

#[test]
fn a_rounded_box_or_hull_has_the_centre_and_inertia_of_its_surface() {
    let rng = &mut Rng::with_seed(3);
    for kind in [2, 3, 4, 3, 4, 3] {
        let shape = any_convex(rng, kind, 1.0).rounded(between(rng, 0.05, 1.0)).unwrap();
        // Each triangle makes a tetrahedron with the origin.
        let (mut volume, mut first, mut second) = (0.0, Vector::zeros(), Matrix::zeros());
        shape.triangles(256, |[a, b, c]| {
            let (share, sum) = (a.dot(&b.cross(&c)) / 6.0, a + b + c);
            (volume, first) = (volume + share, first + sum * share / 4.0);
            second += [a, b, c, sum].iter().map(|v| v * v.transpose()).sum::<Matrix>() * share / 20.0;
        });
        let (mass, spread) = (shape.mass_properties(1.0), second - first * first.transpose() / volume);
        assert_close(mass.mass, volume, 5e-4);
        assert!((mass.centre - first / volume).norm() < 1e-4, "{shape:?}");
        assert!((Matrix::identity() * spread.trace() - spread - mass.inertia).norm() < 1e-3 * mass.inertia.norm());
    }
}

#[test]
fn the_hull_of_a_balls_support_function_is_within_its_stated_share() {
    let ball = Shape::from_support(|way| way * 2.0).unwrap();
    assert!(ball.thickness() > 0.98 * 2.0 && ball.reach(&Vector::zeros()) < 2.0 + 1e-9, "{}", ball.thickness());
    assert!(Shape::from_support(|way| way * f64::NAN).unwrap_err().to_string().contains("coordinate"));
}

#[test]
fn a_scaled_shape_is_as_high_in_every_direction_as_the_stretch_of_the_first() {
    let rng = &mut Rng::with_seed(2);
    for (kind, factors) in
        (0..KINDS).flat_map(|kind| [[2.0; 3], [2.0, -0.5, 2.0], [-1.0, 2.0, 3.0]].map(|factors| (kind, factors)))
    {
        let (shape, factors) = (any_convex(rng, kind, 1.0), Vector::from(factors));
        let (scaled, whole) = (shape.scaled(factors).unwrap(), Pose::identity());
        for way in [(); 20].map(|()| direction(rng)) {
            let back = way.component_mul(&factors);
            let error = height(&scaled, &whole, &way) - height(&shape, &whole, &back.normalize()) * back.norm();
            assert!(error.abs() < if factors.x == factors.y { 1e-9 } else { 0.03 }, "{shape:?} by {factors}: {error}");
        }
    }
    assert!(Shape::cube(1.0).scaled([1.0, 0.0, 1.0]).unwrap_err().to_string().contains("scale factor"));
}

#[test]
fn a_nested_compound_weighs_its_parts_at_their_own_densities() {
    let head = Shape::compound([Part::new(Shape::cube(1.0)).at([0.0, 1.0, 0.0])]).unwrap();
    let turned = Part::new(head).rotated(rotation_about(Vector::z(), -0.5 * PI)).at([2.0, 0.0, 0.0]).density(3e3);
    let hammer = Shape::compound([Part::new(Shape::cube(1.0)), turned]).unwrap();
    assert_close(hammer.mass_properties(1e3).mass, 4e3, 1e-12);
    assert_close(hammer.mass_properties(1e3).centre.x, 2.25, 1e-12);
    assert_close(hammer.scaled([2.0, 1.0, 3.0]).unwrap().mass_properties(1e3).mass, 24e3, 1e-9);
    let hit = hammer.cast_ray(&Vector::new(9.0, 0.0, 0.0), &-Vector::x(), 20.0).unwrap();
    assert!((hit.distance - 5.5).abs() < 1e-12 && hit.part == Some(1));

    assert_eq!(Shape::compound([Shape::plane()]), Err(ShapeError::NotConvex));
    let doubled = (0..40).try_fold(hammer, |shape, _| Shape::compound([shape.clone(), shape]));
    assert!(doubled.unwrap_err().to_string().contains("number of parts"));
}

#[test]
fn a_closed_mesh_has_its_solids_mass_and_any_other_is_repaired_or_refused() {
    let cube = triangles_of(&Shape::cube(1.0));
    let inside_out: Vec<_> = cube.iter().map(|&[a, b, c]| [a, c, b]).collect();
    for triangles in [cube.clone(), inside_out.clone(), [&cube[..], &[[cube[0][0]; 3]]].concat()] {
        let mass = enclosed(&mesh_of(&triangles)).unwrap();
        assert_close(mass.mass, 1e3, 1e-9);
        assert_close(mass.inertia[(1, 1)], 1e3 / 6.0, 1e-9);
        assert_close(
            mesh_of(&triangles).decomposed(Decomposition::default()).unwrap().mass_properties(1e3).mass,
            1e3,
            1e-9,
        );
    }
    assert!(matches!(enclosed(&mesh_of(&cube[2..])), Err(ShapeError::OpenMesh(_))));
    assert!(matches!(enclosed(&mesh_of(&cube[..2])), Err(ShapeError::OpenMesh(_))));
    assert!(matches!(enclosed(&mesh_of(&[&inside_out[..1], &cube[1..]].concat())), Err(ShapeError::Winding(_))));
    assert_eq!(enclosed(&mesh_of(&[cube[0], inside_out[0]])), Err(ShapeError::FlatHull));
    assert!(matches!(Shape::mesh(&box_corners([1.0; 3]), &[[0, 1, 8]]), Err(ShapeError::VertexIndex { .. })));
}

#[test]
fn a_prism_of_any_number_of_sides_decomposes_to_itself() {
    for sides in 3..=250 {
        let rim = (0..sides).map(|side| (2 * side, 2 * ((side + 1) % sides)));
        let triangles: Vec<_> =
            rim.flat_map(|(a, b)| [[a, a + 1, b], [b, a + 1, b + 1], [0, a, b], [1, b + 1, a + 1]]).collect();
        let solid =
            Shape::mesh(&prism(sides, 1.0, 0.5), &triangles).unwrap().decomposed(Decomposition::default()).unwrap();
        assert_close(
            solid.mass_properties(1.0).mass,
            0.5 * f64::from(sides) * portable::sin(TAU / f64::from(sides)),
            0.002,
        );
    }
}

/// A closed outline of radii and heights, turned about the y axis.
fn turned(outline: &[[f64; 2]], steps: usize) -> Shape {
    let corner = |ring: usize, step: usize| {
        let ([radius, y], angle) = (outline[ring % outline.len()], TAU * (step % steps) as f64 / steps as f64);
        Vector::new(radius * portable::cos(angle), y, radius * portable::sin(angle))
    };
    let cells = (0..outline.len()).flat_map(|i| {
        (0..steps).map(move |j| [corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)])
    });
    mesh_of(&cells.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect::<Vec<_>>())
}

#[test]
fn the_parts_of_a_ring_and_a_cup_cover_them_and_leave_them_hollow() {
    let circle: Vec<_> = (0..10)
        .map(|i| TAU * f64::from(i) / 10.0)
        .map(|t| [1.0 + 0.3 * portable::cos(t), 0.3 * portable::sin(t)])
        .collect();
    let cup = [[0.0, -0.7], [1.0, -0.7], [1.0, 1.0], [0.8, 1.0], [0.8, -0.5], [0.0, -0.5]];
    for (mesh, excess) in [(turned(&circle, 24), 0.1), (turned(&cup, 16), 0.1), (turned(&cup, 4), 1e-6)] {
        let solid = mesh.decomposed(Decomposition::default().excess(0.5 * excess)).unwrap();
        assert_close(
            solid.mass_properties(1e3).mass,
            enclosed(&mesh).unwrap().mass * (1.0 + 0.5 * excess),
            0.5001 * excess,
        );
        assert!(solid.closest_point(&Vector::zeros(), 9.0).unwrap().distance > 0.45);
        mesh.triangles(4, |[a, b, c]| assert!(solid.closest_point(&((a + b + c) / 3.0), 9.0).unwrap().distance < 1e-4));
    }
}

#[test]
fn the_parts_of_a_heap_of_blocks_cover_it_inside_and_out_however_it_is_turned() {
    let rng = &mut Rng::with_seed(4);
    for case in 0..12 {
        let cells = (0..48).map(|cell| [cell % 4, cell / 4 % 3, cell / 12]);
        let blocks: Vec<[i32; 3]> = cells.filter(|_| rng.u8(..4) > 0).collect();
        let (scale, turn) = ([1.0, 0.01, 100.0][case % 3], rotation_about(direction(rng), (case / 3) as f64));
        let place = |block: &[i32; 3], within: Vector| turn * (Vector::from(block.map(f64::from)) + within) * scale;
        let (mut corners, cube) = (Vec::new(), triangles_of(&Shape::cube(1.0)));
        for (block, triangle @ [a, b, c]) in blocks.iter().flat_map(|block| cube.iter().map(move |t| (block, t))) {
            let out = (b - a).cross(&(c - a));
            if !blocks.contains(&[0, 1, 2].map(|axis| block[axis] + out[axis] as i32)) {
                corners.extend(triangle.map(|corner| place(block, corner)));
            }
        }
        let indices: Vec<_> = (0..corners.len() as u32 / 3).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]).collect();
        let solid = Shape::mesh(&corners, &indices).unwrap().decomposed(Decomposition::default()).unwrap();
        let excess = solid.mass_properties(1.0).mass / (blocks.len() as f64 * scale * scale * scale) - 1.0;
        assert!((-1e-4..0.0501).contains(&excess), "case {case}: {solid:?} adds {excess}");
        for block in blocks.iter().cycle().take(400) {
            let near = solid.closest_point(&place(block, point(rng, 0.5)), f64::INFINITY).unwrap();
            assert!(near.distance < 1e-4 * scale, "case {case}: {block:?} is {near:?}");
        }
    }
}
