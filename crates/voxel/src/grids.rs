//! All of a world's grids, and how commands change them.

use crate::block::{At, Block, vector};
use crate::cells::{Change, in_grid};
use crate::grid::Grid;
use crate::limits::CHUNK;
use crate::news::{Cut, News};
use crate::{Cell, Command, Edit, Error, Event, EventKind, Outcome, VoxelsDesc, VoxelsId, VoxelsRef};
use heft3d_geometry::ShapeView;
use heft3d_math::check::{self, MAX_COORDINATE};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector, unit};
use heft3d_rigid::internal::{Notice, Owners, Rider, colliders_about, give_way};
use heft3d_rigid::{Blast, BodyDesc, BodyId, BodyKind, ColliderId, JointId, RigidWorld};
use heft3d_state::{Arena, Crew, State};
use std::fmt;
use std::sync::Arc;

/// The grids of one world.
#[derive(Default, State)]
pub struct Grids {
    #[model]
    pub(crate) all: Arena<Grid>,
    /// Those that the next step will report.
    #[model]
    pub(crate) events: Vec<Event>,
    /// The grids that have unsettled chunks. It may hold repeats, and some that have gone.
    #[derived]
    pub(crate) unsettled: Vec<u32>,
    #[derived]
    pub(crate) owners: Owners,
    #[scratch]
    pub(crate) news: News,
}

impl Grids {
    /// A grid, to read.
    pub fn get<'a>(&'a self, rigid: &'a RigidWorld, id: VoxelsId) -> Result<VoxelsRef<'a>, Error> {
        let own = &self.all[self.all.find(id)?];
        Ok(VoxelsRef { id, own, body: rigid.body(own.body)? })
    }

    /// Every grid, in order of id.
    pub fn all<'a>(&'a self, rigid: &'a RigidWorld) -> impl Iterator<Item = VoxelsRef<'a>> {
        self.all.indices().filter_map(|index| self.get(rigid, self.all.id(index)).ok())
    }

    /// The grid whose body this is.
    pub fn of_body(&self, body: BodyId) -> Option<VoxelsId> {
        let index = self.owners.of(body)?;
        self.all.get(index).filter(|grid| grid.body == body).map(|_| self.all.id(index))
    }

    /// The news since this was last called. It is kept only until the end of the step.
    #[doc(hidden)]
    pub fn take_news(&mut self) -> News {
        std::mem::take(&mut self.news)
    }

    /// Whether some cuts have taken the last of the cells at and beside a point in a body's frame.
    #[doc(hidden)]
    pub fn is_cut_away(&self, cuts: &[Cut], body: BodyId, point: &Vector) -> bool {
        self.of_body(body).map(|id| &self.all[id.index()]).is_some_and(|grid| {
            let cell = grid.cell_at(&Pose::identity(), point);
            let is_near = |cut: &Cut| cut.0 == body && cut.1.overlap(&Block::beside(cell)).is_some();
            !grid.has_cell_beside(cell) && cuts.iter().any(is_near)
        })
    }

    /// Clears the cells of some parts of colliders, as when they have burnt away. Those of other colliders are passed over.
    pub fn consume(&mut self, rigid: &mut RigidWorld, parts: impl Iterator<Item = (ColliderId, u32)>) {
        let block_of = |(collider, part): (ColliderId, u32)| {
            let collider = rigid.collider(collider).ok()?;
            let (index, chunk) = self.chunk_with(collider.body(), collider.id())?;
            let ShapeView::Compound(whole) = collider.desc().shape.view() else { return None };
            let (part, size) = (whole.parts().get(part as usize)?, self.all[index].properties.cell_size);
            let [low, high] = part.shape.bounds(&part.pose);
            let cell = |corner: Vector| {
                in_grid(chunk, <[f64; 3]>::from(corner).map(|along| along.within(0.0, (CHUNK - 1).into()) as i32))
            };
            Some((self.all.id(index), cell((low / size).add_scalar(0.5)), cell((high / size).add_scalar(-0.5))))
        };
        for (id, low, high) in parts.filter_map(block_of).collect::<Vec<_>>() {
            self.edit(rigid, id, &Edit::Fill { low, high, cell: Cell::EMPTY }).unwrap_or_default();
        }
    }

    fn chunk_with(&self, body: BodyId, collider: ColliderId) -> Option<(u32, At)> {
        let index = self.of_body(body)?.index();
        Some((index, self.all[index].built.iter().find(|(_, built)| built.collider == collider)?.0))
    }

    pub(crate) fn insert(&mut self, grid: Grid) -> VoxelsId {
        let (body, index) = (grid.body, self.all.insert(grid));
        self.owners.note(body, index);
        self.all.id(index)
    }

    fn add(&mut self, rigid: &mut RigidWorld, desc: &VoxelsDesc) -> Result<VoxelsId, Error> {
        let VoxelsDesc { cells, properties, kind, pose, name } = desc;
        check::pose(["position", "rotation"], pose, MAX_COORDINATE)?;
        properties.check().and_then(|()| properties.check_cells(cells))?;
        if *kind == BodyKind::Dynamic && cells.is_empty() {
            return Err(Error::NoCells);
        }
        let origin = if *kind == BodyKind::Dynamic { cells.middle() } else { [0; 3] };
        let mut body = BodyDesc::new(*kind).pose(unit(*pose) * Pose::from(vector(origin) * properties.cell_size));
        body.name.clone_from(name);
        let mut grid = Grid::new(Arc::new(properties.clone()), cells.clone(), origin);
        grid.embody(rigid, body, |_, _| {})?;
        grid.unsettled.extend(cells.chunks.iter().map(|(at, _)| at));
        let id = self.insert(grid);
        self.unsettled.push(id.index());
        Ok(id)
    }

    fn edit(&mut self, rigid: &mut RigidWorld, id: VoxelsId, edit: &Edit) -> Result<(), Error> {
        let (index, mut changes) = (self.all.find(id)?, Vec::new());
        let (grid, note) = (&mut self.all[index], &mut |change| changes.push(change));
        let pose = rigid.body(grid.body)?.pose();
        let footed = grid.footed_joints(rigid);
        match *edit {
            Edit::Fill { low, high, cell } => {
                grid.properties.check_cell(cell)?;
                grid.cells.fill_block(&Block::checked([low, high], grid.properties.reach())?, cell, note)?;
            }
            Edit::Carve { centre, radius } => {
                check::vector("centre", &centre, MAX_COORDINATE)?;
                check::between("radius", radius, 0.0, Blast::MAX_RADIUS)?;
                grid.cells.carve(&grid.in_cells(&pose, &centre), radius / grid.properties.cell_size, note);
            }
            Edit::Paste(ref cells) => {
                grid.properties.check_cells(cells).and_then(|()| grid.cells.paste(cells, note))?
            }
        }
        self.release(rigid, index, &footed);
        self.commit(rigid, index, &changes);
        Ok(())
    }

    /// Breaks those of a grid's joints that have lost the cells that they stood on.
    pub(crate) fn release(&mut self, rigid: &mut RigidWorld, index: u32, footed: &[(JointId, At)]) {
        for &(joint, _) in footed.iter().filter(|&&(_, cell)| !self.all[index].has_cell_beside(cell)) {
            give_way(rigid, joint);
            self.news.notices.push(Notice::JointRemoved(joint));
        }
    }

    fn remove(&mut self, rigid: &mut RigidWorld, index: u32) {
        let body = self.all.remove(index).body;
        rigid.remove_body(body).unwrap_or_default();
        self.news.notices.push(Notice::BodyRemoved(body));
    }

    /// Brings a grid's body up to date, or removes both if nothing is left of one that moves.
    fn commit(&mut self, rigid: &mut RigidWorld, index: u32, changes: &[Change]) {
        let (id, grid) = (self.all.id(index), &mut self.all[index]);
        if grid.cells.is_empty() && grid.is_dynamic(rigid) {
            self.remove(rigid, index);
            return self.report(rigid, id, EventKind::Emptied);
        }
        grid.follow(rigid, changes, &mut self.news);
        if !grid.unsettled.is_empty() && self.unsettled.last() != Some(&index) {
            self.unsettled.push(index);
        }
    }

    pub(crate) fn report(&mut self, rigid: &RigidWorld, voxels: VoxelsId, kind: EventKind) {
        self.events.push(Event { step: rigid.steps() + 1, voxels, kind });
    }
}

impl Rider for Grids {
    const NAME: &'static str = "voxel";

    type Command = Command;
    type Outcome = Outcome;
    type Error = Error;
    type Event = Event;

    fn is_unused(&self) -> bool {
        self.all.index_bound() == 0
    }

    fn apply(&mut self, rigid: &mut RigidWorld, command: &Command) -> Result<Outcome, Error> {
        match command {
            Command::Add(desc) => return self.add(rigid, desc).map(Outcome::Voxels),
            Command::Remove(id) => self.remove(rigid, self.all.find(*id)?),
            Command::Edit(id, edit) => self.edit(rigid, *id, edit)?,
        }
        Ok(Outcome::Done)
    }

    fn follow(&mut self, rigid: &mut RigidWorld, notice: Notice) {
        match notice {
            Notice::BodyRemoved(body) => self.of_body(body).into_iter().for_each(|id| _ = self.all.remove(id.index())),
            Notice::ColliderRemoved(body, collider) => {
                if let Some((index, chunk)) = self.chunk_with(body, collider) {
                    let mut changes = Vec::new();
                    let (all, footed) = (Block::of_chunk(chunk), self.all[index].footed_joints(rigid));
                    self.all[index].cells.fill_block(&all, Cell::EMPTY, &mut |it| changes.push(it)).unwrap_or_default();
                    self.release(rigid, index, &footed);
                    self.commit(rigid, index, &changes);
                }
            }
            Notice::OriginShifted(origin) => {
                for event in &mut self.events {
                    if let EventKind::Crumbled { pose, .. } = &mut event.kind {
                        pose.translation.vector -= origin;
                    }
                }
            }
            _ => {}
        }
    }

    fn weather(&mut self, rigid: &mut RigidWorld, &Blast { centre, carve, mask, .. }: &Blast) {
        let mut struck = Vec::new();
        colliders_about(rigid, &Default::default(), &[-carve, carve].map(|room| centre.add_scalar(room)), |collider| {
            struck.extend(self.of_body(collider.body()).filter(|_| carve > 0.0 && collider.desc().layers & mask != 0));
        });
        struck.sort_unstable();
        struck.dedup();
        for id in struck {
            self.edit(rigid, id, &Edit::Carve { centre, radius: carve }).unwrap_or_default();
        }
        // What it has knocked loose is then a body for it to throw.
        self.settle(rigid);
    }

    fn before_step(&mut self, rigid: &mut RigidWorld, _: &mut Crew<'_>) {
        self.settle(rigid);
    }

    fn after_step(&mut self, _: &mut RigidWorld, _: &mut Crew<'_>, report: &mut dyn FnMut(Event)) {
        self.events.drain(..).for_each(report);
        self.news = News::default();
    }
}

impl fmt::Debug for Grids {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grids").field("count", &self.all.len()).finish_non_exhaustive()
    }
}
