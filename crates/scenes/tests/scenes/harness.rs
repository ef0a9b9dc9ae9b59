//! Takes every scene, now and later, through rollback, saves and replays. Each must give the straight run's digests.

use crate::digests;
use heft3d::replay::internal::with_revision;
use heft3d::replay::{LoadOptions, Player, Recorder, Replay, Rollback, Save, SaveOptions, compare};
use heft3d::{Executor, SIMULATION_REVISION, Simd, Simulation, World};
use heft3d_scenes::{Scene, Size};

/// The steps between interruptions: a prime, so that it falls on every phase of a script.
const INTERVAL: u64 = 7;

#[test]
fn a_scene_goes_on_from_a_save_in_a_fresh_world_with_other_threads_and_lanes() {
    for scene in Scene::all() {
        let (expected, mut world) = (digests(scene, |_| {}), scene.build(Size::Small).unwrap());
        let machines: Vec<_> = Simd::available().zip([2, 1, 3].into_iter().cycle()).collect();
        for (step, &digest) in (0_u64..).zip(&expected) {
            if step.is_multiple_of(INTERVAL) {
                let save = Save::of(&world).unwrap();
                let loaded = Save::from_bytes(save.bytes()).unwrap().load::<World>().unwrap();
                assert!(loaded.report.exact, "{} at {step}: {:#?}", scene.name(), compare(&world, &loaded.world));
                assert!(Save::of(&loaded.world).unwrap() == save, "{} at {step}", scene.name());
                let (simd, threads) = machines[(step / INTERVAL) as usize % machines.len()];
                world = loaded.world;
                world.set_simd(simd);
                world.set_executor(Executor::new(threads).unwrap());
            }
            assert_eq!(world.digest(), digest, "{} at {step}", scene.name());
            scene.step(&mut world).unwrap();
        }
    }
}

/// Each stretch is first played wrongly, with a body or a water gone, and the recorder sees that too.
#[test]
fn a_scene_recorded_under_rollback_replays_and_seeks_without_its_script() {
    for scene in Scene::all() {
        let (expected, mut world) = (digests(scene, |_| {}), scene.build(Size::Small).unwrap());
        let last = scene.steps(Size::Small);
        let mut recorder =
            Recorder::start(&mut world, Vec::new(), &SaveOptions::default().keyframe_interval(last / 3)).unwrap();
        let mut ring = Rollback::new(4).unwrap();
        ring.keep(&world);
        for step in 0..last {
            if step.is_multiple_of(INTERVAL) {
                match world.bodies().last().map(|body| body.id()) {
                    Some(body) => world.remove_body(body).unwrap(),
                    None => world.remove_water(world.waters().last().unwrap().id()).unwrap(),
                }
                for _ in 0..2 {
                    world.step();
                    ring.keep(&world);
                    recorder.note(&mut world);
                }
                ring.rewind(&mut world, step).unwrap();
            }
            scene.step(&mut world).unwrap();
            assert_eq!(world.digest(), expected[step as usize + 1], "{} at {step}", scene.name());
            ring.keep(&world);
            recorder.note(&mut world);
            recorder.confirm(&mut world, step.saturating_sub(2)).unwrap();
        }
        let replay = Replay::from_bytes(recorder.finish(&mut world).unwrap()).unwrap();
        let mut player = Player::<World>::new(&replay, &LoadOptions::default()).unwrap();
        player.world_mut().set_executor(Executor::new(2).unwrap());
        let verification = player.verify().unwrap();
        assert!(verification.passed() && verification.played.digests > last, "{}: {verification:?}", scene.name());
        for step in [last / 2, 1, last, last / 3 + 1] {
            player.seek(step).unwrap();
            assert_eq!(player.world().digest(), expected[step as usize], "{} at {step}", scene.name());
        }
    }
}

#[test]
fn a_scenes_journal_applies_in_one_piece() {
    for scene in Scene::all() {
        let [mut world, mut replayed] = [(); 2].map(|()| scene.build(Size::Small).unwrap());
        world.journal().set_recording(true);
        (0..scene.steps(Size::Small)).for_each(|_| scene.step(&mut world).unwrap());
        replayed.apply_journal(world.journal().drain()).unwrap();
        (replayed.steps()..world.steps()).for_each(|_| replayed.step());
        assert_eq!(replayed.digest(), world.digest(), "{}", scene.name());
    }
}

#[test]
fn a_scene_saved_by_another_revision_keeps_all_that_can_be_observed_and_goes_on_nearby() {
    for scene in Scene::all() {
        let mut world = scene.build(Size::Small).unwrap();
        (0..scene.steps(Size::Small) * 3 / 4).for_each(|_| scene.step(&mut world).unwrap());
        let old = with_revision(Save::of(&world).unwrap().bytes(), SIMULATION_REVISION - 1).unwrap();
        let mut loaded = Save::from_bytes(old).unwrap().load::<World>().unwrap();
        assert!(loaded.report.other_revision && !loaded.report.exact && loaded.report.losses.is_empty());
        let seen: Vec<_> = compare(&world, &loaded.world).into_iter().filter(|it| !it.history).collect();
        assert!(seen.is_empty(), "{}: {seen:#?}", scene.name());

        world.step();
        loaded.world.step();
        for (a, b) in world.bodies().zip(loaded.world.bodies()) {
            // The impulses that were dropped are in proportion to how violently it moves.
            let tolerance = 0.03 + 0.1 * a.linear_velocity().norm() / world.settings().rate;
            assert!((a.position() - b.position()).norm() < tolerance, "{}: {:?}", scene.name(), a.id());
            assert!(!a.is_asleep() || b.is_asleep() || !world.events().is_empty(), "{}: {:?}", scene.name(), a.id());
        }
    }
}
