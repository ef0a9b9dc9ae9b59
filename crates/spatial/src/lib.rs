//! Finds what is near: an incremental [`Tree`] of [`Aabb`]s for box queries and rays, and a [`Grid`] of
//! points.
//!
//! The tree keeps all its state in one flat array, so a clone is a checkpoint.
//!
//! ```
//! use heft3d_math::Vector;
//! use heft3d_spatial::{Aabb, Tree};
//!
//! let cube_at = |x: f64| Aabb::around(&Vector::new(x, 0.0, 0.0), &Vector::new(x + 1.0, 1.0, 1.0));
//! let mut tree = Tree::new();
//! let leaf = tree.insert(cube_at(0.0), 7);
//! tree.insert(cube_at(5.0), 8);
//! tree.update(leaf, cube_at(9.0));
//!
//! let mut found = Vec::new();
//! tree.query(&cube_at(9.5), |payload| found.push(payload));
//! assert_eq!(found, [7]);
//! ```

mod aabb;
mod grid;
mod tree;

pub use aabb::Aabb;
pub use grid::{Cell, Grid};
pub use heft3d_math as math;
pub use tree::{Leaf, Tree};
#[doc(hidden)]
pub use tree::{Node, Nodes};
