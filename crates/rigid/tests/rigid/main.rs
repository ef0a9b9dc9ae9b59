//! What a rigid world promises its callers. Its physics is held to closed forms in `heft3d-scenes`.

mod accurate;
mod articulations;
mod bad_input;
mod behaviour;
mod blasts;
mod bodies;
mod drives;
mod editing;
mod energy;
mod events;
mod fast;
mod fields;
mod filters;
mod joint_kinds;
mod joints;
mod kinematic;
mod mechanisms;
mod near;
mod pills;
mod queries;
mod random_calls;
mod rays;
mod seams;
mod sleep;
mod states;
mod surfaces;
mod viewing;

use heft3d_math::Vector;
use heft3d_rigid::{
    BodyDesc, BodyId, ColliderDesc, ColliderId, Error, EventKind, JointDesc, JointId, RigidWorld, Settings, Shape,
};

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

fn velocity(world: &RigidWorld, body: BodyId) -> Vector {
    world.body(body).unwrap().linear_velocity()
}

fn collider_of(world: &RigidWorld, body: BodyId) -> ColliderId {
    world.body(body).unwrap().colliders().next().unwrap().id()
}

/// Steps, and gives all that was reported.
fn events_of(world: &mut RigidWorld, steps: u32) -> Vec<EventKind> {
    let mut events = Vec::new();
    for _ in 0..steps {
        world.step();
        events.extend(world.events().iter().map(|event| event.kind));
    }
    events
}

fn solid(shape: Shape) -> ColliderDesc {
    ColliderDesc::new(shape)
}

/// A 1 kg ball, 20 cm across.
fn bob(at: [f64; 3]) -> BodyDesc {
    BodyDesc::dynamic().at(at).mass(1.0).collider(Shape::sphere(0.1))
}

fn coordinate(world: &RigidWorld, joint: JointId) -> f64 {
    world.joint(joint).unwrap().coordinate()
}

/// How far a joint's frames are apart.
fn gap(world: &RigidWorld, joint: JointId) -> f64 {
    let [a, b] = world.joint(joint).unwrap().frames();
    (a.translation.vector - b.translation.vector).norm()
}

type Checked = Result<(), Error>;

fn asleep(world: &RigidWorld, body: BodyId) -> bool {
    world.body(body).unwrap().is_asleep()
}

#[track_caller]
fn assert_near(measured: f64, expected: f64, tolerance: f64) {
    assert!((measured - expected).abs() <= tolerance, "{measured} is not within {tolerance} of {expected}");
}
