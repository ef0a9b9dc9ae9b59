//! The pieces of one chunk: its sets of cells that are joined face to face.

use crate::block::{At, Block};
use crate::chunk::{CELLS, Chunk, Rows, index_of, row_of, span_of};
use crate::limits::CHUNK;

pub struct Pieces {
    /// For each, whether it has a cell in an anchor.
    pub anchored: Vec<bool>,
    /// Each cell's piece, if there is more than one.
    labels: Option<Box<[u16; CELLS]>>,
}

/// The run of set bits that the lowest of `seeds` is in.
fn run_at(bits: u16, seeds: u16) -> u16 {
    let x = seeds.trailing_zeros() as i32;
    let (below, above) = ((bits << (CHUNK - 1 - x)).leading_ones() as i32, (bits >> x).trailing_ones() as i32);
    span_of(&Block { low: [x + 1 - below, 0, 0], high: [x + above - 1, 0, 0] })
}

impl Pieces {
    /// `anchors` are from the chunk's corner.
    pub fn of(chunk: &Chunk, anchors: impl Iterator<Item = Block>) -> Self {
        const SIDE: usize = CHUNK as usize;
        let (mut held, mut left): (Rows, _) = ([0; _], chunk.rows);
        for anchor in anchors {
            let starts = Block { high: [anchor.low[0], anchor.high[1], anchor.high[2]], ..anchor };
            starts.places().for_each(|at| held[row_of(at)] |= span_of(&anchor));
        }
        // Each run along x, with its row and its piece. The end of the list is those whose neighbours are still to come.
        let (mut anchored, mut runs, mut next) = (Vec::new(), Vec::with_capacity(left.len()), 0);
        for first in 0..left.len() {
            while left[first] != 0 {
                let (piece, run) = (anchored.len() as u16, run_at(left[first], left[first]));
                let mut is_held = false;
                left[first] &= !run;
                runs.push((first, run, piece));
                while let Some(&(row, run, _)) = runs.get(next) {
                    (next, is_held) = (next + 1, is_held || held[row] & run != 0);
                    let sides = [row % SIDE > 0, row % SIDE < SIDE - 1, row >= SIDE, row < left.len() - SIDE];
                    let beside = [row.wrapping_sub(1), row + 1, row.wrapping_sub(SIDE), row + SIDE];
                    for (other, _) in beside.into_iter().zip(sides).filter(|&(_, is_there)| is_there) {
                        while left[other] & run != 0 {
                            let found = run_at(left[other], left[other] & run);
                            left[other] &= !found;
                            runs.push((other, found, piece));
                        }
                    }
                }
                anchored.push(is_held);
            }
        }
        let labels = (anchored.len() > 1).then(|| {
            let mut labels = Box::new([0; CELLS]);
            for (row, run, piece) in runs {
                labels[row * SIDE + run.trailing_zeros() as usize..][..run.count_ones() as usize].fill(piece);
            }
            labels
        });
        Self { anchored, labels }
    }

    pub fn len(&self) -> u16 {
        self.anchored.len() as u16
    }

    /// The piece of a cell that is not empty.
    pub fn of_cell(&self, at: At) -> u16 {
        self.labels.as_ref().map_or(0, |labels| labels[index_of(at)])
    }
}
