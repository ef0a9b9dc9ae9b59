//! Changes to where a body is and how it moves.

use super::{BodyKind, BodyRef, BodyState, Stride};
use crate::RigidWorld;
use crate::limits::MAX_LOAD;
use crate::tuning::TIME_TO_SLEEP;
use heft3d_coupling::Medium;
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Pose, Vector, unit};

impl RigidWorld {
    pub(crate) fn teleport(&mut self, body: u32, pose: Pose) {
        if pose == self.motion(body).pose {
            return;
        }
        if self.cancel_course(body) {
            self.change_velocity(body, Vec3::ZERO, Vec3::ZERO);
        }
        self.disturb(body);
        self.edit_motion(body, |motion| {
            motion.jump_to(pose);
            motion.stride = Stride::default();
        });
        if self.bodies[body].kind == BodyKind::Fixed {
            // Contacts and joints hold a fixed body's pose in their own numbers.
            self.each_pair_of(body, Self::unsettle);
            self.reseat_joints(body);
        }
        self.retally_joints(body);
        self.refit(body);
    }

    pub(crate) fn change_velocity(&mut self, body: u32, linear: Vec3, angular: Vec3) {
        let allowed = self.allowed(body, linear, angular);
        if allowed != (self.motion(body).linear, self.motion(body).angular) {
            self.disturb(body);
            self.edit_motion(body, |motion| (motion.linear, motion.angular) = allowed);
            self.refit(body);
        }
    }

    pub(crate) fn correct(&mut self, body: u32, state: &BodyState) {
        self.teleport(body, unit(state.pose));
        let (linear, angular) = (Vec3::narrow(&state.linear_velocity), Vec3::narrow(&state.angular_velocity));
        if (linear, angular) != (self.motion(body).linear, self.motion(body).angular) {
            self.cancel_course(body);
            self.change_velocity(body, linear, angular);
        }
        self.refine(body, |exact| exact.velocity = [state.linear_velocity, state.angular_velocity]);
        let asleep = BodyRef { world: self, index: body }.is_asleep();
        if self.can_move(body) && asleep != state.asleep {
            self.wake_body(body);
            self.edit_motion(body, |motion| motion.still = if state.asleep { TIME_TO_SLEEP } else { 0.0 });
        }
    }

    pub(crate) fn kick(&mut self, body: u32, impulse: &Vector, angular_impulse: &Vector) {
        if self.bodies[body].is_dynamic() && [*impulse, *angular_impulse] != [Vector::zeros(); 2] {
            let mut kicked = *self.motion(body);
            match self.exact(body).map(|exact| exact.kicked(&kicked, [impulse, angular_impulse])) {
                Some(velocity) => {
                    [kicked.linear, kicked.angular] = velocity.each_ref().map(Vec3::narrow);
                    self.refine(body, |exact| exact.velocity = velocity);
                }
                None => kicked.kick(impulse, angular_impulse),
            }
            self.wake_body(body);
            self.change_velocity(body, kicked.linear, kicked.angular);
        }
    }

    pub(crate) fn load(&mut self, body: u32, force: &Vector, torque: &Vector) {
        if self.bodies[body].is_dynamic() && [*force, *torque] != [Vector::zeros(); 2] {
            let sum =
                |old: Vec3, new: &Vector| Vec3::narrow(&(old.widen() + new).map(|x| x.within(-MAX_LOAD, MAX_LOAD)));
            self.wake_body(body);
            let old = *self.motion(body);
            let mut new = [sum(old.force, force), sum(old.torque, torque)];
            self.refine(body, |exact| {
                exact.add_load(&old, [force, torque]);
                new = exact.load.each_ref().map(Vec3::narrow);
            });
            self.edit_motion(body, |motion| [motion.force, motion.torque] = new);
            self.refit(body);
        }
    }

    /// A fluid sets this every step, so it does not restart the wait for sleep.
    pub(crate) fn immerse(&mut self, body: u32, medium: &Medium) {
        let fluid = (*medium).into();
        self.refine(body, |exact| exact.set_medium(medium));
        if self.bodies[body].is_dynamic() && fluid != self.motion(body).fluid {
            self.wake_island(body);
            self.edit_motion(body, |motion| (motion.fluid, motion.lulled) = (fluid, false));
        }
    }
}
