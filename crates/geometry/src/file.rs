//! Shapes in saves and replays. Only what the caller gave is stored; faces, trees and mass are built again.

use crate::{Shape, ShapeView};
use heft3d_math::Vector;
use heft3d_replay::{Asset, FileError, Payload};
use serde::{Deserialize, Serialize};

/// Variants are numbered in order, so new ones go at the end.
#[derive(Serialize, Deserialize)]
enum ShapeV1 {
    Sphere {
        radius: f64,
    },
    Capsule {
        half_height: f64,
        radius: f64,
    },
    Cuboid {
        size: [f64; 3],
    },
    Hull {
        vertices: Vec<[f64; 3]>,
    },
    Plane,
    /// `sources` has the caller's index of each triangle, and is empty if none was dropped.
    Mesh {
        vertices: Vec<[f64; 3]>,
        triangles: Vec<[u32; 3]>,
        sources: Vec<u32>,
    },
}

impl Asset for Shape {
    const KIND: &'static str = "shape";
    const VERSION: u32 = 1;

    fn fingerprint(&self) -> u64 {
        self.content_hash()
    }

    fn schema(&self) -> impl Serialize {
        let arrays = |points: &[Vector]| points.iter().map(|&point| point.into()).collect();
        match self.view() {
            ShapeView::Sphere { radius } => ShapeV1::Sphere { radius },
            ShapeView::Capsule { half_height, radius } => ShapeV1::Capsule { half_height, radius },
            ShapeView::Cuboid { size } => ShapeV1::Cuboid { size: size.into() },
            ShapeView::Hull(hull) => ShapeV1::Hull { vertices: arrays(hull.vertices()) },
            ShapeView::Plane => ShapeV1::Plane,
            ShapeView::Mesh(mesh) => {
                let whole = mesh.sources.iter().copied().eq(0..mesh.sources.len() as u32);
                let sources = if whole { Vec::new() } else { mesh.sources.clone() };
                ShapeV1::Mesh { vertices: arrays(mesh.vertices()), triangles: mesh.triangles().into(), sources }
            }
        }
    }

    fn read(payload: Payload<'_>) -> Result<Self, FileError> {
        let shape = match payload.decode()? {
            ShapeV1::Sphere { radius } => Ok(Self::sphere(radius)),
            ShapeV1::Capsule { half_height, radius } => Ok(Self::capsule(half_height, radius)),
            ShapeV1::Cuboid { size } => Ok(Self::cuboid(size)),
            ShapeV1::Hull { vertices } => Self::hull(&vertices),
            ShapeV1::Plane => Ok(Self::plane()),
            ShapeV1::Mesh { vertices, triangles, sources } if sources.is_empty() => Self::mesh(&vertices, &triangles),
            ShapeV1::Mesh { vertices, triangles, sources } => {
                if sources.len() != triangles.len() || !sources.is_sorted_by(|a, b| a < b) {
                    return Err(payload.invalid("a mesh's triangles must have one number each, rising"));
                }
                Self::numbered_mesh(&vertices, &triangles, |triangle| sources[triangle])
            }
        };
        shape.and_then(|shape| shape.check().map(|()| shape)).map_err(|cause| payload.invalid(cause))
    }
}
