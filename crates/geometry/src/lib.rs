//! Shapes, and the questions that a physics engine asks of them.
//!
//! - A [`Shape`] is a sphere, capsule, box, convex [`Hull`], plane or triangle [`Mesh`].
//! - It has [`MassProperties`], [bounds](Shape::bounds) and [ray casts](Shape::cast_ray).
//! - [`collide`] finds the contact [`Manifolds`] of two shapes, touching or about to.
//!
//! The arithmetic is `+ − × ÷ √` and comparisons alone, so every result has the same bits on every CPU.
//!
//! ```
//! use heft3d_geometry::{Manifolds, PairCache, Shape, collide};
//! use heft3d_math::Pose;
//!
//! let (mut cache, mut manifolds) = (PairCache::default(), Manifolds::default());
//! let cube = Shape::cube(1.0);
//! collide(&cube, &cube, &Pose::translation(0.0, 1.0, 0.0), 0.02, &mut cache, &mut manifolds);
//! assert_eq!(manifolds[0].normal.y, 1.0);
//! assert_eq!(manifolds[0].points().len(), 4);
//! ```

mod contact;
mod error;
mod extent;
#[cfg(feature = "replay")]
mod file;
mod hash;
mod hull;
mod mass;
mod mesh;
mod polytope;
mod ray;
mod shape;

pub use contact::{ContactPoint, Manifold, Manifolds, PairCache, collide};
pub use error::ShapeError;
pub use hull::Hull;
pub use mass::MassProperties;
pub use mesh::Mesh;
pub use ray::ShapeHit;
pub use shape::{Shape, ShapeView};
