use crate::*;
use heft3d_replay::{LoadOptions, Player, Recorder, Replay, Save, SaveOptions, compare};
use heft3d_soft::{Air, AttachmentDesc, BodyProxy, Executor, Fabric, Gusts, Simd, Skin, Skinned, Wind};

const STEPS: u64 = 40;

/// One step of a script that uses every command.
fn play(world: &mut SoftWorld) {
    let soft = |world: &SoftWorld, place: usize| world.softs().nth(place).unwrap().id();
    let (step, bone) = (world.steps(), Pose::translation(0.01 * world.steps() as f64, 0.0, 0.0));
    if step == 0 {
        let fabric = Fabric::default().tears_at(0.3);
        world
            .add_soft(
                sheet(2.0, 40).at([0.0, 0.4, 0.0]).made_of(fabric).pin([0, 40]).self_collision(true).named("sheet"),
            )
            .unwrap();
        let strands: Vec<Vec<_>> = (0..37)
            .map(|i| (0..2 + i % 5).map(|j| [3.0 + 0.1 * f64::from(j), 0.2, 0.1 * f64::from(i)]).collect())
            .collect();
        let skin = Skin::new([bone], [Skinned::on(0, 0), Skinned::on(1, 0).leash(0.1)]);
        world.add_soft(SoftDesc::new(SoftShape::hair(&strands).unwrap()).skin(skin).tethers(1.1)).unwrap();
        world.add_soft(jelly(0.2, 2).at([0.3, 0.6, 0.0])).unwrap();
        world.add_soft(SoftDesc::new(SoftShape::ball(0.2, 2).unwrap()).at([-5.0, 0.5, 0.0]).pressure(50.0)).unwrap();
    }
    let [sheet, hair, jelly] = [0, 1, 2].map(|place| soft(world, place));
    let tie = world.attachments().next();
    world.soft_mut(hair).unwrap().follow_bones(&[bone]).unwrap();
    match step {
        1 => world.add_attachment(AttachmentDesc::to_body(hair, 3, 8_u64).clamped(true)).map(drop),
        2 => world.move_anchor(tie.unwrap(), [3.0, 0.3, 0.1]),
        3 => world.set_air(Air::default().wind(Wind::steady([2.0, 0.0, 0.0]).gusts(Gusts::new(1.0, 2.0, 1.0)))),
        4 => world.set_settings(Settings::default().rate(50.0)),
        5 => world.soft_mut(jelly).unwrap().apply_impulse([0.0, 0.1, 0.0]),
        6 => world.soft_mut(jelly).unwrap().apply_force([1.0, 0.0, 0.0]),
        7 => world.soft_mut(sheet).unwrap().pin(20),
        8 => world.soft_mut(sheet).unwrap().unpin(20),
        9 => world.soft_mut(hair).unwrap().snap_to_bones(&[bone]),
        10 => world.soft_mut(jelly).unwrap().transform(Pose::translation(0.0, 0.1, 0.0)),
        11 => world.soft_mut(jelly).unwrap().set_velocity([0.0, -1.0, 0.0]),
        12 => world.soft_mut(sheet).unwrap().apply_impulse_at(800, [0.0, 0.001, 0.0]),
        13 => world.soft_mut(sheet).unwrap().edit_properties(|it| it.friction = 0.2),
        14 => world.soft_mut(jelly).unwrap().wake(),
        15 => world.shift_origin([0.0, 0.0, 0.01]),
        16 => world.remove_attachment(tie.unwrap()),
        17 => {
            let places: Vec<_> = world.soft(jelly).unwrap().positions().collect();
            world.soft_mut(jelly).unwrap().set_positions(places)
        }
        18 => world.soft_mut(jelly).unwrap().set_velocities((0..27).map(|at| [0.01 * f64::from(at), 0.0, 0.0])),
        25 => world.soft_mut(sheet).unwrap().move_pin(0, [-1.3, 0.4, -1.0]),
        30 => world.remove_soft(soft(world, 3)),
        _ => Ok(()),
    }
    .unwrap();
    let mut body = BodyProxy::default();
    (body.key, body.inverse_mass) = (8, 0.1);
    let ball = Obstacle::new(2, Shape::sphere(0.3), Pose::identity()).on(8);
    world.step_in(&floor().body(body, [0.0; 3]).obstacle(ball)).unwrap();
}

fn digests(mut world: SoftWorld, mut between: impl FnMut(&mut SoftWorld)) -> Vec<u64> {
    let step = |_| {
        play(&mut world);
        between(&mut world);
        world.digest()
    };
    (0..STEPS).map(step).collect()
}

#[test]
fn lanes_threads_rewinds_saves_and_cosmetic_bodies_change_no_digest() {
    let expected = digests(SoftWorld::default(), |world| {
        // The jelly may tear the sheet as it lands, and the yank must.
        let is_whole = world.softs().next().unwrap().shape().sources().is_empty();
        assert!(if is_whole { world.steps() < 26 } else { world.steps() > 15 });
    });
    for (simd, threads) in Simd::available().zip([2, 3, 1, 5].into_iter().cycle()) {
        let mut world = SoftWorld::default();
        world.set_simd(simd);
        world.set_executor(Executor::new(threads).unwrap());
        assert_eq!(digests(world, |_| {}), expected, "{simd}");
    }
    let interrupt = |world: &mut SoftWorld| match world.steps() % 4 {
        0 => {
            let loaded = Save::from_bytes(Save::of(world).unwrap().bytes()).unwrap().load::<SoftWorld>().unwrap();
            assert_eq!(compare(world, &loaded.world), []);
            *world = loaded.world;
        }
        1 => _ = world.add_soft(sheet(1.0, 3).at([0.0, 0.3, 0.0]).cosmetic(true)).unwrap(),
        _ => {
            let before = world.checkpoint();
            play(world);
            world.step();
            world.rewind(&before).unwrap();
        }
    };
    assert_eq!(digests(SoftWorld::default(), interrupt), expected);
}

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/v1/soft.h3r");

fn record() -> (Vec<u8>, u64) {
    let mut world = SoftWorld::default();
    let mut recorder = Recorder::start(&mut world, Vec::new(), &SaveOptions::default().keyframe_interval(22)).unwrap();
    for _ in 0..STEPS {
        play(&mut world);
        recorder.note(&mut world);
    }
    (recorder.finish(&mut world).unwrap(), world.digest())
}

#[test]
fn a_replay_needs_no_host() {
    let (bytes, digest) = record();
    let replay = Replay::from_bytes(bytes).unwrap();
    let mut player = Player::<SoftWorld>::new(&replay, &LoadOptions::default()).unwrap();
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
    let mut player = Player::<SoftWorld>::new(&replay, &LoadOptions::default()).unwrap();
    for (step, bodies) in [(21, 4), (22, 4), (STEPS, 3)] {
        player.seek(step).unwrap();
        let names: Vec<_> = player.world().softs().map(|soft| soft.name()).collect();
        assert_eq!((names.len(), names[0], player.world().settings().rate), (bodies, Some("sheet"), 50.0));
    }
}

#[test]
fn a_damaged_save_is_refused_or_steps_safely() {
    let mut world = SoftWorld::default();
    let skin = Skin::new([Pose::identity()], [Skinned::on(0, 0)]);
    let descs = [sheet(0.3, 2).tethers(1.0).pin([0]), rope([0.0; 3], [0.3, 0.0, 0.0], 3).skin(skin), jelly(0.2, 1)];
    let [cloth, rope, _] = descs.map(|desc| world.add_soft(desc.self_collision(true).substep_rate(240.0)).unwrap());
    world.add_attachment(AttachmentDesc::to_soft(cloth, 3, rope, 2)).unwrap();
    world.add_attachment(AttachmentDesc::to_world(rope, 3).clamped(true)).unwrap();
    run(&mut world, &floor(), 2);
    let mut random = heft3d_math::Random::new(1);
    let is_finite = |world: &SoftWorld| assert!(world.softs().all(|it| it.centre_of_mass().norm().is_finite()));
    assert!(heft3d_replay::internal::damage(&world, "soft", || random.below(256) as u8, is_finite) > 100);
}
