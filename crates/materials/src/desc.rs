//! What a material is made from.

use crate::error::require;
use crate::formula::is_quantity;
use crate::{Conditions, Family, MaterialError, Pairing, Phase, Property, Provenance, Value};
use heft3d_math::check;
use std::collections::BTreeMap;

/// Of a material or a quantity, in bytes.
pub const LONGEST_NAME: usize = 64;
/// Of a description, a source or a note, in bytes.
const LONGEST_TEXT: usize = 1024;
/// With temperature and pressure.
const MOST_QUANTITIES: usize = 16;
const MOST_PAIRINGS: usize = 256;

/// All that is said of a material. [`Material::new`](crate::Material::new) checks it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MaterialDesc {
    /// Up to 64 bytes. A material keeps it with ASCII letters in lower case, and hyphens for spaces and underscores.
    pub name: String,
    /// What it is, in a line.
    pub about: String,
    /// The shelf that it is on.
    pub family: Family,
    /// The default is solid, unless the family is that of liquids or gases.
    pub phase: Phase,
    /// The conditions in which it is usually met. They must set each quantity of your own that its laws use.
    pub reference: Conditions,
    /// What is known of it.
    pub values: BTreeMap<Property, Value>,
    /// How it meets particular materials, by their names.
    pub against: BTreeMap<String, Pairing>,
}

impl MaterialDesc {
    /// A material of which nothing is known.
    pub fn new(name: impl Into<String>, family: Family) -> Self {
        Self {
            name: name.into(),
            about: String::new(),
            family,
            phase: family.usual_phase(),
            reference: Conditions::default(),
            values: BTreeMap::new(),
            against: BTreeMap::new(),
        }
    }

    /// Sets the name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets the description.
    #[must_use]
    pub fn about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    /// Sets the phase.
    #[must_use]
    pub fn phase(self, phase: Phase) -> Self {
        Self { phase, ..self }
    }

    /// Sets the reference conditions.
    #[must_use]
    pub fn reference(self, reference: Conditions) -> Self {
        Self { reference, ..self }
    }

    /// Sets a property, in its [unit](Property::unit).
    #[must_use]
    pub fn with(mut self, property: Property, value: impl Into<Value>) -> Self {
        self.values.insert(property, value.into());
        self
    }

    /// Sets how it meets the material of this name.
    #[must_use]
    pub fn against(mut self, other: &str, pairing: impl Into<Pairing>) -> Self {
        self.against.insert(canonical(other), pairing.into());
        self
    }

    /// As a material keeps it: with its names in their one spelling, and its reference complete.
    pub(crate) fn checked(self) -> Result<Self, MaterialError> {
        check::between("number of pairings", self.against.len() as f64, 0.0, MOST_PAIRINGS as f64)?;
        let mut against = BTreeMap::new();
        for (other, pairing) in self.against {
            pairing.measured.check()?;
            check_texts(&pairing.provenance, &pairing.note)?;
            require!(against.insert(checked_name(&other)?, pairing).is_none(), "{other:?} is paired twice");
        }
        check_text("description", &self.about)?;
        let reference = self.reference.completed();
        check_reference(&reference)?;
        for (&property, value) in &self.values {
            value.check(property, &reference)?;
            check_texts(&value.provenance, &value.note)?;
        }
        Ok(Self { name: checked_name(&self.name)?, reference, against, ..self })
    }
}

/// The one spelling of a name, in which `Stainless steel` is `stainless-steel`.
pub fn canonical(name: &str) -> String {
    name.trim_ascii().to_ascii_lowercase().replace([' ', '_'], "-")
}

fn checked_name(name: &str) -> Result<String, MaterialError> {
    let name = canonical(name);
    check::between("length of a material's name", name.len() as f64, 1.0, LONGEST_NAME as f64)?;
    require!(!name.contains(char::is_control), "the name {name:?} has a control character");
    Ok(name)
}

pub fn check_reference(reference: &Conditions) -> Result<(), MaterialError> {
    check::between("number of quantities", reference.iter().count() as f64, 0.0, MOST_QUANTITIES as f64)?;
    for (name, _) in reference.iter() {
        check::between("length of a quantity's name", name.len() as f64, 1.0, LONGEST_NAME as f64)?;
        require!(is_quantity(name), "{name:?} cannot name a quantity: use ASCII letters, digits and '_', and not pi");
    }
    Ok(reference.check()?)
}

fn check_texts(provenance: &Provenance, note: &str) -> Result<(), MaterialError> {
    if let Provenance::Source(text) | Provenance::Derived(text) = provenance {
        require!(!text.trim().is_empty(), "a source or a derivation must say something");
        check_text("source", text)?;
    }
    check_text("note", note)
}

fn check_text(kind: &str, text: &str) -> Result<(), MaterialError> {
    require!(text.len() <= LONGEST_TEXT, "a {kind} may have {LONGEST_TEXT} bytes at most, but has {}", text.len());
    Ok(())
}
