use crate::*;
use heft3d::replay::internal::{rewrite, with_revision};
use heft3d::replay::{Game, Rules, compare, compare_replays};
use heft3d::state::Record;
use serde::{Deserialize, Serialize};

fn pair_of_balls() -> World {
    let mut world = on_a_floor();
    for (name, x) in [("left", -2.0), ("right", 2.0)] {
        world.add_body(ball(0.5, [x, 0.5, 0.0]).mass(1.0).can_sleep(false).named(name)).unwrap();
    }
    world
}

fn nudge(world: &mut World, name: &str, impulse: f64) {
    world.body_mut(named(world, name)).unwrap().apply_impulse([impulse, 0.0, 0.0]).unwrap();
}

#[test]
fn differences_come_worst_first_down_to_one_bit() {
    let (a, mut b) = (pair_of_balls(), pair_of_balls());
    assert_eq!(compare(&a, &b), []);
    nudge(&mut b, "left", 1e-30);
    nudge(&mut b, "right", 0.5);
    b.add_body(BodyDesc::fixed()).unwrap();
    let found = compare(&a, &b);
    let seen: Vec<_> = found.iter().filter(|it| !it.history).map(|it| (&*it.object, &*it.field)).collect();
    assert_eq!(seen, [("body 3v1", ""), ("body 2v1", "linear_velocity"), ("body 1v1", "linear_velocity")]);
    assert_eq!(found[1].to_string(), "rigid: body 2v1 \"right\", linear_velocity: [0.0,0.0,0.0] against [0.5,0.0,0.0]");
}

#[test]
fn worlds_that_look_alike_but_will_part_are_told_apart_by_their_history() {
    let mut a = pair_of_balls();
    let mut b = reloaded(&a);
    let stone = |world: &mut World| world.add_body(cube(1.0, [9.0, 0.5, 0.0])).unwrap();
    let stone = [&mut a, &mut b].map(stone)[0];
    [&mut a, &mut b].into_iter().for_each(|world| drop(run_to(world, 20)));
    b.body_mut(stone).unwrap().wake().unwrap();
    let found = compare(&a, &b);
    assert!(a.digest() != b.digest() && found.len() == 1 && found[0].history && found[0].field == "still");
}

#[test]
fn two_replays_part_at_the_step_of_the_input_that_only_one_had() {
    let a = record(&mut pair_of_balls(), 60, |_| {});
    let mut late = pair_of_balls();
    run_to(&mut late, 9);
    let b = record(&mut late, 70, |world| nudge(world, "right", if world.steps() == 33 { 1e-3 } else { 0.0 }));
    assert_eq!(compare_replays::<World>(&a, &a, &whole()).unwrap(), None);
    let found = compare_replays::<World>(&a, &b, &whole()).unwrap().unwrap();
    assert_eq!((found.step, found.examined, &*found.subsystem, found.reproduced), (34, 34, "rigid", true));
    assert_eq!(found.differences[0].name.as_deref(), Some("right"));
}

/// The record, up to step `last`, of a machine that went wrong by itself in step 34.
fn faulty(last: u64) -> Replay {
    let nudged = record(&mut pair_of_balls(), last, |world| {
        if world.steps() == 33 {
            nudge(world, "left", 1e-3);
        }
    });
    let without_its_command = rewrite(nudged.bytes(), &mut |sections| {
        for frame in sections.iter_mut().filter(|it| it.tag == "frame" && it.payload.starts_with(&34_u64.to_le_bytes()))
        {
            let digests = frame.payload.split_off(frame.payload.len() - 29);
            frame.payload = [&34_u64.to_le_bytes()[..], &[0; 8], &digests].concat();
        }
    });
    Replay::from_bytes(without_its_command.unwrap()).unwrap()
}

#[test]
fn a_machine_that_computed_something_else_is_found_by_its_next_keyframe() {
    let sound = record(&mut pair_of_balls(), 60, |_| {});
    for (last, examined) in [(60, 40), (37, 37)] {
        let found = compare_replays::<World>(&sound, &faulty(last), &whole()).unwrap().unwrap();
        assert_eq!((found.step, found.examined, found.differences[0].name.as_deref()), (34, examined, Some("left")));
        assert!(!found.reproduced);
    }
}

#[test]
fn replays_of_another_revision_part_only_where_their_recorded_digests_do() {
    let old = |replay: &Replay| Replay::from_bytes(with_revision(replay.bytes(), 0).unwrap()).unwrap();
    let sound = record(&mut pair_of_balls(), 60, |_| {});
    assert_eq!(compare_replays::<World>(&sound, &old(&sound), &whole()).unwrap(), None);
    let found = compare_replays::<World>(&sound, &old(&faulty(60)), &whole()).unwrap().unwrap();
    assert_eq!((found.step, found.differences[0].name.as_deref()), (34, Some("left")));
}

#[derive(Clone, Debug, Default, Record, Serialize, Deserialize)]
#[model]
struct Gauge {
    reading: f32,
}

impl Rules<World> for Gauge {
    const NAME: &str = "gauge";
    type Command = ();
    type Error = heft3d::Error;
    type Event = ();

    fn apply(&mut self, _: &mut World, (): &()) -> Result<(), heft3d::Error> {
        Ok(())
    }
}

/// x86 and ARM give NaNs of opposite signs.
#[test]
fn worlds_with_different_digests_never_compare_as_the_same() {
    let [a, b] = [f32::NAN, -f32::NAN].map(|reading| Game::new(World::default(), Gauge { reading }));
    let found = compare(&a, &b);
    assert_eq!(found.iter().map(|it| (it.subsystem, &*it.object)).collect::<Vec<_>>(), [("gauge", "digest")]);
}
