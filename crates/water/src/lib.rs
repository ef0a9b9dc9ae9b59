//! Seas, rivers and vessels that bodies float in, with the same bits on every CPU and thread count, and rewinding.
//!
//! ```
//! use heft3d_water::{Shallow, WaterDesc, WaterWorld};
//!
//! let mut world = WaterWorld::default();
//! let valley = Shallow::new([64, 32], 0.25).bed(|x, z| 0.02 * x + 0.1 * z * z);
//! let pond = world.add_water(WaterDesc::new(valley))?;
//! world.water_mut(pond)?.pour([4.0, 0.0, 0.0], 1.0, 2.0)?; // two cubic metres, at the top of the valley
//! for _ in 0..900 {
//!     world.step();
//! }
//! assert!(world.water(pond)?.sample([-7.5, 0.0, 0.0]).is_some_and(|found| found.depth > 0.05));
//! assert_eq!(world.water_budget().held.cubic_metres(), 2.0); // exactly
//! # Ok::<(), heft3d_water::Error>(())
//! ```
//!
//! A [`WaterDesc`] makes a body of water of one of three forms: a [`Sea`] or pool that nothing disturbs, [`Shallow`] water
//! that flows over a grid, or a [`Vessel`]. A [`ConduitDesc`] feeds, drains or joins them, and what falls between them is
//! spray. A [`WaterWorld`] steps them alone, or among the [`Surroundings`] that another engine shows it. In the `heft3d`
//! facade the same calls are on its `World`.

mod command;
mod conduit;
mod desc;
mod edit;
mod error;
mod event;
#[cfg(feature = "replay")]
mod file;
mod float;
mod handle;
mod id;
pub mod limits;
mod mesh;
mod sample;
mod sea;
mod shallow;
mod spray;
mod step;
mod tuning;
mod vessel;
mod volume;
mod warm;
mod water;
mod waters;
mod world;

pub use command::{Command, Edit, Outcome};
pub use conduit::{ConduitDesc, End, Passage};
pub use desc::{Form, WaterDesc};
pub use error::Error;
pub use event::{Event, EventKind};
pub use float::Submerged;
pub use handle::{WaterMut, WaterRef};
pub use heft3d_coupling as coupling;
pub use heft3d_coupling::{Air, BodyProxy, Liquid, Wind};
pub use heft3d_geometry as geometry;
pub use heft3d_geometry::{HeightField, Rectangle, Shape};
pub use heft3d_materials as materials;
pub use heft3d_math as math;
pub use heft3d_math::{Pose, Rotation, Simd, Vector};
pub use heft3d_sibling::{Obstacle, Settings, Surroundings, SurroundingsError};
pub use heft3d_state as state;
pub use heft3d_state::{Checkpoint, Executor, Simulation};
pub use id::{ConduitId, WaterId};
pub use mesh::SurfaceMesh;
pub use sample::Sample;
pub use sea::{Sea, Wave};
pub use shallow::{Cell, Edge, Properties, Shallow, Side};
pub use spray::{Parcel, ParcelKind};
pub use vessel::{Cavity, Vessel};
pub use volume::{Budget, Volume};
use waters::Waters;
pub use world::{WaterWorld, WorldCommand};

/// For the engine's own crates. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::float::{Load, Restlessness};
    pub use crate::waters::Waters;
    pub use heft3d_sibling::internal::Holds;
}
