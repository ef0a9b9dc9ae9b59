//! Particles that feel the world and never push it: sparks and dust, heaps of debris, and flocks.
//!
//! ```
//! use heft3d_particles::{Emitter, Obstacle, ParticleWorld, ParticlesDesc, Pose, Shape, Surroundings};
//!
//! let mut world = ParticleWorld::default();
//! let chute = Emitter::new([0.0, 1.0, 0.0]).extent([0.3; 3]).radius(0.03, 0.05).rate(100.0);
//! let gravel = world.add_particles(ParticlesDesc::debris().emitter(chute))?;
//! let floor = Surroundings::default().obstacle(Obstacle::new(0, Shape::plane(), Pose::identity()));
//! for _ in 0..120 {
//!     world.step_in(&floor)?;
//! }
//! assert!(world.particles(gravel)?.positions().all(|position| position.y > 0.0));
//! # Ok::<(), heft3d_particles::Error>(())
//! ```
//!
//! A set of particles is of one [`Kind`], and is kept in flat arrays of `f32` about an origin of its own, which a
//! renderer can read as they are. The facade's `World` has the same calls, and shows them its colliders and its water.

mod bulk;
mod chart;
mod command;
mod debris;
mod desc;
mod drift;
mod emitter;
mod error;
mod event;
#[cfg(feature = "replay")]
mod file;
mod flight;
mod flock;
mod flocking;
mod handle;
pub mod limits;
mod share;
mod spread;
mod step;
mod stock;
mod surface;
mod swarm;
mod swarms;
mod vigil;
mod world;

pub use command::{Command, Edit, Outcome};
pub use desc::{Kind, ParticlesDesc, Properties};
pub use emitter::{Emitter, Particle};
pub use error::Error;
pub use event::{Event, EventKind};
pub use flocking::{Flocking, Threat};
pub use handle::{ParticlesMut, ParticlesRef};
pub use heft3d_coupling as coupling;
pub use heft3d_coupling::{Air, BodyProxy, Gusts, Wind};
pub use heft3d_geometry as geometry;
pub use heft3d_geometry::Shape;
pub use heft3d_math as math;
pub use heft3d_math::{Pose, Rotation, Simd, Vector};
pub use heft3d_sibling::{Obstacle, Settings, Surroundings, SurroundingsError};
pub use heft3d_state as state;
pub use heft3d_state::{Checkpoint, Executor, Simulation};
pub use swarm::ParticlesId;
use swarms::Swarms;
pub use world::{ParticleWorld, WorldCommand};

/// For the engine's own crates. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::swarms::Swarms;
    pub use heft3d_sibling::internal::Holds;
}
