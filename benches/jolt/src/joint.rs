//! The blueprint's ball joints, in Jolt.

use crate::vector;
use bench_trial::{BallJoint, Pose};
use oxijolt_sys::*;
use std::f32::consts::PI;
use std::mem;

/// One without limits is a point constraint, which is cheaper.
pub fn new(joint: &BallJoint, ends: [(*mut JPH_Body, *const JPH_Shape); 2]) -> *mut JPH_Constraint {
    let [(a, _), (b, _)] = ends;
    let anchors = [0, 1].map(|end| anchor(joint.frames[end], ends[end].1));
    if joint.cone.is_none() && joint.twist.is_none() {
        let mut point = unsafe { mem::zeroed() };
        unsafe { JPH_PointConstraintSettings_Init(&mut point) };
        (point.space, [point.point1, point.point2]) = (JPH_ConstraintSpace_LocalToBodyCOM, anchors);
        return unsafe { JPH_PointConstraint_Create(&point, a, b).cast() };
    }
    let mut ball = unsafe { mem::zeroed() };
    unsafe { JPH_SwingTwistConstraintSettings_Init(&mut ball) };
    (ball.space, [ball.position1, ball.position2]) = (JPH_ConstraintSpace_LocalToBodyCOM, anchors);
    [[ball.twistAxis1, ball.planeAxis1], [ball.twistAxis2, ball.planeAxis2]] = joint.frames.map(x_and_y);
    [ball.normalHalfConeAngle, ball.planeHalfConeAngle] = [joint.cone.unwrap_or(PI); 2];
    [ball.twistMinAngle, ball.twistMaxAngle] = joint.twist.unwrap_or([-PI, PI]);
    unsafe { JPH_SwingTwistConstraint_Create(&ball, a, b).cast() }
}

/// From the centre of mass.
fn anchor(Pose { position: [x, y, z], .. }: Pose, shape: *const JPH_Shape) -> JPH_Vec3 {
    let mut centre = vector([0.0; 3]);
    unsafe { JPH_Shape_GetCenterOfMass(shape, &mut centre) };
    vector([x - centre.x, y - centre.y, z - centre.z])
}

/// The first two columns of the frame's rotation matrix.
fn x_and_y(Pose { rotation: [x, y, z, w], .. }: Pose) -> [JPH_Vec3; 2] {
    [
        vector([1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + z * w), 2.0 * (x * z - y * w)]),
        vector([2.0 * (x * y - z * w), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + x * w)]),
    ]
}
