//! Solves a joint's rows together.
//!
//! Gaussian elimination takes out the locked rows. What is left is how the limited rows move when the locked ones
//! hold, so a door's limit feels the door's inertia about its hinge, and stops it in one pass.
#![expect(clippy::needless_range_loop, reason = "the indices are the matrix's")]

use super::Layout;
use super::parts::Rows;
use crate::solver::Step;
use crate::solver::dynamics::{Mobility, Screw, sane};
use heft3d_math::lanes::Real;

/// A pivot that elimination has shrunk below this share of its size is rounding noise. Holding it there makes a speck
/// on a long arm go soft, where dividing by the noise would fling it.
const LEAST_PIVOT: f32 = 1e-6;

/// Updates `impulses`, and gives the change in each.
#[inline(always)]
pub fn solve<T: Real, J: Layout<N>, const N: usize>(
    rows: &Rows<T, N>,
    mobilities: &[Mobility<T>; 2],
    velocities: [Screw<T>; 2],
    impulses: &mut [T; N],
    step: &Step<'_>,
    relax: bool,
) -> [T; N] {
    let (locked, zero) = (J::LOCKED, impulses[0].zero());
    let (rate, share) = if relax { (0.0, 1.0) } else { (step.joint.rate, step.joint.share) };

    // The upper triangle of the rows' responses to each other, and their speeds.
    let (mut k, mut speeds, mut floors) = ([[zero; N]; N], [zero; N], [zero; N]);
    for i in 0..N {
        let weighted = rows.axes[i].weighted(mobilities);
        for j in i..N {
            k[i][j] = weighted.dot(&rows.axes[j]);
        }
        (speeds[i], floors[i]) = (rows.axes[i].speed(velocities), k[i][i].times(LEAST_PIVOT));
        if i < locked {
            speeds[i] += rows.values[i].times(rate);
        }
    }

    let mut masses = [zero; N];
    for pivot in 0..locked {
        masses[pivot] = k[pivot][pivot].greater(floors[pivot]).inverse_or_zero();
        let (above, speed) = (k[pivot], speeds[pivot]);
        for i in pivot + 1..N {
            let factor = above[i] * masses[pivot];
            for j in i..N {
                k[i][j] -= factor * above[j];
            }
            speeds[i] -= factor * speed;
        }
    }

    let mut changes = [zero; N];
    for i in locked..N {
        let (mass, [low, high]) = (k[i][i].greater(floors[i]).inverse_or_zero(), rows.limits[i]);
        let softness = [step.inverse_h, rate, share];
        let impulse = stop(rows.values[i] - low, impulses[i] - mass * speeds[i], mass, softness)
            - stop(high - rows.values[i], mass * speeds[i] - impulses[i], mass, softness);
        changes[i] = sane(impulse - impulses[i]);
        impulses[i] += changes[i];
        for j in i + 1..N {
            speeds[j] += k[i][j] * changes[i];
        }
    }

    let mut rigid = changes;
    for i in (0..locked).rev() {
        let mut speed = speeds[i];
        for j in i + 1..N {
            speed += k[i][j] * rigid[j];
        }
        rigid[i] = -(speed * masses[i]);
        changes[i] = sane(rigid[i].times(share) - impulses[i].times(1.0 - share));
        impulses[i] += changes[i];
    }
    changes
}

/// The impulse of one end of a range, given the one that would halt the row.
///
/// An end with `room` left allows just the speed that would reach it; one that is passed is a spring.
#[inline(always)]
fn stop<T: Real>(room: T, halting: T, mass: T, [inverse_h, rate, share]: [f32; 3]) -> T {
    let short = halting - mass * room.times(inverse_h);
    let past = (halting - mass * room.times(rate)).times(share);
    T::select(room.above(room.zero()), short, past).greater(room.zero())
}
