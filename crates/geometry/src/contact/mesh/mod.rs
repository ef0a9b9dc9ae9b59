//! A convex shape against a triangle mesh or a height field.
//!
//! Each nearby triangle gives patches of points, and patches with like normals become one manifold.
//!
//! A lone triangle would push a sliding body back with its edge, though the next triangle carries on level. So a
//! normal other than the triangle's own is used only where the whole surface falls away from it
//! ([`Triangle::edge_faces`] and [`Triangle::corner_faces`]).

mod polytope;
mod round;
mod smooth;
mod triangle;

use super::clip::Polygon;
use super::frame::Frame;
use super::tolerance::Size;
use super::{ContactPoint, Convex, Limits, Manifolds, centre_arm, reduce};
use crate::net::Net;
use crate::pieces::grown;
use crate::polytope::{AXES, Plane};
use crate::shape::Kind;
use heft3d_math::Pose;
use heft3d_math::lanes::{Real, Vec3};
use triangle::Triangle;

/// Patches whose normals have a greater cosine, so within 1.1°, share a manifold.
const SAME_NORMAL: f32 = 0.9998;

/// The deepest are kept. More are only a finely curved surface, for which these stand well.
const MOST_MANIFOLDS: usize = 16;

/// Set in the feature of a point that a triangle's edge cut, and clear for the convex shape's own corners.
const SEAM: u32 = 1 << 23;

/// The triangles that a body can be near before the working space has to grow.
const USUAL_TRIANGLES: usize = 512;

pub(super) struct Scratch {
    triangles: Vec<u32>,
    patches: Patches,
    /// The points of the manifold being gathered.
    pool: Vec<ContactPoint>,
}

struct Patches {
    list: Vec<Patch>,
    points: Vec<ContactPoint>,
    margin: f32,
    /// The deepest overlap that has no normal which the mesh faces: its triangle, its own normal and its point.
    reserve: Option<(u32, Vec3, ContactPoint)>,
}

/// Points on one triangle with one normal.
#[derive(Clone, Copy)]
struct Patch {
    /// The triangle is behind this plane.
    plane: Plane,
    /// How far the whole of the convex shape is in front of it.
    clearance: f32,
    deepest: f32,
    /// The true separation from the triangle alone, if that is known to be greater.
    widest: f32,
    corners: [Vec3; 3],
    points: (usize, usize),
    triangle: u32,
    material: Option<u8>,
    /// The flat region of its triangle.
    region: u32,
    /// It is under the triangle without touching it.
    is_underneath: bool,
    is_spent: bool,
}

impl Default for Scratch {
    fn default() -> Self {
        let points = || Vec::with_capacity(4 * USUAL_TRIANGLES);
        let patches =
            Patches { list: Vec::with_capacity(USUAL_TRIANGLES), points: points(), margin: 0.0, reserve: None };
        Self { triangles: Vec::with_capacity(USUAL_TRIANGLES), patches, pool: points() }
    }
}

pub(super) fn collide(net: Net<'_>, b: &Kind, b_in_a: &Pose, margin: f32, out: &mut Manifolds) {
    let (arm, frame, mut storage) = (centre_arm(b, b_in_a), Frame::new(&b_in_a.rotation, Vec3::ZERO), None);
    let Some(convex) = Convex::of(b, &frame, &mut storage) else { return };
    let (centre, limits) = (b_in_a.translation.vector + arm, Limits::new(Size::of(b), margin));

    let reach = |sign: f32| {
        let lowest = |axis: Vec3| convex.lowest(&frame, axis, 1.0);
        let lowest = Vec3::new(lowest(AXES[0] * sign), lowest(AXES[1] * sign), lowest(AXES[2] * sign));
        centre + ((lowest - Vec3::all(margin)) * sign).widen()
    };

    let (Scratch { triangles, patches, .. }, bounds) = (&mut out.mesh, [reach(1.0), reach(-1.0)]);
    triangles.clear();
    net.overlapping(&bounds, |triangle| triangles.push(triangle));
    if triangles.is_empty() {
        // A second look pays only for a shape that is slow enough to stay within it for some steps.
        let room = Size::of(b).thin;
        let mut is_clear = margin < 0.5 * room;
        if is_clear {
            net.overlapping(&grown(bounds, room.into()), |_| is_clear = false);
        }
        return out.clear_by(if is_clear { margin + room } else { margin });
    }
    triangles.sort_unstable();
    patches.list.clear();
    patches.points.clear();
    (patches.margin, patches.reserve) = (margin, None);
    for &index in triangles.iter() {
        let triangle = Triangle::new(net, index, &centre);
        if triangle.is_beside(margin, limits.slop, |direction, length| convex.lowest(&frame, direction, length)) {
            continue;
        }
        let clearance = convex.lowest(&frame, triangle.plane.normal, 1.0) - triangle.plane.offset;
        if clearance > margin {
            continue;
        }
        match &convex {
            Convex::Round(round) => round::collide(&triangle, round, clearance, limits, patches),
            Convex::Smooth(solid) => smooth::collide(&triangle, solid, clearance, limits, &mut out.polygon, patches),
            Convex::Polytope(solid) => {
                polytope::Pair { triangle: &triangle, solid, frame: &frame, clearance, limits }
                    .collide(&mut out.polygon, patches);
            }
        }
    }
    patches.drop_overshadowed(limits.slop);
    patches.drop_unsupported();
    if let Some((index, normal, point)) = patches.reserve
        && patches.list.iter().all(|patch| patch.is_spent || !limits.confirms(point.separation, patch.deepest))
    {
        let triangle = Triangle::new(net, index, &centre);
        patches.add(&triangle, triangle.plane_along(normal), point.separation, &[point]);
    }
    out.apart(|out| {
        gather(net, limits, out);
        out.shift(Vec3::narrow(&arm));
    });
}

impl Patches {
    /// Adds those of `points` that are within the margin, if any.
    #[inline]
    fn add(&mut self, triangle: &Triangle<'_>, plane: Plane, clearance: f32, points: &[ContactPoint]) {
        let (start, mut deepest) = (self.points.len(), f32::INFINITY);
        for point in points.iter().filter(|point| point.separation <= self.margin) {
            deepest = deepest.lesser(point.separation);
            self.points.push(*point);
        }
        if self.points.len() > start {
            let (corners, points) = (triangle.corners, (start, self.points.len()));
            let (region, is_underneath, is_spent) = (triangle.region, false, false);
            self.list.push(Patch {
                plane,
                clearance,
                deepest,
                widest: deepest,
                corners,
                points,
                triangle: triangle.index,
                material: triangle.net.material(triangle.index),
                region,
                is_underneath,
                is_spent,
            });
        }
    }

    /// Adds points under a triangle that the shape does not touch. They count only if it has sunk into the same flat
    /// region elsewhere, like a slanting spike; otherwise it is reaching under a table.
    fn add_underneath(&mut self, triangle: &Triangle<'_>, clearance: f32, points: &[ContactPoint]) {
        let start = self.list.len();
        self.add(triangle, triangle.plane, clearance, points);
        self.list[start..].iter_mut().for_each(|patch| patch.is_underneath = true);
    }

    /// Keeps an overlap that counts only if nothing else is as deep.
    ///
    /// Where a peak sinks into a rim, each of its triangles alone may have a shorter way out than the whole has.
    fn hold_in_reserve(&mut self, triangle: u32, normal: Vec3, point: ContactPoint) {
        if point.separation < self.reserve.map_or(0.0, |held| held.2.separation) {
            self.reserve = Some((triangle, normal, point));
        }
    }

    /// Adds the points lower than `ceiling` that `over` finds past each of a triangle's [valleys](Triangle::valleys).
    fn add_past_valleys(
        &mut self,
        triangle: &Triangle<'_>,
        clearance: f32,
        ceiling: f32,
        headroom: f32,
        polygon: &mut Polygon,
        over: impl Fn([(Vec3, Vec3); 3], &mut Polygon) -> f32,
    ) {
        for edge in triangle.valleys() {
            let [from, to] = triangle.edge(edge);
            over([(from, -triangle.outward(edge)), (from, from - to), (to, to - from)], polygon);
            polygon.retain(|point| {
                point.separation <= ceiling.lesser(self.margin) && triangle.is_covered(point, headroom)
            });
            self.add(triangle, triangle.plane, clearance, polygon);
        }
    }

    /// Drops each deep patch that a shallower one makes needless: its triangle is behind that one's plane, or it
    /// overstates a slight overlap which that one answers.
    ///
    /// A crate that leans a hair into a table's rim is thus not thrown up on to the top.
    fn drop_overshadowed(&mut self, slop: f32) {
        for index in 0..self.list.len() {
            let Patch { plane, deepest, widest, corners, .. } = self.list[index];
            let is_glancing = deepest < 1.5 * widest - slop;
            let overshadows = |other: &Patch| {
                let hides = other.clearance.lesser(0.0) > deepest + slop
                    && corners.iter().all(|&corner| other.plane.height(corner) <= slop);
                let answers = is_glancing && deepest + slop < other.deepest && other.deepest <= widest + slop;
                (hides || answers) && other.plane.normal.dot(plane.normal) < SAME_NORMAL
            };
            self.list[index].is_spent = deepest < -slop && self.list.iter().any(overshadows);
        }
    }

    /// Records the true separation of the triangle whose patches begin at `start`.
    fn note_widest(&mut self, start: usize, widest: f32) {
        self.list[start..].iter_mut().for_each(|patch| patch.widest = widest);
    }

    fn drop_unsupported(&mut self) {
        for index in 0..self.list.len() {
            let Patch { plane, region, is_underneath, .. } = self.list[index];
            let has_sunk = |other: &Patch| {
                other.region == region && other.plane.normal.dot(plane.normal) > SAME_NORMAL && other.deepest < 0.0
            };
            let mut touching = self.list.iter().filter(|other| !other.is_underneath && !other.is_spent);
            self.list[index].is_spent |= is_underneath && !touching.any(has_sunk);
        }
    }
}

/// Makes a manifold of the deepest patch and all that share its normal and material, and so on with the rest.
fn gather(net: Net<'_>, limits: Limits, out: &mut Manifolds) {
    for _ in 0..MOST_MANIFOLDS {
        let Patches { list, points, .. } = &mut out.mesh.patches;
        let unspent = list.iter().filter(|patch| !patch.is_spent);
        let Some(deepest) = unspent.reduce(|best, next| if next.deepest < best.deepest { next } else { best }) else {
            return;
        };
        let (normal, triangle, material, corners) =
            (deepest.plane.normal, deepest.triangle, deepest.material, &mut out.mesh.pool);
        corners.clear();
        let mut own = 0;
        for patch in list.iter_mut().filter(|patch| !patch.is_spent && patch.material == material) {
            if patch.plane.normal.dot(normal) > SAME_NORMAL || patch.plane.normal == normal {
                patch.is_spent = true;
                for &point in &points[patch.points.0..patch.points.1] {
                    corners.push(point);
                    // The shape's own corners go first, where they win ties: their names outlast the seams'.
                    if point.feature & SEAM == 0 {
                        let last = corners.len() - 1;
                        corners.swap(own, last);
                        own += 1;
                    }
                }
            }
        }
        let best = if let [only] = corners[..] {
            [Some(only), None, None, None]
        } else {
            reduce::to_four(corners, normal, limits.slop)
        };
        out.apart(|out| {
            out.add(normal, best.into_iter().flatten(), limits.margin);
            out.latest().iter_mut().for_each(|manifold| manifold.parts[0] = Some(net.source(triangle)));
        });
    }
}
