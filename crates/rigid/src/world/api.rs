//! The calls that read a world, and those that concern all of it.

use super::RigidWorld;
use crate::{BodyId, BodyRef, ColliderId, ColliderRef, Error, Field, FieldId, JointId, JointRef, Settings};
use heft3d_coupling::Air;
use heft3d_math::lanes::Simd;
use heft3d_state::{Checkpoint, Digest, Executor, Simulation};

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

    /// A body, to read.
    pub fn body(&self, body: BodyId) -> Result<BodyRef<'_>, Error> {
        Ok(BodyRef { world: self, index: self.bodies.find(body)? })
    }

    /// Every body, in order of id.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.bodies.indices().map(|index| BodyRef { world: self, index })
    }

    /// A collider, to read.
    pub fn collider(&self, collider: ColliderId) -> Result<ColliderRef<'_>, Error> {
        Ok(ColliderRef { world: self, index: self.colliders.find(collider)? })
    }

    /// A joint, to read.
    pub fn joint(&self, joint: JointId) -> Result<JointRef<'_>, Error> {
        Ok(JointRef { world: self, index: self.joints.find(joint)? })
    }

    /// Every joint, in order of id.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_>> {
        self.joints.indices().map(|index| JointRef { world: self, index })
    }

    /// A field.
    pub fn field(&self, field: FieldId) -> Result<&Field, Error> {
        Ok(&self.fields[self.fields.find(field)?])
    }

    /// Every field, in order of id.
    pub fn fields(&self) -> impl Iterator<Item = (FieldId, &Field)> {
        self.fields.indices().map(|index| (self.fields.id(index), &self.fields[index]))
    }

    /// The air, and its wind.
    pub fn air(&self) -> &Air {
        &self.air
    }

    /// The seconds simulated since it was made.
    pub fn time(&self) -> f64 {
        self.time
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
