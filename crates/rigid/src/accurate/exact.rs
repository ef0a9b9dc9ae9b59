//! The digits of an accurate body that the solver's `f32` has no room for.
//!
//! The solver's figures stay the truth. One here counts only while it rounds to the solver's, so whatever changes a
//! body without knowing of this table still has its way.

use crate::body::{BodyKind, Motion};
use crate::limits::{MAX_LOAD, MAX_SPEED, MAX_SPIN};
use crate::{Locks, RigidWorld};
use heft3d_coupling::Medium;
use heft3d_geometry::MassProperties;
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Matrix, Rotation, Vector};
use heft3d_state::Record;

#[derive(Clone, Copy, Default, Record)]
#[model]
pub struct Exact {
    pub body: u32,
    /// Linear and angular.
    pub velocity: [Vector; 2],
    /// The force and the torque for the next step.
    pub load: [Vector; 2],
    /// Its medium's added mass and inertia, its drag and angular drag, and then its flow.
    pub fluid: [f64; 4],
    pub flow: Vector,
    #[derived]
    pub mass: MassProperties,
}

fn finer([a, b]: [Vector; 2], coarse: [Vec3; 2]) -> [Vector; 2] {
    [(a, coarse[0]), (b, coarse[1])]
        .map(|(fine, coarse)| if Vec3::narrow(&fine) == coarse { fine } else { coarse.widen() })
}

impl Exact {
    pub fn velocity_of(&self, motion: &Motion) -> [Vector; 2] {
        finer(self.velocity, [motion.linear, motion.angular])
    }

    pub fn load_of(&self, motion: &Motion) -> [Vector; 2] {
        finer(self.load, [motion.force, motion.torque])
    }

    pub fn medium_of(&self, motion: &Motion) -> Medium {
        let [mass, inertia, drag, angular_drag] = self.fluid;
        let fine = Medium::default().added_mass(mass, inertia).drag(drag, angular_drag).flow(self.flow);
        if motion.fluid == fine.into() { fine } else { motion.fluid.into() }
    }

    pub fn set_medium(&mut self, medium: &Medium) {
        self.fluid = [medium.added_mass, medium.added_inertia, medium.drag, medium.angular_drag];
        self.flow = medium.flow;
    }

    pub fn add_load(&mut self, motion: &Motion, [force, torque]: [&Vector; 2]) {
        let ([old_force, old_torque], hold) = (self.load_of(motion), |part: f64| part.within(-MAX_LOAD, MAX_LOAD));
        self.load = [(old_force + force).map(hold), (old_torque + torque).map(hold)];
    }

    /// The velocity that an impulse and an angular one would leave it with.
    pub fn kicked(&self, motion: &Motion, [impulse, moment]: [&Vector; 2]) -> [Vector; 2] {
        let ([linear, angular], medium) = (self.velocity_of(motion), self.medium_of(motion));
        let give = Mobility::of(&self.mass, &medium, motion.habits.locks, &motion.pose.rotation);
        [
            (linear + give.linear.component_mul(impulse)).map(|part| part.within(-MAX_SPEED, MAX_SPEED)),
            (angular + give.angular * moment).map(|part| part.within(-MAX_SPIN, MAX_SPIN)),
        ]
    }
}

/// The inverse of a body's mass and inertia in world axes, which is zero along and about its locked axes.
#[derive(Clone, Copy, Default)]
pub struct Mobility {
    pub linear: Vector,
    pub angular: Matrix,
    /// The body's own inertia in world axes.
    pub inertia: Matrix,
}

impl Mobility {
    pub fn of(mass: &MassProperties, medium: &Medium, locks: Locks, rotation: &Rotation) -> Self {
        let turn = rotation.to_rotation_matrix().into_inner();
        let inertia = turn * mass.inertia * turn.transpose();
        let [slides, turns] = [locks.linear, locks.angular].map(|locks| Vector::from(locks.map(|is| f64::from(!is))));
        let (free, scale) = (Matrix::from_diagonal(&turns), inertia.trace() + medium.added_inertia);
        let held =
            free * (inertia + Matrix::identity() * medium.added_inertia) * free / scale + Matrix::identity() - free;
        let angular = free * held.try_inverse().unwrap_or_default() * free / scale;
        Self { linear: slides / (mass.mass + medium.added_mass), angular, inertia }
    }
}

impl RigidWorld {
    #[inline]
    pub(crate) fn exact(&self, body: u32) -> Option<&Exact> {
        Some(&self.exacts[self.exacts.binary_search_by_key(&body, |exact| exact.body).ok()?])
    }

    /// Changes a body's finer figures, if it has any.
    #[inline]
    pub(crate) fn refine(&mut self, body: u32, change: impl FnOnce(&mut Exact)) {
        if let Ok(place) = self.exacts.binary_search_by_key(&body, |exact| exact.body) {
            change(&mut self.exacts[place]);
        }
    }

    /// Gives a body that has just been weighed its record, or takes that away.
    pub(crate) fn keep_exact(&mut self, body: u32, mass: MassProperties) {
        if self.bodies[body].given != BodyKind::Dynamic || !self.bodies[body].behaviour().accurate {
            return self.drop_exact(body);
        }
        match self.exacts.binary_search_by_key(&body, |exact| exact.body) {
            Ok(place) => self.exacts[place].mass = mass,
            Err(place) => self.exacts.insert(place, Exact { body, mass, ..Exact::default() }),
        }
    }

    pub(crate) fn drop_exact(&mut self, body: u32) {
        if let Ok(place) = self.exacts.binary_search_by_key(&body, |exact| exact.body) {
            self.exacts.remove(place);
        }
    }

    /// A body's linear and angular velocity, as finely as they are known.
    #[inline]
    pub(crate) fn velocity_of(&self, body: u32) -> [Vector; 2] {
        let motion = self.motion(body);
        self.exact(body).map_or([motion.linear.widen(), motion.angular.widen()], |exact| exact.velocity_of(motion))
    }
}
