//! An explosion, as all that it reaches sees it.

use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_math::lanes::Real;
use heft3d_math::{Vector, portable};
use std::f64::consts::PI;

/// The energy of TNT by convention, in J/kg.
const TNT_ENERGY: f64 = 4.184e6;
/// An estimate of the share of that which the fireball radiates.
const TNT_RADIATED: f64 = 0.1;
/// The radius of the crater of a kilogram on the ground, in metres (Kinney and Graham, 1985).
const TNT_CRATER: f64 = 0.4;
/// A kilogram's push is under 1 N s/m² from here out, so it is faded to nothing over half as far again.
const TNT_REACH: f64 = 20.0;

/// An explosion. It sends an impulse and a flash of heat out evenly, and each thing gets the share that it intercepts.
///
/// So within `radius` the push on a small body falls as 1/r², and what is behind something else gets none.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blast {
    /// In the world.
    pub centre: Vector,
    /// The sum over all directions, in N s. A negative one pulls.
    pub impulse: f64,
    /// It has its whole strength within this.
    pub radius: f64,
    /// It fades evenly to nothing over this further distance. The default is 0.
    pub falloff: f64,
    /// The sum over all directions, in joules. The default is 0.
    pub heat: f64,
    /// Voxels whose centres are within this are cleared first. The default is 0.
    pub carve: f64,
    /// The most speed that it adds to anything, however light, in m/s. The default is 340.
    pub max_speed: f64,
    /// It passes through whatever is in none of these layers. The default is all.
    pub mask: u64,
}

impl Blast {
    /// The greatest radius, falloff and carve, in metres.
    pub const MAX_RADIUS: f64 = 1e5;

    /// A blast that sends `impulse`, in N s, out as far as `radius`.
    pub fn new(centre: impl Into<Vector>, impulse: f64, radius: f64) -> Self {
        let centre = centre.into();
        Self { centre, impulse, radius, falloff: 0.0, heat: 0.0, carve: 0.0, max_speed: 340.0, mask: u64::MAX }
    }

    /// The blast of so many kilograms of TNT.
    ///
    /// The impulse is √(2 m E), which is Baker's (1967) for a near charge. From afar, real air adds to it.
    pub fn tnt(centre: impl Into<Vector>, kilograms: f64) -> Result<Self, BadNumber> {
        check::between("mass of TNT", kilograms, 0.0, 1e9)?;
        let scale = portable::cbrt(kilograms);
        let blast = Self::new(centre, kilograms * (2.0 * TNT_ENERGY).sqrt(), TNT_REACH * scale);
        Ok(blast.falloff(0.5 * blast.radius).heat(kilograms * TNT_ENERGY * TNT_RADIATED).carve(TNT_CRATER * scale))
    }

    /// Sets the distance over which it fades.
    #[must_use]
    pub fn falloff(self, falloff: f64) -> Self {
        Self { falloff, ..self }
    }

    /// Sets its heat, in joules.
    #[must_use]
    pub fn heat(self, heat: f64) -> Self {
        Self { heat, ..self }
    }

    /// Sets the radius within which it clears voxels.
    #[must_use]
    pub fn carve(self, carve: f64) -> Self {
        Self { carve, ..self }
    }

    /// Sets the most speed that it adds, in m/s.
    #[must_use]
    pub fn max_speed(self, max_speed: f64) -> Self {
        Self { max_speed, ..self }
    }

    /// Sets the layers that it meets.
    #[must_use]
    pub fn mask(self, mask: u64) -> Self {
        Self { mask, ..self }
    }

    /// Refuses the first number that is out of range, by name.
    pub fn check(&self) -> Result<(), BadNumber> {
        check::vector("blast centre", &self.centre, MAX_COORDINATE)?;
        check::between("blast impulse", self.impulse, -1e15, 1e15)?;
        check::between("blast radius", self.radius, 0.0, Self::MAX_RADIUS)?;
        check::between("blast falloff", self.falloff, 0.0, Self::MAX_RADIUS)?;
        check::between("blast heat", self.heat, 0.0, 1e18)?;
        check::between("blast carve", self.carve, 0.0, Self::MAX_RADIUS)?;
        check::between("blast max_speed", self.max_speed, 0.0, 1e4)
    }

    /// The distance past which it has no strength.
    pub fn reach(&self) -> f64 {
        self.radius + self.falloff
    }

    /// The share of its strength that it has at a distance.
    pub fn strength_at(&self, distance: f64) -> f64 {
        if distance <= self.radius { 1.0 } else { ((self.reach() - distance) / self.falloff).greater(0.0) }
    }

    /// The impulse on each square metre that faces it at a point, if nothing is in the way, in N s/m².
    pub fn impulse_at(&self, point: impl Into<Vector>) -> Vector {
        let outward = point.into() - self.centre;
        let distance = outward.norm().greater(1e-6);
        outward * (self.impulse * self.strength_at(distance) / (4.0 * PI * distance * distance * distance))
    }

    /// The box round all that it reaches.
    #[doc(hidden)]
    pub fn bounds(&self) -> [Vector; 2] {
        [-self.reach(), self.reach()].map(|room| self.centre.add_scalar(room))
    }

    /// Whether it reaches into a box that is in these layers.
    #[doc(hidden)]
    pub fn meets(&self, [low, high]: &[Vector; 2], layers: u64) -> bool {
        let nearest = self.centre.zip_zip_map(low, high, Real::within);
        layers & self.mask != 0 && (nearest - self.centre).norm() <= self.reach()
    }

    /// The part of a change of velocity that it may make.
    #[doc(hidden)]
    pub fn allowed(&self, change: Vector) -> Vector {
        if change.norm() > self.max_speed { change * (self.max_speed / change.norm()) } else { change }
    }

    /// The velocity that it adds to a small ball.
    #[doc(hidden)]
    pub fn on_ball(&self, centre: &Vector, radius: f64, density: f64) -> Vector {
        self.allowed(self.impulse_at(*centre) * (0.75 / (density * radius)))
    }
}
