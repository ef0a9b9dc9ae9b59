//! Cylinders, cones and rounded shapes rest on points that hold them still, and feel no seams.

use crate::samples::{at, between, contacts, deepest, direction, point, rotation, terrain};
use crate::support::{KINDS, any_convex, height};
use fastrand::Rng;
use heft3d_geometry::{
    HeightField, Manifold, Manifolds, PairCache, Part, Shape, cast, collide, collide_ahead, proximity,
};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Rotation, Vector, pose, rotation_about, rotation_between};

/// Level ground of every kind, with the height of its top.
fn grounds(scale: f64) -> [(Shape, f64); 7] {
    [
        (Shape::plane(), 0.0),
        (Shape::cube(4.0 * scale), 2.0 * scale),
        (Shape::cuboid([1e5, scale, 1e5]), 0.5 * scale),
        (Shape::cylinder(2.0 * scale, 3.0 * scale), scale),
        (Shape::compound([Part::new(Shape::cube(4.0 * scale)).at([0.0, -scale, 0.0])]).unwrap(), scale),
        (terrain(12, 0.37 * scale, |_, _| 0.0), 0.0),
        (HeightField::new([13; 2], [0.37 * scale; 2], &[0.0; 169]).unwrap().into(), 0.0),
    ]
}

/// Trembles a shape where it rests, checks that its points keep their places and names, and gives them.
fn rest(rng: &mut Rng, (ground, top): &(Shape, f64), shape: &Shape, turn: Rotation) -> Vec<Vector> {
    let (size, lowest) = (shape.thickness(), height(shape, &pose([0.0; 3], turn), &-Vector::y()));
    let (mut out, mut cache, mut first) = (Manifolds::default(), PairCache::default(), None::<Manifold>);
    for step in 0..40 {
        let (tremor, reach) = ([0.0, 1e-7, 1e-5, 5e-4][step % 4] * size, shape.reach(&Vector::zeros()));
        let place = Vector::y() * (top + lowest - 0.002 * size) + point(rng, tremor);
        let b_in_a = pose(place, rotation_about(direction(rng), tremor / reach) * turn);
        collide(ground, shape, &b_in_a, 0.2 * size as f32, &mut cache, &mut out);
        let (first, case) = (*first.get_or_insert(out[0]), || format!("{shape:?} on {ground:?}, step {step}: {out:?}"));
        assert!(out.len() == 1 && out[0].normal.y > 0.999_999, "{}", case());
        assert_eq!(out[0].points().len(), first.points().len(), "{}", case());
        for contact in out[0].points() {
            let old = first.points().iter().find(|old| old.feature == contact.feature);
            let moved = old.map(|old| f64::from((old.position - contact.position).length()));
            assert!(moved.is_some_and(|moved| moved < 0.01 * reach), "{} after {first:?}", case());
            assert!((f64::from(contact.separation) / size + 0.002).abs() < 0.0012, "{}", case());
        }
    }
    first.unwrap().points().iter().map(|contact| contact.position.widen()).collect()
}

/// The area of four points in any order.
fn area(points: &[Vector]) -> f64 {
    let &[a, b, c, d] = points else { panic!("{points:?}") };
    let pairings = [(b - a).cross(&(d - c)), (c - a).cross(&(d - b)), (d - a).cross(&(c - b))];
    pairings.iter().map(|twice| 0.5 * twice.norm()).fold(0.0, Real::greater)
}

#[test]
fn on_its_flat_end_it_stands_on_a_square_that_spans_the_rim() {
    let rng = &mut Rng::with_seed(1);
    for scale in [0.01, 1.0, 500.0] {
        let (radius, drum) = (0.5 * scale, Shape::cylinder(0.8 * scale, 0.5 * scale));
        let others =
            [Shape::cone(2.0 * scale, radius), Shape::disc(0.02 * scale, radius), drum.rounded(0.1 * scale).unwrap()];
        for ground in grounds(scale).into_iter().chain([(drum.clone(), 0.4 * scale)]) {
            for shape in others.iter().chain([&drum]) {
                let turn = rotation_about(Vector::y(), between(rng, 0.0, 6.0));
                let points = rest(rng, &ground, shape, turn);
                assert!(area(&points) > 1.8 * radius * radius, "{shape:?} on {ground:?}: {points:?}");
            }
        }
    }
}

#[test]
fn on_its_side_it_lies_on_both_ends_of_a_line() {
    let rng = &mut Rng::with_seed(2);
    for scale in [0.01, 1.0, 500.0] {
        // Each with the normal of its side, and the length of that.
        let lying = [
            (Shape::cylinder(scale, 0.2 * scale), [1.0, 0.0, 0.0], 1.0),
            (Shape::disc(0.05 * scale, 0.5 * scale), [1.0, 0.0, 0.0], 0.05),
            (Shape::cone(0.8 * scale, 0.6 * scale), [0.8, 0.6, 0.0], 1.0),
            (Shape::tapered_capsule(scale, 0.4 * scale, 0.1 * scale), [0.8, 0.6, 0.0], 0.4),
        ];
        for (ground, (shape, side, length)) in grounds(scale).iter().flat_map(|g| lying.iter().map(move |l| (g, l))) {
            let turn = rotation_about(Vector::y(), between(rng, 0.0, 6.0)) * rotation_between(*side, -Vector::y());
            let points = rest(rng, ground, shape, turn);
            let [from, to] = points[..] else { panic!("{shape:?} on {ground:?}: {points:?}") };
            assert!(((to - from).norm() / (length * scale) - 1.0).abs() < 0.01, "{shape:?} on {ground:?}: {points:?}");
        }
    }
}

#[test]
fn a_die_at_the_rim_of_a_round_table_stands_on_all_its_corners() {
    let (rng, table, die) = (&mut Rng::with_seed(3), Shape::disc(0.1, 1.0), Shape::cube(0.01));
    for _ in 0..100 {
        let place = rotation_about(Vector::y(), between(rng, 0.0, 7.0)) * Vector::new(0.99, 0.05499, 0.0);
        let found = contacts(&table, &die, &at(place), 0.001);
        let points: Vec<_> = found[0].points().iter().map(|contact| contact.position.widen()).collect();
        assert!(found[0].normal.y == 1.0 && (area(&points) / 1e-4 - 1.0).abs() < 1e-3, "{found:?}");
    }
}

#[test]
fn no_shape_meets_a_seam_of_a_flat_mesh_or_field_at_any_speed() {
    let (rng, mut out) = (&mut Rng::with_seed(4), Manifolds::default());
    for scale in [0.01, 1.0, 500.0] {
        let field = HeightField::new([81; 2], [0.25 * scale; 2], &[0.0; 81 * 81]).unwrap();
        let floors = [terrain(80, 0.25 * scale, |_, _| 0.0), field.into()];
        for case in 0..1300 {
            let (shape, turn) = (any_convex(rng, (case % usize::from(KINDS)) as u8, scale), rotation(rng));
            let gap = between(rng, -0.5 * shape.thickness().lesser(0.05 * scale), 0.015 * scale)
                * [1.0, 0.01][rng.usize(..2)];
            let (up, mut travel) = (Vector::y() * [1.0, -1.0][rng.usize(..2)], point(rng, scale));
            travel = Vector::new(travel.x, -0.003 * scale * up.y, travel.z) * [0.0, 0.07, 2.0][rng.usize(..3)];
            // Half of them stand exactly over a vertex or an edge.
            let spot = point(rng, 2.0).map(|part| if rng.bool() { part } else { part.round() }) * scale;
            let place = Vector::new(spot.x, 0.0, spot.z) + up * (gap + height(&shape, &pose([0.0; 3], turn), &-up));
            let (floor, travel, margin) = (&floors[case % 2], Vec3::narrow(&travel), 0.02 * scale as f32);
            collide_ahead(floor, &shape, &pose(place, turn), travel, margin, &mut PairCache::default(), &mut out);
            let case = format!("case {case}: {shape:?} at {gap} moves {travel:?}: {out:?}");
            assert!(!out.is_empty(), "{case}");
            for manifold in out.iter() {
                let at_start = f64::from(manifold.separation()) - manifold.moved.widen().dot(&up);
                assert!(manifold.normal.widen() == up && (at_start - gap).abs() < 0.002 * scale, "{case}");
            }
        }
    }
}

#[test]
fn a_shape_that_sinks_into_jagged_ground_is_held_there_and_never_pulled_down() {
    let rng = &mut Rng::with_seed(6);
    for case in 0..4000 {
        let (shape, cell) = (any_convex(rng, 5 + (case % 8) as u8, 1.0), [0.3, 0.6, 3.0][case % 3]);
        let heights = [(); 121].map(|()| (cell * between(rng, -0.5, 0.5)) as f32);
        let ground = Shape::from(HeightField::new([11; 2], [cell; 2], &heights).unwrap());
        let mut b_in_a = pose(point(rng, 0.3) + Vector::y() * 3.5, rotation(rng));
        let hit = cast(&ground, &shape, &b_in_a, &-Vector::y(), 9.0).unwrap();
        b_in_a.translation.vector -= Vector::y() * hit.distance + hit.normal * between(rng, 0.0, 0.01);
        let (gap, found) =
            (proximity(&ground, &shape, &b_in_a, 1.0).unwrap().distance, contacts(&ground, &shape, &b_in_a, 0.002));
        assert!(
            deepest(&found).is_some_and(|deepest| (deepest.0 - gap).abs() < 0.012),
            "case {case} at {gap}: {found:?}"
        );
        assert!(found.iter().all(|manifold| manifold.normal.y > 0.0), "case {case}: {shape:?}: {found:?}");
    }
}

#[test]
fn a_closed_mesh_holds_every_shape_as_the_solid_does() {
    let rng = &mut Rng::with_seed(5);
    for case in 0..3000 {
        let (solid, shape) = (any_convex(rng, 2 + (case % 3) as u8, 3.0), any_convex(rng, 5 + (case % 8) as u8, 1.0));
        let mut corners = Vec::new();
        solid.triangles(4, |triangle| corners.extend(triangle));
        let indices: Vec<_> = (0..corners.len() as u32 / 3).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]).collect();
        let (mesh, mut b_in_a) = (Shape::mesh(&corners, &indices).unwrap(), pose(direction(rng) * 2.5, rotation(rng)));
        let (gap, margin) = if rng.bool() { (between(rng, -0.01, 0.01), 0.03) } else { (between(rng, 0.0, 1.0), 1.1) };
        let near = proximity(&solid, &shape, &b_in_a, f64::INFINITY).unwrap();
        b_in_a.translation.vector += near.normal * (gap - near.distance);
        let found = contacts(&mesh, &shape, &b_in_a, margin);
        let separation = deepest(&found).map_or(f64::INFINITY, |deepest| deepest.0);
        assert!((separation - gap).abs() < 0.012, "case {case}: {shape:?} is {gap} off {solid:?}: {found:?}");
    }
}
