use super::{Joint, JointKind};
use crate::RigidWorld;
use crate::id::{BodyId, JointId, NONE};
use crate::solver::{JointData, JointMemory, RowSet, Stored};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};
use std::f64::consts::TAU;

/// A joint, to read.
#[derive(Clone, Copy)]
pub struct JointRef<'a> {
    pub(crate) world: &'a RigidWorld,
    pub(crate) index: u32,
}

impl<'a> JointRef<'a> {
    fn record(&self) -> &'a Joint {
        &self.world.joints[self.index]
    }

    /// Its id.
    pub fn id(&self) -> JointId {
        self.world.joints.id(self.index)
    }

    /// What it leaves free.
    pub fn kind(&self) -> JointKind {
        self.record().kind
    }

    /// Its two ends; `None` for the world.
    pub fn bodies(&self) -> [Option<BodyId>; 2] {
        self.record().bodies.map(|body| (body != NONE).then(|| self.world.bodies.id(body)))
    }

    /// Whether its two bodies also collide.
    pub fn collides(&self) -> bool {
        self.record().collide
    }

    /// Where each end's frame is in the world.
    pub fn frames(&self) -> [Pose; 2] {
        [0, 1].map(|end| self.world.frame_in_world(self.index, end))
    }

    /// What its limits bound: a hinge's angle with its whole turns, a slider's travel, a distance or a ball's twist.
    /// Zero for other kinds.
    pub fn coordinate(&self) -> f64 {
        let [a, b] = self.frames();
        let relative = a.inv_mul(&b);
        let twist = self.world.twist(self.index);
        let nearest = |angle: f64| twist + TAU * ((angle - twist) / TAU).round();
        match self.kind() {
            JointKind::Hinge(_) => nearest(self.memory().coordinate.into()),
            JointKind::Ball { .. } => twist,
            JointKind::Slider(_) => relative.translation.x,
            JointKind::Distance(_) => relative.translation.vector.norm(),
            JointKind::Weld | JointKind::Rows => 0.0,
        }
    }

    /// The force that it put on its second end in the last substep, in world axes.
    pub fn force(&self) -> Vector {
        match self.rows() {
            Some(set) => {
                set.rows.iter().map(|row| (row.axis.linear * (row.impulse * set.h.inverse_or_zero())).widen()).sum()
            }
            None => {
                let memory = self.memory();
                (memory.applied.linear * memory.h.inverse_or_zero()).widen()
            }
        }
    }

    /// The force or torque of each of its [`Row`](crate::Row)s in the last substep. Other kinds of joint have none.
    pub fn row_forces(&self) -> impl Iterator<Item = f64> + use<> {
        let set = self.rows().unwrap_or_default();
        set.rows.into_iter().take(set.count as usize).map(move |row| (row.impulse * set.h.inverse_or_zero()).into())
    }

    /// Zero for a row joint.
    pub(crate) fn memory(&self) -> JointMemory<f32> {
        let awake = |group: usize| JointData::get(&self.world.groups[group], self.record().seat).memory;
        self.world
            .group_of_joint(self.index)
            .filter(|_| self.kind() != JointKind::Rows)
            .map_or(self.record().resting, awake)
    }

    pub(crate) fn rows(&self) -> Option<RowSet<f32>> {
        (self.kind() == JointKind::Rows).then(|| match self.world.group_of_joint(self.index) {
            Some(group) => RowSet::get(&self.world.groups[group], self.record().seat),
            None => self.world.resting_rows[self.record().resting_rows],
        })
    }
}
