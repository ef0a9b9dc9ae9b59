//! Points sorted by the cell that they are in. It takes memory for the points alone, however far apart they are.

use heft3d_math::lanes::Vec3;
use std::ops::Range;

/// A point's entry is its cell along y, z and x, and then its index.
const AXIS_BITS: u32 = 14;
const INDEX_BITS: u32 = 64 - 3 * AXIS_BITS;
const ROW: u64 = 1 << AXIS_BITS;

/// A neighbour grid. Points nearer to each other than its cells are wide are in the same cell or in adjacent ones.
///
/// It is rebuilt from nothing each time, so it has no state to rewind. Its order depends only on the points.
///
/// ```
/// use heft3d_math::Vec3;
/// use heft3d_spatial::Grid;
///
/// let mut grid = Grid::default();
/// grid.sort([7.0, 0.2, 1.1].map(|x| Vec3::new(x, 0.0, 0.0)), 1.0);
/// let first = grid.cells(0..grid.len()).next().expect("there are three");
/// let near: Vec<_> = first.around.into_iter().flatten().map(|place| grid.point(place)).collect();
/// assert_eq!(near, [1, 2]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Grid {
    entries: Vec<u64>,
}

/// A cell that has points. Its ranges are of places in the grid's order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// Its own points, of those that were asked for.
    pub own: Range<usize>,
    /// All those in the 27 cells about it, in rising order.
    pub around: [Range<usize>; 9],
}

impl Grid {
    /// The most points that it holds. Any more are left out.
    pub const MAX_POINTS: usize = 1 << INDEX_BITS;

    /// Replaces its points. Those over 8,190 cells from the origin share the outermost cells, which costs only time.
    pub fn sort(&mut self, points: impl IntoIterator<Item = Vec3>, cell_width: f32) {
        let scale = 1.0 / cell_width;
        // In f64 the sum is exact. The first and last cell of each row stay empty, so that no run spills into the next.
        let cell = |along: f32| ((f64::from(along * scale) + (ROW / 2) as f64) as u32).clamp(1, ROW as u32 - 2);
        let entry = |(point, index): (Vec3, u64)| {
            let [x, y, z] = point.to_array().map(|along| u64::from(cell(along)));
            ((y * ROW + z) * ROW + x) << INDEX_BITS | index
        };
        self.entries.clear();
        self.entries.extend(points.into_iter().zip(0..Self::MAX_POINTS as u64).map(entry));
        self.entries.sort_unstable();
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no points.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The index of the point at a place in its order.
    ///
    /// # Panics
    /// If there is no such place.
    #[inline]
    pub fn point(&self, place: usize) -> usize {
        self.entries[place] as usize & (Self::MAX_POINTS - 1)
    }

    /// The cells of the points at some places, in order.
    pub fn cells(&self, places: Range<usize>) -> impl Iterator<Item = Cell> {
        let (mut next, end) = (places.start, places.end.min(self.len()));
        let mut around = [const { 0..0 }; 9];
        std::iter::from_fn(move || {
            let key = self.entries[..end].get(next)? >> INDEX_BITS;
            let own = next..self.first_from(next, key + 1).min(end);
            for (run, row) in around.iter_mut().zip(0..) {
                let middle = key + (row / 3 * ROW + row % 3) * ROW - (ROW + 1) * ROW;
                run.start = self.first_from(run.start, middle - 1);
                run.end = self.first_from(run.end.max(run.start), middle + 2);
            }
            next = own.end;
            Some(Cell { own, around: around.clone() })
        })
    }

    /// The first place from `place` on whose cell is not before `key`. It is usually close by.
    #[inline]
    fn first_from(&self, place: usize, key: u64) -> usize {
        const CLOSE: usize = 16;
        let (rest, is_before) = (&self.entries[place..], |entry: &u64| entry >> INDEX_BITS < key);
        match rest.first_chunk::<CLOSE>() {
            Some(close) if !is_before(&close[CLOSE - 1]) => place + close.partition_point(is_before),
            _ => place + rest.partition_point(is_before),
        }
    }
}
