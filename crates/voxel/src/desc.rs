use crate::block::Block;
use crate::limits::{CELL_SIZE, MAX_ANCHORS, MAX_EXTENT, MAX_INDEX, MAX_MATERIALS};
use crate::{Cell, Cells, Error};
use heft3d_math::{Pose, Rotation, Vector, check};
use heft3d_rigid::internal::digest_of_material;
use heft3d_rigid::limits::MAX_SPEED;
use heft3d_rigid::{BodyKind, ColliderDesc, Material, Shape, Surface};
use heft3d_state::{Digest, Hasher};
use std::sync::Arc;

/// A grid of voxels, and where it is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VoxelsDesc {
    /// What it starts with.
    pub cells: Cells,
    /// What it is made of, and what holds it up.
    pub properties: Properties,
    /// The kind of its body. The default is fixed.
    pub kind: BodyKind,
    /// The pose of the lowest corner of cell zero, in the world.
    pub pose: Pose,
    /// A name for its body, and for those of its fragments.
    pub name: Option<Arc<str>>,
}

/// What a grid and all its fragments have in common.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Properties {
    /// The side of a cell, in metres.
    pub cell_size: f64,
    /// Boxes of cells, each from its lowest to its highest. A cell stays while it has a path, face to face, to one in them.
    ///
    /// The default is all with a y of zero or less. A dynamic grid has no use for them: its heaviest piece keeps the body.
    pub anchors: Vec<[[i32; 3]; 2]>,
    /// What breaks off with fewer cells than this crumbles away, and does not become a body. The default is 0.
    pub least_fragment: u32,
    /// The materials that cells name by their places. With none, every cell names 0, and has `density` and `surface`.
    pub materials: Vec<Material>,
    /// The density of a full cell that has no material, or whose material has none, in kg/m³. The default is 1,000.
    pub density: f64,
    /// How it grips and bounces.
    pub surface: Surface,
    /// The layers that it is in. The default is the first.
    pub layers: u64,
    /// The layers that it meets. The default is all.
    pub mask: u64,
    /// Whether its contacts give events. Off by default.
    pub report_contacts: bool,
    /// If given, an impact faster than this gives an event, in m/s.
    pub hit_threshold: Option<f64>,
    /// A number of the game's own, which its bodies and colliders carry.
    pub user_data: u64,
}

macro_rules! setters {
    ($($(#[$about:meta])* $name:ident($type:ty);)*) => {$(
        $(#[$about])*
        #[must_use]
        pub fn $name(mut self, $name: $type) -> Self {
            self.properties.$name = $name;
            self
        }
    )*};
}

impl VoxelsDesc {
    /// A fixed grid of `cells` with sides of `cell_size` metres, at the origin.
    pub fn new(cell_size: f64, cells: Cells) -> Self {
        let properties = Properties { cell_size, ..Properties::default() };
        Self { cells, properties, kind: BodyKind::Fixed, pose: Pose::identity(), name: None }
    }

    /// Sets the kind of its body.
    #[must_use]
    pub fn kind(self, kind: BodyKind) -> Self {
        Self { kind, ..self }
    }

    /// Sets where the lowest corner of cell zero is.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vector>) -> Self {
        self.pose.translation.vector = position.into();
        self
    }

    /// Sets its rotation about the lowest corner of cell zero.
    #[must_use]
    pub fn rotated(mut self, rotation: impl Into<Rotation>) -> Self {
        self.pose.rotation = rotation.into();
        self
    }

    /// Names its body, and those of its fragments.
    #[must_use]
    pub fn named(self, name: impl Into<Arc<str>>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Replaces its anchors: boxes of cells, each from its lowest to its highest.
    #[must_use]
    pub fn anchors(mut self, anchors: impl IntoIterator<Item = [[i32; 3]; 2]>) -> Self {
        self.properties.anchors = anchors.into_iter().collect();
        self
    }

    /// Anchors every cell, so that nothing ever breaks off.
    #[must_use]
    pub fn anchored_everywhere(self) -> Self {
        self.anchors([[[-MAX_INDEX; 3], [MAX_INDEX; 3]]])
    }

    /// Sets the materials that its cells name.
    #[must_use]
    pub fn materials<'a>(mut self, materials: impl IntoIterator<Item = &'a Material>) -> Self {
        self.properties.materials = materials.into_iter().cloned().collect();
        self
    }

    /// Sets its surface's friction coefficient, both sliding and sticking.
    #[must_use]
    pub fn friction(self, friction: f64) -> Self {
        let surface = self.properties.surface.friction(friction).static_friction(0.0);
        self.surface(surface)
    }

    /// Sets the layers that it is in, and those that it meets.
    #[must_use]
    pub fn filter(mut self, layers: u64, mask: u64) -> Self {
        (self.properties.layers, self.properties.mask) = (layers, mask);
        self
    }

    /// Has impacts faster than `speed`, in m/s, give events.
    #[must_use]
    pub fn report_hits(mut self, speed: f64) -> Self {
        self.properties.hit_threshold = Some(speed);
        self
    }

    setters! {
        /// Sets the fewest cells that can break off as a body.
        least_fragment(u32);
        /// Sets the density of a full cell, in kg/m³.
        density(f64);
        /// Sets the whole of its surface.
        surface(Surface);
        /// Sets whether its contacts give events.
        report_contacts(bool);
        /// Sets the game's own number.
        user_data(u64);
    }
}

impl Default for Properties {
    fn default() -> Self {
        Self {
            cell_size: 1.0,
            anchors: vec![[[-MAX_INDEX; 3], [MAX_INDEX, 0, MAX_INDEX]]],
            least_fragment: 0,
            materials: Vec::new(),
            density: 1e3,
            surface: Surface::default(),
            layers: 1,
            mask: u64::MAX,
            report_contacts: false,
            hit_threshold: None,
            user_data: 0,
        }
    }
}

impl Properties {
    pub(crate) fn check(&self) -> Result<(), Error> {
        check::between("cell_size", self.cell_size, CELL_SIZE[0], CELL_SIZE[1])?;
        check::between("number of anchors", self.anchors.len() as f64, 0.0, MAX_ANCHORS as f64)?;
        self.anchors.iter().try_for_each(|&anchor| Block::checked(anchor, MAX_INDEX).map(drop))?;
        check::between("number of materials", self.materials.len() as f64, 0.0, MAX_MATERIALS as f64)?;
        let mut densities = self.materials.iter().filter_map(Material::density).chain([self.density]);
        densities.try_for_each(|density| check::between("density", density, 1e-3, 1e6))?;
        self.materials.iter().map(Material::surface).chain([self.surface]).try_for_each(|surface| surface.check())?;
        Ok(check::between("hit_threshold", self.hit_threshold.unwrap_or(0.0), 0.0, MAX_SPEED)?)
    }

    /// The farthest that a cell may be from cell zero.
    pub(crate) fn reach(&self) -> i32 {
        ((MAX_EXTENT / self.cell_size) as i32).min(MAX_INDEX)
    }

    /// That of a full cell that names this material, in kg/m³.
    pub(crate) fn density_of(&self, material: u8) -> f64 {
        self.materials.get(usize::from(material)).and_then(Material::density).unwrap_or(self.density)
    }

    pub(crate) fn check_cell(&self, cell: Cell) -> Result<(), Error> {
        let last = if cell.is_empty() { u8::MAX.into() } else { self.materials.len().saturating_sub(1) };
        Ok(check::between("a cell's material", cell.material.into(), 0.0, last as f64)?)
    }

    pub(crate) fn check_cells(&self, cells: &Cells) -> Result<(), Error> {
        cells.extent().map(|all| Block::checked([all.low, all.high], self.reach())).transpose()?;
        // The chunks of a large fill share their memory.
        let mut distinct: Vec<_> = cells.chunks.iter().map(|(_, chunk)| chunk).collect();
        distinct.dedup_by(|a, b| Arc::ptr_eq(a, b));
        distinct.into_iter().flat_map(|chunk| chunk.cells()).try_for_each(|(_, cell)| self.check_cell(cell))
    }

    pub(crate) fn anchors(&self) -> impl Iterator<Item = Block> {
        self.anchors.iter().map(|&[low, high]| Block { low, high })
    }

    pub(crate) fn collider(&self, shape: Shape) -> ColliderDesc {
        let mut desc =
            ColliderDesc::new(shape).density(self.density).surface(self.surface).filter(self.layers, self.mask);
        (desc.report_contacts, desc.hit_threshold, desc.user_data) =
            (self.report_contacts, self.hit_threshold, self.user_data);
        desc
    }
}

impl Digest for Properties {
    fn feed(&self, hasher: &mut Hasher) {
        let Self { cell_size, anchors, least_fragment, materials, density, surface, layers, mask, .. } = self;
        (([*cell_size, *density], [*layers, *mask, self.user_data]), (*least_fragment, surface.words())).feed(hasher);
        (self.report_contacts, self.hit_threshold).feed(hasher);
        anchors.feed(hasher);
        materials.iter().for_each(|material| digest_of_material(material).feed(hasher));
    }
}
