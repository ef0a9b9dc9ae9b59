//! One liquid, to read and to change.

use crate::batch::Batch;
use crate::{Command, Edit, Emitter, Error, LiquidId, Liquids, Properties, Region, SurfaceMesh};
use heft3d_math::Vector;
use heft3d_sibling::internal::{Holds, is_cosmetic};
use std::fmt;

/// A liquid, to read. Its particles are in the order in which they were added.
#[derive(Clone, Copy)]
pub struct LiquidRef<'a> {
    pub(crate) id: LiquidId,
    pub(crate) batch: &'a Batch,
}

impl fmt::Debug for LiquidRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LiquidRef").field(&self.id).finish()
    }
}

impl<'a> LiquidRef<'a> {
    /// Its id.
    pub fn id(&self) -> LiquidId {
        self.id
    }

    /// Its name.
    pub fn name(&self) -> Option<&'a str> {
        self.batch.name.as_deref()
    }

    /// The distance between its particles at rest.
    pub fn spacing(&self) -> f64 {
        self.batch.spacing
    }

    /// What can be changed about it.
    pub fn properties(&self) -> &'a Properties {
        &self.batch.properties
    }

    /// Whether it is cosmetic.
    pub fn is_cosmetic(&self) -> bool {
        is_cosmetic(self.id)
    }

    /// Whether it sleeps.
    pub fn is_asleep(&self) -> bool {
        self.batch.asleep
    }

    /// The number of its particles.
    pub fn len(&self) -> usize {
        self.batch.positions.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.batch.positions.is_empty()
    }

    /// Its volume at rest, in m³.
    pub fn volume(&self) -> f64 {
        f64::from(self.batch.len()) * self.batch.share()
    }

    /// The centres of its particles, in the world.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vector> + use<'a> {
        self.batch.positions.iter().copied()
    }

    /// The velocities of its particles, in m/s.
    pub fn velocities(&self) -> impl ExactSizeIterator<Item = Vector> + use<'a> {
        self.batch.velocities.iter().map(|velocity| velocity.widen())
    }

    /// The lowest and the highest corner of the box round its particles' centres, if there are any.
    pub fn bounds(&self) -> Option<[Vector; 2]> {
        (!self.is_empty()).then_some(self.batch.extent.bounds)
    }

    /// The mean of its particles' centres, if there are any.
    pub fn centre_of_mass(&self) -> Option<Vector> {
        (!self.is_empty()).then_some(self.batch.extent.middle)
    }

    /// By what share its particles were denser than at rest, on average, in its last substep.
    pub fn compression(&self) -> f64 {
        self.batch.compression.into()
    }

    /// Its emitters.
    pub fn emitters(&self) -> impl ExactSizeIterator<Item = Emitter> + use<'a> {
        self.batch.nozzles.iter().map(|nozzle| nozzle.emitter)
    }

    /// Its drains.
    pub fn drains(&self) -> &'a [Region] {
        &self.batch.drains
    }

    /// A closed skin round its particles, for drawing. It is made anew for each call.
    pub fn surface(&self) -> SurfaceMesh {
        SurfaceMesh::around(&self.batch.positions, self.spacing())
    }
}

/// A liquid, to change. Each call is a command that is checked and journalled.
pub struct LiquidMut<'a> {
    world: &'a mut dyn Holds<Liquids>,
    id: LiquidId,
}

impl fmt::Debug for LiquidMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LiquidMut").field(&self.id).finish()
    }
}

impl<'a> LiquidMut<'a> {
    #[doc(hidden)]
    pub fn of(world: &'a mut dyn Holds<Liquids>, id: LiquidId) -> Result<Self, Error> {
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

    /// Fills a region at its rest density, with particles that have a velocity in m/s. The next step leaves out those
    /// that a collider or older liquid has no room for, so nothing bursts.
    pub fn fill(&mut self, region: Region, velocity: impl Into<Vector>) -> Result<(), Error> {
        self.edit(Edit::Fill(region, velocity.into()))
    }

    /// Removes the particles in a region.
    pub fn scoop(&mut self, region: Region) -> Result<(), Error> {
        self.edit(Edit::Scoop(region))
    }

    /// Adds a change, in m/s, to the velocity of the particles in a region.
    pub fn add_velocity(&mut self, region: Region, change: impl Into<Vector>) -> Result<(), Error> {
        self.edit(Edit::AddVelocity(region, change.into()))
    }

    /// Replaces its emitters. Each goes on from where the one at its place in the list was, so a hose can be aimed in every step.
    pub fn set_emitters(&mut self, emitters: impl IntoIterator<Item = Emitter>) -> Result<(), Error> {
        self.edit(Edit::SetEmitters(emitters.into_iter().collect()))
    }

    /// Replaces its drains. Each takes the particles that end a step inside it.
    pub fn set_drains(&mut self, drains: impl IntoIterator<Item = Region>) -> Result<(), Error> {
        self.edit(Edit::SetDrains(drains.into_iter().collect()))
    }

    /// Wakes it.
    pub fn wake(&mut self) -> Result<(), Error> {
        self.edit(Edit::Wake)
    }
}

/// Gives a world that holds [`Liquids`] its calls. `Error` must name that world's error.
#[doc(hidden)]
#[macro_export]
macro_rules! liquid_calls {
    ($world:ty) => {
        impl $world {
            pub(crate) fn held_liquids(&self) -> &$crate::internal::Liquids {
                $crate::internal::Holds::<$crate::internal::Liquids>::held(self)
            }

            /// Every particle liquid, the cosmetic ones last.
            pub fn liquids(&self) -> impl Iterator<Item = $crate::LiquidRef<'_>> {
                self.held_liquids().iter()
            }

            /// One particle liquid, to read.
            pub fn liquid(&self, liquid: $crate::LiquidId) -> Result<$crate::LiquidRef<'_>, Error> {
                self.held_liquids().get(liquid).map_err(Into::into)
            }

            /// One particle liquid, to change.
            pub fn liquid_mut(&mut self, liquid: $crate::LiquidId) -> Result<$crate::LiquidMut<'_>, Error> {
                $crate::LiquidMut::of(self, liquid).map_err(Into::into)
            }

            /// Adds a particle liquid.
            pub fn add_liquid(&mut self, desc: $crate::LiquidDesc) -> Result<$crate::LiquidId, Error> {
                let command = $crate::Command::Add(Box::new(desc));
                match $crate::internal::Holds::<$crate::internal::Liquids>::apply_held(self, command)? {
                    $crate::Outcome::Liquid(liquid) => Ok(liquid),
                    _ => unreachable!("adding one gives its id"),
                }
            }

            /// Removes a particle liquid, with its particles, emitters and drains.
            pub fn remove_liquid(&mut self, liquid: $crate::LiquidId) -> Result<(), Error> {
                $crate::internal::Holds::<$crate::internal::Liquids>::apply_held(
                    self,
                    $crate::Command::Remove(liquid),
                )?;
                Ok(())
            }
        }
    };
}
