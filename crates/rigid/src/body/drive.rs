//! Kinematic bodies that are sent to a pose. Each step gives them the velocity to reach the next one on the way.

use crate::RigidWorld;
use crate::limits::{MAX_DURATION, MAX_FACTOR, MAX_SPEED, MAX_SPIN};
use heft3d_math::check::{self, BadNumber};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Pose, Vector, portable, pose, rotation_by, spin_of, unit};
use heft3d_state::Record;
use std::f64::consts::{PI, TAU};

/// A spring has arrived within this many metres and radians, at ten times as many a second.
const ARRIVED: f64 = 1e-6;

/// How a kinematic body goes to a pose. It turns the shorter way. Setting its pose or velocity ends the drive.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum Drive {
    /// In one step.
    Step,
    /// As on a spring, from the velocity that it has.
    Spring {
        /// In hertz.
        frequency: f64,
        /// At 1 it does not overshoot.
        damping_ratio: f64,
    },
    /// Straight from where it is, in a given time.
    Ease {
        /// The time that it takes, in seconds.
        seconds: f64,
        /// How it gathers and loses speed.
        easing: Easing,
    },
}

/// The share of the way that is covered at each share t of the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Record)]
#[non_exhaustive]
pub enum Easing {
    /// t.
    Linear,
    /// t², from rest.
    In,
    /// 1 − (1 − t)², to rest.
    Out,
    /// 3t² − 2t³, from rest to rest.
    Smooth,
    /// 10t³ − 15t⁴ + 6t⁵, with no jolt at either end.
    Smoother,
    /// (1 − cos πt) / 2.
    Sine,
}

impl Easing {
    fn at(self, t: f64) -> f64 {
        match self {
            Self::Linear => t,
            Self::In => t * t,
            Self::Out => t * (2.0 - t),
            Self::Smooth => t * t * (3.0 - 2.0 * t),
            Self::Smoother => t * t * t * (10.0 + t * (6.0 * t - 15.0)),
            Self::Sine => 0.5 - 0.5 * portable::cos(PI * t),
        }
    }
}

impl Drive {
    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        match *self {
            Self::Step => Ok(()),
            Self::Spring { frequency, damping_ratio } => {
                check::between("frequency", frequency, 1e-9, MAX_FACTOR)?;
                check::between("damping_ratio", damping_ratio, 0.0, MAX_FACTOR)
            }
            Self::Ease { seconds, .. } => check::between("seconds", seconds, 0.0, MAX_DURATION),
        }
    }
}

/// A drive under way.
#[derive(Clone, Copy, Record)]
#[model]
pub struct Course {
    pub body: u32,
    pub drive: Drive,
    pub start: Pose,
    pub target: Pose,
    pub elapsed: f64,
    /// It keeps its last velocity until the next step, so that a body that is sent on each step is seen to move.
    pub arrived: bool,
}

/// One step of a course.
struct Leg {
    velocity: [Vec3; 2],
    /// The pose at its end, unless that is too far for one step.
    mark: Option<Pose>,
    arrives: bool,
}

/// The shift and the turn from one pose to another.
fn between(from: &Pose, to: &Pose) -> [Vector; 2] {
    let turn =
        if from.rotation == to.rotation { Vector::zeros() } else { spin_of(&(to.rotation * from.rotation.inverse())) };
    [to.translation.vector - from.translation.vector, turn]
}

fn advanced(from: &Pose, [shift, turn]: [Vector; 2]) -> Pose {
    unit(pose(from.translation.vector + shift, rotation_by(&turn) * from.rotation))
}

impl Course {
    /// The pose after one more step, or `None` for the target.
    fn next(&self, pose: &Pose, velocity: [Vector; 2], seconds: f64) -> Option<Pose> {
        match self.drive {
            Drive::Step => None,
            Drive::Ease { seconds: whole, easing } => (self.elapsed < whole - 1e-6 * seconds).then(|| {
                advanced(
                    &self.start,
                    between(&self.start, &self.target).map(|way| way * easing.at(self.elapsed / whole)),
                )
            }),
            Drive::Spring { frequency, damping_ratio } => {
                // Backward Euler, so that no spring is too stiff for the step.
                let (left, phase) = (between(pose, &self.target), TAU * frequency * seconds);
                let keep = 1.0 / (1.0 + phase * (2.0 * damping_ratio + phase));
                let stride = [0, 1].map(|part| (velocity[part] * seconds + left[part] * (phase * phase)) * keep);
                let settled = (0..2).all(|part| left[part].norm() < ARRIVED && velocity[part].norm() < 10.0 * ARRIVED);
                (!settled).then(|| advanced(pose, stride))
            }
        }
    }
}

impl RigidWorld {
    fn find_course(&self, body: u32) -> Result<usize, usize> {
        self.courses.binary_search_by_key(&body, |course| course.body)
    }

    pub(crate) fn course(&self, body: u32) -> Option<&Course> {
        self.find_course(body).ok().map(|at| &self.courses[at])
    }

    pub(crate) fn set_course(&mut self, body: u32, target: Pose, drive: Drive) {
        let course = Course { body, drive, start: self.motion(body).pose, target, elapsed: 0.0, arrived: false };
        match self.find_course(body) {
            Ok(at) => self.courses[at] = course,
            Err(at) => self.courses.insert(at, course),
        }
    }

    /// Tells whether there was one.
    pub(crate) fn cancel_course(&mut self, body: u32) -> bool {
        self.find_course(body).map(|at| self.courses.remove(at)).is_ok()
    }

    fn next_leg(&self, course: &Course) -> Leg {
        let (motion, seconds) = (self.motion(course.body), self.settings.step_seconds());
        let course = Course { elapsed: course.elapsed + seconds, ..*course };
        let next = course.next(&motion.pose, [motion.linear.widen(), motion.angular.widen()], seconds);
        let mark = next.unwrap_or(course.target);
        let [linear, angular] = between(&motion.pose, &mark).map(|way| way / seconds);
        let excess = (linear.norm() / MAX_SPEED).greater(angular.norm() / MAX_SPIN).greater(1.0);
        Leg {
            velocity: [linear, angular].map(|part| Vec3::narrow(&(part / excess))),
            mark: (excess == 1.0).then_some(mark),
            arrives: next.is_none() && excess == 1.0,
        }
    }

    /// The linear and the angular velocity that the next step will give a driven body.
    pub(crate) fn heading(&self, course: &Course) -> [Vec3; 2] {
        if course.arrived { [Vec3::ZERO; 2] } else { self.next_leg(course).velocity }
    }

    /// Sets each driven body going, and lists the pose that it should reach.
    pub(crate) fn steer(&mut self, marks: &mut Vec<(u32, Pose)>) {
        let (mut courses, seconds) = (std::mem::take(&mut self.courses), self.settings.step_seconds());
        marks.clear();
        courses.retain_mut(|course| {
            if course.arrived {
                self.change_velocity(course.body, Vec3::ZERO, Vec3::ZERO);
                return false;
            }
            let Leg { velocity: [linear, angular], mark, arrives } = self.next_leg(course);
            self.change_velocity(course.body, linear, angular);
            (course.elapsed, course.arrived) = (course.elapsed + seconds, arrives);
            marks.extend(mark.map(|mark| (course.body, mark)));
            true
        });
        self.courses = courses;
    }

    /// Takes out what the solver's `f32`s have made of those poses.
    pub(crate) fn reach_marks(&mut self, marks: &[(u32, Pose)]) {
        for &(body, pose) in marks {
            if self.motion(body).pose != pose && !self.motion(body).lost {
                self.edit_motion(body, |motion| motion.jump_to(pose));
                self.refit(body);
            }
        }
    }
}
