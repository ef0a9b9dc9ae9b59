//! Heat on a list of shapes. `heft3d-scenes` holds it to closed forms, and `xtask validate` to measurements.

mod bad_input;
mod burning;
mod state;
mod warming;

use heft3d_materials::catalogue::*;
use heft3d_thermal::*;

const AIR: f64 = 288.15;

/// A step is a tenth of a second, and advances heat.
fn world() -> ThermalWorld {
    ThermalWorld::new(Settings::default().rate(10.0)).unwrap()
}

fn add(world: &mut ThermalWorld, material: &Material, shape: Shape, at: [f64; 3]) -> SolidId {
    world.add_solid(SolidDesc::new(shape, material).at(at)).unwrap()
}

/// Steps for so many seconds with the books balanced, and gives what happened.
fn run(world: &mut ThermalWorld, seconds: f64) -> Vec<EventKind> {
    let mut events = Vec::new();
    for _ in 0..(seconds * world.settings().rate) as u32 {
        world.step();
        events.extend(world.events().iter().map(|event| event.kind));
        assert_eq!(world.heat_held(), world.heat_budget().total());
    }
    events
}

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found - expected).abs() <= share * expected.abs(), "{found} is not within {share} of {expected}");
}
