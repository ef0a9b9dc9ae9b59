//! What a grid keeps.

use super::desc::placed;
use super::{Cell, Edge, Properties, Shallow};
use crate::Volume;
use crate::limits::MAX_DEPTH;
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use heft3d_state::{Record, State, Table};

/// Cells along the side of a tile. Its rows are one page of a [`Table`], so a checkpoint copies only tiles that moved.
pub const TILE: usize = 16;
/// The floor of a wall, in quanta: far above any water.
pub const WALL: f64 = 1e18;
/// The room that counts as flowing is at most this many times a cell's water. The rest is as a hump in the bed.
const MOST_ROOM: f64 = 3.0;
/// A quantum is at most this power of two of a metre deep.
const DEPTH_BITS: i32 = 32;

/// The water in one row of a tile. Its `f64`s are whole numbers of quanta, so their sums are exact.
#[derive(Clone, Copy, Default, Record)]
#[model]
pub struct Row {
    pub amount: [f64; TILE],
    pub flow: [[f32; TILE]; 2],
    /// The rate at which the bed slowed it in the last substep, in 1/s.
    #[history]
    pub drag: [f32; TILE],
}

/// What is under it.
#[derive(Clone, Copy, Record)]
#[model]
pub struct Ground {
    pub bed: [f32; TILE],
    pub roughness: [f32; TILE],
    pub wall: [bool; TILE],
    /// In quanta: the bed and what bodies displace, or [`WALL`].
    #[derived]
    pub floor: [f64; TILE],
    /// In quanta, what bodies displace.
    #[derived]
    pub aside: [f64; TILE],
}

impl Ground {
    pub const WALLED: Self =
        Self { bed: [0.0; TILE], roughness: [0.0; TILE], wall: [true; TILE], floor: [WALL; TILE], aside: [0.0; TILE] };
}

/// The quanta that the scheme takes to be flowing in a cell: its water, and the room of the bodies in that.
#[inline(always)]
pub fn flowing(amount: f64, aside: f64) -> f64 {
    amount + aside.lesser(MOST_ROOM * amount)
}

impl Default for Ground {
    fn default() -> Self {
        Self::WALLED
    }
}

/// How a tile is.
#[derive(Clone, Copy, Default, Record)]
#[history]
pub struct Status {
    pub awake: bool,
    /// For how many seconds it has been slow.
    pub calm: f32,
    /// Its fastest flow along an axis, and its greatest depth.
    pub speed: f32,
    pub depth: f32,
}

/// All of a grid but its cells.
#[derive(Clone, Copy, Default, Record)]
#[model]
pub struct Plan {
    pub cells: [u32; 2],
    pub spacing: f64,
    pub edges: [Edge; 4],
    pub properties: Properties,
    /// What has been given to it and is less than a quantum.
    pub dregs: Volume,
    /// The share of a quantum that has rained since the last whole one.
    pub drizzle: f64,
}

#[derive(Default, State)]
pub struct Grid {
    #[model]
    pub plan: Plan,
    #[model]
    pub rows: Table<Row>,
    #[model]
    pub ground: Table<Ground>,
    #[history]
    pub status: Table<Status>,
    /// The tiles that are awake, in any order.
    #[derived]
    pub awake: Vec<u32>,
    /// No surface is, or since the grid was made has been, higher than the second, nor any bed lower than the first.
    #[history]
    pub heights: [f64; 2],
}

/// The nearest whole number, without the C library.
pub fn whole(number: f64) -> f64 {
    (number + 0.5_f64.copysign(number)) as i64 as f64
}

impl Plan {
    pub fn tiles(&self) -> [u32; 2] {
        self.cells.map(|side| side.div_ceil(TILE as u32))
    }

    /// A quantum is 2 to this power of a [`Volume`]'s units.
    fn shift(&self) -> u32 {
        let exponent = ((self.spacing * self.spacing).to_bits() >> 52) as i32 - 1023;
        (Volume::FRACTION_BITS as i32 + exponent - DEPTH_BITS) as u32
    }

    /// The depth of one quantum, in metres.
    pub fn quantum(&self) -> f64 {
        let volume = f64::from_bits(u64::from(1023 + self.shift() - Volume::FRACTION_BITS) << 52);
        volume / (self.spacing * self.spacing)
    }

    pub fn volume(&self, quanta: i128) -> Volume {
        Volume::from_units(quanta << self.shift())
    }

    pub fn quanta(&self, volume: Volume) -> i128 {
        volume.units() >> self.shift()
    }

    /// The most that a cell may be given, in quanta.
    pub fn brim(&self) -> f64 {
        whole(MAX_DEPTH / self.quantum())
    }

    /// A cell's row, and its place in that.
    pub fn slot(&self, [x, z]: [u32; 2]) -> (u32, usize) {
        let side = TILE as u32;
        ((z / side * self.tiles()[0] + x / side) * side + z % side, (x % side) as usize)
    }

    /// A tile's first cell.
    pub fn corner(&self, tile: u32) -> [u32; 2] {
        [tile % self.tiles()[0], tile / self.tiles()[0]].map(|place| place * TILE as u32)
    }

    /// A point's place in cells, with cell 0 from 0 to 1.
    pub fn place(&self, point: &Vector) -> [f64; 2] {
        [(point.x, self.cells[0]), (point.z, self.cells[1])]
            .map(|(at, count)| at / self.spacing + 0.5 * f64::from(count))
    }

    /// The reverse, at a height.
    pub fn point(&self, place: [f64; 2], height: f64) -> Vector {
        let [x, z] = [0, 1].map(|axis| (place[axis] - 0.5 * f64::from(self.cells[axis])) * self.spacing);
        Vector::new(x, height, z)
    }

    pub fn centre(&self, cell: [u32; 2], height: f64) -> Vector {
        self.point(cell.map(|index| f64::from(index) + 0.5), height)
    }

    /// The cell over or under a point.
    pub fn cell_at(&self, point: &Vector) -> Option<[u32; 2]> {
        let place = self.place(point);
        (0..2).all(|axis| (0.0..=f64::from(self.cells[axis])).contains(&place[axis])).then(|| self.nearest(place))
    }

    pub fn nearest(&self, place: [f64; 2]) -> [u32; 2] {
        [0, 1].map(|axis| (place[axis] as u32).min(self.cells[axis] - 1))
    }

    /// The cells from one to another, both included, in rows along x.
    pub fn span([low, high]: [[u32; 2]; 2]) -> impl Iterator<Item = [u32; 2]> + Clone {
        (low[1]..=high[1]).flat_map(move |z| (low[0]..=high[0]).map(move |x| [x, z]))
    }

    pub fn all(&self) -> impl Iterator<Item = [u32; 2]> + Clone + use<> {
        Self::span([[0; 2], self.cells.map(|side| side - 1)])
    }

    /// The cells that share a face with one.
    pub fn beside(&self, [x, z]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> + use<> {
        let (cells, near) = (self.cells, [[x.wrapping_sub(1), z], [x + 1, z], [x, z.wrapping_sub(1)], [x, z + 1]]);
        near.into_iter().filter(move |&[x, z]| x < cells[0] && z < cells[1])
    }
}

impl Grid {
    /// One that is all wall, and asleep.
    pub fn blank(plan: Plan) -> Self {
        let (mut grid, tiles) =
            (Self { plan, heights: [f64::MAX, f64::MIN], ..Self::default() }, plan.tiles()[0] * plan.tiles()[1]);
        grid.rows.grow(tiles * TILE as u32);
        grid.ground.grow(tiles * TILE as u32);
        grid.status.grow(tiles);
        grid
    }

    pub fn new(desc: &Shallow) -> Self {
        let &Shallow { cells, spacing, edges, properties, .. } = desc;
        let mut grid = Self::blank(Plan { cells, spacing, edges, properties, ..Plan::default() });
        for (index, cell) in grid.plan.all().enumerate() {
            grid.reshape(cell, |ground, at| {
                (ground.bed[at], ground.wall[at]) = (desc.bed.get(index).copied().unwrap_or(0.0), false);
                ground.roughness[at] = desc.roughness as f32;
            });
            let given = desc.depths.get(index).map_or(0.0, |&depth| whole(f64::from(depth) / grid.plan.quantum()));
            grid.set_amount(cell, desc.level.map_or(given, |level| given.greater(grid.room_under(cell, level))));
        }
        placed([0; 2], cells[0], &desc.flows).for_each(|(cell, flow)| grid.set_flow(cell, flow));
        grid
    }

    pub fn cell(&self, cell: [u32; 2]) -> Cell {
        let ((row, at), quantum) = (self.plan.slot(cell), self.plan.quantum());
        let (water, ground) = (&self.rows[row], &self.ground[row]);
        let (bed, wall) = (ground.bed[at].into(), ground.wall[at]);
        let level = if wall { bed } else { (ground.floor[at] + water.amount[at]) * quantum };
        let flow = [0, 1].map(|axis| water.flow[axis][at].into());
        Cell { bed, depth: water.amount[at] * quantum, level, flow, roughness: ground.roughness[at].into(), wall }
    }

    pub fn amount(&self, cell: [u32; 2]) -> f64 {
        let (row, at) = self.plan.slot(cell);
        self.rows[row].amount[at]
    }

    pub fn is_wall(&self, cell: [u32; 2]) -> bool {
        let (row, at) = self.plan.slot(cell);
        self.ground[row].wall[at]
    }

    /// The quanta that would fill a cell to a level.
    pub fn room_under(&self, cell: [u32; 2], level: f64) -> f64 {
        let (row, at) = self.plan.slot(cell);
        (whole(level / self.plan.quantum()) - self.ground[row].floor[at]).within(0.0, self.plan.brim())
    }

    /// All that it holds, counted cell by cell.
    pub fn volume(&self) -> Volume {
        let amounts = self.rows.as_slice().iter().flat_map(|row| row.amount);
        self.plan.volume(amounts.map(|amount| i128::from(amount as i64)).sum()) + self.plan.dregs
    }

    pub fn bounds(&self) -> [Vector; 2] {
        [self.plan.point([0.0; 2], self.heights[0]), self.plan.point(self.plan.cells.map(f64::from), self.heights[1])]
    }

    /// The box round the tiles that are awake.
    pub fn stirred(&self) -> Option<[Vector; 2]> {
        let corners = self.awake.iter().map(|&tile| self.plan.corner(tile)).map(|corner| [corner; 2]);
        let [low, high] =
            corners.reduce(|a, b| [[0, 1].map(|i| a[0][i].min(b[0][i])), [0, 1].map(|i| a[1][i].max(b[1][i]))])?;
        let beyond = high.map(|at| f64::from(at + TILE as u32));
        Some([self.plan.point(low.map(f64::from), self.heights[0]), self.plan.point(beyond, self.heights[1])])
    }

    pub fn is_awake(&self, cell: [u32; 2]) -> bool {
        self.status[self.plan.slot(cell).0 / TILE as u32].awake
    }

    /// Wakes a tile, and leaves its wait for sleep as it is.
    pub fn rouse(&mut self, tile: u32) {
        if !self.status[tile].awake {
            self.status[tile].awake = true;
            self.awake.push(tile);
        }
    }

    /// Wakes a tile, and starts that wait again.
    pub fn wake(&mut self, tile: u32) {
        self.rouse(tile);
        self.status[tile].calm = 0.0;
    }

    pub fn wake_all(&mut self) {
        (0..self.status.len()).for_each(|tile| self.wake(tile));
    }

    /// Wakes a cell's tile, and keeps the bounds on its speed, depth and level true.
    fn touch(&mut self, cell: [u32; 2]) {
        let (tile, Cell { bed, depth, level, flow, .. }) = (self.plan.slot(cell).0 / TILE as u32, self.cell(cell));
        let depth = flowing(depth, (level - bed - depth).greater(0.0));
        self.rouse(tile);
        let status = &mut self.status[tile];
        status.depth = status.depth.greater(depth as f32);
        status.speed = status.speed.greater(flow[0].abs().greater(flow[1].abs()) as f32);
        self.heights = [
            self.heights[0].lesser(bed),
            self.heights[1].greater(if depth > 0.0 { level } else { self.heights[0].lesser(bed) }),
        ];
    }

    pub fn set_amount(&mut self, cell: [u32; 2], amount: f64) {
        let (row, at) = self.plan.slot(cell);
        self.rows[row].amount[at] = amount;
        self.touch(cell);
    }

    pub fn set_flow(&mut self, cell: [u32; 2], flow: [f32; 2]) {
        let (row, at) = self.plan.slot(cell);
        if self.rows[row].amount[at] > 0.0 {
            let most = crate::limits::MAX_FLOW as f32;
            (0..2).for_each(|axis| self.rows[row].flow[axis][at] = flow[axis].within(-most, most));
            self.touch(cell);
        }
    }

    /// Changes what is under a cell.
    pub fn reshape(&mut self, cell: [u32; 2], change: impl FnOnce(&mut Ground, usize)) {
        let ((row, at), quantum) = (self.plan.slot(cell), self.plan.quantum());
        let ground = &mut self.ground[row];
        change(ground, at);
        ground.floor[at] =
            if ground.wall[at] { WALL } else { whole(f64::from(ground.bed[at]) / quantum) + ground.aside[at] };
        self.touch(cell);
    }
}
