//! Bodies that are driven, and what they carry.

use crate::*;
use heft3d_math::{Pose, pose, rotation_about};
use heft3d_rigid::{Easing, JointDesc};

fn with_a_load() -> (RigidWorld, BodyId, BodyId) {
    let mut world = RigidWorld::default();
    let platform = world.add_body(BodyDesc::kinematic().collider(Shape::cuboid([4.0, 1.0, 4.0]))).unwrap();
    let load = world.add_body(cube([0.0, 1.0, 0.0])).unwrap();
    run(&mut world, 60);
    assert!(asleep(&world, load));
    (world, platform, load)
}

#[test]
fn a_platform_carries_its_load_however_slowly_it_moves() -> Checked {
    for speed in [1e-5, 1e-3, 0.1] {
        let (mut world, platform, load) = with_a_load();
        let start = position(&world, load);
        world.body_mut(platform)?.set_linear_velocity([speed, speed, 0.0])?;
        run(&mut world, 600);
        assert_near((position(&world, load) - start - position(&world, platform)).norm(), 0.0, 0.1 * speed + 1e-5);
    }
    Ok(())
}

#[test]
fn a_target_is_reached_to_the_bit_in_one_step_and_then_the_body_stops() -> Checked {
    let (mut world, platform, load) = with_a_load();
    for step in 1..=120 {
        let target =
            pose([f64::from(step * step) * 1e-4, 0.0, 0.0], rotation_about([0.0, 1.0, 0.0], 0.002 * f64::from(step)));
        world.body_mut(platform)?.move_to(target)?;
        world.step();
        assert!(world.body(platform)?.pose() == target && velocity(&world, platform).x > 0.0);
    }
    assert_near(position(&world, load).x, 1.44, 0.01);
    run(&mut world, 120);
    assert!(asleep(&world, platform) && asleep(&world, load) && position(&world, platform).x == 14400.0 * 1e-4);
    assert_eq!(world.body_mut(load)?.move_to(Pose::identity()), Err(Error::NotKinematic));
    Ok(())
}

#[test]
fn an_easing_curve_is_followed_and_ends_on_time() -> Checked {
    let curves = [
        (Easing::Linear, 0.25),
        (Easing::In, 0.0625),
        (Easing::Out, 0.4375),
        (Easing::Smooth, 0.15625),
        (Easing::Smoother, 0.103_516),
        (Easing::Sine, 0.146_447),
    ];
    for (easing, at_a_quarter) in curves {
        let ((mut world, platform, _), target) =
            (with_a_load(), pose([0.0, 1.0, 0.0], rotation_about([0.0, 1.0, 0.0], 2.0)));
        world.body_mut(platform)?.ease_to(target, 2.0, easing)?;
        run(&mut world, 30);
        assert_near(position(&world, platform).y, at_a_quarter, 1e-6);
        run(&mut world, 89);
        assert_eq!(world.body(platform)?.target(), Some(target));
        world.step();
        assert_eq!((world.body(platform)?.pose(), world.body(platform)?.target()), (target, None));
    }
    Ok(())
}

#[test]
fn a_critically_damped_spring_arrives_without_overshoot_and_sleeps() -> Checked {
    let ((mut world, platform, load), target) = (with_a_load(), Pose::translation(0.0, 1.0, 0.0));
    world.body_mut(platform)?.spring_to(target, 0.5, 1.0)?;
    for step in 1..=600 {
        world.step();
        let phase = std::f64::consts::PI * f64::from(step) / 60.0;
        assert_near(position(&world, platform).y, 1.0 - (1.0 + phase) * heft3d_math::portable::exp(-phase), 0.02);
        assert!(position(&world, platform).y <= 1.0);
    }
    assert!(world.body(platform)?.pose() == target && asleep(&world, load));
    Ok(())
}

#[test]
fn a_sleeper_on_a_link_wakes_on_the_step_on_which_its_anchor_moves() -> Checked {
    let mut world = RigidWorld::default();
    let anchor = world.add_body(BodyDesc::kinematic())?;
    let ball = world.add_body(BodyDesc::dynamic().at([0.0, -1.0, 0.0]).mass(1.0).collider(Shape::sphere(0.1)))?;
    world.add_joint(JointDesc::distance(anchor, ball, [0.0; 3], [0.0, -1.0, 0.0]))?;
    run(&mut world, 60);
    assert!(asleep(&world, ball));
    world.body_mut(anchor)?.set_linear_velocity([0.6, 0.8, 0.0])?;
    for _ in 0..120 {
        world.step();
        assert!(!asleep(&world, ball));
        assert_near((position(&world, ball) - position(&world, anchor)).norm(), 1.0, 5e-3);
    }
    Ok(())
}

#[test]
fn a_load_keeps_its_place_on_a_turntable_for_a_minute() -> Checked {
    let mut world = RigidWorld::default();
    let table =
        world.add_body(BodyDesc::kinematic().angular_velocity([0.0, 1.0, 0.0]).collider(Shape::cylinder(1.0, 4.0)))?;
    let load =
        world.add_body(cube([2.0, 1.0, 0.0]).linear_velocity([0.0, 0.0, -2.0]).angular_velocity([0.0, 1.0, 0.0]))?;
    run(&mut world, 3600);
    assert_near(
        (world.body(table)?.point_to_local(position(&world, load)) - Vector::new(2.0, 1.0, 0.0)).norm(),
        0.0,
        0.01,
    );
    Ok(())
}
