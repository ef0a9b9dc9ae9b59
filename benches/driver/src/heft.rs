//! Runs a trial in heft3d.

use crate::mirror;
use anyhow::{Context, Result};
use bench_trial::{Engine, Pose};
use heft3d::{Executor, World};
use heft3d_scenes::{Scene, Size};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Choice {
    pub name: String,
    pub simd: String,
}

pub struct Heft {
    scene: &'static Scene,
    world: World,
}

impl Engine for Heft {
    type Scene = Choice;

    fn build(choice: &Choice, threads: usize) -> Result<Self> {
        let scene = Scene::named(&choice.name).context("no built-in scene has this name")?;
        let mut world = scene.build(Size::Full)?;
        world.set_executor(Executor::new(threads)?);
        world.set_simd(choice.simd.parse()?);
        Ok(Self { scene, world })
    }

    fn step(&mut self) -> Result<()> {
        Ok(self.scene.step(&mut self.world)?)
    }

    fn poses(&self) -> Vec<Pose> {
        self.world.bodies().map(|body| mirror::narrow(&body.pose())).collect()
    }
}
