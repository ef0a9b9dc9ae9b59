//! Finds a height field's triangles in a box, near one or along a beam.

use super::{HeightField, TILE, grid, range_of};
use crate::tree::Beam;
use heft3d_math::Vector;
use heft3d_math::lanes::Real;

/// Boxes grow by this share of a cell, so that a ray along a grid line is offered the cells on both sides.
const PADDING: f64 = 1e-6;

/// A walk leaves one half waiting for each halving of either side.
const STACK: usize = 2 * HeightField::MAX_SAMPLES.ilog2() as usize + 2;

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
        let ([x0, z0], [x1, z1]) = (cell(low, -PADDING), cell(high, 1.0 + PADDING));
        let is_level_with = |block: Block| {
            let [bottom, top] = self.range_in(block);
            low.y <= f64::from(top) && high.y >= f64::from(bottom)
        };
        for [tile, z] in grid([x0 / TILE, z0], [x1.div_ceil(TILE), z1]) {
            let (start, end) = (x0.max(tile * TILE), x1.min((tile + 1) * TILE));
            if start < end && is_level_with([[start, z], [end, z + 1]]) {
                for x in
                    (start..end).filter(|&x| self.cell([x, z]) != Self::HOLE && is_level_with([[x, z], [x + 1, z + 1]]))
                {
                    visit(self.first_triangle([x, z]));
                    visit(self.first_triangle([x, z]) + 1);
                }
            }
        }
    }

    /// As [`Tree::along`](crate::tree::Tree::along).
    pub(crate) fn along(&self, beam: &Beam, visit: impl FnMut(u32) -> f64) {
        self.nearest_first(beam.limit, |bounds| beam.entry(bounds), visit);
    }

    /// As [`Tree::around`](crate::tree::Tree::around).
    pub(crate) fn around(&self, [low, high]: &[Vector; 2], range: f64, mut visit: impl FnMut(u32) -> f64) {
        let distance = |[from, to]: &[Vector; 2]| {
            Some((from - high).zip_map(&(low - to), |a, b| 0.0.greater(a.greater(b))).norm())
        };
        self.nearest_first(range.greater(0.0), distance, |triangle| visit(triangle).greater(0.0));
    }

    /// Halves the field down to its cells, leaving out each block whose box is farther off than the limit.
    fn nearest_first(
        &self,
        mut limit: f64,
        distance: impl Fn(&[Vector; 2]) -> Option<f64>,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        let pad = PADDING * self.spacing[0].greater(self.spacing[1]);
        let measured = |block @ [start, end]: Block| {
            let [bottom, top] = self.range_in(block).map(f64::from);
            (block, distance(&[self.place(start, bottom).add_scalar(-pad), self.place(end, top).add_scalar(pad)]))
        };
        let (mut stack, mut waiting) = ([measured([[0; 2], self.samples.map(|count| count - 1)]); STACK], 1);
        while waiting > 0 {
            waiting -= 1;
            let (block @ [start, end], entry) = stack[waiting];
            if !entry.is_some_and(|entry| entry <= limit) {
                continue;
            }
            let axis = usize::from(end[1] - start[1] > end[0] - start[0]);
            if end[axis] - start[axis] > 1 {
                let (mut halves, cut) = ([block; 2], start[axis] + (end[axis] - start[axis]).next_power_of_two() / 2);
                (halves[0][1][axis], halves[1][0][axis]) = (cut, cut);
                let [first, second] = halves.map(measured);
                [stack[waiting], stack[waiting + 1]] =
                    if first.1 < second.1 { [second, first] } else { [first, second] };
                waiting += 2;
            } else if self.cell(start) != Self::HOLE {
                visit(self.first_triangle(start));
                limit = visit(self.first_triangle(start) + 1);
            }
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
    /// How far along it meets a box.
    fn entry(&self, [low, high]: &[Vector; 2]) -> Option<f64> {
        let (low, high, mut span) = (low - self.half - self.origin, high + self.half - self.origin, [0.0, self.limit]);
        for axis in 0..3 {
            let [a, b] = [low[axis], high[axis]].map(|side| side / self.direction[axis]);
            if self.direction[axis] != 0.0 {
                span = [span[0].greater(a.lesser(b)), span[1].lesser(a.greater(b))];
            } else if low[axis] > 0.0 || high[axis] < 0.0 {
                return None;
            }
        }
        (span[0] <= span[1]).then_some(span[0])
    }
}
