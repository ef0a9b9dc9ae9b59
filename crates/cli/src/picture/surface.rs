//! The normal and the markings of a solid at a point.

use super::solids::{Role, Solid};
use heft3d::Vector;
use heft3d::geometry::ShapeView;
use heft3d_view::internal::palette::{self, Colour};

/// How much darker a box is along its edges, which tells touching boxes apart.
const EDGE: f64 = 0.4;
/// Half the width of the band round a sphere, in radii.
const BAND: f64 = 0.13;
/// Half the width of the stripe along a cylinder, in radii.
const STRIPE: f64 = 0.07;
/// The radius of the two spots on the axis of a sphere's band, in radii.
const SPOT: f64 = 0.26;
/// How much darker the ground is on a grid line. Every tenth line is darkened twice.
const GRID: f64 = 0.13;
/// Scenery whose normal points up by more than this is ground.
const LEVEL: f64 = 0.6;

/// A point as a pixel sees it, in the world's frame.
pub struct Sight {
    pub point: Vector,
    /// From the eye to the point.
    pub ray: Vector,
    /// A pixel's width and height at that distance.
    pub pixel: [Vector; 2],
}

/// The grid on the ground.
pub struct Grid {
    /// A power of ten, in metres.
    pub spacing: f64,
    /// Scenery that reaches less far than this is a prop, not the ground.
    pub least_reach: f64,
}

pub struct Surface {
    /// On the solid exactly, where the sight may be a little inside a curved one.
    pub point: Vector,
    pub normal: Vector,
    pub colour: Colour,
}

impl Surface {
    pub fn of(solid: &Solid, triangle: u32, sight: &Sight, grid: &Grid) -> Self {
        let turn = solid.pose.rotation;
        let local = turn.inverse_transform_vector(&(sight.point - solid.pose.translation.vector));
        let flat =
            solid.triangles.get(triangle as usize).map_or(Vector::y(), |[a, b, c]| (b - a).cross(&(c - a)).normalize());
        let (point, normal) = match on_curve(solid, &local, &flat) {
            Some((point, outward)) => (solid.pose.translation.vector + turn * point, turn * outward),
            None => {
                let facing = turn * flat * -(turn * flat).dot(&sight.ray).signum();
                (sight.point, solid.smooth_normal(triangle, sight).unwrap_or(facing))
            }
        };

        let (pixel, mut colour) = (sight.pixel[0].norm(), solid.colour);
        if solid.role == Role::Scenery && solid.reach > grid.least_reach && normal.y > LEVEL {
            colour = palette::linear(palette::GROUND) * grid.shade(sight, &normal) as f32;
        }
        match solid.shape.view() {
            ShapeView::Cuboid { size } => colour *= 1.0 - (EDGE * edge(&local, &size, pixel)) as f32,
            ShapeView::Sphere { radius } if solid.role == Role::Mover => {
                colour = colour.lerp(&palette::linear(palette::MARK), mark(&local.normalize(), pixel / radius) as f32);
            }
            ShapeView::Cylinder { radii: [bottom, top], .. } if solid.role == Role::Mover => {
                colour = colour.lerp(&palette::linear(palette::MARK), stripe(&local, bottom.max(top), pixel) as f32);
            }
            _ => {}
        }
        Self { point, normal, colour }
    }
}

impl Grid {
    fn shade(&self, sight: &Sight, normal: &Vector) -> f64 {
        // A pixel's sides, cast along the ray onto the surface.
        let sides = sight.pixel.map(|side| side - sight.ray * (side.dot(normal) / sight.ray.dot(normal)));
        let footprint = sides[0].abs() + sides[1].abs();
        let lines = |spacing: f64| {
            let cover = |axis: usize| {
                let (at, pixel) = (sight.point[axis] / spacing, footprint[axis] / spacing);
                // Lines fade out before they are close enough to shimmer.
                (1.0 - (at - at.round()).abs() / pixel).max(0.0) * (1.2 - 5.0 * pixel).clamp(0.0, 1.0)
            };
            1.0 - GRID * cover(0).max(cover(2))
        };
        lines(self.spacing) * lines(10.0 * self.spacing)
    }
}

/// The true point and normal where a solid is curved, from a point of it as drawn and that triangle's normal.
fn on_curve(solid: &Solid, point: &Vector, flat: &Vector) -> Option<(Vector, Vector)> {
    if let Some([half_height, radius]) = solid.round() {
        let spine = Vector::y() * point.y.clamp(-half_height, half_height);
        let outward = (point - spine).normalize();
        return Some((spine + outward * radius, outward));
    }
    match solid.shape.view() {
        ShapeView::Cylinder { height, radii: [bottom, top] } => {
            let half_height = 0.5 * height;
            // The triangle tells the side from the ends, so the rims stay sharp.
            let out = Vector::new(point.x, 0.0, point.z).try_normalize(0.0).filter(|_| flat.xz().norm() > 1e-9)?;
            let slope = (top - bottom) / (2.0 * half_height);
            let radius = bottom + slope * (point.y + half_height);
            Some((out * radius + Vector::y() * point.y, (out - Vector::y() * slope).normalize()))
        }
        ShapeView::TaperedCapsule { .. } | ShapeView::Rounded { .. } => {
            solid.shape.closest_point(point, f64::INFINITY).map(|near| (near.points[0], near.normal))
        }
        _ => None,
    }
}

/// How much of a pixel lies on the line along a box's edges. It fades on boxes of a few pixels.
fn edge(point: &Vector, size: &Vector, pixel: f64) -> f64 {
    let insets = size / 2.0 - point.abs();
    let middle = insets.sum() - insets.min() - insets.max();
    (1.2 - middle / pixel).clamp(0.0, 1.0) * (size.min() / (10.0 * pixel)).min(1.0)
}

/// How much of a pixel lies on a sphere's mark. Its axis is oblique, so that rolling about x, y or z moves it.
fn mark(outward: &Vector, pixel: f64) -> f64 {
    let latitude = outward.dot(&Vector::new(0.6, 0.64, 0.48)).abs().min(1.0);
    let inside = (BAND - latitude).max(SPOT - (1.0 - latitude * latitude).sqrt());
    (0.5 + inside / pixel).clamp(0.0, 1.0) * (0.15 / pixel).min(1.0)
}

/// How much of a pixel lies on a cylinder's mark, which runs from its axis down one side, so that rolling shows.
fn stripe(point: &Vector, radius: f64, pixel: f64) -> f64 {
    let inside = STRIPE * radius - point.z.hypot(point.x.min(0.0));
    (0.5 + inside / pixel).clamp(0.0, 1.0) * (0.15 * radius / pixel).min(1.0)
}
