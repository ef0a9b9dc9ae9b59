//! Finds what has lost its support.
//!
//! The search goes from piece to piece, a chunk at a time and not a cell. It starts beside what has changed, heads for
//! the nearest anchor, and stops there or at any piece already known to be held. So it costs the way to an anchor, or the
//! size of what falls.

use crate::block::{At, Block};
use crate::cells::Change;
use crate::chunk::Chunk;
use crate::grid::Grid;
use crate::limits::CHUNK;
use crate::{Cell, Cells};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::Arc;

/// A chunk, and one of its pieces.
type Node = (At, u16);

fn sides(chunk: At) -> impl Iterator<Item = (At, usize, bool)> {
    (0..6).map(move |side| {
        let (mut other, axis, is_above) = (chunk, side / 2, side % 2 == 1);
        other[axis] += if is_above { 1 } else { -1 };
        (other, axis, is_above)
    })
}

impl Grid {
    fn nodes_of(&self, chunk: At) -> impl Iterator<Item = Node> + use<> {
        (0..self.built.get(chunk).map_or(0, |built| built.pieces.len())).map(move |piece| (chunk, piece))
    }

    /// Offers each piece of the next chunks that a piece touches, at least once.
    fn each_neighbour(&self, (chunk, piece): Node, mut visit: impl FnMut(Node)) {
        let look = |at: At| self.cells.chunks.get(at).zip(self.built.get(at).map(|built| &built.pieces));
        let Some((cells, pieces)) = look(chunk) else { return };
        for (other, axis, is_above) in sides(chunk) {
            let Some((their_cells, theirs)) = look(other) else { continue };
            let (mut face, level) = (Chunk::WHOLE, if is_above { CHUNK - 1 } else { 0 });
            (face.low[axis], face.high[axis]) = (level, level);
            let own = face.places().filter(|&at| cells.has(at) && pieces.of_cell(at) == piece);
            let across = own.map(|mut at| {
                at[axis] = CHUNK - 1 - level;
                at
            });
            let touched = across.filter(|&at| their_cells.has(at)).take(if theirs.len() == 1 { 1 } else { usize::MAX });
            touched.for_each(|at| visit((other, theirs.of_cell(at))));
        }
    }

    /// The sets of pieces that no anchor holds, of those in or beside the unsettled chunks.
    fn islands(&self, has_anchors: bool) -> Vec<Vec<Node>> {
        let anchors: Vec<Block> =
            self.properties.anchors().filter(|_| has_anchors).map(|it| it.coarser(CHUNK)).collect();
        let rank = |node: Node| Reverse((anchors.iter().map(|anchor| anchor.distance(node.0)).min(), node));
        let is_anchored = |(chunk, piece): Node| {
            has_anchors && self.built.get(chunk).is_some_and(|built| built.pieces.anchored[usize::from(piece)])
        };
        let near = self.unsettled.iter().flat_map(|&chunk| sides(chunk).map(|side| side.0).chain([chunk]));
        // The search that reached each piece. One that meets another's is held, as an island has no neighbours.
        let (mut reached, mut islands) = (BTreeMap::new(), Vec::new());
        for (search, seed) in near.flat_map(|chunk| self.nodes_of(chunk)).enumerate() {
            if *reached.entry(seed).or_insert(search) != search {
                continue;
            }
            let (mut frontier, mut found, mut is_held) = (BinaryHeap::from([rank(seed)]), Vec::new(), false);
            while let Some(Reverse((_, node))) = frontier.pop().filter(|_| !is_held) {
                found.push(node);
                is_held = is_anchored(node);
                if !is_held {
                    self.each_neighbour(node, |next| match reached.get(&next) {
                        Some(&by) => is_held |= by != search,
                        None => {
                            reached.insert(next, search);
                            frontier.push(rank(next));
                        }
                    });
                }
            }
            islands.extend((!is_held).then_some(found));
        }
        islands
    }

    fn cells_of(&self, island: &[Node]) -> Cells {
        let mut cells = Cells::default();
        for &(at, piece) in island {
            let Some((chunk, built)) = self.cells.chunks.get(at).zip(self.built.get(at)) else { continue };
            if built.pieces.len() == 1 {
                cells.put(at, Some(Arc::clone(chunk)));
            } else {
                cells.write(at, chunk.cells().filter(|&(at, _)| built.pieces.of_cell(at) == piece), &mut drop);
            }
        }
        cells
    }

    fn weight_of(&self, cells: &Cells) -> f64 {
        cells.iter().map(|(_, cell)| self.properties.density_of(cell.material) * f64::from(cell.fill)).sum()
    }

    /// Each set of cells that must leave it.
    pub fn loose_cells(&mut self, is_dynamic: bool) -> Vec<Cells> {
        self.unsettled.sort_unstable();
        self.unsettled.dedup();
        if is_dynamic {
            // What was added far from the rest must be weighed against that.
            self.unsettled.extend(self.built.iter().map(|(at, _)| at));
        }
        let islands = self.islands(!is_dynamic);
        if is_dynamic && islands.len() < 2 {
            return Vec::new();
        }
        let mut loose: Vec<Cells> = islands.iter().map(|island| self.cells_of(island)).collect();
        if is_dynamic {
            let weights = loose.iter().map(|cells| self.weight_of(cells)).enumerate().rev();
            weights.max_by(|a, b| a.1.total_cmp(&b.1)).into_iter().for_each(|(heaviest, _)| _ = loose.remove(heaviest));
        }
        loose
    }

    /// Clears those cells, and tells of each chunk once.
    pub fn shed(&mut self, loose: &[Cells]) -> Vec<Change> {
        let mut changes = BTreeMap::<At, Change>::new();
        for (at, chunk) in loose.iter().flat_map(|cells| cells.chunks.iter()) {
            self.cells.write(at, chunk.cells().map(|(at, _)| (at, Cell::EMPTY)), &mut |change| {
                changes.entry(at).and_modify(|all| all.within = all.within.union(&change.within)).or_insert(change);
            });
        }
        changes.into_values().collect()
    }
}
