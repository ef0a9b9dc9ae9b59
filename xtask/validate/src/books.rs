//! Whether a long run makes or loses any water. It is too long for the tests.

use crate::Row;
use anyhow::{Result, ensure};
use heft3d::water::{Shallow, Volume};
use heft3d::{BodyDesc, ColliderDesc, ConduitDesc, Shape, World};
use heft3d_scenes::validation::Measurement;

const STEPS: u32 = 100_000;
/// In m³/s.
const SPRING: f64 = 0.02;

/// A spring feeds a waterfall into a closed basin, and a block is thrown in again and again.
pub fn row() -> Result<Row> {
    let mut world = World::default();
    let basin = world.add_water(Shallow::new([32, 16], 0.5).bed(|x, _| if x < -6.0 { 3.0 } else { 0.0 }).level(1.0))?;
    world.add_conduit(ConduitDesc::spring(basin, [-6.7, 0.0, 0.0], SPRING))?;
    let block = world.add_body(BodyDesc::dynamic().collider(ColliderDesc::new(Shape::cube(0.7)).density(400.0)))?;
    let (mut expected, mut sprayed) = (world.water_budget().held, 0);
    for step in 0..STEPS {
        if step % 300 == 0 {
            world.body_mut(block)?.set_pose(heft3d::Pose::translation(2.0, 5.0, 0.0))?;
        }
        world.step();
        expected += Volume::new(SPRING * (1.0 / 60.0));
        sprayed += u32::from(!world.parcels().is_empty());
    }
    ensure!(sprayed > STEPS / 2, "the waterfall did not run");
    let budget = world.water_budget();
    let name = "100,000 steps with a spring, a waterfall, a body and spray: water made or lost";
    let error = (budget.held + budget.airborne - expected).cubic_metres();
    Ok(Row {
        measurement: Measurement::new("water", name, "The start plus the spring", error, [0.0; 2], "m³"),
        skipped: false,
    })
}
