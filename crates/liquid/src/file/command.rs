//! Commands in replays. An operation keeps its number for good.

use super::TAG;
use super::values::{PropertiesV1, RegionV1, load_regions, store_regions};
use crate::{Command, Edit, Emitter, LiquidDesc, Region};
use heft3d_math::Vector;
use heft3d_replay::internal::{Stored, V1};
use heft3d_replay::{CommandReader, CommandWriter, FileError};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct DescV1 {
    spacing: f64,
    properties: PropertiesV1,
    fills: Vec<RegionV1>,
    velocity: V1<Vector>,
    emitters: V1<Vec<Emitter>>,
    drains: Vec<RegionV1>,
    name: Option<String>,
}

#[derive(Serialize, Deserialize)]
enum EditV1 {
    SetProperties(Box<PropertiesV1>),
    Fill(RegionV1, V1<Vector>),
    Scoop(RegionV1),
    AddVelocity(RegionV1, V1<Vector>),
    SetEmitters(V1<Vec<Emitter>>),
    SetDrains(Vec<RegionV1>),
    Wake,
}

pub fn write(command: &Command, mut file: CommandWriter<'_>) -> Result<(), FileError> {
    let mut store = |regions: &[Region]| store_regions(regions, &mut |shape| file.asset(shape));
    let (id, edit) = match command {
        Command::Add(desc) => {
            let LiquidDesc { spacing, properties, fills, velocity, emitters, drains, cosmetic: _, name } = &**desc;
            let desc = DescV1 {
                spacing: *spacing,
                properties: PropertiesV1::of(properties),
                fills: store(fills),
                velocity: velocity.store(),
                emitters: emitters.store(),
                drains: store(drains),
                name: name.as_deref().map(String::from),
            };
            return file.write(TAG, 0, 1, &desc);
        }
        Command::Remove(id) => return file.write(TAG, 1, 1, id),
        Command::Edit(id, edit) => (id, edit),
    };
    let mut one = |region: &Region| store(std::slice::from_ref(region))[0];
    let edit = match edit {
        Edit::SetProperties(properties) => EditV1::SetProperties(Box::new(PropertiesV1::of(properties))),
        Edit::Fill(region, velocity) => EditV1::Fill(one(region), velocity.store()),
        Edit::Scoop(region) => EditV1::Scoop(one(region)),
        Edit::AddVelocity(region, change) => EditV1::AddVelocity(one(region), change.store()),
        Edit::SetEmitters(emitters) => EditV1::SetEmitters(emitters.store()),
        Edit::SetDrains(drains) => EditV1::SetDrains(store(drains)),
        Edit::Wake => EditV1::Wake,
    };
    file.write(TAG, 2, 1, &(id, edit))
}

pub fn read(mut file: CommandReader<'_, '_>) -> Result<Command, FileError> {
    let (arguments, operation, unsupported) = (file.arguments(1)?, file.operation(), file.unsupported());
    let mut load = |regions: &[RegionV1]| load_regions(regions, &mut |number| file.asset(number));
    let (id, edit) = match operation {
        0 => {
            let DescV1 { spacing, properties, fills, velocity, emitters, drains, name } = arguments.decode()?;
            let (properties, fills, drains) = (properties.load()?, load(&fills)?, load(&drains)?);
            let (velocity, emitters) = (velocity.into(), Stored::restore(emitters));
            let desc = LiquidDesc {
                spacing,
                properties,
                fills,
                velocity,
                emitters,
                drains,
                cosmetic: false,
                name: name.map(Into::into),
            };
            return Ok(Command::Add(Box::new(desc)));
        }
        1 => return Ok(Command::Remove(arguments.decode()?)),
        2 => arguments.decode()?,
        _ => return Err(unsupported),
    };
    let mut one = |region: RegionV1| load(&[region]).map(|mut regions| regions.remove(0));
    let edit = match edit {
        EditV1::SetProperties(properties) => Edit::SetProperties(properties.load()?),
        EditV1::Fill(region, velocity) => Edit::Fill(one(region)?, velocity.into()),
        EditV1::Scoop(region) => Edit::Scoop(one(region)?),
        EditV1::AddVelocity(region, change) => Edit::AddVelocity(one(region)?, change.into()),
        EditV1::SetEmitters(emitters) => Edit::SetEmitters(Stored::restore(emitters)),
        EditV1::SetDrains(drains) => Edit::SetDrains(load(&drains)?),
        EditV1::Wake => Edit::Wake,
    };
    Ok(Command::Edit(id, edit))
}
