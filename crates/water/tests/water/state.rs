use crate::*;
use heft3d_replay::internal::{damage, same_bits};
use heft3d_replay::{LoadOptions, Player, Recorder, Replay, SaveOptions};

const STEPS: u64 = 90;

/// One step of a script that uses every command.
fn play(world: &mut WaterWorld) {
    let step = world.steps();
    if step == 0 {
        let cliff = Shallow::new([40, 19], 0.25).bed(|x, z| if x < -2.0 { 1.5 } else { 0.02 * z }).level(0.6);
        world
            .add_water(cliff.depths(|x, _| if x < -2.0 { 0.3 } else { 0.0 }).edge(Side::LowX, Edge::Inflow(1.0)))
            .unwrap();
        world.add_water(WaterDesc::new(Sea::pool([4.0; 3]).wave(Wave::new(0.2, 3.0))).at([20.0, 0.0, 0.0])).unwrap();
        let oil = Liquid::of(&heft3d_materials::catalogue::OLIVE_OIL).unwrap();
        world.add_water(WaterDesc::new(Vessel::cylinder(0.4, 0.2).filled(0.9).on(2_u64)).liquid(oil)).unwrap();
        world.add_water(Sea::pool([0.1; 3])).unwrap();
    }
    let ids: Vec<_> = world.waters().map(|water| water.id()).collect();
    let ([grid, sea, cup], conduit) = ([ids[0], ids[1], ids[2]], world.conduits().next());
    let mut edit = world.water_mut([grid, sea, cup][usize::from(step > 11) + usize::from(step > 14)]).unwrap();
    match step {
        1 => edit.pour([1.0, 0.0, 0.0], 0.5, 0.1),
        2 => edit.draw_off([2.0, 0.0, 0.0], 0.5, 0.05),
        3 => edit.set_properties(Properties::default().rain(1e-4)),
        4 => edit.set_edge(Side::HighX, Edge::Level(0.7)),
        5 => edit.flood([3.0, 0.0, 0.0], 0.62),
        6 => edit.set_bed(Rectangle::all([30, 3], [2, 2], 0.3)),
        7 => edit.set_roughness(Rectangle::all([0, 0], [5, 5], 0.1)),
        8 => edit.set_walls(Rectangle::all([25, 14], [1, 4], true)),
        9 => edit.set_depths(Rectangle::all([35, 0], [2, 1], 0.9)),
        10 => edit.set_flows(Rectangle::all([33, 9], [2, 2], [0.5, -0.5])),
        11 => edit.set_edge(Side::HighZ, Edge::Open),
        12 => edit.set_current([0.3, 0.0]),
        13 => edit.set_waves(Wave::wind_sea(2.0, 0.0, 1)),
        14 => edit.set_filter(3, 3),
        15 => edit.set_temperature(330.0),
        16 => edit.set_pose(heft3d_math::pose([0.0, 1.5, 0.0], rotation_about(Vector::x(), 0.6))),
        17 => edit.set_liquid(Liquid::default()),
        18 => world
            .add_conduit(ConduitDesc::pipe(End::water(cup, [0.0; 3]), End::water(sea, [0.0; 3]), 1.0, 0.02))
            .map(drop),
        19 => world.set_air(Air::default().wind(Wind::steady([5.0, 0.0, 0.0]))),
        20 => world.shift_origin([0.0, 0.0, 0.01]),
        60 => world.set_conduit(
            conduit.unwrap(),
            ConduitDesc::weir(grid, [0.0, 0.5, 0.0], 0.3).to(End::spout([0.0, 2.0, 0.0], [1.0, 0.0, 0.0])),
        ),
        70 => world.remove_conduit(conduit.unwrap()),
        80 => world.remove_water(ids[3]),
        _ => Ok(()),
    }
    .unwrap();
    let mut bodies = [(1, Shape::sphere(0.3), 0.0), (2, Shape::cube(0.5), 3.0), (3, Shape::capsule(0.8, 0.2), 20.0)]
        .map(|(key, shape, x)| Floater::new(key, shape, 500.0, [x, 1.2 - 0.02 * step as f64, 0.0]));
    bodies.iter_mut().for_each(|body| body.proxy.linear_velocity = Vector::new(0.01 * step as f64, -3.0, 0.0));
    host(world, &mut bodies);
    assert_balanced(world);
}

#[test]
fn lanes_threads_rewinds_saves_and_replays_change_no_bit() {
    let blunder = |world: &mut WaterWorld| {
        let first = world.waters().map(|water| water.id()).next();
        first.into_iter().for_each(|first| world.remove_water(first).unwrap());
        world.add_water(Shallow::new([20; 2], 1.0).depths(|x, _| x.abs())).unwrap();
        world.step();
    };
    let vary = |world: &mut WaterWorld, step: usize| {
        world.set_simd(Simd::available().nth(step / 7 % Simd::available().count()).unwrap());
        world.set_executor(Executor::new(1 + step % 3).unwrap());
    };
    same_bits(Default::default(), [STEPS as usize, 7], [play, blunder], vary);
}

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/v1/water.h3r");

#[test]
#[ignore = "it writes the fixture, which never changes once it is released"]
fn write_the_fixture() {
    let mut world = WaterWorld::default();
    let mut recorder = Recorder::start(&mut world, Vec::new(), &SaveOptions::default().keyframe_interval(50)).unwrap();
    for _ in 0..STEPS {
        play(&mut world);
        recorder.note(&mut world);
    }
    std::fs::write(FIXTURE, recorder.finish(&mut world).unwrap()).unwrap();
}

#[test]
fn a_version_1_replay_opens_at_its_keyframe_and_plays_every_command() {
    let replay = Replay::from_bytes(std::fs::read(FIXTURE).unwrap()).unwrap();
    let mut player = Player::<WaterWorld>::new(&replay, &LoadOptions::default()).unwrap();
    for (step, waters, conduits) in [(49, 4, 1), (50, 4, 1), (STEPS, 3, 0)] {
        player.seek(step).unwrap();
        let all = player.world();
        assert_eq!((all.waters().count(), all.conduits().count()), (waters, conduits));
        assert!(all.waters().next().unwrap().cell([25, 15]).unwrap().wall && !all.parcels().is_empty());
        assert_balanced(player.world());
    }
}

#[test]
fn a_damaged_save_is_refused_or_steps_safely() {
    let mut world = WaterWorld::default();
    let grid = world
        .add_water(Shallow::new([3, 2], 0.5).bed(|x, _| if x < -0.3 { 2.0 } else { 0.0 }).depths(|_, _| 0.5))
        .unwrap();
    let cup = world.add_water(Vessel::tank([1.0; 3]).filled(0.5).on(1_u64)).unwrap();
    world.add_water(Sea::pool([1.0; 3]).wave(Wave::new(0.1, 2.0))).unwrap();
    world.add_conduit(ConduitDesc::pipe(End::water(cup, [0.0; 3]), End::water(grid, [0.0; 3]), 1.0, 0.1)).unwrap();
    host(&mut world, &mut [Floater::new(1, Shape::cube(0.2), 500.0, [0.5, 0.4, 0.0])]);
    let mut random = heft3d_math::Random::new(1);
    let is_finite = |world: &WaterWorld| assert!(world.parcels().iter().all(|it| it.position.norm().is_finite()));
    assert!(damage(&world, "water", || random.below(256) as u8, is_finite) > 100);
}
