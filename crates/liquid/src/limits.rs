//! The most and the least that a liquid accepts.

pub use heft3d_sibling::{MAX_GRAVITY, STEP_SECONDS};

/// Liquids in one world, and cosmetic ones again.
pub const MAX_LIQUIDS: u32 = 1 << 10;
/// Particles in all of a world's liquids, and in its cosmetic ones again.
pub const MAX_PARTICLES: u32 = heft3d_spatial::Grid::MAX_POINTS as u32;
/// The least and the greatest spacing of particles, in metres.
pub const SPACING: [f64; 2] = [1e-3, 10.0];
/// The farthest that a particle may be from the middle of its liquid along an axis, in spacings. An `f32` resolves a
/// thousandth of a spacing there.
pub const MAX_REACH: f64 = 16e3;
/// The places that filling may have to try: the box round a region, in cubes of the spacing.
pub const MAX_FILL_PLACES: f64 = 16e6;
/// Emitters of one liquid, and drains.
pub const MAX_OPENINGS: usize = 1 << 8;
/// Particles side by side in an emitter's jet.
pub const MAX_JET: f64 = 4096.0;
/// The greatest speed along each axis, in m/s.
pub const MAX_SPEED: f64 = 1e3;
/// The most substeps in a second, before they are rounded up to a multiple of the world's.
pub const MAX_SUBSTEP_RATE: f64 = 2e4;
