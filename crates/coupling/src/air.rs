use crate::Wind;
use heft3d_math::check::{self, BadNumber};
use heft3d_state::Record;

/// The specific gas constant of dry air, in J/(kg K).
const GAS_CONSTANT: f64 = 287.05;

/// The gas that fills a world. The default is still, dry air at sea level and 15 °C.
#[derive(Clone, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Air {
    /// In kg/m³.
    pub density: f64,
    /// In kelvin.
    pub temperature: f64,
    /// In pascals.
    pub pressure: f64,
    /// How it moves.
    pub wind: Wind,
}

impl Default for Air {
    fn default() -> Self {
        Self::dry(288.15, 101_325.0)
    }
}

impl Air {
    /// Still, dry air at a temperature in kelvin and a pressure in pascals, with the density of an ideal gas.
    pub fn dry(temperature: f64, pressure: f64) -> Self {
        Self { density: pressure / (GAS_CONSTANT * temperature), temperature, pressure, wind: Wind::default() }
    }

    /// Sets the density in kg/m³, as for another gas.
    #[must_use]
    pub fn density(self, density: f64) -> Self {
        Self { density, ..self }
    }

    /// Sets the wind.
    #[must_use]
    pub fn wind(self, wind: Wind) -> Self {
        Self { wind, ..self }
    }

    /// Refuses the first number that is out of range, by name.
    pub fn check(&self) -> Result<(), BadNumber> {
        check::between("air temperature", self.temperature, 1.0, 1e5)?;
        check::between("air pressure", self.pressure, 0.0, 1e9)?;
        check::between("air density", self.density, 0.0, 1e5)?;
        self.wind.check()
    }

    /// The drag for each m/s, in kg/s, that stands in for ½ ρ `area` u² through a step of `seconds`.
    ///
    /// `area` is in m² and includes the drag coefficient, `mass` is in kg, and `speed` is the m/s that the body would
    /// reach through the air without drag. The answer is the drag at the speed that it does reach, so it is stable in
    /// any step and exact at terminal speed.
    pub fn drag(&self, area: f64, mass: f64, speed: f64, seconds: f64) -> f64 {
        let explicit = 0.5 * self.density * area * speed;
        2.0 * explicit / (1.0 + (1.0 + 4.0 * explicit * seconds / mass).sqrt())
    }
}
