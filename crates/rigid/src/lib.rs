//! Rigid bodies that give the same bits on every CPU and thread count, and rewind for the price of a small copy.
//!
//! ```
//! use heft3d_rigid::{BodyDesc, RigidWorld, Shape};
//!
//! let mut world = RigidWorld::default();
//! world.add_body(BodyDesc::fixed().collider(Shape::plane()))?;
//! let cube = world.add_body(BodyDesc::dynamic().at([0.0, 4.0, 0.0]).collider(Shape::cube(1.0)))?;
//! for _ in 0..120 {
//!     world.step();
//! }
//! assert!(world.body(cube)?.is_asleep());
//! # Ok::<(), heft3d_rigid::Error>(())
//! ```
//!
//! Other simulations reach the solver by three seams: [`Row`]s that it solves with its own constraints, a [`Medium`]
//! that it integrates implicitly, and a [`Partner`] that pushes on bodies in each substep.

mod accurate;
mod articulation;
mod awake;
mod blast;
mod body;
mod broad_phase;
mod collider;
mod command;
mod continuous;
mod draw;
mod error;
mod event;
mod field;
#[cfg(feature = "replay")]
mod file;
mod filter;
mod grab;
mod hooks;
mod id;
mod island;
mod joint;
pub mod limits;
mod list;
mod narrow_phase;
mod outbox;
mod pair;
mod profile;
mod query;
mod rider;
mod rigging;
mod scenery;
mod sensor;
mod settings;
mod sleep;
mod slender;
mod solver;
mod tensegrity;
mod touch;
mod tuning;
mod world;

pub use accurate::Flyer;
pub use articulation::Articulation;
pub use body::{
    Behaviour, BodyDesc, BodyKind, BodyMut, BodyRef, BodyState, DrawnPose, Drive, Easing, Locks, Mass, StateQuantiser,
};
pub use collider::{ColliderDesc, ColliderRef};
pub use command::{Command, Outcome, Rows};
pub use draw::{DrawOptions, Drawing, Ink};
pub use error::Error;
pub use event::{Event, EventKind, Impact, Touch};
pub use field::{Attractor, Falloff, Field, Load, Loads, Zone};
pub use grab::Grab;
pub use heft3d_coupling as coupling;
pub use heft3d_coupling::{Air, Blast, BodyProxy, Gusts, Medium, Partner, Pushes, Substep, Wind, WindGrid};
pub use heft3d_geometry as geometry;
pub use heft3d_geometry::{FieldEdit, HeightField, MassProperties, Part, Ray, Shape};
pub use heft3d_materials as materials;
pub use heft3d_materials::{Combine, Material, MaterialId, Measured, MeasuredPairs, Surface};
pub use heft3d_math as math;
pub use heft3d_math::{Pose, Rotation, Simd, Vector};
pub use heft3d_state as state;
pub use heft3d_state::{Checkpoint, Executor, Simulation};
pub use hooks::{Answers, Candidate, Hooks};
pub use id::{BodyId, ColliderId, FieldId, JointId};
pub use joint::{
    Aim, Alignment, Freedom, Give, JointAxis, JointDesc, JointFrames, JointKind, JointRef, Limits, Motor, Row, Servo,
    Spline, Spring,
};
pub use profile::{Profile, Stage};
pub use query::{CastHit, ContactPatch, Nearest, Query};
pub use rider::RigidOr;
pub use settings::Settings;
pub use tensegrity::{Tensegrity, TensegrityParts};
pub use world::{Counts, Memory, RigidWorld};

/// For the engine's own crates. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::blast::{Exposure, Lit};
    pub use crate::collider::{graft, prune, reform, weigh_again};
    pub use crate::command::{Host, add_by_key};
    pub use crate::draw::draw_shapes;
    #[cfg(feature = "replay")]
    pub use crate::file::shared as file;
    pub use crate::profile::system_clock;
    pub use crate::rider::{
        Carries, Notice, Owners, Rider, Seat, belt, colliders_met, glide, lean, meeting, mobility, put_right, retune,
        settle, world_of, would_meet,
    };
    #[cfg(feature = "replay")]
    pub use crate::rider::{RiderFile, inspect_roster};
    pub use crate::rigging::{Claim, Rigging, place_of};
    pub use crate::scenery::{
        Departures, awake_bodies, bathe, colliders_about, give_way, is_ready_to_rest, keep_awake, proxy_of, rest,
    };
    pub use crate::solver::{Mobility, Movers, Pass, Screw, sane};
    pub use crate::tuning::ONE_WAY_COSINE;
    pub use crate::world::{Guests, apply_noting, check_hooks, step_in};
    pub use heft3d_materials::internal::digest as digest_of_material;
}
