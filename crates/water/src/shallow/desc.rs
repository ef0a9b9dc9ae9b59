use super::grid::TILE;
use super::{Edge, Side};
use crate::Error;
use crate::limits::{CELL_SIZE, MAX_CELLS, MAX_DEPTH, MAX_FLOW, MAX_HEIGHT, MAX_SIDE};
use heft3d_geometry::HeightField;
use heft3d_geometry::Rectangle;
use heft3d_math::check::{self, BadNumber};
use heft3d_sibling::setters;
use heft3d_state::Record;

/// Water that flows over a grid of square cells, which is centred on its origin in x and z.
///
/// Each list has a value for every cell, in rows along x, or is empty.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shallow {
    /// The number of cells along x and z.
    pub cells: [u32; 2],
    /// The side of a cell, in metres.
    pub spacing: f64,
    /// The height of the ground, in the grid's frame. If empty, it is zero.
    pub bed: Vec<f32>,
    /// The depth to start with. If empty, it is zero.
    pub depths: Vec<f32>,
    /// A height in the grid's frame up to which every cell is filled to start with.
    pub level: Option<f64>,
    /// The velocity along x and z to start with, in m/s.
    pub flows: Vec<[f32; 2]>,
    /// Manning's n, in s/m^⅓, for every cell. The default is 0.03, as for a natural stream.
    pub roughness: f64,
    /// By [`Side`]. The default is walls.
    pub edges: [Edge; 4],
    /// What can be changed later as a whole.
    pub properties: Properties,
}

/// How a grid's water behaves.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Properties {
    /// Multiplies the mixing by eddies: Smagorinsky's from shear, and Fischer's from the bed. The default is 1.
    pub mixing: f64,
    /// The wind's drag coefficient on the surface. The default is 0.0013.
    pub wind_drag: f64,
    /// The depth that falls on every cell, in m/s. The default is 0.
    pub rain: f64,
    /// Water leaps from a bed that drops more steeply than this, and by over 10 cm from one cell to the next. The default is 1.
    pub cliff_slope: Option<f64>,
    /// A tile sleeps once none of its water has been faster than this, in m/s, for a second. The default is 0.005.
    pub still_speed: f64,
    /// The key of a height field's collider. In the facade, the bed follows it as it is dug.
    pub ground: Option<u64>,
}

impl Default for Properties {
    fn default() -> Self {
        Self { mixing: 1.0, wind_drag: 1.3e-3, rain: 0.0, cliff_slope: Some(1.0), still_speed: 0.005, ground: None }
    }
}

impl Properties {
    setters! {
        /// Sets the multiple of the usual mixing.
        mixing(f64);
        /// Sets the wind's drag coefficient.
        wind_drag(f64);
        /// Sets the depth of rain that falls, in m/s.
        rain(f64);
        /// Sets the least slope of a cliff, or that there are none.
        cliff_slope(Option<f64>);
        /// Sets the speed below which water sleeps, in m/s.
        still_speed(f64);
    }

    /// Sets the height field that the bed follows.
    #[must_use]
    pub fn ground(self, collider: impl Into<u64>) -> Self {
        Self { ground: Some(collider.into()), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        check::between("mixing", self.mixing, 0.0, 1e3)?;
        check::between("wind_drag", self.wind_drag, 0.0, 1.0)?;
        check::between("rain", self.rain, 0.0, 1.0)?;
        check::between("cliff_slope", self.cliff_slope.unwrap_or(0.0), 0.0, 1e6)?;
        check::between("still_speed", self.still_speed, 0.0, MAX_FLOW)
    }
}

/// One cell of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// The height of the ground, in the grid's frame.
    pub bed: f64,
    /// The water's volume over the cell's area.
    pub depth: f64,
    /// The height of the surface: the bed, the depth, and what bodies displace.
    pub level: f64,
    /// The water's velocity along the grid's x and z, in m/s.
    pub flow: [f64; 2],
    /// Manning's n, in s/m^⅓.
    pub roughness: f64,
    /// Whether it is a wall.
    pub wall: bool,
}

/// Values for a rectangle of a grid's cells.
pub trait Cells<T> {
    fn iter(&self) -> impl Iterator<Item = ([u32; 2], T)>;
    fn check(&self, cells: [u32; 2], each: impl Fn(T) -> Result<(), BadNumber>) -> Result<(), Error>;
}

impl<T: Copy> Cells<T> for Rectangle<T> {
    fn iter(&self) -> impl Iterator<Item = ([u32; 2], T)> {
        placed(self.corner, self.width, &self.values)
    }

    fn check(&self, cells: [u32; 2], each: impl Fn(T) -> Result<(), BadNumber>) -> Result<(), Error> {
        let (count, corner, width) = (self.values.len(), self.corner, self.width);
        let fits = |axis: usize, span: usize| u64::from(corner[axis]) + span as u64 <= u64::from(cells[axis]);
        if width == 0 || count % width as usize != 0 || !fits(0, width as usize) || !fits(1, count / width as usize) {
            return Err(Error::Rectangle { count, width, corner, cells });
        }
        check_each(self.iter(), each)
    }
}

pub fn placed<T: Copy>([x, z]: [u32; 2], width: u32, values: &[T]) -> impl Iterator<Item = ([u32; 2], T)> {
    (0..).zip(values).map(move |(index, &value)| ([x + index % width, z + index / width], value))
}

fn check_each<T>(
    mut values: impl Iterator<Item = ([u32; 2], T)>,
    each: impl Fn(T) -> Result<(), BadNumber>,
) -> Result<(), Error> {
    values.try_for_each(|(cell, value)| each(value).map_err(|cause| Error::Cell { cell, cause }))
}

pub fn check_bed(height: f32) -> Result<(), BadNumber> {
    check::between("bed", height.into(), -MAX_HEIGHT, MAX_HEIGHT)
}

pub fn check_depth(depth: f32) -> Result<(), BadNumber> {
    check::between("depth", depth.into(), 0.0, MAX_DEPTH)
}

pub fn check_flow(flow: [f32; 2]) -> Result<(), BadNumber> {
    flow.into_iter().try_for_each(|part| check::between("flow", part.into(), -MAX_FLOW, MAX_FLOW))
}

pub fn check_roughness(roughness: f32) -> Result<(), BadNumber> {
    check::between("roughness", roughness.into(), 0.0, 10.0)
}

pub fn check_level(level: f64) -> Result<(), BadNumber> {
    check::between("level", level, -MAX_HEIGHT, MAX_HEIGHT)
}

pub fn check_size(cells: [u32; 2], spacing: f64) -> Result<(), BadNumber> {
    cells.into_iter().try_for_each(|side| check::between("cells along a side", side.into(), 1.0, MAX_SIDE.into()))?;
    let [x, z] = cells.map(|side| f64::from(side.next_multiple_of(TILE as u32)));
    check::between("number of cells", x * z, 1.0, MAX_CELLS as f64)?;
    check::between("spacing", spacing, CELL_SIZE[0], CELL_SIZE[1])
}

impl Shallow {
    /// Flat, dry ground within walls.
    pub fn new(cells: [u32; 2], spacing: f64) -> Self {
        let (bed, depths, flows, edges) = (Vec::new(), Vec::new(), Vec::new(), [Edge::Wall; 4]);
        Self {
            cells,
            spacing,
            bed,
            depths,
            level: None,
            flows,
            roughness: 0.03,
            edges,
            properties: Properties::default(),
        }
    }

    /// Cells of this size over the whole of a height field. Give the water the field's pose. Holes are at its lowest height.
    pub fn over(field: &HeightField, spacing: f64) -> Self {
        let span = |axis: usize| f64::from(field.samples()[axis] - 1) * field.spacing()[axis];
        let lowest = field.heights().reduce(heft3d_math::lanes::Real::lesser).unwrap_or(0.0);
        let cells = [0, 1].map(|axis| ((span(axis) / spacing + 1e-6) as u32).max(1));
        Self::new(cells, spacing).bed(|x, z| field.height_at(x, z).unwrap_or(lowest.into()))
    }

    /// What `value` gives for the x and z of each cell's centre. A grid that will be refused gets nothing.
    fn survey<T>(&self, mut value: impl FnMut(f64, f64) -> T) -> Vec<T> {
        let [wide, long] = check_size(self.cells, self.spacing).map_or([0; 2], |()| self.cells);
        let centre = |index: u32, count: u32| (f64::from(index) + 0.5 - 0.5 * f64::from(count)) * self.spacing;
        (0..wide * long).map(|index| value(centre(index % wide, wide), centre(index / wide, long))).collect()
    }

    /// Sets the bed, by the x and z of each cell's centre.
    #[must_use]
    pub fn bed(self, mut height: impl FnMut(f64, f64) -> f64) -> Self {
        Self { bed: self.survey(|x, z| height(x, z) as f32), ..self }
    }

    /// Sets the depths to start with, by the x and z of each cell's centre.
    #[must_use]
    pub fn depths(self, mut depth: impl FnMut(f64, f64) -> f64) -> Self {
        Self { depths: self.survey(|x, z| depth(x, z) as f32), ..self }
    }

    /// Sets the flows to start with, in m/s, by the x and z of each cell's centre.
    #[must_use]
    pub fn flows(self, mut flow: impl FnMut(f64, f64) -> [f64; 2]) -> Self {
        Self { flows: self.survey(|x, z| flow(x, z).map(|part| part as f32)), ..self }
    }

    /// Sets one edge.
    #[must_use]
    pub fn edge(mut self, side: Side, edge: Edge) -> Self {
        self.edges[side as usize] = edge;
        self
    }

    setters! {
        /// Fills it to a height in its own frame.
        level(f64) as Some;
        /// Sets Manning's n, in s/m^⅓.
        roughness(f64);
        /// Sets how it behaves.
        properties(Properties);
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_size(self.cells, self.spacing)?;
        let count = f64::from(self.cells[0] * self.cells[1]);
        let lists = [
            ("number of bed heights", self.bed.len()),
            ("number of depths", self.depths.len()),
            ("number of flows", self.flows.len()),
        ];
        lists
            .into_iter()
            .filter(|list| list.1 > 0)
            .try_for_each(|(field, len)| check::between(field, len as f64, count, count))?;
        check_each(placed([0; 2], self.cells[0], &self.bed), check_bed)?;
        check_each(placed([0; 2], self.cells[0], &self.depths), check_depth)?;
        check_each(placed([0; 2], self.cells[0], &self.flows), check_flow)?;
        self.level.map_or(Ok(()), check_level).and(check_roughness(self.roughness as f32))?;
        Ok(self.edges.iter().try_for_each(Edge::check).and(self.properties.check())?)
    }
}
