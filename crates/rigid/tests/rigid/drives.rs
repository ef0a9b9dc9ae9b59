//! Motors, servos, friction, limits that give, and breaking.

use crate::*;
use heft3d_math::{portable, rotation_about};
use heft3d_rigid::{Give, JointAxis, Spring};

const ANY: f64 = f64::INFINITY;

#[test]
fn a_motor_gives_no_more_than_its_cap_and_can_be_changed_while_it_runs() -> Checked {
    let mut world = weightless();
    let body = world.add_body(bob([0.0; 3]))?;
    let joint = world.add_joint(JointDesc::slider(None, body, [0.0; 3], Vector::x()).motor(3.0, 2.0))?;
    run(&mut world, 60);
    assert_near(world.joint(joint)?.speed(), 2.0, 1e-3);
    assert_near(world.joint(joint)?.force().x, 2.0, 1e-3);
    run(&mut world, 60);
    assert_near(world.joint(joint)?.speed(), 3.0, 1e-3);
    world.update_joint(joint, |desc| desc.motor(-1.0, ANY))?;
    run(&mut world, 1);
    world.update_joint(joint, JointDesc::coast)?;
    run(&mut world, 30);
    assert_near(world.joint(joint)?.speed(), -1.0, 1e-3);
    Ok(())
}

#[test]
fn a_servo_goes_past_whole_turns_sleeps_there_and_wakes_for_a_new_target() -> Checked {
    let (mut world, spring) = (RigidWorld::default(), Spring::frequency(2.0, 1.0));
    let body = world.add_body(cube([0.0; 3]))?;
    let joint = world.add_joint(JointDesc::hinge(None, body, [0.0; 3], Vector::y()))?;
    for target in [15.0, -8.0] {
        world.update_joint(joint, |desc| desc.servo(target, spring, ANY))?;
        run(&mut world, 180);
        assert_near(coordinate(&world, joint), target, 1e-3);
        assert!(asleep(&world, body));
    }
    Ok(())
}

#[test]
fn a_slow_motor_never_sleeps() -> Checked {
    let mut world = RigidWorld::default();
    let hand = world.add_body(cube([0.0; 3]))?;
    let joint = world.add_joint(JointDesc::hinge(None, hand, [0.0; 3], Vector::z()).motor(1e-3, ANY))?;
    run(&mut world, 600);
    assert_near(coordinate(&world, joint), 0.01, 1e-4);
    Ok(())
}

#[test]
fn friction_holds_a_lesser_load_and_slows_a_greater_and_damping_sets_a_terminal_speed() -> Checked {
    for (friction, damping, speed, tolerance) in
        [(10.0, 0.0, 0.0, 1e-5), (4.0, 0.0, 2.0 * 5.81, 0.01), (0.0, 20.0, 9.81 / 20.0, 1e-3)]
    {
        let mut world = RigidWorld::new(Settings::default().sleep(false))?;
        let body = world.add_body(bob([0.0; 3]))?;
        let joint = world
            .add_joint(JointDesc::slider(None, body, [0.0; 3], -Vector::y()).friction(friction).damping(damping))?;
        run(&mut world, 120);
        assert_near(world.joint(joint)?.speed(), speed, tolerance);
    }
    Ok(())
}

#[test]
fn a_soft_limit_is_not_felt_before_it_is_reached_and_then_gives_as_a_spring() -> Checked {
    let mut world = RigidWorld::new(Settings::default().sleep(false))?;
    let (body, give) = (world.add_body(bob([0.0; 3]))?, Give::Soft(Spring::stiffness(200.0, 20.0)));
    let joint = world.add_joint(JointDesc::slider(None, body, [0.0; 3], Vector::y()).limits(-1.0, 1.0).give(give))?;
    run(&mut world, 24);
    assert_near(world.joint(joint)?.speed(), -9.81 * 0.4, 1e-4);
    run(&mut world, 240);
    assert_near(coordinate(&world, joint), -1.0 - 9.81 / 200.0, 1e-4);
    Ok(())
}

#[test]
fn a_hard_limit_stops_a_servo_of_any_strength() -> Checked {
    let mut world = weightless();
    let body = world.add_body(bob([1.0, 0.0, 0.0]))?;
    let hinge = JointDesc::hinge(None, body, [0.0; 3], Vector::z()).limits(-1.0, 1.0);
    let joint = world.add_joint(hinge.servo(1.5, Spring::stiffness(1e4, 1e3), ANY))?;
    run(&mut world, 120);
    assert_near(coordinate(&world, joint), 1.0, 0.01);
    assert!(gap(&world, joint) < 1e-3);
    Ok(())
}

#[test]
fn a_ball_joint_turns_to_its_aim() -> Checked {
    for articulated in [false, true] {
        let (mut world, aim) = (weightless(), rotation_about([1.0, 2.0, -1.0], 2.8));
        let body = world.add_body(cube([1.0, 0.0, 0.0]))?;
        let mut joint = JointDesc::ball(None, body, [0.0; 3]).aim(aim, Spring::frequency(2.0, 1.0), 2e4);
        joint.articulated = articulated;
        world.add_joint(joint)?;
        run(&mut world, 240);
        assert!((world.body(body)?.rotation() * aim.inverse()).imag().norm() < 1e-3);
    }
    Ok(())
}

#[test]
fn a_joint_reports_the_force_and_the_torque_that_it_bears() -> Checked {
    let forms: [fn(JointDesc) -> JointDesc; 3] =
        [|weld| weld, |weld| weld.breaks_past(1e6, 1e6), JointDesc::articulated];
    for form in forms {
        let mut world = RigidWorld::default();
        let body = world.add_body(cube([2.0, 0.0, 0.0]))?;
        let joint = world.add_joint(form(JointDesc::weld(None, body, [0.0; 3])))?;
        run(&mut world, 90);
        assert!((world.joint(joint)?.force() - Vector::y() * 9810.0).norm() < 10.0);
        assert!((world.joint(joint)?.torque() - Vector::z() * 19_620.0).norm() < 20.0);
    }
    Ok(())
}

#[test]
fn only_the_overloaded_joint_breaks_and_says_so_once() -> Checked {
    let mut world = RigidWorld::default();
    let [upper, lower] = [-1.0, -2.0].map(|y| world.add_body(bob([0.0, y, 0.0])).unwrap());
    let strong = world.add_joint(JointDesc::ball(None, upper, [0.0; 3]).breaks_past(15.0, ANY))?;
    let weak = world.add_joint(JointDesc::ball(upper, lower, [0.0, -1.5, 0.0]).breaks_past(5.0, ANY))?;
    let broke = |event: &EventKind| matches!(event, EventKind::JointBroke { .. });
    let events: Vec<_> = events_of(&mut world, 60).into_iter().filter(broke).collect();
    let [EventKind::JointBroke { joint, bodies, .. }] = events[..] else { panic!("{events:?}") };
    assert_eq!((joint, bodies), (weak, [Some(upper), Some(lower)]));
    assert!(world.joint(strong).is_ok() && world.joint(weak).is_err());
    assert_near(velocity(&world, lower).y, -9.81, 0.01);
    Ok(())
}

#[test]
fn a_bad_joint_is_refused_with_its_cause_and_changes_nothing() -> Checked {
    let mut world = weightless();
    let [a, b] = [0.0, 2.0].map(|x| world.add_body(cube([x, 0.0, 0.0])).unwrap());
    let hinge = || JointDesc::hinge(a, b, [0.0; 3], Vector::z());
    let (joint, digest) = (world.add_joint(hinge())?, world.digest());
    for (desc, cause) in [
        (JointDesc::ball(a, a, [0.0; 3]), "different bodies"),
        (JointDesc::hinge(a, b, [0.0; 3], [0.0; 3]), "axis"),
        (JointDesc::wheel(a, b, [0.0; 3], Vector::y(), Vector::y()), "axis"),
        (hinge().limits(1.0, -1.0), "high limit"),
        (hinge().motor(portable::ln(-1.0), 1.0), "motor speed"),
        (hinge().servo(0.0, Spring::frequency(-1.0, 1.0), 1.0), "frequency"),
        (hinge().on(JointAxis::Y, |travel| travel.friction(1.0)), "free"),
        (hinge().breaks_past(-1.0, 1.0), "break_force"),
        (JointDesc::gear(a, b, ([0.0; 3], Vector::z()), ([2.0, 0.0, 0.0], Vector::z()), 0.0), "ratio"),
    ] {
        let added = world.add_joint(desc.clone()).unwrap_err().to_string();
        assert!(added.contains(cause), "{added}");
        assert!(world.update_joint(joint, |_| desc).is_err());
    }
    assert_eq!(world.digest(), digest);
    Ok(())
}

#[test]
fn a_moving_servo_pulls_with_its_stiffness_and_with_its_damping_towards_a_speed() -> Checked {
    // A damper alone reaches its speed as 1 − exp(−c t / m). With a spring, it rests c v / k past the target.
    for (stiffness, steps, speed, place) in
        [(0.0, 30, 0.02 * (1.0 - portable::exp(-2.0)), None), (8.0, 600, 0.0, Some(0.51))]
    {
        let mut world = weightless();
        let body = world.add_body(bob([0.0; 3]))?;
        let slider = JointDesc::slider(None, body, [0.0; 3], Vector::x());
        let spring = Spring::stiffness(stiffness, 4.0);
        let joint = world.add_joint(slider.on(JointAxis::X, |x| x.moving_servo(0.5, 0.02, spring, ANY)))?;
        run(&mut world, steps);
        assert_near(world.joint(joint)?.speed(), speed, 1e-4);
        place.into_iter().for_each(|place| assert_near(coordinate(&world, joint), place, 1e-4));
        assert!(!asleep(&world, body));
    }
    Ok(())
}
