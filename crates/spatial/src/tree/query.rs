//! Searches by box and by ray.

use super::Tree;
use super::node::{Child, Nodes, Place};
use crate::Aabb;
use heft3d_math::Vector;
use heft3d_math::lanes::Real;

/// More than the height of any tree: one that leans as far as it may needs over 2³⁰ leaves to grow so tall.
pub(super) const MAX_HEIGHT: usize = 112;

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
        let (mut pending, mut count) = ([0; MAX_HEIGHT], 1);
        pending[0] = root.index();
        while count > 0 {
            count -= 1;
            for child in &self.0.get(pending[count]).children {
                let overlaps = child.bounds.overlaps(bounds);
                // Pushing always and counting sometimes spares a branch that no CPU predicts.
                pending[count] = child.index();
                count += usize::from(overlaps & !child.is_leaf());
                if overlaps & child.is_leaf() {
                    visit(child.value);
                }
            }
        }
    }

    /// Calls `visit` for each box that `origin + t * direction` touches with `0 ≤ t ≤ limit`, near branches first.
    ///
    /// The limit starts at `max_distance`. `visit` is given a payload and the limit, and returns the new limit: the
    /// same to go on, the `t` of a hit to look only for others as near, or a negative number to stop. A box that the
    /// ray misses by a rounding error may be visited too. A ray that is not finite touches nothing.
    pub fn cast_ray(&self, origin: &Vector, direction: &Vector, max_distance: f64, visit: impl FnMut(u32, f64) -> f64) {
        let finite = origin.iter().chain(direction).all(|component| component.is_finite());
        let Some(root) = self.root().filter(|_| finite) else { return };
        let (origin, inverse) = ((*origin).into(), direction.map(|component| 1.0 / component).into());
        let mut cast = Cast { nodes: &self.0, origin, inverse, limit: max_distance, visit };
        cast.enter(root, cast.entry(&root.bounds));
    }

    #[inline(always)]
    fn root(&self) -> Option<&Child> {
        (!self.is_empty()).then(|| self.child(Place::ROOT))
    }
}

struct Cast<'a, S, F> {
    nodes: &'a S,
    origin: [f64; 3],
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
            let reach = |face: f32| (f64::from(face) - self.origin[axis]) * self.inverse[axis];
            let (near, far) = if self.inverse[axis] < 0.0 { (max[axis], min[axis]) } else { (min[axis], max[axis]) };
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
