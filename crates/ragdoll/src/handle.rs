//! A ragdoll, to read and to change.

use crate::ragdoll::Ragdoll;
use crate::{Command, Control, Error, RagdollId, Ragdolls};
use heft3d_math::{Pose, Vector, check};
use heft3d_rigid::internal::Carries;
use heft3d_rigid::{BodyId, JointId, RigidWorld};
use heft3d_state::with_strict_floats;
use std::fmt;

/// How a ragdoll lies, by which to choose and place an animation that gets it up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lying {
    /// Where its root is, in the world.
    pub position: Vector,
    /// Whether it is more on its back than on its front.
    pub face_up: bool,
    /// The level unit vector from its root towards its head; the way that it faces, if it is bolt upright.
    pub heading: Vector,
}

/// A ragdoll, to read. A bone is an index into its description's list.
#[derive(Clone, Copy)]
pub struct RagdollRef<'a> {
    pub(crate) id: RagdollId,
    pub(crate) own: &'a Ragdoll,
    pub(crate) rigid: &'a RigidWorld,
}

impl<'a> RagdollRef<'a> {
    /// Its id.
    pub fn id(&self) -> RagdollId {
        self.id
    }

    /// What moves it.
    pub fn control(&self) -> Control {
        self.own.control
    }

    /// The index of the first bone with this name.
    pub fn bone(&self, name: &str) -> Option<usize> {
        self.own.rig.links.iter().position(|link| *link.name == *name)
    }

    /// A limb's body, whose pose is the bone's. There is none for a bone that rides along, or once it has been removed.
    pub fn body(&self, bone: usize) -> Option<BodyId> {
        Some(self.own.rig.links.get(bone)?.body(self.rigid)?.id())
    }

    /// The joint that a limb hangs from. There is none for the root, for a bone that rides along, or once it has been
    /// removed. A ball joint twists about x, leans about y and bends about z.
    pub fn joint(&self, bone: usize) -> Option<JointId> {
        Some(self.own.rig.links.get(bone)?.joint(self.rigid)?.id())
    }

    /// All its bodies, in order of bone.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> + use<'a> {
        let rigid = self.rigid;
        self.own.rig.links.iter().filter_map(move |link| Some(link.body(rigid)?.id()))
    }

    /// Whether all its bodies sleep.
    pub fn is_asleep(&self) -> bool {
        self.own.rig.links.iter().filter_map(|link| link.body(self.rigid)).all(|body| body.is_asleep())
    }

    /// Each bone's pose in the world. Those that ride along are as they are at rest.
    pub fn poses(&self) -> Vec<Pose> {
        with_strict_floats(|| self.own.rig.poses(self.rigid))
    }

    /// Moves an animation's poses in the world towards its own by `weight`, from 0 to 1.
    ///
    /// Each joint is blended, so no bone changes its length. Bones that ride along keep their animation.
    pub fn blend_into(&self, poses: &mut [Pose], weight: f64) -> Result<(), Error> {
        self.own.rig.check(poses)?;
        check::between("weight", weight, 0.0, 1.0)?;
        with_strict_floats(|| self.own.rig.blend_into(self.rigid, poses, weight));
        Ok(())
    }

    /// Turns poses that are each in the parent's frame into poses in the world. The model's frame is at `model`.
    pub fn to_world(&self, poses: &mut [Pose], model: impl Into<Pose>) -> Result<(), Error> {
        let (rig, model) = (&self.own.rig, model.into());
        rig.check(poses)?;
        for (bone, link) in rig.downwards() {
            poses[bone] = link.parent.map_or(model, |parent| poses[parent as usize]) * poses[bone];
        }
        Ok(())
    }

    /// Turns poses in the world into poses that are each in the parent's frame, undoing [`to_world`](Self::to_world).
    pub fn to_local(&self, poses: &mut [Pose], model: impl Into<Pose>) -> Result<(), Error> {
        let (rig, model) = (&self.own.rig, model.into());
        rig.check(poses)?;
        for (bone, link) in rig.downwards().rev() {
            poses[bone] = link.parent.map_or(model, |parent| poses[parent as usize]).inv_mul(&poses[bone]);
        }
        Ok(())
    }

    /// How its root lies, against the gravity there, or against y where there is none.
    pub fn lying(&self) -> Lying {
        let rig = &self.own.rig;
        with_strict_floats(|| {
            let root = rig.root(self.rigid).map(|(bone, body)| (body.pose(), rig.links[bone].rest.rotation));
            let (pose, rest) = root.unwrap_or_default();
            let (position, turn) = (pose.translation.vector, pose.rotation * rest.inverse());
            let up = (-self.rigid.gravity_at(position)).try_normalize(1e-9).unwrap_or(Vector::y());
            let (head, front) = (turn * rig.up, turn * rig.forward);
            let heading = (head - up * up.dot(&head)).try_normalize(1e-6).unwrap_or(front);
            Lying { position, face_up: front.dot(&up) > 0.0, heading }
        })
    }
}

/// A ragdoll, to pose or drive. Each method sends one [`Command`].
///
/// `poses` has each bone's pose in the world. A `strength` is a share of each joint's [torque](crate::Bone::torque).
pub struct RagdollMut<'a> {
    host: &'a mut dyn Carries<Ragdolls>,
    ragdoll: RagdollId,
}

impl<'a> RagdollMut<'a> {
    #[doc(hidden)]
    pub fn new(host: &'a mut dyn Carries<Ragdolls>, ragdoll: RagdollId) -> Result<Self, Error> {
        host.rider().get(host.rigid(), ragdoll)?;
        Ok(Self { host, ragdoll })
    }

    fn send(&mut self, command: Command) -> Result<(), Error> {
        self.host.apply_rider(command).map(drop)
    }

    /// Puts it in an animation's `poses`, within its limits, and leaves it limp. Its limbs get the velocities that
    /// would have brought them from the poses `before` in this many `seconds`.
    ///
    /// Give the same pose twice to have it start still.
    pub fn take_over(&mut self, poses: &[Pose], before: &[Pose], seconds: f64) -> Result<(), Error> {
        self.send(Command::TakeOver { ragdoll: self.ragdoll, poses: poses.into(), before: before.into(), seconds })
    }

    /// Slackens its muscles and makes all its limbs dynamic. It keeps its velocities.
    pub fn go_limp(&mut self) -> Result<(), Error> {
        self.send(Command::GoLimp(self.ragdoll))
    }

    /// Has its muscles hold its present posture, with a strength that fades to nothing in this many seconds.
    pub fn tense(&mut self, strength: f64, seconds: f64) -> Result<(), Error> {
        self.send(Command::Tense { ragdoll: self.ragdoll, strength, seconds })
    }

    /// Has its muscles pull towards a pose until it is told another. Nothing holds it up, so it can still fall.
    pub fn drive(&mut self, poses: &[Pose], strength: f64) -> Result<(), Error> {
        self.send(Command::Drive { ragdoll: self.ragdoll, poses: poses.into(), strength })
    }

    /// [Drives](Self::drive) it towards a pose, and has its root reach that pose in the next step, like a puppet's.
    pub fn carry(&mut self, poses: &[Pose], strength: f64) -> Result<(), Error> {
        self.send(Command::Carry { ragdoll: self.ragdoll, poses: poses.into(), strength })
    }

    /// Makes all its limbs kinematic, and has them reach a pose in the next step, pushing what they meet.
    pub fn move_to(&mut self, poses: &[Pose]) -> Result<(), Error> {
        self.send(Command::MoveTo { ragdoll: self.ragdoll, poses: poses.into() })
    }
}

impl fmt::Debug for RagdollRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RagdollRef").field(&self.id).finish()
    }
}

impl fmt::Debug for RagdollMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RagdollMut").field(&self.ragdoll).finish()
    }
}
