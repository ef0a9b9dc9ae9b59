//! A checked material, which never changes and is shared.

use crate::law::Form;
use crate::{
    Conditions, Family, Law, MaterialDesc, MaterialError, MaterialId, Property, Provenance, Surface, Value, hash,
};
use std::fmt;
use std::sync::Arc;

/// What something is made of. It never changes, and a clone is a pointer to the same one.
///
/// ```
/// use heft3d_materials::{Conditions, Family, Law, Material, MaterialDesc, Property, Value};
///
/// let viscosity = Value::new(Law::formula("andrade(T, 1e-6, 4000)")?).valid("T", [280.0, 400.0]);
/// let desc = MaterialDesc::new("slime", Family::Liquid).with(Property::Density, 1100.0);
/// let slime = Material::new(desc.with(Property::Viscosity, viscosity))?;
/// assert_eq!(slime.get(Property::Density), Some(1100.0));
/// assert!(slime.at(Property::Viscosity, &Conditions::at(350.0))? < 0.1);
/// assert_eq!(slime.get(Property::SurfaceTension), None);
/// # Ok::<(), heft3d_materials::MaterialError>(())
/// ```
#[derive(Clone)]
pub struct Material(pub(crate) Arc<Checked>);

/// A description, and what is worked out from it once.
pub struct Checked {
    pub desc: MaterialDesc,
    /// That of a metal that was given only a resistivity.
    pub conductivity: Option<Value>,
    pub surface: Surface,
    pub youngs_modulus: Option<f64>,
    pub digest: u64,
    pub fingerprint: u64,
}

impl Material {
    /// Checks a description, and makes a material of it.
    pub fn new(desc: MaterialDesc) -> Result<Self, MaterialError> {
        let desc = desc.checked()?;
        let usual = |value: &Value| value.evaluate(&desc.reference, &desc.reference);
        let get = |property| desc.values.get(&property).map(usual);
        let conductivity = electronic_conductivity(&desc);
        conductivity.iter().try_for_each(|value| Property::ThermalConductivity.check(usual(value)).map(drop))?;

        let plain = Surface::of(hash::id(&desc.name));
        let sticking = get(Property::StaticFriction);
        let surface = plain
            .friction(get(Property::Friction).or(sticking).unwrap_or(plain.friction))
            .static_friction(sticking.unwrap_or(plain.static_friction))
            .rolling_resistance(get(Property::RollingResistance).unwrap_or(plain.rolling_resistance))
            .restitution(get(Property::Restitution).unwrap_or(plain.restitution));
        let ([digest, fingerprint], youngs_modulus) = (hash::of(&desc), get(Property::YoungsModulus));
        Ok(Self(Arc::new(Checked { desc, conductivity, surface, youngs_modulus, digest, fingerprint })))
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.0.desc.name
    }

    /// What events, hits and measured pairs call it. It depends on the name alone, and is the same in every release.
    pub fn id(&self) -> MaterialId {
        self.0.surface.material
    }

    /// What it was made from. Clone that to make a variant.
    pub fn desc(&self) -> &MaterialDesc {
        &self.0.desc
    }

    /// Its friction, rolling resistance and restitution. For those that are not known, it has a surface's defaults.
    pub fn surface(&self) -> Surface {
        self.0.surface
    }

    /// Its density under its reference conditions, in kg/m³, if that is known.
    pub fn density(&self) -> Option<f64> {
        self.get(Property::Density)
    }

    /// A property under its reference conditions, in the property's [unit](Property::unit), if it is known.
    pub fn get(&self, property: Property) -> Option<f64> {
        let reference = &self.0.desc.reference;
        self.value(property).map(|value| value.evaluate(reference, reference))
    }

    /// A property under these conditions, in its [unit](Property::unit). Outside its range of validity, it is as at the
    /// nearer end.
    ///
    /// It is an error if the property is not known, if the conditions are impossible, or if a formula gives what the
    /// property cannot be.
    pub fn at(&self, property: Property, conditions: &Conditions) -> Result<f64, MaterialError> {
        conditions.check()?;
        let absent = || MaterialError::Absent { material: self.name().into(), property };
        Ok(property.check(self.value(property).ok_or_else(absent)?.evaluate(conditions, &self.0.desc.reference))?)
    }

    /// A property's law, range and provenance, if it is known.
    pub fn value(&self, property: Property) -> Option<&Value> {
        match property {
            Property::ThermalConductivity if self.0.conductivity.is_some() => self.0.conductivity.as_ref(),
            _ => self.0.desc.values.get(&property),
        }
    }

    /// All that is known of it, in the order of [`Property::ALL`].
    pub fn values(&self) -> impl Iterator<Item = (Property, &Value)> {
        Property::ALL.iter().filter_map(|&property| Some((property, self.value(property)?)))
    }
}

/// The same electrons carry a metal's current and most of its heat.
fn electronic_conductivity(desc: &MaterialDesc) -> Option<Value> {
    if desc.family != Family::Metal || desc.values.contains_key(&Property::ThermalConductivity) {
        return None;
    }
    let resistivity = desc.values.get(&Property::Resistivity)?;
    let law = Law(Form::WiedemannFranz(resistivity.law.clone().into()));
    let provenance = Provenance::Derived("From its resistivity, by the law of Wiedemann and Franz".into());
    let value = Value { law, valid: resistivity.valid.clone(), provenance, note: String::new() };
    // A lone resistivity is that at the reference. It rises with temperature, so the conductivity does not.
    let lone = resistivity.law.is_constant().then(|| value.evaluate(&desc.reference, &desc.reference));
    Some(Value { law: lone.map_or(value.law, Law::from), ..value })
}

impl PartialEq for Material {
    fn eq(&self, other: &Self) -> bool {
        self.0.fingerprint == other.0.fingerprint
    }
}

impl Eq for Material {}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Material").field(&self.name()).finish()
    }
}
