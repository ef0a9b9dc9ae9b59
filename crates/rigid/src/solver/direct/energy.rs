//! Keeps an articulation's links from doing work.
//!
//! Links on their arcs keep energy well until a chain whips faster than the substep can follow. So the work of all else
//! is summed, and what the kinetic energy then has too much or too little is made good by scaling the joints' speeds.
//! This is a projection method (Hairer, Lubich and Wanner, 2006, IV.4). It changes no momentum of a floating base.

use super::forest::Bulk;
use super::mechanism::Mechanism;
use super::node::Node;
use crate::joint::{Six, halves, six};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;

/// Speeds are scaled by at most this many times the square of the fastest turn in a substep, which is the order of a
/// substep's error, and times the share of energy that padding puts at stake. A loss beyond that is real,
/// such as that of a blow to one link.
const MOST_SCALING: f64 = 4.0;

impl Mechanism {
    /// As the substep began.
    pub fn kinetic_energy(&self) -> f64 {
        self.nodes[..self.moving].iter().map(|node| 0.5 * node.momentum(&node.start).dot(&node.start)).sum()
    }

    /// Adds what the sweeps and the rows have done in this pass to what each body has borne.
    pub fn note_impulses(&mut self, relax: bool) {
        for node in &mut self.nodes {
            let (before, earlier) = if relax { (node.solved, node.borne) } else { (node.free, Six::zeros()) };
            node.borne = earlier + node.momentum(&(node.base - before));
        }
        for row in self.rows.iter().filter(|row| !row.swept) {
            for (&node, part) in row.nodes.iter().zip(&row.gradient.0) {
                self.nodes[node as usize].borne += part * (row.impulse - row.given);
            }
        }
    }

    /// What all but its links have done in this substep, and what a moving base has done through them.
    fn work(&self) -> f64 {
        // A force's work is that over the way gone. The rest of its term allows for velocities lagging the poses.
        let on_body = |node: &Node| {
            let mean = (node.start + node.velocity) * 0.5;
            node.borne.dot(&mean) + node.momentum(&node.kick).dot(&(mean + node.solved - node.velocity))
        };
        let springs = self.rows.iter().filter(|row| row.law.calm.is_none()).map(|row| {
            row.impulse * (row.speed(&self.nodes, |node| &node.solved) - row.speed(&self.nodes, |node| &node.velocity))
        });
        let bases = self.members.iter().map(|member| member.carried[0] + member.carried[1]);
        self.nodes[..self.moving].iter().map(on_body).chain(springs).chain(bases).sum()
    }

    /// The place and velocity of the rigid motion that its joints' speeds add to: its base's, or that of its momentum.
    fn drift(&self) -> (Vector, [Vector; 2]) {
        if let Some(link) = self.links.iter().flatten().find(|link| link.parent as usize >= self.moving) {
            let base = &self.nodes[link.parent as usize];
            return (base.centre, halves(&base.velocity));
        }
        let (origin, mut bulk, mut momentum) = (self.nodes[0].centre, Bulk::default(), Six::zeros());
        for node in &self.nodes[..self.moving] {
            let (place, [linear, angular]) = (node.centre - origin, halves(&node.momentum(&node.velocity)));
            bulk = bulk.plus(1.0, &Bulk::new(node.mass, &place, &node.inertia()));
            momentum += six(linear, angular + place.cross(&linear));
        }
        let (centre, [linear, angular]) = (bulk.centre(), halves(&momentum));
        let spin = bulk.about(&centre).try_inverse().unwrap_or_default() * (angular - centre.cross(&linear));
        (origin + centre, [linear / bulk.mass, spin])
    }

    pub fn balance_energy(&mut self, h: f64) {
        self.energy += self.work();
        let (centre, [linear, spin]) = self.drift();
        self.impulses.clear();
        self.impulses.extend(
            self.nodes[..self.moving]
                .iter()
                .map(|node| node.momentum(&(node.velocity - six(linear + spin.cross(&(node.centre - centre)), spin)))),
        );
        self.respond();

        // With `scale` times those changes added, the excess is excess + slope × scale + curve × scale² / 2.
        let (mut excess, mut slope, mut curve, mut turn) = (-self.energy, 0.0, 0.0, 0.0);
        for (node, change) in self.nodes.iter().zip(&self.impulses) {
            let momentum = node.momentum(&node.velocity);
            excess += 0.5 * momentum.dot(&node.velocity);
            (slope, curve) = (slope + momentum.dot(change), curve + node.momentum(change).dot(change));
            turn = (halves(&node.solved)[1].norm_squared() * h * h).greater(turn);
        }
        if slope > 0.0 && curve > 0.0 {
            let scale = ((slope * slope - 2.0 * curve * excess).greater(0.0).sqrt() - slope) / curve;
            let most = (MOST_SCALING * (turn + self.energy_at_stake() / slope)).lesser(1.0);
            // Less what rounding to `f32` could add, so that it errs towards loss.
            let scale = scale.within(-most, most) - f64::from(f32::EPSILON);
            self.nodes.iter_mut().zip(&self.impulses).for_each(|(node, change)| node.velocity += change * scale);
        }
    }
}
