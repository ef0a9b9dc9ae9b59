//! Colliders: the shapes that a body carries.

use crate::body::BodyKind;
use crate::id::{BodyId, ColliderId};
use crate::limits::{MAX_COORDINATE, MAX_DENSITY, MAX_FRICTION, MAX_OFFSET};
use crate::list::{Link, List, linked};
use crate::{Error, RigidWorld};
use heft3d_geometry::{MassProperties, Shape};
use heft3d_math::{Pose, Rotation, Vector, check};
use heft3d_spatial::{Aabb, Leaf};
use heft3d_state::{Digest, Hasher, Record};

/// A shape, where it sits on its body, and what it is made of. A [`Shape`] converts to one with the defaults.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderDesc {
    /// The geometry.
    pub shape: Shape,
    /// The shape's pose in the body's frame.
    pub pose: Pose,
    /// In kg/m³; zero for a shape that adds no mass. The default is 1,000.
    pub density: f64,
    /// Coulomb's coefficient. A contact uses the geometric mean of its two. The default is 0.5.
    pub friction: f64,
    /// The share of its speed that an impact gives back. A contact uses the larger of its two. The default is 0.
    pub restitution: f64,
    /// The layers that it is in, one for each bit. The default is the first.
    pub layers: u64,
    /// The layers that it meets. Two colliders touch only if each meets a layer of the other. The default is all.
    pub mask: u64,
    /// Whether it only reports what overlaps it. A sensor has no mass, rays pass through it, and it does not see other
    /// sensors; nor fixed colliders if it is fixed itself. Off by default.
    pub sensor: bool,
    /// Whether its contacts give [events](crate::EventKind::ContactBegan). Off by default.
    pub report_contacts: bool,
}

impl From<Shape> for ColliderDesc {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}

impl ColliderDesc {
    /// `shape` at the body's origin.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            pose: Pose::identity(),
            density: 1e3,
            friction: 0.5,
            restitution: 0.0,
            layers: 1,
            mask: u64::MAX,
            sensor: false,
            report_contacts: false,
        }
    }

    /// Sets its position in the body's frame.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vector>) -> Self {
        self.pose.translation.vector = position.into();
        self
    }

    /// Sets its rotation in the body's frame.
    #[must_use]
    pub fn rotated(mut self, rotation: impl Into<Rotation>) -> Self {
        self.pose.rotation = rotation.into();
        self
    }

    /// Sets the density.
    #[must_use]
    pub fn density(self, density: f64) -> Self {
        Self { density, ..self }
    }

    /// Sets the friction coefficient.
    #[must_use]
    pub fn friction(self, friction: f64) -> Self {
        Self { friction, ..self }
    }

    /// Sets the restitution.
    #[must_use]
    pub fn restitution(self, restitution: f64) -> Self {
        Self { restitution, ..self }
    }

    /// Sets the layers that it is in, and those that it meets.
    #[must_use]
    pub fn filter(self, layers: u64, mask: u64) -> Self {
        Self { layers, mask, ..self }
    }

    /// Sets whether it is a sensor.
    #[must_use]
    pub fn sensor(self, sensor: bool) -> Self {
        Self { sensor, ..self }
    }

    /// Sets whether its contacts give events.
    #[must_use]
    pub fn report_contacts(self, report_contacts: bool) -> Self {
        Self { report_contacts, ..self }
    }

    pub(crate) fn check(&self, kind: BodyKind) -> Result<(), Error> {
        self.shape.check()?;
        let reach = if kind == BodyKind::Fixed { MAX_COORDINATE } else { MAX_OFFSET };
        check::pose(["collider position", "collider rotation"], &self.pose, reach)?;
        check::between("density", self.density, 0.0, MAX_DENSITY)?;
        check::between("friction", self.friction, 0.0, MAX_FRICTION)?;
        check::between("restitution", self.restitution, 0.0, 1.0)?;
        if kind == BodyKind::Dynamic && !self.shape.is_convex() { Err(Error::NotConvex) } else { Ok(()) }
    }

    /// In the body's frame.
    pub(crate) fn mass_properties(&self) -> MassProperties {
        self.shape.mass_properties(if self.sensor { 0.0 } else { self.density }).transformed(&self.pose)
    }

    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.layers & other.mask != 0 && other.layers & self.mask != 0
    }
}

impl Digest for ColliderDesc {
    fn feed(&self, hasher: &mut Hasher) {
        let Self { shape, pose, density, friction, restitution, layers, mask, sensor, report_contacts } = self;
        [shape.content_hash(), *layers, *mask].feed(hasher);
        [*sensor, *report_contacts].feed(hasher);
        (*pose, [*density, *friction, *restitution]).feed(hasher);
    }
}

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

#[derive(Clone, Record)]
pub struct Collider {
    #[model]
    pub desc: ColliderDesc,
    #[model]
    pub body: u32,
    /// In its body's list.
    #[model]
    pub link: Link,
    /// The shape's thickness, and its reach from its own origin.
    #[derived]
    pub size: [f32; 2],
}

linked!(Collider, link);

impl Default for Collider {
    fn default() -> Self {
        Self::new(0, Shape::plane().into())
    }
}

impl Collider {
    pub fn new(body: u32, desc: ColliderDesc) -> Self {
        let size = [desc.shape.thickness() as f32, desc.shape.reach(&Vector::zeros()) as f32];
        Self { desc, body, link: Link::default(), size }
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
        let collider = &self.world.colliders[self.index];
        self.world.motion(collider.body).pose * collider.desc.pose
    }
}
