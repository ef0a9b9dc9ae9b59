//! Chooses the four points that best stand for many.

use super::ContactPoint;
use heft3d_math::lanes::{Real, Vec3};

/// A later point must beat an earlier one by this factor, so that rounding cannot flip a tie between steps.
const HYSTERESIS: f32 = 1.02;

/// How much a point that is still far off counts, beside one that touches.
const FAR_WEIGHT: f32 = 1.0 / 256.0;

/// Keeps at most four of `points`: one as deep as any within half of `slop`, and then those that add the most area.
///
/// Points that add nothing go too, so a line keeps its ends and a cluster keeps one.
pub(super) fn to_four(points: &mut Vec<ContactPoint>, normal: Vec3, slop: f32) {
    let Some(&any) = points.first() else { return };
    let deepest = points.iter().fold(any.separation, |least, point| least.lesser(point.separation));
    let touching = deepest.greater(0.0) + 2.0 * slop;
    let best = |least: f32, gain: &dyn Fn(Vec3) -> f32| {
        let (mut most, mut found) = (0.0, None);
        for point in points.iter() {
            let gain = gain(point.position);
            let score = if point.separation <= touching { gain } else { gain * FAR_WEIGHT };
            if gain > least && score > most {
                (most, found) = (score * HYSTERESIS, Some(*point));
            }
        }
        found
    };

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
    let mut kept = [Some(first), best(slop * slop, &|p| (p - a).cross(normal).length_squared()), None, None];
    if let Some(ContactPoint { position: b, .. }) = kept[1] {
        let (left, least) = (normal.cross(b - a), slop * (b - a).length());
        kept[2] = best(least, &|p| (p - a).dot(left).abs());
        kept[3] = match kept[2] {
            Some(ContactPoint { position: c, .. }) => {
                let up = if (c - a).dot(left) > 0.0 { normal } else { -normal };
                let [ab, bc, ca] = [(b - a).cross(up), (c - b).cross(up), (a - c).cross(up)];
                best(least, &|p| (p - a).dot(ab).greater((p - b).dot(bc)).greater((p - c).dot(ca)))
            }
            // All lie on a line, which may go on behind the deepest.
            None => best(least, &|p| (a - p).dot(left.cross(normal))),
        };
    }
    points.clear();
    points.extend(kept.into_iter().flatten());
}
