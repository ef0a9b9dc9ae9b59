//! Heat that hot things give to water.

use crate::{Volume, WaterId, Waters};
use heft3d_materials::{Conditions, Property};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use heft3d_sibling::internal::to_local;

/// Water's specific heat, boiling point and heat of vaporisation, for a liquid that has none of its own.
const USUAL: [f64; 3] = [4184.0, 373.15, 2.256e6];
/// What boils is drawn from within this of where it was heated, in metres.
const BOILING_RADIUS: f64 = 0.5;

#[doc(hidden)]
impl Waters {
    /// That of a liquid, in kelvin.
    pub fn boiling_point(liquid: &crate::Liquid) -> f64 {
        liquid.material().map_or(USUAL[1], |material| material.get(Property::BoilingPoint).unwrap_or(f64::MAX))
    }

    /// Warms all of a grid or a vessel evenly, and boils away what would pass its boiling point. A sea does not change.
    pub fn warm(&mut self, id: WaterId, point: &Vector, joules: f64) {
        let Ok(index) = self.stock.ids.find(id) else { return };
        let water = &mut self.stock.waters[index as usize];
        let Some(volume) = water.volume().filter(|&volume| volume > Volume::ZERO) else { return };
        let liquid = &water.setup.liquid;
        let (now, density) = (liquid.temperature(), liquid.density());
        let figure = |property, usual| {
            liquid.material().and_then(|it| it.at(property, &Conditions::at(now)).ok()).unwrap_or(usual)
        };
        let capacity = volume.cubic_metres() * density * figure(Property::SpecificHeat, USUAL[0]);
        let kelvin = (now + joules / capacity).within(1.0, Self::boiling_point(liquid).greater(now));
        let boiled = (joules - (kelvin - now) * capacity)
            / (density * figure(Property::HeatOfVaporisation, USUAL[2]).greater(1.0));
        let Some(warmed) = liquid.at(kelvin).ok().filter(|liquid| liquid.check().is_ok()) else { return };
        water.setup.liquid = warmed;
        if kelvin < now + joules / capacity {
            let point = to_local(&water.setup.pose, point);
            let taken = self.stock.take(index, &point, BOILING_RADIUS, Volume::new(boiled.greater(0.0)));
            self.stock.ledger.removed += taken;
        }
    }
}
