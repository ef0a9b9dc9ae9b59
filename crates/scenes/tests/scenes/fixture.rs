//! The version 1 save and replay that hold every subsystem at once, which every later release must open whole.
//!
//! The save has a note of what a user could read from the world that it was written from. No digest is asked for, so the solvers
//! and the scene are free to change.

use heft3d::World;
use heft3d::replay::internal::with_revision;
use heft3d::replay::{LoadOptions, Player, Recorder, Replay, Save, SaveOptions};
use heft3d_scenes::{Scene, Size};

const STEM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/v1/every-subsystem");
const STEPS: u64 = 240;

/// For each subsystem, how many things it has, and a sum of their figures.
fn census(world: &World) -> Vec<(&'static str, usize, f64)> {
    let tally = |name, figures: &mut dyn Iterator<Item = f64>| {
        figures.fold((name, 0, 0.0), |(name, count, sum), figure| (name, count + 1, sum + figure))
    };
    vec![
        tally("bodies", &mut world.bodies().map(|it| it.position().sum() + it.linear_velocity().sum())),
        tally("joints", &mut world.joints().map(|it| it.frames()[0].translation.vector.sum())),
        tally("characters", &mut world.characters().map(|it| it.position().sum() + it.wished_velocity().sum())),
        tally("wheels", &mut world.vehicles().flat_map(|it| it.wheels().map(|it| it.spin()).collect::<Vec<_>>())),
        tally("bones", &mut world.ragdolls().flat_map(|it| it.poses()).map(|it| it.translation.vector.sum())),
        tally("voxels", &mut world.all_voxels().map(|it| it.cells().len() as f64)),
        tally("soft", &mut world.softs().flat_map(|it| it.positions()).map(|it| it.sum())),
        tally("attachments", &mut world.attachments().map(|it| world.attachment(it).unwrap().vertex.into())),
        tally("water", &mut world.waters().filter_map(|it| it.volume()).map(|it| it.cubic_metres())),
        tally("liquid", &mut world.liquids().flat_map(|it| it.positions()).map(|it| it.sum())),
        tally("particles", &mut world.all_particles().flat_map(|it| it.positions()).map(|it| it.sum())),
        tally("heat", &mut world.surface_patches().into_iter().map(|it| it.temperature)),
    ]
}

fn assert_is_as_noted(world: &World, save: &Save) {
    for (name, count, sum) in census(world) {
        let (noted_count, noted_sum) = save.summary().notes[name].split_once(' ').unwrap();
        assert!(count > 0 && count == noted_count.parse::<usize>().unwrap(), "{count} {name}");
        assert!((sum / noted_sum.parse::<f64>().unwrap() - 1.0).abs() < 1e-6, "the {name} come to {sum}");
    }
}

#[test]
#[ignore = "it writes the fixtures, which never change once they are released"]
fn write_the_fixtures() {
    let scene = Scene::named("showcase").unwrap();
    let mut world = scene.build(Size::Small).unwrap();
    let mut recorder = Recorder::start(&mut world, Vec::new(), &SaveOptions::default()).unwrap();
    for _ in 0..STEPS {
        scene.step(&mut world).unwrap();
        recorder.record(&mut world).unwrap();
    }
    std::fs::write(format!("{STEM}.h3r"), recorder.finish(&mut world).unwrap()).unwrap();
    let note = |options: SaveOptions, (name, count, sum)| options.note(name, format!("{count} {sum}"));
    let options = census(&world).into_iter().fold(SaveOptions::default(), note);
    Save::with(&world, &options).unwrap().write(format!("{STEM}.h3s")).unwrap();
}

#[test]
fn a_version_1_save_and_replay_of_every_subsystem_open_whole_under_this_solver_and_a_later_one() {
    let [save, replay] = ["h3s", "h3r"].map(|ending| std::fs::read(format!("{STEM}.{ending}")).unwrap());
    let later = [&save, &replay].map(|bytes| with_revision(bytes, 0).unwrap());
    for [save, replay] in [[save, replay], later] {
        let (save, replay) = (Save::from_bytes(save).unwrap(), Replay::from_bytes(replay).unwrap());
        let mut loaded = save.load::<World>().unwrap();
        assert_eq!(loaded.report.losses, [""; 0]);
        assert_is_as_noted(&loaded.world, &save);
        loaded.world.step();

        let mut player = Player::<World>::new(&replay, &LoadOptions::default()).unwrap();
        while let Some(played) = player.advance().unwrap() {
            assert_eq!(played.skipped, []);
        }
        assert_eq!(player.steps(), STEPS);
        assert_is_as_noted(player.world(), &save);
    }
}
