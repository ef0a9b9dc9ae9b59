//! Sparks, debris and flocks.

use crate::stage::{centred, floor, ground, lattice};
use crate::{Scene, Size, unscripted};
use heft3d::math::portable::{cos, sin};
use heft3d::math::{Random, rotation_about};
use heft3d::particles::{Emitter, Flocking, Particle};
use heft3d::rigid::{Air, Gusts, HeightField, Wind};
use heft3d::{BodyDesc, ColliderDesc, Error, ParticlesDesc, Settings, Shape, Vector, World};

pub const ROCKSLIDE: Scene = Scene {
    name: "rockslide",
    about: "Debris of all sizes pours down a gully, parts round a hut and piles up against a fence",
    steps: [480, 40],
    build: rockslide,
    step: unscripted,
};

pub const FLOCK: Scene = Scene {
    name: "flock",
    about: "Starlings gather, line up and stream round pillars after a goal that circles",
    steps: [420, 40],
    build: flock,
    step: lead,
};

pub const SPARKS: Scene = Scene {
    name: "sparks",
    about: "A fountain of a million sparks in gusts, which bounce off the ground, crates and balls",
    steps: [240, 40],
    build: |size| sparks(size.pick(1_000_000, 6_000)),
    step: unscripted,
};

pub const DEBRIS_HEAP: Scene = Scene {
    name: "debris-heap",
    about: "A block of 20,000 stones slumps into a heap",
    steps: [240, 25],
    build: |size| debris_heap(size.pick(20_000, 2_200), 1),
    step: unscripted,
};

/// The ground of the gully, which falls along z to a plain.
fn hill(x: f64, z: f64) -> f64 {
    let rise = 0.5 * ((z * z + 2.0).sqrt() - z);
    rise * (0.75 + 0.006 * x * x) + 0.08 * sin(1.3 * x) * cos(1.1 * z)
}

fn rockslide(size: Size) -> Result<World, Error> {
    let mut world = World::default();
    let heights = lattice([41, 1, 57]).map(|[x, _, z]| hill(centred(x, 41, 0.5), centred(z, 57, 0.5)) as f32);
    let field = HeightField::new([41, 57], [0.5; 2], &heights.collect::<Vec<_>>())?;
    world.add_body(BodyDesc::fixed().named("gully").collider(ColliderDesc::new(field.into()).friction(0.6)))?;
    world.add_body(floor().at([0.0, -0.2, 0.0]))?;
    let hut = BodyDesc::dynamic().named("hut").at([0.0, 1.0, 1.5]).rotated(rotation_about(Vector::y(), 0.7));
    world.add_body(hut.collider(Shape::cube(1.6)))?;
    world.add_body(BodyDesc::fixed().named("fence").at([0.0, 0.4, 5.0]).collider(Shape::cuboid([9.0, 1.2, 0.1])))?;
    let rocks = world.add_particles(ParticlesDesc::debris().rolling_resistance(0.15).named("rocks"))?;
    let mut random = Random::new(3);
    let cells = lattice(size.pick([28, 14, 16], [12, 4, 8])).map(|[x, y, z]| {
        let (x, z) = (centred(x, size.pick(28, 12), 0.27), 0.27 * f64::from(z) - 11.0);
        let at = Vector::new(x, hill(x, z) + 0.3 + 0.27 * f64::from(y), z);
        Particle::new(at + random.direction() * 0.01).radius(random.between(0.07, 0.125))
    });
    let boulders =
        [-2.5, -0.6, 1.0, 2.7].map(|x| Particle::new([x, hill(x, -12.5) + 1.0, -12.5]).radius(0.4 + 0.04 * x));
    world.particles_mut(rocks)?.spawn(cells.chain(boulders))?;
    Ok(world)
}

fn flock(size: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    for [x, _, z] in lattice([2, 1, 2]) {
        let at = [centred(x, 2, 17.0), 9.0, centred(z, 2, 17.0)];
        world.add_body(BodyDesc::fixed().named("pillar").at(at).collider(Shape::cylinder(18.0, 1.5)))?;
    }
    let birds = world.add_particles(ParticlesDesc::flock(Flocking::default()).named("starlings"))?;
    let roost = Emitter::new([0.0, 9.0, 0.0]).extent([12.0, 10.0, 12.0]).scatter(8.0).radius(0.12, 0.12);
    world.particles_mut(birds)?.burst(roost, size.pick(2_000, 600))?;
    Ok(world)
}

fn lead(world: &mut World) -> Result<(), Error> {
    let angle = 0.4 * world.rigid().time();
    let goal = Vector::new(16.0 * cos(angle), 8.0, 16.0 * sin(angle));
    for birds in world.all_particles().map(|set| set.id()).collect::<Vec<_>>() {
        world.particles_mut(birds)?.set_goal(Some(goal))?;
    }
    world.step();
    Ok(())
}

/// A fountain that keeps `count` sparks alive, among sixteen crates and balls. It starts with that many.
pub fn sparks(count: u32) -> Result<World, Error> {
    let mut world = World::new(Settings::default().sleep(false))?;
    world.set_air(Air::default().wind(Wind::steady([2.0, 0.0, 0.0]).gusts(Gusts::new(2.0, 8.0, 3.0))))?;
    world.add_body(ground())?;
    for [x, _, z] in lattice([4, 1, 4]) {
        let shape = if (x + z) % 2 == 0 { Shape::cube(1.0) } else { Shape::sphere(0.5) };
        world.add_body(BodyDesc::dynamic().at([centred(x, 4, 6.0), 0.5, centred(z, 4, 6.0)]).collider(shape))?;
    }
    let jet = Emitter::new([0.0, 1.0, 0.0]).extent([0.5; 3]).velocity([0.0, 11.0, 0.0]).scatter(9.0).radius(0.01, 0.02);
    let desc = ParticlesDesc::sparks().capacity(count).emitter(jet.lifetime(2.0, 4.0).rate(f64::from(count)));
    let sparks = world.add_particles(desc.named("sparks"))?;
    world.particles_mut(sparks)?.burst(jet.lifetime(0.01, 4.0), count)?;
    Ok(world)
}

/// A block of `count` stones of 8 to 12 cm, half as high as it is wide and `length` times as long, just over the ground.
/// It never sleeps.
pub fn debris_heap(count: u32, length: u32) -> Result<World, Error> {
    let (mut world, mut random) = (World::new(Settings::default().sleep(false))?, Random::new(5));
    world.add_body(ground())?;
    let side = heft3d::math::portable::cbrt(2.0 * f64::from(count / length)) as u32;
    let stones = lattice([length * side, side, side]).take(count as usize).map(|[x, y, z]| {
        let at = Vector::new(centred(x, length * side, 0.125), 0.07 + 0.125 * f64::from(y), centred(z, side, 0.125));
        Particle::new(at + random.direction() * 0.002).radius(random.between(0.04, 0.06))
    });
    let heap = world.add_particles(ParticlesDesc::debris().named("stones"))?;
    world.particles_mut(heap)?.spawn(stones)?;
    Ok(world)
}
