//! A convex shape as water meets it, and the part of it that is under a plane.

use crate::sample::Cloud;
use heft3d_geometry::{Shape, ShapeView};
use heft3d_math::lanes::Real;
use heft3d_math::{Matrix, Vector};
use std::collections::BTreeMap;
use std::f64::consts::PI;
use std::sync::Arc;

/// The steps in a whole turn of a body's curves.
const DETAIL: u32 = 16;
/// The cache drops the hulls that are not in use once it has this many more than it kept last time.
const SPARE_HULLS: usize = 64;

pub struct Face {
    pub corners: [Vector; 3],
    pub normal: Vector,
}

pub struct Hull {
    /// None for a ball, which has closed forms.
    pub faces: Vec<Face>,
    pub cloud: Cloud,
    pub volume: f64,
    /// From the centre to the farthest point.
    pub reach: f64,
    /// That of the ball with the same area.
    pub diameter: f64,
    /// The shape's volume over that of its faces, which cut its curves.
    fullness: f64,
}

/// A plane, as the depth under it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Waterline {
    pub normal: Vector,
    /// The depth of the origin.
    pub offset: f64,
}

impl Waterline {
    pub fn depth(&self, point: &Vector) -> f64 {
        self.offset - self.normal.dot(point)
    }

    /// Gives `visit` what is under it of a triangle, as up to two.
    #[inline]
    pub fn clip(&self, corners: &[Vector; 3], mut visit: impl FnMut([Vector; 3])) {
        let depths = corners.each_ref().map(|corner| self.depth(corner));
        let under = depths.iter().filter(|&&depth| depth > 0.0).count();
        let Some(odd) = depths.iter().position(|&depth| (depth > 0.0) == (under == 1)) else {
            return if under == 3 {
                visit(*corners)
            };
        };
        if under > 0 {
            let [a, b, c] = [odd, (odd + 1) % 3, (odd + 2) % 3];
            let [ab, ac] =
                [b, c].map(|to| corners[a] + (corners[to] - corners[a]) * (depths[a] / (depths[a] - depths[to])));
            if under == 1 {
                visit([corners[a], ab, ac]);
            } else {
                visit([ab, corners[b], corners[c]]);
                visit([ab, corners[c], ac]);
            }
        }
    }
}

/// The part of a hull that is under water.
#[derive(Clone, Copy, Default)]
pub struct Immersion {
    pub volume: f64,
    pub cloud: Cloud,
    /// The area of its cut.
    pub waterplane: f64,
}

impl Hull {
    pub fn of(shape: &Shape, detail: u32) -> Self {
        let (mass, mut faces, mut area, mut faceted) = (shape.mass_properties(1.0), Vec::new(), 0.0, 0.0);
        let spread = (Matrix::identity() * (0.5 * mass.inertia.trace()) - mass.inertia) / mass.mass;
        let (cloud, reach) = (Cloud { centre: mass.centre, spread }, shape.reach(&mass.centre));
        if let ShapeView::Sphere { radius } = shape.view() {
            return Self { faces, cloud, volume: mass.mass, reach: radius, diameter: 2.0 * radius, fullness: 1.0 };
        }
        shape.triangles(detail, |corners @ [a, b, c]| {
            let doubled = (b - a).cross(&(c - a));
            (area, faceted) = (area + 0.5 * doubled.norm(), faceted + doubled.dot(&(a - mass.centre)) / 6.0);
            faces.push(Face { corners, normal: doubled.normalize() });
        });
        let fullness = mass.mass / faceted.greater(0.5 * mass.mass);
        Self { faces, cloud, volume: mass.mass, reach, diameter: (area / PI).sqrt().greater(1e-6), fullness }
    }

    pub fn immerse(&self, line: &Waterline) -> Immersion {
        let depth = line.depth(&self.cloud.centre);
        if depth <= -self.reach {
            return Immersion::default();
        } else if depth >= self.reach {
            return Immersion { volume: self.volume, cloud: self.cloud, waterplane: 0.0 };
        } else if self.faces.is_empty() {
            return self.cap(line, depth);
        }
        // Tetrahedra from a point of the plane, so that the cut adds none.
        let apex = self.cloud.centre + line.normal * depth;
        let (mut volume, mut first, mut second, mut cut) = (0.0, Vector::zeros(), Matrix::zeros(), 0.0);
        for face in &self.faces {
            line.clip(&face.corners, |corners| {
                let [a, b, c] = corners.map(|corner| corner - apex);
                let (doubled, sum) = ((b - a).cross(&(c - a)), a + b + c);
                let part = doubled.dot(&a) / 6.0;
                (volume, first, cut) =
                    (volume + part, first + sum * (0.25 * part), cut - 0.5 * doubled.dot(&line.normal));
                second +=
                    (a * a.transpose() + b * b.transpose() + c * c.transpose() + sum * sum.transpose()) * (0.05 * part);
            });
        }
        if volume <= 1e-12 * self.volume {
            return Immersion::default();
        }
        let (centre, is_cut) = (first / volume, cut > 1e-9 * self.diameter * self.diameter);
        let cloud = Cloud { centre: apex + centre, spread: second / volume - centre * centre.transpose() };
        Immersion { volume: volume * self.fullness, cloud, waterplane: if is_cut { cut * self.fullness } else { 0.0 } }
    }

    fn cap(&self, line: &Waterline, depth: f64) -> Immersion {
        let (radius, height) = (self.reach, self.reach + depth);
        let (rest, upright) = (3.0 * radius - height, line.normal * line.normal.transpose());
        let above_bottom = height * (8.0 * radius - 3.0 * height) / (4.0 * rest);
        let along = height * height * (2.5 * radius - height) * 0.6 / rest - above_bottom * above_bottom;
        let across = height * (radius * radius - 0.75 * radius * height + 0.15 * height * height) / rest;
        let centre = self.cloud.centre + line.normal * (above_bottom - radius);
        let cloud = Cloud { centre, spread: (Matrix::identity() - upright) * across + upright * along };
        Immersion {
            volume: PI * height * height * rest / 3.0,
            cloud,
            waterplane: PI * height * (2.0 * radius - height),
        }
    }
}

/// Hulls by their shapes' content. It changes no result.
#[derive(Default)]
pub struct Hulls {
    known: BTreeMap<u64, Arc<Hull>>,
    kept: usize,
}

impl Hulls {
    pub fn get(&mut self, shape: &Shape) -> Arc<Hull> {
        if self.known.len() > self.kept + SPARE_HULLS {
            self.known.retain(|_, hull| Arc::strong_count(hull) > 1);
            self.kept = 2 * self.known.len();
        }
        self.known.entry(shape.content_hash()).or_insert_with(|| Arc::new(Hull::of(shape, DETAIL))).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_balls_closed_forms_agree_with_the_sum_over_a_fine_mesh_of_it() {
        let (ball, mesh) = (Hull::of(&Shape::sphere(0.7), 0), Hull::of(&Shape::capsule(1.4002, 0.7), 256));
        for offset in [-0.5, 0.0, 0.2, 0.65] {
            let line = Waterline { normal: Vector::new(0.6, 0.0, 0.8), offset };
            let (exact, summed) = (ball.immerse(&line), mesh.immerse(&line));
            assert!((exact.volume - summed.volume).abs() < 1e-3 && (exact.waterplane - summed.waterplane).abs() < 1e-3);
            assert!((exact.cloud.centre - summed.cloud.centre).norm() < 1e-3);
            assert!((exact.cloud.spread - summed.cloud.spread).norm() < 2e-4, "{offset}");
        }
    }
}
