//! Where a world comes from.

use crate::arguments::ImportOptions;
use crate::failure::Failure;
use crate::imported::{self, Puppet};
use crate::stored;
use heft3d::World;
use heft3d::replay::{Save, SaveOptions};
use heft3d_scenes::{Scene, Size};
use std::path::{Path, is_separator};

/// Ten seconds at the usual rate.
const FILE_STEPS: u64 = 600;
/// A name at least this like a scene's, from 0 to 1, is taken for a slip of the hand.
const ALIKE: f64 = 0.8;

/// A world, with the script that drives it.
pub struct Source {
    pub world: World,
    /// What the importer or the loader had to leave out or change.
    pub warnings: Vec<String>,
    /// The steps to take unless told otherwise.
    pub steps: u64,
    script: Option<&'static Scene>,
    puppets: Vec<Puppet>,
}

impl Source {
    /// The built-in scene of this name, or else the file at this path.
    pub fn open(path: &Path, options: &ImportOptions) -> Result<Self, Failure> {
        let name = path.to_string_lossy();
        if *options != ImportOptions::default() && (Scene::named(&name).is_some() || stored::is_stored(path)) {
            return Err(Failure::Usage(format!("the options for scene files do not apply to {name} (see --help)")));
        }
        if let Some(scene) = Scene::named(&name) {
            let (world, steps) = (scene.build(Size::Full)?, scene.steps(Size::Full));
            return Ok(Self { world, warnings: Vec::new(), steps, script: Some(scene), puppets: Vec::new() });
        }
        if !name.contains(|c| c == '.' || is_separator(c)) && !path.exists() {
            return Err(Failure::UnknownScene { advice: advice(&name), name: name.into() });
        }
        if stored::is_stored(path) {
            return Self::saved(path);
        }
        let (world, warnings, puppets) = imported::open(path, options)?;
        Ok(Self { world, warnings, steps: FILE_STEPS, script: None, puppets })
    }

    fn saved(path: &Path) -> Result<Self, Failure> {
        let save = Save::read(path).map_err(Failure::reading(path))?;
        let (world, warning) = stored::load(&save, path)?;
        let name = save.summary().notes.get(Scene::NOTE);
        let script = name.and_then(|name| Scene::named(name));
        let unknown = name
            .filter(|_| script.is_none())
            .map(|name| format!("no scene is called {name:?}, so no script drives it"));
        let left = script.map_or(0, |scene| scene.steps(Size::Full).saturating_sub(world.steps()));
        let steps = if left > 0 { left } else { FILE_STEPS };
        Ok(Self { world, warnings: warning.into_iter().chain(unknown).collect(), steps, script, puppets: Vec::new() })
    }

    /// How to save or record it, so that its script goes along.
    pub fn save_options(&self) -> SaveOptions {
        self.script.iter().fold(SaveOptions::default(), |options, scene| options.note(Scene::NOTE, scene.name()))
    }

    /// Applies this step's scripted inputs, and steps.
    pub fn step(&mut self) -> Result<(), heft3d::Error> {
        self.puppets.iter().try_for_each(|puppet| puppet.pull(&mut self.world))?;
        match self.script {
            Some(scene) => scene.step(&mut self.world)?,
            None => self.world.step(),
        }
        Ok(())
    }
}

fn advice(typed: &str) -> String {
    let names: Vec<_> = Scene::all().iter().map(Scene::name).collect();
    let likeness = names.iter().map(|name| (strsim::jaro_winkler(&typed.to_lowercase(), name), name));
    match likeness.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, name)) if likeness >= ALIKE => format!("did you mean {name}? `heft3d scenes` lists them all"),
        _ => format!("give a scene file or one of {}", names.join(", ")),
    }
}
