use crate::*;
use heft3d_math::Pose;
use heft3d_rigid::Spring;

/// A hinge, a slider, a ball and a weld, 1 m apart from `base` on.
fn arm(world: &mut RigidWorld, base: Option<BodyId>) -> [BodyId; 4] {
    let [a, b, c, d] = [1.0, 2.0, 3.0, 4.0].map(|x| world.add_body(bob([x, 0.0, 0.0])).unwrap());
    for joint in [
        JointDesc::hinge(base, a, [0.5, 0.0, 0.0], Vector::z()),
        JointDesc::slider(a, b, [1.5, 0.0, 0.0], Vector::x()).limits(-0.5, 0.5),
        JointDesc::cone(b, c, [2.5, 0.0, 0.0], Vector::x(), 1.0),
        JointDesc::weld(c, d, [3.5, 0.0, 0.0]),
    ] {
        world.add_joint(joint.articulated()).unwrap();
    }
    [a, b, c, d]
}

#[test]
fn vectors_read_back_as_they_were_set_and_the_joints_then_move_at_those_speeds() -> Checked {
    let mut world = weightless();
    let [first, .., last] = arm(&mut world, None);
    let (positions, velocities) = ([7.0, 0.3, 0.1, -0.2, 0.4], [0.5, -0.2, 0.1, 0.2, 0.3]);
    world.set_joint_velocities(last, &velocities)?;
    world.set_joint_positions(first, &positions)?;
    let tree = world.articulation(last)?;
    assert_eq!((tree.root(), tree.freedoms(), tree.joints().count()), (first, 5, 4));
    let read = tree.positions().into_iter().chain(tree.velocities());
    read.zip(positions.into_iter().chain(velocities)).for_each(|(read, set)| assert_near(read, set, 1e-6));
    world.step();
    let after = world.articulation(last)?.positions();
    (0..2).for_each(|axis| assert_near(after[axis], positions[axis] + velocities[axis] / 60.0, 5e-4));
    Ok(())
}

#[test]
fn no_blow_opens_a_link_and_limits_and_cones_hold() -> Checked {
    let mut world = RigidWorld::default();
    let [.., tip] = arm(&mut world, None);
    let joints: Vec<_> = world.joints().map(|joint| joint.id()).collect();
    world.body_mut(tip)?.apply_impulse([40.0, 30.0, 50.0])?;
    for _ in 0..200 {
        world.step();
        assert!([0, 2, 3].into_iter().all(|link| gap(&world, joints[link]) < 1e-9));
        let [a, b] = world.joint(joints[2])?.frames().map(|frame| frame.rotation * Vector::x());
        assert!(coordinate(&world, joints[1]).abs() < 0.51 && a.dot(&b) > 0.5, "step {}", world.steps());
    }
    Ok(())
}

#[test]
fn a_floating_base_keeps_its_momenta_whatever_its_servos_do() -> Checked {
    let mut world = weightless();
    let base = world.add_body(bob([0.0; 3]).linear_velocity([0.0, 2.0, 1.0]).angular_velocity([3.0, 0.0, 1.0]))?;
    arm(&mut world, Some(base));
    let hinge = world.joints().next().unwrap().id();
    world.update_joint(hinge, |desc| desc.servo(1.0, Spring::frequency(1.0, 0.3), 20.0))?;
    let momenta = |world: &RigidWorld| {
        let centre = world.bodies().map(|body| body.position()).sum::<Vector>() / 5.0;
        world.bodies().fold([Vector::zeros(); 2], |[linear, angular], body| {
            let own = body.linear_velocity();
            [linear + own, angular + (body.position() - centre).cross(&own) + body.inertia() * body.angular_velocity()]
        })
    };
    let before = momenta(&world);
    run(&mut world, 300);
    for (before, after) in before.into_iter().zip(momenta(&world)) {
        assert!((after - before).norm() < 0.01 * before.norm(), "{before:?} became {after:?}");
    }
    Ok(())
}

#[test]
fn every_link_lands_on_the_floor_and_the_whole_goes_to_sleep() -> Checked {
    let (mut world, _) = on_a_floor();
    let links: Vec<_> =
        (0..8).map(|x| world.add_body(cube([1.2 * f64::from(x), 2.0 + 0.1 * f64::from(x), 0.0])).unwrap()).collect();
    for pair in links.windows(2) {
        let between = (position(&world, pair[0]) + position(&world, pair[1])) / 2.0;
        world.add_joint(JointDesc::slider(pair[0], pair[1], between, Vector::y()).articulated())?;
    }
    run(&mut world, 180);
    links.iter().for_each(|&link| assert_near(position(&world, link).y, 0.5, 3e-3));
    assert!(asleep(&world, links[0]));
    Ok(())
}

#[test]
fn an_ordinary_joint_closes_a_loop() -> Checked {
    let mut world = RigidWorld::default();
    let [a, b, c] = [[0.0, -0.5, 0.0], [1.0, -1.0, 0.2], [2.0, -0.5, 0.0]].map(|at| world.add_body(bob(at)).unwrap());
    let hinge = |a, b, x: f64, y: f64| JointDesc::hinge(a, b, [x, y, 0.0], Vector::z());
    let crank =
        world.add_joint(hinge(None, a, 0.0, 0.0).servo(1.0, Spring::stiffness(1e4, 3e3), 100.0).articulated())?;
    world.add_joint(hinge(Some(a), b, 0.0, -1.0).articulated())?;
    world.add_joint(hinge(Some(b), c, 2.0, -1.0).articulated())?;
    let closing = world.add_joint(hinge(None, c, 2.0, 0.0))?;
    for _ in 0..240 {
        world.step();
        assert!(gap(&world, closing) < 1e-3);
    }
    assert_near(coordinate(&world, crank), 1.0, 0.01);
    assert_near(coordinate(&world, closing), coordinate(&world, crank), 1e-3);
    Ok(())
}

#[test]
fn moving_the_base_takes_the_links_along() -> Checked {
    let mut world = weightless();
    let base = world.add_body(BodyDesc::fixed())?;
    let [.., tip] = arm(&mut world, Some(base));
    world.body_mut(base)?.set_pose(Pose::translation(0.0, 50.0, 0.0))?;
    run(&mut world, 10);
    assert!((position(&world, tip) - Vector::new(4.0, 50.0, 0.0)).norm() < 1e-6);
    Ok(())
}

#[test]
fn links_that_make_no_tree_and_vectors_of_the_wrong_length_are_refused() {
    let mut world = weightless();
    let base = world.add_body(bob([0.0; 3])).unwrap();
    let [first, .., tip] = arm(&mut world, Some(base));
    for (parent, child) in [(Some(tip), Some(base)), (None, Some(first)), (Some(base), None)] {
        assert_eq!(world.add_joint(JointDesc::ball(parent, child, [0.0; 3]).articulated()), Err(Error::NotTree));
    }
    assert_eq!(world.add_joint(JointDesc::cable(None, base, [1.0; 3], [0.0; 3]).articulated()), Err(Error::CannotLink));
    assert!(matches!(
        world.set_joint_positions(tip, &[0.0; 4]),
        Err(Error::VectorLength { expected: 5, found: 4, .. })
    ));
}

#[test]
fn tied_fingers_share_a_push_as_one_mass_would_on_a_fixed_or_a_floating_palm() -> Checked {
    // Of 1 kg each, with q₂ = −2 q₁: 5 kg on a fixed palm. A floating one of 1 kg recoils by q₁ / 3, which leaves 14 / 3.
    for (floats, mass) in [(false, 5.0), (true, 14.0 / 3.0)] {
        let mut world = weightless();
        let palm = floats.then(|| world.add_body(bob([0.0; 3]))).transpose()?;
        let [a, b] = [-9.0, 9.0].map(|x| world.add_body(bob([x, 0.0, 0.0])).unwrap());
        let [first, second] =
            [a, b].map(|it| world.add_joint(JointDesc::slider(palm, it, [0.0; 3], Vector::x()).articulated()).unwrap());
        world.add_joint(JointDesc::mimic(a, b, -2.0, 0.0))?;
        for _ in 0..60 {
            world.body_mut(b)?.apply_force([1.0, 0.0, 0.0])?;
            palm.map(|palm| world.body_mut(palm)?.apply_force([-1.0, 0.0, 0.0])).transpose()?;
            world.step();
        }
        assert_near(world.joint(first)?.speed(), -2.0 / mass, 1e-3);
        assert_near(coordinate(&world, second), -2.0 * coordinate(&world, first), 1e-5);
    }
    Ok(())
}

#[test]
fn a_tie_holds_along_a_chain_under_gravity_and_lets_go_of_a_link_that_is_removed() -> Checked {
    for follower in [1, 2, 3] {
        let mut world = RigidWorld::default();
        let bodies = [1.0, 2.0, 3.0, 4.0].map(|x| world.add_body(bob([x, 0.0, 0.0])).unwrap());
        let links = [0, 1, 2, 3].map(|at: usize| {
            let (parent, pivot) = (at.checked_sub(1).map(|at| bodies[at]), [at as f64 + 0.5, 0.0, 0.0]);
            world.add_joint(JointDesc::hinge(parent, bodies[at], pivot, Vector::z()).articulated()).unwrap()
        });
        world.add_joint(JointDesc::mimic(bodies[0], bodies[follower], 0.5, 0.01))?;
        run(&mut world, 30);
        for _ in 0..200 {
            world.step();
            assert_near(coordinate(&world, links[follower]), 0.5 * coordinate(&world, links[0]) + 0.01, 1e-3);
        }
        world.remove_joint(links[0])?;
        run(&mut world, 200);
        assert!(position(&world, bodies[0]).y < -20.0);
    }
    Ok(())
}

#[test]
fn a_six_axis_joint_is_a_link_if_it_only_turns() -> Checked {
    use heft3d_rigid::{Freedom, JointAxis};
    let mut world = RigidWorld::default();
    let body = world.add_body(bob([1.0, 0.0, 0.5]))?;
    let universal = JointDesc::six_axis(None, body, Pose::identity())
        .on(JointAxis::TurnY, |_| Freedom::FREE)
        .on(JointAxis::TurnZ, |_| Freedom::FREE.limits(-0.5, 0.5))
        .articulated();
    assert_eq!(world.add_joint(universal.clone().on(JointAxis::X, |_| Freedom::FREE)), Err(Error::CannotLink));
    let joint = world.add_joint(universal)?;
    run(&mut world, 30);
    assert_eq!(world.articulation(body)?.freedoms(), 3);
    assert!(gap(&world, joint) < 1e-9 && position(&world, body).y < -0.1);
    assert_near(world.joint(joint)?.coordinate_on(JointAxis::TurnX), 0.0, 1e-3);
    Ok(())
}
