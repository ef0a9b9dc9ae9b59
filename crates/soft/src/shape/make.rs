//! The ways to make a shape.

use super::{Kind, Mesh, SoftShape, check_corners, check_vertices, sextuple_volume, weld};
use crate::Error;
use crate::error::check_count;
use crate::limits::{MAX_ELEMENTS, MAX_EXTENT, MAX_VERTICES, MIN_SIZE};
use heft3d_math::{Vector, check};
use heft3d_state::with_strict_floats;

fn vectors(vertices: &[impl Into<Vector> + Copy]) -> Result<Vec<Vector>, Error> {
    check_count("number of vertices", vertices.len(), 2, MAX_VERTICES)?;
    let vertices: Vec<Vector> = vertices.iter().map(|&vertex| vertex.into()).collect();
    check_vertices(&vertices).map(|()| vertices)
}

/// Refuses a grid of this size and these cells if it is too large.
pub(super) fn check_grid(size: &[f64], cells: &[u32], elements_in_a_cell: f64) -> Result<(), Error> {
    size.iter().try_for_each(|&side| check::between("size", side, MIN_SIZE, 2.0 * MAX_EXTENT))?;
    cells.iter().try_for_each(|&count| check_count("cells", count as usize, 1, MAX_VERTICES))?;
    let product = |more: f64| cells.iter().map(|&count| f64::from(count) + more).product::<f64>();
    check::between("number of vertices", product(1.0), 0.0, MAX_VERTICES as f64)?;
    Ok(check::between("number of elements", product(0.0) * elements_in_a_cell, 0.0, MAX_ELEMENTS as f64)?)
}

impl SoftShape {
    /// Cloth of any triangles, with its warp along x.
    ///
    /// Vertices within a millionth of the mesh's size of each other are welded. Triangles with no area are kept for
    /// drawing and not simulated: a vertex that only they have rides on a neighbour, and one that no triangle has rides
    /// on some other.
    pub fn cloth(vertices: &[impl Into<Vector> + Copy], triangles: &[[u32; 3]]) -> Result<Self, Error> {
        Self::woven(vertices, triangles, Vector::x())
    }

    /// [Cloth](Self::cloth) with its warp threads along the unit vector `warp`, as far as each triangle's plane allows.
    pub fn woven(
        vertices: &[impl Into<Vector> + Copy],
        triangles: &[[u32; 3]],
        warp: impl Into<Vector>,
    ) -> Result<Self, Error> {
        let vertices = vectors(vertices)?;
        check_corners(triangles, vertices.len())?;
        let (rest, point_of) = with_strict_floats(|| {
            let mut leaders = weld::twins(&vertices);
            let used = weld::lead_strays(&vertices, triangles, &mut leaders);
            weld::number(&vertices, &leaders, &used)
        });
        if rest.is_empty() {
            return Err(Error::Empty("triangle with an area"));
        }
        Self::of(Mesh { rest, point_of, triangles: triangles.to_vec(), warp: warp.into(), ..Mesh::default() })
    }

    /// A level sheet about the origin that faces up, of a size and cells along x and z.
    ///
    /// Vertex `i + j × (cells[0] + 1)` is the `i`th along x in the `j`th row along z.
    pub fn sheet(size: [f64; 2], cells @ [across, along]: [u32; 2]) -> Result<Self, Error> {
        check_grid(&size, &cells, 2.0)?;
        let at = |axis: usize, index: u32| size[axis] * (f64::from(index) / f64::from(cells[axis]) - 0.5);
        let vertices: Vec<_> = (0..=along).flat_map(|j| (0..=across).map(move |i| [at(0, i), 0.0, at(1, j)])).collect();
        // The diagonals alternate, so that it folds alike both ways.
        let halves = |i: u32, j: u32| {
            let [a, b, c, d] = [0, 1, across + 1, across + 2].map(|corner| j * (across + 1) + i + corner);
            if (i + j).is_multiple_of(2) { [[a, c, d], [a, d, b]] } else { [[a, c, b], [b, c, d]] }
        };
        let triangles: Vec<_> = (0..along).flat_map(|j| (0..across).flat_map(move |i| halves(i, j))).collect();
        Self::cloth(&vertices, &triangles)
    }

    /// A closed sphere of cloth about the origin, with 20 × `frequency`² triangles.
    pub fn ball(radius: f64, frequency: u32) -> Result<Self, Error> {
        check::between("radius", radius, MIN_SIZE, MAX_EXTENT)?;
        check::between("frequency", frequency.into(), 1.0, 100.0)?;
        // An icosahedron's corners are those of three golden rectangles, and its faces have sides of 2.
        let golden = 0.5 + 1.25_f64.sqrt();
        let corners: Vec<Vector> = (0..12)
            .map(|index: usize| {
                let parts = [0.0, [1.0, -1.0][index % 2], [golden, -golden][index / 2 % 2]];
                Vector::from_fn(|axis, _| parts[(axis + index / 4) % 3])
            })
            .collect();
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for index in 0..12 * 12 * 12 {
            let (picks, n) = ([index / 144, index / 12 % 12, index % 12], frequency);
            let [a, b, c] = picks.map(|pick| corners[pick]);
            let is_face = [b - a, c - b, a - c].iter().all(|side| side.norm() < 2.1) && a.cross(&b).dot(&c) > 1.0;
            if !is_face || picks[0] > picks[1].min(picks[2]) {
                continue;
            }
            for (i, j) in (0..=n).flat_map(|i| (0..=n - i).map(move |j| (i, j))) {
                let (own, above) = (vertices.len() as u32, vertices.len() as u32 + n - i + 1);
                vertices.push((a * f64::from(n - i - j) + b * f64::from(i) + c * f64::from(j)).normalize() * radius);
                triangles.extend((i + j < n).then_some([own, above, own + 1]));
                triangles.extend((i + j + 1 < n).then_some([own + 1, above, above + 1]));
            }
        }
        let leaders = weld::twins(&vertices);
        let used: Vec<bool> = (0..).zip(&leaders).map(|(vertex, &leader)| vertex == leader).collect();
        let (vertices, own) = weld::number(&vertices, &leaders, &used);
        Self::cloth(&vertices, &triangles.iter().map(|it| it.map(|vertex| own[vertex as usize])).collect::<Vec<_>>())
    }

    /// A rope through these vertices. Its bends are its shape at rest.
    pub fn rope(vertices: &[impl Into<Vector> + Copy]) -> Result<Self, Error> {
        Self::hair(&[vertices])
    }

    /// A straight rope of equal segments.
    pub fn line(from: impl Into<Vector>, to: impl Into<Vector>, segments: u32) -> Result<Self, Error> {
        check_count("segments", segments as usize, 1, MAX_VERTICES - 1)?;
        let (from, to) = (from.into(), to.into());
        Self::rope(&(0..=segments).map(|at| from.lerp(&to, f64::from(at) / f64::from(segments))).collect::<Vec<_>>())
    }

    /// Many ropes as one body, which costs far less than a body for each. Their vertices are numbered in a row.
    pub fn hair<V: Into<Vector> + Copy>(strands: &[impl AsRef<[V]>]) -> Result<Self, Error> {
        let total = strands.iter().map(|strand| strand.as_ref().len()).fold(0, usize::saturating_add);
        check_count("number of vertices", total, 2, MAX_VERTICES)?;
        let mut mesh = Mesh { kind: Kind::Rope, warp: Vector::x(), ..Mesh::default() };
        for strand in strands {
            mesh.rest.extend(strand.as_ref().iter().map(|&vertex| vertex.into()));
            mesh.strand_ends.push(mesh.rest.len() as u32);
        }
        mesh.point_of = (0..total as u32).collect();
        Self::of(mesh)
    }

    /// A volume of these tetrahedra. Those that are inside out are turned the right way; one that is flat
    /// or given twice is refused.
    pub fn volume(vertices: &[impl Into<Vector> + Copy], tetrahedra: &[[u32; 4]]) -> Result<Self, Error> {
        let vertices = vectors(vertices)?;
        check_corners(tetrahedra, vertices.len())?;
        if tetrahedra.is_empty() {
            return Err(Error::Empty("tetrahedra"));
        }
        check_distinct(tetrahedra)?;
        let upright = |&corners @ [a, b, c, d]: &[u32; 4]| {
            if sextuple_volume(corners.map(|corner| vertices[corner as usize])) < 0.0 { [a, c, b, d] } else { corners }
        };
        let tetrahedra: Vec<_> = tetrahedra.iter().map(upright).collect();
        let mut used = vec![false; vertices.len()];
        tetrahedra.as_flattened().iter().for_each(|&corner| used[corner as usize] = true);
        let (rest, point_of) = weld::number(&vertices, &(0..vertices.len() as u32).collect::<Vec<_>>(), &used);
        let triangles = surface(&tetrahedra);
        let warp = Vector::x();
        Self::of(Mesh { kind: Kind::Volume, rest, point_of, triangles, tetrahedra, warp, ..Mesh::default() })
    }

    /// A block about the origin, of five tetrahedra in each cell. Its vertices count along x, then y, then z.
    pub fn lattice(size: [f64; 3], cells: [u32; 3]) -> Result<Self, Error> {
        check_grid(&size, &cells, 5.0)?;
        let at = |node: [u32; 3]| {
            Vector::from_fn(|axis, _| size[axis] * (f64::from(node[axis]) / f64::from(cells[axis]) - 0.5))
        };
        let vertices: Vec<_> = grid(cells.map(|count| count + 1)).map(at).collect();
        Self::volume(&vertices, &grid(cells).flat_map(|cell| split_cell(cell, cells)).collect::<Vec<_>>())
    }
}

/// Every index of a grid, with x changing fastest.
pub(super) fn grid([nx, ny, nz]: [u32; 3]) -> impl Iterator<Item = [u32; 3]> {
    (0..nz).flat_map(move |z| (0..ny).flat_map(move |y| (0..nx).map(move |x| [x, y, z])))
}

/// A cell's tetrahedra. Each cell mirrors its neighbours, so that their faces match.
pub(super) fn split_cell([x, y, z]: [u32; 3], [nx, ny, _]: [u32; 3]) -> [[u32; 4]; 5] {
    let node = |corner: u32| {
        let corner = corner ^ ((x + y + z) % 2);
        x + (corner & 1) + (nx + 1) * (y + (corner >> 1 & 1) + (ny + 1) * (z + (corner >> 2)))
    };
    [[0, 3, 5, 6], [1, 0, 3, 5], [2, 0, 3, 6], [4, 0, 5, 6], [7, 3, 5, 6]].map(|corners| corners.map(node))
}

fn check_distinct(tetrahedra: &[[u32; 4]]) -> Result<(), Error> {
    let mut keyed: Vec<_> = tetrahedra.iter().copied().zip(0..).collect();
    keyed.iter_mut().for_each(|(corners, _)| corners.sort_unstable());
    keyed.sort_unstable();
    let twice = keyed.windows(2).find(|pair| pair[0].0 == pair[1].0);
    twice.map_or(Ok(()), |pair| Err(Error::DoubledTetrahedron([pair[0].1, pair[1].1])))
}

/// The faces that only one tetrahedron has.
fn surface(tetrahedra: &[[u32; 4]]) -> Vec<[u32; 3]> {
    let keyed = |face: [u32; 3]| {
        let mut key = face;
        key.sort_unstable();
        (key, face)
    };
    let faces = tetrahedra.iter().flat_map(|&[a, b, c, d]| [[a, c, b], [a, b, d], [b, c, d], [c, a, d]]);
    let mut faces: Vec<_> = faces.map(keyed).collect();
    faces.sort_unstable();
    faces.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() == 1).map(|alone| alone[0].1).collect()
}
