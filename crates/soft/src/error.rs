use crate::Kind;
use heft3d_geometry::ShapeError;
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
    /// The id of a cosmetic body or attachment names nothing. Those are counted apart.
    #[error("cosmetic {0}")]
    StaleCosmetic(StaleId),
    /// One vertex's position or velocity is not finite, or is out of range.
    #[error("vertex {index}: {cause}")]
    #[non_exhaustive]
    Vertex {
        /// Which vertex.
        index: usize,
        /// What is wrong with it.
        cause: BadNumber,
    },
    /// A triangle or a tetrahedron has a vertex that is not there.
    #[error("{element} {index} has vertex {vertex}, but there are only {count}")]
    #[non_exhaustive]
    Corner {
        /// "triangle" or "tetrahedron".
        element: &'static str,
        /// Which one.
        index: usize,
        /// The vertex that it names.
        vertex: u32,
        /// The number of vertices.
        count: usize,
    },
    /// A list does not have one item for each vertex or bone.
    #[error("the number of {what} must be {expected}, not {found}")]
    #[non_exhaustive]
    Length {
        /// What it holds, such as "positions".
        what: &'static str,
        /// Its length.
        found: usize,
        /// The length that it must have.
        expected: usize,
    },
    /// A shape is unsound.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A checkpoint holds nothing.
    #[error(transparent)]
    Checkpoint(#[from] EmptyCheckpoint),
    /// An index is past the end of its list.
    #[error("there is no {what} {index}: there are {count}")]
    #[non_exhaustive]
    Index {
        /// What it counts, such as "vertex".
        what: &'static str,
        /// The index.
        index: u32,
        /// The length of the list.
        count: usize,
    },
    /// A shape has nothing to simulate.
    #[error("the shape has no {0}")]
    Empty(&'static str),
    /// A tetrahedron has no volume.
    #[error("tetrahedron {0} is flat")]
    FlatTetrahedron(usize),
    /// A tetrahedron was given twice.
    #[error("tetrahedra {} and {} have the same vertices", .0[0], .0[1])]
    DoubledTetrahedron([usize; 2]),
    /// Two points in a row of a rope are at one place.
    #[error("vertex {0} of the rope is within 0.1 mm of the one before it")]
    ShortSegment(usize),
    /// Pressure or filling needs a surface that is closed and wound one way.
    #[error("{0} needs a closed surface: each edge between two triangles that are wound alike")]
    NotClosed(&'static str),
    /// It was asked of the wrong kind of soft body.
    #[error("{what} is not for a {kind}")]
    #[non_exhaustive]
    WrongKind {
        /// What was asked.
        what: &'static str,
        /// The body's kind.
        kind: Kind,
    },
    /// An attachment cannot be made.
    #[error("cannot attach {0}")]
    Attachment(&'static str),
    /// A point was given for an attachment whose far end is a vertex.
    #[error("an attachment to a soft body ends at a vertex, and has no point to set or move")]
    NoPoint,
    /// Bones were given to a body that was made without a skin.
    #[error("the soft body has no skin, and so no bones")]
    NoSkin,
    /// An embedding was given a body of another shape.
    #[error("the embedding was made for another shape than this soft body's")]
    OtherShape,
    /// What a host showed it is unsound.
    #[error(transparent)]
    Surroundings(#[from] SurroundingsError),
}

pub fn check_index(what: &'static str, index: u32, count: usize) -> Result<usize, Error> {
    if (index as usize) < count { Ok(index as usize) } else { Err(Error::Index { what, index, count }) }
}

pub fn check_length(what: &'static str, found: usize, expected: usize) -> Result<(), Error> {
    if found == expected { Ok(()) } else { Err(Error::Length { what, found, expected }) }
}

pub fn check_count(field: &'static str, count: usize, low: usize, high: usize) -> Result<(), BadNumber> {
    heft3d_math::check::between(field, count as f64, low as f64, high as f64)
}
