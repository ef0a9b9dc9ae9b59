//! The largest and smallest values that a world accepts. A command with a value past one is refused.

pub use heft3d_math::check::MAX_COORDINATE;

/// The fastest that a body moves along any axis, in m/s. The solver holds bodies to it.
pub const MAX_SPEED: f64 = 1e4;
/// The fastest that a body spins about any axis, in rad/s. The solver holds bodies to it.
pub const MAX_SPIN: f64 = 1e4;
/// The lightest dynamic body, in kg. With [`MAX_MASS`], it keeps the solver's products within `f32`.
pub const MIN_MASS: f64 = 1e-9;
/// The heaviest dynamic body, in kg.
pub const MAX_MASS: f64 = 1e15;
/// The greatest density, in kg/m³.
pub const MAX_DENSITY: f64 = heft3d_geometry::Shape::MAX_DENSITY;
/// The largest component of a force, torque or impulse, in SI units.
pub const MAX_LOAD: f64 = 1e18;
/// The largest component of gravity, in m/s².
pub const MAX_GRAVITY: f64 = 1e6;
/// The farthest that a collider, joint or centre of mass may be from a moving body's origin along an axis, in metres.
pub const MAX_OFFSET: f64 = 1e5;
/// The highest coefficient of friction or rolling resistance.
pub const MAX_FRICTION: f64 = heft3d_materials::Surface::MAX_FRICTION;
/// The greatest gravity scale, damping or drag coefficient.
pub const MAX_FACTOR: f64 = 1e6;
/// The longest that a kinematic body may take to ease to a pose, in seconds.
pub const MAX_DURATION: f64 = 1e9;
/// The fewest steps in a second.
pub const MIN_RATE: f64 = 1.0;
/// The most steps in a second.
pub const MAX_RATE: f64 = 1e5;
/// The most substeps in a step.
pub const MAX_SUBSTEPS: u32 = 256;
/// The most rows in one [`JointKind::Rows`](crate::JointKind::Rows) joint.
pub const MAX_ROWS: usize = 6;
/// The most points of a [`Spline`](crate::Spline).
pub const MAX_SPLINE_POINTS: usize = 1 << 16;
/// The most struts of a [`Tensegrity`](crate::Tensegrity). It may have sixteen times as many cables.
pub const MAX_STRUTS: usize = 4096;
/// The most bodies in a world, and the most colliders, and the most joints.
pub const MAX_OBJECTS: usize = 1 << 26;
/// The most fields in a world. Each awake body is tested against each.
pub const MAX_FIELDS: usize = 4096;
/// The most numbers that a force law remembers.
pub const MAX_MEMORY: usize = 1 << 20;
/// The most rules between named groups, and the most measured pairs.
pub const MAX_RULES: usize = 1 << 16;
