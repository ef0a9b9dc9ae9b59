//! The standard fire tests, built from shapes.

use anyhow::{Context, Result};
use heft3d::materials::{Material, Property};
use heft3d::thermal::{Air, HeatSettings, Settings, Shape, SolidDesc, SolidId, SourceDesc, ThermalWorld, Vector};

/// Heat advances by this many seconds in each step.
pub const TICK: f64 = 0.2;

fn laboratory() -> Result<ThermalWorld> {
    let mut world = ThermalWorld::new(Settings::default().rate(1.0 / TICK))?;
    world.set_air(Air::dry(295.0, 101_325.0))?;
    world.set_heat_settings(HeatSettings::default().interval(0.0))?;
    Ok(world)
}

/// A material of the catalogue, at the density of a particular sample.
pub fn sample(name: &str, density: Option<f64>) -> Result<Material> {
    let material = Material::named(name)?;
    Ok(Material::new(density.into_iter().fold(material.desc().clone(), |desc, it| desc.with(Property::Density, it)))?)
}

/// A run in a cone calorimeter.
pub struct Burn {
    pub ignition: Option<f64>,
    /// Seconds, and kW/m².
    pub curve: Vec<[f64; 2]>,
}

/// ISO 5660: a square decimetre lies in a holder of mineral wool, under a heater and a spark. With no `seconds`, it ends at ignition.
pub fn cone(material: &Material, thickness: f64, flux: f64, seconds: Option<f64>) -> Result<Burn> {
    let (mut world, wool) = (laboratory()?, Material::named("mineral-wool")?);
    let sample = world.add_solid(SolidDesc::new(Shape::cuboid([0.1, thickness, 0.1]), material))?;
    world.add_solid(SolidDesc::new(Shape::cuboid([0.15, 0.04, 0.15]), &wool).at([
        0.0,
        -0.02 - 0.5 * thickness,
        0.0,
    ]))?;
    for side in [-0.0625, 0.0625] {
        world.add_solid(SolidDesc::new(Shape::cuboid([0.025, thickness, 0.1]), &wool).at([side, 0.0, 0.0]))?;
        world.add_solid(SolidDesc::new(Shape::cuboid([0.15, thickness, 0.025]), &wool).at([0.0, 0.0, side]))?;
    }
    let top = Vector::y() * (0.5 * thickness);
    world.add_source(SourceDesc::beam(1e3 * flux, 0.2, [0.0, -0.03, 0.0]).at(top + Vector::y() * 0.025))?;
    world.add_source(SourceDesc::flame(0.0, 0.08).at(top + Vector::y() * 0.013))?;
    let mut burn = Burn { ignition: None, curve: Vec::new() };
    for step in 1..=(seconds.unwrap_or(1500.0) / TICK) as u32 {
        world.step();
        let (time, heat) = (f64::from(step) * TICK, world.heat(sample)?);
        burn.ignition = burn.ignition.or(heat.is_burning.then_some(time));
        burn.curve.push([time, heat.heat_release * 0.1]);
        if seconds.is_none() && heat.is_burning {
            break;
        }
    }
    Ok(burn)
}

/// What is compared of a curve: from when it first passes 50 kW/m², the mean of the next 180 s and the time until 80% of all its
/// heat is out; and its highest mean over 10 s, since the instruments blur it by about that.
pub fn figures(curve: &[[f64; 2]]) -> Option<[f64; 3]> {
    let released = |until: f64| -> f64 {
        let spans = curve.windows(2).take_while(|pair| pair[0][0] < until).map(|pair| {
            let ([from, first], [to, last]) = (pair[0], pair[1]);
            let share = if to > until { (until - from) / (to - from) } else { 1.0 };
            (first + 0.5 * share * (last - first)) * share * (to - from)
        });
        spans.sum()
    };
    let (start, end) = (curve.iter().find(|point| point[1] > 50.0)?[0], curve.last()?[0]);
    let each_second: Vec<_> = (0..=end as u32 + 1).map(|second| released(second.into())).collect();
    let peak = each_second.windows(11).map(|span| 0.1 * (span[10] - span[0])).max_by(f64::total_cmp)?;
    let most = each_second.iter().position(|&heat| heat >= 0.8 * released(end))? as f64;
    Some([(released(start + 180.0) - released(start)) / 180.0, peak, most - start])
}

fn lost(world: &ThermalWorld, solids: &[SolidId]) -> Result<f64> {
    Ok(solids.iter().map(|&solid| world.heat(solid).map(|heat| heat.mass_lost)).sum::<Result<f64, _>>()?)
}

/// One of Gross's piles of square sticks, each ten times as long as it is thick, lit from below by a burner that then goes out.
///
/// It gives the seconds and the kilograms lost, until it has lost 70% or nothing burns.
pub fn crib(side: f64, sticks: u32, layers: u32, mass: f64) -> Result<Vec<[f64; 2]>> {
    let (mut world, mut all) = (laboratory()?, Vec::new());
    world.set_heat_settings(HeatSettings::default().interval(0.0).speed(if side > 0.02 { 1.0 / TICK } else { 1.0 }))?;
    let fir = sample("douglas-fir", Some(mass / (f64::from(sticks * layers) * 10.0 * side * side * side)))?;
    for (layer, stick) in (0..layers * sticks).map(|index| (index / sticks, index % sticks)) {
        let (across, height) =
            (9.0 * side * (f64::from(stick) / f64::from(sticks - 1) - 0.5), (f64::from(layer) + 0.5) * side);
        let (size, at) = if layer % 2 == 0 {
            ([10.0, 1.0, 1.0], [0.0, height, across])
        } else {
            ([1.0, 1.0, 10.0], [across, height, 0.0])
        };
        all.push(world.add_solid(SolidDesc::new(Shape::cuboid(Vector::from(size) * side), &fir).at(at))?);
    }
    // A pan of alcohol as wide as the pile, until a twentieth of that has burnt.
    let mut pan =
        Some(world.add_source(SourceDesc::burner(3e5 * 100.0 * side * side, 11.0 * side).at([0.0, -side, 0.0]))?);
    let mut curve = vec![[0.0; 2]];
    while curve.len() < 20_000 && curve[curve.len() - 1][1] < 0.7 * mass && (pan.is_some() || !world.fires().is_empty())
    {
        (0..(1.0 / (TICK * world.heat_settings().speed)) as u32).for_each(|_| world.step());
        let lost = lost(&world, &all)?;
        curve.push([curve.len() as f64, lost]);
        pan.take_if(|_| lost > 0.05 * mass).map(|pan| world.remove_source(pan)).transpose()?;
    }
    Ok(curve)
}

/// The fastest that a crib lost a fifth of its mass once it burnt by itself, in g/s.
pub fn peak_rate(curve: &[[f64; 2]], mass: f64) -> f64 {
    let rate = |from: &[f64; 2]| {
        curve.iter().find(|to| to[1] >= from[1] + 0.2 * mass).map(|to| 1e3 * (to[1] - from[1]) / (to[0] - from[0]))
    };
    curve.iter().filter(|from| from[1] > 0.1 * mass).filter_map(rate).max_by(f64::total_cmp).unwrap_or(0.0)
}

/// The steady burning of a pool 15 cm deep in its fifth minute, in g/(m² s), and the height of its flame.
pub fn pool(fuel: &str, diameter: f64) -> Result<[f64; 2]> {
    let mut world = laboratory()?;
    let pool = world.add_solid(SolidDesc::new(Shape::disc(0.15, 0.5 * diameter), &Material::named(fuel)?))?;
    world.add_source(SourceDesc::flame(25e3, 0.05).at([0.0, 0.08, 0.0]).lasting(5.0))?;
    let mut after = |seconds: f64| {
        (0..(seconds / TICK) as u32).for_each(|_| world.step());
        lost(&world, &[pool])
    };
    let rate = -after(240.0)? + after(60.0)?;
    let fire = world.fires().first().context("the pool did not stay alight")?;
    Ok([1e3 * rate / 60.0 / (0.25 * std::f64::consts::PI * diameter * diameter), fire.tip.y - 0.075])
}
