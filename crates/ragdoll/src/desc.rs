//! What a ragdoll is made from. All of it is given in the model's frame, as the figure stands at rest.

use crate::Error;
use crate::limits::{MAX_BONES, MAX_LIMBS, MAX_SIZE, MAX_TORQUE};
use crate::tree::Tree;
use heft3d_math::{Pose, Rotation, Vector, check};
use heft3d_rigid::MassProperties;
use heft3d_rigid::limits::{MAX_MASS, MIN_MASS};
use std::sync::Arc;

/// All points within `radius` of the line between two `ends`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// In the model's frame. They may be one point, for a ball.
    pub ends: [Vector; 2],
    /// In metres.
    pub radius: f64,
}

/// How a bone may turn from its rest pose. Axes are in the model's frame. Ranges are in radians, right-handed, and take
/// in zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BoneJoint {
    /// A ball joint that is alike all round the bone.
    Cone {
        /// How far it leans in any direction.
        swing: f64,
        /// How far it turns about itself, either way.
        twist: f64,
    },
    /// A knee or an elbow.
    Hinge {
        /// What it turns about.
        axis: Vector,
        /// The least and the greatest angle.
        range: [f64; 2],
    },
    /// A hip or a shoulder. Quarter ellipses join the ends of `bend` and `lean`.
    Ball {
        /// The bone's direction.
        along: Vector,
        /// What it bends about, across the bone.
        axis: Vector,
        /// About `axis`.
        bend: [f64; 2],
        /// About `axis` × `along`.
        lean: [f64; 2],
        /// About `along`.
        twist: [f64; 2],
    },
}

/// One bone of a skeleton.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bone {
    /// Its name, which its body has too.
    pub name: Arc<str>,
    /// The index of the bone that it hangs from, which may come before or after it.
    pub parent: Option<u32>,
    /// Its pose at rest, in the model's frame and not its parent's. Its origin is where it turns.
    pub rest: Pose,
    /// With one, it is a limb, and has a body. Without, it rides on the limb above, and adds its capsule and mass to that.
    pub joint: Option<BoneJoint>,
    /// Its flesh. A limb that is given none gets one that is fitted to its bones.
    pub capsule: Option<Capsule>,
    /// Its mass, in the model's frame, in place of that of its capsule full of water. All are scaled to the ragdoll's
    /// [mass](RagdollDesc::mass), if that is given.
    pub mass: Option<MassProperties>,
    /// The most that its muscles give, in N m. If none is given, it is eight times what holds the limb out level.
    pub torque: Option<f64>,
}

impl Bone {
    /// A limb that rests at this pose in the model's frame, on a cone of 0.8 rad, which twists by 0.4 rad.
    pub fn new(name: impl Into<Arc<str>>, parent: impl Into<Option<u32>>, rest: impl Into<Pose>) -> Self {
        let joint = Some(BoneJoint::Cone { swing: 0.8, twist: 0.4 });
        Self {
            name: name.into(),
            parent: parent.into(),
            rest: rest.into(),
            joint,
            capsule: None,
            mass: None,
            torque: None,
        }
    }

    /// Sets its joint, or with `None` has it ride along.
    #[must_use]
    pub fn joint(self, joint: impl Into<Option<BoneJoint>>) -> Self {
        Self { joint: joint.into(), ..self }
    }

    /// Sets its capsule, whose ends are in the model's frame.
    #[must_use]
    pub fn capsule(self, from: impl Into<Vector>, to: impl Into<Vector>, radius: f64) -> Self {
        Self { capsule: Some(Capsule { ends: [from.into(), to.into()], radius }), ..self }
    }

    /// Sets the most torque that its muscles give, in N m.
    #[must_use]
    pub fn torque(self, torque: f64) -> Self {
        Self { torque: Some(torque), ..self }
    }

    pub(crate) fn blame(&self, cause: impl Into<Error>) -> Error {
        Error::Bone(self.name.clone(), Box::new(cause.into()))
    }

    fn check(&self, count: usize) -> Result<(), Error> {
        check::between("parent", self.parent.unwrap_or(0).into(), 0.0, (count - 1) as f64)?;
        check::pose(["rest position", "rest rotation"], &self.rest, MAX_SIZE)?;
        if let Some(Capsule { ends, radius }) = self.capsule {
            ends.iter().try_for_each(|end| check::vector("end of the capsule", end, MAX_SIZE))?;
            check::between("radius", radius, 1e-3, MAX_SIZE)?;
        }
        check::between("mass", self.mass.map_or(0.0, |mass| mass.mass), 0.0, MAX_MASS)?;
        check::between("torque", self.torque.unwrap_or(1.0), 1e-9, MAX_TORQUE)?;
        let ranges = match self.joint {
            Some(BoneJoint::Cone { swing, twist }) => [[-swing, swing], [-twist, twist], [0.0; 2]],
            Some(BoneJoint::Hinge { range, .. }) => [range; 3],
            Some(BoneJoint::Ball { bend, lean, twist, .. }) => [bend, lean, twist],
            None => return Ok(()),
        };
        Ok(ranges.into_iter().try_for_each(|[low, high]| {
            check::between("high limit", high, 0.0, 3.0).and(check::between("low limit", low, -3.0, 0.0))
        })?)
    }
}

/// What resists a limp joint. Each figure is a share of that joint's [torque](Bone::torque).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tissue {
    /// The share for each rad/s at which it turns. The default is 0.02.
    pub damping: f64,
    /// The share for each radian into the last 14° of its range, where it then stiffens e times every 6°. The default
    /// is 0.05.
    pub stiffness: f64,
}

impl Default for Tissue {
    fn default() -> Self {
        Self { damping: 0.02, stiffness: 0.05 }
    }
}

/// A ragdoll to be made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RagdollDesc {
    /// Its skeleton. Every list of poses is in this order.
    pub bones: Vec<Bone>,
    /// Where the model's frame is in the world.
    pub pose: Pose,
    /// Its whole mass, in kg. If none is given, it is the sum of its bones'.
    pub mass: Option<f64>,
    /// In kg/m³. If one is given, each limb floats as if it were this dense, whatever the size of its capsules.
    pub density: Option<f64>,
    /// The way to its head, in the model's frame. The default is y.
    pub up: Vector,
    /// The way that its chest faces, in the model's frame. The default is z.
    pub forward: Vector,
    /// What resists its joints.
    pub tissue: Tissue,
    /// The friction coefficient of its limbs. The default is 0.8.
    pub friction: f64,
    /// The layers that its limbs are in. The default is the first.
    pub layers: u64,
    /// The layers that its limbs meet. The default is all.
    pub mask: u64,
    /// A number of the game's own, for its bodies.
    pub user_data: u64,
}

impl RagdollDesc {
    /// A ragdoll of these bones, at the origin.
    pub fn new(bones: impl IntoIterator<Item = Bone>) -> Self {
        Self {
            bones: bones.into_iter().collect(),
            pose: Pose::identity(),
            mass: None,
            density: None,
            up: Vector::y(),
            forward: Vector::z(),
            tissue: Tissue::default(),
            friction: 0.8,
            layers: 1,
            mask: u64::MAX,
            user_data: 0,
        }
    }

    /// Keeps the joints of the bones with these names, and has the rest ride along.
    pub fn only(mut self, names: &[&str]) -> Result<Self, Error> {
        if let Some(&name) = names.iter().find(|&&name| self.bones.iter().all(|bone| *bone.name != *name)) {
            return Err(Error::UnknownBone(name.into()));
        }
        self.bones.iter_mut().filter(|bone| !names.contains(&&*bone.name)).for_each(|bone| bone.joint = None);
        Ok(self)
    }

    /// Sets where the model's origin is in the world.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vector>) -> Self {
        self.pose.translation.vector = position.into();
        self
    }

    /// Sets how the model is turned in the world.
    #[must_use]
    pub fn rotated(mut self, rotation: impl Into<Rotation>) -> Self {
        self.pose.rotation = rotation.into();
        self
    }

    /// Sets the whole mass, in kg.
    #[must_use]
    pub fn mass(self, kilograms: f64) -> Self {
        Self { mass: Some(kilograms), ..self }
    }

    /// Sets the density that it floats with, in kg/m³.
    #[must_use]
    pub fn density(self, density: f64) -> Self {
        Self { density: Some(density), ..self }
    }

    /// Sets the friction coefficient of its limbs.
    #[must_use]
    pub fn friction(self, friction: f64) -> Self {
        Self { friction, ..self }
    }

    /// Sets the way that its chest faces, and the way to its head, in the model's frame.
    #[must_use]
    pub fn axes(self, forward: impl Into<Vector>, up: impl Into<Vector>) -> Self {
        Self { forward: forward.into(), up: up.into(), ..self }
    }

    /// Sets the layers that it is in, and those that it meets.
    #[must_use]
    pub fn filter(self, layers: u64, mask: u64) -> Self {
        Self { layers, mask, ..self }
    }

    /// Sets the game's own number.
    #[must_use]
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    /// Checks it, and works out how its bones hang together.
    pub(crate) fn tree(&self) -> Result<Tree, Error> {
        let Self { bones, tissue: Tissue { damping, stiffness }, .. } = self;
        check::between("number of bones", bones.len() as f64, 1.0, MAX_BONES as f64)?;
        let limbs = bones.iter().filter(|bone| bone.joint.is_some()).count();
        check::between("number of limbs", limbs as f64, 1.0, MAX_LIMBS as f64)?;
        check::between("mass", self.mass.unwrap_or(1.0), MIN_MASS, MAX_MASS)?;
        check::between("density", self.density.unwrap_or(1.0), 1e-3, 1e6)?;
        check::direction("up", &self.up).and(check::direction("forward", &self.forward))?;
        [damping, stiffness].into_iter().try_for_each(|&share| check::between("tissue", share, 0.0, 1e3))?;
        bones.iter().try_for_each(|bone| bone.check(bones.len()).map_err(|cause| bone.blame(cause)))?;

        Tree::of(bones)
    }
}
