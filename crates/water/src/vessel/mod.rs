//! Liquid in a cup, a barrel or a tank: one volume under a plane that sways.

mod cavity;
mod slosh;
mod spill;
mod surface;

pub use cavity::{Cavity, RIM};
pub use slosh::Mode;
pub use spill::GUSHES;

use crate::Volume;
use crate::float::{Hull, Waterline};
use crate::water::Setup;
use heft3d_math::check::{self, BadNumber};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};
use heft3d_sibling::internal::to_world;
use heft3d_sibling::setters;
use heft3d_state::Record;
use std::f64::consts::PI;

/// Liquid in an open container, which keeps its level, sloshes, and pours when it is tipped. It has no collider of its own.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Vessel {
    /// Its inside.
    pub cavity: Cavity,
    /// What it starts with, in m³. The default is nothing.
    pub volume: f64,
    /// The key of the body that carries it, and bears what is in it.
    pub body: Option<u64>,
    /// The angle at which the liquid meets its sides, in radians. The default is 0.5, as for water on everyday glass.
    pub contact_angle: f64,
}

impl Vessel {
    /// An empty vessel with this inside.
    pub fn new(cavity: Cavity) -> Self {
        Self { cavity, volume: 0.0, body: None, contact_angle: 0.5 }
    }

    /// An empty box of these extents.
    pub fn tank(size: impl Into<Vector>) -> Self {
        Self::new(Cavity::Cuboid(size.into()))
    }

    /// An empty cylinder.
    pub fn cylinder(height: f64, radius: f64) -> Self {
        Self::new(Cavity::Round { height, radii: [radius; 2] })
    }

    /// Sets what it starts with, as a share of its capacity.
    #[must_use]
    pub fn filled(self, share: f64) -> Self {
        self.volume(share * self.cavity.capacity())
    }

    /// Sets the body that carries it. In the facade, give the body's id.
    #[must_use]
    pub fn on(self, body: impl Into<u64>) -> Self {
        Self { body: Some(body.into()), ..self }
    }

    setters! {
        /// Sets what it starts with, in m³.
        volume(f64);
        /// Sets the contact angle.
        contact_angle(f64);
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        self.cavity.check()?;
        check::between("vessel volume", self.volume, 0.0, self.cavity.capacity() * (1.0 + 1e-9))?;
        check::between("contact_angle", self.contact_angle, 0.0, PI)
    }
}

/// A vessel as it is now. Directions are in the world.
#[derive(Clone, Copy, Debug, Record)]
#[model]
pub struct Contents {
    pub vessel: Vessel,
    /// Its frame in that of its body.
    pub mount: Pose,
    pub volume: Volume,
    /// What bodies in it displace.
    #[derived]
    pub aside: Volume,
    pub modes: [Mode; 2],
    /// Its own velocity, if it has been seen.
    pub velocity: Option<Vector>,
    /// Gravity less its acceleration.
    pub felt: Vector,
    /// What the sloshing does to its body.
    pub sway: Vector,
    #[derived]
    pub lie: Lie,
}

/// How the liquid lies, in the vessel's frame. It depends on nothing but `line.normal` and `filled`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lie {
    pub line: Waterline,
    /// The volume under that.
    filled: f64,
    pub centre: Vector,
    /// That of its surface.
    pub area: f64,
    /// The depth of the lowest point.
    pub depth: f64,
}

/// What the liquid in its vessels does to a body.
#[derive(Default)]
pub struct Cargo {
    pub mass: f64,
    pub inertia: f64,
    pub weight: Vector,
    pub sway: Vector,
    pub torque: Vector,
    pub is_sloshing: bool,
}

impl Contents {
    pub fn new(vessel: Vessel, mount: Pose, gravity: Vector) -> Self {
        let (modes, volume) =
            ([Mode { normal: -gravity.normalize(), rate: Vector::zeros() }; 2], Volume::new(vessel.volume));
        Self {
            vessel,
            mount,
            volume,
            aside: Volume::ZERO,
            modes,
            velocity: None,
            felt: gravity,
            sway: Vector::zeros(),
            lie: Lie::default(),
        }
    }

    /// Finds the plane that has the liquid under it: by Newton's method, within a bracket. What is too much heaps above the rim.
    pub fn settle(&mut self, pose: &Pose, hull: &Hull) {
        let (normal, filled) =
            (pose.rotation.inverse() * self.modes[0].normal, (self.volume + self.aside).cubic_metres());
        if (normal, filled) == (self.lie.line.normal, self.lie.filled) {
            return;
        }
        let heights = hull.faces.iter().flat_map(|face| &face.corners).map(|corner| corner.dot(&normal));
        let [bottom, top] =
            heights.fold([f64::MAX, f64::MIN], |[low, high], height| [low.lesser(height), high.greater(height)]);
        let (mut bracket, [x, z]) = ([bottom, top], self.vessel.cavity.half_widths(0.0));
        let mut line = Waterline { normal, offset: bottom + (top - bottom) * (filled / hull.volume).within(0.0, 1.0) };
        let mut under = hull.immerse(&line);
        for _ in 0..if filled < hull.volume { 40 } else { 0 } {
            let excess = under.volume - filled;
            if excess.abs() <= 1e-9 * filled + 1e-12 * hull.volume {
                break;
            }
            bracket[usize::from(excess > 0.0)] = line.offset;
            let next = line.offset - excess * under.waterplane.inverse_or_zero();
            line.offset = if bracket[0] < next && next < bracket[1] { next } else { 0.5 * (bracket[0] + bracket[1]) };
            under = hull.immerse(&line);
        }
        let area = if under.waterplane > 0.0 { under.waterplane } else { PI * x * z };
        line.offset += (filled - hull.volume).greater(0.0) / area;
        self.lie = Lie { line, filled, centre: under.cloud.centre, area, depth: line.offset - bottom };
    }

    /// Adds its liquid to what a body with this centre bears. The mass moves with the body, but for what sloshes.
    pub fn load(&self, setup: &Setup, centre: &Vector, cargo: &mut Cargo) {
        let mass = setup.liquid.density() * self.volume.cubic_metres();
        let (arm, afloat) =
            (to_world(&setup.pose, &self.lie.centre) - centre, setup.liquid.density() * self.aside.cubic_metres());
        let [x, z] = self.vessel.cavity.half_widths(0.0);
        cargo.mass += mass;
        cargo.inertia += mass * (arm.norm_squared() + x * z / 6.0);
        cargo.weight += setup.gravity * (mass + afloat);
        cargo.sway += self.sway;
        // A knock of one step is the solver's to share out, by the added mass.
        cargo.torque += arm.cross(&(self.felt.cap_magnitude(2.0 * setup.gravity.norm()) * (mass + afloat) + self.sway));
        cargo.is_sloshing |= mass > 0.0 && self.modes[0].rate.norm() > 0.1;
    }
}
