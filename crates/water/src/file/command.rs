//! Commands in replays. An operation keeps its number for good.

use super::TAG;
use crate::{
    Command, ConduitDesc, Edge, Edit, Form, Properties, Rectangle, Sea, Shallow, Side, Vessel, WaterDesc, Wave,
};
use heft3d_coupling::Liquid;
use heft3d_coupling::internal::LiquidV1;
use heft3d_math::{Pose, Vector};
use heft3d_replay::internal::{Stored, V1};
use heft3d_replay::{CommandReader, CommandWriter, FileError, mirror};

mirror!(enum FormV1 for Form { Sea(sea: Sea), Shallow(shallow: Shallow), Vessel(vessel: Vessel) });
mirror! {
    enum EditV1 for Edit {
        SetPose(pose: Pose),
        SetFilter(layers: u64, mask: u64),
        SetTemperature(kelvin: f64),
        Pour(point: Vector, radius: f64, volume: f64),
        DrawOff(point: Vector, radius: f64, volume: f64),
        SetCurrent(current: [f64; 2]),
        SetWaves(waves: Vec<Wave>),
        SetProperties(properties: Properties),
        SetEdge(side: Side, edge: Edge),
        Flood(point: Vector, level: f64),
        SetBed(heights: Rectangle<f32>),
        SetRoughness(values: Rectangle<f32>),
        SetWalls(walls: Rectangle<bool>),
        SetDepths(depths: Rectangle<f32>),
        SetFlows(flows: Rectangle<[f32; 2]>),
    }
}

type DescV1 = (FormV1, V1<Pose>, LiquidV1, u64, u64);

pub fn write(command: &Command, file: CommandWriter<'_>) -> Result<(), FileError> {
    match command {
        Command::Add(desc) => {
            let WaterDesc { form, pose, liquid, layers, mask } = &**desc;
            file.write(TAG, 0, 1, &(form.store(), pose.store(), LiquidV1::of(liquid), layers, mask))
        }
        Command::Remove(water) => file.write(TAG, 1, 1, water),
        Command::SetLiquid(water, liquid) => file.write(TAG, 2, 1, &(water, LiquidV1::of(liquid))),
        Command::Edit(water, edit) => file.write(TAG, 3, 1, &(water, edit.store())),
        Command::AddConduit(desc) => file.write(TAG, 4, 1, &desc.store()),
        Command::SetConduit(conduit, desc) => file.write(TAG, 5, 1, &(conduit, desc.store())),
        Command::RemoveConduit(conduit) => file.write(TAG, 6, 1, conduit),
    }
}

pub fn read(file: CommandReader<'_, '_>) -> Result<Command, FileError> {
    let arguments = file.arguments(1)?;
    let liquid = |stored: LiquidV1| -> Result<Liquid, FileError> {
        stored.into_liquid().map_err(|cause| arguments.invalid(cause))
    };
    Ok(match file.operation() {
        0 => {
            let (form, pose, stored, layers, mask): DescV1 = arguments.decode()?;
            Command::Add(Box::new(WaterDesc {
                form: Form::restore(form),
                pose: Pose::restore(pose),
                liquid: liquid(stored)?,
                layers,
                mask,
            }))
        }
        1 => Command::Remove(arguments.decode()?),
        2 => arguments.decode().and_then(|(water, stored)| Ok(Command::SetLiquid(water, liquid(stored)?)))?,
        3 => arguments.decode().map(|(water, edit)| Command::Edit(water, Edit::restore(edit)))?,
        4 => Command::AddConduit(ConduitDesc::restore(arguments.decode()?)),
        5 => arguments.decode().map(|(conduit, desc)| Command::SetConduit(conduit, ConduitDesc::restore(desc)))?,
        6 => Command::RemoveConduit(arguments.decode()?),
        _ => return Err(file.unsupported()),
    })
}
