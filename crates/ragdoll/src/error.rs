use heft3d_geometry::ShapeError;
use heft3d_math::check::BadNumber;
use heft3d_state::{EmptyCheckpoint, StaleId};
use std::sync::Arc;

/// Why a call was refused. The world is as it was before the call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is not finite, or is out of range.
    #[error(transparent)]
    Number(#[from] BadNumber),
    /// An id names no ragdoll.
    #[error(transparent)]
    Stale(#[from] StaleId),
    /// The rigid world refused something: the settings, a body, a shape or a joint.
    #[error(transparent)]
    Rigid(#[from] heft3d_rigid::Error),
    /// A checkpoint holds nothing.
    #[error(transparent)]
    Checkpoint(#[from] EmptyCheckpoint),
    /// Something of the bone with this name is wrong.
    #[error("bone {0:?}: {1}")]
    Bone(Arc<str>, Box<Self>),
    /// The bone with this name is its own ancestor.
    #[error("the skeleton has a cycle: bone {0:?} is its own ancestor")]
    Cycle(Arc<str>),
    /// No bone has this name.
    #[error("the skeleton has no bone called {0:?}")]
    UnknownBone(Arc<str>),
    /// The limbs form this many trees, and not one.
    #[error("the bones that have joints must all hang from one of them, but {0} have no such bone above")]
    Roots(usize),
    /// A list has the wrong length.
    #[error("there must be {expected} {what}, but there are {found}")]
    #[non_exhaustive]
    Length {
        /// What it lists.
        what: &'static str,
        /// The length that it must have.
        expected: usize,
        /// The length given.
        found: usize,
    },
}

impl From<ShapeError> for Error {
    fn from(error: ShapeError) -> Self {
        Self::Rigid(error.into())
    }
}

pub fn check_length(what: &'static str, expected: usize, found: usize) -> Result<(), Error> {
    if found == expected { Ok(()) } else { Err(Error::Length { what, expected, found }) }
}
