//! What the solver remembers, and how a world is written to it. Only the same simulation revision reads it, so these
//! types change with the solver.

use crate::body::Motion;
use crate::collider::FatBox;
use crate::id::NONE;
use crate::island::Island;
use crate::{JointRef, RigidWorld};
use heft3d_math::lanes::Numbers;
use heft3d_state::{Arena, Roster};
use serde::{Deserialize, Serialize};

/// The lists of bodies, colliders and joints are in the order of the model's.
#[derive(Serialize, Deserialize)]
pub struct History {
    pub bodies: Vec<BodyPast>,
    pub colliders: Vec<ColliderPast>,
    pub joints: Vec<JointPast>,
    pub pairs: Roster<PairPast>,
    pub contacts: Roster<ContactPast>,
    pub islands: Roster<IslandPast>,
    /// The contact that each slot holds.
    pub resting_contacts: Roster<u32>,
    /// The joint whose rows each slot holds.
    pub resting_rows: Roster<u32>,
    pub moved: Vec<u32>,
    pub unlinked: bool,
    pub untriaged: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct BodyPast {
    pub slack: f32,
    pub mileage: f64,
    pub still: f32,
}

#[derive(Serialize, Deserialize)]
pub struct ColliderPast {
    pub fat_box: [[f32; 3]; 2],
    /// Twice the index of each pair, plus one for its second end.
    pub pairs: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct JointPast {
    pub direct: bool,
    pub colour: u8,
    /// Its load if it is direct, and otherwise its memory or its rows.
    pub numbers: Vec<f32>,
}

#[derive(Serialize, Deserialize)]
pub struct PairPast {
    pub cache: u64,
    pub due: f64,
    pub contacts: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct ContactPast {
    pub is_point: bool,
    pub colour: u8,
    pub numbers: Vec<f32>,
    /// Empty if it has none.
    pub texture: Vec<f32>,
    /// One more than each, so that none is a zero.
    pub parts: [u32; 2],
}

#[derive(Serialize, Deserialize)]
pub struct IslandPast {
    pub bodies: Vec<u32>,
    pub cut: bool,
    pub examined: u64,
}

pub fn numbers(mut value: impl Numbers) -> Vec<f32> {
    let mut numbers = Vec::new();
    value.each_number(&mut |number| numbers.push(*number));
    numbers
}

/// The roster of `resting`, with the owner of each slot in place of its contents.
fn owners<T: Default, O: Default>(resting: &Arena<T>, owners: &Arena<O>, slot: fn(&O) -> u32) -> Roster<u32> {
    let mut of_slot = vec![NONE; resting.index_bound() as usize];
    for owner in owners.indices().filter(|&owner| slot(&owners[owner]) != NONE) {
        of_slot[slot(&owners[owner]) as usize] = owner;
    }
    resting.roster(|slot, _| of_slot[slot as usize])
}

impl History {
    pub fn of(world: &RigidWorld) -> Self {
        let body = |index: u32| {
            let &Motion { slack, mileage, still, .. } = world.motion(index);
            BodyPast { slack, mileage, still }
        };
        let collider = |index: u32| {
            let (FatBox(fat), pairs) = (world.footprints[index].fat, world.footprints[index].pairs);
            ColliderPast {
                fat_box: [fat.min.to_array(), fat.max.to_array()],
                pairs: pairs.iter(&world.pairs).collect(),
            }
        };
        let joint = |index: u32| {
            let joint = JointRef { world, index };
            let numbers = match joint.rows() {
                Some(rows) => numbers(rows),
                None if joint.is_direct() => numbers(joint.recall().load),
                None => numbers(joint.memory()),
            };
            JointPast { direct: joint.is_direct(), colour: world.joints[index].seat.colour, numbers }
        };
        Self {
            bodies: world.bodies.indices().map(body).collect(),
            colliders: world.colliders.indices().map(collider).collect(),
            joints: world.joints.indices().map(joint).collect(),
            pairs: world.pairs.roster(|_, pair| PairPast {
                cache: pair.cache,
                due: pair.due,
                contacts: pair.contacts.iter(&world.contacts).collect(),
            }),
            contacts: world.contacts.roster(|index, record| {
                let (contact, is_point) = (world.contact(index), record.seat.variant.is_point());
                let numbers = if is_point { numbers(contact.resized::<1>()) } else { numbers(contact) };
                let (texture, parts) = (
                    world.texture(index).map(self::numbers).unwrap_or_default(),
                    record.parts.map(|part| part.wrapping_add(1)),
                );
                ContactPast { is_point, colour: record.seat.colour, numbers, texture, parts }
            }),
            islands: world.islands.roster(|_, &Island { bodies, cut, examined }| IslandPast {
                bodies: bodies.iter(&world.bodies).collect(),
                cut,
                examined,
            }),
            resting_contacts: owners(&world.resting_contacts, &world.contacts, |contact| contact.resting),
            resting_rows: owners(&world.resting_rows, &world.joints, |joint| joint.resting_rows),
            moved: world.broad_phase.moved.clone(),
            unlinked: world.unlinked,
            untriaged: world.untriaged.clone(),
        }
    }
}
