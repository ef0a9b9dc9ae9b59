//! Searches by ray.
//!
//! A walk down a binary tree waits for each node before it knows the next. So the nearest few branches are opened
//! together: the CPU reads and tests them side by side.

use super::Tree;
use super::node::{HEADER, Node, Nodes, Tag};
use crate::Aabb;
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use std::array::from_fn;
use std::hint::select_unpredictable;

/// A ray enters each box early by this factor, which covers the rounding of the slab test many times over.
const EARLY: f32 = 1.0 - 2e-6;

/// Branches that are opened together.
const WIDTH: usize = 2;

/// The children that can wait in one call. A search that meets more goes on in another.
const STACK: usize = 32;

impl<S: Nodes> Tree<S> {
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
        let mut beam = Beam::new(Aabb::around(low, high), &(direction / speed));
        let scaled = |limit: f64| if limit >= 0.0 { ((limit * speed) as f32).lesser(f32::MAX) } else { -1.0 };
        let mut limit = max_distance;
        beam.reach = scaled(limit);
        let mut visit = |payload| {
            limit = visit(payload, limit);
            scaled(limit)
        };
        if beam.entries(self.0.get(HEADER))[0] <= beam.reach {
            if root.tag.is_leaf() {
                visit(root.tag.value);
            } else {
                self.cast_below(root.tag, &mut beam, &mut visit);
            }
        }
    }

    /// `visit` answers each payload with the beam's new reach.
    fn cast_below(&self, branch: Tag, beam: &mut Beam, visit: &mut impl FnMut(u32) -> f32) {
        // The nearest child is last. The first `WIDTH` places stand for no child, and are never written.
        let (mut stack, mut entries, mut end) = ([Tag::leaf(HEADER, 0); STACK], [f32::INFINITY; STACK], WIDTH + 1);
        (stack[WIDTH], entries[WIDTH]) = (branch, 0.0);
        loop {
            let first = (end - WIDTH).min(STACK - WIDTH);
            let mut opened = [[(branch, 0.0); 2]; WIDTH];
            for (lane, opened) in opened.iter_mut().enumerate() {
                *opened = self.open(stack[first + lane], entries[first + lane], beam);
            }
            end = WIDTH.max(first);
            for &(child, entry) in opened.as_flattened() {
                // To write always and count sometimes spares a jump that no CPU predicts.
                (stack[end % STACK], entries[end % STACK]) = (child, entry);
                end += usize::from(entry <= beam.reach);
            }
            loop {
                if end == WIDTH {
                    return;
                }
                let child = stack[(end - 1) % STACK];
                if entries[(end - 1) % STACK] <= beam.reach {
                    if child.is_leaf() {
                        beam.reach = visit(child.value);
                    } else if end + WIDTH <= STACK {
                        break;
                    } else {
                        self.cast_below(child, beam, visit);
                    }
                }
                end -= 1;
            }
        }
    }

    /// A branch's children and when the beam enters them, the nearer last. A leaf stands for itself.
    #[inline(always)]
    fn open(&self, child: Tag, entry: f32, beam: &Beam) -> [(Tag, f32); 2] {
        let node = self.0.get(select_unpredictable(child.is_leaf(), HEADER, child.index()));
        let [a, b] = beam.entries(node);
        let near = usize::from(b < a);
        let opened = [(node.tags[1 - near], a.greater(b)), (node.tags[near], a.lesser(b))];
        // Integers are chosen without a jump, where floats may not be.
        let unless_leaf = |own: f32, other: f32| {
            f32::from_bits(select_unpredictable(child.is_leaf(), own.to_bits(), other.to_bits()))
        };
        [
            (opened[0].0, unless_leaf(f32::INFINITY, opened[0].1)),
            (select_unpredictable(child.is_leaf(), child, opened[1].0), unless_leaf(entry, opened[1].1)),
        ]
    }
}

/// A moving box, rounded outwards.
struct Beam {
    /// For each axis, the faces of its own that meet a node's, with the same signs and those that it meets first in
    /// front,
    faces: [[f32; 4]; 3],
    /// whether those are the node's high ones,
    falls: [bool; 3],
    /// and the time that it takes for a metre.
    paces: [[f32; 4]; 3],
    /// How far it still has to look.
    reach: f32,
}

impl Beam {
    /// `direction` has no part above one.
    #[inline(always)]
    fn new(bounds: Aabb, direction: &Vector) -> Self {
        let (low, high, inverse) =
            (bounds.min.to_array(), bounds.max.to_array(), from_fn(|i| 1.0 / direction[i] as f32));
        let falls = inverse.map(|inverse: f32| inverse < 0.0);
        let faces = from_fn(|i| {
            let [leads, trails] = [falls[i], !falls[i]].map(|end| [high[i], -low[i]][usize::from(end)]);
            [leads, leads, trails, trails]
        });
        Self { faces, falls, paces: inverse.map(|inverse| [inverse.abs(); 4]), reach: 0.0 }
    }

    /// When it enters each child, or infinity if that is out of reach.
    #[inline(always)]
    fn entries(&self, node: &Node) -> [f32; 2] {
        // Both entries, and both exits negated.
        let mut times = [0.0, 0.0, -self.reach, -self.reach];
        for (axis, sides) in node.faces.iter().enumerate() {
            let ([a, b], [c, d]) = (sides[usize::from(self.falls[axis])], sides[usize::from(!self.falls[axis])]);
            // A ray that runs along a face gives 0 × ∞, a NaN that `greater` passes over.
            times = from_fn(|i| (([a, b, c, d][i] - self.faces[axis][i]) * self.paces[axis][i]).greater(times[i]));
        }
        from_fn(|child| {
            let entry = times[child] * EARLY;
            select_unpredictable(entry <= -times[child + 2], entry, f32::INFINITY)
        })
    }
}
