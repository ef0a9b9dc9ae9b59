use crate::*;
use heft3d::replay::Rollback;
use heft3d::{ColliderDesc, Ray};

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
