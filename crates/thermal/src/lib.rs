//! Heat and fire on shapes of real materials, with the same bits on every CPU and thread count, and rewinding.
//!
//! ```
//! use heft3d_materials::catalogue::{GRANITE, STRAW};
//! use heft3d_thermal::{Shape, SolidDesc, ThermalWorld};
//!
//! let mut world = ThermalWorld::default();
//! let bale = world.add_solid(SolidDesc::new(Shape::cube(0.5), &STRAW))?;
//! let stone = world.add_solid(SolidDesc::new(Shape::sphere(0.05), &GRANITE).at([0.0, 0.3, 0.0]))?;
//! world.heat_mut(stone)?.set_temperature(1100.0)?;
//! for _ in 0..900 {
//!     world.step();
//! }
//! assert!(world.heat(bale)?.is_burning);
//! assert!(world.fires()[0].power > 10e3); // watts
//! # Ok::<(), heft3d_thermal::Error>(())
//! ```
//!
//! A solid's surface is cut into patches, each over a column of layers that heat soaks into. A patch whose fuel is hot enough
//! gives off gas, and catches; the burning patches make [`Fire`]s, which heat the rest. A [`ThermalWorld`] does that on a list
//! of shapes. In the `heft3d` facade the same calls are on its `World`, for every collider that has a material.

mod books;
mod command;
mod edit;
mod error;
mod event;
#[cfg(feature = "replay")]
mod file;
mod fire;
mod handle;
mod host;
mod inherit;
pub mod limits;
mod part;
mod reading;
mod settings;
mod solids;
mod source;
mod step;
mod stock;
mod substance;
mod target;
mod thermal;
mod tuning;
mod world;

pub use books::{Budget, Heat};
pub use command::{Command, Edit, Outcome};
pub use error::Error;
pub use event::{Event, EventKind};
pub use fire::{CeilingJet, Fire, burn_dose};
pub use handle::HeatMut;
pub use heft3d_coupling as coupling;
pub use heft3d_coupling::{Air, Wind};
pub use heft3d_geometry as geometry;
pub use heft3d_geometry::Shape;
pub use heft3d_materials as materials;
pub use heft3d_materials::Material;
pub use heft3d_math as math;
pub use heft3d_math::{Pose, Rotation, Simd, Vector};
pub use heft3d_sibling::{Obstacle, Settings, Surroundings, SurroundingsError};
pub use heft3d_state as state;
pub use heft3d_state::{Checkpoint, Executor, Simulation};
pub use reading::{SurfacePatch, Warmth};
pub use settings::HeatSettings;
pub use solids::{SolidDesc, SolidId};
pub use source::{SourceDesc, SourceId, SourceKind};
pub use target::{Heated, Target};
use thermal::Thermal;
pub use world::{ThermalWorld, WorldCommand};

/// For the engine's own crates. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::handle::add_source;
    pub use crate::host::{Droplet, Hit, Host, Soak, Soft, Solid, Weave};
    pub use crate::step::Effect;
    pub use crate::thermal::Thermal;
    pub use heft3d_sibling::internal::Holds;
}
