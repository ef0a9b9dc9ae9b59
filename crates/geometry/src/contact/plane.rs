//! Any convex shape against the half-space y ≤ 0.

use super::frame::Frame;
use super::tolerance::Size;
use super::{ContactPoint, Limits, Manifolds, centre_arm, reduce};
use crate::polytope::AXES;
use crate::shape::Kind;
use crate::solid::Solid;
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Pose, Vector, pose};

const UP: Vec3 = AXES[1];

pub(super) fn collide(b: &Kind, b_in_a: &Pose, margin: f32, out: &mut Manifolds) {
    let height = b_in_a.translation.y;
    let clearance = (height + centre_arm(b, b_in_a).y) as f32 - 2.0 * Size::of(b).long;
    if clearance > margin {
        return out.clear_by(clearance);
    }
    // `base` is the height of the point from which `point` is measured.
    let contact = |base: f64, point: Vec3, feature: u32| ContactPoint::on_b(point, UP, base as f32 + point.y, feature);
    let frame = Frame::new(&b_in_a.rotation, Vec3::ZERO);
    match b {
        &Kind::Sphere { radius } => {
            let separation = (height - radius) as f32;
            out.add(UP, [ContactPoint::on_b(UP * -radius as f32, UP, separation, 0)], margin);
        }
        &Kind::Capsule { half_height, radius } => {
            let (arm, drop) = (frame.axes[1] * half_height as f32, UP * radius as f32);
            let ends = [contact(height, -arm - drop, 0), contact(height, arm - drop, 1)];
            let slop = Limits::new(Size::of(b), margin).slop;
            // An upright capsule's two ends would be one point of support.
            if arm.x * arm.x + arm.z * arm.z > slop * slop {
                out.add(UP, ends, margin);
            } else {
                out.add(UP, [ends[usize::from(arm.y < 0.0)]], margin);
            }
        }
        Kind::Cuboid { half } => {
            let (half, slopes) = (Vec3::narrow(half).to_array(), frame.axes.map(|axis| axis.y.abs()));
            let w = (1..3).fold(0, |best, axis| if slopes[axis] > slopes[best] { axis } else { best });
            let (u, v, upper) = ((w + 1) % 3, (w + 2) % 3, frame.axes[w].y < 0.0);
            let middle = frame.axes[w] * if upper { half[w] } else { -half[w] };
            let (along_u, along_v, name) = (frame.axes[u] * half[u], frame.axes[v] * half[v], u32::from(upper) << w);
            let corners = [
                contact(height, middle - along_u - along_v, name),
                contact(height, middle + along_u - along_v, name | 1 << u),
                contact(height, middle + along_u + along_v, name | 1 << u | 1 << v),
                contact(height, middle - along_u + along_v, name | 1 << v),
            ];
            out.add(UP, corners, margin);
        }
        Kind::Hull(hull) => {
            let (solid, arm, up) = (hull.polytope(), centre_arm(b, b_in_a), frame.turn_back(UP));
            let (base, lowest) = (height + arm.y, solid.lowest(up));
            if base as f32 + lowest > margin {
                return;
            }
            // Vertices above the centre cannot land before it has turned a long way.
            let ceiling = (margin - base as f32).lesser(0.0).greater(lowest);
            let near = (0..).zip(solid.vertices).filter(|(_, vertex)| vertex.dot(up) <= ceiling);
            out.polygon.fill(near.map(|(index, &vertex)| contact(base, frame.turn(vertex), index)));
            out.add_polygon(UP, Limits::new(Size::of(b), margin));
            out.shift(Vec3::narrow(&arm));
        }
        _ => {
            let Some(solid) = Solid::of(b) else { return };
            let (solid, slop) = (solid.moved(&pose([0.0; 3], b_in_a.rotation)), Limits::new(Size::of(b), margin).slop);
            let facet = solid.facet(&-Vector::y(), None, slop.into());
            let named = (facet.name as u32 * 256..).zip(facet.corners());
            out.polygon.fill(named.map(|(name, corner)| contact(height, Vec3::narrow(&corner), name)));
            out.polygon.retain(|point| point.separation <= margin);
            out.add(UP, reduce::to_four(&out.polygon, UP, slop).into_iter().flatten(), margin);
        }
    }
}
