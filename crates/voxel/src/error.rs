use heft3d_geometry::ShapeError;
use heft3d_math::check::BadNumber;
use heft3d_state::{EmptyCheckpoint, StaleId};

/// Why a call was refused. The world is as it was before the call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is not finite, or is out of range.
    #[error(transparent)]
    Number(#[from] BadNumber),
    /// An id names no grid.
    #[error(transparent)]
    Stale(#[from] StaleId),
    /// The rigid world refused something: the settings, a body, a shape or a joint.
    #[error(transparent)]
    Rigid(#[from] heft3d_rigid::Error),
    /// A checkpoint holds nothing.
    #[error(transparent)]
    Checkpoint(#[from] EmptyCheckpoint),
    /// A dynamic grid was given no cells.
    #[error("a dynamic grid of voxels needs at least one cell that is not empty")]
    NoCells,
}

impl From<ShapeError> for Error {
    fn from(error: ShapeError) -> Self {
        Self::Rigid(error.into())
    }
}
