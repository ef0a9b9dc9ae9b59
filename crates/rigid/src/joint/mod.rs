//! Joints: their records, and how they go into and out of the solver.

mod desc;
mod handle;
mod row;

pub use desc::{JointDesc, JointFrames, JointKind, Limits};
pub use handle::JointRef;
pub use row::Row;

use crate::RigidWorld;
use crate::body::{BodyKind, Motion};
use crate::id::NONE;
use crate::list::{Link, end_node, linked};
use crate::pair::{Pair, Role};
use crate::solver::{JointData, JointMemory, RowSet, Seat, Stored, Tenant, Variant};
use heft3d_math::lanes::{Quat, Real, Vec3};
use heft3d_math::{Pose, portable};
use heft3d_state::Record;
use std::f64::consts::{PI, TAU};
use std::mem;

#[derive(Clone, Default, Record)]
#[model]
pub struct Joint {
    pub kind: JointKind,
    /// `NONE` for the world.
    pub bodies: [u32; 2],
    /// In each body's frame.
    pub frames: [Pose; 2],
    pub collide: bool,
    /// In each body's list.
    pub links: [Link; 2],
    #[history]
    pub seat: Seat,
    /// Zero while it is in a group.
    pub resting: JointMemory<f32>,
    /// For a row joint that is not in a group, its index among the resting rows.
    pub resting_rows: u32,
}

linked!(Joint, links);

impl JointKind {
    pub(crate) fn variant(self) -> Variant {
        match self {
            Self::Ball { cone, twist } if cone >= PI && twist.low <= -PI && twist.high >= PI => Variant::Ball,
            Self::Ball { .. } => Variant::Cone,
            Self::Hinge(_) => Variant::Hinge,
            Self::Slider(_) => Variant::Slider,
            Self::Weld => Variant::Weld,
            Self::Distance(_) => Variant::Distance,
            Self::Rows => Variant::Rows,
        }
    }
}

/// A new hinge's angle: its twist, give or take the whole turns that put it within its limits, if any do.
fn first_angle(twist: f64, Limits { low, high, .. }: Limits) -> f64 {
    /// A hinge that is made on a limit may be past it by this much rounding, in radians.
    const PLAY: f64 = 1e-3;
    let (up, down) = (((low - PLAY - twist) / TAU).ceil(), ((high + PLAY - twist) / TAU).floor());
    if up <= down { twist + TAU * 0.0.within(up, down) } else { twist.within(low, high) }
}

impl RigidWorld {
    /// The dynamic body with whose island a joint goes. A joint without one, or with a disabled end, does nothing.
    pub(crate) fn host_of(&self, joint: u32) -> Option<u32> {
        let bodies = self.joints[joint].bodies;
        let holds = bodies.iter().all(|&body| body == NONE || self.bodies[body].enabled);
        bodies.into_iter().rfind(|&body| holds && self.is_dynamic(body))
    }

    /// The group that holds a joint, if it is awake.
    pub(crate) fn group_of_joint(&self, joint: u32) -> Option<usize> {
        Some(self.bodies[self.host_of(joint)?].place()?.group as usize)
    }

    /// Whether a joint keeps these two bodies from colliding.
    pub(crate) fn joint_parts(&self, bodies: [u32; 2]) -> bool {
        let [a, b] = bodies.map(|body| self.bodies[body].joints);
        let (shorter, other) = if a.len() <= b.len() { (a, bodies[1]) } else { (b, bodies[0]) };
        shorter
            .iter(&self.joints)
            .map(|end| &self.joints[end / 2])
            .any(|joint| !joint.collide && joint.bodies.contains(&other))
    }

    /// Calls `visit` with each joint of a body. It may remove that joint.
    pub(crate) fn each_joint_of(&mut self, body: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut ends = self.bodies[body].joints.walk();
        while let Some(end) = ends.next(&self.joints) {
            visit(self, end / 2);
        }
    }

    pub(crate) fn insert_joint(&mut self, desc: &JointDesc, frames: [Pose; 2]) -> u32 {
        let (&JointDesc { kind, collide, .. }, bodies) = (desc, desc.bodies.map(|id| id.map_or(NONE, |id| id.index())));
        let resting_rows = if kind == JointKind::Rows { self.resting_rows.insert(RowSet::default()) } else { NONE };
        let joint = self.joints.insert(Joint { kind, bodies, frames, collide, resting_rows, ..Joint::default() });
        if let JointKind::Hinge(limits) = kind {
            self.joints[joint].resting.coordinate = first_angle(self.twist(joint), limits) as f32;
        }
        self.hook_joint(joint);
        joint
    }

    /// Puts a joint on its bodies, and into the solver.
    pub(crate) fn hook_joint(&mut self, joint: u32) {
        let Joint { kind, bodies, collide, .. } = self.joints[joint];
        self.join(bodies);
        self.joints[joint].seat = self.take_seat(bodies, kind.variant());
        for (end, body) in bodies.into_iter().enumerate().filter(|&(_, body)| body != NONE) {
            self.bodies[body].joints.push(&mut self.joints, end_node(joint, end));
        }
        if let Some(host) = self.host_of(joint) {
            self.wake_ends(bodies);
            self.relocate_joint(joint, None, Some(self.group_of(host)));
            if !collide {
                self.each_pair_of(host, |world, pair| {
                    let Pair { bodies: ends, role, .. } = world.pairs[pair];
                    if role != Role::Sensing && ends.iter().all(|body| bodies.contains(body)) {
                        world.remove_pair(pair);
                    }
                });
            }
        }
    }

    pub(crate) fn unhook_joint(&mut self, joint: u32) {
        let Joint { bodies, seat, collide, .. } = self.joints[joint];
        if let Some(host) = self.host_of(joint) {
            self.wake_ends(bodies);
            self.relocate_joint(joint, Some(self.group_of(host)), None);
            if !collide {
                self.broad_phase.moved.extend(self.bodies[host].colliders.iter(&self.colliders));
            }
        }
        self.toggle_seat(bodies, seat);
        self.note_cut(bodies);
        for (end, body) in bodies.into_iter().enumerate().filter(|&(_, body)| body != NONE) {
            self.bodies[body].joints.remove(&mut self.joints, end_node(joint, end));
        }
    }

    pub(crate) fn delete_joint(&mut self, joint: u32) {
        self.unhook_joint(joint);
        match self.joints.remove(joint).resting_rows {
            NONE => {}
            rows => drop(self.resting_rows.remove(rows)),
        }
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
                // An anchor stands at the joint itself, so its lever is zero however far off the fixed body's origin is.
                let anchor = Motion { pose: self.frame_in_world(joint, end), ..Motion::default() };
                self.groups[group].admit(Tenant::Anchor, &anchor)
            }
        });
        self.joints[joint].seat.index = self.groups[group].put(seat, joint, slots, value);
    }

    pub(crate) fn can_move(&self, body: u32) -> bool {
        body != NONE && self.bodies[body].kind != BodyKind::Fixed
    }

    fn frame_in_world(&self, joint: u32, end: usize) -> Pose {
        let Joint { bodies, frames, .. } = &self.joints[joint];
        if bodies[end] == NONE { frames[end] } else { self.motion(bodies[end]).pose * frames[end] }
    }

    /// How far the second frame is turned about the first's axis, within ±π.
    fn twist(&self, joint: u32) -> f64 {
        let turn = self.frame_in_world(joint, 0).rotation.inverse() * self.frame_in_world(joint, 1).rotation;
        2.0 * portable::atan2(turn.i * 1.0_f64.copysign(turn.w), turn.w.abs())
    }

    /// Whether a row asks a body to move, however slowly.
    pub(crate) fn is_driven(&self, body: u32) -> bool {
        let mut joints =
            self.bodies[body].joints.iter(&self.joints).map(|end| JointRef { world: self, index: end / 2 });
        joints.any(|joint| self.host_of(joint.index).is_some() && joint.rows().is_some_and(|set| set.drives()))
    }

    fn joint_data(&self, joint: u32, memory: JointMemory<f32>) -> JointData<f32> {
        let Joint { kind, bodies, frames, .. } = self.joints[joint];
        let [a, b] = [0, 1].map(|end| match self.can_move(bodies[end]) {
            true => {
                let centre = self.motion(bodies[end]).inertia.centre.widen();
                (Vec3::narrow(&(frames[end].translation.vector - centre)), Quat::narrow(&frames[end].rotation))
            }
            false => (Vec3::ZERO, Quat::IDENTITY),
        });
        let (Limits { mut low, high }, unlimited) = (kind.limits(), JointData::UNLIMITED);
        if matches!(kind, JointKind::Distance(_)) && low <= 0.0 {
            // A rope's ends may pass each other.
            low = f64::NEG_INFINITY;
        }
        let cone = match kind {
            JointKind::Ball { cone, .. } if cone < PI => cone as f32,
            _ => unlimited,
        };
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
