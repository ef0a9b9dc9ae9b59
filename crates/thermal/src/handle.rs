//! The calls by which users change heat.

use crate::{Command, Edit, Error, Outcome, SourceDesc, SourceId, Target, Thermal};
use heft3d_materials::Material;
use heft3d_math::Vector;
use heft3d_sibling::internal::Holds;
use std::fmt;

/// The heat of a body, a solid, a part, a cloth or a rope, to change.
///
/// Points are in the world. A call at a point acts on the nearest of its surface. Parts that cannot have a temperature are left
/// out, and it is an error if that leaves none.
pub struct HeatMut<'a> {
    world: &'a mut dyn Holds<Thermal>,
    target: Target,
}

impl fmt::Debug for HeatMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("HeatMut").field(&self.target).finish()
    }
}

impl<'a> HeatMut<'a> {
    #[doc(hidden)]
    pub fn new(world: &'a mut dyn Holds<Thermal>, target: Target) -> Self {
        Self { world, target }
    }

    fn send(&mut self, edit: Edit) -> Result<(), Error> {
        self.world.apply_held(Command::Edit(self.target, edit)).map(drop)
    }

    /// Makes all of it so many kelvin.
    pub fn set_temperature(&mut self, kelvin: f64) -> Result<(), Error> {
        self.send(Edit::SetTemperature(kelvin))
    }

    /// Makes it a reservoir that stays at so many kelvin, as a hotplate does. With `None`, lets it cool again.
    pub fn hold_temperature(&mut self, kelvin: impl Into<Option<f64>>) -> Result<(), Error> {
        self.send(Edit::HoldTemperature(kelvin.into()))
    }

    /// Spreads so many joules through its mass. Less than none cools it.
    pub fn add_heat(&mut self, joules: f64) -> Result<(), Error> {
        self.send(Edit::AddHeat(joules, None))
    }

    /// Puts so many joules into its surface round a point, at about 1 MJ/m². What would take that past 1,500 K is
    /// spread through the part.
    pub fn add_heat_at(&mut self, joules: f64, point: impl Into<Vector>) -> Result<(), Error> {
        self.send(Edit::AddHeat(joules, Some(point.into())))
    }

    /// Spreads so many kilograms of water over it. What is past half a kilogram on a square metre runs off.
    pub fn add_water(&mut self, mass: f64) -> Result<(), Error> {
        self.send(Edit::AddWater(mass, None))
    }

    /// Wets as much of the nearest part round a point as so many kilograms of water can cover.
    pub fn add_water_at(&mut self, mass: f64, point: impl Into<Vector>) -> Result<(), Error> {
        self.send(Edit::AddWater(mass, Some(point.into())))
    }

    /// Sets all of its surface alight. Whether it stays so depends on the fuel, and on what is round it.
    pub fn ignite(&mut self) -> Result<(), Error> {
        self.send(Edit::Ignite(None))
    }

    /// Lights a hand's breadth round a point.
    pub fn ignite_at(&mut self, point: impl Into<Vector>) -> Result<(), Error> {
        self.send(Edit::Ignite(Some(point.into())))
    }

    /// Puts out its flames, and cools it to the air. Its char stays.
    pub fn put_out(&mut self) -> Result<(), Error> {
        self.send(Edit::PutOut)
    }

    /// Gives a cloth or a rope a material, so that it can burn. It starts cold and whole, and keeps its own mass.
    pub fn make_of(&mut self, material: &Material) -> Result<(), Error> {
        self.world.apply_held(Command::MakeOf(self.target, material.clone())).map(drop)
    }

    /// Adds a source that it carries, whose position is in its own frame.
    pub fn carry(&mut self, source: SourceDesc) -> Result<SourceId, Error> {
        add_source(self.world, SourceDesc { on: Some(self.target), ..source })
    }
}

#[doc(hidden)]
pub fn add_source(world: &mut dyn Holds<Thermal>, desc: SourceDesc) -> Result<SourceId, Error> {
    match world.apply_held(Command::AddSource(desc))? {
        Outcome::Source(source) => Ok(source),
        _ => unreachable!("adding a source gives its id"),
    }
}

/// The calls of a world that [`Holds`] heat. It must have an `Error` in scope, and a method `hearth` that gives its host.
#[doc(hidden)]
#[macro_export]
macro_rules! thermal_calls {
    ($world:ty) => {
        impl $world {
            pub(crate) fn thermal(&self) -> &$crate::internal::Thermal {
                $crate::internal::Holds::<$crate::internal::Thermal>::held(self)
            }

            fn send_to_thermal(&mut self, command: $crate::Command) -> Result<$crate::Outcome, Error> {
                $crate::internal::Holds::<$crate::internal::Thermal>::apply_held(self, command).map_err(Into::into)
            }

            /// How heat is advanced.
            pub fn heat_settings(&self) -> $crate::HeatSettings {
                self.thermal().settings()
            }

            /// The flames, as heat last advanced.
            pub fn fires(&self) -> &[$crate::Fire] {
                self.thermal().fires()
            }

            /// The description of a source of heat, with the seconds that it has left.
            pub fn source(&self, source: $crate::SourceId) -> Result<$crate::SourceDesc, Error> {
                self.thermal().source(source).map_err(Into::into)
            }

            /// The id of every source of heat.
            pub fn sources(&self) -> impl Iterator<Item = $crate::SourceId> {
                self.thermal().sources()
            }

            /// The parts, cloths and ropes that are warm, or near something that is. No others cost any time.
            pub fn heat_awake(&self) -> impl ExactSizeIterator<Item = $crate::Target> {
                self.thermal().awake()
            }

            /// The heat in every part that is warm or has burnt, counted from 0 K.
            pub fn heat_held(&self) -> $crate::Heat {
                self.thermal().held()
            }

            /// Where the [heat that is held](Self::heat_held) came from.
            pub fn heat_budget(&self) -> $crate::Budget {
                self.thermal().budget()
            }

            /// Changes how heat is advanced.
            pub fn set_heat_settings(&mut self, settings: $crate::HeatSettings) -> Result<(), Error> {
                self.send_to_thermal($crate::Command::SetHeatSettings(settings)).map(drop)
            }

            /// How warm something is, and how it burns. What has no material is always at the temperature of the air.
            pub fn heat(&self, of: impl $crate::Heated<Self>) -> Result<$crate::Warmth, Error> {
                self.thermal().warmth(of.target(), &self.hearth()).map_err(Into::into)
            }

            /// The heat of something, to change.
            pub fn heat_mut(&mut self, of: impl $crate::Heated<Self>) -> Result<$crate::HeatMut<'_>, Error> {
                let target = of.target();
                $crate::internal::Thermal::check_target(target, &self.hearth()).map_err(Error::from)?;
                Ok($crate::HeatMut::new(self, target))
            }

            /// The temperature of something's surface where that is nearest to a point of the world, in kelvin.
            pub fn temperature_at(
                &self,
                of: impl $crate::Heated<Self>,
                point: impl Into<$crate::Vector>,
            ) -> Result<f64, Error> {
                self.thermal().temperature_at(of.target(), &point.into(), &self.hearth()).map_err(Into::into)
            }

            /// What flames and hot surfaces give to a cool surface at a point, if it faced each, in W/m².
            pub fn heat_flux_at(&self, point: impl Into<$crate::Vector>) -> Result<f64, Error> {
                self.thermal().flux_at(&point.into(), None, &self.hearth()).map_err(Into::into)
            }

            /// The [heat flux](Self::heat_flux_at) at a point inside something, such as a character's body, which does
            /// not shade it, in W/m².
            pub fn heat_flux_on(
                &self,
                of: impl $crate::Heated<Self>,
                point: impl Into<$crate::Vector>,
            ) -> Result<f64, Error> {
                self.thermal().flux_at(&point.into(), Some(of.target()), &self.hearth()).map_err(Into::into)
            }

            /// The surface of all that is warm or has burnt, for drawing.
            pub fn surface_patches(&self) -> Vec<$crate::SurfacePatch> {
                self.thermal().patches(&self.hearth())
            }

            /// Adds a source of heat: a burner, a held flame or a beam.
            pub fn add_source(&mut self, desc: $crate::SourceDesc) -> Result<$crate::SourceId, Error> {
                $crate::internal::add_source(self, desc).map_err(Into::into)
            }

            /// Moves or changes a source of heat.
            pub fn set_source(&mut self, source: $crate::SourceId, desc: $crate::SourceDesc) -> Result<(), Error> {
                self.send_to_thermal($crate::Command::SetSource(source, desc)).map(drop)
            }

            /// Removes a source of heat.
            pub fn remove_source(&mut self, source: $crate::SourceId) -> Result<(), Error> {
                self.send_to_thermal($crate::Command::RemoveSource(source)).map(drop)
            }
        }
    };
}
