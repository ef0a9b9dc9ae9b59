//! The closest points of two convex sets that are apart (Gilbert, Johnson and Keerthi, 1988).
//!
//! Separating axes miss the distance when a vertex is nearest to a vertex or an edge. This covers those cases.

use super::ContactPoint;
use heft3d_math::lanes::{Real, Vec3};

/// Polytopes converge in a handful of steps; this only bounds the work.
const MAX_STEPS: usize = 32;

/// The search ends when a step could shorten the distance by no more than this share.
const CONVERGED: f64 = 1e-6;

/// A vertex of the difference of the two sets.
#[derive(Clone, Copy, Default)]
struct Corner {
    gap: Vec3<f64>,
    on_b: Vec3<f64>,
}

/// The normal from `a` to `b` and their contact. Within `touching` of each other, the normal is `guess`.
///
/// `nearest` gives `a`'s highest and `b`'s lowest point along a direction; `guess` is the first that it is asked for.
pub(super) fn between(guess: Vec3, touching: f32, nearest: impl Fn(Vec3) -> [Vec3; 2]) -> (Vec3, ContactPoint) {
    let widen = |v: Vec3| Vec3::<f64>::new(v.x.into(), v.y.into(), v.z.into());
    let narrow = |v: Vec3<f64>| Vec3::new(v.x as f32, v.y as f32, v.z as f32);
    let corner = |direction: Vec3| {
        let [on_a, on_b] = nearest(direction);
        Corner { gap: widen(on_b) - widen(on_a), on_b: widen(on_b) }
    };
    let mut best = corner(guess);
    let mut simplex = Simplex { corners: [best; 3], count: 1 };
    for _ in 0..MAX_STEPS {
        let (next, squared) = (corner(narrow(best.gap)), best.gap.length_squared());
        if squared - next.gap.dot(best.gap) <= CONVERGED * squared {
            break;
        }
        let (closer, smaller) = simplex.with(next);
        if closer.gap.length_squared() >= squared {
            break;
        }
        (best, simplex) = (closer, smaller);
    }
    let distance = best.gap.length() as f32;
    let normal = if distance > touching { narrow(best.gap.unit_or_zero()) } else { guess };
    (normal, ContactPoint::on_b(narrow(best.on_b), normal, distance, 0))
}

/// At most a triangle: the sets are apart, so the origin is never inside a tetrahedron.
#[derive(Clone, Copy)]
struct Simplex {
    corners: [Corner; 3],
    count: usize,
}

impl Simplex {
    /// The point nearest to the origin once `new` is added, and the corners that hold it, of which `new` is one.
    fn with(&self, new: Corner) -> (Corner, Self) {
        let mut best = (new, Self { corners: [new; 3], count: 1 });
        let mut offer = |[p, q]: [Corner; 2], [s, t]: [f64; 2], count: usize| {
            let gap = new.gap + (p.gap - new.gap) * s + (q.gap - new.gap) * t;
            if gap.length_squared() < best.0.gap.length_squared() {
                let on_b = new.on_b + (p.on_b - new.on_b) * s + (q.on_b - new.on_b) * t;
                best = (Corner { gap, on_b }, Self { corners: [new, p, q], count });
            }
        };
        for (index, &p) in self.corners[..self.count].iter().enumerate() {
            let u = p.gap - new.gap;
            offer([p, p], [(-new.gap.dot(u) / u.length_squared()).within(0.0, 1.0), 0.0], 2);
            for &q in &self.corners[..index] {
                let v = q.gap - new.gap;
                let normal = u.cross(v);
                let scale = 1.0 / normal.length_squared();
                let (s, t) = (v.cross(new.gap).dot(normal) * scale, new.gap.cross(u).dot(normal) * scale);
                if s > 0.0 && t > 0.0 && s + t <= 1.0 {
                    offer([p, q], [s, t], 3);
                }
            }
        }
        best
    }
}
