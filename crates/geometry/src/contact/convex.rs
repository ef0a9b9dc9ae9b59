//! Picks the routine for two convex shapes, or for a plane and one.

use super::frame::Frame;
use super::segment::Round;
use super::tolerance::{Limits, Size};
use super::{Manifolds, PairCache, boxes, plane, polytopes, round_polytope, rounds, smooth};
use crate::polytope::{Cuboid, Polytope};
use crate::shape::Kind;
use crate::solid::Solid;
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Matrix, Pose, Vector};

/// Shapes further apart in size than this are worked on near the smaller one.
const SIZE_RATIO: f32 = 8.0;

/// Adds at most one manifold.
#[inline]
pub(super) fn collide(a: &Kind, b: &Kind, b_in_a: &Pose, margin: f32, cache: &mut PairCache, out: &mut Manifolds) {
    let is_smooth = |kind: &Kind| matches!(kind, Kind::Frustum(_) | Kind::TaperedCapsule(_) | Kind::Rounded(_));
    match (a, b) {
        (Kind::Plane, _) => plane::collide(b, b_in_a, margin, out),
        _ if is_smooth(a) || is_smooth(b) => smooth::collide(a, b, b_in_a, margin, cache, out),
        (&Kind::Sphere { radius }, _) => round_first(a, (0.0, radius), b, b_in_a, margin, cache, out),
        (&Kind::Capsule { half_height, radius }, _) => {
            round_first(a, (half_height, radius), b, b_in_a, margin, cache, out);
        }
        (_, Kind::Cuboid { .. } | Kind::Hull(_)) if Size::of(b).long > SIZE_RATIO * Size::of(a).long => {
            swapped(a, b, b_in_a, margin, cache, out);
        }
        _ => polytope_first(a, b, b_in_a, margin, cache, out),
    }
}

#[inline(always)]
fn round_first(
    a: &Kind,
    sizes: (f64, f64),
    b: &Kind,
    b_in_a: &Pose,
    margin: f32,
    cache: &mut PairCache,
    out: &mut Manifolds,
) {
    match *b {
        Kind::Sphere { radius } => rounds::collide(sizes, (0.0, radius), b_in_a, margin, out),
        Kind::Capsule { half_height, radius } => rounds::collide(sizes, (half_height, radius), b_in_a, margin, out),
        _ => swapped(a, b, b_in_a, margin, cache, out),
    }
}

/// Collides the box or hull `b` with `a`, and turns the answer round.
fn swapped(a: &Kind, b: &Kind, b_in_a: &Pose, margin: f32, cache: &mut PairCache, out: &mut Manifolds) {
    polytope_first(b, a, &b_in_a.inverse(), margin, cache, out);
    out.turn_round(b_in_a);
}

/// Collides the box or hull `a` with any convex `b`.
fn polytope_first(a: &Kind, b: &Kind, b_in_a: &Pose, margin: f32, cache: &mut PairCache, out: &mut Manifolds) {
    if let (Kind::Cuboid { half }, &Kind::Sphere { radius }) = (a, b) {
        return round_polytope::box_and_sphere(half, &b_in_a.translation.vector, radius, margin, out);
    }
    let (size, arm) = (Size::of(b), centre_arm(b, b_in_a));
    let limits = Limits::new(Size::of(a).lesser(size), margin);
    let centre = b_in_a.translation.vector + arm;
    let cuboid;
    let (solid, offset) = match a {
        Kind::Cuboid { half } => {
            let (half, offset) = nearby_part(half, &centre, size, margin);
            if let Kind::Cuboid { half: other } = b {
                let frame = Frame::new(&b_in_a.rotation, offset);
                boxes::collide(half, Vec3::narrow(other), &frame, limits, cache, out);
                return out.shift(-offset);
            }
            cuboid = Cuboid::new(half);
            (cuboid.polytope(), offset)
        }
        Kind::Hull(hull) => (hull.polytope(), Vec3::narrow(&(centre - hull.mass.centre))),
        _ => return,
    };
    let frame = Frame::new(&b_in_a.rotation, offset);
    match Convex::of(b, &frame, &mut None) {
        Some(Convex::Round(round)) => round_polytope::collide(&solid, &round, limits, cache, out),
        Some(Convex::Polytope(other)) => polytopes::collide(&solid, &other, &frame, limits, cache, out),
        Some(Convex::Smooth(_)) | None => {}
    }
    out.shift(Vec3::narrow(&arm) - offset);
}

/// The half extents of the part of a box that a shape at `centre` could meet, and that centre seen from the part's.
#[inline(always)]
fn nearby_part(half: &Vector, centre: &Vector, size: Size, margin: f32) -> (Vec3, Vec3) {
    let whole = Vec3::narrow(half);
    if whole.x.greater(whole.y).greater(whole.z) <= SIZE_RATIO * size.long {
        return (whole, Vec3::narrow(centre));
    }
    let (low, high) = (Vec3::narrow(&(-half - centre)), Vec3::narrow(&(half - centre)));
    // The cuts lie beyond the shortest way out of the box, so no contact is ever with a cut.
    let inside = high.lesser(-low);
    let room = Vec3::all(4.0 * size.long + 2.0 * margin + inside.x.lesser(inside.y).lesser(inside.z).greater(0.0));
    let (low, high) = (low.greater(high.lesser(Vec3::ZERO) - room), high.lesser(low.greater(Vec3::ZERO) + room));
    ((high - low) * 0.5, (high + low) * -0.5)
}

/// From `b`'s origin to its centre, in `a`'s axes.
#[inline(always)]
pub(super) fn centre_arm(b: &Kind, b_in_a: &Pose) -> Vector {
    match b {
        Kind::Hull(hull) => b_in_a.rotation * hull.mass.centre,
        Kind::Rounded(rounded) => {
            b_in_a.rotation * Solid::of(&rounded.core.0).map_or(Vector::zeros(), |core| core.centre())
        }
        _ => Vector::zeros(),
    }
}

/// The three families of convex shape.
pub(super) enum Convex<'a> {
    /// Already placed.
    Round(Round),
    /// In its own frame.
    Polytope(Polytope<'a>),
    /// Already placed.
    Smooth(Solid<'a>),
}

impl<'a> Convex<'a> {
    /// The least of `direction · x` over the shape, for a direction of this `length` and a `frame` at the origin.
    #[inline(always)]
    pub fn lowest(&self, frame: &Frame, direction: Vec3, length: f32) -> f32 {
        match self {
            Self::Round(round) => -round.ends[0].dot(direction).abs() - round.radius * length,
            Self::Polytope(solid) => solid.lowest(frame.turn_back(direction)),
            Self::Smooth(solid) => {
                Vec3::narrow(&solid.support(&-direction.widen())).dot(direction) - solid.radius as f32 * length
            }
        }
    }

    #[inline(always)]
    pub fn of(kind: &'a Kind, frame: &Frame, storage: &'a mut Option<Cuboid>) -> Option<Self> {
        match kind {
            &Kind::Sphere { radius } => Some(Self::Round(Round::new(frame, 0.0, radius))),
            &Kind::Capsule { half_height, radius } => Some(Self::Round(Round::new(frame, half_height, radius))),
            Kind::Cuboid { half } => Some(Self::Polytope(storage.insert(Cuboid::new(Vec3::narrow(half))).polytope())),
            Kind::Hull(hull) => Some(Self::Polytope(hull.polytope())),
            _ => {
                let turn = Matrix::from_columns(&frame.axes.map(Vec3::widen));
                let solid = Solid { turn, ..Solid::of(kind)? };
                Some(Self::Smooth(solid.shifted(&(frame.origin.widen() - solid.centre()))))
            }
        }
    }
}
