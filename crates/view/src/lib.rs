//! A world as things to draw, for any renderer. No simulation depends on it, and its bits are not promised.
//!
//! ```
//! use heft3d::{BodyDesc, Shape, World};
//! use heft3d_view::{Director, Sketch, SketchOptions};
//!
//! let mut world = World::default();
//! world.add_body(BodyDesc::dynamic().collider(Shape::cube(1.0)))?;
//! world.add_body(BodyDesc::dynamic().at([3.0, 0.0, 0.0]).collider(Shape::cube(2.0)))?;
//!
//! let mut sketch = Sketch::default();
//! sketch.update(&world, &SketchOptions::default())?;
//! let &[[model, _, count, _]] = sketch.batches() else { panic!("boxes share a model") };
//! assert_eq!((sketch.model(model).map(|it| it.triangles.len()), count), (Some(12), 2));
//! assert!(Director::new(&world).viewpoint(&world, 1.5)?.eye.y > 0.0);
//! # Ok::<(), heft3d::Error>(())
//! ```

#![expect(clippy::disallowed_methods, reason = "no simulation depends on a picture")]

#[doc(hidden)]
pub mod camera;
mod director;
#[doc(hidden)]
pub mod figure;
#[doc(hidden)]
pub mod palette;
mod sketch;
#[doc(hidden)]
pub mod specks;
#[doc(hidden)]
pub mod spots;
mod surface;
#[doc(hidden)]
pub mod survey;
mod ties;

pub use director::{Director, Viewpoint};
pub use sketch::{Sketch, SketchOptions, Tint};
pub use surface::SurfaceMesh;

/// For the command line's renderer. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::ties::Figures;
    pub use crate::{camera, figure, palette, specks, spots, survey};
}
