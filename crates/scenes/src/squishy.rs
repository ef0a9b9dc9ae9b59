//! Soft things with an inside.

use crate::stage::{floor, soft_named};
use crate::{Scene, Size, unscripted};
use heft3d::math::rotation_about;
use heft3d::soft::{Elastic, Fabric};
use heft3d::{BodyDesc, Error, Shape, SoftDesc, SoftShape, World};

pub const BEACH_BALL: Scene = Scene {
    name: "beach-ball",
    about: "Two beach balls bounce, and one of them is let down",
    steps: [300, 100],
    build: beach_balls,
    step: let_down,
};

pub const JELLY: Scene = Scene {
    name: "jelly",
    about: "A ball sinks into a block of jelly, and a filled sphere of it lands alongside",
    steps: [120, 30],
    build: jelly,
    step: unscripted,
};

fn beach_balls(size: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    let ball =
        SoftDesc::new(SoftShape::ball(0.3, size.pick(7, 2))?).made_of(Fabric::default().density(0.3)).pressure(150.0);
    world.add_soft(ball.clone().named("sound").at([-0.45, 0.8, 0.0]))?;
    world.add_soft(ball.named("punctured").at([0.45, 0.6, 0.0]).self_collision(true))?;
    Ok(world)
}

fn let_down(world: &mut World) -> Result<(), Error> {
    if let Some(ball) = soft_named(world, "punctured").filter(|_| world.steps() > 60) {
        world.soft_mut(ball)?.edit_properties(|it| it.pressure = 0.95 * it.pressure - 2.0)?;
    }
    unscripted(world)
}

fn jelly(size: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    let stuff = Elastic::default().youngs_modulus(2.5e4).poissons_ratio(0.45);
    let block = SoftDesc::new(SoftShape::lattice([0.8, 0.5, 0.8], size.pick([12, 8, 12], [3, 2, 3]))?).named("block");
    world.add_soft(block.at([0.0, 0.26, 0.0]).made_of(stuff))?;
    world.add_body(BodyDesc::dynamic().named("ball").at([0.0, 0.9, 0.0]).mass(40.0).collider(Shape::sphere(0.17)))?;
    let skin = SoftShape::ball(0.3, 4)?;
    let blob = SoftShape::filling(&skin.vertices().collect::<Vec<_>>(), skin.triangles(), size.pick(0.075, 0.2))?;
    let blob = SoftDesc::new(blob).named("blob").at([0.85, 0.8, 0.0]).rotated(rotation_about([1.0, 0.0, 1.0], 0.6));
    world.add_soft(blob.made_of(stuff))?;
    Ok(world)
}
