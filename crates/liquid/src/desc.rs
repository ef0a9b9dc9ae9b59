use crate::limits::{MAX_PARTICLES, MAX_SPEED};
use crate::{Emitter, Region};
use heft3d_coupling::Liquid;
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber};
use heft3d_sibling::setters;
use heft3d_state::Record;
use std::sync::Arc;

/// What can be changed about a liquid.
#[derive(Clone, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Properties {
    /// Its density, viscosity and surface tension.
    pub liquid: Liquid,
    /// Adds a surface tension of this times ρ g d² at a spacing d, so that drops hold together although they are larger
    /// than real ones. The default is 0.01.
    pub cohesion: f64,
    /// How it clings to walls, as a share of how it clings to itself: (1 + cos θ) / 2 for a contact angle θ, and more
    /// than 1 for glue. The default is 0.5.
    pub adhesion: f64,
    /// The rate at which eddies are strengthened, in 1/s. From 2 to 10 looks lively. The default is 0.
    pub vorticity: f64,
    /// The greatest speed, in m/s. A faster particle is slowed to it, which bounds the cost of a step. The default is
    /// 50.
    pub max_speed: f64,
    /// Emitters wait while it has this many particles. The default is 2²⁰.
    pub max_particles: u32,
    /// The layers that it is in. The default is the first.
    pub layers: u64,
    /// The layers that it meets. The default is all.
    pub mask: u64,
    /// Whether it may sleep. On by default.
    pub can_sleep: bool,
}

impl Default for Properties {
    fn default() -> Self {
        Self {
            liquid: Liquid::default(),
            cohesion: 0.01,
            adhesion: 0.5,
            vorticity: 0.0,
            max_speed: 50.0,
            max_particles: 1 << 20,
            layers: 1,
            mask: u64::MAX,
            can_sleep: true,
        }
    }
}

impl Properties {
    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        self.liquid.check()?;
        check::between("cohesion", self.cohesion, 0.0, 10.0)?;
        check::between("adhesion", self.adhesion, 0.0, 100.0)?;
        check::between("vorticity", self.vorticity, 0.0, 100.0)?;
        check::between("max_speed", self.max_speed, 1e-3, MAX_SPEED)?;
        check::between("max_particles", self.max_particles.into(), 0.0, MAX_PARTICLES.into())
    }

    pub(crate) fn meets(&self, layers: u64, mask: u64) -> bool {
        self.layers & mask != 0 && layers & self.mask != 0
    }
}

/// A liquid to be added.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LiquidDesc {
    /// The distance between particles at rest, in metres. Each holds its cube. Only liquids of one spacing meet.
    pub spacing: f64,
    /// What can be changed later.
    pub properties: Properties,
    /// Where it starts.
    pub fills: Vec<Region>,
    /// The velocity that it starts with, in m/s.
    pub velocity: Vector,
    /// Where more comes from.
    pub emitters: Vec<Emitter>,
    /// Where it vanishes.
    pub drains: Vec<Region>,
    /// Whether it is only for show: it never pushes a body, and is in no digest, checkpoint or file.
    pub cosmetic: bool,
    /// For reports and pictures.
    pub name: Option<Arc<str>>,
}

impl LiquidDesc {
    /// A liquid with no particles yet, which will be `spacing` apart.
    pub fn new(liquid: Liquid, spacing: f64) -> Self {
        Self {
            spacing,
            properties: Properties { liquid, ..Properties::default() },
            fills: Vec::new(),
            velocity: Vector::zeros(),
            emitters: Vec::new(),
            drains: Vec::new(),
            cosmetic: false,
            name: None,
        }
    }

    /// Adds a region that starts [filled](crate::LiquidMut::fill).
    #[must_use]
    pub fn fill(mut self, region: Region) -> Self {
        self.fills.push(region);
        self
    }

    /// Adds an emitter.
    #[must_use]
    pub fn emitter(mut self, emitter: Emitter) -> Self {
        self.emitters.push(emitter);
        self
    }

    /// Adds a drain.
    #[must_use]
    pub fn drain(mut self, region: Region) -> Self {
        self.drains.push(region);
        self
    }

    /// Sets the velocity that it starts with, in m/s.
    #[must_use]
    pub fn velocity(self, velocity: impl Into<Vector>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Sets its name.
    #[must_use]
    pub fn named(self, name: impl Into<Arc<str>>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the layers that it is in, and those that it meets.
    #[must_use]
    pub fn filter(mut self, layers: u64, mask: u64) -> Self {
        (self.properties.layers, self.properties.mask) = (layers, mask);
        self
    }

    setters! {
        /// Sets [`Properties::cohesion`].
        cohesion(f64) in properties;
        /// Sets [`Properties::adhesion`].
        adhesion(f64) in properties;
        /// Sets [`Properties::vorticity`].
        vorticity(f64) in properties;
        /// Sets [`Properties::max_speed`].
        max_speed(f64) in properties;
        /// Sets [`Properties::max_particles`].
        max_particles(u32) in properties;
        /// Sets whether it may sleep.
        can_sleep(bool) in properties;
        /// Sets whether it is only for show.
        cosmetic(bool);
    }
}
