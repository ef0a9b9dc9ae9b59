use crate::joint::desc::frame_along;
use crate::joint::gauge::{Gradient, Posture, Reading, Tally};
use crate::{BodyId, JointDesc, JointFrames, JointKind};
use heft3d_math::{Pose, Vector};

impl JointDesc {
    /// Meshes a pinion, given by its hub and its axis in the world, with a rack that slides along `direction`.
    ///
    /// Other joints must hold them there. The rack goes `radius` metres for each radian; backwards if that is negative.
    pub fn rack(
        pinion: impl Into<Option<BodyId>>,
        rack: impl Into<Option<BodyId>>,
        axle: (impl Into<Vector>, impl Into<Vector>),
        direction: impl Into<Vector>,
        radius: f64,
    ) -> Self {
        let axle = frame_along(axle);
        let frames = JointFrames::Apart([axle, frame_along((axle.translation.vector, direction))]);
        Self::new(pinion, rack, JointKind::Rack { radius }, frames)
    }
}

pub fn read(radius: f64, posture: &Posture, tally: &mut Tally) -> Reading {
    let travel = |[hub, rack]: &[Pose; 2]| -rack.inv_mul(hub).translation.x;
    let axis = posture.x_axis(0);
    let turned = (posture.stride(0) - posture.stride(1)).dot(&axis);
    tally.place += travel(&posture.frames) - travel(&posture.before) - radius * turned;
    let gradient = Gradient::along(posture.x_axis(1), posture.arms_to(0)).plus(radius, &Gradient::about(axis));
    Reading::single(tally.place, gradient, 0.0)
}
