use heft3d_math::check::BadNumber;
use heft3d_sibling::SurroundingsError;
use heft3d_state::{EmptyCheckpoint, StaleId};

/// Why a call was refused. The world is as it was before the call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is not finite, or is out of range.
    #[error(transparent)]
    Number(#[from] BadNumber),
    /// An id names nothing.
    #[error(transparent)]
    Stale(#[from] StaleId),
    /// An id of a cosmetic set names nothing.
    #[error("cosmetic {0}")]
    StaleCosmetic(StaleId),
    /// A checkpoint holds nothing.
    #[error(transparent)]
    Checkpoint(#[from] EmptyCheckpoint),
    /// A host's bodies or colliders are unsound.
    #[error(transparent)]
    Surroundings(#[from] SurroundingsError),
    /// A set was given the properties of another kind.
    #[error("a set of particles cannot change its kind: remove it and add another")]
    NewKind,
    /// A set of another kind was told how to flock.
    #[error("the set of particles is not a flock")]
    NotFlock,
}
