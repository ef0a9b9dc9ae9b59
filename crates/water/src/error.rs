use heft3d_materials::MaterialError;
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
    /// One cell's number is not finite, or is out of range.
    #[error("cell ({}, {}): {cause}", .cell[0], .cell[1])]
    #[non_exhaustive]
    Cell {
        /// Its place along x and z.
        cell: [u32; 2],
        /// What is wrong with it.
        cause: BadNumber,
    },
    /// Values do not make a rectangle of the grid.
    #[error("{count} values in rows of {width} from cell ({}, {}) are no rectangle within {} by {} cells", .corner[0], .corner[1], .cells[0], .cells[1])]
    #[non_exhaustive]
    Rectangle {
        /// The number of values.
        count: usize,
        /// The length of a row.
        width: u32,
        /// The first cell.
        corner: [u32; 2],
        /// The size of the grid.
        cells: [u32; 2],
    },
    /// An id names nothing.
    #[error(transparent)]
    Stale(#[from] StaleId),
    /// It was asked of the wrong form of water.
    #[error("{what} is not for {form}")]
    #[non_exhaustive]
    WrongForm {
        /// What was asked.
        what: &'static str,
        /// Such as "a sea".
        form: &'static str,
    },
    /// A point is off the grid, or over a wall.
    #[error(
        "the point to {0} is off the grid or over a wall (a conduit's is in its water's frame, and others are in the world)"
    )]
    OffGrid(&'static str),
    /// A conduit's ends do not suit it.
    #[error("a conduit {0}")]
    Conduit(&'static str),
    /// A liquid's material has no such property, or none at that temperature.
    #[error(transparent)]
    Material(#[from] MaterialError),
    /// A shape is unsound.
    #[error(transparent)]
    Shape(#[from] heft3d_geometry::ShapeError),
    /// What a host showed it is unsound.
    #[error(transparent)]
    Surroundings(#[from] SurroundingsError),
    /// A checkpoint holds nothing.
    #[error(transparent)]
    Checkpoint(#[from] EmptyCheckpoint),
}
