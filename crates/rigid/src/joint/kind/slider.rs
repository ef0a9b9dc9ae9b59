use crate::joint::gauge::{Posture, Reading};
use crate::{BodyId, JointDesc, JointFrames, JointKind};
use heft3d_math::Vector;

impl JointDesc {
    /// A slider through a point and along an axis in the world.
    pub fn slider(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        point: impl Into<Vector>,
        axis: impl Into<Vector>,
    ) -> Self {
        Self::new(a, b, JointKind::Slider, JointFrames::along(point, axis))
    }
}

pub fn read(posture: &Posture) -> Reading {
    Reading::new(posture.travel(), posture.misalignment())
}
