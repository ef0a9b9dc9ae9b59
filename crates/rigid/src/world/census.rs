//! How much a world holds.

use super::RigidWorld;
use crate::body::Place;
use crate::collider::Footprint;
use crate::solver::{Colours, Group, Texture};
use heft3d_spatial::Node;
use heft3d_state::Arena;
use std::collections::BTreeMap;

/// How many of each thing a world holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Bodies of all kinds.
    pub bodies: usize,
    /// Bodies that are being simulated.
    pub awake_bodies: usize,
    /// Colliders.
    pub colliders: usize,
    /// Joints.
    pub joints: usize,
    /// Attractors, zones and laws.
    pub fields: usize,
    /// Pairs of colliders that are near each other.
    pub pairs: usize,
    /// Patches at which two colliders touch or are about to.
    pub contacts: usize,
    /// Sets of bodies that sleep and wake together.
    pub islands: usize,
}

/// About how many bytes a world's state takes. Its checkpoints, its journal and a step's working space are more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Memory {
    /// Bodies and islands.
    pub bodies: usize,
    /// Colliders and their trees.
    pub colliders: usize,
    /// Hulls, meshes, height fields and compounds, each counted once.
    pub shapes: usize,
    /// Joints.
    pub joints: usize,
    /// Pairs, and the contacts of sleepers.
    pub contacts: usize,
    /// All that is awake, as the solver holds it.
    pub solver: usize,
}

impl Memory {
    /// The bytes of all its parts together.
    pub fn total(&self) -> usize {
        self.bodies + self.colliders + self.shapes + self.joints + self.contacts + self.solver
    }
}

fn bytes<T: Default>(arena: &Arena<T>) -> usize {
    arena.index_bound() as usize * size_of::<T>()
}

impl RigidWorld {
    /// How many of each thing it holds.
    pub fn counts(&self) -> Counts {
        Counts {
            bodies: self.bodies.len() as usize,
            awake_bodies: self.groups.iter().map(Group::bodies).sum::<u32>() as usize,
            colliders: self.colliders.len() as usize,
            joints: self.joints.len() as usize,
            fields: self.fields.len() as usize,
            pairs: self.pairs.len() as usize,
            contacts: self.contacts.len() as usize,
            islands: self.islands.len() as usize,
        }
    }

    /// How much memory it takes. It visits every collider.
    pub fn memory(&self) -> Memory {
        let shapes = self.colliders.indices().map(|index| &self.colliders[index].desc.shape);
        let distinct: BTreeMap<_, _> = shapes.map(|shape| (shape.content_hash(), shape)).collect();
        Memory {
            bodies: bytes(&self.bodies)
                + bytes(&self.islands)
                + self.colours.len() as usize * size_of::<(Colours, Place)>(),
            colliders: bytes(&self.colliders)
                + self.footprints.len() as usize * (size_of::<Footprint>() + size_of::<Node>()),
            shapes: distinct.values().map(|shape| shape.shared_bytes()).sum(),
            joints: bytes(&self.joints) + bytes(&self.resting_rows),
            contacts: bytes(&self.pairs)
                + bytes(&self.contacts)
                + bytes(&self.resting_contacts)
                + self.textures.len() as usize * size_of::<Texture>(),
            solver: self.groups.iter().map(Group::bytes).sum(),
        }
    }
}
