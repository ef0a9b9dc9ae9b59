//! Collides shapes where they will meet.

use super::tolerance::{ALIGNED, Size, TOUCHING};
use super::{Limits, Manifold, Manifolds, Meeting, PairCache, convex, mesh};
use crate::cast;
use crate::net::Net;
use heft3d_math::Pose;
use heft3d_math::lanes::{Real, Vec3};

/// The most advances towards an impact. A flat hit takes one; a graze past a corner takes several.
const ROUNDS: usize = 12;

impl Manifold {
    /// How far through it `travel` would go.
    fn overshoot(&self, travel: Vec3) -> f32 {
        -self.normal.dot(travel) - self.separation()
    }

    fn is_touching(&self) -> bool {
        self.separation() <= TOUCHING
    }
}

impl Meeting<'_> {
    fn pose_after(&self, moved: Vec3) -> Pose {
        Pose::from_parts((self.b_in_a.translation.vector + moved.widen()).into(), self.b_in_a.rotation)
    }

    /// The plane that parts two convex shapes is always reached before they meet, so each round moves up to it.
    #[inline]
    pub(super) fn on_convex(&self, out: &mut Manifolds, cache: &mut PairCache) {
        let (margin, mut moved) = (self.margin + self.travel.length(), Vec3::ZERO);
        convex::collide(&self.a.0, &self.b.0, &self.b_in_a, margin, cache, out);
        for _ in 0..ROUNDS {
            let (left, [manifold]) = (self.travel - moved, &*out.latest()) else { break };
            if manifold.is_touching() || manifold.overshoot(left) <= 0.0 {
                break;
            }
            moved += left * (manifold.separation() / -manifold.normal.dot(left));
            out.retain(|_| false);
            convex::collide(&self.a.0, &self.b.0, &self.pose_after(moved), margin, cache, out);
            out.latest().iter_mut().for_each(|manifold| manifold.moved = moved);
            out.clearance = 0.0;
        }
    }

    /// Triangles hide each other, so their planes prove nothing. The shape is cast along what it already touches.
    pub(super) fn on_triangles(&self, net: Net<'_>, out: &mut Manifolds) {
        let size = Size::of(&self.b.0);
        // While one end of a long shape touches, the other comes down.
        let (slop, reach) = (Limits::new(size, 0.0).slop, |travel: Vec3| {
            self.margin + travel.length().lesser(2.0 * size.long - size.thin)
        });
        mesh::collide(net, &self.b.0, &self.b_in_a, reach(self.travel), out);

        let (mut lift, mut path) = (Vec3::ZERO, self.travel);
        for &manifold in out.latest().iter().filter(|manifold| manifold.is_touching()) {
            lift += manifold.normal * (2.0 * TOUCHING + manifold.overshoot(lift)).greater(0.0);
            path -= manifold.normal * manifold.normal.dot(path).lesser(0.0);
        }
        let is_ahead = |manifold: &Manifold, by: f32| !manifold.is_touching() && manifold.overshoot(path) > by;
        if path.length() <= size.thin && !out.latest().iter().any(|manifold| is_ahead(manifold, slop)) {
            return;
        }
        out.retain(|manifold| !is_ahead(manifold, 0.0));
        let direction = path.widen().normalize();
        let Some(hit) = cast(self.a, self.b, &self.pose_after(lift), &direction, path.length().into()) else { return };

        let (moved, held) = (Vec3::narrow(&(direction * hit.distance)), out.latest().len());
        mesh::collide(net, &self.b.0, &self.pose_after(moved), reach(path - moved) + lift.length(), out);
        out.clearance = 0.0;
        for index in (held..out.latest().len()).rev() {
            let (earlier, [manifold, ..]) = out.latest().split_at_mut(index) else { continue };
            let repeats = |old: &Manifold| old.is_touching() && old.normal.dot(manifold.normal) > ALIGNED;
            let is_needed =
                !earlier[..held].iter().any(repeats) && manifold.overshoot(path - moved) > -TOUCHING - lift.length();
            manifold.moved = moved;
            if !is_needed {
                out.remove(index);
            }
        }
    }
}
