//! Shapes that move in a straight line, by conservative advancement (Mirtich, 1996).
//!
//! The plane that parts two convex pieces is always reached before they meet, so each round moves up to it.

use crate::shape::{Kind, Shape};
use crate::solid::{Gap, Solid};
use crate::tree::Beam;
use crate::{ShapeHit, proximity};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};

/// A flat hit takes one round, and a graze past a curve halves its distance with each.
const ROUNDS: usize = 64;
/// Pieces meet at this share of the thinner one's thickness.
const TOUCH: f64 = 1e-7;
/// A path whose sine to the surface is less than this runs along it.
const LEVEL: f64 = 1e-9;

/// Where `b` first meets `a` as it moves from `b_in_a` along the unit `direction`, all in `a`'s frame.
///
/// Shapes that touch or overlap from the start meet at distance zero, unless the move takes them apart or along each
/// other.
pub fn cast(a: &Shape, b: &Shape, b_in_a: &Pose, direction: &Vector, max_distance: f64) -> Option<ShapeHit> {
    match (&a.0, &b.0) {
        (Kind::Plane, Kind::Plane) => {
            let near = proximity(a, b, b_in_a, f64::INFINITY).filter(|_| direction.y < -LEVEL)?;
            let distance = near.distance.greater(0.0) / -direction.y;
            let hit =
                ShapeHit { distance, point: near.points[1] + direction * distance, normal: near.normal, part: None };
            Some(hit).filter(|_| distance <= max_distance)
        }
        (_, Kind::Plane) => {
            let a_in_b = b_in_a.inverse();
            let (distance, gap, [_, part]) =
                first_meeting(b, a, &a_in_b, &(a_in_b.rotation * -direction), max_distance)?;
            let point = b_in_a.rotation * gap.on_b + b_in_a.translation.vector + direction * distance;
            Some(ShapeHit { distance, point, normal: b_in_a.rotation * -gap.normal, part })
        }
        _ => {
            let (distance, gap, [part, _]) = first_meeting(a, b, b_in_a, direction, max_distance)?;
            Some(ShapeHit { distance, point: gap.on_a(), normal: gap.normal, part })
        }
    }
}

type Meeting = (f64, Gap, [Option<u32>; 2]);

fn first_meeting(a: &Shape, b: &Shape, b_in_a: &Pose, direction: &Vector, max_distance: f64) -> Option<Meeting> {
    let mut best: Option<Meeting> = None;
    b.pieces_near(a, b_in_a, max_distance, &mut |mover| {
        let ([low, high], limit) = (mover.solid.bounds(), best.map_or(max_distance, |best| best.0));
        let beam = Beam { origin: (low + high) * 0.5, direction: *direction, half: (high - low) * 0.5, limit };
        a.pieces_along(&beam, &mut |target| {
            let (limit, parts) = (best.map_or(limit, |best| best.0), [target.part, mover.part]);
            if let Some((distance, gap)) = cast_solid(&target.solid, &mover.solid, direction, limit)
                && best.is_none_or(|best| (distance, parts) < (best.0, best.2))
            {
                best = Some((distance, gap, parts));
            }
            best.map_or(limit, |best| best.0)
        });
        best.map_or(limit, |best| best.0)
    });
    best
}

/// How far `b` moves before it meets `a`, and their gap there.
pub(crate) fn cast_solid(a: &Solid<'_>, b: &Solid<'_>, direction: &Vector, limit: f64) -> Option<(f64, Gap)> {
    let (mut distance, mut guess) = (0.0, None);
    let rounding = 1e-14 * (a.centre().abs().sum() + b.centre().abs().sum());
    for round in 1..=ROUNDS {
        let gap = a.gap(&b.shifted(&(direction * distance)), guess, f64::INFINITY);
        let closing = Some(-gap.normal.dot(direction)).filter(|&closing| closing > LEVEL)?;
        if gap.distance <= TOUCH * a.scale(b) + rounding || round == ROUNDS {
            return Some((distance, gap));
        }
        distance = Some(distance + gap.distance / closing).filter(|&distance| distance <= limit)?;
        guess = Some(gap.normal);
    }
    None
}
