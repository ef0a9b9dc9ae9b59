//! How a mesh's triangles join, which is what tells a real edge from a seam.

use heft3d_math::Vector;
use heft3d_math::lanes::Vec3;

/// A fold of less than this angle, in radians, is a seam in a flat surface.
pub(crate) const FLAT: f32 = 1e-3;

/// The most neighbours along one edge that a triangle is compared with, which keeps the build near linear.
const MAX_SHARERS: usize = 16;

pub(crate) struct Adjacency {
    pub facets: Vec<Facet>,
    /// Where each vertex's triangles start in `fans`.
    starts: Vec<u32>,
    fans: Vec<u32>,
}

/// What is known of a triangle beyond its corners.
#[derive(Clone, Copy)]
pub(crate) struct Facet {
    pub normal: Vec3,
    /// The first triangle of the flat region that it belongs to.
    pub region: u32,
    /// As seen from the side of the normal, and from the other.
    pub folds: [Folds; 2],
}

/// How the surface goes on past a triangle's edges. Bit `i` is the edge from corner `i` to the next.
#[derive(Clone, Copy)]
pub(crate) struct Folds {
    /// The surface falls away or ends, so the edge itself can be touched.
    pub convex: u8,
    /// The surface rises.
    pub concave: u8,
}

impl Facet {
    /// One without neighbours.
    pub fn alone(normal: &Vector, region: u32) -> Self {
        Self { normal: Vec3::narrow(normal), region, folds: [Folds { convex: 0b111, concave: 0 }; 2] }
    }

    /// Notes a neighbour whose far corner is `rise` above the plane and `run` past an edge. Tells whether it is level.
    pub fn join(&mut self, edge: u32, rise: f64, run: f64) -> bool {
        let is_folded = rise.abs() > f64::from(FLAT) * run.abs();
        if is_folded {
            let side = &mut self.folds[usize::from(rise < 0.0)];
            side.convex &= !(1 << edge);
            side.concave |= 1 << edge;
        } else if run > 0.0 {
            // A flat wing that runs back over the triangle is only its double, as in two-sided exports.
            self.folds.iter_mut().for_each(|side| side.convex &= !(1 << edge));
        }
        !is_folded && run > 0.0
    }
}

impl Adjacency {
    pub fn new(vertices: &[Vector], triangles: &[[u32; 3]]) -> Self {
        let mut starts = vec![0; vertices.len() + 1];
        triangles.iter().flatten().for_each(|&vertex| starts[vertex as usize] += 1);
        (1..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        let mut fans = vec![0; 3 * triangles.len()];
        for (triangle, corners) in triangles.iter().enumerate().rev() {
            for &vertex in corners {
                starts[vertex as usize] -= 1;
                fans[starts[vertex as usize] as usize] = triangle as u32;
            }
        }
        Self { facets: facets(vertices, triangles), starts, fans }
    }

    /// The triangles at a vertex.
    #[inline]
    pub fn fan(&self, vertex: u32) -> &[u32] {
        &self.fans[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }
}

fn facets(vertices: &[Vector], triangles: &[[u32; 3]]) -> Vec<Facet> {
    let corner = |triangle: u32, at: u32| vertices[triangles[triangle as usize][at as usize % 3] as usize];
    let normal = |t: u32| (corner(t, 1) - corner(t, 0)).cross(&(corner(t, 2) - corner(t, 0))).normalize();
    let (mut facets, mut sides) = (Vec::with_capacity(triangles.len()), Vec::with_capacity(3 * triangles.len()));
    for (triangle, &[a, b, c]) in (0..).zip(triangles) {
        facets.push(Facet::alone(&normal(triangle), triangle));
        let ends = [(a, b), (b, c), (c, a)];
        sides.extend((0_u32..).zip(ends).map(|(edge, (from, to))| ((from.min(to), from.max(to)), triangle, edge)));
    }
    sides.sort_unstable();
    for sharers in sides.chunk_by(|a, b| a.0 == b.0) {
        for &(_, triangle, edge) in sharers {
            let (start, up) = (corner(triangle, edge), normal(triangle));
            let outward = (corner(triangle, edge + 1) - start).cross(&up).normalize();
            for &(_, other, its_edge) in sharers.iter().take(MAX_SHARERS).filter(|side| side.1 != triangle) {
                let wing = corner(other, its_edge + 2) - start;
                if facets[triangle as usize].join(edge, wing.dot(&up), wing.dot(&outward)) {
                    let roots = [triangle, other].map(|member| root(&mut facets, member));
                    facets[roots[0].max(roots[1]) as usize].region = roots[0].min(roots[1]);
                }
            }
        }
    }
    (0..facets.len()).for_each(|triangle| facets[triangle].region = root(&mut facets, triangle as u32));
    facets
}

/// Union-find's search, with path halving.
fn root(facets: &mut [Facet], mut triangle: u32) -> u32 {
    while facets[triangle as usize].region != triangle {
        let grandparent = facets[facets[triangle as usize].region as usize].region;
        facets[triangle as usize].region = grandparent;
        triangle = grandparent;
    }
    triangle
}
