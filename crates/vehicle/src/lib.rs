//! Cars, tanks and motorcycles whose tyres and springs are solved with the contacts, to the same bits on every CPU.
//!
//! ```
//! use heft3d_vehicle::rigid::{BodyDesc, Shape};
//! use heft3d_vehicle::{Controls, VehicleDesc, VehicleWorld};
//!
//! let mut world = VehicleWorld::default();
//! world.add_body(BodyDesc::fixed().collider(Shape::plane()))?;
//! let chassis = BodyDesc::dynamic().at([0.0, 0.7, 0.0]).mass(1200.0).collider(Shape::cuboid([1.7, 0.6, 4.0]));
//! let chassis = world.add_body(chassis)?;
//! let car = world.add_vehicle(chassis, VehicleDesc::car(2.6, 1.6, 0.35))?;
//! world.vehicle_mut(car)?.set_controls(Controls::default().throttle(1.0))?;
//! for _ in 0..300 {
//!     world.step();
//! }
//! assert!(world.vehicle(car)?.speed() > 15.0 && world.vehicle(car)?.gear() > 1);
//! # Ok::<(), heft3d_vehicle::Error>(())
//! ```
//!
//! A [`VehicleWorld`] has every call of a rigid world too. The facade's `World` has the same calls for vehicles.

mod calls;
mod command;
mod controls;
mod desc;
mod error;
mod event;
#[cfg(feature = "replay")]
mod file;
mod gears;
mod handle;
mod layout;
pub mod limits;
mod parked;
mod road;
mod solver;
mod step;
mod vehicle;
mod vehicles;
mod wheel;
mod world;

pub use command::{Command, Outcome};
pub use controls::{Controls, WheelControls};
pub use desc::{
    Axle, Differential, Engine, Gearbox, Power, SlipCurve, Stance, Tyre, VehicleDesc, WheelCast, WheelDesc,
};
pub use error::Error;
pub use event::{Event, EventKind};
pub use handle::{VehicleMut, VehicleRef};
pub use heft3d_math::{Pose, Rotation, Vector};
pub use heft3d_rigid as rigid;
pub use heft3d_rigid::{RigidOr, Settings};
pub use heft3d_state::{Checkpoint, Executor, Simulation};
pub use vehicle::VehicleId;
use vehicles::Vehicles;
pub use wheel::{Contact, WheelRef};
pub use world::VehicleWorld;

/// For the engine's own crates. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::vehicles::Vehicles;
}
