//! How much room a shape takes.

use crate::shape::{Kind, Shape};
use heft3d_math::check::MAX_COORDINATE;
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};

impl Shape {
    /// The radius of a ball that fits inside. It is infinite for a plane or a mesh.
    #[inline]
    pub fn thickness(&self) -> f64 {
        match &self.0 {
            &Kind::Sphere { radius } | &Kind::Capsule { radius, .. } => radius,
            Kind::Cuboid { half } => half.x.lesser(half.y).lesser(half.z),
            Kind::Hull(hull) => hull.thickness,
            Kind::Plane | Kind::Mesh(_) => f64::INFINITY,
        }
    }

    /// The distance from a point in the shape's frame to the shape's farthest point. It is infinite for a plane.
    pub fn reach(&self, from: &Vector) -> f64 {
        match &self.0 {
            Kind::Sphere { radius } => from.norm() + radius,
            Kind::Capsule { half_height, radius } => (from.abs() + Vector::y() * *half_height).norm() + radius,
            Kind::Cuboid { half } => (from.abs() + half).norm(),
            Kind::Hull(hull) => farthest(hull.vertices(), from),
            Kind::Plane => f64::INFINITY,
            Kind::Mesh(mesh) => farthest(mesh.vertices(), from),
        }
    }

    /// The least and greatest corners of a box that holds the shape at `pose`.
    ///
    /// It is tight for a sphere, capsule or box, and takes constant time for all. A plane reaches twice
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
