//! Shapes, and the questions that a physics engine asks of them.
//!
//! - A [`Shape`] is a sphere, capsule, box, cylinder, cone or convex [`Hull`], sharp or rounded; a [`Compound`] of
//!   those; or a plane, a triangle [`Mesh`] or a [`HeightField`].
//! - It has [`MassProperties`], [bounds](Shape::bounds) and [ray casts](Shape::cast_ray).
//! - [`collide`] finds the contact [`Manifolds`] of two shapes, touching or about to.
//! - [`proximity()`] tells how near any two are, and [`cast()`] where they meet as one moves.
//!
//! It never calls the platform's maths library, so every result has the same bits on every CPU.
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

mod cast;
mod compound;
mod contact;
mod decompose;
mod error;
mod extent;
#[cfg(feature = "replay")]
mod file;
mod hash;
mod height_field;
mod hull;
mod mass;
mod mesh;
mod nearby;
mod net;
mod pieces;
mod polytope;
mod proximity;
mod ray;
mod shape;
mod solid;
mod sweep;
mod tessellate;
mod tree;

pub use cast::cast;
pub use compound::{Compound, Part};
#[doc(hidden)]
pub use contact::collide_ahead;
pub use contact::{ContactPoint, Manifold, Manifolds, PairCache, TOUCHING, collide};
pub use decompose::Decomposition;
pub use error::ShapeError;
pub use heft3d_math as math;
pub use heft3d_math::{Pose, Rotation, Vector};
pub use height_field::{FieldEdit, HeightField, Rectangle};
pub use hull::Hull;
pub use mass::MassProperties;
pub use mesh::Mesh;
pub use proximity::{Proximity, proximity};
pub use ray::{Ray, ShapeHit};
pub use shape::{Shape, ShapeView};
#[doc(hidden)]
pub use sweep::{Path, Strike, sweep};

/// For the engine's other crates. No promise covers it.
#[doc(hidden)]
pub mod internal {
    pub use crate::contact::{Cores, Encounter};
}
