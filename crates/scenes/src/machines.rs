//! Machines that motors drive.

use crate::stage::{centred, floor, lattice};
use crate::{Scene, Size, unscripted};
use heft3d::math::{rotation_about, rotation_between};
use heft3d::rigid::Give;
use heft3d::{BodyDesc, BodyId, ColliderDesc, Error, JointDesc, Shape, Spring, Vector, World};
use std::f64::consts::{PI, TAU};

pub const WINDMILL: Scene = Scene {
    name: "windmill",
    about: "Sails bat balls through sprung gates, and knock a weak one off its hinge",
    steps: [300, 200],
    build: windmill,
    step: unscripted,
};

pub const GEAR_TRAIN: Scene = Scene {
    name: "gear-train",
    about: "Four gears drive a rack, which hoists a weight over a pulley",
    steps: [240, 120],
    build: gear_train,
    step: unscripted,
};

pub const CRANE: Scene = Scene {
    name: "crane",
    about: "An articulated crane on servos lifts two tonnes on a light chain, slews, and lets go",
    steps: [540, 540],
    build: crane,
    step: work_the_crane,
};

fn block(size: [f64; 3], at: impl Into<Vector>) -> ColliderDesc {
    ColliderDesc::new(Shape::cuboid(size)).at(at)
}

fn windmill(_: Size) -> Result<World, Error> {
    let (mut world, hub) = (World::default(), Vector::new(0.0, 3.2, 0.0));
    world.add_body(floor())?;
    let tower =
        world.add_body(BodyDesc::fixed().at([0.0, 1.9, -1.4]).collider(Shape::tapered_cylinder(3.8, 1.0, 0.6)))?;
    let sails = (0..4).fold(BodyDesc::dynamic().named("sails").at(hub), |sails, sail| {
        let turn = rotation_about(Vector::z(), TAU * (f64::from(sail) + 0.5) / 4.0);
        sails.collider(block([3.0, 0.3, 0.5], turn * Vector::x() * 1.55).rotated(turn).density(300.0))
    });
    let sails = world.add_body(sails)?;
    world.add_joint(JointDesc::hinge(tower, sails, hub, Vector::z()).motor(1.6, 2e4))?;
    for ball in (0..4).map(f64::from) {
        let body = BodyDesc::dynamic().at([-2.5 * ball, 0.35, 0.0]).linear_velocity([2.2 * ball.sqrt(), 0.0, 0.0]);
        world.add_body(body.mass(30.0).collider(Shape::sphere(0.35)))?;
    }
    for (x, strength) in [(4.0, f64::INFINITY), (6.5, f64::INFINITY), (9.0, 1500.0)] {
        for side in [-1.0, 1.0] {
            let foot = Vector::new(x, 0.7, side * 1.1);
            let post = world.add_body(BodyDesc::fixed().at(foot).collider(Shape::cylinder(1.4, 0.07)))?;
            let gate = BodyDesc::dynamic().named("gate").mass(4.0).at([x, 0.7, side * 0.55]);
            let gate = world.add_body(gate.collider(Shape::cuboid([0.06, 1.2, 1.0])))?;
            let hinge = JointDesc::hinge(post, gate, foot, Vector::y()).limits(-1.9, 1.9).friction(0.05);
            let hinge = hinge.servo(0.0, Spring::frequency(0.3, 0.3), f64::INFINITY);
            world.add_joint(hinge.breaks_past(strength, f64::INFINITY))?;
        }
    }
    Ok(world)
}

/// The distance from tooth to tooth.
const PITCH: f64 = 0.2;

/// A wheel about z, with a tooth towards +x or, if it is to `mesh` with one on its left, a gap towards −x.
fn cog(teeth: u32, mesh: bool, hub: Vector) -> BodyDesc {
    let radius = f64::from(teeth) * PITCH / TAU;
    let disc = ColliderDesc::new(Shape::disc(0.15, radius - 0.05)).rotated(rotation_between(Vector::y(), Vector::z()));
    (0..teeth).fold(BodyDesc::dynamic().at(hub).collider(disc), |cog, tooth| {
        let turn =
            rotation_about(Vector::z(), (TAU * f64::from(tooth) + if mesh { PI } else { 0.0 }) / f64::from(teeth));
        cog.collider(block([0.12, 0.07, 0.15], turn * Vector::x() * (radius - 0.01)).rotated(turn))
    })
}

fn gear_train(_: Size) -> Result<World, Error> {
    let (mut world, mut edge, mut last) = (World::default(), -3.0, None);
    world.add_body(floor())?;
    for (place, teeth) in (0..).zip([10, 32, 14, 22]) {
        let radius = f64::from(teeth) * PITCH / TAU;
        let hub = Vector::new(edge + radius, 2.5, 0.0);
        let wheel = world.add_body(cog(teeth, place % 2 == 1, hub))?;
        let (axle, bearing) = ((hub, Vector::z()), JointDesc::hinge(None, wheel, hub, Vector::z()));
        match last.replace((wheel, axle, radius)) {
            None => world.add_joint(bearing.motor(1.0, 5e3))?,
            Some((driver, its_axle, its_radius)) => {
                world.add_joint(bearing)?;
                world.add_joint(JointDesc::gear(driver, wheel, its_axle, axle, radius / its_radius))?
            }
        };
        edge += 2.0 * radius;
    }
    let (pinion, axle, radius) = last.expect("there are wheels");
    let (middle, top) = (Vector::new(edge, 3.0, 0.0), Vector::new(edge + 0.1, 4.1, 0.0));
    let rack = BodyDesc::dynamic().named("rack").at(middle).collider(block([0.1, 2.2, 0.15], [0.1, 0.0, 0.0]));
    let rack = (0..10).fold(rack, |rack, tooth| {
        rack.collider(block([0.12, 0.07, 0.15], [0.01, centred(tooth, 10, PITCH) + 0.1, 0.0]))
    });
    let rack = world.add_body(rack)?;
    world.add_joint(JointDesc::slider(None, rack, middle, Vector::y()).limits(-1.2, 0.4))?;
    world.add_joint(JointDesc::rack(pinion, rack, axle, Vector::y(), radius))?;
    let eye = Vector::new(top.x + 1.5, 0.6, 0.0);
    let load = world.add_body(BodyDesc::dynamic().named("load").at([eye.x, 0.3, 0.0]).collider(Shape::cube(0.6)))?;
    world.add_joint(JointDesc::pulley(rack, load, [top, eye], [top, eye].map(|end| [end.x, 4.8, 0.0]), 1.0))?;
    Ok(world)
}

const STRONG: Spring = Spring::frequency(5.0, 1.0);

fn crane(_: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    for [x, y, z] in lattice([3, 2, 3]) {
        let at = [centred(x, 3, 0.62), 0.3 + 0.6 * f64::from(y), centred(z, 3, 0.62) - 7.4];
        world.add_body(BodyDesc::dynamic().at(at).collider(Shape::cube(0.6)))?;
    }
    let mut last = world.add_body(BodyDesc::fixed().collider(block([2.4, 0.6, 2.4], [0.0, 0.3, 0.0])))?;
    let mut link = |part: ColliderDesc, mass: f64, joint: &dyn Fn(BodyId, BodyId) -> JointDesc| {
        let body = world.add_body(BodyDesc::dynamic().mass(mass).collider(part))?;
        world.add_joint(joint(std::mem::replace(&mut last, body), body).articulated())
    };
    let (shoulder, held) = ([0.0, 4.0, 0.0], |joint: JointDesc| joint.servo(0.0, STRONG, 1e6));
    link(block([0.7, 3.4, 0.7], [0.0, 2.3, 0.0]), 1500.0, &|a, b| held(JointDesc::hinge(a, b, shoulder, Vector::y())))?;
    link(block([5.0, 0.45, 0.45], [2.0, 4.0, 0.0]), 600.0, &|a, b| {
        held(JointDesc::hinge(a, b, shoulder, Vector::z()))
    })?;
    link(block([4.5, 0.3, 0.3], [3.75, 4.0, 0.0]), 200.0, &|a, b| {
        held(JointDesc::slider(a, b, shoulder, Vector::x()))
    })?;
    for top in (0..7).map(|link| 3.85 - 0.4 * f64::from(link)) {
        let ring = ColliderDesc::new(Shape::capsule(0.38, 0.06)).at([5.9, top - 0.2, 0.0]);
        link(ring, 10.0, &|a, b| JointDesc::ball(a, b, [5.9, top, 0.0]).damping(20.0))?;
    }
    let load = BodyDesc::dynamic().named("load").at([5.9, 0.4, 0.0]).mass(2e3).collider(Shape::cuboid([1.2, 0.8, 1.2]));
    let load = world.add_body(load)?;
    let sling = JointDesc::cable(last, load, [5.9, 1.05, 0.0], [5.9, 0.8, 0.0]);
    world.add_joint(sling.give(Give::Soft(Spring::stiffness(1e6, 3e4))))?;
    Ok(world)
}

fn work_the_crane(world: &mut World) -> Result<(), Error> {
    let (joints, time): (Vec<_>, _) = (world.joints().map(|joint| joint.id()).collect(), world.rigid().time());
    for (&joint, [start, end, target]) in joints.iter().zip([[1.5, 7.5, PI / 2.0], [0.0, 2.5, 0.35], [2.0, 7.0, 1.8]]) {
        let done = ((time - start) / (end - start)).clamp(0.0, 1.0);
        world.update_joint(joint, |desc| desc.servo(target * done * done * (3.0 - 2.0 * done), STRONG, 1e6))?;
    }
    if let (480, Some(&sling)) = (world.steps(), joints.last()) {
        world.remove_joint(sling)?;
    }
    unscripted(world)
}
