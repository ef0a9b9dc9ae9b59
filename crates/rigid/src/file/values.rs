//! The values that saves and commands share, as version 1 of the format has them.
//!
//! These types never change. Conversions name every field, so a new one in the engine does not compile until it has a
//! place in a new version. One in another crate's `Surface`, `Measured`, `Medium` or `MassProperties` has no such guard.

use super::convert::{Convert, by_from, schema};
use crate::{
    Behaviour, BodyKind, Combine, Drive, Easing, Locks, Mass, MassProperties, Measured, Medium, Settings, Surface,
};
use heft3d_materials::internal::CombineV1;
use heft3d_math::{Pose, Rotation, pose};
use serde::{Deserialize, Serialize};

/// A vector.
pub type Triple = [f64; 3];

/// A pose.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct PoseV1 {
    position: Triple,
    /// x, y, z, w.
    rotation: [f64; 4],
}

impl From<Pose> for PoseV1 {
    fn from(pose: Pose) -> Self {
        Self { position: pose.translation.vector.into(), rotation: pose.rotation.coords.into() }
    }
}

impl From<PoseV1> for Pose {
    fn from(PoseV1 { position, rotation }: PoseV1) -> Self {
        pose(position, Rotation::new_unchecked(rotation.into()))
    }
}

by_from!(Pose: PoseV1);

schema! {
    struct SettingsV1 for Settings { gravity: Triple, rate: f64, substeps: u32, sleep: bool, bounce_threshold: f64 }
}

schema! {
    enum KindV1 for BodyKind { Fixed, Kinematic, Dynamic }
}

schema! {
    struct LocksV1 for Locks { linear: [bool; 3], angular: [bool; 3] }
}

schema! {
    struct BehaviourV1 for Behaviour {
        gravity_scale: f64,
        linear_damping: f64,
        angular_damping: f64,
        drag_coefficient: f64,
        buoyancy_scale: f64,
        locks: LocksV1,
        max_speed: f64,
        max_spin: f64,
        fast_spin: bool,
        bullet: bool,
        can_sleep: bool,
        sleep_speed: f64,
        report_moves: bool,
        accurate: bool,
    }
}

impl BehaviourV1 {
    /// What a body has that is stored with none. It stays so, whatever becomes of the engine's defaults.
    const USUAL: Self = Self {
        gravity_scale: 1.0,
        linear_damping: 0.0,
        angular_damping: 0.0,
        drag_coefficient: 0.0,
        buoyancy_scale: 1.0,
        locks: LocksV1 { linear: [false; 3], angular: [false; 3] },
        max_speed: f64::INFINITY,
        max_spin: f64::INFINITY,
        fast_spin: false,
        bullet: false,
        can_sleep: true,
        sleep_speed: 0.05,
        report_moves: false,
        accurate: false,
    };

    pub fn of(behaviour: Behaviour) -> Option<Box<Self>> {
        (behaviour != Self::USUAL.convert()).then(|| Box::new(behaviour.convert()))
    }

    pub fn or_usual(stored: Option<Box<Self>>) -> Behaviour {
        stored.map_or(Self::USUAL, |stored| *stored).convert()
    }
}

schema! {
    enum EasingV1 for Easing { Linear, In, Out, Smooth, Smoother, Sine }
}

schema! {
    enum DriveV1 for Drive {
        Step,
        Spring { frequency: f64, damping_ratio: f64 },
        Ease { seconds: f64, easing: EasingV1 },
    }
}

by_from!(Combine: CombineV1);

schema! {
    struct SurfaceV1 from Surface {
        material: u32,
        friction: f64,
        static_friction: f64,
        rolling_resistance: f64,
        restitution: f64,
        loss_factor: f64,
        bounce_threshold: Option<f64>,
        softness: f64,
        friction_rule: CombineV1,
        restitution_rule: CombineV1,
    }
}

schema! {
    struct MeasuredV1 from Measured { friction: f64, static_friction: f64, restitution: Option<f64> }
}

#[derive(Serialize, Deserialize)]
pub enum MassV1 {
    FromDensity,
    Total(f64),
    Given { mass: f64, centre: Triple, inertia: [Triple; 3] },
}

impl From<Mass> for MassV1 {
    fn from(mass: Mass) -> Self {
        match mass {
            Mass::FromDensity => Self::FromDensity,
            Mass::Total(total) => Self::Total(total),
            Mass::Given(given) => {
                Self::Given { mass: given.mass, centre: given.centre.into(), inertia: given.inertia.into() }
            }
        }
    }
}

impl From<MassV1> for Mass {
    fn from(mass: MassV1) -> Self {
        match mass {
            MassV1::FromDensity => Self::FromDensity,
            MassV1::Total(total) => Self::Total(total),
            MassV1::Given { mass, centre, inertia } => {
                let mut given = MassProperties::default();
                (given.mass, given.centre, given.inertia) = (mass, centre.into(), inertia.into());
                Self::Given(given)
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct MediumV1 {
    added_mass: f64,
    added_inertia: f64,
    drag: f64,
    angular_drag: f64,
    flow: Triple,
}

impl From<Medium> for MediumV1 {
    fn from(Medium { added_mass, added_inertia, drag, angular_drag, flow, .. }: Medium) -> Self {
        Self { added_mass, added_inertia, drag, angular_drag, flow: flow.into() }
    }
}

impl From<MediumV1> for Medium {
    fn from(MediumV1 { added_mass, added_inertia, drag, angular_drag, flow }: MediumV1) -> Self {
        Self::default().added_mass(added_mass, added_inertia).drag(drag, angular_drag).flow(flow)
    }
}
