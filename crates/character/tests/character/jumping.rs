//! Jumps, ceilings and crouching.

use crate::*;
use heft3d_character::rigid::ColliderDesc;

fn peak(trial: &mut Trial, steps: u32) -> f64 {
    let mut peak = f64::MIN;
    trial.watch(steps, |hero| peak = if hero.position().y > peak { hero.position().y } else { peak });
    peak
}

#[test]
fn a_jump_rises_v_squared_over_2g_and_lands_as_fast_as_it_left() {
    let mut trial = Trial::new(CharacterDesc::default(), [floor()]);
    trial.steer().jump(5.0).unwrap();
    trial.run(1);
    assert_eq!(trial.events(), [EventKind::Jumped]);
    assert_near(peak(&mut trial, 60), 25.0 / (2.0 * G), 1e-3);
    trial.run(1);
    let [EventKind::Landed { contact: ground, speed, .. }] = trial.events()[..] else { panic!("{:?}", trial.events()) };
    assert!(ground.body == trial.bodies[0] && (speed - 5.0).abs() < G / 60.0);
}

#[test]
fn it_may_jump_within_the_coyote_window_and_only_once() {
    for (wait, jumps) in [(0, true), (5, true), (6, false)] {
        let mut trial = Trial::new(CharacterDesc::cuboid(1.8, 0.7), [block([-5.0, -5.0, -5.0], [0.0, 0.0, 5.0])]);
        trial.steer().walk([3.0, 0.0, 0.0]).unwrap();
        while trial.events() != [EventKind::LeftGround] {
            trial.run(1);
        }
        trial.run(wait);
        for jumps in [jumps, false] {
            trial.steer().jump(4.0).unwrap();
            trial.run(1);
            assert_eq!(trial.events() == [EventKind::Jumped], jumps, "after {wait} steps");
        }
    }
}

#[test]
fn a_jump_waits_for_the_landing_as_long_as_its_buffer() {
    // A fall of 1.2 m ends in the 30th step.
    for (asked, jumps) in [(26, true), (22, false)] {
        let mut trial = Trial::new(CharacterDesc::default().at([0.0, 1.2, 0.0]), [floor()]);
        trial.run(asked);
        trial.steer().jump(4.0).unwrap();
        assert_eq!(trial.run(50 - asked).y > 0.5, jumps);
    }
}

#[test]
fn a_ceiling_ends_a_jump_at_once() {
    let mut trial = Trial::new(CharacterDesc::default(), [floor(), block([-5.0, 2.32, -5.0], [5.0, 3.0, 5.0])]);
    trial.steer().jump(8.0).unwrap();
    assert_near(peak(&mut trial, 4), 0.5, 1e-6);
    assert_eq!(trial.hero().ceiling().map(|ceiling| ceiling.body), Some(trial.bodies[1]));
    assert_near(trial.run(12).y, 0.5 - 0.5 * G * 0.04, 1e-3);
}

#[test]
fn jumping_against_a_steep_slope_gains_nothing() {
    let mut trial = Trial::new(CharacterDesc::default(), [profile(&[[-9.0, 0.0], [1.0, 0.0], [21.0, 24.0]])]);
    trial.steer().walk([6.0, 0.0, 0.0]).unwrap();
    for _ in 0..300 {
        trial.steer().jump(4.0).unwrap();
        assert!(trial.run(1).y < 16.0 / (2.0 * G) + 0.01);
    }
}

#[test]
fn without_air_control_a_running_jump_keeps_its_course() {
    let mut trial = Trial::new(CharacterDesc::default().air_acceleration(0.0), [floor()]);
    trial.steer().jump(5.0).unwrap();
    trial.walk([3.0, 0.0, 0.0], 1);
    assert_near(trial.walk([-3.0, 0.0, 0.0], 59).x, 3.0, 1e-9);
}

#[test]
fn a_level_launch_skids_to_a_stop_in_v_squared_over_2a() {
    let mut trial = Trial::new(CharacterDesc::default(), [floor()]);
    trial.steer().launch([6.0, 0.0, 0.0]).unwrap();
    assert_near(trial.run(60).x, 36.0 / 20.0, 0.06);
}

#[test]
fn without_gravity_it_flies_by_displacements() {
    let mut trial = Trial::new(CharacterDesc::default().gravity_scale(0.0), [floor()]);
    trial.steer().move_by([1.0, 2.0, 0.0]).unwrap();
    assert_eq!(trial.run(30), Vector::new(1.0, 2.0, 0.0));
    trial.steer().move_by([1.0, -5.0, 0.0]).unwrap();
    assert!((trial.run(1) - Vector::x() * 2.0).norm() < 1e-9 && trial.hero().is_grounded());
}

#[test]
fn it_crouches_through_a_tunnel_and_cannot_stand_until_it_is_out() {
    for desc in both_forms() {
        let mut trial = Trial::new(desc, [floor(), block([1.0, 1.3, -5.0], [3.0, 3.0, 5.0])]);
        assert_near(trial.walk([2.0, 0.0, 0.0], 60).x, 0.64, 1e-3);
        trial.steer().crouch().unwrap();
        trial.run(45);
        let digest = trial.world.digest();
        assert!(!trial.steer().stand().unwrap() && trial.world.digest() == digest);
        assert!(trial.run(45).x > 3.6 && trial.steer().stand().unwrap() && trial.run(1).y.abs() < 1e-9);
    }
}

#[test]
fn it_jumps_up_through_a_one_way_platform_and_lands_on_it() {
    let sheet = profile(&[[-5.0, 0.0], [5.0, 0.0]]).colliders[0].shape.clone();
    for (shape, middle) in [(Shape::cuboid([4.0, 0.2, 4.0]), 1.9), (sheet, 2.0)] {
        for (desc, (speed, end)) in
            both_forms().into_iter().flat_map(|desc| [(7.0, 2.0), (5.0, 0.0)].map(|it| (desc.clone(), it)))
        {
            let shelf = BodyDesc::fixed()
                .at([0.0, middle, 0.0])
                .collider(ColliderDesc::new(shape.clone()).one_way(Vector::y()));
            let mut trial = Trial::new(desc, [floor(), shelf]);
            trial.steer().jump(speed).unwrap();
            assert_near(peak(&mut trial, 120), speed * speed / (2.0 * G), 0.1);
            assert!((trial.at() - Vector::y() * end).norm() < 1e-4 && trial.hero().is_grounded());
        }
    }
}
