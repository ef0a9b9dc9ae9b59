//! Pairs of colliders whose fat boxes overlap, and the contacts between them.

use crate::RigidWorld;
use crate::id::NONE;
use crate::list::{Link, List, end_node, linked};
use crate::solver::{Contact, Seat, Variant};
use heft3d_geometry::PairCache;
use heft3d_state::Record;

/// What a pair is for.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    /// Contacts. The second body is dynamic.
    #[default]
    Solid,
    /// The same, with events.
    Reported,
    /// Events alone. The first collider is the sensor.
    Sensing,
}

#[derive(Clone, Default, Record)]
#[history]
pub struct Pair {
    pub colliders: [u32; 2],
    pub bodies: [u32; 2],
    /// In each collider's list.
    pub links: [Link; 2],
    /// Empty unless they touch, or are about to.
    #[model]
    pub contacts: List,
    #[derived]
    pub role: Role,
    /// Whether a beginning has been reported, and no end.
    #[model]
    pub touching: bool,
    /// A [`PairCache`].
    pub cache: u64,
    /// The colliders cannot meet until their bodies' mileages add up to this.
    pub due: f64,
    /// Its index among the near pairs, or `NONE`.
    #[derived]
    pub near: u32,
}

linked!(Pair, links);

impl Pair {
    /// The collider at the other end from `collider`.
    pub fn other(&self, collider: u32) -> u32 {
        self.colliders[usize::from(self.colliders[0] == collider)]
    }
}

/// A near pair, with copies of what every step reads of it.
#[derive(Clone, Copy)]
pub struct Near {
    pub due: f64,
    pub bodies: [u32; 2],
    pub pair: u32,
}

/// Where a contact's numbers are.
#[derive(Clone, Default, Record)]
#[history]
pub struct ContactRecord {
    pub pair: u32,
    /// In its pair's list.
    pub link: Link,
    pub seat: Seat,
    /// Its index among the resting contacts, or `NONE` if it is in a group.
    pub resting: u32,
    /// The part or triangle of each collider, or `NONE`.
    pub parts: [u32; 2],
}

impl ContactRecord {
    pub fn part(&self, end: usize) -> Option<u32> {
        Some(self.parts[end]).filter(|&part| part != NONE)
    }
}

linked!(ContactRecord, link);

impl RigidWorld {
    /// A pair of these colliders that is in no list.
    pub(crate) fn new_pair(&self, colliders: [u32; 2]) -> Pair {
        let [a, b] = colliders.map(|collider| &self.colliders[collider]);
        let reported = [a, b].iter().any(|end| end.desc.report_contacts || end.desc.hit_threshold.is_some());
        let role = if a.desc.sensor {
            Role::Sensing
        } else if reported {
            Role::Reported
        } else {
            Role::Solid
        };
        let cache = PairCache::default().to_bits();
        Pair { colliders, bodies: [a.body, b.body], role, cache, near: NONE, ..Pair::default() }
    }

    pub(crate) fn link_pair(&mut self, colliders: [u32; 2]) -> u32 {
        let pair = self.pairs.insert(self.new_pair(colliders));
        for (end, collider) in colliders.into_iter().enumerate() {
            self.footprints[collider].pairs.push(&mut self.pairs, end_node(pair, end));
        }
        pair
    }

    pub(crate) fn add_pair(&mut self, colliders: [u32; 2]) {
        let pair = self.link_pair(colliders);
        let Pair { bodies, role, .. } = self.pairs[pair];
        // Something was put down beside a sleeper, and may be in its way.
        if role != Role::Sensing && bodies.iter().all(|&body| self.place(body).is_none()) && self.are_close(colliders) {
            self.wake_island(bodies[1]);
        }
        self.update_near(pair);
    }

    pub(crate) fn remove_pair(&mut self, pair: u32) {
        self.end_touch(pair);
        self.part(pair);
        self.set_near(pair, false);
        for (end, collider) in self.pairs[pair].colliders.into_iter().enumerate() {
            self.footprints[collider].pairs.remove(&mut self.pairs, end_node(pair, end));
        }
        self.pairs.remove(pair);
    }

    /// Removes a pair's contacts, and wakes what they held.
    pub(crate) fn part(&mut self, pair: u32) {
        while let Some(contact) = self.pairs[pair].contacts.first() {
            self.wake_ends(self.pairs[pair].bodies);
            self.remove_contact(contact);
        }
        self.update_near(pair);
    }

    /// Removes the contacts of a pair whose shapes have jumped, and wakes what they may now be in the way of.
    pub(crate) fn unsettle(&mut self, pair: u32) {
        if self.pairs[pair].role != Role::Sensing {
            self.wake_ends(self.pairs[pair].bodies);
        }
        self.learn(pair, PairCache::default().to_bits(), 0.0);
        self.part(pair);
    }

    #[inline]
    pub(crate) fn learn(&mut self, pair: u32, cache: u64, due: f64) {
        let pair = &mut self.pairs[pair];
        (pair.cache, pair.due) = (cache, due);
        self.near.get_mut(pair.near as usize).into_iter().for_each(|near| near.due = due);
    }

    /// Has the next step make a pair's contacts anew, from the impulses that they have.
    pub(crate) fn spoil(&mut self, pair: u32) {
        let Pair { contacts, bodies, role, colliders, .. } = self.pairs[pair];
        if contacts.len() > 0 || (role != Role::Sensing && self.are_close(colliders)) {
            self.wake_ends(bodies);
        }
        self.edit_contacts(pair, |contact| contact.terms.expire());
    }

    pub(crate) fn edit_contacts(&mut self, pair: u32, edit: impl Fn(&mut Contact<f32, 4>)) {
        let mut contacts = self.pairs[pair].contacts.walk();
        while let Some(index) = contacts.next(&self.contacts) {
            let mut contact = self.contact(index);
            edit(&mut contact);
            match self.contacts[index] {
                ContactRecord { resting: NONE, seat, .. } => {
                    self.write_contact(seat, self.group_of(self.pairs[pair].bodies[1]), &contact)
                }
                ContactRecord { resting, .. } => self.resting_contacts[resting] = contact,
            }
        }
    }

    /// Near pairs are those that the narrow phase must watch: one body is awake, and no contact speaks for them.
    ///
    /// Whatever may have changed that may also have changed whether they touch.
    pub(crate) fn update_near(&mut self, pair: u32) {
        let Pair { contacts, bodies, role, .. } = self.pairs[pair];
        if role != Role::Solid && self.watched.last() != Some(&pair) {
            self.watched.push(pair);
        }
        let waiting = role != Role::Sensing && contacts.len() == 0;
        self.set_near(pair, waiting && bodies.iter().any(|&body| self.place(body).is_some()));
    }

    fn set_near(&mut self, pair: u32, near: bool) {
        match (self.pairs[pair].near, near) {
            (NONE, true) => {
                self.pairs[pair].near = self.near.len() as u32;
                let Pair { due, bodies, .. } = self.pairs[pair];
                self.near.push(Near { due, bodies, pair });
            }
            (NONE, false) | (_, true) => {}
            (index, false) => {
                self.near.swap_remove(index as usize);
                if let Some(moved) = self.near.get(index as usize) {
                    self.pairs[moved.pair].near = index;
                }
                self.pairs[pair].near = NONE;
            }
        }
    }

    pub(crate) fn add_contact(&mut self, pair: u32, variant: Variant, value: &Contact<f32, 4>) -> u32 {
        let bodies = self.pairs[pair].bodies;
        self.join(bodies);
        if !self.is_dynamic(bodies[0]) {
            self.keep_pace(bodies[0], bodies[1]);
        }
        let seat = self.take_seat(bodies, variant);
        let contact =
            self.contacts.insert(ContactRecord { pair, seat, resting: NONE, link: Link::default(), parts: [NONE; 2] });
        self.pairs[pair].contacts.push(&mut self.contacts, contact);
        self.put_contact(contact, value);
        contact
    }

    /// A contact's numbers, awake or not.
    pub(crate) fn contact(&self, contact: u32) -> Contact<f32, 4> {
        match self.contacts[contact] {
            ContactRecord { resting: NONE, seat, pair, .. } => {
                self.read_contact(seat, self.group_of(self.pairs[pair].bodies[1]))
            }
            ContactRecord { resting, .. } => self.resting_contacts[resting],
        }
    }

    /// The contact must be awake.
    pub(crate) fn remove_contact(&mut self, contact: u32) {
        let ContactRecord { pair, seat, .. } = self.contacts[contact];
        let bodies = self.pairs[pair].bodies;
        self.take_contact(contact, self.group_of(bodies[1]));
        self.toggle_seat(bodies, seat);
        self.pairs[pair].contacts.remove(&mut self.contacts, contact);
        self.contacts.remove(contact);
        if self.pairs[pair].contacts.len() == 0 {
            self.note_cut(bodies);
        }
    }

    /// Calls `visit` with each pair that a body is in. It may remove that pair.
    pub(crate) fn each_pair_of(&mut self, body: u32, mut visit: impl FnMut(&mut Self, u32)) {
        self.each_collider_of(body, |world, collider| world.each_pair_on(collider, &mut visit));
    }

    /// The same for a collider.
    pub(crate) fn each_pair_on(&mut self, collider: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let mut ends = self.footprints[collider].pairs.walk();
        while let Some(end) = ends.next(&self.pairs) {
            visit(self, end / 2);
        }
    }

    /// Each pair that a body is in, and which end it is.
    pub(crate) fn pairs_of(&self, body: u32) -> impl Iterator<Item = (u32, usize)> {
        let colliders = self.bodies[body].colliders.iter(&self.colliders);
        colliders
            .flat_map(|collider| self.footprints[collider].pairs.iter(&self.pairs))
            .map(|end| (end / 2, end as usize % 2))
    }
}
