//! Commands in replays. An operation's number is for good; a change to its arguments is a new version of it.

use super::TAG;
use super::values::{ColliderV1, JointKindV1, KindV1, MassV1, MediumV1, PoseV1, SettingsV1, Triple};
use crate::{BodyDesc, BodyId, BodyState, Command, JointDesc, JointFrames, Row};
use heft3d_coupling::{Push, Pushes};
use heft3d_math::Vector;
use heft3d_replay::{CommandReader, CommandWriter, FileError};
use serde::{Deserialize, Serialize};

const SET_SETTINGS: u16 = 0;
const ADD_BODY: u16 = 1;
const REMOVE_BODY: u16 = 2;
const ADD_COLLIDER: u16 = 3;
const REMOVE_COLLIDER: u16 = 4;
const ADD_JOINT: u16 = 5;
const REMOVE_JOINT: u16 = 6;
const SET_ROWS: u16 = 7;
const SET_POSE: u16 = 8;
const SET_VELOCITY: u16 = 9;
const APPLY_IMPULSE: u16 = 10;
const APPLY_FORCE: u16 = 11;
const SET_MEDIUM: u16 = 12;
const WAKE: u16 = 13;
const SET_STATE: u16 = 14;
const STEP_WITH: u16 = 15;

#[derive(Serialize, Deserialize)]
struct BodyDescV1 {
    kind: KindV1,
    name: Option<String>,
    mass: MassV1,
    pose: PoseV1,
    velocities: [Triple; 2],
    can_sleep: bool,
    colliders: Vec<ColliderV1>,
}

#[derive(Serialize, Deserialize)]
struct JointDescV1 {
    bodies: [Option<BodyId>; 2],
    kind: JointKindV1,
    frames: FramesV1,
    collide: bool,
}

#[derive(Serialize, Deserialize)]
enum FramesV1 {
    World(PoseV1),
    Points([Triple; 2]),
    Local([PoseV1; 2]),
}

#[derive(Serialize, Deserialize)]
struct GivenRowV1 {
    direction: Triple,
    point: Option<Triple>,
    speed: f64,
    error: Option<f64>,
    spring: Option<[f64; 2]>,
    force: [f64; 2],
    grip: Option<f64>,
}

/// The substep, the body's key, the impulse and its moment.
type PushV1 = (u32, u64, [Triple; 2]);

fn triples(vectors: [Vector; 2]) -> [Triple; 2] {
    vectors.map(Into::into)
}

pub fn write(command: &Command, mut file: CommandWriter<'_>) -> Result<(), FileError> {
    match *command {
        Command::SetSettings(settings) => file.write(TAG, SET_SETTINGS, 1, &SettingsV1::from(settings)),
        Command::AddBody(ref desc) => {
            let body = BodyDescV1::of(desc, &mut file);
            file.write(TAG, ADD_BODY, 1, &body)
        }
        Command::RemoveBody(body) => file.write(TAG, REMOVE_BODY, 1, &body),
        Command::AddCollider { body, ref collider } => {
            let collider = ColliderV1::of(collider, |shape| file.asset(shape));
            file.write(TAG, ADD_COLLIDER, 1, &(body, collider))
        }
        Command::RemoveCollider(collider) => file.write(TAG, REMOVE_COLLIDER, 1, &collider),
        Command::AddJoint(ref desc) => file.write(TAG, ADD_JOINT, 1, &JointDescV1::from(desc)),
        Command::RemoveJoint(joint) => file.write(TAG, REMOVE_JOINT, 1, &joint),
        Command::SetRows { joint, ref rows } => {
            file.write(TAG, SET_ROWS, 1, &(joint, rows.iter().map(|&row| row.into()).collect::<Vec<GivenRowV1>>()))
        }
        Command::SetPose { body, pose } => file.write(TAG, SET_POSE, 1, &(body, PoseV1::from(pose))),
        Command::SetVelocity { body, linear, angular } => {
            file.write(TAG, SET_VELOCITY, 1, &(body, triples([linear, angular])))
        }
        Command::ApplyImpulse { body, impulse, point } => {
            file.write(TAG, APPLY_IMPULSE, 1, &(body, Triple::from(impulse), point.map(Triple::from)))
        }
        Command::ApplyForce { body, force, torque } => {
            file.write(TAG, APPLY_FORCE, 1, &(body, triples([force, torque])))
        }
        Command::SetMedium { body, medium } => file.write(TAG, SET_MEDIUM, 1, &(body, MediumV1::from(medium))),
        Command::Wake(body) => file.write(TAG, WAKE, 1, &body),
        Command::SetState { body, state: BodyState { pose, linear_velocity, angular_velocity, asleep } } => file.write(
            TAG,
            SET_STATE,
            1,
            &(body, PoseV1::from(pose), triples([linear_velocity, angular_velocity]), asleep),
        ),
        Command::StepWith(Pushes { ref bodies, ref pushes }) => {
            let push = |&Push { substep, key, impulse, moment }| (substep, key, triples([impulse, moment]));
            file.write(TAG, STEP_WITH, 1, &(bodies, pushes.iter().map(push).collect::<Vec<PushV1>>()))
        }
    }
}

pub fn read(mut file: CommandReader<'_, '_>) -> Result<Command, FileError> {
    let arguments = file.arguments(1)?;
    let two_vectors = || arguments.decode::<(BodyId, [Triple; 2])>().map(|(body, two)| (body, two.map(Vector::from)));
    Ok(match file.operation() {
        SET_SETTINGS => Command::SetSettings(arguments.decode::<SettingsV1>()?.into()),
        ADD_BODY => Command::AddBody(arguments.decode::<BodyDescV1>()?.into_desc(&mut file)?),
        REMOVE_BODY => Command::RemoveBody(arguments.decode()?),
        ADD_COLLIDER => {
            let (body, collider): (_, ColliderV1) = arguments.decode()?;
            let shape = file.asset(collider.shape)?;
            Command::AddCollider { body, collider: collider.with(shape) }
        }
        REMOVE_COLLIDER => Command::RemoveCollider(arguments.decode()?),
        ADD_JOINT => Command::AddJoint(arguments.decode::<JointDescV1>()?.into()),
        REMOVE_JOINT => Command::RemoveJoint(arguments.decode()?),
        SET_ROWS => {
            let (joint, rows): (_, Vec<GivenRowV1>) = arguments.decode()?;
            Command::SetRows { joint, rows: rows.into_iter().map(Row::from).collect::<Vec<_>>()[..].into() }
        }
        SET_POSE => arguments.decode().map(|(body, pose): (_, PoseV1)| Command::SetPose { body, pose: pose.into() })?,
        SET_VELOCITY => {
            two_vectors().map(|(body, [linear, angular])| Command::SetVelocity { body, linear, angular })?
        }
        APPLY_IMPULSE => {
            let (body, impulse, point): (_, Triple, Option<Triple>) = arguments.decode()?;
            Command::ApplyImpulse { body, impulse: impulse.into(), point: point.map(Into::into) }
        }
        APPLY_FORCE => two_vectors().map(|(body, [force, torque])| Command::ApplyForce { body, force, torque })?,
        SET_MEDIUM => {
            let (body, medium): (_, MediumV1) = arguments.decode()?;
            Command::SetMedium { body, medium: medium.into() }
        }
        WAKE => Command::Wake(arguments.decode()?),
        SET_STATE => {
            let (body, pose, [linear, angular], asleep): (_, PoseV1, [Triple; 2], _) = arguments.decode()?;
            Command::SetState { body, state: BodyState::new(pose, linear, angular, asleep) }
        }
        STEP_WITH => {
            let (bodies, pushes): (_, Vec<PushV1>) = arguments.decode()?;
            let push = |(substep, key, [impulse, moment]): PushV1| Push {
                substep,
                key,
                impulse: impulse.into(),
                moment: moment.into(),
            };
            Command::StepWith(Pushes { bodies, pushes: pushes.into_iter().map(push).collect() })
        }
        _ => return Err(file.unsupported()),
    })
}

impl BodyDescV1 {
    fn of(desc: &BodyDesc, file: &mut CommandWriter<'_>) -> Self {
        let &BodyDesc { kind, pose, linear_velocity, angular_velocity, ref colliders, mass, can_sleep, ref name } =
            desc;
        Self {
            kind: kind.into(),
            name: name.as_deref().map(String::from),
            mass: mass.into(),
            pose: pose.into(),
            velocities: triples([linear_velocity, angular_velocity]),
            can_sleep,
            colliders: colliders.iter().map(|collider| ColliderV1::of(collider, |shape| file.asset(shape))).collect(),
        }
    }

    fn into_desc(self, file: &mut CommandReader<'_, '_>) -> Result<BodyDesc, FileError> {
        let Self { kind, name, mass, pose, velocities: [linear, angular], can_sleep, colliders } = self;
        let colliders =
            colliders.into_iter().map(|collider| file.asset(collider.shape).map(|shape| collider.with(shape)));
        Ok(BodyDesc {
            kind: kind.into(),
            pose: pose.into(),
            linear_velocity: linear.into(),
            angular_velocity: angular.into(),
            colliders: colliders.collect::<Result<_, _>>()?,
            mass: mass.into(),
            can_sleep,
            name: name.map(Into::into),
        })
    }
}

impl From<&JointDesc> for JointDescV1 {
    fn from(&JointDesc { bodies, kind, frames, collide }: &JointDesc) -> Self {
        let frames = match frames {
            JointFrames::World(frame) => FramesV1::World(frame.into()),
            JointFrames::Points(points) => FramesV1::Points(triples(points)),
            JointFrames::Local(frames) => FramesV1::Local(frames.map(Into::into)),
        };
        Self { bodies, kind: kind.into(), frames, collide }
    }
}

impl From<JointDescV1> for JointDesc {
    fn from(JointDescV1 { bodies, kind, frames, collide }: JointDescV1) -> Self {
        let frames = match frames {
            FramesV1::World(frame) => JointFrames::World(frame.into()),
            FramesV1::Points(points) => JointFrames::Points(points.map(Into::into)),
            FramesV1::Local(frames) => JointFrames::Local(frames.map(Into::into)),
        };
        Self { bodies, kind: kind.into(), frames, collide }
    }
}

impl From<Row> for GivenRowV1 {
    fn from(Row { direction, point, speed, error, spring, force, grip }: Row) -> Self {
        Self { direction: direction.into(), point: point.map(Into::into), speed, error, spring, force, grip }
    }
}

impl From<GivenRowV1> for Row {
    fn from(GivenRowV1 { direction, point, speed, error, spring, force, grip }: GivenRowV1) -> Self {
        Self { direction: direction.into(), point: point.map(Into::into), speed, error, spring, force, grip }
    }
}
