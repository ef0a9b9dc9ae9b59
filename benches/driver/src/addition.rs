//! What heft3d's trials add to a scene, to show how a cost grows.

use anyhow::{Context, Result};
use heft3d::math::Random;
use heft3d::soft::Stuff;
use heft3d::{BodyDesc, BodyKind, Shape, SoftDesc, SoftShape, Vector, World};
use serde::{Deserialize, Serialize};

/// The width of the scenes' ground, in metres.
const TILE: f64 = 200.0;
/// Still water sleeps after a second.
const STEPS_TO_SLEEP: u32 = 90;

#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Addition {
    #[default]
    Nothing,
    /// Nine more of each of these bodies, by their places in the scene's order.
    Tenfold(Vec<usize>),
    /// In place of the square sheet that hangs by two corners, a finer one with this many cells along a side, and
    /// this share of its stiffness in bending.
    FinerSheet { cells: u32, bend: f64 },
    /// A square of fixed or sleeping cubes under the scene, this many along a side. Their first step is not timed.
    Crowd { side: u32, fixed: bool },
    /// In place of the scene, a river of this many cells along a side. With no speed it is a lake that has gone to sleep.
    River { side: u32, speed: f64 },
    /// In place of the scene, a dam with this many particles along each axis.
    Dam([u32; 3]),
    /// In place of the scene, so many villages once they have burnt for so many steps; or with none, with no hot stones.
    Villages(u32, Option<u32>),
    /// In place of the scene, a fountain of this many sparks.
    Sparks(u32),
    /// In place of the scene, this many stones that slump into a heap, so many times as long as it is wide.
    Debris(u32, u32),
    /// In place of the scene, ground of so many chunks along x and z, which is carved before each step.
    Quarry([i32; 2]),
}

impl Addition {
    pub fn add_to(&self, world: &mut World) -> Result<()> {
        match *self {
            Self::Nothing => Ok(()),
            Self::Tenfold(ref places) => add_nine_copies(world, places),
            Self::FinerSheet { cells, bend } => refine_sheet(world, cells, bend),
            Self::Crowd { side, fixed } => add_crowd(world, side, fixed),
            Self::River { side, speed } => {
                *world = heft3d_scenes::internal::wide_river(side, speed)?;
                (0..if speed == 0.0 { STEPS_TO_SLEEP } else { 0 }).for_each(|_| world.step());
                Ok(())
            }
            Self::Dam(counts) => heft3d_scenes::internal::dam_break(counts).map(|dam| *world = dam).map_err(Into::into),
            Self::Villages(count, steps) => {
                *world = heft3d_scenes::internal::village(count, heft3d_scenes::Size::Full, steps.is_some())?;
                (0..steps.unwrap_or(STEPS_TO_SLEEP)).for_each(|_| world.step());
                Ok(())
            }
            Self::Sparks(count) => heft3d_scenes::internal::sparks(count).map(|it| *world = it).map_err(Into::into),
            Self::Debris(count, length) => {
                heft3d_scenes::internal::debris_heap(count, length).map(|it| *world = it).map_err(Into::into)
            }
            Self::Quarry(chunks) => heft3d_scenes::internal::quarry(chunks).map(|it| *world = it.0).map_err(Into::into),
        }
    }

    /// What is timed along with each step.
    pub fn before_step(&self, world: &mut World) -> Result<()> {
        if let Self::Quarry(_) = self { dig(world) } else { Ok(()) }
    }
}

/// Carves a ball 80 cm wide out of the top, somewhere in the first five by five chunks.
fn dig(world: &mut World) -> Result<()> {
    let (ground, mut random) =
        (world.all_voxels().next().context("there are no voxels")?.id(), Random::new(world.steps()));
    let centre = [random.between(1.0, 7.0), random.between(-1.0, 0.0), random.between(1.0, 7.0)];
    Ok(world.voxels_mut(ground)?.carve(centre, 0.4)?)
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

fn refine_sheet(world: &mut World, cells: u32, bend: f64) -> Result<()> {
    let coarse = world.softs().next().context("the scene has no sheet")?;
    let (id, [low, high]) = (coarse.id(), coarse.bounds());
    let mut fine = SoftDesc::new(SoftShape::sheet([high.x - low.x; 2], [cells; 2])?).at(coarse.centre_of_mass());
    fine.properties = coarse.properties();
    if let Stuff::Fabric(fabric) = &mut fine.properties.stuff {
        fabric.bend *= bend;
    }
    world.remove_soft(id)?;
    world.add_soft(fine.pin([0, cells]))?;
    Ok(())
}

fn add_crowd(world: &mut World, side: u32, fixed: bool) -> Result<()> {
    for body in world.bodies().map(|body| body.id()).collect::<Vec<_>>() {
        world.body_mut(body)?.edit_behaviour(|behaviour| behaviour.can_sleep = false)?;
    }
    world.set_settings(world.settings().sleep(true))?;
    let along = || (0..side).map(|place| 2.0 * f64::from(place) - f64::from(side));
    for (x, z) in along().flat_map(|x| along().map(move |z| (x, z))) {
        let body = BodyDesc::new(if fixed { BodyKind::Fixed } else { BodyKind::Dynamic });
        world.add_body(body.at([x, -5.0, z]).asleep(!fixed).collider(Shape::cube(1.0)))?;
    }
    world.step();
    Ok(())
}
