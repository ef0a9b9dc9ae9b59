use crate::{Combine, MaterialId};
use heft3d_math::check::{self, BadNumber};

/// How something grips, bounces and gives.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// What it is made of.
    pub material: MaterialId,
    /// Coulomb's coefficient while it slides. The default is 0.5.
    pub friction: f64,
    /// Coulomb's coefficient while it sticks. It counts as no less than `friction`, so the default, 0, makes them
    /// equal.
    pub static_friction: f64,
    /// The share of its load that holds a round body back as it rolls. A contact has the greater of its two.
    pub rolling_resistance: f64,
    /// The share of its speed that an impact gives back. The default is 0.
    pub restitution: f64,
    /// The material's own damping, tan δ. The greater of a contact's two limits its restitution.
    pub loss_factor: f64,
    /// The slowest impact that bounces, in m/s, in place of the world's. A contact has the greater of its two.
    pub bounce_threshold: Option<f64>,
    /// How far a ball sinks into it under its own weight on Earth, in metres. A contact has the sum of its two.
    pub softness: f64,
    /// How its friction combines with another's. The default is the geometric mean.
    pub friction_rule: Combine,
    /// How its restitution combines with another's. The default is the greater.
    pub restitution_rule: Combine,
}

impl Default for Surface {
    fn default() -> Self {
        Self::of(MaterialId::NONE)
    }
}

impl Surface {
    /// The highest coefficient of friction or rolling resistance.
    pub const MAX_FRICTION: f64 = 1e3;
    /// The greatest softness, in metres.
    pub const MAX_SOFTNESS: f64 = 1e3;

    /// The default surface, naming this material.
    pub const fn of(material: MaterialId) -> Self {
        Self {
            material,
            friction: 0.5,
            static_friction: 0.0,
            rolling_resistance: 0.0,
            restitution: 0.0,
            loss_factor: 0.0,
            bounce_threshold: None,
            softness: 0.0,
            friction_rule: Combine::Usual,
            restitution_rule: Combine::Usual,
        }
    }

    /// Sets the friction coefficient.
    #[must_use]
    pub fn friction(self, friction: f64) -> Self {
        Self { friction, ..self }
    }

    /// Sets the coefficient while it sticks.
    #[must_use]
    pub fn static_friction(self, static_friction: f64) -> Self {
        Self { static_friction, ..self }
    }

    /// Sets the rolling resistance.
    #[must_use]
    pub fn rolling_resistance(self, rolling_resistance: f64) -> Self {
        Self { rolling_resistance, ..self }
    }

    /// Sets the restitution.
    #[must_use]
    pub fn restitution(self, restitution: f64) -> Self {
        Self { restitution, ..self }
    }

    /// Sets the loss factor.
    #[must_use]
    pub fn loss_factor(self, loss_factor: f64) -> Self {
        Self { loss_factor, ..self }
    }

    /// Sets the slowest impact that bounces, in m/s.
    #[must_use]
    pub fn bounce_threshold(self, speed: f64) -> Self {
        Self { bounce_threshold: Some(speed), ..self }
    }

    /// Sets the softness, in metres.
    #[must_use]
    pub fn softness(self, softness: f64) -> Self {
        Self { softness, ..self }
    }

    /// Sets how its friction combines.
    #[must_use]
    pub fn friction_rule(self, friction_rule: Combine) -> Self {
        Self { friction_rule, ..self }
    }

    /// Sets how its restitution combines.
    #[must_use]
    pub fn restitution_rule(self, restitution_rule: Combine) -> Self {
        Self { restitution_rule, ..self }
    }

    /// Refuses the first number that is out of range, by name.
    pub fn check(&self) -> Result<(), BadNumber> {
        check::between("friction", self.friction, 0.0, Self::MAX_FRICTION)?;
        check::between("static_friction", self.static_friction, 0.0, Self::MAX_FRICTION)?;
        check::between("rolling_resistance", self.rolling_resistance, 0.0, Self::MAX_FRICTION)?;
        check::between("restitution", self.restitution, 0.0, 1.0)?;
        check::between("loss_factor", self.loss_factor, 0.0, 1e3)?;
        check::between("bounce_threshold", self.bounce_threshold.unwrap_or(0.0), 0.0, 1e4)?;
        check::between("softness", self.softness, 0.0, Self::MAX_SOFTNESS)
    }

    /// Every bit of it, for a digest.
    #[doc(hidden)]
    pub fn words(&self) -> [u64; 8] {
        let &Self {
            material,
            friction,
            static_friction,
            rolling_resistance,
            restitution,
            loss_factor,
            bounce_threshold,
            softness,
            friction_rule,
            restitution_rule,
        } = self;
        let threshold = bounce_threshold.unwrap_or(-1.0);
        let [a, b, c, d, e, f, g] =
            [friction, static_friction, rolling_resistance, restitution, loss_factor, threshold, softness]
                .map(f64::to_bits);
        [a, b, c, d, e, f, g, u64::from(material.0) << 16 | (friction_rule as u64) << 8 | restitution_rule as u64]
    }
}
