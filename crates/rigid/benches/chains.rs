//! The time for a step of a swinging chain, by its number of links, as an articulation and with plain joints.

use criterion::{BatchSize, BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use heft3d_rigid::{BodyDesc, Error, JointDesc, RigidWorld, Settings, Shape};

const STEPS: u64 = 120;

/// It is 5 m long, and has a fifth of the mass of the weight at its end. It starts 37° from hanging.
fn chain(links: u32, articulated: bool) -> Result<RigidWorld, Error> {
    let (mut world, pitch, mut last) =
        (RigidWorld::new(Settings::default().sleep(false))?, 5.0 / f64::from(links), None);
    let at = |way: f64| [0.6 * pitch * way, -0.8 * pitch * way, 0.0];
    for link in 0..links {
        let mass = if link + 1 == links { 100.0 } else { 4.0 * pitch };
        let body = BodyDesc::dynamic().at(at(f64::from(link) + 0.5)).mass(mass).collider(Shape::sphere(0.3 * pitch));
        let body = world.add_body(body)?;
        let joint = JointDesc::ball(last.replace(body), body, at(link.into()));
        world.add_joint(if articulated { joint.articulated() } else { joint })?;
    }
    Ok(world)
}

fn chains(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("chain");
    for (name, articulated) in [("articulation", true), ("plain", false)] {
        for links in [20, 200] {
            group.sample_size(10).throughput(Throughput::Elements(STEPS * u64::from(links)));
            group.bench_function(BenchmarkId::new(name, links), |bencher| {
                let swing = |world: &mut RigidWorld| (0..STEPS).for_each(|_| world.step());
                bencher.iter_batched_ref(|| chain(links, articulated).unwrap(), swing, BatchSize::PerIteration);
            });
        }
    }
}

criterion_group!(benches, chains);
criterion_main!(benches);
