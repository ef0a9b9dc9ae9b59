//! Sparks from a grinder skip across a floor, and are read back as a renderer would read them.

use heft3d_particles::{Emitter, Error, Obstacle, ParticleWorld, ParticlesDesc, Pose, Shape, Surroundings};

fn main() -> Result<(), Error> {
    let wheel = Emitter::new([0.0, 1.0, 0.0]).velocity([9.0, -4.0, 0.0]).scatter(2.5).lifetime(0.5, 1.5).rate(5e3);
    let mut world = ParticleWorld::default();
    let sparks = world.add_particles(ParticlesDesc::sparks().emitter(wheel.radius(1e-3, 2e-3)))?;
    let workshop = Surroundings::default().obstacle(Obstacle::new(0, Shape::plane(), Pose::identity()));
    for _ in 0..120 {
        world.step_in(&workshop)?;
    }
    let sparks = world.particles(sparks)?;
    let [along, _, _] = sparks.offsets();
    let farthest = along.iter().copied().max_by(f32::total_cmp).unwrap_or_default();
    println!("{} sparks, the farthest {:.1} m out", sparks.len(), sparks.origin().x + f64::from(farthest));
    Ok(())
}
