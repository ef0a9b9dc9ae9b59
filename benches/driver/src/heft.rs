//! Runs a trial in heft3d.

use crate::addition::Addition;
use crate::{heap, mirror};
use anyhow::{Context, Result};
use bench_trial::{Engine, Heap, Pose, Rewind};
use heft3d::{Checkpoint, Executor, Ray, Vector, World};
use heft3d_scenes::{Scene, Size};
use serde::{Deserialize, Serialize};
use std::hint::black_box;

#[derive(Serialize, Deserialize)]
pub struct Choice {
    pub name: String,
    pub simd: String,
    pub addition: Addition,
}

pub struct Heft {
    scene: &'static Scene,
    world: World,
    addition: Addition,
}

impl Engine for Heft {
    type Scene = Choice;

    fn build(choice: &Choice, threads: usize) -> Result<Self> {
        let scene = Scene::named(&choice.name).context("no built-in scene has this name")?;
        let mut world = scene.build(Size::Full)?;
        choice.addition.add_to(&mut world)?;
        world.set_executor(Executor::new(threads)?);
        world.set_simd(choice.simd.parse()?);
        Ok(Self { scene, world, addition: choice.addition.clone() })
    }

    fn step(&mut self) -> Result<()> {
        self.addition.before_step(&mut self.world)?;
        Ok(self.scene.step(&mut self.world)?)
    }

    fn poses(&self) -> Vec<Pose> {
        let vertices = self.world.softs().flat_map(|soft| soft.positions());
        let particles = self.world.liquids().flat_map(|liquid| liquid.positions());
        let vertices = vertices.chain(particles).map(heft3d::Pose::from);
        self.world.bodies().map(|body| body.pose()).chain(vertices).map(|pose| mirror::narrow(&pose)).collect()
    }

    fn cast_ray(&self, start: [f32; 3], way: [f32; 3]) -> Result<bool> {
        let [start, way] = [start, way].map(|vector| Vector::from(vector.map(f64::from)));
        Ok(black_box(self.world.cast_ray(Ray::new(start, way).max_distance(way.norm()))?).is_some())
    }
}

impl Rewind for Heft {
    type Checkpoint = Checkpoint<World>;

    fn checkpoint(&mut self, into: &mut Checkpoint<World>) -> Result<()> {
        into.retake(&self.world);
        Ok(())
    }

    fn rewind(&mut self, to: &Checkpoint<World>) -> Result<()> {
        Ok(self.world.rewind(to)?)
    }

    fn awake_bodies(&self) -> usize {
        self.world.rigid().counts().awake_bodies
    }

    fn digest(&self) -> Option<u64> {
        Some(self.world.digest())
    }

    fn heap() -> Option<Heap> {
        Some(heap::now())
    }
}
