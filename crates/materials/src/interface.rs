//! What two surfaces make of each other.

use crate::Surface;
use heft3d_math::lanes::Real;
use heft3d_math::portable;
use std::f64::consts::PI;

/// How two coefficients give one. Where two surfaces disagree, the rule that is later in this list wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Combine {
    /// The geometric mean for friction, and the greater for restitution.
    #[default]
    Usual,
    /// √(a b).
    GeometricMean,
    /// (a + b) / 2.
    Mean,
    /// The lesser.
    Least,
    /// a b.
    Product,
    /// The greater.
    Greatest,
}

impl Combine {
    fn of(self, usual: Self, a: f64, b: f64) -> f64 {
        match if self == Self::Usual { usual } else { self } {
            Self::Usual | Self::GeometricMean => (a * b).sqrt(),
            Self::Mean => 0.5 * (a + b),
            Self::Least => a.lesser(b),
            Self::Product => a * b,
            Self::Greatest => a.greater(b),
        }
    }
}

/// The properties of a contact between two [`Surface`]s, whose fields these are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interface {
    /// Coulomb's coefficient while it slides.
    pub friction: f64,
    /// Coulomb's coefficient while it sticks, which is never less than `friction`.
    pub static_friction: f64,
    /// The share of its load that holds a round body back as it rolls.
    pub rolling_resistance: f64,
    /// The share of its speed that an impact gives back, within what the loss factors allow.
    pub restitution: f64,
    /// The slowest impact that bounces, in m/s, if either surface has one.
    pub bounce_threshold: Option<f64>,
    /// The sum of the surfaces' [softness](Surface::softness), in metres.
    pub softness: f64,
}

impl Surface {
    /// What the combine rules make of two surfaces. Their order does not matter.
    pub fn meeting(&self, other: &Self) -> Interface {
        let grip = |a: f64, b: f64| self.friction_rule.max(other.friction_rule).of(Combine::GeometricMean, a, b);
        let sticking = |surface: &Self| surface.static_friction.greater(surface.friction);
        let bounce = self.restitution_rule.max(other.restitution_rule);
        Interface {
            friction: grip(self.friction, other.friction),
            static_friction: grip(sticking(self), sticking(other)),
            rolling_resistance: self.rolling_resistance.greater(other.rolling_resistance),
            restitution: bounce
                .of(Combine::Greatest, self.restitution, other.restitution)
                .lesser(most_restitution(self.loss_factor.greater(other.loss_factor))),
            bounce_threshold: self.bounce_threshold.into_iter().chain(other.bounce_threshold).reduce(Real::greater),
            softness: self.softness + other.softness,
        }
    }
}

/// What a spring keeps of its speed through half a cycle, at a damping ratio of half the loss factor.
fn most_restitution(loss_factor: f64) -> f64 {
    match 0.5 * loss_factor {
        0.0 => 1.0,
        1.0.. => 0.0,
        ratio => portable::exp(-PI * ratio / (1.0 - ratio * ratio).sqrt()),
    }
}

impl Interface {
    /// The damping ratio of a spring that rebounds with its restitution.
    pub fn damping_ratio(&self) -> f64 {
        let decay = -portable::ln(self.restitution.greater(1e-100));
        decay / (PI * PI + decay * decay).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_later_rule_wins_in_either_order() {
        let plain = Surface::default().friction(0.8).restitution(0.8);
        for (rule, friction, restitution) in [
            (Combine::Usual, 0.4, 0.8),
            (Combine::GeometricMean, 0.4, 0.4),
            (Combine::Mean, 0.5, 0.5),
            (Combine::Least, 0.2, 0.2),
            (Combine::Product, 0.16, 0.16),
            (Combine::Greatest, 0.8, 0.8),
        ] {
            let ruled = Surface::default().friction(0.2).restitution(0.2).friction_rule(rule).restitution_rule(rule);
            let met = plain.meeting(&ruled);
            assert_eq!(met, ruled.meeting(&plain));
            assert!((met.friction - friction).abs() + (met.restitution - restitution).abs() < 1e-12, "{rule:?}");
        }
    }

    #[test]
    fn a_lossy_surface_bounces_as_a_spring_of_half_its_loss_factor() {
        let met = Surface::default().restitution(1.0).meeting(&Surface::default().loss_factor(0.2));
        assert!((met.restitution - 0.7292).abs() < 1e-4 && (met.damping_ratio() - 0.1).abs() < 1e-12);
    }
}
