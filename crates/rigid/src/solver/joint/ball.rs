use super::parts::{Axis, Posture, Rows};
use super::{JointData, Layout};
use crate::joint::POLE;
use heft3d_math::lanes::Real;

/// A shared point.
pub struct Ball;

impl Layout<3> for Ball {
    const LOCKED: usize = 3;

    #[inline(always)]
    fn lay_out<T: Real>(joint: &JointData<T>, posture: &Posture<T>, rows: &mut Rows<T, 3>) -> T {
        rows.lock_point(0, posture);
        joint.cone.zero()
    }
}

/// A shared point, with limits on swing and twist.
pub struct Cone;

impl Layout<5> for Cone {
    const LOCKED: usize = 3;

    #[inline(always)]
    fn lay_out<T: Real>(joint: &JointData<T>, posture: &Posture<T>, rows: &mut Rows<T, 5>) -> T {
        rows.lock_point(0, posture);
        let (a, b, twist) = (posture.frames[0].axes()[0], posture.frames[1].axes()[0], posture.twist());
        let (normal, cosine) = (a.cross(b), a.dot(b));
        let (sum, edge) = (a + b, cosine.constant(POLE as f32));
        let (way, per_way) = (sum.length(), sum.length().inverse_or_zero());
        let (per_reach, fade) = (way.greater(edge).inverse_or_zero(), T::select(way.below(edge), twist, twist.zero()));
        let (axis, twist) = (((sum + sum) - normal * fade) * (per_way * per_reach), twist * (way * per_reach));
        rows.limit(3, Axis::about(axis), twist, joint.limits);
        let swing = T::angle_of(cosine, normal.length());
        rows.limit(4, Axis::about(normal.unit_or_zero()), swing, [swing.constant(-JointData::UNLIMITED), joint.cone]);
        twist
    }
}
