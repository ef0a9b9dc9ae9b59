//! Constraints at rest in SIMD blocks, sorted into colours within which no two share a body.

use heft3d_math::lanes::{BLOCK, Columns};
use heft3d_state::{Digest, KeyedSum, Parts, Record, State};
use smallvec::SmallVec;

/// The colour of constraints whose bodies had no other in common. They are solved one by one, in order of key.
pub const OVERFLOW: usize = 32;

/// Which kernel solves a constraint.
#[derive(Clone, Copy, Default, PartialEq, Record)]
pub enum Variant {
    #[default]
    Ball,
    Cone,
    Hinge,
    Slider,
    Weld,
    Distance,
    /// A joint of a mechanism. It takes no colour.
    Direct,
    Rows,
    /// A contact at one point.
    Point,
    /// A contact at up to four.
    Patch,
    FixedPoint,
    FixedPatch,
}

impl Variant {
    pub fn contact(points: usize, fixed: bool) -> Self {
        match (points, fixed) {
            (1, false) => Self::Point,
            (_, false) => Self::Patch,
            (1, true) => Self::FixedPoint,
            (_, true) => Self::FixedPatch,
        }
    }

    pub fn is_point(self) -> bool {
        matches!(self, Self::Point | Self::FixedPoint)
    }

    pub fn is_fixed(self) -> bool {
        matches!(self, Self::FixedPoint | Self::FixedPatch)
    }

    /// Each kind of contact has colours of its own, which keeps them few and their blocks full. Joints share one set.
    fn palette(self) -> usize {
        (self as usize).saturating_sub(Self::Rows as usize)
    }
}

/// Where a constraint comes in the order of solving, and where it is stored while it is awake.
#[derive(Clone, Copy, Default, Record)]
pub struct Seat {
    #[history]
    pub variant: Variant,
    #[history]
    pub colour: u8,
    /// Among those of its variant and colour in its group.
    #[derived]
    pub index: u32,
}

/// The colours that a body's constraints hold, a bit for each.
#[derive(Clone, Copy, Default, Record)]
#[history]
pub struct Colours([u32; 5]);

impl Colours {
    /// A seat of the lowest colour that neither body holds.
    pub fn vacant_seat(self, other: Self, variant: Variant) -> Seat {
        let taken = self.0[variant.palette()] | other.0[variant.palette()];
        let colour = if variant == Variant::Direct { OVERFLOW as u32 } else { taken.trailing_ones() };
        Seat { variant, colour: colour as u8, index: 0 }
    }

    /// Whether the seat's colour is taken. The overflow never is.
    #[cfg(feature = "replay")]
    pub fn holds(self, seat: Seat) -> bool {
        self.0[seat.variant.palette()].checked_shr(seat.colour.into()).is_some_and(|bits| bits & 1 == 1)
    }

    /// How many it holds.
    #[inline]
    pub fn count(self) -> u32 {
        self.0.iter().map(|bits| bits.count_ones()).sum()
    }

    /// Takes the seat's colour, or gives it back.
    pub fn toggle(&mut self, seat: Seat) {
        self.0[seat.variant.palette()] ^= 1_u32.checked_shl(seat.colour.into()).unwrap_or(0);
    }
}

/// Up to sixteen constraints, packed from lane 0.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Block<D> {
    /// Each end's slot in the group. Slot 0 stands for a fixed body in a contact, and for both ends of an empty lane.
    pub slots: [[u32; BLOCK]; 2],
    /// The index of each contact or joint.
    pub keys: [u32; BLOCK],
    pub len: u32,
    /// A bit for each contact that needs a new manifold in this step.
    pub stale: u32,
    pub data: D,
}

/// One constraint, out of its block.
#[derive(Clone, Copy)]
pub struct Lane<V> {
    pub key: u32,
    pub slots: [u32; 2],
    pub value: V,
}

/// The blocks of one variant, by colour.
#[derive(Default)]
pub struct Coloured<D>(pub Parts<Vec<Block<D>>>);

impl<D: Columns + Copy + Default + Send + Sync> Coloured<D> {
    /// The number of blocks.
    pub fn size(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(Vec::capacity).sum::<usize>() * size_of::<Block<D>>()
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block<D>> {
        self.0.iter().flatten()
    }

    /// Calls `visit` with the key, seat and slots of each constraint.
    pub fn each(&self, variant: Variant, mut visit: impl FnMut(u32, Seat, [u32; 2])) {
        for (colour, blocks) in (0..).zip(self.0.iter()) {
            for (first, block) in (0..).step_by(BLOCK).zip(blocks) {
                for at in 0..block.len as usize {
                    let seat = Seat { variant, colour, index: (first + at) as u32 };
                    visit(block.keys[at], seat, [block.slots[0][at], block.slots[1][at]]);
                }
            }
        }
    }

    /// Adds a constraint, and gives its index.
    pub fn push(&mut self, colour: u8, lane: Lane<D::Of<f32>>) -> u32 {
        self.0.grow(usize::from(colour) + 1);
        let blocks = &mut self.0[usize::from(colour)];
        if blocks.last().is_none_or(|last| last.len as usize == BLOCK) {
            blocks.push(Block::default());
        }
        let last = blocks.len() - 1;
        let at = blocks[last].len as usize;
        blocks[last].write(at, lane);
        blocks[last].len += 1;
        (last * BLOCK + at) as u32
    }

    /// Takes a constraint out. The last of its colour fills the hole: also gives that one's key, if it moved.
    pub fn take(&mut self, seat: Seat) -> (Lane<D::Of<f32>>, Option<u32>) {
        let blocks = &mut self.0[usize::from(seat.colour)];
        let (block, at, last) = (seat.index as usize / BLOCK, seat.index as usize % BLOCK, blocks.len() - 1);
        let (taken, end) = (blocks[block].read(at), blocks[last].len as usize - 1);
        let moved = ((block, at) != (last, end)).then(|| {
            let filler = blocks[last].read(end);
            blocks[block].write(at, filler);
            blocks[block].keys[at]
        });
        // The numbers left in the empty lane are computed on and thrown away.
        let emptied = &mut blocks[last];
        (emptied.slots[0][end], emptied.slots[1][end], emptied.len) = (0, 0, end as u32);
        if end == 0 {
            blocks.pop();
        }
        (taken, moved)
    }

    #[inline(always)]
    pub fn get(&self, seat: Seat) -> D::Of<f32> {
        self.0[usize::from(seat.colour)][seat.index as usize / BLOCK].data.get(seat.index as usize % BLOCK)
    }

    #[inline]
    pub fn set(&mut self, seat: Seat, value: D::Of<f32>) {
        self.0[usize::from(seat.colour)][seat.index as usize / BLOCK].data.set(seat.index as usize % BLOCK, value);
    }

    pub fn sum_into(&self, sum: &mut KeyedSum)
    where
        D::Of<f32>: Digest,
    {
        for block in self.blocks() {
            (0..block.len as usize).for_each(|at| sum.add(block.keys[at].into(), &block.data.get(at)));
        }
    }
}

impl<D: Columns> Block<D> {
    fn read(&self, at: usize) -> Lane<D::Of<f32>> {
        Lane { key: self.keys[at], slots: [self.slots[0][at], self.slots[1][at]], value: self.data.get(at) }
    }

    fn write(&mut self, at: usize, lane: Lane<D::Of<f32>>) {
        (self.keys[at], [self.slots[0][at], self.slots[1][at]]) = (lane.key, lane.slots);
        self.data.set(at, lane.value);
    }
}

/// Blocks in a checkpoint. They are in one array, as their sum varies much less from step to step than any one colour.
pub struct SavedBlocks<D> {
    blocks: Vec<Block<D>>,
    /// The blocks of each colour.
    counts: SmallVec<[u32; OVERFLOW + 1]>,
}

impl<D> Default for SavedBlocks<D> {
    fn default() -> Self {
        Self { blocks: Vec::new(), counts: SmallVec::new() }
    }
}

impl<D: Copy + Send + Sync> State for Coloured<D> {
    type Saved = SavedBlocks<D>;

    fn save(&self, SavedBlocks { blocks, counts }: &mut Self::Saved) {
        counts.clear();
        counts.extend(self.0.iter().map(|colour| colour.len() as u32));
        let total = counts.iter().sum::<u32>() as usize;
        blocks.clear();
        if blocks.capacity() < total {
            blocks.reserve_exact(total + total / 4 + 2);
        }
        self.0.iter().for_each(|colour| blocks.extend_from_slice(colour));
    }

    fn restore(&mut self, SavedBlocks { blocks, counts }: &Self::Saved) {
        self.0.truncate(counts.len());
        self.0.grow(counts.len());
        let mut first = 0;
        for (colour, &count) in self.0.iter_mut().zip(counts) {
            blocks[first..][..count as usize].clone_into(colour);
            first += count as usize;
        }
    }
}
