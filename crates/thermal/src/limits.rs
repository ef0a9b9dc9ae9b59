//! The bounds of what is accepted.

/// The least and the greatest temperature, in kelvin.
pub const KELVIN: [f64; 2] = [1.0, 5000.0];
/// The least and the greatest side of the box round a part that can take heat, in metres.
pub const SIZE: [f64; 2] = [1e-4, 1e4];
/// How many times as fast as motion heat may run.
pub const MAX_HEAT_SPEED: f64 = 1000.0;
/// The strongest burner, in watts.
pub const MAX_POWER: f64 = 1e9;
/// The strongest held flame or beam, in W/m².
pub const MAX_FLUX: f64 = 1e6;
/// The greatest radius, diameter or range of a source, in metres.
pub const MAX_REACH: f64 = 1e3;
