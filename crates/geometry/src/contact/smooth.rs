//! Any convex pair with a cylinder, a cone, a tapered capsule or a rounded shape in it.
//!
//! The signed distance gives the normal, and what each shape presents along it is clipped to the other.

use super::clip::Polygon;
use super::manifold::feature;
use super::segment::alongside;
use super::tolerance::{ALIGNED, Size};
use super::{ContactPoint, Limits, Manifolds, PairCache, reduce};
use crate::shape::Kind;
use crate::solid::{Facet, Gap, Solid, unit_or_zero};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Pose, Vector};

/// A face that is turned from the normal by more than 60° bears nothing.
const FACING: f64 = 0.5;

/// Equal faces are common, so rounding must not decide which of two is the larger.
const CLEARLY_LARGER: f64 = 1.01;

pub(super) fn collide(a: &Kind, b: &Kind, b_in_a: &Pose, margin: f32, cache: &mut PairCache, out: &mut Manifolds) {
    let limits = Limits::new(Size::of(a).lesser(Size::of(b)), margin);
    let (Some(a), Some(b)) = (Solid::of(a), Solid::of(b)) else { return };
    let (a, b) =
        (a.shifted(&-b_in_a.translation.vector), b.moved(&Pose::from_parts(Default::default(), b_in_a.rotation)));
    let gap = a.gap(&b, cache.direction(), margin.into());
    cache.set_direction(&gap.normal);
    if gap.distance <= f64::from(margin) {
        let normal = contacts(&a.near(&b), &b.near(&a), &gap, limits, &mut out.polygon);
        out.polygon.retain(|point| point.separation <= margin);
        out.add(normal, reduce::to_four(&out.polygon, normal, limits.slop).into_iter().flatten(), margin);
    }
}

/// Leaves the contacts in `polygon`, and gives their normal: a face's, if that is nearly as good as the gap's own.
pub(super) fn contacts(a: &Solid<'_>, b: &Solid<'_>, gap: &Gap, limits: Limits, polygon: &mut Polygon) -> Vec3 {
    let faces = [a.facing(&gap.normal, b), b.facing(&-gap.normal, a).map(|normal| -normal)];
    let is_near = |face: &Vector| *face != gap.normal && face.dot(&gap.normal) > f64::from(ALIGNED);
    for normal in faces.into_iter().flatten().filter(is_near).chain([gap.normal]) {
        let deepest = clip(a, b, &normal, limits.slop, polygon);
        if limits.confirms(a.gap_along(b, &normal) as f32, deepest) {
            return Vec3::narrow(&normal);
        }
    }
    let normal = Vec3::narrow(&gap.normal);
    polygon.fill([ContactPoint::on_b(Vec3::narrow(&gap.on_b), normal, gap.distance as f32, 0)].into_iter());
    normal
}

/// Makes the contacts along a normal, and gives their least separation: infinite if there is none.
fn clip(a: &Solid<'_>, b: &Solid<'_>, normal: &Vector, slop: f32, polygon: &mut Polygon) -> f32 {
    let towards =
        |own: &Solid<'_>, other: &Solid<'_>| (other.core_reach() < 0.9 * own.core_reach()).then(|| other.centre());
    let (of_a, of_b) = (a.facet(normal, towards(a, b), slop.into()), b.facet(&-normal, towards(b, a), slop.into()));
    let [facing_a, facing_b] = [&of_a, &of_b].map(|facet| facet.normal.map_or(0.0, |own| own.dot(normal).abs()));
    if facing_a.greater(facing_b) < FACING {
        return side_by_side(&of_a, &of_b, Vec3::narrow(normal), a.scale(b) as f32, slop, polygon);
    }
    // Of two level faces the larger cuts the smaller, which then keeps its own corners.
    let is_level = facing_a.lesser(facing_b) > f64::from(ALIGNED);
    let a_cuts = if is_level { CLEARLY_LARGER * of_a.span() >= of_b.span() } else { facing_a >= facing_b };
    if a_cuts {
        cut_to(&of_a, &of_b, normal, slop, feature(1, of_a.name, of_b.name), polygon)
    } else {
        cut_to(&of_b, &of_a, &-normal, slop, feature(2, of_a.name, of_b.name), polygon)
    }
}

/// Cuts `incident` to what is over `face` along `up`.
fn cut_to(face: &Facet<'_>, incident: &Facet<'_>, up: &Vector, slop: f32, salt: u32, polygon: &mut Polygon) -> f32 {
    let (Some(normal), first) = (face.normal, incident.corner(0)) else { return f32::INFINITY };
    let middle = face.corners().sum::<Vector>() / face.len as f64;
    polygon.start(incident.corners().map(|corner| Vec3::narrow(&corner)));
    let mut from = face.corner(face.len - 1);
    for (side, to) in face.corners().enumerate() {
        let across = unit_or_zero((to - from).cross(up));
        let outward = if across.dot(&(to - middle)) < 0.0 { -across } else { across };
        // The side is given by a point near the other shape, as a long one's ends would lose its place.
        polygon.trim(side, Vec3::narrow(&(first + outward * outward.dot(&(to - first)))), Vec3::narrow(&outward), slop);
        from = to;
    }
    let mut deepest = f32::INFINITY;
    for corner in polygon.iter_mut() {
        let separation = ((corner.position.widen() - middle).dot(&normal) / normal.dot(up)) as f32;
        *corner = ContactPoint::on_b(corner.position, Vec3::narrow(up), separation, corner.feature ^ salt);
        deepest = deepest.lesser(separation);
    }
    deepest
}

/// Two logs that lie along each other need a point at each end.
fn side_by_side(a: &Facet<'_>, b: &Facet<'_>, normal: Vec3, radius: f32, slop: f32, polygon: &mut Polygon) -> f32 {
    let ends = |line: &Facet<'_>| [0, 1].map(|end| Vec3::narrow(&line.corner(end)));
    let stretch = (a.len == 2 && b.len == 2).then(|| alongside(ends(a), ends(b), normal, radius, slop));
    let point =
        |([on_a, on_b], name): ([Vec3; 2], u32)| ContactPoint::on_b(on_b, normal, (on_b - on_a).dot(normal), name);
    polygon.fill(stretch.flatten().into_iter().flatten().zip(1..).map(point));
    polygon.iter().fold(f32::INFINITY, |least, point| least.lesser(point.separation))
}
