//! Closest points to an upright segment, in closed form. A crowd on a mesh asks for little else.

use heft3d_math::Vector;
use heft3d_math::lanes::Real;

/// Cores that are nearer than this, in metres, meet.
const MEETING: f64 = 1e-9;

/// Whether a point is straight above or below a triangle or its rim. `normal` is the triangle's own.
#[inline]
pub fn is_over(corners: &[Vector; 3], normal: &Vector, point: &Vector) -> bool {
    (0..3).all(|side| (corners[(side + 1) % 3] - corners[side]).cross(&(point - corners[side])).dot(normal) >= -1e-14)
}

/// From `foot` up the y axis by `length`.
#[derive(Clone, Copy)]
pub struct Upright {
    pub foot: Vector,
    pub length: f64,
}

impl Upright {
    /// The point of a segment that is nearest, and the way from there to this one.
    pub fn nearest_on_segment(&self, start: &Vector, end: &Vector) -> [Vector; 2] {
        let (along, offset) = (end - start, self.foot - start);
        let level = along.x * along.x + along.z * along.z;
        // Nearest to the whole line first, and then to whichever end that lies beyond.
        let mut share =
            if level > 1e-18 { ((along.x * offset.x + along.z * offset.z) / level).within(0.0, 1.0) } else { 0.0 };
        let unbound = along.y * share - offset.y;
        let height = unbound.within(0.0, self.length);
        let squared = level + along.y * along.y;
        if height != unbound && squared > 1e-18 {
            share = ((along.dot(&offset) + along.y * height) / squared).within(0.0, 1.0);
        }
        let point = start + along * share;
        [point, offset + Vector::y() * height - along * share]
    }

    /// The distance from a triangle, the unit way out of that, and the nearest point on it. `normal` is its own.
    ///
    /// A segment that passes through it leaves by the side that its middle is on.
    pub fn gap_from_triangle(&self, corners: &[Vector; 3], normal: &Vector) -> (f64, Vector, Vector) {
        let of_foot = normal.dot(&(self.foot - corners[0]));
        let side = if of_foot + 0.5 * self.length * normal.y < 0.0 { -1.0 } else { 1.0 };
        let (out, rise) = (normal * side, side * normal.y * self.length);
        let nearer = self.foot + Vector::y() * if rise < 0.0 { self.length } else { 0.0 };
        let height = side * of_foot + rise.lesser(0.0);
        let sides = [0, 1, 2].map(|side| (&corners[side], &corners[(side + 1) % 3]));
        let holds = |point: &Vector| is_over(corners, normal, point);
        let below = if height >= 0.0 { nearer - out * height } else { nearer - Vector::y() * (height / out.y) };
        if holds(&below) {
            return (height, out, below);
        }
        let mut best = (f64::INFINITY, out, below);
        if height < 0.0 {
            // It crosses the plane beside the triangle, and its far end may lean over that.
            let (farther, height) = (self.foot * 2.0 + Vector::y() * self.length - nearer, height + rise.abs());
            for (end, height) in [(farther, height), (nearer, height - rise.abs())] {
                if height * height < best.0 && holds(&(end - out * height)) {
                    best = (height * height, out * height, end - out * height);
                }
            }
        }
        for (from, to) in sides {
            let [point, way] = self.nearest_on_segment(from, to);
            if way.norm_squared() < best.0 {
                best = (way.norm_squared(), way, point);
            }
        }
        let distance = best.0.sqrt();
        (distance, if distance > MEETING { best.1 / distance } else { out }, best.2)
    }
}

#[test]
fn the_closed_forms_agree_with_the_general_search() {
    use heft3d_geometry::Shape;
    let mut random = heft3d_math::Random::new(7);
    let (capsule, upright) = (Shape::capsule(1.2, 0.1), Upright { foot: Vector::y() * -0.5, length: 1.0 });
    let mut apart = 0;
    for _ in 0..5000 {
        let mut corners = [(); 3].map(|()| random.direction() * random.between(0.0, 2.0));
        if random.below(4) == 0 {
            corners[1] = corners[0] + Vector::y() * random.between(-1.0, 1.0);
        }
        let normal = (corners[1] - corners[0]).cross(&(corners[2] - corners[0])).normalize();
        let ((found, way, _), (expected, along, _)) =
            (upright.gap_from_triangle(&corners, &normal), capsule.gap_from_triangle(corners).unwrap());
        if expected > -0.099 {
            assert!((found - 0.1 - expected).abs() < 1e-6 && (way - along).norm() < 1e-2, "{corners:?}");
            apart += 1;
        } else {
            assert!(found < 0.002, "{corners:?}");
        }
    }
    assert!(apart > 3000);
}
