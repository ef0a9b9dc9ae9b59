//! The order in which nodes are eliminated, and the blocks that this fills in.

use crate::id::NONE;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// Least degree first (Tinney and Walker, 1967), with each link's child before its parent.
#[derive(Default)]
pub struct Plan {
    order: Vec<u32>,
    places: Vec<Place>,
    /// For each node in turn, its neighbours that go after it, rising. Each has a block.
    later: Vec<u32>,
    /// Scratch: each node's neighbours, among them some that have gone.
    neighbours: Vec<Vec<u32>>,
    ready: BinaryHeap<Reverse<(u32, u32)>>,
}

#[derive(Clone, Default)]
struct Place {
    /// `NONE` until it has gone.
    rank: u32,
    blocks: Range<usize>,
    degree: u32,
    /// Its links' children that have not gone.
    waiting: u32,
}

impl Plan {
    /// Tells whether the sum of the squares of the nodes' degrees, as each goes, is within `budget`.
    ///
    /// Edges to nodes beyond `count` are left out. Each node that has a parent must have an edge to it.
    pub fn make(
        &mut self,
        count: usize,
        edges: impl Iterator<Item = [u32; 2]>,
        parent_of: impl Fn(u32) -> Option<u32>,
        mut budget: usize,
    ) -> bool {
        self.connect(count, edges);
        (0..count as u32).filter_map(&parent_of).for_each(|parent| self.places[parent as usize].waiting += 1);
        (0..count as u32).for_each(|node| self.offer(node));
        while let Some(Reverse((degree, node))) = self.ready.pop() {
            let place = &self.places[node as usize];
            if place.rank != NONE || place.degree != degree {
                continue;
            }
            let Some(left) = budget.checked_sub((degree as usize).saturating_mul(degree as usize)) else {
                return false;
            };
            budget = left;
            parent_of(node).into_iter().for_each(|parent| self.places[parent as usize].waiting -= 1);
            self.eliminate(node);
        }
        self.order.len() == count
    }

    fn connect(&mut self, count: usize, edges: impl Iterator<Item = [u32; 2]>) {
        self.order.clear();
        self.later.clear();
        self.ready.clear();
        self.neighbours.resize_with(count.max(self.neighbours.len()), Vec::new);
        self.neighbours[..count].iter_mut().for_each(Vec::clear);
        for [a, b] in edges.filter(|edge| edge.iter().all(|&node| (node as usize) < count)) {
            self.neighbours[a as usize].push(b);
            self.neighbours[b as usize].push(a);
        }
        self.places.clear();
        self.places.extend(self.neighbours[..count].iter_mut().map(|neighbours| {
            neighbours.sort_unstable();
            neighbours.dedup();
            Place { rank: NONE, degree: neighbours.len() as u32, ..Place::default() }
        }));
    }

    fn offer(&mut self, node: u32) {
        let Place { degree, waiting, .. } = self.places[node as usize];
        self.ready.extend((waiting == 0).then_some(Reverse((degree, node))));
    }

    /// Takes a node out, and joins its neighbours to each other.
    fn eliminate(&mut self, node: u32) {
        let first = self.later.len();
        self.later
            .extend(self.neighbours[node as usize].iter().filter(|&&other| self.places[other as usize].rank == NONE));
        self.later[first..].sort_unstable();
        let blocks = first..self.later.len();
        self.places[node as usize] =
            Place { rank: self.order.len() as u32, blocks: blocks.clone(), ..Place::default() };
        self.order.push(node);
        for at in blocks.clone() {
            let a = self.later[at] as usize;
            for b in self.later[at + 1..].iter().map(|&b| b as usize) {
                let (few, many) = if self.neighbours[a].len() <= self.neighbours[b].len() { (a, b) } else { (b, a) };
                if !self.neighbours[few].contains(&(many as u32)) {
                    for (from, to) in [(a, b), (b, a)] {
                        self.neighbours[from].push(to as u32);
                        self.places[from].degree += 1;
                    }
                }
            }
            self.places[a].degree -= 1;
            self.offer(a as u32);
        }
    }

    pub fn order(&self) -> &[u32] {
        &self.order
    }

    pub fn blocks(&self) -> usize {
        self.later.len()
    }

    /// Each block of a node, with the neighbour that it couples it to.
    #[inline]
    pub fn later(&self, node: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.places[node].blocks.clone().map(|block| (block, self.later[block] as usize))
    }

    /// The block between two neighbours, and whether its rows are the first's.
    #[inline]
    pub fn block(&self, a: usize, b: usize) -> (usize, bool) {
        let forward = self.places[a].rank < self.places[b].rank;
        let (blocks, other) = if forward { (&self.places[a].blocks, b) } else { (&self.places[b].blocks, a) };
        (blocks.start + self.later[blocks.clone()].partition_point(|&node| (node as usize) < other), forward)
    }
}
