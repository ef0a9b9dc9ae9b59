//! Water that has a level.

use crate::stage::{all_named, assortment, centred, floor};
use crate::{Scene, Size, unscripted};
use heft3d::math::lanes::Real;
use heft3d::math::{pose, rotation_about};
use heft3d::water::{End, Sea, Vessel, Wave};
use heft3d::{
    BodyDesc, CharacterDesc, ColliderDesc, ConduitDesc, Error, Shape, SoftDesc, SoftShape, Vector, WaterDesc, World,
};

pub const FLOTSAM: Scene = Scene {
    name: "flotsam",
    about: "A raft, a swimmer, a sail, a rope and odd shapes ride a swell",
    steps: [420, 40],
    build: flotsam,
    step: unscripted,
};

pub const DECANTING: Scene = Scene {
    name: "decanting",
    about: "A pail is tipped into a trough, where a duck rises, and a pipe fills the tank beside it",
    steps: [300, 120],
    build: decanting,
    step: tip,
};

fn flotsam(size: Size) -> Result<World, Error> {
    let mut world = World::default();
    let waves = [vec![Wave::new(0.7, 14.0).heading(0.3)], Wave::wind_sea(3.0, 0.8, 1)].concat();
    world.add_water(Sea::open().waves(waves).current([0.2, 0.0]))?;
    for (shape, place) in assortment(0.7)?.into_iter().zip(0..size.pick(12, 4)) {
        let body = BodyDesc::dynamic().at([
            centred(place % 6, 6, 1.5),
            1.0 + 0.3 * f64::from(place),
            2.0 + 1.4 * f64::from(place / 6),
        ]);
        world.add_body(body.collider(ColliderDesc::new(shape).density(200.0 + 50.0 * f64::from(place))))?;
    }
    let lying = rotation_about(Vector::x(), std::f64::consts::FRAC_PI_2);
    let log = |x: f64| ColliderDesc::new(Shape::cylinder(2.6, 0.18)).at([x, 0.0, 0.0]).rotated(lying).density(400.0);
    let logs = size.pick(6, 3);
    world.add_body((0..logs).fold(BodyDesc::dynamic().named("raft").at([-2.0, 0.3, -1.0]), |raft, at| {
        raft.collider(log(centred(at, logs, 0.36)))
    }))?;
    world.add_body(BodyDesc::dynamic().named("cargo").at([-2.0, 0.9, -1.0]).mass(60.0).collider(Shape::cube(0.6)))?;
    world.add_soft(
        SoftDesc::new(SoftShape::sheet([2.0; 2], [size.pick(16, 3); 2])?).named("sail").at([2.5, 0.8, -1.5]),
    )?;
    let line: Vec<_> = (0..size.pick(30, 5)).map(|point| [0.15 * f64::from(point) - 1.0, 0.8, 0.9]).collect();
    world.add_soft(SoftDesc::new(SoftShape::rope(&line)?).radius(0.02))?;
    let swimmer = world.add_character(CharacterDesc::default().at([0.4, 0.0, -3.0]))?;
    world.character_mut(swimmer)?.walk([0.0, 0.0, 0.3])?;
    Ok(world)
}

/// The floor and the four sides round a box of this size.
fn casing(body: BodyDesc, size: Vector) -> BodyDesc {
    const THICKNESS: f64 = 0.02;
    let sides = [(1, -1.0), (0, -1.0), (0, 1.0), (2, -1.0), (2, 1.0)];
    sides.into_iter().fold(body, |body, (axis, way): (usize, f64)| {
        let (mut extents, mut at) = (size + Vector::new(2.0, 0.0, 2.0) * THICKNESS, Vector::zeros());
        (extents[axis], at[axis]) = (THICKNESS, 0.5 * way * (size[axis] + THICKNESS));
        body.collider(ColliderDesc::new(Shape::cuboid(extents)).at(at))
    })
}

fn decanting(_: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    let [trough, tank] = [(0.0, [0.9, 0.25, 0.6]), (0.8, [0.4, 0.25, 0.4])].map(|(x, size)| -> Result<_, Error> {
        world.add_body(casing(BodyDesc::fixed().at([x, 0.145, 0.0]), size.into()))?;
        world.add_water(WaterDesc::new(Vessel::tank(size).filled(0.3)).at([x, 0.145, 0.0]))
    });
    let bottom = |vessel| End::water(vessel, [0.0, -0.12, 0.0]);
    world.add_conduit(ConduitDesc::pipe(bottom(trough?), bottom(tank?), 0.15, 0.06))?;
    world.add_body(
        BodyDesc::dynamic()
            .named("duck")
            .at([0.25, 0.15, 0.1])
            .collider(ColliderDesc::new(Shape::sphere(0.05)).density(300.0)),
    )?;
    let size = Vector::new(0.4, 0.5, 0.4);
    let pail = world.add_body(casing(BodyDesc::kinematic().named("pail").at([-0.6, 0.85, 0.0]), size))?;
    world.add_water(Vessel::tank(size).filled(0.85).on(pail))?;
    Ok(world)
}

fn tip(world: &mut World) -> Result<(), Error> {
    let angle = (0.007 * world.steps() as f64).lesser(1.7);
    for pail in all_named(world, "pail") {
        world.body_mut(pail)?.move_to(pose([-0.6, 0.85, 0.0], rotation_about(Vector::z(), -angle)))?;
    }
    unscripted(world)
}
