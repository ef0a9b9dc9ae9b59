use crate::limits::{MAX_INTERACTING, MAX_LOOSE};
use crate::{Emitter, Flocking};
use heft3d_math::check::{self, BadNumber};
use heft3d_sibling::setters;
use heft3d_state::Record;
use std::sync::Arc;

/// A set of particles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticlesDesc {
    /// How they behave.
    pub properties: Properties,
    /// Where they come from. A set with none has only what it is given.
    pub emitters: Vec<Emitter>,
    /// Picks one of many ways in which they can scatter.
    pub seed: u64,
    /// Whether it stays out of digests, checkpoints and files, and waits through a rollback. Off by default.
    pub cosmetic: bool,
    /// For people to know it by.
    pub name: Option<Arc<str>>,
}

/// What the particles of a set do to each other.
#[derive(Clone, Debug, Default, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum Kind {
    /// Nothing: sparks, spray, embers or dust.
    #[default]
    Loose,
    /// They are balls that collide, roll and settle into heaps.
    Debris,
    /// They steer by each other.
    Flock(Flocking),
}

/// How the particles of a set behave. All of it but which [`Kind`] they are can be changed.
#[derive(Clone, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Properties {
    /// What they do to each other.
    pub kind: Kind,
    /// Multiplies gravity. A negative one makes them rise. The default is 1.
    pub gravity_scale: f64,
    /// The rate at which they take up the wind's velocity, in 1/s. They fall no faster than gravity over this. The
    /// default is 0.
    pub drag_rate: f64,
    /// The share of its speed with which one bounces. The default is 0.3.
    pub restitution: f64,
    /// Coulomb's coefficient. With a collider's, the geometric mean counts. The default is 0.5.
    pub friction: f64,
    /// For debris, the torque that stops it rolling, over its radius and its load. It stands in for being rough.
    pub rolling_resistance: f64,
    /// In kg/m³. It decides whether they float, and how far a blast throws them. The default is 1,000.
    pub density: f64,
    /// Whether a loose one dies where it first meets a collider.
    pub dies_on_contact: bool,
    /// Whether one dies in water.
    pub dies_in_water: bool,
    /// The set's emitters pause while it has this many. The default is 2²⁰.
    pub capacity: u32,
    /// The layers that they are in. The default is the first.
    pub layers: u64,
    /// The layers that they meet. The default is all.
    pub mask: u64,
}

impl Default for Properties {
    fn default() -> Self {
        Self {
            kind: Kind::Loose,
            gravity_scale: 1.0,
            drag_rate: 0.0,
            restitution: 0.3,
            friction: 0.5,
            rolling_resistance: 0.0,
            density: 1e3,
            dies_on_contact: false,
            dies_in_water: false,
            capacity: 1 << 20,
            layers: 1,
            mask: u64::MAX,
        }
    }
}

impl Properties {
    /// The most particles that a set of its kind can have.
    pub(crate) fn most(&self) -> u32 {
        if self.kind == Kind::Loose { MAX_LOOSE } else { MAX_INTERACTING }
    }

    pub(crate) fn meets(&self, layers: u64, mask: u64) -> bool {
        self.layers & mask != 0 && self.mask & layers != 0
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        check::between("gravity_scale", self.gravity_scale, -1e3, 1e3)?;
        check::between("drag_rate", self.drag_rate, 0.0, 1e6)?;
        check::between("restitution", self.restitution, 0.0, 1.0)?;
        check::between("friction", self.friction, 0.0, 100.0)?;
        check::between("rolling_resistance", self.rolling_resistance, 0.0, 100.0)?;
        check::between("density", self.density, 1e-3, 1e6)?;
        check::between("capacity", self.capacity.into(), 0.0, self.most().into())?;
        if let Kind::Flock(flocking) = &self.kind { flocking.check() } else { Ok(()) }
    }
}

impl ParticlesDesc {
    /// An empty set with these properties.
    pub fn new(properties: Properties) -> Self {
        Self { properties, emitters: Vec::new(), seed: 0, cosmetic: false, name: None }
    }

    /// Loose particles that fall freely and bounce a little.
    pub fn loose() -> Self {
        Self::new(Properties::default())
    }

    /// Grains of hot metal, which skip and go out in water.
    pub fn sparks() -> Self {
        Self::loose().drag_rate(0.5).restitution(0.45).density(7.8e3).dies_in_water(true)
    }

    /// Drops, which end where they land.
    pub fn spray() -> Self {
        Self::loose().drag_rate(1.5).dies_on_contact(true).dies_in_water(true)
    }

    /// Flakes of char, which rise on their own heat and ride the wind.
    pub fn embers() -> Self {
        Self::loose().gravity_scale(-0.25).drag_rate(2.0).restitution(0.0).density(200.0).dies_in_water(true)
    }

    /// Fine grit, which hangs in the air and settles at 20 cm/s.
    pub fn dust() -> Self {
        Self::loose().drag_rate(50.0).restitution(0.0).density(2.5e3)
    }

    /// Broken stone.
    pub fn debris() -> Self {
        let stone = Self::new(Properties { kind: Kind::Debris, ..Properties::default() });
        stone.restitution(0.2).friction(0.7).rolling_resistance(0.3).density(2.5e3)
    }

    /// Birds or fish.
    pub fn flock(flocking: Flocking) -> Self {
        let flock = Self::new(Properties { kind: Kind::Flock(flocking), ..Properties::default() });
        flock.gravity_scale(0.0).restitution(0.0).friction(0.0)
    }

    /// Adds an emitter.
    #[must_use]
    pub fn emitter(mut self, emitter: Emitter) -> Self {
        self.emitters.push(emitter);
        self
    }

    /// Sets the layers that they are in, and those that they meet.
    #[must_use]
    pub fn filter(mut self, layers: u64, mask: u64) -> Self {
        (self.properties.layers, self.properties.mask) = (layers, mask);
        self
    }

    /// Names it.
    #[must_use]
    pub fn named(self, name: impl Into<Arc<str>>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    setters! {
        /// Sets the seed.
        seed(u64);
        /// Sets whether it is cosmetic.
        cosmetic(bool);
        /// Sets the multiple of gravity.
        gravity_scale(f64) in properties;
        /// Sets the rate at which they take up the wind's velocity, in 1/s.
        drag_rate(f64) in properties;
        /// Sets how they bounce.
        restitution(f64) in properties;
        /// Sets their friction.
        friction(f64) in properties;
        /// Sets their resistance to rolling.
        rolling_resistance(f64) in properties;
        /// Sets their density, in kg/m³.
        density(f64) in properties;
        /// Sets whether they die on a collider.
        dies_on_contact(bool) in properties;
        /// Sets whether they die in water.
        dies_in_water(bool) in properties;
        /// Sets the number at which its emitters pause.
        capacity(u32) in properties;
    }
}
