//! A sphere or capsule against one triangle of a mesh.

use super::{Patches, Triangle};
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
    let outwards = [0, 1, 2].map(|edge| triangle.outward(edge));
    // The prisms of triangles that count as level fan apart, so each is widened to close the gap.
    let widening = FLAT * (clearance.greater(0.0) + round.radius);
    let beyond = |start: Vec3, outward: Vec3| {
        let slack = widening * outward.length();
        round.ends.map(|end| (end - start).dot(outward) - slack)
    };
    let mut span = Span::WHOLE;
    (0..3).for_each(|edge| span.cut(beyond(triangle.corners[edge], outwards[edge])));
    if pair.on_face(span, patches) {
        return;
    }
    if limits.is_shallow(clearance) {
        for edge in triangle.valleys() {
            let ([from, to], mut span) = (triangle.edge(edge), Span::WHOLE);
            span.cut(beyond(from, -outwards[edge]));
            span.cut(beyond(from, from - to));
            span.cut(beyond(to, to - from));
            pair.on_face(span, patches);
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
    #[inline(always)]
    fn contact(&self, plane: Plane, core: Vec3, feature: u32) -> ContactPoint {
        let radius = self.round.radius;
        ContactPoint::on_b(core - plane.normal * radius, plane.normal, plane.height(core) - radius, feature)
    }

    /// Adds the contacts of a part of the core with the plane, and tells whether its lowest point is among them.
    #[inline(always)]
    fn on_face(&self, span: Span, patches: &mut Patches) -> bool {
        if span.is_empty() {
            return false;
        }
        let Triangle { plane, index, region, .. } = *self.triangle;
        let points = [0, 1].map(|end| {
            let is_whole = span.0[end] == Span::WHOLE.0[end];
            let name = if is_whole { feature(4, region as usize, end) } else { feature(5, index as usize, end) };
            self.contact(plane, along(self.round.ends, span.0[end]), name)
        });
        let (deepest, highest) =
            (points[0].separation.lesser(points[1].separation), points[0].separation.greater(points[1].separation));
        let is_lowest = deepest <= self.clearance + 0.01 * self.limits.slop;
        // A shape that dips under the plane elsewhere is passing the triangle by, unless it touches it from above.
        let touches = deepest <= 0.0 && highest >= -self.round.radius;
        if is_lowest && highest >= -self.round.radius || touches || self.limits.is_shallow(self.clearance) {
            patches.add(self.triangle, plane, self.clearance, &points[..if self.round.is_sphere() { 1 } else { 2 }]);
            return is_lowest;
        }
        false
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
        if distance > self.round.radius + self.limits.margin || distance < 0.01 * self.limits.slop {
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
        match alongside(ends, core, normal, self.limits.slop) {
            Some([first, last]) => {
                let points = [self.contact(plane, first, name(1)), self.contact(plane, last, name(2))];
                patches.add(triangle, plane, clearance, &points);
            }
            None => patches.add(triangle, plane, clearance, &[self.contact(plane, on_b, name(0))]),
        }
    }
}
