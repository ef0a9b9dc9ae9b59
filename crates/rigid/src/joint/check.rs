//! Whether a joint can be made in a world.

use super::{JointDesc, JointFrames, JointKind, JointRef};
use crate::limits::{MAX_COORDINATE, MAX_OFFSET};
use crate::{BodyKind, Error, JointId, RigidWorld};
use heft3d_math::{Pose, Rotation, Vector, check, pose, unit};

impl RigidWorld {
    pub(crate) fn check_joint(&self, desc: &JointDesc) -> Result<(), Error> {
        desc.bodies.iter().flatten().try_for_each(|&body| self.bodies.find(body).map(drop))?;
        if desc.bodies[0] == desc.bodies[1] {
            return Err(Error::SelfJoint);
        }
        desc.check(MAX_COORDINATE)?;
        // A path's first frame is that of its points, and not a place where it acts.
        let first = usize::from(matches!(desc.kind, JointKind::Path { .. }));
        for (body, frame) in desc.bodies.into_iter().zip(self.local_frames(desc)).skip(first) {
            if body.is_some_and(|body| self.bodies[body.index()].given != BodyKind::Fixed) {
                check::vector("joint position in its body", &frame.translation.vector, MAX_OFFSET)?;
            }
        }
        Ok(())
    }

    pub(crate) fn check_new_desc(&self, joint: JointId, desc: &JointDesc) -> Result<(), Error> {
        if (JointRef { world: self, index: self.joints.find(joint)? }).bodies() != desc.bodies {
            return Err(Error::NewEnds);
        }
        self.check_joint(desc)
    }

    /// A joint's frames in its bodies' own.
    pub(super) fn local_frames(&self, desc: &JointDesc) -> [Pose; 2] {
        let body_pose = |end: usize| desc.bodies[end].map(|body| self.motion(body.index()).pose);
        let in_world = match desc.frames {
            JointFrames::Local(frames) => return frames.map(unit),
            JointFrames::Turned(rotation) => {
                let inside = |end: usize| body_pose(end).map_or(Rotation::identity(), |pose| pose.rotation.inverse());
                return [0, 1].map(|end| unit(pose(Vector::zeros(), inside(end) * rotation)));
            }
            JointFrames::World(frame) => [unit(frame); 2],
            JointFrames::Apart(frames) => frames.map(unit),
        };
        [0, 1].map(|end| body_pose(end).map_or(in_world[end], |pose| pose.inv_mul(&in_world[end])))
    }
}
