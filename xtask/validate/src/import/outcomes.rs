//! The rows that need other projects' scene files.

use crate::Row;
use anyhow::{Context, Result};
use heft3d::rigid::BodyRef;
use heft3d::{BodyKind, World};
use heft3d_scenes::validation::Measurement;
use std::path::Path;

const BOX: &str = "openusd/usdPhysicsBoxOnBox.usda";
const SPHERES: &str = "openusd/usdPhysicsSpheresWithMaterial.usda";
const YARD: &str = "ollin/yard.usda";
const HUMANOID: &str = "newton/humanoid.usda";

/// Files, each with the text file that it was converted from.
const CONVERSIONS: [(&str, &str); 3] = [
    ("converted/usdPhysicsSpheresWithMaterial.usdc", SPHERES),
    ("converted/usdPhysicsSpheresWithMaterial.usdz", SPHERES),
    ("converted/humanoid.usdc", HUMANOID),
];

/// Ten seconds.
const STEPS: u32 = 600;
/// How far from its place a body may touch another, in metres.
const CONTACT_TOLERANCE: f64 = 0.005;
/// The radius of both spheres, and the height from which their centres fall, in metres.
const RADIUS: f64 = 0.25;
const START: f64 = 5.0;

pub fn rows(data: Option<&Path>) -> Result<Vec<Row>> {
    let (folder, mut rows) = (data.map(|data| data.join("scenes/usd")), Vec::new());
    let mut row = |name: &str, source: &str, band, unit, measure: &dyn Fn(&Path) -> Result<f64>| {
        let measured = folder.as_deref().map(measure).transpose()?;
        let measurement = Measurement::new("import", name, source, measured.unwrap_or(f64::NAN), band, unit);
        rows.push(Row { measurement, skipped: measured.is_none() });
        anyhow::Ok(())
    };

    let band = [0.225 - CONTACT_TOLERANCE, 0.225 + CONTACT_TOLERANCE];
    row("Box on a box: height after 10 s", &format!("The sizes in {BOX}"), band, "m", &|folder| {
        Ok(named(&after_ten_seconds(&folder.join(BOX))?, "/World/BoxActor")?.position().y)
    })?;
    row("Box on a box: awake after 10 s", "A body at rest sleeps", [0.0; 2], "bodies", &|folder| {
        Ok(f64::from(!named(&after_ten_seconds(&folder.join(BOX))?, "/World/BoxActor")?.is_asleep()))
    })?;

    // The bands are far apart, so they also hold the bouncy sphere to the higher rebound.
    for (sphere, restitution) in [("/World/BouncySphere", 0.8), ("/World/RegularSphere", 0.1)] {
        let height = restitution * restitution * (START - RADIUS);
        let margin = 0.02 * height + CONTACT_TOLERANCE;
        let source = format!("e² h, with e = {restitution} and h = {} m in {SPHERES}", START - RADIUS);
        row(&format!("{sphere}: first rebound"), &source, [height - margin, height + margin], "m", &|folder| {
            rebound(&folder.join(SPHERES), sphere)
        })?;
    }

    row("Yard: bodies that are not finite after 600 steps", YARD, [0.0; 2], "bodies", &|folder| {
        let world = after_ten_seconds(&folder.join(YARD))?;
        Ok(world.bodies().filter(|&body| !is_finite(body)).count() as f64)
    })?;

    for (converted, text) in CONVERSIONS {
        let name = format!("{converted}: steps with another digest than the text file's");
        row(&name, text, [0.0; 2], "steps", &|folder| differing_steps(&folder.join(converted), &folder.join(text)))?;
    }
    Ok(rows)
}

/// An empty import would pass some rows, so it is an error.
fn load(path: &Path) -> Result<World> {
    let world = heft3d_import::load(path)?.world;
    let moves = world.bodies().any(|body| body.kind() == BodyKind::Dynamic);
    moves.then_some(world).with_context(|| format!("{} gave no dynamic body", path.display()))
}

fn after_ten_seconds(path: &Path) -> Result<World> {
    let mut world = load(path)?;
    (0..STEPS).for_each(|_| world.step());
    Ok(world)
}

fn named<'a>(world: &'a World, name: &str) -> Result<BodyRef<'a>> {
    world.bodies().find(|body| body.name() == Some(name)).with_context(|| format!("the import has no body {name}"))
}

/// The greatest height of a sphere's lowest point once it has begun to rise.
fn rebound(path: &Path, name: &str) -> Result<f64> {
    let (mut world, mut risen, mut highest) = (load(path)?, false, 0.0);
    for _ in 0..STEPS {
        world.step();
        let sphere = named(&world, name)?;
        risen |= sphere.linear_velocity().y > 0.0;
        if risen && sphere.position().y - RADIUS > highest {
            highest = sphere.position().y - RADIUS;
        }
    }
    Ok(highest)
}

fn is_finite(body: BodyRef<'_>) -> bool {
    let vectors = [body.position(), body.linear_velocity(), body.angular_velocity()];
    vectors.iter().flatten().chain(&body.rotation().coords).all(|number| number.is_finite())
}

fn differing_steps(a: &Path, b: &Path) -> Result<f64> {
    let (mut worlds, mut count) = ([load(a)?, load(b)?], 0.0);
    for _ in 0..=STEPS {
        count += f64::from(worlds[0].digest() != worlds[1].digest());
        worlds.iter_mut().for_each(World::step);
    }
    Ok(count)
}
