//! The digests of scene files. The parsers link the C library's maths, though no import calls it, so on a target that
//! has one they are a program of their own.

use crate::Result;
use heft3d::Pose;
use heft3d_import::{Options, Scene};
use std::fmt::Write;

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_bytes!(concat!("../../../crates/import/examples/", $name)).as_slice())),*]
    };
}

const SAMPLES: [(&str, &[u8]); 4] = files!["swing.usda", "workshop.gltf", "gripper.urdf", "finger.obj"];
const STEPS: u64 = 30;

/// The report's lines for the importer's own examples.
pub fn samples() -> Result<String> {
    let options = SAMPLES.into_iter().fold(Options::default(), |options, (name, bytes)| options.file(name, bytes));
    SAMPLES.into_iter().map(|(name, _)| lines(name, &options)).collect()
}

/// Those for one file, whose figures follow their first clips.
pub fn lines(path: &str, options: &Options) -> Result<String> {
    let scene = Scene::read_with(path, options)?;
    let ((mut world, instance), mut text) = (scene.to_world()?, String::new());
    for step in 0..STEPS {
        writeln!(text, "{path} {step} import {:016x}", world.digest())?;
        for (figure, clip) in scene.figures().iter().filter_map(|figure| Some((figure, figure.clips().first()?))) {
            let poses = clip.poses(step as f64 / 60.0, Pose::identity());
            world.ragdoll_mut(instance.ragdolls[figure.name()])?.drive(&poses, 1.0)?;
        }
        world.step();
    }
    Ok(text)
}
