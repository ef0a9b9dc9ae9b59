//! How far a set reaches, and how fast it is.

use crate::swarm::Swarm;
use heft3d_math::lanes::{BLOCK, Column, Columns, Lanes, Real, Simd, Task, Vec3};
use heft3d_state::Crew;

/// Particles that a thread claims at a time.
const GRAIN: usize = 1 << 14;

#[derive(Clone, Copy)]
pub struct Spread<T = f32> {
    /// The corners of the box round the centres.
    pub low: Vec3<T>,
    pub high: Vec3<T>,
    /// The greatest square of a speed, and the greatest radius.
    pub speed_squared: T,
    pub radius: T,
}
heft3d_math::columns!(Spread { low, high, speed_squared, radius });

/// Up to a block of numbers from `first`. Lanes past the end repeat the first.
#[inline(always)]
pub fn block_of(numbers: &[f32], first: usize) -> Column {
    let rest = &numbers[first..];
    Column(
        rest.first_chunk().copied().unwrap_or_else(|| std::array::from_fn(|lane| *rest.get(lane).unwrap_or(&rest[0]))),
    )
}

#[inline(always)]
pub fn blocks_of<S: AsRef<[f32]>>([x, y, z]: &[S; 3], first: usize) -> Vec3<Column> {
    Vec3::new(block_of(x.as_ref(), first), block_of(y.as_ref(), first), block_of(z.as_ref(), first))
}

impl<T: Real> Spread<T> {
    #[inline(always)]
    fn nothing(like: T) -> Self {
        let (most, zero) = (Vec3::all(like.constant(f32::MAX)), like.zero());
        Self { low: most, high: -most, speed_squared: zero, radius: zero }
    }

    #[inline(always)]
    fn with(self, other: Self) -> Self {
        let (speed_squared, radius) =
            (self.speed_squared.greater(other.speed_squared), self.radius.greater(other.radius));
        Self { low: self.low.lesser(other.low), high: self.high.greater(other.high), speed_squared, radius }
    }
}

impl Spread {
    /// `pieces` is scratch memory.
    pub fn of(swarm: &Swarm, crew: &mut Crew<'_>, simd: Simd, pieces: &mut Vec<Self>) -> Self {
        pieces.clear();
        pieces.resize(swarm.len().div_ceil(GRAIN), Self::nothing(0.0));
        crew.each(pieces, 1, |first, pieces| {
            (first..).zip(pieces).for_each(|(piece, spread)| simd.run(Measure { swarm, first: piece * GRAIN, spread }));
        });
        let all = pieces.iter().fold(Self::nothing(0.0), |all, &piece| all.with(piece));
        // Which of two zeros was kept depends on the lanes.
        Self { low: all.low + Vec3::ZERO, high: all.high + Vec3::ZERO, ..all }
    }
}

struct Measure<'a> {
    swarm: &'a Swarm,
    first: usize,
    spread: &'a mut Spread,
}

impl Task for Measure<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let (Self { swarm, first, spread }, mut all) = (self, Spread::nothing(lanes.splat(0.0)));
        for first in (first..swarm.len().min(first + GRAIN)).step_by(BLOCK) {
            let (offsets, velocities) = (blocks_of(&swarm.offsets, first), blocks_of(&swarm.velocities, first));
            let radii = block_of(&swarm.radii, first);
            for at in (0..BLOCK).step_by(L::WIDTH) {
                let (offset, speed_squared) = (offsets.load(lanes, at), velocities.load(lanes, at).length_squared());
                all = all.with(Spread { low: offset, high: offset, speed_squared, radius: radii.load(lanes, at) });
            }
        }
        let blank = Column::default();
        let mut columns = Spread { low: Vec3::all(blank), high: Vec3::all(blank), speed_squared: blank, radius: blank };
        columns.store::<L>(0, all);
        *spread = (0..L::WIDTH).fold(*spread, |all, lane| all.with(columns.get(lane)));
    }
}
