//! A link of an articulation: its child moves as its parent carries it, and by the joint's own speeds.

use super::mechanism::Mechanism;
use crate::JointKind;
use crate::joint::{Posture, Six, halves, six};
use crate::solver::{Alert, Group, Step};
use heft3d_math::lanes::{BLOCK, Real};
use heft3d_math::nalgebra::Quaternion;
use heft3d_math::{Rotation, Vector, unit};
use std::sync::atomic::Ordering::Relaxed;

/// Turning by more than this many radians in a substep, a link is not steered round its arc.
const MOST_TURN: f64 = 1.0;

#[derive(Clone, Copy)]
pub struct Link {
    pub member: u32,
    pub parent: u32,
    /// From each centre of mass to the joint.
    arms: [Vector; 2],
    /// The child's velocity for a unit of each of the joint's speeds.
    motions: [Six; 3],
    freedoms: usize,
    /// What the child's velocity needs besides, if the joint is to be whole once the two have moved.
    pub offset: Six,
}

impl Link {
    pub fn new(member: u32, parent: u32, kind: &JointKind, posture: &Posture) -> Self {
        let (arms, axes, own) = (posture.arms_to(1), posture.axes(0), kind.link_axes().unwrap_or_default());
        let mut motions = [Six::zeros(); 3];
        for (motion, &axis) in motions.iter_mut().zip(own) {
            let direction = axes[axis as usize % 3];
            *motion = if axis.is_turn() {
                six(arms[1].cross(&direction), direction)
            } else {
                six(direction, Vector::zeros())
            };
        }
        Self { member, parent, arms, motions, freedoms: own.len(), offset: Six::zeros() }
    }

    pub fn motions(&self) -> &[Six] {
        &self.motions[..self.freedoms]
    }

    /// The child's velocity if it were fixed to a parent with this one.
    #[inline]
    pub fn carry(&self, velocity: &Six) -> Six {
        let [linear, angular] = halves(velocity);
        six(linear + angular.cross(&(self.arms[0] - self.arms[1])), angular)
    }

    /// An impulse on the child, as the parent would feel it.
    #[inline]
    pub fn relay(&self, impulse: &Six) -> Six {
        let [linear, moment] = halves(impulse);
        six(linear, moment + (self.arms[0] - self.arms[1]).cross(&linear))
    }

    /// The offset for these velocities.
    ///
    /// Bodies move straight while their joints go round arcs. Making up the difference before they move, by impulses
    /// along the joint as it lies now, is SHAKE (Ryckaert, Ciccotti and Berendsen, 1977), under which energy does not
    /// drift.
    pub fn offset_for(&self, velocities: [&Six; 2], h: f64) -> Six {
        let [[parent, parent_spin], [child, child_spin]] = velocities.map(halves);
        if parent_spin.norm_squared().greater(child_spin.norm_squared()) * h * h > MOST_TURN * MOST_TURN {
            return Six::zeros();
        }
        // The turn that `integrate` will make. Unless the two agree, links leave their arcs.
        let turn = |spin: Vector| {
            let (half, square) = (spin * (0.5 * h), spin.norm_squared() * (0.25 * h * h));
            Rotation::new_normalize(Quaternion::from_parts(1.0 - 0.4 * square, half * (1.0 - square / 15.0)))
        };
        let (parent_turn, [to_parent, to_child]) = (turn(parent_spin), self.arms);
        let mut linear = (parent_turn * to_parent - to_parent) / h - parent_spin.cross(&to_parent);
        linear -= (turn(child_spin) * to_child - to_child) / h - child_spin.cross(&to_child);
        match self.motions().iter().map(halves).next().filter(|_| self.freedoms == 1) {
            Some([rail, axis]) if axis == Vector::zeros() => {
                let slide =
                    rail * rail.dot(&(child + child_spin.cross(&to_child) - parent - parent_spin.cross(&to_parent)));
                six(linear + parent_turn * slide - slide, axis)
            }
            Some(_) => {
                let bend = parent_spin.cross(&child_spin) * (0.5 * h);
                six(linear - bend.cross(&to_child), bend)
            }
            None => six(linear, Vector::zeros()),
        }
    }
}

impl Mechanism {
    /// Puts each child exactly where its parent and its joint's coordinates say, from the base outwards.
    pub fn place_links(&self, group: &mut Group, step: &Step<'_>) {
        for &child in self.plan.order().iter().rev() {
            let Some(link) = &self.links[child as usize] else { continue };
            let member = &self.members[link.member as usize];
            let [parent, slot] = member.nodes.map(|node| self.nodes[node as usize].slot);
            let (base, motion) = (group.motion(parent).pose * member.frames[0], group.motion(slot));
            if motion.lost || group.motion(parent).lost {
                continue;
            }
            let inside = step.joint(member.key).kind.nearest_allowed(base.inv_mul(&(motion.pose * member.frames[1])));
            let pose = unit(base * inside * member.frames[1].inverse());
            let turned = 2.0 * (pose.rotation * motion.pose.rotation.inverse()).imag().norm();
            let shifted = (pose.translation.vector - motion.pose.translation.vector).norm();
            let way = (shifted + turned * (f64::from(motion.reach) + motion.inertia.centre.widen().norm())) as f32;
            if way > 0.01 * motion.slack {
                group.alerts[slot as usize / BLOCK]
                    .fetch_or(Alert::Outgrown.bit(true) << (slot as usize % BLOCK), Relaxed);
            }
            group.edit_motion(slot, |motion| {
                motion.go_to(pose);
                motion.spend(way);
            });
        }
    }
}
