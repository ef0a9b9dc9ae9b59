use crate::{BodyId, JointDesc, JointFrames, JointKind};

impl JointDesc {
    /// Ties the link whose child is `follower` to the one whose child is `leader`, as a gripper's fingers are tied.
    ///
    /// The follower's coordinate is `ratio` times the leader's, plus `offset`, and each feels the other's load. It does
    /// nothing unless both links are [articulated](Self::articulated) hinges or sliders.
    pub fn mimic(leader: BodyId, follower: BodyId, ratio: f64, offset: f64) -> Self {
        Self::new(leader, follower, JointKind::Mimic { ratio, offset }, JointFrames::Local(Default::default()))
    }
}
