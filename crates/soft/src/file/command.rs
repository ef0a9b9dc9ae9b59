//! Commands in replays. An operation keeps its number for good.

use super::TAG;
use crate::{AttachmentDesc, AttachmentId, Command, Edit, Properties, Skin, SoftDesc, SoftId};
use heft3d_math::{Pose, Vector};
use heft3d_replay::internal::{Stored, V1};
use heft3d_replay::{CommandReader, CommandWriter, FileError, mirror};
use serde::{Deserialize, Serialize};

mirror! {
    enum EditV1 for Edit {
        SetProperties(properties: Properties),
        Pin(vertex: u32),
        MovePin(vertex: u32, to: Vector),
        Unpin(vertex: u32),
        SetPositions(positions: Vec<Vector>),
        SetVelocity(velocity: Vector),
        Transform(by: Pose),
        ApplyForce(force: Vector),
        ApplyImpulse(impulse: Vector),
        ApplyImpulseAt(vertex: u32, impulse: Vector),
        FollowBones(bones: Vec<Pose>),
        SnapToBones(bones: Vec<Pose>),
        Wake,
        SetVelocities(velocities: Vec<Vector>),
        Cut(vertices: Vec<u32>),
    }
}

#[derive(Serialize, Deserialize)]
struct DescV1 {
    shape: u32,
    pose: V1<Pose>,
    velocity: V1<Vector>,
    properties: V1<Properties>,
    pins: Vec<u32>,
    skin: V1<Option<Skin>>,
    name: Option<String>,
}

pub fn write(command: &Command, mut file: CommandWriter<'_>) -> Result<(), FileError> {
    match command {
        Command::Add(desc) => {
            let SoftDesc { shape, pose, velocity, properties, pins, skin, cosmetic: _, name } = &**desc;
            let (shape, pose, velocity, properties) =
                (file.asset(shape), pose.store(), velocity.store(), properties.store());
            let desc = DescV1 {
                shape,
                pose,
                velocity,
                properties,
                pins: pins.clone(),
                skin: skin.store(),
                name: name.as_deref().map(String::from),
            };
            file.write(TAG, 0, 1, &desc)
        }
        Command::Remove(soft) => file.write(TAG, 1, 1, soft),
        Command::Edit(soft, edit) => file.write(TAG, 2, 1, &(soft, edit.store())),
        Command::AddAttachment(desc) => file.write(TAG, 3, 1, &desc.store()),
        Command::RemoveAttachment(attachment) => file.write(TAG, 4, 1, attachment),
        Command::MoveAnchor(attachment, to) => file.write(TAG, 5, 1, &(attachment, to.store())),
    }
}

pub fn read(mut file: CommandReader<'_, '_>) -> Result<Command, FileError> {
    let arguments = file.arguments(1)?;
    Ok(match file.operation() {
        0 => {
            let DescV1 { shape, pose, velocity, properties, pins, skin, name } = arguments.decode()?;
            let (shape, pose, velocity) = (file.asset(shape)?, Pose::restore(pose), velocity.into());
            let (properties, skin) = (Properties::restore(properties), Stored::restore(skin));
            Command::Add(Box::new(SoftDesc {
                shape,
                pose,
                velocity,
                properties,
                pins,
                skin,
                cosmetic: false,
                name: name.map(Into::into),
            }))
        }
        1 => Command::Remove(arguments.decode()?),
        2 => arguments.decode().map(|(soft, edit): (SoftId, EditV1)| Command::Edit(soft, Edit::restore(edit)))?,
        3 => Command::AddAttachment(AttachmentDesc::restore(arguments.decode()?)),
        4 => Command::RemoveAttachment(arguments.decode()?),
        5 => arguments.decode().map(|(id, to): (AttachmentId, V1<Vector>)| Command::MoveAnchor(id, to.into()))?,
        _ => return Err(file.unsupported()),
    })
}
