//! One frame of a world, as flat arrays.

mod fluids;
mod heat;
mod models;
mod overlays;
mod solids;

use crate::surface::{SurfaceMesh, narrow};
use crate::ties::Figures;
use heft3d::math::check;
use heft3d::rigid::limits::MAX_COORDINATE;
use heft3d::{BodyId, ColliderId, Error, Vector, World};
use models::Models;

/// What the colours of solids tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tint {
    /// Nothing, but that bodies which are jointed together share a hue.
    #[default]
    Natural,
    /// Each island has a hue.
    Islands,
    /// Whether they sleep.
    Sleep,
    /// The temperature of their surface, from dark blue at the air's through red at 600 K to white at 1,300 K.
    Temperature,
}

/// What to draw, and from where.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SketchOptions {
    /// The point of the world that all positions are measured from, and that a sea is drawn round.
    pub origin: Vector,
    /// How far a plane or a sea is drawn each way, in metres. The default is 100.
    pub reach: f64,
    /// How far through the last step bodies are shown, from 0 to 1, which is the default.
    pub fraction: f64,
    /// The radius of the rods that show joints, in metres. With 0, there are none. The default is 0.01.
    pub rod_radius: f64,
    /// What the colours tell.
    pub tint: Tint,
    /// Whether lines show the contacts' normals.
    pub contacts: bool,
    /// Whether lines show the joints and their frames.
    pub joints: bool,
    /// The length of a joint's axes, in metres. A contact's normal is half as long. The default is 0.2.
    pub mark: f64,
    /// A body to light up.
    pub chosen: Option<BodyId>,
    /// Colliders to be seen through, beside sensors and what holds liquid.
    pub clear: Vec<ColliderId>,
}

impl Default for SketchOptions {
    fn default() -> Self {
        Self {
            origin: Vector::zeros(),
            reach: 100.0,
            fraction: 1.0,
            rod_radius: 0.01,
            tint: Tint::Natural,
            contacts: false,
            joints: false,
            mark: 0.2,
            chosen: None,
            clear: Vec::new(),
        }
    }
}

impl SketchOptions {
    fn check(&self) -> Result<(), heft3d::rigid::Error> {
        check::vector("origin", &self.origin, MAX_COORDINATE)?;
        check::between("fraction", self.fraction, 0.0, 1.0)?;
        let lengths = [("reach", self.reach), ("rod radius", self.rod_radius), ("mark", self.mark)];
        Ok(lengths.into_iter().try_for_each(|(name, length)| check::between(name, length, 0.0, MAX_COORDINATE))?)
    }

    fn place(&self, point: Vector) -> [f32; 3] {
        narrow(point - self.origin)
    }
}

/// Triangles whose vertices are a position, a normal, a colour and three numbers more.
#[derive(Debug, Default)]
struct Sheet {
    vertices: Vec<[f32; 12]>,
    triangles: Vec<[u32; 3]>,
}

impl Sheet {
    fn clear(&mut self) {
        self.vertices.clear();
        self.triangles.clear();
    }

    fn add(&mut self, vertices: impl Iterator<Item = [[f32; 3]; 4]>, triangles: &[[u32; 3]]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices.map(|parts| std::array::from_fn(|at| parts[at / 3][at % 3])));
        self.triangles.extend(triangles.iter().map(|corners| corners.map(|corner| first + corner)));
    }
}

/// All that there is to see of a world. Keep one from frame to frame, for its memory and its models.
///
/// Positions are in metres from the [origin](SketchOptions::origin), and colours are linear red, green and blue.
#[derive(Debug, Default)]
pub struct Sketch {
    models: Models,
    /// With the counts of bodies and joints that they were found for.
    figures: (Figures, [u64; 2]),
    heat: heat::Heat,
    skin: Sheet,
    liquid: Sheet,
    water: heft3d::water::SurfaceMesh,
    specks: Vec<[f32; 8]>,
    flames: Vec<[f32; 12]>,
    lines: Vec<[f32; 6]>,
}

impl Sketch {
    /// Replaces the picture with that of `world`.
    pub fn update(&mut self, world: &World, options: &SketchOptions) -> Result<(), Error> {
        options.check()?;
        self.models.begin();
        self.specks.clear();
        self.heat.survey(world, options);
        self.draw_bodies(world, options)?;
        self.draw_wheels(world, options)?;
        self.draw_rods(world, options);
        self.draw_softs(world, options);
        self.draw_particles(world, options);
        self.draw_fluids(world, options)?;
        self.draw_flames(world, options);
        self.draw_overlays(world, options);
        self.models.end();
        Ok(())
    }

    /// One for each draw call: a [`model`](Self::model), its first [instance](Self::instances), how many it has, and their
    /// finish. That is 0 for opaque, 1 for clear, and 2 for a plane, which is seen only from the front and casts no shadow.
    pub fn batches(&self) -> &[[u32; 4]] {
        &self.models.batches
    }

    /// The triangles of a batch's model. A number keeps its meaning for as long as every frame uses it, and is never used again.
    pub fn model(&self, number: u32) -> Option<&SurfaceMesh> {
        self.models.surface(number)
    }

    /// Every instance of a model. Each is a position and its first [spot](Self::spots); a quaternion as x, y, z, w; a
    /// scale and its count of spots; a colour and a marking.
    ///
    /// The marking is 0 for none, 1 for a box's edges, 2 for a band that shows spin about any axis, and 3 for the ground's grid.
    pub fn instances(&self) -> &[[f32; 16]] {
        &self.models.instances
    }

    /// Patches of heat, for a surface to blend by nearness. Each is a centre and the square of its radius; a normal, which is zero
    /// on a soft body, and how black it has burnt, from 0 to 1; the light that it gives off and a zero.
    pub fn spots(&self) -> &[[f32; 12]] {
        &self.heat.spots
    }

    /// The vertices of all cloth, rope and soft volumes. Each is a position, a normal, a colour, its first spot, its count of
    /// spots and a zero.
    pub fn skin_vertices(&self) -> &[[f32; 12]] {
        &self.skin.vertices
    }

    /// The triangles between the [skin's vertices](Self::skin_vertices). They have two sides.
    pub fn skin_triangles(&self) -> &[[u32; 3]] {
        &self.skin.triangles
    }

    /// The vertices of all water and liquid. Each is a position, a normal, a colour, the share of what is behind that a film of it
    /// hides, its depth in metres and its speed in m/s.
    pub fn liquid_vertices(&self) -> &[[f32; 12]] {
        &self.liquid.vertices
    }

    /// The triangles between the [liquid's vertices](Self::liquid_vertices).
    pub fn liquid_triangles(&self) -> &[[u32; 3]] {
        &self.liquid.triangles
    }

    /// Loose particles and spray. Each is a position and a radius; a colour, and 1 if it gives off light or else 0.
    pub fn specks(&self) -> &[[f32; 8]] {
        &self.specks
    }

    /// The flames. Each is the centre of its foot, its tip, and its foot's two half-axes. One that meets a ceiling ends
    /// there.
    pub fn flames(&self) -> &[[f32; 12]] {
        &self.flames
    }

    /// The ends of the overlays' lines, in pairs. Each is a position and a colour.
    pub fn lines(&self) -> &[[f32; 6]] {
        &self.lines
    }
}

/// The parts end to end, and then zeros.
fn row<const N: usize>(parts: &[&[f32]]) -> [f32; N] {
    let mut numbers = parts.iter().copied().flatten();
    std::array::from_fn(|_| numbers.next().copied().unwrap_or_default())
}
