//! The largest and smallest values that voxels accept. A command with a value past one is refused.

/// The cells along a side of a chunk.
pub const CHUNK: i32 = 16;
/// The farthest that a cell may be from cell zero along an axis, in cells.
pub const MAX_INDEX: i32 = 1 << 20;
/// The farthest that a cell may be from cell zero along an axis, in metres, so that any part of a grid can become a
/// moving body.
pub const MAX_EXTENT: f64 = 4e4;
/// The least and the greatest side of a cell, in metres.
pub const CELL_SIZE: [f64; 2] = [1e-3, 100.0];
/// The most chunks of one grid that hold any cell: 268 million cells, if they are full.
pub const MAX_CHUNKS: usize = 1 << 16;
/// The most anchors of one grid.
pub const MAX_ANCHORS: usize = 256;
/// The most materials of one grid.
pub const MAX_MATERIALS: usize = 256;
/// A moving grid's mass is held between these, in kg.
pub const MASS: [f64; 2] = [1e-6, 1e14];
