//! The values that saves and commands share, as version 1 of the format has them.
//!
//! These types never change. Conversions name every field, so a new one in the engine does not compile until it has a
//! place in a new version.

use crate::{BodyKind, ColliderDesc, JointKind, Limits, Mass, MassProperties, Medium, Settings, Shape};
use heft3d_math::{Pose, Rotation, pose};
use serde::{Deserialize, Serialize};

pub type Triple = [f64; 3];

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

#[derive(Serialize, Deserialize)]
pub struct SettingsV1 {
    gravity: Triple,
    rate: f64,
    substeps: u32,
    sleep: bool,
    bounce_threshold: f64,
}

impl From<Settings> for SettingsV1 {
    fn from(Settings { gravity, rate, substeps, sleep, bounce_threshold }: Settings) -> Self {
        Self { gravity: gravity.into(), rate, substeps, sleep, bounce_threshold }
    }
}

impl From<SettingsV1> for Settings {
    fn from(SettingsV1 { gravity, rate, substeps, sleep, bounce_threshold }: SettingsV1) -> Self {
        Self { gravity: gravity.into(), rate, substeps, sleep, bounce_threshold }
    }
}

#[derive(Serialize, Deserialize)]
pub enum KindV1 {
    Fixed,
    Kinematic,
    Dynamic,
}

impl From<BodyKind> for KindV1 {
    fn from(kind: BodyKind) -> Self {
        match kind {
            BodyKind::Fixed => Self::Fixed,
            BodyKind::Kinematic => Self::Kinematic,
            BodyKind::Dynamic => Self::Dynamic,
        }
    }
}

impl From<KindV1> for BodyKind {
    fn from(kind: KindV1) -> Self {
        match kind {
            KindV1::Fixed => Self::Fixed,
            KindV1::Kinematic => Self::Kinematic,
            KindV1::Dynamic => Self::Dynamic,
        }
    }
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

/// In a file, `S` is the number of an asset.
#[derive(Serialize, Deserialize)]
pub struct ColliderV1<S = u32> {
    pub shape: S,
    pose: PoseV1,
    density: f64,
    friction: f64,
    restitution: f64,
    layers: u64,
    mask: u64,
    sensor: bool,
    report_contacts: bool,
}

impl<S> ColliderV1<S> {
    pub fn of(desc: &ColliderDesc, number: impl FnOnce(&Shape) -> S) -> Self {
        let &ColliderDesc { ref shape, pose, density, friction, restitution, layers, mask, sensor, report_contacts } =
            desc;
        let (shape, pose) = (number(shape), pose.into());
        Self { shape, pose, density, friction, restitution, layers, mask, sensor, report_contacts }
    }

    pub fn with(self, shape: Shape) -> ColliderDesc {
        let Self { shape: _, pose, density, friction, restitution, layers, mask, sensor, report_contacts } = self;
        ColliderDesc { shape, pose: pose.into(), density, friction, restitution, layers, mask, sensor, report_contacts }
    }
}

#[derive(Serialize, Deserialize)]
pub enum JointKindV1 {
    Ball { cone: f64, twist: [f64; 2] },
    Hinge([f64; 2]),
    Slider([f64; 2]),
    Weld,
    Distance([f64; 2]),
    Rows,
}

impl From<JointKind> for JointKindV1 {
    fn from(kind: JointKind) -> Self {
        let range = |Limits { low, high }| [low, high];
        match kind {
            JointKind::Ball { cone, twist } => Self::Ball { cone, twist: range(twist) },
            JointKind::Hinge(limits) => Self::Hinge(range(limits)),
            JointKind::Slider(limits) => Self::Slider(range(limits)),
            JointKind::Weld => Self::Weld,
            JointKind::Distance(limits) => Self::Distance(range(limits)),
            JointKind::Rows => Self::Rows,
        }
    }
}

impl From<JointKindV1> for JointKind {
    fn from(kind: JointKindV1) -> Self {
        let limits = |[low, high]: [f64; 2]| Limits { low, high };
        match kind {
            JointKindV1::Ball { cone, twist } => Self::Ball { cone, twist: limits(twist) },
            JointKindV1::Hinge(range) => Self::Hinge(limits(range)),
            JointKindV1::Slider(range) => Self::Slider(limits(range)),
            JointKindV1::Weld => Self::Weld,
            JointKindV1::Distance(range) => Self::Distance(limits(range)),
            JointKindV1::Rows => Self::Rows,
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
        Self::default().with_added_mass(added_mass, added_inertia).with_drag(drag, angular_drag).with_flow(flow)
    }
}
