use super::{Findings, G, Measurement, RATE, run, within, worst};
use crate::liquids::{named, tank};
use heft3d::geometry::HeightField;
use heft3d::liquid::{Emitter, Region};
use heft3d::math::portable::pow;
use heft3d::{BodyDesc, ColliderDesc, Error, LiquidId, Settings, Shape, Vector, World};
use std::f64::consts::{PI, SQRT_2};

fn row(name: &str, source: &str, measured: f64, band: [f64; 2], unit: &'static str) -> Measurement {
    Measurement::new("liquid", name, source, measured, band, unit)
}

fn within_walls(walls: Shape) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(BodyDesc::fixed().collider(walls))?;
    Ok(world)
}

/// The depth of a flat-bottomed pool, as twice the mean height of the particles that are `counted`.
fn depth(world: &World, liquid: LiquidId, counted: impl Fn(&Vector) -> bool) -> Result<f64, Error> {
    let heights: Vec<_> = world.liquid(liquid)?.positions().filter(|at| counted(at)).map(|at| at.y).collect();
    Ok(2.0 * heights.iter().sum::<f64>() / heights.len() as f64)
}

/// The front of a column of water `width` wide and twice as high, in widths from the back wall, after each fiftieth of
/// √(width / 2 g) up to 3.4 of those.
pub fn dam_front(width: f64) -> Result<Vec<f64>, Error> {
    let (spacing, mut fronts) = (width / 16.0, vec![1.0]);
    let mut world = World::new(Settings::default().rate(50.0 * (2.0 * G / width).sqrt()))?;
    world.add_body(BodyDesc::fixed().collider(tank(Vector::new(6.0, 3.0, 0.5) * width)?))?;
    let column = Region::between([0.0; 3], Vector::new(1.0, 2.0, 0.5) * width);
    let water = world.add_liquid(named("water", spacing).fill(column))?;
    for _ in 0..170 {
        world.step();
        fronts.push((worst(world.liquid(water)?.positions().map(|at| at.x)) + 0.5 * spacing) / width);
    }
    Ok(fronts)
}

pub fn rest() -> Findings {
    let mut world = within_walls(tank([0.5, 1.5, 0.5])?)?;
    let water = world.add_liquid(named("water", 0.05).fill(Region::between([0.0; 3], [0.5, 1.0, 0.5])))?;
    run(&mut world, 8);
    let (error, depth) = (100.0 * world.liquid(water)?.compression(), depth(&world, water, |_| true)?);
    Ok(vec![
        row("Water 20 particles deep, at rest: mean density error", "Incompressible", error, [0.0, 2.0], "%"),
        row("The same: depth", "Its volume", depth, within(1.0, 3.0), "m"),
    ])
}

pub fn oil_on_water() -> Findings {
    let mut world = within_walls(tank([0.4, 1.0, 0.24])?)?;
    let oil = world.add_liquid(named("olive-oil", 0.04).fill(Region::between([0.0; 3], [0.4, 0.2, 0.24])))?;
    world.add_liquid(named("water", 0.04).fill(Region::between([0.0, 0.2, 0.0], [0.4, 0.4, 0.24])))?;
    run(&mut world, 10);
    let (name, height) = ("Oil under as much water, after 10 s: its mean height", 0.5 * depth(&world, oil, |_| true)?);
    Ok(vec![row(name, "It is the upper half", height, within(0.3, 5.0), "m")])
}

pub fn thin_tank() -> Findings {
    let cube = named("water", 0.05).fill(Region::new(Shape::cube(0.5)).at([0.5, 0.3, 0.5]));
    // Jets up the corners reach 1.3 m. The walls are higher, so that what is lost has gone through them.
    let mut world = within_walls(tank([1.0, 2.0, 1.0])?)?;
    let water = world.add_liquid(cube.clone())?;
    run(&mut world, 60);
    let is_out = |at: &Vector| at.min() < 0.0 || at.xz().max() > 1.0;
    let lost = 1000 - world.liquid(water)?.positions().filter(|at| !is_out(at)).count();
    let level = depth(&world, water, |_| true)?;
    let block = ColliderDesc::new(Shape::cuboid([0.3, 0.1, 0.3])).density(500.0);
    let block = world.add_body(BodyDesc::dynamic().at([0.5, 0.2, 0.5]).collider(block))?;
    run(&mut world, 5);
    let centre = world.body(block)?.position();
    let draught = depth(&world, water, |at| (at - centre).xz().amax() > 0.22)? - (centre.y - 0.05);

    let height = |x: f64, z: f64| 1.2 * (x * x + z * z);
    let along = || (-12..=12).map(|index| 0.125 * f64::from(index));
    let heights: Vec<_> = along().flat_map(|z| along().map(move |x| height(x, z) as f32)).collect();
    let mut world = World::default();
    world.add_body(
        BodyDesc::fixed().at([0.5, -0.2, 0.5]).collider(Shape::from(HeightField::new([25; 2], [0.125; 2], &heights)?)),
    )?;
    let water = world.add_liquid(cube)?;
    run(&mut world, 60);
    let is_held = |at: &Vector| at.y + 0.2 > height(at.x - 0.5, at.z - 0.5);
    let leaked = 1000 - world.liquid(water)?.positions().filter(is_held).count();
    Ok(vec![
        row("125 l in a mesh tank of no thickness, for a minute: particles lost", "None", lost as f64, [0.0; 2], ""),
        row("The same: depth", "Its volume", level, within(0.125, 10.0), "m"),
        row("A box of half its density in that: draught", "Archimedes", draught, [0.035, 0.065], "m"),
        row("125 l in a height-field bowl, for a minute: particles lost", "None", leaked as f64, [0.0; 2], ""),
    ])
}

pub fn viscous_spreading() -> Findings {
    let spread = |name: &str| {
        let mut world = within_walls(Shape::plane())?;
        let heap =
            world.add_liquid(named(name, 0.01).fill(Region::new(Shape::cylinder(0.08, 0.06)).at([0.0, 0.04, 0.0])))?;
        run(&mut world, 2);
        let heap = world.liquid(heap)?;
        // The dome of the similarity solution has a mean square radius of 3 / 7 of its front's.
        let square = heap.positions().map(|at| at.xz().norm_squared()).sum::<f64>() / heap.len() as f64;
        let drive = G * pow(heap.volume(), 3.0) / (3.0 * heap.properties().liquid.kinematic_viscosity());
        let (name, expected) = (format!("A heap of {name} after 2 s: radius"), 0.894 * pow(2.0 * drive, 0.125));
        Ok(row(&name, "Huppert's viscous current", (square * 7.0 / 3.0).sqrt(), within(expected, 10.0), "m"))
    };
    ["honey", "lava"].into_iter().map(spread).collect()
}

pub fn puddle() -> Findings {
    let mut world = within_walls(Shape::plane())?;
    let drop = Region::new(Shape::cylinder(0.006, 0.012)).at([0.0, 0.003, 0.0]);
    let water = world.add_liquid(named("water", 0.001).cohesion(0.0).fill(drop))?;
    (0..RATE / 2).for_each(|_| world.step());
    let liquid = &world.liquid(water)?.properties().liquid;
    let capillary = (liquid.surface_tension() / (liquid.density() * G)).sqrt();
    // The curve of its rim deepens it by ⅔ (l² / R) (1 − cos³ ½θ) / sin ½θ.
    let radius = (world.liquid(water)?.volume() / (PI * SQRT_2 * capillary)).sqrt();
    let expected = 1e3 * capillary * (SQRT_2 + capillary / radius * (2.0 * SQRT_2 - 1.0) / 3.0);
    let (name, depth) =
        ("A puddle of water with a contact angle of 90°: depth", depth(&world, water, |at| at.xz().norm() < 0.006)?);
    Ok(vec![row(name, "√(2 σ / ρ g), and the pull of its rim", 1e3 * depth, within(expected, 15.0), "mm")])
}

pub fn jet() -> Findings {
    let (mut world, flow, speed) = (World::new(Settings::default().gravity([0.0; 3]))?, 0.02, 4.0);
    let plate = BodyDesc::dynamic().at([0.4, 0.0, 0.0]).mass(1e4).collider(Shape::cuboid([0.1, 1.0, 1.0]));
    let plate = world.add_body(plate)?;
    let hose = named("water", 0.025).emitter(Emitter::new([0.0; 3], [speed, 0.0, 0.0], flow));
    let water = world.add_liquid(hose)?;
    (0..RATE / 2).for_each(|_| world.step());
    let before = world.body(plate)?.linear_velocity().x;
    (0..RATE / 2).for_each(|_| world.step());
    let (force, water) = (2e4 * (world.body(plate)?.linear_velocity().x - before), world.liquid(water)?);
    let thrust = water.properties().liquid.density() * flow * speed;
    Ok(vec![
        row("A jet of 20 l/s: volume after 1 s", "Its flow", 1e3 * water.volume(), within(1e3 * flow, 2.0), "l"),
        row("The same, on a plate: force", "ρ Q v", force, within(thrust, 10.0), "N"),
    ])
}
