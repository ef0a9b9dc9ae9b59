//! Voxels that can be carved, and that fall where they lose their support.
//!
//! ```
//! use heft3d_voxel::{Cell, Cells, EventKind, VoxelWorld, VoxelsDesc, rigid::RigidOr};
//!
//! let mut tower = Cells::default();
//! tower.fill([0, 0, 0], [3, 39, 3], Cell::SOLID)?;
//! let mut world = VoxelWorld::default();
//! let tower = world.add_voxels(VoxelsDesc::new(0.25, tower))?;
//! world.voxels_mut(tower)?.carve([0.5, 2.0, 0.5], 1.0)?;
//! world.step();
//! let fell = |event: &_| matches!(event, RigidOr::Rider(heft3d_voxel::Event { kind: EventKind::BrokeOff { .. }, .. }));
//! assert!(world.events().iter().any(fell));
//! # Ok::<(), heft3d_voxel::Error>(())
//! ```
//!
//! A grid of [`Cells`] is one rigid body, with a collider for each chunk of 16³. That collider is a compound of as few
//! boxes as a greedy search finds, so whatever meets a compound meets voxels.
//!
//! A [`VoxelWorld`] has every call of a rigid world too. The facade's `World` has the same calls for voxels.

mod atlas;
mod block;
mod boxes;
mod calls;
mod cell;
mod cells;
mod chunk;
mod collapse;
mod command;
mod desc;
mod error;
mod event;
#[cfg(feature = "replay")]
mod file;
mod fragment;
mod grid;
mod grids;
mod handle;
pub mod limits;
mod news;
mod pieces;
mod world;

pub use cell::Cell;
pub use cells::Cells;
pub use command::{Command, Edit, Outcome};
pub use desc::{Properties, VoxelsDesc};
pub use error::Error;
pub use event::{Event, EventKind};
pub use grid::VoxelsId;
use grids::Grids;
pub use handle::{VoxelsMut, VoxelsRef};
pub use heft3d_math::{Pose, Rotation, Vector};
pub use heft3d_rigid as rigid;
pub use heft3d_rigid::{RigidOr, Settings};
pub use heft3d_state::{Checkpoint, Executor, Simulation};
pub use world::VoxelWorld;

/// For the engine's own crates. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::grids::Grids;
    pub use crate::news::{Cut, News, Succession};
}
