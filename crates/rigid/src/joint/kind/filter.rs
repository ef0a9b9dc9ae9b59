use crate::{BodyId, JointDesc, JointFrames, JointKind};

impl JointDesc {
    /// A joint that only keeps two bodies from colliding, and has them sleep and wake together.
    pub fn filter(a: BodyId, b: BodyId) -> Self {
        Self::new(a, b, JointKind::Filter, JointFrames::Local(Default::default()))
    }
}
