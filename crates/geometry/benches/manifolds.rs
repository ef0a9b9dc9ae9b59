//! The time for one pair's manifold or one ray, averaged over many poses, beside parry3d in the same run.

use criterion::{Criterion, criterion_group, criterion_main};
use fastrand::Rng;
use heft3d_geometry::{Manifolds, PairCache, Shape, collide};
use heft3d_math::{Pose, Vector, pose};
use parry3d::query::{ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher, Ray};
use samples::{between, deepest, direction, in_parry, narrow, point, prism, terrain};
use std::cell::LazyCell;
use std::hint::black_box;

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/geometry/samples.rs"]
mod samples;

const POSES: usize = 256;
const MARGIN: f32 = 0.02;

fn convex_shapes(rng: &mut Rng) -> [(&'static str, Shape); 5] {
    let rock: Vec<_> = (0..32).map(|_| direction(rng) * 0.5).collect();
    [
        ("sphere", Shape::sphere(0.5)),
        ("capsule", Shape::capsule(1.5, 0.25)),
        ("box", Shape::cube(1.0)),
        ("drum", Shape::hull(&prism(12, 0.5, 0.5)).unwrap()),
        ("rock", Shape::hull(&rock).unwrap()),
    ]
}

/// Poses in which `b` has come down on `a` until they overlap by half a millimetre: level if `resting`, else at random.
fn touching(rng: &mut Rng, a: &Shape, b: &Shape, resting: bool) -> Vec<Pose> {
    let one = |_| {
        let turn = heft3d_math::rotation_about(direction(rng), if resting { 1e-4 } else { between(rng, 0.0, 3.2) });
        let mut b_in_a = pose(Vector::y() * 1.8 + point(rng, 0.3), turn);
        for _ in 0..4 {
            if let Some((separation, normal)) = deepest(&samples::contacts(a, b, &b_in_a, 3.0)) {
                b_in_a.translation.vector -= normal * (separation + 5e-4);
            }
        }
        b_in_a
    };
    (0..POSES).map(one).collect()
}

fn pair(criterion: &mut Criterion, name: &str, a: &Shape, b: &Shape, resting: bool) {
    // Made only if the filter picks this pair.
    let poses = LazyCell::new(|| touching(&mut Rng::with_seed(3), a, b, resting));
    let (mut group, mut turns) = (criterion.benchmark_group(name), (0..POSES).cycle());
    let (mut caches, mut out) = (vec![PairCache::default(); POSES], Manifolds::default());
    group.bench_function("heft3d", |bencher| {
        let poses = &*poses;
        bencher.iter(|| {
            let turn = turns.next().unwrap();
            collide(a, b, &poses[turn], MARGIN, &mut caches[turn], black_box(&mut out));
        });
    });

    // parry3d reuses the points of a pair that has hardly moved, so it is given one manifold for all the poses.
    let (a, b) = (in_parry(a), in_parry(b));
    let convert = |pose: &Pose| {
        let rotation = parry3d::math::Rotation::from_array(pose.rotation.coords.map(|part| part as f32).into());
        parry3d::math::Pose::from_parts(narrow(&pose.translation.vector), rotation)
    };

    let (mut out, mut workspace) = (Vec::<ContactManifold<(), ()>>::new(), None);
    group.bench_function("parry3d", |bencher| {
        let poses: Vec<_> = poses.iter().map(convert).collect();
        bencher.iter(|| {
            let b_in_a = &poses[turns.next().unwrap()];
            DefaultQueryDispatcher.contact_manifolds(b_in_a, &*a, &*b, MARGIN, &mut out, &mut workspace)
        });
    });
}

fn manifolds(criterion: &mut Criterion) {
    let rng = &mut Rng::with_seed(1);
    let convex = convex_shapes(rng);
    let grounds = [
        ("plane", Shape::plane()),
        ("flat-mesh", terrain(64, 1.0, |_, _| 0.0)),
        ("rough-mesh", terrain(64, 1.0, |_, _| between(rng, -0.15, 0.15))),
    ];
    for (index, (name_b, b)) in convex.iter().enumerate() {
        for (name_a, a) in convex[index..].iter().chain(&grounds) {
            for (style, resting) in [("resting", true), ("tumbling", false)] {
                pair(criterion, &format!("{name_a}+{name_b}/{style}"), a, b, resting);
            }
        }
    }
}

fn rays(criterion: &mut Criterion) {
    let rng = &mut Rng::with_seed(2);
    let ground = ("mesh", terrain(256, 0.01, |_, _| between(rng, -0.005, 0.005)));
    for (name, shape) in convex_shapes(rng).into_iter().chain([ground]) {
        let origins: Vec<_> = (0..4096).map(|_| direction(rng) * 3.0).collect();
        let rays: Vec<_> = origins.iter().map(|origin| (*origin, (point(rng, 0.6) - origin).normalize())).collect();
        let (mut group, mut rays, theirs) =
            (criterion.benchmark_group(format!("ray/{name}")), rays.iter().cycle(), in_parry(&shape));
        group.bench_function("heft3d", |bencher| {
            bencher.iter(|| rays.next().and_then(|(origin, aim)| shape.cast_ray(origin, aim, 10.0)));
        });
        group.bench_function("parry3d", |bencher| {
            let cast = |(origin, aim): &(Vector, Vector)| {
                theirs.cast_local_ray_and_get_normal(&Ray::new(narrow(origin), narrow(aim)), 10.0, true)
            };
            bencher.iter(|| rays.next().and_then(cast));
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(std::time::Duration::from_millis(30))
        .measurement_time(std::time::Duration::from_millis(150))
        .nresamples(2000);
    targets = manifolds, rays
}
criterion_main!(benches);
