use crate::*;
use heft3d_math::{Rotation, pose, rotation_about};
use heft3d_rigid::{ColliderDesc, JointDesc, JointFrames, JointKind};

#[test]
fn a_hinge_counts_whole_turns_up_to_a_limit_past_two_of_them() {
    let mut world = weightless();
    let wheel = world.add_body(cube([0.0; 3]).angular_velocity([0.0, 0.0, 5.0])).unwrap();
    let hinge = world.add_joint(JointDesc::hinge(None, wheel, [0.0; 3], Vector::z()).limits(-1.0, 14.0)).unwrap();
    run(&mut world, 120);
    assert_near(world.joint(hinge).unwrap().coordinate(), 10.0, 0.01);
    run(&mut world, 120);
    assert_near(world.joint(hinge).unwrap().coordinate(), 14.0, 0.01);
}

#[test]
fn a_ball_joint_twists_as_far_as_its_limit() {
    let mut world = weightless();
    let body = world.add_body(cube([0.0; 3]).angular_velocity([0.0, -2.0, 0.0])).unwrap();
    let joint = world.add_joint(JointDesc::cone(None, body, [0.0; 3], Vector::y(), 1.0).limits(-0.5, 0.3)).unwrap();
    run(&mut world, 60);
    assert_near(world.joint(joint).unwrap().coordinate(), -0.5, 0.005);
}

#[test]
fn a_rope_is_slack_until_it_is_taut() {
    let mut world = RigidWorld::default();
    let weight = world.add_body(cube([0.0, 1.0, 0.0])).unwrap();
    let rope = world.add_joint(JointDesc::distance(None, weight, [0.0; 3], [0.0, 1.0, 0.0]).limits(0.0, 2.0)).unwrap();
    run(&mut world, 40);
    assert_near(world.body(weight).unwrap().linear_velocity().y, -9.81 * 40.0 / 60.0, 1e-3);
    run(&mut world, 60);
    assert_near(world.joint(rope).unwrap().coordinate(), 2.0, 1e-3);
}

#[test]
fn every_joint_keeps_the_momentum_and_angular_momentum_of_a_free_pair() {
    let (at, axis) = ([0.0, 0.2, 0.0], [1.0, 2.0, 2.0]);
    for kind in 0..6 {
        let mut world = weightless();
        let a = world
            .add_body(cube([-0.8, 0.0, 0.0]).linear_velocity([0.0, 1.0, 0.5]).angular_velocity([1.0, 0.0, 0.0]))
            .unwrap();
        let b = world.add_body(cube([0.8, 0.0, 0.0]).mass(300.0)).unwrap();
        let joint = match kind {
            0 => JointDesc::ball(a, b, at),
            1 => JointDesc::cone(a, b, at, axis, 0.3).limits(-0.2, 0.2),
            2 => JointDesc::hinge(a, b, at, axis).limits(-0.3, 0.3),
            3 => JointDesc::slider(a, b, at, axis).limits(-0.3, 0.3),
            4 => JointDesc::weld(a, b, at),
            _ => JointDesc::distance(a, b, [-0.5, 0.3, 0.0], [0.5, 0.0, 0.2]).collide(false),
        };
        world.add_joint(joint).unwrap();
        let momenta = |world: &RigidWorld| {
            world.bodies().fold([Vector::zeros(); 2], |[linear, angular], body| {
                let own = body.linear_velocity() * body.mass();
                [linear + own, angular + body.centre_of_mass().cross(&own) + body.inertia() * body.angular_velocity()]
            })
        };
        let before = momenta(&world);
        run(&mut world, 180);
        for (before, after) in before.into_iter().zip(momenta(&world)) {
            assert!((after - before).norm() < 0.01 * before.norm(), "joint {kind}: {before:?} became {after:?}");
        }
    }
}

#[test]
fn joined_bodies_overlap_freely_until_the_joint_is_removed() {
    let mut world = weightless();
    let [a, b] = [0.0, 0.6].map(|x| world.add_body(cube([x, 0.0, 0.0])).unwrap());
    let joint = world.add_joint(JointDesc::slider(a, b, [0.0; 3], Vector::x())).unwrap();
    run(&mut world, 30);
    assert_near((position(&world, b) - position(&world, a)).x, 0.6, 1e-6);
    world.remove_joint(joint).unwrap();
    run(&mut world, 60);
    assert!((position(&world, b) - position(&world, a)).x > 0.99);
}

#[test]
fn removing_a_body_removes_its_joints_and_drops_what_hung_from_it() {
    let mut world = RigidWorld::default();
    let (hook, lamp) = (world.add_body(BodyDesc::fixed()).unwrap(), world.add_body(cube([0.0, -1.0, 0.0])).unwrap());
    let joint = world.add_joint(JointDesc::ball(hook, lamp, [0.0; 3])).unwrap();
    run(&mut world, 60);
    assert!(asleep(&world, lamp));
    assert_near(world.joint(joint).unwrap().force().y, 9810.0, 10.0);
    world.remove_body(hook).unwrap();
    run(&mut world, 30);
    assert!(world.joint(joint).is_err() && position(&world, lamp).y < -2.0);
}

#[test]
fn a_joint_follows_its_fixed_body_and_survives_a_new_centre_of_mass_far_from_the_origin() {
    let (mut world, far) = (RigidWorld::default(), Vector::new(1e6, 0.0, 0.0));
    let (wall, sign) = (world.add_body(BodyDesc::fixed()).unwrap(), world.add_body(cube(far.into())).unwrap());
    world.add_joint(JointDesc::weld(wall, sign, far)).unwrap();
    run(&mut world, 60);
    world.body_mut(wall).unwrap().set_pose(pose([0.0, 0.5, 0.0], Rotation::identity())).unwrap();
    world.body_mut(sign).unwrap().add_collider(ColliderDesc::new(Shape::sphere(0.3)).at([1.0, 0.0, 0.0])).unwrap();
    run(&mut world, 60);
    assert!((position(&world, sign) - far - Vector::new(0.0, 0.5, 0.0)).norm() < 1e-3);
}

#[test]
fn a_hinge_made_within_limits_past_a_half_turn_stays_where_it_is() {
    for (angle, low, high) in [(3.5, 3.0, 4.0), (5.3, 1.0, 5.5), (-7.0, -8.0, -6.5), (0.0, 0.0, 100.0)] {
        let mut world = weightless();
        let body = world.add_body(cube([0.0; 3]).rotated(rotation_about(Vector::x(), angle))).unwrap();
        let (kind, frames) = (JointKind::Hinge, JointFrames::Local(Default::default()));
        let hinge = world.add_joint(JointDesc::new(None, body, kind, frames).limits(low, high)).unwrap();
        run(&mut world, 30);
        assert_near(world.joint(hinge).unwrap().coordinate(), angle, 1e-4);
    }
}
