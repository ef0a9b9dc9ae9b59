//! All that is kept of one ragdoll. Its pose is its bodies'.

use heft3d_math::{Pose, Rotation, Vector};
use heft3d_rigid::{BodyId, BodyRef, JointId, JointRef, RigidWorld};
use heft3d_state::{Id, Kind, Record};
use std::sync::Arc;

/// Names a ragdoll.
pub type RagdollId = Id<RagdollTag>;

/// What a [`RagdollId`] names.
pub enum RagdollTag {}

impl Kind for RagdollTag {
    const NAME: &'static str = "ragdoll";
}

/// What moves a ragdoll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Record)]
#[non_exhaustive]
pub enum Control {
    /// Its muscles are slack, and it goes where gravity and blows take it.
    #[default]
    Limp,
    /// Its muscles hold a posture, ever more weakly.
    Tensed,
    /// Its muscles pull towards a pose.
    Driven,
    /// Its muscles pull towards a pose, and its root is carried to that pose.
    Carried,
    /// All its limbs are carried to a pose.
    Kinematic,
}

#[derive(Clone, Copy, Record)]
#[model]
pub struct Limb {
    pub body: BodyId,
    /// To the limb above.
    pub joint: Option<JointId>,
    pub torque: f64,
}

#[derive(Clone, Record)]
#[model]
pub struct Link {
    pub name: Arc<str>,
    pub parent: Option<u32>,
    pub rest: Pose,
    pub limb: Option<Limb>,
}

/// What never changes, and so is shared by checkpoints.
#[derive(Clone, Default, Record)]
#[model]
pub struct Rig {
    pub links: Vec<Link>,
    pub up: Vector,
    pub forward: Vector,
    /// Parents first.
    #[derived]
    pub order: Vec<u32>,
}

#[derive(Clone, Default, Record)]
#[model]
pub struct Ragdoll {
    pub rig: Arc<Rig>,
    pub control: Control,
    pub effort: Effort,
    /// For how many seconds it has been limp and nearly still.
    pub calm: f64,
}

/// What its muscles are at.
#[derive(Clone, Default, Record)]
#[model]
pub struct Effort {
    /// By bone, the turn that its joint is pulled to; or none at all.
    pub goals: Arc<[Rotation]>,
    pub strength: f64,
    /// The world's steps when they were set.
    pub since: u64,
    /// Whether the joints are aimed ahead of those goals, as they are moving.
    pub leading: bool,
    /// The seconds of tone that are left, and that there were.
    pub tone: [f64; 2],
}

impl Link {
    /// Its body, unless it rides along or that has been removed.
    pub fn body<'a>(&self, rigid: &'a RigidWorld) -> Option<BodyRef<'a>> {
        rigid.body(self.limb?.body).ok()
    }

    /// Its joint, likewise.
    pub fn joint<'a>(&self, rigid: &'a RigidWorld) -> Option<JointRef<'a>> {
        rigid.joint(self.limb?.joint?).ok()
    }
}

impl Rig {
    /// Each bone with its index, parents first.
    pub fn downwards(&self) -> impl DoubleEndedIterator<Item = (usize, &Link)> {
        self.order.iter().map(|&bone| (bone as usize, &self.links[bone as usize]))
    }

    /// The nearest limb among a bone's ancestors.
    pub fn above(&self, bone: usize) -> Option<usize> {
        let parent = |&bone: &usize| self.links[bone].parent.map(|parent| parent as usize);
        std::iter::successors(parent(&bone), parent).find(|&bone| self.links[bone].limb.is_some())
    }

    /// The uppermost limb that still has its body.
    pub fn root<'a>(&self, rigid: &'a RigidWorld) -> Option<(usize, BodyRef<'a>)> {
        self.downwards().find_map(|(bone, link)| Some((bone, link.body(rigid)?)))
    }
}
