//! A cylinder, cone, tapered capsule or rounded shape against one triangle of a mesh.

use super::{Patches, SEAM, Triangle};
use crate::contact::clip::Polygon;
use crate::contact::manifold::feature;
use crate::contact::tolerance::ALIGNED;
use crate::contact::{ContactPoint, Limits, smooth};
use crate::solid::{Core, Solid};
use heft3d_math::lanes::{Real, Vec3};

/// A triangle that is turned from the way out by more than 60° bears nothing.
const BEARING: f32 = 0.5;

/// `clearance` is the solid's height above the triangle's plane.
pub(super) fn collide(
    triangle: &Triangle<'_>,
    solid: &Solid<'_>,
    clearance: f32,
    limits: Limits,
    polygon: &mut Polygon,
    patches: &mut Patches,
) {
    let up = triangle.plane.normal;
    let facet = solid.facet(&-up.widen(), None, limits.slop.into());
    let over = |sides: [(Vec3, Vec3); 3], polygon: &mut Polygon| {
        polygon.start(facet.corners().map(|corner| Vec3::narrow(&corner)));
        triangle.cut(sides, facet.name, limits.slop, polygon)
    };
    let deepest = over(triangle.sides(), polygon);
    let is_shallow = limits.is_shallow(clearance);
    if is_shallow && limits.confirms(clearance, deepest) || triangle.is_plain() && (is_shallow || polygon.is_empty()) {
        return patches.add(triangle, triangle.plane, clearance, polygon);
    }

    let flat = Solid::new(Core::Triangle(triangle.corners.map(Vec3::widen)), 0.0);
    let gap = flat.gap(solid, Some(up.widen()), limits.margin.into());
    let (normal, widest, start) = (Vec3::narrow(&gap.normal), gap.distance as f32, patches.list.len());
    if widest > limits.margin {
        return;
    }
    let is_level = normal.dot(up) > ALIGNED && limits.confirms(widest, deepest);
    if !is_level && triangle.folds.convex != 0 && triangle.faces(normal) {
        let normal = smooth::contacts(&flat, solid, &gap, limits, polygon);
        polygon.iter_mut().for_each(|point| point.feature ^= feature(7, triangle.index as usize, 0));
        return patches.add(triangle, triangle.plane_along(normal), widest, polygon);
    }
    // A solid that leans on a crest may be well through the plane, and on either side: it must not be pulled in.
    let (is_crest, is_borne) = (triangle.folds.convex != 0, normal.dot(up) > BEARING);
    let is_astride = clearance < -0.25 * solid.thickness() as f32 && !limits.confirms(clearance, deepest);
    let leans = is_crest && is_astride && !is_borne;
    // The triangle may also dip into a curve beside the facet.
    if (is_crest || is_borne) && (leans || !limits.confirms(widest, deepest)) {
        let (normal, name) = (if is_borne { up } else { normal }, feature(6, triangle.index as usize, 0) | SEAM);
        patches.hold_in_reserve(
            triangle.index,
            normal,
            ContactPoint::on_b(Vec3::narrow(&gap.on_b), normal, widest, name),
        );
    }
    if is_level || is_shallow || widest <= 0.0 && !leans {
        patches.add(triangle, triangle.plane, clearance, polygon);
        if !limits.confirms(clearance, deepest) {
            patches.add_past_valleys(
                triangle,
                clearance,
                deepest - limits.slop,
                solid.thickness() as f32,
                polygon,
                over,
            );
        }
    } else if deepest < 0.0 {
        // A solid that dips under the plane without touching the triangle is passing it by.
        patches.add_underneath(triangle, clearance, polygon);
    }
    patches.note_widest(start, widest.greater(clearance));
}
