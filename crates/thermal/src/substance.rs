//! A material's figures as heat uses them, with the usual ones for those that it lacks.

use crate::limits::KELVIN;
use crate::tuning::{CHAR_CONDUCTIVITY, CHAR_SHRINKAGE, CRACKED_DEPTH, GLOWING};
use heft3d_materials::{Conditions, Family, Material, MaterialError, Phase, Property};
use heft3d_math::lanes::Real;
use heft3d_math::portable::exp;

/// Specific heat and conductivity are straight lines through their values at these temperatures.
const ROOM: f64 = 293.15;
const HOT: f64 = 600.0;
/// Plant matter that is lighter than this is a bed of stalks or flakes, in kg/m³.
const DENSEST_BED: f64 = 150.0;
/// A flame stays on a surface that releases this, in W/m², if its own firepoint is not known.
const FIREPOINT_POWER: f64 = 40e3;

/// What decomposing takes, in J/kg, if that is not known. It is wood's, with its moisture.
const USUAL_PYROLYSIS: f64 = 1.57e6;

/// How it turns to gas.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fuel {
    /// That at which it decomposes or boils, in K.
    pub temperature: f64,
    /// What that takes, in J/kg.
    pub latent_heat: f64,
    /// Of the gas, in J/kg. It is zero for steam.
    pub heat_of_combustion: f64,
    /// In kg/(m² s).
    pub firepoint: f64,
    pub char_yield: f64,
    pub soot_yield: f64,
    pub radiant_fraction: f64,
    /// That of a liquid.
    pub flash_point: f64,
    /// What touches it lights its gas from this temperature up.
    pub autoignition: f64,
    /// A wide pool's burning rate, and Babrauskas's kβ.
    pool: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Substance {
    pub density: f64,
    pub emissivity: f64,
    pub is_liquid: bool,
    /// Whether it is loose stalks, which flames pass between and no crust closes over.
    pub is_bed: bool,
    pub fuel: Option<Fuel>,
    /// At 0 K, and its rise for each kelvin.
    capacity: [f64; 2],
    /// At room temperature, and its rise for each kelvin up to `HOT`.
    conductivity: [f64; 2],
}

const NEEDED: [Property; 3] = [Property::Density, Property::SpecificHeat, Property::ThermalConductivity];

impl Substance {
    pub fn check(material: &Material) -> Result<(), MaterialError> {
        NEEDED.iter().try_for_each(|&property| material.at(property, &material.desc().reference).map(drop))
    }

    /// Whether things that are made of it have a temperature.
    pub fn is_known(material: &Material) -> bool {
        material.desc().phase != Phase::Gas && NEEDED.iter().all(|&property| material.value(property).is_some())
    }

    pub fn of(material: &Material) -> Option<Self> {
        let desc = Some(material.desc()).filter(|_| Self::is_known(material))?;
        let ends = |property| {
            let usual = material.get(property)?;
            Some([ROOM, HOT].map(|kelvin| material.at(property, &Conditions::at(kelvin)).unwrap_or(usual)))
        };
        let (density, [room, hot]) = (material.density()?, ends(Property::SpecificHeat)?);
        let rise = ((hot - room) / (HOT - ROOM)).within(0.0, 0.9 * room / ROOM);
        let [cool, warm] = ends(Property::ThermalConductivity)?.map(|it| it.greater(1e-9));
        // A measured kρc is the mean on the way to ignition, and overrules what the laws say of hot material.
        let measured = |inertia: f64| (4.0 * inertia / (density * (room + hot)) - cool).within(0.5 * cool, 10.0 * cool);
        let warm = material.get(Property::ThermalInertia).map_or(warm, measured);
        let mut substance = Self {
            density,
            emissivity: material.get(Property::Emissivity).unwrap_or(0.9),
            is_liquid: desc.phase == Phase::Liquid,
            is_bed: desc.family == Family::Organic && density < DENSEST_BED,
            fuel: None,
            capacity: [room - rise * ROOM, rise],
            conductivity: [cool, (warm - cool) / (HOT - ROOM)],
        };
        substance.fuel = substance.fuel_of(material);
        Some(substance)
    }

    fn fuel_of(&self, material: &Material) -> Option<Fuel> {
        let get = |property| material.get(property);
        let (burns, flash_point) =
            (get(Property::HeatOfCombustion).filter(|&heat| heat > 0.0), get(Property::FlashPoint));
        let (temperature, latent_heat) = if self.is_liquid {
            (get(Property::BoilingPoint), get(Property::HeatOfVaporisation))
        } else {
            (burns.and(get(Property::IgnitionTemperature)), get(Property::HeatOfPyrolysis))
        };
        // Waxes and oils burn when they are well over their flash points.
        let temperature =
            temperature.or(burns.and(flash_point).map(|kelvin| kelvin + 100.0))?.within(KELVIN[0], KELVIN[1]);
        let char_yield = get(Property::CharYield).filter(|_| !self.is_liquid).unwrap_or(0.0).lesser(0.95);
        // The heat of gasification of what chars includes the losses through the char, which the columns work out.
        let whole = get(Property::HeatOfGasification).filter(|_| char_yield < 0.05);
        let rest = whole.map(|whole| (whole - self.enthalpy(temperature) + self.enthalpy(ROOM)).greater(0.3 * whole));
        let usual = if self.is_liquid { 3.5e5 } else { USUAL_PYROLYSIS };
        let heat_of_combustion = burns.unwrap_or(0.0);
        Some(Fuel {
            temperature,
            latent_heat: latent_heat.or(rest).unwrap_or(usual).greater(1e4),
            heat_of_combustion,
            firepoint: get(Property::CriticalMassFlux)
                .unwrap_or(FIREPOINT_POWER / heat_of_combustion.greater(1.0))
                .greater(1e-5),
            char_yield,
            soot_yield: get(Property::SootYield).unwrap_or(0.015),
            radiant_fraction: get(Property::RadiantFraction).unwrap_or(0.3),
            flash_point: flash_point.unwrap_or(temperature - 80.0),
            autoignition: get(Property::AutoignitionTemperature).unwrap_or(GLOWING),
            pool: get(Property::PoolBurningRate).zip(get(Property::PoolExtinction)).map(Into::into),
        })
    }

    /// Its fuel, if that can burn.
    pub fn flammable(&self) -> Option<&Fuel> {
        self.fuel.as_ref().filter(|fuel| fuel.heat_of_combustion > 0.0)
    }

    /// In J/(kg K).
    #[inline]
    pub fn capacity(&self, kelvin: f64) -> f64 {
        self.capacity[0] + self.capacity[1] * kelvin
    }

    /// In J/kg, from 0 K.
    #[inline]
    pub fn enthalpy(&self, kelvin: f64) -> f64 {
        (self.capacity[0] + 0.5 * self.capacity[1] * kelvin) * kelvin
    }

    /// The reverse, within the limits.
    #[inline]
    pub fn temperature(&self, enthalpy: f64) -> f64 {
        let ([base, rise], enthalpy) = (self.capacity, enthalpy.greater(0.0));
        (2.0 * enthalpy / (base + (base * base + 2.0 * rise * enthalpy).sqrt())).within(KELVIN[0], KELVIN[1])
    }

    /// Where it ends if it takes the heat that its present capacity would need to go from `from` to `to`.
    #[inline]
    pub fn warmed(&self, from: f64, to: f64) -> f64 {
        if self.capacity[1] == 0.0 {
            return to.within(KELVIN[0], KELVIN[1]);
        }
        self.temperature(self.enthalpy(from) + self.capacity(from) * (to - from))
    }

    /// In W/(m K).
    #[inline]
    pub fn conductivity(&self, kelvin: f64) -> f64 {
        self.conductivity[0] + self.conductivity[1] * (kelvin.within(ROOM, HOT) - ROOM)
    }

    /// The depth of so many kg/m² of its char.
    #[inline]
    pub fn char_depth(&self, char: f64) -> f64 {
        self.fuel
            .as_ref()
            .filter(|_| char > 0.0)
            .map_or(0.0, |fuel| CHAR_SHRINKAGE * char / (self.density * fuel.char_yield.greater(1e-3)))
    }

    /// The resistance of so many kg/m² of its char, in m² K/W.
    #[inline]
    pub fn char_resistance(&self, char: f64) -> f64 {
        let depth = if self.is_bed { 0.0 } else { self.char_depth(char) };
        // A trace of char, as plastics leave, makes no crust.
        let firmness = self.fuel.as_ref().map_or(0.0, |fuel| (10.0 * fuel.char_yield).lesser(1.0));
        firmness * firmness * depth / (CHAR_CONDUCTIVITY * (self.density / 500.0) * (1.0 + depth / CRACKED_DEPTH))
    }

    /// In m²/s.
    pub fn diffusivity(&self) -> f64 {
        self.conductivity[0] / (self.density * self.capacity(ROOM))
    }

    /// The net flux into a burning pool of it, in W/m²: by Babrauskas's figures if it has them, or else by the correlation
    /// of Ditch, de Ris and others (2013), in which no flame is taken to be cleaner than a soot yield of 0.001.
    pub fn pool_flux(&self, fuel: &Fuel, diameter: f64) -> f64 {
        const CONVECTED: f64 = 12.5e3;
        let gasification = fuel.latent_heat + (self.enthalpy(fuel.temperature) - self.enthalpy(ROOM)).greater(0.0);
        if let Some([rate, extinction]) = fuel.pool {
            return (gasification * rate * (1.0 - exp(-extinction * diameter))).greater(CONVECTED);
        }
        let depth = 4.0 / 3.0 * gasification * 1e-6 * diameter;
        CONVECTED + 68.3e3 * fuel.soot_yield.greater(1e-3).sqrt().sqrt() * (1.0 - exp(-depth * depth.sqrt()))
    }
}
