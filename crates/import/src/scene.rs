//! A scene in the engine's terms, whatever file it came from.

use crate::Imported;
use crate::error::{Fault, one_line};
use heft3d::rigid::{JointFrames, JointKind};
use heft3d::{BodyDesc, BodyId, JointDesc, Pose, Settings, World};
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
    /// Each end's frame in its body's own.
    pub frames: [Pose; 2],
    pub kind: JointKind,
    pub collide: bool,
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
        for joint in self.joints {
            let [a, b] = joint.bodies.map(|end| end.map(|index| ids[index]));
            let desc = JointDesc::new(a, b, joint.kind, JointFrames::Local(joint.frames)).collide(joint.collide);
            world.add_joint(desc).map_err(|cause| Fault::at(&joint.name, cause))?;
        }
        Ok(Imported { world, warnings: self.warnings.0 })
    }
}
