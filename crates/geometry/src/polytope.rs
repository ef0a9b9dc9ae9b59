//! One borrowed form for hulls and boxes, so that one contact routine serves both.

use heft3d_math::lanes::{Real, Vec3};
use std::hint::select_unpredictable;

/// A convex polyhedron in `f32`, measured from its centre.
#[derive(Clone, Copy)]
pub(crate) struct Polytope<'a> {
    pub vertices: &'a [Vec3],
    /// The vertices again, four to a block, the last block padded with repeats.
    pub blocks: &'a [Vec3<[f32; 4]>],
    pub planes: &'a [Plane],
    pub edges: &'a [Edge],
    /// Each face's vertices, anticlockwise from outside.
    pub faces: Lists<'a, u8>,
    /// The faces at each vertex.
    pub fans: Lists<'a, u16>,
    /// The radius of a ball about the centre that fits inside.
    pub thickness: f32,
}

/// The points where `normal · x = offset`. The normal points out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    pub normal: Vec3,
    pub offset: f32,
}

impl Plane {
    #[inline(always)]
    pub fn height(self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub ends: [u8; 2],
    pub faces: [u16; 2],
    /// The secant of half the angle between the faces' normals: the most by which a blend of them must be lengthened.
    pub spread: f32,
}

/// Short lists stored end to end.
#[derive(Clone, Copy)]
pub(crate) struct Lists<'a, T> {
    pub starts: &'a [u16],
    pub items: &'a [T],
}

impl<'a, T> Lists<'a, T> {
    #[inline(always)]
    pub fn get(&self, index: usize) -> &'a [T] {
        &self.items[self.starts[index].into()..self.starts[index + 1].into()]
    }
}

impl Polytope<'_> {
    /// The least of `direction · x` over the solid.
    #[inline(always)]
    pub fn lowest(&self, direction: Vec3) -> f32 {
        let mut least = [f32::INFINITY; 4];
        for block in self.blocks {
            let heights = heights(block, direction);
            least = std::array::from_fn(|lane| least[lane].lesser(heights[lane]));
        }
        least[0].lesser(least[2]).lesser(least[1].lesser(least[3]))
    }

    /// The first vertex that is lowest along `direction`.
    #[inline]
    pub fn lowest_vertex(&self, direction: Vec3) -> usize {
        let least = self.lowest(direction);
        let mut first = 0;
        for (index, block) in self.blocks.iter().enumerate().rev() {
            let heights = heights(block, direction);
            let bits = (0..4).fold(0, |bits, lane| bits | u32::from(heights[lane] <= least) << lane);
            first = select_unpredictable(bits != 0, 4 * index + bits.trailing_zeros() as usize, first);
        }
        first
    }

    /// Of the faces at the lowest vertex, the one that looks most directly down `direction`.
    #[inline]
    pub fn lowest_face(&self, direction: Vec3) -> usize {
        let mut best = (f32::INFINITY, 0);
        for &face in self.fans.get(self.lowest_vertex(direction)) {
            let slope = self.planes[usize::from(face)].normal.dot(direction);
            best = (slope.lesser(best.0), select_unpredictable(slope < best.0, face, best.1));
        }
        best.1.into()
    }

    #[inline(always)]
    pub fn ends(&self, edge: &Edge) -> [Vec3; 2] {
        [self.vertices[usize::from(edge.ends[0])], self.vertices[usize::from(edge.ends[1])]]
    }

    #[inline(always)]
    pub fn sides(&self, edge: &Edge) -> [Plane; 2] {
        [self.planes[usize::from(edge.faces[0])], self.planes[usize::from(edge.faces[1])]]
    }

    /// The face that `height` is greatest for, the first of equals, and that height.
    #[inline(always)]
    pub fn highest_face(&self, height: impl Fn(&Plane) -> f32) -> (usize, f32) {
        let (mut face, mut most) = (0, f32::NEG_INFINITY);
        for (index, plane) in self.planes.iter().enumerate() {
            let height = height(plane);
            (face, most) = (select_unpredictable(height > most, index, face), height.greater(most));
        }
        (face, most)
    }

    /// Each side of a face: where it starts, and a vector in the face's plane that points out across it.
    #[inline(always)]
    pub fn rim(&self, face: usize) -> impl Iterator<Item = (Vec3, Vec3)> {
        let (corners, normal) = (self.faces.get(face), self.planes[face].normal);
        let mut from = self.vertices[usize::from(corners[corners.len() - 1])];
        corners.iter().map(move |&corner| {
            let to = self.vertices[usize::from(corner)];
            let start = std::mem::replace(&mut from, to);
            (start, (to - start).cross(normal))
        })
    }
}

/// The items that pass a test, with their indices. A whole run is tested before any is given, which spares a jump for
/// each.
#[inline(always)]
pub(crate) fn sifted<T>(items: &[T], test: impl Fn(&T) -> bool) -> impl Iterator<Item = (usize, &T)> {
    let (mut end, mut bits) = (0, 0_u64);
    std::iter::from_fn(move || {
        while bits == 0 {
            let run = items.get(end..).filter(|run| !run.is_empty())?.iter().take(64);
            bits = run.enumerate().fold(0, |bits, (at, item)| bits | u64::from(test(item)) << at);
            end += 64;
        }
        let index = end - 64 + bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some((index, &items[index]))
    })
}

#[inline(always)]
fn heights(block: &Vec3<[f32; 4]>, direction: Vec3) -> [f32; 4] {
    std::array::from_fn(|lane| Vec3::new(block.x[lane], block.y[lane], block.z[lane]).dot(direction))
}

/// Up to four vertices as a block.
#[inline(always)]
pub(crate) fn block(vertices: &[Vec3]) -> Vec3<[f32; 4]> {
    let [a, b, c, d] = std::array::from_fn(|lane| vertices[lane.min(vertices.len() - 1)]);
    Vec3::new([a.x, b.x, c.x, d.x], [a.y, b.y, c.y, d.y], [a.z, b.z, c.z, d.z])
}

/// The storage behind a box's [`Polytope`].
///
/// Bit `i` of a vertex's index is set on the positive side of axis `i`. Face `2 i` looks down that axis, `2 i + 1` up.
pub(crate) struct Cuboid {
    vertices: [Vec3; 8],
    blocks: [Vec3<[f32; 4]>; 2],
    planes: [Plane; 6],
    thickness: f32,
}

impl Cuboid {
    const FACES: Lists<'static, u8> = Lists {
        starts: &[0, 4, 8, 12, 16, 20, 24],
        items: &[0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6],
    };
    const FANS: Lists<'static, u16> = Lists {
        starts: &[0, 3, 6, 9, 12, 15, 18, 21, 24],
        items: &[0, 2, 4, 1, 2, 4, 0, 3, 4, 1, 3, 4, 0, 2, 5, 1, 2, 5, 0, 3, 5, 1, 3, 5],
    };
    const EDGES: [Edge; 12] = {
        let mut edges = [Edge { ends: [0; 2], faces: [0; 2], spread: std::f32::consts::SQRT_2 }; 12];
        let mut index = 0;
        while index < 12 {
            let (axis, first, second) = (index / 4, index % 2, index / 2 % 2);
            let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
            let start = (first << u | second << v) as u8;
            edges[index].ends = [start, start | 1 << axis];
            edges[index].faces = [(2 * u + first) as u16, (2 * v + second) as u16];
            index += 1;
        }
        edges
    };

    #[inline(always)]
    pub fn new(half: Vec3) -> Self {
        let sign = |bit: usize| if bit == 0 { -1.0 } else { 1.0 };
        let vertices: [Vec3; 8] = std::array::from_fn(|i| half.scale(Vec3::new(sign(i & 1), sign(i & 2), sign(i & 4))));
        let planes = std::array::from_fn(|face| Plane {
            normal: AXES[face / 2] * sign(face & 1),
            offset: half.to_array()[face / 2],
        });
        let blocks = [block(&vertices[..4]), block(&vertices[4..])];
        Self { vertices, blocks, planes, thickness: half.x.lesser(half.y).lesser(half.z) }
    }

    #[inline(always)]
    pub fn polytope(&self) -> Polytope<'_> {
        Polytope {
            vertices: &self.vertices,
            blocks: &self.blocks,
            planes: &self.planes,
            edges: &Self::EDGES,
            faces: Self::FACES,
            fans: Self::FANS,
            thickness: self.thickness,
        }
    }
}

/// The unit vectors along x, y and z.
pub(crate) const AXES: [Vec3; 3] = [Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.0, 1.0, 0.0), Vec3::new(0.0, 0.0, 1.0)];
