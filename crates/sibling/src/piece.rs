//! An obstacle as convex pieces. A plane that touches one parts it from all that is beyond, however old the plane is.

use crate::nearest::{between_facets, mix, on_segment, on_triangle};
use heft3d_geometry::{Shape, ShapeView};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Pose, Vector};

/// All of a piece is behind it.
#[derive(Clone, Copy, Default)]
pub struct Plane {
    /// Of unit length.
    pub normal: Vec3,
    /// Its distance from the origin, along that.
    pub offset: f32,
}

impl Plane {
    fn through(point: &Vector, normal: &Vector) -> Self {
        Self { normal: Vec3::narrow(normal), offset: normal.dot(point) as f32 }
    }

    /// The one that faces `from`, a radius off a place on a piece's core.
    #[inline]
    fn facing(from: Vec3, place: Vec3, radius: f32, otherwise: impl FnOnce() -> Vec3) -> Self {
        let away = (from - place).length();
        let normal = if away > 1e-7 { (from - place) * (1.0 / away) } else { otherwise() };
        Self { normal, offset: normal.dot(place) + radius }
    }

    /// How far a point is in front of it.
    #[inline(always)]
    pub fn height(&self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }
}

/// In the frame of its mover.
pub enum Piece {
    /// All behind a plane.
    HalfSpace(Plane),
    /// All within a radius of a segment.
    Pill([Vec3; 2], f32),
    /// Of a mesh or a height field.
    Triangle([Vec3; 3]),
    /// Any other solid.
    Convex(Shape, Pose),
}

const UP: Vec3 = Vec3::new(0.0, 1.0, 0.0);

impl Piece {
    /// Adds the pieces of a shape at `pose` that may be in a box of the shape's own frame, in a fixed order.
    pub fn split(shape: &Shape, pose: &Pose, bounds: &[Vector; 2], pieces: &mut Vec<(u32, Self)>) {
        let placed = |point: Vector| Vec3::narrow(&(pose.rotation * point + pose.translation.vector));
        match shape.view() {
            ShapeView::Compound(compound) => shape.parts_in(bounds, |index| {
                let part = &compound.parts()[index as usize];
                pieces.push((index, Self::whole(&part.shape, &(pose * part.pose))));
            }),
            ShapeView::Mesh(_) | ShapeView::HeightField(_) => {
                shape.triangles_in(bounds, |index, corners| pieces.push((index, Self::Triangle(corners.map(placed)))));
            }
            _ => pieces.push((0, Self::whole(shape, pose))),
        }
        pieces.sort_unstable_by_key(|&(index, _)| index);
    }

    fn whole(shape: &Shape, pose: &Pose) -> Self {
        let (centre, axis) = (pose.translation.vector, pose.rotation * Vector::y());
        let pill = |half: f64, radius: f64| {
            Self::Pill([-half, half].map(|along| Vec3::narrow(&(centre + axis * along))), radius as f32)
        };
        match shape.view() {
            ShapeView::Plane => Self::HalfSpace(Plane::through(&centre, &axis)),
            ShapeView::Sphere { radius } => pill(0.0, radius),
            ShapeView::Capsule { height, radius } => pill(0.5 * height - radius, radius),
            _ => Self::Convex(shape.clone(), *pose),
        }
    }

    /// The most that it can bulge between points of its surface that are `span` apart.
    pub fn bulge(&self, span: f32) -> f32 {
        match *self {
            Self::HalfSpace(_) => 0.0,
            Self::Pill(_, radius) => span * span / (6.0 * radius),
            _ => span,
        }
    }

    /// The plane that touches it where it is nearest to a point.
    #[inline]
    pub fn plane_at(&self, point: Vec3) -> Plane {
        match *self {
            Self::HalfSpace(plane) => plane,
            Self::Pill(ends @ [a, b], radius) => {
                Plane::facing(point, a + (b - a) * on_segment(point, ends), radius, || UP)
            }
            Self::Triangle(corners @ [a, b, c]) => {
                let (shares, face) = (on_triangle(point, corners), (b - a).cross(c - a).unit_or_zero());
                if shares.iter().all(|&share| share > 0.0) {
                    // The face's own normal has none of the rounding of a difference.
                    let normal = if face.dot(point - a) < 0.0 { -face } else { face };
                    return Plane { normal, offset: normal.dot(mix(corners, shares)) };
                }
                Plane::facing(point, mix(corners, shares), 0.0, || face)
            }
            Self::Convex(ref shape, ref pose) => {
                let own = pose.rotation.inverse() * (point.widen() - pose.translation.vector);
                let (place, normal) = match shape.view() {
                    ShapeView::Cuboid { size } => on_box(&own, &(size * 0.5)),
                    _ => shape
                        .closest_point(&own, f64::INFINITY)
                        .map_or((own, Vector::y()), |it| (it.points[0], it.normal)),
                };
                Plane::through(&(pose.rotation * place + pose.translation.vector), &(pose.rotation * normal))
            }
        }
    }

    /// Where it is nearest to a facet: the shares of the facet's corners, and the plane that touches it there.
    pub fn plane_under(&self, corners @ [a, b, c]: [Vec3; 3]) -> ([f32; 3], Plane) {
        let beside = |core: [Vec3; 3], radius: f32| {
            let (shares, place) = between_facets(corners, core);
            (shares, Plane::facing(mix(corners, shares), place, radius, || UP))
        };
        match *self {
            Self::HalfSpace(plane) => ([1.0, 0.0, 0.0], plane),
            Self::Pill([from, to], radius) => beside([from, to, to], radius),
            Self::Triangle(core) => beside(core, 0.0),
            Self::Convex(ref shape, ref pose) => {
                // A segment is given a little width.
                let third =
                    if b == c { b.widen() + (b - a).unit_or_zero().perpendicular().widen() * 1e-6 } else { c.widen() };
                let own =
                    [a.widen(), b.widen(), third].map(|at| pose.rotation.inverse() * (at - pose.translation.vector));
                let Some((distance, way, place)) = shape.gap_from_triangle(own) else {
                    return ([1.0, 0.0, 0.0], self.plane_at(a));
                };
                let (place, way) = (pose.rotation * place + pose.translation.vector, pose.rotation * way);
                (on_triangle(Vec3::narrow(&place), corners), Plane::through(&(place + way * distance), &-way))
            }
        }
    }
}

/// The nearest place on the surface of a box about the origin, and the normal there.
fn on_box(point: &Vector, half: &Vector) -> (Vector, Vector) {
    let mut place = point.zip_map(half, |part, half| part.within(-half, half));
    if let Some(normal) = (point - place).try_normalize(1e-9) {
        return (place, normal);
    }
    let (axis, mut normal) = ((half - point.abs()).imin(), Vector::zeros());
    (place[axis], normal[axis]) = (half[axis].copysign(point[axis]), 1.0_f64.copysign(point[axis]));
    (place, normal)
}
