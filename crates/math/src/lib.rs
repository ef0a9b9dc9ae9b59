//! The arithmetic under heft3d. Everything here gives the same bits on every CPU.
//!
//! - [`Vector`], [`Rotation`] and [`Pose`] are nalgebra's `f64` types, and are what the engine's API speaks.
//! - [`portable`] replaces the platform's `sin`, `exp` and their kin.
//! - [`lanes`] lets one kernel run at every SIMD width.
//! - [`check`] refuses bad numbers with an error that names the field.

pub mod check;
pub mod lanes;
pub mod portable;
mod pose;

pub use nalgebra;
pub use pose::{Matrix, Pose, Rotation, Vector, pose, rotation_about, rotation_between};
