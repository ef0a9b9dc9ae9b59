//! Voxels in saves and replays. These types never change: a new field needs a new version.

use crate::block::{At, Block};
use crate::chunk::{CELLS, Chunk};
use crate::grid::{Built, Grid};
use crate::limits::{CHUNK, MAX_CHUNKS, MAX_INDEX};
use crate::{Cell, Cells, Command, Edit, Event, EventKind, Grids, Properties, VoxelsDesc, VoxelsId};
use heft3d_math::check::{self, BadNumber};
use heft3d_replay::{CommandReader, CommandWriter, FileError, Inspection, Reader, Writer};
use heft3d_rigid::internal::file::{Convert, KindV1, PoseV1, SurfaceV1, Triple};
use heft3d_rigid::internal::{Rider, RiderFile, digest_of_material, inspect_roster};
use heft3d_rigid::{BodyId, ColliderId, Material, RigidWorld};
use heft3d_state::{Digest, Roster, with_strict_floats};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

const TAG: &str = Grids::NAME;

type Fault = Box<dyn std::error::Error>;

/// Each chunk that holds anything, as runs of equal cells with x changing fastest and y slowest.
///
/// A cell is its fill, its material and then its payload, from the lowest bit.
#[derive(Serialize, Deserialize)]
struct CellsV1(Vec<(At, Vec<(u16, u32)>)>);

impl CellsV1 {
    fn of(cells: &Cells) -> Self {
        let runs = |chunk: &Chunk| {
            let all: Vec<u32> = Chunk::WHOLE.places().map(|at| chunk.get(at).to_bits()).collect();
            all.chunk_by(|a, b| a == b).map(|run| (run.len() as u16, run[0])).collect()
        };
        Self(cells.chunks.iter().map(|(at, chunk)| (at, runs(chunk))).collect())
    }

    fn load(self) -> Result<Cells, BadNumber> {
        check::between("number of chunks", self.0.len() as f64, 0.0, MAX_CHUNKS as f64)?;
        // Chunks that are alike share their memory again.
        let (mut cells, mut known) = (Cells::default(), BTreeMap::new());
        for (at, runs) in self.0 {
            Block::checked([at; 2], MAX_INDEX / CHUNK)?;
            let count: f64 = runs.iter().map(|&(length, _)| f64::from(length)).sum();
            check::between("number of cells in a chunk", count, CELLS as f64, CELLS as f64)?;
            let chunk = known.entry(runs).or_insert_with_key(|runs| {
                let (mut chunk, each) =
                    (Chunk::default(), runs.iter().flat_map(|&(n, bits)| (0..n).map(move |_| bits)));
                Chunk::WHOLE.places().zip(each).for_each(|(at, bits)| _ = chunk.set(at, Cell::from_bits(bits)));
                Arc::new(chunk)
            });
            cells.put(at, Some(Arc::clone(chunk)));
        }
        Ok(cells)
    }
}

/// In a file, `M` is the number of an asset.
#[derive(Serialize, Deserialize)]
struct PropertiesV1<M = u32> {
    cell_size: f64,
    anchors: Vec<[At; 2]>,
    least_fragment: u32,
    materials: Vec<M>,
    density: f64,
    surface: SurfaceV1,
    layers: u64,
    mask: u64,
    report_contacts: bool,
    hit_threshold: Option<f64>,
    user_data: u64,
}

impl<M> PropertiesV1<M> {
    fn of(properties: &Properties, number: impl FnMut(&Material) -> M) -> Self {
        let &Properties {
            cell_size,
            ref anchors,
            least_fragment,
            ref materials,
            density,
            surface,
            layers,
            mask,
            report_contacts,
            hit_threshold,
            user_data,
        } = properties;
        let (anchors, materials, surface) =
            (anchors.clone(), materials.iter().map(number).collect(), surface.convert());
        Self {
            cell_size,
            anchors,
            least_fragment,
            materials,
            density,
            surface,
            layers,
            mask,
            report_contacts,
            hit_threshold,
            user_data,
        }
    }

    fn load(self, material: impl FnMut(M) -> Result<Material, FileError>) -> Result<Properties, FileError> {
        let Self { cell_size, anchors, least_fragment, materials, density, surface, layers, mask, .. } = self;
        Ok(Properties {
            cell_size,
            anchors,
            least_fragment,
            materials: materials.into_iter().map(material).collect::<Result<_, _>>()?,
            density,
            surface: surface.convert(),
            layers,
            mask,
            report_contacts: self.report_contacts,
            hit_threshold: self.hit_threshold,
            user_data: self.user_data,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct GridV1 {
    body: BodyId,
    /// Its place in the list of them.
    properties: u32,
    cells: CellsV1,
    /// That of each chunk.
    colliders: Vec<ColliderId>,
    origin: At,
    unsettled: Vec<At>,
}

impl GridV1 {
    fn of(Grid { body, properties: _, cells, origin, unsettled, built }: &Grid, properties: u32) -> Self {
        let colliders = built.iter().map(|(_, built)| built.collider).collect();
        Self {
            body: *body,
            properties,
            cells: CellsV1::of(cells),
            colliders,
            origin: *origin,
            unsettled: unsettled.clone(),
        }
    }

    fn load(self, all: &[Arc<Properties>]) -> Result<Grid, Fault> {
        let Self { body, properties, cells, colliders, origin, unsettled } = self;
        let (properties, cells) =
            (all.get(properties as usize).ok_or("a grid's properties are missing")?, cells.load()?);
        properties.check_cells(&cells)?;
        Block::checked([origin; 2], properties.reach())?;
        unsettled.iter().try_for_each(|&at| Block::checked([at; 2], MAX_INDEX / CHUNK).map(drop))?;
        check::between(
            "number of colliders",
            colliders.len() as f64,
            cells.chunks.len() as f64,
            cells.chunks.len() as f64,
        )?;
        let mut grid = Grid { body, unsettled, ..Grid::new(Arc::clone(properties), cells.clone(), origin) };
        for ((at, _), collider) in cells.chunks.iter().zip(colliders) {
            let built = grid.build(at)?.map(|(_, built)| Arc::new(Built { collider, ..built }));
            grid.built.replace(at, built);
        }
        Ok(grid)
    }
}

#[derive(Serialize, Deserialize)]
enum EventKindV1 {
    BrokeOff { fragment: VoxelsId, body: BodyId, cells: CellsV1 },
    Crumbled { pose: PoseV1, cells: CellsV1 },
    Emptied,
}

#[derive(Serialize, Deserialize)]
struct EventV1(u64, VoxelsId, EventKindV1);

impl EventV1 {
    fn of(&Event { step, voxels, ref kind }: &Event) -> Self {
        let kind = match *kind {
            EventKind::BrokeOff { fragment, body, ref cells } => {
                EventKindV1::BrokeOff { fragment, body, cells: CellsV1::of(cells) }
            }
            EventKind::Crumbled { pose, ref cells } => {
                EventKindV1::Crumbled { pose: pose.into(), cells: CellsV1::of(cells) }
            }
            EventKind::Emptied => EventKindV1::Emptied,
        };
        Self(step, voxels, kind)
    }

    fn load(self) -> Result<Event, BadNumber> {
        let kind = match self.2 {
            EventKindV1::BrokeOff { fragment, body, cells } => {
                EventKind::BrokeOff { fragment, body, cells: cells.load()? }
            }
            EventKindV1::Crumbled { pose, cells } => EventKind::Crumbled { pose: pose.into(), cells: cells.load()? },
            EventKindV1::Emptied => EventKind::Emptied,
        };
        Ok(Event { step: self.0, voxels: self.1, kind })
    }
}

#[derive(Serialize, Deserialize)]
struct ModelV1<M = u32> {
    /// Each once, as a grid's fragments share its own.
    properties: Vec<PropertiesV1<M>>,
    grids: Roster<GridV1>,
    events: Vec<EventV1>,
}

#[derive(Serialize, Deserialize)]
struct DescV1 {
    cells: CellsV1,
    properties: PropertiesV1,
    kind: KindV1,
    pose: PoseV1,
    name: Option<String>,
}

impl Grids {
    fn model<M>(&self, mut number: impl FnMut(&Material) -> M) -> ModelV1<M> {
        let (mut properties, mut places) = (Vec::new(), BTreeMap::new());
        let grids = self.all.roster(|_, grid| {
            let place = places.entry(grid.properties.digest()).or_insert_with(|| {
                properties.push(PropertiesV1::of(&grid.properties, &mut number));
                properties.len() as u32 - 1
            });
            GridV1::of(grid, *place)
        });
        ModelV1 { properties, grids, events: self.events.iter().map(EventV1::of).collect() }
    }

    fn load(
        properties: &[Arc<Properties>],
        (grids, events): (Roster<GridV1>, Vec<EventV1>),
        rigid: &RigidWorld,
    ) -> Result<Self, Fault> {
        properties.iter().try_for_each(|properties| properties.check())?;
        let all = grids.into_arena(|_, grid| grid.load(properties))?;
        let events = events.into_iter().map(EventV1::load).collect::<Result<_, _>>()?;
        let mut loaded = Self { all, events, ..Self::default() };
        for index in loaded.all.indices().collect::<Vec<_>>() {
            let body = loaded.all[index].body;
            if loaded.of_body(body).is_some() {
                return Err("two grids have one body".into());
            }
            // A body that has lost its shapes is left out of a load, and so is its grid.
            if rigid.body(body).is_err() {
                loaded.all.remove(index);
                continue;
            }
            loaded.owners.note(body, index);
            loaded.unsettled.push(index);
        }
        Ok(loaded)
    }
}

impl RiderFile for Grids {
    fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
        let model = self.model(|material| file.asset(material));
        file.count("voxel grids", self.all.len().into());
        file.model(TAG, 1, &model)
    }

    fn read(file: &mut Reader<'_, '_>, rigid: &RigidWorld) -> Result<Self, FileError> {
        let Some(section) = file.model(TAG, 1)? else { return Ok(Self::default()) };
        let ModelV1::<u32> { properties, grids, events } = section.decode()?;
        let load = |stored: PropertiesV1| stored.load(|number| file.asset(number)).map(Arc::new);
        let properties = match properties.into_iter().map(load).collect::<Result<Vec<_>, _>>() {
            Ok(properties) => properties,
            Err(cause) => return file.lose("every voxel grid, but for its body,", cause).map(|()| Self::default()),
        };
        with_strict_floats(|| Self::load(&properties, (grids, events), rigid).map_err(|cause| section.invalid(cause)))
    }

    fn write_command(command: &Command, mut file: CommandWriter<'_>) -> Result<(), FileError> {
        match command {
            Command::Add(desc) => {
                let VoxelsDesc { cells, properties, kind, pose, name } = &**desc;
                let (cells, properties) = (CellsV1::of(cells), PropertiesV1::of(properties, |it| file.asset(it)));
                let (kind, pose, name) = ((*kind).convert(), (*pose).into(), name.clone().convert());
                file.write(TAG, 0, 1, &DescV1 { cells, properties, kind, pose, name })
            }
            Command::Remove(id) => file.write(TAG, 1, 1, id),
            Command::Edit(id, Edit::Fill { low, high, cell }) => {
                file.write(TAG, 2, 1, &(id, low, high, cell.to_bits()))
            }
            Command::Edit(id, Edit::Carve { centre, radius }) => {
                file.write(TAG, 3, 1, &(id, Triple::from(*centre), radius))
            }
            Command::Edit(id, Edit::Paste(cells)) => file.write(TAG, 4, 1, &(id, CellsV1::of(cells))),
        }
    }

    fn read_command(mut file: CommandReader<'_, '_>) -> Result<Command, FileError> {
        let (arguments, load) =
            (file.arguments(1)?, |cells: CellsV1| cells.load().map_err(|it| FileError::invalid(TAG, it)));
        Ok(match file.operation() {
            0 => {
                let DescV1 { cells, properties, kind, pose, name } = arguments.decode()?;
                let (cells, properties) = (load(cells)?, properties.load(|number| file.asset(number))?);
                Command::Add(
                    VoxelsDesc { cells, properties, kind: kind.convert(), pose: pose.into(), name: name.convert() }
                        .into(),
                )
            }
            1 => Command::Remove(arguments.decode()?),
            2 => {
                let (id, low, high, cell) = arguments.decode()?;
                Command::Edit(id, Edit::Fill { low, high, cell: Cell::from_bits(cell) })
            }
            3 => {
                let (id, centre, radius): (_, Triple, _) = arguments.decode()?;
                Command::Edit(id, Edit::Carve { centre: centre.into(), radius })
            }
            4 => {
                let (id, cells) = arguments.decode()?;
                Command::Edit(id, Edit::Paste(load(cells)?))
            }
            _ => return Err(file.unsupported()),
        })
    }

    fn inspect(&self, inspection: &mut Inspection) {
        if !self.is_unused() {
            let ModelV1 { properties, grids, events } = self.model(digest_of_material);
            inspection.model(TAG, "properties", None, &properties);
            inspection.model(TAG, "waiting events", None, &events);
            inspect_roster(inspection, &grids, |index| -> VoxelsId { self.all.id(index) });
        }
    }
}
