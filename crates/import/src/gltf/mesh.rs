//! The triangles of meshes.

use super::Asset;
use super::document::Index;
use crate::error::Fault;
use crate::frame::Frame;
use crate::mesh::{Mesh, check_size};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use heft3d::Vector;

/// A mesh in `frame`, with its morph targets at these weights or else at its own.
pub fn read(asset: &Asset<'_>, index: Index, weights: Option<&[f32]>, frame: &Frame) -> Result<Mesh, Fault> {
    let (given, mut whole) = (index.of(&asset.document.meshes, "mesh")?, Mesh::default());
    for primitive in &given.primitives {
        let points = points(asset, primitive, weights.or(given.weights.as_deref()).unwrap_or_default())?;
        whole.append(&Mesh { triangles: triangles(asset, primitive, points.len())?, points }, frame);
        check_size(whole.size())?;
    }
    Ok(whole)
}

/// The meshes of a node and of all below it, in its own frame.
pub fn read_below(asset: &Asset<'_>, top: Index) -> Result<Mesh, Fault> {
    let (mut whole, mut pending, mut visited) = (Mesh::default(), vec![(top.0, Frame::identity())], 0);
    while let Some((index, frame)) = pending.pop() {
        let node = &asset.document.nodes[index];
        if let Some(mesh) = node.mesh {
            whole.append(&read(asset, mesh, node.weights.as_deref(), &frame)?, &Frame::identity());
        }
        visited += 1;
        check_size(whole.size() + visited)?;
        pending.extend(node.children.iter().map(|child| (child.0, frame * asset.tree.locals[child.0].frame())));
    }
    Ok(whole)
}

pub fn points(asset: &Asset<'_>, primitive: &Primitive, weights: &[f32]) -> Result<Vec<Vector>, Fault> {
    let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else { return Ok(Vec::new()) };
    let accessor = Index::from(positions).of(&asset.document.accessors, "accessor")?;
    if accessor.buffer_view.is_none() && accessor.sparse.is_none() {
        return Err(Fault::new("its mesh has no positions that can be read: export it without Draco compression"));
    }
    let mut points: Vec<Vector> = asset.buffers.read::<3>(positions)?.into_iter().map(Vector::from).collect();
    for (target, &weight) in primitive.targets.iter().flatten().zip(weights).filter(|(_, weight)| **weight != 0.0) {
        let shifts = target.positions.map(|shifts| asset.buffers.read::<3>(shifts)).transpose()?.unwrap_or_default();
        points.iter_mut().zip(shifts).for_each(|(point, shift)| *point += Vector::from(shift) * f64::from(weight));
    }
    Ok(points)
}

/// Points and lines have none.
fn triangles(asset: &Asset<'_>, primitive: &Primitive, points: usize) -> Result<Vec<[u32; 3]>, Fault> {
    let corners: Vec<u32> = match primitive.indices {
        Some(indices) => asset.buffers.read::<1>(indices)?.into_iter().map(|[corner]| corner as u32).collect(),
        None => (0..points as u32).collect(),
    };
    if let Some(corner) = corners.iter().find(|&&corner| corner as usize >= points) {
        return Err(Fault::new(format_args!("its mesh names vertex {corner}, but has {points}")));
    }
    let runs = corners.windows(3);
    Ok(match primitive.mode {
        Valid(Mode::Triangles) => corners.as_chunks().0.to_vec(),
        Valid(Mode::TriangleStrip) => {
            runs.enumerate().map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]]).collect()
        }
        Valid(Mode::TriangleFan) => runs.map(|run| [run[1], run[2], corners[0]]).collect(),
        _ => Vec::new(),
    })
}
