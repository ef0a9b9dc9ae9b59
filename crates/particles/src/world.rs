//! Particles on their own, or inside another engine.

use crate::{Command, Error, Event, Outcome, Swarms};

heft3d_sibling::sibling_world! {
    /// Particles with no rigid solver. Their host, if they have one, shows them its colliders in each step.
    ParticleWorld(Swarms)
}

crate::particle_calls!(ParticleWorld);
