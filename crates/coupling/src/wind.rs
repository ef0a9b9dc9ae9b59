//! The air's velocity at any place and time.

use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_math::lanes::Real;
use heft3d_math::{Random, Vector, portable};
use heft3d_state::{Digest, Record};
use std::f64::consts::TAU;
use std::sync::Arc;

/// The fastest wind along an axis, in m/s.
const MAX_SPEED: f64 = 1e4;
/// The waves that gusts are made of.
const WAVES: u32 = 6;

/// The sum of a steady wind, gusts that it carries along, and a grid. The default is calm.
#[derive(Clone, Debug, Default, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Wind {
    /// The steady part, in m/s.
    pub velocity: Vector,
    /// What comes and goes.
    pub gusts: Option<Gusts>,
    /// What differs from place to place.
    pub grid: Option<WindGrid>,
    /// Where the grid's first sample is, and what gusts are measured from. It follows a shift of the origin.
    pub origin: Vector,
}

/// Smooth eddies with no source or sink, that come to nothing on average.
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Gusts {
    /// The root mean square of their speed, in m/s.
    pub speed: f64,
    /// The size of the largest, in metres.
    pub size: f64,
    /// How long the largest lasts, in seconds.
    pub period: f64,
    /// Picks one pattern of many.
    pub seed: u64,
}

/// Velocities on a lattice. Between samples they are blended, and outside they are those of the nearest face.
#[derive(Clone, Debug, PartialEq, Record)]
#[model]
pub struct WindGrid {
    samples: [u32; 3],
    spacing: f64,
    #[derived]
    velocities: Arc<[Vector]>,
    /// Of the velocities.
    hash: u64,
}

impl Wind {
    /// A wind of this velocity, in m/s, everywhere and always.
    pub fn steady(velocity: impl Into<Vector>) -> Self {
        Self { velocity: velocity.into(), ..Self::default() }
    }

    /// Adds gusts.
    #[must_use]
    pub fn gusts(self, gusts: Gusts) -> Self {
        Self { gusts: Some(gusts), ..self }
    }

    /// Adds a grid whose first sample is at `origin`.
    #[must_use]
    pub fn grid(self, origin: impl Into<Vector>, grid: WindGrid) -> Self {
        Self { grid: Some(grid), origin: origin.into(), ..self }
    }

    /// The velocity at a point of the world, in m/s, `time` seconds after the world began.
    pub fn at(&self, point: impl Into<Vector>, time: f64) -> Vector {
        let point = point.into() - self.origin;
        let gust = self.gusts.map_or(Vector::zeros(), |gusts| gusts.at(&(point - self.velocity * time), time));
        self.velocity + gust + self.grid.as_ref().map_or(Vector::zeros(), |grid| grid.at(&point))
    }

    /// Refuses the first number that is out of range, by name.
    pub fn check(&self) -> Result<(), BadNumber> {
        check::vector("wind velocity", &self.velocity, MAX_SPEED)?;
        check::vector("wind origin", &self.origin, 1e6 * MAX_COORDINATE)?;
        self.gusts.map_or(Ok(()), |gusts| {
            check::between("gust speed", gusts.speed, 0.0, MAX_SPEED)?;
            check::between("gust size", gusts.size, 1e-3, MAX_COORDINATE)?;
            check::between("gust period", gusts.period, 1e-3, 1e9)
        })
    }
}

impl Gusts {
    /// Gusts of a speed in m/s, a size in metres and a period in seconds, with seed 0.
    pub fn new(speed: f64, size: f64, period: f64) -> Self {
        Self { speed, size, period, seed: 0 }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Waves that swing across their own direction, so that air is neither made nor lost (Kraichnan, 1970).
    fn at(&self, point: &Vector, time: f64) -> Vector {
        let (mut random, mut sum, mut power) = (Random::new(self.seed), Vector::zeros(), 0.0);
        let (mut scale, mut height) = (1.0, 1.0);
        for _ in 0..WAVES {
            let along = random.direction();
            let swing = along.cross(&random.direction()) * height;
            let cycles = scale * (along.dot(point) / self.size + time / self.period) + random.unit();
            sum += swing * portable::sin(TAU * cycles);
            power += 0.5 * swing.norm_squared();
            // Kolmogorov's law: an eddy's speed goes as the cube root of its size.
            (scale, height) = (scale * 1.37, height * 0.9);
        }
        sum * (self.speed / power.sqrt())
    }
}

impl WindGrid {
    /// The most samples in all.
    pub const MAX_SAMPLES: usize = 1 << 24;

    /// A grid of `samples` along each axis, `spacing` apart. `velocities` are in m/s, with x changing fastest and z
    /// slowest.
    pub fn new(samples: [u32; 3], spacing: f64, velocities: &[impl Into<Vector> + Copy]) -> Result<Self, BadNumber> {
        let count: f64 = samples.into_iter().map(f64::from).product();
        check::between("number of wind samples", count, 1.0, Self::MAX_SAMPLES as f64)?;
        check::between("number of wind velocities", velocities.len() as f64, count, count)?;
        check::between("wind spacing", spacing, 1e-3, MAX_COORDINATE)?;
        let velocities: Arc<[Vector]> = velocities.iter().map(|&velocity| velocity.into()).collect();
        velocities.iter().try_for_each(|velocity| check::vector("wind velocity", velocity, MAX_SPEED))?;
        Ok(Self { samples, spacing, hash: velocities.digest(), velocities })
    }

    /// The samples along each axis.
    pub fn samples(&self) -> [u32; 3] {
        self.samples
    }

    /// The distance between samples.
    pub fn spacing(&self) -> f64 {
        self.spacing
    }

    /// The velocity at each sample, in m/s, in the order given.
    pub fn velocities(&self) -> &[Vector] {
        &self.velocities
    }

    fn at(&self, point: &Vector) -> Vector {
        let place = [0, 1, 2].map(|axis| (point[axis] / self.spacing).within(0.0, (self.samples[axis] - 1).into()));
        let corner = |corner: u32| {
            let (mut index, mut weight) = (0, 1.0);
            for axis in [2, 1, 0] {
                let (low, upper) = (place[axis] as u32, corner >> axis & 1);
                let past = place[axis] - f64::from(low);
                index = index * self.samples[axis] + (low + upper).min(self.samples[axis] - 1);
                weight *= if upper == 1 { past } else { 1.0 - past };
            }
            self.velocities[index as usize] * weight
        };
        (0..8).map(corner).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gusts_have_their_stated_speed_and_no_mean() {
        let wind = Wind::steady([3.0, 0.0, 0.0]).gusts(Gusts::new(2.0, 20.0, 5.0).seed(7));
        let gusts: Vec<_> =
            (0..20_000).map(|tick| wind.at([1.0, 2.0, 3.0], f64::from(tick) * 0.1) - wind.velocity).collect();
        let square = gusts.iter().map(Vector::norm_squared).sum::<f64>() / 20_000.0;
        assert!((square.sqrt() - 2.0).abs() < 0.05 && gusts.iter().sum::<Vector>().norm() / 20_000.0 < 0.05);
    }

    #[test]
    fn a_grid_gives_a_linear_field_exactly_and_holds_it_outside() {
        let samples: Vec<_> = (0..24).map(|at| [at % 2, at / 2 % 3, at / 6].map(f64::from)).collect();
        let wind = Wind::default().grid([10.0, 0.0, 0.0], WindGrid::new([2, 3, 4], 2.0, &samples).unwrap());
        assert_eq!(wind.at([11.0, 2.5, 5.0], 0.0), Vector::new(0.5, 1.25, 2.5));
        assert_eq!(wind.at([0.0, 99.0, 1.0], 0.0), Vector::new(0.0, 2.0, 0.5));
        assert_eq!(WindGrid::new([2, 3, 5], 2.0, &samples).unwrap_err().field, "number of wind velocities");
    }
}
