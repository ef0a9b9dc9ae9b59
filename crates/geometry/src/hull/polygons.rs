//! Merges a hull's flat triangles into polygons, so that a face rests on all its corners.

use super::wrap::{Point, area, real};
use std::collections::BTreeMap;

/// The faces of the hull, each starting at its least vertex, in order. `detail` is how far from flat one may be.
pub(super) fn merge(points: &[Point], triangles: &[[usize; 3]], detail: f64) -> Vec<Vec<usize>> {
    let merged = grow(points, triangles, 2.0 * detail);
    // Both earlier stages are closed surfaces by construction; only dropping corners could tear one.
    let pruned = without_straight_corners(&merged);
    let mut faces = if is_closed(&pruned) { pruned } else { merged };
    for face in &mut faces {
        let least = (0..face.len()).min_by_key(|&corner| face[corner]).unwrap_or(0);
        face.rotate_left(least);
    }
    faces.sort_unstable();
    faces
}

/// Grows a region from each triangle, largest first, since a sliver's own plane means little.
fn grow(points: &[Point], triangles: &[[usize; 3]], slack: f64) -> Vec<Vec<usize>> {
    let owners = owners(triangles);
    let areas: Vec<_> = triangles.iter().map(|triangle| area(points, triangle)).collect();
    let mut seeds: Vec<usize> = (0..triangles.len()).collect();
    seeds.sort_by(|&a, &b| areas[b].norm_squared().total_cmp(&areas[a].norm_squared()));
    let (mut taken, mut faces) = (vec![false; triangles.len()], Vec::new());
    for seed in seeds {
        if std::mem::replace(&mut taken[seed], true) {
            continue;
        }
        let (normal, origin) = (areas[seed].normalize(), real(points[triangles[seed][0]]));
        let level = |corner: &usize| (real(points[*corner]) - origin).dot(&normal).abs() <= slack;
        let (mut region, mut next) = (vec![seed], 0);
        while let Some(&triangle) = region.get(next) {
            for (from, to) in sides(&triangles[triangle]) {
                let other = owners[&(to, from)];
                if !taken[other] && areas[other].dot(&normal) > 0.0 && triangles[other].iter().all(level) {
                    taken[other] = true;
                    region.push(other);
                }
            }
            next += 1;
        }
        let members: Vec<[usize; 3]> = region.iter().map(|&triangle| triangles[triangle]).collect();
        match outline(&members).filter(|polygon| is_convex(points, polygon, 4.0 * slack)) {
            Some(polygon) => faces.push(polygon),
            None => {
                region[1..].iter().for_each(|&triangle| taken[triangle] = false);
                faces.push(triangles[seed].to_vec());
            }
        }
    }
    faces
}

/// The boundary of some triangles, if it is one simple loop.
fn outline(triangles: &[[usize; 3]]) -> Option<Vec<usize>> {
    let inner = owners(triangles);
    let boundary: Vec<_> = inner.keys().copied().filter(|&(from, to)| !inner.contains_key(&(to, from))).collect();
    let next: BTreeMap<usize, usize> = boundary.iter().copied().collect();
    let start = boundary.first()?.0;
    let walk = std::iter::successors(Some(start), |corner| next.get(corner).copied().filter(|&to| to != start));
    let polygon: Vec<usize> = walk.take(boundary.len() + 1).collect();
    (polygon.len() == boundary.len()).then_some(polygon)
}

fn is_convex(points: &[Point], polygon: &[usize], slack: f64) -> bool {
    let normal = area(points, polygon);
    sides(polygon).all(|(from, to)| {
        let start = real(points[from]);
        let outward = (real(points[to]) - start).cross(&normal).normalize();
        polygon.iter().all(|&corner| (real(points[corner]) - start).dot(&outward) <= slack)
    })
}

/// Drops the vertices at which only two faces meet: they lie along an edge.
fn without_straight_corners(faces: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut meetings = BTreeMap::<usize, u32>::new();
    faces.iter().flatten().for_each(|&corner| *meetings.entry(corner).or_default() += 1);
    let pruned = faces.iter().map(|face| face.iter().copied().filter(|corner| meetings[corner] > 2).collect());
    pruned.filter(|face: &Vec<usize>| face.len() > 2).collect()
}

fn is_closed(faces: &[Vec<usize>]) -> bool {
    let owners = owners(faces);
    faces.len() >= 4
        && owners.len() == faces.iter().map(Vec::len).sum::<usize>()
        && owners.keys().all(|&(from, to)| owners.contains_key(&(to, from)))
}

/// The face to the left of each directed edge.
pub(super) fn owners<T: Copy + Ord>(faces: &[impl AsRef<[T]>]) -> BTreeMap<(T, T), usize> {
    faces.iter().enumerate().flat_map(|(index, face)| sides(face.as_ref()).map(move |side| (side, index))).collect()
}

/// A polygon's directed edges.
pub(super) fn sides<T: Copy>(polygon: &[T]) -> impl Iterator<Item = (T, T)> {
    (0..polygon.len()).map(|corner| (polygon[corner], polygon[(corner + 1) % polygon.len()]))
}
