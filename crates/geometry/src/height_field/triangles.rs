//! A height field as triangles that know their neighbours, worked out as they are needed.

use super::HeightField;
use crate::mesh::Facet;
use heft3d_math::Vector;

/// The corners of a cell's two triangles, anticlockwise from above.
const CORNERS: [[[u32; 2]; 3]; 2] = [[[0, 0], [0, 1], [1, 0]], [[1, 0], [0, 1], [1, 1]]];

/// Past each of their edges: the neighbour's cell, and its far corner.
const NEIGHBOURS: [[[[i32; 2]; 2]; 3]; 2] = [
    [[[-1, 0], [-1, 1]], [[0, 0], [1, 1]], [[0, -1], [1, -1]]],
    [[[0, 0], [0, 0]], [[0, 1], [0, 2]], [[1, 0], [2, 0]]],
];

/// The triangles round a sample: each one's cell, and which of its two it is.
const FAN: [([i32; 2], u32); 6] = [([0, 0], 0), ([-1, 0], 0), ([-1, 0], 1), ([0, -1], 0), ([0, -1], 1), ([-1, -1], 1)];

/// Off the low edges, it wraps round to far off the high ones.
fn offset([x, z]: [u32; 2], [dx, dz]: [i32; 2]) -> [u32; 2] {
    [x.wrapping_add_signed(dx), z.wrapping_add_signed(dz)]
}

impl HeightField {
    fn cell_of(&self, triangle: u32) -> [u32; 2] {
        [triangle / 2 % (self.samples[0] - 1), triangle / 2 / (self.samples[0] - 1)]
    }

    pub(super) fn first_triangle(&self, [x, z]: [u32; 2]) -> u32 {
        2 * (z * (self.samples[0] - 1) + x)
    }

    pub(super) fn point(&self, at: [u32; 2]) -> Vector {
        self.place(at, self.sample(at).into())
    }

    pub(crate) fn material(&self, triangle: u32) -> Option<u8> {
        Some(self.cell(self.cell_of(triangle))).filter(|&material| material != Self::HOLE)
    }

    pub(crate) fn vertex(&self, vertex: u32) -> Vector {
        self.point([vertex % self.samples[0], vertex / self.samples[0]])
    }

    pub(crate) fn indices(&self, triangle: u32) -> [u32; 3] {
        let [x, z] = self.cell_of(triangle);
        CORNERS[triangle as usize % 2].map(|[dx, dz]| (z + dz) * self.samples[0] + x + dx)
    }

    pub(crate) fn corners(&self, triangle: u32) -> [Vector; 3] {
        let [x, z] = self.cell_of(triangle);
        CORNERS[triangle as usize % 2].map(|[dx, dz]| self.point([x + dx, z + dz]))
    }

    pub(crate) fn fan(&self, vertex: u32) -> [Option<u32>; 6] {
        let at = [vertex % self.samples[0], vertex / self.samples[0]];
        FAN.map(|(way, second)| (offset(at, way), second))
            .map(|(cell, second)| (self.cell(cell) != Self::HOLE).then(|| self.first_triangle(cell) + second))
    }

    /// The whole field is one region, so a shape's corners keep their names all over it.
    pub(crate) fn facet(&self, triangle: u32, corners: &[Vector; 3]) -> Facet {
        let (cell, up) =
            (self.cell_of(triangle), (corners[1] - corners[0]).cross(&(corners[2] - corners[0])).normalize());
        let mut facet = Facet::alone(&up, 0);
        for (edge, [neighbour, tip]) in NEIGHBOURS[triangle as usize % 2].into_iter().enumerate() {
            if self.cell(offset(cell, neighbour)) != Self::HOLE {
                let wing = self.point(offset(cell, tip)) - corners[edge];
                let outward = (corners[(edge + 1) % 3] - corners[edge]).cross(&up).normalize();
                facet.join(edge as u32, wing.dot(&up), wing.dot(&outward));
            }
        }
        facet
    }
}
