//! One grid, and how its body is kept up to date with its cells.

use crate::atlas::Atlas;
use crate::block::{At, Block, vector};
use crate::boxes::collider_of;
use crate::cells::{Change, in_grid};
use crate::limits::{MASS, MAX_INDEX};
use crate::news::{Cut, News, Succession};
use crate::pieces::Pieces;
use crate::{Cells, Error, Properties};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};
use heft3d_rigid::internal::{graft, prune, reform, weigh_again};
use heft3d_rigid::{BodyDesc, BodyId, BodyKind, ColliderDesc, ColliderId, JointId, Mass, MassProperties, RigidWorld};
use heft3d_state::{Id, Kind, Record};
use std::sync::Arc;

/// Names a grid of voxels.
pub type VoxelsId = Id<VoxelsTag>;

/// What a [`VoxelsId`] names.
pub enum VoxelsTag {}

impl Kind for VoxelsTag {
    const NAME: &'static str = "voxel grid";
}

/// What is made from a chunk's cells.
pub struct Built {
    pub collider: ColliderId,
    pub pieces: Pieces,
    /// In the body's frame.
    pub mass: MassProperties,
}

#[derive(Clone, Record)]
#[model]
pub struct Grid {
    pub body: BodyId,
    pub properties: Arc<Properties>,
    pub cells: Cells,
    /// The cell whose lowest corner is at the body's origin.
    pub origin: At,
    /// The chunks that have changed since it was last searched for what is loose. It may hold repeats.
    pub unsettled: Vec<At>,
    #[derived]
    pub built: Atlas<Built>,
}

impl Default for Grid {
    fn default() -> Self {
        Self::new(Arc::default(), Cells::default(), [0; 3])
    }
}

fn held(mut mass: MassProperties) -> Mass {
    let factor = mass.mass.within(MASS[0], MASS[1]) / mass.mass;
    (mass.mass, mass.inertia) = (mass.mass * factor, mass.inertia * factor);
    Mass::Given(mass)
}

impl Grid {
    /// It has no body yet.
    pub fn new(properties: Arc<Properties>, cells: Cells, origin: At) -> Self {
        Self { body: BodyId::from_bits(0), properties, cells, origin, unsettled: Vec::new(), built: Atlas::default() }
    }

    /// That of the corner of cell zero, given its body's.
    pub fn pose(&self, body: &Pose) -> Pose {
        body * Pose::from(-vector(self.origin) * self.properties.cell_size)
    }

    /// A point of the world in units of a cell, from the corner of cell zero.
    pub fn in_cells(&self, body: &Pose, point: &Vector) -> Vector {
        body.rotation.inverse() * (point - body.translation.vector) / self.properties.cell_size + vector(self.origin)
    }

    /// The cell that such a point is in.
    pub fn cell_at(&self, body: &Pose, point: &Vector) -> At {
        let most = f64::from(2 * MAX_INDEX);
        <[f64; 3]>::from(self.in_cells(body, point))
            .map(|along| (along.within(-most, most) + most) as i32 - 2 * MAX_INDEX)
    }

    /// Makes all of a chunk but its collider, and gives the description of that.
    pub fn build(&self, at: At) -> Result<Option<(ColliderDesc, Built)>, Error> {
        let Some(chunk) = self.cells.chunks.get(at) else { return Ok(None) };
        let (desc, mass) = collider_of(chunk, &self.properties)?;
        let desc = desc.at((vector(in_grid(at, [0; 3])) - vector(self.origin)) * self.properties.cell_size);
        let pieces = Pieces::of(chunk, self.properties.anchors().filter_map(|anchor| anchor.within(at)));
        let built = Built { collider: ColliderId::from_bits(0), pieces, mass: mass.transformed(&desc.pose) };
        Ok(Some((desc, built)))
    }

    /// Adds its body. `desc` is given its colliders and its mass, and then goes through `finish`.
    pub fn embody(
        &mut self,
        rigid: &mut RigidWorld,
        mut desc: BodyDesc,
        finish: impl FnOnce(&mut BodyDesc, &Vector),
    ) -> Result<(), Error> {
        let (mut all, mut mass) = (Vec::new(), MassProperties::default());
        for (at, _) in self.cells.chunks.iter() {
            if let Some((collider, built)) = self.build(at)? {
                desc.colliders.push(collider);
                mass = mass + built.mass;
                all.push((at, built));
            }
        }
        if desc.kind == BodyKind::Dynamic {
            desc.mass = held(mass);
        }
        finish(&mut desc, &mass.centre);
        self.body = rigid.add_body(desc.user_data(self.properties.user_data))?;
        for ((at, built), collider) in all.into_iter().zip(rigid.body(self.body)?.colliders()) {
            self.built.replace(at, Some(Arc::new(Built { collider: collider.id(), ..built })));
        }
        Ok(())
    }

    fn mass(&self) -> MassProperties {
        self.built.iter().fold(MassProperties::default(), |sum, (_, built)| sum + built.mass)
    }

    pub fn is_dynamic(&self, rigid: &RigidWorld) -> bool {
        rigid.body(self.body).is_ok_and(|body| body.kind() == BodyKind::Dynamic)
    }

    /// Whether a cell or any of the 26 round it is filled.
    pub fn has_cell_beside(&self, cell: At) -> bool {
        Block::beside(cell).places().any(|at| !self.cells.get(at).is_empty())
    }

    /// The joints that are anchored at or beside its cells, each with the cell that its anchor is in.
    pub fn footed_joints(&self, rigid: &RigidWorld) -> Vec<(JointId, At)> {
        let Ok(body) = rigid.body(self.body) else { return Vec::new() };
        let each = body.joints().map(|joint| {
            let anchor = joint.frames()[usize::from(joint.bodies()[1] == Some(self.body))];
            (joint.id(), self.cell_at(&body.pose(), &anchor.translation.vector))
        });
        let mut footed: Vec<_> = each.filter(|&(_, cell)| self.has_cell_beside(cell)).collect();
        footed.sort_unstable();
        footed
    }

    /// A chunk's collider, unless someone has removed it.
    pub fn collider(&self, rigid: &RigidWorld, at: At) -> Option<ColliderId> {
        let collider = rigid.collider(self.built.get(at)?.collider).ok();
        collider.filter(|collider| collider.body() == self.body).map(|collider| collider.id())
    }

    /// Brings its body up to date with what has been done to its cells.
    pub fn follow(&mut self, rigid: &mut RigidWorld, changes: &[Change], news: &mut News) {
        let mut changes = changes.iter().filter(|change| !change.is_skin_deep).peekable();
        if changes.peek().is_none() {
            return;
        }
        for &Change { chunk, within: Block { low, high }, .. } in changes {
            let (old, new) =
                (self.collider(rigid, chunk), self.build(chunk).expect("its properties have been checked"));
            let built = match (old, new) {
                (Some(collider), Some((desc, built))) => {
                    news.successions.extend(Succession::of(rigid, collider, collider));
                    let changed = [vector(low), vector(high).add_scalar(1.0)].map(|it| it * self.properties.cell_size);
                    reform(rigid, collider, desc, &changed);
                    Some(Built { collider, ..built })
                }
                (None, Some((desc, built))) => Some(Built { collider: graft(rigid, self.body, desc), ..built }),
                (old, None) => {
                    old.into_iter().for_each(|collider| prune(rigid, collider));
                    None
                }
            };
            self.built.replace(chunk, built.map(Arc::new));
            self.unsettled.push(chunk);
            news.cuts.push(Cut(self.body, Block { low: in_grid(chunk, low), high: in_grid(chunk, high) }));
        }
        // A fixed body may have a whole landscape, so it is not summed. Its parts' densities serve if it is ever set loose.
        let mass = (self.is_dynamic(rigid) && !self.cells.is_empty()).then(|| held(self.mass()));
        news.weighed.extend(mass.map(|_| self.body));
        weigh_again(rigid, self.body, mass.unwrap_or(Mass::FromDensity));
    }
}
