use super::parts::{Axis, Posture, Rows};
use super::{JointData, Layout};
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

/// Twist has no meaning where the axes are opposed. This bounds its row as they get there.
const LEAST_ALIGNMENT: f32 = 0.1;

impl Layout<5> for Cone {
    const LOCKED: usize = 3;

    #[inline(always)]
    fn lay_out<T: Real>(joint: &JointData<T>, posture: &Posture<T>, rows: &mut Rows<T, 5>) -> T {
        rows.lock_point(0, posture);
        let (a, b, twist) = (posture.frames[0].axes()[0], posture.frames[1].axes()[0], posture.twist());
        let (normal, cosine) = (a.cross(b), a.dot(b));
        let alignment = (cosine + cosine.constant(1.0)).greater(cosine.constant(LEAST_ALIGNMENT));
        rows.limit(3, Axis::about((a + b) * alignment.inverse_or_zero()), twist, joint.limits);
        let swing = T::angle_of(cosine, normal.length());
        rows.limit(4, Axis::about(normal.unit_or_zero()), swing, [swing.constant(-JointData::UNLIMITED), joint.cone]);
        twist
    }
}
