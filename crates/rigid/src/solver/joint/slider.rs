use super::parts::{Axis, Posture, Rows};
use super::{JointData, Layout};
use heft3d_math::lanes::Real;

/// A shared line, with no turning.
pub struct Slider;

impl Layout<6> for Slider {
    const LOCKED: usize = 5;

    #[inline(always)]
    fn lay_out<T: Real>(joint: &JointData<T>, posture: &Posture<T>, rows: &mut Rows<T, 6>) -> T {
        // The rail is a's, so both bodies are pushed where b sits on it.
        let ([x, y, z], arms) = (posture.frames[0].axes(), [posture.arms[0] + posture.gap, posture.arms[1]]);
        let travel = posture.gap.dot(x);
        rows.lock_rotation(0, posture);
        rows.lock(3, Axis::along(y, arms), posture.gap.dot(y));
        rows.lock(4, Axis::along(z, arms), posture.gap.dot(z));
        rows.limit(5, Axis::along(x, arms), travel, joint.limits);
        travel
    }
}
