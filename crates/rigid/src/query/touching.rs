//! What the last step found to be touching.

use crate::pair::{Pair, Role};
use crate::tuning::TOUCHING;
use crate::{BodyRef, ColliderId, ColliderRef, RigidWorld, Touch};
use heft3d_materials::MaterialId;
use heft3d_math::Vector;

/// A flat patch at which a body touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPatch {
    /// Who touches. The body that was asked is the second.
    pub touch: Touch,
    /// Its middle, in the world.
    pub point: Vector,
    /// Its unit normal, towards the body that was asked, in world axes.
    pub normal: Vector,
    /// The distance between the surfaces; negative in overlap.
    pub gap: f64,
    /// All that pushed them apart in the last step in which they were awake, in N s.
    pub impulse: f64,
    /// What each is made of there.
    pub materials: [MaterialId; 2],
}

impl RigidWorld {
    /// A contact as its second body has it, if it is more than foreseen.
    pub(crate) fn patch(&self, index: u32) -> Option<ContactPatch> {
        let (pair, contact) = (self.contacts[index].pair, self.contact(index));
        let (a, b) = (self.unless_fixed(self.pairs[pair].bodies[0]), self.motion(self.pairs[pair].bodies[1]));
        let gap = contact.gap(a, b);
        (contact.pressed > 0.0 || gap <= TOUCHING).then(|| ContactPatch {
            touch: self.touch(pair),
            point: contact.centre(a, b),
            normal: contact.site.normal.widen(),
            gap: gap.into(),
            impulse: contact.pressed.into(),
            materials: self.materials(index),
        })
    }
}

impl ContactPatch {
    fn reversed(mut self) -> Self {
        let Touch { colliders, bodies, collider_data, body_data } = &mut self.touch;
        colliders.reverse();
        bodies.reverse();
        collider_data.reverse();
        body_data.reverse();
        self.materials.reverse();
        Self { normal: -self.normal, ..self }
    }
}

impl<'a> BodyRef<'a> {
    /// Where it touches other bodies, as of the last step, asleep or awake. No collider need report its contacts.
    pub fn contacts(&self) -> impl Iterator<Item = ContactPatch> + use<'a> {
        let world = self.world;
        world.pairs_of(self.index).flat_map(move |(pair, end)| {
            let patches = world.pairs[pair].contacts.iter(&world.contacts).filter_map(|contact| world.patch(contact));
            patches.map(move |patch| if end == 1 { patch } else { patch.reversed() })
        })
    }

    /// The bodies that it was told not to collide with, in order of id.
    pub fn excluded(&self) -> impl Iterator<Item = crate::BodyId> + use<'a> {
        let world = self.world;
        world.bodies[self.index].excluded().iter().map(|&body| world.body_id(body))
    }
}

impl<'a> ColliderRef<'a> {
    /// What has entered this sensor and not left; or, if it is no sensor, the sensors that it is in.
    pub fn overlaps(&self) -> impl Iterator<Item = ColliderId> + use<'a> {
        let Self { world, index } = *self;
        let pairs = world.footprints[index].pairs.iter(&world.pairs).map(|end| &world.pairs[end / 2]);
        pairs
            .filter(|Pair { role, touching, .. }| *role == Role::Sensing && *touching)
            .map(move |pair| world.colliders.id(pair.other(index)))
    }
}
