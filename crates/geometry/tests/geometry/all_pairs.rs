//! Distances, manifolds, casts and sweeps of every pair of shapes, against a search over directions.

use crate::samples::{at, between, contacts, deepest, direction, in_parry, narrow, point, rotation, terrain};
use crate::support::{KINDS, any_convex, best_of, gap_along, height, outside};
use fastrand::Rng;
use heft3d_geometry::{
    HeightField, Manifolds, PairCache, Part, Path, Shape, cast, collide, collide_ahead, proximity, sweep,
};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Pose, Vector, pose, rotation_by};

/// Each pair of kinds some times over, at three scales: the case's name, its scale and its shapes.
fn each_pair(seed: u64, rounds: usize, mut check: impl FnMut(&mut Rng, String, f64, Shape, Shape)) {
    let rng = &mut Rng::with_seed(seed);
    for case in 0..rounds * usize::from(KINDS * KINDS) {
        let (scale, ratio) = ([1.0, 0.01, 200.0][rng.usize(..3)], [1.0, 1.0, 1.0, 30.0][rng.usize(..4)]);
        let sizes = if rng.bool() { [scale, scale * ratio] } else { [scale * ratio, scale] };
        let kinds = [case % usize::from(KINDS), case / usize::from(KINDS) % usize::from(KINDS)];
        let [a, b] = [0, 1].map(|end| any_convex(rng, kinds[end] as u8, sizes[end]));
        check(rng, format!("case {case}: {a:?} and {b:?}"), scale, a, b);
    }
}

/// A pose in which `b` is about `gap` from `a`.
fn placed(rng: &mut Rng, a: &Shape, b: &Shape, gap: f64) -> Pose {
    let mut b_in_a = pose(point(rng, a.reach(&Vector::zeros()).lesser(300.0)), rotation(rng));
    let near = proximity(a, b, &b_in_a, f64::INFINITY).unwrap();
    b_in_a.translation.vector += near.normal * (gap - near.distance);
    b_in_a
}

fn distance(a: &Shape, b: &Shape, b_in_a: &Pose) -> f64 {
    proximity(a, b, b_in_a, f64::INFINITY).unwrap().distance
}

#[test]
fn no_direction_parts_two_shapes_by_more_than_their_distance() {
    each_pair(1, 18, |rng, case, scale, a, b| {
        let gap = scale * between(rng, -1.0, 1.0) * [1e-4, 0.01, 0.4][rng.usize(..3)];
        let b_in_a = placed(rng, &a, &b, gap);
        let near = proximity(&a, &b, &b_in_a, f64::INFINITY).unwrap();
        let slack = 2e-4 * scale + 0.03 * (-near.distance).greater(0.0);
        assert!((gap_along(&a, &b, &b_in_a, &near.normal) - near.distance).abs() < 1e-6 * scale, "{case}");
        let best = best_of(rng, &near.normal, |way| gap_along(&a, &b, &b_in_a, way));
        assert!(best < near.distance + slack, "{case}: {near:?}, but {best}");
        for (shape, place, end) in [(&a, Pose::identity(), 0), (&b, b_in_a, 1)] {
            let off = outside(rng, shape, &place, &near.points[end], &near.normal);
            assert!(off < 10.0 * slack + (-near.distance).greater(0.0), "{case}: {near:?} is {off} off");
        }
    });
}

#[test]
fn a_clearance_is_never_more_than_the_distance() {
    let (mut out, mut cache, mut known) = (Manifolds::default(), PairCache::default(), 0);
    let hills = terrain(8, 1.0, |x, z| 0.05 * x * z);
    each_pair(9, 12, |rng, case, scale, a, b| {
        let pair = Shape::compound([Part::new(a.clone()), Part::new(a.clone()).at([scale, 0.0, 0.0])]).unwrap();
        for a in [&a, &pair, &Shape::plane(), &hills] {
            let gap = scale * between(rng, 0.0, 3.0);
            let b_in_a = placed(rng, a, &b, gap);
            let travel = Vec3::narrow(&point(rng, scale)) * f32::from(rng.bool());
            collide_ahead(a, &b, &b_in_a, travel, 0.02 * scale as f32, &mut cache, &mut out);
            let (clearance, distance) = (f64::from(out.clearance()), distance(a, &b, &b_in_a).greater(0.0));
            assert!(clearance <= distance + 2e-3 * scale, "{case}: {clearance} of {distance} from {a:?}");
            known += u32::from(clearance > 0.5 * distance);
        }
    });
    assert!(known > 500, "{known}");
}

#[test]
fn manifolds_have_the_distance_and_lie_on_both_surfaces_whatever_the_cache_holds() {
    let (mut out, mut cache) = (Manifolds::default(), PairCache::default());
    each_pair(2, 18, |rng, case, scale, a, b| {
        let (gap, slack) = (scale * between(rng, -1.0, 1.0) * [0.002, 0.02, 0.2][rng.usize(..3)], 0.012 * scale);
        let b_in_a = placed(rng, &a, &b, gap);
        let gap = distance(&a, &b, &b_in_a);
        for _ in 0..2 {
            collide(&a, &b, &b_in_a, (0.25 * scale) as f32, &mut cache, &mut out);
            let (separation, normal) = deepest(&out).unwrap_or_else(|| panic!("{case} at {gap}"));
            assert!((separation - gap).abs() < slack && (normal.norm() - 1.0).abs() < 1e-5, "{case} at {gap}: {out:?}");
            for contact in out[0].points() {
                let (middle, half) = (
                    contact.position.widen() + b_in_a.translation.vector,
                    normal * f64::from(contact.separation) / 2.0,
                );
                for (shape, place, surface) in [(&a, Pose::identity(), middle - half), (&b, b_in_a, middle + half)] {
                    let off = outside(rng, shape, &place, &surface, &normal);
                    assert!(off < slack + (-gap).greater(0.0), "{case} at {gap}: {off} off: {out:?}");
                }
            }
        }
    });
}

#[test]
fn a_cast_stops_where_the_shapes_first_touch() {
    let mut hits = 0;
    each_pair(3, 8, |rng, case, scale, a, b| {
        let gap = scale * between(rng, 0.01, 3.0);
        let start = placed(rng, &a, &b, gap);
        let way = (point(rng, scale) - start.translation.vector).normalize();
        let (hit, limit) = (cast(&a, &b, &start, &way, 60.0 * scale), 60.0 * scale);
        let after = |moved: f64| pose(start.translation.vector + way * moved, start.rotation);
        let clear = hit.map_or(limit, |hit| hit.distance);
        assert!((0..20).all(|i| distance(&a, &b, &after(clear * f64::from(i) / 20.0)) > -1e-4 * scale), "{case}");
        if let Some(hit) = hit {
            let gap = best_of(rng, &hit.normal, |way| gap_along(&a, &b, &after(clear), way));
            assert!(gap.abs() < 2e-4 * scale && hit.normal.dot(&way) < 0.0, "{case}: {hit:?} at {gap}");
            assert!(outside(rng, &a, &Pose::identity(), &hit.point, &hit.normal) < 3e-3 * scale, "{case}: {hit:?}");
            hits += 1;
        }
    });
    assert!(hits > 500);
}

#[test]
fn distances_and_casts_agree_with_parry() {
    use parry3d::query::{ShapeCastOptions, cast_shapes};
    // The kinds that it has too.
    let (rng, kinds) = (&mut Rng::with_seed(7), [0, 1, 2, 3, 4, 5, 6, 9, 10, 11]);
    let (origin, still) = (parry3d::math::Pose::IDENTITY, narrow(&Vector::zeros()));
    for case in 0..2000 {
        let ([a, b], gap) =
            ([case % 10, case / 10 % 10].map(|at| any_convex(rng, kinds[at], 1.0)), between(rng, 0.01, 1.0));
        let (b_in_a, [its_a, its_b]) = (placed(rng, &a, &b, gap), [&a, &b].map(in_parry));
        let turn = parry3d::math::Rotation::from_array(b_in_a.rotation.coords.cast::<f32>().into());
        let its_pose = parry3d::math::Pose::from_parts(narrow(&b_in_a.translation.vector), turn);
        let theirs = parry3d::query::distance(&origin, &*its_a, &its_pose, &*its_b).unwrap();
        // Its `f32` search stops a few millimetres short on curves, so ours is also held to a search of the test's own.
        let near = proximity(&a, &b, &b_in_a, f64::INFINITY).unwrap();
        let searched = best_of(rng, &near.normal, |way| gap_along(&a, &b, &b_in_a, way));
        assert!((near.distance - f64::from(theirs.distance)).abs() < 0.01, "case {case}: {near:?} and {theirs:?}");
        assert!((near.distance - searched).abs() < 1e-6, "case {case}: {near:?} and {searched}");

        let way = (a.mass_properties(1.0).centre - b.mass_properties(1.0).transformed(&b_in_a).centre).normalize();
        let (ours, options) = (cast(&a, &b, &b_in_a, &way, 9.0).unwrap(), ShapeCastOptions::default());
        let theirs = cast_shapes(&origin, still, &*its_a, &its_pose, narrow(&way), &*its_b, options).unwrap().unwrap();
        let apart = (ours.distance - f64::from(theirs.time_of_impact)) * ours.normal.dot(&way);
        let met = pose(b_in_a.translation.vector + way * ours.distance, b_in_a.rotation);
        let searched = best_of(rng, &ours.normal, |way| gap_along(&a, &b, &met, way));
        assert!(apart.abs() < 0.01 && searched.abs() < 1e-5, "case {case}: {ours:?} at {searched}, and {theirs:?}");
    }
}

#[test]
fn a_small_bar_that_spins_just_clear_of_a_huge_turning_block_is_not_stopped() {
    let (bar, block) = (Shape::cuboid([2.0, 0.02, 0.02]), Shape::cube(500.0));
    let turning = |height: f64, spin: Vector| {
        let start = at([0.0, height, 0.0]);
        Path::new(&start, &(start * rotation_by(&spin)), &start.translation.vector, &spin)
    };
    let paths = [turning(0.011, Vector::y() * 5.0), turning(-250.0, Vector::y() * 0.5)];
    assert_eq!(sweep([&bar, &block], [&paths[0], &paths[1]], 0.002), None);
    assert_eq!(sweep([&block, &bar], [&paths[1], &paths[0]], 0.002), None);
}

#[test]
fn a_sweep_stops_when_the_shapes_first_sink_in_by_its_depth() {
    let mut hits = 0;
    each_pair(4, 3, |rng, case, scale, a, b| {
        let (start, depth) = (placed(rng, &a, &b, 0.3 * scale), 0.02 * scale);
        let paths = [Pose::identity(), start].map(|start| {
            let spin = direction(rng) * [0.0, 0.3, 5.0][rng.usize(..3)];
            let end = pose(start.translation.vector + point(rng, scale), rotation_by(&spin) * start.rotation);
            let path = Path::new(&start, &end, &start.translation.vector, &spin);
            assert!((path.at(1.0).to_matrix() - end.to_matrix()).norm() < 1e-9 * (1.0 + scale));
            path
        });
        let strike = sweep([&a, &b], [&paths[0], &paths[1]], depth);
        let gap_at = |time: f64| distance(&a, &b, &paths[0].at(time).inv_mul(&paths[1].at(time)));
        let clear = strike.map_or(1.0, |strike| strike.time);
        assert!((0..=40).all(|i| gap_at(clear * f64::from(i) / 40.0) > -1.1 * depth), "{case}: {strike:?}");
        assert!(strike.is_none() || gap_at(clear) < -0.65 * depth, "{case}: {strike:?} at {}", gap_at(clear));
        hits += usize::from(strike.is_some());
    });
    assert!(hits > 100);
}

#[test]
fn a_ray_is_the_cast_of_a_speck() {
    let (rng, speck, mut hits) = (&mut Rng::with_seed(5), Shape::sphere(1e-4), 0);
    for case in 0..4000 {
        let (shape, turn) = (any_convex(rng, (case % 13) as u8, 100.0), rotation(rng));
        let way = turn * Vector::y();
        let origin = point(rng, 50.0) - way * 300.0;
        match (shape.cast_ray(&origin, &way, 1e3), cast(&shape, &speck, &at(origin), &way, 1e3)) {
            (Some(ray), Some(speck)) => {
                // The speck stops short by its radius, measured along the normal.
                let short = (speck.distance - ray.distance) * ray.normal.dot(&way);
                assert!(
                    (short - 1e-4).abs() < 5e-5 && ray.normal.dot(&speck.normal) > 0.999,
                    "{shape:?} from {origin:?} along {way:?}: {ray:?} and {speck:?}"
                );
                assert!((height(&shape, &Pose::identity(), &ray.normal) - ray.point.dot(&ray.normal)).abs() < 1e-3);
                assert_eq!(shape.cast_ray(&(ray.point + way * 0.01), &way, 1e3), None, "it starts inside {shape:?}");
                hits += 1;
            }
            (ray, speck) => assert!(ray.is_none() && speck.is_none(), "{shape:?}: {ray:?} and {speck:?}"),
        }
    }
    assert!(hits > 1000);
}

/// One of every kind, with its top at y = 0.5 and, but for the plane, its bottom at or above −0.5.
fn one_of_each() -> Vec<(Shape, f64)> {
    let ridge = |x: f64, _| 0.5 - x.abs();
    let heights: Vec<f32> = (0..9).map(|sample| if sample % 3 == 1 { 0.5 } else { -0.5 }).collect();
    let pair = [-0.25, 0.25].map(|y| Part::new(Shape::cube(0.5)).at([0.0, y, 0.0]));
    let shapes = [
        Shape::sphere(0.5),
        Shape::capsule(1.0, 0.3),
        Shape::cube(1.0),
        Shape::cylinder(1.0, 0.3),
        Shape::cone(1.0, 0.3),
        Shape::tapered_capsule(0.8, 0.1, 0.3),
        Shape::cube(0.8).rounded(0.1).unwrap(),
        Shape::from_support(|way| way * 0.5).unwrap(),
        Shape::compound(pair).unwrap(),
        terrain(2, 1.0, ridge),
        HeightField::new([3, 3], [1.0; 2], &heights).unwrap().into(),
    ];
    shapes.into_iter().map(|shape| (shape, 0.5)).chain([(Shape::plane(), 0.0)]).collect()
}

#[test]
fn every_ordered_pair_of_kinds_gives_contact_distance_and_cast() {
    let upside_down = rotation_by(&(Vector::x() * std::f64::consts::PI));
    for ((a, top_a), (b, top_b)) in
        one_of_each().into_iter().flat_map(|a| one_of_each().into_iter().map(move |b| (a.clone(), b)))
    {
        let (case, over) = (format!("{a:?} and {b:?}"), |gap: f64| pose([0.0, top_a + top_b + gap, 0.0], upside_down));
        // Two tips, or two sheets, have a shorter way out than straight back.
        let found = deepest(&contacts(&a, &b, &over(-0.01), 0.02)).unwrap_or_else(|| panic!("{case}")).0;
        assert!(
            (-0.011..=0.0001).contains(&found) && (-0.0101..=0.0001).contains(&distance(&a, &b, &over(-0.01))),
            "{case}: {found}"
        );
        assert!((distance(&a, &b, &over(0.3)) - 0.3).abs() < 0.004, "{case}");
        let hit = cast(&a, &b, &over(0.3), &-Vector::y(), 1.0).unwrap_or_else(|| panic!("{case}"));
        assert!((hit.distance - 0.3).abs() < 0.004 && (hit.point.y - top_a).abs() < 0.004, "{case}: {hit:?}");
        assert_eq!(cast(&a, &b, &over(0.3), &Vector::y(), 1.0), None, "{case}");
    }
}

#[test]
fn every_convex_shape_is_held_by_rough_ground_where_it_touches() {
    let rng = &mut Rng::with_seed(6);
    for case in 0..3000 {
        let (roughness, shape) = ([0.0, 0.02, 0.3][case % 3], any_convex(rng, (case % 13) as u8, 1.0));
        let ground = terrain(8, 0.6, |_, _| between(rng, -roughness, roughness));
        let (mut b_in_a, gap) = (pose(point(rng, 0.3) + Vector::y() * 2.5, rotation(rng)), between(rng, -0.01, 0.015));
        let near = proximity(&ground, &shape, &b_in_a, f64::INFINITY).unwrap();
        b_in_a.translation.vector += near.normal * (gap - near.distance);
        let found = contacts(&ground, &shape, &b_in_a, [0.03, 0.5][case % 2]);
        let separation = deepest(&found).map_or(f64::INFINITY, |deepest| deepest.0);
        assert!((separation - gap).abs() < 0.012, "case {case}: {shape:?} is {gap} off: {found:?}");
        assert!(roughness > 0.0 || found.iter().all(|manifold| manifold.normal.y == 1.0), "case {case}: {found:?}");
    }
}

#[test]
fn a_ball_that_rolls_past_a_pillar_in_the_same_mesh_is_not_stopped_but_one_that_hits_it_is() {
    let mut triangles = Vec::new();
    terrain(2, 10.0, |_, _| 0.0).triangles(4, |triangle| triangles.push(triangle));
    Shape::cube(2.0).triangles(4, |triangle| triangles.push(triangle));
    let indices: Vec<_> = (0..triangles.len() as u32).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]).collect();
    let (level, mut out) = (Shape::mesh(triangles.as_flattened(), &indices).unwrap(), Manifolds::default());
    for (speed, z) in [0.2, 1.0, 5.0].into_iter().flat_map(|speed| [(speed, 1.505), (speed, 0.5)]) {
        let (travel, x) = (Vec3::new(speed as f32, 0.0, 0.0), if z > 1.0 { -1.0 } else { -1.5 } - 0.5 * speed);
        collide_ahead(
            &level,
            &Shape::sphere(0.5),
            &at([x, 0.4999, z]),
            travel,
            0.02,
            &mut PairCache::default(),
            &mut out,
        );
        let stops =
            out.iter().any(|manifold| -manifold.normal.dot(travel - manifold.moved) > manifold.separation() + 0.002);
        assert_eq!(stops, z < 1.0, "at {speed}: {out:?}");
    }
}
