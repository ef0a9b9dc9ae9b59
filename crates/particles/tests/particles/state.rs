//! Rewinds, saves, replays, lanes and threads.

use crate::*;
use heft3d_math::lanes::Simd;
use heft3d_replay::internal::{damage, same_bits};
use heft3d_replay::{LoadOptions, Player, Recorder, Replay, SaveOptions};
use heft3d_state::Executor;

const STEPS: u64 = 30;
const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/v1/particles.h3r");

/// Every command, with so many of each kind.
fn play(world: &mut ParticleWorld, count: u32) {
    let ids: Vec<_> = world.all_particles().map(|set| set.id()).collect();
    let cloud =
        Emitter::new([0.0, 0.8, 0.0]).extent([3.0, 1.4, 3.0]).scatter(4.0).radius(0.02, 0.09).lifetime(0.3, 9.0);
    match world.steps() {
        0 => {
            world.set_air(Air::default().wind(Wind::steady([1.0; 3]).gusts(Gusts::new(2.0, 3.0, 1.0)))).unwrap();
            let birds = ParticlesDesc::flock(Flocking::default().sight(1.0).threat(Threat::new([1.0; 3], 2.0)));
            for desc in
                [ParticlesDesc::sparks().emitter(cloud.rate(100.0)), ParticlesDesc::debris().named("stones"), birds]
            {
                let id = world.add_particles(desc.seed(3)).unwrap();
                world.particles_mut(id).unwrap().burst(cloud, count).unwrap();
            }
        }
        4 => world.particles_mut(ids[1]).unwrap().spawn([Particle::new([0.0, 1.0, 0.0]).radius(0.5)]).unwrap(),
        8 => world.particles_mut(ids[2]).unwrap().set_goal(Some(Vector::x())).unwrap(),
        10 => world.particles_mut(ids[0]).unwrap().set_emitters([cloud.rate(45.0).on(1_u64)]).unwrap(),
        15 => world.particles_mut(ids[1]).unwrap().remove_within([1.0, 0.0, 0.0], 0.5).unwrap(),
        18 => world.particles_mut(ids[1]).unwrap().edit_properties(|it| it.friction = 0.25).unwrap(),
        20 => world.shift_origin([0.1, 0.0, 0.0]).unwrap(),
        28 => world.remove_particles(ids[2]).unwrap(),
        _ => {}
    }
    let plough = moving(Shape::cube(0.6), Vector::new(world.steps() as f64 / 30.0, 0.3, 0.0), Vector::x() * 2.0);
    world.step_in(&plough.obstacle(Obstacle::new(0, Shape::plane(), Pose::identity()))).unwrap();
}

#[test]
fn rewinds_saves_lanes_and_threads_change_no_bit() {
    let vary = |world: &mut ParticleWorld, step: usize| {
        world.set_executor(Executor::new(1 + step % 3).unwrap());
        world.set_simd(Simd::available().nth(step / 2 % Simd::available().count()).unwrap());
    };
    same_bits(Default::default(), [STEPS as usize, 2], [|world| play(world, 3500), ParticleWorld::step], vary);
}

#[test]
fn a_cosmetic_set_is_in_no_digest_and_waits_through_a_rollback() {
    let (mut world, id) = with(ParticlesDesc::sparks().cosmetic(true), Emitter::new([0.0; 3]).scatter(1.0), 10);
    let (start, mut plain) = (world.checkpoint(), ParticleWorld::default());
    (0..5).for_each(|_| [&mut world, &mut plain].into_iter().for_each(ParticleWorld::step));
    let before = positions(&world, id);
    world.rewind(&start).unwrap();
    (0..5).for_each(|_| world.step());
    assert_eq!((world.digest(), &positions(&world, id)), (plain.digest(), &before));
    world.step();
    assert_ne!(positions(&world, id), before);
}

#[test]
fn warm_steps_allocate_nothing() {
    let (mut world, floor) = (ParticleWorld::default(), floor());
    (0..6).for_each(|_| play(&mut world, 500));
    let start = world.checkpoint();
    let counts = [(); 2].map(|()| {
        world.rewind(&start).unwrap();
        allocation_counter::measure(|| (0..20).for_each(|_| _ = world.step_in(&floor).unwrap())).count_total
    });
    assert_eq!(counts[1], 0, "{counts:?}");
}

#[test]
#[ignore = "it writes the fixture, which never changes once it is released"]
fn write_the_fixture() {
    let mut world = ParticleWorld::default();
    let mut recorder = Recorder::start(&mut world, Vec::new(), &SaveOptions::default().keyframe_interval(13)).unwrap();
    for _ in 0..STEPS {
        play(&mut world, 10);
        recorder.note(&mut world);
    }
    std::fs::write(FIXTURE, recorder.finish(&mut world).unwrap()).unwrap();
}

#[test]
fn a_version_1_replay_opens_at_its_keyframes_and_plays_every_command() {
    let replay = Replay::from_bytes(std::fs::read(FIXTURE).unwrap()).unwrap();
    let mut player = Player::<ParticleWorld>::new(&replay, &LoadOptions::default()).unwrap();
    for (step, count, friction) in [(12, 3, 0.7), (13, 3, 0.7), (STEPS, 2, 0.25)] {
        player.seek(step).unwrap();
        let all: Vec<_> = player.world().all_particles().collect();
        assert_eq!((all.len(), all[1].name(), all[1].properties().friction), (count, Some("stones"), friction));
        assert!(all[1].radii().contains(&0.5) && all[0].emitters().all(|it| it.body == Some(1)));
    }
}

#[test]
fn a_damaged_save_is_refused_or_steps_safely() {
    let (mut world, mut random) = (ParticleWorld::default(), Random::new(1));
    (0..6).for_each(|_| play(&mut world, 2));
    let is_finite = |world: &ParticleWorld| {
        assert!(world.all_particles().flat_map(|set| set.positions()).all(|at| at.norm().is_finite()));
    };
    assert!(damage(&world, "particles", || random.below(256) as u8, is_finite) > 100);
}
