//! What a step reports.

use crate::*;
use heft3d_rigid::{ColliderDesc, EventKind};

pub fn events_of(world: &mut RigidWorld, steps: u32) -> Vec<EventKind> {
    let mut events = Vec::new();
    for _ in 0..steps {
        world.step();
        events.extend(world.events().iter().map(|event| event.kind));
    }
    events
}

#[test]
fn a_dropped_cube_lands_once_at_the_speed_of_its_fall_and_sleeps() {
    let (mut world, floor) = on_a_floor();
    let reporting = ColliderDesc::new(Shape::cube(1.0)).report_contacts(true);
    let cube = world.add_body(BodyDesc::dynamic().at([3.0, 2.5, 0.0]).collider(reporting)).unwrap();
    let events = events_of(&mut world, 200);
    let [EventKind::ContactBegan(touch, impact), EventKind::Slept(sleeper)] = events[..] else { panic!("{events:?}") };
    assert_eq!((touch.bodies, sleeper), ([floor, cube], cube));
    assert_near(impact.speed, (2.0_f64 * 9.81 * 2.0).sqrt(), 0.17);
    assert_near(impact.impulse, 1000.0 * impact.speed, 200.0);
    assert_near((impact.point - Vector::x() * 3.0).norm() + (impact.normal - Vector::y()).norm(), 0.0, 0.01);

    world.remove_body(floor).unwrap();
    assert_eq!(events_of(&mut world, 5), [EventKind::ContactEnded(touch), EventKind::Woke(cube)]);
}

#[test]
fn a_ball_falls_through_a_sensor_freely_and_enters_and_leaves_it_once() {
    let mut world = RigidWorld::default();
    let sensor = world.add_body(BodyDesc::fixed().collider(ColliderDesc::new(Shape::cube(2.0)).sensor(true))).unwrap();
    let ball = world.add_body(BodyDesc::dynamic().at([0.0, 2.0, 0.0]).collider(Shape::sphere(0.1))).unwrap();
    let events = events_of(&mut world, 60);
    let [EventKind::SensorEntered(entry), EventKind::SensorExited(exit)] = events[..] else { panic!("{events:?}") };
    assert_eq!((entry.bodies, entry), ([sensor, ball], exit));
    assert_near(world.body(ball).unwrap().linear_velocity().y, -9.81, 1e-3);
}
