//! What a property can depend on.

use heft3d_math::check::{self, BadNumber};
use std::collections::BTreeMap;

/// The names of temperature and pressure in laws.
pub const TEMPERATURE: &str = "T";
pub const PRESSURE: &str = "p";
/// In kelvin; far past any chemistry.
pub const HOTTEST: f64 = 1e6;
/// 20 °C, in kelvin.
const ROOM: f64 = 293.15;
/// In pascals.
const ATMOSPHERE: f64 = 101_325.0;

/// A temperature, a pressure and quantities of your own. What is left unset is taken from a material's
/// [reference conditions](crate::MaterialDesc::reference), and failing those is 20 °C and one atmosphere.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conditions {
    temperature: Option<f64>,
    pressure: Option<f64>,
    own: BTreeMap<String, f64>,
}

impl Conditions {
    /// This temperature, in kelvin.
    pub fn at(kelvin: f64) -> Self {
        Self { temperature: Some(kelvin), ..Self::default() }
    }

    /// Sets a quantity: `T` in kelvin, `p` in pascals, or one of your own. A law that does not use it ignores it.
    #[must_use]
    pub fn with(mut self, quantity: &str, number: f64) -> Self {
        match quantity {
            TEMPERATURE => self.temperature = Some(number),
            PRESSURE => self.pressure = Some(number),
            _ => drop(self.own.insert(quantity.into(), number)),
        }
        self
    }

    /// A quantity, if it is set.
    pub fn get(&self, quantity: &str) -> Option<f64> {
        match quantity {
            TEMPERATURE => self.temperature,
            PRESSURE => self.pressure,
            _ => self.own.get(quantity).copied(),
        }
    }

    /// The quantities that are set: `T`, `p`, and then the others by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        let usual = [(TEMPERATURE, self.temperature), (PRESSURE, self.pressure)];
        let own = self.own.iter().map(|(name, &number)| (name.as_str(), number));
        usual.into_iter().filter_map(|(name, number)| Some((name, number?))).chain(own)
    }

    /// Refuses the first number that is out of range, such as a temperature below absolute zero.
    pub fn check(&self) -> Result<(), BadNumber> {
        self.iter().try_for_each(|(quantity, number)| check_quantity(quantity, number))
    }

    /// With a temperature and a pressure, if it lacked them.
    pub(crate) fn completed(self) -> Self {
        Self { temperature: self.temperature.or(Some(ROOM)), pressure: self.pressure.or(Some(ATMOSPHERE)), ..self }
    }
}

pub fn check_quantity(quantity: &str, number: f64) -> Result<(), BadNumber> {
    match quantity {
        TEMPERATURE => check::between("temperature in kelvin", number, 0.0, HOTTEST),
        PRESSURE => check::between("pressure in pascals", number, 0.0, 1e15),
        _ => check::between("a quantity", number, -1e100, 1e100),
    }
}
