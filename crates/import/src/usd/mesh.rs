//! Mesh colliders and their approximations.

use super::prim::Prim;
use super::units::Units;
use crate::error::Fault;
use crate::polygon;
use crate::scene::Warnings;
use crate::solid::Solid;
use heft3d::geometry::ShapeError;
use heft3d::math::lanes::Real;
use heft3d::math::{Matrix, pose};
use heft3d::{Rotation, Shape, Vector};
use openusd::sdf::Value;
use std::collections::BTreeSet;

pub fn read(
    prim: &Prim,
    stretch: &Matrix,
    dynamic: bool,
    units: &Units,
    warnings: &mut Warnings,
) -> Result<Solid, Fault> {
    let points: Vec<Vector> = points(prim)?.into_iter().map(|point| stretch * units.point(point)).collect();
    if let Some(index) = points.iter().position(|point| !point.iter().all(|entry| entry.is_finite())) {
        return Err(prim.fault(format_args!("point {index} is not finite")));
    }
    let triangles = triangles(prim, &points)?;
    let asked = if prim.applies("PhysicsMeshCollisionAPI") { prim.token("physics:approximation")? } else { None };
    let mut warn = |text: &str| warnings.add(prim.path(), text);
    let surface = || Shape::mesh(&points, &triangles).and_then(Solid::new);
    let (centre, size) = bounds(&points);
    let centred = |shape: Shape| Solid::new(shape).map(|solid| solid.moved(pose(centre, Rotation::identity())));

    let solid = match asked.as_deref().unwrap_or("none") {
        "boundingCube" => centred(Shape::cuboid(size.map(|side| side.greater(Shape::MIN_SIZE)))),
        "boundingSphere" => {
            centred(Shape::sphere(points.iter().fold(0.0, |most: f64, point| most.greater((point - centre).norm()))))
        }
        "none" if !dynamic => surface(),
        "convexDecomposition" => surface().and_then(|mesh| Solid::decomposed(&mesh.shape)).or_else(|cause| {
            let instead = if dynamic { "its convex hull" } else { "its own triangles" };
            warn(&format!("the mesh collides as {instead}, since it cannot be decomposed: {cause}"));
            if dynamic { moving_hull(&points, warn) } else { surface() }
        }),
        "convexHull" if !dynamic => match Shape::hull(&points) {
            Err(ShapeError::FlatHull | ShapeError::TooFewPoints(_)) => surface(),
            hull => hull.and_then(Solid::new),
        },
        "convexHull" => moving_hull(&points, warn),
        asked if !dynamic => {
            warn(&format!("the approximation {asked:?} is not made: the mesh collides as its own triangles"));
            surface()
        }
        asked => {
            warn(&format!("a mesh on a dynamic body collides as its convex hull, not with approximation {asked:?}"));
            moving_hull(&points, warn)
        }
    };
    solid.map_err(|cause| prim.fault(cause))
}

/// A dynamic body needs volume, so a flat hull is thickened.
fn moving_hull(points: &[Vector], mut warn: impl FnMut(&str)) -> Result<Solid, ShapeError> {
    match Shape::hull(points) {
        Err(ShapeError::FlatHull | ShapeError::TooFewPoints(_)) => Solid::plate(points).map(|(plate, thickness)| {
            warn(&format!("the mesh is flat, so its hull is made {:.1} mm thick", thickness * 1e3));
            plate
        }),
        hull => hull.and_then(Solid::new),
    }
}

fn points(prim: &Prim) -> Result<Vec<Vector>, Fault> {
    let points: Vec<Vector> = match prim.value("points")? {
        Some(Value::Vec3fVec(points)) => points.iter().map(|p| [p.x, p.y, p.z].map(f64::from).into()).collect(),
        Some(Value::Vec3dVec(points)) => points.iter().map(|p| [p.x, p.y, p.z].into()).collect(),
        _ => Vec::new(),
    };
    if points.is_empty() { Err(prim.bad("points", "must be a list of points, and not empty")) } else { Ok(points) }
}

/// The centre and size of the box round the points.
fn bounds(points: &[Vector]) -> (Vector, Vector) {
    let low = points.iter().fold(points[0], |low, point| low.zip_map(point, Real::lesser));
    let high = points.iter().fold(points[0], |high, point| high.zip_map(point, Real::greater));
    ((low + high) * 0.5, high - low)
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
