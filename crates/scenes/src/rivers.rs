//! Water that flows over ground.

use crate::garage::Model;
use crate::stage::{centred, floor, lattice, scripted_vehicles};
use crate::{Scene, Size, unscripted};
use heft3d::geometry::HeightField;
use heft3d::math::lanes::Real;
use heft3d::math::portable::{cos, exp, sin};
use heft3d::math::{pose, rotation_about};
use heft3d::vehicle::Controls;
use heft3d::water::{Edge, Rectangle, Shallow, Side};
use heft3d::{BodyDesc, ColliderDesc, Error, JointDesc, Shape, Vector, WaterDesc, World};
use std::f64::consts::{FRAC_PI_2, TAU};

pub const RIVER: Scene = Scene {
    name: "river",
    about: "Logs go over a waterfall, and a car crosses the ford below it",
    steps: [900, 60],
    build: river,
    step: cross_the_ford,
};

pub const FLOOD: Scene = Scene {
    name: "flood",
    about: "A dam gives way, and the wave carries crates among the houses below",
    steps: [300, 50],
    build: flood,
    step: breach,
};

pub const WATER_WHEEL: Scene = Scene {
    name: "water-wheel",
    about: "A mill race turns a wheel against a brake",
    steps: [480, 30],
    build: water_wheel,
    step: unscripted,
};

pub const WIDE_RIVER: Scene = Scene {
    name: "wide-river",
    about: "A river of 256 × 256 cells runs over a bumpy bed",
    steps: [300, 10],
    build: |size| wide_river(size.pick(256, 32), 1.0),
    step: unscripted,
};

/// The ground as a height field of so many samples, which the water's cells lie between.
fn land(
    world: &mut World,
    samples: [u32; 2],
    spacing: f64,
    height: impl Fn(f64, f64) -> f64,
) -> Result<Shallow, Error> {
    let at = |[x, _, z]: [u32; 3]| height(centred(x, samples[0], spacing), centred(z, samples[1], spacing)) as f32;
    let field =
        HeightField::new(samples, [spacing; 2], &lattice([samples[0], 1, samples[1]]).map(at).collect::<Vec<_>>())?;
    let water = Shallow::over(&field, spacing);
    world.add_body(BodyDesc::fixed().named("land").collider(Shape::from(field)))?;
    Ok(water)
}

fn timber(shape: Shape) -> BodyDesc {
    BodyDesc::dynamic().collider(ColliderDesc::new(shape).density(450.0))
}

fn river(size: Size) -> Result<World, Error> {
    let (mut world, cells, spacing) = (World::default(), size.pick([128, 64], [32, 16]), size.pick(0.25, 1.0));
    let bend = |x: f64| sin(0.3 * x);
    let height = |x: f64, z: f64| {
        let bell = |at: f64, width: f64| exp(-(at / width) * (at / width));
        let (cliff, ford) = (if x < -6.0 { 2.5 } else { 0.0 }, bell(x - 7.0, 3.5));
        let channel = (1.0 - 0.55 * ford) * bell(z - bend(x), 2.6 + 1.4 * ford + 1.2 * bell(x + 4.0, 3.0));
        cliff - 0.02 * x - channel * (1.0 + 0.6 * bell(x + 4.0, 2.0)) - 0.3 * ford
    };
    let water = land(&mut world, cells.map(|side| side + 1), spacing, height)?;
    let depth = |x: f64, z: f64| ((if x < -6.0 { 2.1 } else { -0.45 }) - 0.01 * x - height(x, z)).greater(0.0);
    world.add_water(water.depths(depth).edge(Side::LowX, Edge::Inflow(2.0)).edge(Side::HighX, Edge::Open))?;
    for x in [-14.5, -12.0, -9.0, -2.0] {
        let log =
            timber(Shape::capsule(1.24, 0.12)).named("log").rotated(rotation_about([1.0, 0.0, 0.3 * x], FRAC_PI_2));
        world.add_body(log.at([x, height(x, bend(x)) + 1.2, bend(x)]))?;
    }
    Model::car(0.8).moved(pose([7.0, -0.3, -5.5], heft3d::Rotation::identity())).add_to(&mut world)?;
    Ok(world)
}

fn cross_the_ford(world: &mut World) -> Result<(), Error> {
    let cars: Vec<_> =
        scripted_vehicles(world).map(|car| (car.id(), car.chassis().position().z < 4.5, car.speed())).collect();
    for (car, is_crossing, speed) in cars {
        let controls = match is_crossing && world.steps() > 420 {
            true => Controls::default().throttle((2.5 - speed).within(0.0, 1.0)),
            false => Controls::default().brake(1.0),
        };
        world.vehicle_mut(car)?.set_controls(controls)?;
    }
    unscripted(world)
}

fn flood(size: Size) -> Result<World, Error> {
    let (mut world, fine) = (World::default(), size.pick(4, 1));
    let spacing = 1.0 / f64::from(fine);
    world.add_body(floor())?;
    let plain = Shallow::new([30 * fine, 16 * fine], spacing)
        .depths(|x, z| if (-14.0..-7.0).contains(&x) && z.abs() < 7.0 { 1.9 } else { 0.0 });
    let water = world.add_water(plain.edge(Side::HighX, Edge::Open))?;
    let mut build = |name: &str, [x, z]: [u32; 2], [wide, tall, long]: [u32; 3]| -> Result<(), Error> {
        let [size, corner] = [[wide, tall, long], [x, 0, z]].map(|parts| Vector::from(parts.map(f64::from)));
        world.add_body(
            BodyDesc::fixed()
                .named(name)
                .at(corner + size * 0.5 - Vector::new(15.0, 0.0, 8.0))
                .collider(Shape::cuboid(size * 1.01)),
        )?;
        Ok(world.water_mut(water)?.set_walls(Rectangle::all([x * fine, z * fine], [wide * fine, long * fine], true))?)
    };
    for (name, z, long) in [("dam", 0, 6), ("gate", 6, 4), ("dam", 10, 6)] {
        build(name, [8, z], [1, 2, long])?;
    }
    for (corner, size) in [([0, 0], [8, 2, 1]), ([0, 15], [8, 2, 1]), ([0, 1], [1, 2, 14])] {
        build("bank", corner, size)?;
    }
    [[16, 3], [17, 10], [22, 6]].into_iter().try_for_each(|corner| build("house", corner, [2, 2, 3]))?;
    for [x, y, z] in lattice(size.pick([2, 2, 3], [1, 1, 2])) {
        world.add_body(timber(Shape::cube(0.5)).named("crate").at([
            -4.0 + 1.5 * f64::from(x),
            0.25 + 0.5 * f64::from(y),
            centred(z, 3, 1.0),
        ]))?;
    }
    Ok(world)
}

fn breach(world: &mut World) -> Result<(), Error> {
    let grid = world.waters().find_map(|water| Some((water.id(), water.cells()?.0[0] / 30)));
    if let Some((water, fine)) = grid.filter(|_| world.steps() == 10) {
        crate::stage::all_named(world, "gate").into_iter().try_for_each(|gate| world.remove_body(gate))?;
        world.water_mut(water)?.set_walls(Rectangle::all([8 * fine, 6 * fine], [fine, 4 * fine], false))?;
    }
    unscripted(world)
}

fn water_wheel(size: Size) -> Result<World, Error> {
    let (mut world, hub, fine) = (World::default(), Vector::new(0.0, 1.35, 0.0), size.pick(8, 2));
    let bed = |x: f64, z: f64| -0.015 * x + 1.0 * (2.0 * (z.abs() - 0.9)).within(0.0, 1.0);
    let race = land(&mut world, [12 * fine + 1, 4 * fine + 1], 1.0 / f64::from(fine), bed)?;
    let race = race.depths(|x, z| (0.55 - 0.015 * x - bed(x, z)).greater(0.0)).flows(|_, _| [2.0, 0.0]);
    world.add_water(WaterDesc::new(race.edge(Side::LowX, Edge::Inflow(2.2)).edge(Side::HighX, Edge::Open)))?;
    let bearing = |z: f64| ColliderDesc::new(Shape::cuboid([0.4, 0.6, 0.25])).at([0.0, -0.15, z]);
    let frame = world.add_body(BodyDesc::fixed().at(hub).collider(bearing(-1.5)).collider(bearing(1.5)))?;
    let axle =
        ColliderDesc::new(Shape::cylinder(2.7, 0.1)).rotated(rotation_about(Vector::x(), FRAC_PI_2)).density(600.0);
    let wheel = (0..10).fold(BodyDesc::dynamic().named("wheel").at(hub).collider(axle), |wheel, paddle| {
        let turn = rotation_about(Vector::z(), TAU * f64::from(paddle) / 10.0);
        let part = |size: [f64; 3], out: f64| {
            ColliderDesc::new(Shape::cuboid(size)).at(turn * Vector::x() * out).rotated(turn).density(600.0)
        };
        wheel.collider(part([0.5, 0.04, 1.3], 1.0)).collider(part([0.7, 0.06, 0.1], 0.42))
    });
    let wheel = world.add_body(wheel)?;
    world.add_joint(JointDesc::hinge(frame, wheel, hub, Vector::z()).friction(150.0))?;
    Ok(world)
}

/// Water a metre deep on `side` × `side` cells, which flows at about `speed` or, at zero, is a lake.
pub fn wide_river(side: u32, speed: f64) -> Result<World, Error> {
    let mut world = World::default();
    let bumps = |x: f64, z: f64| 0.1 * sin(0.3 * x) * cos(0.2 * z);
    let water = Shallow::new([side; 2], 0.5).bed(|x, z| bumps(x, z) - 9e-4 * speed * speed * x - 1.0);
    world.add_water(match speed == 0.0 {
        true => water.level(0.0),
        false => {
            let water = water.depths(|x, z| 1.0 - bumps(x, z)).flows(|_, _| [speed, 0.0]);
            water.edge(Side::LowX, Edge::Inflow(0.5 * f64::from(side) * speed)).edge(Side::HighX, Edge::Open)
        }
    })?;
    Ok(world)
}
