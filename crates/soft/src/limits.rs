//! The most and the least that a soft body accepts.

pub use heft3d_sibling::{MAX_GRAVITY, STEP_SECONDS};

/// Vertices in one shape, those that tearing adds among them.
pub const MAX_VERTICES: usize = 1 << 20;
/// Triangles or tetrahedra in one shape.
pub const MAX_ELEMENTS: usize = 1 << 22;
/// The farthest that a vertex may be from its shape's origin along an axis, in metres.
pub const MAX_EXTENT: f64 = 1e3;
/// The shortest rope segment, and the least radius, in metres.
pub const MIN_SIZE: f64 = 1e-4;
/// The greatest speed along each axis, in m/s. A faster point is slowed to it.
pub const MAX_SPEED: f64 = 1e3;
/// The most substeps in a second.
pub const MAX_SUBSTEP_RATE: f64 = 1e5;
/// The greatest stiffness, pressure, force or impulse, in SI units.
pub const MAX_STRENGTH: f64 = 1e12;
/// Bones in one skeleton.
pub const MAX_BONES: usize = 1 << 12;
