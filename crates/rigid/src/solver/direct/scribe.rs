//! Writes the rows of one joint or contact: the laws of locks, stops, motors and springs.

use super::node::Node;
use super::row::{Law, Row};
use crate::joint::{Gauge, Gradient, halves};
use crate::solver::Step;
use heft3d_math::lanes::Real;

/// A rigid row weighs at most this many times its whole mechanism, so that it gives by a part in this many of a speed.
pub const RIGID: f64 = 1e4;
/// Rows that cannot all be met would fight with any force. So a row that is out of place closes its error with an
/// impulse that would give its mechanism at most this many m/s,
const MOST_JOLT: f64 = 10.0;
/// until its weight is down to this many times the mechanism's.
const LEAST_RIGID: f64 = 20.0;
/// No row weighs more than this many times the mass that it feels, which leaves that mass five digits in the sum.
const CONDITION: f64 = 1e11;

pub const ANY: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
pub const PUSH: [f64; 2] = [0.0, f64::INFINITY];

/// Whatever the posture, a joint or contact must write the same rows in the same order through a step.
pub struct Scribe<'a> {
    pub rows: &'a mut Vec<Row>,
    /// The next row.
    pub at: usize,
    pub nodes: &'a [Node],
    pub ends: [u32; 2],
    /// The mass of the whole mechanism, and the most inertia that it could have.
    pub heft: [f64; 2],
    pub swept: bool,
    pub step: &'a Step<'a>,
}

impl Scribe<'_> {
    pub fn h(&self) -> f64 {
        self.step.h.into()
    }

    pub fn ends(&self) -> [&Node; 2] {
        self.ends.map(|end| &self.nodes[end as usize])
    }

    fn put(&mut self, gradient: Gradient, law: Law, follows: bool) {
        if self.at == self.rows.len() {
            self.rows.push(Row::default());
        }
        let row = &mut self.rows[self.at];
        (row.nodes, row.gradient, row.law, row.follows, row.swept) = (self.ends, gradient, law, follows, self.swept);
        row.tied = false;
        self.at += 1;
    }

    /// The speed that a unit impulse would give it between free bodies.
    fn response(&self, gradient: &Gradient) -> f64 {
        self.ends().into_iter().zip(&gradient.0).map(|(node, part)| node.response(part).dot(part)).sum()
    }

    /// The weight of a rigid row: `firmness` times the mechanism's, as far as precision or sweeping allow.
    fn weight(&self, gradient: &Gradient, firmness: f64, extra: f64) -> f64 {
        let moving = self.ends().into_iter().zip(&gradient.0).filter(|(node, _)| node.moves());
        let lightness: f64 = moving
            .map(|(_, part)| halves(part))
            .map(|[linear, angular]| linear.norm_squared() / self.heft[0] + angular.norm_squared() / self.heft[1])
            .sum();
        let most = if self.swept { self.step.joint.firmness.into() } else { CONDITION };
        (firmness * lightness.inverse_or_zero() + extra).lesser(most * self.response(gradient).inverse_or_zero())
    }

    fn firmness(bias: f64, most: f64) -> f64 {
        (MOST_JOLT / bias.abs().greater(1e-9)).within(LEAST_RIGID, most)
    }

    /// Holds a measure at zero.
    pub fn lock(&mut self, Gauge { value, gradient }: Gauge, extra: f64) {
        let bias = value * f64::from(self.step.joint.rate);
        let weight = self.weight(&gradient, Self::firmness(bias, RIGID), extra);
        self.put(
            gradient,
            Law { weight, ease: 0.0, push: -weight * bias, carry: 0.0, calm: Some(0.0), bounds: ANY },
            false,
        );
    }

    /// Holds at zero a measure whose gradient is in two halves, each between its own two nodes.
    pub fn tie(&mut self, value: f64, halves: [([u32; 2], Gradient); 2]) {
        let bias = value * f64::from(self.step.joint.rate);
        let give = halves.map(|(nodes, gradient)| {
            self.ends = nodes;
            self.weight(&gradient, Self::firmness(bias, RIGID), 0.0).inverse_or_zero()
        });
        let weight = (give[0] + give[1]).inverse_or_zero();
        let law = Law { weight, ease: 0.0, push: -weight * bias, carry: 0.0, calm: Some(0.0), bounds: ANY };
        for (index, (nodes, gradient)) in halves.into_iter().enumerate() {
            self.ends = nodes;
            self.put(gradient, law, index > 0);
            self.rows[self.at - 1].tied = true;
        }
    }

    /// Keeps a measure from falling below zero. `extra` is a weight that it must outdo.
    pub fn stop(&mut self, room: Gauge, extra: f64) {
        let (bias, calm) = (-room.value * f64::from(self.step.joint.rate), -room.value.greater(0.0) / self.h());
        self.barrier(room, [bias, calm], RIGID, extra);
    }

    /// The same, with the speed at which it is to come back and that which relaxing leaves it.
    pub fn barrier(&mut self, room: Gauge, [bias, calm]: [f64; 2], firmness: f64, extra: f64) {
        let weight = self.weight(&room.gradient, firmness, extra);
        // It relaxes with its whole weight: it cannot pull, so it could never take back any speed that it left.
        let (speed, ease) = if room.value > 0.0 {
            (-room.value / self.h(), 0.0)
        } else {
            let eased = self.weight(&room.gradient, Self::firmness(bias, firmness), extra);
            (bias, (weight - eased) * weight.inverse_or_zero())
        };
        let law = Law { weight, ease, push: weight * speed, carry: 0.0, calm: Some(calm), bounds: PUSH };
        self.put(room.gradient, law, false);
    }

    /// A bundle that holds speeds with at most `force`.
    pub fn pace<const N: usize>(&mut self, gradients: [Gradient; N], speeds: [f64; N], force: f64) {
        let weight = gradients.iter().map(|gradient| self.weight(gradient, RIGID, 0.0)).fold(f64::MAX, Real::lesser);
        let bounds = [-force * self.h(), force * self.h()];
        for (index, (gradient, speed)) in gradients.into_iter().zip(speeds).enumerate() {
            self.put(
                gradient,
                Law { weight, ease: 0.0, push: weight * speed, carry: 0.0, calm: Some(speed), bounds },
                index > 0,
            );
        }
    }

    /// A bundle of springs that pull measures to zero, with a force within `bounds`. Gives their weight.
    ///
    /// The force is taken at a blend of the last, present and next positions (Newmark, 1959). Where the substep can
    /// follow the spring the blend is even, and loses no energy. Where it cannot, it leans to the next, and dies away.
    pub fn spring<const N: usize>(&mut self, errors: [Gauge; N], spring: [f64; 2], bounds: [f64; 2]) -> f64 {
        self.moving_spring(errors, spring, 0.0, bounds)
    }

    /// The same, with dampers that pull towards `speed` and not towards rest.
    pub fn moving_spring<const N: usize>(
        &mut self,
        errors: [Gauge; N],
        [stiffness, damping]: [f64; 2],
        speed: f64,
        bounds: [f64; 2],
    ) -> f64 {
        let (h, response) =
            (self.h(), errors.iter().map(|error| self.response(&error.gradient)).fold(0.0, Real::greater));
        let (elastic, viscous) = (stiffness * h * h, damping * h);
        let (haste, drag) =
            (elastic * response / (4.0 + elastic * response), viscous * response / (2.0 + viscous * response));
        let weight = elastic * (0.25 + 0.75 * haste) + viscous * (0.5 + 0.5 * drag);
        let carry = elastic * 0.25 * (1.0 - haste) - viscous * 0.5 * (1.0 - drag);
        let share = CONDITION / (weight * response).greater(CONDITION);
        for (index, Gauge { value, gradient }) in errors.into_iter().enumerate() {
            let [weight, push, carry] =
                [weight, viscous * speed - stiffness * h * value, carry].map(|term| term * share);
            self.put(
                gradient,
                Law { weight, ease: 0.0, push, carry, calm: None, bounds: bounds.map(|force| force * h) },
                index > 0,
            );
        }
        weight * share
    }
}
