//! How a soft body is described.

use crate::error::check_index;
use crate::limits::{MAX_SPEED, MAX_STRENGTH, MAX_SUBSTEP_RATE, MIN_SIZE};
use crate::{Cord, Elastic, Error, Fabric, Kind, Skin, SoftShape, Stuff};
use heft3d_math::check::{self, MAX_COORDINATE};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Rotation, Vector};
use heft3d_sibling::setters;
use heft3d_state::Record;
use std::sync::Arc;

/// All about a soft body that can be changed while it runs.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Properties {
    /// What it is made of.
    pub stuff: Stuff,
    /// How far its surface stands off from others, in metres: half its thickness. The default is 5 mm, or 1 cm for rope.
    pub radius: f64,
    /// Coulomb's coefficient. A contact has the geometric mean of its two. The default is 0.5.
    pub friction: f64,
    /// How fast its wobbles die, in 1/s. It slows no motion of a free body as a whole. The default is 1, or 3 for cloth.
    pub damping: f64,
    /// What gravity is multiplied by. The default is 1.
    pub gravity_scale: f64,
    /// Multiplies its lift in water, where it displaces all that is within its radius. The default is 1.
    pub buoyancy_scale: f64,
    /// The air's drag coefficient. The default is 1.2, and volumes feel no air.
    pub drag_coefficient: f64,
    /// A cloth's lift coefficient. The default is equal to the drag, which puts the force along the normal.
    pub lift_coefficient: f64,
    /// The pressure in a closed cloth at its rest volume, over the air's, in pascals. It falls as the volume grows.
    /// A negative one sucks the cloth flat.
    pub pressure: f64,
    /// If set, no point gets farther from its nearest pins than this many times their distance along the body.
    pub tethers: Option<f64>,
    /// The fewest substeps in a second. More make it stiffer. The default is 960, or 480 for rope and 1,920 for volumes.
    pub substep_rate: f64,
    /// Whether it collides with itself. The default is not to.
    pub self_collision: bool,
    /// The layers that it is in. The default is the first.
    pub layers: u64,
    /// The layers that it meets. Each of two things must be in a layer that the other meets. The default is all.
    pub mask: u64,
    /// Whether it may sleep. The default is that it may.
    pub can_sleep: bool,
    /// The share of the motion of its skeleton's first bone that it feels; the rest moves it bodily. The default is 1.
    pub inertia: f64,
    /// For the game's own use.
    pub user_data: u64,
}

impl Properties {
    pub(crate) fn of(kind: Kind) -> Self {
        let (stuff, radius, damping, substep_rate) = match kind {
            Kind::Cloth => (Fabric::default().into(), 0.005, 3.0, 960.0),
            Kind::Rope => (Cord::default().into(), 0.01, 1.0, 480.0),
            Kind::Volume => (Elastic::default().into(), 0.005, 1.0, 1920.0),
        };
        Self {
            stuff,
            radius,
            friction: 0.5,
            damping,
            gravity_scale: 1.0,
            drag_coefficient: 1.2,
            lift_coefficient: 1.2,
            buoyancy_scale: 1.0,
            pressure: 0.0,
            tethers: None,
            substep_rate,
            self_collision: false,
            layers: 1,
            mask: u64::MAX,
            can_sleep: true,
            inertia: 1.0,
            user_data: 0,
        }
    }

    pub(crate) fn meets(&self, layers: u64, mask: u64) -> bool {
        self.layers & mask != 0 && layers & self.mask != 0
    }

    pub(crate) fn check(&self, shape: &SoftShape) -> Result<(), Error> {
        let (kind, (suits, what)) = (shape.kind(), self.stuff.kind());
        self.stuff.check()?;
        check::between("radius", self.radius, MIN_SIZE, 10.0)?;
        check::between("friction", self.friction, 0.0, 100.0)?;
        check::between("damping", self.damping, 0.0, 1e4)?;
        check::between("gravity_scale", self.gravity_scale, -100.0, 100.0)?;
        check::between("drag_coefficient", self.drag_coefficient, 0.0, 100.0).and(check::between(
            "lift_coefficient",
            self.lift_coefficient,
            0.0,
            100.0,
        ))?;
        check::between("buoyancy_scale", self.buoyancy_scale, 0.0, 100.0)?;
        check::between("pressure", self.pressure, -MAX_STRENGTH, MAX_STRENGTH)?;
        check::between("tethers", self.tethers.unwrap_or(1.0), 1.0, 100.0)?;
        check::between("substep_rate", self.substep_rate, 1.0, MAX_SUBSTEP_RATE)?;
        check::between("inertia", self.inertia, 0.0, 1.0)?;
        match self.pressure != 0.0 {
            _ if suits != kind => Err(Error::WrongKind { what, kind }),
            true if kind != Kind::Cloth => Err(Error::WrongKind { what: "pressure", kind }),
            true if !shape.is_closed() => Err(Error::NotClosed("pressure")),
            _ => Ok(()),
        }
    }
}

impl Default for Properties {
    /// Those of a cloth.
    fn default() -> Self {
        Self::of(Kind::Cloth)
    }
}

/// A soft body to be made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoftDesc {
    /// Its shape at rest.
    pub shape: SoftShape,
    /// Where its shape's frame is put, in the world.
    pub pose: Pose,
    /// The velocity of every point, in m/s along the world's axes.
    pub velocity: Vector,
    /// What can be changed later.
    pub properties: Properties,
    /// The vertices that are held where they start.
    pub pins: Vec<u32>,
    /// How a skeleton carries it.
    pub skin: Option<Skin>,
    /// A cosmetic body feels the world and never acts on it. It is in no digest, checkpoint, journal or file, and it
    /// waits while a rollback runs steps again, so each player may have different ones.
    pub cosmetic: bool,
    /// For tools and messages.
    pub name: Option<Arc<str>>,
}

impl SoftDesc {
    /// A body of this shape at the origin, with the defaults of its kind.
    pub fn new(shape: SoftShape) -> Self {
        let (pose, velocity, properties) = (Pose::identity(), Vector::zeros(), Properties::of(shape.kind()));
        Self { shape, pose, velocity, properties, pins: Vec::new(), skin: None, cosmetic: false, name: None }
    }

    /// Sets its position.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vector>) -> Self {
        self.pose.translation.vector = position.into();
        self
    }

    /// Sets its orientation.
    #[must_use]
    pub fn rotated(mut self, rotation: impl Into<Rotation>) -> Self {
        self.pose.rotation = rotation.into();
        self
    }

    /// Sets its velocity, in m/s.
    #[must_use]
    pub fn velocity(self, velocity: impl Into<Vector>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Sets its material: a [`Fabric`], a [`Cord`] or an [`Elastic`], as suits its shape.
    #[must_use]
    pub fn made_of(mut self, stuff: impl Into<Stuff>) -> Self {
        self.properties.stuff = stuff.into();
        self
    }

    /// Pins these vertices too.
    #[must_use]
    pub fn pin(mut self, vertices: impl IntoIterator<Item = u32>) -> Self {
        self.pins.extend(vertices);
        self
    }

    /// Pins each vertex whose place in the shape's own frame passes `test`.
    #[must_use]
    pub fn pin_where(mut self, test: impl Fn(Vector) -> bool) -> Self {
        self.pins.extend((0..).zip(self.shape.vertices()).filter(|&(_, at)| test(at)).map(|(vertex, _)| vertex));
        self
    }

    /// Sets the coefficients of drag and lift.
    #[must_use]
    pub fn air(mut self, drag: f64, lift: f64) -> Self {
        (self.properties.drag_coefficient, self.properties.lift_coefficient) = (drag, lift);
        self
    }

    /// Sets the layers that it is in, and those that it meets.
    #[must_use]
    pub fn filter(mut self, layers: u64, mask: u64) -> Self {
        (self.properties.layers, self.properties.mask) = (layers, mask);
        self
    }

    /// Raises its substep rate until the material that it has been given has its whole stiffness on this mesh, or to
    /// [the most](crate::limits::MAX_SUBSTEP_RATE). The cost of a step grows with that rate. A rope needs none of this.
    #[must_use]
    pub fn true_to_material(self) -> Self {
        let edge = f64::from(self.shape.0.layout.facets.edge[0]);
        let rate =
            self.properties.stuff.needed_rate(edge).lesser(MAX_SUBSTEP_RATE).greater(self.properties.substep_rate);
        self.substep_rate(rate)
    }

    /// Names it.
    #[must_use]
    pub fn named(self, name: impl Into<Arc<str>>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    setters! {
        /// Has a skeleton carry it.
        skin(Skin) as Some;
        /// Sets whether it is cosmetic.
        cosmetic(bool);
        /// Sets half its thickness.
        radius(f64) in properties;
        /// Sets its friction.
        friction(f64) in properties;
        /// Sets how fast its wobbles die, in 1/s.
        damping(f64) in properties;
        /// Sets what gravity is multiplied by.
        gravity_scale(f64) in properties;
        /// Sets what its lift in water is multiplied by.
        buoyancy_scale(f64) in properties;
        /// Inflates a closed cloth to so many pascals over the air's pressure.
        pressure(f64) in properties;
        /// Ties each point to its nearest pins, with this many times the length that it needs at rest.
        tethers(f64) in properties as Some;
        /// Sets the fewest substeps in a second.
        substep_rate(f64) in properties;
        /// Sets whether it collides with itself.
        self_collision(bool) in properties;
        /// Sets whether it may sleep.
        can_sleep(bool) in properties;
        /// Sets the share of its carrier's motion that it feels.
        inertia(f64) in properties;
        /// Sets the game's own number.
        user_data(u64) in properties;
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check::pose(["position", "rotation"], &self.pose, MAX_COORDINATE)?;
        check::vector("velocity", &self.velocity, MAX_SPEED)?;
        self.properties.check(&self.shape)?;
        let vertices = self.shape.vertices().len();
        self.pins.iter().try_for_each(|&vertex| check_index("vertex", vertex, vertices).map(drop))?;
        self.skin.as_ref().map_or(Ok(()), |skin| skin.check(vertices))
    }
}

impl From<SoftShape> for SoftDesc {
    fn from(shape: SoftShape) -> Self {
        Self::new(shape)
    }
}
