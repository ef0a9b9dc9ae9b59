//! A cylinder, cone, tapered capsule or rounded shape against one triangle of a mesh.

use super::{Patches, SEAM, Triangle};
use crate::contact::clip::Polygon;
use crate::contact::manifold::feature;
use crate::contact::tolerance::ALIGNED;
use crate::contact::{ContactPoint, Limits, smooth};
use crate::solid::{Core, Solid};
use heft3d_math::lanes::{Real, Vec3};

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
    if is_level || is_shallow || widest <= 0.0 {
        // The triangle may dip into a curve beside the facet, along a normal that the mesh does not face.
        if widest <= 0.0 && !limits.confirms(widest, deepest) {
            let name = feature(6, triangle.index as usize, 0) | SEAM;
            polygon.push(ContactPoint::on_b(Vec3::narrow(&gap.on_b), up, widest, name));
        }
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
