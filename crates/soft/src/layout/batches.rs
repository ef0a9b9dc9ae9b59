//! Elements in blocks whose lanes share no point, so that the width of the lanes cannot change a result.

use crate::tuning::TILE;
use heft3d_math::lanes::{BLOCK, Columns};
use std::ops::Range;

pub struct Block<D, const N: usize> {
    /// Each lane's points, counted from the start of the block's tile.
    pub ends: [[u32; BLOCK]; N],
    /// Each lane's place in the list that the batches were made from.
    pub elements: [u32; BLOCK],
    pub len: usize,
    pub data: D,
}

/// A batch for each tile, of the elements that lie within it, and a last one of those that cross between tiles.
pub struct Batches<D, const N: usize> {
    pub blocks: Vec<Block<D, N>>,
    /// Where each batch ends.
    ends: Vec<usize>,
}

impl<D, const N: usize> Default for Batches<D, N> {
    fn default() -> Self {
        Self { blocks: Vec::new(), ends: Vec::new() }
    }
}

impl<D: Columns + Default, const N: usize> Batches<D, N> {
    pub fn of(elements: &[([u32; N], D::Of<f32>)], points: usize) -> Self {
        let tiles = points.div_ceil(TILE);
        let mut members = vec![Vec::new(); tiles + 1];
        for (index, (ends, _)) in (0..).zip(elements) {
            let tile = ends[0] as usize / TILE;
            members[if ends.iter().all(|&end| end as usize / TILE == tile) { tile } else { tiles }].push(index);
        }
        let (mut batches, mut taken) = (Self::default(), vec![0_u64; points]);
        for (tile, members) in members.iter().enumerate() {
            let ends_of = |index: u32| elements[index as usize].0.map(|end| end as usize);
            members.iter().flat_map(|&index| ends_of(index)).for_each(|end| taken[end] = 0);
            let colour = |&index: &u32| {
                let colour = ends_of(index).iter().fold(0, |all, &end| all | taken[end]).trailing_ones();
                ends_of(index).iter().for_each(|&end| taken[end] |= 1_u64.checked_shl(colour).unwrap_or(0));
                (colour, index)
            };
            let mut coloured: Vec<_> = members.iter().map(colour).collect();
            coloured.sort_unstable();
            // What found no free colour has a block to itself.
            let colours = coloured.chunk_by(|a, b| a.0 == b.0 && a.0 < u64::BITS);
            let first = if tile == tiles { 0 } else { (tile * TILE) as u32 };
            for lanes in colours.flat_map(|colour| colour.chunks(BLOCK)) {
                let mut block =
                    Block { ends: [[0; BLOCK]; N], elements: [0; BLOCK], len: lanes.len(), data: D::default() };
                // Spare lanes repeat the last element, so that they compute nothing out of range.
                for lane in 0..BLOCK {
                    let index = lanes[lane.min(lanes.len() - 1)].1;
                    let (ends, data) = elements[index as usize];
                    (0..N).for_each(|end| block.ends[end][lane] = ends[end] - first);
                    block.elements[lane] = index;
                    block.data.set(lane, data);
                }
                batches.blocks.push(block);
            }
            batches.ends.push(batches.blocks.len());
        }
        batches
    }
}

impl<D, const N: usize> Batches<D, N> {
    /// Where the blocks of a batch are.
    pub fn range(&self, batch: usize) -> Range<usize> {
        let start = batch.checked_sub(1).and_then(|before| self.ends.get(before)).copied().unwrap_or(0);
        start..self.ends.get(batch).copied().unwrap_or(start)
    }

    pub fn batch(&self, batch: usize) -> &[Block<D, N>] {
        &self.blocks[self.range(batch)]
    }
}
