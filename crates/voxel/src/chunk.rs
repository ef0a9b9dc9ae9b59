//! 16³ cells. Places here are from the chunk's own corner.

use crate::Cell;
use crate::block::{At, Block};
use crate::limits::CHUNK;
use heft3d_state::Digest;
use std::sync::Arc;

const SIDE: usize = CHUNK as usize;
pub const CELLS: usize = SIDE * SIDE * SIDE;

/// A bit for each cell: one word for each row along x, with y changing slowest.
pub type Rows = [u16; SIDE * SIDE];

#[derive(Clone)]
pub struct Chunk {
    /// By y. One is kept only once it has had a cell, so a splinter takes little memory.
    layers: [Option<Arc<[Cell; SIDE * SIDE]>>; SIDE],
    /// The cells that are not empty.
    pub rows: Rows,
    pub count: u32,
    /// A sum over those, so that an edit need only change its own terms.
    pub hash: u64,
}

pub fn row_of([_, y, z]: At) -> usize {
    (y * CHUNK + z) as usize
}

pub fn index_of(at: At) -> usize {
    row_of(at) * SIDE + at[0] as usize
}

/// The bits of a row that a block spans.
pub fn span_of(block: &Block) -> u16 {
    (u16::MAX >> (CHUNK - 1 - block.high[0])) & (u16::MAX << block.low[0])
}

/// The places of the bits that are set.
pub fn places_of(rows: &Rows) -> impl Iterator<Item = At> {
    let of_row = |(row, &bits): (i32, &u16)| {
        let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
        rest.take_while(|&bits| bits != 0).map(move |bits| [bits.trailing_zeros() as i32, row / CHUNK, row % CHUNK])
    };
    (0..).zip(rows).flat_map(of_row)
}

impl Chunk {
    pub const WHOLE: Block = Block { low: [0; 3], high: [CHUNK - 1; 3] };

    pub fn filled(cell: Cell) -> Self {
        let mut chunk = Self::default();
        Self::WHOLE.places().for_each(|at| _ = chunk.set(at, cell));
        chunk
    }

    pub fn has(&self, at: At) -> bool {
        self.rows[row_of(at)] >> at[0] & 1 == 1
    }

    pub fn get(&self, [x, y, z]: At) -> Cell {
        self.layers[y as usize].as_ref().map_or(Cell::EMPTY, |layer| layer[(z * CHUNK + x) as usize])
    }

    /// Gives the cell that was there.
    pub fn set(&mut self, at @ [x, y, z]: At, cell: Cell) -> Cell {
        let (old, new) = (self.get(at), Cell::from_bits(cell.to_bits()));
        if old != new {
            let layer = self.layers[y as usize].get_or_insert_with(|| Arc::new([Cell::EMPTY; SIDE * SIDE]));
            Arc::make_mut(layer)[(z * CHUNK + x) as usize] = new;
            self.rows[row_of(at)] ^= u16::from(old.is_empty() != new.is_empty()) << x;
            self.count = self.count + u32::from(old.is_empty()) - u32::from(new.is_empty());
            let term = |cell: Cell| ((index_of(at) as u64) << 32 | u64::from(cell.to_bits())).digest();
            self.hash = self.hash.wrapping_add(term(new)).wrapping_sub(term(old));
        }
        old
    }

    /// The box round its cells; the whole chunk if it has none.
    pub fn extent(&self) -> Block {
        let used = (0..).zip(self.rows).filter(|&(_, bits)| bits != 0).map(|(row, bits): (i32, u16)| {
            let end = |x: u32| [x as i32, row / CHUNK, row % CHUNK];
            Block { low: end(bits.trailing_zeros()), high: end(bits.ilog2()) }
        });
        used.reduce(|all, next| all.union(&next)).unwrap_or(Self::WHOLE)
    }

    /// Those that are not empty.
    pub fn cells(&self) -> impl Iterator<Item = (At, Cell)> {
        places_of(&self.rows).map(|at| (at, self.get(at)))
    }
}

impl Default for Chunk {
    fn default() -> Self {
        Self { layers: Default::default(), rows: [0; SIDE * SIDE], count: 0, hash: 0 }
    }
}
