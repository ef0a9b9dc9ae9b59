//! Where to draw bodies, between one step and the next.

use crate::limits::MAX_COORDINATE;
use crate::{BodyId, BodyRef, Error, RigidWorld};
use heft3d_math::lanes::Vec3;
use heft3d_math::{Pose, Vector, check};

/// Where to draw a body, in the numbers that a renderer takes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnPose {
    /// The body.
    pub body: BodyId,
    /// Its user data.
    pub user_data: u64,
    /// From the camera to its origin, so that it is precise however far both are from the world's.
    pub position: [f32; 3],
    /// Its orientation in the world, as a quaternion's x, y, z and w.
    pub rotation: [f32; 4],
}

impl BodyRef<'_> {
    /// Its pose a `fraction` of the way through the last step, from 0 to 1. [`RigidWorld::poses`] gives every body's.
    pub fn pose_at(&self, fraction: f64) -> Result<Pose, Error> {
        check::between("fraction", fraction, 0.0, 1.0)?;
        Ok(self.drawn_pose(fraction))
    }

    fn drawn_pose(&self, fraction: f64) -> Pose {
        if fraction == 1.0 { self.pose() } else { self.motion().path().at(fraction) }
    }
}

impl RigidWorld {
    /// Every enabled body's pose, in order of id, `fraction` of the way through the last step.
    ///
    /// Pass a [`Frame`](heft3d_math::Frame)'s fraction for smooth motion at any frame rate. A body that has been
    /// teleported or loaded since the step is drawn where it is.
    pub fn poses(&self, camera: impl Into<Vector>, fraction: f64) -> Result<impl Iterator<Item = DrawnPose>, Error> {
        let camera = camera.into();
        check::vector("camera", &camera, MAX_COORDINATE)?;
        check::between("fraction", fraction, 0.0, 1.0)?;
        Ok(self.bodies().filter(BodyRef::is_enabled).map(move |body| {
            let pose = body.drawn_pose(fraction);
            let position = Vec3::narrow(&(pose.translation.vector - camera)).to_array();
            DrawnPose {
                body: body.id(),
                user_data: body.user_data(),
                position,
                rotation: pose.rotation.coords.cast().into(),
            }
        }))
    }
}
