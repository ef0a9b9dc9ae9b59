//! What particular files are meant to do.

use super::{Rows, STEPS, greatest, load, named, watch};
use anyhow::{Context, Result, ensure};
use heft3d::math::spin_of;
use heft3d::{BodyKind, Pose, World};
use std::path::Path;

const BOX: &str = "usd/openusd/usdPhysicsBoxOnBox.usda";
const SPHERES: &str = "usd/openusd/usdPhysicsSpheresWithMaterial.usda";
const GROUPS: &str = "usd/openusd/usdPhysicsGroupFiltering.usda";
const DRIVEN: &str = "usd/openusd/usdPhysicsJoints.usda";
const OBSOLETE: &str = "usd/openusd/usdPhysicsDistanceJoint.usda";
const PENDULUMS: &str = "usd/newton/pendulum_revolute_vs_d6.usda";
pub const YARD: &str = "usd/ollin/yard.usda";
const FIGURES: [&str; 2] = ["gltf/skinned/CesiumMan.gltf", "gltf/skinned/Fox.glb"];

/// Files, each with the text file that it was converted from.
const CONVERSIONS: [(&str, &str); 3] = [
    ("usd/converted/usdPhysicsSpheresWithMaterial.usdc", SPHERES),
    ("usd/converted/usdPhysicsSpheresWithMaterial.usdz", SPHERES),
    ("usd/converted/humanoid.usdc", "usd/newton/humanoid.usda"),
];

/// How far from its place a body may touch another, in metres.
const CONTACT_TOLERANCE: f64 = 0.005;

pub fn add(rows: &mut Rows) -> Result<()> {
    pixar(rows)?;
    yard(rows)?;
    for (converted, text) in CONVERSIONS {
        let (name, other) =
            (format!("{converted}: steps with another digest than the text file's"), rows.folder.clone());
        rows.add([&name, text], ([0.0; 2], "steps"), converted, |path| {
            differing_steps(path, &other.unwrap_or_default().join(text))
        })?;
    }
    let name = "A hinge and a six-axis joint: the most that their pendulums part";
    rows.add([name, PENDULUMS], ([0.0, 1e-3], "m"), PENDULUMS, |path| {
        let bob = |world: &World, name: &str| anyhow::Ok(named(world, name)?.centre_of_mass());
        ensure!(greatest(watch(path, |it| Ok(-bob(it, "/Robot/BodyR")?.y))?) > 0.9, "the pendulum does not swing");
        Ok(greatest(watch(path, |it| Ok((bob(it, "/Robot/BodyL")? - bob(it, "/Robot/BodyR")?).norm()))?))
    })?;
    for file in FIGURES {
        let name = format!("{file}, let go over a floor: height of its centre of mass, as a share of the first");
        rows.add([&name, "A figure that lies is under half as high"], ([0.02, 0.5], ""), file, fall)?;
    }
    let name = "CesiumMan, carried through its walk: mean distance of a limb from its animation";
    rows.add([name, "A fiftieth of its height"], ([0.0, 0.03], "m"), FIGURES[0], follow)
}

fn near(value: f64, margin: f64) -> [f64; 2] {
    [value - margin, value + margin]
}

fn last(figures: Vec<f64>) -> f64 {
    figures[STEPS as usize]
}

fn heights(path: &Path, body: &str) -> Result<Vec<f64>> {
    watch(path, |world| Ok(named(world, body)?.position().y))
}

/// The greatest height once it has begun to rise.
fn rebound(heights: &[f64]) -> f64 {
    greatest(heights.windows(2).skip_while(|pair| pair[1] <= pair[0]).map(|pair| pair[1]))
}

fn pixar(rows: &mut Rows) -> Result<()> {
    let (resting, none) = ((near(0.225, CONTACT_TOLERANCE), "m"), [0.0; 2]);
    let source = format!("The sizes in {BOX}");
    rows.add(["Box on a box: height after 5 s", &source], resting, BOX, |it| heights(it, "/World/BoxActor").map(last))?;
    rows.add(["Box on a box: awake after 5 s", "A body at rest sleeps"], (none, "bodies"), BOX, |path| {
        watch(path, |world| Ok(f64::from(!named(world, "/World/BoxActor")?.is_asleep()))).map(last)
    })?;

    // The bands are far apart, so they also hold the bouncy sphere to the higher rebound.
    let (radius, drop) = (0.25, 4.75);
    for (sphere, restitution) in [("/World/BouncySphere", 0.8), ("/World/RegularSphere", 0.1)] {
        let height = restitution * restitution * drop;
        let source = format!("e² h, with e = {restitution} and h = {drop} m in {SPHERES}");
        let band = (near(height, 0.02 * height + CONTACT_TOLERANCE), "m");
        rows.add([&format!("{sphere}: first rebound"), &source], band, SPHERES, |it| {
            Ok(rebound(&heights(it, sphere)?) - radius)
        })?;
    }
    for body in ["/World/Box1", "/World/Box2"] {
        let (name, source) =
            (format!("Filtered groups: height of {body}"), format!("Both lie on the ground in {GROUPS}"));
        rows.add([&name, &source], resting, GROUPS, |path| heights(path, body).map(last))?;
    }
    let source = format!("Its drive's target in {DRIVEN}");
    rows.add(["A driven joint: spin about the vertical", &source], (near(10.0, 0.1), "°/s"), DRIVEN, |path| {
        watch(path, |world| Ok(named(world, "/World/DynamicBox")?.angular_velocity().y.to_degrees())).map(last)
    })?;
    rows.add(
        ["A joint of an obsolete type: joints made, or 1 if it is not warned of", OBSOLETE],
        (none, "joints"),
        OBSOLETE,
        |path| {
            let (world, scene) = load(path)?;
            let warned = scene.warnings().iter().any(|warning| warning.text.contains("DistancePhysicsJoint"));
            Ok(world.joints().count() as f64 + f64::from(!warned))
        },
    )
}

fn yard(rows: &mut Rows) -> Result<()> {
    rows.add(
        ["Yard: the seesaw's greatest tilt", &format!("Its limit in {YARD}")],
        (near(15.0, 0.5), "°"),
        YARD,
        |path| watch(path, |world| Ok(spin_of(&named(world, "/Yard/Plank")?.rotation()).z.to_degrees())).map(greatest),
    )?;
    let (height, source) = (0.6 * 0.6 * 3.3, format!("e² h, with e = 0.6 and h = 3.3 m in {YARD}"));
    let band = (near(height, 0.02 * height + CONTACT_TOLERANCE), "m");
    rows.add(["Yard: the ball's first rebound", &source], band, YARD, |it| {
        Ok(rebound(&heights(it, "/Yard/Ball")?) - 0.3)
    })?;
    rows.add(["Yard: the farthest that the sign's hinge strays", YARD], ([0.0, 0.01], "m"), YARD, |path| {
        let hinge =
            |world: &World| anyhow::Ok(named(world, "/Yard/Sign")?.pose().transform_point(&[0.0, 0.14, 0.0].into()));
        watch(path, |world| Ok((hinge(world)?.coords - heft3d::Vector::new(3.5, 2.34, -2.4)).norm())).map(greatest)
    })
}

fn differing_steps(a: &Path, b: &Path) -> Result<f64> {
    let (mut worlds, mut count) = ([load(a)?.0, load(b)?.0], 0.0);
    ensure!(worlds[0].bodies().any(|body| body.kind() == BodyKind::Dynamic), "{} gave no dynamic body", a.display());
    for _ in 0..=2 * STEPS {
        count += f64::from(worlds[0].digest() != worlds[1].digest());
        worlds.iter_mut().for_each(World::step);
    }
    Ok(count)
}

/// The Fox is 79 m high, so it is given twenty seconds.
fn fall(path: &Path) -> Result<f64> {
    let (mut world, _) = load(path)?;
    let height = |world: &World| {
        let floor = world.bodies().find(|body| body.kind() == BodyKind::Fixed).context("it has no floor")?.position().y;
        let limbs = || world.bodies().filter(|body| body.kind() == BodyKind::Dynamic);
        let moment: f64 = limbs().map(|limb| limb.mass() * (limb.centre_of_mass().y - floor)).sum();
        anyhow::Ok(moment / limbs().map(|limb| limb.mass()).sum::<f64>())
    };
    ensure!(world.ragdolls().count() == 1, "{} gave no ragdoll", path.display());
    let first = height(&world)?;
    (0..4 * STEPS).for_each(|_| world.step());
    Ok(height(&world)? / first)
}

fn follow(path: &Path) -> Result<f64> {
    let scene = heft3d_import::Scene::read(path)?;
    let ((mut world, instance), figure) = (scene.to_world()?, scene.figures().first().context("it has no figure")?);
    let (ragdoll, clip) = (instance.ragdolls[figure.name()], figure.clips().first().context("it has no clip")?);
    let (poses, mut misses) = (|step: u32| clip.poses(f64::from(step) / 60.0, Pose::identity()), Vec::new());
    world.ragdoll_mut(ragdoll)?.take_over(&poses(0), &poses(0), 1.0)?;
    for poses in (1..=(60.0 * clip.duration()) as u32).map(poses) {
        world.ragdoll_mut(ragdoll)?.carry(&poses, 1.0)?;
        world.step();
        let ragdoll = world.ragdoll(ragdoll)?;
        let limbs =
            ragdoll.poses().into_iter().zip(poses).enumerate().filter(|&(bone, _)| ragdoll.body(bone).is_some());
        misses.extend(limbs.map(|(_, (own, wanted))| (own.translation.vector - wanted.translation.vector).norm()));
    }
    Ok(misses.iter().sum::<f64>() / misses.len() as f64)
}
