//! Liquids in saves and replays. The stored types never change.

mod command;
mod values;

use crate::batch::Batch;
use crate::limits::{MAX_LIQUIDS, MAX_PARTICLES, MAX_SPEED};
use crate::stock::Stock;
use crate::vigil::Vigil;
use crate::{Command, Emitter, Event, LiquidDesc, LiquidId, Liquids, Region};
use heft3d_geometry::Shape;
use heft3d_math::Vector;
use heft3d_math::check::{self, MAX_COORDINATE};
use heft3d_math::lanes::Vec3;
use heft3d_replay::internal::{Stored, V1};
use heft3d_replay::{CommandReader, CommandWriter, FileError, Inspection, Reader, Writer, mirror};
use heft3d_sibling::internal::{Origin, Sibling, SiblingFile};
use heft3d_state::{Roster, with_strict_floats};
use serde::{Deserialize, Serialize};
use values::{EmitterV1, PropertiesV1, RegionV1, load_regions, store_regions};

const TAG: &str = Liquids::NAME;

type Fault = Box<dyn std::error::Error>;

mirror!(struct VigilV1 for Vigil { digest: Option<u64>, gravity: Vector, places: Vec<Vector> });

#[derive(Serialize, Deserialize)]
struct BatchV1<S> {
    name: Option<String>,
    spacing: f64,
    properties: PropertiesV1,
    particles: Vec<(V1<Vector>, V1<Vec3>)>,
    fresh: u32,
    /// Each with the share of a slice that is due.
    emitters: Vec<(EmitterV1, f64)>,
    drains: Vec<RegionV1<S>>,
    asleep: bool,
    compression: f32,
}

#[derive(Serialize, Deserialize)]
struct Past {
    stiffness: f64,
    still: f32,
    vigil: VigilV1,
}

impl Past {
    fn of(batch: &Batch) -> Self {
        Self { stiffness: batch.stiffness, still: batch.still, vigil: batch.vigil.store() }
    }
}

impl<S> BatchV1<S> {
    fn of(batch: &Batch, number: &mut impl FnMut(&Shape) -> S) -> Self {
        let Batch {
            name,
            spacing,
            properties,
            positions,
            velocities,
            fresh,
            nozzles,
            drains,
            asleep,
            compression,
            stiffness: _,
            still: _,
            vigil: _,
            extent: _,
        } = batch;
        Self {
            name: name.as_deref().map(String::from),
            spacing: *spacing,
            properties: PropertiesV1::of(properties),
            particles: positions.iter().zip(velocities).map(|(at, velocity)| (at.store(), velocity.store())).collect(),
            fresh: *fresh,
            emitters: nozzles.iter().map(|nozzle| (nozzle.emitter.store(), nozzle.due)).collect(),
            drains: store_regions(drains, number),
            asleep: *asleep,
            compression: *compression,
        }
    }

    fn load(self, drains: Vec<Region>, past: Option<Past>, room: u32) -> Result<Batch, Fault> {
        let Self { name, spacing, properties, particles, fresh, emitters, drains: _, asleep, compression } = self;
        let (emitters, dues): (_, Vec<_>) = emitters.into_iter().map(|(it, due)| (Emitter::restore(it), due)).unzip();
        let (properties, blank) = (properties.load()?, LiquidDesc::new(Default::default(), spacing));
        let mut batch =
            Batch::new(&LiquidDesc { properties, emitters, drains, name: name.map(Into::into), ..blank }, 0)?;
        for (nozzle, due) in batch.nozzles.iter_mut().zip(dues) {
            nozzle.due = check::between("an emitter's progress", due, 0.0, 1.0).map(|()| due)?;
        }
        check::between("the number of particles", particles.len() as f64, fresh.into(), room.into())?;
        check::between("compression", compression.into(), 0.0, 1e3)?;
        for (position, velocity) in particles.into_iter().map(|(at, velocity)| (at.into(), Vec3::from(velocity))) {
            check::vector("position", &position, MAX_COORDINATE)?;
            check::vector("velocity", &velocity.widen(), 2.0 * MAX_SPEED)?;
            batch.positions.push(position);
            batch.velocities.push(velocity);
        }
        (batch.fresh, batch.asleep, batch.compression) = (fresh, asleep, compression);
        if let Some(Past { stiffness, still, vigil }) = past {
            check::between("stiffness", stiffness, 0.0, 1e30).and(check::between("still", still.into(), 0.0, 1e30))?;
            (batch.stiffness, batch.still, batch.vigil) = (stiffness, still, Vigil::restore(vigil));
        }
        batch.measure();
        Ok(batch)
    }
}

#[derive(Serialize, Deserialize)]
struct ModelV1<S = u32> {
    liquids: Roster<BatchV1<S>>,
    /// Those that wait for the next step.
    events: V1<Vec<Event>>,
}

impl Stock {
    fn model<S>(&self, mut number: impl FnMut(&Shape) -> S) -> ModelV1<S> {
        ModelV1 {
            liquids: self.ids.roster(|index, _| BatchV1::of(&self[index], &mut number)),
            events: self.events.waiting().iter().map(Event::store).collect(),
        }
    }

    fn load(model: ModelV1, drains: Vec<Vec<Region>>, pasts: Vec<Past>) -> Result<Self, Fault> {
        let (mut stock, mut stored, mut room) = (Self::default(), Vec::new(), MAX_PARTICLES);
        // Only a slot whose generations have run out is not used again.
        let slots = model.liquids.slots().0.len() as f64;
        check::between("the number of liquids", slots, 0.0, 2.0 * f64::from(MAX_LIQUIDS))?;
        stock.ids = model.liquids.into_arena(|index, batch| {
            stored.push((index, batch));
            Ok::<_, Fault>(true)
        })?;
        stock.batches.grow(stock.ids.index_bound() as usize);
        let mut pasts = pasts.into_iter();
        for ((index, batch), drains) in stored.into_iter().zip(drains) {
            stock[index] = batch.load(drains, pasts.next(), room)?;
            room -= stock[index].len();
        }
        model.events.into_iter().for_each(|event| stock.events.push(Event::restore(event)));
        Ok(stock)
    }
}

impl SiblingFile for Liquids {
    fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
        let stock = &self.stock;
        if stock.is_unused() {
            return Ok(());
        }
        let model = stock.model(|shape| file.asset(shape));
        file.model(TAG, 1, &model)?;
        file.count("liquids", stock.ids.len().into());
        file.count("liquid particles", (MAX_PARTICLES - stock.room()).into());
        file.history(TAG, &stock.ids.indices().map(|index| Past::of(&stock[index])).collect::<Vec<_>>())
    }

    fn read(file: &mut Reader<'_, '_>) -> Result<Self, FileError> {
        let mut liquids = Self::default();
        liquids.origin = Origin::of_a_load();
        let Some(section) = file.model(TAG, 1)? else { return Ok(liquids) };
        let model: ModelV1 = section.decode()?;
        let pasts = file.history(TAG).map(|history| history.decode()).transpose()?.unwrap_or_default();
        let mut drains = Vec::new();
        for (_, batch) in model.liquids.objects() {
            let loaded = load_regions(&batch.drains, &mut |number| file.asset(number));
            drains.push(loaded.or_else(|cause| file.lose("a liquid's drains", cause).map(|()| Vec::new()))?);
        }
        liquids.stock = with_strict_floats(|| Stock::load(model, drains, pasts).map_err(|it| section.invalid(it)))?;
        Ok(liquids)
    }

    fn write_command(command: &Command, file: CommandWriter<'_>) -> Result<(), FileError> {
        command::write(command, file)
    }

    fn read_command(file: CommandReader<'_, '_>) -> Result<Command, FileError> {
        command::read(file)
    }

    fn inspect(&self, out: &mut Inspection) {
        if self.stock.is_unused() {
            return;
        }
        let ModelV1 { liquids, events } = self.stock.model(|shape| format!("{:016x}", shape.content_hash()));
        out.model(TAG, "ids", None, &liquids.slots());
        out.model(TAG, "events", None, &events);
        for (index, batch) in liquids.objects() {
            let id: LiquidId = self.stock.ids.id(index);
            out.model(TAG, format!("{id:?}"), batch.name.as_deref(), batch);
            out.history(TAG, format!("{id:?}"), &Past::of(&self.stock[index]));
        }
    }
}
