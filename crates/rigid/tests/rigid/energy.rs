//! Joints with no drive add no energy, in the postures where their equations are hardest to solve.

use crate::*;
use heft3d_math::lanes::Real;
use heft3d_rigid::{Alignment, Spline};

fn energy(world: &RigidWorld, bodies: &[BodyId]) -> f64 {
    let of = |&body: &BodyId| {
        let body = world.body(body).unwrap();
        let spin = body.angular_velocity();
        body.mass() * (9.81 * body.position().y + 0.5 * body.linear_velocity().norm_squared())
            + 0.5 * spin.dot(&(body.inertia() * spin))
    };
    bodies.iter().map(of).sum()
}

/// The most energy that the bodies gain at any of the steps, as the height by which it would lift them.
fn gain(world: &mut RigidWorld, bodies: &[BodyId], steps: u32) -> f64 {
    let weight: f64 = bodies.iter().map(|&body| 9.81 * world.body(body).unwrap().mass()).sum();
    let (start, mut most) = (energy(world, bodies), f64::NEG_INFINITY);
    for _ in 0..steps {
        world.step();
        most = most.greater(energy(world, bodies) - start);
    }
    most / weight
}

#[test]
fn a_chain_that_topples_on_rough_ground_only_loses() -> Checked {
    for (articulated, friction) in [(false, 0.6), (true, 0.6), (false, 2.0), (true, 2.0)] {
        for lean in [0.02, 0.1, 0.3] {
            let mut world = RigidWorld::default();
            world.add_body(BodyDesc::fixed().collider(solid(Shape::plane()).friction(friction)))?;
            let at = |height: f64| Vector::new(lean * height, height, 0.4 * lean * height * height);
            let rod = |place: u32| {
                let shape = solid(Shape::cuboid([0.1, 0.4, 0.1])).friction(friction);
                world.add_body(BodyDesc::dynamic().at(at(0.2 + 0.5 * f64::from(place))).collider(shape)).unwrap()
            };
            let rods: Vec<_> = (0..8).map(rod).collect();
            for pair in rods.windows(2) {
                let between = (position(&world, pair[0]) + position(&world, pair[1])) / 2.0;
                let joint = JointDesc::ball(pair[0], pair[1], between).friction(0.05);
                world.add_joint(if articulated { joint.articulated() } else { joint })?;
            }
            let gain = gain(&mut world, &rods, 300);
            assert!(gain < 1e-3, "{gain} m at {articulated}, {friction}, {lean}");
        }
    }
    Ok(())
}

#[test]
fn a_twist_limit_does_not_kick_a_pendulum_that_swings_past_its_opposite() -> Checked {
    for (damping, miss) in [(0.0, 0.0), (0.0, 0.02), (0.0, 0.3), (1e-9, 0.0), (1e-9, 0.02), (1e-9, 0.3)] {
        let mut world = RigidWorld::default();
        let body = world.add_body(bob([1.0, 0.0, 0.0]).linear_velocity([0.0, -3.0, miss]))?;
        let joint = JointDesc::ball(None, body, [0.0; 3]).limits(-0.3, 0.3).damping(damping);
        let joint = world.add_joint(joint)?;
        let gain = gain(&mut world, &[body], 600);
        assert_eq!(world.joint(joint)?.is_direct(), damping > 0.0);
        assert!(gain < 0.02, "{gain} m at {damping}, {miss}");
    }
    Ok(())
}

#[test]
fn cables_tied_off_centre_to_a_light_block_do_not_throw_its_load() -> Checked {
    for length in [0.2, 1.0] {
        let mut world = RigidWorld::default();
        let block = BodyDesc::dynamic().at([length + 0.1, 0.0, 0.0]).mass(1.0).collider(Shape::cube(0.2));
        let block = world.add_body(block)?;
        let load = world.add_body(bob([2.0 * length + 0.3, 0.0, 0.0]).mass(100.0))?;
        world.add_joint(JointDesc::cable(None, block, [0.0; 3], [length, 0.05, 0.05]))?;
        world.add_joint(JointDesc::cable(block, load, [length + 0.2, -0.05, 0.03], [2.0 * length + 0.2, 0.0, 0.0]))?;
        let gain = gain(&mut world, &[block, load], 600);
        assert!(gain < 0.01, "{gain} m at {length}");
    }
    Ok(())
}

#[test]
fn a_rider_stays_on_a_path_that_doubles_back() -> Checked {
    for width in [0.0, 0.001, 0.01, 0.05, 0.2] {
        let mut world = RigidWorld::default();
        let path = Spline::open([[0.0, 0.0, 0.0], [1.0, -1.0, 0.0], [2.0, -2.0, 0.0], [1.0, -1.0, width]])?;
        let body = world.add_body(bob([0.0; 3]))?;
        world.add_joint(JointDesc::path(None, body, &path, [0.0; 3], Alignment::Free))?;
        let gain = gain(&mut world, &[body], 600);
        let here = position(&world, body);
        let off = (path.pose_at(path.nearest(here)).translation.vector - here).norm();
        assert!(gain < 0.02 && off < 0.01, "{gain} m gained and {off} m off at {width}");
    }
    Ok(())
}
