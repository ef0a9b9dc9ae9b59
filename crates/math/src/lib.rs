//! The arithmetic under heft3d. Everything here gives the same bits on every CPU.
//!
//! - [`Vector`], [`Rotation`] and [`Pose`] are nalgebra's `f64` types, and are what the engine's API speaks.
//! - [`portable`] replaces the platform's `sin`, `exp` and their kin, and [`Random`] its random numbers.
//! - [`Simd`] names an instruction set for the engine's kernels, which give the same bits with each.
//! - [`fixed_point`] has scalars, vectors and rotations on integers, and sums that do not depend on order.
//! - [`quantise`] turns inputs and poses into a few bits and back.
//! - [`FrameTimer`] turns frame time into steps.
//! - [`check`] refuses bad numbers with an error that names the field.

pub mod check;
pub mod fixed_point;
mod frame_timer;
pub mod portable;
mod pose;
#[doc(hidden)]
pub mod probe;
pub mod quantise;
mod random;
mod simd;

pub use frame_timer::{Frame, FrameTimer};
pub use nalgebra;
pub use pose::{Matrix, Pose, Rotation, Vector, pose, rotation_about, rotation_between, rotation_by, spin_of, unit};
pub use random::Random;
pub use simd::{Simd, SimdError, Vec3};

/// For the engine's own kernels. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod lanes {
    pub use crate::simd::*;
}
