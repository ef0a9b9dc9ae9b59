//! Rays against a mesh, by the watertight test of Woop, Benthin and Wald (2013).
//!
//! Space is sheared so that the ray runs along an axis. Two triangles then compute the very same number, with opposite
//! signs, for the edge that they share, so the ray cannot miss both.

use crate::ShapeHit;
use crate::net::Net;
use crate::tree::Beam;
use heft3d_math::Vector;

impl Net<'_> {
    pub fn cast_ray(self, origin: &Vector, direction: &Vector, max_distance: f64) -> Option<ShapeHit> {
        if !(origin.sum() + direction.sum()).is_finite() {
            return None;
        }
        let z = (1..3).fold(0, |best, axis| if direction[axis].abs() > direction[best].abs() { axis } else { best });
        let (x, y) = ((z + 1) % 3, (z + 2) % 3);
        let shear = [direction[x] / direction[z], direction[y] / direction[z]];
        let sheared = |corner: Vector| {
            let arm = corner - origin;
            Vector::new(arm[x] - shear[0] * arm[z], arm[y] - shear[1] * arm[z], arm[z])
        };
        let mut best = (max_distance, u32::MAX);
        self.along(
            &Beam { origin: *origin, direction: *direction, half: Vector::zeros(), limit: max_distance },
            |triangle| {
                let [a, b, c] = self.corners(triangle);
                let (a, b, c) = (sheared(a), sheared(b), sheared(c));
                let [u, v, w] = [b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x];
                if ((u >= 0.0) & (v >= 0.0) & (w >= 0.0)) | ((u <= 0.0) & (v <= 0.0) & (w <= 0.0)) {
                    // A ray in the triangle's plane gives 0/0, which fails the comparison.
                    let distance = (a.z + (v * (b.z - a.z) + w * (c.z - a.z)) / (u + v + w)) / direction[z];
                    if distance >= 0.0 && (distance, triangle) < best {
                        best = (distance, triangle);
                    }
                }
                best.0
            },
        );
        let (distance, triangle) = Some(best).filter(|best| best.1 != u32::MAX)?;
        let [a, b, c] = self.corners(triangle);
        let normal = (b - a).cross(&(c - a)).normalize();
        let normal = if normal.dot(direction) > 0.0 { -normal } else { normal };
        Some(ShapeHit {
            distance: distance + 0.0,
            point: origin + direction * distance,
            normal,
            part: Some(self.source(triangle)),
        })
    }
}
