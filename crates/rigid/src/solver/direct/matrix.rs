//! The system in 6 × 6 blocks, and its Cholesky factors. No inverse is formed, as that would lose the light bodies.

use super::link::Link;
use super::plan::Plan;
use crate::joint::{Gradient, Six};
use heft3d_math::lanes::Real;
use std::array;

/// A pivot that elimination has shrunk below this share of its size is rounding noise.
const LEAST_PIVOT: f64 = 1e-14;

/// By rows.
pub type Block = [Six; 6];

#[inline]
pub fn times(rows: &[Six], vector: &Six) -> Six {
    let mut product = Six::zeros();
    rows.iter().enumerate().for_each(|(i, row)| product[i] = row.dot(vector));
    product
}

/// The transpose of `rows`, times as many parts of `vector`.
#[inline]
fn blend(rows: &[Six], vector: &Six) -> Six {
    rows.iter().zip(vector).fold(Six::zeros(), |sum, (row, &part)| sum + row * part)
}

#[inline]
fn add_outer(block: &mut Block, column: &Six, row: &Six, weight: f64) {
    block.iter_mut().zip(column).for_each(|(sum, &part)| *sum += row * (part * weight));
}

fn transposed(block: &Block) -> Block {
    array::from_fn(|i| Six::from_fn(|j, _| block[j][i]))
}

fn add(sum: &mut Block, block: &Block) {
    sum.iter_mut().zip(block).for_each(|(sum, row)| *sum += row);
}

/// The lower triangle L of a block L Lᵀ, with the inverses of its diagonal.
#[derive(Clone, Default)]
struct Triangle {
    rows: Block,
    size: usize,
}

impl Triangle {
    fn of(mut rows: Block, size: usize) -> Self {
        for i in 0..size {
            for j in 0..=i {
                let left = (0..j).fold(rows[i][j], |left, k| left - rows[i][k] * rows[j][k]);
                rows[i][j] =
                    if j < i { left * rows[j][j] } else { 1.0 / left.greater(LEAST_PIVOT * rows[i][i].abs()).sqrt() };
            }
        }
        Self { rows, size }
    }

    /// Replaces `parts`, which are numbers or rows, by L⁻¹ times them.
    #[inline]
    fn forward<T: Copy + std::ops::Sub<Output = T> + std::ops::Mul<f64, Output = T>>(&self, parts: &mut [T]) {
        for i in 0..self.size {
            parts[i] = (0..i).fold(parts[i], |left, j| left - parts[j] * self.rows[i][j]) * self.rows[i][i];
        }
    }

    #[inline]
    fn backward(&self, parts: &mut Six) {
        for i in (0..self.size).rev() {
            parts[i] = (i + 1..self.size).fold(parts[i], |left, j| left - parts[j] * self.rows[j][i]) * self.rows[i][i];
        }
    }
}

#[derive(Default)]
pub struct System {
    /// By node. Factoring leaves each as it was when its node went.
    diagonal: Vec<Block>,
    /// The same for the plan's blocks.
    couplings: Vec<Block>,
    triangles: Vec<Triangle>,
    /// Each coupling, for the node's own unknowns, times the inverse of its triangle.
    reduced: Vec<Block>,
}

impl System {
    pub fn reset(&mut self, plan: &Plan, masses: impl Iterator<Item = Block>) {
        self.diagonal.clear();
        self.diagonal.extend(masses);
        self.couplings.clear();
        self.couplings.resize(plan.blocks(), Block::default());
        self.triangles.resize(self.diagonal.len(), Triangle::default());
        self.reduced.resize(plan.blocks(), Block::default());
    }

    /// Adds a row. Nodes beyond the system's cannot move.
    pub fn add(&mut self, plan: &Plan, nodes: [u32; 2], Gradient(parts): &Gradient, weight: f64) {
        let [a, b] = nodes.map(|node| node as usize);
        for (node, part) in [a, b].into_iter().zip(parts) {
            self.diagonal.get_mut(node).into_iter().for_each(|block| add_outer(block, part, part, weight));
        }
        if a.max(b) < self.diagonal.len() {
            let (block, forward) = plan.block(a, b);
            add_outer(&mut self.couplings[block], &parts[usize::from(!forward)], &parts[usize::from(forward)], weight);
        }
    }

    /// Adds a row that is in two halves, whose nodes may be shared.
    pub fn add_tie(&mut self, plan: &Plan, halves: [([u32; 2], &Gradient); 2], weight: f64) {
        let count = self.diagonal.len();
        let ends = halves.into_iter().flat_map(|(nodes, gradient)| nodes.into_iter().zip(&gradient.0));
        let ends = ends.map(|(node, part)| (node as usize, part)).filter(|&(node, _)| node < count);
        for (a, left) in ends.clone() {
            for (b, right) in ends.clone() {
                match (a != b).then(|| plan.block(a, b)) {
                    None => add_outer(&mut self.diagonal[a], left, right, weight),
                    Some((block, true)) => add_outer(&mut self.couplings[block], left, right, weight),
                    Some((_, false)) => {}
                }
            }
        }
    }

    pub fn factor(&mut self, plan: &Plan, links: &[Option<Link>]) {
        for node in plan.order().iter().map(|&node| node as usize) {
            plan.later(node).for_each(|(block, _)| self.reduced[block] = self.couplings[block]);
            let triangle = match &links[node] {
                Some(link) => self.substitute(plan, node, link),
                None => Triangle::of(self.diagonal[node], 6),
            };
            plan.later(node).for_each(|(block, _)| triangle.forward(&mut self.reduced[block]));
            for (at, (first, a)) in plan.later(node).enumerate() {
                for (second, b) in plan.later(node).skip(at) {
                    let (sum, [left, right]) = match (a != b).then(|| plan.block(a, b)) {
                        None => (&mut self.diagonal[a], [first, second]),
                        Some((block, true)) => (&mut self.couplings[block], [first, second]),
                        Some((block, false)) => (&mut self.couplings[block], [second, first]),
                    };
                    (0..triangle.size)
                        .for_each(|i| add_outer(sum, &self.reduced[left][i], &self.reduced[right][i], -1.0));
                }
            }
            self.triangles[node] = triangle;
        }
    }

    /// Writes a child's velocity as X v + S u, for its parent's v and the joint's u. All that acts on the child then
    /// acts on the parent through X, and the unknowns that are left are u.
    fn substitute(&mut self, plan: &Plan, node: usize, link: &Link) -> Triangle {
        let (own, parent, motions) = (self.diagonal[node], link.parent as usize, link.motions());
        let times_x = |block: &Block| block.map(|row| link.relay(&row));
        if parent < self.diagonal.len() {
            let to_parent = plan.block(node, parent).0;
            add(&mut self.reduced[to_parent], &times_x(&own));
            add(&mut self.diagonal[parent], &transposed(&times_x(&transposed(&self.reduced[to_parent]))));
            for (block, other) in plan.later(node) {
                let relayed = times_x(&transposed(&self.couplings[block]));
                match (other != parent).then(|| plan.block(other, parent)) {
                    None => add(&mut self.diagonal[parent], &relayed),
                    Some((block, true)) => add(&mut self.couplings[block], &relayed),
                    Some((block, false)) => add(&mut self.couplings[block], &transposed(&relayed)),
                }
            }
        }
        let project = |block: &Block| -> Block {
            array::from_fn(|i| motions.get(i).map_or(Six::zeros(), |motion| blend(block, motion)))
        };
        plan.later(node).for_each(|(block, _)| self.reduced[block] = project(&self.reduced[block]));
        Triangle::of(project(&own).map(|row| times(motions, &row)), motions.len())
    }

    /// Replaces impulses by the changes in velocity that they make. Each child must change by its `offsets` too.
    pub fn solve(&self, plan: &Plan, links: &[Option<Link>], offsets: &[Six], vector: &mut [Six]) {
        for node in plan.order().iter().map(|&node| node as usize) {
            let (mut own, triangle) = (vector[node], &self.triangles[node]);
            if let Some(link) = &links[node] {
                own -= times(&self.diagonal[node], &offsets[node]);
                plan.later(node)
                    .for_each(|(block, other)| vector[other] -= blend(&self.couplings[block], &offsets[node]));
                vector.get_mut(link.parent as usize).into_iter().for_each(|parent| *parent += link.relay(&own));
                own = times(link.motions(), &own);
            }
            triangle.forward(own.as_mut_slice());
            plan.later(node)
                .for_each(|(block, other)| vector[other] -= blend(&self.reduced[block][..triangle.size], &own));
            vector[node] = own;
        }
        for node in plan.order().iter().rev().map(|&node| node as usize) {
            let (mut own, triangle) = (vector[node], &self.triangles[node]);
            plan.later(node)
                .for_each(|(block, other)| own -= times(&self.reduced[block][..triangle.size], &vector[other]));
            triangle.backward(&mut own);
            if let Some(link) = &links[node] {
                let carried = vector.get(link.parent as usize).map_or(Six::zeros(), |parent| link.carry(parent));
                own = blend(link.motions(), &own) + carried + offsets[node];
            }
            vector[node] = own;
        }
    }
}
