//! Cloth, rope and soft volumes that give the same bits on every CPU and thread count, and rewind.
//!
//! ```
//! use heft3d_soft::{Obstacle, Pose, Shape, SoftDesc, SoftShape, SoftWorld, Surroundings};
//!
//! let mut world = SoftWorld::default();
//! let sheet = world.add_soft(SoftDesc::new(SoftShape::sheet([2.0, 2.0], [20, 20])?).at([0.0, 1.0, 0.0]))?;
//! let table = Surroundings::default().obstacle(Obstacle::new(1, Shape::cube(1.0), Pose::identity()));
//! for _ in 0..120 {
//!     world.step_in(&table)?;
//! }
//! assert!((world.soft(sheet)?.bounds()[1].y - 0.5).abs() < 0.03);
//! # Ok::<(), heft3d_soft::Error>(())
//! ```
//!
//! A [`SoftShape`] is a mesh, strands or tetrahedra at rest, and a [`SoftDesc`] makes a body of one. A [`SoftWorld`]
//! steps them alone, or among the [`Surroundings`] that another engine shows it. In the `heft3d` facade the same calls
//! are on its `World`, where soft and rigid bodies push each other in every substep.

mod attachment;
mod blast;
mod body;
mod command;
mod cut;
mod desc;
mod edit;
mod embedding;
mod error;
mod event;
mod extras;
#[cfg(feature = "replay")]
mod file;
mod handle;
mod herd;
mod id;
mod layout;
pub mod limits;
mod plan;
mod query;
mod sets;
mod shape;
mod skin;
mod softs;
mod solver;
mod step;
mod stuff;
mod tear;
mod tether;
mod tuning;
mod vigil;
mod world;

pub use attachment::{Anchor, AttachmentDesc};
pub use command::{Command, Edit, Outcome};
pub use desc::{Properties, SoftDesc};
pub use embedding::Embedding;
pub use error::Error;
pub use event::{Event, EventKind, Impact, Touch};
pub use handle::{Segment, SoftMut, SoftRef};
pub use heft3d_coupling as coupling;
pub use heft3d_coupling::{Air, BodyProxy, Colliders, Gusts, NearSurface, Probe, Wind};
pub use heft3d_geometry as geometry;
pub use heft3d_geometry::{Ray, Shape};
pub use heft3d_math as math;
pub use heft3d_math::{Pose, Rotation, Simd, Vector};
pub use heft3d_sibling::{Obstacle, Settings, Surroundings, SurroundingsError};
pub use heft3d_state as state;
pub use heft3d_state::{Checkpoint, Executor, Simulation};
pub use id::{AttachmentId, SoftId};
pub use query::{SoftHit, SoftQuery};
pub use shape::{Kind, SoftShape};
pub use skin::{Skin, Skinned};
use softs::Softs;
pub use stuff::{Cord, Elastic, Fabric, Stuff};
pub use world::{SoftWorld, WorldCommand};

/// For the engine's own crates. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::softs::Softs;
    pub use heft3d_sibling::internal::Holds;
}
