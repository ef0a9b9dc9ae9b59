//! Sparks, debris and flocks.

use super::{Findings, G, Measurement, RATE, run, within, worst};
use crate::stage::{centred, floor, lattice};
use heft3d::math::portable::{atan2, sin};
use heft3d::math::{Random, rotation_about};
use heft3d::particles::{Emitter, Flocking, Particle, ParticlesRef};
use heft3d::rigid::{Air, Wind};
use heft3d::{BodyDesc, Error, ParticlesDesc, ParticlesId, Settings, Shape, Vector, World};

fn row(name: &str, source: &str, measured: f64, band: [f64; 2], unit: &'static str) -> Measurement {
    Measurement::new("particles", name, source, measured, band, unit)
}

fn velocities(set: ParticlesRef<'_>) -> impl Iterator<Item = Vector> {
    (0..set.len()).map(move |index| set.velocity_arrays().map(|all| f64::from(all[index])).into())
}

fn one(world: &mut World, desc: ParticlesDesc, particle: Particle) -> Result<ParticlesId, Error> {
    let id = world.add_particles(desc)?;
    Ok(world.particles_mut(id)?.spawn([particle]).map(|()| id)?)
}

fn first(world: &World, id: ParticlesId) -> Result<Vector, Error> {
    Ok(world.particles(id)?.positions().next().unwrap_or(Vector::repeat(f64::NAN)))
}

pub fn sparks() -> Findings {
    let mut world = World::default();
    world.add_body(floor())?;
    world.set_air(Air::default().wind(Wind::steady([0.0, 0.0, 3.0])))?;
    let mote = one(&mut world, ParticlesDesc::loose().drag_rate(4.0), Particle::new([0.0, 50.0, 0.0]))?;
    let ball = one(&mut world, ParticlesDesc::loose().restitution(0.6), Particle::new([0.0, 2.01, 0.0]))?;
    let puck = one(&mut world, ParticlesDesc::loose(), Particle::new([0.0, 0.01, 0.0]).velocity([6.0, 0.0, 0.0]))?;
    let mut heights = Vec::new();
    for _ in 0..4 * RATE {
        world.step();
        heights.push(first(&world, ball)?.y - 0.01);
    }
    let drift = velocities(world.particles(mote)?).sum::<Vector>();
    let slide = 36.0 / (2.0 * G * (0.5 * heft3d::Surface::default().friction).sqrt());
    Ok(vec![
        row(
            "A mote in a wind: error in its velocity",
            "the wind, and g over its drag",
            (drift - Vector::new(0.0, -G / 4.0, 3.0)).norm(),
            [0.0, 1e-4],
            "m/s",
        ),
        row("A spark dropped 2 m: height of its bounce", "e² h", worst(heights.split_off(40)), within(0.72, 2.0), "m"),
        row("One that slides from 6 m/s: its way", "v² / 2 μ g", first(&world, puck)?.x, within(slide, 2.0), "m"),
    ])
}

pub fn cluster() -> Findings {
    let (mut world, mut random) = (World::new(Settings::default().gravity([0.0; 3]))?, Random::new(2));
    let cloud = world.add_particles(ParticlesDesc::debris())?;
    let stones = lattice([12; 3]).map(|cell| {
        let at = Vector::from(cell.map(|along| centred(along, 12, 0.2)));
        Particle::new(at)
            .radius(random.between(0.03, 0.095))
            .velocity(Vector::x() + random.direction() * 0.5 - at * 2.0)
    });
    world.particles_mut(cloud)?.spawn(stones)?;
    let sums = |set: ParticlesRef<'_>| {
        let masses = set.radii().iter().map(|&radius| f64::from(radius * radius * radius));
        masses.zip(velocities(set)).fold((Vector::zeros(), 0.0), |sum, (mass, v)| {
            (sum.0 + v * mass, sum.1 + mass * (v - Vector::x()).norm_squared())
        })
    };
    let before = sums(world.particles(cloud)?);
    run(&mut world, 2);
    let after = sums(world.particles(cloud)?);
    Ok(vec![
        row(
            "1,728 stones that collide in free fall: change in momentum",
            "none",
            (after.0 - before.0).norm() / before.0.norm(),
            [0.0, 1e-5],
            "share",
        ),
        row("What is left of the energy of their meeting", "most is lost", after.1 / before.1, [0.0, 0.2], "share"),
    ])
}

pub fn heap() -> Findings {
    let mut world = World::default();
    world.add_body(floor())?;
    let chute =
        Emitter::new([0.0, 1.6, 0.0]).extent([0.6, 0.3, 0.6]).velocity([0.0, -1.5, 0.0]).radius(0.04, 0.06).rate(300.0);
    let heap = world.add_particles(ParticlesDesc::debris().capacity(3_000).emitter(chute))?;
    run(&mut world, 10);
    while !world.particles(heap)?.is_asleep() && world.rigid().time() < 30.0 {
        world.step();
    }
    let stones: Vec<_> =
        world.particles(heap).map(|set| set.positions().zip(set.radii().iter().map(|&it| f64::from(it))))?.collect();
    let overlap = |(index, &(at, radius)): (usize, &(Vector, f64))| {
        worst(stones[..index].iter().map(|(other, size)| radius + size - (at - other).norm()).chain([radius - at.y]))
    };
    let ring = |from: f64| {
        worst(stones.iter().filter(|(at, _)| (from..from + 0.1).contains(&at.xz().norm())).map(|it| it.0.y))
    };
    let slope = atan2(ring(0.35) - ring(1.15), 0.8).to_degrees();
    Ok(vec![
        row(
            "3,000 stones poured for 10 s: time from then until they sleep",
            "a heap comes to rest",
            world.rigid().time() - 10.0,
            [0.0, 6.0],
            "s",
        ),
        row("The slope of their heap", "25° to 45° for gravel and broken stone", slope, [25.0, 45.0], "°"),
        row(
            "The deepest overlap in it",
            "under a tenth of a radius",
            1e3 * worst(stones.iter().enumerate().map(overlap)),
            [0.0, 5.0],
            "mm",
        ),
    ])
}

pub fn rolling() -> Findings {
    let (mut world, tilt) = (World::default(), rotation_about(Vector::z(), -0.3));
    world.add_body(floor().rotated(tilt))?;
    let start = tilt * Vector::y() * 0.1;
    let stone = one(&mut world, ParticlesDesc::debris().rolling_resistance(0.0), Particle::new(start).radius(0.1))?;
    run(&mut world, 2);
    let way = (first(&world, stone)? - start).norm();
    Ok(vec![row(
        "A smooth stone on a slope: its way in 2 s",
        "5/7 g sin θ",
        way,
        within(10.0 / 7.0 * G * sin(0.3), 1.0),
        "m",
    )])
}

pub fn flock() -> Findings {
    let mut world = World::default();
    let birds = world.add_particles(ParticlesDesc::flock(Flocking::default()))?;
    world.particles_mut(birds)?.burst(Emitter::new([0.0; 3]).extent([7.0; 3]).scatter(4.0).radius(0.1, 0.1), 400)?;
    let order = |set: ParticlesRef<'_>| velocities(set).map(|it| it.normalize()).sum::<Vector>() / set.len() as f64;
    let at_first = order(world.particles(birds)?).norm();
    run(&mut world, 15);
    let heading = order(world.particles(birds)?);

    // A pillar is put square across the way of the middle of the flock.
    let way = heading.normalize();
    let middle = world.particles(birds)?.positions().sum::<Vector>() / 400.0 + way * 25.0;
    let axis = way.cross(&Vector::new(0.3, 0.5, 0.8)).normalize();
    let pillar = BodyDesc::fixed().at(middle).rotated(heft3d::math::rotation_between(Vector::y(), axis));
    world.add_body(pillar.collider(Shape::cylinder(200.0, 2.0)))?;
    world.particles_mut(birds)?.set_goal(Some(middle + way * 200.0))?;
    let mut depths = Vec::new();
    for _ in 0..8 * RATE {
        world.step();
        depths.push(worst(world.particles(birds)?.positions().map(|at| 2.1 - (at - middle).cross(&axis).norm())));
    }
    let past = world.particles(birds)?.positions().filter(|at| (at - middle).dot(&way) > 5.0).count();
    Ok(vec![
        row("400 birds: length of their mean heading at the start", "no order", at_first, [0.0, 0.15], "share"),
        row("The same after 15 s, with no goal", "they line up", heading.norm(), [0.9, 1.0], "share"),
        row(
            "The nearest that one comes to a pillar in their way",
            "none touches it",
            -worst(depths),
            [0.001, 1.0],
            "m",
        ),
        row("Those that are past it after 8 s", "all", past as f64, [400.0; 2], "birds"),
    ])
}
