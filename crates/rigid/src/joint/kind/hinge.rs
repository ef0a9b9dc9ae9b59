use crate::joint::gauge::{Posture, Reading, Tally};
use crate::{BodyId, JointDesc, JointFrames, JointKind};
use heft3d_math::Vector;

impl JointDesc {
    /// A hinge through a point and about an axis in the world. Its angle counts whole turns.
    pub fn hinge(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        point: impl Into<Vector>,
        axis: impl Into<Vector>,
    ) -> Self {
        Self::new(a, b, JointKind::Hinge, JointFrames::along(point, axis))
    }
}

pub fn read(posture: &Posture, tally: &mut Tally) -> Reading {
    Reading::new(posture.point(), posture.turn_and_swing(tally))
}
