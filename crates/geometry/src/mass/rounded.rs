//! The exact mass of a rounded box or hull.
//!
//! As in Steiner's formula for its volume, it is its core, a slab on each face, a sector of a cylinder on each edge and
//! a sector of a ball on each corner.

use super::{MassProperties, Moments};
use crate::polytope::Polytope;
use crate::solid::{angle_between, unit_or_zero};
use heft3d_math::{Matrix, Vector, portable};
use std::f64::consts::{PI, TAU};

/// The integrals of 1, of x and of x xᵀ over a set of points or of directions.
type Sums = (f64, Vector, Matrix);

/// At unit density. `centre` is a point inside.
pub(super) fn of(core: &Polytope<'_>, vertices: &[Vector], centre: &Vector, radius: f64) -> MassProperties {
    let (vertex, mut moments) = (|index: u8| vertices[usize::from(index)] - centre, Moments::about(Vector::zeros()));
    let [r2, r3, r4, r5] = [2, 3, 4, 5].map(|power| (0..power).map(|_| radius).product::<f64>() / f64::from(power));
    // The normals of a corner span the solid angle that its faces' angles leave of a whole turn.
    let (mut solid_angles, mut normals) = (vec![TAU; vertices.len()], Vec::new());
    for corners in (0..core.planes.len()).map(|face| core.faces.get(face)) {
        let fan = || corners[1..].windows(2).map(|side| [corners[0], side[0], side[1]].map(vertex));
        let normal = unit_or_zero(fan().map(|[a, b, c]| (b - a).cross(&(c - a))).sum());
        for triangle @ [a, b, c] in fan() {
            let (area, sum) = (0.5 * (b - a).cross(&(c - a)).dot(&normal), a + b + c);
            let spread = [a, b, c, sum].iter().map(square).sum::<Matrix>() * (area / 12.0);
            moments.add(triangle);
            moments.add_grown((area, sum * (area / 3.0), spread), (radius, normal * r2, square(&normal) * r3));
        }
        for (index, &corner) in corners.iter().enumerate() {
            let [next, last] = [1, corners.len() - 1].map(|step| vertex(corners[(index + step) % corners.len()]));
            solid_angles[usize::from(corner)] -= angle_between(&(next - vertex(corner)), &(last - vertex(corner)));
        }
        normals.push(normal);
    }
    for edge in core.edges {
        let ([from, to], [left, right]) = (edge.ends.map(vertex), edge.faces.map(|face| normals[usize::from(face)]));
        let (length, middle, angle) = ((to - from).norm(), (from + to) * 0.5, angle_between(&left, &right));
        let (out, across, sine) = (unit_or_zero(left + right), unit_or_zero(left - right), portable::sin(angle));
        let spread = (square(&out) * (angle + sine) + square(&across) * (angle - sine)) * 0.5;
        let line = (length, middle * length, (square(&middle) + square(&(to - from)) / 12.0) * length);
        moments.add_grown(line, (angle * r2, out * ((left - right).norm() * r3), spread * r4));
        // The sectors of ball at its two ends lean away from each other.
        moments.second += square(&(to - from)) * (angle * r4 / length);
    }
    for (corner, solid_angle) in vertices.iter().map(|corner| corner - centre).zip(solid_angles) {
        moments.add_grown((1.0, corner, square(&corner)), (solid_angle * r3, Vector::zeros(), Matrix::zeros()));
    }
    moments.second += Matrix::identity() * (4.0 / 3.0 * PI * r5);
    let total = moments.total();
    MassProperties { centre: total.centre + centre, ..total }
}

fn square(vector: &Vector) -> Matrix {
    vector * vector.transpose()
}

impl Moments {
    /// Adds the solid whose points are each a point of a feature plus one of the offsets at right angles to it.
    fn add_grown(&mut self, feature: Sums, offsets: Sums) {
        let mixed = feature.1 * offsets.1.transpose();
        self.volume += feature.0 * offsets.0;
        self.first += feature.1 * offsets.0 + offsets.1 * feature.0;
        self.second += feature.2 * offsets.0 + mixed + mixed.transpose() + offsets.2 * feature.0;
    }
}
