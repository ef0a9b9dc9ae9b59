//! What simulations exchange, so that they act on each other without depending on each other.
//!
//! - Once a step, a fluid tells a body the [`Medium`] that it is in, and the body's solver integrates that implicitly.
//! - Once a substep, a [`Partner`] such as a cloth or a rope pushes on a [`BodyProxy`] of each body that it touches.
//! - A host with shapes of its own answers [`Probe`]s through [`Colliders`].
//! - What is no rigid body, such as cloth or a swimmer, asks which [`Liquid`] it is in, and how deep.
//! - All of them are in one [`Air`], and feel one [`Wind`] and each [`Blast`].

mod air;
mod bath;
mod blast;
mod file;
mod liquid;
mod medium;
mod probe;
mod proxy;
mod pushes;
mod wind;

pub use air::Air;
#[doc(hidden)]
pub use bath::{Bath, Dip};
pub use blast::Blast;
pub use liquid::Liquid;
pub use medium::Medium;
pub use probe::{Colliders, NearSurface, Probe};
pub use proxy::{BodyProxy, Partner, Substep};
pub use pushes::{Push, Pushes};
pub use wind::{Gusts, Wind, WindGrid};

/// For the engine's own crates. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::file::{AirV1, BlastV1, LiquidV1};
}
