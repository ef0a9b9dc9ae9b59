//! What holds for every pair: no allocation, no panic, and the same bits everywhere.

use crate::samples::{between, direction, point, prism, rotation, terrain};
use crate::support::{KINDS, any_convex};
use fastrand::Rng;
use heft3d_geometry::{
    HeightField, Manifolds, PairCache, Part, Path, Shape, cast, collide, collide_ahead, proximity, sweep,
};
use heft3d_math::lanes::Vec3;
use heft3d_math::{Pose, Vector, pose};

fn one_of_each(rng: &mut Rng) -> Vec<Shape> {
    let mut shapes: Vec<_> = (0..KINDS).map(|kind| any_convex(rng, kind, 1.0)).collect();
    let parts = [2, 3, 5, 8].map(|kind| Part::new(shapes[kind].clone()).at(point(rng, 0.5)).rotated(rotation(rng)));
    let heights: Vec<_> = (0..13 * 13).map(|_| between(rng, -0.1, 0.1) as f32).collect();
    shapes.extend([Shape::compound(parts).unwrap(), HeightField::new([13; 2], [0.4; 2], &heights).unwrap().into()]);
    shapes.push(Shape::hull(&prism(127, 0.5, 0.2)).unwrap());
    shapes.extend([Shape::plane(), terrain(12, 0.4, |_, _| between(rng, -0.1, 0.1))]);
    shapes
}

fn pairs(shapes: &[Shape]) -> impl Iterator<Item = (&Shape, &Shape)> {
    shapes.iter().flat_map(move |a| shapes.iter().map(move |b| (a, b)))
}

#[test]
fn collisions_and_queries_allocate_nothing() {
    let rng = &mut Rng::with_seed(1);
    let (shapes, mut out, mut found) = (one_of_each(rng), Manifolds::default(), 0);
    let allocations = allocation_counter::measure(|| {
        for (a, b) in (0..4).flat_map(|_| pairs(&shapes)) {
            let (b_in_a, travel) = (pose(point(rng, 0.7), rotation(rng)), point(rng, 0.3));
            collide_ahead(a, b, &b_in_a, Vec3::narrow(&travel), 0.1, &mut PairCache::default(), &mut out);
            found +=
                proximity(a, b, &b_in_a, 0.1).iter().count() + cast(a, b, &b_in_a, &direction(rng), 0.3).iter().count();
            let path = Path::new(&b_in_a, &pose(travel, rotation(rng)), &b_in_a.translation.vector, &Vector::zeros());
            found +=
                usize::from(b.has_volume() && sweep([a, b], [&Path::still(&Pose::identity()), &path], 0.02).is_some());
            found += out.len() + a.cast_ray(&point(rng, 2.0), &direction(rng), 5.0).iter().count();
        }
    });
    assert!(allocations.count_total == 0 && found > 500);
}

#[test]
fn wild_numbers_and_caches_stay_within_the_limits() {
    let rng = &mut Rng::with_seed(2);
    let (mut shapes, mut out) = (one_of_each(rng), Manifolds::default());
    shapes.extend([Shape::cube(f64::NAN), Shape::sphere(-1.0), Shape::capsule(f64::INFINITY, 0.0), Shape::cube(0.0)]);
    shapes.extend([
        Shape::cylinder(0.0, 0.0),
        Shape::cone(f64::NAN, 1e300),
        Shape::tapered_capsule(1000000000000000000000000000000.0, 0.0, 1e30),
    ]);
    let mut wild = |tame: f64| {
        if rng.u8(..6) > 0 {
            tame * rng.f64()
        } else {
            rng.choice([f64::NAN, f64::INFINITY, -1e300, 1e30, 0.0]).unwrap()
        }
    };
    for (case, (a, b)) in (0_u64..).zip((0..5).flat_map(|_| pairs(&shapes))) {
        let [place, aim] = [(); 2].map(|()| Vector::from_fn(|_, _| wild(1.0)));
        let b_in_a = pose(place, heft3d_math::rotation_about(aim, 1.0));
        collide(a, b, &b_in_a, wild(1.0) as f32, &mut PairCache::from_bits(case * 2_654_435_761), &mut out);
        let most = if a.is_convex() || b.is_convex() { 16 } else { 4 * 16 };
        assert!(out.len() <= most && out.iter().all(|manifold| (1..=4).contains(&manifold.points().len())));
        assert!(a.cast_ray(&place, &aim, wild(9.0)).is_none_or(|hit| hit.distance >= 0.0));
        if a.has_volume() || b.has_volume() {
            collide_ahead(a, b, &b_in_a, Vec3::narrow(&aim), wild(0.1) as f32, &mut PairCache::default(), &mut out);
            assert!(cast(a, b, &b_in_a, &aim, wild(9.0)).is_none_or(|hit| hit.distance >= 0.0));
            assert!(proximity(a, b, &b_in_a, wild(1.0)).is_none_or(|near| !near.distance.is_nan()));
            let path = Path::new(&b_in_a, &pose(aim, b_in_a.rotation), &place, &(aim * wild(3.0)));
            let strike = sweep([a, b], [&Path::still(&Pose::identity()), &path], wild(0.1));
            assert!(strike.is_none_or(|strike| (0.0..=1.0).contains(&strike.time)));
        }
    }
}

/// The digest pins the bits on whatever target runs this. A deliberate change to any result changes it.
#[test]
fn results_have_the_same_bits_on_every_target() {
    let (rng, mut out, mut digest) = (&mut Rng::with_seed(3), Manifolds::default(), 0_u64);
    let mut add = |word: u64| digest = (digest ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    for _ in 0..6 {
        let shapes = one_of_each(rng);
        for (a, b) in pairs(&shapes) {
            let (b_in_a, mut cache) = (pose(point(rng, 1.0), rotation(rng)), PairCache::default());
            collide(a, b, &b_in_a, 0.2, &mut cache, &mut out);
            for (manifold, contact) in out.iter().flat_map(|m| m.points().iter().map(move |contact| (m, contact))) {
                let numbers = [manifold.normal.to_array(), contact.position.to_array(), [contact.separation; 3]];
                numbers.iter().flatten().for_each(|number| add(number.to_bits().into()));
                add(contact.feature.into());
            }
            let (moments, frame) = a.mass_properties(1.0).principal();
            moments.iter().chain(&frame.coords).for_each(|number| add(number.to_bits()));
            add(a.cast_ray(&point(rng, 2.0), &direction(rng), 5.0).map_or(0, |hit| hit.distance.to_bits()));
            add(cast(a, b, &b_in_a, &direction(rng), 0.2).map_or(0, |hit| hit.distance.to_bits()));
            add(a.content_hash() ^ cache.to_bits());
        }
    }
    assert_eq!(digest, 0x4826_4eee_e1f5_312c);
}
