//! Cuts one face down to the part that lies over another (Sutherland and Hodgman, 1974).

use super::ContactPoint;
use crate::Hull;
use crate::polytope::{Plane, Polytope};
use heft3d_math::lanes::{Real, Vec3};

/// A convex polygon. While it is being cut, each corner's feature names the two sides that meet there.
pub(super) struct Polygon {
    pub corners: Vec<ContactPoint>,
    spare: Vec<ContactPoint>,
}

/// A side is named by eight bits of index and this bit, which is set if a cut made it.
const CUT: u32 = 1 << 8;
const SIDE_BITS: u32 = 9;

impl Default for Polygon {
    fn default() -> Self {
        let room = || Vec::with_capacity(2 * Hull::MAX_VERTICES + 2);
        Self { corners: room(), spare: room() }
    }
}

/// The name of an uncut corner.
#[inline(always)]
pub(super) fn corner_name(index: u32) -> u32 {
    (index.wrapping_sub(1) % CUT) << SIDE_BITS | index
}

/// Whether a corner with this name is one of the first polygon's own.
pub(super) fn is_uncut(name: u32) -> bool {
    name & (CUT << SIDE_BITS | CUT) == 0
}

impl Polygon {
    #[inline(always)]
    pub fn start(&mut self, corners: impl Iterator<Item = Vec3>) {
        self.corners.clear();
        self.corners.extend(corners.enumerate().map(|(index, position)| ContactPoint {
            position,
            separation: 0.0,
            feature: corner_name(index as u32),
        }));
    }

    /// Keeps the part where `beyond` is not positive. `side` names the cut.
    #[inline(always)]
    pub fn cut(&mut self, side: usize, beyond: impl Fn(Vec3) -> f32) {
        let Some(&(mut from)) = self.corners.last() else { return };
        let (mut before, cut) = (beyond(from.position), CUT | side as u32);
        self.spare.clear();
        for &to in &self.corners {
            let after = beyond(to.position);
            if (before > 0.0) != (after > 0.0) {
                let position = from.position + (to.position - from.position) * (before / (before - after));
                let along = from.feature % (1 << SIDE_BITS);
                let feature = if after > 0.0 { along << SIDE_BITS | cut } else { cut << SIDE_BITS | along };
                self.spare.push(ContactPoint { position, separation: 0.0, feature });
            }
            if after <= 0.0 {
                self.spare.push(to);
            }
            (from, before) = (to, after);
        }
        std::mem::swap(&mut self.corners, &mut self.spare);
    }

    /// Cuts at the plane through `start` that faces `outward`, unless no corner is more than `slack` beyond it.
    ///
    /// The slack is what lets flush faces keep their own corners, and so their names, through small shifts.
    #[inline(always)]
    pub fn trim(&mut self, side: usize, start: Vec3, outward: Vec3, slack: f32) {
        let beyond = |point: Vec3| (point - start).dot(outward);
        let most = self.corners.iter().fold(0.0, |most: f32, corner| most.greater(beyond(corner.position)));
        if most * most > slack * slack * outward.length_squared() {
            self.cut(side, beyond);
        }
    }

    /// Trims to the prism over a face.
    #[inline(always)]
    pub fn trim_to_face(&mut self, solid: &Polytope<'_>, face: usize, slack: f32) {
        for (side, (start, outward)) in solid.rim(face).enumerate() {
            self.trim(side, start, outward, slack);
        }
    }

    /// Makes the corners into contacts with `plane`, their names mixed with `salt`, and gives the least separation.
    #[inline(always)]
    pub fn measure(&mut self, plane: Plane, salt: u32) -> f32 {
        let mut deepest = f32::INFINITY;
        for corner in &mut self.corners {
            let separation = plane.height(corner.position);
            *corner = ContactPoint::on_b(corner.position, plane.normal, separation, corner.feature ^ salt);
            deepest = deepest.lesser(separation);
        }
        deepest
    }
}
