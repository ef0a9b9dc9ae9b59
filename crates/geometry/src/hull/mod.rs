//! Convex hulls.
//!
//! Points are snapped to an integer grid, on which [`wrap`] decides every side test exactly. [`polygons`] then merges
//! flat triangles. The grid decides only which points are vertices and how they join: vertices keep their coordinates.

mod polygons;
mod wrap;

use crate::polytope::{self, Edge, Lists, Plane, Polytope};
use crate::{MassProperties, Shape, ShapeError, extent, hash};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Vector, check};
use std::fmt;

/// A convex polyhedron, made by [`Shape::hull`].
pub struct Hull {
    vertices: Vec<Vector>,
    triangles: Vec<[u32; 3]>,
    pub(crate) hash: u64,
    pub(crate) bounds: [Vector; 2],
    /// At unit density. Its centre is the point from which everything below is measured.
    pub(crate) mass: MassProperties,
    pub(crate) thickness: f64,
    pub(crate) radius: f64,
    /// Each face's normal and offset at full precision, for rays.
    pub(crate) planes: Vec<(Vector, f64)>,
    narrow: Narrow,
}

/// The storage behind a hull's [`Polytope`].
struct Narrow {
    vertices: Vec<Vec3>,
    blocks: Vec<Vec3<[f32; 4]>>,
    planes: Vec<Plane>,
    edges: Vec<Edge>,
    faces: (Vec<u16>, Vec<u8>),
    fans: (Vec<u16>, Vec<u16>),
}

/// The grid's cells across the longest side. Cross products of differences then fit an `i64`.
const CELLS: f64 = (1 << 29) as f64;

/// Detail below this share of the longest side is noise: it is a hundred roundings of an `f32` coordinate.
const DETAIL: f64 = 1e-5;

impl Hull {
    /// The most vertices that a hull keeps.
    pub const MAX_VERTICES: usize = 255;

    /// The corners, each one of the caller's points, in an order that does not depend on the caller's.
    pub fn vertices(&self) -> &[Vector] {
        &self.vertices
    }

    /// The surface as indices into [`vertices`](Self::vertices), anticlockwise from outside.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// A hull is always the one that its own vertices give, so that a file needs only those.
    pub(crate) fn new(points: &[Vector]) -> Result<Self, ShapeError> {
        let (mut hull, mut given) = (Self::around(points)?, points.len());
        while hull.vertices.len() < given {
            (given, hull) = (hull.vertices.len(), Self::around(&hull.vertices)?);
        }
        Ok(hull)
    }

    fn around(points: &[Vector]) -> Result<Self, ShapeError> {
        if points.len() < 4 {
            return Err(ShapeError::TooFewPoints(points.len()));
        }
        let bounds = extent::around(points);
        let size = extent::longest_side(&bounds);
        check::between("hull extent", size, Shape::MIN_SIZE, Shape::MAX_SIZE)?;
        let (grid, points) = snap(points, &bounds[0], CELLS / size);
        let least_height = (DETAIL * CELLS).greater(0.5 * Shape::MIN_SIZE * CELLS / size);
        let (triangles, detail) = wrap::wrap(&grid, least_height, DETAIL * CELLS).ok_or(ShapeError::FlatHull)?;
        let polygons = polygons::merge(&grid, &triangles, detail);

        let mut kept = polygons.concat();
        kept.sort_unstable();
        kept.dedup();
        let renumbered = |polygon: &[usize]| polygon.iter().map(|i| kept.partition_point(|k| k < i) as u8).collect();
        let faces: Vec<Vec<u8>> = polygons.iter().map(|polygon| renumbered(polygon)).collect();
        let normals = polygons.iter().map(|polygon| wrap::area(&grid, polygon).normalize());
        Ok(Self::assemble(kept.iter().map(|&index| points[index]).collect(), &faces, normals))
    }

    fn assemble(vertices: Vec<Vector>, faces: &[Vec<u8>], normals: impl Iterator<Item = Vector>) -> Self {
        let fans = faces.iter().flat_map(|face| face[1..].windows(2).map(|side| [face[0], side[0], side[1]]));
        let triangles: Vec<[u32; 3]> = fans.map(|triangle| triangle.map(u32::from)).collect();
        let mass = MassProperties::enclosed_by(&vertices, &triangles);
        let centred: Vec<Vector> = vertices.iter().map(|vertex| vertex - mass.centre).collect();
        let offset = |normal: &Vector| centred.iter().fold(0.0, |most: f64, vertex| most.greater(vertex.dot(normal)));
        let planes: Vec<(Vector, f64)> = normals.map(|normal| (normal, offset(&normal))).collect();
        Self {
            hash: hash::of_words(0, vertices.iter().flatten().copied().map(hash::bits)),
            bounds: extent::around(&vertices),
            thickness: planes.iter().fold(f64::INFINITY, |least, plane| least.lesser(plane.1)),
            radius: extent::farthest(&vertices, &mass.centre),
            narrow: Narrow::new(&centred, faces, &planes),
            vertices,
            triangles,
            mass,
            planes,
        }
    }

    #[inline(always)]
    pub(crate) fn polytope(&self) -> Polytope<'_> {
        let Narrow { vertices, blocks, planes, edges, faces, fans } = &self.narrow;
        let (faces, fans) = (Lists { starts: &faces.0, items: &faces.1 }, Lists { starts: &fans.0, items: &fans.1 });
        Polytope { vertices, blocks, planes, edges, faces, fans, thickness: self.thickness as f32 }
    }
}

/// The distinct grid points in order, and for each the least of the caller's points that snap to it.
fn snap(points: &[Vector], low: &Vector, scale: f64) -> (Vec<wrap::Point>, Vec<Vector>) {
    let snapped = |point: &Vector| ((point - low) * scale).map(|cells| (cells + 0.5) as i64).into();
    let mut pairs: Vec<(wrap::Point, Vector)> = points.iter().map(|point| (snapped(point), *point)).collect();
    pairs.sort_unstable_by_key(|(cell, point)| (*cell, [point.x, point.y, point.z].map(f64::to_bits)));
    pairs.dedup_by_key(|pair| pair.0);
    pairs.into_iter().unzip()
}

impl Narrow {
    fn new(vertices: &[Vector], faces: &[Vec<u8>], planes: &[(Vector, f64)]) -> Self {
        let mut fans = vec![Vec::new(); vertices.len()];
        for (index, face) in faces.iter().enumerate() {
            face.iter().for_each(|&vertex| fans[usize::from(vertex)].push(index as u16));
        }
        let owners = polygons::owners(faces);
        let edges = owners.iter().filter(|((from, to), _)| from < to).map(|(&(from, to), &left)| {
            let right = owners[&(to, from)];
            let spread = 2.0 / (planes[left].0 + planes[right].0).norm().greater(1e-9);
            Edge { ends: [from, to], faces: [left as u16, right as u16], spread: spread as f32 }
        });
        let vertices: Vec<Vec3> = vertices.iter().map(Vec3::narrow).collect();
        Self {
            blocks: vertices.chunks(4).map(polytope::block).collect(),
            vertices,
            planes: planes
                .iter()
                .map(|plane| Plane { normal: Vec3::narrow(&plane.0), offset: plane.1 as f32 })
                .collect(),
            edges: edges.collect(),
            faces: end_to_end(faces),
            fans: end_to_end(&fans),
        }
    }
}

fn end_to_end<T: Copy>(lists: &[Vec<T>]) -> (Vec<u16>, Vec<T>) {
    let mut starts = vec![0];
    for list in lists {
        starts.push(starts[starts.len() - 1] + list.len() as u16);
    }
    (starts, lists.concat())
}

impl PartialEq for Hull {
    fn eq(&self, other: &Self) -> bool {
        self.vertices == other.vertices
    }
}

impl Eq for Hull {}

impl fmt::Debug for Hull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hull").field("vertices", &self.vertices.len()).field("faces", &self.planes.len()).finish()
    }
}
