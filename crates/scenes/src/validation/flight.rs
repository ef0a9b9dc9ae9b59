use super::{Findings, G, Measurement, RATE, run, within};
use crate::stage::floor;
use heft3d::math::lanes::Real;
use heft3d::{BodyDesc, Settings, Shape, World};

pub fn free_fall() -> Findings {
    let mut world = World::default();
    let ball = world.add_body(BodyDesc::dynamic().collider(Shape::sphere(0.5)))?;
    run(&mut world, 2);
    let (drop, speed) = (-world.body(ball)?.position().y, world.body(ball)?.linear_velocity().norm());
    Ok(vec![
        Measurement::new("rigid", "Free fall: distance in 2 s", "g t² / 2", drop, within(2.0 * G, 1.0), "m"),
        Measurement::new("rigid", "Free fall: speed after 2 s", "g t", speed, within(2.0 * G, 1.0), "m/s"),
    ])
}

pub fn free_top() -> Findings {
    let mut world = World::new(Settings::default().gravity([0.0; 3]))?;
    let brick = world
        .add_body(BodyDesc::dynamic().angular_velocity([3.0, 5.0, 7.0]).collider(Shape::cuboid([0.2, 0.4, 0.8])))?;
    let invariants = |world: &World| {
        world.body(brick).map(|body| {
            let momentum = body.inertia() * body.angular_velocity();
            (momentum, momentum.dot(&body.angular_velocity()))
        })
    };
    let ((momentum, energy), mut worst) = (invariants(&world)?, [0.0; 2]);
    for _ in 0..60 * RATE {
        world.step();
        let now = invariants(&world)?;
        worst = [
            ((now.0 - momentum).norm() / momentum.norm()).greater(worst[0]),
            (now.1 / energy - 1.0).abs().greater(worst[1]),
        ];
    }
    let row = |name, change: f64| Measurement::new("rigid", name, "Euler's equations", 100.0 * change, [0.0, 1.0], "%");
    Ok(vec![
        row("Brick tumbling at (3, 5, 7) rad/s: largest change in the angular momentum vector in 60 s", worst[0]),
        row("Brick tumbling at (3, 5, 7) rad/s: largest change in energy in 60 s", worst[1]),
    ])
}

pub fn pose_round_trip() -> Findings {
    let mut world = World::default();
    world.add_body(floor())?;
    let ball =
        BodyDesc::dynamic().at([0.0, 0.5, 0.0]).linear_velocity([3.0, 0.0, 0.0]).angular_velocity([0.0, 0.0, -6.0]);
    let sleeper = BodyDesc::dynamic().at([0.0, 1.0, 5.0]).angular_velocity([1.0, 2.0, 3.0]).collider(Shape::cube(1.0));
    let bodies = [world.add_body(ball.collider(Shape::sphere(0.5)))?, world.add_body(sleeper)?];
    let mut changes = 0;
    for _ in 0..60 * RATE {
        world.step();
        let before = world.digest();
        for body in bodies {
            let pose = world.body(body)?.pose();
            world.body_mut(body)?.set_pose(pose)?;
        }
        changes += u32::from(world.digest() != before);
    }
    let awake = world.rigid().counts().awake_bodies as f64;
    let row = |name, count, expected| Measurement::new("rigid", name, "identity", count, [expected; 2], "");
    Ok(vec![
        row("Poses read and set back for 3,600 steps: steps on which the digest changed", changes.into(), 0.0),
        row("Poses read and set back for 3,600 steps: bodies awake, of a rolling ball and a resting cube", awake, 1.0),
    ])
}
