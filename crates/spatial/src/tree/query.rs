//! Searches by box and by ray.

use super::Tree;
use super::node::{Child, Nodes, Place};
use crate::Aabb;
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use std::array::from_fn;
use std::hint::select_unpredictable;

/// The most branches of one level that a query holds at a time.
const BATCH: usize = 32;

/// A ray enters each box early by this factor, which covers the rounding of the slab test many times over.
const EARLY: f32 = 1.0 - 2e-6;

/// A cast leaves at most one child waiting on each level, and no tree is this tall.
const STACK: usize = 128;

impl<S: Nodes> Tree<S> {
    /// Calls `visit` once with the payload of each box that overlaps or touches `bounds`.
    #[inline]
    pub fn query(&self, bounds: &Aabb, mut visit: impl FnMut(u32)) {
        let Some(root) = self.root().filter(|root| root.bounds.overlaps(bounds)) else { return };
        if root.is_leaf() {
            return visit(root.value);
        }
        self.query_below(&mut [root.index(); BATCH], 1, &Window::new(bounds), &mut visit);
    }

    /// Searches the first `count` of `branches` a level at a time, so that the CPU reads and tests many nodes at once.
    fn query_below(&self, branches: &mut [u32; BATCH], mut count: usize, window: &Window, visit: &mut impl FnMut(u32)) {
        let (mut next, mut payloads) = ([0; BATCH], [0; BATCH]);
        let (mut level, mut next) = (branches, &mut next);
        while count > 0 {
            if count > BATCH / 2 {
                next[..BATCH / 2].copy_from_slice(&level[BATCH / 2..]);
                self.query_below(next, count - BATCH / 2, window, visit);
                count = BATCH / 2;
            }
            let (mut next_count, mut hits) = (0, 0);
            for &branch in &level[..count] {
                for child in &self.0.get(branch).children {
                    // To write always and count sometimes spares a jump that no CPU predicts.
                    let overlaps = window.overlaps(&child.bounds);
                    (next[next_count % BATCH], payloads[hits % BATCH]) = (child.index(), child.value);
                    next_count += usize::from(overlaps & !child.is_leaf());
                    hits += usize::from(overlaps & child.is_leaf());
                }
            }
            payloads[..hits].iter().for_each(|&payload| visit(payload));
            (level, next, count) = (next, level, next_count);
        }
    }

    /// Calls `visit` for each box that `origin + t * direction` touches with `0 ≤ t ≤ limit`, near branches first.
    ///
    /// The limit starts at `max_distance`. `visit` is given a payload and the limit, and returns the new limit: the
    /// same to go on, the `t` of a hit to look only for others as near, or a negative number to stop. A box that the
    /// ray misses by a rounding error may be visited too. A ray that is not finite touches nothing.
    pub fn cast_ray(&self, origin: &Vector, direction: &Vector, max_distance: f64, visit: impl FnMut(u32, f64) -> f64) {
        self.cast_box(&[*origin; 2], direction, max_distance, visit);
    }

    /// As [`cast_ray`](Self::cast_ray), for a box that moves, given by its lowest and its highest corner.
    #[inline]
    pub fn cast_box(
        &self,
        [low, high]: &[Vector; 2],
        direction: &Vector,
        max_distance: f64,
        mut visit: impl FnMut(u32, f64) -> f64,
    ) {
        let finite = low.iter().chain(high).chain(direction).all(|component| component.is_finite());
        let Some(root) = self.root().filter(|_| finite) else { return };
        let speed = direction.iter().fold(f64::MIN_POSITIVE, |most, part| most.greater(part.abs()));
        let beam = Beam::new(Aabb::around(low, high), &(direction / speed));
        let scaled = |limit: f64| if limit >= 0.0 { ((limit * speed) as f32).lesser(f32::MAX) } else { -1.0 };
        let (mut limit, mut reach) = (max_distance, scaled(max_distance));
        let (mut stack, mut waiting) = ([(root, 0.0); STACK], 0);
        let (mut child, mut entry) = (root, beam.entries([root; 2], reach)[0]);
        loop {
            if entry <= reach {
                if !child.is_leaf() {
                    let [a, b] = &self.0.get(child.index()).children;
                    let [to_a, to_b] = beam.entries([a, b], reach);
                    let [near, far] = select_unpredictable(to_b < to_a, [b, a], [a, b]);
                    stack[waiting % STACK] = (far, to_a.greater(to_b));
                    waiting += usize::from(to_a.greater(to_b) <= reach);
                    (child, entry) = (near, to_a.lesser(to_b));
                    continue;
                }
                limit = visit(child.value, limit);
                reach = scaled(limit);
            }
            let Some(last) = waiting.checked_sub(1) else { return };
            ((child, entry), waiting) = (stack[last % STACK], last);
        }
    }

    #[inline(always)]
    fn root(&self) -> Option<&Child> {
        (!self.is_empty()).then(|| self.child(Place::ROOT))
    }
}

/// A query box, padded so that a test is two vector comparisons with a stored box's first and last four numbers.
struct Window {
    ceiling: [f32; 4],
    floor: [f32; 4],
}

impl Window {
    #[inline(always)]
    fn new(Aabb { min, max }: &Aabb) -> Self {
        Self { ceiling: [max.x, max.y, max.z, f32::INFINITY], floor: [f32::NEG_INFINITY, min.x, min.y, min.z] }
    }

    #[inline(always)]
    fn overlaps(&self, Aabb { min, max }: &Aabb) -> bool {
        let (low, high) = ([min.x, min.y, min.z, max.x], [min.z, max.x, max.y, max.z]);
        (0..4).fold(true, |all, i| all & (low[i] <= self.ceiling[i]) & (self.floor[i] <= high[i]))
    }
}

/// A moving box, rounded outwards.
struct Beam {
    /// For each axis, its face that leads and the one that trails,
    faces: [[f32; 2]; 3],
    /// and where the faces that they meet are among a box's six numbers.
    sides: [[usize; 2]; 3],
    inverse: [f32; 3],
}

impl Beam {
    /// `direction` has no part above one.
    #[inline(always)]
    fn new(bounds: Aabb, direction: &Vector) -> Self {
        let (low, high) = (bounds.min.to_array(), bounds.max.to_array());
        let inverse = from_fn(|axis| 1.0 / direction[axis] as f32);
        let falls = inverse.map(|inverse: f32| inverse < 0.0);
        Self {
            faces: from_fn(|i| if falls[i] { [low[i], high[i]] } else { [high[i], low[i]] }),
            sides: from_fn(|i| if falls[i] { [i + 3, i] } else { [i, i + 3] }),
            inverse,
        }
    }

    /// When it enters each of two children, or infinity if not by `limit`.
    #[inline(always)]
    fn entries(&self, children: [&Child; 2], limit: f32) -> [f32; 2] {
        let numbers =
            children.map(|&Child { bounds: Aabb { min, max }, .. }| [min.x, min.y, min.z, max.x, max.y, max.z]);
        let (mut entries, mut exits) = ([0.0_f32; 2], [limit; 2]);
        for axis in 0..3 {
            let reach = |child: usize, end: usize| {
                (numbers[child][self.sides[axis][end].min(5)] - self.faces[axis][end]) * self.inverse[axis]
            };
            // A ray that runs along a face gives 0 × ∞, a NaN that `greater` and `lesser` pass over.
            entries = from_fn(|child| reach(child, 0).greater(entries[child]));
            exits = from_fn(|child| reach(child, 1).lesser(exits[child]));
        }
        from_fn(|child| {
            let entry = entries[child] * EARLY;
            select_unpredictable(entry <= exits[child], entry, f32::INFINITY)
        })
    }
}
