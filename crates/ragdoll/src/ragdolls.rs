//! All of a world's ragdolls, and how commands change them.

use crate::build::build;
use crate::limits::{MAX_FADE, MAX_STRENGTH, MIN_FADE};
use crate::mend::Mender;
use crate::ragdoll::Ragdoll;
use crate::{Command, Control, Error, Outcome, RagdollDesc, RagdollId, RagdollRef};
use heft3d_math::{Pose, check};
use heft3d_rigid::internal::{Notice, Rider};
use heft3d_rigid::{BodyId, RigidWorld};
use heft3d_state::{Arena, Crew, State, Table};
use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;

/// The ragdolls of one world.
#[derive(Default, State)]
pub struct Ragdolls {
    #[model]
    pub(crate) all: Arena<Ragdoll>,
    /// By body: the indices of the ragdoll and the bone that it was last made for.
    #[derived]
    owners: Table<[u32; 2]>,
    #[scratch]
    mender: Mender,
}

impl Ragdolls {
    /// A ragdoll, to read.
    pub fn get<'a>(&'a self, rigid: &'a RigidWorld, id: RagdollId) -> Result<RagdollRef<'a>, Error> {
        Ok(RagdollRef { id, own: &self.all[self.all.find(id)?], rigid })
    }

    /// Every ragdoll, in order of id.
    pub fn all<'a>(&'a self, rigid: &'a RigidWorld) -> impl Iterator<Item = RagdollRef<'a>> {
        self.all.indices().map(move |index| RagdollRef { id: self.all.id(index), own: &self.all[index], rigid })
    }

    /// The ragdoll and the bone whose body this is.
    pub fn of_body(&self, body: BodyId) -> Option<(RagdollId, usize)> {
        let [index, bone] = *self.owners.as_slice().get(body.index() as usize)?;
        let limb = self.all.get(index)?.rig.links.get(bone as usize)?.limb?;
        (limb.body == body).then(|| (self.all.id(index), bone as usize))
    }

    pub(crate) fn note_owner(&mut self, rigid: &RigidWorld, index: u32) {
        for (bone, link) in (0..).zip(&self.all[index].rig.links) {
            if let Some(body) = link.body(rigid).map(|body| body.id().index()) {
                self.owners.grow(body + 1);
                self.owners[body] = [index, bone];
            }
        }
    }

    fn add(&mut self, rigid: &mut RigidWorld, desc: &RagdollDesc) -> Result<RagdollId, Error> {
        // A rehearsal in an empty world finds any fault before this one is touched.
        build(desc, &mut RigidWorld::default())?;
        let index = self.all.insert(Ragdoll { rig: build(desc, rigid)?.into(), ..Ragdoll::default() });
        self.note_owner(rigid, index);
        Ok(self.all.id(index))
    }

    /// Puts a ragdoll under a control, towards the given poses or else its own.
    fn command(
        &mut self,
        rigid: &mut RigidWorld,
        (id, control): (RagdollId, Control),
        poses: Option<&[Pose]>,
        strength: f64,
    ) -> Result<&mut Ragdoll, Error> {
        let index = self.all.find(id)?;
        let rig = self.all[index].rig.clone();
        poses.into_iter().try_for_each(|poses| rig.check(poses))?;
        check::between("strength", strength, 0.0, MAX_STRENGTH)?;
        let poses = poses.map_or_else(|| rig.poses(rigid), |poses| rig.closed(rigid, poses));
        let root = rig.root(rigid).map(|(root, _)| root).filter(|_| control == Control::Carried);
        rig.carry(rigid, |bone| (control == Control::Kinematic || Some(bone) == root).then(|| poses[bone]));
        let goals = if strength > 0.0 { rig.turns(rigid, &poses) } else { Arc::default() };
        let ragdoll = &mut self.all[index];
        if control == Control::Tensed {
            ragdoll.effort.goals = Arc::default();
        }
        ragdoll.exert(rigid, goals, strength);
        ragdoll.control = control;
        Ok(ragdoll)
    }
}

impl Rider for Ragdolls {
    const NAME: &'static str = "ragdoll";

    type Command = Command;
    type Outcome = Outcome;
    type Error = Error;
    type Event = Infallible;

    fn is_unused(&self) -> bool {
        self.all.index_bound() == 0
    }

    fn apply(&mut self, rigid: &mut RigidWorld, command: &Command) -> Result<Outcome, Error> {
        match *command {
            Command::Add(ref desc) => return self.add(rigid, desc).map(Outcome::Ragdoll),
            Command::Remove(ragdoll) => {
                for link in &self.all.remove(self.all.find(ragdoll)?).rig.links {
                    link.body(rigid).map(|body| body.id()).into_iter().try_for_each(|body| rigid.remove_body(body))?;
                }
            }
            Command::TakeOver { ragdoll, ref poses, ref before, seconds } => {
                let rig = &self.all[self.all.find(ragdoll)?].rig;
                rig.check(poses).and(rig.check(before))?;
                check::between("seconds", seconds, MIN_FADE, MAX_FADE)?;
                self.command(rigid, (ragdoll, Control::Limp), None, 0.0)?.rig.place(rigid, poses, before, seconds);
            }
            Command::GoLimp(ragdoll) => _ = self.command(rigid, (ragdoll, Control::Limp), None, 0.0)?,
            Command::Tense { ragdoll, strength, seconds } => {
                check::between("seconds", seconds, MIN_FADE, MAX_FADE)?;
                self.command(rigid, (ragdoll, Control::Tensed), None, strength)?.effort.tone = [seconds; 2];
            }
            Command::Drive { ragdoll, ref poses, strength } => {
                self.command(rigid, (ragdoll, Control::Driven), Some(poses), strength)?;
            }
            Command::Carry { ragdoll, ref poses, strength } => {
                self.command(rigid, (ragdoll, Control::Carried), Some(poses), strength)?;
            }
            Command::MoveTo { ragdoll, ref poses } => {
                self.command(rigid, (ragdoll, Control::Kinematic), Some(poses), 0.0)?;
            }
        }
        Ok(Outcome::Done)
    }

    fn removes(&self, rigid: &RigidWorld, command: &Command) -> Vec<BodyId> {
        let Command::Remove(ragdoll) = *command else { return Vec::new() };
        self.get(rigid, ragdoll).iter().flat_map(RagdollRef::bodies).collect()
    }

    fn follow(&mut self, rigid: &mut RigidWorld, notice: Notice) {
        if let Notice::BodyRemoved(body) = notice
            && let Some((id, _)) = self.of_body(body)
            && self.all[id.index()].rig.root(rigid).is_none()
        {
            self.all.remove(id.index());
        }
    }

    fn before_step(&mut self, rigid: &mut RigidWorld, _: &mut Crew<'_>) {
        for index in 0..self.all.index_bound() {
            if self.all.get(index).is_some_and(|ragdoll| ragdoll.is_due(rigid)) {
                self.all[index].relax(rigid);
            }
        }
    }

    fn after_step(&mut self, rigid: &mut RigidWorld, _: &mut Crew<'_>, _: &mut dyn FnMut(Infallible)) {
        self.all.indices().for_each(|index| self.mender.mend(&self.all[index].rig, rigid));
        self.come_to_rest(rigid);
    }
}

impl fmt::Debug for Ragdolls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ragdolls").field("count", &self.all.len()).finish_non_exhaustive()
    }
}
