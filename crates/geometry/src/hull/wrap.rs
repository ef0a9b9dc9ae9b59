//! Quickhull (Barber, Dobkin and Huhdanpaa, 1996) on integer points, so that no side test is ever wrong.

use super::Hull;
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use std::collections::BTreeSet;

/// A point of the grid, with coordinates from 0 to 2²⁹.
pub(super) type Point = [i64; 3];

struct Face {
    corners: [usize; 3],
    /// Outward, and twice the area long.
    normal: Point,
    /// The points above this face that no other face has claimed.
    outside: Vec<usize>,
    /// The height and index of the highest of them.
    peak: (f64, usize),
}

impl Face {
    fn new(points: &[Point], corners: [usize; 3]) -> Self {
        let [a, b, c] = corners.map(|corner| points[corner]);
        Self { corners, normal: cross(between(a, b), between(a, c)), outside: Vec::new(), peak: (0.0, 0) }
    }

    /// The point's height times the normal's length, exactly.
    fn lift(&self, points: &[Point], point: usize) -> i128 {
        let arm = between(points[self.corners[0]], points[point]);
        (0..3).map(|axis| i128::from(self.normal[axis]) * i128::from(arm[axis])).sum()
    }

    fn height(&self, points: &[Point], point: usize) -> f64 {
        self.lift(points, point) as f64 / real(self.normal).norm()
    }
}

/// The triangles of the hull, and the height below which points were left out: `detail`, or less on a thin hull.
///
/// There is no hull if the points lie within `least_height` of a line or plane.
pub(super) fn wrap(points: &[Point], least_height: f64, detail: f64) -> Option<(Vec<[usize; 3]>, f64)> {
    let ([a, b, c, d], height) = tetrahedron(points, least_height)?;
    let detail = detail.lesser(0.01 * height);
    let mut faces = Vec::from([[a, b, c], [b, a, d], [c, b, d], [a, c, d]].map(|corners| Face::new(points, corners)));
    share_out(points, 0..points.len(), &mut faces);
    // By Euler's formula, a closed surface of triangles has two vertices more than half its faces.
    while faces.len() / 2 + 2 < Hull::MAX_VERTICES {
        let (height, eye) = faces[greatest(faces.len(), |face| faces[face].peak.0)].peak;
        if height <= detail {
            break;
        }
        let seen: Vec<Face> = faces.extract_if(.., |face| face.lift(points, eye) > 0).collect();
        let sides: BTreeSet<_> = seen.iter().flat_map(|face| super::polygons::sides(&face.corners)).collect();
        let horizon = sides.iter().filter(|&&(from, to)| !sides.contains(&(to, from)));
        let first_new = faces.len();
        faces.extend(horizon.map(|&(from, to)| Face::new(points, [from, to, eye])));
        share_out(points, seen.into_iter().flat_map(|face| face.outside), &mut faces[first_new..]);
    }
    Some((faces.iter().map(|face| face.corners).collect(), detail))
}

/// Four points far apart, with the last below the first three, and its depth.
fn tetrahedron(points: &[Point], least_height: f64) -> Option<([usize; 4], f64)> {
    let farthest_from = |from: usize| greatest(points.len(), |i| real(between(points[from], points[i])).norm_squared());
    let a = farthest_from(0);
    let b = farthest_from(a);
    let line = between(points[a], points[b]);
    let width = |i: usize| real(cross(line, between(points[a], points[i]))).norm() / real(line).norm();
    let c = greatest(points.len(), width);
    if width(c) < least_height {
        return None;
    }
    let base = Face::new(points, [a, b, c]);
    let d = greatest(points.len(), |i| base.height(points, i).abs());
    let height = base.height(points, d);
    (height.abs() >= least_height).then_some((if height < 0.0 { [a, b, c, d] } else { [b, a, c, d] }, height.abs()))
}

/// Gives each point to the face that it is highest above, if any.
fn share_out(points: &[Point], orphans: impl Iterator<Item = usize>, faces: &mut [Face]) {
    for point in orphans {
        let height = |face: &Face| if face.lift(points, point) > 0 { face.height(points, point) } else { 0.0 };
        let face = &mut faces[greatest(faces.len(), |face| height(&faces[face]))];
        let height = height(face);
        if height > 0.0 {
            face.outside.push(point);
            if height > face.peak.0 {
                face.peak = (height, point);
            }
        }
    }
}

/// The first index with the greatest score.
fn greatest(count: usize, score: impl Fn(usize) -> f64) -> usize {
    (0..count).map(|i| (score(i), i)).fold((-1.0, 0), |best, next| if next.0 > best.0 { next } else { best }).1
}

/// A polygon's normal, twice its area long.
pub(super) fn area(points: &[Point], polygon: &[usize]) -> Vector {
    let arm = |corner: usize| between(points[polygon[0]], points[corner]);
    polygon[1..].windows(2).map(|side| real(cross(arm(side[0]), arm(side[1])))).sum()
}

pub(super) fn real(point: Point) -> Vector {
    point.map(|cells| cells as f64).into()
}

fn between(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1], to[2] - from[2]]
}

fn cross(a: Point, b: Point) -> Point {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
