//! One triangle of a mesh as a convex shape sees it, with what lies past its edges.

use super::SEAM;
use crate::contact::ContactPoint;
use crate::contact::clip::{Polygon, is_uncut};
use crate::contact::manifold::feature;
use crate::mesh::{FLAT, Folds};
use crate::net::Net;
use crate::polytope::Plane;
use heft3d_math::Vector;
use heft3d_math::lanes::{Real, Vec3};

/// Measured from the convex shape's centre, and facing it.
pub(super) struct Triangle<'a> {
    pub net: Net<'a>,
    centre: &'a Vector,
    pub index: u32,
    pub region: u32,
    pub corners: [Vec3; 3],
    pub plane: Plane,
    /// The normal by the winding, whichever side the shape is on.
    winding: Vec3,
    pub folds: Folds,
}

impl<'a> Triangle<'a> {
    #[inline(always)]
    pub fn new(net: Net<'a>, index: u32, centre: &'a Vector) -> Self {
        let corners @ [a, b, c] = net.corners(index);
        let facet = net.facet(index, &corners);
        let [a, b, c] = [a - centre, b - centre, c - centre];
        // The stored normal's rounding, times the length of a huge triangle, would show in the height.
        let area = (b - a).cross(&(c - a));
        let offset = (a.dot(&area) / area.dot(&facet.normal.widen())) as f32;
        let behind = offset > 0.0;
        let plane =
            Plane { normal: if behind { Vec3::ZERO - facet.normal } else { facet.normal }, offset: -offset.abs() };
        let (corners, folds) =
            ([Vec3::narrow(&a), Vec3::narrow(&b), Vec3::narrow(&c)], facet.folds[usize::from(behind)]);
        // A long shape can meet a sharp edge while its centre is behind both of the edge's triangles.
        let folds = Folds { convex: facet.folds[0].convex | facet.folds[1].convex, ..folds };
        Self { net, centre, index, region: facet.region, corners, plane, winding: facet.normal, folds }
    }

    #[inline(always)]
    pub fn edge(&self, edge: usize) -> [Vec3; 2] {
        [self.corners[edge], self.corners[(edge + 1) % 3]]
    }

    /// A vector in the plane that points out across an edge, as long as the edge.
    #[inline(always)]
    pub fn outward(&self, edge: usize) -> Vec3 {
        let [from, to] = self.edge(edge);
        (to - from).cross(self.winding)
    }

    /// A point on each edge, and the way out across it.
    #[inline(always)]
    pub fn sides(&self) -> [(Vec3, Vec3); 3] {
        [(self.corners[0], self.outward(0)), (self.corners[1], self.outward(1)), (self.corners[2], self.outward(2))]
    }

    /// Whether it is amid a flat region.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.folds.convex | self.folds.concave == 0
    }

    /// Makes the contacts with its plane of the part of a shape's `face`, in `polygon`, that is within three sides.
    #[inline]
    pub fn cut(&self, sides: [(Vec3, Vec3); 3], face: usize, slop: f32, polygon: &mut Polygon) -> f32 {
        for (side, (start, outward)) in sides.into_iter().enumerate() {
            polygon.trim(side, start, outward, slop);
        }
        // The shape's own corners keep their names as they slide over a flat region.
        let (own, cut) = (feature(4, self.region as usize, face) & !SEAM, feature(5, self.index as usize, face) | SEAM);
        polygon.iter_mut().for_each(|corner| corner.feature ^= if is_uncut(corner.feature) { own } else { cut });
        polygon.measure(self.plane, 0)
    }

    /// The plane with this normal that it is just behind.
    pub fn plane_along(&self, normal: Vec3) -> Plane {
        Plane { normal, offset: self.corners[self.highest(normal)].dot(normal) }
    }

    /// Whether the shape is out of reach past the edge that its centre is farthest beyond.
    ///
    /// `lowest` gives the shape's least product with a vector of a given length.
    #[inline(always)]
    pub fn is_beside(&self, margin: f32, slop: f32, lowest: impl Fn(Vec3, f32) -> f32) -> bool {
        let mut farthest = (0.0, Vec3::ZERO);
        for edge in 0..3 {
            let outward = self.outward(edge);
            let beyond = -self.corners[edge].dot(outward);
            farthest = std::hint::select_unpredictable(beyond > farthest.0, (beyond, outward), farthest);
        }
        // Amid a flat region only what is over the triangle counts, however wide the margin.
        let reach = if self.is_plain() { slop + FLAT * margin } else { margin };
        let (beyond, length) = (farthest.0, farthest.1.length());
        beyond > reach * length && beyond + lowest(farthest.1, length) > reach * length
    }

    #[inline(always)]
    pub fn convex_edges(&self) -> impl Iterator<Item = usize> {
        (0..3).filter(|edge| self.folds.convex >> edge & 1 != 0)
    }

    /// The edges past which the surface rises to face the shape.
    ///
    /// The triangle's plane runs on behind that neighbour, so it can safely be met there. Otherwise a fast body would
    /// not see a ramp until it was in it.
    #[inline(always)]
    pub fn valleys(&self) -> impl Iterator<Item = usize> {
        (0..3).filter(|&edge| self.folds.concave >> edge & 1 != 0 && self.is_in_valley(edge))
    }

    /// Whether the mesh really covers the plane under a contact past one of the [valleys](Self::valleys).
    ///
    /// The neighbour may end or fall away again before it gets there, and nothing must rest on thin air.
    pub fn is_covered(&self, contact: &ContactPoint, headroom: f32) -> bool {
        let (up, height) = (self.plane.normal, contact.separation.greater(0.0) + headroom);
        let origin = contact.position + up * (height - 0.5 * contact.separation);
        self.net.cast_ray(&(self.centre + origin.widen()), &-up.widen(), height.into()).is_some()
    }

    fn is_in_valley(&self, edge: usize) -> bool {
        let (start, up, outward) = (self.corners[edge], self.plane.normal, self.outward(edge));
        // Seen along the edge, the centre must come before each rising wing on the way round from the triangle.
        self.wings(edge).all(|tip| {
            let (rise, run) = ((tip - start).dot(up), (tip - start).dot(outward));
            rise <= 0.0 || start.dot(outward) * rise >= start.dot(up) * run
        })
    }

    /// The mesh's number for a corner.
    #[inline(always)]
    pub fn vertex(&self, corner: usize) -> u32 {
        self.net.indices(self.index)[corner % 3]
    }

    fn place(&self, vertex: u32) -> Vec3 {
        Vec3::narrow(&(self.net.vertex(vertex) - self.centre))
    }

    /// The far corner of each triangle along an edge, this one included.
    fn wings(&self, edge: usize) -> impl Iterator<Item = Vec3> {
        let (from, to) = (self.vertex(edge), self.vertex(edge + 1));
        let sharers = self.net.fan([from, to]).filter(move |corners| corners.contains(&from) && corners.contains(&to));
        sharers.map(move |[a, b, c]| self.place(a ^ b ^ c ^ from ^ to))
    }

    /// Whether the surface on both sides of an edge falls away from `normal`, which is across the edge.
    pub fn edge_faces(&self, edge: usize, normal: Vec3) -> bool {
        let [from, to] = self.edge(edge);
        let along = (to - from).unit_or_zero();
        self.folds.convex >> edge & 1 != 0
            && self.wings(edge).all(|tip| falls_away(tip - from - along * (tip - from).dot(along), normal))
    }

    /// Whether the surface all round a corner falls away from `normal`.
    pub fn corner_faces(&self, corner: usize, normal: Vec3) -> bool {
        let (apex, vertex) = (self.corners[corner], self.vertex(corner));
        let mut ring = self.net.fan([vertex; 2]).flatten();
        self.folds.convex & (1 << corner | 1 << ((corner + 2) % 3)) != 0
            && ring.all(|other| other == vertex || falls_away(self.place(other) - apex, normal))
    }

    /// Whether the surface falls away from `normal` at the triangle's highest corner or edge along it.
    pub fn faces(&self, normal: Vec3) -> bool {
        let top = self.highest(normal);
        let level = |edge: usize| {
            let [from, to] = self.edge(edge);
            falls_away(to - from, normal) && falls_away(from - to, normal) && self.edge_faces(edge, normal)
        };
        level(top) || level((top + 2) % 3) || self.corner_faces(top, normal)
    }

    /// The corner that is highest along a direction.
    #[inline(always)]
    pub fn highest(&self, direction: Vec3) -> usize {
        let [a, b, c] = self.corners;
        let heights = [a.dot(direction), b.dot(direction), c.dot(direction)];
        (1..3).fold(0, |best, corner| if heights[corner] > heights[best] { corner } else { best })
    }
}

#[inline(always)]
fn falls_away(arm: Vec3, normal: Vec3) -> bool {
    let rise = arm.dot(normal);
    rise <= 0.0 || rise * rise <= FLAT * FLAT * arm.length_squared()
}
