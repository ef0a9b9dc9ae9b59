//! Pairs of colliders whose fat boxes overlap, and the contacts between them.

use crate::RigidWorld;
use crate::id::NONE;
use crate::list::{Link, List, end_node, linked};
use crate::solver::{Contact, Seat, Variant};
use heft3d_geometry::PairCache;
use heft3d_state::Record;

/// The second body is always dynamic.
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
    /// A [`PairCache`].
    pub cache: u64,
    /// Its index among the near pairs, or `NONE`.
    #[derived]
    pub near: u32,
}

linked!(Pair, links);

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
}

linked!(ContactRecord, link);

impl RigidWorld {
    pub(crate) fn add_pair(&mut self, colliders: [u32; 2]) {
        let bodies = colliders.map(|collider| self.colliders[collider].body);
        let cache = PairCache::default().to_bits();
        let pair = self.pairs.insert(Pair { colliders, bodies, cache, near: NONE, ..Pair::default() });
        for (end, collider) in colliders.into_iter().enumerate() {
            self.colliders[collider].pairs.push(&mut self.pairs, end_node(pair, end));
        }
        // Something was put down beside a sleeper, and may be in its way.
        if bodies.iter().all(|&body| self.bodies[body].place().is_none()) {
            self.wake_island(bodies[1]);
        }
        self.update_near(pair);
    }

    pub(crate) fn remove_pair(&mut self, pair: u32) {
        self.part(pair);
        self.set_near(pair, false);
        for (end, collider) in self.pairs[pair].colliders.into_iter().enumerate() {
            self.colliders[collider].pairs.remove(&mut self.pairs, end_node(pair, end));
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

    /// Near pairs are those that the narrow phase must watch: one body is awake, and no contact speaks for them.
    pub(crate) fn update_near(&mut self, pair: u32) {
        let Pair { contacts, bodies, .. } = self.pairs[pair];
        self.set_near(pair, contacts.len() == 0 && bodies.iter().any(|&body| self.bodies[body].place().is_some()));
    }

    fn set_near(&mut self, pair: u32, near: bool) {
        match (self.pairs[pair].near, near) {
            (NONE, true) => {
                self.pairs[pair].near = self.near.len() as u32;
                self.near.push(pair);
            }
            (NONE, false) | (_, true) => {}
            (index, false) => {
                self.near.swap_remove(index as usize);
                if let Some(&moved) = self.near.get(index as usize) {
                    self.pairs[moved].near = index;
                }
                self.pairs[pair].near = NONE;
            }
        }
    }

    pub(crate) fn add_contact(&mut self, pair: u32, variant: Variant, value: &Contact<f32, 4>) {
        let bodies = self.pairs[pair].bodies;
        self.join(bodies);
        if !self.is_dynamic(bodies[0]) {
            self.keep_pace(bodies[0], bodies[1]);
        }
        let seat = self.take_seat(bodies, variant);
        let contact = self.contacts.insert(ContactRecord { pair, seat, resting: NONE, link: Link::default() });
        self.pairs[pair].contacts.push(&mut self.contacts, contact);
        self.put_contact(contact, value);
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
        let mut colliders = self.bodies[body].colliders.walk();
        while let Some(collider) = colliders.next(&self.colliders) {
            let mut ends = self.colliders[collider].pairs.walk();
            while let Some(end) = ends.next(&self.pairs) {
                visit(self, end / 2);
            }
        }
    }
}
