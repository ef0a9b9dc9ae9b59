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

#[test]
fn ends_name_the_original_pair_and_its_user_data_though_slots_are_reused() -> Checked {
    let mut world = weightless();
    let sensor = world
        .add_body(BodyDesc::fixed().user_data(100).collider(solid(Shape::cube(2.0)).sensor(true).user_data(200)))?;
    let ball = |data: u64, y: f64| {
        BodyDesc::dynamic()
            .at([0.5 * data as f64 - 1.0, y, 0.0])
            .user_data(data)
            .collider(solid(Shape::sphere(0.1)).user_data(10 + data))
    };
    let balls = [1, 2, 3].map(|data| world.add_body(ball(data, 0.0)).unwrap());
    let entered = events_of(&mut world, 1);
    assert_eq!(world.collider(collider_of(&world, sensor))?.overlaps().count(), 3);
    for gone in [balls[0], sensor] {
        world.remove_body(gone)?;
        world.add_body(ball(gone.index().into(), 9.0))?;
    }
    let exited = events_of(&mut world, 2);
    assert_eq!((entered.len(), exited.len()), (3, 3));
    for (data, event) in (1..).zip(entered) {
        let EventKind::SensorEntered(touch) = event else { panic!("{event:?}") };
        assert_eq!((touch.body_data, touch.collider_data), ([100, data], [200, 10 + data]));
        assert!(exited.contains(&EventKind::SensorExited(touch)));
    }
    assert_eq!(world.bodies().flat_map(|body| body.colliders()).flat_map(|collider| collider.overlaps()).count(), 0);
    Ok(())
}

/// The entries and exits that a ball of radius 0.1 gives as it passes a sheet 1 cm thick, whose edge is at y = 0.
fn sensed(height: f64, speed: f64, struck: bool) -> Result<[usize; 2], Error> {
    let mut world = weightless();
    world.add_body(
        BodyDesc::fixed().at([0.0, -1.0, 0.0]).collider(solid(Shape::cuboid([0.01, 2.0, 2.0])).sensor(true)),
    )?;
    let ball = |x: f64| BodyDesc::dynamic().at([x, height, 0.0]).collider(solid(Shape::sphere(0.1)).restitution(1.0));
    world.add_body(ball(-1.3).linear_velocity([speed, 0.0, 0.0]))?;
    if struck {
        world.add_body(ball(-0.8))?;
    }
    let events = events_of(&mut world, 150);
    let count = |wanted: fn(&&EventKind) -> bool| events.iter().filter(wanted).count();
    Ok([
        count(|event| matches!(event, EventKind::SensorEntered(_))),
        count(|event| matches!(event, EventKind::SensorExited(_))),
    ])
}

#[test]
fn a_sensor_sees_what_overlaps_it_by_5_mm_at_any_speed_and_not_what_clears_it_by_as_much() -> Checked {
    for speed in [1.0, 50.0, 1000.0] {
        assert_eq!([sensed(0.105, speed, false)?, sensed(0.095, speed, false)?], [[0; 2], [1; 2]], "{speed} m/s");
    }
    assert_eq!(sensed(-0.5, 200.0, true)?, [1; 2]);
    Ok(())
}

#[test]
fn only_impacts_past_the_threshold_are_hits_and_moves_end_with_sleep() -> Checked {
    use heft3d_rigid::{MaterialId, Surface};
    let (mut world, _) = on_a_floor();
    let rubber = solid(Shape::sphere(0.5)).surface(Surface::of(MaterialId(4)).restitution(0.5)).report_hits(2.0);
    let ball = world.add_body(BodyDesc::dynamic().at([0.0, 2.5, 0.0]).mass(2.0).report_moves(true).collider(rubber))?;
    let events = events_of(&mut world, 300);
    let hits: Vec<_> = events
        .iter()
        .filter_map(|event| if let EventKind::Hit(_, impact) = event { Some(impact) } else { None })
        .collect();
    assert_eq!(hits.len(), 2, "{hits:?}");
    for (hit, speed) in hits.into_iter().zip([6.26, 3.13]) {
        assert_near(hit.speed, speed, 0.17);
        assert_near(hit.impulse, 2.0 * 1.5 * speed, 0.35);
        assert_eq!(hit.materials, [MaterialId::NONE, MaterialId(4)]);
    }
    let moves: Vec<_> = events.iter().filter(|event| matches!(event, EventKind::Moved(..))).collect();
    assert_eq!(
        (moves.last(), events.last()),
        (Some(&&EventKind::Moved(ball, world.body(ball)?.pose())), Some(&EventKind::Slept(ball)))
    );
    Ok(())
}
