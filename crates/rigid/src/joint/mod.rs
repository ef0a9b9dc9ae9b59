//! Joints: their records, and how they go into and out of the solver.

mod check;
mod desc;
mod freedom;
mod gauge;
mod handle;
mod kind;
mod row;
mod spline;
mod triage;
mod trim;

pub use desc::{JointDesc, JointFrames};
pub use freedom::{Aim, Freedom, Give, JointAxis, Limits, Motor, Servo, Spring};
pub use gauge::{Gauge, Gradient, Posture, Reading, Six, Tally, halves, six};
pub use handle::JointRef;
pub use kind::{Alignment, Cone, JointKind, Role};
pub use row::Row;
pub use spline::Spline;
pub use triage::Triage;
pub use trim::Trim;

use crate::body::{BodyKind, Motion};
use crate::id::NONE;
use crate::list::{Link, end_node, linked};
use crate::pair::{self, Pair};
use crate::solver::{Group, JointData, JointMemory, Recall, RowSet, Seat, Stored, Tenant, Variant};
use crate::{EventKind, RigidWorld};
use heft3d_math::Pose;
use heft3d_math::lanes::{Quat, Real, Vec3};
use heft3d_state::Record;
use std::f64::consts::PI;
use std::mem;
use std::sync::Arc;

#[derive(Clone, Default, Record)]
#[model]
pub struct Joint {
    pub kind: JointKind,
    /// `NONE` for the world.
    pub bodies: [u32; 2],
    /// In each body's frame.
    pub frames: [Pose; 2],
    pub collide: bool,
    pub trim: Option<Arc<Trim>>,
    /// In each body's list.
    pub links: [Link; 2],
    #[history]
    pub seat: Seat,
    /// Zero unless it is swept, and not in a group.
    pub resting: JointMemory<f32>,
    /// Zero unless it is direct, and not in a group.
    pub recall: Recall,
    /// For a row joint that is not in a group, its index among the resting rows.
    pub resting_rows: u32,
}

linked!(Joint, links);

impl Joint {
    /// One that is on no body yet, and has no rows.
    pub fn new(desc: &JointDesc, frames: [Pose; 2], tally: Tally) -> Self {
        Self {
            kind: desc.kind.clone(),
            bodies: desc.bodies.map(|id| id.map_or(NONE, |id| id.index())),
            frames,
            collide: desc.collide,
            trim: Trim::of(desc).map(Arc::new),
            seat: Seat { variant: Variant::Direct, ..Seat::default() },
            recall: Recall { tally, ..Recall::default() },
            resting_rows: NONE,
            ..Self::default()
        }
    }

    pub fn trim(&self) -> &Trim {
        self.trim.as_deref().unwrap_or(Trim::BARE)
    }

    /// The kernel that could sweep it, or `Direct` if none could.
    pub fn variant(&self) -> Variant {
        let (trim, twist) = (self.trim(), self.trim().on(JointAxis::TurnX));
        match self.kind {
            JointKind::Rows => Variant::Rows,
            _ if !trim.is_plain() => Variant::Direct,
            JointKind::Ball => match Cone::of(trim).round().filter(|_| !twist.counts_turns()) {
                Some(cone) if cone >= PI && twist.limits.low <= -PI && twist.limits.high >= PI => Variant::Ball,
                Some(_) => Variant::Cone,
                None => Variant::Direct,
            },
            JointKind::Hinge => Variant::Hinge,
            JointKind::Slider => Variant::Slider,
            JointKind::Weld => Variant::Weld,
            JointKind::Distance => Variant::Distance,
            _ => Variant::Direct,
        }
    }

    /// Moves its tally to where a variant keeps it. It must be at rest, and hold no colour.
    pub fn convert(&mut self, variant: Variant) {
        if variant != self.seat.variant {
            let turn = if self.seat.variant == Variant::Direct {
                self.recall.tally.turn
            } else {
                self.resting.coordinate.into()
            };
            (self.resting, self.recall, self.seat.variant) = (JointMemory::default(), Recall::default(), variant);
            match variant {
                Variant::Direct if matches!(self.kind, JointKind::Hinge | JointKind::Ball) => {
                    self.recall.tally.turn = turn
                }
                Variant::Hinge | Variant::Cone => self.resting.coordinate = turn as f32,
                _ => {}
            }
        }
    }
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

    pub(crate) fn insert_joint(&mut self, desc: &JointDesc) -> u32 {
        let record = self.new_joint(desc);
        let joint = self.joints.insert(record);
        self.hook_joint(joint);
        joint
    }

    fn new_joint(&mut self, desc: &JointDesc) -> Joint {
        let mut joint = Joint::new(desc, self.local_frames(desc), Tally::default());
        joint.recall.tally = joint.kind.first_tally(joint.trim(), &self.posture(&joint));
        if joint.kind == JointKind::Rows {
            joint.resting_rows = self.resting_rows.insert(RowSet::default());
        }
        joint
    }

    /// Gives a joint a new description. Unless its kind or its frames are new, it keeps its count of turns and its rows.
    pub(crate) fn replace_joint(&mut self, joint: u32, desc: &JointDesc) {
        let (old, new) = (&self.joints[joint], Joint::new(desc, self.local_frames(desc), Tally::default()));
        let retuned = matches!((&old.kind, &new.kind), (JointKind::Gear { .. }, JointKind::Gear { .. }));
        if (old.kind != new.kind && !retuned) || old.frames != new.frames {
            self.unhook_joint(joint);
            self.drop_rows(self.joints[joint].resting_rows);
            self.joints[joint] = self.new_joint(desc);
            self.hook_joint(joint);
        } else if old.collide != new.collide || old.variant() != new.variant() {
            self.unhook_joint(joint);
            let old = &mut self.joints[joint];
            (old.kind, old.collide, old.trim) = (new.kind, new.collide, new.trim);
            self.hook_joint(joint);
        } else if (&old.kind, &old.trim) != (&new.kind, &new.trim) {
            if self.host_of(joint).is_some() {
                self.wake_ends(new.bodies);
            }
            self.edit_joint(joint, |old| (old.kind, old.trim) = (new.kind, new.trim));
        }
    }

    /// Changes a joint while it is out of the solver.
    fn edit_joint(&mut self, joint: u32, edit: impl FnOnce(&mut Joint)) {
        let group = self.group_of_joint(joint);
        group.into_iter().for_each(|group| self.relocate_joint(joint, Some(group), None));
        edit(&mut self.joints[joint]);
        group.into_iter().for_each(|group| self.relocate_joint(joint, None, Some(group)));
    }

    /// The joint must be direct.
    pub(crate) fn set_tally(&mut self, joint: u32, tally: Tally) {
        self.edit_joint(joint, |joint| joint.recall.tally = tally);
    }

    /// Finds again where a body that has jumped is on its paths.
    pub(crate) fn retally_joints(&mut self, body: u32) {
        self.each_joint_of(body, |world, index| {
            let (joint, tally) = (&world.joints[index], JointRef { world, index });
            if let Some(tally) = joint.kind.tally_after_jump(|| (world.posture(joint), tally.tally())) {
                world.set_tally(index, tally);
            }
        });
    }

    /// Gives a joint that is at rest and holds no colour a seat with a variant.
    pub(crate) fn seat_joint(&mut self, joint: u32, variant: Variant) {
        self.joints[joint].convert(variant);
        self.joints[joint].seat = self.take_seat(self.joints[joint].bodies, variant);
    }

    /// Puts a joint on its bodies, and into the solver.
    pub(crate) fn hook_joint(&mut self, joint: u32) {
        let Joint { bodies, collide, .. } = self.joints[joint];
        self.join(bodies);
        self.seat_joint(joint, self.joints[joint].variant());
        self.review_joint(joint);
        for (end, body) in bodies.into_iter().enumerate().filter(|&(_, body)| body != NONE) {
            self.bodies[body].joints.push(&mut self.joints, end_node(joint, end));
        }
        if let Some(host) = self.host_of(joint) {
            self.wake_ends(bodies);
            self.relocate_joint(joint, None, Some(self.group_of(host)));
            if !collide {
                self.each_pair_of(host, |world, pair| {
                    let Pair { bodies: ends, role, .. } = world.pairs[pair];
                    if role != pair::Role::Sensing && ends.iter().all(|body| bodies.contains(body)) {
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
        self.review_joint(joint);
        for (end, body) in bodies.into_iter().enumerate().filter(|&(_, body)| body != NONE) {
            self.bodies[body].joints.remove(&mut self.joints, end_node(joint, end));
        }
    }

    pub(crate) fn delete_joint(&mut self, joint: u32) {
        self.unhook_joint(joint);
        let rows = self.joints.remove(joint).resting_rows;
        self.drop_rows(rows);
    }

    fn drop_rows(&mut self, rows: u32) {
        if rows != NONE {
            self.resting_rows.remove(rows);
        }
    }

    /// Removes the joints that broke in this step.
    pub(crate) fn clear_broken(&mut self, broken: &mut Vec<u32>) {
        broken.clear();
        broken.extend(self.groups.iter_mut().flat_map(Group::take_broken));
        broken.sort_unstable();
        for &index in broken.iter() {
            let joint = JointRef { world: self, index };
            self.report(EventKind::JointBroke(joint.id(), joint.bodies()));
            self.delete_joint(index);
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
                // An anchor stands at the joint itself, so its lever is zero however far off the fixed body's origin is.
                let anchor = Motion { pose: self.frame_in_world(&self.joints[joint], end), ..Motion::default() };
                self.groups[group].admit(Tenant::Anchor, &anchor)
            }
        });
        self.joints[joint].seat.index = self.groups[group].put(seat, joint, slots, value);
    }

    pub(crate) fn can_move(&self, body: u32) -> bool {
        body != NONE && self.bodies[body].kind != BodyKind::Fixed
    }

    fn frame_in_world(&self, Joint { bodies, frames, .. }: &Joint, end: usize) -> Pose {
        if bodies[end] == NONE { frames[end] } else { self.motion(bodies[end]).pose * frames[end] }
    }

    pub(crate) fn posture(&self, joint: &Joint) -> Posture {
        let frames = [0, 1].map(|end| self.frame_in_world(joint, end));
        let centre = |end: usize| match joint.bodies[end] {
            body if self.can_move(body) => self.motion(body).centre(),
            _ => frames[end].translation.vector,
        };
        Posture { frames, before: frames, centres: [0, 1].map(centre) }
    }

    /// Whether a joint asks a body to move, however slowly.
    pub(crate) fn is_driven(&self, body: u32) -> bool {
        let mut joints =
            self.bodies[body].joints.iter(&self.joints).map(|end| JointRef { world: self, index: end / 2 });
        joints.any(|joint| self.host_of(joint.index).is_some() && joint.drives())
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
