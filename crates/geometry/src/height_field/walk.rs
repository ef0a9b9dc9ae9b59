//! Finds a height field's triangles in a box or along a beam.

use super::{HeightField, TILE, grid, range_of};
use crate::tree::Beam;
use heft3d_math::Vector;
use heft3d_math::lanes::Real;

/// Boxes grow by this share of a cell, so that a ray along a grid line is offered the cells on both sides.
const PADDING: f64 = 1e-6;

/// Cells from the first to just before the second.
type Block = [[u32; 2]; 2];

impl HeightField {
    /// Offers `visit` the triangles whose cells' boxes meet the given one, in order.
    pub(crate) fn overlapping(&self, [low, high]: &[Vector; 2], mut visit: impl FnMut(u32)) {
        let cell = |corner: &Vector, pad: f64| {
            [0, 1].map(|axis| {
                let cells = f64::from(self.samples[axis] - 1);
                (corner[2 * axis] / self.spacing[axis] + 0.5 * cells + pad).within(0.0, cells) as u32
            })
        };
        for at @ [x, z] in grid(cell(low, -PADDING), cell(high, 1.0 + PADDING)) {
            let [bottom, top] = self.range_in([at, [x + 1, z + 1]]);
            if self.cell(at) != Self::HOLE && low.y <= f64::from(top) && high.y >= f64::from(bottom) {
                visit(self.first_triangle(at));
                visit(self.first_triangle(at) + 1);
            }
        }
    }

    /// As [`Tree::along`](crate::tree::Tree::along).
    pub(crate) fn along(&self, beam: &Beam, mut visit: impl FnMut(u32) -> f64) {
        self.descend([[0; 2], self.samples.map(|count| count - 1)], &mut { *beam }, &mut visit);
    }

    fn descend(&self, block @ [start, end]: Block, beam: &mut Beam, visit: &mut impl FnMut(u32) -> f64) {
        let ([bottom, top], pad) = (self.range_in(block), PADDING * self.spacing[0].greater(self.spacing[1]));
        if !beam
            .meets(&[self.place(start, bottom.into()).add_scalar(-pad), self.place(end, top.into()).add_scalar(pad)])
        {
            return;
        }
        let axis = usize::from(end[1] - start[1] > end[0] - start[0]);
        if end[axis] - start[axis] > 1 {
            let (mut halves, cut) = ([block; 2], start[axis] + (end[axis] - start[axis]).next_power_of_two() / 2);
            (halves[0][1][axis], halves[1][0][axis]) = (cut, cut);
            let near = usize::from(beam.direction[2 * axis] < 0.0);
            self.descend(halves[near], beam, visit);
            self.descend(halves[1 - near], beam, visit);
        } else if self.cell(start) != Self::HOLE {
            visit(self.first_triangle(start));
            beam.limit = visit(self.first_triangle(start) + 1);
        }
    }

    /// Bounds on a block's heights: exact for a cell, and looser for more.
    fn range_in(&self, [start, end]: Block) -> [f32; 2] {
        let corners = [start, [end[0], start[1]], [start[0], end[1]], end];
        match (end[0] - start[0]).max(end[1] - start[1]) {
            1 => range_of(corners.map(|at| self.sample(at))),
            2..=TILE => range_of(corners.into_iter().flat_map(|at| self.tiles[self.address(at).0].range)),
            _ => self.range,
        }
    }
}

impl Beam {
    fn meets(&self, [low, high]: &[Vector; 2]) -> bool {
        let (low, high, mut span) = (low - self.half - self.origin, high + self.half - self.origin, [0.0, self.limit]);
        for axis in 0..3 {
            let [a, b] = [low[axis], high[axis]].map(|side| side / self.direction[axis]);
            if self.direction[axis] != 0.0 {
                span = [span[0].greater(a.lesser(b)), span[1].lesser(a.greater(b))];
            } else if low[axis] > 0.0 || high[axis] < 0.0 {
                return false;
            }
        }
        span[0] <= span[1]
    }
}
