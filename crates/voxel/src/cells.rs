//! A sparse grid of cells, as a value.

use crate::atlas::Atlas;
use crate::block::{At, Block, chunk_of, vector};
use crate::chunk::Chunk;
use crate::limits::{CHUNK, MAX_CHUNKS, MAX_INDEX};
use crate::{Cell, Error};
use heft3d_math::lanes::Real;
use heft3d_math::{Vector, check};
use heft3d_state::{Digest, Hasher, Plain};
use std::array::from_fn;
use std::fmt;
use std::sync::Arc;

/// Cells by their whole coordinates, in chunks of 16³. The default is empty.
///
/// Only chunks that hold something take memory, and clones share those that neither has changed.
#[derive(Clone, Default)]
pub struct Cells {
    pub(crate) chunks: Atlas<Chunk>,
    count: u64,
    /// A sum over the chunks.
    hash: u64,
}

/// What an edit did to one chunk.
#[derive(Clone, Copy)]
pub struct Change {
    pub chunk: At,
    /// Round the cells that differ, from the chunk's corner.
    pub within: Block,
    /// Whether only payloads differ.
    pub is_skin_deep: bool,
}

fn in_chunk(at: At) -> At {
    at.map(|along| along.rem_euclid(CHUNK))
}

pub fn in_grid(chunk: At, own: At) -> At {
    from_fn(|axis| chunk[axis] * CHUNK + own[axis])
}

impl Cells {
    /// The number of cells that are not empty.
    pub fn len(&self) -> u64 {
        self.count
    }

    /// Whether every cell is empty.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The cell at a place.
    pub fn get(&self, at: [i32; 3]) -> Cell {
        self.chunks.get(chunk_of(at)).map_or(Cell::EMPTY, |chunk| chunk.get(in_chunk(at)))
    }

    /// Each cell that is not empty with its place, chunk by chunk.
    pub fn iter(&self) -> impl Iterator<Item = ([i32; 3], Cell)> {
        self.chunks.iter().flat_map(|(chunk, cells)| cells.cells().map(move |(at, cell)| (in_grid(chunk, at), cell)))
    }

    /// The lowest cell of each chunk that holds any, and a number that changes when the chunk does, for those who draw it.
    pub fn chunks(&self) -> impl Iterator<Item = ([i32; 3], u64)> {
        self.chunks.iter().map(|(at, chunk)| (in_grid(at, [0; 3]), chunk.hash))
    }

    /// Replaces one cell.
    pub fn set(&mut self, at: [i32; 3], cell: Cell) -> Result<(), Error> {
        self.fill(at, at, cell)
    }

    /// Replaces every cell from `low` to `high`, both included.
    pub fn fill(&mut self, low: [i32; 3], high: [i32; 3], cell: Cell) -> Result<(), Error> {
        self.fill_block(&Block::checked([low, high], MAX_INDEX)?, cell, &mut drop)
    }

    /// Refuses an edit that would fill these chunks too, if they are too many.
    fn check_room(&self, chunks: impl Iterator<Item = At>) -> Result<(), Error> {
        let count = self.chunks.len() + chunks.filter(|&at| self.chunks.get(at).is_none()).count();
        Ok(check::between("number of chunks", count as f64, 0.0, MAX_CHUNKS as f64)?)
    }

    pub(crate) fn put(&mut self, at: At, chunk: Option<Arc<Chunk>>) -> Option<Arc<Chunk>> {
        let chunk = chunk.filter(|chunk| chunk.count > 0);
        let terms =
            |chunk: &Option<Arc<Chunk>>| chunk.as_ref().map_or((0, 0), |it| (it.count.into(), (at, it.hash).digest()));
        let (new, old) = (terms(&chunk), self.chunks.replace(at, chunk));
        self.count = self.count + new.0 - terms(&old).0;
        self.hash = self.hash.wrapping_add(new.1).wrapping_sub(terms(&old).1);
        old
    }

    /// Writes some cells of one chunk.
    pub(crate) fn write(&mut self, chunk: At, cells: impl Iterator<Item = (At, Cell)>, note: &mut dyn FnMut(Change)) {
        let (mut own, mut change) = (self.put(chunk, None).unwrap_or_default(), None::<Change>);
        for (at, cell) in cells {
            if own.get(at).to_bits() != cell.to_bits() {
                let old = Arc::make_mut(&mut own).set(at, cell);
                let change = change.get_or_insert(Change { chunk, within: Block::point(at), is_skin_deep: true });
                change.within = change.within.union(&Block::point(at));
                change.is_skin_deep &= (old.fill, old.material) == (cell.fill, cell.material);
            }
        }
        self.put(chunk, Some(own));
        change.into_iter().for_each(note);
    }

    /// Replaces a whole chunk.
    fn swap(&mut self, chunk: At, new: Option<Arc<Chunk>>, note: &mut dyn FnMut(Change)) {
        let hash = new.as_ref().map(|new| new.hash);
        if self.put(chunk, new).map(|old| old.hash) != hash {
            note(Change { chunk, within: Chunk::WHOLE, is_skin_deep: false });
        }
    }

    pub(crate) fn fill_block(&mut self, block: &Block, cell: Cell, note: &mut dyn FnMut(Change)) -> Result<(), Error> {
        let (span, mut full) = (block.coarser(CHUNK), None);
        if !cell.is_empty() {
            check::between("number of chunks", span.count(), 0.0, MAX_CHUNKS as f64)?;
            self.check_room(span.places())?;
        }
        for chunk in if cell.is_empty() { self.chunks.places_in(&span) } else { span.places().collect() } {
            match block.within(chunk) {
                Some(Chunk::WHOLE) if cell.is_empty() => self.swap(chunk, None, note),
                Some(Chunk::WHOLE) if self.chunks.get(chunk).is_none() => {
                    self.swap(chunk, Some(Arc::clone(full.get_or_insert_with(|| Arc::new(Chunk::filled(cell))))), note);
                }
                part => self.write(chunk, part.into_iter().flat_map(Block::places).map(|at| (at, cell)), note),
            }
        }
        Ok(())
    }

    /// Clears the cells whose centres are in a ball. All is in units of a cell, from the corner of cell zero.
    pub(crate) fn carve(&mut self, centre: &Vector, radius: f64, note: &mut dyn FnMut(Change)) {
        let corner = |room: f64| from_fn(|i| ((centre[i] + room).within(-4e6, 4e6) + 4e6) as i32 - 4_000_000);
        let block = Block { low: corner(-radius), high: corner(radius) };
        for chunk in self.chunks.places_in(&block.coarser(CHUNK)) {
            let own = (centre - vector(in_grid(chunk, [0; 3]))).add_scalar(-0.5);
            if (own - Chunk::WHOLE.middle().add_scalar(-0.5)).abs().add_scalar(7.5).norm() <= radius {
                self.swap(chunk, None, note);
            } else {
                let places = block.within(chunk).into_iter().flat_map(Block::places);
                let inside = places.filter(|&at| (vector(at) - own).norm_squared() <= radius * radius);
                self.write(chunk, inside.map(|at| (at, Cell::EMPTY)), note);
            }
        }
    }

    /// Writes those of another's cells that are not empty.
    pub(crate) fn paste(&mut self, other: &Self, note: &mut dyn FnMut(Change)) -> Result<(), Error> {
        self.check_room(other.chunks.iter().map(|(at, _)| at))?;
        for (at, chunk) in other.chunks.iter() {
            match self.chunks.get(at) {
                Some(_) => self.write(at, chunk.cells(), note),
                None => self.swap(at, Some(Arc::clone(chunk)), note),
            }
        }
        Ok(())
    }

    /// The box round those that are not empty.
    pub(crate) fn extent(&self) -> Option<Block> {
        let of_chunk = |(at, chunk): (At, &Arc<Chunk>)| {
            let Block { low, high } = chunk.extent();
            Block { low: in_grid(at, low), high: in_grid(at, high) }
        };
        self.chunks.iter().map(of_chunk).reduce(|all, next| all.union(&next))
    }

    /// The cell in the middle of that box, for a moving body to have its origin at.
    pub(crate) fn middle(&self) -> At {
        self.extent().map_or([0; 3], |Block { low, high }| from_fn(|axis| low[axis].midpoint(high[axis])))
    }
}

impl Digest for Cells {
    fn feed(&self, hasher: &mut Hasher) {
        [self.count, self.hash].feed(hasher);
    }
}

impl Plain for Cells {}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cells").field("len", &self.count).field("chunks", &self.chunks.len()).finish()
    }
}
