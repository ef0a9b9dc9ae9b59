//! The world's calls for rigid bodies. Those that change it pass through its journal. [`World::rigid`] reads the rest.

use crate::{Error, World};
use heft3d_rigid::{Articulation, BodyRef, CastHit, ColliderRef, JointRef, Query, Ray};

heft3d_rigid::rigid_calls!(World);

impl World {
    /// How it steps.
    pub fn settings(&self) -> Settings {
        self.rigid().settings()
    }

    /// A body, to read.
    pub fn body(&self, body: BodyId) -> Result<BodyRef<'_>, Error> {
        Ok(self.rigid().body(body)?)
    }

    /// Every body, in order of id.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.rigid().bodies()
    }

    /// A collider, to read.
    pub fn collider(&self, collider: ColliderId) -> Result<ColliderRef<'_>, Error> {
        Ok(self.rigid().collider(collider)?)
    }

    /// A joint, to read.
    pub fn joint(&self, joint: JointId) -> Result<JointRef<'_>, Error> {
        Ok(self.rigid().joint(joint)?)
    }

    /// Every joint, in order of id.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_>> {
        self.rigid().joints()
    }

    /// The articulation that a body is in. One that is in none is the base of one with no joints.
    pub fn articulation(&self, body: BodyId) -> Result<Articulation<'_>, Error> {
        Ok(self.rigid().articulation(body)?)
    }

    /// Starts a question about its colliders: a cast, an overlap or a closest point.
    pub fn query(&self) -> Query<'_> {
        self.rigid().query()
    }

    /// The nearest hit; of equally near ones, the collider with the lowest id. A ray that starts in a solid misses it.
    pub fn cast_ray(&self, ray: Ray) -> Result<Option<CastHit>, Error> {
        Ok(self.rigid().cast_ray(ray)?)
    }
}
