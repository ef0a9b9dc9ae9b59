//! What a rigid world promises its callers. Its physics is held to closed forms in `heft3d-scenes`.

mod bad_input;
mod bodies;
mod events;
mod joints;
mod random_calls;
mod rays;
mod seams;
mod sleep;
mod states;

use heft3d_math::Vector;
use heft3d_rigid::{BodyDesc, BodyId, RigidWorld, Settings, Shape};

fn on_a_floor() -> (RigidWorld, BodyId) {
    let mut world = RigidWorld::default();
    let floor = world.add_body(BodyDesc::fixed().collider(Shape::plane())).unwrap();
    (world, floor)
}

fn weightless() -> RigidWorld {
    RigidWorld::new(Settings::default().gravity([0.0; 3]).sleep(false)).unwrap()
}

fn cube(at: [f64; 3]) -> BodyDesc {
    BodyDesc::dynamic().at(at).collider(Shape::cube(1.0))
}

fn run(world: &mut RigidWorld, steps: u32) {
    (0..steps).for_each(|_| world.step());
}

fn position(world: &RigidWorld, body: BodyId) -> Vector {
    world.body(body).unwrap().position()
}

fn asleep(world: &RigidWorld, body: BodyId) -> bool {
    world.body(body).unwrap().is_asleep()
}

#[track_caller]
fn assert_near(measured: f64, expected: f64, tolerance: f64) {
    assert!((measured - expected).abs() <= tolerance, "{measured} is not within {tolerance} of {expected}");
}
