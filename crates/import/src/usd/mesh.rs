//! Mesh colliders.

use super::prim::Prim;
use crate::error::Fault;
use crate::mesh::{Fit, Mesh};
use crate::polygon;
use crate::units::Units;
use heft3d::Vector;
use openusd::sdf::Value;
use std::collections::BTreeSet;

/// What it asks to collide as.
pub fn fit(prim: &Prim, mut warn: impl FnMut(&str)) -> Result<Fit, Fault> {
    let asked = if prim.applies("PhysicsMeshCollisionAPI") { prim.token("physics:approximation")? } else { None };
    Ok(match asked.as_deref().unwrap_or("none") {
        "none" => Fit::Triangles,
        "convexHull" => Fit::Hull,
        "convexDecomposition" => Fit::Parts,
        "boundingCube" => Fit::Box,
        "boundingSphere" => Fit::Ball,
        other => {
            warn(&format!("the approximation {other:?} is not made: the mesh is taken as it is"));
            Fit::Triangles
        }
    })
}

/// A name that it shares only with the same mesh in other instances.
pub fn source(prim: &Prim) -> Result<String, Fault> {
    let shared = prim.usd.prim_in_prototype().map_err(|cause| prim.fault(cause))?;
    Ok(shared.as_ref().unwrap_or(&prim.usd).path().as_str().into())
}

pub fn read(prim: &Prim, units: &Units) -> Result<Mesh, Fault> {
    let points: Vec<Vector> = points(prim)?.into_iter().map(|point| units.point(point)).collect();
    Ok(Mesh { triangles: triangles(prim, &points)?, points })
}

fn points(prim: &Prim) -> Result<Vec<Vector>, Fault> {
    Ok(match prim.value("points")? {
        Some(Value::Vec3fVec(points)) => points.iter().map(|p| [p.x, p.y, p.z].map(f64::from).into()).collect(),
        Some(Value::Vec3dVec(points)) => points.iter().map(|p| [p.x, p.y, p.z].into()).collect(),
        Some(_) => return Err(prim.bad("points", "must be a list of points")),
        None => Vec::new(),
    })
}

fn triangles(prim: &Prim, points: &[Vector]) -> Result<Vec<[u32; 3]>, Fault> {
    let (counts, indices) = (naturals(prim, "faceVertexCounts")?, naturals(prim, "faceVertexIndices")?);
    let holes: BTreeSet<u32> = naturals(prim, "holeIndices")?.into_iter().collect();
    let corners: u64 = counts.iter().copied().map(u64::from).sum();
    if corners != indices.len() as u64 {
        let text = format!("add up to {corners}, but faceVertexIndices has {} entries", indices.len());
        return Err(prim.bad("faceVertexCounts", text));
    }
    if let Some(index) = indices.iter().find(|&&index| index as usize >= points.len()) {
        let text = format!("names point {index}, but the mesh has {} points", points.len());
        return Err(prim.bad("faceVertexIndices", text));
    }
    let mut rest = indices.as_slice();
    let faces = counts.iter().filter_map(|&count| rest.split_off(..count as usize)).zip(0..);
    Ok(polygon::triangulate(points, faces.filter(|(_, number)| !holes.contains(number)).map(|(face, _)| face)))
}

fn naturals(prim: &Prim, name: &str) -> Result<Vec<u32>, Fault> {
    let natural =
        |entry: i32| u32::try_from(entry).map_err(|_| prim.bad(name, format_args!("holds {entry}, below zero")));
    match prim.value(name)? {
        Some(Value::IntVec(entries)) => entries.into_iter().map(natural).collect(),
        Some(_) => Err(prim.bad(name, "must be an int[]")),
        None => Ok(Vec::new()),
    }
}
