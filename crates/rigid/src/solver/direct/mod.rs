//! Solves a whole mechanism at once, for the joints that sweeps cannot hold and those that do more than hold.
//!
//! Each constraint is a [`Row`](row::Row) whose impulse falls steeply with its speed, within bounds. With the rows that
//! are at a bound held there, the bodies' velocities solve one linear system in `f64`,
//!
//! ```text
//! (M + Σ weight Jᵀ J) Δv = Σ Jᵀ impulse
//! ```
//!
//! whose 6 × 6 blocks follow the joints. Eliminating the leaves of a tree first fills in none, so the cost is linear.
//! Loops add a few blocks, redundant rows do no harm, and a contact with the ground only adds to its body's own block.
//! The guess at which rows are at a bound is then corrected, and the system solved again if it was wrong.
//!
//! A link of an articulation has no rows for what it locks. Its child's velocity is written in terms of its parent's
//! and the joint's own speeds, which makes the same elimination Featherstone's articulated-body method.
//!
//! Mechanisms run last in each pass, on what the sweeps have left. They need no warm start.

mod energy;
mod forest;
mod gather;
mod link;
mod matrix;
mod mechanism;
mod member;
mod node;
mod padding;
mod plan;
mod row;
mod scribe;
mod settle;
mod stagger;
mod tie;
mod touch;

pub use forest::{Bulk, Forest};
pub use member::Recall;
pub use plan::Plan;

use super::dynamics::Screw;
use super::integrate::Flight;
use super::stages::Pass;
use super::sweep::Bodies;
use super::{Group, Step};
use crate::joint::{Six, halves, six};
use crate::limits::{MAX_SPEED, MAX_SPIN};
use gather::Survey;
use heft3d_math::Vector;
use heft3d_math::lanes::{BLOCK, Column, Columns, Real, Vec3};
use heft3d_state::Crew;
use mechanism::Mechanism;
use std::mem;

/// A group's mechanisms during a step.
#[derive(Default)]
pub struct Mechanisms {
    /// The first `count` are in use.
    all: Vec<Mechanism>,
    count: usize,
    survey: Survey,
    /// The joints that broke in the last step.
    pub broken: Vec<u32>,
}

impl Mechanisms {
    pub fn run(
        &mut self,
        crew: &mut Crew<'_>,
        bodies: &mut Bodies,
        flights: &[Flight<Column>],
        step: &Step<'_>,
        pass: Pass,
    ) {
        let mechanisms = &mut self.all[..self.count];
        for node in mechanisms.iter_mut().flat_map(|mechanism| &mut mechanism.nodes) {
            node.velocity = widen(Screw::unpack(bodies.velocity.slot(node.slot).0));
            node.free = widen(Screw::unpack(bodies.free.slot(node.slot).0));
        }
        crew.each(mechanisms, 1, |_, mechanisms| {
            for mechanism in mechanisms {
                for node in &mut mechanism.nodes {
                    let (flight, lane) = (&flights[node.slot as usize / BLOCK], node.slot as usize % BLOCK);
                    if pass == Pass::Relax {
                        node.advance(flight.travel.get(lane), flight.turn.get(lane));
                    } else {
                        node.kick = widen(flight.get(lane).kick(narrow(&node.start)));
                    }
                }
                mechanism.run(step, pass);
            }
        });
        for node in mechanisms.iter().flat_map(|mechanism| &mechanism.nodes[..mechanism.moving]) {
            bodies.velocity.slot(node.slot).0 = narrow(&node.velocity).pack();
            bodies.free.slot(node.slot).0 = narrow(&node.free).pack();
        }
    }
}

fn widen(Screw { linear, angular }: Screw<f32>) -> Six {
    six(linear.widen(), angular.widen())
}

fn narrow(velocity: &Six) -> Screw<f32> {
    let held = |part: Vector, most: f64| Vec3::narrow(&part.map(|number| number.within(-most, most)));
    let [linear, angular] = halves(velocity);
    Screw { linear: held(linear, 2.0 * MAX_SPEED), angular: held(angular, 2.0 * MAX_SPIN) }
}

impl Group {
    /// Finds the mechanisms, and takes the contacts that they will solve away from the sweeps.
    pub(super) fn gather_mechanisms(&mut self, step: &Step<'_>) {
        let mut mechanisms = mem::take(&mut self.mechanisms);
        mechanisms.count =
            if self.direct.is_empty() { 0 } else { mechanisms.survey.sort(self, step, &mut mechanisms.all) };
        for mechanism in &mut mechanisms.all[..mechanisms.count] {
            mechanism.assemble(self, step);
        }
        self.mechanisms = mechanisms;
    }

    /// Gives the contacts back, and the joints what they are to remember. The bodies have their new poses.
    pub(super) fn disband_mechanisms(&mut self, step: &Step<'_>) {
        let mut mechanisms = mem::take(&mut self.mechanisms);
        for mechanism in &mechanisms.all[..mechanisms.count] {
            mechanism.touches.iter().for_each(|touch| touch.give_back(self, &mechanism.rows, step));
            for member in &mechanism.members {
                self.direct[member.index as usize].value = member.recall(step);
                mechanisms.broken.extend(member.broken.then_some(member.key));
            }
            mechanism.place_links(self, step);
        }
        self.mechanisms = mechanisms;
    }
}
