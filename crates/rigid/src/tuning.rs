//! The solver's tolerances. A change to any of them changes the simulation's bits.

/// Surfaces this close get a contact even when they are not approaching, so that resting ones never lose it. Metres.
pub const CONTACT_MARGIN: f32 = 0.02;
/// Surfaces this close count as touching. Metres.
pub const TOUCHING: f32 = 0.001;
/// A reported touch ends only at this gap, so that a rattle is not a stream of events. Metres.
pub const PARTED: f32 = 0.005;
/// A manifold is kept until its shapes have shifted by this share of the thinner one's thickness.
pub const RECYCLE_SHARE: f32 = 0.04;
/// Or until they have turned together by this many radians.
pub const RECYCLE_ANGLE: f32 = 0.02;
/// Two manifolds of a mesh are the same from step to step if the cosine between their normals is above this.
pub const SAME_NORMAL: f32 = 0.95;
/// The fastest that overlapping bodies are pushed apart, in m/s.
pub const MAX_PUSH_SPEED: f32 = 3.0;

/// A contact's natural frequency as a share of the substep rate, and its damping ratio.
///
/// A pile's slowest modes lose their damping as the frequency nears 1/π, so a stiffer contact makes tall piles ring.
pub const CONTACT_SPRING: (f32, f32) = (0.15, 8.0);
/// The same against a fixed body, which is stiffer so that a pile does not press its base through the floor.
pub const FIXED_CONTACT_SPRING: (f32, f32) = (0.25, 5.0);
/// The same for a joint.
pub const JOINT_SPRING: (f32, f32) = (0.25, 2.0);

/// A fat box has this much room on every side, as a share of the shape's thickness, up to [`MAX_BOX_ROOM`].
pub const BOX_ROOM_SHARE: f64 = 0.25;
/// Metres.
pub const MAX_BOX_ROOM: f64 = 0.05;
/// A fat box reaches this many steps ahead of a moving body.
pub const BOX_LOOKAHEAD: f64 = 3.0;

/// A body is still while no point of it is faster than this, in m/s.
pub const STILL_SPEED: f32 = 0.05;
/// A small body must also move less than this share of its own radius in a second.
pub const STILL_SHARE: f32 = 0.5;
/// An island sleeps when all its bodies have been still for this long, in seconds.
pub const TIME_TO_SLEEP: f32 = 0.5;
/// An island that is partly still is searched for loose parts at most once in this many steps.
pub const SPLIT_INTERVAL: u64 = 16;
