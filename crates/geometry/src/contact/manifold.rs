//! What [`collide`](super::collide) answers with.

use super::clip::Polygon;
use super::frame::Frame;
use super::{mesh, polytopes};
use heft3d_math::Pose;
use heft3d_math::lanes::{Real, Vec3};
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
    /// How far `b` had been moved, in `a`'s axes, where it was found.
    pub moved: Vec3,
    /// The part or the deepest triangle of each shape, as in a [`ShapeHit`](crate::ShapeHit).
    pub parts: [Option<u32>; 2],
    count: u32,
    points: [ContactPoint; 4],
}

/// The manifolds of one pair, and the working space for finding them. Keep one for each thread.
pub struct Manifolds {
    list: Vec<Manifold>,
    base: usize,
    pub(super) clearance: f32,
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

    /// The least separation of its points.
    #[inline]
    pub fn separation(&self) -> f32 {
        self.points().iter().fold(f32::MAX, |least, point| least.lesser(point.separation))
    }

    /// Those of up to four `points` that are within `margin`, if there are any.
    #[inline(always)]
    fn of(normal: Vec3, points: impl IntoIterator<Item = ContactPoint>, margin: f32) -> Option<Self> {
        let mut manifold = Self { normal, ..Self::default() };
        for point in points {
            manifold.points[manifold.count as usize % 4] = point;
            manifold.count += u32::from(point.separation <= margin);
        }
        (manifold.count > 0).then_some(manifold)
    }

    #[inline(always)]
    pub(super) fn points_mut(&mut self) -> &mut [ContactPoint] {
        &mut self.points[..self.count as usize]
    }
}

impl Manifolds {
    /// A distance that the shapes are at least apart, as far as that came to light. Otherwise it is zero.
    #[inline]
    #[doc(hidden)]
    pub fn clearance(&self) -> f32 {
        self.clearance
    }
}

/// The routines add to the list, and change only what has been added since it was last set [apart](Self::apart).
impl Manifolds {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.list.clear();
        (self.base, self.clearance) = (0, 0.0);
    }

    /// Answers that the shapes are out of reach, and at least this far apart.
    #[inline(always)]
    pub(super) fn clear_by(&mut self, clearance: f32) {
        self.clearance = clearance;
    }

    /// Hides the manifolds so far from `work`.
    #[inline(always)]
    pub(super) fn apart(&mut self, work: impl FnOnce(&mut Self)) {
        let base = std::mem::replace(&mut self.base, self.list.len());
        work(self);
        self.base = base;
    }

    #[inline(always)]
    pub(super) fn latest(&mut self) -> &mut [Manifold] {
        &mut self.list[self.base..]
    }

    pub(super) fn retain(&mut self, keep: impl Fn(&Manifold) -> bool) {
        self.list.extract_if(self.base.., |manifold| !keep(manifold)).for_each(drop);
    }

    pub(super) fn remove(&mut self, index: usize) {
        self.list.remove(self.base + index);
    }

    /// Adds a manifold of those of up to four `points` that are within `margin`, if there are any.
    #[inline(always)]
    pub(super) fn add(&mut self, normal: Vec3, points: impl IntoIterator<Item = ContactPoint>, margin: f32) {
        self.list.extend(Manifold::of(normal, points, margin));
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
            self.list.extend(Manifold::of(normal, self.polygon.iter().copied(), limits.margin));
        }
    }

    /// Moves every point.
    #[inline(always)]
    pub(super) fn shift(&mut self, by: Vec3) {
        for manifold in self.latest() {
            manifold.points_mut().iter_mut().for_each(|point| point.position += by);
        }
    }

    /// Makes the manifolds of `b` with `a` into those of `a` with `b`.
    #[inline]
    pub(super) fn turn_round(&mut self, b_in_a: &Pose) {
        for manifold in self.latest() {
            let (turn, moved) =
                (Frame::new(&b_in_a.rotation, -Vec3::narrow(&b_in_a.translation.vector)), manifold.moved);
            (manifold.normal, manifold.moved) = (-turn.turn(manifold.normal), -turn.turn(moved));
            manifold.parts.reverse();
            manifold.points_mut().iter_mut().for_each(|point| point.position = turn.place(point.position + moved));
        }
    }
}

impl Default for Manifolds {
    fn default() -> Self {
        Self {
            list: Vec::with_capacity(64),
            base: 0,
            clearance: 0.0,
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
        &self.list
    }
}

impl PartialEq for Manifold {
    fn eq(&self, other: &Self) -> bool {
        (self.normal, self.moved, self.parts, self.points()) == (other.normal, other.moved, other.parts, other.points())
    }
}

impl fmt::Debug for Manifold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Manifold")
            .field("normal", &self.normal)
            .field("moved", &self.moved)
            .field("parts", &self.parts)
            .field("points", &self.points())
            .finish()
    }
}

impl fmt::Debug for Manifolds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
