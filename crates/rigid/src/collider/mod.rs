//! Colliders: the shapes that a body carries.

mod desc;
mod edit;
mod material;
mod remodel;

pub use desc::ColliderDesc;
pub use remodel::{graft, prune, reform, weigh_again};

use crate::RigidWorld;
use crate::id::{BodyId, ColliderId};
use crate::list::{Link, List, linked};
use crate::tuning::THIN;
use heft3d_geometry::Shape;
use heft3d_math::{Pose, Vector};
use heft3d_spatial::{Aabb, Leaf};
use heft3d_state::{Digest, Hasher, Record};
use std::fmt;

/// A box round a collider with room to move in, so that the broad phase seldom has to look at it.
#[derive(Clone, Copy, Default)]
pub struct FatBox(pub Aabb);

impl Digest for FatBox {
    fn feed(&self, hasher: &mut Hasher) {
        [self.0.min, self.0.max].feed(hasher);
    }
}

/// A collider's place in the broad phase.
#[derive(Clone, Default, Record)]
#[history]
pub struct Footprint {
    pub fat: FatBox,
    pub pairs: List,
    #[derived]
    pub leaf: Leaf,
}

/// What the narrow phase reads comes first, as it waits mostly on memory.
#[derive(Clone, Record)]
#[repr(C)]
pub struct Collider {
    #[model]
    pub body: u32,
    /// Whether friction and restitution, by the usual rules, are all that there is to its contacts.
    #[derived]
    pub plain: bool,
    /// Copied from the description.
    #[derived]
    pub sensor: bool,
    /// Whether its pose is its body's.
    #[derived]
    pub centred: bool,
    /// The shape's thickness, and its reach from its own origin.
    #[derived]
    pub size: [f32; 2],
    /// Its surface's friction and restitution.
    #[derived]
    pub grip: [f64; 2],
    #[model]
    pub desc: ColliderDesc,
    /// In its body's list.
    #[model]
    pub link: Link,
}

linked!(Collider, link);

impl Default for Collider {
    fn default() -> Self {
        Self::new(0, Shape::plane().into())
    }
}

impl Collider {
    /// A soft surface is there to be sunk into, and only the filter knows what it lets through.
    pub fn can_be_swept(&self) -> bool {
        self.desc.surface.softness == 0.0 && !self.desc.ask_filter
    }

    pub fn new(body: u32, desc: ColliderDesc) -> Self {
        let size = [desc.shape.thickness() as f32, desc.shape.reach(&Vector::zeros()) as f32];
        let grip = [desc.surface.friction, desc.surface.restitution];
        let (plain, centred) = (desc.is_plain() && size[0] >= THIN, desc.pose == Pose::identity());
        Self { grip, plain, sensor: desc.sensor, centred, desc, body, link: Link::default(), size }
    }

    /// Its pose in the world, given its body's.
    #[inline]
    pub fn pose_on(&self, body: &Pose) -> Pose {
        if self.centred { *body } else { body * self.desc.pose }
    }
}

/// A collider, to read.
#[derive(Clone, Copy)]
pub struct ColliderRef<'a> {
    pub(crate) world: &'a RigidWorld,
    pub(crate) index: u32,
}

impl<'a> ColliderRef<'a> {
    /// Its id.
    pub fn id(&self) -> ColliderId {
        self.world.colliders.id(self.index)
    }

    /// The body that carries it.
    pub fn body(&self) -> BodyId {
        self.world.bodies.id(self.world.colliders[self.index].body)
    }

    /// Its shape, its pose on the body, and its material.
    pub fn desc(&self) -> &'a ColliderDesc {
        &self.world.colliders[self.index].desc
    }

    /// Its pose in the world.
    pub fn pose(&self) -> Pose {
        self.world.collider_pose(self.index)
    }

    /// The lowest and the highest corner of the box round it in the world.
    pub fn bounds(&self) -> [Vector; 2] {
        heft3d_state::with_strict_floats(|| self.desc().shape.bounds(&self.pose()))
    }
}

impl fmt::Debug for ColliderRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ColliderRef").field(&self.id()).finish()
    }
}

impl RigidWorld {
    #[inline]
    pub(crate) fn collider_pose(&self, collider: u32) -> Pose {
        let collider = &self.colliders[collider];
        collider.pose_on(&self.motion(collider.body).pose)
    }
}
