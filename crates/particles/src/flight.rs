//! Moves particles that pass through each other, and bounces them off colliders.

use crate::chart::{Chart, Survey, number_of};
use crate::drift::{Drift, Soaked};
use crate::limits::MAX_SPEED;
use crate::share::share_with;
use crate::spread::{block_of, blocks_of};
use crate::surface::{Surface, Touch};
use crate::swarm::{Swarm, held};
use heft3d_math::lanes::{BLOCK, Column, Columns, Lanes, Octet, Real, Task, Vec3};
use heft3d_state::Crew;

/// The fewest particles that a thread claims at a time.
const GRAIN: usize = 1024;
/// The most surfaces that one meets in a step. It stays at the last.
const BOUNCES: usize = 4;
/// One that lands more slowly than this does not bounce, in m/s.
const LEAST_BOUNCE: f32 = 0.5;

/// Some of a set's particles.
struct Tile<'a> {
    offsets: [&'a mut [f32]; 3],
    velocities: [&'a mut [f32]; 3],
    radii: &'a [f32],
    lives_left: &'a mut [f32],
}

/// What is the same for them all.
struct Rules<'a> {
    survey: &'a Survey<'a>,
    drift: Drift,
    restitution: f32,
    dies_on_contact: bool,
}

/// A particle's velocity at the start and at the end of what is left of the step, if it met nothing.
#[derive(Clone, Copy)]
struct Course<T> {
    from: Vec3<T>,
    to: Vec3<T>,
}

pub fn fly(swarm: &mut Swarm, crew: &mut Crew<'_>, charts: &mut [Chart], survey: &Survey<'_>) {
    let (restitution, dies_on_contact) = (swarm.properties.restitution as f32, swarm.properties.dies_on_contact);
    let rules =
        Rules { survey, drift: Drift::new(survey.habits.drag, survey.pace.seconds), restitution, dies_on_contact };
    let size = swarm.len().div_ceil(64).next_multiple_of(BLOCK).max(GRAIN);
    let [mut offsets, mut velocities] =
        [&mut swarm.offsets, &mut swarm.velocities].map(|lists| lists.each_mut().map(|list| list.chunks_mut(size)));
    let tiles = swarm.radii.chunks(size).zip(swarm.lives_left.chunks_mut(size)).map(|(radii, lives_left)| {
        let [offsets, velocities] =
            [&mut offsets, &mut velocities].map(|it| it.each_mut().map(|it| it.next().unwrap_or_default()));
        Tile { offsets, velocities, radii, lives_left }
    });
    share_with(crew, tiles, charts, |tile, chart| survey.pace.simd.run(Flight { tile, chart, rules: &rules }));
}

impl<T: Real> Course<T> {
    #[inline(always)]
    fn mean(&self) -> Vec3<T> {
        (self.from + self.to) * self.to.x.constant(0.5)
    }

    /// The velocity with which it ends, if it meets a surface that is at rest at this share of the way.
    #[inline(always)]
    fn rebound(&self, normal: Vec3<T>, time: T, restitution: f32, friction: T) -> Vec3<T> {
        let (zero, one, [first, last]) =
            (time.zero(), time.constant(1.0), [self.from.dot(normal), self.to.dot(normal)]);
        let (approach, gained) = (-(first + (last - first) * time), (last - first) * (one - time));
        let bounced = (approach.times(restitution) + gained).greater(zero);
        let push = (T::select(approach.above(time.constant(LEAST_BOUNCE)), bounced, zero) - last).greater(zero);
        let along = self.to - normal * last;
        along * (one - friction * push * along.length().inverse_or_zero()).greater(zero) + normal * (last + push)
    }
}

impl Rules<'_> {
    /// Takes one particle through the step among any surfaces and water. Gives its offset and velocity, and whether it dies.
    #[inline(never)]
    fn follow(&self, chart: &mut Chart, mut at: Vec3, velocity: Vec3, [radius, reach]: [f32; 2]) -> (Vec3, Vec3, bool) {
        let (survey, (entry, surfaces)) = (self.survey, chart.about(self.survey, at, reach));
        let soaked = entry.is_wet.then(|| Soaked::of(survey, at, velocity, radius, entry.pull())).flatten();
        let to = match soaked {
            Some(Soaked { dies: true, .. }) => return (at, velocity, true),
            Some(Soaked { pull, rate, .. }) => Drift::new(rate, survey.pace.seconds).of(velocity, pull),
            None => self.drift.of(velocity, entry.pull()),
        };
        let (mut course, mut left) = (Course { from: velocity, to: held(to) }, survey.seconds);
        for _ in 0..BOUNCES {
            let mut first = None::<(Touch, &Surface)>;
            for surface in surfaces {
                // A surface is where it will be, so the particle starts from where that would carry it.
                let (carried, limit) = (surface.velocity_at(at) * left, first.map_or(1.0, |(touch, _)| touch.time));
                let (from, way) = (at + carried, course.mean() * left - carried);
                let Vec3 { x, y, z } = way.abs();
                if limit > 0.0 && surface.is_near(from + way * 0.5, radius + 0.5 * x.greater(y).greater(z)) {
                    first = surface.first_touch(from, way, radius, limit).map(|touch| (touch, surface)).or(first);
                }
            }
            let Some((Touch { time, plane }, surface)) = first else {
                return (at + course.mean() * left, course.to, false);
            };
            let carried = surface.velocity_at(at);
            (at, left) = (at + course.mean() * (left * time), left * (1.0 - time));
            at += plane.normal * (radius - plane.height(at + carried * left)).greater(0.0);
            if self.dies_on_contact {
                return (at, course.to, true);
            }
            let relative = Course { from: course.from - carried, to: course.to - carried };
            let to = held(carried + relative.rebound(plane.normal, time, self.restitution, surface.friction));
            course = Course { from: to, to };
        }
        (at, course.to, false)
    }

    /// The same in lanes, for particles that have at most one plane near. The last is where they met that.
    #[inline(always)]
    fn skim<T: Real>(&self, at: Vec3<T>, velocity: Vec3<T>, radius: T, figures: [T; 8]) -> (Vec3<T>, Vec3<T>, T::Mask) {
        let [x, y, z, i, j, k, offset, friction] = figures;
        let (normal, seconds, most) =
            (Vec3::new(i, j, k), x.constant(self.survey.seconds), Vec3::all(x.constant(MAX_SPEED as f32)));
        let course =
            Course { from: velocity, to: self.drift.of(velocity, Vec3::new(x, y, z)).greater(-most).lesser(most) };
        let (way, gap) = (course.mean() * seconds, normal.dot(at) - offset - radius);
        let meets = (gap + normal.dot(way)).lesser(gap).below(x.zero());
        if T::bits(meets) == 0 {
            return (at + way, course.to, meets);
        }
        let time = (gap.greater(x.zero()) * (-normal.dot(way)).inverse_or_zero()).lesser(x.constant(1.0));
        let after = course.rebound(normal, time, self.restitution, friction);
        let bounced = at + way * time + normal * (-gap).greater(x.zero()) + after * (seconds - seconds * time);
        (Vec3::select(meets, bounced, at + way), Vec3::select(meets, after, course.to), meets)
    }
}

struct Flight<'a> {
    tile: Tile<'a>,
    chart: &'a mut Chart,
    rules: &'a Rules<'a>,
}

#[inline(always)]
fn store(Column(block): &Column, numbers: &mut [f32], first: usize) {
    let rest = &mut numbers[first..];
    match rest.first_chunk_mut() {
        Some(whole) => *whole = *block,
        None => rest.copy_from_slice(&block[..rest.len()]),
    }
}

impl Task for Flight<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { tile: Tile { mut offsets, mut velocities, radii, lives_left }, chart, rules } = self;
        let (survey, mut figures) = (rules.survey, [Octet::default(); BLOCK]);
        for first in (0..radii.len()).step_by(BLOCK) {
            let (old, radius) = ([blocks_of(&offsets, first), blocks_of(&velocities, first)], block_of(radii, first));
            let (mut new, mut cells, mut reach, mut left) = (old, old[0], radius, block_of(lives_left, first));
            let mut intricate = 0;
            for at in (0..BLOCK).step_by(L::WIDTH) {
                let own = old[1].load(lanes, at).length().times(survey.seconds)
                    + radius.load(lanes, at)
                    + lanes.splat(survey.lunge);
                intricate |= L::F::bits(own.above(lanes.splat(survey.margin))) << at;
                reach.store::<L>(at, own);
                cells.store::<L>(at, survey.cell_of(old[0].load(lanes, at)));
            }
            for (lane, figures) in figures.iter_mut().enumerate() {
                let entry = chart.entry(survey, number_of(cells.get(lane)));
                *figures = entry.figures;
                intricate |= u32::from(entry.is_intricate) << lane;
            }
            let mut dead = 0;
            for at in (0..BLOCK).step_by(L::WIDTH) {
                let ([offset, velocity], own) =
                    (old.load(lanes, at), lanes.gather(|lane| &figures[(at + lane) % BLOCK]));
                let (offset, velocity, meets) = rules.skim(offset, velocity, radius.load(lanes, at), own);
                new.store::<L>(at, [offset, velocity]);
                left.store::<L>(at, left.load(lanes, at) - lanes.splat(survey.seconds));
                dead |= if rules.dies_on_contact { L::F::bits(meets) << at & !intricate } else { 0 };
            }
            for lane in lanes_of(intricate).take_while(|lane| first + lane < radii.len()) {
                let [offset, velocity] = old.get(lane);
                let (offset, velocity, dies) =
                    rules.follow(chart, offset, velocity, [radius.get(lane), reach.get(lane)]);
                new.set(lane, [offset, velocity]);
                dead |= u32::from(dies) << lane;
            }
            lanes_of(dead).for_each(|lane| left.set(lane, 0.0));
            for (lists, Vec3 { x, y, z }) in [(&mut offsets, &new[0]), (&mut velocities, &new[1])] {
                store(x, lists[0], first);
                store(y, lists[1], first);
                store(z, lists[2], first);
            }
            store(&left, lives_left, first);
        }
    }
}

/// The lanes whose bits are set, rising.
#[inline(always)]
pub fn lanes_of(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
