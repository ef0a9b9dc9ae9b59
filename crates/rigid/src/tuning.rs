//! The solver's tolerances. A change to any of them changes the simulation's bits.

/// Surfaces this close get a contact even when they are not approaching, so that resting ones never lose it. Metres.
pub const CONTACT_MARGIN: f32 = 0.02;
/// Surfaces this close count as touching. Metres.
pub const TOUCHING: f32 = heft3d_geometry::TOUCHING;
/// A reported touch ends only at this gap, so that a rattle is not a stream of events. Metres.
pub const PARTED: f32 = 0.005;
/// A manifold is kept until its shapes have shifted by this share of the thinner one's thickness.
pub const RECYCLE_SHARE: f32 = 0.04;
/// A contact with a fixed body is rigid against being pressed deeper than this many times that shift, or than
/// [`MAX_PRELOAD`] if that is more.
pub const BOTTOM: f32 = 5.0;
/// A soft contact is at this many times: half the thinner shape's thickness.
pub const SOFT_BOTTOM: f32 = 12.5;
/// Bodies that spin together faster than this about their contact's normal are a turntable and its load, in rad/s.
pub const TURNTABLE: f32 = 0.05;
/// A manifold is also made anew once its shapes have turned together by this many radians.
pub const RECYCLE_ANGLE: f32 = 0.02;
/// That of a round shape is kept only if each dynamic body has this many other contacts or joints.
pub const HEMMED_IN: u32 = 2;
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
/// The same for a joint. With less damping, a light link between two loads overshoots. Above a frequency of about 0.35
/// a large net's slowest modes grow, whatever the damping, since their impulses lag by several substeps.
pub const JOINT_SPRING: (f32, f32) = (1.0 / 3.0, 3.0);

/// Plain joints are solved directly where sweeps would let them sag this many times as far as one that holds one body,
pub const MOST_SAG: f64 = 100.0;
/// or where one of their bodies is this many times as heavy as another.
pub const MOST_MASS_RATIO: f64 = 40.0;
/// That is only if they have at most this many loops, and fit [`PLAIN_WORK`].
pub const MOST_LOOPS: usize = 512;
/// The most work that a direct solve of plain joints may take: so much for each body, and so much besides. The work of
/// eliminating a body is the square of the number that it is then coupled to, which in a tree is one.
pub const PLAIN_WORK: (usize, usize) = (9, 200);
/// The same where any joint does more than hold.
pub const MECHANISM_WORK: (usize, usize) = (64, 2000);
/// The same with the contacts between a mechanism's bodies.
pub const CONTACT_WORK: (usize, usize) = (16, 2000);

/// A fat box has this much room on every side, as a share of the shape's thickness, up to [`MAX_BOX_ROOM`].
pub const BOX_ROOM_SHARE: f64 = 0.25;
/// Metres.
pub const MAX_BOX_ROOM: f64 = 0.05;
/// A fat box reaches this many steps ahead of a moving body,
pub const BOX_LOOKAHEAD: f64 = 3.0;
/// unless it is fast and its next move differs from its last by this share.
pub const STEADY_SHARE: f32 = 0.05;

/// To be still, a small body must move less than this share of its own radius in a second.
pub const STILL_SHARE: f32 = 0.5;
/// An island sleeps when all its bodies have been still for this long, in seconds.
pub const TIME_TO_SLEEP: f32 = 0.5;
/// An island that is partly still is searched for loose parts at most once in this many steps.
pub const SPLIT_INTERVAL: u64 = 16;

/// A contact that slips faster than this has kinetic friction, in m/s.
pub const SLIPPING: f32 = 0.01;
/// A collider is thin if no ball of this radius fits in it, in metres. The usual sag would show on it.
pub const THIN: f32 = 0.02;
/// A thin collider's contacts take up this share of the sag that their last load would cause, up to [`MAX_PRELOAD`].
pub const PRELOAD_SHARE: f32 = 0.95;
/// In metres, at the default substep.
pub const MAX_PRELOAD: f32 = 0.0005;
/// A one-way collider is solid where the cosine between its normal and its direction is above this.
pub const ONE_WAY_COSINE: f64 = 0.5;
/// What is deeper in it than this many metres, and than this share of its own thickness, is on its way through.
pub const ONE_WAY_DEPTH: (f32, f32) = (0.01, 0.2);
/// Two colliders are flush if the step between them is less than this share of the thickness of what crosses it, and
/// less than [`TOUCHING`].
pub const FLUSH_SHARE: f32 = 0.05;

/// Without the fast-spin flag, a body swings by no more than this in a substep, in radians.
pub const MOST_SUBSTEP_TURN: f32 = 1.0;
/// Contacts take turning for a straight move, which is no guide beyond this many radians in a step.
pub const WHIRL: f32 = 0.5;
/// A body is swept if it leaves its foreseen path by this share of its thickness.
pub const STRAY_SHARE: f32 = 0.5;
/// One whose reach is this many times its thickness is swept whenever it swings by that much.
pub const SLIM: f32 = 6.0;
/// A sweep stops a body that sinks by this share of its thickness.
pub const SWEEP_SHARE: f64 = 0.25;
/// It then leaves it no deeper than this, in metres.
pub const SWEEP_DEPTH: f64 = 0.005;
