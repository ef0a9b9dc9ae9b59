//! Checks a file's history and lays it over a world whose bodies are all at rest.
//!
//! The kernels are safe on any numbers, so only the structure is checked. The colours matter most: threads rely on them
//! never to write one body at once.

use super::history::{BodyPast, ColliderPast, ContactPast, History, IslandPast, JointPast, PairPast};
use super::{Fault, require};
use crate::RigidWorld;
use crate::id::NONE;
use crate::island::Island;
use crate::list::Link;
use crate::pair::{ContactRecord, Pair, Role};
use crate::solver::{Contact, OVERFLOW, Seat, Variant};
use heft3d_math::lanes::Numbers;
use heft3d_spatial::Aabb;
use heft3d_state::{Arena, Roster};
use std::collections::{BTreeMap, BTreeSet};

fn from_numbers<T: Numbers + Default>(numbers: &[f32]) -> Result<T, Fault> {
    let (mut value, mut count) = (T::default(), 0);
    value.each_number(&mut |number| {
        *number = numbers.get(count).copied().unwrap_or_default();
        count += 1;
    });
    require!(count == numbers.len(), "a constraint has {} numbers in place of {count}", numbers.len());
    Ok(value)
}

/// Each of an arena's indices with its part of the history.
fn paired<T: Default, P>(arena: &Arena<T>, pasts: Vec<P>) -> Result<Vec<(u32, P)>, Fault> {
    require!(pasts.len() == arena.len() as usize, "its history is of other objects than its model");
    Ok(arena.indices().zip(pasts).collect())
}

/// Moves what is at rest into the slots that it had when it was saved.
fn reslot<T: Default, O: Default>(
    resting: &mut Arena<T>,
    saved: Roster<u32>,
    owners: &mut Arena<O>,
    slot: fn(&mut O) -> &mut u32,
) -> Result<(), Fault> {
    let mut seen = BTreeSet::new();
    let moved = saved.into_arena(|index, owner| {
        let rests = owners.get(owner).is_some() && *slot(&mut owners[owner]) != NONE && seen.insert(owner);
        require!(rests, "constraint {owner} is listed as at rest twice, or is not");
        Ok::<_, Fault>(resting.remove(std::mem::replace(slot(&mut owners[owner]), index)))
    })?;
    require!(resting.is_empty(), "a constraint at rest is not listed as such");
    *resting = moved;
    Ok(())
}

impl RigidWorld {
    pub(super) fn recall(
        &mut self,
        history: History,
        awake: &BTreeSet<u32>,
        touches: &[[u32; 2]],
    ) -> Result<(), Fault> {
        let History {
            bodies,
            colliders,
            joints,
            pairs,
            contacts,
            islands,
            resting_contacts,
            resting_rows,
            moved,
            unlinked,
            untriaged,
        } = history;
        for (body, BodyPast { slack, mileage, still }) in paired(&self.bodies, bodies)? {
            self.edit_motion(body, |motion| (motion.slack, motion.mileage, motion.still) = (slack, mileage, still));
        }
        self.recall_islands(islands)?;
        self.recall_joints(joints)?;
        let lists = self.recall_pairs(pairs, colliders, touches)?;
        self.recall_contacts(contacts, lists)?;
        self.wake_as_saved(awake)?;
        reslot(&mut self.resting_contacts, resting_contacts, &mut self.contacts, |contact| &mut contact.resting)?;
        reslot(&mut self.resting_rows, resting_rows, &mut self.joints, |joint| &mut joint.resting_rows)?;
        (self.broad_phase.moved, self.unlinked, self.untriaged) = (moved, unlinked, untriaged);
        Ok(())
    }

    fn recall_islands(&mut self, islands: Roster<IslandPast>) -> Result<(), Fault> {
        let mut lists = Vec::new();
        self.islands = islands.into_arena(|island, IslandPast { bodies, cut, examined }| {
            require!(!bodies.is_empty() && examined <= self.steps, "island {island} is empty, or from the future");
            lists.push((island, bodies));
            Ok::<_, Fault>(Island { cut, examined, ..Island::default() })
        })?;
        for (island, bodies) in lists {
            let alone = bodies.len() == 1;
            for body in bodies {
                let free = self.bodies.get(body).is_some_and(|body| body.island == NONE);
                require!(
                    free && (self.is_dynamic(body) || (alone && self.can_move(body))),
                    "body {body} cannot be in island {island}"
                );
                self.enrol(body, island);
            }
        }
        for body in self.bodies.indices().filter(|&body| self.can_move(body)) {
            require!(self.bodies[body].island != NONE, "body {body} is in no island");
        }
        Ok(())
    }

    /// Has a constraint's bodies take its colour.
    fn recall_seat(&mut self, bodies: [u32; 2], variant: Variant, colour: u8) -> Result<Seat, Fault> {
        let seat = Seat { variant, colour, index: 0 };
        let [a, b] = bodies.map(|body| self.is_dynamic(body).then_some(body));
        let taken = a.into_iter().chain(b).any(|body| self.colours[body].holds(seat));
        require!(usize::from(colour) <= OVERFLOW && !taken, "a constraint cannot have colour {colour}");
        require!(
            a.zip(b).is_none_or(|(a, b)| self.bodies[a].island == self.bodies[b].island),
            "a constraint joins two islands"
        );
        self.toggle_seat(bodies, seat);
        Ok(seat)
    }

    fn recall_joints(&mut self, joints: Vec<JointPast>) -> Result<(), Fault> {
        for (joint, JointPast { direct, colour, numbers }) in paired(&self.joints, joints)? {
            let (own, bodies) = (self.joints[joint].variant(), self.joints[joint].bodies);
            let variant = if direct && own != Variant::Rows { Variant::Direct } else { own };
            self.joints[joint].convert(variant);
            self.joints[joint].seat = self.recall_seat(bodies, variant, colour)?;
            match variant {
                Variant::Rows => self.resting_rows[self.joints[joint].resting_rows] = from_numbers(&numbers)?,
                Variant::Direct => self.joints[joint].recall.load = from_numbers(&numbers)?,
                _ => self.joints[joint].resting = from_numbers(&numbers)?,
            }
        }
        Ok(())
    }

    /// Gives each pair with its list of contacts.
    fn recall_pairs(
        &mut self,
        pairs: Roster<PairPast>,
        colliders: Vec<ColliderPast>,
        touches: &[[u32; 2]],
    ) -> Result<Vec<(u32, Vec<u32>)>, Fault> {
        let mut lists = Vec::new();
        self.pairs = pairs.into_arena(|pair, PairPast { cache, due, contacts }| {
            lists.push((pair, contacts));
            Ok::<_, Fault>(Pair { colliders: [NONE; 2], cache, due, ..Pair::default() })
        })?;
        for (collider, ColliderPast { fat_box: [min, max], pairs }) in paired(&self.colliders, colliders)? {
            require!(min.iter().zip(&max).all(|(min, max)| min <= max), "collider {collider} has a box inside out");
            if self.is_in_play(collider) {
                self.plant_box(collider, Aabb { min: min.into(), max: max.into() });
            }
            for node in pairs {
                let (pair, end) = (node / 2, node as usize % 2);
                let free = self.pairs.get(pair).is_some_and(|pair| pair.colliders[end] == NONE);
                require!(free, "collider {collider} lists an end of pair {pair}, which is missing or another's");
                self.pairs[pair].colliders[end] = collider;
                self.footprints[collider].pairs.push(&mut self.pairs, node);
            }
        }
        let mut by_colliders = BTreeMap::new();
        for &(pair, _) in &lists {
            let Pair { colliders, links, cache, due, .. } = self.pairs[pair];
            self.check_pair(colliders)?;
            require!(by_colliders.insert(colliders, pair).is_none(), "pair {pair} repeats another");
            self.pairs[pair] = Pair { links, cache, due, ..self.new_pair(colliders) };
        }
        for touch @ [a, b] in touches {
            self.mark_touching(
                *by_colliders.get(touch).ok_or_else(|| format!("colliders {a} and {b} touch, but are no pair"))?,
            )?;
        }
        Ok(lists)
    }

    fn recall_contacts(&mut self, contacts: Roster<ContactPast>, lists: Vec<(u32, Vec<u32>)>) -> Result<(), Fault> {
        let mut textures = Vec::new();
        self.contacts = contacts.into_arena(|index, ContactPast { is_point, colour, numbers, texture, parts }| {
            let value: Contact<f32, 4> =
                if is_point { from_numbers::<Contact<f32, 1>>(&numbers)?.resized() } else { from_numbers(&numbers)? };
            if value.terms.texture != 0.0 {
                textures.push((index, from_numbers(&texture)?));
            }
            let seat = Seat { variant: if is_point { Variant::Point } else { Variant::Patch }, colour, index: 0 };
            Ok::<_, Fault>(ContactRecord {
                pair: NONE,
                link: Link::default(),
                seat,
                resting: self.resting_contacts.insert(value),
                parts: parts.map(|part| part.wrapping_sub(1)),
            })
        })?;
        textures.into_iter().for_each(|(contact, texture)| self.set_texture(contact, texture));
        for (pair, contacts) in lists {
            let Pair { bodies, role, .. } = self.pairs[pair];
            for contact in contacts {
                let free = self.contacts.get(contact).is_some_and(|contact| contact.pair == NONE);
                require!(free && role != Role::Sensing, "pair {pair} cannot have contact {contact}");
                let Seat { variant, colour, .. } = self.contacts[contact].seat;
                let variant =
                    Variant::contact(if variant == Variant::Point { 1 } else { 4 }, !self.can_move(bodies[0]));
                self.contacts[contact].seat = self.recall_seat(bodies, variant, colour)?;
                self.contacts[contact].pair = pair;
                self.pairs[pair].contacts.push(&mut self.contacts, contact);
            }
        }
        for contact in self.contacts.indices() {
            require!(self.contacts[contact].pair != NONE, "contact {contact} is in no pair");
        }
        Ok(())
    }
}
