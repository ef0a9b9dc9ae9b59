//! What every built-in scene must do.

mod allocation;
mod fixture;
mod harness;
mod soak;

use heft3d::{Checkpoint, Executor, Simd, World};
use heft3d_scenes::{Scene, Size, validation};

/// The digest before each step, and after the last.
fn digests(scene: &Scene, set_up: impl FnOnce(&mut World)) -> Vec<u64> {
    let mut world = scene.build(Size::Small).unwrap();
    set_up(&mut world);
    let mut digests = vec![world.digest()];
    for _ in 0..scene.steps(Size::Small) {
        scene.step(&mut world).unwrap();
        digests.push(world.digest());
    }
    digests
}

#[test]
fn every_measurement_is_in_its_band() {
    let failed: Vec<_> = validation::measure().unwrap().into_iter().filter(|row| !row.passes()).collect();
    assert!(failed.is_empty(), "{failed:#?}");
}

#[test]
fn lanes_and_threads_change_no_digest() {
    for scene in Scene::all() {
        let expected = digests(scene, |_| {});
        for (simd, threads) in Simd::available().zip([2, 3, 1, 5].into_iter().cycle()) {
            let found = digests(scene, |world| {
                world.set_simd(simd);
                world.set_executor(Executor::new(threads).unwrap());
            });
            assert_eq!(
                found.iter().zip(&expected).position(|(a, b)| a != b),
                None,
                "{}, {simd}, {threads} threads",
                scene.name()
            );
        }
    }
}

#[test]
fn a_rewind_at_every_step_runs_on_to_the_digests_of_the_straight_run() {
    for scene in Scene::all() {
        let (expected, mut world) = (digests(scene, |_| {}), scene.build(Size::Small).unwrap());
        let mut ring: [Checkpoint<World>; 4] = Default::default();
        for newest in 0..scene.steps(Size::Small) as usize {
            ring[newest % 4].retake(&world);
            let oldest = newest.saturating_sub(3);
            world.rewind(&ring[oldest % 4]).unwrap();
            for (step, digest) in expected.iter().enumerate().take(newest + 1).skip(oldest) {
                assert_eq!(world.digest(), *digest, "{} at step {step}", scene.name());
                scene.step(&mut world).unwrap();
            }
        }
        assert_eq!(Some(&world.digest()), expected.last());
    }
}

#[test]
fn a_checkpoint_carries_on_in_a_world_that_held_another_scene() {
    let mut other = World::default();
    for scene in Scene::all() {
        let (mut world, half) = (scene.build(Size::Small).unwrap(), scene.steps(Size::Small) / 2);
        (0..half).for_each(|_| scene.step(&mut world).unwrap());
        other.rewind(&world.checkpoint()).unwrap();
        for world in [&mut world, &mut other] {
            (0..half).for_each(|_| scene.step(world).unwrap());
        }
        assert_eq!(other.digest(), world.digest(), "{}", scene.name());
    }
}
