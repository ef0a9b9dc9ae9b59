//! Locks, caps, damping and sleep controls.

use crate::*;
use heft3d_math::{Random, portable, rotation_about};
use heft3d_rigid::{JointDesc, Locks, limits};

#[test]
fn locks_hold_their_coordinates_to_the_bit_in_a_pile_with_joints() -> Checked {
    let ((mut world, _), mut random, mut bodies) = (on_a_floor(), Random::new(3), Vec::new());
    for index in 0..30 {
        let (locks, at) = (
            if index % 3 == 0 { Locks::ROTATION } else { Locks::XY_PLANE },
            [random.between(-1.0, 1.0), 1.0 + 1.5 * f64::from(index), random.between(-0.3, 0.3)],
        );
        let shape = solid([Shape::cube(0.8), Shape::sphere(0.4)][index as usize % 2].clone()).at([0.1, 0.0, 0.05]);
        let turned = if index % 3 == 0 { random.rotation() } else { rotation_about([0.0, 0.0, 1.0], at[0]) };
        let body = world.add_body(
            BodyDesc::dynamic().at(at).rotated(turned).angular_velocity([1.0; 3]).locks(locks).collider(shape),
        )?;
        bodies.push((body, locks, world.body(body)?.pose()));
    }
    let hinge = world.add_joint(JointDesc::hinge(bodies[1].0, bodies[2].0, [0.0, 3.2, 0.0], [0.0, 0.0, 1.0]))?;
    run(&mut world, 600);
    for (body, locks, start) in bodies {
        let now = world.body(body)?.pose();
        assert!(now.translation.y > 0.2 && now.translation.y < 12.0 && velocity(&world, body).norm() < 15.0, "{now}");
        if locks == Locks::ROTATION {
            assert_eq!(now.rotation.coords, start.rotation.coords);
        } else {
            assert_eq!((now.translation.z, now.rotation.i, now.rotation.j), (start.translation.z, 0.0, 0.0));
        }
    }
    let [a, b] = world.joint(hinge)?.frames();
    assert_near((a.translation.vector - b.translation.vector).norm(), 0.0, 5e-3);
    Ok(())
}

#[test]
fn a_body_locked_along_y_bears_a_load_and_sleeps() -> Checked {
    let mut world = RigidWorld::default();
    let shelf = world.add_body(cube([0.0; 3]).locks(Locks { linear: [false, true, false], angular: [true; 3] }))?;
    let load = world.add_body(cube([0.0, 1.2, 0.0]))?;
    run(&mut world, 120);
    assert!(position(&world, shelf).y == 0.0 && asleep(&world, load));
    assert_near(position(&world, load).y, 1.0, 1e-3);
    Ok(())
}

#[test]
fn an_axle_gives_a_tilted_body_its_moment_about_that_axle() -> Checked {
    let mut world = weightless();
    let brick = BodyDesc::dynamic().rotated(rotation_about([1.0, 0.0, 1.0], 0.7)).locks(Locks::UPRIGHT);
    let body = world.add_body(brick.collider(Shape::cuboid([0.2, 1.0, 0.5])))?;
    let moment = world.body(body)?.inertia()[(1, 1)];
    world.body_mut(body)?.apply_angular_impulse([5.0, moment, 0.0])?;
    world.body_mut(body)?.apply_torque([9.0, 60.0 * moment, 0.0])?;
    run(&mut world, 30);
    assert_near((world.body(body)?.angular_velocity() - Vector::y() * 2.0).norm(), 0.0, 2e-3);
    Ok(())
}

#[test]
fn damping_gravity_scale_and_caps_follow_their_formulas() -> Checked {
    let mut world = RigidWorld::default();
    let damped = cube([0.0; 3]).gravity_scale(0.0).damping(1.0, 2.0).linear_velocity([4.0, 0.0, 0.0]);
    let damped = world.add_body(damped.angular_velocity([0.0, 8.0, 0.0]))?;
    let light = world.add_body(cube([0.0, 0.0, 5.0]).gravity_scale(-0.5))?;
    let capped = world.add_body(cube([0.0, 0.0, 10.0]).speed_caps(2.0, 3.0).angular_velocity([30.0, 40.0, 0.0]))?;
    run(&mut world, 60);
    assert_near(velocity(&world, damped).x, 4.0 * portable::exp(-1.0), 0.01);
    assert_near(world.body(damped)?.angular_velocity().y, 8.0 * portable::exp(-2.0), 0.01);
    assert_near(velocity(&world, light).y, 4.905, 1e-3);
    assert_near(velocity(&world, capped).y, -2.0, 1e-5);
    assert_near(position(&world, capped).y, -2.0 + 2.0 / 9.81, 0.01);
    assert_near(world.body(capped)?.angular_velocity().norm(), 3.0, 1e-5);
    Ok(())
}

#[test]
fn only_a_flag_or_an_axle_lets_a_body_turn_past_a_radian_in_a_substep() -> Checked {
    let mut world = weightless();
    let shapes =
        [(Shape::cube(1.0), false, 240.0), (Shape::cube(1.0), true, 900.0), (Shape::cylinder(0.2, 0.5), false, 900.0)];
    for (place, (shape, fast, expected)) in (0..).zip(shapes) {
        let body = BodyDesc::dynamic().at([9.0 * f64::from(place), 0.0, 0.0]).angular_velocity([0.0, 900.0, 0.0]);
        let body = world.add_body(body.fast_spin(fast).collider(shape))?;
        run(&mut world, 2);
        assert_near(world.body(body)?.angular_velocity().y, expected, 0.1);
    }
    Ok(())
}

#[test]
fn a_force_at_a_point_and_the_frame_conversions_agree_with_statics() -> Checked {
    let mut world = weightless();
    let body = world.add_body(cube([1.0, 2.0, 3.0]).mass(6.0).rotated(rotation_about([0.0, 1.0, 0.0], 0.5)))?;
    let (read, local) = (world.body(body)?, Vector::new(0.5, 0.0, 0.0));
    let point = read.point_to_world(local);
    assert_near(
        (read.point_to_local(point) - local).norm() + (read.vector_to_world(local) + read.position() - point).norm(),
        0.0,
        1e-12,
    );
    world.body_mut(body)?.apply_force_at([0.0, 60.0, 0.0], point)?;
    world.step();
    // An impulse of 1 N s: 1 / m from the centre, and r² / I from the spin.
    assert_near(world.body(body)?.velocity_at(point).y, 1.0 / 6.0 + 0.25, 1e-4);
    Ok(())
}

#[test]
fn bodies_that_start_asleep_stay_put_until_their_support_goes() -> Checked {
    let (mut world, floor) = on_a_floor();
    let stack =
        [world.add_body(cube([0.0, 0.5, 0.0]).asleep(true))?, world.add_body(cube([0.0, 1.5, 0.0]).asleep(true))?];
    let hanging = world.add_body(cube([5.0, 9.0, 0.0]))?;
    world.body_mut(hanging)?.sleep()?;
    assert!(asleep(&world, stack[1]) && asleep(&world, hanging));
    run(&mut world, 60);
    assert_eq!((position(&world, stack[1]).y, position(&world, hanging).y, world.counts().awake_bodies), (1.5, 9.0, 0));
    world.remove_body(floor)?;
    run(&mut world, 30);
    assert_near(position(&world, stack[1]).y, 1.5 - 1.23, 0.03);
    Ok(())
}

#[test]
fn sleep_speed_decides_what_is_still_but_nothing_sleeps_in_free_fall() -> Checked {
    let mut world = RigidWorld::default();
    let drifting = |z: f64| cube([0.0, 0.0, z]).gravity_scale(0.0).linear_velocity([0.02, 0.0, 0.0]);
    let [usual, fussy] = [world.add_body(drifting(0.0))?, world.add_body(drifting(5.0).sleep_speed(0.01))?];
    world.add_body(BodyDesc::fixed().at([1.005, 0.0, 10.0]).collider(Shape::cube(1.0)))?;
    let sinking = world.add_body(cube([0.0, 0.0, 10.0]).gravity_scale(0.001))?;
    run(&mut world, 60);
    assert_eq!([usual, fussy, sinking].map(|body| asleep(&world, body)), [true, false, false]);
    Ok(())
}

#[test]
fn a_body_that_leaves_the_world_is_set_aside_and_the_rest_go_on() -> Checked {
    let (mut world, _) = on_a_floor();
    let runaway = world.add_body(cube([limits::MAX_COORDINATE - 100.0, 50.0, 0.0]).linear_velocity([1e3, 0.0, 0.0]))?;
    let other = world.add_body(cube([0.0, 2.0, 0.0]))?;
    let events = events_of(&mut world, 120);
    assert_eq!(events, [EventKind::SetAside(runaway), EventKind::Slept(other)]);
    assert!(!world.body(runaway)?.is_enabled() && position(&world, runaway).x <= limits::MAX_COORDINATE);
    Ok(())
}

#[test]
fn a_pinned_body_turns_about_its_centre_of_mass_wherever_its_origin_is() -> Checked {
    let (mut world, locks) = (RigidWorld::default(), Locks { linear: [true; 3], angular: [false; 3] });
    let door = world.add_body(
        BodyDesc::dynamic()
            .angular_velocity([0.0, 2.0, 0.0])
            .locks(locks)
            .collider(solid(Shape::cube(1.0)).at([1.0, 0.0, 0.0])),
    )?;
    run(&mut world, 60);
    assert_near((world.body(door)?.centre_of_mass() - Vector::x()).norm(), 0.0, 1e-12);
    assert_near(position(&world, door).x, 1.0 - portable::cos(2.0), 1e-4);
    Ok(())
}
