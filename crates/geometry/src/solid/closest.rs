//! The closest points of two convex sets that are apart (Gilbert, Johnson and Keerthi, 1988).

use heft3d_math::Vector;
use heft3d_math::lanes::Real;

/// Polytopes converge in a handful of steps, and curved shapes in about twenty.
const MAX_STEPS: usize = 48;

/// A point of the difference of the two sets.
#[derive(Clone, Copy, Default)]
pub(crate) struct Corner {
    /// From a point of `a` to one of `b`.
    pub gap: Vector,
    pub on_b: Vector,
}

/// The shortest gap that was found. If the sets overlap, it parts nothing.
///
/// `nearest` gives `a`'s highest and `b`'s lowest point along a direction; `guess` is the first that it is asked for.
/// The search ends when a step could shorten the gap by no more than the share `converged`.
pub(crate) fn closest(guess: &Vector, converged: f64, nearest: impl Fn(&Vector) -> [Vector; 2]) -> Corner {
    let corner = |direction: &Vector| {
        let [on_a, on_b] = nearest(direction);
        Corner { gap: on_b - on_a, on_b }
    };
    let mut best = corner(guess);
    let mut simplex = Simplex { corners: [best; 3], count: 1 };
    for _ in 0..MAX_STEPS {
        let (next, squared) = (corner(&best.gap), best.gap.norm_squared());
        if squared - next.gap.dot(&best.gap) <= converged * squared {
            break;
        }
        let (closer, smaller) = simplex.with(next);
        if closer.gap.norm_squared() >= squared {
            break;
        }
        (best, simplex) = (closer, smaller);
    }
    best
}

/// At most a triangle: while the sets are apart, the origin is never inside a tetrahedron.
#[derive(Clone, Copy)]
struct Simplex {
    corners: [Corner; 3],
    count: usize,
}

impl Simplex {
    /// The point nearest to the origin once `new` is added, and the corners that hold it, of which `new` is one.
    fn with(&self, new: Corner) -> (Corner, Self) {
        let (mut least, mut best) = (new.gap.norm_squared(), (new.gap, [0; 2], [0.0; 2], 1));
        let mut offer = |gap: Vector, others: [usize; 2], shares: [f64; 2], count: usize| {
            if gap.norm_squared() < least {
                (least, best) = (gap.norm_squared(), (gap, others, shares, count));
            }
        };
        for (i, p) in self.corners[..self.count].iter().enumerate() {
            let u = p.gap - new.gap;
            let share = (-new.gap.dot(&u) / u.norm_squared()).within(0.0, 1.0);
            offer(new.gap + u * share, [i, i], [share, 0.0], 2);
            for (j, q) in self.corners[..i].iter().enumerate() {
                let v = q.gap - new.gap;
                let normal = u.cross(&v);
                let scaled = normal * (1.0 / normal.norm_squared());
                let (s, t) = (v.cross(&new.gap).dot(&scaled), new.gap.cross(&u).dot(&scaled));
                if s > 0.0 && t > 0.0 && s + t <= 1.0 {
                    // Along the normal, so that a short gap keeps its direction.
                    offer(scaled * new.gap.dot(&normal), [i, j], [s, t], 3);
                }
            }
        }
        let (gap, others, [s, t], count) = best;
        let [p, q] = others.map(|index| self.corners[index]);
        let on_b = new.on_b + (p.on_b - new.on_b) * s + (q.on_b - new.on_b) * t;
        (Corner { gap, on_b }, Self { corners: [new, p, q], count })
    }
}
