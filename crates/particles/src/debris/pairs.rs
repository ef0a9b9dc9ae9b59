//! Finds the balls that may meet in this step.
//!
//! Balls are put in classes by how far they reach. Each class has a grid of its own width, with the smaller classes in
//! it too, so a boulder among sand costs one more sort and does not make every cell its size.

use super::{Motion, Still};
use crate::chart::Survey;
use crate::flight::lanes_of;
use crate::swarm::Swarm;
use heft3d_math::lanes::{BLOCK, Lanes, Octet, Real, Task, Vec3};
use heft3d_spatial::Grid;
use heft3d_state::Crew;

/// Balls that a thread claims at a time.
const GRAIN: usize = 512;
/// A ball reaches past its surface by this share of its radius, and by its travel up to so many radii.
const SLACK: f32 = 0.08;
const MOST_TRAVEL: f32 = 4.0;
/// Each class reaches this many times as far as the one before.
const CLASS_RATIO: f32 = 2.5;
/// A ball takes up so many of its own class and of each larger one. Only a heap made in one spot has more.
const MOST_PAIRS: usize = 16;

#[derive(Default)]
pub struct Search {
    grid: Grid,
    /// By ball.
    reaches: Vec<f32>,
    /// A hashed bit for each cell of space, set if a ball there may meet one of the class.
    marks: Vec<u64>,
    /// The balls of the grid, as it was given them, and in its order.
    given: Vec<u32>,
    sorted: Vec<u32>,
    /// Those of its largest class; how many of those are before each place; and their numbers, with a block to spare.
    members: Vec<u32>,
    ranks: Vec<u32>,
    columns: [Vec<f32>; 8],
    found: Vec<Vec<[u32; 2]>>,
}

/// The grid's slowest axis is y, so the set's longest side is turned to that.
fn turned(offset: Vec3, survey: &Survey<'_>) -> Vec3 {
    let (Vec3 { x, y, z }, size) = (offset - survey.bulk.middle, survey.bulk.size);
    match size.x.greater(size.y).greater(size.z) {
        longest if longest == size.x => Vec3::new(z, x, y),
        longest if longest == size.z => Vec3::new(x, z, y),
        _ => Vec3::new(x, y, z),
    }
}

/// A ball's offset, reach, velocity and radius.
#[inline(always)]
fn numbers((stills, motions): (&[Still], &[Octet]), reaches: &[f32], ball: usize) -> [f32; 8] {
    let (Still { offset: at, radius, .. }, way) = (stills[ball], Motion::unpack(motions[ball].0).linear);
    [at.x, at.y, at.z, reaches[ball], way.x, way.y, way.z, radius]
}

impl Search {
    /// The balls in an order that keeps neighbours near.
    pub fn order(&mut self, swarm: &Swarm, survey: &Survey<'_>) -> impl Iterator<Item = usize> {
        let mean = swarm.radii.iter().map(|&radius| f64::from(radius)).sum::<f64>() / swarm.len() as f64;
        self.grid.sort((0..swarm.len()).map(|index| turned(swarm.offset(index), survey)), 3.0 * mean as f32);
        (0..swarm.len()).map(|place| self.grid.point(place))
    }

    /// Offers each pair once, in an order that depends only on the balls. The second is the smaller or the older.
    pub fn find(
        &mut self,
        stills: &[Still],
        motions: &[Octet],
        crew: &mut Crew<'_>,
        survey: &Survey<'_>,
        mut visit: impl FnMut([u32; 2]),
    ) {
        let reach = |(still, motion): (&Still, &Octet)| {
            let travel = Motion::unpack(motion.0).linear.length() * survey.seconds;
            still.radius * (1.0 + SLACK) + travel.lesser(MOST_TRAVEL * still.radius)
        };
        self.reaches.clear();
        self.reaches.extend(stills.iter().zip(motions).map(reach));
        let mut floor = 0.0;
        while let Some(least) = self.reaches.iter().copied().filter(|&reach| reach > floor).reduce(Real::lesser) {
            let ceiling = self.sort((stills, motions), survey, [floor, CLASS_RATIO * least]);
            let (Self { grid, sorted, members, ranks, reaches, columns, found, .. }, pieces) =
                (&mut *self, stills.len().div_ceil(GRAIN));
            found.resize_with(found.len().max(pieces), || Vec::with_capacity(8 * GRAIN));
            crew.each(&mut found[..sorted.len().div_ceil(GRAIN)], 1, |first, lists| {
                for (piece, found) in (first..).zip(lists) {
                    let first = piece * GRAIN;
                    survey.pace.simd.run(Scan {
                        grid,
                        sorted,
                        members,
                        ranks,
                        reaches,
                        columns,
                        balls: (stills, motions),
                        survey,
                        first,
                        found,
                    });
                }
            });
            found.iter_mut().flat_map(|found| found.drain(..)).for_each(&mut visit);
            floor = ceiling;
        }
    }

    /// Sorts the balls that reach past `floor` and no farther than `most`, with the smaller ones near them. Gives the
    /// farthest that any reaches.
    fn sort(&mut self, (stills, motions): (&[Still], &[Octet]), survey: &Survey<'_>, [floor, most]: [f32; 2]) -> f32 {
        let Self { grid, reaches, marks, given, sorted, members, ranks, columns, .. } = self;
        let is_member = |reach: f32| floor < reach && reach <= most;
        let farthest = reaches.iter().copied().filter(|&reach| is_member(reach)).fold(0.0, Real::greater);
        // A class may be a few balls that are fast, so the smaller ones that are nowhere near any are left out.
        let (words, scale) = (stills.len().div_ceil(8).next_power_of_two(), 0.249 / farthest);
        let bit = |at: Vec3| {
            let [x, y, z] = ((at - survey.bulk.middle) * scale).to_array().map(|along| along as i32 as u32);
            let hash = x.wrapping_add(y.wrapping_mul(0x9e37_79b1)).wrapping_add(z.wrapping_mul(0x85eb_ca6b));
            ((hash >> 6) as usize & (words - 1), 1_u64 << (hash & 63))
        };
        marks.clear();
        marks.resize(words, 0);
        for (still, _) in stills.iter().zip(&*reaches).filter(|&(_, &reach)| floor > 0.0 && is_member(reach)) {
            for corner in 0..8 {
                let [x, y, z] = [1, 2, 4].map(|axis| if corner & axis == 0 { -2.0 * farthest } else { 2.0 * farthest });
                let (word, mask) = bit(still.offset + Vec3::new(x, y, z));
                marks[word] |= mask;
            }
        }
        let is_near = |(word, mask): (usize, u64)| marks[word] & mask != 0;
        let is_given = |still: &Still, reach: f32| is_member(reach) || reach <= floor && is_near(bit(still.offset));
        given.clear();
        given.extend((0..).zip(stills.iter().zip(&*reaches)).filter(|(_, it)| is_given(it.0, *it.1)).map(|it| it.0));
        grid.sort(given.iter().map(|&ball| turned(stills[ball as usize].offset, survey)), 2.0 * farthest);
        sorted.clear();
        sorted.extend((0..given.len()).map(|place| given[grid.point(place)]));
        members.clear();
        ranks.clear();
        for &ball in sorted.iter() {
            ranks.push(members.len() as u32);
            members.extend((reaches[ball as usize] > floor).then_some(ball));
        }
        ranks.push(members.len() as u32);
        columns.iter_mut().for_each(|column| column.resize(members.len() + BLOCK, 0.0));
        for (place, &ball) in members.iter().enumerate() {
            columns
                .iter_mut()
                .zip(numbers((stills, motions), reaches, ball as usize))
                .for_each(|(column, number)| column[place] = number);
        }
        farthest
    }
}

struct Scan<'a> {
    grid: &'a Grid,
    sorted: &'a [u32],
    members: &'a [u32],
    ranks: &'a [u32],
    reaches: &'a [f32],
    columns: &'a [Vec<f32>; 8],
    balls: (&'a [Still], &'a [Octet]),
    survey: &'a Survey<'a>,
    first: usize,
    found: &'a mut Vec<[u32; 2]>,
}

impl Scan<'_> {
    #[inline(always)]
    fn list(&mut self, pair: [u32; 2]) {
        let key = |ball: u32| {
            let Still { radius, serial, .. } = self.balls.0[ball as usize];
            u64::from(radius.to_bits()) << 32 | u64::from(serial)
        };
        // A branch on this could not be foreseen.
        let first = usize::from(key(pair[0]) < key(pair[1]));
        self.found.push([pair[first], pair[1 - first]]);
    }
}

/// The lanes in which two balls with this `way` between them are near enough, or are `closing` fast enough.
#[inline(always)]
fn may_meet<T: Real>(way: Vec3<T>, closing: Vec3<T>, [a, b]: [T; 2]) -> u32 {
    let nearest = (way.dot(closing) * closing.length_squared().inverse_or_zero()).within(a.zero(), a.constant(1.0));
    let room = a + b + a.lesser(b).times(2.0 * SLACK);
    T::bits((way - closing * nearest).length_squared().below(room * room))
}

#[inline(always)]
fn load<L: Lanes>(lanes: L, [x, y, z, w]: [&Vec<f32>; 4], from: usize) -> (Vec3<L::F>, L::F) {
    let to = from + L::WIDTH;
    (Vec3::new(lanes.load(&x[from..to]), lanes.load(&y[from..to]), lanes.load(&z[from..to])), lanes.load(&w[from..to]))
}

impl Task for Scan<'_> {
    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        let Self { grid, sorted, members, ranks, reaches, columns, first, .. } = self;
        let (zero, seconds) = (lanes.splat(0.0), lanes.splat(self.survey.seconds));
        let [places, paces] = [[0, 1, 2, 3], [4, 5, 6, 7]].map(|four| four.map(|column| &columns[column]));
        for cell in grid.cells(first..first + GRAIN) {
            // A ball starts from its own place and goes round. Members that come before another have had their turn.
            let (mut runs, mut count, mut ahead) = ([[0; 2]; 10], 1, 0);
            for turn in 1..9 {
                let run = &cell.around[(4 + turn) % 9];
                runs[count] = [ranks[run.start], ranks[run.end]];
                count += usize::from(ranks[run.start] < ranks[run.end]);
                ahead = if turn == 4 { count } else { ahead };
            }
            let [start, end] = [ranks[cell.around[4].start], ranks[cell.around[4].end]];
            if count == 1 && start == end {
                continue;
            }
            for own in cell.own {
                let [x, y, z, reach, i, j, k, radius] = numbers(self.balls, reaches, sorted[own] as usize);
                let (at, velocity) = (Vec3::new(x, y, z).spread(zero), Vec3::new(i, j, k).spread(zero));
                let (reach, radius) = (lanes.splat(reach), lanes.splat(radius));
                let (is_member, mut room) = (ranks[own] < ranks[own + 1], MOST_PAIRS);
                (runs[0], runs[count]) = ([ranks[own + 1], end], [start, ranks[own]]);
                'runs: for run in &runs[..if is_member { ahead } else { count + 1 }] {
                    let [start, end] = run.map(|rank| rank as usize);
                    for next in (start..end).step_by(L::WIDTH) {
                        let (other, farther) = load(lanes, places, next);
                        let (way, within) = (other - at, reach + farther);
                        let near = L::F::bits(way.length_squared().below(within * within));
                        let near = near & ((1 << (end - next).min(L::WIDTH)) - 1);
                        if near == 0 {
                            continue;
                        }
                        let (their_velocity, their_radius) = load(lanes, paces, next);
                        let closing = (velocity - their_velocity) * seconds;
                        for lane in lanes_of(near & may_meet(way, closing, [radius, their_radius])) {
                            self.list([sorted[own], members[next + lane]]);
                            room -= 1;
                            if room == 0 {
                                break 'runs;
                            }
                        }
                    }
                }
            }
        }
    }
}
