//! Soft bodies on their own, or inside another engine.

use crate::tuning::LEEWAY;
use crate::{Command, Error, Event, Obstacle, Outcome, Softs};
use heft3d_coupling::{Colliders, Probe};
use heft3d_geometry::Shape;
use heft3d_math::lanes::Real;
use heft3d_math::{check, pose, rotation_between};

heft3d_sibling::sibling_world! {
    /// Soft bodies with no rigid solver. Their host, if they have one, shows them its colliders in each step.
    SoftWorld(Softs)
}

crate::soft_calls!(SoftWorld);

impl SoftWorld {
    /// Adds to `surroundings` what a host's own collision detection finds near each point, in one batch.
    ///
    /// Add the bodies first, since the fastest of them sets how far each probe must reach. The host filters as it likes.
    pub fn probe(&self, mut surroundings: Surroundings, colliders: &mut dyn Colliders) -> Result<Surroundings, Error> {
        let seconds = surroundings.seconds.unwrap_or(1.0 / self.settings().rate);
        let fastest = surroundings.bodies.iter().map(|(body, _)| body.linear_velocity.norm()).fold(0.0, Real::greater);
        let (mut probes, mut owners, mut found) = (Vec::new(), Vec::new(), Vec::new());
        for soft in self.softs() {
            let drawn = soft.body.held().map(|pin| (pin.target - soft.body.positions[pin.point as usize]).norm());
            let least =
                soft.properties().radius + 2.0 * f64::from(LEEWAY) + drawn.fold(fastest * seconds, Real::greater);
            for (point, (position, velocity)) in (0..).zip(soft.body.positions.iter().zip(&soft.body.velocities)) {
                probes.push(Probe::new(*position, least + 1.5 * f64::from(velocity.length()) * seconds));
                owners.push((soft.id.to_bits(), point));
            }
        }
        colliders.nearest(&probes, &mut found);
        for near in found {
            let probe =
                crate::error::check_index("probe", u32::try_from(near.probe).unwrap_or(u32::MAX), owners.len())?;
            check::direction("surface normal", &near.normal)?;
            let mut plane = Obstacle::new(
                near.collider,
                Shape::plane(),
                pose(near.point, rotation_between(Vector::y(), near.normal)),
            );
            (plane.body, plane.friction, plane.only, plane.layers) =
                (near.body, near.friction, Some(owners[probe]), u64::MAX);
            surroundings.obstacles.push(plane);
        }
        Ok(surroundings)
    }
}
