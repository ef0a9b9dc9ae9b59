//! The model as version 1 of the format has it, and how a world is written to it. These types never change.

use super::values::{ColliderV1, JointKindV1, KindV1, MassV1, MediumV1, PoseV1, SettingsV1, Triple};
use crate::body::{Body, Motion};
use crate::joint::Joint;
use crate::solver::{Axis, RowData};
use crate::{BodyId, BodyRef, ColliderId, Event, EventKind, Impact, JointRef, Medium, RigidWorld, Shape, Touch};
use heft3d_math::lanes::Vec3;
use heft3d_state::{Digest, Roster};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct ModelV1<S = u32> {
    pub settings: SettingsV1,
    pub steps: u64,
    pub bodies: Roster<BodyV1>,
    pub colliders: Roster<ColliderV1<S>>,
    pub joints: Roster<JointV1>,
    /// The pairs of colliders whose beginning has been reported, and no end.
    pub touches: Vec<[u32; 2]>,
    /// Those that the next step will report.
    pub events: Vec<EventV1>,
}

#[derive(Serialize, Deserialize)]
pub struct BodyV1 {
    pub kind: KindV1,
    pub name: Option<String>,
    pub mass: MassV1,
    pub pose: PoseV1,
    pub linear_velocity: Triple,
    pub angular_velocity: Triple,
    pub can_sleep: bool,
    pub asleep: bool,
    /// The force and torque for the next step.
    pub load: Option<[Triple; 2]>,
    pub medium: Option<MediumV1>,
    pub colliders: Vec<u32>,
    /// Twice the index of each joint, plus one for its second end. An end that no body lists is on the world.
    pub joints: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct JointV1 {
    pub kind: JointKindV1,
    pub frames: [PoseV1; 2],
    pub collide: bool,
    /// It tells a hinge's whole turns.
    pub coordinate: f64,
    pub rows: Vec<RowV1>,
}

/// A row with its levers, which stay as they were when it was given.
#[derive(Serialize, Deserialize)]
pub struct RowV1 {
    direction: Triple,
    moments: [Triple; 2],
    speed: f64,
    error: Option<f64>,
    spring: Option<[f64; 2]>,
    force: [f64; 2],
    grip: Option<f64>,
}

#[derive(Serialize, Deserialize)]
pub enum EventV1 {
    ContactBegan { touch: TouchV1, point: Triple, normal: Triple, speed: f64, impulse: f64 },
    ContactEnded(TouchV1),
    SensorEntered(TouchV1),
    SensorExited(TouchV1),
    Slept(BodyId),
    Woke(BodyId),
}

type TouchV1 = ([ColliderId; 2], [BodyId; 2]);

fn triple(vector: Vec3) -> Triple {
    vector.widen().into()
}

pub fn narrow(triple: Triple) -> Vec3 {
    Vec3::narrow(&triple.into())
}

/// `value`, unless every bit of it is the default's.
fn if_set<T: Digest + Default>(value: T) -> Option<T> {
    (value.digest() != T::default().digest()).then_some(value)
}

impl<S> ModelV1<S> {
    pub fn of(world: &RigidWorld, mut number: impl FnMut(&Shape) -> S) -> Self {
        let pairs = world.pairs.indices().map(|pair| &world.pairs[pair]);
        let mut touches: Vec<_> = pairs.filter(|pair| pair.touching).map(|pair| pair.colliders).collect();
        touches.sort_unstable();
        Self {
            settings: world.settings.into(),
            steps: world.steps,
            bodies: world.bodies.roster(|index, body| BodyV1::of(BodyRef { world, index }, body)),
            colliders: world.colliders.roster(|_, collider| ColliderV1::of(&collider.desc, &mut number)),
            joints: world.joints.roster(|index, joint| JointV1::of(JointRef { world, index }, joint)),
            touches,
            events: world.events.waiting().iter().map(|&event| event.into()).collect(),
        }
    }
}

impl BodyV1 {
    fn of(body @ BodyRef { world, index }: BodyRef<'_>, record: &Body) -> Self {
        let Body { kind, colliders, joints, mass, name, home: _, island: _, link: _ } = record;
        let Motion {
            pose,
            linear,
            angular,
            can_sleep,
            force,
            torque,
            fluid,
            inertia: _,
            reach: _,
            swing: _,
            slack: _,
            still: _,
        } = *world.motion(index);
        Self {
            kind: (*kind).into(),
            name: name.as_deref().map(String::from),
            mass: (*mass).into(),
            pose: pose.into(),
            linear_velocity: triple(linear),
            angular_velocity: triple(angular),
            can_sleep,
            asleep: body.is_asleep(),
            load: if_set([force, torque]).map(|load| load.map(triple)),
            medium: if_set(fluid).map(|fluid| Medium::from(fluid).into()),
            colliders: colliders.iter(&world.colliders).collect(),
            joints: joints.iter(&world.joints).collect(),
        }
    }
}

impl JointV1 {
    fn of(joint: JointRef<'_>, record: &Joint) -> Self {
        let Joint { kind, frames, collide, bodies: _, links: _, seat: _, resting: _, resting_rows: _ } = *record;
        let set = joint.rows().unwrap_or_default();
        let rows = set.rows.into_iter().take(set.count as usize).map(RowV1::from).collect();
        Self {
            kind: kind.into(),
            frames: frames.map(PoseV1::from),
            collide,
            coordinate: joint.memory().coordinate.into(),
            rows,
        }
    }
}

impl From<RowData<f32>> for RowV1 {
    fn from(row: RowData<f32>) -> Self {
        let RowData { axis, speed, error, travelled, damping, stiffness, force, grip, impulse: _ } = row;
        Self {
            direction: triple(axis.linear),
            moments: axis.moments.map(triple),
            speed: speed.into(),
            error: (damping >= 0.0 || stiffness != 0.0).then_some((error + travelled).into()),
            spring: (damping >= 0.0).then_some([stiffness.into(), damping.into()]),
            force: force.map(f64::from),
            grip: (grip >= 0.0).then_some(grip.into()),
        }
    }
}

impl From<RowV1> for RowData<f32> {
    fn from(RowV1 { direction, moments, speed, error, spring, force, grip }: RowV1) -> Self {
        let axis = Axis { linear: narrow(direction), moments: moments.map(narrow) };
        Self::new(axis, speed, error, spring, force, grip)
    }
}

impl From<Event> for EventV1 {
    fn from(Event { kind, step: _ }: Event) -> Self {
        let ids = |Touch { colliders, bodies }| (colliders, bodies);
        match kind {
            EventKind::ContactBegan(touch, Impact { point, normal, speed, impulse }) => {
                Self::ContactBegan { touch: ids(touch), point: point.into(), normal: normal.into(), speed, impulse }
            }
            EventKind::ContactEnded(touch) => Self::ContactEnded(ids(touch)),
            EventKind::SensorEntered(touch) => Self::SensorEntered(ids(touch)),
            EventKind::SensorExited(touch) => Self::SensorExited(ids(touch)),
            EventKind::Slept(body) => Self::Slept(body),
            EventKind::Woke(body) => Self::Woke(body),
        }
    }
}

impl From<EventV1> for EventKind {
    fn from(event: EventV1) -> Self {
        let touch = |(colliders, bodies): TouchV1| Touch { colliders, bodies };
        match event {
            EventV1::ContactBegan { touch: ids, point, normal, speed, impulse } => {
                Self::ContactBegan(touch(ids), Impact { point: point.into(), normal: normal.into(), speed, impulse })
            }
            EventV1::ContactEnded(ids) => Self::ContactEnded(touch(ids)),
            EventV1::SensorEntered(ids) => Self::SensorEntered(touch(ids)),
            EventV1::SensorExited(ids) => Self::SensorExited(touch(ids)),
            EventV1::Slept(body) => Self::Slept(body),
            EventV1::Woke(body) => Self::Woke(body),
        }
    }
}
