//! Perspective. In a lens's frame the eye is at the origin, x runs right, y down and z ahead.

use heft3d::math::pose;
use heft3d::{Pose, Vector};
use heft3d_view::internal::camera::{Camera, SLOPE, facing};

/// A view of the world on a grid of samples.
#[derive(Clone, Copy)]
pub struct Lens {
    /// From the lens's frame to the world.
    pub pose: Pose,
    pub width: usize,
    pub height: usize,
    /// The samples that a metre spans at a distance of one metre.
    pub focal: f64,
}

impl Lens {
    /// An upright view, whose top edge rises by `slope` for each metre ahead.
    pub fn new(eye: Vector, ahead: Vector, slope: f64, [width, height]: [usize; 2]) -> Self {
        Self { pose: pose(eye, facing(ahead)), width, height, focal: 0.5 * height as f64 / slope }
    }

    pub fn of(camera: &Camera, samples: [usize; 2]) -> Self {
        Self::new(camera.eye, camera.ahead(), SLOPE, samples)
    }

    /// The ray through a place on the grid, with a z of one. The first sample is at (0, 0).
    pub fn ray(&self, x: f64, y: f64) -> Vector {
        let [middle_x, middle_y] = self.middle();
        Vector::new((x - middle_x) / self.focal, (y - middle_y) / self.focal, 1.0)
    }

    /// Where a point ahead of the eye falls on the grid.
    pub fn project(&self, point: &Vector) -> [f64; 2] {
        let ([middle_x, middle_y], scale) = (self.middle(), self.focal / point.z);
        [middle_x + point.x * scale, middle_y + point.y * scale]
    }

    /// The `[a, b, c]` for which `normal · ray(x, y)` is `a x + b y + c`.
    pub fn linear(&self, normal: &Vector) -> [f64; 3] {
        [normal.x / self.focal, normal.y / self.focal, normal.dot(&self.ray(0.0, 0.0))]
    }

    /// A point of the world, in the lens's frame.
    pub fn local(&self, point: &Vector) -> Vector {
        self.pose.rotation.inverse_transform_vector(&(point - self.pose.translation.vector))
    }

    fn middle(&self) -> [f64; 2] {
        [self.width, self.height].map(|samples| 0.5 * (samples as f64 - 1.0))
    }
}
