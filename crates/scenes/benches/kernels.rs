//! The time of single stages of a step, of rays and of a checkpoint, each on the scene that leans on it most.

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use heft3d::math::Random;
use heft3d::rigid::{Hooks, Profile, Stage};
use heft3d::{Checkpoint, Ray, Simd, World};
use heft3d_scenes::{Scene, Size};
use std::time::Duration;

fn after(scene: &str, steps: u32) -> World {
    let mut world = Scene::named(scene).unwrap().build(Size::Full).unwrap();
    (0..steps).for_each(|_| world.step());
    world
}

/// Takes the world's next step again and again, and gives the time that these stages took.
fn repeat(world: &mut World, stages: &[Stage], times: u64) -> Duration {
    let (mut start, mut profile) = (Checkpoint::default(), Profile::default());
    start.retake(world);
    for _ in 0..times {
        world.step_with(Hooks::default().profile(&mut profile)).unwrap();
        world.rewind(&start).unwrap();
    }
    profile.stages().filter(|(stage, _)| stages.contains(stage)).map(|(_, time)| time).sum()
}

fn blocks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    for (name, scene) in [("contacts", "many-pyramids"), ("joints", "joint-grid")] {
        let mut world = after(scene, 10);
        for simd in Simd::available() {
            world.set_simd(simd);
            group.sample_size(10).bench_function(BenchmarkId::new(name, simd), |bencher| {
                bencher.iter_custom(|times| repeat(&mut world, &[Stage::Solve], times));
            });
        }
    }
}

fn pile(criterion: &mut Criterion) {
    let (mut group, mut world) = (criterion.benchmark_group("pile"), after("small-pile", 70));
    for (name, stages) in [("broad", &[Stage::BroadPhase, Stage::Refit][..]), ("narrow", &[Stage::NarrowPhase])] {
        group.sample_size(10).bench_function(name, |bencher| {
            bencher.iter_custom(|times| repeat(&mut world, stages, times));
        });
    }
    let (mut random, mut checkpoint) = (Random::new(1), Checkpoint::default());
    group.bench_function("ray", |bencher| {
        bencher.iter(|| world.cast_ray(Ray::new([0.0, 20.0, 0.0], random.direction() - heft3d::Vector::y() * 2.0)));
    });
    group.bench_function("checkpoint", |bencher| bencher.iter(|| checkpoint.retake(&world)));
}

criterion_group!(benches, blocks, pile);
criterion_main!(benches);
