//! A compound, a mesh or a height field answers as the best of its pieces would.

use crate::samples::{at, between, contacts, deepest, direction, point, rotation, terrain};
use crate::support::{KINDS, any_convex};
use fastrand::Rng;
use heft3d_geometry::{HeightField, Part, Path, Shape, ShapeView, cast, proximity, sweep};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector, pose, rotation_by};

/// A compound, a mesh, a height field or a convex shape, by `kind`.
fn any_shape(rng: &mut Rng, kind: usize) -> Shape {
    let convex = |rng: &mut Rng| {
        let kind = rng.u8(..KINDS);
        any_convex(rng, kind, 0.7)
    };
    match kind % 4 {
        0 => Shape::compound([(); 6].map(|()| Part::new(convex(rng)).at(point(rng, 1.0)).rotated(rotation(rng))))
            .unwrap(),
        1 => terrain(3, 0.9, |_, _| between(rng, -0.4, 0.4)),
        2 => HeightField::new([4, 3], [0.9, 1.1], &[(); 12].map(|()| rng.f32() - 0.5)).unwrap().into(),
        _ => convex(rng),
    }
}

fn pieces_of(shape: &Shape) -> Vec<(Shape, Pose)> {
    let mut pieces = Vec::new();
    match shape.view() {
        ShapeView::Compound(all) => pieces.extend(all.parts().iter().map(|part| (part.shape.clone(), part.pose))),
        _ if shape.is_convex() => pieces.push((shape.clone(), Pose::identity())),
        _ => {
            shape.triangles(4, |corners| pieces.push((Shape::mesh(&corners, &[[0, 1, 2]]).unwrap(), Pose::identity())))
        }
    }
    pieces
}

#[test]
fn distances_casts_and_contacts_are_those_of_the_nearest_two_pieces() {
    let (rng, mut hits) = (&mut Rng::with_seed(1), 0);
    for case in 0..320 {
        let [a, b] = [case, case / 4].map(|kind| any_shape(rng, kind));
        let start = pose(direction(rng) * [4.0, 50.0][rng.usize(..2)], rotation(rng));
        let (way, of_b) = ((point(rng, 1.0) - start.translation.vector).normalize(), pieces_of(&b));
        let (mut least, mut soonest) = (f64::INFINITY, 99.0);
        for (piece, place) in pieces_of(&a) {
            for (other, b_in_a) in of_b.iter().map(|(other, own)| (other, place.inv_mul(&(start * own)))) {
                least = least.lesser(proximity(&piece, other, &b_in_a, f64::INFINITY).unwrap().distance);
                let hit = cast(&piece, other, &b_in_a, &(place.rotation.inverse() * way), 99.0);
                soonest = soonest.lesser(hit.map_or(99.0, |hit| hit.distance));
            }
        }
        let (near, hit) = (proximity(&a, &b, &start, f64::INFINITY).unwrap(), cast(&a, &b, &start, &way, 99.0));
        assert!((near.distance - least).abs() < 1e-5, "case {case}: {near:?}, not {least}");
        assert!(proximity(&a, &b, &start, least - 1e-4).is_none() && proximity(&a, &b, &start, least + 1e-4).is_some());
        assert!((hit.map_or(99.0, |hit| hit.distance) - soonest).abs() < 1e-4, "case {case}: {hit:?}, not {soonest}");
        if let Some(hit) = hit.filter(|hit| hit.distance > 0.0) {
            let met = pose(start.translation.vector + way * hit.distance, start.rotation);
            let found = contacts(&a, &b, &met, 0.02);
            assert!(deepest(&found).is_some_and(|deepest| deepest.0.abs() < 0.005), "case {case}: {found:?}");
            for contact in found.iter().flat_map(|manifold| manifold.points()) {
                let place = contact.position.widen() + met.translation.vector;
                let in_b = met.rotation.inverse() * contact.position.widen();
                let off =
                    [a.closest_point(&place, 9.0), b.closest_point(&in_b, 9.0)].map(|near| near.unwrap().distance);
                assert!(off.iter().all(|off| off.abs() < 0.03), "case {case}: {off:?} off: {found:?}");
            }
            hits += 1;
        }
    }
    assert!(hits > 150);
}

#[test]
fn a_tumbling_shape_is_stopped_by_any_other_at_the_depth_asked() {
    let (rng, depth, mut hits) = (&mut Rng::with_seed(2), 0.005, 0);
    for case in 0..200 {
        let ground = if case % 5 == 4 { Shape::plane() } else { any_shape(rng, case % 5) };
        let (mover, spin) = (any_shape(rng, [0, 3][case % 2]), direction(rng) * [0.0, 1.0, 8.0][case % 3]);
        let start = pose(point(rng, 1.0) + Vector::y() * 6.0, rotation(rng));
        let end = pose(point(rng, 1.0) - Vector::y() * 6.0, rotation_by(&spin) * start.rotation);
        let tipped = pose(point(rng, 0.3), rotation_by(&point(rng, 0.2)));
        let paths = [
            Path::new(&Pose::identity(), &tipped, &Vector::zeros(), &Vector::zeros()),
            Path::new(&start, &end, &start.translation.vector, &spin),
        ];
        let strike = match rng.bool() {
            true => sweep([&ground, &mover], [&paths[0], &paths[1]], depth),
            false => sweep([&mover, &ground], [&paths[1], &paths[0]], depth),
        };
        let gap_at = |time: f64| {
            let near = proximity(&ground, &mover, &paths[0].at(time).inv_mul(&paths[1].at(time)), 0.0);
            near.map_or(0.0, |near| near.distance)
        };
        let clear = strike.map_or(1.0, |strike| strike.time);
        assert!((0..=200).all(|i| gap_at(clear * f64::from(i) / 200.0) > -1.1 * depth), "case {case}: {strike:?}");
        assert!(strike.is_none() || gap_at(clear) < -0.65 * depth, "case {case}: {strike:?} at {}", gap_at(clear));
        hits += usize::from(strike.is_some());
    }
    assert!(hits > 120);
}

#[test]
fn the_nearest_point_of_a_wide_field_is_found_from_far_above_it() {
    let mut heights = vec![0.0; 1025 * 1025];
    heights[600 * 1025 + 700] = 50.0;
    let field = Shape::from(HeightField::new([1025; 2], [1.0; 2], &heights).unwrap());
    let near = field.closest_point(&Vector::new(0.0, 2000.0, 0.0), f64::INFINITY).unwrap();
    assert!((near.points[0] - Vector::new(188.0, 50.0, 88.0)).norm() < 1e-6, "{near:?}");
    assert!(contacts(&field, &Shape::cube(900.0), &at([0.0, 501.0, 0.0]), 0.5).is_empty());
}
