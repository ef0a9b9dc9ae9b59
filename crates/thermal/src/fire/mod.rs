//! Flames: their shape, and the heat that they give to what is in and round them.

mod gather;
mod seed;

pub use gather::{Blaze, Gatherer};
pub use seed::Seed;

use crate::tuning::{FLAME_CONTACT, FLAME_RISE, LEAST_FLUX};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use heft3d_math::portable::pow;
use heft3d_sibling::internal::{Bounds, grown};
use heft3d_state::Record;
use std::f64::consts::PI;

/// The share of a flame's length over which it never flickers out, and is at its hottest.
const STEADY: f64 = 0.55;
/// A plume is followed for this many lengths of its flame.
pub const PLUME: f64 = 3.0;
/// A flame goes this far along a ceiling for each metre that the ceiling has cut off.
pub const TURNED: f64 = 0.7;
/// A flame radiates from points at these shares of its height.
pub const LAMPS: [f64; 3] = [0.15, 0.4, 0.7];

/// Where a flame or its plume meets a ceiling, and spreads out under it.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct CeilingJet {
    /// On the ceiling.
    pub point: Vector,
    /// The ceiling's normal, towards the flame.
    pub normal: Vector,
    /// How far flames spread along it. It is zero if only the plume reaches it.
    pub reach: f64,
}

/// The flame of some burning patches or burners that are near enough to draw on the same air.
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Fire {
    /// The centre of its foot, in the world.
    pub base: Vector,
    /// Where it ends, half of the time, if no ceiling is in its way. It leans with the wind.
    pub tip: Vector,
    /// The two half-axes of its foot, which is a level ellipse. The first is the longer.
    pub foot: [Vector; 2],
    /// The heat that it releases, in watts.
    pub power: f64,
    /// The part of its power that it radiates, in watts.
    pub radiant_power: f64,
    /// The soot that it makes, in kg/s of heat's time.
    pub soot: f64,
    /// What it meets overhead.
    pub ceiling: Option<CeilingJet>,
    pub(crate) up: Vector,
    /// What it radiates onto a surface that is inside it, in W/m².
    pub(crate) glare: f64,
}

/// A point's place in a flame or its plume.
#[derive(Clone, Copy, Default)]
pub struct Dip {
    /// From 0 at its edge to 1 within it.
    pub depth: f64,
    /// The gas's rise in temperature, as a share of a flame's.
    pub heat: f64,
}

impl Dip {
    /// The share of the time for which there is flame, and not just hot gas.
    pub fn flame(&self) -> f64 {
        ((self.heat - 0.45) * (1.0 / 0.55)).within(0.0, 1.0) * self.depth
    }
}

/// A fire, with what is worked out once for all the points that are tested against it.
pub struct Flame<'a> {
    pub fire: &'a Fire,
    pub height: f64,
    /// From the base to a point of the axis, for each metre up.
    rise: Vector,
    /// The foot's half-axes, each over the square of its length.
    inverse: [Vector; 2],
    /// The height at which it meets a ceiling.
    pub roof: f64,
    pub lamps: [Vector; 3],
    /// The square of the radius of the ball that each lamp stands for.
    softening: f64,
}

impl Fire {
    /// That of a circle with the area of its foot.
    pub fn diameter(&self) -> f64 {
        2.0 * (self.foot[0].norm() * self.foot[1].norm()).sqrt()
    }

    /// A box round all that it can warm noticeably.
    pub(crate) fn reach(&self) -> Bounds {
        let top = self.base + (self.tip - self.base) * PLUME;
        let [low, high] = grown(&[self.base.lerp(&self.tip, LAMPS[1]); 2], self.range());
        [low.zip_map(&top, Real::lesser), high.zip_map(&top, Real::greater)]
    }

    /// How far from its middle that is, but for its plume.
    pub(crate) fn range(&self) -> f64 {
        (self.radiant_power / (4.0 * PI * LEAST_FLUX)).sqrt().greater((self.tip - self.base).norm())
            + self.foot[0].norm()
    }

    pub(crate) fn shift(&mut self, origin: &Vector) {
        (self.base, self.tip) = (self.base - origin, self.tip - origin);
        self.ceiling.iter_mut().for_each(|jet| jet.point -= origin);
    }
}

impl<'a> Flame<'a> {
    pub fn of(fire: &'a Fire) -> Self {
        let height = (fire.tip - fire.base).dot(&fire.up);
        let (rise, roof) = (
            (fire.tip - fire.base) / height,
            fire.ceiling.map_or(f64::MAX, |jet| (jet.point - fire.base).dot(&fire.up)),
        );
        let lamps = LAMPS.map(|share| fire.base + rise * (share * height).lesser(0.95 * roof));
        let softening = 0.5 * (fire.foot[0].norm_squared() + fire.foot[1].norm_squared()) + 0.02 * height * height;
        Self { fire, height, rise, inverse: fire.foot.map(|axis| axis / axis.norm_squared()), roof, lamps, softening }
    }

    /// The point of its axis that is level with another, or as nearly as it goes.
    pub fn beside(&self, point: &Vector) -> Vector {
        let height = (point - self.fire.base).dot(&self.fire.up).greater(0.1 * self.height).lesser(0.95 * self.roof);
        self.fire.base + self.rise * height
    }

    /// Where a ball of this radius is in it, at its deepest. The temperatures are McCaffrey's (1979).
    #[inline]
    pub fn dip(&self, point: &Vector, radius: f64) -> Dip {
        let offset = point - self.fire.base;
        let height = offset.dot(&self.fire.up);
        let fringe = 0.01 + 0.03 * self.height + 0.1 * height.greater(0.0);
        let aside = offset - self.rise * height.greater(0.0) - self.fire.up * height.lesser(0.0);
        let [long, wide] = self.inverse.map(|axis| axis.dot(&aside));
        let beyond = aside.norm() * (1.0 - 1.0 / (long * long + wide * wide).sqrt().greater(1.0));
        let (mut outside, mut way) = (beyond.greater(-height), height - radius);
        if let Some(jet) = &self.fire.ceiling {
            let under = (point - jet.point).dot(&jet.normal);
            if under < -0.005 - radius {
                return Dip::default();
            } else if under - 0.1 * self.roof < outside {
                (outside, way) = (under - 0.1 * self.roof, way + (beyond - radius).greater(0.0) / TURNED);
            }
        }
        let along = (way / self.height).greater(STEADY);
        let heat = if along < PLUME { STEADY / (along * along.greater(1.0)) } else { 0.0 };
        Dip { depth: if heat > 0.0 { (1.0 - (outside - radius) / fringe).within(0.0, 1.0) } else { 0.0 }, heat }
    }

    /// What one of its lamps throws on a surface, in W/m². With a zero normal, that faces it.
    #[inline]
    pub fn shine(&self, lamp: &Vector, point: &Vector, normal: &Vector) -> f64 {
        let way = lamp - point;
        let (squared, facing) = (way.norm_squared(), way.dot(normal));
        let cosine = if *normal == Vector::zeros() {
            1.0
        } else if facing > 0.0 {
            facing / squared.sqrt()
        } else {
            return 0.0;
        };
        self.fire.radiant_power * cosine / (LAMPS.len() as f64 * 4.0 * PI * (squared + self.softening))
    }

    /// What a surface at the temperature of the air takes from being in it.
    pub fn scorch(&self, dip: Dip) -> f64 {
        dip.depth * dip.heat * FLAME_CONTACT * FLAME_RISE + dip.flame() * self.fire.glare
    }
}

/// The first term of Heskestad's (1983) flame height: that of a fire of so many watts with no width.
pub fn free_length(power: f64) -> f64 {
    0.235 * pow(power * 1e-3, 0.4)
}

/// The share of what bare skin can bear before a second-degree burn that a flux, in W/m², uses up in so many seconds.
///
/// It follows ISO 13571:2012, in which 2.5 kW/m² or less does no harm. Add it up over time: at 1, the person is burnt.
pub fn burn_dose(flux: f64, seconds: f64) -> f64 {
    if flux > 2.5e3 { seconds * pow(flux * 1e-3, 1.56) / (6.9 * 60.0) } else { 0.0 }
}
