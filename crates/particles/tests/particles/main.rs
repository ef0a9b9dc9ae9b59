//! Particles with no rigid solver. The closed forms are in the validation list of `heft3d-scenes`.

mod bad_input;
mod colliders;
mod debris;
mod flocks;
mod lives;
mod state;

use heft3d_math::Random;
use heft3d_particles::*;

fn with(desc: ParticlesDesc, emitter: Emitter, count: u32) -> (ParticleWorld, ParticlesId) {
    let mut world = ParticleWorld::default();
    let id = world.add_particles(desc).unwrap();
    world.particles_mut(id).unwrap().burst(emitter, count).unwrap();
    (world, id)
}

fn fixed(shape: Shape, at: [f64; 3]) -> Surroundings {
    Surroundings::default().obstacle(Obstacle::new(0, shape, Vector::from(at)))
}

fn floor() -> Surroundings {
    fixed(Shape::plane(), [0.0; 3])
}

/// Steps, and gives what was reported.
fn run(world: &mut ParticleWorld, surroundings: &Surroundings, steps: u32) -> Vec<EventKind> {
    let mut kinds = Vec::new();
    for _ in 0..steps {
        world.step_in(surroundings).unwrap();
        kinds.extend(world.events().iter().map(|event| event.kind));
    }
    kinds
}

fn positions(world: &ParticleWorld, id: ParticlesId) -> Vec<Vector> {
    world.particles(id).unwrap().positions().collect()
}

fn top_speed(world: &ParticleWorld, id: ParticlesId) -> f32 {
    world.particles(id).unwrap().velocities().map(|it| it.norm() as f32).max_by(f32::total_cmp).unwrap()
}

/// A body of key 1 that is at `at` and moves at `velocity`, with one collider.
fn moving(shape: Shape, at: Vector, velocity: Vector) -> Surroundings {
    let mut body = BodyProxy::default();
    (body.key, body.pose, body.centre, body.linear_velocity) = (1, at.into(), at, velocity);
    Surroundings::default().body(body, [0.0; 3]).obstacle(Obstacle::new(1, shape, at).on(1))
}

/// A closed box of triangles, 2 m across.
fn cage() -> Shape {
    let mut corners = Vec::new();
    Shape::cube(2.0).triangles(4, |triangle| corners.extend(triangle));
    Shape::mesh(&corners, &(0..12).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect::<Vec<_>>()).unwrap()
}
