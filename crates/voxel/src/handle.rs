//! One grid, to read and to edit.

use crate::block::vector;
use crate::grid::Grid;
use crate::{Cell, Cells, Command, Edit, Error, Grids, Properties, VoxelsId};
use heft3d_math::{Pose, Vector};
use heft3d_rigid::internal::Carries;
use heft3d_rigid::{BodyId, BodyRef, CastHit};
use std::fmt;

/// A grid of voxels, to read.
#[derive(Clone, Copy)]
pub struct VoxelsRef<'a> {
    pub(crate) id: VoxelsId,
    pub(crate) own: &'a Grid,
    pub(crate) body: BodyRef<'a>,
}

impl<'a> VoxelsRef<'a> {
    /// Its id.
    pub fn id(&self) -> VoxelsId {
        self.id
    }

    /// Its body, which can be moved, jointed and pushed like any other. Each edit sets its colliders and its mass.
    pub fn body(&self) -> BodyId {
        self.own.body
    }

    /// Its cells. A fragment's have the coordinates that they had before it broke off.
    pub fn cells(&self) -> &'a Cells {
        &self.own.cells
    }

    /// What it is made of, and what holds it up.
    pub fn properties(&self) -> &'a Properties {
        &self.own.properties
    }

    /// The pose of the lowest corner of cell zero, in the world. A moving grid's body has its origin elsewhere, among
    /// its cells.
    pub fn pose(&self) -> Pose {
        self.own.pose(&self.body.pose())
    }

    /// Where the centre of a cell is in the world.
    pub fn centre_of(&self, cell: [i32; 3]) -> Vector {
        let own = (vector(cell) - vector(self.own.origin)).add_scalar(0.5) * self.own.properties.cell_size;
        self.body.rotation() * own + self.body.position()
    }

    /// The coordinates of the cell that a point of the world is in, whether or not that is empty.
    pub fn cell_at(&self, point: impl Into<Vector>) -> [i32; 3] {
        self.own.cell_at(&self.body.pose(), &point.into())
    }

    /// The cell that a cast hit, if that was one of this grid's.
    pub fn cell_hit(&self, hit: &CastHit) -> Option<[i32; 3]> {
        let inside = hit.point - hit.normal * (1e-3 * self.own.properties.cell_size);
        // A hit on the very edge of a face is as near to an empty cell.
        let nudges = (0..8).map(|corner| Vector::from_fn(|axis, _| f64::from(corner >> axis & 1) - 0.5));
        let points = std::iter::once(Vector::zeros()).chain(nudges).map(|it| self.body.rotation() * it);
        let mut cells = points.map(|nudge| self.cell_at(inside + nudge * (1e-3 * self.own.properties.cell_size)));
        cells.find(|&at| hit.body == self.body() && !self.cells().get(at).is_empty())
    }
}

/// A grid of voxels, to edit.
///
/// Queries see an edit at once. What it leaves without support breaks off as the next step begins, so a roof can be
/// built before its walls.
pub struct VoxelsMut<'a> {
    host: &'a mut dyn Carries<Grids>,
    id: VoxelsId,
}

impl<'a> VoxelsMut<'a> {
    #[doc(hidden)]
    pub fn new(host: &'a mut dyn Carries<Grids>, id: VoxelsId) -> Result<Self, Error> {
        host.rider().get(host.rigid(), id)?;
        Ok(Self { host, id })
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        self.host.apply_rider(Command::Edit(self.id, edit)).map(drop)
    }

    /// Replaces one cell.
    pub fn set(&mut self, at: [i32; 3], cell: Cell) -> Result<(), Error> {
        self.fill(at, at, cell)
    }

    /// Empties one cell.
    pub fn clear(&mut self, at: [i32; 3]) -> Result<(), Error> {
        self.fill(at, at, Cell::EMPTY)
    }

    /// Replaces every cell from `low` to `high`, both included.
    pub fn fill(&mut self, low: [i32; 3], high: [i32; 3], cell: Cell) -> Result<(), Error> {
        self.edit(Edit::Fill { low, high, cell })
    }

    /// Empties every cell from `low` to `high`, both included.
    pub fn clear_box(&mut self, low: [i32; 3], high: [i32; 3]) -> Result<(), Error> {
        self.fill(low, high, Cell::EMPTY)
    }

    /// Empties each cell whose centre is in a ball, which is given in the world and in metres.
    pub fn carve(&mut self, centre: impl Into<Vector>, radius: f64) -> Result<(), Error> {
        self.edit(Edit::Carve { centre: centre.into(), radius })
    }

    /// Writes those of `cells` that are not empty. It costs far less than setting them one by one.
    pub fn paste(&mut self, cells: Cells) -> Result<(), Error> {
        self.edit(Edit::Paste(cells))
    }
}

impl fmt::Debug for VoxelsRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("VoxelsRef").field(&self.id).finish()
    }
}

impl fmt::Debug for VoxelsMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("VoxelsMut").field(&self.id).finish()
    }
}
