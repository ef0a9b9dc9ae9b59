use crate::*;
use heft3d::math::Random;
use heft3d::replay::{Player, Rollback, compare};
use heft3d::rigid::BodyState;
use heft3d::state::Event as _;
use heft3d::{ColliderDesc, JointDesc, Ray};

/// A ball that flies at a wall, and would hit it at step 15.
fn range() -> (World, BodyId, Rollback<World>) {
    let mut world = World::new(heft3d::Settings::default().gravity([0.0; 3]).sleep(false)).unwrap();
    let wall = ColliderDesc::new(Shape::cube(2.0)).report_contacts(true);
    world.add_body(BodyDesc::fixed().at([2.7, 0.0, 0.0]).collider(wall)).unwrap();
    let shot = world.add_body(ball(0.25, [0.0; 3]).linear_velocity([6.0, 0.0, 0.0])).unwrap();
    let mut ring = Rollback::new(12).unwrap();
    ring.keep(&world);
    play(&mut world, &mut ring, 20);
    (world, shot, ring)
}

fn play(world: &mut World, ring: &mut Rollback<World>, last: u64) {
    while world.steps() < last {
        world.step();
        ring.keep(world);
    }
}

/// Rolls back to step 10 with another speed. Gives how many events are new, and how many cancelled.
fn correct((world, shot, ring): &mut (World, BodyId, Rollback<World>), speed: f64) -> (usize, usize) {
    ring.rewind(world, 10).unwrap();
    world.body_mut(*shot).unwrap().set_linear_velocity([speed, 0.0, 0.0]).unwrap();
    play(world, ring, 20);
    let news = ring.news();
    (news.new.len(), news.cancelled.len())
}

#[test]
fn a_crash_is_heard_once_though_it_moves_and_is_cancelled_if_it_never_happens() {
    let mut range = range();
    assert!(matches!(kinds(range.2.news().new)[..], [EventKind::ContactBegan(..)]));
    assert_eq!(
        [9.0, 4.0, -1.0, -2.0, 6.0].map(|speed| correct(&mut range, speed)),
        [(0, 0), (0, 0), (0, 1), (0, 0), (1, 0)]
    );
}

#[test]
fn an_event_that_was_undone_before_anyone_asked_is_never_heard_of() {
    assert_eq!(correct(&mut range(), -1.0), (0, 0));
}

#[test]
fn a_ray_into_the_past_hits_what_was_there_and_leaves_the_present_alone() {
    let (mut world, shot, mut ring) = range();
    world.remove_body(shot).unwrap();
    let (before, down) = (world.digest(), Ray::new([1.0, 5.0, 0.0], [0.0, -1.0, 0.0]));
    let mut hit = |step: u64| ring.at(step).unwrap().cast_ray(down).unwrap().map(|hit| hit.body);
    assert_eq!([hit(10), hit(18), hit(9)], [Some(shot), None, Some(shot)]);
    assert_eq!(world.digest(), before);
}

#[test]
fn a_step_that_has_left_the_ring_or_was_abandoned_is_refused() {
    let (mut world, _, mut ring) = range();
    let before = world.digest();
    assert_eq!(ring.rewind(&mut world, 7).unwrap_err().to_string(), "step 7 is not kept: the ring runs from 8 to 20");
    assert_eq!(world.digest(), before);
    ring.rewind(&mut world, 12).unwrap();
    assert!(ring.at(13).is_err() && ring.kept() == Some((8, 12)));
    assert!(Rollback::<World>::new(0).is_err());
}

#[test]
fn a_crash_that_moves_past_the_present_is_cancelled_and_then_new() {
    let mut range = range();
    range.2.news();
    assert_eq!(correct(&mut range, 2.0), (0, 1));
    play(&mut range.0, &mut range.2, 30);
    assert!(matches!(kinds(range.2.news().new)[..], [EventKind::ContactBegan(..)]));
}

/// Sends one command of any kind, which may be refused.
fn meddle(world: &mut World, seed: u64) -> Result<(), heft3d::Error> {
    let mut random = Random::new(seed);
    let bodies: Vec<_> = world.bodies().skip(1).map(|body| body.id()).collect();
    let at = [random.between(-0.7, 0.7), random.between(0.2, 1.0), random.between(-0.7, 0.7)];
    let [a, b] = [(); 2].map(|()| bodies.get(random.below(bodies.len() as u64 + 1) as usize).copied());
    let shape = [Shape::cube(0.5), Shape::sphere(0.25), Shape::capsule(0.6, 0.1)][random.below(3) as usize].clone();
    let collider = ColliderDesc::new(shape).report_contacts(true).sensor(random.below(6) == 0);
    let joint = world.joints().map(|joint| joint.id()).next();
    match (random.below(20), a) {
        (0..3, _) | (_, None) => drop(world.add_body(BodyDesc::dynamic().at(at).collider(collider))?),
        (3, _) => drop(world.add_body(BodyDesc::kinematic().at(at).collider(collider))?),
        (4, _) => drop(world.add_body(BodyDesc::fixed().at(at).collider(collider))?),
        (5 | 6, Some(a)) => world.remove_body(a)?,
        (7, Some(a)) => drop(world.body_mut(a)?.add_collider(collider)?),
        (8, Some(a)) => {
            let last = world.body(a)?.colliders().last().map(|collider| collider.id());
            last.map_or(Ok(()), |last| world.remove_collider(last))?;
        }
        (9, _) => drop(world.add_joint(JointDesc::ball(b, a, at))?),
        (10, _) => drop(world.add_joint(JointDesc::rows(b, a))?),
        (11, _) => joint.map_or(Ok(()), |joint| world.remove_joint(joint))?,
        (12, Some(a)) => world.body_mut(a)?.apply_force([90.0, 0.0, 0.0])?,
        (13, Some(a)) => world.body_mut(a)?.set_linear_velocity(at)?,
        (14, Some(a)) => world.body_mut(a)?.set_pose(heft3d::math::pose(at, random.rotation()))?,
        (15, _) => world.set_settings(world.settings().sleep(random.below(4) > 0))?,
        (_, Some(a)) => {
            let asleep = BodyState::new(world.body(a)?.pose(), [0.0; 3], [0.0; 3], true);
            world.body_mut(a)?.set_state(asleep)?;
        }
    }
    Ok(())
}

#[test]
fn any_commands_under_any_wrong_guesses_are_saved_heard_and_replayed_as_in_a_straight_run() {
    for seed in (0..40).map(|round| round << 32) {
        let (mut straight, mut world, mut random) = (on_a_floor(), on_a_floor(), Random::new(seed));
        let (mut ring, options) = (Rollback::new(4).unwrap(), SaveOptions::default().keyframe_interval(7));
        let mut recorder = Recorder::start(&mut world, Vec::new(), &options).unwrap();
        let (mut digests, mut happened, mut heard) = (vec![world.digest()], Vec::new(), Vec::new());
        ring.keep(&world);
        for step in 0..80 {
            _ = meddle(&mut straight, seed + step);
            let loaded = Save::of(&straight).unwrap().load::<World>().unwrap();
            assert!(loaded.report.exact, "{seed}, {step}: {:#?}", compare(&straight, &loaded.world));
            let mut loaded = loaded.world;
            loaded.step();
            straight.step();
            assert_eq!(loaded.digest(), straight.digest(), "{seed}, {step}");
            digests.push(straight.digest());
            happened.extend(straight.events().iter().map(Event::key));

            let guesses: Vec<_> = (0..random.below((80 - step).min(5))).map(|_| random.next_u64()).collect();
            for inputs in [guesses, vec![seed + step]] {
                ring.rewind(&mut world, step).unwrap();
                for input in inputs {
                    _ = meddle(&mut world, input);
                    world.step();
                    ring.keep(&world);
                    recorder.note(&mut world);
                }
                let news = ring.news();
                for event in news.cancelled {
                    heard.swap_remove(heard.iter().position(|&key| key == event.key()).unwrap());
                }
                heard.extend(news.new.iter().map(Event::key));
            }
            assert_eq!(world.digest(), straight.digest(), "{seed}, {step}");
            recorder.confirm(&mut world, step.saturating_sub(random.below(9))).unwrap();
        }
        [&mut heard, &mut happened].into_iter().for_each(|keys| keys.sort_unstable());
        assert_eq!(heard, happened, "{seed}");

        let replay = Replay::from_bytes(recorder.finish(&mut world).unwrap()).unwrap();
        let mut player = Player::<World>::new(&replay, &whole()).unwrap();
        assert!(player.verify().unwrap().passed(), "{seed}");
        for step in (0..9).map(|_| random.below(81)) {
            player.seek(step).unwrap();
            assert_eq!(player.world().digest(), digests[step as usize], "{seed}, {step}");
        }
    }
}
