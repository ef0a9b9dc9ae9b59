//! Liquids with no rigid solver. The closed forms are in the validation list of `heft3d-scenes`.

mod bad_input;
mod flow;
mod host;
mod sleep;
mod sources;
mod state;
mod walls;

use heft3d_liquid::*;
use host::*;

fn water(spacing: f64, from: [f64; 3], to: [f64; 3]) -> LiquidDesc {
    LiquidDesc::new(Liquid::default(), spacing).fill(Region::between(from, to))
}

fn weightless() -> LiquidWorld {
    LiquidWorld::new(Settings::default().gravity([0.0; 3])).unwrap()
}

fn with(mut world: LiquidWorld, desc: LiquidDesc) -> (LiquidWorld, LiquidId) {
    let liquid = world.add_liquid(desc).unwrap();
    (world, liquid)
}

fn run(world: &mut LiquidWorld, surroundings: &Surroundings, steps: u32) {
    (0..steps).for_each(|_| _ = world.step_in(surroundings).unwrap());
}

fn most(figures: impl Iterator<Item = f64>) -> f64 {
    figures.max_by(f64::total_cmp).unwrap()
}

fn top_speed(world: &LiquidWorld) -> f64 {
    most(world.liquids().flat_map(|liquid| liquid.velocities()).map(|velocity| velocity.norm()))
}

fn middle(world: &LiquidWorld, liquid: LiquidId) -> Vector {
    world.liquid(liquid).unwrap().centre_of_mass().unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
