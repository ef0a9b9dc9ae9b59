//! A parked vehicle sleeps, and wakes when it should.

use crate::*;
use heft3d_vehicle::rigid::{ColliderId, HeightField};

fn parked_on(bodies: impl IntoIterator<Item = BodyDesc>) -> Trial {
    let mut trial = Trial::among(chassis(), car(), bodies);
    trial.drive(controls(), 120);
    assert!(trial.chassis().is_asleep());
    trial
}

fn slab() -> BodyDesc {
    block([-5.0, -1.0, -5.0], [5.0, 0.0, 5.0], 1.0)
}

#[test]
fn it_sleeps_on_until_a_control_changes() {
    for probe in PROBES {
        let mut trial = Trial::new(chassis(), car().wheel_cast(probe));
        trial.drive(controls(), 60);
        (0..100).for_each(|_| trial.watch(controls(), 1, |car| assert!(car.chassis().is_asleep())));
        assert!(trial.drive(controls().throttle(0.1), 240) > 0.5);
    }
}

#[test]
fn it_falls_at_once_when_its_road_is_removed() {
    let mut trial = parked_on([slab()]);
    trial.world.remove_body(trial.bodies[0]).unwrap();
    trial.drive(controls(), 30);
    assert_near(0.5 - trial.at().y, 0.5 * G * 0.25, 0.02);
}

#[test]
fn it_follows_a_road_that_is_moved_or_starts_to_move() {
    let mut trial = parked_on([slab()]);
    trial.world.body_mut(trial.bodies[0]).unwrap().set_pose(Pose::translation(0.0, -0.55, 0.0)).unwrap();
    trial.drive(controls(), 120);
    assert_near(trial.at().y, 0.45, 3e-3);

    let mut trial = parked_on([BodyDesc::kinematic().at([0.0, -0.5, 0.0]).collider(Shape::cuboid([9.0, 1.0, 9.0]))]);
    trial.world.body_mut(trial.bodies[0]).unwrap().set_linear_velocity([0.0, 0.01, 0.0]).unwrap();
    trial.watch(controls(), 300, |car| assert!(!car.chassis().is_asleep()));
    assert_near(trial.at().y, 0.55, 1e-3);
}

#[test]
fn it_wakes_in_the_very_step_after_an_edit_to_its_road_and_not_for_a_shift_of_the_origin() {
    let field = Shape::from(HeightField::new([21, 21], [1.0; 2], &[0.0; 441]).unwrap());
    let [low, high] = field.bounds(&Pose::identity());
    type Edit = fn(&mut Trial, ColliderId) -> Result<(), Error>;
    let edits: [(bool, Edit); 4] = [
        (true, |trial, _| Ok(trial.world.body_mut(trial.bodies[0])?.set_pose(Pose::translation(0.0, -1.0, 0.0))?)),
        (true, |trial, road| trial.world.edit_collider(road, |desc| desc.surface.friction = 0.0)),
        (true, |trial, road| trial.world.edit_collider(road, |desc| desc.shape = Shape::sphere(0.01))),
        (false, |trial, _| trial.world.shift_origin([100.0, 0.0, 0.0])),
    ];
    for ((wakes, edit), wait) in edits.into_iter().flat_map(|edit| [(edit, 1), (edit, 2)]) {
        let mut trial = parked_on([BodyDesc::fixed().at((low + high) * -0.5).collider(paved(field.clone(), 1.0))]);
        trial.drive(controls(), wait);
        let road = trial.body(0).colliders().next().unwrap().id();
        edit(&mut trial, road).unwrap();
        trial.drive(controls(), 1);
        assert_eq!(trial.chassis().is_asleep(), !wakes);
    }
}

#[test]
fn it_slides_off_a_slope_that_turns_to_ice() {
    let mut trial = Trial::among(chassis(), car(), [road().rotated(rotation_about(Vector::z(), 0.05))]);
    trial.drive(controls(), 180);
    assert!(trial.chassis().is_asleep());
    let collider = trial.body(0).colliders().next().unwrap().id();
    trial.world.edit_collider(collider, |desc| desc.surface.friction = 0.0).unwrap();
    trial.drive(controls(), 120);
    assert!(trial.at().x < -0.5);
}

#[test]
fn its_springs_hold_in_the_very_step_that_wakes_it() {
    let mut trial = parked_on([road()]);
    let ball = BodyDesc::dynamic().at([0.0, 0.5, -4.0]).linear_velocity([0.0, 0.0, 5.0]).gravity_scale(0.0).mass(5.0);
    trial.world.add_body(ball.collider(Shape::sphere(0.1))).unwrap();
    let fastest = trial.most(controls(), 40, |car| car.chassis().linear_velocity().y.abs());
    assert!(!trial.chassis().is_asleep() && fastest < 0.01, "{fastest}");
}

#[test]
fn it_sleeps_and_wakes_with_the_body_that_it_stands_on_and_lets_that_sleep_once_it_has_left() {
    let pallet = BodyDesc::dynamic().at([0.0, -0.05, 0.0]).mass(500.0).collider(Shape::cuboid([3.0, 0.1, 5.0]));
    let mut trial = parked_on([pallet, road().at([0.0, -0.1, 0.0])]);
    trial.world.body_mut(trial.bodies[0]).unwrap().wake().unwrap();
    trial.world.step();
    assert!(!trial.chassis().is_asleep());
    trial.drive(controls(), 60);
    assert!(trial.chassis().is_asleep() && trial.body(0).is_asleep());
    trial.drive(controls().throttle(0.3), 360);
    assert!(trial.at().z > 8.0 && trial.body(0).is_asleep());

    for (z, throttle) in [(0.0, 0.0), (20.0, 0.3)] {
        trial.change().respawn(Pose::translation(0.0, 0.5, z)).unwrap();
        trial.drive(controls().throttle(throttle), 90);
    }
    assert!(!trial.chassis().is_asleep() && trial.body(0).is_asleep());
}

#[test]
fn on_its_roof_it_sleeps_once_its_wheels_have_run_down() {
    let flipped = chassis().at([0.0, 0.2, 0.0]).rotated(rotation_about(Vector::z(), std::f64::consts::PI));
    let mut trial = Trial::new(flipped, car().power(Power::motor(100.0, 4.0)));
    trial.drive(controls().throttle(1.0), 240);
    assert!(!trial.car().is_grounded() && !trial.chassis().is_asleep());
    assert_near(trial.car().wheel(0).unwrap().spin() * RADIUS, 4.0, 0.02);
    trial.drive(controls(), 240);
    assert!(trial.chassis().is_asleep());
}
