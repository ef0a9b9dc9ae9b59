//! The contacts among one run of balls, in blocks whose lanes share no ball.

use super::contact::{Block, Contact, Pass, Sweep, Terms};
use super::walls::{MOST_WALLS, WallTouch};
use super::{AHEAD, Memory, Motion, Still};
use crate::flight::lanes_of;
use heft3d_math::Random;
use heft3d_math::lanes::{BLOCK, Columns, Octet, Simd, Vec3};
use heft3d_sibling::internal::prefetch;

/// A contact past these has a block to itself.
const COLOURS: usize = 64;

#[derive(Default)]
pub struct Tile {
    /// In the whole set's order.
    pub pairs: Vec<[u32; 2]>,
    pub touches: Vec<WallTouch>,
    /// Its first ball.
    first: usize,
    /// For each ball, the colours that it is in.
    taken: Vec<u64>,
    /// For each colour, the block that is being filled.
    open: Vec<usize>,
    /// Those between balls, and with the scenery. Any past the counts are only kept for their memory.
    blocks: [Vec<Block>; 2],
    counts: [usize; 2],
    has_bounce: bool,
}

impl Tile {
    pub fn clear(&mut self) {
        self.pairs.clear();
        self.touches.clear();
        (self.counts, self.has_bounce) = Default::default();
    }

    pub fn has_work(&self, pass: Pass) -> bool {
        self.counts != [0; 2] && (self.has_bounce || pass != Pass::Bounce)
    }

    /// Puts a contact in the open block of a colour, or in a new one.
    #[inline(always)]
    fn seat(&mut self, kind: usize, colour: usize, (balls, other): ([u32; 2], u32), contact: Contact<f32>) {
        let (blocks, count) = (&mut self.blocks[kind], &mut self.counts[kind]);
        if colour == COLOURS || blocks[..*count].get(self.open[colour]).is_none_or(|block| block.len == BLOCK) {
            blocks.resize_with(blocks.len().max(*count + 1), Block::default);
            (blocks[*count].len, blocks[*count].balls, self.open[colour]) = (0, [[0; BLOCK]; 2], *count);
            *count += 1;
        }
        let block = &mut blocks[self.open[colour]];
        (block.balls[0][block.len], block.balls[1][block.len], block.others[block.len]) = (balls[0], balls[1], other);
        block.contacts.set(block.len, contact);
        block.len += 1;
        self.has_bounce |= contact.bounce > 0.0;
    }

    pub fn prepare(
        &mut self,
        first: usize,
        (stills, motions): (&[Still], &[Octet]),
        memories: &[Memory],
        terms: &Terms,
    ) {
        let recall = |owner: &Still, other: u32| {
            let own = memories.get(owner.memories[0] as usize..owner.memories[1] as usize).unwrap_or_default();
            own.iter().find(|memory| memory.other == other).copied().unwrap_or_default()
        };
        self.first = first;
        self.taken.clear();
        self.taken.resize(self.pairs.as_flattened().iter().max().map_or(0, |&last| last as usize + 1 - first), 0);
        self.open.clear();
        self.open.resize(COLOURS + 1, usize::MAX);
        for place in 0..self.pairs.len() {
            for &ball in self.pairs.get(place + 2 * AHEAD).into_iter().flatten() {
                prefetch(stills.get(ball as usize));
                prefetch(motions.get(ball as usize));
            }
            prefetch(
                self.pairs.get(place + AHEAD).and_then(|&[_, b]| memories.get(stills[b as usize].memories[0] as usize)),
            );
            let [a, b] = self.pairs[place].map(|ball| ball as usize);
            let colour = (self.taken[a - first] | self.taken[b - first]).trailing_ones();
            [a, b].into_iter().for_each(|ball| self.taken[ball - first] |= 1_u64.checked_shl(colour).unwrap_or(0));
            let way = stills[b].offset - stills[a].offset;
            let normal = match way.length() {
                ..1e-12 => Vec3::narrow(
                    &Random::new(u64::from(stills[a].serial) << 32 | u64::from(stills[b].serial)).direction(),
                ),
                length => way * (1.0 / length),
            };
            let (gap, ends) =
                (way.length() - stills[a].radius - stills[b].radius, [a, b].map(|it| Motion::unpack(motions[it].0)));
            let contact = Contact::new(ends, normal, gap, terms.friction, &recall(&stills[b], stills[a].serial), terms);
            self.seat(0, colour as usize, ([a, b].map(|ball| (ball - first) as u32), stills[a].serial), contact);
        }
        self.open[..MOST_WALLS].fill(usize::MAX);
        for place in 0..self.touches.len() {
            let WallTouch { ball, rank, normal, gap, velocity, friction, name } = self.touches[place];
            let wall = Motion { linear: velocity, rolling: Vec3::ZERO, inverse_mass: 0.0, inverse_radius: 0.0 };
            let (ends, past) = (
                [wall, Motion::unpack(motions[first + ball as usize].0)],
                recall(&stills[first + ball as usize], name),
            );
            self.seat(1, rank.into(), ([0, ball], name), Contact::new(ends, normal, gap, friction, &past, terms));
        }
    }

    pub fn sweep(&mut self, simd: Simd, (motions, travels): (&mut [Octet], &[Octet]), terms: &Terms, pass: Pass) {
        let [pairs, walls] = &mut self.blocks;
        simd.run(Sweep::<false> { blocks: &mut pairs[..self.counts[0]], motions, travels, terms, pass });
        simd.run(Sweep::<true> { blocks: &mut walls[..self.counts[1]], motions, travels, terms, pass });
    }

    /// Offers each contact that bears a load, with the ball that remembers it. `WHOLE` says that the memory is used.
    #[inline(always)]
    pub fn each_load<const WHOLE: bool>(&self, mut visit: impl FnMut(usize, Memory)) {
        let blocks = self.blocks.iter().zip(self.counts).flat_map(|(blocks, count)| &blocks[..count]);
        let mut ahead = blocks.clone().skip(4);
        for block in blocks {
            if let Some(Block { contacts: Contact { normal, push, grip, torque, .. }, balls, others, len }) =
                ahead.next()
            {
                prefetch(Some(push));
                prefetch(Some(balls));
                prefetch(Some(len));
                if WHOLE {
                    [normal, grip, torque].into_iter().for_each(|columns| prefetch(Some(columns)));
                    prefetch(Some(others));
                }
            }
            let Contact { normal, push, grip, torque, .. } = &block.contacts;
            let loaded = (0..BLOCK).fold(0, |bits, lane| bits | u32::from(push.get(lane) > 0.0) << lane);
            for lane in lanes_of(loaded & ((1 << block.len) - 1)) {
                let impulse = normal.get(lane) * push.get(lane) + grip.get(lane);
                let memory = Memory { other: block.others[lane], impulse, torque: torque.get(lane) };
                visit(self.first + block.balls[1][lane] as usize, memory);
            }
        }
    }
}
