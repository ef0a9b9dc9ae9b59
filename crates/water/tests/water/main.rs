//! Water with no rigid solver. The scenes' validation has its closed forms.

mod bad_input;
mod drawing;
mod floating;
mod grids;
mod spray;
mod state;
mod vessels;

use heft3d_math::lanes::Real;
use heft3d_math::{Matrix, rotation_about, rotation_by};
use heft3d_water::*;

fn run(world: &mut WaterWorld, seconds: u32) {
    (0..60 * seconds).for_each(|_| world.step());
}

fn cells(world: &WaterWorld, water: WaterId) -> Vec<Cell> {
    let water = world.water(water).unwrap();
    let [wide, long] = water.cells().unwrap().0;
    (0..wide * long).map(|at| water.cell([at % wide, at / wide]).unwrap()).collect()
}

fn assert_balanced(world: &WaterWorld) {
    let budget = world.water_budget();
    assert_eq!(budget.held + budget.airborne, budget.added - budget.removed);
}

/// A host's free body.
struct Floater {
    proxy: BodyProxy,
    shape: Shape,
    inverse_inertia: Matrix,
}

impl Floater {
    fn new(key: u64, shape: Shape, density: f64, at: [f64; 3]) -> Self {
        let (mut proxy, mass) = (BodyProxy::default(), shape.mass_properties(density));
        (proxy.key, proxy.pose, proxy.centre, proxy.inverse_mass) =
            (key, Vector::from(at).into(), at.into(), 1.0 / mass.mass);
        Self { proxy, shape, inverse_inertia: mass.inertia.try_inverse().unwrap() }
    }
}

/// One step of a host of bodies that do not collide. They must be in rising order of key.
fn host(world: &mut WaterWorld, bodies: &mut [Floater]) {
    let mut surroundings = Surroundings::default();
    for Floater { proxy, shape, inverse_inertia } in &mut *bodies {
        let turn = proxy.pose.rotation.to_rotation_matrix().into_inner();
        proxy.inverse_inertia = turn * *inverse_inertia * turn.transpose();
        let obstacle = Obstacle::new(proxy.key, shape.clone(), proxy.pose).on(proxy.key);
        surroundings = surroundings.body(*proxy, [0.0, -9.81, 0.0]).obstacle(obstacle);
    }
    for (Floater { proxy, .. }, after) in bodies.iter_mut().zip(world.step_in(&surroundings).unwrap()) {
        (proxy.linear_velocity, proxy.angular_velocity) = (after.linear_velocity, after.angular_velocity);
        proxy.centre += proxy.linear_velocity / 60.0;
        proxy.pose =
            heft3d_math::pose(proxy.centre, rotation_by(&(proxy.angular_velocity / 60.0)) * proxy.pose.rotation);
    }
}
