//! Runs a trial in heft3d.

use crate::{heap, mirror};
use anyhow::{Context, Result};
use bench_trial::{Engine, Heap, Pose, Rewind};
use heft3d::{BodyDesc, Checkpoint, Executor, Vector, World};
use heft3d_scenes::{Scene, Size};
use serde::{Deserialize, Serialize};

/// The width of the scenes' ground, in metres.
const TILE: f64 = 200.0;

#[derive(Serialize, Deserialize)]
pub struct Choice {
    pub name: String,
    pub simd: String,
    /// Bodies to have ten of, by their places in the scene's order.
    pub tenfold: Vec<usize>,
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
        add_nine_copies(&mut world, &choice.tenfold)?;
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

/// The copies fill the rest of five by two tiles, which keeps the scene itself among neighbours.
fn add_nine_copies(world: &mut World, places: &[usize]) -> Result<()> {
    let ids: Vec<_> = world.bodies().map(|body| body.id()).collect();
    for (x, z) in (-2..=2).flat_map(|x| [(x, 0), (x, 1)]).filter(|&tile| tile != (0, 0)) {
        for &place in places {
            let body = world.body(ids[place])?;
            let at = body.position() + TILE * Vector::new(x.into(), 0.0, z.into());
            let copy = BodyDesc::new(body.kind()).at(at).rotated(body.rotation());
            let copy = body.colliders().map(|collider| collider.desc().clone()).fold(copy, BodyDesc::collider);
            world.add_body(copy)?;
        }
    }
    Ok(())
}
