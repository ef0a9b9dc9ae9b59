//! Shares a patch's load among its points.
//!
//! Going round the points one by one favours the first, and that slight tilt is enough to set a tall stack swaying.
//! So the points that bear load are solved together, exactly. Where the guess at which ones bear proves wrong, as
//! when a box tips or lands, it is corrected and tried again. Only if that fails do they go one by one.

use super::patch::{at_point, response_to};
use heft3d_math::lanes::{Real, Sym3, Vec3};

/// Four rigid points would make the system singular, so each gives way as if it were this many times its own mass.
const RIGID: f32 = 256.0;

/// The most guesses at which points bear.
const GUESSES: usize = 3;

/// What one point asks for.
#[derive(Clone, Copy)]
pub struct Demand<T: Real> {
    pub offset: [T; 2],
    pub mass: T,
    /// It pushes if it closes faster than this.
    pub allowed: T,
    /// Where it is a spring, and not rigid.
    pub soft: T::Mask,
}

/// One patch's problem.
pub struct Bearing<T: Real, const N: usize> {
    /// How the three rates answer a push at the centre and its two moments.
    pub response: Sym3<T>,
    pub rates: Vec3<T>,
    pub demands: [Demand<T>; N],
    /// The share of a rigid impulse that a soft point gives.
    pub share: T,
    /// `share / (1 − share)`.
    pub firmness: T,
}

impl<T: Real, const N: usize> Bearing<T, N> {
    /// Updates the impulses. Gives the sum of their changes, and its moments.
    #[inline(always)]
    pub fn settle(&self, impulses: &mut [T; N], sweeps: usize) -> Vec3<T> {
        let before = *impulses;
        if N == 1 {
            *impulses = self.in_turn(before, 1);
        } else {
            let mut bears = [self.demands[0].soft; N];
            for i in 0..N {
                bears[i] = (before[i] - self.demands[i].mass * self.spare(i, self.rates)).above(self.rates.x.zero());
            }
            let (mut together, mut wrong) = (before, bears[0]);
            // A lane that has guessed right guesses the same again, so its neighbours' retries change nothing in
            // it.
            for _ in 0..GUESSES {
                (together, wrong) = self.together(before, &mut bears);
                if T::bits(wrong) == 0 {
                    break;
                }
            }
            *impulses = together;
            if T::bits(wrong) != 0 {
                let in_turn = self.in_turn(before, sweeps);
                for i in 0..N {
                    impulses[i] = T::select(wrong, in_turn[i], together[i]);
                }
            }
        }
        let mut sum = self.spread(0, impulses[0] - before[0]);
        for i in 1..N {
            sum += self.spread(i, impulses[i] - before[i]);
        }
        sum
    }

    /// `amount` at a point, as an amount at the centre and two moments.
    #[inline(always)]
    fn spread(&self, point: usize, amount: T) -> Vec3<T> {
        let [u, v] = self.demands[point].offset;
        Vec3::new(amount, amount * u, amount * v)
    }

    /// How much faster than it may a point is opening.
    #[inline(always)]
    fn spare(&self, point: usize, rates: Vec3<T>) -> T {
        at_point::<T, N>(rates, self.demands[point].offset) + self.demands[point].allowed
    }

    /// Projected Gauss–Seidel.
    #[inline(always)]
    fn in_turn(&self, mut impulses: [T; N], sweeps: usize) -> [T; N] {
        let mut rates = self.rates;
        for _ in 0..sweeps {
            for (i, Demand { offset, mass, soft, .. }) in self.demands.into_iter().enumerate() {
                let rigid = impulses[i] - mass * self.spare(i, rates);
                let impulse = T::select(soft, rigid * self.share, rigid).greater(mass.zero());
                rates += response_to::<T, N>(&self.response, offset) * (impulse - impulses[i]);
                impulses[i] = impulse;
            }
        }
        impulses
    }

    /// Solves for the points that `bears` names. Also tells where that was the wrong set, and corrects it.
    ///
    /// Each such point ends with an impulse of `base − weight × spare speed`. Summed over the points, that is three
    /// linear equations in the change of the three rates.
    #[inline(always)]
    fn together(&self, impulses: [T; N], bears: &mut [T::Mask; N]) -> ([T; N], T::Mask) {
        let zero = self.rates.x.zero();
        let (mut weights, mut bases) = ([zero; N], [zero; N]);
        let (mut push, mut first, mut second) = (Vec3::all(zero), Vec3::all(zero), Vec3::all(zero));
        for (i, Demand { offset: [u, v], mass, soft, .. }) in self.demands.into_iter().enumerate() {
            let spare = self.spare(i, self.rates);

            let stiffness = T::select(soft, self.firmness, zero.constant(RIGID));
            weights[i] = T::select(bears[i], mass * stiffness, zero);
            bases[i] = T::select(bears[i] & !soft, impulses[i], zero);
            push += self.spread(i, bases[i] - impulses[i] - weights[i] * spare);
            let moments = self.spread(i, weights[i]);
            first += moments;
            second += Vec3::new(moments.y * u, moments.z * v, moments.y * v);
        }

        // The columns of 1 + K M, where K is the response and M the second moments of the weights.
        let (k, one) = (self.response, zero.constant(1.0));
        let (mut a, mut b) = (k * first, k * Vec3::new(first.y, second.x, second.z));
        let mut c = k * Vec3::new(first.z, second.z, second.y);
        (a.x, b.y, c.z) = (a.x + one, b.y + one, c.z + one);
        let (target, across) = (k * push, b.cross(c));
        let twisted = a.cross(target);
        let change = Vec3::new(target.dot(across), twisted.dot(c), -twisted.dot(b)) * (one / a.dot(across));

        let (mut solved, mut wrong) = (impulses, zero.below(zero));
        for i in 0..N {
            let spare = self.spare(i, self.rates + change);
            solved[i] = bases[i] - weights[i] * spare;
            // Written so that a NaN counts as wrong.
            let right = T::select(bears[i], solved[i], spare).above(zero.constant(-f32::MIN_POSITIVE));
            solved[i] = solved[i].greater(zero);
            bears[i] = (bears[i] & right) | (!bears[i] & !right);
            wrong = wrong | !right;
        }
        (solved, wrong)
    }
}
