//! The friendly calls. Each that changes the world sends one [`Command`].

use super::RigidWorld;
use crate::command::add_by_key;
use crate::solver::Group;
use crate::{
    BodyDesc, BodyId, BodyMut, BodyRef, ColliderId, ColliderRef, Command, Error, JointDesc, JointId, JointRef, Outcome,
    Row, Settings,
};
use heft3d_math::lanes::Simd;
use heft3d_state::{Checkpoint, Digest, Executor, Simulation};
use std::collections::BTreeMap;

/// How many of each thing a world holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Bodies of all kinds.
    pub bodies: usize,
    /// Bodies that are being simulated.
    pub awake_bodies: usize,
    /// Colliders.
    pub colliders: usize,
    /// Joints.
    pub joints: usize,
    /// Pairs of colliders that are near each other.
    pub pairs: usize,
    /// Patches at which two colliders touch or are about to.
    pub contacts: usize,
    /// Sets of bodies that sleep and wake together.
    pub islands: usize,
}

impl RigidWorld {
    /// An empty world with these settings.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        Ok(Self { settings, ..Self::default() })
    }

    /// How it steps.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes how it steps. New gravity, or turning sleep off, wakes every body.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        self.apply(Command::SetSettings(settings)).map(drop)
    }

    /// Sets the threads that it steps on. No result depends on them.
    pub fn set_executor(&mut self, executor: Executor) {
        self.executor = executor;
    }

    /// The instruction set that it steps with.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// Sets the instruction set that it steps with. No result depends on it.
    pub fn set_simd(&mut self, simd: Simd) {
        self.simd = simd;
    }

    /// Adds a body with its colliders.
    pub fn add_body(&mut self, desc: BodyDesc) -> Result<BodyId, Error> {
        self.apply(Command::AddBody(desc)).map(Outcome::id)
    }

    /// Adds all of some bodies or none, in rising order of the caller's keys, and gives the id for each key.
    ///
    /// The order in which bodies are added decides their ids, and so the bits of what follows. Peers that come upon the
    /// same bodies in different orders, as with an ECS, stay in step by adding them this way.
    pub fn add_bodies<K: Ord>(
        &mut self,
        bodies: impl IntoIterator<Item = (K, BodyDesc)>,
    ) -> Result<BTreeMap<K, BodyId>, Error> {
        add_by_key(self, bodies, Command::AddBody)
    }

    /// Removes a body with its colliders and joints, and wakes what it held.
    pub fn remove_body(&mut self, body: BodyId) -> Result<(), Error> {
        self.apply(Command::RemoveBody(body)).map(drop)
    }

    /// A body, to read.
    pub fn body(&self, body: BodyId) -> Result<BodyRef<'_>, Error> {
        Ok(BodyRef { world: self, index: self.bodies.find(body)? })
    }

    /// A body, to change.
    pub fn body_mut(&mut self, body: BodyId) -> Result<BodyMut<'_>, Error> {
        BodyMut::new(self, body)
    }

    /// Every body, in order of id.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.bodies.indices().map(|index| BodyRef { world: self, index })
    }

    /// A collider, to read.
    pub fn collider(&self, collider: ColliderId) -> Result<ColliderRef<'_>, Error> {
        Ok(ColliderRef { world: self, index: self.colliders.find(collider)? })
    }

    /// Removes a collider, and works out its body's mass again.
    pub fn remove_collider(&mut self, collider: ColliderId) -> Result<(), Error> {
        self.apply(Command::RemoveCollider(collider)).map(drop)
    }

    /// Adds a joint.
    pub fn add_joint(&mut self, desc: JointDesc) -> Result<JointId, Error> {
        self.apply(Command::AddJoint(desc)).map(Outcome::id)
    }

    /// Adds joints in order of key, as [`add_bodies`](Self::add_bodies) does bodies.
    pub fn add_joints<K: Ord>(
        &mut self,
        joints: impl IntoIterator<Item = (K, JointDesc)>,
    ) -> Result<BTreeMap<K, JointId>, Error> {
        add_by_key(self, joints, Command::AddJoint)
    }

    /// Removes a joint, and wakes what it held.
    pub fn remove_joint(&mut self, joint: JointId) -> Result<(), Error> {
        self.apply(Command::RemoveJoint(joint)).map(drop)
    }

    /// A joint, to read.
    pub fn joint(&self, joint: JointId) -> Result<JointRef<'_>, Error> {
        Ok(JointRef { world: self, index: self.joints.find(joint)? })
    }

    /// Every joint, in order of id.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_>> {
        self.joints.indices().map(|index| JointRef { world: self, index })
    }

    /// Replaces the rows of a [`JointKind::Rows`](crate::JointKind::Rows) joint, and wakes its bodies if they sleep.
    ///
    /// Each row starts from the force of the one that had its place, so keep them in the same order. To let the
    /// bodies stay asleep, send no rows while they are.
    pub fn set_rows(&mut self, joint: JointId, rows: &[Row]) -> Result<(), Error> {
        self.apply(Command::SetRows { joint, rows: rows.into() }).map(drop)
    }

    /// How many of each thing it holds.
    pub fn counts(&self) -> Counts {
        Counts {
            bodies: self.bodies.len() as usize,
            awake_bodies: self.groups.iter().map(Group::bodies).sum::<u32>() as usize,
            colliders: self.colliders.len() as usize,
            joints: self.joints.len() as usize,
            pairs: self.pairs.len() as usize,
            contacts: self.contacts.len() as usize,
            islands: self.islands.len() as usize,
        }
    }

    /// The steps taken since it was made.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// A number that sums up every bit that can affect a later step.
    pub fn digest(&self) -> u64 {
        Digest::digest(self)
    }

    /// A new checkpoint. [`Checkpoint::retake`] reuses an old one's memory instead.
    pub fn checkpoint(&self) -> Checkpoint<Self> {
        Checkpoint::of(self)
    }

    /// Goes back to a checkpoint, as if nothing since had happened. Ids given out since then will be given out again.
    pub fn rewind(&mut self, checkpoint: &Checkpoint<Self>) -> Result<(), Error> {
        Simulation::rewind(self, checkpoint)
    }
}
