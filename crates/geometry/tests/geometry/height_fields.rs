//! A height field is felt as the mesh of its triangles is.

use crate::samples::{at, between, contacts, deepest, direction, point, rotation};
use crate::support::any_convex;
use fastrand::Rng;
use heft3d_geometry::{FieldEdit, HeightField, Shape, cast};
use heft3d_math::{Vector, pose};

#[test]
fn no_ray_slips_through_a_grid_line_or_a_diagonal() {
    let (rng, field) =
        (&mut Rng::with_seed(1), Shape::from(HeightField::new([21, 21], [5.0; 2], &[0.0; 441]).unwrap()));
    let on_lines = (0..100_000).map(|case| {
        let (line, along) = (5.0 * f64::from(rng.i32(-10..=10)), between(rng, -50.0, 50.0));
        [(line, along), (along, line), (along, (line - along + 150.0) % 100.0 - 50.0), (line, -line)][case % 4]
    });
    for (x, z) in [(5.0, 2.63113), (9.50162, 5.0)].into_iter().chain(on_lines) {
        let hit = field.cast_ray(&Vector::new(x, 10.0, z), &-Vector::y(), 20.0).unwrap_or_else(|| panic!("{x}, {z}"));
        assert!((hit.distance - 10.0).abs() < 1e-9);
    }
}

#[test]
fn rays_casts_and_contacts_agree_with_the_same_triangles_as_a_mesh() {
    let rng = &mut Rng::with_seed(2);
    let heights: Vec<f32> = (0..70 * 45).map(|sample| rng.f32() * 0.4 + (sample % 70 / 10) as f32).collect();
    let cells: Vec<u8> = (0..69 * 44).map(|_| if rng.u8(..12) == 0 { HeightField::HOLE } else { 0 }).collect();
    let grid =
        HeightField::new([70, 45], [0.5, 0.7], &heights).unwrap().edited(&FieldEdit::cells([0, 0], 69, cells)).unwrap();
    let (field, mut triangles) = (Shape::from(grid), Vec::new());
    field.triangles(4, |triangle| triangles.push(triangle));
    let indices: Vec<_> = (0..triangles.len() as u32).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]).collect();
    let (mesh, mut hits) = (Shape::mesh(triangles.as_flattened(), &indices).unwrap(), 0);
    for case in 0..1500 {
        let (origin, way) = (point(rng, 15.0) + Vector::y() * 8.0, direction(rng));
        let [a, b] =
            [&field, &mesh].map(|ground| ground.cast_ray(&origin, &way, 100.0).map(|hit| (hit.distance, hit.normal)));
        assert_eq!(a, b);
        let (shape, mut start) = (any_convex(rng, (case % 13) as u8, 1.0), pose(origin, rotation(rng)));
        let [a, b] = [&field, &mesh].map(|ground| cast(ground, &shape, &start, &way, 100.0).map(|hit| hit.distance));
        assert_eq!(a, b, "case {case}");
        if let Some(distance) = a {
            start.translation.vector += way * distance;
            let [a, b] =
                [&field, &mesh].map(|ground| deepest(&contacts(ground, &shape, &start, 0.05)).map(|found| found.0));
            assert!(distance == 0.0 || (a.unwrap() - b.unwrap()).abs() < 0.003, "case {case}: {a:?} and {b:?}");
            hits += 1;
        }
    }
    assert!(hits > 300);
}

#[test]
fn an_edit_gives_the_field_that_would_have_been_built_and_a_bad_one_is_named() {
    let mut heights = vec![0.0; 100 * 100];
    let flat = HeightField::new([100, 100], [1.0; 2], &heights).unwrap();
    (heights[31 * 100 + 31], heights[32 * 100 + 32]) = (1.0, 4.0);
    let edited = flat.edited(&FieldEdit::heights([31, 31], 2, [1.0, 0.0, 0.0, 4.0])).unwrap();
    let [built, shape] = [HeightField::new([100, 100], [1.0; 2], &heights).unwrap(), edited.clone()].map(Shape::from);
    assert_eq!((&shape, shape.content_hash()), (&built, built.content_hash()));
    assert_eq!((edited.height_at(-17.5, -17.5), flat.height_at(-17.5, -17.5)), (Some(4.0), Some(0.0)));

    let refusal = |edit| flat.edited(&edit).unwrap_err().to_string();
    assert!(refusal(FieldEdit::heights([99, 0], 2, [0.0; 2])).contains("width"));
    assert!(refusal(FieldEdit::heights([0, 0], 2, [0.0; 3])).contains("4 values"));
    assert!(refusal(FieldEdit::heights([0, 0], 1, [f32::NAN])).contains("height"));
    assert!(refusal(FieldEdit::cells([0, 99], 1, [1])).contains("rows"));
}

#[test]
fn a_box_across_two_materials_has_a_manifold_on_each() {
    let field =
        HeightField::new([3, 2], [2.0; 2], &[0.0; 6]).unwrap().edited(&FieldEdit::cells([0, 0], 2, [3, 7])).unwrap();
    let (ground, found) =
        (Shape::from(field.clone()), contacts(&field.into(), &Shape::cube(1.0), &at([0.0, 0.5, 0.0]), 0.02));
    let materials: Vec<_> = found.iter().map(|manifold| ground.material(manifold.parts[0].unwrap())).collect();
    assert_eq!(materials, [Some(3), Some(7)]);
}
