//! One kernel for every SIMD width, with the same bits at each.
//!
//! A kernel is written once over `Real`, on the small types `Vec3`, `Quat` and `Sym3`. With `f32` it is
//! plain scalar code; with the `Lanes::F` of an instruction set it does 4, 8 or 16 problems at once. `Real` offers
//! only operations that IEEE 754 defines exactly, and no lane sees another, so the width cannot change a result.
//!
//! Data rests in blocks of `BLOCK` lanes whatever the width: a narrower kernel takes several turns at a block.
//!
//! ```
//! use heft3d_math::lanes::{BLOCK, Column, Columns, Lanes, Simd, Task, Vec3};
//!
//! struct Lengths<'a>(&'a Vec3<Column>, &'a mut Column);
//!
//! impl Task for Lengths<'_> {
//!     #[inline(always)]
//!     fn run<L: Lanes>(self, lanes: L) {
//!         for at in (0..BLOCK).step_by(L::WIDTH) {
//!             self.1.store::<L>(at, self.0.load(lanes, at).length());
//!         }
//!     }
//! }
//!
//! let (mut vectors, mut lengths) = (Vec3::<Column>::default(), Column::default());
//! vectors.set(9, Vec3::new(3.0, 0.0, 4.0));
//! Simd::best().run(Lengths(&vectors, &mut lengths));
//! assert_eq!(lengths.get(9), 5.0);
//! ```
//!
//! Everything that a `Task` calls with lanes must be `#[inline(always)]`, closures too: only inlined code is
//! compiled for the chosen instruction set.

mod column;
mod level;
mod quat;
mod real;
mod sym3;
mod vec3;
mod widths;

pub use column::{BLOCK, Column, Columns, Numbers, Octet};
pub use level::{Simd, SimdError, Task};
pub use quat::Quat;
pub use real::Real;
pub use sym3::Sym3;
pub use vec3::Vec3;
pub use widths::{Lanes, Scalar};
