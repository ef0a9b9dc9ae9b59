//! Figures for particular pairs of materials, which no combine rule could give.

use crate::{Interface, MaterialId, Surface, pairing};
use heft3d_math::check::BadNumber;
use heft3d_math::lanes::Real;
use std::collections::BTreeMap;

/// What was measured of two materials.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Measured {
    /// Coulomb's coefficient while they slide.
    pub friction: f64,
    /// Coulomb's coefficient while they stick. It counts as no less than `friction`.
    pub static_friction: f64,
    /// The share of its speed that an impact gives back. Without one, the surfaces' own rule holds.
    pub restitution: Option<f64>,
}

impl Measured {
    /// This friction, sliding or sticking.
    pub fn new(friction: f64) -> Self {
        Self { friction, ..Self::default() }
    }

    /// Sets the coefficient while they stick.
    #[must_use]
    pub fn static_friction(self, static_friction: f64) -> Self {
        Self { static_friction, ..self }
    }

    /// Sets the restitution.
    #[must_use]
    pub fn restitution(self, restitution: f64) -> Self {
        Self { restitution: Some(restitution), ..self }
    }

    /// Refuses the first number that is out of range, by name.
    pub fn check(&self) -> Result<(), BadNumber> {
        let surface = Surface::default().friction(self.friction).static_friction(self.static_friction);
        surface.restitution(self.restitution.unwrap_or(0.0)).check()
    }

    pub(crate) fn overrule(self, ruled: Interface) -> Interface {
        Interface {
            friction: self.friction,
            static_friction: self.static_friction.greater(self.friction),
            restitution: self.restitution.unwrap_or(ruled.restitution),
            ..ruled
        }
    }
}

/// A table of pairs. The order within a pair does not matter.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeasuredPairs(BTreeMap<[MaterialId; 2], Measured>);

impl MeasuredPairs {
    /// Sets a pair's figures, or with `None`, forgets them.
    pub fn set(&mut self, [a, b]: [MaterialId; 2], measured: Option<Measured>) {
        match measured {
            Some(measured) => self.0.insert([a.min(b), a.max(b)], measured),
            None => self.0.remove(&[a.min(b), a.max(b)]),
        };
    }

    /// A pair's figures.
    pub fn get(&self, [a, b]: [MaterialId; 2]) -> Option<Measured> {
        self.0.get(&[a.min(b), a.max(b)]).copied()
    }

    /// Every pair, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = ([MaterialId; 2], Measured)> {
        self.0.iter().map(|(&pair, &measured)| (pair, measured))
    }

    /// [`Surface::meeting`], with what was measured in place of what the rules give.
    pub fn interface(&self, a: &Surface, b: &Surface) -> Interface {
        pairing::interface(self, [(a, None), (b, None)])
    }
}
