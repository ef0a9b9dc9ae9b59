use crate::{Cells, VoxelsId};
use heft3d_math::Pose;
use heft3d_rigid::BodyId;
use heft3d_state::{Digest, Record};

/// Something that happened to a grid of voxels.
#[derive(Clone, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Event {
    /// The steps that the world had taken when it was reported.
    pub step: u64,
    /// The grid.
    pub voxels: VoxelsId,
    /// What happened.
    pub kind: EventKind,
}

/// What an [`Event`] tells of. Cells keep the coordinates that they had in the grid.
#[derive(Clone, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum EventKind {
    /// Some cells lost their support, and became a dynamic grid of their own.
    #[non_exhaustive]
    BrokeOff {
        /// The new grid.
        fragment: VoxelsId,
        /// Its body.
        body: BodyId,
        /// What it was made of.
        cells: Cells,
    },
    /// Some cells lost their support, but were [too few](crate::Properties::least_fragment) for a body, and are gone.
    #[non_exhaustive]
    Crumbled {
        /// The pose that the lowest corner of the grid's cell zero then had, in the world.
        pose: Pose,
        /// Those cells.
        cells: Cells,
    },
    /// The grid was dynamic and lost its last cell, so it was removed with its body.
    Emptied,
}

impl heft3d_state::Event for Event {
    fn step(&self) -> u64 {
        self.step
    }

    fn key(&self) -> u64 {
        let (kind, cells) = match &self.kind {
            EventKind::BrokeOff { cells, .. } => (0, cells.digest()),
            EventKind::Crumbled { cells, .. } => (1, cells.digest()),
            EventKind::Emptied => (2, 0),
        };
        ("voxel".digest(), [self.voxels.to_bits(), kind, cells]).digest()
    }
}
