//! Heat in saves and replays. An operation keeps its number for good.

mod part;
mod values;

use crate::stock::Stock;
use crate::thermal::Kept;
use crate::{Budget, Command, Event, Fire, HeatSettings, SourceDesc, Thermal};
use heft3d_geometry::Shape;
use heft3d_materials::Material;
use heft3d_math::check::{self, between};
use heft3d_replay::internal::{Stored, V1};
use heft3d_replay::{CommandReader, CommandWriter, FileError, Inspection, Reader, Writer};
use heft3d_sibling::internal::{Sibling, SiblingFile};
use heft3d_state::{Roster, with_strict_floats};
use part::{PartV1, Past};
use serde::{Deserialize, Serialize};
use values::{Assets, Named, SolidV1};

const TAG: &str = Thermal::NAME;

type Fault = Box<dyn std::error::Error>;

macro_rules! assets {
    ($($reader:ty),*) => {$(
        impl Assets for $reader {
            fn shape(&mut self, number: u32) -> Result<Shape, FileError> {
                self.asset(number)
            }

            fn material(&mut self, number: u32) -> Result<Material, FileError> {
                self.asset(number)
            }
        }
    )*};
}
assets!(Reader<'_, '_>, CommandReader<'_, '_>);

/// Numbers an asset in either kind of writer.
macro_rules! numbering {
    ($file:ident) => {
        &mut |named| match named {
            Named::Shape(shape) => $file.asset(shape),
            Named::Material(material) => $file.asset(material),
        }
    };
}

#[derive(Serialize, Deserialize)]
struct ModelV1<N = u32> {
    settings: V1<HeatSettings>,
    owed: f64,
    ticks: u64,
    solids: Roster<Option<SolidV1<N>>>,
    sources: Roster<V1<SourceDesc>>,
    parts: Roster<PartV1<N>>,
    fires: V1<Vec<Fire>>,
    budget: V1<Budget>,
    /// Those that wait for the next step.
    events: V1<Vec<Event>>,
}

impl Kept {
    fn model<N>(&self, name: &mut dyn FnMut(Named<'_>) -> N) -> ModelV1<N> {
        let Stock {
            is_used: _,
            settings,
            owed,
            ticks,
            sources,
            slots,
            parts,
            index: _,
            awake: _,
            fires,
            budget,
            events,
        } = &self.stock;
        ModelV1 {
            settings: settings.store(),
            owed: *owed,
            ticks: *ticks,
            solids: self.solids.list().roster(|_, desc| desc.as_ref().map(|desc| SolidV1::of(desc, name))),
            sources: sources.roster(|_, source| source.store()),
            parts: slots.roster(|slot, _| PartV1::of(&parts[slot as usize], name)),
            fires: fires.store(),
            budget: budget.store(),
            events: events.waiting().iter().map(Event::store).collect(),
        }
    }

    fn load(model: ModelV1, pasts: Vec<Past>, file: &mut Reader<'_, '_>) -> Result<Self, Fault> {
        let (mut kept, settings) = (Self::default(), HeatSettings::restore(model.settings));
        settings.check().and(between("time owed", model.owed, 0.0, 1.0)).and(between(
            "ticks",
            model.ticks as f64,
            0.0,
            1e18,
        ))?;
        *kept.solids.list_mut() = model.solids.into_arena(|_, solid| {
            let desc = solid.ok_or("a solid is empty")?.load(file)?;
            desc.check().map(|()| Some(desc)).map_err(Fault::from)
        })?;
        let stock = &mut kept.stock;
        (stock.is_used, stock.settings, stock.owed, stock.ticks) = (true, settings, model.owed, model.ticks);
        stock.sources = model.sources.into_arena(|_, source| {
            let source = SourceDesc::restore(source);
            source.check().map(|()| source).map_err(Fault::from)
        })?;
        stock.parts.grow(model.parts.slots().0.len());
        let mut lost = Vec::new();
        stock.slots = model.parts.into_arena(|slot, part| {
            match part.load(file) {
                Ok(part) => *stock.parts[slot as usize] = part,
                Err(cause) => {
                    file.lose("the heat of a part", *cause.downcast()?)?;
                    lost.push(slot);
                }
            }
            Ok::<_, Fault>(true)
        })?;
        let mut pasts = stock.slots.indices().zip(pasts).filter(|(slot, _)| lost.binary_search(slot).is_err());
        pasts.try_for_each(|(slot, past)| past.recall(&mut stock.parts[slot as usize]))?;
        drop(pasts);
        lost.into_iter().for_each(|slot| _ = stock.slots.remove(slot));
        stock.index.extend(stock.slots.indices().map(|slot| (stock.parts[slot as usize].target, slot)));
        stock.index.sort_unstable();
        if !stock.index.is_sorted_by(|a, b| a.0 < b.0) {
            return Err("two parts have one target".into());
        }
        stock.awake.extend(stock.index.iter().filter(|entry| stock.parts[entry.1 as usize].calm.is_some()));
        (*stock.fires, stock.budget) = (Vec::restore(model.fires), Budget::restore(model.budget));
        stock.fires.iter().try_for_each(check_fire)?;
        model.events.into_iter().for_each(|event| stock.events.push(Event::restore(event)));
        Ok(kept)
    }
}

fn check_fire(fire: &Fire) -> Result<(), check::BadNumber> {
    let jet = fire.ceiling.iter().flat_map(|jet| [jet.point, jet.normal]);
    [fire.base, fire.tip, fire.up]
        .into_iter()
        .chain(jet)
        .try_for_each(|it| check::vector("a fire's place", &it, 1e18))?;
    let mut sizes = fire.foot.iter().map(|axis| axis.norm()).chain([(fire.tip - fire.base).dot(&fire.up)]);
    sizes.try_for_each(|size| between("a fire's size", size, 1e-9, 1e18))?;
    [fire.power, fire.radiant_power, fire.soot, fire.glare]
        .into_iter()
        .try_for_each(|it| between("a fire's power", it, 0.0, 1e40))
}

impl SiblingFile for Thermal {
    fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
        if self.is_unused() {
            return Ok(());
        }
        let (model, stock) = (self.kept.model(numbering!(file)), &self.kept.stock);
        file.model(TAG, 1, &model)?;
        file.count("warm parts", stock.awake.len() as u64);
        file.history(
            TAG,
            &stock.slots.indices().map(|slot| Past::of(&stock.parts[slot as usize].view)).collect::<Vec<_>>(),
        )
    }

    fn read(file: &mut Reader<'_, '_>) -> Result<Self, FileError> {
        let mut thermal = Self::default();
        let Some(section) = file.model(TAG, 1)? else { return Ok(thermal) };
        let (model, pasts) = (section.decode()?, file.history(TAG).map(|history| history.decode()).transpose()?);
        let blame =
            |cause: Fault| cause.downcast().map_or_else(|cause| section.invalid(cause), |of_an_asset| *of_an_asset);
        match with_strict_floats(|| Kept::load(model, pasts.unwrap_or_default(), file).map_err(blame)) {
            Ok(kept) => thermal.kept = kept,
            Err(cause) => file.lose("all heat, with its solids, sources and settings,", cause)?,
        }
        Ok(thermal)
    }

    fn write_command(command: &Command, mut file: CommandWriter<'_>) -> Result<(), FileError> {
        match command {
            Command::SetHeatSettings(settings) => file.write(TAG, 0, 1, &settings.store()),
            Command::Edit(target, edit) => file.write(TAG, 1, 1, &(target.store(), edit.store())),
            Command::MakeOf(target, material) => {
                let material = file.asset(material);
                file.write(TAG, 2, 1, &(target.store(), material))
            }
            Command::AddSource(desc) => file.write(TAG, 3, 1, &desc.store()),
            Command::SetSource(source, desc) => file.write(TAG, 4, 1, &(source, desc.store())),
            Command::RemoveSource(source) => file.write(TAG, 5, 1, source),
            Command::AddSolid(desc) => {
                let solid = SolidV1::of(desc, numbering!(file));
                file.write(TAG, 6, 1, &solid)
            }
            Command::MoveSolid(solid, pose) => file.write(TAG, 7, 1, &(solid, pose.store())),
            Command::RemoveSolid(solid) => file.write(TAG, 8, 1, solid),
        }
    }

    fn read_command(mut file: CommandReader<'_, '_>) -> Result<Command, FileError> {
        let arguments = file.arguments(1)?;
        Ok(match file.operation() {
            0 => Command::SetHeatSettings(Stored::restore(arguments.decode()?)),
            1 => arguments
                .decode()
                .map(|(target, edit)| Command::Edit(Stored::restore(target), Stored::restore(edit)))?,
            2 => arguments
                .decode()
                .and_then(|(target, number)| Ok(Command::MakeOf(Stored::restore(target), file.asset(number)?)))?,
            3 => Command::AddSource(Stored::restore(arguments.decode()?)),
            4 => arguments.decode().map(|(source, desc)| Command::SetSource(source, Stored::restore(desc)))?,
            5 => Command::RemoveSource(arguments.decode()?),
            6 => Command::AddSolid(Box::new(arguments.decode::<SolidV1>()?.load(&mut file)?)),
            7 => arguments.decode().map(|(solid, pose)| Command::MoveSolid(solid, Stored::restore(pose)))?,
            8 => Command::RemoveSolid(arguments.decode()?),
            _ => return Err(file.unsupported()),
        })
    }

    fn inspect(&self, out: &mut Inspection) {
        if self.is_unused() {
            return;
        }
        let ModelV1 { settings, owed, ticks, solids, sources, parts, fires, budget, events } =
            self.kept.model(&mut |named| match named {
                Named::Shape(shape) => shape.content_hash(),
                Named::Material(material) => heft3d_materials::internal::digest(material),
            });
        out.model(TAG, "clock", None, &(settings, owed, ticks));
        out.model(TAG, "solids", None, &solids);
        out.model(TAG, "sources", None, &sources);
        out.model(TAG, "fires", None, &fires);
        out.model(TAG, "books", None, &(parts.slots(), budget, events));
        for (slot, stored) in parts.objects() {
            let part = &self.kept.stock.parts[slot as usize];
            out.model(TAG, format!("{:?}", part.target), None, stored);
            out.history(TAG, format!("{:?}", part.target), &Past::of(&part.view));
        }
    }
}
