//! What two materials make of each other.

use crate::{Interface, Material, Measured, MeasuredPairs, Provenance, Surface};
use heft3d_math::lanes::Real;

/// What a material says of meeting one other. [`Measured`] figures convert to an estimate.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pairing {
    /// The figures.
    pub measured: Measured,
    /// Where they come from.
    pub provenance: Provenance,
    /// The row in the source, or the state of the surfaces.
    pub note: String,
}

impl From<Measured> for Pairing {
    fn from(measured: Measured) -> Self {
        Self { measured, provenance: Provenance::Estimate, note: String::new() }
    }
}

impl Material {
    /// What either says of meeting the other. If both speak, it is the one whose name sorts first.
    pub fn pairing<'a>(&'a self, other: &'a Self) -> Option<&'a Pairing> {
        let order = |material: &'a Self| (material.name(), material.0.digest);
        let [first, second] = if order(self) <= order(other) { [self, other] } else { [other, self] };
        first.desc().against.get(second.name()).or_else(|| second.desc().against.get(first.name()))
    }

    /// How it meets another. Friction is their [pairing](Self::pairing)'s, or else the geometric mean of their own.
    /// Restitution is nearer to that of the softer. Their order does not matter.
    pub fn meeting(&self, other: &Self) -> Interface {
        interface(&MeasuredPairs::default(), [(&self.0.surface, Some(self)), (&other.0.surface, Some(other))])
    }
}

/// A surface, and the material that it names if that is at hand.
pub type Side<'a> = (&'a Surface, Option<&'a Material>);

/// A world's own pairs come first, then what was changed by hand in either surface, and then what the materials say.
#[inline]
pub fn interface(pairs: &MeasuredPairs, sides: [Side<'_>; 2]) -> Interface {
    let [(a, _), (b, _)] = sides;
    let ruled = match sides {
        [(_, Some(first)), (_, Some(second))] => refine([a, b], [first, second]),
        _ => a.meeting(b),
    };
    pairs.get([a.material, b.material]).map_or(ruled, |measured| measured.overrule(ruled))
}

fn refine([a, b]: [&Surface; 2], materials @ [first, second]: [&Material; 2]) -> Interface {
    let grip = |surface: &Surface| (surface.friction, surface.static_friction, surface.friction_rule);
    let bounce = |surface: &Surface| (surface.restitution, surface.loss_factor, surface.restitution_rule);
    let (own, measured) = (materials.map(|each| &each.0.surface), first.pairing(second).map(|each| each.measured));
    let mut met = a.meeting(b);
    if let Some(measured) = measured.filter(|_| [a, b].map(grip) == own.map(grip)) {
        met = Measured { restitution: None, ..measured }.overrule(met);
    }
    if [a, b].map(bounce) == own.map(bounce) {
        met.restitution = measured.and_then(|each| each.restitution).unwrap_or_else(|| shared_restitution(materials));
    }
    met
}

/// Two springs in series store a blow's energy in proportion to their compliance, and each gives back e² of its share.
/// If either's stiffness is not known, they share alike.
fn shared_restitution(materials: [&Material; 2]) -> f64 {
    let [a, b] = materials.map(|material| material.0.surface.restitution);
    let (stiff_a, stiff_b) = materials[0].0.youngs_modulus.zip(materials[1].0.youngs_modulus).unwrap_or((1.0, 1.0));
    ((a * a * stiff_b + b * b * stiff_a) / (stiff_a + stiff_b)).sqrt().within(a.lesser(b), a.greater(b))
}
