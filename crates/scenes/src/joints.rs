use crate::stage::{benchmark_world, centred, floor, grippy, lattice, rock};
use crate::{Scene, Size, unscripted};
use heft3d::math::{portable, rotation_about, rotation_between};
use heft3d::{BodyDesc, BodyId, ColliderDesc, Error, JointDesc, Shape, Vector, World};

pub const WRECKING_BALL: Scene = Scene {
    name: "wrecking-ball",
    about: "A ball on a chain swings through a round brick tower",
    steps: [150, 110],
    build: wrecking_ball,
    step: unscripted,
};

pub const LINKAGES: Scene = Scene {
    name: "linkages",
    about: "Ball, hinge, slider, weld and distance joints run into their limits",
    steps: [240, 240],
    build: linkages,
    step: unscripted,
};

pub const JOINT_GRID: Scene = Scene {
    name: "joint-grid",
    about: "A hanging sheet of 10,000 spheres on 19,800 ball joints",
    steps: [120, 30],
    build: joint_grid,
    step: unscripted,
};

fn wrecking_ball(size: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    let (bricks, courses) = (16, size.pick(16, 14));
    for [brick, course, _] in lattice([bricks, courses, 1]) {
        let angle = std::f64::consts::TAU * (f64::from(brick) + 0.5 * f64::from(course % 2)) / f64::from(bricks);
        let at = [2.4 * portable::sin(angle), 0.2 + 0.4 * f64::from(course), 2.4 * portable::cos(angle)];
        let brick = BodyDesc::dynamic().at(at).rotated(rotation_about(Vector::y(), angle));
        world.add_body(brick.collider(Shape::cuboid([0.82, 0.4, 0.5])))?;
    }

    let (pivot, along) = (Vector::new(0.0, 10.6, 0.0), Vector::new(-1.0, 0.0, 0.0));
    let mut previous = world.add_body(BodyDesc::fixed().named("crane").at(pivot).collider(Shape::sphere(0.3)))?;
    for link in (0..8).map(f64::from) {
        let body = BodyDesc::dynamic().at(pivot + along * (link + 0.5)).rotated(rotation_between(Vector::y(), along));
        let body = world.add_body(body.collider(ColliderDesc::new(Shape::capsule(1.0, 0.12)).density(7800.0)))?;
        world.add_joint(JointDesc::ball(previous, body, pivot + along * link))?;
        previous = body;
    }
    let ball = BodyDesc::dynamic().named("ball").at(pivot + along * 9.0).mass(30_000.0).collider(Shape::sphere(1.0));
    let ball = world.add_body(ball)?;
    world.add_joint(JointDesc::ball(previous, ball, pivot + along * 8.0))?;
    Ok(world)
}

fn linkages(_: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    type Join = fn(Option<BodyId>, BodyId, Vector) -> JointDesc;
    let joints: [Join; 6] = [
        |a, b, at| JointDesc::ball(a, b, at),
        |a, b, at| JointDesc::cone(a, b, at, Vector::x(), 0.3).limits(-0.2, 0.2),
        |a, b, at| JointDesc::hinge(a, b, at, [0.0, 0.3, 1.0]).limits(-0.4, 0.4),
        |a, b, at| JointDesc::slider(a, b, at, [1.0, -2.0, 0.0]).limits(0.0, 0.4),
        |a, b, at| JointDesc::weld(a, b, at),
        |a, b, at| JointDesc::distance(a, b, at - Vector::x() * 0.1, at + Vector::x() * 0.1).limits(0.0, 0.3),
    ];
    for (row, joint) in (0..).zip(joints) {
        let (start, mut previous) = (Vector::new(0.0, 4.0, centred(row, 6, 1.5)), None);
        world.add_body(
            BodyDesc::fixed()
                .at(start - Vector::x() * 0.1)
                .collider(ColliderDesc::new(Shape::sphere(0.1)).filter(0, 0)),
        )?;
        for link in (0..4).map(f64::from) {
            let body =
                BodyDesc::dynamic().at(start + Vector::x() * (0.8 * link + 0.4)).angular_velocity([2.0, 0.0, 0.0]);
            let knob = ColliderDesc::new(rock(12, 0.15)?).at([0.1, 0.0, 0.15]);
            let body = world.add_body(body.collider(Shape::cuboid([0.6, 0.2, 0.2])).collider(knob))?;
            world.add_joint(joint(previous, body, start + Vector::x() * (0.8 * link)))?;
            previous = Some(body);
        }
    }
    Ok(world)
}

fn joint_grid(size: Size) -> Result<World, Error> {
    let (mut world, side, mut bodies) = (benchmark_world()?, size.pick(100, 28), Vec::new());
    for [column, row, _] in lattice([side, side, 1]) {
        let at = Vector::new(centred(column, side, 1.0), -f64::from(row), 0.0);
        let body = if row == 0 { BodyDesc::fixed() } else { BodyDesc::dynamic() };
        let body = world.add_body(body.at(at).collider(grippy(Shape::sphere(0.4)).filter(1, 0)))?;
        if row > 0 {
            world.add_joint(JointDesc::ball(bodies[bodies.len() - side as usize], body, at + Vector::y() * 0.5))?;
        }
        if column > 0 {
            world.add_joint(JointDesc::ball(bodies[bodies.len() - 1], body, at - Vector::x() * 0.5))?;
        }
        bodies.push(body);
    }
    Ok(world)
}
