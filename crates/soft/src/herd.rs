//! A set of soft bodies and their attachments. Ids here are the herd's own.

use crate::attachment::Attachment;
use crate::body::Body;
use crate::id::{flip, is_cosmetic};
use crate::{Anchor, AttachmentDesc, Command, Edit, Error, Event, EventKind, Kind, Outcome, SoftId, Touch};
use heft3d_math::check::{self, MAX_COORDINATE};
use heft3d_math::lanes::Quat;
use heft3d_math::{Pose, Vector};
use heft3d_sibling::internal::{Scenery, Slots};
use heft3d_state::{Arena, Events, State};

#[derive(Default, State)]
#[model]
pub struct Herd {
    pub ids: Arena<bool>,
    pub bodies: Slots<Body>,
    pub attachments: Arena<Attachment>,
    pub events: Events<Event>,
}

impl Herd {
    pub fn is_unused(&self) -> bool {
        self.ids.index_bound() == 0
    }

    /// The bodies that have not been set aside.
    pub fn in_play(&self) -> impl Iterator<Item = u32> {
        self.ids.indices().filter(|&index| !self.bodies[index as usize].aside)
    }

    /// Whether neither end of an attachment has been set aside.
    pub fn holds(&self, desc: &AttachmentDesc) -> bool {
        !desc.other_soft().into_iter().chain([desc.soft]).any(|soft| self.bodies[soft.index() as usize].aside)
    }

    /// Gives each id's slot a body.
    pub fn make_room(&mut self) {
        self.bodies.grow(self.ids.index_bound() as usize);
    }

    /// Finds what a user's id names.
    pub fn find<T: Default, K: heft3d_state::Kind>(arena: &Arena<T>, id: heft3d_state::Id<K>) -> Result<u32, Error> {
        arena.find(flip(id, is_cosmetic(id))).map_err(if is_cosmetic(id) { Error::StaleCosmetic } else { Error::Stale })
    }

    /// `step` is the number that have been taken.
    pub fn apply(&mut self, command: &Command, step: u64) -> Result<Outcome, Error> {
        let cosmetic = command.is_cosmetic();
        match *command {
            Command::Add(ref desc) => {
                desc.check()?;
                let index = self.ids.insert(true);
                self.make_room();
                *self.bodies[index as usize] = Body::new(desc);
                return Ok(Outcome::Soft(flip(self.ids.id(index), cosmetic)));
            }
            Command::Remove(soft) => self.remove(Self::find(&self.ids, soft)?, step),
            Command::Edit(soft, ref edit) => {
                let index = Self::find(&self.ids, soft)?;
                if self.bodies[index as usize].check(edit)? {
                    self.wake(index, step);
                    self.wake_touched(index, step);
                    self.bodies[index as usize].aside = false;
                    self.bodies[index as usize].edit(edit);
                    if let Edit::Cut(vertices) = edit {
                        self.cut(index, vertices, step);
                    }
                }
            }
            Command::AddAttachment(desc) => {
                if desc.other_soft().is_some_and(|other| is_cosmetic(other) != cosmetic) {
                    return Err(Error::Attachment("a cosmetic body to one that is not"));
                }
                let desc = flipped(self.check_attachment(&desc).map(|()| desc)?, cosmetic);
                let index = self.attachments.insert(Attachment { desc, ..Attachment::default() });
                self.wake_ends(&desc, step);
                return Ok(Outcome::Attachment(flip(self.attachments.id(index), cosmetic)));
            }
            Command::RemoveAttachment(attachment) => {
                self.remove_attachment(Self::find(&self.attachments, attachment)?, step)
            }
            Command::MoveAnchor(attachment, to) => {
                let index = Self::find(&self.attachments, attachment)?;
                if self.attachments[index].desc.other_soft().is_some() {
                    return Err(Error::NoPoint);
                }
                check::vector("point", &to, MAX_COORDINATE)?;
                if self.attachments[index].desc.point.replace(to) != Some(to) {
                    self.wake_ends(&{ self.attachments[index].desc }, step);
                }
            }
        }
        Ok(Outcome::Done)
    }

    pub fn check_attachment(&self, desc: &AttachmentDesc) -> Result<(), Error> {
        let point = |soft: SoftId, vertex: u32| self.bodies[Self::find(&self.ids, soft)? as usize].point(vertex);
        let own = point(desc.soft, desc.vertex)?;
        desc.check_numbers()?;
        if let Anchor::Soft(other, vertex) = desc.anchor {
            if (other, point(other, vertex)?) == (desc.soft, own) {
                return Err(Error::Attachment("a vertex to itself"));
            }
            if desc.point.is_some() {
                return Err(Error::NoPoint);
            }
            if desc.clamped {
                return Err(Error::Attachment("with a clamp to a soft body"));
            }
        }
        match self.bodies[Self::find(&self.ids, desc.soft)? as usize].shape.0.kind() {
            kind if desc.clamped && kind != Kind::Rope => Err(Error::WrongKind { what: "a clamp", kind }),
            _ => Ok(()),
        }
    }

    pub fn report(&mut self, index: u32, step: u64, kind: EventKind) {
        self.events.push(Event { step: step + 1, soft: self.ids.id(index), kind });
    }

    /// Wakes a body, if it sleeps.
    pub fn rouse(&mut self, index: u32, step: u64) {
        let body = &mut *self.bodies[index as usize];
        body.tether();
        if std::mem::take(&mut body.asleep) {
            self.report(index, step, EventKind::Woke);
        }
    }

    /// Wakes a body, and starts its wait for sleep again.
    pub fn wake(&mut self, index: u32, step: u64) {
        let body = &mut *self.bodies[index as usize];
        body.still = 0.0;
        if std::mem::take(&mut body.asleep) {
            self.report(index, step, EventKind::Woke);
        }
    }

    /// Wakes the soft bodies that one touches, which it may be about to leave.
    pub fn wake_touched(&mut self, index: u32, step: u64) {
        for place in 0..self.bodies[index as usize].touches.len() {
            if let Touch::Soft(other) = self.bodies[index as usize].touches[place]
                && let Ok(other) = self.ids.find(other)
            {
                self.wake(other, step);
            }
        }
    }

    fn wake_ends(&mut self, desc: &AttachmentDesc, step: u64) {
        desc.other_soft().into_iter().chain([desc.soft]).for_each(|soft| self.wake(soft.index(), step));
    }

    pub fn remove_attachment(&mut self, index: u32, step: u64) {
        let desc = self.attachments.remove(index).desc;
        self.wake_ends(&desc, step);
    }

    pub fn detach_where(&mut self, step: u64, test: impl Fn(&AttachmentDesc) -> bool) {
        for index in 0..self.attachments.index_bound() {
            if self.attachments.get(index).is_some_and(|attachment| test(&attachment.desc)) {
                self.remove_attachment(index, step);
            }
        }
    }

    fn cut(&mut self, index: u32, vertices: &[u32], step: u64) {
        let (id, is_loose): (SoftId, _) = (self.ids.id(index), self.bodies[index as usize].cut(vertices));
        let is_on = |soft: SoftId, vertex: u32| soft == id && is_loose[vertex as usize];
        self.detach_where(step, |desc| {
            is_on(desc.soft, desc.vertex) || matches!(desc.anchor, Anchor::Soft(other, vertex) if is_on(other, vertex))
        });
        self.report(index, step, EventKind::Tore(is_loose.len() as u32));
    }

    fn remove(&mut self, index: u32, step: u64) {
        let id: SoftId = self.ids.id(index);
        self.bodies[index as usize].asleep = false;
        self.detach_where(step, |desc| desc.soft == id || desc.other_soft() == Some(id));
        self.wake_touched(index, step);
        for touch in std::mem::take(&mut *self.bodies[index as usize]).touches {
            self.report(index, step, EventKind::Ended(touch));
        }
        self.ids.remove(index);
    }

    /// Gives new attachments the places and the orientations that they are to keep.
    pub fn make_fast(&mut self, scenery: &dyn Scenery) {
        for index in 0..self.attachments.index_bound() {
            let is_new = |it: &&Attachment| it.desc.point.is_none() || it.desc.clamped && it.hold.is_none();
            let Some(&Attachment { desc, .. }) = self.attachments.get(index).filter(is_new) else { continue };
            let pose = match desc.anchor {
                Anchor::World => Some(Pose::identity()),
                Anchor::Body(key) => scenery.body(key).map(|proxy| proxy.pose),
                Anchor::Soft(..) => None,
            };
            let (Some(pose), body) = (pose, &self.bodies[desc.soft.index() as usize]) else { continue };
            let (point, attachment) = (body.form().mesh.point_of[desc.vertex as usize], &mut self.attachments[index]);
            let here = pose.rotation.inverse() * (body.positions[point as usize] - pose.translation.vector);
            attachment.desc.point = desc.point.or(Some(here));
            let turn = || Quat::narrow(&pose.rotation).inverse() * body.links[body.segment_at(point).1].turn;
            attachment.hold = desc.clamped.then(turn);
        }
    }

    /// Subtracts `origin` from every position. Nothing is woken.
    pub fn shift_origin(&mut self, origin: &Vector) {
        for index in self.ids.indices() {
            let body = &mut *self.bodies[index as usize];
            body.transform(&Pose::from(-origin));
            body.vigil.places.iter_mut().for_each(|place| *place -= origin);
        }
        for index in 0..self.attachments.index_bound() {
            if self.attachments.get(index).is_some_and(|attachment| attachment.desc.anchor == Anchor::World) {
                self.attachments[index].desc.point.iter_mut().for_each(|point| *point -= origin);
            }
        }
    }
}

/// With a herd's own ids in place of a user's, or the other way round.
pub fn flipped(desc: AttachmentDesc, cosmetic: bool) -> AttachmentDesc {
    let anchor = match desc.anchor {
        Anchor::Soft(other, vertex) => Anchor::Soft(flip(other, cosmetic), vertex),
        anchor => anchor,
    };
    AttachmentDesc { soft: flip(desc.soft, cosmetic), anchor, ..desc }
}
