//! What can be known of a material.

use crate::Surface;
use crate::conditions::HOTTEST;
use crate::family::named;
use heft3d_math::check::{self, BadNumber};

named! {
    /// The part of physics that a [`Property`] belongs to.
    Group {
        /// Weight, stiffness, strength and contact.
        Mechanical = "mechanical",
        /// Flow.
        Fluid = "fluid",
        /// Heat, and changes of phase.
        Thermal = "thermal",
        /// Fire.
        Combustion = "combustion",
        /// Current and charge.
        Electrical = "electrical",
    }
}

/// Gives each property its name, group, unit and the bounds of what it can be.
macro_rules! properties {
    ($($(#[$doc:meta])* $variant:ident = $name:literal, $group:ident, $unit:literal, $bounds:expr;)*) => {
        named! {
            /// A quantity that describes a material.
            Property { $($(#[$doc])* $variant = $name,)* }
        }

        impl Property {
            /// The part of physics that it belongs to.
            pub fn group(self) -> Group {
                match self { $(Self::$variant => Group::$group,)* }
            }

            /// Its SI unit; empty for a ratio.
            pub fn unit(self) -> &'static str {
                match self { $(Self::$variant => $unit,)* }
            }

            pub(crate) fn check(self, number: f64) -> Result<f64, BadNumber> {
                let [low, high] = match self { $(Self::$variant => $bounds,)* };
                check::between(self.name(), number, low, high).map(|()| number)
            }
        }
    };
}

properties! {
    /// Mass for each volume. For a heap or a cloth, the voids count. In kg/m³.
    Density = "density", Mechanical, "kg/m³", [1e-9, 1e5];
    /// Stiffness in tension; for wood, along the grain. In Pa.
    YoungsModulus = "youngs_modulus", Mechanical, "Pa", [1.0, 1e14];
    /// How much it narrows as it is stretched.
    PoissonsRatio = "poissons_ratio", Mechanical, "", [-1.0, 0.5];
    /// The stress that pulls it apart; for wood, the modulus of rupture. In Pa.
    TensileStrength = "tensile_strength", Mechanical, "Pa", [0.0, 1e13];
    /// The stress that crushes it. In Pa.
    CompressiveStrength = "compressive_strength", Mechanical, "Pa", [0.0, 1e13];
    /// Coulomb's coefficient as it slides on itself.
    Friction = "friction", Mechanical, "", [0.0, Surface::MAX_FRICTION];
    /// Coulomb's coefficient as it sticks to itself.
    StaticFriction = "static_friction", Mechanical, "", [0.0, Surface::MAX_FRICTION];
    /// The share of its load that holds back a round body that rolls on it.
    RollingResistance = "rolling_resistance", Mechanical, "", [0.0, Surface::MAX_FRICTION];
    /// The share of its speed that it keeps in a blow of a few metres a second against something far stiffer.
    Restitution = "restitution", Mechanical, "", [0.0, 1.0];
    /// Dynamic viscosity. In Pa·s.
    Viscosity = "viscosity", Fluid, "Pa·s", [0.0, 1e30];
    /// Against air or its own vapour. In N/m.
    SurfaceTension = "surface_tension", Fluid, "N/m", [0.0, 1e2];
    /// The pressure at which it boils. In Pa.
    VapourPressure = "vapour_pressure", Fluid, "Pa", [0.0, 1e12];
    /// Of pressure waves in a fluid. In m/s.
    SpeedOfSound = "speed_of_sound", Fluid, "m/s", [1e-3, 1e6];
    /// The mass of a mole. In kg/mol.
    MolarMass = "molar_mass", Fluid, "kg/mol", [1e-4, 1e6];
    /// At constant pressure. In J/(kg·K).
    SpecificHeat = "specific_heat", Thermal, "J/(kg·K)", [1e-3, 1e7];
    /// Fourier's coefficient; for wood, across the grain. In W/(m·K).
    ThermalConductivity = "thermal_conductivity", Thermal, "W/(m·K)", [0.0, 1e7];
    /// Total, of the surface as it is commonly found.
    Emissivity = "emissivity", Thermal, "", [0.0, 1.0];
    /// Of a solid's length. In 1/K.
    ThermalExpansion = "thermal_expansion", Thermal, "1/K", [-1.0, 1.0];
    /// At one atmosphere. In K.
    MeltingPoint = "melting_point", Thermal, "K", [0.0, HOTTEST];
    /// At one atmosphere. In K.
    BoilingPoint = "boiling_point", Thermal, "K", [0.0, HOTTEST];
    /// What melting takes. In J/kg.
    HeatOfFusion = "heat_of_fusion", Thermal, "J/kg", [0.0, 1e10];
    /// What boiling takes, at the boiling point. In J/kg.
    HeatOfVaporisation = "heat_of_vaporisation", Thermal, "J/kg", [0.0, 1e10];
    /// That of a solid's surface when a pilot flame lights it. In K.
    IgnitionTemperature = "ignition_temperature", Combustion, "K", [0.0, HOTTEST];
    /// That at which it lights with no flame. In K.
    AutoignitionTemperature = "autoignition_temperature", Combustion, "K", [0.0, HOTTEST];
    /// That at which a liquid's vapour can be lit. In K.
    FlashPoint = "flash_point", Combustion, "K", [0.0, HOTTEST];
    /// The least radiation under which a pilot flame lights it. In W/m².
    CriticalHeatFlux = "critical_heat_flux", Combustion, "W/m²", [0.0, 1e9];
    /// The product kρc that fits its times to ignition. It belongs with the ignition temperature of the same source.
    /// In W²·s/(m⁴·K²).
    ThermalInertia = "thermal_inertia", Combustion, "W²·s/(m⁴·K²)", [0.0, 1e12];
    /// Net. For a solid it is what a real fire releases for each kilogram lost, and for a fluid that of complete
    /// burning. In J/kg.
    HeatOfCombustion = "heat_of_combustion", Combustion, "J/kg", [0.0, 1e10];
    /// The heat that a burning surface takes in for each kilogram lost, with warming and the losses through char. In
    /// J/kg.
    HeatOfGasification = "heat_of_gasification", Combustion, "J/kg", [0.0, 1e10];
    /// What its decomposition alone takes. In J/kg.
    HeatOfPyrolysis = "heat_of_pyrolysis", Combustion, "J/kg", [0.0, 1e10];
    /// The least flow of fuel that keeps a flame on it. In kg/(m²·s).
    CriticalMassFlux = "critical_mass_flux", Combustion, "kg/(m²·s)", [0.0, 1e3];
    /// The share of its mass that is left as char.
    CharYield = "char_yield", Combustion, "", [0.0, 1.0];
    /// The share of the mass burnt that becomes soot.
    SootYield = "soot_yield", Combustion, "", [0.0, 1.0];
    /// The share of its flame's heat that leaves as radiation.
    RadiantFraction = "radiant_fraction", Combustion, "", [0.0, 1.0];
    /// That of a very wide pool. In kg/(m²·s).
    PoolBurningRate = "pool_burning_rate", Combustion, "kg/(m²·s)", [0.0, 1e3];
    /// Babrauskas's kβ: a pool of diameter D burns at 1 − exp(−kβ D) of a wide one's rate. In 1/m.
    PoolExtinction = "pool_extinction", Combustion, "1/m", [0.0, 1e6];
    /// To direct current. In Ω·m.
    Resistivity = "resistivity", Electrical, "Ω·m", [1e-30, 1e30];
    /// At low frequency.
    RelativePermittivity = "relative_permittivity", Electrical, "", [1.0, 1e9];
}
