//! What [`collide`](super::collide) answers with.

use super::clip::Polygon;
use super::{mesh, polytopes};
use heft3d_math::lanes::Vec3;
use std::fmt;
use std::ops::Deref;

/// One point of a [`Manifold`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ContactPoint {
    /// Midway between the surfaces, in `a`'s axes but measured from `b`'s origin.
    pub position: Vec3,
    /// The gap along the normal, negative in overlap.
    pub separation: f32,
    /// Below 2²⁴, and the same from step to step while the same vertices, edges and faces meet.
    pub feature: u32,
}

/// One to four points of contact that share a normal.
#[derive(Clone, Copy, Default)]
pub struct Manifold {
    /// Of unit length, from `a` to `b`, in `a`'s axes.
    pub normal: Vec3,
    count: u32,
    points: [ContactPoint; 4],
}

/// The manifolds of one pair, and the working space for finding them. Keep one for each thread.
pub struct Manifolds {
    list: [Manifold; Self::MAX],
    count: usize,
    pub(super) polygon: Polygon,
    pub(super) edges: Vec<polytopes::Arc>,
    pub(super) mesh: mesh::Scratch,
}

impl ContactPoint {
    /// The contact of a point on `b`'s surface.
    #[inline(always)]
    pub(super) fn on_b(point: Vec3, normal: Vec3, separation: f32, feature: u32) -> Self {
        Self { position: point - normal * (0.5 * separation), separation, feature }
    }
}

/// A 24-bit name for a pair of features. `kind` keeps the kinds of pair apart.
#[inline(always)]
pub(super) fn feature(kind: u32, first: usize, second: usize) -> u32 {
    let mixed = (first as u32).wrapping_mul(0x85eb_ca6b) ^ ((second as u32) << 3 | kind);
    mixed.wrapping_mul(0x9e37_79b1) >> 8
}

impl Manifold {
    /// The points, in no particular order.
    #[inline]
    pub fn points(&self) -> &[ContactPoint] {
        &self.points[..self.count as usize]
    }

    /// Takes those of up to four `points` that are within `margin`, and tells whether there are any.
    #[inline(always)]
    fn set(&mut self, normal: Vec3, points: impl IntoIterator<Item = ContactPoint>, margin: f32) -> bool {
        let mut count = 0;
        for point in points {
            self.points[count % 4] = point;
            count += usize::from(point.separation <= margin);
        }
        (self.normal, self.count) = (normal, count as u32);
        count > 0
    }

    #[inline(always)]
    pub(super) fn points_mut(&mut self) -> &mut [ContactPoint] {
        &mut self.points[..self.count as usize]
    }
}

impl Manifolds {
    /// The most manifolds that a pair can have.
    pub const MAX: usize = 8;

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.count = 0;
    }

    /// Adds a manifold of those of up to four `points` that are within `margin`, if there are any.
    #[inline(always)]
    pub(super) fn add(&mut self, normal: Vec3, points: impl IntoIterator<Item = ContactPoint>, margin: f32) {
        self.count += usize::from(self.list[self.count].set(normal, points, margin));
    }

    /// Adds a manifold of the best four corners of the working polygon.
    #[inline(always)]
    pub(super) fn add_polygon(&mut self, normal: Vec3, limits: super::Limits) {
        if self.polygon.len() > 4 {
            self.polygon.retain(|corner| corner.separation <= limits.margin);
        }
        if self.polygon.len() > 4 {
            let best = super::reduce::to_four(&self.polygon, normal, limits.slop);
            self.add(normal, best.into_iter().flatten(), limits.margin);
        } else {
            self.count += usize::from(self.list[self.count].set(normal, self.polygon.iter().copied(), limits.margin));
        }
    }

    #[inline(always)]
    pub(super) fn first_mut(&mut self) -> Option<&mut Manifold> {
        self.list[..self.count].first_mut()
    }

    /// Moves every point.
    #[inline(always)]
    pub(super) fn shift(&mut self, by: Vec3) {
        for manifold in &mut self.list[..self.count] {
            manifold.points_mut().iter_mut().for_each(|point| point.position += by);
        }
    }
}

impl Default for Manifolds {
    fn default() -> Self {
        Self {
            list: Default::default(),
            count: 0,
            polygon: Polygon::default(),
            edges: Vec::with_capacity(3 * crate::Hull::MAX_VERTICES),
            mesh: mesh::Scratch::default(),
        }
    }
}

impl Deref for Manifolds {
    type Target = [Manifold];

    #[inline]
    fn deref(&self) -> &[Manifold] {
        &self.list[..self.count]
    }
}

impl PartialEq for Manifold {
    fn eq(&self, other: &Self) -> bool {
        self.normal == other.normal && self.points() == other.points()
    }
}

impl fmt::Debug for Manifold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Manifold").field("normal", &self.normal).field("points", &self.points()).finish()
    }
}

impl fmt::Debug for Manifolds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
