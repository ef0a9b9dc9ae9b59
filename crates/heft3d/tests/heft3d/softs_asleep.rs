//! Soft bodies miss nothing that rigid ones do, asleep or awake.

use crate::softs::{hammock, run};
use crate::{ball, cube, on_a_floor};
use heft3d::rigid::Easing;
use heft3d::soft::{Air, EventKind, Pose};
use heft3d::{BodyDesc, ColliderDesc, Event, Settings, Shape, SoftDesc, SoftShape, World};

fn rug(height: f64) -> SoftDesc {
    SoftDesc::new(SoftShape::sheet([1.0; 2], [6; 2]).unwrap()).at([0.0, height, 0.0])
}

fn in_a_void() -> World {
    let mut world = World::new(Settings::default().gravity([0.0; 3])).unwrap();
    world.set_air(Air::default().density(0.0)).unwrap();
    world
}

fn plate(height: f64) -> BodyDesc {
    BodyDesc::kinematic().at([0.0, height, 0.0]).collider(Shape::cuboid([1.5, 0.02, 1.5]))
}

fn count(world: &World, test: impl Fn(EventKind) -> bool) -> usize {
    world.events().iter().filter(|event| matches!(event, Event::Soft(event) if test(event.kind))).count()
}

#[test]
fn a_shift_of_the_origin_neither_wakes_a_rug_nor_hides_that_its_table_has_gone() {
    for (removed, cosmetic) in [(false, false), (true, false), (false, true), (true, true)] {
        let mut world = on_a_floor();
        let table = world.add_body(cube(1.2, [0.0, 0.6, 0.0])).unwrap();
        let rug = world.add_soft(rug(1.22).cosmetic(cosmetic)).unwrap();
        run(&mut world, 150);
        assert!(world.soft(rug).unwrap().is_asleep());
        if removed {
            world.remove_body(table).unwrap();
        }
        world.shift_origin([100.1, 0.3, -7.7]).unwrap();
        world.step();
        assert_eq!(world.soft(rug).unwrap().is_asleep(), !removed);
    }
}

#[test]
fn a_sleeping_load_falls_when_its_hammock_is_woken_and_then_taken_away() {
    let mut world = World::default();
    let sheet = world.add_soft(hammock(1.0).damping(10.0)).unwrap();
    let load = world.add_body(cube(0.4, [0.0, 1.21, 0.0]).mass(3.0)).unwrap();
    run(&mut world, 900);
    world.soft_mut(sheet).unwrap().edit_properties(|_| {}).unwrap();
    assert!(world.body(load).unwrap().is_asleep());
    world.soft_mut(sheet).unwrap().wake().unwrap();
    world.soft_mut(sheet).unwrap().transform(Pose::translation(10.0, 0.0, 0.0)).unwrap();
    run(&mut world, 60);
    assert!(world.body(load).unwrap().position().y < -3.0);
}

#[test]
fn a_plate_carries_off_a_sheet_that_is_just_falling_asleep() {
    for arrival in 26..36 {
        let mut world = in_a_void();
        let sheet = world.add_soft(rug(0.0)).unwrap();
        let start = -(f64::from(arrival) + 0.5) * 5.0 / 60.0;
        let plate = world.add_body(plate(start).linear_velocity([0.0, 5.0, 0.0])).unwrap();
        run(&mut world, 45);
        assert!(world.soft(sheet).unwrap().bounds()[0].y > world.body(plate).unwrap().position().y, "{arrival}");
    }
}

#[test]
fn a_rug_falls_asleep_only_when_what_moves_beside_it_has_stopped() {
    for sent in [false, true] {
        let mut world = on_a_floor();
        let rug = world.add_soft(rug(0.01)).unwrap();
        let body = BodyDesc::kinematic().at([0.0, 0.13, 0.0]).collider(Shape::cube(0.1));
        let body = world.add_body(body.angular_velocity([0.0, if sent { 0.0 } else { 1.0 }, 0.0])).unwrap();
        for step in 1..150 {
            if sent {
                world.body_mut(body).unwrap().move_to(Pose::translation(0.001 * f64::from(step), 0.13, 0.0)).unwrap();
            }
            world.step();
            assert_eq!(count(&world, |kind| kind == EventKind::Slept), 0, "{sent} {step}");
        }
        world.body_mut(body).unwrap().set_angular_velocity([0.0; 3]).unwrap();
        world.body_mut(body).unwrap().set_linear_velocity([0.0; 3]).unwrap();
        run(&mut world, 40);
        assert!(world.soft(rug).unwrap().is_asleep());
    }
}

#[test]
fn a_rug_sleeps_inside_a_moving_sensor_and_wakes_to_leave_it() {
    for body in [BodyDesc::kinematic(), ball(0.1, [0.0, 2.0, 0.0]).gravity_scale(0.0).damping(0.0, 0.0)] {
        let mut world = on_a_floor();
        let rug = world.add_soft(rug(0.01)).unwrap();
        let aura = ColliderDesc::new(Shape::sphere(5.0)).sensor(true);
        world.add_body(body.linear_velocity([1.0, 0.0, 0.0]).collider(aura)).unwrap();
        run(&mut world, 90);
        let mut exits = 0;
        for step in 90..450 {
            world.step();
            // For three seconds the rug is well inside, and after seven it is well outside.
            assert!(world.soft(rug).unwrap().is_asleep() || (180..420).contains(&step), "{step}");
            exits += count(&world, |kind| matches!(kind, EventKind::Ended(_)));
        }
        assert_eq!(exits, 1);
    }
}

#[test]
fn a_plate_that_is_sent_from_rest_through_a_sheet_takes_it_along() {
    for (wait, cosmetic) in [(3, false), (60, false), (3, true), (60, true)] {
        let mut world = in_a_void();
        let (sheet, plate) =
            (world.add_soft(rug(0.0).cosmetic(cosmetic)).unwrap(), world.add_body(plate(-0.4)).unwrap());
        run(&mut world, wait);
        world.body_mut(plate).unwrap().move_to(Pose::translation(0.0, 0.1, 0.0)).unwrap();
        world.step();
        assert!(world.soft(sheet).unwrap().bounds()[0].y > 0.1, "{wait} {cosmetic}");
    }
}

#[test]
fn a_plate_that_eases_towards_a_sheet_is_not_felt_before_it_arrives() {
    let mut world = in_a_void();
    let (sheet, plate) = (world.add_soft(rug(0.0)).unwrap(), world.add_body(plate(-0.2)).unwrap());
    world.body_mut(plate).unwrap().ease_to(Pose::translation(0.0, 0.8, 0.0), 1.0, Easing::Linear).unwrap();
    run(&mut world, 10);
    assert!(world.soft(sheet).unwrap().bounds()[1].y < 1e-6);
    run(&mut world, 20);
    assert!(world.soft(sheet).unwrap().bounds()[0].y > 0.3);
}

#[test]
fn warm_steps_of_being_woken_by_a_drive_and_falling_asleep_allocate_nothing() {
    let mut world = on_a_floor();
    let rugs = [false, true].map(|cosmetic| world.add_soft(rug(0.01).cosmetic(cosmetic)).unwrap());
    let body = world.add_body(plate(2.0)).unwrap();
    let counts = [0.1, 2.0, 0.1, 2.0, 0.1, 2.0].map(|height| {
        world.body_mut(body).unwrap().move_to(Pose::translation(0.0, height, 0.0)).unwrap();
        let mut count = 0;
        for (steps, asleep) in [(1, false), (60, true)] {
            count += allocation_counter::measure(|| run(&mut world, steps)).count_total;
            assert_eq!(rugs.map(|rug| world.soft(rug).unwrap().is_asleep()), [asleep; 2]);
        }
        count
    });
    assert_eq!(counts[4..], [0; 2]);
}
