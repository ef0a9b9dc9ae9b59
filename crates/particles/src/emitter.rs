//! Where particles come from.

use crate::limits::{MAX_SPEED, MAX_SPREAD, RADIUS};
use heft3d_coupling::BodyProxy;
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_math::{Random, Vector};
use heft3d_sibling::setters;
use heft3d_state::Record;

/// One particle, to be [added](crate::ParticlesMut::spawn).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// In the world.
    pub position: Vector,
    /// In m/s. The default is zero.
    pub velocity: Vector,
    /// The default is 1 cm.
    pub radius: f64,
    /// In seconds. The default is infinite.
    pub lifetime: f64,
}

/// A source of particles, whose figures are drawn evenly from ranges.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Emitter {
    /// The middle of the box in which they are born, in the world unless a body carries it.
    pub position: Vector,
    /// The full extents of that box. The default is zero.
    pub extent: Vector,
    /// Their mean velocity, in m/s.
    pub velocity: Vector,
    /// The most by which one's velocity differs from the mean, in any direction, in m/s.
    pub scatter: f64,
    /// The least and the greatest radius. The default is 1 cm.
    pub radius: [f64; 2],
    /// The least and the greatest lifetime, in seconds. The default is infinite.
    pub lifetime: [f64; 2],
    /// Particles in a second. A [burst](crate::ParticlesMut::burst) has no use for it.
    pub rate: f64,
    /// The key of a body that carries it, in whose frame all the above then is. A burst has no use for it.
    pub body: Option<u64>,
}

fn check_lifetime(seconds: f64) -> Result<(), BadNumber> {
    check::between("lifetime", seconds, 1e-6, f64::INFINITY)
}

impl Particle {
    /// A particle at rest.
    pub fn new(position: impl Into<Vector>) -> Self {
        Self { position: position.into(), velocity: Vector::zeros(), radius: 0.01, lifetime: f64::INFINITY }
    }

    /// Sets its velocity, in m/s.
    #[must_use]
    pub fn velocity(self, velocity: impl Into<Vector>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    setters! {
        /// Sets its radius.
        radius(f64);
        /// Sets its lifetime, in seconds.
        lifetime(f64);
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        check::vector("position", &self.position, MAX_COORDINATE)?;
        check::vector("velocity", &self.velocity, MAX_SPEED)?;
        check::between("radius", self.radius, RADIUS[0], RADIUS[1]).and(check_lifetime(self.lifetime))
    }
}

impl Emitter {
    /// A point that emits nothing yet.
    pub fn new(position: impl Into<Vector>) -> Self {
        let Particle { position, velocity, radius, lifetime } = Particle::new(position);
        let (radius, lifetime) = ([radius; 2], [lifetime; 2]);
        Self { position, extent: Vector::zeros(), velocity, scatter: 0.0, radius, lifetime, rate: 0.0, body: None }
    }

    /// Sets the size of the box in which they are born.
    #[must_use]
    pub fn extent(self, extent: impl Into<Vector>) -> Self {
        Self { extent: extent.into(), ..self }
    }

    /// Sets their mean velocity, in m/s.
    #[must_use]
    pub fn velocity(self, velocity: impl Into<Vector>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Sets the range of their radii.
    #[must_use]
    pub fn radius(self, least: f64, most: f64) -> Self {
        Self { radius: [least, most], ..self }
    }

    /// Sets the range of their lifetimes, in seconds.
    #[must_use]
    pub fn lifetime(self, least: f64, most: f64) -> Self {
        Self { lifetime: [least, most], ..self }
    }

    /// Has a body carry it. It emits nothing while that is gone.
    #[must_use]
    pub fn on(self, body: impl Into<u64>) -> Self {
        Self { body: Some(body.into()), ..self }
    }

    setters! {
        /// Sets how far their velocities scatter, in m/s.
        scatter(f64);
        /// Sets the particles in a second.
        rate(f64);
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        let Self { position, velocity, radius: [least, most], lifetime, .. } = *self;
        Particle { position, velocity, radius: least, lifetime: lifetime[0] }.check()?;
        check::between("greatest radius", most, least, RADIUS[1])?;
        let longest = if lifetime[0].is_finite() { 1e9 } else { f64::INFINITY };
        check::between("greatest lifetime", lifetime[1], lifetime[0], longest)?;
        self.extent.iter().try_for_each(|&side| check::between("extent", side, 0.0, MAX_SPREAD))?;
        check::between("scatter", self.scatter, 0.0, MAX_SPEED)?;
        check::between("rate", self.rate, 0.0, 1e9)
    }

    /// One of its particles, which left up to `lead` seconds ago, so that a stream does not come in puffs.
    pub(crate) fn draw(&self, random: &mut Random, lead: f64, carrier: Option<&BodyProxy>) -> Particle {
        let mut in_cube = || Vector::from_fn(|_, _| random.unit() - 0.5);
        let offset = in_cube().component_mul(&self.extent);
        let scatter = std::iter::repeat_with(in_cube).find(|it| it.norm_squared() <= 0.25).unwrap_or_default();
        let (mut position, mut velocity) = (self.position + offset, self.velocity + scatter * (2.0 * self.scatter));
        position += self.velocity * (lead * random.unit());
        if let Some(body) = carrier {
            position = body.pose.rotation * position + body.pose.translation.vector;
            velocity = body.pose.rotation * velocity + body.velocity_at(position);
        }
        let mut within = |[low, high]: [f64; 2]| if low == high { low } else { random.between(low, high) };
        Particle { position, velocity, radius: within(self.radius), lifetime: within(self.lifetime) }
    }
}
