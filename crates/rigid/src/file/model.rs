//! The model as version 1 of the format has it, and how a world is written to it. These types never change.

use super::collider::ColliderV1;
use super::convert::{Convert, schema};
use super::joint::{JointDescV1, TallyV1};
use super::surroundings::FieldV1;
use super::values::{BehaviourV1, DriveV1, KindV1, MassV1, MeasuredV1, MediumV1, PoseV1, SettingsV1, Triple};
use crate::accurate::Exact;
use crate::body::{Body, Course, Motion};
use crate::solver::{Axis, RowData};
use crate::{
    BodyId, BodyRef, ColliderId, EventKind, Impact, JointId, JointRef, Material, Medium, RigidWorld, Shape, Spline,
    Touch,
};
use heft3d_coupling::internal::AirV1;
use heft3d_math::lanes::Vec3;
use heft3d_state::{Digest, Roster};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct ModelV1<S = u32> {
    pub settings: SettingsV1,
    pub steps: u64,
    pub time: f64,
    pub air: AirV1,
    pub bodies: Roster<BodyV1>,
    pub colliders: Roster<ColliderV1<S>>,
    pub joints: Roster<JointV1<S>>,
    pub fields: Roster<FieldV1<S>>,
    /// By body, rising.
    pub courses: Vec<CourseV1>,
    /// The finer figures of the accurate bodies, likewise.
    pub exacts: Vec<ExactV1>,
    /// The named groups that pass through each other. Each pair, and the list, is in order.
    pub parted_groups: Vec<[String; 2]>,
    /// The same for bodies.
    pub parted_bodies: Vec<[u32; 2]>,
    pub measured_pairs: Vec<([u32; 2], MeasuredV1)>,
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
    pub behaviour: Option<Box<BehaviourV1>>,
    pub enabled: bool,
    pub user_data: u64,
    pub asleep: bool,
    /// Whether it is awake, but was told to sleep.
    pub lulled: bool,
    /// The force and torque for the next step.
    pub load: Option<[Triple; 2]>,
    pub medium: Option<MediumV1>,
    pub colliders: Vec<u32>,
    /// Twice the index of each joint, plus one for its second end. An end that no body lists is on the world.
    pub joints: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct JointV1<S = u32> {
    /// Its frames are local.
    pub desc: JointDescV1<S>,
    pub tally: TallyV1,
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

impl RowV1 {
    /// Whether its signs are those of a row that a command could have given.
    pub fn is_sound(&self, is_first: bool) -> bool {
        let ([stiffness, damping], grip) = (self.spring.unwrap_or_default(), self.grip.unwrap_or(0.0));
        stiffness >= 0.0 && damping >= 0.0 && self.force[0] <= self.force[1] && (grip == 0.0 || grip > 0.0 && !is_first)
    }
}

schema! {
    struct CourseV1 for Course { body: u32, drive: DriveV1, start: PoseV1, target: PoseV1, elapsed: f64, arrived: bool }
}

#[derive(Serialize, Deserialize)]
pub struct ExactV1 {
    pub body: u32,
    pub velocity: [Triple; 2],
    pub load: [Triple; 2],
    pub fluid: [f64; 4],
    pub flow: Triple,
}

impl ExactV1 {
    fn of(&Exact { body, velocity, load, fluid, flow, mass: _ }: &Exact) -> Self {
        Self { body, velocity: velocity.convert(), load: load.convert(), fluid, flow: flow.into() }
    }
}

schema! {
    enum EventV1 for EventKind {
        ContactBegan(touch: TouchV1, impact: ImpactV1),
        ContactEnded(touch: TouchV1),
        SensorEntered(touch: TouchV1),
        SensorExited(touch: TouchV1),
        Slept(body: BodyId),
        Woke(body: BodyId),
        Hit(touch: TouchV1, impact: ImpactV1),
        Moved(body: BodyId, pose: PoseV1),
        SetAside(body: BodyId),
        JointBroke { joint: JointId, bodies: [Option<BodyId>; 2] },
    }
}

schema! {
    struct TouchV1 for Touch {
        colliders: [ColliderId; 2],
        bodies: [BodyId; 2],
        collider_data: [u64; 2],
        body_data: [u64; 2],
    }
}

schema! {
    struct ImpactV1 for Impact { point: Triple, normal: Triple, speed: f64, impulse: f64, materials: [u32; 2] }
}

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

/// What a file stores once, however many objects have it.
pub enum Shared<'a> {
    Shape(&'a Shape),
    Material(&'a Material),
    Spline(&'a Spline),
}

impl<S> ModelV1<S> {
    pub fn of(world: &RigidWorld, mut number: impl FnMut(Shared<'_>) -> S) -> Self {
        let pairs = world.pairs.indices().map(|pair| &world.pairs[pair]);
        let mut touches: Vec<_> = pairs.filter(|pair| pair.touching).map(|pair| pair.colliders).collect();
        touches.sort_unstable();
        let parted = |body: u32| world.bodies[body].excluded().iter().map(move |&other| [body, other]);
        Self {
            settings: world.settings.convert(),
            steps: world.steps,
            time: world.time,
            air: AirV1::of(&world.air),
            bodies: world.bodies.roster(|index, body| BodyV1::of(BodyRef { world, index }, body)),
            colliders: world.colliders.roster(|_, collider| ColliderV1::of(&collider.desc, &mut number)),
            joints: world
                .joints
                .roster(|index, _| JointV1::of(JointRef { world, index }, |spline| number(Shared::Spline(spline)))),
            fields: world.fields.roster(|_, field| FieldV1::of(field, |shape| number(Shared::Shape(shape)))),
            courses: world.courses.clone().convert(),
            exacts: world.exacts.iter().map(ExactV1::of).collect(),
            parted_groups: world.rules.parted.clone().convert(),
            parted_bodies: world.bodies.indices().flat_map(parted).filter(|[a, b]| a < b).collect(),
            measured_pairs: world
                .rules
                .measured
                .iter()
                .map(|(pair, measured)| (pair.convert(), measured.convert()))
                .collect(),
            touches,
            events: world.events.waiting().iter().map(|event| event.kind.convert()).collect(),
        }
    }
}

impl BodyV1 {
    fn of(BodyRef { world, index }: BodyRef<'_>, record: &Body) -> Self {
        let Body {
            given,
            enabled,
            user_data,
            colliders,
            joints,
            mass,
            name,
            behaviour: _,
            excluded: _,
            kind: _,
            resting: _,
            island: _,
            link: _,
        } = record;
        let Motion {
            pose,
            linear,
            angular,
            lulled,
            force,
            torque,
            fluid,
            inertia: _,
            reach: _,
            swing: _,
            slack: _,
            mileage: _,
            still: _,
            axle: _,
            is_pill: _,
            thickness: _,
            lost: _,
            habits: _,
            stride: _,
        } = *world.motion(index);
        Self {
            kind: (*given).convert(),
            name: name.as_deref().map(String::from),
            mass: (*mass).into(),
            pose: pose.into(),
            linear_velocity: triple(linear),
            angular_velocity: triple(angular),
            behaviour: BehaviourV1::of(*record.behaviour()),
            enabled: *enabled,
            user_data: *user_data,
            asleep: world.can_move(index) && record.resting.is_some(),
            lulled,
            load: if_set([force, torque]).map(|load| load.map(triple)),
            medium: if_set(fluid).map(|fluid| Medium::from(fluid).into()),
            colliders: colliders.iter(&world.colliders).collect(),
            joints: joints.iter(&world.joints).collect(),
        }
    }
}

impl<S> JointV1<S> {
    fn of(joint: JointRef<'_>, number: impl FnOnce(&Spline) -> S) -> Self {
        let set = joint.rows().unwrap_or_default();
        let rows = set.rows.into_iter().take(set.count as usize).map(RowV1::from).collect();
        Self { desc: JointDescV1::of(joint.desc(), number), tally: joint.tally().convert(), rows }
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
