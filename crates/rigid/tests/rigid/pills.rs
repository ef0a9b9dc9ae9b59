//! Spheres and capsules that lanes collide behave as those that are collided one by one, as reporting ones are.

use crate::*;
use heft3d_math::{Random, rotation_by};

/// Two shapes that hit off centre within a few steps. The capsules lie at any angle on their bodies.
fn collision(seed: u64, origin: Vector, report: bool) -> (RigidWorld, [BodyId; 2]) {
    let (mut world, mut random) = (weightless(), Random::new(seed));
    let (way, speed) = (random.direction(), random.between(2.0, 12.0));
    let bodies = [-1.0, 1.0].map(|side| {
        let shape = if random.below(3) == 0 { Shape::sphere(0.2) } else { Shape::capsule(0.7, 0.15) };
        let collider = solid(shape).rotated(rotation_by(&(random.direction() * 2.0))).report_contacts(report);
        let body = BodyDesc::dynamic().at(origin + way * side * 0.6 + random.direction() * 0.1);
        let body = body.linear_velocity(-way * side * speed).angular_velocity(random.direction());
        world.add_body(body.collider(collider.restitution(0.5))).unwrap()
    });
    (world, bodies)
}

#[test]
fn a_hit_ends_as_it_does_one_by_one_near_the_origin_and_far_from_it() {
    for (seed, far) in (0..60).flat_map(|seed| [(seed, 0.0), (seed, 1e6)]) {
        let [(mut lanes, bodies), (mut single, _)] = [false, true].map(|it| collision(seed, Vector::repeat(far), it));
        let before = velocity(&lanes, bodies[0]);
        [&mut lanes, &mut single].into_iter().for_each(|world| run(world, 20));
        assert!((velocity(&single, bodies[0]) - before).norm() > 0.1, "seed {seed} has no hit");
        for body in bodies {
            let error = (velocity(&lanes, body) - velocity(&single, body)).norm();
            assert!(error < 0.01 * before.norm(), "seed {seed} at {far}: {error} m/s");
        }
    }
}

/// A ball that a steady force holds on top of one too heavy to move.
fn pressed_balls() -> (RigidWorld, BodyId, impl Fn(&mut RigidWorld, u32)) {
    let mut world = weightless();
    world.add_body(BodyDesc::dynamic().mass(1e6).collider(Shape::sphere(2.0))).unwrap();
    let ball = world.add_body(bob([0.0, 2.1, 0.0])).unwrap();
    let press = move |world: &mut RigidWorld, steps| {
        for _ in 0..steps {
            let inwards = -10.0 * position(world, ball).normalize();
            world.body_mut(ball).unwrap().apply_force(inwards).unwrap();
            world.step();
        }
    };
    press(&mut world, 10);
    (world, ball, press)
}

#[test]
fn a_ball_rolls_round_another_at_five_sevenths_of_the_speed_that_it_slid_at() -> Checked {
    let (mut world, ball, press) = pressed_balls();
    world.body_mut(ball)?.set_linear_velocity([1.0, 0.0, 0.0])?;
    press(&mut world, 120);
    assert_near(velocity(&world, ball).norm(), 5.0 / 7.0, 0.02);
    assert_near(position(&world, ball).norm(), 2.1, 0.002);
    Ok(())
}

#[test]
fn an_edit_reaches_a_contact_that_is_being_renewed() -> Checked {
    let (mut world, ball, press) = pressed_balls();
    world.edit_collider(collider_of(&world, ball), |desc| desc.surface.friction = 0.0)?;
    world.body_mut(ball)?.set_linear_velocity([1.0, 0.0, 0.0])?;
    press(&mut world, 30);
    assert_near(velocity(&world, ball).norm(), 1.0, 0.01);
    world.edit_collider(collider_of(&world, ball), |desc| desc.shape = Shape::sphere(0.05))?;
    press(&mut world, 60);
    assert_near(position(&world, ball).norm(), 2.05, 0.002);
    Ok(())
}

#[test]
fn a_bullet_has_a_contact_with_a_loose_body_only_while_they_close() -> Checked {
    for (shape, speed) in [Shape::sphere(0.5), Shape::cube(1.0)].iter().flat_map(|it| [(it, -9.0), (it, 9.0)]) {
        let mut world = weightless();
        world.add_body(BodyDesc::dynamic().linear_velocity([0.0, 3.0, 0.0]).collider(shape.clone()))?;
        let other = BodyDesc::dynamic().at([1.05, 0.0, 0.0]).linear_velocity([speed, 3.0, 0.0]);
        world.add_body(other.bullet(true).collider(shape.clone()))?;
        world.step();
        assert_eq!((world.counts().pairs, world.counts().contacts), (1, usize::from(speed < 0.0)));
    }
    Ok(())
}

#[test]
fn a_body_that_follows_a_faster_one_is_held_when_that_one_stops() -> Checked {
    for (shape, height) in
        [Shape::sphere(0.05), Shape::cube(0.1)].iter().flat_map(|it| [0.06, 0.08, 0.1].map(|y| (it, y)))
    {
        let mut world = on_a_floor().0;
        let [leader, follower] = [(height, 20.0), (height + 0.14, 10.0)].map(|(y, speed)| {
            let body = BodyDesc::dynamic().at([0.0, y, 0.0]).linear_velocity([0.0, -speed, 0.0]);
            world.add_body(body.mass(speed * speed).collider(shape.clone())).unwrap()
        });
        world.step();
        let apart = position(&world, follower).y - position(&world, leader).y;
        assert!(apart > 0.08, "{apart} m from {height}");
    }
    Ok(())
}
