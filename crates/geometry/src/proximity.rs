//! How near shapes and points are.

use crate::pieces::Piece;
use crate::shape::{Kind, Shape};
use crate::solid::{Gap, Solid};
use heft3d_math::{Pose, Vector};

/// Where two things are nearest, or overlap most, in the frame of the first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Proximity {
    /// Negative in overlap. Of shapes with several parts or triangles, it is the least between any two.
    pub distance: f64,
    /// On the surface of each.
    pub points: [Vector; 2],
    /// The unit direction in which the second is best moved away.
    pub normal: Vector,
    /// The part or triangle of each, as in a [`ShapeHit`](crate::ShapeHit).
    pub parts: [Option<u32>; 2],
}

impl Proximity {
    fn new(gap: Gap, parts: [Option<u32>; 2]) -> Self {
        Self { distance: gap.distance, points: [gap.on_a(), gap.on_b], normal: gap.normal, parts }
    }

    /// This proximity in the frame in which the first shape is at `pose`.
    #[must_use]
    pub fn transformed(self, pose: &Pose) -> Self {
        let points = self.points.map(|point| pose.rotation * point + pose.translation.vector);
        Self { points, normal: pose.rotation * self.normal, ..self }
    }
}

/// Where any two shapes are nearest, in `a`'s frame, if that is within `range`, which may be infinite.
pub fn proximity(a: &Shape, b: &Shape, b_in_a: &Pose, range: f64) -> Option<Proximity> {
    match (&a.0, &b.0) {
        (Kind::Plane, Kind::Plane) => Some(between_planes(b_in_a)).filter(|near| near.distance <= range),
        (_, Kind::Plane) => {
            let Proximity { distance, points: [p, q], normal, parts: [i, j] } =
                proximity(b, a, &b_in_a.inverse(), range)?;
            Some(Proximity { distance, points: [q, p], normal: -normal, parts: [j, i] }.transformed(b_in_a))
        }
        _ => {
            let mut best = None;
            b.pieces_near(a, b_in_a, range, &mut |piece| a.improve(&piece, range, &mut best));
            best
        }
    }
}

impl Shape {
    /// The point of the surface that is nearest to a point in the shape's frame, if that is within `range`.
    ///
    /// The distance is negative inside a solid.
    pub fn closest_point(&self, point: &Vector, range: f64) -> Option<Proximity> {
        let mut best = None;
        self.improve(&Piece { solid: Solid::point(*point), part: None }, range, &mut best);
        best
    }

    /// Keeps what is nearest to `other`, if that beats `best`, and gives the distance that is then to beat.
    fn improve(&self, other: &Piece<'_>, range: f64, best: &mut Option<Proximity>) -> f64 {
        let mut limit = best.map_or(range, |best| best.distance);
        self.pieces_around(|| other.solid.bounds(), limit, &mut |own| {
            let near = Proximity::new(own.solid.gap(&other.solid, None, limit), [own.part, other.part]);
            if near.distance <= limit && best.is_none_or(|best| (near.distance, near.parts) < (limit, best.parts)) {
                (*best, limit) = (Some(near), near.distance);
            }
            limit
        });
        limit
    }
}

/// Half-spaces that do not face each other squarely overlap without end. That is given as the most that a size can be.
fn between_planes(b_in_a: &Pose) -> Proximity {
    let (on_b, faces) = (b_in_a.translation.vector, (b_in_a.rotation * Vector::y()).xz().norm() < 1e-12);
    let distance = if faces && (b_in_a.rotation * Vector::y()).y < 0.0 { on_b.y } else { -Shape::MAX_SIZE };
    Proximity::new(Gap { distance, normal: Vector::y(), on_b }, [None; 2])
}
