//! What gravity, the wind and water do to a particle's velocity.

use crate::chart::{Habits, Survey};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::portable;

/// A small particle takes this depth to go under, in metres, so that it floats steadily at any rate.
const LEAST_DRAUGHT: f64 = 0.04;
/// The rate at which making waves stills one that is at the surface, in 1/s.
const WAVE_DAMPING: f64 = 10.0;
/// That of a ball.
const DRAG_COEFFICIENT: f64 = 0.44;

/// The exact step of dv/dt = pull − rate × v.
#[derive(Clone, Copy, Default)]
pub struct Drift {
    keep: f32,
    gain: f32,
}

impl Drift {
    pub fn new(rate: f64, seconds: f64) -> Self {
        let keep = portable::exp(-rate * seconds);
        Self { keep: keep as f32, gain: if rate * seconds < 1e-6 { seconds } else { (1.0 - keep) / rate } as f32 }
    }

    #[inline(always)]
    pub fn of<T: Real>(&self, velocity: Vec3<T>, pull: Vec3<T>) -> Vec3<T> {
        velocity * pull.x.constant(self.keep) + pull * pull.x.constant(self.gain)
    }
}

/// A particle that is in water.
pub struct Soaked {
    /// In place of those in the air.
    pub pull: Vec3,
    pub rate: f64,
    /// Whether that is the end of it.
    pub dies: bool,
}

impl Soaked {
    /// `pull` is what it would feel in the air.
    pub fn of(survey: &Survey<'_>, offset: Vec3, velocity: Vec3, radius: f32, pull: Vec3) -> Option<Self> {
        let (Habits { drag_rate, density, gravity_scale, dies_in_water, .. }, radius) =
            (survey.habits, f64::from(radius));
        let (at, draught) = (survey.place(offset), (2.0 * radius).greater(LEAST_DRAUGHT));
        let dip = survey.pace.bath?.dip(&at, 0.5 * draught)?;
        let share = Some((dip.depth / draught + 0.5).lesser(1.0)).filter(|&share| share > 0.0)?;
        // It carries half of the water that it displaces along with it.
        let (displaced, speed) = (share * dip.density / density, (velocity.widen() - dip.flow).norm());
        let (inertia, gravity) = (1.0 + 0.5 * displaced, survey.scenery.gravity(&at));
        let stokes = 4.5 * share * dip.viscosity / (density * radius * radius);
        let rate = (stokes + 0.375 * DRAG_COEFFICIENT * displaced * speed / radius) / inertia
            + WAVE_DAMPING * 4.0 * share * (1.0 - share);
        let weight = gravity * gravity_scale;
        let pull = (weight - gravity * displaced) / inertia + (pull.widen() - weight) * (1.0 - share) + dip.flow * rate;
        Some(Self {
            pull: Vec3::narrow(&pull),
            rate: rate + drag_rate * (1.0 - share),
            dies: dies_in_water && dip.depth > 0.0,
        })
    }
}
