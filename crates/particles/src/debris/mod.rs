//! Balls that collide with each other and with the scenery.
//!
//! It is the rigid solver's method cut down to spheres: soft contacts in substeps and a relaxing pass after them, warm
//! started from the last step. Balls are sorted along the set's longest side and cut into tiles. Threads take the
//! contacts within tiles, then those within tiles that are shifted by a half, and the few that are left follow on one.

mod contact;
mod pairs;
mod tile;
mod walls;

use crate::chart::{Chart, Survey};
use crate::drift::Drift;
use crate::share::{share, share_with};
use crate::swarm::Swarm;
use contact::{Pass, Terms};
use heft3d_math::lanes::{Octet, Quat, Real, Vec3};
use heft3d_math::portable;
use heft3d_sibling::internal::prefetch;
use heft3d_state::{Crew, Record};
use pairs::Search;
use tile::Tile;

/// The fewest balls in a tile.
const LEAST_TILE: usize = 1024;
/// Memory that is out of order is asked for this many balls or pairs before it is used.
const AHEAD: usize = 12;
/// A set whose radii differ by more than this factor is relaxed in every substep, or its boulders would bob on its gravel.
const UNEVEN: f32 = 3.0;

/// What a piece of debris has beyond a loose particle.
#[derive(Clone, Copy, Debug, Record)]
#[model]
pub struct Ball {
    pub spin: Vec3,
    pub turn: Quat,
    /// Where its memories begin and end.
    #[history]
    pub memories: [u32; 2],
}

impl Default for Ball {
    fn default() -> Self {
        Self { spin: Vec3::ZERO, turn: Quat { v: Vec3::ZERO, w: 1.0 }, memories: [0; 2] }
    }
}

/// A contact's impulses on the smaller or older of its balls, in the last substep. Masses are cubes of radii.
#[derive(Clone, Copy, Debug, Default, Record)]
#[history]
pub struct Memory {
    /// The other's serial, or a surface's name.
    pub other: u32,
    pub impulse: Vec3,
    pub torque: Vec3,
}

/// What does not change of a ball through the step.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Still {
    serial: u32,
    offset: Vec3,
    radius: f32,
    memories: [u32; 2],
    pull: Vec3,
    drift: Drift,
    /// How far it can go with its core clear of the scenery.
    leeway: f32,
    dies: bool,
}

/// A ball's velocity, its spin times its radius, and the inverses of its mass and of its radius.
#[derive(Clone, Copy)]
struct Motion<T> {
    linear: Vec3<T>,
    rolling: Vec3<T>,
    inverse_mass: T,
    inverse_radius: T,
}

impl<T: Real> Motion<T> {
    #[inline(always)]
    fn unpack([x, y, z, i, j, k, inverse_mass, inverse_radius]: [T; 8]) -> Self {
        Self { linear: Vec3::new(x, y, z), rolling: Vec3::new(i, j, k), inverse_mass, inverse_radius }
    }

    #[inline(always)]
    fn pack(self) -> [T; 8] {
        let Self { linear: Vec3 { x, y, z }, rolling, inverse_mass, inverse_radius } = self;
        [x, y, z, rolling.x, rolling.y, rolling.z, inverse_mass, inverse_radius]
    }
}

/// Scratch memory. Balls are in the sorted order.
#[derive(Default)]
pub struct Solver {
    search: Search,
    /// Where each of the set's balls is in that order.
    places: Vec<u32>,
    stills: Vec<Still>,
    motions: Vec<Octet>,
    /// How far each has moved, and rolled, in this step.
    travels: Vec<Octet>,
    /// Each one's motion before the contacts of this substep.
    bases: Vec<Octet>,
    /// Where each one's new memories end.
    ends: Vec<u32>,
    /// Those that begin at each multiple of the size, and half way between; and one for the rest.
    tiles: [Vec<Tile>; 3],
    size: usize,
}

impl Solver {
    pub fn step(&mut self, swarm: &mut Swarm, crew: &mut Crew<'_>, charts: &mut [Chart], survey: &Survey<'_>) {
        let terms = Terms::new(&swarm.properties, survey);
        self.load(swarm, survey, &terms);
        self.find_contacts(swarm, crew, charts, survey, &terms);
        let [least, most] =
            swarm.radii.iter().fold([f32::MAX, 0.0], |[least, most], &it| [it.lesser(least), it.greater(most)]);
        let is_uneven = most > UNEVEN * least;
        for substep in 0..survey.pace.substeps {
            let terms = Terms { elapsed: substep as f32 * terms.h, ..terms };
            self.each_ball(crew, |motion, _, base, still| kick(motion, base, still, substep == 0));
            if substep == 0 {
                self.sweep(crew, survey, &terms, Pass::WarmStart);
            }
            self.sweep(crew, survey, &terms, Pass::Solve);
            self.each_ball(crew, |motion, travel, _, _| {
                (0..6).for_each(|part| travel.0[part] += motion.0[part] * terms.h)
            });
            if is_uneven || substep + 1 == survey.pace.substeps {
                self.sweep(crew, survey, &Terms { elapsed: terms.elapsed + terms.h, ..terms }, Pass::Relax);
            }
        }
        self.sweep(crew, survey, &terms, Pass::Bounce);
        self.stop_at_walls(crew, charts, survey);
        self.remember(swarm);
        self.unload(swarm, survey);
    }

    fn load(&mut self, swarm: &Swarm, survey: &Survey<'_>, terms: &Terms) {
        // The set's many lists are gone through in their own order, which spares the cache.
        self.places.resize(swarm.len(), 0);
        (0..).zip(self.search.order(swarm, survey)).for_each(|(place, index)| self.places[index] = place);
        self.stills.resize(swarm.len(), Still::default());
        self.motions.resize(swarm.len(), Octet::default());
        let drift = Drift::new(survey.habits.drag_rate, terms.h.into());
        for (index, place) in self.places.iter().map(|&place| place as usize).enumerate() {
            self.places.get(index + AHEAD).into_iter().for_each(|&later| self.prefetch(later as usize));
            let (radius, Ball { spin, memories, .. }) = (swarm.radii[index], swarm.balls[index]);
            let (serial, offset, linear) = (swarm.serials[index], swarm.offset(index), swarm.velocity(index));
            self.stills[place] = Still { serial, offset, radius, memories, drift, ..Still::default() };
            let (inverse_mass, inverse_radius) = (1.0 / (radius * radius * radius), 1.0 / radius);
            self.motions[place] = Octet(Motion { linear, rolling: spin * radius, inverse_mass, inverse_radius }.pack());
        }
        for list in [&mut self.travels, &mut self.bases] {
            list.clear();
            list.resize(swarm.len(), Octet::default());
        }
        // A tile is a few layers of a compact heap, so that most contacts are within one or the other kind.
        let side = portable::cbrt(swarm.len() as f64);
        self.size = ((2.0 * side * side) as usize).max(LEAST_TILE).next_power_of_two();
        for (tiles, count) in self.tiles.iter_mut().zip([swarm.len().div_ceil(self.size); 2].into_iter().chain([1])) {
            tiles.resize_with(tiles.len().max(count), Tile::default);
            tiles.iter_mut().for_each(Tile::clear);
        }
    }

    #[inline(always)]
    fn prefetch(&self, place: usize) {
        prefetch(self.stills.get(place));
        prefetch(self.motions.get(place));
    }

    fn find_contacts(
        &mut self,
        swarm: &Swarm,
        crew: &mut Crew<'_>,
        charts: &mut [Chart],
        survey: &Survey<'_>,
        terms: &Terms,
    ) {
        let Self { search, stills, motions, tiles, size, .. } = self;
        let (size, half, bits) = (*size, *size / 2, size.trailing_zeros());
        let jobs = tiles[0].iter_mut().zip(stills.chunks_mut(size).zip(motions.chunks(size)));
        share_with(crew, jobs, charts, |(tile, (stills, motions)), chart| {
            walls::find(stills, motions, (chart, survey), terms, &mut tile.touches);
        });
        search.find(stills, motions, crew, survey, |pair @ [a, b]| {
            let (low, high) = (a.min(b) as usize, a.max(b) as usize);
            let (phase, tile) = match low.checked_sub(half) {
                _ if low >> bits == high >> bits => (0, low >> bits),
                Some(low) if low >> bits == (high - half) >> bits => (1, low >> bits),
                _ => (2, 0),
            };
            tiles[phase][tile].pairs.push(pair);
        });
        let jobs =
            tiles.iter_mut().zip([0, half, 0]).flat_map(|(tiles, first)| tiles.iter_mut().zip((first..).step_by(size)));
        share(crew, jobs, |(tile, first)| tile.prepare(first, (stills, motions), &swarm.memories, terms));
    }

    fn stop_at_walls(&mut self, crew: &mut Crew<'_>, charts: &mut [Chart], survey: &Survey<'_>) {
        let Self { motions, travels, stills, size, .. } = self;
        let jobs = stills.chunks(*size).zip(motions.chunks_mut(*size).zip(travels.chunks_mut(*size)));
        share_with(crew, jobs, charts, |(stills, (motions, travels)), chart| {
            let each = stills.iter().zip(motions.iter_mut().zip(travels));
            each.for_each(|(still, (motion, travel))| walls::stop(still, [motion, travel], chart, survey));
        });
    }

    fn each_ball(&mut self, crew: &mut Crew<'_>, work: impl Fn(&mut Octet, &mut Octet, &mut Octet, &Still) + Sync) {
        let Self { motions, travels, bases, stills, size, .. } = self;
        let jobs = motions
            .chunks_mut(*size)
            .zip(travels.chunks_mut(*size))
            .zip(bases.chunks_mut(*size).zip(stills.chunks(*size)));
        share(crew, jobs, |((motions, travels), (bases, stills))| {
            let each = motions.iter_mut().zip(travels).zip(bases.iter_mut().zip(stills));
            each.for_each(|((motion, travel), (base, still))| work(motion, travel, base, still));
        });
    }

    /// The tiles that have the scenery come last, so that it has the last word.
    fn sweep(&mut self, crew: &mut Crew<'_>, survey: &Survey<'_>, terms: &Terms, pass: Pass) {
        let (Self { motions, travels, tiles, size, .. }, simd) = (self, survey.pace.simd);
        let count = motions.len();
        for (tiles, (first, size)) in
            tiles.iter_mut().zip([(0, *size), (count.min(*size / 2), *size), (0, count)]).rev()
        {
            let jobs = tiles.iter_mut().zip(motions[first..].chunks_mut(size).zip(travels[first..].chunks(size)));
            share(crew, jobs.filter(|(tile, _)| tile.has_work(pass)), |(tile, (motions, travels))| {
                tile.sweep(simd, (motions, travels), terms, pass);
            });
        }
    }

    /// Lists each ball's contacts that bore a load.
    fn remember(&mut self, swarm: &mut Swarm) {
        let Self { ends, tiles, .. } = self;
        ends.clear();
        ends.resize(swarm.len(), 0);
        tiles.iter().flatten().for_each(|tile| tile.each_load::<false>(|owner, _| ends[owner] += 1));
        let mut count = 0;
        for end in ends.iter_mut() {
            (*end, count) = (count, count + *end);
        }
        swarm.memories.resize(count as usize, Memory::default());
        for tile in tiles.iter().flatten() {
            tile.each_load::<true>(|owner, memory| {
                swarm.memories[ends[owner] as usize] = memory;
                ends[owner] += 1;
            });
        }
    }

    fn unload(&self, swarm: &mut Swarm, survey: &Survey<'_>) {
        for (index, place) in self.places.iter().map(|&place| place as usize).enumerate() {
            if let Some(&later) = self.places.get(index + AHEAD) {
                self.prefetch(later as usize);
                prefetch(self.travels.get(later as usize));
                prefetch(self.ends.get(later as usize));
            }
            let memories = [place.checked_sub(1).map_or(0, |before| self.ends[before]), self.ends[place]];
            let (still, [motion, travel]) =
                (&self.stills[place], [&self.motions, &self.travels].map(|it| Motion::unpack(it[place].0)));
            swarm.set_offset(index, still.offset + travel.linear);
            swarm.set_velocity(index, motion.linear);
            swarm.lives_left[index] = if still.dies { 0.0 } else { swarm.lives_left[index] - survey.seconds };
            let Quat { v, w } =
                Quat { v: travel.rolling * (0.5 * motion.inverse_radius), w: 1.0 } * swarm.balls[index].turn;
            let (scale, spin) =
                (1.0 / (v.length_squared() + w * w).sqrt(), crate::swarm::held(motion.rolling) * motion.inverse_radius);
            swarm.balls[index] = Ball { spin, turn: Quat { v: v * scale, w: w * scale }, memories };
        }
    }
}

/// Starts a substep. After the first, a ball is given again all that its contacts gave it in the last, which warm starts
/// them without a pass.
#[inline]
fn kick(motion: &mut Octet, base: &mut Octet, still: &Still, is_first: bool) {
    let (old, mut new) = (*motion, Motion::unpack(motion.0));
    new.linear = still.drift.of(new.linear, still.pull);
    *motion = Octet(new.pack());
    let before = std::mem::replace(base, *motion);
    if !is_first {
        (0..6).for_each(|part| motion.0[part] += old.0[part] - before.0[part]);
    }
}
