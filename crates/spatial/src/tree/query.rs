//! Searches by box and by ray.

use super::Tree;
use super::node::{Child, Nodes, Place};
use crate::Aabb;
use heft3d_math::Vector;
use heft3d_math::lanes::Real;

/// The most branches of one level that a query holds at a time.
const BATCH: usize = 32;

/// A ray enters each box early by this factor, which covers the rounding of the slab test many times over.
const EARLY: f64 = 1.0 - 1e-14;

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
        visit: impl FnMut(u32, f64) -> f64,
    ) {
        let finite = low.iter().chain(high).chain(direction).all(|component| component.is_finite());
        let Some(root) = self.root().filter(|_| finite) else { return };
        let (corners, inverse) = ([(*low).into(), (*high).into()], direction.map(|component| 1.0 / component).into());
        let mut cast = Cast { nodes: &self.0, corners, inverse, limit: max_distance, visit };
        cast.enter(root, cast.entry(&root.bounds));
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

struct Cast<'a, S, F> {
    nodes: &'a S,
    corners: [[f64; 3]; 2],
    inverse: [f64; 3],
    limit: f64,
    visit: F,
}

impl<S: Nodes, F: FnMut(u32, f64) -> f64> Cast<'_, S, F> {
    /// The `t` at which the ray enters `bounds`, if it ever does.
    #[inline(always)]
    fn entry(&self, bounds: &Aabb) -> Option<f64> {
        let (min, max) = (bounds.min.to_array(), bounds.max.to_array());
        let (mut entry, mut exit) = (0.0, f64::MAX);
        for axis in 0..3 {
            let (below, above) =
                (f64::from(min[axis]) - self.corners[1][axis], f64::from(max[axis]) - self.corners[0][axis]);
            let (near, far) = if self.inverse[axis] < 0.0 { (above, below) } else { (below, above) };
            let reach = |gap: f64| gap * self.inverse[axis];
            // A ray that runs along a face gives 0 × ∞, a NaN that `greater` and `lesser` pass over.
            (entry, exit) = (reach(near).greater(entry), reach(far).lesser(exit));
        }
        Some(entry * EARLY).filter(|&entry| entry <= exit)
    }

    #[inline(always)]
    fn enter(&mut self, child: &Child, entry: Option<f64>) {
        if entry.is_some_and(|entry| entry <= self.limit) {
            if child.is_leaf() {
                self.limit = (self.visit)(child.value, self.limit);
            } else {
                self.open(child.index());
            }
        }
    }

    fn open(&mut self, branch: u32) {
        let children = &self.nodes.get(branch).children;
        let entries = [self.entry(&children[0].bounds), self.entry(&children[1].bounds)];
        let near = usize::from(entries[1] < entries[0]);
        self.enter(&children[near], entries[near]);
        self.enter(&children[1 - near], entries[1 - near]);
    }
}
