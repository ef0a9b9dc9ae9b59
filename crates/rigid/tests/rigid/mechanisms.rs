//! Which joints are solved directly, and how those bear loads, loops and contacts.

use crate::*;
use heft3d_rigid::{Spring, Tensegrity};

/// A level row of 1 kg planks from the world on, 0.5 m each, with a hinge before each.
fn planks(world: &mut RigidWorld, count: u32) -> (Vec<BodyId>, Vec<JointId>) {
    let mut last = None;
    let plank = |x: f64| {
        let body = BodyDesc::dynamic().at([x + 0.25, 0.0, 0.0]).mass(1.0).collider(Shape::cuboid([0.45, 0.1, 2.0]));
        let body = world.add_body(body).unwrap();
        (body, world.add_joint(JointDesc::hinge(last.replace(body), body, [x, 0.0, 0.0], Vector::z())).unwrap())
    };
    (0..count).map(|place| 0.5 * f64::from(place)).map(plank).unzip()
}

#[test]
fn plain_joints_are_solved_directly_just_while_they_bear_a_heavy_load() -> Checked {
    let mut world = RigidWorld::default();
    let [a, b] = [-1.0, -2.0].map(|y| world.add_body(bob([0.0, y, 0.0])).unwrap());
    let joint = world.add_joint(JointDesc::ball(None, a, [0.0; 3]))?;
    world.add_joint(JointDesc::ball(a, b, [0.0, -1.5, 0.0]))?;
    for (mass, direct) in [(1.0, false), (1e4, true), (2.0, false)] {
        world.body_mut(b)?.set_mass(heft3d_rigid::Mass::Total(mass))?;
        run(&mut world, 60);
        assert_eq!(world.joint(joint)?.is_direct(), direct);
        assert!(gap(&world, joint) < 1e-3);
    }
    Ok(())
}

#[test]
fn a_bridge_of_light_planks_carries_a_crate_a_hundred_times_heavier() -> Checked {
    let mut world = RigidWorld::default();
    let (planks, mut joints) = planks(&mut world, 20);
    joints.push(world.add_joint(JointDesc::hinge(planks[19], None, [10.0, 0.0, 0.0], Vector::z()))?);
    let load = world.add_body(cube([5.0, 1.0, 0.0]).mass(100.0))?;
    run(&mut world, 400);
    assert!(joints.iter().map(|&joint| gap(&world, joint)).sum::<f64>() < 0.01);
    assert!(position(&world, load).y > 0.3 && asleep(&world, load), "{:?}", position(&world, load));
    Ok(())
}

#[test]
fn a_mechanism_grips_a_slope_as_a_single_body_does() -> Checked {
    for (sine, acceleration) in [(0.28, 0.0), (0.6, 9.81 * (0.6 - 0.5 * 0.8))] {
        let gravity = Vector::new(sine, -(1.0_f64 - sine * sine).sqrt(), 0.0) * 9.81;
        let (mut world, rough) =
            (RigidWorld::new(Settings::default().gravity(gravity).sleep(false))?, |shape| solid(shape).friction(0.5));
        world.add_body(BodyDesc::fixed().collider(rough(Shape::plane())))?;
        let foot = world.add_body(
            BodyDesc::dynamic().at([0.0, 0.1, 0.0]).mass(1.0).collider(rough(Shape::cuboid([3.0, 0.2, 3.0]))),
        )?;
        let load = world.add_body(cube([0.0, 0.8, 0.0]))?;
        world.add_joint(JointDesc::weld(foot, load, [0.0, 0.2, 0.0]))?;
        run(&mut world, 120);
        assert_near(velocity(&world, load).x, 2.0 * acceleration, 0.02 * acceleration + 1e-4);
        assert_near(position(&world, foot).y, 0.1, 3e-3);
    }
    Ok(())
}

#[test]
fn a_servo_of_unlimited_strength_does_not_throw_what_it_is_jammed_against() -> Checked {
    let (mut world, _) = on_a_floor();
    let (block, ram) = (world.add_body(cube([0.0, 0.5, 0.0]))?, world.add_body(cube([0.0, 2.0, 0.0]))?);
    world.add_joint(JointDesc::slider(None, ram, [0.0; 3], Vector::y()).servo(
        -0.6,
        Spring::frequency(5.0, 1.0),
        f64::INFINITY,
    ))?;
    run(&mut world, 180);
    assert!((position(&world, block) - Vector::y() * 0.5).norm() < 0.01 && position(&world, ram).y > 1.48);
    Ok(())
}

#[test]
fn joints_that_cannot_all_be_met_come_to_rest() -> Checked {
    let mut world = RigidWorld::new(Settings::default().sleep(false))?;
    let (planks, _) = planks(&mut world, 20);
    let frames = heft3d_rigid::JointFrames::points([10.0, 0.0, 0.0], [11.0, 0.0, 0.0]);
    world.add_joint(JointDesc::new(planks[19], None, heft3d_rigid::JointKind::Ball, frames))?;
    run(&mut world, 300);
    assert!(
        planks.iter().all(|&plank| velocity(&world, plank).norm() < 0.05 && position(&world, plank).y.abs() < 0.05)
    );
    Ok(())
}

#[test]
fn the_ready_made_tensegrities_are_in_balance() -> Checked {
    for tensegrity in [
        Tensegrity::prism(3, 0.5, 1.0)?,
        Tensegrity::prism(6, 1.0, 0.7)?,
        Tensegrity::icosahedron(1.0)?,
        Tensegrity::tower(3, 4, 0.6, 1.0)?,
    ] {
        let mut world = weightless();
        let parts = world.add_tensegrity(&tensegrity)?;
        let start: Vec<_> = parts.struts.iter().map(|&strut| position(&world, strut)).collect();
        run(&mut world, 120);
        parts
            .struts
            .iter()
            .zip(start)
            .for_each(|(&strut, start)| assert!((position(&world, strut) - start).norm() < 1e-3));
        for (&cable, (_, share)) in parts.cables.iter().zip(&tensegrity.cables) {
            assert_near(world.joint(cable)?.force().norm(), share * tensegrity.tension, 5.0);
        }
    }
    Ok(())
}

#[test]
fn a_tensegrity_with_a_loose_node_adds_nothing() {
    let (mut world, nodes) = (weightless(), vec![Vector::zeros(), Vector::x(), Vector::y()]);
    assert_eq!(world.add_tensegrity(&Tensegrity::new(nodes, vec![[0, 1]], [[0, 2]])), Err(Error::LooseNode(2)));
    assert_eq!(world.digest(), weightless().digest());
}
