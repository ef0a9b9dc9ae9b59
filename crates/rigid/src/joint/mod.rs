//! Joints: their records, and how they are made, changed and removed.

mod check;
mod desc;
mod freedom;
mod gauge;
mod handle;
mod kind;
mod row;
mod seat;
mod spline;
mod triage;
mod trim;

pub use desc::{JointDesc, JointFrames};
pub use freedom::{Aim, Freedom, Give, JointAxis, Limits, Motor, Servo, Spring};
pub use gauge::{Gauge, Gradient, POLE, Posture, Reading, Six, Tally, halves, six};
pub use handle::JointRef;
pub use kind::{Alignment, Cone, JointKind, Role};
pub use row::Row;
pub use spline::Spline;
pub use triage::Triage;
pub use trim::Trim;

use crate::body::BodyKind;
use crate::id::NONE;
use crate::list::{Link, end_node, linked};
use crate::pair::{self, Pair};
use crate::solver::{Group, JointMemory, Recall, RowSet, Seat, Variant};
use crate::{EventKind, RigidWorld};
use heft3d_math::Pose;
use heft3d_state::Record;
use std::f64::consts::PI;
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
        Some(self.place(self.host_of(joint)?)?.group as usize)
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

    /// Gives a joint a new description. Unless its kind or its frames are new, it keeps its count of turns and its
    /// rows.
    pub(crate) fn replace_joint(&mut self, joint: u32, desc: &JointDesc) {
        if self.retrim(joint, desc) {
            return;
        }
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

    /// Does that in place if only its trim changes, and is plain neither before nor after, as when a servo is steered.
    fn retrim(&mut self, joint: u32, desc: &JointDesc) -> bool {
        let old = &self.joints[joint];
        let suits = (&old.kind, old.collide, JointFrames::Local(old.frames)) == (&desc.kind, desc.collide, desc.frames)
            && !old.trim().is_plain()
            && (desc.aim.is_some() || !desc.axes.iter().all(|freedom| freedom.is_plain()));
        if suits && (JointRef { world: self, index: joint }).desc() != *desc {
            if self.host_of(joint).is_some() {
                self.wake_ends(self.joints[joint].bodies);
            }
            self.edit_joint(joint, |old| {
                if let Some(trim) = old.trim.as_mut().map(Arc::make_mut) {
                    *trim = Trim::within(std::mem::take(&mut trim.axes), desc);
                }
            });
        }
        suits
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
            self.report(EventKind::JointBroke { joint: joint.id(), bodies: joint.bodies() });
            self.delete_joint(index);
        }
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
}
