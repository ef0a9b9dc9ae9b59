use super::parts::{Axis, Posture, Rows};
use super::{JointData, Layout};
use heft3d_math::lanes::Real;
use std::f32::consts::TAU;

/// A shared point and axis.
pub struct Hinge;

/// Adding and subtracting 1.5 × 2²³ rounds an `f32` to a whole number.
const ROUNDER: f32 = 12_582_912.0;

impl Layout<6> for Hinge {
    const LOCKED: usize = 5;

    #[inline(always)]
    fn lay_out<T: Real>(joint: &JointData<T>, posture: &Posture<T>, rows: &mut Rows<T, 6>) -> T {
        let ([x, y, z], other) = (posture.frames[0].axes(), posture.frames[1].axes()[0]);
        rows.lock_point(0, posture);
        rows.lock(3, Axis::about(y), -other.dot(z));
        rows.lock(4, Axis::about(z), other.dot(y));

        let (twist, rounder) = (posture.twist(), x.x.constant(ROUNDER));
        let turns = ((joint.memory.coordinate - twist).times(1.0 / TAU) + rounder) - rounder;
        let angle = twist + turns.times(TAU);
        rows.limit(5, Axis::about(x), angle, joint.limits);
        angle
    }
}
