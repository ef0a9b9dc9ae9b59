//! The rows that need other projects' scene files.

mod outcomes;
mod survey;

use crate::Row;
use anyhow::{Context, Result};
use heft3d::math::lanes::Real;
use heft3d::rigid::BodyRef;
use heft3d::{BodyDesc, BodyKind, Shape, World};
use heft3d_import::{Options, Scene};
use heft3d_scenes::validation::{Measurement, worst};
use std::path::{Path, PathBuf};

/// Five seconds.
const STEPS: u32 = 300;

/// Gathers rows, each of which is measured only if there is a folder of scenes.
struct Rows {
    folder: Option<PathBuf>,
    rows: Vec<Row>,
}

impl Rows {
    /// `measure` is given the path of `file`.
    fn add(
        &mut self,
        [name, source]: [&str; 2],
        (band, unit): ([f64; 2], &'static str),
        file: &str,
        measure: impl FnOnce(&Path) -> Result<f64>,
    ) -> Result<()> {
        let measured = self.folder.as_ref().map(|folder| measure(&folder.join(file))).transpose()?;
        let measurement = Measurement::new("import", name, source, measured.unwrap_or(f64::NAN), band, unit);
        self.rows.push(Row { measurement, skipped: measured.is_none() });
        Ok(())
    }
}

pub fn rows(data: Option<&Path>) -> Result<Vec<Row>> {
    let mut rows = Rows { folder: data.map(|data| data.join("scenes")), rows: Vec::new() };
    outcomes::add(&mut rows)?;
    survey::add(&mut rows)?;
    Ok(rows.rows)
}

/// Loose ends of joints are anchored in place, and a scene with nothing fixed gets a floor under its lowest point.
fn load(path: &Path) -> Result<(World, Scene)> {
    let scene = Scene::read_with(path, &Options::default().anchor_in_place(path.ends_with(outcomes::YARD)))?;
    let (mut world, _) = scene.to_world()?;
    if world.bodies().all(|body| body.kind() == BodyKind::Dynamic) {
        let colliders = world.bodies().flat_map(|body| body.colliders());
        let lowest = colliders.map(|it| it.desc().shape.bounds(&it.pose())[0].y).reduce(Real::lesser);
        if let Some(lowest) = lowest {
            world.add_body(BodyDesc::fixed().at([0.0, lowest - 0.1, 0.0]).collider(Shape::plane()))?;
        }
    }
    Ok((world, scene))
}

/// What `measure` gives at the start and after each step.
fn watch(path: &Path, mut measure: impl FnMut(&World) -> Result<f64>) -> Result<Vec<f64>> {
    let (mut world, _) = load(path)?;
    let mut figures = vec![measure(&world)?];
    for _ in 0..STEPS {
        world.step();
        figures.push(measure(&world)?);
    }
    Ok(figures)
}

/// Not a number, if any of them is not.
fn greatest(figures: impl IntoIterator<Item = f64>) -> f64 {
    worst(figures.into_iter().chain([0.0]))
}

fn named<'a>(world: &'a World, name: &str) -> Result<BodyRef<'a>> {
    world.bodies().find(|body| body.name() == Some(name)).with_context(|| format!("the import has no body {name}"))
}
