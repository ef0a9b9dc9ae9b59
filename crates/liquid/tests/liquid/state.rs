use crate::*;
use heft3d_materials::Material;
use heft3d_replay::{LoadOptions, Player, Recorder, Replay, Save, SaveOptions, compare};

const STEPS: u64 = 24;

/// One step of a script that uses every command. At a spacing of 3 cm it has several tiles.
fn play(world: &mut LiquidWorld, spacing: f64) {
    let step = world.steps();
    if step == 0 {
        let jet = Emitter::new([0.1, 0.4, 0.1], [0.5, -1.0, 0.2], 0.01);
        world.add_liquid(water(spacing, [0.0; 3], [0.3, 0.2, 0.3]).vorticity(3.0).emitter(jet).named("pool")).unwrap();
        let oil = LiquidDesc::new(Liquid::of(&Material::named("olive-oil").unwrap()).unwrap(), spacing);
        world.add_liquid(oil.fill(Region::between([0.3, 0.0, 0.0], [0.5, 0.1, 0.3]))).unwrap();
        world.add_liquid(water(0.1, [2.0; 3], [2.2; 3])).unwrap();
    }
    let [pool, oil] = [0, 1].map(|place| world.liquids().nth(place).unwrap().id());
    let (last, ball) = (world.liquids().nth(2).map(|it| it.id()), Region::new(Shape::sphere(0.1)));
    match step {
        1 => world.liquid_mut(oil).unwrap().edit_properties(|it| it.liquid = it.liquid.at(350.0).unwrap()),
        2 => world.liquid_mut(oil).unwrap().fill(ball.at([0.4, 0.2, 0.15]), [0.0, -1.0, 0.0]),
        3 => world.liquid_mut(pool).unwrap().scoop(ball),
        4 => world.liquid_mut(pool).unwrap().add_velocity(ball.at([0.2; 3]), [3.0, 0.0, 0.0]),
        5 => world.liquid_mut(pool).unwrap().set_drains([ball.at([0.0, 0.0, 0.3])]),
        6 => world.liquid_mut(oil).unwrap().wake(),
        7 => world.shift_origin([0.0, -0.001, 0.0]),
        15 => world.liquid_mut(pool).unwrap().set_emitters([Emitter::new([0.2, 0.5, 0.2], [0.0, -2.0, 0.0], 0.01)]),
        18 => world.remove_liquid(last.unwrap()),
        _ => Ok(()),
    }
    .unwrap();
    Block::new([0.1; 3], 300.0, [0.2, 0.25 - 0.005 * step as f64, 0.15]).step(world, &tank([0.5, 1.0, 0.3]));
}

fn digests(mut world: LiquidWorld, mut between: impl FnMut(&mut LiquidWorld)) -> Vec<u64> {
    let step = |_| {
        play(&mut world, 0.03);
        between(&mut world);
        world.digest()
    };
    (0..STEPS).map(step).collect()
}

#[test]
fn lanes_threads_rewinds_saves_and_cosmetic_liquids_change_no_digest() {
    let expected = digests(LiquidWorld::default(), |_| {});
    for (simd, threads) in Simd::available().zip([2, 3, 1, 5].into_iter().cycle()) {
        let mut world = LiquidWorld::default();
        world.set_simd(simd);
        world.set_executor(Executor::new(threads).unwrap());
        assert_eq!(digests(world, |_| {}), expected, "{simd}");
    }
    let interrupt = |world: &mut LiquidWorld| match world.steps() % 4 {
        0 => {
            let loaded = Save::from_bytes(Save::of(world).unwrap().bytes()).unwrap().load::<LiquidWorld>().unwrap();
            assert_eq!(compare(world, &loaded.world), []);
            *world = loaded.world;
        }
        1 => _ = world.add_liquid(water(0.03, [0.1; 3], [0.2; 3]).cosmetic(true)).unwrap(),
        _ => {
            let before = world.checkpoint();
            play(world, 0.03);
            world.step();
            world.rewind(&before).unwrap();
        }
    };
    assert_eq!(digests(LiquidWorld::default(), interrupt), expected);
}

#[test]
fn cosmetic_liquid_pushes_nothing_and_waits_through_a_rollback() {
    let (mut world, spray) = with(LiquidWorld::default(), water(0.05, [0.0, 0.2, 0.0], [0.1, 0.3, 0.1]).cosmetic(true));
    let (start, none) = (world.checkpoint(), Surroundings::default());
    for _ in 0..20 {
        assert_eq!(Block::new([1.0, 0.1, 1.0], 100.0, [0.0; 3]).step(&mut world, &none), Vector::zeros());
    }
    let place = middle(&world, spray);
    assert!(place.y > 0.05);
    world.shift_origin([5.0, 0.0, 0.0]).unwrap();
    world.rewind(&start).unwrap();
    run(&mut world, &none, 20);
    assert_near((middle(&world, spray) - place).norm(), 0.0, 1e-9);
    world.step();
    assert!(middle(&world, spray).y < place.y);
}

#[test]
fn warm_steps_allocate_nothing() {
    let (mut world, walls) = (LiquidWorld::default(), tank([0.5, 1.0, 0.3]));
    (0..6).for_each(|_| play(&mut world, 0.03));
    let start = world.checkpoint();
    let counts = [(); 2].map(|()| {
        world.rewind(&start).unwrap();
        allocation_counter::measure(|| run(&mut world, &walls, 20)).count_total
    });
    assert_eq!(counts[1], 0, "{counts:?}");
}

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/v1/liquid.h3r");

fn record() -> (Vec<u8>, u64) {
    let mut world = LiquidWorld::default();
    let mut recorder = Recorder::start(&mut world, Vec::new(), &SaveOptions::default().keyframe_interval(13)).unwrap();
    for _ in 0..STEPS {
        play(&mut world, 0.1);
        recorder.note(&mut world);
    }
    (recorder.finish(&mut world).unwrap(), world.digest())
}

#[test]
fn a_replay_needs_no_host() {
    let (bytes, digest) = record();
    let replay = Replay::from_bytes(bytes).unwrap();
    let mut player = Player::<LiquidWorld>::new(&replay, &LoadOptions::default()).unwrap();
    assert!(player.verify().unwrap().passed());
    assert_eq!(player.world().digest(), digest);
}

#[test]
#[ignore = "it writes the fixture, which never changes once it is released"]
fn write_the_fixture() {
    std::fs::write(FIXTURE, record().0).unwrap();
}

#[test]
fn a_version_1_replay_opens_at_its_keyframe_and_plays_every_command() {
    let replay = Replay::from_bytes(std::fs::read(FIXTURE).unwrap()).unwrap();
    let mut player = Player::<LiquidWorld>::new(&replay, &LoadOptions::default()).unwrap();
    for (step, count) in [(12, 3), (13, 3), (STEPS, 2)] {
        player.seek(step).unwrap();
        let all: Vec<_> = player.world().liquids().collect();
        assert_eq!((all.len(), all[0].name(), all[0].drains().len()), (count, Some("pool"), 1));
        assert_eq!(all[1].properties().liquid.temperature(), 350.0);
    }
}

#[test]
fn a_damaged_save_is_refused_or_steps_safely() {
    let jet = Emitter::new([0.0, 0.5, 0.0], [0.0, -1.0, 0.0], 0.01);
    let desc = water(0.1, [0.0; 3], [0.2; 3]).emitter(jet).drain(Region::new(Shape::cube(0.01))).max_particles(20);
    let (mut world, _) = with(LiquidWorld::default(), desc);
    run(&mut world, &fixed(Shape::plane()), 2);
    let mut random = heft3d_math::Random::new(1);
    let is_finite = |world: &LiquidWorld| {
        assert!(world.liquids().all(|it| it.centre_of_mass().is_none_or(|at| at.norm().is_finite())));
    };
    assert!(heft3d_replay::internal::damage(&world, "liquid", || random.below(256) as u8, is_finite) > 100);
}
