//! How much room a shape takes.

use crate::Part;
use crate::pieces::grown;
use crate::shape::{Frustum, Kind, Shape};
use crate::solid::Solid;
use heft3d_math::check::MAX_COORDINATE;
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};
use std::f64::consts::PI;

impl Shape {
    /// The radius of a ball that fits inside. For a compound, inside its thinnest part; infinite for what has no
    /// volume.
    #[inline]
    #[doc(hidden)]
    pub fn thickness(&self) -> f64 {
        match &self.0 {
            &Kind::Sphere { radius } | &Kind::Capsule { radius, .. } => radius,
            Kind::Cuboid { half } => half.x.lesser(half.y).lesser(half.z),
            Kind::Hull(hull) => hull.thickness,
            Kind::Compound(compound) => compound.thickness,
            kind => Solid::of(kind).map_or(f64::INFINITY, |solid| solid.thickness()),
        }
    }

    /// The radius by which the whole of it is rounded. Turning moves only what lies within that.
    #[doc(hidden)]
    pub fn rounding(&self) -> f64 {
        Solid::of(&self.0).map_or(0.0, |solid| solid.radius)
    }

    /// The area of its shadow along a unit direction of its own frame, in m². It is exact for a sphere, capsule,
    /// cylinder, box or hull.
    ///
    /// A compound's parts do not shade each other, and what has no volume has none.
    pub fn silhouette(&self, direction: &Vector) -> f64 {
        let (along, across) = (direction.y.abs(), direction.xz().norm());
        let side = |&Frustum { half_height, radii }: &Frustum| 2.0 * half_height * (radii[0] + radii[1]) * across;
        match &self.0 {
            Kind::Sphere { radius } => PI * radius * radius,
            Kind::Capsule { half_height, radius } => (PI * radius + 4.0 * half_height * across) * radius,
            Kind::Cuboid { half } => 4.0 * half.yzx().component_mul(&half.zxy()).dot(&direction.abs()),
            Kind::Frustum(frustum) => side(frustum) + PI * frustum.widest() * frustum.widest() * along,
            Kind::TaperedCapsule(balls @ Frustum { radii: [bottom, top], .. }) => {
                (side(balls) + 0.5 * PI * (bottom * bottom + top * top)).greater(PI * balls.widest() * balls.widest())
            }
            Kind::Rounded(rounded) => {
                let radius = (rounded.core.silhouette(direction) / PI).sqrt() + rounded.radius;
                PI * radius * radius
            }
            Kind::Hull(hull) => {
                let corners = hull.triangles().iter().map(|triangle| triangle.map(|at| hull.vertices()[at as usize]));
                corners.map(|[a, b, c]| 0.25 * (b - a).cross(&(c - a)).dot(direction).abs()).sum()
            }
            Kind::Compound(compound) => compound
                .parts()
                .iter()
                .map(|part| part.shape.silhouette(&(part.pose.rotation.inverse() * direction)))
                .sum(),
            Kind::Plane | Kind::Mesh(_) | Kind::HeightField(_) => 0.0,
        }
    }

    /// The distance from a point in the shape's frame to the shape's farthest point. It is infinite for a plane, and
    /// that of the box round a height field.
    #[doc(hidden)]
    pub fn reach(&self, from: &Vector) -> f64 {
        match &self.0 {
            Kind::Sphere { radius } => from.norm() + radius,
            Kind::Capsule { half_height, radius } => (from.abs() + Vector::y() * *half_height).norm() + radius,
            Kind::Cuboid { half } => (from.abs() + half).norm(),
            Kind::Hull(hull) => farthest(hull.vertices(), from),
            Kind::Frustum(frustum) => {
                farthest(&frustum.ends(&-Vector::x()), &Vector::new(from.xz().norm(), from.y, 0.0))
            }
            Kind::TaperedCapsule(balls) => {
                let ends = balls.ends(&Vector::zeros());
                ((ends[0] - from).norm() + balls.radii[0]).greater((ends[1] - from).norm() + balls.radii[1])
            }
            Kind::Rounded(rounded) => rounded.core.reach(from) + rounded.radius,
            Kind::Compound(compound) => {
                let own = |part: &Part| part.pose.rotation.inverse() * (from - part.pose.translation.vector);
                compound.parts().iter().map(|part| part.shape.reach(&own(part))).fold(0.0, Real::greater)
            }
            Kind::HeightField(field) => {
                let [low, high] = field.bounds();
                (from - low).zip_map(&(high - from), Real::greater).norm()
            }
            Kind::Plane => f64::INFINITY,
            Kind::Mesh(mesh) => farthest(mesh.vertices(), from),
        }
    }

    /// The least and greatest corners of a box that holds the shape at `pose`.
    ///
    /// It is tight for a sphere, capsule, cylinder or box, and takes constant time for all. A plane reaches twice
    /// [`MAX_COORDINATE`] every way, except along its normal when that is an axis.
    #[inline]
    pub fn bounds(&self, pose: &Pose) -> [Vector; 2] {
        let at = pose.translation.vector;
        let about = |centre: Vector, half: Vector| [centre - half, centre + half];
        let turn = || pose.rotation.to_rotation_matrix().into_inner();
        let turned = |[low, high]: &[Vector; 2]| {
            let turn = turn();
            about(at + turn * ((low + high) * 0.5), turn.abs() * ((high - low) * 0.5))
        };
        match &self.0 {
            &Kind::Sphere { radius } => about(at, Vector::repeat(radius)),
            &Kind::Capsule { half_height, radius } => {
                about(at, (turn().column(1).abs() * half_height).add_scalar(radius))
            }
            Kind::Cuboid { half } => about(at, turn().abs() * half),
            Kind::Hull(hull) => {
                let [low, high] = turned(&hull.bounds);
                let ball = about(at + turn() * hull.mass.centre, Vector::repeat(hull.radius));
                [low.zip_map(&ball[0], Real::greater), high.zip_map(&ball[1], Real::lesser)]
            }
            Kind::Plane => half_space_bounds(&at, &turn().column(1).into_owned()),
            Kind::Mesh(mesh) => turned(&mesh.bounds),
            Kind::HeightField(field) => turned(&field.bounds()),
            Kind::Compound(compound) => turned(&compound.bounds),
            Kind::Rounded(rounded) => grown(rounded.core.bounds(pose), rounded.radius),
            Kind::Frustum(_) | Kind::TaperedCapsule(_) => {
                Solid::of(&self.0).map_or([at; 2], |solid| solid.moved(pose).bounds())
            }
        }
    }
}

fn half_space_bounds(at: &Vector, normal: &Vector) -> [Vector; 2] {
    // A quarter turn leaves a few roundings in the other components, which lift the far rim by microns.
    const ROUNDING: f64 = 1e-15;
    let mut bounds = [Vector::repeat(-2.0 * MAX_COORDINATE), Vector::repeat(2.0 * MAX_COORDINATE)];
    for axis in 0..3 {
        let tilt = normal[(axis + 1) % 3].abs() + normal[(axis + 2) % 3].abs();
        if tilt <= ROUNDING {
            let rise = tilt * 3.0 * MAX_COORDINATE;
            bounds[usize::from(normal[axis] > 0.0)][axis] = at[axis] + rise * normal[axis];
        }
    }
    bounds
}

/// The greatest distance from `from` to one of `points`.
pub(crate) fn farthest(points: &[Vector], from: &Vector) -> f64 {
    points.iter().fold(0.0, |most: f64, point| most.greater((point - from).norm_squared())).sqrt()
}

/// The least and greatest corners of the box around `points`.
pub(crate) fn around(points: &[Vector]) -> [Vector; 2] {
    points.iter().fold([Vector::repeat(f64::INFINITY), Vector::repeat(f64::NEG_INFINITY)], |[low, high], point| {
        [low.zip_map(point, Real::lesser), high.zip_map(point, Real::greater)]
    })
}

/// The longest side of a box.
pub(crate) fn longest_side([low, high]: &[Vector; 2]) -> f64 {
    let size = high - low;
    size.x.greater(size.y).greater(size.z)
}
