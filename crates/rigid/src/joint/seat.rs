//! How joints go into and out of the solver.

use super::{Cone, Joint, JointKind, Limits, Row};
use crate::RigidWorld;
use crate::body::Motion;
use crate::id::NONE;
use crate::solver::{JointData, JointMemory, RowSet, Stored, Tenant, Variant};
use heft3d_math::lanes::{Quat, Real, Vec3};
use std::f64::consts::PI;
use std::mem;

impl RigidWorld {
    /// Changes a joint while it is out of the solver.
    pub(super) fn edit_joint(&mut self, joint: u32, edit: impl FnOnce(&mut Joint)) {
        let group = self.group_of_joint(joint);
        group.into_iter().for_each(|group| self.relocate_joint(joint, Some(group), None));
        edit(&mut self.joints[joint]);
        group.into_iter().for_each(|group| self.relocate_joint(joint, None, Some(group)));
    }

    /// Gives a joint that is at rest and holds no colour a seat with a variant.
    pub(crate) fn seat_joint(&mut self, joint: u32, variant: Variant) {
        self.joints[joint].convert(variant);
        self.joints[joint].seat = self.take_seat(self.joints[joint].bodies, variant);
    }

    /// Rebuilds the solver's view of a body's joints, after its centre of mass, or a fixed body's pose, has changed.
    pub(crate) fn reseat_joints(&mut self, body: u32) {
        self.each_joint_of(body, |world, joint| {
            if let Some(group) = world.group_of_joint(joint) {
                world.relocate_joint(joint, Some(group), Some(group));
            }
        });
    }

    /// Moves a joint out of a group or from rest, and into a group or to rest. Its bodies are already there.
    pub(crate) fn relocate_joint(&mut self, joint: u32, from: Option<usize>, to: Option<usize>) {
        if self.joints[joint].kind == JointKind::Rows {
            let rows = match from {
                Some(group) => self.take_joint(joint, group),
                None => self.resting_rows.remove(mem::replace(&mut self.joints[joint].resting_rows, NONE)),
            };
            match to {
                Some(group) => self.put_joint(joint, group, rows),
                None => self.joints[joint].resting_rows = self.resting_rows.insert(rows),
            }
        } else if self.joints[joint].seat.variant == Variant::Direct {
            let recall = match from {
                Some(group) => self.take_joint(joint, group),
                None => mem::take(&mut self.joints[joint].recall),
            };
            match to {
                Some(group) => self.put_joint(joint, group, recall),
                None => self.joints[joint].recall = recall,
            }
        } else {
            let memory = match from {
                Some(group) => self.take_joint::<JointData<f32>>(joint, group).memory,
                None => mem::take(&mut self.joints[joint].resting),
            };
            match to {
                Some(group) => self.put_joint(joint, group, self.joint_data(joint, memory)),
                None => self.joints[joint].resting = memory,
            }
        }
    }

    fn take_joint<S: Stored>(&mut self, joint: u32, group: usize) -> S {
        let seat = self.joints[joint].seat;
        let (value, moved) = self.groups[group].take(seat);
        if let Some(moved) = moved {
            self.joints[moved].seat.index = seat.index;
        }
        value
    }

    fn put_joint<S: Stored>(&mut self, joint: u32, group: usize, value: S) {
        let Joint { bodies, seat, .. } = self.joints[joint];
        let slots = [0, 1].map(|end| {
            if self.can_move(bodies[end]) {
                self.slot_for(bodies[end], bodies[1 - end])
            } else {
                // An anchor stands at the joint itself, so its lever is zero wherever the fixed body's origin is.
                let anchor = Motion { pose: self.frame_in_world(&self.joints[joint], end), ..Motion::default() };
                self.groups[group].admit(Tenant::Anchor, &anchor)
            }
        });
        self.joints[joint].seat.index = self.groups[group].put(seat, joint, slots, value);
    }

    fn joint_data(&self, joint: u32, memory: JointMemory<f32>) -> JointData<f32> {
        let (Joint { kind, bodies, frames, .. }, trim) = (&self.joints[joint], self.joints[joint].trim());
        let [a, b] = [0, 1].map(|end| match self.can_move(bodies[end]) {
            true => {
                let centre = self.motion(bodies[end]).inertia.centre.widen();
                (Vec3::narrow(&(frames[end].translation.vector - centre)), Quat::narrow(&frames[end].rotation))
            }
            false => (Vec3::ZERO, Quat::IDENTITY),
        });
        let (Limits { low, high }, unlimited) = (kind.binding(trim.on(kind.main_axis()).limits), JointData::UNLIMITED);
        let cone = Cone::of(trim).round().filter(|&cone| cone < PI).map_or(unlimited, |cone| cone as f32);
        let limits = [low, high].map(|limit| (limit as f32).within(-unlimited, unlimited));
        JointData { anchors: [a.0, b.0], frames: [a.1, b.1], limits, cone, memory }
    }

    pub(crate) fn replace_rows(&mut self, joint: u32, rows: &[Row]) {
        let Some(host) = self.host_of(joint) else { return };
        // Rows come every step, so they do not restart the wait for sleep.
        self.wake_island(host);
        self.edit_motion(host, |motion| motion.lulled = false);
        let (Joint { bodies, seat, .. }, group) = (&self.joints[joint], self.group_of(host));
        let mut set = RowSet::get(&self.groups[group], *seat);
        set.replace(rows, bodies.map(|body| self.can_move(body).then(|| self.motion(body).centre())));
        RowSet::set(&mut self.groups[group], *seat, set);
    }
}
