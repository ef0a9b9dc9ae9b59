use heft3d_materials::internal::digest;
use heft3d_materials::{Conditions, Material, MaterialError, Property};
use heft3d_math::check::{self, BadNumber};
use heft3d_state::Record;

/// A density, a viscosity and a surface tension, which follow a temperature if they come from a material's laws.
///
/// The default is fresh water at 20 °C.
#[derive(Clone, Debug, PartialEq, Record)]
#[model]
pub struct Liquid {
    pub(crate) density: f64,
    pub(crate) viscosity: f64,
    pub(crate) surface_tension: f64,
    pub(crate) temperature: f64,
    #[derived]
    pub(crate) material: Option<Material>,
    /// The material's digest.
    pub(crate) laws: u64,
}

impl Default for Liquid {
    fn default() -> Self {
        Self::new(998.2, 1.002e-3, 0.0728)
    }
}

impl Liquid {
    /// A liquid that is the same at any temperature, from figures in kg/m³, Pa s and N/m. They are checked where it is
    /// used.
    pub fn new(density: f64, viscosity: f64, surface_tension: f64) -> Self {
        Self { density, viscosity, surface_tension, temperature: 293.15, material: None, laws: 0 }
    }

    /// A material at its reference temperature. It must have all three properties.
    pub fn of(material: &Material) -> Result<Self, MaterialError> {
        let blank = Self { material: Some(material.clone()), laws: digest(material), ..Self::default() };
        blank.at(material.desc().reference.get("T").unwrap_or(blank.temperature))
    }

    /// The same liquid at another temperature, in kelvin. It neither freezes nor boils.
    pub fn at(&self, temperature: f64) -> Result<Self, MaterialError> {
        let (mut liquid, conditions) = (Self { temperature, ..self.clone() }, Conditions::at(temperature));
        conditions.check()?;
        if let Some(material) = &self.material {
            liquid.density = material.at(Property::Density, &conditions)?;
            liquid.viscosity = material.at(Property::Viscosity, &conditions)?;
            liquid.surface_tension = material.at(Property::SurfaceTension, &conditions)?;
        }
        Ok(liquid)
    }

    /// The density, in kg/m³.
    pub fn density(&self) -> f64 {
        self.density
    }

    /// The dynamic viscosity, in Pa s.
    pub fn viscosity(&self) -> f64 {
        self.viscosity
    }

    /// The viscosity over the density, in m²/s.
    pub fn kinematic_viscosity(&self) -> f64 {
        self.viscosity / self.density
    }

    /// The surface tension, in N/m.
    pub fn surface_tension(&self) -> f64 {
        self.surface_tension
    }

    /// The temperature, in kelvin.
    pub fn temperature(&self) -> f64 {
        self.temperature
    }

    /// The material whose laws it follows, if it has one.
    pub fn material(&self) -> Option<&Material> {
        self.material.as_ref()
    }

    /// Refuses the first figure that is out of range, by name.
    pub fn check(&self) -> Result<(), BadNumber> {
        check::between("liquid density", self.density, 1.0, 1e5)?;
        check::between("liquid viscosity", self.viscosity, 0.0, 1e9)?;
        check::between("surface tension", self.surface_tension, 0.0, 100.0)?;
        Conditions::at(self.temperature).check()
    }
}
