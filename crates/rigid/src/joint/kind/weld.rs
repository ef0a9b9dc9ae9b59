use crate::joint::gauge::{Posture, Reading};
use crate::{BodyId, JointDesc, JointFrames, JointKind};
use heft3d_math::Vector;

impl JointDesc {
    /// A weld at a point in the world.
    pub fn weld(a: impl Into<Option<BodyId>>, b: impl Into<Option<BodyId>>, point: impl Into<Vector>) -> Self {
        Self::new(a, b, JointKind::Weld, JointFrames::along(point, Vector::x()))
    }
}

pub fn read(posture: &Posture) -> Reading {
    Reading::new(posture.point(), posture.misalignment())
}
