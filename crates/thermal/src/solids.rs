//! The list of shapes that a world of heat alone has for a host.

use crate::host::{Hit, Host, Solid};
use crate::substance::Substance;
use crate::{Error, Obstacle};
use heft3d_coupling::Air;
use heft3d_geometry::{Shape, ShapeView};
use heft3d_materials::Material;
use heft3d_materials::internal::digest;
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_math::{Pose, Rotation, Vector};
use heft3d_sibling::internal::{Bounds, to_local, to_world};
use heft3d_spatial::{Aabb, Tree};
use heft3d_state::{Arena, Digest, Hasher, Id, Kind, State};
use std::sync::OnceLock;

/// Names a solid of a [`ThermalWorld`](crate::ThermalWorld).
pub type SolidId = Id<SolidTag>;

pub enum SolidTag {}

impl Kind for SolidTag {
    const NAME: &'static str = "solid";
}

/// A shape that stays where it is put.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SolidDesc {
    /// A plane, a mesh or a height field only casts shadows, and takes heat from what touches it.
    pub shape: Shape,
    /// In the world.
    pub pose: Pose,
    /// The material of all its parts. A liquid makes it a pool.
    pub material: Material,
    /// In kg/m³, in place of the material's. Less than that makes it hollow.
    pub density: Option<f64>,
}

impl SolidDesc {
    /// `shape` at the origin.
    pub fn new(shape: Shape, material: &Material) -> Self {
        Self { shape, pose: Pose::identity(), material: material.clone(), density: None }
    }

    /// Sets its position.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vector>) -> Self {
        self.pose.translation.vector = position.into();
        self
    }

    /// Sets its rotation.
    #[must_use]
    pub fn rotated(mut self, rotation: impl Into<Rotation>) -> Self {
        self.pose.rotation = rotation.into();
        self
    }

    heft3d_sibling::setters! {
        /// Sets its density, in kg/m³.
        density(f64) as Some;
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.shape.check()?;
        check_pose(&self.pose).and(check::between("density", self.density.unwrap_or(1.0), 1e-3, 1e5))?;
        Ok(Substance::check(&self.material)?)
    }
}

pub fn check_pose(pose: &Pose) -> Result<(), BadNumber> {
    check::pose(["position", "rotation"], pose, MAX_COORDINATE)
}

impl Digest for SolidDesc {
    fn feed(&self, hasher: &mut Hasher) {
        ([self.shape.content_hash(), digest(&self.material)], (self.pose, self.density)).feed(hasher);
    }
}

#[derive(Default)]
pub struct Solids {
    list: Arena<Option<SolidDesc>>,
    /// Built when it is first needed after a change.
    tree: OnceLock<Tree>,
}

impl Solids {
    pub fn list(&self) -> &Arena<Option<SolidDesc>> {
        &self.list
    }

    pub fn list_mut(&mut self) -> &mut Arena<Option<SolidDesc>> {
        self.tree.take();
        &mut self.list
    }

    pub fn each(&self) -> impl Iterator<Item = (SolidId, &SolidDesc)> {
        self.list.indices().filter_map(|index| Some((self.list.id(index), self.list[index].as_ref()?)))
    }

    pub fn get(&self, id: SolidId) -> Result<&SolidDesc, Error> {
        Ok(self.list[self.list.find(id)?].as_ref().expect("only a vacant slot has none"))
    }

    fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| tree_of(self.each().map(|(id, desc)| (id.index(), &desc.shape, &desc.pose))))
    }
}

fn tree_of<'a>(shapes: impl Iterator<Item = (u32, &'a Shape, &'a Pose)>) -> Tree {
    let mut tree = Tree::new();
    for (index, shape, pose) in shapes {
        let [low, high] = shape.bounds(pose);
        tree.insert(Aabb::around(&low, &high), index);
    }
    tree
}

impl State for Solids {
    type Saved = <Arena<Option<SolidDesc>> as State>::Saved;

    fn save(&self, into: &mut Self::Saved) {
        self.list.save(into);
    }

    fn restore(&mut self, from: &Self::Saved) {
        self.list_mut().restore(from);
    }
}

impl Digest for Solids {
    fn feed(&self, hasher: &mut Hasher) {
        self.list.feed(hasher);
    }
}

/// The solids in their air, with another engine's obstacles for shade. An obstacle's key is the complement of its index.
pub struct Alone<'a> {
    solids: &'a Solids,
    air: &'a Air,
    gravity: Vector,
    time: f64,
    obstacles: &'a [Obstacle],
    shade: OnceLock<Tree>,
}

impl<'a> Alone<'a> {
    pub fn new(solids: &'a Solids, air: &'a Air, gravity: Vector, time: f64, obstacles: &'a [Obstacle]) -> Self {
        Self { solids, air, gravity, time, obstacles, shade: OnceLock::new() }
    }

    /// Each tree, with what turns its payloads into keys.
    fn trees(&self) -> [(&Tree, impl Fn(u32) -> u64); 2] {
        let shade =
            self.shade.get_or_init(|| tree_of((0..).zip(self.obstacles).map(|(at, it)| (at, &it.shape, &it.pose))));
        let keys = |is_own| {
            move |index| if is_own { self.solids.list.id::<SolidTag>(index).to_bits() } else { !u64::from(index) }
        };
        [(self.solids.tree(), keys(true)), (shade, keys(false))]
    }
}

impl Host for Alone<'_> {
    fn air(&self) -> &Air {
        self.air
    }

    fn time(&self) -> f64 {
        self.time
    }

    fn gravity(&self, _: &Vector) -> Vector {
        self.gravity
    }

    fn solid(&self, key: u64) -> Option<Solid<'_>> {
        let own = self.solids.get(Id::from_bits(key)).ok().map(|desc| (&desc.shape, desc.pose));
        let other = || self.obstacles.get(usize::try_from(!key).ok()?).map(|it| (&it.shape, it.pose));
        own.or_else(other).map(|(shape, pose)| Solid { shape, pose, body: key, is_in_play: true })
    }

    fn stuff(&self, key: u64, part: Option<u32>) -> Option<(&Material, f64)> {
        let desc = self.solids.get(Id::from_bits(key)).ok()?;
        let own = match (desc.shape.view(), part) {
            (ShapeView::Compound(compound), Some(index)) => compound.parts().get(index as usize)?.density,
            _ => None,
        };
        Some((&desc.material, own.or(desc.density).or_else(|| desc.material.density())?))
    }

    fn solids_in(&self, [low, high]: &Bounds, visit: &mut dyn FnMut(u64)) {
        self.trees().iter().for_each(|(tree, key)| tree.query(&Aabb::around(low, high), |index| visit(key(index))));
    }

    fn cast(&self, from: &Vector, way: &Vector, range: f64, counts: &(dyn Fn(u64) -> bool + Sync)) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        for (tree, key) in self.trees() {
            tree.cast_ray(from, way, first.map_or(range, |hit| hit.distance), |index, limit| {
                let key = key(index);
                let Some(Solid { shape, pose, .. }) = self.solid(key).filter(|_| counts(key)) else { return limit };
                let hit = shape.cast_ray(&to_local(&pose, from), &(pose.rotation.inverse() * way), range);
                if let Some(hit) =
                    hit.filter(|hit| first.is_none_or(|it| (hit.distance, key) < (it.distance, it.solid)))
                {
                    let (point, normal) = (to_world(&pose, &hit.point), pose.rotation * hit.normal);
                    first = Some(Hit { solid: key, part: hit.part, distance: hit.distance, point, normal });
                }
                first.map_or(limit, |hit| hit.distance)
            });
        }
        first
    }
}
