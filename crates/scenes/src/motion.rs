use crate::stage::{all_named, centred, floor, lattice, terrain};
use crate::{Scene, Size, unscripted};
use heft3d::math::rotation_about;
use heft3d::{BodyDesc, ColliderDesc, Error, Rotation, Settings, Shape, Vector, World};

pub const BOUNCING_BALLS: Scene = Scene {
    name: "bouncing-balls",
    about: "Balls, capsules and cubes with restitutions from 0 to 1 fall from the same height",
    steps: [80, 240],
    build: bouncing_balls,
    step: unscripted,
};

pub const SPINNING_TOPS: Scene = Scene {
    name: "spinning-tops",
    about: "50 weightless bricks tumble, and a handle flips about its middle axis",
    steps: [600, 600],
    build: spinning_tops,
    step: unscripted,
};

pub const ROLLING_BALL: Scene = Scene {
    name: "rolling-ball",
    about: "A ball rolls over a bumpy mesh for a minute while its pose is read and set back every step",
    steps: [3600, 3600],
    build: rolling_ball,
    step: copy_poses_back,
};

fn bouncing_balls(_: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    let shapes = [Shape::sphere(0.25), Shape::capsule(0.6, 0.15), Shape::cube(0.4)];
    for [column, layer, row] in lattice([11, 2, 3]) {
        let collider = ColliderDesc::new(shapes[row as usize].clone()).restitution(f64::from(column) / 10.0);
        let at = [centred(column, 11, 0.8), 2.0 + f64::from(layer), centred(row, 3, 1.5)];
        world.add_body(BodyDesc::dynamic().at(at).collider(collider))?;
    }
    Ok(world)
}

fn spinning_tops(_: Size) -> Result<World, Error> {
    // A gravity this faint moves the bricks by subnormal amounts, so the digest shows if those are flushed to zero.
    let mut world = World::new(Settings::default().gravity([0.0, 0.0, 1e-36]))?;
    for [x, y, _] in lattice([10, 5, 1]) {
        let brick =
            BodyDesc::dynamic().at([centred(x, 10, 1.2), centred(y, 5, 1.2), 0.0]).angular_velocity([3.0, 5.0, 7.0]);
        let turn = rotation_about([1.0, f64::from(y), 0.5], 0.3 * f64::from(x));
        world.add_body(brick.rotated(turn).collider(Shape::cuboid([0.2, 0.4, 0.8])))?;
    }
    let handle = BodyDesc::dynamic().named("handle").at([0.0, 4.5, 0.0]).angular_velocity([8.0, 0.01, 0.0]);
    let shaft = ColliderDesc::new(Shape::cuboid([0.8, 0.15, 0.15])).at([0.4, 0.0, 0.0]);
    world.add_body(handle.collider(Shape::capsule(1.6, 0.1)).collider(shaft))?;
    Ok(world)
}

fn rolling_ball(_: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(terrain(40)?)?;
    // The product of 10,000 turns carries the last bit of every one of their sines and cosines into the digest.
    let turns = (0..10_000).map(|k| rotation_about([1.0, 2.0, 3.0], f64::from(k) * 0.001));
    let turned = turns.fold(Rotation::identity(), |product, turn| turn * product);
    let ball = BodyDesc::dynamic().named("ball").at([0.0, 0.6, 0.0]).rotated(turned).collider(Shape::sphere(0.5));
    world.add_body(ball.linear_velocity(Vector::z() * 3.0).angular_velocity(Vector::x() * 6.0))?;
    Ok(world)
}

fn copy_poses_back(world: &mut World) -> Result<(), Error> {
    for ball in all_named(world, "ball") {
        let pose = world.body(ball)?.pose();
        world.body_mut(ball)?.set_pose(pose)?;
    }
    unscripted(world)
}
