//! Shallow water: Saint-Venant's equations on a grid, by finite volumes.
//!
//! A cell holds a whole number of quanta, and a face moves a whole number of them, so no water is made or lost. The grid
//! is cut into tiles of 16 × 16 cells, which sleep, are shared among threads and are saved one by one. A substep of a tile:
//!
//! ```text
//! patch     copies the tile and two cells round it; edges fill in what is beyond the grid
//! scheme    limits slopes, looks half a substep ahead, and finds what crosses each face
//! border    overrules faces at edges, at cliffs and towards sleeping tiles
//! scheme    adds it all up, and applies the wind and the bed's friction
//! ```

mod advance;
mod blast;
mod border;
mod desc;
mod edge;
mod edit;
mod footprint;
mod grid;
mod patch;
mod scheme;
mod sense;

pub use advance::{Weather, Workshop};
pub use border::Spill;
pub use desc::{Cell, Properties, Shallow};
#[cfg(feature = "replay")]
pub use desc::{check_bed, check_flow, check_roughness, check_size};
pub use edge::{Edge, Side};
pub use footprint::Footprint;
#[cfg(feature = "replay")]
pub use grid::Status;
pub use grid::{Grid, Plan};
