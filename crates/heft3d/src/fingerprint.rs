use heft3d_math::probe;
use heft3d_state::{Digest, SIMULATION_REVISION, with_strict_floats};

/// A number for players to compare before they share a world.
///
/// It joins [`SIMULATION_REVISION`] with the answers that this build's maths gives to a fixed set of questions, so it
/// also shows a dependency whose update changed a result. It takes under a millisecond.
pub fn fingerprint() -> u64 {
    with_strict_floats(|| [SIMULATION_REVISION.into(), probe::floats(), probe::fixed_point()].digest())
}
