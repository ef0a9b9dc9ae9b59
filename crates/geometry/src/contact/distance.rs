//! The closest points of two polytopes. Separating axes miss them when a vertex is nearest to a vertex or an edge.

use super::ContactPoint;
use crate::solid::closest;
use heft3d_math::lanes::Vec3;

/// The share of the distance to which it is found.
const CONVERGED: f64 = 1e-6;

/// The normal from `a` to `b` and their contact. Within `touching` of each other, the normal is `guess`.
///
/// `nearest` gives `a`'s highest and `b`'s lowest point along a direction; `guess` is the first that it is asked for.
pub(super) fn between(guess: Vec3, touching: f32, nearest: impl Fn(Vec3) -> [Vec3; 2]) -> (Vec3, ContactPoint) {
    let best = closest(&guess.widen(), CONVERGED, |direction| nearest(Vec3::narrow(direction)).map(Vec3::widen));
    let distance = best.gap.norm();
    let normal = if distance as f32 > touching { Vec3::narrow(&(best.gap / distance)) } else { guess };
    (normal, ContactPoint::on_b(Vec3::narrow(&best.on_b), normal, distance as f32, 0))
}
