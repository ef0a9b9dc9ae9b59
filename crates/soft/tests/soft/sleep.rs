//! Nothing sleeps on what has gone, and nothing falls asleep only to be woken.

use crate::*;
use heft3d_replay::Save;
use heft3d_replay::internal::with_revision;
use heft3d_soft::{Air, EventKind, Fabric, Gusts, SoftMut, Vector, Wind};

fn table(at: [f64; 3]) -> Surroundings {
    Surroundings::default().obstacle(Obstacle::new(1, Shape::cube(1.0), Vector::from(at)))
}

fn asleep_on_a_table() -> (SoftWorld, SoftId) {
    let mut world = SoftWorld::default();
    let cloth = world.add_soft(sheet(0.8, 6).at([0.0, 0.52, 0.0])).unwrap();
    run(&mut world, &table([0.0; 3]), 120);
    assert!(world.soft(cloth).unwrap().is_asleep());
    (world, cloth)
}

#[test]
fn a_shift_of_the_origin_wakes_nothing_and_hides_no_change() {
    let moved = |by: f64| table([-1000.1, -0.7 - by, 0.3]);
    for (after, stays) in [(moved(0.0), true), (moved(0.05), false), (Surroundings::default(), false)] {
        let (mut world, cloth) = asleep_on_a_table();
        world.shift_origin([1000.0, 0.3, -0.1]).unwrap();
        world.shift_origin([0.1, 0.4, -0.2]).unwrap();
        world.step_in(&after).unwrap();
        assert_eq!(world.soft(cloth).unwrap().is_asleep(), stays);
    }
}

#[test]
fn a_sleeper_from_another_revision_falls_if_its_table_has_gone_and_else_sleeps_again() {
    let (world, cloth) = asleep_on_a_table();
    let save = Save::from_bytes(with_revision(Save::of(&world).unwrap().bytes(), 0).unwrap()).unwrap();
    for (after, stays) in [(table([0.0; 3]), true), (Surroundings::default(), false)] {
        let mut world = save.load::<SoftWorld>().unwrap().world;
        run(&mut world, &after, 60);
        assert_eq!([world.soft(cloth).unwrap().is_asleep(), heights(&world, cloth)[1] > 0.5], [stays; 2]);
    }
}

#[test]
fn a_sleeping_rope_falls_however_its_hammock_is_taken_away() {
    let mut world = SoftWorld::default();
    let hammock = sheet(2.0, 16).made_of(Fabric::default().density(1.0)).pin_where(|at| at.amax() > 0.99);
    let hammock = world.add_soft(hammock.damping(10.0)).unwrap();
    let rope = world.add_soft(rope([-0.3, 0.02, 0.03], [0.3, 0.02, 0.05], 6).damping(10.0)).unwrap();
    run(&mut world, &Surroundings::default(), 600);
    assert!(world.soft(rope).unwrap().is_asleep());
    let asleep = world.checkpoint();
    let far: Vec<_> = world.soft(hammock).unwrap().positions().map(|at| at + Vector::x() * 10.0).collect();
    let ways: [&dyn Fn(SoftMut<'_>); 3] = [
        &|mut it| it.transform(Pose::translation(10.0, 0.0, 0.0)).unwrap(),
        &|mut it| it.edit_properties(|properties| properties.layers = 0).unwrap(),
        &|mut it| it.set_positions(far.iter().copied()).unwrap(),
    ];
    for take_away in ways {
        world.rewind(&asleep).unwrap();
        take_away(world.soft_mut(hammock).unwrap());
        run(&mut world, &Surroundings::default(), 60);
        assert!(heights(&world, rope)[1] < -1.0 && world.soft(rope).unwrap().touches().is_empty());
    }
}

#[test]
fn a_rug_does_not_doze_between_gusts() {
    let mut world = SoftWorld::default();
    world.add_soft(sheet(1.0, 4).at([0.0, 0.01, 0.0])).unwrap();
    world.set_air(Air::default().wind(Wind::steady([0.0; 3]).gusts(Gusts::new(0.01, 5.0, 3.0)))).unwrap();
    for _ in 0..120 {
        world.step_in(&floor()).unwrap();
        assert!(world.events().iter().all(|event| event.kind != EventKind::Slept));
    }
}
