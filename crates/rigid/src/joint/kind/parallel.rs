use crate::{BodyId, Freedom, JointDesc, JointFrames, JointKind};
use heft3d_math::{Vector, rotation_between};

impl JointDesc {
    /// Keeps an axis, given in the world, parallel in two bodies, wherever they go and however they turn about it.
    ///
    /// With [`give`](Self::give) it is a spring that keeps a body upright, and with [`swing`](Self::swing) it has play.
    pub fn parallel(a: impl Into<Option<BodyId>>, b: impl Into<Option<BodyId>>, axis: impl Into<Vector>) -> Self {
        let frames = JointFrames::Turned(rotation_between(Vector::x(), axis));
        Self::new(a, b, JointKind::Parallel, frames).swing(Freedom::LOCKED.limits, Freedom::LOCKED.limits)
    }
}
