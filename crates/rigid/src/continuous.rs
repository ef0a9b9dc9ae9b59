//! Sweeps the bodies that their contacts may not have held.
//!
//! Contacts are found ahead, along the velocities with which a step begins. That fails for a body that is struck in
//! mid-step, glances off one thing into another, or whirls. Such a body is swept along the way that it really went. If
//! it met something, it is put back there and slides on for the rest of the step. It keeps its velocity, so the next
//! step's contact bounces it, pushes what it hit and reports it, as for any other impact.

use crate::RigidWorld;
use crate::body::{Motion, Stride};
use crate::narrow_phase::Surfaces;
use crate::solver::Alert;
use crate::tuning::{SWEEP_DEPTH, SWEEP_SHARE, WHIRL};
use heft3d_geometry::{Path, Shape, Strike, proximity, sweep};
use heft3d_math::lanes::{Quat, Real, Vec3};
use heft3d_math::nalgebra::Translation3 as Translation;
use heft3d_math::{Pose, Vector, rotation_between, unit};
use heft3d_state::Crew;

/// Bodies that a thread claims at a time.
const GRAIN: usize = 4;
/// How often a body may be turned aside again as it slides.
const SLIDES: usize = 2;

/// A body to sweep, and what came of it.
#[derive(Clone, Copy)]
pub struct Stray {
    pub body: u32,
    /// The share of the step at which it was stopped, and where it then slid to.
    stop: Option<(f64, Pose)>,
    /// Whether it went near a sensor.
    pub sensed: bool,
}

/// When a body was stopped, as a share of its path, and the normal towards it.
#[derive(Clone, Copy)]
struct Meeting {
    time: f64,
    normal: Vector,
    /// How far it had sunk by then.
    depth: f64,
}

impl From<Strike> for Meeting {
    fn from(Strike { time, normal, .. }: Strike) -> Self {
        Self { time, normal, depth: 0.0 }
    }
}

/// Shortly before the middle of the second shape would enter the first. A sweep passes over what it starts deep in.
///
/// The middle must go straight, as it does if the shape is `alone` on its body.
fn piercing([target, mover]: [&Shape; 2], paths: [&Path; 2], alone: bool) -> Option<Meeting> {
    let straight = paths[0].angle() < f64::from(WHIRL) && (alone || paths[1].angle() < f64::from(WHIRL));
    let middle = (straight && mover.is_convex()).then(|| mover.mass_properties(1.0).centre)?;
    let [from, to] = [0.0, 1.0]
        .map(|time| (paths[0].at(time).inv_mul(&paths[1].at(time)) * Translation::from(middle)).translation.vector);
    let (way, length) = ((to - from).try_normalize(0.0)?, (to - from).norm());
    let hit = target.cast_ray(&from, &way, length)?;
    let time = (hit.distance + 0.5 * mover.thickness() / hit.normal.dot(&way).lesser(-1e-9)).greater(0.0) / length;
    Some(Meeting { time, normal: paths[0].at(time).rotation * hit.normal, depth: 0.0 })
}

impl RigidWorld {
    pub(crate) fn sweep_strays(&mut self, crew: &mut Crew<'_>, strays: &mut Vec<Stray>) {
        strays.clear();
        let bodies = self.groups.iter().flat_map(|group| group.alerted(Alert::Strayed));
        strays.extend(bodies.map(|body| Stray { body, stop: None, sensed: false }));
        strays.sort_unstable_by_key(|stray| stray.body);
        crew.each(strays, GRAIN, |_, strays| {
            strays.iter_mut().for_each(|stray| stray.stop = self.catch(stray.body, &mut stray.sensed))
        });
        for stray in strays.iter() {
            if let Some((time, pose)) = stray.stop {
                self.edit_motion(stray.body, |motion| motion.stop_at(time, pose));
            }
        }
    }

    fn catch(&self, body: u32, sensed: &mut bool) -> Option<(f64, Pose)> {
        let path = self.motion(body).swung_path();
        let (Meeting { time, mut normal, depth }, other) = self.first_strike(body, &path, true, sensed)?;
        // Two bullets stop each other. Anything else goes on, and takes this body with it.
        let carried = match self.motion(other) {
            other if other.habits.bullet && other.inertia.mass > 0.0 => Vector::zeros(),
            other => other.stride.shift.widen() * (1.0 - time),
        };
        let (mut pose, mut left) = (unit(path.at(time)), path.shift() * (1.0 - time) - carried);
        // Left where it sank to, it would be allowed to sink as far again in the next step.
        pose.translation.vector += carried + normal * depth;
        for _ in 0..SLIDES {
            left -= normal * normal.dot(&left).lesser(0.0);
            let end = Pose::from_parts((pose.translation.vector + left).into(), pose.rotation);
            let slide = Path::straight(&pose, &left);
            let Some((strike, _)) = self.first_strike(body, &slide, false, sensed) else {
                return Some((time, end));
            };
            pose.translation.vector += left * strike.time + strike.normal * strike.depth;
            (left, normal) = (left * (1.0 - strike.time), strike.normal);
        }
        Some((time, pose))
    }

    /// The first thing that stops a body on `path`, with the normal towards that body, and the body that it is on.
    ///
    /// Unless `others_move` as they did in this step, they stand where they ended it.
    fn first_strike(&self, body: u32, path: &Path, others_move: bool, sensed: &mut bool) -> Option<(Meeting, u32)> {
        let (bullet, mut first) = (self.motion(body).habits.bullet, None::<(Meeting, [u32; 2])>);
        let path_of = |other: &Motion| if others_move { other.swung_path() } else { Path::still(&other.pose) };
        let start = path.at(0.0) * Translation::from(self.motion(body).inertia.centre.widen());
        let in_reach = |other: &Motion| {
            // On a slide it does not turn, and otherwise it turns about its centre, so that goes straight.
            let shift = if others_move { other.stride.shift.widen() } else { Vector::zeros() };
            let (gap, closing) = (other.centre() - shift - start.translation.vector, path.shift() - shift);
            let nearest = (gap.dot(&closing) * closing.norm_squared().inverse_or_zero()).within(0.0, 1.0);
            let [own, other] = [self.motion(body), other].map(|end| [end.reach, end.thickness].map(f64::from));
            // A sweep lets shapes sink by at least three quarters of its depth, and their balls then overlap as far.
            let depth = (SWEEP_SHARE * own[1].lesser(other[1])).lesser(0.5 * SWEEP_DEPTH);
            (gap - closing * nearest).norm() < own[0] + other[0] - 0.5 * depth
        };
        for own in self.bodies[body].colliders.iter(&self.colliders) {
            let mover = &self.colliders[own];
            let way = path.carrying(&mover.desc.pose);
            self.colliders_in_the_way(own, &way.bounds(&mover.desc.shape), |other| {
                let target = &self.colliders[other];
                if mover.sensor || target.sensor {
                    *sensed = true;
                } else if other != own
                    && (!self.is_dynamic(target.body) || bullet && in_reach(self.motion(target.body)))
                    && self.pair_of(own, other).is_some()
                    && let Some(strike) = self
                        .strike([other, own], [&path_of(self.motion(target.body)).carrying(&target.desc.pose), &way])
                    && first.is_none_or(|(best, pair)| (strike.time, [other, own]) < (best.time, pair))
                {
                    first = Some((strike, [other, own]));
                }
            });
        }
        first.map(|(strike, [other, _])| (strike, self.colliders[other].body))
    }

    fn strike(&self, colliders: [u32; 2], paths: [&Path; 2]) -> Option<Meeting> {
        let colliders = colliders.map(|index| &self.colliders[index]);
        if !colliders.iter().all(|end| end.can_be_swept()) {
            return None;
        }
        let moving = colliders.iter().filter(|end| self.is_dynamic(end.body));
        let mut depth = SWEEP_SHARE * f64::from(moving.map(|end| end.size[0]).fold(f32::MAX, Real::lesser));
        if colliders.iter().any(|end| end.desc.one_way.is_some()) {
            // Any deeper, and it would be taken to be on its way through.
            depth = depth.lesser(0.5 * SWEEP_DEPTH);
        }
        let shapes = colliders.map(|end| &end.desc.shape);
        let alone = self.bodies[colliders[1].body].colliders.len() == 1;
        let mut strike = sweep(shapes, paths, depth).map(Meeting::from).or_else(|| piercing(shapes, paths, alone))?;
        if depth > SWEEP_DEPTH {
            strike =
                sweep(shapes, paths, SWEEP_DEPTH).filter(|fine| fine.time < strike.time).map_or(strike, Meeting::from);
        }
        let poses = paths.map(|path| path.at(strike.time));
        let sunk =
            proximity(shapes[0], shapes[1], &poses[0].inv_mul(&poses[1]), 0.0).map_or(0.0, |near| -near.distance);
        // Two bodies that stop each other would both be lifted.
        strike.depth = if self.is_dynamic(colliders[0].body) { 0.0 } else { sunk.lesser(4.0 * depth) };
        Surfaces { colliders, poses: &poses }.face(&strike.normal).then_some(strike)
    }
}

impl Motion {
    /// The way that its surfaces came: its path, less any turning about its axle.
    pub(crate) fn swung_path(&self) -> Path {
        if self.swing == 0.0 {
            let shift = self.stride.shift.widen();
            return Path::straight(
                &heft3d_math::pose(self.pose.translation.vector - shift, self.pose.rotation),
                &shift,
            );
        }
        let path = self.path();
        if self.axle == Vec3::ZERO || self.stride.whirl == Vec3::ZERO || self.swinging(self.stride.whirl) > 2.0 {
            return path;
        }
        let (axle, from) = (self.axle.widen(), self.centre() - self.stride.shift.widen());
        let rotation = rotation_between(self.pose.rotation * axle, path.at(0.0).rotation * axle) * self.pose.rotation;
        let start = heft3d_math::pose(from - rotation * self.inertia.centre.widen(), rotation);
        Path::new(&start, &self.pose, &from, &Vector::zeros())
    }

    /// Ends the last step at another pose, reached with this share of its turn.
    fn stop_at(&mut self, time: f64, mut pose: Pose) {
        let (start, from) = (self.path().at(0.0), self.centre() - self.stride.shift.widen());
        if self.stride.whirl == Vec3::ZERO {
            pose.rotation = self.pose.rotation;
        }
        if self.habits.locks.angular == [false; 3] {
            // The spin turns back with the body. Otherwise a rod's cheap spin along its length would become costly.
            self.angular = Quat::narrow(&(pose.rotation * self.pose.rotation.inverse())).rotate(self.angular);
        }
        self.count_way_to(&pose);
        self.go_to(pose);
        let turn = Quat::narrow(&(pose.rotation * start.rotation.inverse()));
        self.stride =
            Stride { shift: Vec3::narrow(&(self.centre() - from)), turn, whirl: self.stride.whirl * time as f32 };
    }
}
