//! What water is like at a point, and round a body.

use heft3d_math::{Matrix, Pose, Vector};
use heft3d_sibling::internal::{to_local, to_world};

/// The water over or under a point. Its vectors are in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The point of the surface that is straight above or below.
    pub surface: Vector,
    /// The surface's normal there.
    pub normal: Vector,
    /// From the surface to the bottom. An open sea's is infinite.
    pub depth: f64,
    /// How far the point is under the surface. Above it, this is negative.
    pub immersion: f64,
    /// The water's velocity at the point, or at the surface if the point is above that, in m/s.
    pub flow: Vector,
}

impl Sample {
    pub(crate) fn moved(self, by: &Pose) -> Self {
        let surface = to_world(by, &self.surface);
        Self { surface, normal: by.rotation * self.normal, flow: by.rotation * self.flow, ..self }
    }
}

/// A solid, as a cloud of points.
#[derive(Clone, Copy, Default)]
pub struct Cloud {
    pub centre: Vector,
    /// The mean of r rᵀ about that.
    pub spread: Matrix,
}

impl Cloud {
    /// The reverse of [`moved`](Self::moved), without the rounding of an inverse pose far from the origin.
    pub fn seen_from(&self, frame: &Pose) -> Self {
        let turn = frame.rotation.to_rotation_matrix().into_inner();
        Self { centre: to_local(frame, &self.centre), spread: turn.transpose() * self.spread * turn }
    }

    pub fn moved(&self, by: &Pose) -> Self {
        let turn = by.rotation.to_rotation_matrix().into_inner();
        Self { centre: to_world(by, &self.centre), spread: turn * self.spread * turn.transpose() }
    }
}

/// The plane that fits the surface round a solid, and how the water there moves.
#[derive(Clone, Copy, Default)]
pub struct Tide {
    pub point: Vector,
    pub normal: Vector,
    pub flow: Vector,
    pub acceleration: Vector,
}

impl Tide {
    pub fn moved(self, by: &Pose) -> Self {
        let [normal, flow, acceleration] = [self.normal, self.flow, self.acceleration].map(|it| by.rotation * it);
        Self { point: to_world(by, &self.point), normal, flow, acceleration }
    }
}

/// The normal of a surface that rises so much along x and z.
pub fn normal_of([x, z]: [f64; 2]) -> Vector {
    Vector::new(-x, 1.0, -z).normalize()
}

/// The box in the world round one in `frame`.
pub fn box_round(frame: &Pose, [low, high]: [Vector; 2]) -> [Vector; 2] {
    let half = frame.rotation.to_rotation_matrix().into_inner().abs() * ((high - low) * 0.5);
    let middle = to_world(frame, &((low + high) * 0.5));
    [middle - half, middle + half]
}
