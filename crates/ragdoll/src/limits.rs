//! The largest and smallest values that a ragdoll accepts. A command with a value past one is refused.

/// The most bones in a skeleton.
pub const MAX_BONES: usize = 4096;
/// The most bones that have a body of their own.
pub const MAX_LIMBS: usize = 256;
/// The farthest that a bone or a capsule is from the model's origin along an axis, in metres.
pub const MAX_SIZE: f64 = 1e3;
/// The greatest strength, as a multiple of a joint's own torque.
pub const MAX_STRENGTH: f64 = 1e3;
/// The greatest torque of a joint, in N m.
pub const MAX_TORQUE: f64 = 1e12;
/// The longest that tone takes to fade, and the longest between the two poses of a take-over, in seconds.
pub const MAX_FADE: f64 = 1e6;
/// The shortest of those times, in seconds.
pub(crate) const MIN_FADE: f64 = 1e-6;
