//! Characters: a crowd, and a few who each meet something else.

use crate::stage::{benchmark_world, block, centred, floor, scripted_characters, terrain};
use crate::{Scene, Size};
use heft3d::math::portable::{cos, sin};
use heft3d::math::{Random, rotation_about};
use heft3d::{BodyDesc, CharacterDesc, ColliderDesc, Error, JointDesc, Ray, Shape, Vector, World};
use std::f64::consts::TAU;

pub const CROWD: Scene = Scene {
    name: "crowd",
    about: "1,000 characters wander over a mesh and into each other",
    steps: [600, 100],
    build: crowd,
    step: wander,
};

pub const OBSTACLE_COURSE: Scene = Scene {
    name: "obstacle-course",
    about: "Characters take stairs, a tunnel, a turntable and a rope bridge, push crates, and meet a boulder",
    steps: [200, 200],
    build: obstacle_course,
    step: run_the_course,
};

/// In m/s.
const PACE: f64 = 2.0;
/// A wanderer keeps its course for this many steps.
const WHIM: u64 = 90;

fn any_course(random: &mut Random) -> Vector {
    let heading = random.between(0.0, TAU);
    Vector::new(cos(heading), 0.0, sin(heading)) * PACE
}

fn crowd(size: Size) -> Result<World, Error> {
    let (mut world, mut random, [columns, rows]) = (benchmark_world()?, Random::new(1), size.pick([40, 25], [8, 5]));
    world.add_body(terrain(size.pick(100, 30))?)?;
    for [x, z] in (0..rows).flat_map(|z| (0..columns).map(move |x| [centred(x, columns, 1.25), centred(z, rows, 2.0)]))
    {
        let ground = world.cast_ray(Ray::new([x, 50.0, z], -Vector::y()))?.map_or(0.0, |hit| hit.point.y);
        let walker = world.add_character(CharacterDesc::default().at([x, ground + 0.2, z]))?;
        world.character_mut(walker)?.walk(any_course(&mut random))?;
    }
    Ok(world)
}

fn wander(world: &mut World) -> Result<(), Error> {
    let mut random = Random::new(world.steps());
    let all = scripted_characters(world).map(|walker| walker.id());
    let turning: Vec<_> = all.filter(|id| (u64::from(id.index()) + world.steps()).is_multiple_of(WHIM)).collect();
    for walker in turning {
        world.character_mut(walker)?.walk(any_course(&mut random))?;
    }
    world.step();
    Ok(())
}

/// Each has a lane of its own, 2.5 m from the next, and walks along x.
fn obstacle_course(_: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    let mut walker = |desc: CharacterDesc, at: [f64; 3], speed: f64| {
        let id = world.add_character(desc.at(at))?;
        Ok::<_, Error>(world.character_mut(id)?.walk([speed, 0.0, 0.0])?)
    };
    let usual = CharacterDesc::default;
    walker(usual(), [-3.0, 1.6, -6.0], 1.0)?;
    walker(usual().named("jumper"), [-3.0, 0.0, -3.5], PACE)?;
    walker(usual().named("stooper"), [-3.0, 0.0, -1.0], 1.3)?;
    walker(CharacterDesc::cuboid(1.8, 0.6), [-3.0, 0.0, 1.5], 1.3)?;
    walker(usual(), [-1.0, 0.0, 4.0], 0.0)?;
    walker(usual(), [4.0, 0.2, 7.0], 0.0)?;

    rope_bridge(&mut world, -6.0)?;
    for stair in (0..8).map(f64::from) {
        world.add_body(block([0.3 * stair - 2.0, 0.0, -4.2], [0.3 * stair - 1.7, 0.18 * (stair + 1.0), -2.8]))?;
    }
    for (low, high) in [([-1.5, 1.3, -1.8], [0.5, 1.5, -0.2]), ([-1.5, 0.0, -1.8], [0.5, 1.3, -1.6])] {
        world.add_body(block(low, high))?;
    }
    for (x, y) in [(-1.5, 0.35), (-0.5, 0.35), (-0.5, 1.05)] {
        world.add_body(BodyDesc::dynamic().at([x, y, 1.5]).mass(15.0).collider(Shape::cube(0.7)))?;
    }
    let boulder =
        BodyDesc::dynamic().at([-5.0, 0.8, 4.1]).linear_velocity([4.0, 0.0, 0.0]).angular_velocity([0.0, 0.0, -5.0]);
    world.add_body(boulder.mass(400.0).collider(Shape::sphere(0.8)))?;
    let turntable = BodyDesc::kinematic().at([3.0, 0.1, 7.0]).angular_velocity([0.0, 1.0, 0.0]);
    world.add_body(turntable.collider(Shape::cylinder(0.2, 1.5)))?;
    Ok(world)
}

/// Twelve planks that hang in a shallow vee between two towers.
fn rope_bridge(world: &mut World, z: f64) -> Result<(), Error> {
    for x in [-3.4, 2.4] {
        world.add_body(block([x, 0.0, z - 0.7], [x + 1.0, 1.6, z + 0.7]))?;
    }
    let knot = |index: u32| {
        let x = centred(index, 13, 0.4);
        Vector::new(x, 1.55 - 0.06 * (2.4 * 2.4 - x * x), z)
    };
    let mut last = None;
    for (from, to) in (0..12).map(|index| (knot(index), knot(index + 1))) {
        let slope = heft3d::math::portable::atan2(to.y - from.y, to.x - from.x);
        let plank = BodyDesc::dynamic().at((from + to) / 2.0).rotated(rotation_about(Vector::z(), slope)).mass(8.0);
        let plank = world.add_body(plank.collider(ColliderDesc::new(Shape::cuboid([0.34, 0.06, 1.2]))))?;
        world.add_joint(JointDesc::hinge(last, plank, from, Vector::z()).damping(2.0))?;
        last = Some(plank);
    }
    world.add_joint(JointDesc::hinge(last, None, knot(12), Vector::z()))?;
    Ok(())
}

fn run_the_course(world: &mut World) -> Result<(), Error> {
    let named = |name: &str| {
        let is_it = |body| world.body(body).is_ok_and(|body| body.name() == Some(name));
        scripted_characters(world)
            .find(|walker| is_it(walker.body()))
            .map(|it| (it.id(), it.position(), it.is_crouching()))
    };
    let (jumper, stooper) = (named("jumper"), named("stooper"));
    if let Some((id, ..)) = jumper.filter(|(_, feet, _)| (0.2..0.4).contains(&feet.x)) {
        world.character_mut(id)?.jump(4.0)?;
    }
    match stooper {
        Some((id, feet, false)) if (-2.0..-1.9).contains(&feet.x) => world.character_mut(id)?.crouch()?,
        // It is refused until it is out of the tunnel.
        Some((id, feet, true)) if feet.x > -1.0 => _ = world.character_mut(id)?.stand()?,
        _ => {}
    }
    world.step();
    Ok(())
}
