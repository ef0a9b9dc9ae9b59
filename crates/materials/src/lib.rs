//! What things are made of, and how two surfaces meet.
//!
//! ```
//! use heft3d_materials::{Combine, Surface};
//!
//! let ice = Surface::default().friction(0.02).friction_rule(Combine::Least);
//! let rubber = Surface::default().friction(1.0).restitution(0.8);
//! let interface = ice.meeting(&rubber);
//! assert_eq!((interface.friction, interface.restitution), (0.02, 0.8));
//! ```

mod interface;
mod measured;
mod surface;

pub use interface::{Combine, Interface};
pub use measured::{Measured, MeasuredPairs};
pub use surface::Surface;

/// Names a material in events, hits and measured pairs.
///
/// Numbers below 2³¹ are the game's own. The rest are kept for the engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MaterialId(pub u32);

impl MaterialId {
    /// That of a surface that was given none.
    pub const NONE: Self = Self(0);
}
