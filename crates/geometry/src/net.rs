//! One view of a mesh or a height field: triangles that know their neighbours.

use crate::mesh::Facet;
use crate::shape::Kind;
use crate::tree::Beam;
use crate::{HeightField, Mesh};
use heft3d_math::Vector;

#[derive(Clone, Copy)]
pub(crate) enum Net<'a> {
    Mesh(&'a Mesh),
    Field(&'a HeightField),
}

impl<'a> Net<'a> {
    #[inline]
    pub fn of(kind: &'a Kind) -> Option<Self> {
        match kind {
            Kind::Mesh(mesh) => Some(Self::Mesh(mesh)),
            Kind::HeightField(field) => Some(Self::Field(field)),
            _ => None,
        }
    }

    #[inline]
    pub fn overlapping(self, bounds: &[Vector; 2], visit: impl FnMut(u32)) {
        match self {
            Self::Mesh(mesh) => mesh.tree.overlapping(bounds, visit),
            Self::Field(field) => field.overlapping(bounds, visit),
        }
    }

    #[inline]
    pub fn along(self, beam: &Beam, visit: impl FnMut(u32) -> f64) {
        match self {
            Self::Mesh(mesh) => mesh.tree.along(beam, visit),
            Self::Field(field) => field.along(beam, visit),
        }
    }

    pub fn around(self, bounds: &[Vector; 2], range: f64, visit: impl FnMut(u32) -> f64) {
        match self {
            Self::Mesh(mesh) => mesh.tree.around(bounds, range, visit),
            Self::Field(field) => field.around(bounds, range, visit),
        }
    }

    #[inline(always)]
    pub fn corners(self, triangle: u32) -> [Vector; 3] {
        match self {
            Self::Mesh(mesh) => mesh.corners(triangle),
            Self::Field(field) => field.corners(triangle),
        }
    }

    #[inline(always)]
    pub fn facet(self, triangle: u32, corners: &[Vector; 3]) -> Facet {
        match self {
            Self::Mesh(mesh) => mesh.adjacency.facets[triangle as usize],
            Self::Field(field) => field.facet(triangle, corners),
        }
    }

    #[inline]
    pub fn indices(self, triangle: u32) -> [u32; 3] {
        match self {
            Self::Mesh(mesh) => mesh.triangles()[triangle as usize],
            Self::Field(field) => field.indices(triangle),
        }
    }

    #[inline]
    pub fn vertex(self, vertex: u32) -> Vector {
        match self {
            Self::Mesh(mesh) => mesh.vertices()[vertex as usize],
            Self::Field(field) => field.vertex(vertex),
        }
    }

    /// The corners of each triangle at one of some vertices: the one that has the fewest.
    #[inline]
    pub fn fan(self, vertices: [u32; 2]) -> impl Iterator<Item = [u32; 3]> {
        let (listed, gridded) = match self {
            Self::Mesh(mesh) => {
                let fans = vertices.map(|vertex| mesh.adjacency.fan(vertex));
                (fans[usize::from(fans[1].len() < fans[0].len())], None)
            }
            Self::Field(field) => (&[][..], Some(field.fan(vertices[0]))),
        };
        listed
            .iter()
            .copied()
            .chain(gridded.into_iter().flatten().flatten())
            .map(move |triangle| self.indices(triangle))
    }

    /// The index by which the caller knows a triangle.
    #[inline]
    pub fn source(self, triangle: u32) -> u32 {
        if let Self::Mesh(mesh) = self { mesh.sources[triangle as usize] } else { triangle }
    }

    #[inline]
    pub fn material(self, triangle: u32) -> Option<u8> {
        match self {
            Self::Mesh(mesh) => mesh.materials().get(triangle as usize).copied(),
            Self::Field(field) => field.material(triangle),
        }
    }
}
