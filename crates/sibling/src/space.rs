//! Boxes with the world's axes, and points between frames.

use heft3d_math::{Pose, Vector};

/// The lowest and the highest corner of a box.
pub type Bounds = [Vector; 2];

/// A box with each of its faces moved out.
#[inline]
pub fn grown([low, high]: &Bounds, by: f64) -> Bounds {
    [low.add_scalar(-by), high.add_scalar(by)]
}

/// Whether two boxes overlap or touch.
#[inline]
pub fn overlap(a: &Bounds, b: &Bounds) -> bool {
    a[0] <= b[1] && b[0] <= a[1]
}

/// Where a point of a frame is in the world.
#[inline]
pub fn to_world(frame: &Pose, point: &Vector) -> Vector {
    frame.rotation * point + frame.translation.vector
}

/// Where a point of the world is in a frame. It subtracts before it turns, so it is precise far from the origin.
#[inline]
pub fn to_local(frame: &Pose, point: &Vector) -> Vector {
    frame.rotation.inverse() * (point - frame.translation.vector)
}
