//! Water that nothing disturbs, with waves by Airy's linear theory.

use crate::limits::{MAX_FLOW, MAX_HEIGHT, MAX_WAVES};
use crate::sample::{Cloud, Sample, Tide, normal_of};
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_math::lanes::Real;
use heft3d_math::portable::{cos, exp, sin};
use heft3d_math::{Matrix, Random, Vector};
use heft3d_sibling::setters;
use heft3d_state::Record;
use std::f64::consts::TAU;

/// No wave is higher than this share of its length: it would break (Michell, 1893).
const STEEPEST: f64 = 1.0 / 7.0;

/// An open sea or a pool. Its mean surface is at its origin, and stays there whatever is put in or taken out.
#[derive(Clone, Debug, Default, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Sea {
    /// A pool's extent along x, its depth and its extent along z. It is centred on its origin in x and z.
    pub size: Option<Vector>,
    /// In m/s, along its own x and z.
    pub current: [f64; 2],
    /// They add up, and the current carries them. Their troughs together may not reach below a pool's bottom.
    pub waves: Vec<Wave>,
}

/// A train of waves, which travels at the speed that gravity and the depth give it.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Wave {
    /// From trough to crest, in metres: at most a seventh of its length.
    pub height: f64,
    /// From crest to crest.
    pub length: f64,
    /// The way that it goes, as an angle from its sea's x axis towards z.
    pub heading: f64,
    /// In radians. At zero, a crest is on the origin when the sea is made.
    pub phase: f64,
}

impl Wave {
    /// A train of waves that goes along x.
    pub fn new(height: f64, length: f64) -> Self {
        Self { height, length, heading: 0.0, phase: 0.0 }
    }

    setters! {
        /// Sets the way that it goes.
        heading(f64);
        /// Sets its phase.
        phase(f64);
    }

    /// Sixteen waves that stand for the sea that a steady wind of so many m/s raises in the end, by Pierson and
    /// Moskowitz's spectrum. Under 0.5 m/s, there are none.
    pub fn wind_sea(wind_speed: f64, heading: f64, seed: u64) -> Vec<Self> {
        const COUNT: u32 = 16;
        let (mut random, gravity) = (Random::new(seed), crate::tuning::USUAL_GRAVITY);
        let (significant, peak) = (0.21 * wind_speed * wind_speed / gravity, 0.877 * gravity / wind_speed);
        let wave = |band: u32| {
            // The share of the energy below ω is exp(−1.25 (peak / ω)⁴), and each band has as much.
            let below = (f64::from(band) + random.between(0.25, 0.75)) / f64::from(COUNT);
            let squared = peak * peak * (-1.25 / heft3d_math::portable::ln(below)).sqrt();
            let spread = random.between(-0.6, 0.6) + random.between(-0.6, 0.6);
            let height = significant / f64::from(2 * COUNT).sqrt();
            Self { height, length: TAU * gravity / squared, heading: heading + spread, phase: random.between(0.0, TAU) }
        };
        if wind_speed.abs() < 0.5 { Vec::new() } else { (0..COUNT).map(wave).collect() }
    }
}

/// The sum of the waves at one place.
#[derive(Default)]
struct Swell {
    height: f64,
    slope: [f64; 2],
    flow: Vector,
    acceleration: Vector,
}

impl Sea {
    /// A calm sea, without end or bottom.
    pub fn open() -> Self {
        Self::default()
    }

    /// A calm box of water: its extent along x, its depth and its extent along z.
    pub fn pool(size: impl Into<Vector>) -> Self {
        Self { size: Some(size.into()), ..Self::default() }
    }

    /// Adds a wave.
    #[must_use]
    pub fn wave(mut self, wave: Wave) -> Self {
        self.waves.push(wave);
        self
    }

    setters! {
        /// Sets the current, in m/s along its own x and z.
        current([f64; 2]);
        /// Sets all the waves.
        waves(Vec<Wave>);
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        self.size.iter().flatten().try_for_each(|&side| check::between("pool size", side, 1e-3, MAX_COORDINATE))?;
        self.current.iter().try_for_each(|&part| check::between("current", part, -MAX_FLOW, MAX_FLOW))?;
        check::between("number of waves", self.waves.len() as f64, 0.0, MAX_WAVES as f64)?;
        self.waves.iter().try_for_each(|wave| {
            check::between("wave length", wave.length, 1e-2, MAX_HEIGHT)?;
            check::between("wave height", wave.height, 0.0, STEEPEST * wave.length)?;
            check::between("wave heading", wave.heading, -1e6, 1e6)?;
            check::between("wave phase", wave.phase, -1e6, 1e6)
        })?;
        let field = "the depth of the waves' deepest trough, in this pool";
        self.size.map_or(Ok(()), |size| check::between(field, self.crest(), 0.0, size.y))
    }

    /// Sets the phases so that the waves are where they were at `time`, when the current was another.
    pub(crate) fn keep_crests(&mut self, before: [f64; 2], time: f64) {
        for wave in self.waves.iter_mut().filter(|_| before != self.current) {
            let [x, z] = [0, 1].map(|axis| (self.current[axis] - before[axis]) * time);
            let turns = wave.phase / TAU + (x * cos(wave.heading) + z * sin(wave.heading)) / wave.length;
            wave.phase = TAU * (turns - turns as i64 as f64);
        }
    }

    /// The highest that the surface can be.
    pub(crate) fn crest(&self) -> f64 {
        self.waves.iter().map(|wave| 0.5 * wave.height).sum()
    }

    pub(crate) fn bounds(&self) -> [Vector; 2] {
        let size = self.size.unwrap_or(Vector::repeat(8.0 * MAX_COORDINATE));
        [Vector::new(-0.5 * size.x, -size.y, -0.5 * size.z), Vector::new(0.5 * size.x, self.crest(), 0.5 * size.z)]
    }

    /// A wave that is short beside the cloud counts for less, as a least-squares fit over the cloud would have it.
    fn swell(&self, Cloud { centre, spread }: &Cloud, gravity: f64, time: f64) -> Swell {
        let current = Vector::new(self.current[0], 0.0, self.current[1]);
        let (mut sum, carried) = (Swell { flow: current, ..Swell::default() }, centre - current * time);
        for wave in &self.waves {
            let (way, k) = (Vector::new(cos(wave.heading), 0.0, sin(wave.heading)), TAU / wave.length);
            let floor = self.size.map_or(0.0, |size| exp(-2.0 * k * size.y));
            let rate = (gravity * k * (1.0 - floor) / (1.0 + floor)).sqrt();
            let amplitude = 0.5 * wave.height * exp(-0.5 * k * k * way.dot(&(spread * way)));
            let angle = k * way.dot(&carried) - rate * time + wave.phase;
            let (along, across) = (amplitude * cos(angle), amplitude * sin(angle));
            sum.height += along;
            sum.slope = [sum.slope[0] - k * across * way.x, sum.slope[1] - k * across * way.z];
            // Orbits shrink with depth, and the bottom flattens them.
            let fade = exp(k * centre.y.within(-self.size.map_or(MAX_COORDINATE, |size| size.y), 0.0));
            let mirrored = if floor > 0.0 { floor / fade } else { 0.0 };
            let (wide, tall) = ((fade + mirrored) / (1.0 - floor), (fade - mirrored) / (1.0 - floor));
            sum.flow += (way * (wide * along) + Vector::y() * (tall * across)) * rate;
            sum.acceleration += (way * (wide * across) - Vector::y() * (tall * along)) * (rate * rate);
        }
        sum
    }

    pub(crate) fn sample(&self, point: &Vector, gravity: f64, time: f64) -> Option<Sample> {
        let [low, high] = self.bounds();
        if point.x < low.x || point.x > high.x || point.z < low.z || point.z > high.z {
            return None;
        }
        let Swell { height, slope, flow, .. } =
            self.swell(&Cloud { centre: *point, spread: Matrix::zeros() }, gravity, time);
        let (surface, depth) =
            (Vector::new(point.x, height, point.z), self.size.map_or(f64::INFINITY, |size| size.y + height));
        Some(Sample { surface, normal: normal_of(slope), depth, immersion: height - point.y, flow })
    }

    pub(crate) fn tide(&self, cloud: &Cloud, gravity: f64, time: f64) -> Tide {
        let Swell { height, slope, flow, acceleration } = self.swell(cloud, gravity, time);
        let point = Vector::new(cloud.centre.x, height, cloud.centre.z);
        Tide { point, normal: normal_of(slope), flow, acceleration }
    }

    /// The share of a solid that is within a pool's sides and over its bottom, and that share's centre.
    ///
    /// The solid is taken for the box with the same spread, which no convex one is narrower than.
    pub(crate) fn overlap(&self, Cloud { centre, spread }: &Cloud) -> (f64, Vector) {
        let ([low, mut high], mut share, mut middle) = (self.bounds(), 1.0, *centre);
        high.y = f64::INFINITY;
        for axis in (0..3).filter(|_| self.size.is_some()) {
            let half = (3.0 * spread[(axis, axis)]).greater(1e-12).sqrt();
            let [from, to] = [-half, half].map(|end| (centre[axis] + end).within(low[axis], high[axis]));
            share *= (0.5 * (to - from) / half).lesser(1.0);
            middle[axis] = 0.5 * (from + to);
        }
        (share, middle)
    }
}
