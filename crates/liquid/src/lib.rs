//! Particle liquid that gives the same bits on every CPU and thread count, and rewinds.
//!
//! ```
//! use heft3d_liquid::{Liquid, LiquidDesc, LiquidWorld, Obstacle, Pose, Region, Shape, Surroundings};
//!
//! let mut world = LiquidWorld::default();
//! let drop = Region::new(Shape::sphere(0.15)).at([0.0, 0.5, 0.0]);
//! let water = world.add_liquid(LiquidDesc::new(Liquid::default(), 0.05).fill(drop))?;
//! let floor = Surroundings::default().obstacle(Obstacle::new(1, Shape::plane(), Pose::identity()));
//! for _ in 0..60 {
//!     world.step_in(&floor)?;
//! }
//! assert!(world.liquid(water)?.positions().all(|at| (0.0..0.1).contains(&at.y)));
//! # Ok::<(), heft3d_liquid::Error>(())
//! ```
//!
//! A [`LiquidDesc`] gives a [`Liquid`] a particle spacing, [`Region`]s to fill or to drain, and [`Emitter`]s. A
//! [`LiquidWorld`] steps them alone, or among the [`Surroundings`] that another engine shows it. In the `heft3d` facade
//! the same calls are on its `World`, where liquid and rigid bodies push each other in every substep.

mod batch;
mod command;
mod desc;
mod emitter;
mod error;
mod event;
#[cfg(feature = "replay")]
mod file;
mod handle;
pub mod limits;
mod liquids;
mod region;
mod solver;
mod step;
mod stock;
mod surface;
mod tuning;
mod vigil;
mod world;

pub use command::{Command, Edit, LiquidId, Outcome};
pub use desc::{LiquidDesc, Properties};
pub use emitter::Emitter;
pub use error::Error;
pub use event::{Event, EventKind};
pub use handle::{LiquidMut, LiquidRef};
pub use heft3d_coupling as coupling;
pub use heft3d_coupling::{Air, BodyProxy, Liquid, Wind};
pub use heft3d_geometry as geometry;
pub use heft3d_geometry::Shape;
pub use heft3d_math as math;
pub use heft3d_math::{Pose, Rotation, Simd, Vector};
pub use heft3d_sibling::{Obstacle, Settings, Surroundings, SurroundingsError};
pub use heft3d_state as state;
pub use heft3d_state::{Checkpoint, Executor, Simulation};
use liquids::Liquids;
pub use region::Region;
pub use surface::SurfaceMesh;
pub use world::{LiquidWorld, WorldCommand};

/// For the engine's own crates. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::liquids::Liquids;
    pub use heft3d_sibling::internal::Holds;
}
