//! All of a world's characters, and how commands change them.

use crate::character::{Character, Gait};
use crate::limits::{MAX_DISPLACEMENT, MAX_SPEED};
use crate::mover::Memory;
use crate::turn::Turn;
use crate::walk::Walker;
use crate::{CharacterDesc, CharacterId, CharacterRef, Command, Error, Event, Outcome};
use heft3d_math::lanes::Real;
use heft3d_math::{Vector, check};
use heft3d_rigid::internal::{Exposure, Notice, Owners, Rider};
use heft3d_rigid::{Blast, BodyDesc, BodyId, ColliderDesc, RigidWorld};
use heft3d_state::{Arena, Crew, State};
use std::fmt;

/// The characters of one world.
#[derive(Default, State)]
pub struct Characters {
    #[model]
    pub(crate) all: Arena<Character>,
    #[derived]
    pub(crate) owners: Owners,
    #[scratch]
    pub(crate) turns: Vec<Turn>,
    /// One for each thread.
    #[scratch]
    pub(crate) memories: Vec<Memory>,
}

impl Characters {
    /// A character, to read.
    pub fn get<'a>(&'a self, rigid: &'a RigidWorld, id: CharacterId) -> Result<CharacterRef<'a>, Error> {
        let own = &self.all[self.all.find(id)?];
        Ok(CharacterRef { id, own, body: rigid.body(own.body)?, rigid })
    }

    /// Every character, in order of id.
    pub fn all<'a>(&'a self, rigid: &'a RigidWorld) -> impl Iterator<Item = CharacterRef<'a>> {
        self.all.indices().filter_map(|index| self.get(rigid, self.all.id(index)).ok())
    }

    /// The character whose body this is.
    pub fn of_body(&self, body: BodyId) -> Option<CharacterId> {
        let index = self.owners.of(body)?;
        self.all.get(index).filter(|character| character.body == body).map(|_| self.all.id(index))
    }

    fn add(&mut self, rigid: &mut RigidWorld, desc: &CharacterDesc) -> Result<CharacterId, Error> {
        let &CharacterDesc { pose, physique, layers, mask, user_data, ref name } = desc;
        physique.check()?;
        let (shape, middle) = physique.shape(false);
        let mut body = BodyDesc::kinematic().pose(pose).user_data(user_data);
        body.name.clone_from(name);
        let body = rigid.add_body(body.collider(ColliderDesc::new(shape).at(middle).filter(layers, mask)))?;
        let mut character = Character { body, physique, ..Character::default() };
        rigid.body(body)?.colliders().for_each(|collider| character.collider = collider.id());
        let index = self.all.insert(character);
        self.owners.note(body, index);
        self.feel_for_ground(rigid, index);
        Ok(self.all.id(index))
    }

    /// Takes a character out of the list, and its weight off the ground.
    fn forget(&mut self, rigid: &mut RigidWorld, index: u32) {
        crate::shove::step_off(rigid, self.all.remove(index).gait.ground);
    }

    fn gait(&mut self, character: CharacterId) -> Result<&mut Gait, Error> {
        let index = self.all.find(character)?;
        Ok(&mut self.all[index].gait)
    }

    fn reshape(&mut self, rigid: &mut RigidWorld, index: u32, new: Character) -> Result<(), Error> {
        let (shape, middle) = new.physique.shape(new.crouching);
        if (shape.clone(), middle) != self.all[index].physique.shape(self.all[index].crouching) {
            rigid.edit_collider(new.collider, |desc| (desc.shape, desc.pose) = (shape, middle.into()))?;
        }
        self.all[index] = new;
        Ok(())
    }

    /// Asks something of a character as it stands, unless it is suspended.
    fn ask<T>(&mut self, rigid: &RigidWorld, index: u32, ask: impl FnOnce(&mut Walker<'_>) -> T) -> Option<T> {
        let pose = self.all[index].active_body(rigid)?.pose();
        let mut memory = self.memories.pop().unwrap_or_default();
        let answer = ask(&mut Walker::new(rigid, self, &self.all[index], pose, &mut memory));
        self.memories.push(memory);
        Some(answer)
    }

    fn feel_for_ground(&mut self, rigid: &mut RigidWorld, index: u32) {
        let found = self.ask(rigid, index, |walker| walker.ground_underfoot()).flatten();
        let (gait, body) = (self.all[index].gait, |ground: Option<crate::Contact>| ground.map(|ground| ground.body));
        // One that is on its way up has not landed.
        let found = found.filter(|(ground, _)| gait.ground.is_some() || gait.drift.dot(&ground.normal) <= 0.0);
        let (ground, foothold) = (found.map(|found| found.0), found.map_or(0.0, |found| found.1));
        if body(ground) != body(gait.ground) {
            crate::shove::step_off(rigid, gait.ground);
            self.all[index].gait.ground_velocity = Vector::zeros();
        }
        (self.all[index].gait.ground, self.all[index].gait.foothold) = (ground, foothold);
    }
}

impl Rider for Characters {
    const NAME: &'static str = "character";

    type Command = Command;
    type Outcome = Outcome;
    type Error = Error;
    type Event = Event;

    fn is_unused(&self) -> bool {
        self.all.index_bound() == 0
    }

    fn apply(&mut self, rigid: &mut RigidWorld, command: &Command) -> Result<Outcome, Error> {
        match *command {
            Command::Add(ref desc) => return self.add(rigid, desc).map(Outcome::Character),
            Command::Remove(character) => {
                let index = self.all.find(character)?;
                rigid.remove_body(self.all[index].body)?;
                self.forget(rigid, index);
            }
            Command::Walk { character, velocity } => {
                check::vector("velocity", &velocity, MAX_SPEED)?;
                self.gait(character)?.wish = velocity;
            }
            Command::MoveBy { character, displacement } => {
                let gait = self.gait(character)?;
                check::vector("displacement", &(gait.shift + displacement), MAX_DISPLACEMENT)?;
                gait.shift += displacement;
            }
            Command::Jump { character, speed } => {
                check::between("jump speed", speed, 0.0, MAX_SPEED)?;
                let buffer = self.all[self.all.find(character)?].physique.jump_buffer;
                self.gait(character)?.jump = Some([speed, buffer]);
            }
            Command::Launch { character, velocity } => {
                check::vector("velocity", &velocity, MAX_SPEED)?;
                self.gait(character)?.drift = velocity;
            }
            Command::Stop(character) => {
                let gait = self.gait(character)?;
                ([gait.wish, gait.shift, gait.stride, gait.drift], gait.jump) = Default::default();
            }
            Command::Crouch(character) => {
                let index = self.all.find(character)?;
                self.reshape(rigid, index, Character { crouching: true, ..self.all[index] })?;
            }
            Command::Stand(character) => {
                let index = self.all.find(character)?;
                if self.all[index].crouching && self.ask(rigid, index, |walker| walker.can_stand()) != Some(false) {
                    self.reshape(rigid, index, Character { crouching: false, ..self.all[index] })?;
                }
            }
            Command::SetPose { character, pose } => {
                let index = self.all.find(character)?;
                let body = rigid.body(self.all[index].body)?;
                if body.pose() != pose {
                    let body = body.id();
                    rigid.body_mut(body)?.set_pose(pose)?;
                    self.feel_for_ground(rigid, index);
                }
            }
            Command::SetPhysique { character, physique } => {
                physique.check()?;
                let index = self.all.find(character)?;
                self.reshape(rigid, index, Character { physique, ..self.all[index] })?;
            }
        }
        Ok(Outcome::Done)
    }

    fn removes(&self, _: &RigidWorld, command: &Command) -> Vec<BodyId> {
        let Command::Remove(character) = *command else { return Vec::new() };
        self.all.find(character).into_iter().map(|index| self.all[index].body).collect()
    }

    fn follow(&mut self, rigid: &mut RigidWorld, notice: Notice) {
        match notice {
            Notice::BodyRemoved(body) => self.of_body(body).into_iter().for_each(|id| self.forget(rigid, id.index())),
            Notice::ColliderRemoved(body, collider) => {
                let owner = self.of_body(body).filter(|id| self.all[id.index()].collider == collider);
                owner.into_iter().for_each(|id| self.forget(rigid, id.index()));
            }
            Notice::BodyPlaced(body) => {
                self.of_body(body).into_iter().for_each(|id| self.feel_for_ground(rigid, id.index()));
            }
            Notice::OriginShifted(origin) => {
                for index in self.all.indices().collect::<Vec<_>>() {
                    self.all[index].gait.contacts().for_each(|contact| contact.point -= origin);
                }
            }
            Notice::JointRemoved(_) => {}
        }
    }

    fn weather(&mut self, rigid: &mut RigidWorld, blast: &Blast) {
        let exposure = Exposure::new(rigid, blast);
        for collider in exposure.colliders() {
            if let Some(id) = self.of_body(collider.body()) {
                let Character { gait, physique, .. } = &mut self.all[id.index()];
                let drift = gait.drift + blast.allowed(exposure.impulse_on(collider) / physique.mass);
                gait.drift = drift.map(|part| part.within(-MAX_SPEED, MAX_SPEED));
            }
        }
    }

    fn before_step(&mut self, rigid: &mut RigidWorld, _: &mut Crew<'_>) {
        self.note_starts(rigid);
    }

    fn after_step(&mut self, rigid: &mut RigidWorld, crew: &mut Crew<'_>, report: &mut dyn FnMut(Event)) {
        self.take_turns(rigid, crew, report);
    }
}

impl fmt::Debug for Characters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Characters").field("count", &self.all.len()).finish_non_exhaustive()
    }
}
