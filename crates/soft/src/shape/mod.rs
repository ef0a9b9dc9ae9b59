//! What a soft body looks like at rest.
//!
//! A user speaks of *vertices*, in the order of their own mesh. The solver moves *points*: vertices at one place share
//! one, and points are numbered so that neighbours are near in memory.

mod fill;
mod make;
mod weld;

use crate::Error;
use crate::error::{check_count, check_index};
use crate::layout::Layout;
use crate::limits::{MAX_ELEMENTS, MAX_EXTENT, MAX_VERTICES};
use heft3d_math::{Vector, check};
use heft3d_state::{Digest, Hasher, Plain, Record};
use std::fmt;
use std::sync::Arc;

/// The three kinds of soft body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Record)]
#[model]
#[non_exhaustive]
pub enum Kind {
    /// A surface of triangles.
    #[default]
    Cloth,
    /// One or more strands of segments.
    Rope,
    /// A solid of tetrahedra.
    Volume,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["cloth", "rope", "soft volume"][*self as usize])
    }
}

/// All that is stored of a shape.
#[derive(Clone, Default, Record)]
#[asset]
pub struct Mesh {
    pub kind: Kind,
    /// By point.
    pub rest: Vec<Vector>,
    /// By vertex.
    pub point_of: Vec<u32>,
    /// For each vertex that tearing added, the one of the first mesh that it is a copy of.
    pub sources: Vec<u32>,
    /// In vertices.
    pub triangles: Vec<[u32; 3]>,
    /// In vertices, each of positive volume.
    pub tetrahedra: Vec<[u32; 4]>,
    /// One past the last vertex of each strand.
    pub strand_ends: Vec<u32>,
    pub warp: Vector,
}

impl Mesh {
    pub fn points<const N: usize>(&self, vertices: [u32; N]) -> [u32; N] {
        vertices.map(|vertex| self.point_of[vertex as usize])
    }

    pub fn at<const N: usize>(&self, points: [u32; N]) -> [Vector; N] {
        points.map(|point| self.rest[point as usize])
    }

    /// The first vertex of each point.
    pub fn leaders(&self) -> Vec<usize> {
        let mut leaders = vec![0; self.rest.len()];
        self.point_of.iter().enumerate().rev().for_each(|(vertex, &point)| leaders[point as usize] = vertex);
        leaders
    }

    pub fn strands(&self) -> impl Iterator<Item = std::ops::Range<u32>> + Clone {
        [0].iter().chain(&self.strand_ends).zip(&self.strand_ends).map(|(&start, &end)| start..end)
    }

    /// The first point of each of a rope's segments.
    pub fn segment_starts(&self) -> impl Iterator<Item = u32> {
        self.strands().flat_map(|strand| strand.start..strand.end - 1)
    }

    fn check(&self) -> Result<(), Error> {
        let vertices = self.point_of.len();
        check_vertices(&self.rest)?;
        check_count("number of vertices", vertices, self.rest.len().max(self.sources.len()), MAX_VERTICES)?;
        check_corners(&self.triangles, vertices)?;
        check_corners(&self.tetrahedra, vertices)?;
        check::direction("warp", &self.warp)?;
        self.point_of.iter().try_for_each(|&point| check_index("point", point, self.rest.len()).map(drop))?;
        self.sources.iter().try_for_each(|&source| check_index("vertex", source, vertices).map(drop))?;
        let is_rope = self.kind == Kind::Rope;
        let in_strands = if is_rope { vertices } else { 0 };
        self.strands().try_for_each(|strand| check_count("vertices in a strand", strand.len(), 2, vertices))?;
        let stranded = self.strand_ends.last().map_or(0, |&end| end as usize);
        check_count("vertices in strands", stranded, in_strands, in_strands)?;
        let is_in_order = || (0..).zip(&self.point_of).all(|(vertex, &point)| vertex == point);
        if is_rope && !(is_in_order() && self.triangles.is_empty()) {
            return Err(Error::WrongKind { what: "a mesh", kind: self.kind });
        }
        if self.kind != Kind::Volume && !self.tetrahedra.is_empty() {
            return Err(Error::WrongKind { what: "a tetrahedron", kind: self.kind });
        }
        Ok(())
    }
}

fn check_vertices(vertices: &[Vector]) -> Result<(), Error> {
    check_count("number of vertices", vertices.len(), 2, MAX_VERTICES)?;
    check_each("position", vertices, MAX_EXTENT)
}

/// Checks a vector for each vertex.
pub fn check_each(field: &'static str, vectors: &[Vector], limit: f64) -> Result<(), Error> {
    let mut each = vectors.iter().enumerate();
    each.try_for_each(|(index, it)| check::vector(field, it, limit).map_err(|cause| Error::Vertex { index, cause }))
}

fn check_corners<const N: usize>(elements: &[[u32; N]], count: usize) -> Result<(), Error> {
    check_count("number of triangles or tetrahedra", elements.len(), 0, MAX_ELEMENTS)?;
    let (element, corners) = (if N == 3 { "triangle" } else { "tetrahedron" }, elements.as_flattened());
    let stray = corners.iter().position(|&corner| corner as usize >= count);
    stray.map_or(Ok(()), |at| Err(Error::Corner { element, index: at / N, vertex: corners[at], count }))
}

#[derive(Default)]
pub struct Form {
    pub mesh: Mesh,
    pub layout: Layout,
    pub hash: u64,
}

impl Digest for Form {
    fn feed(&self, hasher: &mut Hasher) {
        hasher.write(self.hash);
    }
}

/// The rest shape of a cloth, a rope or a soft volume. Clones share their data, so many bodies can have one cheaply.
#[derive(Clone)]
pub struct SoftShape(pub(crate) Arc<Form>);

impl Plain for SoftShape {}

impl SoftShape {
    pub(crate) fn of(mesh: Mesh) -> Result<Self, Error> {
        mesh.check()?;
        heft3d_state::with_strict_floats(|| {
            Ok(Self(Arc::new(Form { layout: Layout::of(&mesh)?, hash: mesh.digest(), mesh })))
        })
    }

    /// Which kind it is.
    pub fn kind(&self) -> Kind {
        self.0.mesh.kind
    }

    /// Where each vertex is at rest, in the shape's own frame.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vector> {
        self.0.mesh.point_of.iter().map(|&point| self.0.mesh.rest[point as usize])
    }

    /// The number of points that are simulated, after welding.
    pub fn points(&self) -> usize {
        self.0.mesh.rest.len()
    }

    /// A cloth's triangles, in the order given, or a volume's surface, anticlockwise from outside.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.0.mesh.triangles
    }

    /// A volume's tetrahedra, each with its last vertex above the first three.
    pub fn tetrahedra(&self) -> &[[u32; 4]] {
        &self.0.mesh.tetrahedra
    }

    /// The vertices of each of a rope's strands.
    pub fn strands(&self) -> impl Iterator<Item = std::ops::Range<u32>> {
        self.0.mesh.strands()
    }

    /// For each vertex that tearing has added, the vertex of the first mesh to copy its texture and colour from.
    pub fn sources(&self) -> &[u32] {
        &self.0.mesh.sources
    }

    /// Whether its triangles enclose a volume.
    pub fn is_closed(&self) -> bool {
        self.0.layout.enclosed != 0.0
    }
}

impl PartialEq for SoftShape {
    fn eq(&self, other: &Self) -> bool {
        self.0.hash == other.0.hash
    }
}

impl Digest for SoftShape {
    fn feed(&self, hasher: &mut Hasher) {
        self.0.feed(hasher);
    }
}

impl fmt::Debug for SoftShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} points", self.kind(), self.points())
    }
}

/// Whether a triangle has no area to speak of.
pub fn is_sliver([a, b, c]: [Vector; 3]) -> bool {
    let longest = [b - a, c - b, a - c].iter().map(Vector::norm_squared).fold(0.0, heft3d_math::lanes::Real::greater);
    (b - a).cross(&(c - a)).norm() <= crate::tuning::SLIVER * longest + 1e-12
}

/// Six times the signed volume.
pub fn sextuple_volume([a, b, c, d]: [Vector; 4]) -> f64 {
    (b - a).cross(&(c - a)).dot(&(d - a))
}

/// The box round some points.
pub fn bounds_of(points: impl IntoIterator<Item = Vector>) -> [Vector; 2] {
    use heft3d_math::lanes::Real;
    let none = [f64::INFINITY, f64::NEG_INFINITY].map(Vector::repeat);
    points.into_iter().fold(none, |[low, high], at| [low.zip_map(&at, Real::lesser), high.zip_map(&at, Real::greater)])
}

/// Orders `items` along their longest extent.
pub fn line_up<T: Copy + Ord>(items: &mut [T], place: impl Fn(T) -> Vector) {
    let [low, high] = bounds_of(items.iter().map(|&item| place(item)));
    let axis = (high - low).imax();
    items.sort_unstable_by(|&a, &b| place(a)[axis].total_cmp(&place(b)[axis]).then(a.cmp(&b)));
}
