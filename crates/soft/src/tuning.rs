//! The solver's tolerances. A change to any of them changes the simulation's bits.

/// Points that one thread solves together, with the elements that join only them. They fill a level-1 cache.
pub const TILE: usize = 1024;

/// Vertices are one point if they are within this share of the mesh's extent.
pub const WELD: f64 = 1e-6;
/// A triangle or a tetrahedron is degenerate if its height is under this share of its longest edge.
pub const SLIVER: f64 = 1e-4;

/// Hinges are solved all at once, for a time t, while bend × t² is under this many times density × edge⁴.
pub const LIMP: f64 = 5e-3;

/// Colliders are gathered from this far beyond where a body could get in a step, in metres.
pub const GATHER_ROOM: f64 = 0.1;
/// A point keeps a list of the surfaces that it could reach in the step, and of those this much farther, in metres.
pub const LEEWAY: f32 = 0.02;
/// The list of a fast point holds for this many metres, or for two substeps if that is farther.
pub const FORESIGHT: f32 = 0.25;
/// A contact's plane is found again once its point has slid by this share of its radius.
pub const PLANE_LIFE: f32 = 0.02;
/// The same for a facet's, and for a pair of features.
pub const FACET_LIFE: f32 = 0.1;
/// A facet is held off by this share of the radius, so that it acts only where its corners cannot.
pub const FACET_SHARE: f32 = 0.6;
/// An overlap of facets that is under this share of their thickness is undone only in part in a substep.
pub const EASED_SHARE: f32 = 1.0 / 3.0;
/// Facets are watched in every substep while any is pushed by more than this share of the radius in one.
pub const ROUGH: f32 = 0.25;
/// They are solved up to so many times in a substep, while any is pushed by more than the whole radius.
pub const FACET_PASSES: u32 = 8;
/// The fastest that an overlap is undone, in m/s.
pub const MAX_PUSH_SPEED: f32 = 1.0;
/// The fastest that an attachment with no compliance closes a gap, in m/s.
pub const MAX_TIE_SPEED: f32 = 10.0;
/// A reported touch ends only at this gap, so that a rattle is not a stream of events. Metres.
pub const PARTED: f32 = 0.005;
/// Pairs of features are listed with room for each point to stray by these shares of the mean edge and of its path.
pub const PAIR_ROOM: [f32; 2] = [0.1, 0.3];
/// They are solved up to so many times in a substep, while any is pushed by more than this share of its thickness.
pub const PAIR_PASSES: u32 = 4;
pub const CRUSH: f32 = 0.03;
/// A connected patch cannot touch itself while the box round its unit normals has a diagonal under this.
pub const FLAT: f32 = 1.8;
/// Nor can two neighbouring facets of it, while their middles are this share of their distance at rest apart.
pub const UNFOLDED: f32 = 0.85;

/// Tethered cloth is swept again, up to so many times in a substep, while any of it is this much longer than they allow.
pub const EXTRA_SWEEPS: u32 = 31;
pub const TETHERED_STRAIN: f32 = 0.02;

/// A rope's solve takes a point that lies on something to keep this share of its mobility into that.
pub const LEAST_YIELD: f32 = 1.0 / 128.0;
/// Its friction is a drag of up to this many times its mass, so it creeps by that share of what its load would move it.
pub const MOST_GRIP: f32 = 1e6;
/// The share of the stiffness of a rope's tension that damps its turning. With all of it, the step is backward Euler.
pub const TENSION_DAMPING: f32 = 0.25;
/// A strand is solved again, with the tension that was found, if a segment's turn changes by this many radians.
pub const JERK: f32 = 0.05;

/// Ropes that are tied together are tried up to so many times in a substep, or until no tie is open by this many metres.
pub const SPLICE_TRIALS: usize = 8;
pub const SPLICE_GAP: f32 = 4e-6;
/// A rope's point is lent mass until the force that it passes on would speed it up by no more than this, in m/s².
pub const BORNE_ACCELERATION: f32 = 200.0;
/// How quickly that mass is lent, is taken back, and is taken back once the load has all but gone, in 1/s.
pub const BALLAST_RATES: [f32; 3] = [40.0, 2.0, 20.0];
/// More than this many kilograms is a number gone wrong.
pub const MOST_BALLAST: f32 = 1e15;

/// Drag is at least what this wind would give, in m/s, since slow swaying stirs the air.
pub const DRAUGHT: f32 = 0.5;
/// A body is still while no point is faster than this, in m/s.
pub const STILL_SPEED: f32 = 0.02;
/// It may sleep when it has been still for this many seconds.
pub const TIME_TO_SLEEP: f32 = 0.5;
/// The most points that split in one body and step.
pub const MOST_TEARS: usize = 32;
