//! One set of particles, to read and to change.

use crate::swarm::Swarm;
use crate::{Command, Edit, Emitter, Error, Particle, ParticlesId, Properties, Swarms};
use heft3d_math::{Rotation, Vector};
use heft3d_sibling::internal::{Holds, is_cosmetic};
use std::fmt;

/// A set of particles, to read. All its slices are in one order, in which the last takes the place of one that dies.
#[derive(Clone, Copy)]
pub struct ParticlesRef<'a> {
    pub(crate) id: ParticlesId,
    pub(crate) swarm: &'a Swarm,
}

impl fmt::Debug for ParticlesRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ParticlesRef").field(&self.id).finish()
    }
}

impl<'a> ParticlesRef<'a> {
    /// Its id.
    pub fn id(&self) -> ParticlesId {
        self.id
    }

    /// Its name.
    pub fn name(&self) -> Option<&'a str> {
        self.swarm.name.as_deref()
    }

    /// How its particles behave.
    pub fn properties(&self) -> &'a Properties {
        &self.swarm.properties
    }

    /// Its emitters.
    pub fn emitters(&self) -> impl ExactSizeIterator<Item = Emitter> + use<'a> {
        self.swarm.spouts.iter().map(|spout| spout.emitter)
    }

    /// Whether it is cosmetic.
    pub fn is_cosmetic(&self) -> bool {
        is_cosmetic(self.id)
    }

    /// Whether it sleeps.
    pub fn is_asleep(&self) -> bool {
        self.swarm.asleep
    }

    /// The number of its particles.
    pub fn len(&self) -> usize {
        self.swarm.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The point of the world that [`offsets`](Self::offsets) are from. It follows the particles, in jumps.
    pub fn origin(&self) -> Vector {
        self.swarm.origin
    }

    /// The x, the y and the z of each particle, from the set's [`origin`](Self::origin).
    pub fn offsets(&self) -> [&'a [f32]; 3] {
        self.swarm.offsets.each_ref().map(Vec::as_slice)
    }

    /// The x, the y and the z of each particle's velocity, in m/s.
    pub fn velocity_arrays(&self) -> [&'a [f32]; 3] {
        self.swarm.velocities.each_ref().map(Vec::as_slice)
    }

    /// The radius of each particle.
    pub fn radii(&self) -> &'a [f32] {
        &self.swarm.radii
    }

    /// The seconds of life that each was born with.
    pub fn lifetimes(&self) -> &'a [f32] {
        &self.swarm.lifetimes
    }

    /// The seconds of life that each has left.
    pub fn lives_left(&self) -> &'a [f32] {
        &self.swarm.lives_left
    }

    /// The number that each was given at birth, counting from zero, by which it can be followed or coloured.
    pub fn serials(&self) -> &'a [u32] {
        &self.swarm.serials
    }

    /// Where each is in the world.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vector> + use<'a> {
        let swarm = self.swarm;
        (0..swarm.len()).map(|index| swarm.origin + swarm.offset(index).widen())
    }

    /// The velocity of each, in m/s.
    pub fn velocities(&self) -> impl ExactSizeIterator<Item = Vector> + use<'a> {
        let [x, y, z] = self.velocity_arrays();
        (0..x.len()).map(|index| Vector::new(x[index].into(), y[index].into(), z[index].into()))
    }

    /// The orientation of each piece of debris. Other kinds have none.
    pub fn rotations(&self) -> impl ExactSizeIterator<Item = Rotation> + use<'a> {
        self.swarm.balls.iter().map(|ball| ball.turn.widen())
    }

    /// The angular velocity of each piece of debris, in rad/s. Other kinds have none.
    pub fn spins(&self) -> impl ExactSizeIterator<Item = Vector> + use<'a> {
        self.swarm.balls.iter().map(|ball| ball.spin.widen())
    }
}

/// A set of particles, to change.
pub struct ParticlesMut<'a> {
    world: &'a mut dyn Holds<Swarms>,
    id: ParticlesId,
}

impl fmt::Debug for ParticlesMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ParticlesMut").field(&self.id).finish()
    }
}

impl<'a> ParticlesMut<'a> {
    #[doc(hidden)]
    pub fn of(world: &'a mut dyn Holds<Swarms>, id: ParticlesId) -> Result<Self, Error> {
        world.held().get(id)?;
        Ok(Self { world, id })
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        self.world.apply_held(Command::Edit(self.id, edit)).map(drop)
    }

    /// Replaces its properties.
    pub fn set_properties(&mut self, properties: Properties) -> Result<(), Error> {
        self.edit(Edit::SetProperties(properties))
    }

    /// Changes some of its properties.
    pub fn edit_properties(&mut self, edit: impl FnOnce(&mut Properties)) -> Result<(), Error> {
        let mut properties = self.world.held().get(self.id)?.properties().clone();
        edit(&mut properties);
        self.set_properties(properties)
    }

    /// Replaces its emitters. Each goes on from the fraction of a particle that the one in its place had made.
    pub fn set_emitters(&mut self, emitters: impl IntoIterator<Item = Emitter>) -> Result<(), Error> {
        self.edit(Edit::SetEmitters(emitters.into_iter().take(crate::limits::MAX_EMITTERS + 1).collect()))
    }

    /// Adds these particles.
    pub fn spawn(&mut self, particles: impl IntoIterator<Item = Particle>) -> Result<(), Error> {
        let most = self.world.held().get(self.id)?.properties().most();
        self.edit(Edit::Spawn(particles.into_iter().take(most as usize + 1).collect()))
    }

    /// Adds `count` of an emitter's particles at once.
    pub fn burst(&mut self, emitter: Emitter, count: u32) -> Result<(), Error> {
        self.edit(Edit::Burst(emitter, count))
    }

    /// Removes the particles whose centres are in a ball. Its radius may be infinite.
    pub fn remove_within(&mut self, centre: impl Into<Vector>, radius: f64) -> Result<(), Error> {
        self.edit(Edit::RemoveWithin(centre.into(), radius))
    }

    /// Sets where a flock makes for, if anywhere.
    pub fn set_goal(&mut self, goal: Option<Vector>) -> Result<(), Error> {
        self.edit(Edit::SetGoal(goal))
    }
}

/// Gives a world that [`Holds`] particles the calls for them. An `Error` that converts from this crate's must be in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! particle_calls {
    ($world:ty) => {
        impl $world {
            /// A set of particles, to read.
            pub fn particles(&self, particles: $crate::ParticlesId) -> Result<$crate::ParticlesRef<'_>, Error> {
                $crate::internal::Holds::<$crate::internal::Swarms>::held(self).get(particles).map_err(Into::into)
            }

            /// Every set of particles, the cosmetic ones last.
            pub fn all_particles(&self) -> impl Iterator<Item = $crate::ParticlesRef<'_>> {
                $crate::internal::Holds::<$crate::internal::Swarms>::held(self).iter()
            }

            /// A set of particles, to change.
            pub fn particles_mut(&mut self, particles: $crate::ParticlesId) -> Result<$crate::ParticlesMut<'_>, Error> {
                $crate::ParticlesMut::of(self, particles).map_err(Into::into)
            }

            /// Adds a set of particles: loose ones, debris or a flock.
            pub fn add_particles(&mut self, desc: $crate::ParticlesDesc) -> Result<$crate::ParticlesId, Error> {
                let command = $crate::Command::Add(Box::new(desc));
                match $crate::internal::Holds::<$crate::internal::Swarms>::apply_held(self, command)? {
                    $crate::Outcome::Particles(id) => Ok(id),
                    _ => unreachable!("adding one gives its id"),
                }
            }

            /// Removes a set of particles, with its emitters.
            pub fn remove_particles(&mut self, particles: $crate::ParticlesId) -> Result<(), Error> {
                $crate::internal::Holds::<$crate::internal::Swarms>::apply_held(
                    self,
                    $crate::Command::Remove(particles),
                )?;
                Ok(())
            }
        }
    };
}
