//! How fire spreads, and what stops it. Each row has its control beside it.

use super::heat::row;
use super::{Findings, within};
use heft3d::catalogue::{GRANITE, PINE, STRAW};
use heft3d::coupling::{Air, Wind};
use heft3d::math::portable::pow;
use heft3d::math::rotation_about;
use heft3d::thermal::{HeatSettings, SourceDesc};
use heft3d::water::Sea;
use heft3d::{BodyDesc, BodyId, ColliderDesc, Error, Material, Shape, Vector, WaterDesc, World};
use std::f64::consts::{FRAC_PI_2, PI};

/// Heat runs ten times as fast as motion.
fn yard() -> Result<World, Error> {
    let mut world = World::default();
    world.set_heat_settings(HeatSettings::default().speed(10.0))?;
    world.add_body(BodyDesc::fixed().collider(Shape::plane())).map(|_| world)
}

/// Lets so many seconds of heat pass.
fn burn(world: &mut World, seconds: u32) {
    super::run(world, seconds / 10);
}

fn thing(material: &Material, shape: Shape, at: [f64; 3]) -> BodyDesc {
    BodyDesc::dynamic().at(at).collider(ColliderDesc::new(shape).material(material))
}

/// Half a metre wide, of boards 17 mm thick.
fn crate_at(x: f64, y: f64) -> BodyDesc {
    BodyDesc::dynamic()
        .at([x, y + 0.25, 0.0])
        .collider(ColliderDesc::new(Shape::cube(0.5)).material(&PINE).density(100.0))
}

fn alight(world: &World, bodies: &[BodyId]) -> f64 {
    bodies.iter().filter(|&&body| world.heat(body).is_ok_and(|heat| heat.is_burning)).count() as f64
}

pub fn climbs() -> Findings {
    let stack = |lit: usize| {
        let mut world = yard()?;
        let crates =
            (0..4).map(|level| world.add_body(crate_at(0.0, 0.5 * f64::from(level)))).collect::<Result<Vec<_>, _>>()?;
        world.heat_mut(crates[lit])?.ignite()?;
        burn(&mut world, 120);
        Ok::<_, Error>([alight(&world, &crates), alight(&world, &crates[..3])])
    };
    let beam = |size: [f64; 3]| {
        let mut world = yard()?;
        let foot = Vector::new(0.05 - 0.5 * size[0], 0.01, 0.0);
        world.add_body(thing(&PINE, Shape::cuboid(size), [0.0, 0.5 * size[1], 0.0]))?;
        world.add_source(SourceDesc::burner(4e3, 0.15).at(foot).lasting(180.0))?;
        burn(&mut world, 300);
        let charred = world.surface_patches().into_iter().filter(|patch| patch.char_depth > 5e-4);
        Ok::<_, Error>(super::worst(charred.flat_map(|patch| patch.corners).map(|corner| (corner - foot).norm())))
    };
    let source = "Flames rise";
    Ok(vec![
        row("A stack of four crates, lit at the bottom: alight after 2 min", source, stack(0)?[0], [4.0; 2], ""),
        row("The same, lit at the top: others alight", source, stack(3)?[1], [0.0; 2], ""),
        row(
            "A 2 m post, with a torch at its foot: charred after 5 min",
            source,
            beam([0.1, 2.0, 0.1])?,
            [1.95, 2.05],
            "m",
        ),
        row("The same, lying down", source, beam([2.0, 0.1, 0.1])?, [0.05, 0.6], "m"),
    ])
}

pub fn rows() -> Findings {
    let line = |wind: f64, has_wall: bool| {
        let mut world = yard()?;
        world.set_air(Air::default().wind(Wind::steady([wind, 0.0, 0.0])))?;
        let crates = (-2..5)
            .map(|place| world.add_body(crate_at(0.7 * f64::from(place), 0.0)))
            .collect::<Result<Vec<_>, _>>()?;
        let wall = ColliderDesc::new(Shape::cuboid([0.15, 2.5, 4.0])).material(&GRANITE).at([1.75, 1.25, 0.0]);
        has_wall.then(|| world.add_body(BodyDesc::fixed().collider(wall))).transpose()?;
        world.heat_mut(crates[2])?.ignite()?;
        burn(&mut world, 600);
        Ok::<_, Error>([&crates[..2], &crates[3..5], &crates[5..]].map(|crates| alight(&world, crates)))
    };
    let ([upwind, near, far], [_, before, behind], source) =
        (line(3.0, false)?, line(3.0, true)?, "Flames lean with the wind");
    Ok(vec![
        row(
            "A row of crates 20 cm apart in 3 m/s: of four downwind, alight after 10 min",
            source,
            near + far,
            [4.0; 2],
            "",
        ),
        row("The same: of two upwind", source, upwind, [0.0; 2], ""),
        row("The same in still air: of the six", source, line(0.0, false)?.iter().sum(), [0.0; 2], ""),
        row("The same in wind, with a stone wall: of two before it", "It shades", before, [2.0; 2], ""),
        row("The same: of two behind it", "It shades", behind, [0.0; 2], ""),
    ])
}

pub fn ends() -> Findings {
    let flooded = |level: f64| {
        let mut world = yard()?;
        let bale = world.add_body(
            BodyDesc::fixed().collider(ColliderDesc::new(Shape::cube(1.0)).material(&STRAW).at([0.0, 0.5, 0.0])),
        )?;
        world.heat_mut(bale)?.ignite()?;
        burn(&mut world, 20);
        world.add_water(WaterDesc::new(Sea::open()).at([0.0, level, 0.0]))?;
        burn(&mut world, 10);
        Ok::<_, Error>(world.heat(bale)?.burning_area)
    };
    let stone = |kelvin: f64| {
        let mut world = yard()?;
        let bale = world.add_body(thing(&STRAW, Shape::cuboid([1.0, 0.4, 0.5]), [0.0, 0.2, 0.0]))?;
        let stone = world.add_body(thing(&GRANITE, Shape::cube(0.1), [0.0, 0.5, 0.0]))?;
        world.heat_mut(stone)?.set_temperature(kelvin)?;
        burn(&mut world, 300);
        Ok::<_, Error>(100.0 * (1.0 - world.heat(bale)?.fuel_left))
    };
    let mut world = yard()?;
    let log = world.add_body(
        thing(&PINE, Shape::cylinder(0.6, 0.08), [0.0, 0.08, 0.0]).rotated(rotation_about(Vector::x(), FRAC_PI_2)),
    )?;
    world.add_source(SourceDesc::campfire().lasting(300.0))?;
    burn(&mut world, 290);
    let lit = world.heat(log)?;
    burn(&mut world, 910);
    let (left, source) = (world.heat(log)?, "Thick wood needs other flames near it");
    Ok(vec![
        row(
            "A burning bale of 1 m, under water: alight after 10 s",
            "Water puts it out",
            flooded(1.1)?,
            [0.0; 2],
            "m²",
        ),
        row("The same, half under", "Its top and upper sides burn on", flooded(0.5)?, within(3.0, 20.0), "m²"),
        row(
            "Granite at 1,100 K on straw: burnt after 5 min",
            "It is past straw's ignition",
            stone(1100.0)?,
            [90.0, 100.0],
            "%",
        ),
        row("The same at 450 K", "It is short of that", stone(450.0)?, [0.0; 2], "%"),
        row("A lone log in a campfire for 5 min: alight", source, lit.burning_area, [0.1, 0.35], "m²"),
        row("The same, 15 min after the campfire ends", source, left.burning_area, [0.0; 2], "m²"),
        row("The same: wood left", source, 100.0 * left.fuel_left, [50.0, 99.0], "%"),
        row("The same: char", source, 1e3 * left.char_depth, [1.0, 20.0], "mm"),
        row(
            "The same: heat that the books do not account for",
            "It is conserved",
            (world.heat_held() - world.heat_budget().total()).joules(),
            [0.0; 2],
            "J",
        ),
    ])
}

pub fn flames() -> Findings {
    let mut world = yard()?;
    world.add_source(SourceDesc::burner(2e5, 0.6).at([0.0, 0.01, 0.0]))?;
    burn(&mut world, 10);
    let (height, flux) =
        (world.fires().first().map_or(f64::NAN, |fire| fire.tip.y - 0.01), world.heat_flux_at([4.0, 0.6, 0.0])?);
    let ceiling = world.add_body(
        BodyDesc::fixed()
            .collider(ColliderDesc::new(Shape::cuboid([5.0, 0.1, 5.0])).material(&GRANITE).at([0.0, 0.65, 0.0])),
    )?;
    burn(&mut world, 60);
    let [under, over] =
        [0.6, 0.7].map(|height| world.temperature_at(ceiling, [0.0, height, 0.0]).map(|kelvin| kelvin - 288.15));
    Ok(vec![
        row(
            "A burner of 200 kW, 0.6 m wide: flame height",
            "Heskestad (1983)",
            height,
            within(0.235 * pow(200.0, 0.4) - 0.612, 3.0),
            "m",
        ),
        row(
            "The same: flux 4 m away",
            "Modak's point source",
            flux,
            within(0.3 * 2e5 / (4.0 * PI * 16.0), 5.0),
            "W/m²",
        ),
        row(
            "The same under a ceiling at 0.6 m: flux just below that, 0.6 m aside",
            "The flame turns",
            world.heat_flux_at([0.6, 0.58, 0.0])?,
            [15e3, 80e3],
            "W/m²",
        ),
        row(
            "The same: the rise on top of the ceiling over that under it",
            "The flame does not pass",
            over? / under?,
            [0.0, 0.1],
            "",
        ),
    ])
}
