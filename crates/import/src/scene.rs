//! A scene in the engine's terms, whatever file it came from.

use crate::Imported;
use crate::error::{Fault, one_line};
use heft3d::{BodyDesc, BodyId, JointDesc, Settings, World};
use std::fmt::Display;

/// Everything is in metres, kilograms and radians, with y up.
#[derive(Default)]
pub struct Scene {
    pub settings: Settings,
    pub bodies: Vec<BodyDesc>,
    pub joints: Vec<Joint>,
    pub warnings: Warnings,
}

pub struct Joint {
    pub name: String,
    /// Indices into the scene's bodies; `None` for the world.
    pub bodies: [Option<usize>; 2],
    /// With local frames, and no bodies yet.
    pub desc: JointDesc,
}

#[derive(Default)]
pub struct Warnings(Vec<String>);

impl Warnings {
    pub fn add(&mut self, place: &str, text: impl Display) {
        self.0.push(one_line(&format!("{place}: {text}")));
    }
}

impl Scene {
    pub fn build(self) -> Result<Imported, Fault> {
        let mut world = World::new(self.settings).map_err(Fault::new)?;
        let mut ids: Vec<BodyId> = Vec::with_capacity(self.bodies.len());
        for body in self.bodies {
            let name = body.name.clone().unwrap_or_default();
            ids.push(world.add_body(body).map_err(|cause| Fault::at(&name, cause))?);
        }
        for mut joint in self.joints {
            joint.desc.bodies = joint.bodies.map(|end| end.map(|index| ids[index]));
            world.add_joint(joint.desc).map_err(|cause| Fault::at(&joint.name, cause))?;
        }
        Ok(Imported { world, warnings: self.warnings.0 })
    }
}
