//! Makes a mechanism that swings freely accurate to second order.
//!
//! A substep adds a whole kick and then moves, so its velocities belong half a substep before its poses. Taking half a
//! kick back before the first substep, and giving it after the last, turns that into Verlet's method. It is only done
//! where forces from outside are all that speed it up, as the half of any other would not be known.

use super::mechanism::Mechanism;
use super::scribe::ANY;

/// A change in velocity below this many m/s, and this share of the velocity, is rounding.
const UNTOUCHED: (f64, f64) = (1e-5, 1e-5);

impl Mechanism {
    pub fn is_jostled(&self) -> bool {
        let mut bodies = self.nodes[..self.moving].iter();
        bodies.any(|node| (node.base - node.free).norm() > UNTOUCHED.0 + UNTOUCHED.1 * node.velocity.norm())
    }

    /// One that hangs from nothing is left to fall as every other body does.
    pub fn swings_freely(&self) -> bool {
        !self.jostled
            && !self.members.iter().any(|member| member.broken)
            && self.members.iter().any(|member| member.nodes.iter().any(|&node| node as usize >= self.moving))
            && self.rows.iter().all(|row| row.law.calm.is_some() && (row.law.bounds == ANY || row.impulse == 0.0))
    }

    fn halve_kick(&mut self) {
        self.impulses.clear();
        self.impulses.extend(self.nodes[..self.moving].iter().map(|node| node.momentum(&node.kick) * 0.5));
        self.respond();
    }

    pub fn hang_back(&mut self) {
        self.halve_kick();
        let before = self.kinetic_energy();
        for (node, half) in self.nodes.iter_mut().zip(&self.impulses) {
            for velocity in [&mut node.start, &mut node.free, &mut node.base, &mut node.velocity] {
                *velocity -= half;
            }
        }
        self.energy += self.kinetic_energy() - before;
    }

    pub fn catch_up(&mut self) {
        self.halve_kick();
        self.nodes.iter_mut().zip(&self.impulses).for_each(|(node, half)| node.velocity += half);
    }
}
