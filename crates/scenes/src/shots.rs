//! Small, fast things among thin ones.

use crate::stage::{benchmark_world, centred, floor, grippy, lattice};
use crate::{Scene, Size, unscripted};
use heft3d::math::Random;
use heft3d::{BodyDesc, ColliderDesc, Error, Shape, Vector, World};

pub const BULLETS: Scene = Scene {
    name: "bullets",
    about: "500 bullets at 10 m/s in a closed box",
    steps: [60, 30],
    build: bullets,
    step: unscripted,
};

pub const SHOOTING_RANGE: Scene = Scene {
    name: "shooting-range",
    about: "Shots at 300 m/s and a whirling bar scatter thin boards in a pen whose walls are 1 cm thick",
    steps: [120, 60],
    build: shooting_range,
    step: unscripted,
};

fn bullets(size: Size) -> Result<World, Error> {
    let (mut world, mut random) = (benchmark_world()?, Random::new(1));
    for (axis, side) in (0..3).flat_map(|axis| [(axis, -0.85), (axis, 0.85)]) {
        let wall = Shape::cuboid(Vector::repeat(1.8) - Vector::ith(axis, 1.7));
        world.add_body(BodyDesc::fixed().at(Vector::ith(axis, side)).collider(grippy(wall)))?;
    }
    for cell in lattice([8; 3]).take(size.pick(500, 100)) {
        let bullet = BodyDesc::dynamic().at(cell.map(|i| centred(i, 8, 0.15))).bullet(true);
        world.add_body(bullet.linear_velocity(random.direction() * 10.0).collider(grippy(Shape::sphere(0.05))))?;
    }
    Ok(world)
}

fn shooting_range(_: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    for side in [-4.0, 4.0] {
        world.add_body(BodyDesc::fixed().at([side, 0.75, 0.0]).collider(Shape::cuboid([0.01, 1.5, 8.0])))?;
        world.add_body(BodyDesc::fixed().at([0.0, 0.75, side]).collider(Shape::cuboid([8.0, 1.5, 0.01])))?;
    }
    world.add_body(
        BodyDesc::fixed()
            .at([-1.0, 0.5, 0.0])
            .collider(ColliderDesc::new(Shape::cuboid([0.01, 1.0, 6.0])).sensor(true)),
    )?;
    for [x, _, z] in lattice([2, 1, 5]) {
        let board = ColliderDesc::new(Shape::cuboid([0.03, 0.8, 0.6])).density(500.0);
        world.add_body(BodyDesc::dynamic().at([1.0 + f64::from(x), 0.4, centred(z, 5, 1.0)]).collider(board))?;
    }
    for z in 0..5 {
        let shot = BodyDesc::dynamic()
            .at([-3.5 + 0.3 * f64::from(z), 0.4, centred(z, 5, 1.0)])
            .linear_velocity([300.0, 0.0, 0.0]);
        world.add_body(shot.bullet(true).mass(0.2).collider(Shape::sphere(0.04)))?;
    }
    let bar =
        BodyDesc::dynamic().at([-2.0, 0.3, 2.8]).linear_velocity([0.0, 0.0, 3.0]).angular_velocity([0.0, 300.0, 0.0]);
    world.add_body(bar.bullet(true).fast_spin(true).damping(0.0, 2.0).collider(Shape::cuboid([2.0, 0.06, 0.06])))?;
    Ok(world)
}
