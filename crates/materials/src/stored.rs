//! A material as version 1 of the save format has it. These types never change. Properties, families and phases go by
//! their names, so that adding one needs no new version.

use crate::error::require;
use crate::law::Form;
use crate::{
    Family, Law, Material, MaterialDesc, MaterialError, Measured, Pairing, Phase, Property, Provenance, Value,
};
use serde::{Deserialize, Serialize};

/// All of a material, so that a save does not depend on the catalogue.
#[derive(Serialize, Deserialize)]
pub struct MaterialV1 {
    name: String,
    about: String,
    family: String,
    phase: String,
    reference: Vec<(String, f64)>,
    values: Vec<ValueV1>,
    against: Vec<PairingV1>,
}

#[derive(Serialize, Deserialize)]
struct ValueV1 {
    property: String,
    law: LawV1,
    /// Whether the law is that of a resistivity, from which the value follows by Wiedemann and Franz.
    of_resistivity: bool,
    valid: Vec<(String, [f64; 2])>,
    provenance: ProvenanceV1,
    note: String,
}

#[derive(Serialize, Deserialize)]
enum LawV1 {
    Constant(f64),
    Table { quantity: String, points: Vec<[f64; 2]>, logarithmic: bool },
    Formula(String),
}

#[derive(Serialize, Deserialize)]
struct PairingV1 {
    other: String,
    friction: f64,
    static_friction: f64,
    restitution: Option<f64>,
    provenance: ProvenanceV1,
    note: String,
}

#[derive(Serialize, Deserialize)]
enum ProvenanceV1 {
    Source(String),
    Derived(String),
    Estimate,
}

impl From<&Material> for MaterialV1 {
    fn from(material: &Material) -> Self {
        let MaterialDesc { name, about, family, phase, reference, values, against } = material.desc().clone();
        let values = values.into_iter().map(|(property, Value { law, valid, provenance, note })| ValueV1 {
            property: property.name().into(),
            of_resistivity: matches!(law.0, Form::WiedemannFranz(_)),
            law: LawV1::from(&law),
            valid,
            provenance: provenance.into(),
            note,
        });
        let against = against.into_iter().map(|(other, Pairing { measured, provenance, note })| {
            let Measured { friction, static_friction, restitution } = measured;
            PairingV1 { other, friction, static_friction, restitution, provenance: provenance.into(), note }
        });
        Self {
            name,
            about,
            family: family.name().into(),
            phase: phase.name().into(),
            reference: reference.iter().map(|(quantity, number)| (quantity.into(), number)).collect(),
            values: values.collect(),
            against: against.collect(),
        }
    }
}

impl TryFrom<MaterialV1> for Material {
    type Error = MaterialError;

    fn try_from(stored: MaterialV1) -> Result<Self, MaterialError> {
        let MaterialV1 { name, about, family, phase, reference, values, against } = stored;
        let mut desc = MaterialDesc::new(name, known("family", Family::named, &family)?).about(about).phase(known(
            "phase",
            Phase::named,
            &phase,
        )?);
        desc.reference = reference.iter().fold(desc.reference, |all, (quantity, number)| all.with(quantity, *number));
        for ValueV1 { property, law, of_resistivity, valid, provenance, note } in values {
            let property = known("property", Property::named, &property)?;
            let law = Law::try_from(law)?;
            let law = if of_resistivity { Law(Form::WiedemannFranz(law.into())) } else { law };
            let value = Value { law, valid, provenance: provenance.into(), note };
            require!(desc.values.insert(property, value).is_none(), "{property} is given twice");
        }
        for PairingV1 { other, friction, static_friction, restitution, provenance, note } in against {
            let measured = Measured { friction, static_friction, restitution };
            let pairing = Pairing { measured, provenance: provenance.into(), note };
            require!(desc.against.insert(other, pairing).is_none(), "a pairing is given twice");
        }
        Self::new(desc)
    }
}

fn known<T>(kind: &'static str, named: fn(&str) -> Option<T>, name: &str) -> Result<T, MaterialError> {
    named(name).ok_or_else(|| MaterialError::unknown(kind, name, Vec::new()))
}

impl From<&Law> for LawV1 {
    fn from(law: &Law) -> Self {
        match &law.0 {
            Form::Constant(number) => Self::Constant(*number),
            Form::Table(table) => Self::Table {
                quantity: table.quantity.clone(),
                points: table.points.clone(),
                logarithmic: table.logarithmic,
            },
            Form::Formula(formula) => Self::Formula(formula.text.clone()),
            Form::WiedemannFranz(resistivity) => Self::from(&**resistivity),
        }
    }
}

impl TryFrom<LawV1> for Law {
    type Error = MaterialError;

    fn try_from(stored: LawV1) -> Result<Self, MaterialError> {
        match stored {
            LawV1::Constant(number) => Ok(number.into()),
            LawV1::Table { quantity, points, logarithmic: false } => Self::table(&quantity, &points),
            LawV1::Table { quantity, points, logarithmic: true } => Self::logarithmic_table(&quantity, &points),
            LawV1::Formula(text) => Self::formula(&text),
        }
    }
}

impl From<Provenance> for ProvenanceV1 {
    fn from(provenance: Provenance) -> Self {
        match provenance {
            Provenance::Source(text) => Self::Source(text.to_string()),
            Provenance::Derived(text) => Self::Derived(text.to_string()),
            Provenance::Estimate => Self::Estimate,
        }
    }
}

impl From<ProvenanceV1> for Provenance {
    fn from(stored: ProvenanceV1) -> Self {
        match stored {
            ProvenanceV1::Source(text) => Self::Source(text.into()),
            ProvenanceV1::Derived(text) => Self::Derived(text.into()),
            ProvenanceV1::Estimate => Self::Estimate,
        }
    }
}

/// A rule, as files have it.
#[derive(Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is the rule of the same name")]
pub enum CombineV1 {
    Usual,
    GeometricMean,
    Mean,
    Least,
    Product,
    Greatest,
}

macro_rules! both_ways {
    ($($from:ty => $to:ty),*) => {$(
        impl From<$from> for $to {
            fn from(rule: $from) -> Self {
                match rule {
                    <$from>::Usual => Self::Usual,
                    <$from>::GeometricMean => Self::GeometricMean,
                    <$from>::Mean => Self::Mean,
                    <$from>::Least => Self::Least,
                    <$from>::Product => Self::Product,
                    <$from>::Greatest => Self::Greatest,
                }
            }
        }
    )*};
}

both_ways!(crate::Combine => CombineV1, CombineV1 => crate::Combine);
