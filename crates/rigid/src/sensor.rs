//! Finds what has entered, left or crossed a sensor.

use crate::RigidWorld;
use crate::body::Motion;
use crate::continuous::Stray;
use crate::event::EventKind;
use crate::pair::Pair;
use crate::touch::Lookout;
use crate::tuning::STRAY_SHARE;
use heft3d_geometry::{Path, proximity, sweep};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Pose, Vector};

/// More than the rounding in a pose that is worked back from a stride, as a share of the distance gone.
const ROUNDING: f32 = 1e-5;

impl Motion {
    /// The share of the last step after which one change of velocity, from `before`, would have brought it here; and
    /// how far from its straight path it then was.
    fn bend(&self, before: Vec3, seconds: f32) -> (f32, Vec3) {
        let (first, second) = (before * seconds, self.linear * seconds);
        let share =
            (self.stride.shift - second).dot(first - second) * (first - second).length_squared().inverse_or_zero();
        let share = share.within(0.0, 1.0);
        (share, (first - self.stride.shift) * share)
    }
}

impl RigidWorld {
    /// `before` has the bodies' velocities at the start of the step.
    pub(crate) fn sense(&mut self, pair: u32, before: [Vec3; 2]) {
        let Pair { colliders, touching, .. } = self.pairs[pair];
        match (touching, self.overlap(colliders)) {
            (true, true) => {}
            (true, false) => self.end_touch(pair),
            (false, true) => {
                self.pairs[pair].touching = true;
                self.report(EventKind::SensorEntered(self.touch(pair)));
            }
            (false, false) => self.report_crossing(colliders, Some(before)),
        }
    }

    /// A body that was struck in mid-step may have left its fat box, and crossed a sensor that is in no pair with it.
    pub(crate) fn report_stray_crossings(&mut self, strays: &[Stray], Lookout { crossings, .. }: &mut Lookout) {
        self.report_crossings_of(
            strays.iter().filter(|stray| stray.sensed).map(|stray| stray.body),
            |_| true,
            crossings,
        );
    }

    /// A body that was put at the end of its stride after the step has been seen only at its start.
    pub(crate) fn report_leap(&mut self, body: u32) {
        let length = self.motion(body).stride.shift.length();
        if self.bodies[body].colliders.iter(&self.colliders).any(|own| length > self.colliders[own].size[0]) {
            self.report_crossings_of([body].into_iter(), |pair| pair.touching, &mut Vec::new());
        }
    }

    /// Reports the sensors that bodies went through, but for those whose pair `is_told` in the usual way.
    fn report_crossings_of(
        &mut self,
        bodies: impl Iterator<Item = u32>,
        is_told: fn(&Pair) -> bool,
        crossings: &mut Vec<[u32; 2]>,
    ) {
        crossings.clear();
        for body in bodies {
            let path = self.motion(body).swung_path();
            for own in self.bodies[body].colliders.iter(&self.colliders) {
                let (desc, pairs) = (&self.colliders[own].desc, self.footprints[own].pairs);
                self.colliders_near(&path.carrying(&desc.pose).bounds(&desc.shape), |other| {
                    let pairs = || pairs.iter(&self.pairs).map(|end| &self.pairs[end / 2]);
                    let known = || pairs().any(|pair| pair.other(own) == other && is_told(pair));
                    let sensing = self.pair_of(own, other).filter(|&[first, _]| self.colliders[first].desc.sensor);
                    // One that it ended in is reported by the next step, which pairs them.
                    crossings.extend(sensing.filter(|&colliders| !known() && !self.overlap(colliders)));
                });
            }
        }
        crossings.sort_unstable();
        crossings.dedup();
        crossings.iter().for_each(|&colliders| self.report_crossing(colliders, None));
    }

    fn overlap(&self, [a, b]: [u32; 2]) -> bool {
        let b_in_a = self.collider_pose(a).inv_mul(&self.collider_pose(b));
        proximity(&self.colliders[a].desc.shape, &self.colliders[b].desc.shape, &b_in_a, 0.0).is_some()
    }

    /// Reports an entry and an exit if two colliders that are apart overlapped at some time in this step.
    fn report_crossing(&mut self, colliders: [u32; 2], before: Option<[Vec3; 2]>) {
        if self.crossed(colliders, before) {
            self.report(EventKind::SensorEntered(self.touch_of(colliders)));
            self.report(EventKind::SensorExited(self.touch_of(colliders)));
        }
    }

    fn crossed(&self, colliders: [u32; 2], before: Option<[Vec3; 2]>) -> bool {
        let (ends, seconds) = (colliders.map(|index| &self.colliders[index]), self.settings.step_seconds() as f32);
        let (motions, safe) =
            (ends.map(|end| self.motion(end.body)), STRAY_SHARE * ends[0].size[0].lesser(ends[1].size[0]));
        let bends =
            [0, 1].map(|end| before.map_or((0.0, Vec3::ZERO), |before| motions[end].bend(before[end], seconds)));
        let bent = usize::from(bends[1].1.length() >= bends[0].1.length());
        let (share, aside) = bends[bent];
        let swung = |motion: &Motion| motion.swinging(motion.stride.whirl) * motion.swing;
        let distance =
            (motions[1].stride.shift - motions[0].stride.shift).length() + swung(motions[0]) + swung(motions[1]);
        if distance + aside.length() <= safe {
            return false;
        }

        let (shapes, paths) = (ends.map(|end| &end.desc.shape), motions.map(Motion::swung_path));
        let meet = |paths: [Path; 2]| {
            let [a, b] = [0, 1].map(|end| paths[end].carrying(&ends[end].desc.pose));
            // What merely grazed it at the start had just left it.
            let starts_inside = || {
                proximity(shapes[0], shapes[1], &a.at(0.0).inv_mul(&b.at(0.0)), 0.0)
                    .is_some_and(|near| near.distance < f64::from(-ROUNDING * distance))
            };
            sweep(shapes, [&a, &b], 0.0).is_some_and(|strike| strike.time > 0.0 || starts_inside())
        };
        if aside.length() <= safe {
            return meet(paths);
        }
        let mut corners = paths.map(|path| path.at(share.into()));
        corners[bent].translation.vector += aside.widen();
        let leg = |from: &Pose, to: &Pose| Path::new(from, to, &from.translation.vector, &Vector::zeros());
        meet([0, 1].map(|end| leg(&paths[end].at(0.0), &corners[end])))
            || meet([0, 1].map(|end| leg(&corners[end], &motions[end].pose)))
    }
}
