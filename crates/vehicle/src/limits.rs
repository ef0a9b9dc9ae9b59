//! The largest and smallest values that a vehicle accepts. A command with a value past one is refused.

/// The most wheels on one vehicle.
pub const MAX_WHEELS: usize = 256;
/// The least radius or width of a wheel, in metres.
pub const MIN_SIZE: f64 = 1e-3;
/// The greatest radius, width or suspension travel, in metres.
pub const MAX_SIZE: f64 = 1e2;
/// The least inertia of a wheel or an engine, in kg m².
pub const MIN_INERTIA: f64 = 1e-9;
/// The greatest torque, force, inertia or anti-roll stiffness, in SI units.
pub const MAX_EFFORT: f64 = 1e9;
/// The most forward gears, and the most reverse ones.
pub const MAX_GEARS: usize = 64;
/// The greatest ratio of a gear or a final drive. The least is its inverse.
pub const MAX_RATIO: f64 = 1e3;
/// The most points of a torque curve.
pub const MAX_CURVE_POINTS: usize = 256;
/// The fastest engine, in revolutions a minute.
pub const MAX_RPM: f64 = 1e6;
/// The longest shift, in seconds.
pub(crate) const MAX_SHIFT_TIME: f64 = 60.0;
