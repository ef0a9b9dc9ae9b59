//! Conduction, convection and radiation against closed forms.

use super::{Findings, G, Measurement, within};
use heft3d::catalogue::{COPPER, GRANITE, STEEL, WATER};
use heft3d::materials::{Family, Material, MaterialDesc, Property};
use heft3d::math::portable::{cos, exp, pow, sin, tan};
use heft3d::thermal::{self, Air, HeatSettings, Settings, Shape, SolidDesc, SolidId, ThermalWorld};
use heft3d::water::{Liquid, Vessel};
use heft3d::{BodyDesc, ColliderDesc, WaterDesc, World};
use std::f64::consts::PI;

const AIR: f64 = 288.15;
const SIGMA: f64 = 5.670_374e-8;

pub fn row(name: &str, source: &str, measured: f64, band: [f64; 2], unit: &'static str) -> Measurement {
    Measurement::new("thermal", name, source, measured, band, unit)
}

/// With a material's figures at room temperature, so that closed forms hold.
fn ideal(like: &Material, emissivity: f64) -> Result<Material, thermal::Error> {
    let figures = [Property::Density, Property::SpecificHeat, Property::ThermalConductivity];
    let desc = MaterialDesc::new("ideal", Family::Other).with(Property::Emissivity, emissivity);
    Ok(Material::new(figures.into_iter().fold(desc, |desc, it| desc.with(it, like.get(it).unwrap_or(f64::NAN))))?)
}

/// Its heat capacity for each m³, and its conductivity.
fn figures(material: &Material) -> [f64; 2] {
    let get = |property| material.get(property).unwrap_or(f64::NAN);
    [get(Property::Density) * get(Property::SpecificHeat), get(Property::ThermalConductivity)]
}

/// A step is a second.
fn bench(convection: Option<f64>) -> Result<ThermalWorld, thermal::Error> {
    let (mut world, mut settings) = (ThermalWorld::new(Settings::default().rate(1.0))?, HeatSettings::default());
    settings.convection = convection;
    world.set_heat_settings(settings).map(|()| world)
}

fn hot(world: &mut ThermalWorld, desc: SolidDesc, kelvin: f64) -> Result<SolidId, thermal::Error> {
    let solid = world.add_solid(desc)?;
    world.heat_mut(solid)?.set_temperature(kelvin).map(|()| solid)
}

/// A simulated curve, and the one that it should follow.
pub type Curves = [Vec<[f64; 2]>; 2];

/// A ball of 5 cm radius cools from 400 K for so many seconds. `exact` gives the share of its excess that is left.
fn cooling(
    like: &Material,
    convection: f64,
    seconds: u32,
    exact: impl Fn(f64) -> f64,
) -> Result<Curves, thermal::Error> {
    let (mut world, mut curves) = (bench(Some(convection))?, Curves::default());
    let ball = hot(&mut world, SolidDesc::new(Shape::sphere(0.05), &ideal(like, 0.0)?), 400.0)?;
    for time in (1..=seconds).map(f64::from) {
        world.step();
        if time % 30.0 == 0.0 {
            curves[0].push([time, world.heat(ball)?.temperature]);
            curves[1].push([time, AIR + (400.0 - AIR) * exact(time)]);
        }
    }
    Ok(curves)
}

/// The mean temperatures of a copper ball, and of a granite one at a Biot number of 0.5, as each cools.
pub fn cooling_balls() -> Result<[Curves; 2], thermal::Error> {
    const BIOT: f64 = 0.5;
    let ([copper, _], [capacity, conductivity]) = (figures(&COPPER), figures(&GRANITE));
    // Each root of 1 − λ cot λ = Bi lies between two multiples of π.
    let root = |number: u32| {
        let halve = |[low, high]: [f64; 2], _| {
            let middle = 0.5 * (low + high);
            if 1.0 - middle / tan(middle) < BIOT { [middle, high] } else { [low, middle] }
        };
        (0..50).fold([number, number + 1].map(|end| f64::from(end) * PI), halve)[0]
    };
    let term = |root: f64, time: f64| {
        let weight = 4.0 * (sin(root) - root * cos(root)) / (2.0 * root - sin(2.0 * root));
        3.0 * weight * (sin(root) - root * cos(root)) / (root * root * root)
            * exp(-root * root * conductivity / capacity * time / 0.0025)
    };
    let series = |time| (0..8).map(|number| term(root(number), time)).sum();
    Ok([
        cooling(&COPPER, 25.0, 4800, |time| exp(-25.0 * 60.0 * time / copper))?,
        cooling(&GRANITE, BIOT * conductivity / 0.05, 3600, series)?,
    ])
}

pub fn balls() -> Findings {
    let error = |[found, exact]: Curves| {
        super::worst(found.iter().zip(exact).map(|(a, b)| 100.0 * (a[1] - b[1]).abs() / (b[1] - AIR)))
    };
    let [newton, series] = cooling_balls()?.map(error);
    // Where each law is alone, over the first ten seconds.
    let loss = |convection: Option<f64>, emissivity: f64, kelvin: f64| {
        let mut world = bench(convection)?;
        hot(&mut world, SolidDesc::new(Shape::sphere(0.05), &ideal(&COPPER, emissivity)?), kelvin)?;
        (0..10).for_each(|_| world.step());
        Ok::<_, thermal::Error>(-world.heat_budget().surroundings.joules() / (10.0 * PI * 0.01))
    };
    // Air at the mean of the two temperatures, 319 K.
    let (rayleigh, prandtl) = (G / 319.0 * (350.0 - AIR) * 1e-3 * 0.705 / (1.76e-5 * 1.76e-5), 0.705);
    let nusselt = 2.0 + 0.589 * pow(rayleigh, 0.25) / pow(1.0 + pow(0.469 / prandtl, 9.0 / 16.0), 4.0 / 9.0);
    Ok(vec![
        row("A copper ball cooling: worst error in its excess temperature", "Newton's law", newton, [0.0, 1.0], "%"),
        row("A ball of Biot number 0.5 cooling: the same", "The series solution", series, [0.0, 3.0], "%"),
        row(
            "A ball at 350 K in still air: convection",
            "Churchill (1983)",
            loss(None, 0.0, 350.0)?,
            within(nusselt * 0.278 * (350.0 - AIR), 10.0),
            "W/m²",
        ),
        row(
            "A black ball at 600 K: radiation",
            "σ (T⁴ − T₀⁴)",
            loss(Some(0.0), 1.0, 600.0)?,
            within(SIGMA * (pow(600.0, 4.0) - pow(AIR, 4.0)), 1.0),
            "W/m²",
        ),
    ])
}

/// Nothing can leave: there is no air, and nothing radiates.
pub fn blocks() -> Findings {
    let mut world = bench(None)?;
    world.set_air(Air::default().density(0.0))?;
    let copper = hot(&mut world, SolidDesc::new(Shape::cube(0.1), &ideal(&COPPER, 0.0)?), 600.0)?;
    let steel = hot(
        &mut world,
        SolidDesc::new(Shape::cuboid([0.15, 0.08, 0.12]), &ideal(&STEEL, 0.0)?).at([0.0, -0.09, 0.0]),
        300.0,
    )?;
    let (before, [a, b]) = (world.heat_held(), [1e-3 * figures(&COPPER)[0], 1.44e-3 * figures(&STEEL)[0]]);
    (0..15_000).for_each(|_| world.step());
    let common = within((600.0 * a + 300.0 * b) / (a + b), 0.01);
    Ok(vec![
        row(
            "Copper at 600 K on steel at 300 K: the copper's end",
            "Their heat is shared",
            world.heat(copper)?.temperature,
            common,
            "K",
        ),
        row("The same: the steel's end", "Their heat is shared", world.heat(steel)?.temperature, common, "K"),
        row(
            "The same: heat gained in 15,000 steps",
            "It is conserved",
            (world.heat_held() - before).joules(),
            [0.0; 2],
            "J",
        ),
    ])
}

pub fn facing_plates() -> Findings {
    let received = |screen: bool| {
        let (mut world, black) = (bench(Some(0.0))?, ideal(&COPPER, 1.0)?);
        let plate = |height: f64| SolidDesc::new(Shape::cuboid([1.0, 0.02, 1.0]), &black).at([0.0, height, 0.0]);
        let (cold, heater) = (world.add_solid(plate(0.0))?, world.add_solid(plate(1.02))?);
        world.heat_mut(heater)?.hold_temperature(800.0)?;
        screen.then(|| world.add_solid(SolidDesc::new(Shape::plane(), &GRANITE).at([0.0, 0.5, 0.0]))).transpose()?;
        (0..10).for_each(|_| world.step());
        Ok::<_, thermal::Error>(
            (world.heat(cold)?.temperature - AIR) * 0.02 * figures(&COPPER)[0]
                / (10.0 * SIGMA * (pow(800.0, 4.0) - pow(AIR, 4.0))),
        )
    };
    Ok(vec![
        row("Two squares, a side apart: view factor", "Hottel's, 0.1998", received(false)?, within(0.1998, 5.0), ""),
        row("The same, with ground between them", "It is shaded", received(true)?, [-1e-6, 1e-6], ""),
    ])
}

pub fn quench() -> Findings {
    let run = |litres: f64| {
        let mut world = World::default();
        world.set_air(Air::default().density(0.0))?;
        world.set_heat_settings(HeatSettings::default().speed(30.0))?;
        let liquid = Liquid::of(&WATER).map_err(thermal::Error::from)?;
        let water = world.add_water(
            WaterDesc::new(Vessel::tank([0.1, 1.0, 0.1]).volume(1e-3 * litres)).liquid(liquid).at([0.0, 0.5, 0.0]),
        )?;
        let ball = ColliderDesc::new(Shape::sphere(0.04)).material(&ideal(&STEEL, 0.0)?);
        let ball = world.add_body(BodyDesc::fixed().at([0.0, 0.05, 0.0]).collider(ball))?;
        world.heat_mut(ball)?.set_temperature(1300.0)?;
        super::run(&mut world, 60);
        Ok::<_, heft3d::Error>([
            world.water(water)?.liquid().temperature(),
            1e3 * world.water_budget().removed.cubic_metres(),
        ])
    };
    let steel = 4.0 / 3.0 * PI * 0.04 * 0.04 * 0.04 * figures(&STEEL)[0];
    let (common, spare) =
        ((1300.0 * steel + 293.15 * 8.0 * 4176.0) / (steel + 8.0 * 4176.0), 926.9 * steel - 80.0 * 1.5 * 4182.0);
    Ok(vec![
        row(
            "A steel ball at 1,300 K in 8 l of water: the water's rise",
            "Their heat is shared",
            run(8.0)?[0] - 293.15,
            within(common - 293.15, 2.0),
            "K",
        ),
        row(
            "The same in 1.5 l: boiled away",
            "What is left over at 100 °C",
            run(1.5)?[1],
            within(spare / 2.256e6 / 0.958, 10.0),
            "l",
        ),
    ])
}
