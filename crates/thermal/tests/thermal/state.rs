use crate::*;
use heft3d_replay::internal::{damage, same_bits};
use heft3d_replay::{LoadOptions, Player, Recorder, Replay, SaveOptions};

const STEPS: u64 = 90;

/// One step of a script that uses every command that a list of shapes can have.
fn play(world: &mut ThermalWorld) {
    if world.steps() == 0 {
        world.set_heat_settings(HeatSettings::default().speed(30.0).interval(0.03)).unwrap();
        for place in 0..12 {
            let material = [&*STRAW, &PINE, &GRANITE, &ETHANOL][place % 4];
            add(
                world,
                material,
                Shape::cuboid([0.2, 0.1, 0.3]),
                [0.25 * (place / 2) as f64, 0.1 * (place % 2) as f64, 0.0],
            );
        }
        world.add_source(SourceDesc::brazier().at([0.0, -0.1, 0.0])).unwrap();
    }
    let (solids, source): (Vec<_>, _) = (world.solids().map(|it| it.0).collect(), world.sources().next());
    match world.steps() {
        3 => world.heat_mut(solids[6]).unwrap().hold_temperature(1000.0),
        5 => world.heat_mut(solids[10]).unwrap().set_temperature(500.0),
        9 => world.heat_mut(solids[11]).unwrap().ignite_at([1.25, 0.2, 0.0]),
        12 => world.heat_mut(solids[9]).unwrap().add_heat_at(1e4, [1.0, 0.2, 0.0]),
        20 => world.shift_origin([0.0, 0.0, 0.01]),
        30 => world.heat_mut(solids[1]).unwrap().add_water_at(0.01, [0.0, 0.2, 0.0]),
        40 => world.set_source(source.unwrap(), SourceDesc::beam(4e4, 0.2, [0.0, -1.0, 0.0]).at([0.5, 0.5, 0.0])),
        45 => world.heat_mut(solids[2]).unwrap().carry(SourceDesc::flame(3e4, 0.05).lasting(100.0)).map(drop),
        55 => world.move_solid(solids[5], [0.5, 0.3, 0.0]),
        60 => world.heat_mut(solids[1]).unwrap().put_out(),
        70 => world.remove_source(source.unwrap()),
        80 => world.remove_solid(solids[0]),
        _ => Ok(()),
    }
    .unwrap();
    world.step();
}

#[test]
fn threads_rewinds_saves_and_replays_change_no_bit() {
    let blunder = |world: &mut ThermalWorld| {
        let bale = add(world, &STRAW, Shape::cube(0.5), [0.5, 0.0, 0.3]);
        world.heat_mut(bale).unwrap().ignite().unwrap();
        (0..3).for_each(|_| world.step());
    };
    let vary = |world: &mut ThermalWorld, step: usize| world.set_executor(Executor::new(1 + step % 3).unwrap());
    same_bits(Default::default(), [STEPS as usize, 7], [play, blunder], vary);
}

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/v1/thermal.h3r");

#[test]
#[ignore = "it writes the fixture, which never changes once it is released"]
fn write_the_fixture() {
    let (mut world, options) = (ThermalWorld::default(), SaveOptions::default().keyframe_interval(50));
    let mut recorder = Recorder::start(&mut world, Vec::new(), &options).unwrap();
    while world.steps() < STEPS {
        play(&mut world);
        recorder.note(&mut world);
    }
    std::fs::write(FIXTURE, recorder.finish(&mut world).unwrap()).unwrap();
}

#[test]
fn a_version_1_replay_opens_at_its_keyframe_and_plays_every_command() {
    let replay = Replay::from_bytes(std::fs::read(FIXTURE).unwrap()).unwrap();
    let mut player = Player::<ThermalWorld>::new(&replay, &LoadOptions::default()).unwrap();
    for (step, solids, sources) in [(49, 12, 2), (50, 12, 2), (STEPS, 11, 1)] {
        player.seek(step).unwrap();
        let world = player.world();
        assert_eq!((world.solids().count(), world.sources().count()), (solids, sources));
        assert!(!world.fires().is_empty() && world.surface_patches().iter().any(|patch| patch.char_depth > 0.0));
        assert_eq!(world.heat_held(), world.heat_budget().total());
    }
}

#[test]
fn a_damaged_save_is_refused_or_steps_safely() {
    let mut world = world();
    let (wood, _) = (
        add(&mut world, &PINE, Shape::cube(0.2), [0.0; 3]),
        add(&mut world, &STEEL, Shape::sphere(0.1), [0.2, 0.0, 0.0]),
    );
    world.heat_mut(wood).unwrap().ignite_at([0.1, 0.0, 0.0]).unwrap();
    world.add_source(SourceDesc::torch()).unwrap();
    run(&mut world, 0.3);
    let mut random = heft3d_math::Random::new(1);
    let is_finite = |world: &ThermalWorld| assert!(world.surface_patches().iter().all(|it| it.temperature.is_finite()));
    assert!(damage(&world, "thermal", || random.below(256) as u8, is_finite) > 100);
}
