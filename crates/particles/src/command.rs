use crate::{Emitter, Particle, ParticlesDesc, ParticlesId, Properties};
use heft3d_math::Vector;
use heft3d_sibling::internal::is_cosmetic;

/// A change to particles, as a value. Every method that changes them sends such a command.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "bursts and goals are sent in every step, and must not allocate")]
pub enum Command {
    /// [`ParticleWorld::add_particles`](crate::ParticleWorld::add_particles).
    Add(Box<ParticlesDesc>),
    /// [`ParticleWorld::remove_particles`](crate::ParticleWorld::remove_particles).
    Remove(ParticlesId),
    /// A method of [`ParticlesMut`](crate::ParticlesMut).
    Edit(ParticlesId, Edit),
}

/// A change to one set.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the method of `ParticlesMut` of the same name")]
pub enum Edit {
    SetProperties(Properties),
    SetEmitters(Vec<Emitter>),
    Spawn(Vec<Particle>),
    Burst(Emitter, u32),
    RemoveWithin(Vector, f64),
    SetGoal(Option<Vector>),
}

/// What a [`Command`] gives back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It made nothing.
    Done,
    /// It made this set.
    Particles(ParticlesId),
}

impl Command {
    /// Whether it concerns only a cosmetic set, and so is not journalled.
    pub fn is_cosmetic(&self) -> bool {
        match self {
            Self::Add(desc) => desc.cosmetic,
            Self::Remove(id) | Self::Edit(id, _) => is_cosmetic(*id),
        }
    }
}
