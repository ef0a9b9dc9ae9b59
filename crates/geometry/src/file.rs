//! Shapes in saves and replays. Only what the caller gave is stored; faces, trees and mass are built again.

use crate::shape::{Frustum, Kind};
use crate::{Compound, FieldEdit, HeightField, Part, Rectangle, Shape, ShapeError, ShapeView};
use heft3d_math::{Rotation, Vector};
use heft3d_replay::internal::{Stored, V1};
use heft3d_replay::{Asset, FileError, Payload};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Variants are numbered in order, so new ones go at the end. No type holds itself, so no file can nest deeply.
#[derive(Serialize, Deserialize)]
enum ShapeV1 {
    Convex(ConvexV1),
    Plane,
    /// `sources` has the caller's index of each triangle, and is empty if none was dropped.
    Mesh {
        vertices: Vec<[f64; 3]>,
        triangles: Vec<[u32; 3]>,
        materials: Vec<u8>,
        sources: Vec<u32>,
    },
    HeightField {
        samples: [u32; 2],
        spacing: [f64; 2],
        heights: Vec<f32>,
        cells: Vec<u8>,
    },
    Compound {
        shapes: Vec<ConvexV1>,
        parts: Vec<PartV1>,
    },
}

/// A core, and the radius that rounds it.
#[derive(Serialize, Deserialize)]
struct ConvexV1(CoreV1, f64);

#[derive(Serialize, Deserialize)]
enum CoreV1 {
    Sphere { radius: f64 },
    Capsule { half_height: f64, radius: f64 },
    Cuboid { size: [f64; 3] },
    Hull { vertices: Vec<[f64; 3]> },
    Cylinder { half_height: f64, radii: [f64; 2] },
    TaperedCapsule { half_height: f64, radii: [f64; 2] },
}

#[derive(Serialize, Deserialize)]
struct PartV1 {
    shape: u32,
    position: [f64; 3],
    rotation: [f64; 4],
    density: Option<f64>,
}

fn arrays(points: &[Vector]) -> Vec<[f64; 3]> {
    points.iter().map(|&point| point.into()).collect()
}

impl ConvexV1 {
    fn of(shape: &Shape) -> Option<Self> {
        let core = match shape.0 {
            Kind::Sphere { radius } => CoreV1::Sphere { radius },
            Kind::Capsule { half_height, radius } => CoreV1::Capsule { half_height, radius },
            Kind::Cuboid { half } => CoreV1::Cuboid { size: (half * 2.0).into() },
            Kind::Hull(ref hull) => CoreV1::Hull { vertices: arrays(hull.vertices()) },
            Kind::Frustum(Frustum { half_height, radii }) => CoreV1::Cylinder { half_height, radii },
            Kind::TaperedCapsule(Frustum { half_height, radii }) => CoreV1::TaperedCapsule { half_height, radii },
            Kind::Rounded(ref rounded) => return Some(Self(Self::of(&rounded.core)?.0, rounded.radius)),
            Kind::Plane | Kind::Mesh(_) | Kind::HeightField(_) | Kind::Compound(_) => return None,
        };
        Some(Self(core, 0.0))
    }

    fn build(self) -> Result<Shape, ShapeError> {
        let core = match self.0 {
            CoreV1::Sphere { radius } => Shape::sphere(radius),
            CoreV1::Capsule { half_height, radius } => Shape(Kind::Capsule { half_height, radius }),
            CoreV1::Cuboid { size } => Shape::cuboid(size),
            CoreV1::Hull { vertices } => Shape::hull(&vertices)?,
            CoreV1::Cylinder { half_height, radii } => Shape(Kind::Frustum(Frustum { half_height, radii })),
            CoreV1::TaperedCapsule { half_height, radii } => {
                Shape(Kind::TaperedCapsule(Frustum { half_height, radii }))
            }
        };
        core.rounded(self.1)
    }
}

impl ShapeV1 {
    fn of_compound(compound: &Compound) -> Self {
        let (mut shapes, mut numbers) = (Vec::new(), BTreeMap::new());
        let part = |Part { shape, pose, density }: &Part| PartV1 {
            shape: *numbers.entry(shape.content_hash()).or_insert_with(|| {
                shapes.extend(ConvexV1::of(shape));
                shapes.len() as u32 - 1
            }),
            position: pose.translation.vector.into(),
            rotation: pose.rotation.coords.into(),
            density: *density,
        };
        Self::Compound { parts: compound.parts().iter().map(part).collect(), shapes }
    }

    fn build(self) -> Result<Shape, Box<dyn std::error::Error>> {
        Ok(match self {
            Self::Convex(convex) => convex.build()?,
            Self::Plane => Shape::plane(),
            Self::Mesh { vertices, triangles, materials, sources } if sources.is_empty() => {
                Shape::mesh_with_materials(&vertices, &triangles, &materials)?
            }
            Self::Mesh { vertices, triangles, materials, sources } => {
                if sources.len() != triangles.len() || !sources.is_sorted_by(|a, b| a < b) {
                    return Err("a mesh's triangles must have one number each, rising".into());
                }
                Shape::numbered_mesh(&vertices, &triangles, &materials, |triangle| sources[triangle])?
            }
            Self::HeightField { samples, spacing, heights, cells } => HeightField::new(samples, spacing, &heights)?
                .edited(&FieldEdit::cells([0, 0], samples[0] - 1, cells))?
                .into(),
            Self::Compound { shapes, parts } => {
                let shapes = shapes.into_iter().map(ConvexV1::build).collect::<Result<Vec<_>, _>>()?;
                let part = |PartV1 { shape, position, rotation, density }| {
                    let part = Part::new(shapes.get(shape as usize)?.clone()).at(position);
                    Some(Part { density, ..part.rotated(Rotation::new_unchecked(rotation.into())) })
                };
                Shape::compound(parts.into_iter().map(part).collect::<Option<Vec<_>>>().ok_or("a part has no shape")?)?
            }
        })
    }
}

impl Asset for Shape {
    const KIND: &'static str = "shape";
    const VERSION: u32 = 1;

    fn fingerprint(&self) -> u64 {
        self.content_hash()
    }

    fn schema(&self) -> impl Serialize {
        match self.view() {
            ShapeView::Mesh(mesh) => {
                let whole = mesh.sources.iter().copied().eq(0..mesh.sources.len() as u32);
                let sources = if whole { Vec::new() } else { mesh.sources.clone() };
                let (triangles, materials) = (mesh.triangles().into(), mesh.materials().into());
                ShapeV1::Mesh { vertices: arrays(mesh.vertices()), triangles, materials, sources }
            }
            ShapeView::HeightField(field) => {
                let (heights, cells) = (field.heights().collect(), field.cells().collect());
                ShapeV1::HeightField { samples: field.samples(), spacing: field.spacing(), heights, cells }
            }
            ShapeView::Compound(compound) => ShapeV1::of_compound(compound),
            _ => ConvexV1::of(self).map_or(ShapeV1::Plane, ShapeV1::Convex),
        }
    }

    fn read(payload: Payload<'_>) -> Result<Self, FileError> {
        payload.decode::<ShapeV1>()?.build().map_err(|cause| payload.invalid(cause))
    }
}

heft3d_replay::stored! {
    for[T: Stored] (Rectangle<T>) => ([u32; 2], u32, V1<Vec<T>>):
        |it| (it.corner, it.width, it.values.store()),
        |(corner, width, values)| Rectangle { corner, width, values: Stored::restore(values) };
}
