//! A spring fills a pond, until as much leaves over its weir.

use heft3d_water::{ConduitDesc, Error, Shallow, WaterWorld};

fn main() -> Result<(), Error> {
    let mut world = WaterWorld::default();
    let pond = world.add_water(Shallow::new([32, 32], 0.25).bed(|x, z| 0.05 * (x * x + z * z)).level(0.4))?;
    world.add_conduit(ConduitDesc::spring(pond, [-1.0, 0.0, 0.0], 0.1).radius(0.5))?;
    let weir = world.add_conduit(ConduitDesc::weir(pond, [2.0, 0.5, 0.0], 1.0))?;
    for _ in 0..6 {
        (0..1800).for_each(|_| world.step());
        let level = world.water(pond)?.sample([0.0; 3]).map_or(0.0, |found| found.surface.y);
        println!(
            "{:>3} s: level {level:.3} m, {:.3} m³/s over the weir",
            world.steps() / 60,
            world.conduit_flow(weir)?
        );
    }
    Ok(())
}
