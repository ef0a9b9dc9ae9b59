//! Things that are given nothing but a shape and a material.

use crate::stage::{centred, of};
use crate::{Scene, Size, unscripted};
use heft3d::catalogue::{BRICK, CONCRETE, COPPER, CORK, GLASS, ICE, LEAD, PINE, PTFE, RUBBER, SAND, STEEL};
use heft3d::math::rotation_about;
use heft3d::rigid::Part;
use heft3d::{BodyDesc, Error, Shape, Vector, World};

pub const MATERIALS: Scene = Scene {
    name: "materials",
    about: "Blocks slide down a steel ramp or hold on it, balls fall on concrete and on sand, and lead outweighs cork",
    steps: [240, 240],
    build,
    step: unscripted,
};

/// In radians. Its tangent, 0.57, is past the grip of some blocks and short of that of others.
const SLOPE: f64 = 0.52;

fn build(_: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(BodyDesc::fixed().named("floor").collider(of(&CONCRETE, Shape::plane())))?;
    ramp(&mut world)?;
    balls(&mut world)?;

    // It is let go lying down, and its lead foot stands it up.
    let (foot, body) = (Part::new(Shape::sphere(0.2)).at([0.0, -0.25, 0.0]), Part::new(Shape::sphere(0.5)));
    let parts = Shape::compound([foot, body, Part::new(Shape::sphere(0.25)).at([0.0, 0.6, 0.0])])?;
    let tumbler =
        BodyDesc::dynamic().named("tumbler").at([-4.0, 0.5, 4.5]).rotated(rotation_about([0.0, 0.0, 1.0], 1.5));
    world.add_body(tumbler.collider(of(&CORK, parts).materials([&*LEAD])))?;
    Ok(world)
}

fn ramp(world: &mut World) -> Result<(), Error> {
    let (tilt, middle) = (rotation_about([0.0, 0.0, 1.0], -SLOPE), Vector::new(-3.0, 0.9, -1.0));
    let ramp = BodyDesc::fixed().named("ramp").at(middle).rotated(tilt);
    world.add_body(ramp.collider(of(&STEEL, Shape::cuboid([4.0, 0.2, 5.0]))))?;
    for (place, material) in (0..).zip([&ICE, &PTFE, &PINE, &COPPER, &BRICK, &RUBBER]) {
        let at = middle + tilt * Vector::new(-1.5, 0.25, centred(place, 6, 0.8));
        let block = BodyDesc::dynamic().named(format!("{} block", material.name())).at(at).rotated(tilt);
        world.add_body(block.collider(of(material, Shape::cuboid([0.6, 0.3, 0.5]))))?;
    }
    Ok(())
}

fn balls(world: &mut World) -> Result<(), Error> {
    let pit = of(&SAND, Shape::cuboid([4.5, 0.2, 1.2]));
    world.add_body(BodyDesc::fixed().named("sand").at([0.5, 0.1, 5.0]).collider(pit))?;
    for (ground, z) in [("concrete", 3.2), ("sand", 5.0)] {
        for (place, material) in (0..).zip([&LEAD, &PINE, &GLASS, &RUBBER]) {
            let ball = BodyDesc::dynamic().named(format!("{} ball over {ground}", material.name()));
            let at = [0.5 + centred(place, 4, 1.0), 3.0, z];
            world.add_body(ball.at(at).collider(of(material, Shape::sphere(0.25))))?;
        }
    }
    Ok(())
}
