//! What each of the richer kinds of joint leaves free, and what it holds.

use crate::*;
use heft3d_math::{Pose, portable, pose, rotation_about};
use heft3d_rigid::{Alignment, Freedom, Give, JointAxis, Limits, Spline, Spring};

#[test]
fn a_swing_stops_at_each_of_its_four_limits_and_on_the_ellipse_between() -> Checked {
    let diagonal = 1.0 / (1.0_f64 / (0.6 * 0.6) + 1.0 / (1.2 * 1.2)).sqrt();
    for ([y, z], expected) in [
        ([-1.0, 0.0], [-0.3, 0.0]),
        ([1.0, 0.0], [0.6, 0.0]),
        ([0.0, -1.0], [0.0, -0.9]),
        ([0.0, 1.0], [0.0, 1.2]),
        ([1.0, 1.0], [diagonal; 2]),
    ] {
        let mut world = weightless();
        let body = world.add_body(bob([0.0; 3]).angular_velocity([0.0, 0.2 * y, 0.2 * z]))?;
        let joint = JointDesc::swing_twist(None, body, [0.0; 3], Vector::x(), Vector::y());
        let joint = world.add_joint(joint.swing(Limits::new(-0.3, 0.6), Limits::new(-0.9, 1.2)))?;
        while (world.body(body)?.angular_velocity().norm() - 0.2 * (y * y + z * z).sqrt()).abs() < 1e-4 {
            assert!(world.steps() < 600);
            world.step();
        }
        assert_near(world.joint(joint)?.coordinate_on(JointAxis::TurnY), expected[0], 0.005);
        assert_near(world.joint(joint)?.coordinate_on(JointAxis::TurnZ), expected[1], 0.005);
    }
    Ok(())
}

#[test]
fn a_six_axis_joint_moves_on_the_one_axis_that_is_opened() -> Checked {
    for open in JointAxis::ALL {
        let mut world = RigidWorld::default();
        let body = world.add_body(bob([0.3, 0.2, 0.1]))?;
        let joint = JointDesc::six_axis(None, body, pose([0.0; 3], rotation_about([1.0, 2.0, 3.0], 1.0)));
        let joint = world.add_joint(joint.on(open, |_| Freedom::FREE.limits(0.0, 8.0).motor(5.0, 1e3)))?;
        run(&mut world, 120);
        for axis in JointAxis::ALL {
            assert_near(world.joint(joint)?.coordinate_on(axis), if axis == open { 8.0 } else { 0.0 }, 2e-3);
        }
    }
    Ok(())
}

#[test]
fn a_car_on_wheel_joints_settles_on_its_springs_drives_and_steers() -> Checked {
    let ((mut world, _), mut wheels) = (on_a_floor(), Vec::new());
    let chassis = world
        .add_body(BodyDesc::dynamic().at([0.0, 0.7, 0.0]).mass(1200.0).collider(Shape::cuboid([4.0, 0.4, 1.6])))?;
    for hub in [[1.4, 0.35, 1.0], [1.4, 0.35, -1.0], [-1.4, 0.35, 1.0], [-1.4, 0.35, -1.0]] {
        let wheel = world
            .add_body(BodyDesc::dynamic().at(hub).mass(20.0).collider(solid(Shape::sphere(0.35)).friction(1.0)))?;
        let joint = JointDesc::wheel(chassis, wheel, hub, -Vector::z(), Vector::y());
        wheels.push(world.add_joint(joint.suspension(Spring::frequency(1.5, 0.7), -0.3, 0.3))?);
    }
    run(&mut world, 180);
    let rate = 1.5 * std::f64::consts::TAU;
    assert_near(world.joint(wheels[0])?.coordinate_on(JointAxis::Y), 9.81 / (rate * rate), 0.01);
    wheels[2..].iter().try_for_each(|&wheel| world.update_joint(wheel, |desc| desc.motor(10.0, 500.0)))?;
    run(&mut world, 240);
    assert!((velocity(&world, chassis) - Vector::x() * 3.5).norm() < 0.02);
    wheels[..2]
        .iter()
        .try_for_each(|&wheel| world.update_joint(wheel, |desc| desc.steer(0.2, Spring::stiffness(1e5, 1e3), 1e4)))?;
    run(&mut world, 120);
    assert_near(world.body(chassis)?.angular_velocity().y, 3.5 * 0.2 / 2.8, 0.08);
    Ok(())
}

#[test]
fn a_parallel_joint_keeps_a_body_upright_and_otherwise_free() -> Checked {
    for give in [Give::Hard, Give::Soft(Spring::frequency(2.0, 1.0))] {
        let mut world = weightless();
        let body = world.add_body(cube([0.0; 3]).linear_velocity([1.0, 2.0, 3.0]).angular_velocity([1.0, 2.0, 1.0]))?;
        world.add_joint(JointDesc::parallel(None, body, Vector::y()).give(give))?;
        run(&mut world, 120);
        assert!((world.body(body)?.rotation() * Vector::y() - Vector::y()).norm() < 1e-3);
        assert_near(world.body(body)?.angular_velocity().y, 2.0, 0.03);
        assert_eq!(velocity(&world, body), Vector::new(1.0, 2.0, 3.0));
    }
    Ok(())
}

#[test]
fn a_motor_joint_brings_a_body_to_its_target_pose() -> Checked {
    let (mut world, target) = (weightless(), pose([1.0, -2.0, 3.0], rotation_about([1.0, 1.0, 0.0], 2.5)));
    let body = world.add_body(cube([0.0; 3]))?;
    world.add_joint(
        JointDesc::pose_motor(None, body, Pose::identity(), Spring::frequency(2.0, 1.0), 1e5, 1e4).target(target),
    )?;
    run(&mut world, 240);
    let miss = target.inv_mul(&world.body(body)?.pose());
    assert!(miss.translation.vector.norm() < 1e-3 && miss.rotation.imag().norm() < 1e-3);
    Ok(())
}

#[test]
fn a_filter_lets_one_body_through_another() -> Checked {
    let mut world = weightless();
    let (a, b) =
        (world.add_body(cube([-2.0, 0.0, 0.0]).linear_velocity([4.0, 0.0, 0.0]))?, world.add_body(cube([0.0; 3]))?);
    world.add_joint(JointDesc::filter(a, b))?;
    run(&mut world, 60);
    assert_eq!((velocity(&world, a).x, velocity(&world, b).x), (4.0, 0.0));
    Ok(())
}

#[test]
fn a_rack_goes_a_radius_for_each_radian_and_loads_its_pinion() -> Checked {
    let mut world = RigidWorld::default();
    let (pinion, rack) = (world.add_body(bob([0.0; 3]))?, world.add_body(bob([0.25, 0.0, 0.0]).mass(40.0))?);
    let axle = world.add_joint(JointDesc::hinge(None, pinion, [0.0; 3], Vector::z()).motor(4.0, 500.0))?;
    let rail = world.add_joint(JointDesc::slider(None, rack, [0.25, 0.0, 0.0], Vector::y()))?;
    world.add_joint(JointDesc::rack(pinion, rack, ([0.0; 3], Vector::z()), Vector::y(), 0.25))?;
    run(&mut world, 180);
    assert!(coordinate(&world, axle) > 11.9);
    assert_near(coordinate(&world, rail), 0.25 * coordinate(&world, axle), 1e-4);
    assert_near(world.joint(axle)?.torque().z, 40.0 * 9.81 * 0.25, 0.5);
    Ok(())
}

#[test]
fn a_planet_rolls_round_a_fixed_sun() -> Checked {
    let (mut world, hub) = (weightless(), [1.5, 0.0, 0.0]);
    let (arm, planet) = (world.add_body(bob([0.7, 0.0, 0.0]))?, world.add_body(bob(hub))?);
    world.add_joint(JointDesc::hinge(None, arm, [0.0; 3], Vector::z()).motor(1.0, 100.0))?;
    world.add_joint(JointDesc::hinge(arm, planet, hub, Vector::z()))?;
    world.add_joint(JointDesc::gear(None, planet, ([0.0; 3], Vector::z()), (hub, Vector::z()), 0.5))?;
    run(&mut world, 500);
    assert_near(world.body(planet)?.angular_velocity().z, 3.0, 1e-3);
    Ok(())
}

#[test]
fn bevel_gears_on_a_turntable_do_not_feel_it_turn() -> Checked {
    let mut world = weightless();
    let table = world.add_body(bob([0.0; 3]))?;
    world.add_joint(JointDesc::hinge(None, table, [0.0; 3], Vector::y()).motor(1.0, 1e3))?;
    let hubs = [(Vector::y(), Vector::y()), (Vector::new(0.5, 1.5, 0.0), Vector::x())];
    let [a, b] = hubs.map(|(hub, _)| world.add_body(bob(hub.into())).unwrap());
    let driven = world.add_joint(JointDesc::hinge(table, a, hubs[0].0, hubs[0].1).motor(3.0, 1e3))?;
    let led = world.add_joint(JointDesc::hinge(table, b, hubs[1].0, hubs[1].1))?;
    world.add_joint(JointDesc::gear(a, b, hubs[0], hubs[1], 2.0))?;
    run(&mut world, 600);
    assert_near(coordinate(&world, driven), 30.0, 0.1);
    assert_near(coordinate(&world, led), -coordinate(&world, driven) / 2.0, 1e-3);
    Ok(())
}

#[test]
fn only_a_turn_that_is_counted_takes_a_target_past_a_half_turn() -> Checked {
    let mut world = weightless();
    let body = world.add_body(bob([0.0; 3]))?;
    let servo = Freedom::FREE.servo(4.0, Spring::frequency(2.0, 1.0), 100.0);
    let axle = JointDesc::six_axis(None, body, Pose::identity()).on(JointAxis::TurnY, |_| servo);
    let error = world.add_joint(axle.clone().on(JointAxis::TurnZ, |_| Freedom::FREE)).unwrap_err();
    assert!(error.to_string().contains("a swing's servo target"), "{error}");
    let joint = world.add_joint(axle)?;
    run(&mut world, 180);
    assert_near(world.joint(joint)?.coordinate_on(JointAxis::TurnY), 4.0, 1e-3);
    Ok(())
}

#[test]
fn a_pulley_is_slack_until_its_rope_runs_out() -> Checked {
    let (mut world, points) = (RigidWorld::default(), [[0.0; 3], [1.0, 0.0, 0.0]]);
    let [a, b] = points.map(|point| world.add_body(bob(point)).unwrap());
    world.add_joint(JointDesc::pulley(a, b, points, [[0.0, 2.0, 0.0], [1.0, 2.0, 0.0]], 1.0).limits(0.0, 6.0))?;
    run(&mut world, 24);
    assert_near(velocity(&world, a).y, -9.81 * 0.4, 1e-4);
    run(&mut world, 60);
    assert_near(position(&world, a).y, -1.0, 1e-3);
    Ok(())
}

fn ring() -> Spline {
    let angles = (0..16).map(|point| std::f64::consts::TAU * f64::from(point) / 16.0);
    Spline::looped(angles.map(|angle| [2.0 * portable::cos(angle), 0.0, 2.0 * portable::sin(angle)])).unwrap()
}

#[test]
fn a_rider_counts_laps_and_turns_as_its_alignment_says() -> Checked {
    for (alignment, yaw, roll) in [
        (Alignment::Free, 0.0, 1.0),
        (Alignment::Rolls, -2.0, 1.0),
        (Alignment::Follows, -2.0, 0.0),
        (Alignment::Fixed, 0.0, 0.0),
    ] {
        let (mut world, ring) = (weightless(), ring());
        let body = world.add_body(bob([2.0, 0.0, 0.0]).angular_velocity([0.0, 0.0, 1.0]))?;
        let joint = world.add_joint(JointDesc::path(None, body, &ring, [2.0, 0.0, 0.0], alignment).motor(4.0, 1e4))?;
        run(&mut world, 300);
        assert_near(coordinate(&world, joint), 20.0, 0.02);
        assert_near(world.joint(joint)?.progress().unwrap(), 20.0 / ring.length() - 1.0, 2e-3);
        assert_near(position(&world, body).norm(), 2.0, 2e-3);
        assert_near(world.body(body)?.angular_velocity().y, yaw, 0.05);
        assert_near(world.body(body)?.angular_velocity().xz().norm(), roll, 0.05);
    }
    Ok(())
}

#[test]
fn a_rider_stops_at_the_end_of_an_open_path_on_a_body_that_moves() -> Checked {
    let (mut world, slide) = (RigidWorld::default(), Spline::open([[0.0; 3], [1.0, -0.5, 0.5], [2.0, -2.0, 0.0]])?);
    let (carrier, body) =
        (world.add_body(BodyDesc::kinematic().linear_velocity([0.0, 0.0, 1.0]))?, world.add_body(bob([0.0; 3]))?);
    let joint = world.add_joint(JointDesc::path(carrier, body, &slide, [0.0; 3], Alignment::Free))?;
    run(&mut world, 300);
    assert_near(world.joint(joint)?.progress().unwrap(), 1.0, 1e-4);
    assert!((position(&world, body) - Vector::new(2.0, -2.0, 5.0)).norm() < 1e-3);
    Ok(())
}
