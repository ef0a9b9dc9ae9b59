//! Rewinds, saves and replays.

use crate::*;
use heft3d_materials::catalogue::{GRANITE, PINE};
use heft3d_replay::internal::{damage, same_bits};
use heft3d_replay::{LoadOptions, Player, Recorder, Replay, Save, SaveOptions};
use heft3d_voxel::rigid::{Blast, Executor};

const STEPS: u64 = 40;
const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/v1/voxel.h3r");

/// Every command and every event.
fn play(world: &mut VoxelWorld) {
    let ids: Vec<_> = world.all_voxels().map(|grid| grid.id()).collect();
    match world.steps() {
        0 => {
            world.add_body(BodyDesc::fixed().collider(Shape::plane())).unwrap();
            let tower = VoxelsDesc::new(0.2, block([-2, 0, -2], [1, 24, 1])).materials([&*GRANITE, &*PINE]);
            world.add_voxels(tower.least_fragment(2).named("tower").report_hits(1.0)).unwrap();
            world
                .add_voxels(VoxelsDesc::new(0.2, block([0; 3], [2; 3])).at([3.0, 1.0, 0.0]).kind(BodyKind::Dynamic))
                .unwrap();
        }
        3 => world
            .voxels_mut(ids[0])
            .unwrap()
            .fill([2, 20, 0], [9, 20, 0], Cell::SOLID.material(1).fill(99).payload(3))
            .unwrap(),
        6 => world.voxels_mut(ids[0]).unwrap().paste(block([9, 9, 9], [9, 9, 9])).unwrap(),
        12 => world.explode(Blast::tnt([0.3, 2.0, 0.0], 8.0).unwrap()).unwrap(),
        20 => world.voxels_mut(ids[1]).unwrap().carve([3.0, 0.0, 0.0], 9.0).unwrap(),
        25 => world.voxels_mut(ids[1]).unwrap().clear([5, 20, 0]).unwrap(),
        30 => world.shift_origin([1.0, 2.0, 3.0]).unwrap(),
        35 => world.remove_voxels(ids[0]).unwrap(),
        _ => {}
    }
    world.step();
}

#[test]
fn rewinds_saves_and_threads_change_no_bit_and_no_event() {
    let blunder = |world: &mut VoxelWorld| {
        world.explode(Blast::new([0.0, 3.0, 0.0], 1e3, 5.0).carve(0.7)).unwrap();
        world.step();
    };
    let vary = |world: &mut VoxelWorld, step| world.set_executor(Executor::new(1 + step % 3).unwrap());
    same_bits(Default::default(), [STEPS as usize, 1], [play, blunder], vary);
}

#[test]
fn a_save_between_an_edit_and_its_step_loses_no_collapse_and_no_event() {
    let (mut world, id) = with(VoxelsDesc::new(0.2, block([0; 3], [0, 24, 0])));
    world.explode(Blast::new([0.1, 4.0, 0.1], 0.0, 1.0).carve(0.2)).unwrap();
    world.voxels_mut(id).unwrap().clear([0, 5, 0]).unwrap();
    let mut loaded = Save::of(&world).unwrap().load::<VoxelWorld>().unwrap().world;
    let events = run(&mut world, 1);
    assert_eq!((events.len(), run(&mut loaded, 1), loaded.digest()), (2, events, world.digest()));
}

#[test]
#[ignore = "it writes the fixture, which never changes once it is released"]
fn write_the_fixture() {
    let mut world = VoxelWorld::default();
    let mut recorder = Recorder::start(&mut world, Vec::new(), &SaveOptions::default().keyframe_interval(13)).unwrap();
    for _ in 0..STEPS {
        play(&mut world);
        recorder.note(&mut world);
    }
    std::fs::write(FIXTURE, recorder.finish(&mut world).unwrap()).unwrap();
}

#[test]
fn a_version_1_replay_opens_at_its_keyframes_and_plays_every_command() {
    let replay = Replay::from_bytes(std::fs::read(FIXTURE).unwrap()).unwrap();
    let mut player = Player::<VoxelWorld>::new(&replay, &LoadOptions::default()).unwrap();
    for (step, count) in [(12, 2), (13, 3), (STEPS, 2)] {
        player.seek(step).unwrap();
        let arm = Cell::SOLID.material(1).fill(99).payload(3);
        assert_eq!(player.world().all_voxels().count(), count);
        assert!(player.world().all_voxels().any(|grid| grid.cells().get([9, 20, 0]) == arm));
    }
}

#[test]
fn a_damaged_save_is_refused_or_steps_safely() {
    let (mut world, id) = with(VoxelsDesc::new(0.2, block([15, 0, 0], [16, 3, 0])));
    world.explode(Blast::new([3.2, 0.5, 0.1], 1.0, 1.0).carve(0.15)).unwrap();
    world.voxels_mut(id).unwrap().clear([15, 0, 0]).unwrap();
    let mut random = Random::new(1);
    let is_finite = |world: &VoxelWorld| assert!(world.all_voxels().all(|it| it.centre_of([0; 3]).norm().is_finite()));
    assert!(damage(&world, "voxel", || random.below(256) as u8, is_finite) > 50);
}
