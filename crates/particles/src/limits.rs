//! The largest and smallest values that particles accept. A command with a value past one is refused.

/// The most sets in a world, and the most cosmetic ones.
pub const MAX_SETS: u32 = 1 << 16;
/// The most loose particles in a set.
pub const MAX_LOOSE: u32 = 1 << 24;
/// The most pieces of debris in a set, or members of a flock.
pub const MAX_INTERACTING: u32 = 1 << 21;
/// The most emitters of a set, and the most threats to a flock.
pub const MAX_EMITTERS: usize = 1 << 12;
/// The least and the greatest radius, in metres.
pub const RADIUS: [f64; 2] = [1e-4, 100.0];
/// The fastest that a particle moves along any axis, in m/s.
pub const MAX_SPEED: f64 = 1e4;
/// The farthest that a particle may be from its set's origin along an axis, in metres. One that flies farther dies.
pub const MAX_SPREAD: f64 = 1e5;
