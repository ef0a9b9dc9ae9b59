//! Holds the engine to closed forms. `cargo test` and `cargo xtask validate` run this one list.
//!
//! Rate and substeps are the defaults unless a row says otherwise. Expected values come from physics, not from a run.
//! This module is for the project's own tools, and is not part of the stable API.

mod accurate;
mod bathers;
mod burdens;
mod chains;
mod characters;
mod cloth;
mod contact;
mod drives;
mod fast;
mod fields;
mod fires;
mod flight;
mod floating;
mod floors;
mod heat;
mod hydraulics;
mod jellies;
mod joints;
mod liquids;
mod machines;
mod materials;
mod nets;
mod particles;
mod ragdolls;
mod rigging;
mod ropes;
mod scale;
mod seams;
mod showcase;
mod surfaces;
mod vehicles;
mod voxels;

pub use heat::cooling_balls;
pub use liquids::dam_front;

use heft3d::{BodyDesc, Error, Settings, Shape, Vector, World};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// A figure that the engine gave, and the band in which physics says that it lies.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measurement {
    /// The part of the engine, such as `rigid` or `joints`.
    pub area: &'static str,
    /// What was measured.
    pub name: String,
    /// Where the expected value comes from.
    pub source: String,
    /// The engine's figure.
    pub measured: f64,
    /// The least that passes.
    pub low: f64,
    /// The most that passes.
    pub high: f64,
    /// Of all three numbers.
    pub unit: &'static str,
}

impl Measurement {
    /// A figure that must lie from `low` to `high`.
    pub fn new(
        area: &'static str,
        name: &str,
        source: &str,
        measured: f64,
        [low, high]: [f64; 2],
        unit: &'static str,
    ) -> Self {
        Self { area, name: name.into(), source: source.into(), measured, low, high, unit }
    }

    /// Whether the figure is in its band.
    pub fn passes(&self) -> bool {
        self.low <= self.measured && self.measured <= self.high
    }
}

type Findings = Result<Vec<Measurement>, Error>;

const EXPERIMENTS: &[fn() -> Findings] = &[
    flight::free_fall,
    flight::free_top,
    flight::pose_round_trip,
    contact::glancing_hit,
    contact::box_on_a_slope,
    contact::rolling_ball,
    contact::rebounds,
    contact::stacks,
    scale::sizes,
    scale::mass_ratios,
    scale::far_away,
    surfaces::elastic_ball,
    surfaces::rolling_cylinder,
    surfaces::static_friction,
    surfaces::rolling_resistance,
    surfaces::softness,
    materials::steel_on_ice,
    materials::glycerol,
    floors::meshes,
    floors::tiles,
    fast::head_on,
    fast::thin_wall,
    fast::spinning_bar,
    fast::grazes,
    fields::terminal_speed,
    fields::orbit,
    joints::pendulum,
    joints::loaded_rod,
    joints::limits,
    drives::springs,
    drives::deflections,
    drives::limits_past_a_half_turn,
    drives::breaking,
    machines::atwood,
    machines::gears,
    machines::bead,
    chains::swings,
    chains::heavy_weight,
    chains::arms,
    chains::double_pendulum,
    nets::hanging_net,
    seams::rows,
    seams::medium,
    seams::partner,
    showcase::at_the_origin,
    showcase::far_away,
    vehicles::ride_height,
    vehicles::braking,
    vehicles::skid_pad,
    vehicles::turning_circle,
    vehicles::top_speed,
    vehicles::plank,
    vehicles::parking,
    vehicles::swerve,
    vehicles::motorcycle,
    vehicles::tank,
    characters::lift,
    characters::wall,
    characters::slopes,
    characters::stairs,
    characters::jump,
    characters::among_bodies,
    ragdolls::falls,
    ragdolls::blows,
    ragdolls::walk,
    cloth::hanging_sheets,
    cloth::yank,
    cloth::resolution,
    cloth::catch,
    cloth::parachute,
    cloth::heap,
    burdens::corner,
    burdens::shots,
    burdens::heavy_ball,
    burdens::beach_ball,
    ropes::compliance,
    ropes::catenary,
    ropes::cantilever,
    ropes::torsion,
    ropes::heavy_load,
    ropes::capstan,
    rigging::tied_ropes,
    rigging::thin_bar,
    rigging::knot,
    jellies::column,
    jellies::squeeze,
    floating::draughts,
    floating::plank,
    floating::stokes,
    floating::ping_pong,
    floating::air_bag,
    floating::cloth,
    floating::swell,
    floating::drift,
    floating::momentum,
    hydraulics::weirs,
    hydraulics::drains,
    hydraulics::films,
    hydraulics::pipes,
    hydraulics::sloshing,
    bathers::ford,
    bathers::swimmer,
    bathers::ragdoll,
    liquids::rest,
    liquids::oil_on_water,
    liquids::thin_tank,
    liquids::viscous_spreading,
    liquids::puddle,
    liquids::jet,
    heat::balls,
    heat::blocks,
    heat::facing_plates,
    heat::quench,
    fires::climbs,
    fires::rows,
    fires::ends,
    fires::flames,
    voxels::floors,
    voxels::dropped_block,
    voxels::thin_wall,
    voxels::collapse,
    voxels::rewinds,
    voxels::blasts,
    particles::sparks,
    particles::cluster,
    particles::heap,
    particles::rolling,
    particles::flock,
    accurate::throws,
    accurate::kepler,
    accurate::pendulums,
    accurate::sheet,
];

/// Runs every experiment, on as many threads as there are cores.
pub fn measure() -> Result<Vec<Measurement>, Error> {
    let (next, found) = (AtomicUsize::new(0), EXPERIMENTS.iter().map(|_| OnceLock::new()).collect::<Vec<_>>());
    let work = || {
        while let Some((experiment, rows)) = EXPERIMENTS.iter().zip(&found).nth(next.fetch_add(1, Ordering::Relaxed)) {
            rows.get_or_init(experiment);
        }
    };
    thread::scope(|scope| {
        (1..thread::available_parallelism().map_or(1, usize::from)).for_each(|_| _ = scope.spawn(work));
        work();
    });
    Ok(found.into_iter().filter_map(OnceLock::into_inner).collect::<Result<Vec<_>, _>>()?.concat())
}

/// The default world's gravity.
const G: f64 = 9.81;
/// The default world's steps in a second.
const RATE: u32 = 60;

/// Within `percent` of `expected`.
fn within(expected: f64, percent: f64) -> [f64; 2] {
    let margin = expected.abs() * percent / 100.0;
    [expected - margin, expected + margin]
}

fn soft_row(name: &str, source: &str, measured: f64, band: [f64; 2], unit: &'static str) -> Measurement {
    Measurement::new("soft", name, source, measured, band, unit)
}

fn water_row(name: &str, source: &str, measured: f64, band: [f64; 2], unit: &'static str) -> Measurement {
    Measurement::new("water", name, source, measured, band, unit)
}

fn sleepless() -> Result<World, Error> {
    World::new(Settings::default().sleep(false))
}

/// A ball 20 cm across.
fn weight(mass: f64, at: impl Into<Vector>) -> BodyDesc {
    BodyDesc::dynamic().at(at).mass(mass).collider(Shape::sphere(0.1))
}

/// Kinetic, and potential above y = 0.
fn energy(world: &World) -> f64 {
    let each = world.bodies().map(|body| {
        let (speed, spin) = (body.linear_velocity(), body.angular_velocity());
        body.mass() * (0.5 * speed.norm_squared() + G * body.centre_of_mass().y)
            + 0.5 * spin.dot(&(body.inertia() * spin))
    });
    each.sum()
}

fn run(world: &mut World, seconds: u32) {
    (0..seconds * RATE).for_each(|_| world.step());
}

/// The greatest of some figures, or the first that is NaN.
pub fn worst(figures: impl IntoIterator<Item = f64>) -> f64 {
    figures.into_iter().fold(f64::MIN, |most, figure| if figure > most || figure.is_nan() { figure } else { most })
}
