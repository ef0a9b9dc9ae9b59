use crate::{Cell, Cells, VoxelsDesc, VoxelsId};
use heft3d_math::Vector;

/// A change to voxels, as a value. Every method that changes them sends such a command.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// [`VoxelWorld::add_voxels`](crate::VoxelWorld::add_voxels).
    Add(Box<VoxelsDesc>),
    /// [`VoxelWorld::remove_voxels`](crate::VoxelWorld::remove_voxels).
    Remove(VoxelsId),
    /// A method of [`VoxelsMut`](crate::VoxelsMut).
    Edit(VoxelsId, Edit),
}

/// A change to the cells of one grid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is an argument of the method that the variant names")]
pub enum Edit {
    /// [`VoxelsMut::fill`](crate::VoxelsMut::fill).
    Fill { low: [i32; 3], high: [i32; 3], cell: Cell },
    /// [`VoxelsMut::carve`](crate::VoxelsMut::carve).
    Carve { centre: Vector, radius: f64 },
    /// [`VoxelsMut::paste`](crate::VoxelsMut::paste).
    Paste(Cells),
}

/// What a [`Command`] gives back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It made nothing.
    Done,
    /// It made this grid.
    Voxels(VoxelsId),
}

impl Outcome {
    /// The id that was made; a stale one if nothing was.
    #[doc(hidden)]
    pub fn id(self) -> VoxelsId {
        if let Self::Voxels(id) = self { id } else { VoxelsId::from_bits(0) }
    }
}
