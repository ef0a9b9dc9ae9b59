//! The world's calls for rigid bodies. They pass through its journal to the [`RigidWorld`](heft3d_rigid::RigidWorld).

use crate::{Error, World};
use heft3d_rigid::internal::{Host, add_by_key};
use heft3d_rigid::{
    BodyDesc, BodyId, BodyMut, BodyRef, ColliderId, ColliderRef, Command, JointDesc, JointId, JointRef, Ray, RayHit,
    Row, Settings,
};
use std::collections::BTreeMap;

impl World {
    fn send(&mut self, command: Command) -> Result<(), Error> {
        Ok(self.apply_rigid(command).map(drop)?)
    }

    /// How it steps.
    pub fn settings(&self) -> Settings {
        self.rigid().settings()
    }

    /// Changes how it steps. New gravity, or turning sleep off, wakes every body.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        self.send(Command::SetSettings(settings))
    }

    /// Adds a body with its colliders.
    pub fn add_body(&mut self, desc: BodyDesc) -> Result<BodyId, Error> {
        Ok(self.apply_rigid(Command::AddBody(desc))?.id())
    }

    /// Adds all of some bodies or none, in rising order of the caller's keys, and gives the id for each key.
    ///
    /// Peers that come upon the same bodies in different orders, as with an ECS, stay in step by adding them this way.
    pub fn add_bodies<K: Ord>(
        &mut self,
        bodies: impl IntoIterator<Item = (K, BodyDesc)>,
    ) -> Result<BTreeMap<K, BodyId>, Error> {
        Ok(add_by_key(self, bodies, Command::AddBody)?)
    }

    /// Removes a body with its colliders and joints, and wakes what it held.
    pub fn remove_body(&mut self, body: BodyId) -> Result<(), Error> {
        self.send(Command::RemoveBody(body))
    }

    /// A body, to read.
    pub fn body(&self, body: BodyId) -> Result<BodyRef<'_>, Error> {
        Ok(self.rigid().body(body)?)
    }

    /// A body, to change.
    pub fn body_mut(&mut self, body: BodyId) -> Result<BodyMut<'_>, Error> {
        Ok(BodyMut::new(self, body)?)
    }

    /// Every body, in order of id.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.rigid().bodies()
    }

    /// A collider, to read.
    pub fn collider(&self, collider: ColliderId) -> Result<ColliderRef<'_>, Error> {
        Ok(self.rigid().collider(collider)?)
    }

    /// Removes a collider, and works out its body's mass again.
    pub fn remove_collider(&mut self, collider: ColliderId) -> Result<(), Error> {
        self.send(Command::RemoveCollider(collider))
    }

    /// Adds a joint.
    pub fn add_joint(&mut self, desc: JointDesc) -> Result<JointId, Error> {
        Ok(self.apply_rigid(Command::AddJoint(desc))?.id())
    }

    /// Adds joints in order of key, as [`add_bodies`](Self::add_bodies) does bodies.
    pub fn add_joints<K: Ord>(
        &mut self,
        joints: impl IntoIterator<Item = (K, JointDesc)>,
    ) -> Result<BTreeMap<K, JointId>, Error> {
        Ok(add_by_key(self, joints, Command::AddJoint)?)
    }

    /// Removes a joint, and wakes what it held.
    pub fn remove_joint(&mut self, joint: JointId) -> Result<(), Error> {
        self.send(Command::RemoveJoint(joint))
    }

    /// A joint, to read.
    pub fn joint(&self, joint: JointId) -> Result<JointRef<'_>, Error> {
        Ok(self.rigid().joint(joint)?)
    }

    /// Every joint, in order of id.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_>> {
        self.rigid().joints()
    }

    /// Replaces the rows of a row joint, as [`RigidWorld::set_rows`](heft3d_rigid::RigidWorld::set_rows) does.
    pub fn set_rows(&mut self, joint: JointId, rows: &[Row]) -> Result<(), Error> {
        self.send(Command::SetRows { joint, rows: rows.into() })
    }

    /// The nearest hit; of equally near ones, the collider with the lowest id. A ray that starts in a solid misses it.
    pub fn cast_ray(&self, ray: Ray) -> Result<Option<RayHit>, Error> {
        Ok(self.rigid().cast_ray(ray)?)
    }
}
