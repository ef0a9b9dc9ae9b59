//! A sphere or capsule against one triangle of a mesh.

use super::{Patches, SEAM, Triangle};
use crate::contact::manifold::feature;
use crate::contact::segment::{Round, Span, along, alongside, closest};
use crate::contact::{ContactPoint, Limits};
use crate::mesh::FLAT;
use crate::polytope::Plane;
use heft3d_math::lanes::{Real, Vec3};

/// `clearance` is the shape's height above the triangle's plane.
#[inline]
pub(super) fn collide(triangle: &Triangle<'_>, round: &Round, clearance: f32, limits: Limits, patches: &mut Patches) {
    let pair = Pair { triangle, round, clearance, limits };
    let outwards = [triangle.outward(0), triangle.outward(1), triangle.outward(2)];
    // The prisms of triangles that count as level fan apart, so each is widened to close the gap.
    let widening = FLAT * (clearance.greater(0.0) + round.radius);
    let beyond = |start: Vec3, outward: Vec3| {
        let slack = widening * outward.length();
        [(round.ends[0] - start).dot(outward) - slack, (round.ends[1] - start).dot(outward) - slack]
    };
    let mut span = Span::WHOLE;
    (0..3).for_each(|edge| span.cut(beyond(triangle.corners[edge], outwards[edge])));
    if !span.is_empty() && pair.on_face(span, patches) {
        return;
    }
    if limits.is_shallow(clearance) {
        for edge in triangle.valleys() {
            let ([from, to], mut span) = (triangle.edge(edge), Span::WHOLE);
            span.cut(beyond(from, -outwards[edge]));
            span.cut(beyond(from, from - to));
            span.cut(beyond(to, to - from));
            let is_real =
                |point: &&ContactPoint| point.separation <= limits.margin && triangle.is_covered(point, round.radius);
            for point in pair.over(span)[..pair.count(span)].iter().filter(is_real) {
                patches.add(triangle, triangle.plane, clearance, &[*point]);
            }
        }
    }
    triangle.convex_edges().for_each(|edge| pair.on_edge(edge, patches));
}

struct Pair<'a> {
    triangle: &'a Triangle<'a>,
    round: &'a Round,
    clearance: f32,
    limits: Limits,
}

impl Pair<'_> {
    /// The contacts with the plane of both ends of a part of the core.
    #[inline(always)]
    fn over(&self, span: Span) -> [ContactPoint; 2] {
        let Triangle { plane, index, region, .. } = *self.triangle;
        let contact = |end: usize| {
            let is_own = span.0[end] == Span::WHOLE.0[end];
            let name =
                if is_own { feature(4, region as usize, end) & !SEAM } else { feature(5, index as usize, end) | SEAM };
            self.round.over(plane, span.0[end], name)
        };
        [contact(0), contact(1)]
    }

    /// How many of those there really are.
    #[inline(always)]
    fn count(&self, span: Span) -> usize {
        if span.is_empty() { 0 } else { 2 - usize::from(self.round.is_sphere()) }
    }

    /// Adds the contacts of the part of the core that is over the triangle, and tells whether that is all there are.
    #[inline(always)]
    fn on_face(&self, span: Span, patches: &mut Patches) -> bool {
        let Self { triangle, round, clearance, limits } = *self;
        let points = self.over(span);
        let ([first, last], points) = ([points[0].separation, points[1].separation], &points[..self.count(span)]);
        if first.greater(last) < -round.radius {
            patches.add_underneath(triangle, clearance, points);
            return false;
        }
        // A shape that dips under the plane elsewhere is passing the triangle by, unless it touches it.
        let is_lowest = first.lesser(last) <= clearance + 0.01 * limits.slop;
        if is_lowest || first.lesser(last) <= 0.0 || limits.is_shallow(clearance) {
            patches.add(triangle, triangle.plane, clearance, points);
        }
        is_lowest
    }

    fn on_edge(&self, edge: usize, patches: &mut Patches) {
        let (triangle, ends, core) = (self.triangle, self.triangle.edge(edge), self.round.ends);
        let [s, t] = closest(ends, core);
        let (on_a, on_b) = (along(ends, s), along(core, t));
        let mut gap = on_b - on_a;
        let is_inner = 0.0 < s && s < 1.0;
        if is_inner {
            // On a long edge the closest point is vague along it, which must not tilt the normal.
            let line = (ends[1] - ends[0]).unit_or_zero();
            gap -= line * gap.dot(line);
        }
        let distance = gap.length();
        if distance > self.round.radius + self.limits.margin || distance < self.limits.touching() {
            return;
        }
        let normal = gap * (1.0 / distance);
        let is_real = if is_inner {
            triangle.edge_faces(edge, normal)
        } else {
            triangle.corner_faces((edge + s as usize) % 3, normal)
        };
        if !is_real {
            return;
        }
        let plane = Plane { normal, offset: normal.dot(on_b) - distance };
        // Both triangles of an edge give it the same name.
        let name = |which: usize| feature(6, (triangle.vertex(edge) + triangle.vertex(edge + 1)) as usize, which);
        let clearance = distance - self.round.radius;
        let contact = |ends: [Vec3; 2], which: usize| self.round.contact(normal, ends, name(which));
        match alongside(ends, core, normal, self.round.radius, self.limits.slop) {
            Some([first, last]) => patches.add(triangle, plane, clearance, &[contact(first, 1), contact(last, 2)]),
            None => patches.add(triangle, plane, clearance, &[contact([on_b - gap, on_b], 0)]),
        }
    }
}
