//! Terrain: heights on a grid, in tiles that an edited copy shares.

mod triangles;
mod walk;

use crate::{Shape, ShapeError, hash};
use heft3d_math::lanes::Real;
use heft3d_math::{Vector, check};
use std::fmt;
use std::sync::Arc;

/// Samples along a tile's side.
const TILE: u32 = 32;
const AREA: usize = (TILE * TILE) as usize;

/// Heights on a grid that is centred on the origin in x and z. It converts to a [`Shape`].
///
/// Each cell is two triangles with two sides, parted by the diagonal from its +x corner to its +z corner. Cell `(x, z)`
/// has triangles `2 (z × cells along x + x)` and the next.
#[derive(Clone)]
pub struct HeightField {
    samples: [u32; 2],
    spacing: [f64; 2],
    tiles: Vec<Arc<Tile>>,
    /// The least and the greatest height.
    range: [f32; 2],
    pub(crate) hash: u64,
}

#[derive(Clone, PartialEq)]
struct Tile {
    heights: [f32; AREA],
    /// Of the cell whose lowest x and z are the sample's.
    cells: [u8; AREA],
    range: [f32; 2],
    hash: u64,
}

/// New values for a rectangle of a [`HeightField`], in rows along x.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FieldEdit {
    /// The heights of samples.
    Heights(Rectangle<f32>),
    /// The material numbers of cells; [`HeightField::HOLE`] for none.
    Cells(Rectangle<u8>),
}

/// Values in rows along x.
#[derive(Clone, Debug, PartialEq)]
pub struct Rectangle<T> {
    /// The x and z indices of the first value.
    pub corner: [u32; 2],
    /// The length of a row.
    pub width: u32,
    /// Whole rows.
    pub values: Vec<T>,
}

impl FieldEdit {
    /// Heights from the sample at `corner`, in rows of `width`.
    pub fn heights(corner: [u32; 2], width: u32, values: impl Into<Vec<f32>>) -> Self {
        Self::Heights(Rectangle { corner, width, values: values.into() })
    }

    /// Material numbers from the cell at `corner`, in rows of `width`.
    pub fn cells(corner: [u32; 2], width: u32, values: impl Into<Vec<u8>>) -> Self {
        Self::Cells(Rectangle { corner, width, values: values.into() })
    }
}

impl<T> Rectangle<T> {
    /// Rows of `width` values, from `corner`.
    pub fn new(corner: [u32; 2], width: u32, values: impl Into<Vec<T>>) -> Self {
        Self { corner, width, values: values.into() }
    }

    /// One value for `size` places along x and z. If that is more than any field or grid has, it has no width, and is refused.
    pub fn all(corner: [u32; 2], size: [u32; 2], value: T) -> Self
    where
        T: Clone,
    {
        let count = u64::from(size[0]) * u64::from(size[1]);
        let [width, count] =
            if count > u64::from(HeightField::MAX_SAMPLES).pow(2) { [0; 2] } else { [size[0], count as u32] };
        Self::new(corner, width, vec![value; count as usize])
    }

    /// The x and z just past it, if it lies within `size`.
    fn end(&self, size: [u32; 2]) -> Result<[u32; 2], ShapeError> {
        let [x, z] = self.corner;
        check::between("width", self.width.into(), 1.0, f64::from(size[0]) - f64::from(x))?;
        let rows = self.values.len().div_ceil(self.width as usize);
        check::between("number of rows", rows as f64, 1.0, f64::from(size[1]) - f64::from(z))?;
        match (rows * self.width as usize, self.values.len()) {
            (expected, found) if expected != found => Err(ShapeError::Count { what: "values", expected, found }),
            _ => Ok([x + self.width, z + rows as u32]),
        }
    }
}

impl HeightField {
    /// The most samples along a side.
    pub const MAX_SAMPLES: u32 = 16_385;
    /// In place of a material number: the cell has no triangles.
    pub const HOLE: u8 = u8::MAX;

    /// A field of `samples` along x and z that are `spacing` apart, with `heights` in rows along x. Every cell has
    /// material number 0.
    pub fn new(samples: [u32; 2], spacing: [f64; 2], heights: &[f32]) -> Result<Self, ShapeError> {
        for (count, step) in samples.into_iter().zip(spacing) {
            check::between("samples along a side", count.into(), 2.0, Self::MAX_SAMPLES.into())?;
            check::between("spacing", step, Shape::MIN_SIZE, Shape::MAX_POINT / f64::from(count))?;
        }
        let expected = samples[0] as usize * samples[1] as usize;
        if heights.len() != expected {
            return Err(ShapeError::Count { what: "heights", expected, found: heights.len() });
        }
        let blank = Arc::new(Tile { heights: [0.0; AREA], cells: [0; AREA], range: [0.0; 2], hash: 0 });
        let tiles = vec![blank; (samples[0].div_ceil(TILE) * samples[1].div_ceil(TILE)) as usize];
        Self { samples, spacing, tiles, range: [0.0; 2], hash: 0 }.edited(&FieldEdit::heights(
            [0, 0],
            samples[0],
            heights,
        ))
    }

    /// Whether [`edited`](Self::edited) would accept `edit`. If so, gives the box that holds all that it can change.
    #[doc(hidden)]
    pub fn check_edit(&self, edit: &FieldEdit) -> Result<[Vector; 2], ShapeError> {
        let (start, end) = match edit {
            FieldEdit::Cells(cells) => (cells.corner, cells.end(self.samples.map(|count| count - 1))?),
            FieldEdit::Heights(heights) => {
                for (index, &height) in heights.values.iter().enumerate() {
                    check::between("height", height.into(), -Shape::MAX_POINT, Shape::MAX_POINT)
                        .map_err(|cause| ShapeError::Point { index, cause })?;
                }
                (heights.corner.map(|at| at.saturating_sub(1)), heights.end(self.samples)?)
            }
        };
        Ok([self.place(start, -Shape::MAX_POINT), self.place(end, Shape::MAX_POINT)])
    }

    /// A copy with some values changed. It shares the tiles of 32 × 32 samples that did not.
    pub fn edited(&self, edit: &FieldEdit) -> Result<Self, ShapeError> {
        self.check_edit(edit)?;
        let mut field = self.clone();
        match edit {
            // Adding zero takes the sign off a zero, so that equal fields have equal bits.
            FieldEdit::Heights(heights) => field.write(heights, |tile, at, height| tile.heights[at] = height + 0.0)?,
            FieldEdit::Cells(cells) => field.write(cells, |tile, at, material| tile.cells[at] = material)?,
        }
        let sizes = [field.samples.map(u64::from), field.spacing.map(hash::bits)].concat();
        field.hash = hash::of_words(0, sizes.into_iter().chain(field.tiles.iter().map(|tile| tile.hash)));
        field.range = range_of(field.tiles.iter().flat_map(|tile| tile.range));
        Ok(field)
    }

    fn write<T: Copy>(&mut self, from: &Rectangle<T>, set: impl Fn(&mut Tile, usize, T)) -> Result<(), ShapeError> {
        let ([x0, z0], [x1, z1]) = (from.corner, from.end(self.samples)?);
        for [tile_x, tile_z] in grid([x0, z0].map(|at| at / TILE), [x1, z1].map(|at| at.div_ceil(TILE))) {
            let (start, index) = ([tile_x * TILE, tile_z * TILE], self.address([tile_x * TILE, tile_z * TILE]).0);
            let end = [0, 1].map(|axis| self.samples[axis].min(start[axis] + TILE));
            let tile = Arc::make_mut(&mut self.tiles[index]);
            for [x, z] in grid([start[0].max(x0), start[1].max(z0)], [end[0].min(x1), end[1].min(z1)]) {
                set(tile, within_tile([x, z]), from.values[((z - z0) * from.width + x - x0) as usize]);
            }
            tile.range = range_of(grid(start, end).map(|at| tile.heights[within_tile(at)]));
            let word = |(height, cell): (&f32, &u8)| u64::from(height.to_bits()) << 8 | u64::from(*cell);
            tile.hash = hash::of_words(0, tile.heights.iter().zip(&tile.cells).map(word));
        }
        Ok(())
    }

    /// The samples along x and z.
    pub fn samples(&self) -> [u32; 2] {
        self.samples
    }

    /// The distance between samples along x and z.
    pub fn spacing(&self) -> [f64; 2] {
        self.spacing
    }

    /// Every height, in rows along x.
    pub fn heights(&self) -> impl Iterator<Item = f32> {
        grid([0; 2], self.samples).map(|at| self.sample(at))
    }

    /// Every cell's material number, in rows along x.
    pub fn cells(&self) -> impl Iterator<Item = u8> {
        grid([0; 2], self.samples.map(|count| count - 1)).map(|at| self.cell(at))
    }

    /// The height of the surface over a point of the shape's frame, unless that is off the edge or in a hole.
    pub fn height_at(&self, x: f64, z: f64) -> Option<f64> {
        let top = f64::from(self.range[1]) + 1.0;
        Some(
            top - crate::net::Net::Field(self)
                .cast_ray(&Vector::new(x, top, z), &-Vector::y(), f64::INFINITY)?
                .distance,
        )
    }

    pub(crate) fn scaled(&self, factors: &Vector) -> Result<Self, ShapeError> {
        let heights: Vec<_> = self.heights().map(|height| (f64::from(height) * factors.y) as f32).collect();
        let cells = FieldEdit::cells([0, 0], self.samples[0] - 1, self.cells().collect::<Vec<_>>());
        Self::new(self.samples, [self.spacing[0] * factors.x, self.spacing[1] * factors.z], &heights)?.edited(&cells)
    }

    pub(crate) fn bounds(&self) -> [Vector; 2] {
        [
            self.place([0; 2], self.range[0].into()),
            self.place(self.samples.map(|count| count - 1), self.range[1].into()),
        ]
    }

    pub(crate) fn bytes(&self) -> usize {
        self.tiles.len() * size_of::<Tile>()
    }

    #[inline]
    fn address(&self, at @ [x, z]: [u32; 2]) -> (usize, usize) {
        ((z / TILE * self.samples[0].div_ceil(TILE) + x / TILE) as usize, within_tile(at))
    }

    #[inline]
    fn sample(&self, at: [u32; 2]) -> f32 {
        let (tile, index) = self.address(at);
        self.tiles[tile].heights[index]
    }

    /// A cell off the edge is a hole.
    #[inline]
    fn cell(&self, at @ [x, z]: [u32; 2]) -> u8 {
        if x >= self.samples[0] - 1 || z >= self.samples[1] - 1 {
            return Self::HOLE;
        }
        let (tile, index) = self.address(at);
        self.tiles[tile].cells[index]
    }

    #[inline]
    fn place(&self, at: [u32; 2], height: f64) -> Vector {
        let [x, z] = [0, 1].map(|i| (f64::from(at[i]) - 0.5 * f64::from(self.samples[i] - 1)) * self.spacing[i]);
        Vector::new(x, height, z)
    }
}

#[inline]
fn within_tile([x, z]: [u32; 2]) -> usize {
    (z % TILE * TILE + x % TILE) as usize
}

/// From `start` to just before `end`, in rows along x.
fn grid(start: [u32; 2], end: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    (start[1]..end[1]).flat_map(move |z| (start[0]..end[0]).map(move |x| [x, z]))
}

fn range_of(heights: impl IntoIterator<Item = f32>) -> [f32; 2] {
    heights.into_iter().fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], y| [low.lesser(y), high.greater(y)])
}

impl PartialEq for HeightField {
    fn eq(&self, other: &Self) -> bool {
        (self.hash, self.samples, self.spacing, &self.tiles) == (other.hash, other.samples, other.spacing, &other.tiles)
    }
}

impl fmt::Debug for HeightField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HeightField").field("samples", &self.samples).field("spacing", &self.spacing).finish()
    }
}
