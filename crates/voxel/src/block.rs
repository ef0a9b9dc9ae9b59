//! Boxes of whole cells, or of whole chunks.

use crate::limits::CHUNK;
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber};
use heft3d_state::Record;
use std::array::from_fn;

/// The place of a cell, or of a chunk.
pub type At = [i32; 3];

/// From `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Record)]
#[model]
pub struct Block {
    pub low: At,
    pub high: At,
}

pub fn vector(at: At) -> Vector {
    at.map(f64::from).into()
}

pub fn chunk_of(cell: At) -> At {
    cell.map(|along| along.div_euclid(CHUNK))
}

impl Block {
    pub fn point(at: At) -> Self {
        Self { low: at, high: at }
    }

    /// Refuses one that is inside out, or that reaches farther than `most`.
    pub fn checked([low, high]: [At; 2], most: i32) -> Result<Self, BadNumber> {
        for axis in 0..3 {
            check::between("a cell's coordinate", low[axis].into(), -f64::from(most), most.into())?;
            check::between("the high corner's coordinate", high[axis].into(), low[axis].into(), most.into())?;
        }
        Ok(Self { low, high })
    }

    /// The cells of a chunk.
    pub fn of_chunk(chunk: At) -> Self {
        Self { low: chunk.map(|along| along * CHUNK), high: chunk.map(|along| along * CHUNK + CHUNK - 1) }
    }

    /// A cell and the 26 round it.
    pub fn beside(cell: At) -> Self {
        Self { low: cell.map(|it| it - 1), high: cell.map(|it| it + 1) }
    }

    /// The same box in units that are `scale` times as large, rounded outward.
    pub fn coarser(&self, scale: i32) -> Self {
        let [low, high] = [self.low, self.high].map(|corner| corner.map(|along| along.div_euclid(scale)));
        Self { low, high }
    }

    /// Its part in a chunk, from that chunk's corner.
    pub fn within(&self, chunk: At) -> Option<Self> {
        let whole = Self::of_chunk(chunk);
        let Self { low, high } = self.overlap(&whole)?;
        Some(Self {
            low: from_fn(|axis| low[axis] - whole.low[axis]),
            high: from_fn(|axis| high[axis] - whole.low[axis]),
        })
    }

    pub fn overlap(&self, other: &Self) -> Option<Self> {
        let (low, high) = (from_fn(|i| self.low[i].max(other.low[i])), from_fn(|i| self.high[i].min(other.high[i])));
        (0..3).all(|axis| low[axis] <= high[axis]).then_some(Self { low, high })
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { low: from_fn(|i| self.low[i].min(other.low[i])), high: from_fn(|i| self.high[i].max(other.high[i])) }
    }

    /// The steps along the axes that it takes to get from it to a place.
    pub fn distance(&self, at: At) -> u64 {
        (0..3).map(|axis| u64::from(at[axis].clamp(self.low[axis], self.high[axis]).abs_diff(at[axis]))).sum()
    }

    pub fn size(&self) -> Vector {
        (vector(self.high) - vector(self.low)).add_scalar(1.0)
    }

    /// In units of a cell, from the corner of cell zero.
    pub fn middle(&self) -> Vector {
        vector(self.low) + self.size() * 0.5
    }

    pub fn count(&self) -> f64 {
        self.size().product()
    }

    /// Every place, with x changing fastest and y slowest.
    pub fn places(self) -> impl Iterator<Item = At> {
        let Self { low, high } = self;
        (low[1]..=high[1])
            .flat_map(move |y| (low[2]..=high[2]).flat_map(move |z| (low[0]..=high[0]).map(move |x| [x, y, z])))
    }
}
