use super::{Joint, JointAxis, JointDesc, JointFrames, JointKind, Posture, Reading, Role, Six, Tally, six};
use crate::RigidWorld;
use crate::id::{BodyId, JointId, NONE};
use crate::solver::{JointData, JointMemory, Recall, RowSet, Stored, Variant};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};
use heft3d_state::with_strict_floats;
use std::fmt;

/// A servo that moves faster than this, in m/s or rad/s, keeps its bodies awake.
const CREEP: f64 = 1e-3;

/// A joint, to read.
#[derive(Clone, Copy)]
pub struct JointRef<'a> {
    pub(crate) world: &'a RigidWorld,
    pub(crate) index: u32,
}

impl<'a> JointRef<'a> {
    pub(crate) fn record(&self) -> &'a Joint {
        &self.world.joints[self.index]
    }

    /// Its id.
    pub fn id(&self) -> JointId {
        self.world.joints.id(self.index)
    }

    /// What it leaves free.
    pub fn kind(&self) -> &'a JointKind {
        &self.record().kind
    }

    /// Its two ends; `None` for the world.
    pub fn bodies(&self) -> [Option<BodyId>; 2] {
        self.record().bodies.map(|body| (body != NONE).then(|| self.world.bodies.id(body)))
    }

    /// All that it was told, with [local](JointFrames::Local) frames.
    pub fn desc(&self) -> JointDesc {
        let (record, trim) = (self.record(), self.record().trim());
        JointDesc {
            bodies: self.bodies(),
            kind: record.kind.clone(),
            frames: JointFrames::Local(record.frames),
            axes: JointAxis::ALL.map(|axis| *trim.on(axis)),
            aim: trim.aim,
            break_force: trim.strength[0],
            break_torque: trim.strength[1],
            collide: record.collide,
            articulated: trim.articulated,
        }
    }

    /// Whether its two bodies also collide.
    pub fn collides(&self) -> bool {
        self.record().collide
    }

    /// Whether it is solved at once with its whole mechanism, and not swept. The next step may decide otherwise.
    pub fn is_direct(&self) -> bool {
        self.record().seat.variant == Variant::Direct
    }

    /// Where each end's frame is in the world.
    pub fn frames(&self) -> [Pose; 2] {
        [0, 1].map(|end| self.world.frame_in_world(self.record(), end))
    }

    fn read(&self) -> (Posture, Reading) {
        let (record, posture) = (self.record(), self.world.posture(self.record()));
        (posture, record.kind.read(record.trim(), &posture, &mut self.tally()))
    }

    fn is_free(&self, axis: JointAxis) -> bool {
        self.kind().roles()[axis as usize] == Role::Free
    }

    /// Where it is on its [main axis](JointKind::main_axis): a hinge's angle with its whole turns, a slider's travel, a
    /// length, a twist, or the metres along a path with its whole laps.
    pub fn coordinate(&self) -> f64 {
        self.coordinate_on(self.kind().main_axis())
    }

    /// Where it is on an axis, in metres or radians; zero on one that is not free.
    pub fn coordinate_on(&self, axis: JointAxis) -> f64 {
        if self.is_free(axis) { with_strict_floats(|| self.read().1.gauges[axis as usize].value) } else { 0.0 }
    }

    /// How fast it moves on its [main axis](JointKind::main_axis), in m/s or rad/s.
    pub fn speed(&self) -> f64 {
        self.speed_on(self.kind().main_axis())
    }

    /// How fast it moves on an axis, in m/s or rad/s, as a motor there measures it; zero on one that is not free.
    pub fn speed_on(&self, axis: JointAxis) -> f64 {
        let ([a, b], free) = (self.velocities(), self.is_free(axis));
        with_strict_floats(|| {
            let (posture, reading) = self.read();
            if free { self.kind().drive(axis, &posture, &reading).speed([&a, &b]) } else { 0.0 }
        })
    }

    pub(crate) fn velocities(&self) -> [Six; 2] {
        self.record().bodies.map(|body| match self.world.can_move(body) {
            true => six(self.world.motion(body).linear.widen(), self.world.motion(body).angular.widen()),
            false => Six::zeros(),
        })
    }

    /// For a path, the share of it that is behind, from 0 to 1. On a looped one it starts again with each lap.
    pub fn progress(&self) -> Option<f64> {
        let JointKind::Path { spline, .. } = self.kind() else { return None };
        let laps = self.coordinate() / spline.length();
        Some(if spline.is_looped() { laps - laps.floor() } else { laps.within(0.0, 1.0) })
    }

    /// The force that it put on its second end in the last substep, in newtons and world axes. That takes in its motors
    /// and limits.
    pub fn force(&self) -> Vector {
        self.load()[0]
    }

    /// The torque that it put on its second end in the last substep, about the origin of its second frame, in N m and
    /// world axes.
    pub fn torque(&self) -> Vector {
        self.load()[1]
    }

    fn load(&self) -> [Vector; 2] {
        if self.is_direct() {
            return self.recall().load.map(|load| load.widen());
        }
        let (wrench, h) = match self.rows() {
            Some(set) => (set.wrench(), set.h),
            None => (self.memory().applied, self.memory().h),
        };
        let [force, moment] = [wrench.linear, wrench.moments[1]].map(|part| (part * h.inverse_or_zero()).widen());
        [force, moment - self.world.posture(self.record()).arms()[1].cross(&force)]
    }

    /// The force in newtons, or torque in N m, of each of its [`Row`](crate::Row)s in the last substep. Other kinds of
    /// joint have none.
    pub fn row_forces(&self) -> impl Iterator<Item = f64> + use<> {
        let set = self.rows().unwrap_or_default();
        set.rows.into_iter().take(set.count as usize).map(move |row| (row.impulse * set.h.inverse_or_zero()).into())
    }

    /// Points in the world that a line through it would join: a path's curve, a pulley's rope, or else its two frames.
    /// There are none if it has no place of its own, as a gear has not.
    pub fn outline(&self) -> Vec<Vector> {
        let (frames, [a, b]) = (self.frames(), self.frames().map(|frame| frame.translation.vector));
        match self.kind() {
            JointKind::Path { spline, .. } => spline.outline().map(|point| a + frames[0].rotation * point).collect(),
            JointKind::Pulley { hooks, .. } => vec![a, hooks[0], hooks[1], b],
            kind if kind.carries() || matches!(kind, JointKind::Distance | JointKind::Motor) => vec![a, b],
            _ => Vec::new(),
        }
    }

    /// Whether it has a motor that runs, or a servo that has not come to rest.
    pub(crate) fn drives(&self) -> bool {
        let (trim, creeps) = (self.record().trim(), |axis: JointAxis| self.speed_on(axis).abs() > CREEP);
        self.rows().is_some_and(|set| set.drives())
            || (trim.aim.is_some() && JointAxis::TURNS.into_iter().any(creeps))
            || trim.axes.iter().any(|&(axis, freedom)| {
                freedom.motor.is_some_and(|motor| motor.speed != 0.0 && motor.max_force > 0.0)
                    || freedom.servo.is_some_and(|servo| servo.speed != 0.0 || creeps(axis))
            })
    }

    fn stored<S: Stored>(&self, resting: impl FnOnce() -> S) -> S {
        let awake = |group: usize| S::get(&self.world.groups[group], self.record().seat);
        self.world.group_of_joint(self.index).map_or_else(resting, awake)
    }

    pub(crate) fn tally(&self) -> Tally {
        match self.record().seat.variant {
            Variant::Hinge => Tally { turn: self.memory().coordinate.into(), ..Tally::default() },
            _ => self.recall().tally,
        }
    }

    /// Zero unless it is direct.
    pub(crate) fn recall(&self) -> Recall {
        if self.is_direct() { self.stored(|| self.record().recall) } else { Recall::default() }
    }

    /// Zero unless it is swept.
    pub(crate) fn memory(&self) -> JointMemory<f32> {
        match self.record().seat.variant {
            Variant::Direct | Variant::Rows => JointMemory::default(),
            _ => self.stored(|| JointData { memory: self.record().resting, ..JointData::default() }).memory,
        }
    }

    pub(crate) fn rows(&self) -> Option<RowSet<f32>> {
        (*self.kind() == JointKind::Rows).then(|| self.stored(|| self.world.resting_rows[self.record().resting_rows]))
    }
}

impl fmt::Debug for JointRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("JointRef").field(&self.id()).finish()
    }
}
