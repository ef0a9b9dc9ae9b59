//! One pass over a mechanism.

use super::matrix::times;
use super::mechanism::Mechanism;
use super::row::{self, Row, Verdict};
use super::scribe::RIGID;
use crate::joint::Six;
use crate::solver::Step;
use crate::solver::stages::Pass;
use heft3d_math::lanes::Real;

/// For this many solves friction may leave its bound as well as reach it,
const OPEN_ROUNDS: usize = 4;
/// until this many it is a drag that follows its load,
const DRAG_ROUNDS: usize = 16;
/// until this many any other row may leave its bound, as a contact must that the new friction has made bear again,
const RELEASE_ROUNDS: usize = 26;
/// and there are at most this many.
const MOST_ROUNDS: usize = 32;
/// Joints break one at a time, the most strained first, as that may spare the rest. After this many, all go at once.
const SINGLE_BREAKS: usize = 3;
/// Links are on their arcs once their offsets change by less than this share, plus this speed.
const ON_ARC: (f64, f64) = (1e-3, 1e-7);
/// Sweeps in each pass over the rows that the system has no room for.
const SWEEPS: usize = 4;

impl Mechanism {
    /// Takes the nodes' velocities, and replaces them.
    pub fn run(&mut self, step: &Step<'_>, pass: Pass) {
        let (h, relax) = (f64::from(step.h), pass == Pass::Relax);
        if pass != Pass::Solve {
            self.lay(step);
            self.pad(h, 1.0);
        }
        for node in &mut self.nodes {
            node.base = if relax { node.velocity } else { node.velocity - node.applied };
        }
        for row in &mut self.rows {
            let weight = row.weight;
            row.begin_pass(&self.nodes, relax);
            self.stale |= row.weight != weight;
        }
        if self.members.iter().any(|member| member.swept) {
            self.sweep();
        }
        let linked = self.links.iter().any(Option::is_some);
        if pass == Pass::Prepare {
            self.guess();
            self.energy = self.kinetic_energy();
        }

        for attempt in 0.. {
            self.settle(h, relax);
            self.account(relax);
            let padded = !relax && attempt < SINGLE_BREAKS && self.pad(h, 2.0);
            if !(padded
                || (pass != Pass::Prepare && attempt <= 2 * SINGLE_BREAKS && self.snap(h, attempt >= SINGLE_BREAKS)))
            {
                break;
            }
        }
        self.substeps += u32::from(relax);
        let last = relax && self.substeps == step.substeps;
        if !relax {
            self.jostled = self.is_jostled();
        }
        if linked && pass != Pass::Prepare {
            self.note_impulses(relax);
            if relax {
                self.balance_energy(h);
            }
        }
        if (last || pass == Pass::Prepare) && self.swings_freely() {
            if last { self.catch_up() } else { self.hang_back() }
        }
        self.end_pass(h, pass);
    }

    /// Replaces the scratch impulses by the changes in velocity that they would make, with every row holding its speed.
    pub fn respond(&mut self) {
        self.offsets.fill(Six::zeros());
        self.system.solve(&self.plan, &self.links, &self.offsets, &mut self.impulses);
    }

    fn end_pass(&mut self, h: f64, pass: Pass) {
        if !self.nodes[..self.moving].iter().all(|node| node.velocity.iter().all(|part| part.is_finite())) {
            self.nodes.iter_mut().for_each(|node| node.velocity = node.base);
            self.rows.iter_mut().for_each(|row| (row.impulse, row.trial) = (0.0, 0.0));
            self.members.iter_mut().for_each(|member| member.impulses = Default::default());
        }
        for node in &mut self.nodes {
            let change = node.velocity - node.base;
            if pass == Pass::Relax {
                (node.applied, node.start) = (node.applied + change, node.velocity);
            } else {
                (node.applied, node.solved) = (change, node.velocity);
            }
        }
        match pass {
            Pass::Prepare => drop(self.pad(h, 1.0)),
            Pass::Solve => self.members.iter_mut().for_each(|member| member.solved = member.impulses),
            Pass::Relax => self.touches.iter_mut().for_each(|touch| touch.end_substep(&self.rows, &self.nodes, h)),
        }
    }

    /// Starts each row at a bound if the velocities with which the step began would put it there.
    fn guess(&mut self) {
        for bundle in row::bundles(&mut self.rows) {
            for row in bundle.iter_mut() {
                row.trial = row.demand - row.weight * row.speed(&self.nodes, |node| &node.start);
            }
            row::revise(bundle, true);
        }
    }

    fn settle(&mut self, h: f64, relax: bool) {
        for (child, link) in self.links.iter_mut().enumerate() {
            link.iter_mut().for_each(|link| {
                let velocities = [&self.nodes[link.parent as usize].start, &self.nodes[child].start];
                link.offset = if relax { Six::zeros() } else { link.offset_for(velocities, h) };
            });
        }
        let mut last_change = f64::INFINITY;
        for round in 1..=MOST_ROUNDS {
            self.solve(relax);
            let open = round < OPEN_ROUNDS;
            self.touches.iter().filter(|_| round < DRAG_ROUNDS).for_each(|touch| touch.tighten(&mut self.rows));
            let revise = |bundle: &mut [Row]| match !open && row::is_friction(bundle) {
                false if round < RELEASE_ROUNDS => row::revise(bundle, true),
                false => row::conclude(bundle),
                true if round < DRAG_ROUNDS => row::drag(bundle),
                true => Verdict::Right,
            };
            let verdict = row::bundles(&mut self.rows).map(revise).max();
            self.stale |= verdict == Some(Verdict::Changed);
            if verdict > Some(Verdict::Right) {
                last_change = f64::INFINITY;
            }
            if !(!relax && round < DRAG_ROUNDS && self.steer_links(h, &mut last_change))
                && verdict <= Some(Verdict::Right)
            {
                break;
            }
        }
    }

    /// Brings the links' offsets up to date, and tells whether it did. It stops once that no longer helps.
    fn steer_links(&mut self, h: f64, last_change: &mut f64) -> bool {
        let (mut change, mut size) = (0.0, 0.0);
        for (child, link) in self.links.iter().enumerate() {
            let Some(link) = link else { continue };
            let offset = link.offset_for([&self.nodes[link.parent as usize].velocity, &self.nodes[child].velocity], h);
            (change, size) = (change + (offset - link.offset).norm_squared(), size + offset.norm_squared());
            self.offsets[child] = offset;
        }
        let helps = change.sqrt() > ON_ARC.0 * size.sqrt() + ON_ARC.1 && change < *last_change;
        if helps {
            *last_change = change;
            self.links
                .iter_mut()
                .zip(&self.offsets)
                .for_each(|(link, &offset)| link.iter_mut().for_each(|link| link.offset = offset));
        }
        helps
    }

    /// The weights of a body's locks.
    fn held(&self) -> [f64; 2] {
        self.heft.map(|heft| heft * RIGID * 100.0)
    }

    /// Works out the velocities and the rows' impulses, if the guess holds.
    fn solve(&mut self, relax: bool) {
        if std::mem::take(&mut self.stale) {
            let held = self.held();
            self.system.reset(&self.plan, self.nodes[..self.moving].iter().map(|node| node.block(held)));
            for bundle in row::bundles(&mut self.rows) {
                match &*bundle {
                    [a, b] if a.tied => {
                        self.system.add_tie(&self.plan, [a, b].map(|it| (it.nodes, &it.gradient)), a.weight)
                    }
                    all => {
                        row::weigh(all, |gradient, weight| self.system.add(&self.plan, all[0].nodes, gradient, weight))
                    }
                }
            }
            self.add_viscosity();
            self.system.factor(&self.plan, &self.links);
        }
        self.nodes.iter_mut().for_each(|node| node.velocity = node.base);
        row::bundles(&mut self.rows).for_each(|bundle| row::measure(bundle, &self.nodes));
        self.sum_impulses(relax);
        self.offsets.clear();
        self.offsets.extend(self.links.iter().zip(&self.nodes).map(|(link, child)| {
            link.as_ref().map_or(Six::zeros(), |link| {
                link.carry(&self.nodes[link.parent as usize].base) + link.offset - child.base
            })
        }));
        self.system.solve(&self.plan, &self.links, &self.offsets, &mut self.impulses);
        self.nodes.iter_mut().zip(&self.impulses).for_each(|(node, change)| node.velocity += change);
        row::bundles(&mut self.rows).for_each(|bundle| row::measure(bundle, &self.nodes));
    }

    /// Sums what this pass does to each body, but for what its links do.
    fn sum_impulses(&mut self, relax: bool) {
        let held = self.held();
        self.impulses.clear();
        self.impulses.extend(self.nodes[..self.moving].iter().map(|node| node.reluctance(held, relax)));
        self.add_viscous_impulses(relax);
        for row in self.rows.iter().filter(|row| !row.swept && row.impulse != row.given) {
            for (&node, part) in row.nodes.iter().zip(&row.gradient.0) {
                self.impulses
                    .get_mut(node as usize)
                    .into_iter()
                    .for_each(|sum| *sum += part * (row.impulse - row.given));
            }
        }
    }

    /// Works out what each joint has done. A link has done what its child's change in momentum leaves unexplained.
    fn account(&mut self, relax: bool) {
        for member in &mut self.members {
            member.impulses = if relax && !member.swept { member.solved } else { Default::default() };
            for row in &self.rows[member.rows.clone()] {
                (0..2).for_each(|end| member.impulses[end] += row.gradient.0[end] * (row.impulse - row.given));
            }
        }
        if self.links.iter().any(Option::is_some) {
            self.sum_impulses(relax);
            for child in self.plan.order().iter().map(|&child| child as usize) {
                let (Some(link), node) = (&self.links[child], &self.nodes[child]) else { continue };
                let borne = times(&node.block(self.held()), &(node.velocity - node.base)) - self.impulses[child];
                let (member, reaction) = (&mut self.members[link.member as usize], link.relay(&borne));
                member.impulses = [member.impulses[0] - reaction, member.impulses[1] + borne];
                match self.impulses.get_mut(link.parent as usize) {
                    Some(sum) => *sum -= reaction,
                    None => member.carried[usize::from(relax)] = reaction.dot(&self.nodes[link.parent as usize].base),
                }
            }
        }
    }

    /// Breaks the most strained joint, or `all` that bear too much. Tells whether there was one.
    fn snap(&mut self, h: f64, all: bool) -> bool {
        let worst = self.members.iter().map(|member| member.strain(h)).fold(0.0, Real::greater);
        let victims =
            self.members.iter_mut().filter(|member| member.strain(h) > 1.0 && (all || member.strain(h) == worst));
        for member in victims.take(if all { usize::MAX } else { 1 }) {
            (member.broken, member.viscosity, self.stale) = (true, 0.0, true);
            for bundle in self.rows[member.rows.clone()].chunk_by_mut(|_, next| next.follows) {
                bundle.iter_mut().for_each(|row| row.law.bounds = [0.0; 2]);
                row::revise(bundle, false);
            }
            if member.linked {
                self.links[member.nodes[1] as usize] = None;
            }
        }
        worst > 1.0
    }

    /// Gauss–Seidel, on the base velocities.
    fn sweep(&mut self) {
        for node in &mut self.nodes {
            let swept = std::mem::take(&mut node.swept);
            (node.velocity, node.base) = (node.velocity - swept, node.base - swept);
        }
        for sweep in 0..=SWEEPS {
            for row in self.rows.iter_mut().filter(|row| row.swept) {
                let responses = [0, 1].map(|end| self.nodes[row.nodes[end] as usize].response(&row.gradient.0[end]));
                let mut change = row.impulse;
                if sweep > 0 {
                    let (weight, [low, high]) = (row.weight, row.law.bounds);
                    let firmness = weight * row.gradient.speed([&responses[0], &responses[1]]);
                    let wanted = row.demand - weight * row.speed(&self.nodes, |node| &node.velocity);
                    row.trial = (wanted + firmness * row.impulse) / (1.0 + firmness);
                    change = row.trial.within(low, high) - row.impulse;
                    row.impulse += change;
                }
                for (&node, response) in row.nodes.iter().zip(responses) {
                    let node = &mut self.nodes[node as usize];
                    (node.velocity, node.swept) = (node.velocity + response * change, node.swept + response * change);
                }
            }
        }
        self.nodes.iter_mut().for_each(|node| node.base += node.swept);
    }
}
