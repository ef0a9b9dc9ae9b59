//! Sloshing, by the pendulum that is equivalent to each mode (Abramson, 1966).

use super::{Cavity, Contents};
use heft3d_coupling::{BodyProxy, Liquid};
use heft3d_math::lanes::Real;
use heft3d_math::portable::exp;
use heft3d_math::{Pose, Vector};
use heft3d_sibling::internal::to_world;
use heft3d_state::Record;

/// A mode that is this near to rest is put to rest, in radians and radians a second.
const AT_REST: f64 = 1e-5;
/// No more than this share of the liquid takes part in the first mode, as in a shallow tank.
const MOST_SLOSHING: f64 = 0.8;

/// One way that a surface sways.
#[derive(Clone, Copy, Debug, Record)]
#[model]
pub struct Mode {
    /// The normal that the surface would have if it were flat, and all of it were in this mode.
    pub normal: Vector,
    pub rate: Vector,
}

impl Contents {
    /// Feels its body's acceleration since the last step.
    pub fn feel(&mut self, body: Option<&BodyProxy>, pose: &Pose, gravity: &Vector, seconds: f64) {
        let velocity = body.map(|body| body.velocity_at(to_world(pose, &Vector::zeros())));
        let change = velocity.zip(std::mem::replace(&mut self.velocity, velocity)).map(|(now, then)| now - then);
        self.felt = gravity - change.unwrap_or_default() / seconds;
    }

    /// Makes the surface square to the gravity that it feels, if it feels any.
    pub fn level_off(&mut self) {
        if let Some(normal) = (-self.felt).try_normalize(1e-9) {
            self.modes = [Mode { normal, rate: Vector::zeros() }; 2];
        }
    }

    /// `inverse_mass` is that of its body.
    pub fn slosh(&mut self, pose: &Pose, liquid: &Liquid, inverse_mass: f64, seconds: f64) {
        let (cavity, volume, pull) = (self.vessel.cavity, self.volume.cubic_metres(), self.felt.norm());
        let (depth, mass) = (volume / self.lie.area.greater(1e-12), liquid.density() * volume);
        self.sway = Vector::zeros();
        for (order, mode) in self.modes.iter_mut().enumerate() {
            let (up, normal) = (-self.felt * pull.inverse_or_zero(), mode.normal);
            if pull > 0.0 && (volume == 0.0 || mode.rate.norm() < AT_REST && (normal - up).norm() < AT_REST) {
                *mode = Mode { normal: up, rate: Vector::zeros() };
                continue;
            }
            // The surface's own axes: the vessel's x where it can be, and square to that.
            let along = |axis: Vector| (axis - normal * axis.dot(&normal)).try_normalize(0.1);
            let first = along(pose.rotation * Vector::x()).or(along(pose.rotation * Vector::y())).unwrap_or_default();
            let mut rate = Vector::zeros();
            for (way, half) in [first, first.cross(&normal)].into_iter().zip(cavity.half_widths(self.lie.centre.y)) {
                let k = cavity.wavenumbers()[order] / half;
                let floor = exp(-2.0 * k * depth.greater(0.02 * half));
                let (keenness, skin) =
                    (k * (1.0 - floor) / (1.0 + floor), liquid.surface_tension() * k * k / liquid.density());
                let squared = keenness * (pull + skin);
                let moment = self.lie.area * half * half / if matches!(cavity, Cavity::Cuboid(_)) { 3.0 } else { 4.0 };
                let sloshing =
                    if order == 0 { (liquid.density() * moment * keenness).lesser(MOST_SLOSHING * mass) } else { 0.0 };

                // The layers at the sides, the bulk, the breaking of steep waves, and what makes up for a step's lag.
                let (frequency, tilt, viscosity) = (squared.sqrt(), way.dot(&up), liquid.kinematic_viscosity());
                let viscous = (viscosity * frequency).sqrt() * (1.0 / half + floor / depth.greater(1e-6))
                    + 4.0 * viscosity * k * k;
                let lag = 1.5 * squared * seconds * sloshing * inverse_mass / (1.0 + mass * inverse_mass);
                let damping = viscous + frequency * (0.01 + tilt * tilt) + lag;
                // A mode that is too fast for the step is slowed to what that can follow.
                let (before, haste) = (mode.rate.dot(&way), (squared * seconds * seconds).greater(1.0));
                let after = (before + keenness * tilt * (pull + skin) * seconds / haste) / (1.0 + damping * seconds);
                let after = after.within(-1.0 / seconds, 1.0 / seconds);
                rate += way * after;
                self.sway += way * (sloshing * (after - before) / (keenness * seconds));
            }
            *mode = Mode { normal: (normal + rate * seconds).normalize(), rate };
        }
    }
}
