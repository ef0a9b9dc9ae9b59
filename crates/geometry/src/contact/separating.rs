//! The separating axis test, and the choice of manifold that follows, for any two polyhedra.
//!
//! The axis on which the shapes are farthest apart is a face's normal or the cross product of two edges. A face gives
//! up to four points and edges only one, so a face is taken whenever it is nearly as good.

use super::cache::Axis;
use super::manifold::feature;
use super::segment::{along, closest};
use super::tolerance::ALIGNED;
use super::{ContactPoint, Limits, Manifolds, PairCache, distance};
use heft3d_math::lanes::{Real, Vec3};

/// An axis across two edges.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub edges: (usize, usize),
    pub normal: Vec3,
    pub separation: f32,
}

impl Crossing {
    /// The contact of the two edges, and the square of the distance across the normal by which they miss each other.
    pub fn contact(&self, [of_a, of_b]: [[Vec3; 2]; 2]) -> (ContactPoint, f32) {
        let [s, t] = closest(of_a, of_b);
        let (on_a, on_b) = (along(of_a, s), along(of_b, t));
        let (position, feature) = ((on_a + on_b) * 0.5, feature(3, self.edges.0, self.edges.1));
        let miss = (on_b - on_a).cross(self.normal).length_squared();
        (ContactPoint { position, separation: self.separation, feature }, miss)
    }
}

/// What the test needs to know of two polyhedra. Vectors are in `a`'s frame.
pub(super) trait Polyhedra {
    /// The separation along an axis, if the shapes have its features.
    fn separation(&self, axis: Axis) -> Option<f32>;

    /// The face of `a` that parts them most, and by how much.
    fn best_face_of_a(&self) -> (usize, f32);

    /// The same for `b`. Faces that cannot beat `to_beat` may be skipped.
    fn best_face_of_b(&self, to_beat: f32) -> (usize, f32);

    /// The edges that part them most, if by more than `to_beat`.
    fn best_edges(&self, to_beat: f32, out: &mut Manifolds) -> Option<Crossing>;

    /// The normal of a face's axis, from `a` to `b`.
    fn normal(&self, face: Axis) -> Vec3;

    /// Leaves a face's contacts in the working polygon, and gives their least separation: infinite if there is none.
    fn clip(&self, face: Axis, out: &mut Manifolds) -> f32;

    /// The ends of the two edges.
    fn edges(&self, crossing: &Crossing) -> [[Vec3; 2]; 2];

    /// The highest vertex of `a` and the lowest of `b` along a direction.
    fn nearest(&self, direction: Vec3) -> [Vec3; 2];
}

#[inline(always)]
pub(super) fn collide(pair: &impl Polyhedra, limits: Limits, cache: &mut PairCache, out: &mut Manifolds) {
    if let Some(axis) = cache.axis()
        && let Some(separation) = pair.separation(axis)
    {
        if separation > limits.margin {
            return out.clear_by(separation);
        }
        let resting = !matches!(axis, Axis::Edges(..)) && limits.is_shallow(separation);
        if resting && limits.confirms(separation, pair.clip(axis, out)) {
            return out.add_polygon(pair.normal(axis), limits);
        }
    }
    search(pair, limits, cache, out);
}

#[inline(never)]
fn search(pair: &impl Polyhedra, limits: Limits, cache: &mut PairCache, out: &mut Manifolds) {
    let (of_a, gap_a) = pair.best_face_of_a();
    if gap_a > limits.margin {
        cache.set(Axis::FaceOfA(of_a));
        return out.clear_by(gap_a);
    }
    let (of_b, gap_b) = pair.best_face_of_b(gap_a);
    if gap_b > limits.margin {
        cache.set(Axis::FaceOfB(of_b));
        return out.clear_by(gap_b);
    }
    let mut faces = [(Axis::FaceOfA(of_a), gap_a), (Axis::FaceOfB(of_b), gap_b)];
    if gap_b > gap_a + limits.slop {
        faces.swap(0, 1);
    }
    let ((face, gap), face_gap) = (faces[0], gap_a.greater(gap_b));
    let (normal, deepest) = (pair.normal(face), pair.clip(face, out));
    cache.set(face);
    if limits.is_shallow(gap) && limits.confirms(gap, deepest) {
        return out.add_polygon(normal, limits);
    }

    let crossing = pair.best_edges(face_gap, out);
    let widest = crossing.map_or(face_gap, |crossing| crossing.separation);
    if let Some(Crossing { edges: (of_a, of_b), .. }) = crossing.filter(|_| widest > limits.margin) {
        cache.set(Axis::Edges(of_a, of_b));
        return out.clear_by(widest);
    }
    let face_will_do = crossing.is_none_or(|edges| widest <= gap + limits.slop || edges.normal.dot(normal) > ALIGNED);
    if face_will_do && limits.confirms(widest, deepest) {
        return out.add_polygon(normal, limits);
    }
    // The preferred face does not reach the contact, but the other may.
    let (other, other_gap) = faces[1];
    if limits.confirms(other_gap, widest) && limits.confirms(widest, pair.clip(other, out)) {
        cache.set(other);
        return out.add_polygon(pair.normal(other), limits);
    }
    if let Some(crossing) = crossing {
        let (point, miss) = crossing.contact(pair.edges(&crossing));
        if widest <= 0.0 || miss <= limits.slop * limits.slop {
            return out.add(crossing.normal, [point], limits.margin);
        }
    }
    if widest <= 0.0 && deepest <= 0.0 {
        pair.clip(face, out);
        return out.add_polygon(normal, limits);
    }
    // What is left is a vertex that is nearest to a vertex or an edge, or two parallel edges.
    let (normal, point) = distance::between(normal, limits.touching(), |direction| pair.nearest(direction));
    if point.separation > limits.margin {
        return out.clear_by(point.separation);
    }
    out.add(normal, [point], limits.margin);
}
