use super::parts::{Axis, Posture, Rows};
use super::{JointData, Layout};
use heft3d_math::lanes::Real;

/// Two points that stay within a range of distances.
pub struct Distance;

impl Layout<1> for Distance {
    const LOCKED: usize = 0;

    #[inline(always)]
    fn lay_out<T: Real>(joint: &JointData<T>, posture: &Posture<T>, rows: &mut Rows<T, 1>) -> T {
        let length = posture.gap.length();
        rows.limit(0, Axis::along(posture.gap.unit_or_zero(), posture.arms), length, joint.limits);
        length
    }
}
