//! Changes to many colliders of one body, for a rider that keeps its shapes up to date. Descriptions must be sound.
//!
//! None of them weighs the body, so each costs only what it touches. [`weigh_again`] must follow.

use super::ColliderDesc;
use crate::id::NONE;
use crate::tuning::CONTACT_MARGIN;
use crate::{BodyId, ColliderId, Mass, RigidWorld};
use heft3d_geometry::PairCache;
use heft3d_math::Vector;

/// Adds a collider.
pub fn graft(world: &mut RigidWorld, body: BodyId, desc: ColliderDesc) -> ColliderId {
    world.relink();
    let collider = world.insert_collider(body.index(), desc);
    world.insert_box(collider);
    world.colliders.id(collider)
}

/// Removes a collider.
pub fn prune(world: &mut RigidWorld, collider: ColliderId) {
    world.relink();
    world.delete_collider(collider.index());
}

/// Gives a compound other parts, whose union differs only within a box of its own frame. What is clear of that sleeps
/// on.
pub fn reform(world: &mut RigidWorld, collider: ColliderId, desc: ColliderDesc, [low, high]: &[Vector; 2]) {
    world.relink();
    let (own, room) = (collider.index(), f64::from(CONTACT_MARGIN));
    world.describe(own, desc);
    let frame = world.collider_pose(own);
    world.each_pair_on(own, |world, pair| {
        let other = world.pairs[pair].other(own);
        let [from, to] = world.colliders[other].desc.shape.bounds(&frame.inv_mul(&world.collider_pose(other)));
        if from.add_scalar(-room) <= *high && *low <= to.add_scalar(room) {
            world.unsettle(pair);
        } else {
            world.renumber(pair, own);
        }
    });
    world.each_pair_on(own, RigidWorld::review_pair);
    world.uproot_box(own);
    world.insert_box(own);
}

/// Gives a body a mass that has been checked, and brings it up to date with its colliders.
pub fn weigh_again(world: &mut RigidWorld, body: BodyId, mass: Mass) {
    world.bodies[body.index()].mass = mass;
    world.reshape(body.index());
    if world.can_move(body.index()) {
        world.refit(body.index());
    }
}

impl RigidWorld {
    /// Has a pair's contacts name the parts that are now under them, and be made anew when they are next awake.
    fn renumber(&mut self, pair: u32, collider: u32) {
        let (end, frame) = (usize::from(self.pairs[pair].colliders[1] == collider), self.collider_pose(collider));
        let mut contacts = self.pairs[pair].contacts.walk();
        while let Some(index) = contacts.next(&self.contacts) {
            let point = self.contact(index).on_surface(end, self.unless_fixed(self.pairs[pair].bodies[end]));
            let own = frame.rotation.inverse() * (point - frame.translation.vector);
            let nearest = self.colliders[collider].desc.shape.closest_point(&own, f64::INFINITY);
            self.contacts[index].parts[end] = nearest.and_then(|near| near.parts[0]).unwrap_or(NONE);
        }
        self.learn(pair, PairCache::default().to_bits(), 0.0);
        self.edit_contacts(pair, |contact| contact.terms.expire());
    }
}
