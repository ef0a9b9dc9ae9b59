//! Chooses the four points that best stand for many.

use super::ContactPoint;
use heft3d_math::lanes::{Real, Vec3};
use std::hint::select_unpredictable;

/// A later point must beat an earlier one by this factor, so that rounding cannot flip a tie between steps.
const HYSTERESIS: f32 = 1.02;

/// How much a point that is still far off counts, beside one that touches.
const FAR_WEIGHT: f32 = 1.0 / 256.0;

/// At most four of `points`: one as deep as any within half of `slop`, and then those that add the most area.
///
/// Points that add nothing go too, so a line keeps its ends and a cluster keeps one.
pub(super) fn to_four(points: &[ContactPoint], normal: Vec3, slop: f32) -> [Option<ContactPoint>; 4] {
    let Some(&any) = points.first() else { return [None; 4] };
    let deepest = points.iter().fold(any.separation, |least, point| least.lesser(point.separation));
    let pool = Pool { points, touching: deepest.greater(0.0) + 2.0 * slop };

    // On a level face depth is noise, so the first point is the farthest in a direction that favours no axis.
    let tangent = normal.perpendicular();
    let skew = tangent + normal.cross(tangent) * 0.618;
    let (mut first, mut farthest) = (any, f32::NEG_INFINITY);
    for point in points.iter().filter(|point| point.separation <= deepest + 0.5 * slop) {
        if point.position.dot(skew) > farthest {
            (first, farthest) = (*point, point.position.dot(skew));
        }
    }
    let a = first.position;
    let mut kept = [Some(first), pool.best(slop * slop, |p| (p - a).cross(normal).length_squared()), None, None];
    if let Some(ContactPoint { position: b, .. }) = kept[1] {
        let (left, least) = (normal.cross(b - a), slop * (b - a).length());
        kept[2] = pool.best(least, |p| (p - a).dot(left).abs());
        if let Some(ContactPoint { position: c, .. }) = kept[2] {
            let up = if (c - a).dot(left) > 0.0 { normal } else { -normal };
            let [ab, bc, ca] = [(b - a).cross(up), (c - b).cross(up), (a - c).cross(up)];
            kept[3] = pool.best(least, |p| (p - a).dot(ab).greater((p - b).dot(bc)).greater((p - c).dot(ca)));
        } else {
            // All lie on a line, which may go on behind the deepest, and past the last that touches.
            let along = left.cross(normal);
            (kept[2], kept[3]) = (pool.best(least, |p| (p - b).dot(along)), pool.best(least, |p| (a - p).dot(along)));
        }
    }
    kept
}

struct Pool<'a> {
    points: &'a [ContactPoint],
    /// The greatest separation that counts in full.
    touching: f32,
}

impl Pool<'_> {
    /// The point with the most gain, if any has more than `least`.
    #[inline(always)]
    fn best(&self, least: f32, gain: impl Fn(Vec3) -> f32) -> Option<ContactPoint> {
        let (mut most, mut found) = (0.0, usize::MAX);
        for (index, point) in self.points.iter().enumerate() {
            let gain = gain(point.position);
            let score = gain * if point.separation <= self.touching { 1.0 } else { FAR_WEIGHT };
            let wins = (gain > least) & (score > most);
            (most, found) = select_unpredictable(wins, (score * HYSTERESIS, index), (most, found));
        }
        self.points.get(found).copied()
    }
}
