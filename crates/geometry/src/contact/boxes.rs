//! Two boxes. Their fifteen axes come from one rotation matrix, and a face's sides are coordinate planes.

use super::cache::Axis;
use super::clip::Polygon;
use super::frame::Frame;
use super::manifold::feature;
use super::separating::{self, Crossing, Polyhedra};
use super::tolerance::PARALLEL;
use super::{ContactPoint, Limits, Manifolds, PairCache};
use crate::polytope::AXES;
use heft3d_math::lanes::{Real, Vec3};

/// The boxes are given by their half extents.
#[inline(always)]
pub(super) fn collide(a: Vec3, b: Vec3, b_in_a: &Frame, limits: Limits, cache: &mut PairCache, out: &mut Manifolds) {
    separating::collide(&Pair { a, b, b_in_a, slop: limits.slop }, limits, cache, out);
}

/// Faces and edges are named by their axis alone: which of those along it is meant follows from where the boxes are.
struct Pair<'a> {
    a: Vec3,
    b: Vec3,
    b_in_a: &'a Frame,
    slop: f32,
}

/// `value`, negated where `sign` is below zero.
#[inline(always)]
fn signed(value: f32, sign: f32) -> f32 {
    if sign < 0.0 { -value } else { value }
}

/// The corner of a box that is highest along a direction.
#[inline(always)]
fn corner(half: Vec3, direction: Vec3) -> Vec3 {
    Vec3::new(signed(half.x, direction.x), signed(half.y, direction.y), signed(half.z, direction.z))
}

/// The greatest component and its axis, the earlier on a tie.
#[inline(always)]
fn greatest(v: Vec3) -> (usize, f32) {
    let first = if v.y > v.x { (1, v.y) } else { (0, v.x) };
    if v.z > first.1 { (2, v.z) } else { first }
}

/// The components in turn from the one after `W`, so that `W` is last.
#[inline(always)]
fn last<const W: usize>(v: Vec3) -> Vec3 {
    let v = v.to_array();
    Vec3::new(v[(W + 1) % 3], v[(W + 2) % 3], v[W])
}

/// The separations along the axes of the box `reference` of the box `other` at `frame`.
#[inline(always)]
fn gaps(reference: Vec3, other: Vec3, frame: &Frame) -> Vec3 {
    let [x, y, z] = frame.axes;
    frame.origin.abs() - reference - (x.abs() * other.x + y.abs() * other.y + z.abs() * other.z)
}

/// Makes the contacts of `other`, at `frame`, with the near face along axis `W` of `reference`, in the latter's frame.
#[inline(always)]
fn clip<const W: usize>(reference: Vec3, other: Vec3, frame: &Frame, slop: f32, kind: u32, to: &mut Polygon) -> f32 {
    let (half, origin) = (last::<W>(reference), last::<W>(frame.origin));
    let (x, y, z) = (last::<W>(frame.axes[0]), last::<W>(frame.axes[1]), last::<W>(frame.axes[2]));
    let (up, arms) = (signed(1.0, origin.z), [x * other.x, y * other.y, z * other.z]);
    let (incident, _) = greatest(Vec3::new(x.z, y.z, z.z).abs());
    let [w, u, v] = match incident {
        0 => arms,
        1 => [arms[1], arms[2], arms[0]],
        _ => [arms[2], arms[0], arms[1]],
    };
    let upper = w.z * up < 0.0;
    let middle = if upper { origin + w } else { origin - w };
    to.start([middle - u - v, middle + u - v, middle + u + v, middle - u + v].into_iter());

    // As in `Polygon::trim`, a side that is overhung by no more than the slop does not cut.
    let spread = u.abs() + v.abs() - half;
    if spread.x + middle.x > slop {
        to.cut(0, |point| point.x - half.x);
    }
    if spread.x - middle.x > slop {
        to.cut(1, |point| -point.x - half.x);
    }
    if spread.y + middle.y > slop {
        to.cut(2, |point| point.y - half.y);
    }
    if spread.y - middle.y > slop {
        to.cut(3, |point| -point.y - half.y);
    }

    let salt = feature(kind, 2 * W + usize::from(up > 0.0), 2 * incident + usize::from(upper));
    let mut deepest = f32::INFINITY;
    for corner in to.iter_mut() {
        let Vec3 { x, y, z } = corner.position;
        let separation = z * up - half.z;
        let mut position = [0.0; 3];
        (position[(W + 1) % 3], position[(W + 2) % 3], position[W]) = (x, y, z - 0.5 * separation * up);
        *corner = ContactPoint { position: position.into(), separation, feature: corner.feature ^ salt };
        deepest = deepest.lesser(separation);
    }
    deepest
}

fn clip_on(axis: usize, reference: Vec3, other: Vec3, frame: &Frame, slop: f32, kind: u32, to: &mut Polygon) -> f32 {
    match axis {
        0 => clip::<0>(reference, other, frame, slop, kind, to),
        1 => clip::<1>(reference, other, frame, slop, kind, to),
        _ => clip::<2>(reference, other, frame, slop, kind, to),
    }
}

impl Pair<'_> {
    /// The separation along a direction, times its length.
    #[inline(always)]
    fn gap_along(&self, direction: Vec3) -> f32 {
        let reach = direction.abs().dot(self.a) + self.b_in_a.turn_back(direction).abs().dot(self.b);
        direction.dot(self.b_in_a.origin).abs() - reach
    }

    /// The separations across axis `W` of `a` and each axis of `b`.
    #[inline(always)]
    fn edge_gaps<const W: usize>(&self, rows: &[Vec3; 3]) -> Vec3 {
        let (half, origin) = (last::<W>(self.a), last::<W>(self.b_in_a.origin));
        let (u, v, w) = (rows[(W + 1) % 3], rows[(W + 2) % 3], rows[W].abs());
        let of_b = last::<0>(self.b).scale(last::<1>(w)) + last::<1>(self.b).scale(last::<0>(w));
        let gaps = (u * origin.y - v * origin.x).abs() - (v.abs() * half.x + u.abs() * half.y) - of_b;
        let squares = u.scale(u) + v.scale(v);
        let unit = |gap: f32, square: f32| if square > PARALLEL { gap / square.sqrt() } else { f32::NEG_INFINITY };
        Vec3::new(unit(gaps.x, squares.x), unit(gaps.y, squares.y), unit(gaps.z, squares.z))
    }
}

impl Polyhedra for Pair<'_> {
    #[inline(always)]
    fn separation(&self, axis: Axis) -> Option<f32> {
        match axis {
            Axis::FaceOfA(face) => gaps(self.a, self.b, self.b_in_a).to_array().get(face).copied(),
            Axis::FaceOfB(face) => gaps(self.b, self.a, &self.b_in_a.inverse()).to_array().get(face).copied(),
            Axis::Edges(of_a, of_b) => {
                let across = AXES.get(of_a)?.cross(*self.b_in_a.axes.get(of_b)?);
                (across.length_squared() > PARALLEL).then(|| self.gap_along(across) / across.length())
            }
        }
    }

    #[inline(always)]
    fn best_face_of_a(&self) -> (usize, f32) {
        greatest(gaps(self.a, self.b, self.b_in_a))
    }

    #[inline(always)]
    fn best_face_of_b(&self, _: f32) -> (usize, f32) {
        greatest(gaps(self.b, self.a, &self.b_in_a.inverse()))
    }

    #[inline(always)]
    fn best_edges(&self, to_beat: f32, _: &mut Manifolds) -> Option<Crossing> {
        let rows = self.b_in_a.inverse().axes;
        let best = [self.edge_gaps::<0>(&rows), self.edge_gaps::<1>(&rows), self.edge_gaps::<2>(&rows)].map(greatest);
        let (of_a, separation) = greatest(Vec3::new(best[0].1, best[1].1, best[2].1));
        (separation > to_beat).then(|| {
            let across = AXES[of_a].cross(self.b_in_a.axes[best[of_a].0]).unit_or_zero();
            let normal = across * signed(1.0, across.dot(self.b_in_a.origin));
            Crossing { edges: (of_a, best[of_a].0), normal, separation }
        })
    }

    #[inline(always)]
    fn normal(&self, face: Axis) -> Vec3 {
        let axis = match face {
            Axis::FaceOfB(face) => self.b_in_a.axes[face],
            Axis::FaceOfA(face) | Axis::Edges(face, _) => AXES[face],
        };
        if axis.dot(self.b_in_a.origin) < 0.0 { Vec3::ZERO - axis } else { axis }
    }

    #[inline(always)]
    fn clip(&self, face: Axis, out: &mut Manifolds) -> f32 {
        let polygon = &mut out.polygon;
        match face {
            Axis::FaceOfB(face) => {
                let deepest = clip_on(face, self.b, self.a, &self.b_in_a.inverse(), self.slop, 2, polygon);
                polygon.iter_mut().for_each(|corner| corner.position = self.b_in_a.place(corner.position));
                deepest
            }
            Axis::FaceOfA(face) | Axis::Edges(face, _) => {
                clip_on(face, self.a, self.b, self.b_in_a, self.slop, 1, polygon)
            }
        }
    }

    fn edges(&self, crossing: &Crossing) -> [[Vec3; 2]; 2] {
        let edge = |half: Vec3, axis: usize, direction: Vec3| {
            let (arm, middle) = (half.scale(AXES[axis]), corner(half, direction).scale(Vec3::all(1.0) - AXES[axis]));
            [middle - arm, middle + arm]
        };
        let of_b = edge(self.b, crossing.edges.1, -self.b_in_a.turn_back(crossing.normal));
        [edge(self.a, crossing.edges.0, crossing.normal), of_b.map(|end| self.b_in_a.place(end))]
    }

    fn nearest(&self, direction: Vec3) -> [Vec3; 2] {
        [corner(self.a, direction), self.b_in_a.place(corner(self.b, -self.b_in_a.turn_back(direction)))]
    }
}
