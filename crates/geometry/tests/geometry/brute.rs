//! Signed distance by trying every direction that could be the answer, in `f64`.

use crate::samples::box_corners;
use heft3d_geometry::{Shape, ShapeView};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};

/// The hull of some points, grown by a radius.
pub struct Solid {
    points: Vec<Vector>,
    edges: Vec<(Vector, Vector)>,
    normals: Vec<Vector>,
    radius: f64,
}

impl Solid {
    pub fn new(shape: &Shape, pose: &Pose) -> Self {
        let placed = |points: &[Vector]| points.iter().map(|p| pose.rotation * p + pose.translation.vector).collect();
        match shape.view() {
            ShapeView::Sphere { radius } => Self::of(placed(&[Vector::zeros()]), &[], radius),
            ShapeView::Capsule { height, radius } => {
                let half_height = 0.5 * height - radius;
                Self::of(placed(&[Vector::y() * half_height, Vector::y() * -half_height]), &[[0, 1, 1]], radius)
            }
            ShapeView::Cuboid { size } => Self::new(&Shape::hull(&box_corners(size)).unwrap(), pose),
            ShapeView::Hull(hull) => Self::of(placed(hull.vertices()), hull.triangles(), 0.0),
            other => panic!("{other:?} is not convex"),
        }
    }

    pub fn point(point: Vector) -> Self {
        Self::of(vec![point], &[], 0.0)
    }

    pub fn of(points: Vec<Vector>, triangles: &[[u32; 3]], radius: f64) -> Self {
        let sides = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        let sides: std::collections::BTreeSet<_> = sides.map(|(a, b)| (a.min(b) as usize, a.max(b) as usize)).collect();
        let edges = sides.iter().map(|&(a, b)| (points[a], points[b] - points[a])).collect();
        let corners = triangles.iter().map(|triangle| triangle.map(|i| points[i as usize]));
        Self { normals: corners.map(|[a, b, c]| (b - a).cross(&(c - a))).collect(), edges, points, radius }
    }

    pub fn lowest(&self, direction: &Vector) -> f64 {
        self.points.iter().fold(f64::INFINITY, |least, point| least.lesser(point.dot(direction))) - self.radius
    }

    pub fn gap_along(&self, other: &Self, direction: &Vector) -> f64 {
        other.lowest(direction) + self.lowest(&-direction)
    }

    /// The signed distance, and the direction from `self` to `other` that has it.
    pub fn distance(&self, other: &Self) -> (f64, Vector) {
        let mut axes = [&self.normals[..], &other.normals[..]].concat();
        for (a, b) in [(self, other), (other, self)] {
            for point in &a.points {
                axes.extend(b.edges.iter().map(|(start, along)| (point - start).cross(along).cross(along)));
            }
        }
        axes.extend(self.points.iter().flat_map(|p| other.points.iter().map(move |q| q - p)));
        axes.extend(self.edges.iter().flat_map(|p| other.edges.iter().map(move |q| p.1.cross(&q.1))));
        let units = axes.iter().filter_map(|axis| axis.try_normalize(1e-100)).flat_map(|axis| [axis, -axis]);
        units.map(|axis| (self.gap_along(other, &axis), axis)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    }
}
