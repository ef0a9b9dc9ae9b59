//! What `heft3d run` says, as JSON for scripts and as text for people.

use crate::arguments::RunOptions;
use crate::failure::Failure;
use crate::source::Source;
use crate::terminal::{self, printable};
use heft3d::liquid::LiquidRef;
use heft3d::particles::ParticlesRef;
use heft3d::rigid::BodyRef;
use heft3d::soft::SoftRef;
use heft3d::water::{Volume, WaterRef};
use heft3d::{BodyKind, World};
use serde::{Serialize, Serializer};
use std::borrow::Cow;
use std::fmt::Debug;

/// How a run ended.
#[derive(Serialize)]
pub struct Report<'a> {
    steps: u64,
    digest: String,
    threads: usize,
    simd: &'static str,
    ms_per_step: f64,
    joint_count: usize,
    warnings: &'a [String],
    rigid: Rigid,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    soft: Vec<Soft<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    liquids: Vec<Liquid<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    waters: Vec<Water>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heat: Option<Heat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    voxels: Option<Voxels>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    particles: Vec<Particles<'a>>,
    bodies: Bodies<'a>,
}

#[derive(Clone, Copy, Serialize)]
struct Voxels {
    grids: usize,
    cells: u64,
}

impl Voxels {
    fn of(world: &World) -> Option<Self> {
        let (grids, cells) = (world.all_voxels().count(), world.all_voxels().map(|grid| grid.cells().len()).sum());
        (grids > 0).then_some(Self { grids, cells })
    }
}

#[derive(Serialize)]
struct Particles<'a> {
    name: Cow<'a, str>,
    count: usize,
    asleep: bool,
}

impl<'a> Particles<'a> {
    fn of(set: ParticlesRef<'a>) -> Self {
        let name = label(set.name(), set.id());
        Self { name, count: set.len(), asleep: set.is_asleep() }
    }
}

/// The state after one step.
#[derive(Serialize)]
pub struct TraceLine<'a> {
    step: u64,
    digest: String,
    bodies: Bodies<'a>,
}

#[derive(Serialize)]
struct Rigid {
    bodies: usize,
    awake_bodies: usize,
    colliders: usize,
    joints: usize,
    pairs: usize,
    contacts: usize,
    islands: usize,
}

#[derive(Serialize)]
struct Soft<'a> {
    name: Cow<'a, str>,
    kind: String,
    vertices: usize,
    mass: f64,
    asleep: bool,
    centre_of_mass: [f64; 3],
    linear_velocity: [f64; 3],
    bounds: [[f64; 3]; 2],
    volume: f64,
}

impl<'a> Soft<'a> {
    fn of(soft: SoftRef<'a>) -> Self {
        Self {
            name: label(soft.name(), soft.id()),
            kind: soft.shape().kind().to_string(),
            vertices: soft.positions().len(),
            mass: soft.mass(),
            asleep: soft.is_asleep(),
            centre_of_mass: soft.centre_of_mass().into(),
            linear_velocity: soft.linear_velocity().into(),
            bounds: soft.bounds().map(Into::into),
            volume: soft.volume(),
        }
    }
}

#[derive(Serialize)]
struct Liquid<'a> {
    name: Cow<'a, str>,
    particles: usize,
    volume: f64,
    compression: f64,
    asleep: bool,
    centre_of_mass: Option<[f64; 3]>,
    bounds: Option<[[f64; 3]; 2]>,
}

impl<'a> Liquid<'a> {
    fn of(liquid: LiquidRef<'a>) -> Self {
        Self {
            name: label(liquid.name(), liquid.id()),
            particles: liquid.len(),
            volume: liquid.volume(),
            compression: liquid.compression(),
            asleep: liquid.is_asleep(),
            centre_of_mass: liquid.centre_of_mass().map(Into::into),
            bounds: liquid.bounds().map(|corners| corners.map(Into::into)),
        }
    }
}

#[derive(Serialize)]
struct Heat {
    warm_parts: usize,
    fires: usize,
    heat_release: f64,
    soot: f64,
    hottest: Option<f64>,
}

impl Heat {
    fn of(world: &World) -> Option<Self> {
        let (warm_parts, fires) = (world.heat_awake().len(), world.fires());
        let (heat_release, soot) = fires.iter().fold((0.0, 0.0), |sum, fire| (sum.0 + fire.power, sum.1 + fire.soot));
        let hottest = world.surface_patches().iter().map(|patch| patch.temperature).max_by(f64::total_cmp);
        (hottest.is_some() || !fires.is_empty()).then_some(Self {
            warm_parts,
            fires: fires.len(),
            heat_release,
            soot,
            hottest,
        })
    }
}

#[derive(Serialize)]
struct Water {
    name: String,
    kind: &'static str,
    volume: Option<f64>,
    awake_tiles: usize,
}

impl Water {
    fn of(water: WaterRef<'_>) -> Self {
        Self {
            name: format!("{:?}", water.id()),
            kind: water.sea().map(|_| "sea").or(water.vessel().map(|_| "vessel")).unwrap_or("shallow"),
            volume: water.volume().map(Volume::cubic_metres),
            awake_tiles: water.awake_tiles(),
        }
    }
}

/// Written straight from the world, one at a time.
struct Bodies<'a>(&'a World);

#[derive(Serialize)]
struct Body<'a> {
    name: Cow<'a, str>,
    kind: &'static str,
    mass: f64,
    asleep: bool,
    position: [f64; 3],
    rotation: [f64; 4],
    linear_velocity: [f64; 3],
    angular_velocity: [f64; 3],
}

impl<'a> Report<'a> {
    pub fn of(Source { world, warnings, .. }: &'a Source, ms_per_step: f64) -> Self {
        let heft3d::rigid::Counts { bodies, awake_bodies, colliders, joints, pairs, contacts, islands, .. } =
            world.rigid().counts();
        Self {
            steps: world.steps(),
            digest: digest(world),
            threads: world.threads(),
            simd: world.simd().name(),
            ms_per_step,
            joint_count: joints,
            warnings,
            rigid: Rigid { bodies, awake_bodies, colliders, joints, pairs, contacts, islands },
            soft: world.softs().map(Soft::of).collect(),
            liquids: world.liquids().map(Liquid::of).collect(),
            waters: world.waters().map(Water::of).collect(),
            heat: Heat::of(world),
            voxels: Voxels::of(world),
            particles: world.all_particles().map(Particles::of).collect(),
            bodies: Bodies(world),
        }
    }

    /// Prints a few lines for a person.
    pub fn summarise(&self, options: &RunOptions) -> Result<(), Failure> {
        let Self { steps, digest, threads, simd, ms_per_step, rigid, .. } = self;
        let Rigid { bodies, awake_bodies, joints, contacts, .. } = rigid;
        for warning in self.warnings {
            terminal::complain("warning", warning);
        }
        terminal::print(|out| {
            writeln!(out, "scene     {}", printable(&options.scene.to_string_lossy()))?;
            writeln!(out, "steps     {steps}, at {ms_per_step:.3} ms each (threads: {threads}, simd: {simd})")?;
            writeln!(out, "bodies    {bodies} ({awake_bodies} awake)\njoints    {joints}\ncontacts  {contacts}")?;
            if !self.soft.is_empty() {
                writeln!(
                    out,
                    "soft      {} ({} awake)",
                    self.soft.len(),
                    self.soft.iter().filter(|it| !it.asleep).count()
                )?;
            }
            if !self.liquids.is_empty() {
                let particles: usize = self.liquids.iter().map(|it| it.particles).sum();
                writeln!(out, "liquids   {} ({particles} particles)", self.liquids.len())?;
            }
            if !self.waters.is_empty() {
                let volume: f64 = self.waters.iter().filter_map(|it| it.volume).sum();
                writeln!(out, "waters    {} ({:.3} m³ outside seas)", self.waters.len(), volume.abs())?;
            }
            if let Some(Heat { warm_parts, fires, heat_release, .. }) = self.heat {
                writeln!(out, "fires     {fires} ({:.1} kW, with {warm_parts} warm parts)", heat_release / 1e3)?;
            }
            if let Some(Voxels { grids, cells }) = self.voxels {
                writeln!(out, "voxels    {cells} (in {grids} grids)")?;
            }
            if !self.particles.is_empty() {
                let count: usize = self.particles.iter().map(|it| it.count).sum();
                writeln!(out, "particles {count} (in {} sets)", self.particles.len())?;
            }
            writeln!(out, "digest    {digest}")?;
            let RunOptions { save, record, trace, picture, export, .. } = options;
            let mut written = [save, record, trace, picture, export].into_iter().flatten();
            written.try_for_each(|path| writeln!(out, "wrote     {}", printable(&path.to_string_lossy())))
        })
    }
}

impl<'a> TraceLine<'a> {
    pub fn of(world: &'a World) -> Self {
        Self { step: world.steps(), digest: digest(world), bodies: Bodies(world) }
    }
}

impl Serialize for Bodies<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.bodies().map(Body::of))
    }
}

impl<'a> Body<'a> {
    fn of(body: BodyRef<'a>) -> Self {
        Self {
            name: label(body.name(), body.id()),
            kind: match body.kind() {
                BodyKind::Fixed => "fixed",
                BodyKind::Kinematic => "kinematic",
                BodyKind::Dynamic => "dynamic",
            },
            mass: body.mass(),
            asleep: body.is_asleep(),
            position: body.position().into(),
            rotation: body.rotation().coords.into(),
            linear_velocity: body.linear_velocity().into(),
            angular_velocity: body.angular_velocity().into(),
        }
    }
}

fn digest(world: &World) -> String {
    format!("{:016x}", world.digest())
}

/// What an object is called in a report or an export: its name, or else its id.
pub fn label(name: Option<&str>, id: impl Debug) -> Cow<'_, str> {
    name.map_or_else(|| format!("{id:?}").into(), Cow::from)
}
