//! The shortest way out of an overlap, by the expanding polytope (van den Bergen, 2001).

use super::{perpendicular, unit_or_zero};
use heft3d_math::Vector;

/// The answer is only a start for [`closest`](super::closest), so it need not converge.
const MAX_POINTS: usize = 48;
const MAX_FACES: usize = 2 * MAX_POINTS;

#[derive(Clone, Copy, Default)]
struct Face {
    corners: [u8; 3],
    normal: Vector,
    /// Of its plane from the origin; negative while the origin is outside.
    offset: f64,
}

struct Polytope {
    points: [Vector; MAX_POINTS],
    faces: [Face; MAX_FACES],
    count: usize,
}

/// The unit direction along which a convex set that holds the origin reaches least far, to within `tolerance`.
///
/// `support` gives the set's highest point along a direction. There is no answer for a flat set.
pub(super) fn shallowest(guess: &Vector, tolerance: f64, support: impl Fn(&Vector) -> Vector) -> Option<Vector> {
    let mut polytope = Polytope::tetrahedron(guess, &support)?;
    let mut best = (support(guess).dot(guess), *guess);
    for point in 4..MAX_POINTS {
        let faces = polytope.faces[..polytope.count].iter();
        let Face { normal, offset, .. } =
            *faces.reduce(|near, face| if face.offset < near.offset { face } else { near })?;
        polytope.points[point] = support(&normal);
        let depth = polytope.points[point].dot(&normal);
        if depth < best.0 {
            best = (depth, normal);
        }
        if best.0 - offset <= tolerance || !polytope.expand(point, 1e-6 * tolerance) {
            break;
        }
    }
    Some(best.1)
}

impl Polytope {
    /// Any four points that span a volume. It need not hold the origin, since it grows towards it.
    fn tetrahedron(guess: &Vector, support: &impl Fn(&Vector) -> Vector) -> Option<Self> {
        let (a, b) = (support(guess), support(&-guess));
        let farther = |way: Vector| {
            let [up, down] = [support(&way), support(&-way)];
            if (up - a).dot(&way) >= (a - down).dot(&way) { up } else { down }
        };
        let c = farther(perpendicular(&(b - a)));
        let normal = unit_or_zero((b - a).cross(&(c - a)));
        let d = farther(normal);
        let height = (d - a).dot(&normal);
        if height.abs() <= 1e-9 * (b - a).norm() {
            return None;
        }
        let mut polytope = Self { points: [a; MAX_POINTS], faces: [Face::default(); MAX_FACES], count: 0 };
        polytope.points[1..4].copy_from_slice(&if height < 0.0 { [b, c, d] } else { [c, b, d] });
        [[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]]
            .into_iter()
            .all(|corners| polytope.add(corners))
            .then_some(polytope)
    }

    fn add(&mut self, corners: [u8; 3]) -> bool {
        let [a, b, c] = corners.map(|corner| self.points[usize::from(corner)]);
        let normal = unit_or_zero((b - a).cross(&(c - a)));
        let Some(place) = self.faces.get_mut(self.count).filter(|_| normal != Vector::zeros()) else { return false };
        *place = Face { corners, normal, offset: normal.dot(&a) };
        self.count += 1;
        true
    }

    /// Replaces the faces that see a point by a fan from their rim. It fails where rounding has torn the surface.
    fn expand(&mut self, point: usize, level: f64) -> bool {
        // Bit `to` of word `from` is a side of a face that went.
        let (mut sides, mut kept) = ([0_u64; MAX_POINTS], 0);
        for index in 0..self.count {
            let face @ Face { corners: [a, b, c], normal, offset } = self.faces[index];
            if normal.dot(&self.points[point]) - offset > level {
                [(a, b), (b, c), (c, a)].into_iter().for_each(|(from, to)| sides[usize::from(from)] |= 1 << to);
            } else {
                self.faces[kept] = face;
                kept += 1;
            }
        }
        self.count = kept;
        for from in (0..point).filter(|&from| sides[from] != 0) {
            for to in (0..point).filter(|&to| sides[from] >> to & 1 == 1 && sides[to] >> from & 1 == 0) {
                if !self.add([from as u8, to as u8, point as u8]) {
                    return false;
                }
            }
        }
        self.count > kept
    }
}
