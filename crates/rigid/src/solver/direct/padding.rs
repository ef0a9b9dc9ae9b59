//! Keeps light links stable under a heavy load.
//!
//! A joint's force acts as a spring against turning, which on such a link is too quick for the substep. It gets just
//! the inertia that keeps it stable (Andrews, Teichmann and Kry, 2017). Inertia that changes with the load would still
//! pump a zigzag along a run of them, so the joints of a run are also viscous, which a smooth curve hardly feels.

use super::mechanism::Mechanism;
use super::member::Member;
use super::node::Node;
use crate::joint::{Gradient, Six, halves, six};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;

/// A joint's viscosity, as a multiple of the lesser inertia that its ends have been lent.
const VISCOSITY: f64 = 4.0;

fn viscous(members: &[Member]) -> impl Iterator<Item = &Member> {
    members.iter().filter(|member| member.viscosity > 0.0)
}

/// The spin of a joint's second end on its first.
fn bending(member: &Member, nodes: &[Node], velocity: impl Fn(&Node) -> Six) -> Vector {
    let [first, second] = member.nodes.map(|node| velocity(&nodes[node as usize]));
    halves(&(second - first))[1]
}

impl Mechanism {
    /// Pads the bodies that need it, if any is `short` times too light, or whatever they have if that is one. Tells
    /// whether that changed any.
    pub fn pad(&mut self, h: f64, short: f64) -> bool {
        self.needs.clear();
        self.needs.resize(self.moving, [0.0; 2]);
        for member in self.members.iter().filter(|member| !member.broken) {
            for end in 0..2 {
                let Some([mass, moment]) = self.needs.get_mut(member.nodes[end] as usize) else { continue };
                let (pull, arm) = (h * halves(&member.impulses[end])[0].norm(), member.arms[end].norm());
                (*mass, *moment) = (*mass + pull * member.bend, *moment + pull * arm * (1.0 + member.bend * arm));
            }
        }
        let lacks = |(node, need): (&Node, &[f64; 2])| node.is_lighter_than(need.map(|need| need / short));
        if short != 1.0 && !self.nodes.iter().zip(&self.needs).any(lacks) {
            return false;
        }
        let mut changed = false;
        for (node, need) in self.nodes.iter_mut().zip(&self.needs) {
            changed |= node.pad(need.map(|need| if need.is_finite() { need } else { 0.0 }));
        }
        for member in self.members.iter_mut().filter(|member| !member.broken && !member.swept) {
            let [first, second] = member.nodes.map(|node| self.nodes[node as usize].lent_moment());
            member.viscosity = VISCOSITY * first.lesser(second);
        }
        self.stale |= changed;
        changed
    }

    pub fn add_viscosity(&mut self) {
        for member in viscous(&self.members) {
            for axis in 0..3 {
                self.system.add(&self.plan, member.nodes, &Gradient::about(Vector::ith(axis, 1.0)), member.viscosity);
            }
        }
    }

    /// Relaxing is only opposed in what it changes.
    pub fn add_viscous_impulses(&mut self, relax: bool) {
        for member in viscous(&self.members) {
            let spin =
                bending(member, &self.nodes, |node| if relax { node.velocity - node.base } else { node.velocity });
            let impulse = six(Vector::zeros(), spin * member.viscosity);
            self.impulses[member.nodes[0] as usize] += impulse;
            self.impulses[member.nodes[1] as usize] -= impulse;
        }
    }

    /// About as much energy as padding and viscosity can have taken or given in this substep.
    pub fn energy_at_stake(&self) -> f64 {
        let spent = viscous(&self.members)
            .map(|member| member.viscosity * bending(member, &self.nodes, |node| node.solved).norm_squared());
        let lent = self.nodes.iter().map(|node| {
            node.lent_moment() * (halves(&node.start)[1].norm_squared() + halves(&node.solved)[1].norm_squared())
        });
        spent.chain(lent).sum()
    }
}
