//! The simulation and nothing else, so that whatever this imports from the C library, the simulation does.
//!
//! A report's first line is the instruction set and the thread count that were really used. Each other line is a
//! subject, a step, a subsystem and its digest.

pub mod imports;

use heft3d::math::{Random, Vector, probe};
use heft3d::replay::internal::rewrite;
use heft3d::replay::{LoadOptions, Save};
use heft3d::state::{Digest, Hasher, with_strict_floats};
use heft3d::{Executor, Shape, Simd, Simulation, World};
use heft3d_scenes::{Scene, Size};
use std::fmt::Write;

/// Any failure, to be printed.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Runs every small scene and every probe, each scene on an executor of its own.
pub fn report(simd: Simd, executor: impl Fn() -> Result<Executor>) -> Result<String> {
    let mut text = format!("{simd} {}\n", executor()?.threads());
    let mut note = |subject: &str, step: u64, subsystem: &str, digest: u64| {
        writeln!(text, "{subject} {step} {subsystem} {digest:016x}").expect("a string takes any text");
    };

    for scene in Scene::all() {
        let mut world = scene.build(Size::Small)?;
        world.set_simd(simd);
        world.set_executor(executor()?);
        for step in 0..=scene.steps(Size::Small) {
            if step > 0 {
                scene.step(&mut world)?;
            }
            if step == scene.steps(Size::Small) / 2 {
                note(scene.name(), step, "save", go_through_a_save(&mut world)?);
            }
            world.subsystem_digests(&mut |subsystem, digest| note(scene.name(), step, subsystem, digest));
        }
    }

    note("maths", 0, "fixed-point", probe::fixed_point());
    note("maths", 0, "floats", probe::floats());
    note("maths", 0, "fingerprint", heft3d::fingerprint());

    let mut random = Random::new(3);
    for batch in 0..HULL_BATCHES {
        let (mut shapes, mut masses) = (Hasher::default(), Hasher::default());
        for _ in 0..HULLS_IN_A_BATCH {
            let hull = Shape::hull(&with_strict_floats(|| cloud(&mut random)))?;
            let properties = hull.mass_properties(1e3);
            shapes.write(hull.content_hash());
            ((properties.mass, properties.centre), (properties.inertia, properties.principal())).feed(&mut masses);
        }
        note("hulls", batch, "shape", shapes.finish());
        note("hulls", batch, "mass", masses.finish());
    }
    Ok(text)
}

/// Replaces the world by a load of its own save, and gives a digest of the bytes.
///
/// Where all targets give one digest, they wrote the same file, so each has gone on from every other's.
fn go_through_a_save(world: &mut World) -> Result<u64> {
    let (save, mut hasher) = (Save::from_bytes(Save::of(world)?.bytes())?, Hasher::default());
    save.load_into(world, &LoadOptions::default())?;
    // The summary names the release, which must not change the fixture.
    rewrite(save.bytes(), &mut |sections| {
        sections
            .iter()
            .filter(|section| section.tag != "summary")
            .for_each(|section| section.payload.feed(&mut hasher));
    })?;
    Ok(hasher.finish())
}

const HULL_BATCHES: u64 = 30;
const HULLS_IN_A_BATCH: u32 = 100;

/// Points on an ellipsoid, inside one, or on a lattice (where many share a plane), turned and moved off the origin.
fn cloud(random: &mut Random) -> Vec<Vector> {
    let (kind, count, turn, centre) = (random.below(3), 4 + random.below(20), random.rotation(), random.direction());
    let size = Vector::from_fn(|_, _| random.between(0.05, 2.0));
    let points = (0..count).map(|_| match kind {
        0 => random.direction(),
        1 => random.direction() * random.unit(),
        _ => Vector::from_fn(|_, _| random.below(3) as f64 / 2.0 - 0.5),
    });
    // A small tetrahedron keeps the cloud from being flat.
    let core = [Vector::zeros(), Vector::x(), Vector::y(), Vector::z()].map(|corner| corner / 4.0);
    points.chain(core).map(|point| centre + turn * point.component_mul(&size)).collect()
}

/// The report of the widest lanes on one thread and that of the imports, or the error, ending in a zero byte.
#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code)]
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn heft3d_report() -> *const u8 {
    let both = || Ok(report(Simd::best(), || Ok(Executor::default()))? + &imports::samples()?);
    let text = both().unwrap_or_else(|error: Box<dyn std::error::Error>| format!("error: {error}"));
    (text + "\0").leak().as_ptr()
}
