//! How bodies come and go, and change their kind.

use super::{Body, BodyDesc, BodyKind, Fluid, Motion};
use crate::RigidWorld;
use crate::id::NONE;
use heft3d_math::lanes::Vec3;
use heft3d_math::unit;

impl RigidWorld {
    pub(crate) fn insert_body(&mut self, desc: BodyDesc) -> u32 {
        let BodyDesc {
            kind: given,
            pose,
            linear_velocity,
            angular_velocity,
            colliders,
            mass,
            behaviour,
            asleep,
            enabled,
            user_data,
            name,
        } = desc;
        let resting = Some(Motion { pose: unit(pose), ..Motion::default() });
        let kind = given.acting(enabled);
        let mut record = Body { kind, given, enabled, resting, mass, name, user_data, island: NONE, ..Body::default() };
        record.set_behaviour(behaviour);
        let body = self.bodies.insert(record);
        self.colours.grow(body + 1);
        self.places.grow(body + 1);
        for collider in colliders {
            self.insert_collider(body, collider);
        }
        self.weigh(body);
        let allowed = self.allowed(body, Vec3::narrow(&linear_velocity), Vec3::narrow(&angular_velocity));
        self.edit_motion(body, |motion| (motion.linear, motion.angular) = allowed);
        self.refine(body, |exact| exact.velocity = [linear_velocity, angular_velocity]);
        if self.can_move(body) {
            self.found_island(body);
        }
        if asleep {
            self.lull(body);
        }
        self.each_collider_of(body, Self::insert_box);
        body
    }

    pub(crate) fn delete_body(&mut self, body: u32) {
        self.each_joint_of(body, Self::delete_joint);
        self.each_collider_of(body, Self::delete_collider);
        self.cancel_course(body);
        self.forget_exclusions(body);
        self.drop_exact(body);
        if self.can_move(body) {
            self.leave_island(body);
        }
        self.bodies.remove(body);
    }

    /// Changes a body's kind, or whether it is enabled. Touches that are still possible go on without an event.
    pub(crate) fn recast(&mut self, body: u32, given: BodyKind, enabled: bool) {
        if (given, enabled) == (self.bodies[body].given, self.bodies[body].enabled) {
            return;
        }
        self.disturb(body);
        self.cancel_course(body);
        let joints: Vec<u32> = self.bodies[body].joints.iter(&self.joints).map(|end| end / 2).collect();
        joints.iter().for_each(|&joint| self.unhook_joint(joint));
        self.each_pair_of(body, Self::part);
        self.each_collider_of(body, Self::uproot_box);
        if self.can_move(body) {
            self.leave_island(body);
        }

        let record = &mut self.bodies[body];
        (record.kind, record.given, record.enabled, record.island) = (given.acting(enabled), given, enabled, NONE);
        record.link = Default::default();
        self.edit_motion(body, |motion| {
            let Motion { pose, inertia, linear, angular, fluid, mileage, .. } = *motion;
            let (linear, angular) = if given == BodyKind::Fixed { Default::default() } else { (linear, angular) };
            let fluid = if given == BodyKind::Dynamic { fluid } else { Fluid::default() };
            *motion = Motion { pose, inertia, linear, angular, fluid, mileage, ..Motion::default() };
        });
        self.reweigh(body);

        if self.can_move(body) {
            self.found_island(body);
        }
        self.each_collider_of(body, Self::insert_box);
        self.each_pair_of(body, Self::review_pair);
        joints.iter().for_each(|&joint| self.hook_joint(joint));
    }

    /// Calls `visit` with each collider of a body. It may remove that collider.
    pub(crate) fn each_collider_of(&mut self, body: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut colliders = self.bodies[body].colliders.walk();
        while let Some(collider) = colliders.next(&self.colliders) {
            visit(self, collider);
        }
    }
}
