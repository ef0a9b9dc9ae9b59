//! Whether a command can be carried out. After these checks nothing can fail.

use super::RigidWorld;
use crate::limits::{MAX_COORDINATE, MAX_LOAD, MAX_OFFSET};
use crate::{BodyId, ColliderDesc, Command, Error, JointDesc, JointFrames, JointKind, Row};
use heft3d_math::{Pose, Rotation, check, pose};

impl RigidWorld {
    pub(crate) fn check(&self, command: &Command) -> Result<(), Error> {
        match command {
            Command::SetSettings(settings) => settings.check()?,
            Command::AddBody(desc) => desc.check()?,
            Command::RemoveBody(body) | Command::Wake(body) => drop(self.bodies.find(*body)?),
            Command::AddCollider { body, collider } => {
                let body = self.bodies.find(*body)?;
                collider.check(self.bodies[body].kind)?;
                self.check_mass(body, None, Some(collider))?;
            }
            Command::RemoveCollider(collider) => {
                let collider = self.colliders.find(*collider)?;
                self.check_mass(self.colliders[collider].body, Some(collider), None)?;
            }
            Command::AddJoint(desc) => self.check_joint(desc)?,
            Command::RemoveJoint(joint) => drop(self.joints.find(*joint)?),
            Command::SetRows { joint, rows } => {
                if self.joints[self.joints.find(*joint)?].kind != JointKind::Rows {
                    return Err(Error::NotRows);
                }
                Row::check_all(rows)?;
            }
            Command::SetPose { body, pose } => {
                self.bodies.find(*body)?;
                check::pose(["position", "rotation"], pose, MAX_COORDINATE)?;
            }
            Command::SetVelocity { body, linear, angular } => {
                self.body(*body)?.kind().check_velocity(linear, angular)?
            }
            Command::ApplyImpulse { body, impulse, point } => {
                self.bodies.find(*body)?;
                check::vector("impulse", impulse, MAX_LOAD)?;
                check::vector("point", &point.unwrap_or_default(), MAX_COORDINATE)?;
            }
            Command::ApplyForce { body, force, torque } => {
                self.bodies.find(*body)?;
                check::vector("force", force, MAX_LOAD)?;
                check::vector("torque", torque, MAX_LOAD)?;
            }
            Command::SetMedium { body, medium } => {
                self.bodies.find(*body)?;
                medium.check()?;
            }
            Command::SetState { body, state } => {
                self.body(*body)?.kind().check_velocity(&state.linear_velocity, &state.angular_velocity)?;
                check::pose(["position", "rotation"], &state.pose, MAX_COORDINATE)?;
            }
            Command::StepWith(pushes) => {
                pushes.check()?;
                pushes.bodies.iter().try_for_each(|&key| self.body(BodyId::from_bits(key)).map(drop))?;
            }
        }
        Ok(())
    }

    /// Checks the mass that a body would have `without` one collider and `with` another.
    pub(crate) fn check_mass(&self, body: u32, without: Option<u32>, with: Option<&ColliderDesc>) -> Result<(), Error> {
        let body = &self.bodies[body];
        if body.is_dynamic() {
            let kept = body.colliders.iter(&self.colliders).filter(|&index| Some(index) != without);
            body.mass.check(kept.map(|index| &self.colliders[index].desc).chain(with))?;
        }
        Ok(())
    }

    fn check_joint(&self, desc: &JointDesc) -> Result<(), Error> {
        desc.bodies.iter().flatten().try_for_each(|&body| self.bodies.find(body).map(drop))?;
        desc.check()?;
        for (body, frame) in desc.bodies.into_iter().zip(self.local_frames(desc)) {
            if body.is_some_and(|body| self.can_move(body.index())) {
                check::vector("joint position in its body", &frame.translation.vector, MAX_OFFSET)?;
            }
        }
        Ok(())
    }

    /// A joint's frames in its bodies' own.
    pub(super) fn local_frames(&self, desc: &JointDesc) -> [Pose; 2] {
        let in_world = match desc.frames {
            JointFrames::Local(frames) => return frames.map(unit),
            JointFrames::World(frame) => [unit(frame); 2],
            JointFrames::Points(points) => points.map(|point| pose(point, Rotation::identity())),
        };
        [0, 1].map(|end| {
            desc.bodies[end].map_or(in_world[end], |body| self.motion(body.index()).pose.inv_mul(&in_world[end]))
        })
    }
}

/// `pose` with its rotation made exactly of unit length. One that the engine gave out keeps its bits.
pub(super) fn unit(mut pose: Pose) -> Pose {
    if (pose.rotation.coords.norm_squared() - 1.0).abs() > 1e-14 {
        pose.rotation.renormalize();
    }
    pose
}
