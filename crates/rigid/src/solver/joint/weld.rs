use super::parts::{Posture, Rows};
use super::{JointData, Layout};
use heft3d_math::lanes::Real;

/// A shared frame.
pub struct Weld;

impl Layout<6> for Weld {
    const LOCKED: usize = 6;

    #[inline(always)]
    fn lay_out<T: Real>(joint: &JointData<T>, posture: &Posture<T>, rows: &mut Rows<T, 6>) -> T {
        rows.lock_rotation(0, posture);
        rows.lock_point(3, posture);
        joint.cone.zero()
    }
}
