use super::{Findings, G, RATE, run, water_row, within};
use heft3d::math::portable::{cos, exp, pow};
use heft3d::water::{Edge, End, Liquid, Passage, Shallow, Side, Vessel};
use heft3d::{BodyDesc, ConduitDesc, Error, Vector, WaterDesc, WaterId, World};
use std::f64::consts::{PI, TAU};

fn level(world: &World, vessel: WaterId) -> f64 {
    world.water(vessel).ok().and_then(|it| it.level()).unwrap_or(f64::NAN)
}

/// The mean time between upward crossings of zero, over so many seconds.
fn period(world: &mut World, seconds: u32, gauge: impl Fn(&World) -> f64) -> f64 {
    let (mut crossings, mut before) = (Vec::new(), gauge(world));
    for step in 0..seconds * RATE {
        world.step();
        let now = gauge(world);
        crossings.extend(
            (before < 0.0 && now >= 0.0).then(|| (f64::from(step) + before / (before - now)) / f64::from(RATE)),
        );
        before = now;
    }
    crossings
        .last()
        .zip(crossings.first())
        .map_or(f64::NAN, |(last, first)| (last - first) / (crossings.len() as f64 - 1.0))
}

pub fn weirs() -> Findings {
    let mut world = World::default();
    let pond = world.add_water(Shallow::new([16; 2], 0.25).level(1.0))?;
    world.add_conduit(ConduitDesc::spring(pond, [-1.5, 0.0, 0.0], 0.1).radius(0.5))?;
    world.add_conduit(ConduitDesc::weir(pond, [1.8, 1.0, 0.0], 1.0))?;
    let sill = |x: f64, _| 0.5 * exp(-pow((0.5 * x).abs(), 4.0));
    let channel = Shallow::new([96, 1], 0.25)
        .bed(sill)
        .roughness(0.0)
        .edge(Side::LowX, Edge::Inflow(0.05))
        .edge(Side::HighX, Edge::Open);
    let channel = world.add_water(WaterDesc::new(channel).at([0.0, 0.0, 10.0]))?;
    run(&mut world, 150);
    let head = |water: WaterId, at: [f64; 3]| -> Result<f64, Error> {
        Ok(world.water(water)?.sample(at).map_or(f64::NAN, |it| it.surface.y + it.flow.norm_squared() / (2.0 * G)))
    };
    let poleni = |flow: f64, mu: f64| pow(flow / ((2.0 / 3.0) * mu * (2.0 * G).sqrt()), 2.0 / 3.0);
    Ok(vec![
        water_row(
            "A pond that is fed 0.1 m³/s: head over its weir",
            "Poleni, with μ = 0.62",
            head(pond, [0.0; 3])? - 1.0,
            within(poleni(0.1, 0.62), 5.0),
            "m",
        ),
        water_row(
            "A stream over a sill in its bed: head",
            "Poleni, with μ = 1 / √3",
            head(channel, [-8.0, 0.0, 10.0])? - 0.5,
            within(poleni(0.2, 1.0 / 3.0_f64.sqrt()), 5.0),
            "m",
        ),
    ])
}

pub fn drains() -> Findings {
    let mut rows = Vec::new();
    let tanks = [
        ("vessel", WaterDesc::new(Vessel::tank([1.0, 2.0, 1.0]).filled(0.5)), -1.0),
        ("grid", Shallow::new([8; 2], 0.125).level(1.0).into(), 0.0),
    ];
    for (form, desc, floor) in tanks {
        let mut world = World::default();
        let tank = world.add_water(desc)?;
        world.add_conduit(ConduitDesc::orifice(tank, [0.0, floor, 0.0], 0.01).radius(0.2))?;
        while world.water_budget().held.cubic_metres() > 0.25 && world.steps() < 10_000 {
            world.step();
        }
        let (name, expected) =
            (format!("A {form} drains from 1 m to 0.25 m by a hole"), 1.0 / (0.61 * 0.01 * (2.0 * G).sqrt()));
        rows.push(water_row(&name, "Torricelli", world.steps() as f64 / f64::from(RATE), within(expected, 5.0), "s"));
    }
    Ok(rows)
}

/// The depth halfway down a long, even slope of one cell's width.
fn normal_depth(slope: Shallow, liquid: Liquid, discharge: f64, seconds: u32) -> Result<f64, Error> {
    let (mut world, inflow) = (World::default(), Edge::Inflow(discharge * slope.spacing));
    let water =
        world.add_water(WaterDesc::new(slope.edge(Side::LowX, inflow).edge(Side::HighX, Edge::Open)).liquid(liquid))?;
    run(&mut world, seconds);
    Ok(world.water(water)?.sample([0.0; 3]).map_or(f64::NAN, |it| it.depth))
}

pub fn films() -> Findings {
    let oil = normal_depth(Shallow::new([48, 1], 0.05).bed(|x, _| -0.1 * x), Liquid::new(900.0, 0.9, 0.03), 3e-4, 100)?;
    let river = normal_depth(Shallow::new([48, 1], 2.0).bed(|x, _| -0.005 * x), Liquid::default(), 0.5, 200)?;
    Ok(vec![
        water_row(
            "Thick oil down a slope: depth",
            "Nusselt",
            1e3 * oil,
            within(1e3 * pow(3.0 * 1e-3 * 3e-4 / (G * 0.1), 1.0 / 3.0), 5.0),
            "mm",
        ),
        water_row(
            "A stream down a slope: depth",
            "Manning",
            river,
            within(pow(0.5 * 0.03 / 0.005_f64.sqrt(), 0.6), 2.0),
            "m",
        ),
    ])
}

/// Two upright tubes 1 m high, filled to these shares, with a pipe between their floors.
fn joined(radii: [f64; 2], shares: [f64; 2], liquid: &Liquid, pipe: Passage) -> Result<(World, [WaterId; 2]), Error> {
    let mut world = World::default();
    let mut add = |side: usize| {
        let tube = Vessel::cylinder(1.0, radii[side]).filled(shares[side]);
        world.add_water(WaterDesc::new(tube).at([side as f64, 0.0, 0.0]).liquid(liquid.clone()))
    };
    let tubes = [add(0)?, add(1)?];
    let [from, to] = tubes.map(|tube| End::water(tube, [0.0, -0.5, 0.0]));
    world.add_conduit(ConduitDesc::new(from, to, pipe))?;
    Ok((world, tubes))
}

pub fn pipes() -> Findings {
    let water = Liquid::default();
    let (mut world, [a, b]) =
        joined([0.02; 2], [0.55, 0.45], &water, Passage::Pipe { length: 0.5, diameter: 0.04, loss: 0.0 })?;
    let swing = period(&mut world, 10, |world| level(world, a) - level(world, b));

    let (mut world, [a, b]) = joined(
        [0.02; 2],
        [0.8, 0.2],
        &Liquid::new(1260.0, 1.4, 0.063),
        Passage::Pipe { length: 0.5, diameter: 0.02, loss: 1.5 },
    )?;
    run(&mut world, 10);
    let (left, rate) = (level(&world, a) - level(&world, b), 2.0 * 1260.0 * G * 1e-8 / (8.0 * 1.4 * 0.5 * 4e-4));

    let (mut world, [a, b]) =
        joined([0.2, 0.001], [0.1, 0.1], &water, Passage::Pipe { length: 0.3, diameter: 0.002, loss: 1.5 })?;
    run(&mut world, 10);
    let jurin = 2.0 * water.surface_tension() * cos(0.5) / (water.density() * G) * (1.0 / 0.001 - 1.0 / 0.2);
    Ok(vec![
        water_row(
            "A U-tube with 1.5 m of water: period",
            "2 π √(L / 2 g)",
            swing,
            within(TAU * (0.75 / G).sqrt(), 5.0),
            "s",
        ),
        water_row(
            "Glycerol between two jars: difference in level after 10 s",
            "Hagen and Poiseuille",
            left,
            within(0.6 * exp(-10.0 * rate), 2.0),
            "m",
        ),
        water_row(
            "Rise in a tube of 2 mm",
            "Jurin",
            1e3 * (level(&world, b) - level(&world, a)),
            within(1e3 * jurin, 2.0),
            "mm",
        ),
    ])
}

pub fn sloshing() -> Findings {
    let mut rows = Vec::new();
    let tanks = [
        ("box 1 m long", Vessel::tank([1.0, 1.0, 0.5]), PI),
        ("drum 0.6 m across", Vessel::cylinder(1.0, 0.3), 1.8412 / 0.3),
    ];
    for (name, tank, k) in tanks {
        let mut world = World::default();
        let cart = world.add_body(BodyDesc::kinematic())?;
        let tank = world.add_water(tank.filled(0.3).on(cart))?;
        world.step();
        world.body_mut(cart)?.set_linear_velocity([0.02, 0.0, 0.0])?;
        let gauge = |world: &World| {
            let side = world.body(cart).map(|cart| cart.position()).unwrap_or_default() + Vector::new(0.2, -0.4, 0.0);
            world.water(tank).ok().and_then(|it| it.sample(side)).map_or(f64::NAN, |it| it.normal.x)
        };
        let tanh = (1.0 - exp(-0.6 * k)) / (1.0 + exp(-0.6 * k));
        let (name, expected) =
            (format!("Water 0.3 m deep in a {name}: first sloshing period"), TAU / (G * k * tanh).sqrt());
        rows.push(water_row(&name, "Linear wave theory", period(&mut world, 8, gauge), within(expected, 5.0), "s"));
    }
    let mut world = World::default();
    let basin = world.add_water(Shallow::new([40, 1], 0.1).depths(|x, _| 0.2 + 0.01 * x))?;
    let gauge = |world: &World| {
        world.water(basin).ok().and_then(|it| it.sample([1.5, 0.0, 0.0])).map_or(f64::NAN, |it| it.depth - 0.2)
    };
    rows.push(water_row(
        "Water 0.2 m deep on a grid 4 m long: first sloshing period",
        "Merian",
        period(&mut world, 20, gauge),
        within(8.0 / (0.2 * G).sqrt(), 5.0),
        "s",
    ));
    Ok(rows)
}
