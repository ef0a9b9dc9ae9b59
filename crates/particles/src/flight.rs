//! Moves particles that pass through each other, and bounces them off colliders.

use crate::chart::{Chart, Survey};
use crate::drift::{Drift, Soaked};
use crate::limits::MAX_SPEED;
use crate::share::share_with;
use crate::spread::block_of;
use crate::surface::{SKIN, Surface, Touch, keep_out};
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
        Rules { survey, drift: Drift::new(survey.habits.drag_rate, survey.pace.seconds), restitution, dies_on_contact };
    let size = swarm.len().div_ceil(64).next_multiple_of(BLOCK).max(GRAIN);
    let [mut offsets, mut velocities] =
        [&mut swarm.offsets, &mut swarm.velocities].map(|lists| lists.each_mut().map(|list| list.chunks_mut(size)));
    let tiles = swarm.radii.chunks(size).zip(swarm.lives_left.chunks_mut(size)).map(|(radii, lives_left)| {
        let [offsets, velocities] =
            [&mut offsets, &mut velocities].map(|it| it.each_mut().map(|it| it.next().unwrap_or_default()));
        Tile { offsets, velocities, radii, lives_left }
    });
    share_with(crew, tiles, charts, |tile, chart| tile.fly(chart, &rules));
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
    fn follow(
        &self,
        chart: &mut Chart,
        from: Vec3,
        velocity: Vec3,
        sizes @ [radius, _]: [f32; 2],
    ) -> (Vec3, Vec3, bool) {
        let mut is_shoved = false;
        let (to, velocity, dies) = self.bounce(chart, from, velocity, sizes, &mut is_shoved);
        if !is_shoved {
            return (to, velocity, dies);
        }
        let surfaces = chart.about(self.survey, from, (to - from).length() + radius).1.iter().filter(|it| it.is_fixed);
        let [way, velocity] = keep_out(surfaces, from, [to - from, velocity], radius, self.survey.seconds);
        (from + way, velocity, dies)
    }

    /// `is_shoved` is set if it is pushed out of something, along a way that has not been looked at.
    #[inline]
    fn bounce(
        &self,
        chart: &mut Chart,
        mut at: Vec3,
        velocity: Vec3,
        [radius, reach]: [f32; 2],
        is_shoved: &mut bool,
    ) -> (Vec3, Vec3, bool) {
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
            let depth = (radius - plane.height(at + carried * left)).greater(0.0);
            at += plane.normal * depth;
            *is_shoved |= depth > SKIN || !surface.is_fixed;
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

/// Takes the whole blocks of a tile through the step.
struct Flight<'a> {
    tile: Tile<'a>,
    chart: &'a mut Chart,
    rules: &'a Rules<'a>,
}

impl Tile<'_> {
    /// What is past the last whole block is padded to one.
    fn fly(mut self, chart: &mut Chart, rules: &Rules<'_>) {
        let (first, simd) = (self.radii.len() / BLOCK * BLOCK, rules.survey.pace.simd);
        if first < self.radii.len() {
            let ([x, y, z], [u, v, w]) = (&mut self.offsets, &mut self.velocities);
            let lists = [x, y, z, u, v, w, &mut self.lives_left];
            let mut blocks = lists.each_ref().map(|list| block_of(list, first).0);
            let ([x, y, z, u, v, w, lives_left], radii) = (&mut blocks, &block_of(self.radii, first).0);
            simd.run(Flight {
                tile: Tile { offsets: [x, y, z], velocities: [u, v, w], radii, lives_left },
                chart,
                rules,
            });
            for (list, block) in lists.into_iter().zip(blocks) {
                list[first..].iter_mut().zip(block).for_each(|(old, new)| *old = new);
            }
        }
        simd.run(Flight { tile: self, chart, rules });
    }
}

/// A block of vectors in place.
struct Block<'a>([&'a mut [f32; BLOCK]; 3]);

impl<'a> Block<'a> {
    #[inline(always)]
    fn of([x, y, z]: &'a mut [&mut [f32]; 3], block: usize) -> Self {
        Self([&mut x.as_chunks_mut().0[block], &mut y.as_chunks_mut().0[block], &mut z.as_chunks_mut().0[block]])
    }

    #[inline(always)]
    fn load<L: Lanes>(&self, lanes: L, at: usize) -> Vec3<L::F> {
        let ([x, y, z], to) = (&self.0, at + L::WIDTH);
        Vec3::new(lanes.load(&x[at..to]), lanes.load(&y[at..to]), lanes.load(&z[at..to]))
    }

    #[inline(always)]
    fn store<L: Lanes>(&mut self, at: usize, new: Vec3<L::F>) {
        let ([x, y, z], to) = (&mut self.0, at + L::WIDTH);
        L::store(new.x, &mut x[at..to]);
        L::store(new.y, &mut y[at..to]);
        L::store(new.z, &mut z[at..to]);
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> Vec3 {
        Vec3::new(self.0[0][lane], self.0[1][lane], self.0[2][lane])
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, new: Vec3) {
        (self.0[0][lane], self.0[1][lane], self.0[2][lane]) = (new.x, new.y, new.z);
    }
}

impl Task for Flight<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { tile: Tile { mut offsets, mut velocities, radii, lives_left }, chart, rules } = self;
        let (survey, mut figures) = (rules.survey, [Octet::default(); BLOCK]);
        let (mut cells, mut reach) = (Vec3::<Column>::default(), Column::default());
        let mut followed = [(Vec3::ZERO, Vec3::ZERO, false); BLOCK];
        let blocks = radii.as_chunks::<BLOCK>().0.iter().zip(lives_left.as_chunks_mut::<BLOCK>().0);
        for (block, (radii, lives_left)) in blocks.enumerate() {
            let (mut offsets, mut velocities) = (Block::of(&mut offsets, block), Block::of(&mut velocities, block));
            let (mut intricate, mut cluttered, mut dead) = (0, 0, 0);
            for at in (0..BLOCK).step_by(L::WIDTH) {
                let travel = velocities.load(lanes, at).length().times(survey.seconds) + lanes.splat(survey.lunge);
                let own = travel + lanes.load(&radii[at..at + L::WIDTH]);
                intricate |=
                    L::F::bits(own.above(lanes.splat(survey.margin)) | survey.is_astray(offsets.load(lanes, at))) << at;
                reach.store::<L>(at, own);
                cells.store::<L>(at, survey.cell_of(offsets.load(lanes, at)));
            }
            let mut keys = [(0, 0); BLOCK];
            for (lane, key) in keys.iter_mut().enumerate() {
                *key = survey.key_of(cells.get(lane));
            }
            for (lane, (figures, key)) in figures.iter_mut().zip(keys).enumerate() {
                let entry = chart.entry(survey, key);
                *figures = entry.figures;
                cluttered |= u32::from(!entry.is_plain()) << lane;
            }
            for lane in lanes_of(cluttered) {
                intricate |=
                    u32::from(chart.entry(survey, keys[lane]).is_cluttered(offsets.get(lane), reach.get(lane))) << lane;
            }
            for lane in lanes_of(intricate) {
                followed[lane] =
                    rules.follow(chart, offsets.get(lane), velocities.get(lane), [radii[lane], reach.get(lane)]);
            }
            for at in (0..BLOCK).step_by(L::WIDTH) {
                let own = lanes.gather(
                    #[inline(always)]
                    |lane| &figures[(at + lane) % BLOCK],
                );
                let (radius, left) = (lanes.load(&radii[at..at + L::WIDTH]), &mut lives_left[at..at + L::WIDTH]);
                let (offset, velocity, meets) =
                    rules.skim(offsets.load(lanes, at), velocities.load(lanes, at), radius, own);
                offsets.store::<L>(at, offset);
                velocities.store::<L>(at, velocity);
                L::store(lanes.load(left) - lanes.splat(survey.seconds), left);
                dead |= if rules.dies_on_contact { L::F::bits(meets) << at & !intricate } else { 0 };
            }
            for lane in lanes_of(intricate) {
                let (offset, velocity, dies) = followed[lane];
                offsets.set(lane, offset);
                velocities.set(lane, velocity);
                dead |= u32::from(dies) << lane;
            }
            lanes_of(dead).for_each(|lane| lives_left[lane] = 0.0);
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
