//! Triangle meshes.

mod adjacency;

pub(crate) use adjacency::{Adjacency, FLAT, Facet, Folds};

use crate::tree::Tree;
use crate::{ShapeError, extent, hash};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use std::collections::BTreeMap;
use std::fmt;

/// A surface of two-sided triangles, made by [`Shape::mesh`](crate::Shape::mesh).
pub struct Mesh {
    vertices: Vec<Vector>,
    triangles: Vec<[u32; 3]>,
    /// The caller's index of each triangle. It rises, so both orders agree.
    pub(crate) sources: Vec<u32>,
    materials: Vec<u8>,
    pub(crate) hash: u64,
    pub(crate) bounds: [Vector; 2],
    pub(crate) adjacency: Adjacency,
    pub(crate) tree: Tree,
}

/// A triangle lower than this share of its longest side has no area: its normal would be mostly rounding.
const SLIVER: f64 = 1e-9;

/// Nor has one lower than this, in metres, whose squared area an `f32` would lose.
const LEAST_HEIGHT: f64 = 1e-9;

impl Mesh {
    /// The most triangles that a mesh may be given.
    pub const MAX_TRIANGLES: usize = 1 << 24;

    /// The distinct vertices, in the order in which the triangles first use them.
    pub fn vertices(&self) -> &[Vector] {
        &self.vertices
    }

    /// The triangles that have an area, in the caller's order and winding, as indices into
    /// [`vertices`](Self::vertices).
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The material number of each of its [`triangles`](Self::triangles); empty if it was given none.
    pub fn materials(&self) -> &[u8] {
        &self.materials
    }

    /// `source` gives the caller's index of each triangle.
    pub(crate) fn new(
        points: &[Vector],
        given: &[[u32; 3]],
        numbers: &[u8],
        source: impl Fn(usize) -> u32,
    ) -> Result<Self, ShapeError> {
        let (mut vertices, mut triangles, mut sources, mut materials) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut welds, mut welded) = (BTreeMap::new(), vec![None; points.len()]);
        for (triangle, indices) in given.iter().enumerate() {
            if let Some(&index) = indices.iter().find(|&&index| index as usize >= points.len()) {
                return Err(ShapeError::VertexIndex { triangle, index, vertices: points.len() });
            }
            if !has_area(indices.map(|index| points[index as usize])) {
                continue;
            }
            sources.push(source(triangle));
            materials.extend(numbers.get(triangle));
            triangles.push(indices.map(|index| {
                let point = points[index as usize];
                *welded[index as usize].get_or_insert_with(|| {
                    *welds.entry([point.x, point.y, point.z].map(f64::to_bits)).or_insert_with(|| {
                        vertices.push(point);
                        vertices.len() as u32 - 1
                    })
                })
            }));
        }
        if triangles.is_empty() {
            return Err(ShapeError::EmptyMesh);
        }
        let coordinates = vertices.iter().flatten().copied().map(hash::bits);
        let indices = triangles
            .iter()
            .flatten()
            .chain(&sources)
            .copied()
            .map(u64::from)
            .chain(materials.iter().copied().map(|number: u8| number.into()));
        let bounds = extent::around(&vertices);
        Ok(Self {
            hash: hash::of_words(triangles.len() as u64, coordinates.chain(indices)),
            adjacency: Adjacency::new(&vertices, &triangles),
            tree: Tree::new(
                triangles.iter().map(|corners| extent::around(&corners.map(|at| vertices[at as usize]))),
                &bounds,
            ),
            vertices,
            triangles,
            sources,
            materials,
            bounds,
        })
    }

    #[inline(always)]
    pub(crate) fn corners(&self, triangle: u32) -> [Vector; 3] {
        let [a, b, c] = self.triangles[triangle as usize];
        [self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]]
    }
}

fn has_area([a, b, c]: [Vector; 3]) -> bool {
    let longest = (b - a).norm_squared().greater((c - b).norm_squared()).greater((a - c).norm_squared()).sqrt();
    (b - a).cross(&(c - a)).norm() > longest * (SLIVER * longest).greater(LEAST_HEIGHT)
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && (&self.vertices, &self.triangles, &self.sources) == (&other.vertices, &other.triangles, &other.sources)
            && self.materials == other.materials
    }
}

impl Eq for Mesh {}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (vertices, triangles) = (self.vertices.len(), self.triangles.len());
        f.debug_struct("Mesh").field("vertices", &vertices).field("triangles", &triangles).finish()
    }
}
