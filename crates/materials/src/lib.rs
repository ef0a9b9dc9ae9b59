//! What things are made of, and how two surfaces meet.
//!
//! ```
//! # #[cfg(feature = "catalogue")] {
//! use heft3d_materials::catalogue::{ICE, STEEL};
//! use heft3d_materials::{Conditions, Material, Property};
//!
//! let glycerol = Material::named("glycerol")?;
//! let warm = glycerol.at(Property::Viscosity, &Conditions::at(333.15))?;
//! assert!((0.08..0.09).contains(&warm)); // Pa·s
//! assert_eq!(STEEL.meeting(&ICE).friction, 0.02);
//! # }
//! # Ok::<(), heft3d_materials::MaterialError>(())
//! ```
//!
//! A [`Material`] has a [`Value`] for each [`Property`] that is known of it: a [`Law`], the range in which that holds,
//! and its [`Provenance`]. A [`Surface`] is the part of it that a contact needs. Units are SI, and temperatures kelvin.
//!
//! | Feature | Adds | Default |
//! |---|---|---|
//! | `catalogue` | the built-in materials, and the reader of material files | on |
//! | `serde` | the form in which saves hold a material | off |

#[cfg(feature = "catalogue")]
pub mod catalogue;
mod conditions;
mod desc;
mod error;
mod family;
mod formula;
mod hash;
mod interface;
mod law;
mod material;
mod measured;
mod pairing;
mod property;
#[cfg(feature = "serde")]
mod stored;
mod surface;
mod table;
mod value;

#[cfg(feature = "catalogue")]
pub use catalogue::Catalogue;
pub use conditions::Conditions;
pub use desc::MaterialDesc;
pub use error::MaterialError;
pub use family::{Family, Phase};
pub use interface::{Combine, Interface};
pub use law::Law;
pub use material::Material;
pub use measured::{Measured, MeasuredPairs};
pub use pairing::Pairing;
pub use property::{Group, Property};
pub use surface::Surface;
pub use value::{Provenance, Value};

/// For the engine's own crates. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::hash::{digest, fingerprint};
    pub use crate::pairing::{Side, interface};
    #[cfg(feature = "serde")]
    pub use crate::stored::{CombineV1, MaterialV1};
}

/// Names a material in events, hits and measured pairs.
///
/// Numbers below 2³¹ are the game's own. The rest are those of [`Material::id`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MaterialId(pub u32);

impl MaterialId {
    /// The id of a surface that was given no material.
    pub const NONE: Self = Self(0);
}
