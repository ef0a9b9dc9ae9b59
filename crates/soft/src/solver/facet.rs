//! A triangle or a segment against a convex piece that could come between its corners.

use super::contact::{Approach, Scene, Terms, eased};
use super::point::{Point, blend, edit, get, share_out};
use crate::tuning::{FACET_LIFE, FACET_SHARE, ROUGH};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_sibling::internal::{Piece, Plane, mix};

pub struct FacetContact {
    corners: [u32; 3],
    plane: Plane,
    /// Of the corners at its nearest place, if it may touch before the next review.
    shares: Option<[f32; 3]>,
    /// Where that place was when it was found.
    seen: Vec3,
    /// Whether it has had any. Then it is reviewed in every substep, since one that rests on an old place rocks about it.
    pub is_near: bool,
}

impl FacetContact {
    pub fn new(corners: [u32; 3], plane: Plane) -> Self {
        Self { corners, plane, shares: None, seen: Vec3::ZERO, is_near: false }
    }

    /// Finds whether it could touch in the next `ahead` substeps, other than by a corner, with its mover at `pace`.
    #[inline]
    pub fn review(&mut self, piece: &Piece, terms: &Terms, scene: &Scene<'_>, pace: [Vec3; 2], ahead: f32) {
        let (mover, clear) = (&scene.movers[terms.mover], 0.5 * (1.0 + FACET_SHARE) * terms.radius);
        let points = self.corners.map(|corner| get(scene.points, corner));
        let (first, drift) = (mover.local(points[0].position), |point: &Point| match mover.moves {
            true => point.shift - pace[0] - pace[1].cross(point.position - mover.centre),
            false => point.shift,
        });
        let may_cross = |plane: &Plane| {
            let normal = if mover.moves { mover.turn.rotate(plane.normal) } else { plane.normal };
            let lowest =
                |it: &Point| normal.dot(it.position - points[0].position) + (normal.dot(drift(it)) * ahead).lesser(0.0);
            let third = if terms.rope { f32::MAX } else { lowest(&points[2]) };
            plane.height(first) + lowest(&points[0]).lesser(lowest(&points[1])).lesser(third) < clear
        };
        self.shares = None;
        if !may_cross(&self.plane) {
            return;
        }
        let places = [first, mover.local(points[1].position), mover.local(points[2].position)];
        self.plane = piece.plane_at(mix(places, [1.0 / 3.0; 3]));
        if may_cross(&self.plane) {
            self.renew(piece, places, terms.radius);
            self.shares = self.shares.filter(|_| may_cross(&self.plane));
            self.is_near |= self.shares.is_some();
        }
    }

    fn renew(&mut self, piece: &Piece, places: [Vec3; 3], radius: f32) {
        let (shares, plane) = piece.plane_under(places);
        // One that is deep inside has no sure way out, and is left to its corners.
        (self.plane, self.seen) = (plane, mix(places, shares));
        self.shares = Some(shares).filter(|_| plane.height(self.seen) > -radius);
    }

    /// Gives how far it was pushed.
    #[inline(always)]
    pub fn solve(&mut self, piece: &Piece, terms: &Terms, scene: &mut Scene<'_>) -> f32 {
        if self.shares.is_none() {
            return 0.0;
        }
        let pushed = self.press(piece, terms, scene).unwrap_or_default();
        if terms.sensor { 0.0 } else { pushed.greater(self.prop_up(terms, scene)) }
    }

    /// Solves the contact at its nearest place.
    #[inline(always)]
    fn press(&mut self, piece: &Piece, terms: &Terms, scene: &mut Scene<'_>) -> Option<f32> {
        let measure = |contact: &Self, scene: &Scene<'_>| {
            let (shares, mover) = (contact.shares?, &scene.movers[terms.mover]);
            let point = blend(scene.points, contact.corners, shares);
            let approach =
                Approach::of(&point, mover.local(point.position), &contact.plane, FACET_SHARE * terms.radius, mover);
            (approach.last_gap() < 0.0).then_some((shares, point, approach))
        };
        let mut found = measure(self, scene)?;
        let mover = &scene.movers[terms.mover];
        if (mover.local(found.1.position) - self.seen).length() + found.2.motion.length() > FACET_LIFE * terms.radius {
            let is_gentle = found.2.gap > 0.0 && found.2.last_gap() > -FACET_SHARE * terms.radius;
            let ahead = if is_gentle { 1.0 } else { 0.0 };
            let place =
                |point: Point| mover.local(point.position + (point.shift - mover.shift_at(point.position)) * ahead);
            self.renew(piece, self.corners.map(|corner| place(get(scene.points, corner))), terms.radius);
            found = measure(self, scene)?;
        }
        let (shares, point, mut approach) = found;
        approach.gap = eased(approach.gap, terms.radius, scene.relief);
        let depth = approach.depth(&point, terms, scene.relief, scene.meetings)?;
        let push = approach.resist(&point, depth, terms, &mut scene.movers[terms.mover]);
        share_out(scene.points, self.corners, shares, push);
        scene.ballast.note(self.corners, push.dot(approach.normal));
        Some(depth)
    }

    /// A push at one place lets a facet tip, and in a hard blow it could tip right through the piece. It cannot while
    /// no corner sinks far behind the plane.
    #[inline(always)]
    fn prop_up(&self, terms: &Terms, scene: &mut Scene<'_>) -> f32 {
        let mut deepest = 0.0;
        for corner in self.corners.into_iter().filter(|_| self.shares.is_some()) {
            let (point, mover) = (get(scene.points, corner), &mut scene.movers[terms.mover]);
            let approach =
                Approach::of(&point, mover.local(point.position), &self.plane, FACET_SHARE * terms.radius, mover);
            let depth = approach.gap.lesser(0.0) - 2.0 * ROUGH * terms.radius - approach.last_gap();
            if depth > 0.0 {
                let push = approach.resist(&point, depth, terms, mover);
                edit(&mut scene.points[corner as usize], |point| point.push(push));
                scene.ballast.note([corner], push.dot(approach.normal));
                deepest = depth.greater(deepest);
            }
        }
        deepest
    }
}
