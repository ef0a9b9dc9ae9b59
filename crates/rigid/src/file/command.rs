//! Commands in replays. An operation's number is for good; a change to its arguments is a new version of it.

use super::TAG;
use super::collider::ColliderV1;
use super::convert::{Convert, by_from, converts, schema};
use super::joint::JointDescV1;
use super::model::Shared;
use super::surroundings::FieldV1;
use super::values::{BehaviourV1, DriveV1, KindV1, MassV1, MeasuredV1, MediumV1, PoseV1, SettingsV1, Triple};
use crate::{
    Answers, BodyDesc, BodyId, BodyState, ColliderDesc, ColliderId, Command, FieldEdit, FieldId, JointId, Load, Mass,
    Medium, Row, Rows,
};
use heft3d_coupling::internal::{AirV1, BlastV1};
use heft3d_coupling::{Blast, Push, Pushes};
use heft3d_replay::{CommandReader, CommandWriter, FileError};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Gives each operation that needs no asset and cannot fail its number, and its arguments in order.
///
/// It makes `write_plain` and `read_plain`, for the `Command` and the `TAG` that are in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! operations {
    ($($number:literal => $name:ident $({ $($field:ident: $stored:ty),* })? $(($part:ident: $item:ty))?,)*) => {
        fn write_plain(command: Command, file: CommandWriter<'_>) -> Result<(), FileError> {
            match command {
                $(Command::$name $({ $($field),* })? $(($part))? => {
                    let arguments: ($($($stored,)*)? $($item,)?) = ($($($field.convert(),)*)? $($part.convert(),)?);
                    file.write(TAG, $number, 1, &arguments)
                })*
                #[allow(unreachable_patterns, reason = "every command may be plain")]
                _ => Err(FileError::invalid(TAG, "the format has no place for this command")),
            }
        }

        fn read_plain(file: &CommandReader<'_, '_>) -> Result<Command, FileError> {
            match file.operation() {
                $($number => {
                    let ($($($field,)*)? $($part,)?): ($($($stored,)*)? $($item,)?) = file.arguments(1)?.decode()?;
                    Ok(Command::$name $({ $($field: $field.convert()),* })? $(($part.convert()))?)
                })*
                _ => Err(file.unsupported()),
            }
        }
    };
}

operations! {
    0 => SetSettings(settings: SettingsV1),
    2 => RemoveBody(body: BodyId),
    4 => RemoveCollider(collider: ColliderId),
    6 => RemoveJoint(joint: JointId),
    7 => SetRows { joint: JointId, rows: Vec<GivenRowV1> },
    8 => SetPose { body: BodyId, pose: PoseV1 },
    9 => SetVelocity { body: BodyId, linear: Triple, angular: Triple },
    10 => ApplyImpulse { body: BodyId, impulse: Triple, point: Option<Triple> },
    11 => ApplyForce { body: BodyId, force: Triple, torque: Triple },
    12 => SetMedium { body: BodyId, medium: MediumV1 },
    13 => Wake(body: BodyId),
    14 => SetState { body: BodyId, state: StateV1 },
    15 => StepWith(answers: AnswersV1),
    16 => SetKind { body: BodyId, kind: KindV1 },
    17 => SetEnabled { body: BodyId, enabled: bool },
    18 => SetBehaviour { body: BodyId, behaviour: BehaviourV1 },
    19 => SetMass { body: BodyId, mass: MassV1 },
    20 => SetName { body: BodyId, name: Option<String> },
    21 => SetUserData { body: BodyId, user_data: u64 },
    22 => Sleep(body: BodyId),
    23 => Drive { body: BodyId, target: PoseV1, drive: DriveV1 },
    24 => ApplyAngularImpulse { body: BodyId, impulse: Triple },
    25 => SetGroupsCollide { groups: [String; 2], collide: bool },
    26 => SetBodiesCollide { bodies: [BodyId; 2], collide: bool },
    27 => SetMeasuredPair { materials: [u32; 2], measured: Option<MeasuredV1> },
    28 => RemoveField(field: FieldId),
    29 => ApplyLaw { field: FieldId, memory: Vec<f64>, loads: Vec<LoadV1> },
    30 => ShiftOrigin(origin: Triple),
    38 => SetJointPositions { body: BodyId, positions: Vec<f64> },
    39 => SetJointVelocities { body: BodyId, velocities: Vec<f64> },
    40 => Explode(blast: BlastV1),
}

const ADD_BODY: u16 = 1;
const ADD_COLLIDER: u16 = 3;
const ADD_JOINT: u16 = 5;
const SET_COLLIDER: u16 = 31;
const EDIT_HEIGHTS: u16 = 32;
const EDIT_CELLS: u16 = 33;
const ADD_FIELD: u16 = 34;
const SET_FIELD: u16 = 35;
const SET_AIR: u16 = 36;
const SET_JOINT: u16 = 37;

pub fn write(command: &Command, mut file: CommandWriter<'_>) -> Result<(), FileError> {
    match command {
        Command::AddBody(desc) => {
            let body = BodyDescV1::of(desc, &mut file);
            file.write(TAG, ADD_BODY, 1, &body)
        }
        Command::AddCollider { body, collider } => {
            let stored = store_collider(collider, &mut file);
            file.write(TAG, ADD_COLLIDER, 1, &(body, stored))
        }
        Command::SetCollider { collider, desc } => {
            let stored = store_collider(desc, &mut file);
            file.write(TAG, SET_COLLIDER, 1, &(collider, stored))
        }
        Command::EditHeightField { collider, edit: FieldEdit::Heights(new) } => {
            file.write(TAG, EDIT_HEIGHTS, 1, &(collider, new.corner, new.width, &new.values))
        }
        Command::EditHeightField { collider, edit: FieldEdit::Cells(new) } => {
            file.write(TAG, EDIT_CELLS, 1, &(collider, new.corner, new.width, &new.values))
        }
        Command::AddField(field) => {
            let field = FieldV1::of(field, |shape| file.asset(shape));
            file.write(TAG, ADD_FIELD, 1, &field)
        }
        Command::SetField { field, value } => {
            let value = FieldV1::of(value, |shape| file.asset(shape));
            file.write(TAG, SET_FIELD, 1, &(field, value))
        }
        Command::AddJoint(desc) => {
            let stored = JointDescV1::of((**desc).clone(), |spline| file.asset(spline));
            file.write(TAG, ADD_JOINT, 1, &(desc.bodies, stored))
        }
        Command::SetJoint { joint, desc } => {
            let stored = JointDescV1::of((**desc).clone(), |spline| file.asset(spline));
            file.write(TAG, SET_JOINT, 1, &(joint, desc.bodies, stored))
        }
        Command::SetAir(air) => file.write(TAG, SET_AIR, 1, &AirV1::of(air)),
        _ => write_plain(command.clone(), file),
    }
}

pub fn read(mut file: CommandReader<'_, '_>) -> Result<Command, FileError> {
    let arguments = file.arguments(1)?;
    Ok(match file.operation() {
        ADD_BODY => Command::AddBody(arguments.decode::<BodyDescV1>()?.into_desc(&mut file)?),
        ADD_COLLIDER => {
            let (body, collider) = arguments.decode()?;
            Command::AddCollider { body, collider: restore_collider(collider, &mut file)? }
        }
        SET_COLLIDER => {
            let (collider, desc) = arguments.decode()?;
            Command::SetCollider { collider, desc: restore_collider(desc, &mut file)? }
        }
        EDIT_HEIGHTS => {
            let (collider, corner, width, values): (_, _, _, Vec<f32>) = arguments.decode()?;
            Command::EditHeightField { collider, edit: FieldEdit::heights(corner, width, values) }
        }
        EDIT_CELLS => {
            let (collider, corner, width, values): (_, _, _, Vec<u8>) = arguments.decode()?;
            Command::EditHeightField { collider, edit: FieldEdit::cells(corner, width, values) }
        }
        ADD_FIELD => Command::AddField(arguments.decode::<FieldV1>()?.into_field(|shape| file.asset(shape))?),
        SET_FIELD => {
            let (field, value): (_, FieldV1) = arguments.decode()?;
            Command::SetField { field, value: value.into_field(|shape| file.asset(shape))? }
        }
        ADD_JOINT => {
            let (bodies, desc): (_, JointDescV1) = arguments.decode()?;
            Command::AddJoint(desc.into_desc(bodies, |spline| file.asset(spline))?.into())
        }
        SET_JOINT => {
            let (joint, bodies, desc): (_, _, JointDescV1) = arguments.decode()?;
            Command::SetJoint { joint, desc: desc.into_desc(bodies, |spline| file.asset(spline))?.into() }
        }
        SET_AIR => {
            Command::SetAir(arguments.decode::<AirV1>()?.into_air().map_err(|cause| FileError::invalid(TAG, cause))?)
        }
        _ => read_plain(&file)?,
    })
}

fn store_collider(desc: &ColliderDesc, file: &mut CommandWriter<'_>) -> ColliderV1 {
    ColliderV1::of(desc, |shared| match shared {
        Shared::Shape(shape) => file.asset(shape),
        Shared::Material(material) => file.asset(material),
        Shared::Spline(spline) => file.asset(spline),
    })
}

fn restore_collider(stored: ColliderV1, file: &mut CommandReader<'_, '_>) -> Result<ColliderDesc, FileError> {
    let materials = stored.materials.iter().map(|&number| file.asset(number)).collect::<Result<_, _>>()?;
    let shape = file.asset(stored.shape)?;
    stored.with(shape, materials)
}

#[derive(Serialize, Deserialize)]
struct BodyDescV1 {
    kind: KindV1,
    name: Option<String>,
    mass: MassV1,
    pose: PoseV1,
    velocities: [Triple; 2],
    behaviour: Option<Box<BehaviourV1>>,
    asleep: bool,
    enabled: bool,
    user_data: u64,
    colliders: Vec<ColliderV1>,
}

impl BodyDescV1 {
    fn of(desc: &BodyDesc, file: &mut CommandWriter<'_>) -> Self {
        let &BodyDesc {
            kind,
            pose,
            linear_velocity,
            angular_velocity,
            ref colliders,
            mass,
            behaviour,
            asleep,
            enabled,
            user_data,
            ref name,
        } = desc;
        Self {
            kind: kind.convert(),
            name: name.clone().convert(),
            mass: mass.into(),
            pose: pose.into(),
            velocities: [linear_velocity, angular_velocity].convert(),
            behaviour: BehaviourV1::of(behaviour),
            asleep,
            enabled,
            user_data,
            colliders: colliders.iter().map(|collider| store_collider(collider, file)).collect(),
        }
    }

    fn into_desc(self, file: &mut CommandReader<'_, '_>) -> Result<BodyDesc, FileError> {
        let Self {
            kind,
            name,
            mass,
            pose,
            velocities: [linear, angular],
            behaviour,
            asleep,
            enabled,
            user_data,
            colliders,
        } = self;
        let colliders = colliders.into_iter().map(|collider| restore_collider(collider, file));
        Ok(BodyDesc {
            kind: kind.convert(),
            pose: pose.into(),
            linear_velocity: linear.into(),
            angular_velocity: angular.into(),
            colliders: colliders.collect::<Result<_, _>>()?,
            mass: mass.into(),
            behaviour: BehaviourV1::or_usual(behaviour),
            asleep,
            enabled,
            user_data,
            name: name.convert(),
        })
    }
}

schema! {
    struct GivenRowV1 for Row {
        direction: Triple,
        point: Option<Triple>,
        speed: f64,
        error: Option<f64>,
        spring: Option<[f64; 2]>,
        force: [f64; 2],
        grip: Option<f64>,
    }
}

schema! {
    struct StateV1 for BodyState { pose: PoseV1, linear_velocity: Triple, angular_velocity: Triple, asleep: bool }
}

schema! {
    struct PushV1 for Push { substep: u32, key: u64, impulse: Triple, moment: Triple }
}

schema! {
    struct PushesV1 for Pushes { bodies: Vec<u64>, pushes: Vec<PushV1> }
}

schema! {
    struct AnswersV1 for Answers { pushes: PushesV1, vetoes: Vec<[ColliderId; 2]>, loads: Vec<[Triple; 2]> }
}

schema! {
    struct LoadV1 for Load { body: BodyId, force: Triple, torque: Triple }
}

by_from!(Mass: MassV1, Medium: MediumV1, Blast: BlastV1);
converts!(|memory: Arc<[f64]>| -> Vec<f64> { memory.to_vec() });
converts!(|memory: Vec<f64>| -> Arc<[f64]> { memory.into() });
converts!(|rows: Rows| -> Vec<GivenRowV1> { rows.to_vec().convert() });
converts!(|rows: Vec<GivenRowV1>| -> Rows { Convert::<Vec<Row>>::convert(rows)[..].into() });
