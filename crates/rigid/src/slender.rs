//! Keeps a slender body that tumbles against something from gaining energy.
//!
//! Contacts use the inertia that a step began with. Once a rod has tilted by θ, some of the cheap spin along its old
//! axis is a costly one across its new axis, and the energy is wrong by θ² times the ratio of its moments. Where that
//! is more than one, the rod is solved as if all its moments were the greatest, and its own axial spin is set aside.

use crate::RigidWorld;
use crate::body::{Inertia, Motion};
use crate::limits::MAX_SPIN;
use heft3d_math::lanes::{Quat, Real, Vec3};

/// Below this ratio of moments, the error is slight at any spin that contacts are trusted with.
const SLENDER: f32 = 16.0;

/// A body that is solved so in this step, and what it gets back.
#[derive(Clone, Copy, Default)]
pub struct Steadied {
    pub body: u32,
    moments: Vec3,
    spin: f32,
}

impl From<u32> for Steadied {
    fn from(body: u32) -> Self {
        Self { body, ..Self::default() }
    }
}

impl Inertia {
    /// The least and the greatest moment.
    #[inline]
    fn extremes(&self) -> [f32; 2] {
        let Vec3 { x, y, z } = self.moments;
        [x.lesser(y).lesser(z), x.greater(y).greater(z)]
    }

    #[inline]
    pub(crate) fn is_slender(&self) -> bool {
        let [least, most] = self.extremes();
        most > SLENDER * least
    }
}

impl Motion {
    /// The axis of its least moment, in the world.
    fn long_axis(&self) -> Vec3 {
        let Vec3 { x, y, z } = self.inertia.moments;
        let least = if x <= y.lesser(z) { 0 } else { 1 + usize::from(z < y) };
        (Quat::narrow(&self.pose.rotation) * self.inertia.frame).axes()[least]
    }

    /// Whether it needs steadying, if it is to be struck by something that closes by `blow` in this step.
    #[inline]
    pub(crate) fn is_unsteady(&self, seconds: f32, blow: impl FnOnce() -> f32) -> bool {
        let [least, most] = self.inertia.extremes();
        self.inertia.is_slender() && self.habits.locks.angular == [false; 3] && {
            let tilt = self.angular.cross(self.long_axis()).length() * seconds + blow() / self.reach;
            tilt * tilt * most > least
        }
    }
}

impl RigidWorld {
    /// A joint may turn a body about its long axis, so one that has any is left as it is.
    pub(crate) fn steady(&mut self, bodies: &mut Vec<Steadied>) {
        bodies.sort_unstable_by_key(|steadied| steadied.body);
        bodies.dedup_by_key(|steadied| steadied.body);
        bodies.retain(|&Steadied { body, .. }| self.place(body).is_some() && self.bodies[body].joints.len() == 0);
        for steadied in bodies {
            self.edit_motion(steadied.body, |motion| {
                let (axis, moments) = (motion.long_axis(), motion.inertia.moments);
                (steadied.moments, steadied.spin) = (moments, motion.angular.dot(axis));
                motion.angular -= axis * steadied.spin;
                motion.inertia.moments = Vec3::all(moments.x.greater(moments.y).greater(moments.z));
            });
        }
    }

    pub(crate) fn unsteady(&mut self, bodies: &mut Vec<Steadied>) {
        for Steadied { body, moments, spin } in bodies.drain(..) {
            self.edit_motion(body, |motion| {
                motion.inertia.moments = moments;
                if !motion.lost {
                    motion.angular += motion.long_axis() * spin;
                }
            });
            let (linear, angular) = self.allowed(body, self.motion(body).linear, self.motion(body).angular);
            let held = |part: f32| part.within(-MAX_SPIN as f32, MAX_SPIN as f32);
            self.edit_motion(body, |motion| {
                (motion.linear, motion.angular) = (linear, angular.to_array().map(held).into())
            });
            self.refit(body);
        }
    }
}
