//! The shape of a vessel's surface: its plane, the waves of its modes, and its meniscus.

use super::{Cavity, Contents};
use crate::sample::Sample;
use crate::water::Setup;
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use heft3d_math::portable::{cos, exp, sin};
use heft3d_sibling::internal::{to_local, to_world};
use std::f64::consts::{FRAC_PI_2, PI};

impl Contents {
    /// The pressure by which the meniscus lifts the whole surface, by Young and Laplace.
    pub fn suction(&self, setup: &Setup) -> f64 {
        let level = self.lie.line.offset * self.lie.line.normal.y;
        2.0 * setup.liquid.surface_tension() * cos(self.vessel.contact_angle) / self.vessel.cavity.bore(level)
    }

    /// How far the surface is above its plane, at a point of that in the vessel's frame.
    pub fn relief(&self, setup: &Setup, point: &Vector) -> f64 {
        let (cavity, back, pull) = (self.vessel.cavity, setup.pose.rotation.inverse(), self.felt.norm().greater(1e-3));
        let mut height = 0.0;
        for (half, axis) in cavity.half_widths(point.y).into_iter().zip([0, 2]) {
            // A straight slope is the sum of the modes' sines, so each mode's lag shows as its own sine.
            let [first, second] = self.modes.map(|mode| (back * (-self.felt / pull - mode.normal))[axis] * half);
            let (across, scale) = ((point[axis] / half).within(-1.0, 1.0), 8.0 / (PI * PI));
            height += first * (scale * sin(FRAC_PI_2 * across) - across)
                - second * scale / 9.0 * sin(3.0 * FRAC_PI_2 * across);
        }
        // It climbs each side as it would a lone wall. What it lifts there comes from the rest.
        let capillary = (setup.liquid.surface_tension() / (setup.liquid.density() * pull)).sqrt();
        let (angle, bore) = (self.vessel.contact_angle, cavity.bore(point.y));
        let reach = capillary.lesser(0.3 * bore).greater(1e-9);
        let climb = (reach * (2.0 * (1.0 - sin(angle))).sqrt()).copysign(FRAC_PI_2 - angle);
        let lifted =
            2.0 * reach / bore * (1.0 - if matches!(cavity, Cavity::Round { .. }) { reach / bore } else { 0.0 });
        let meniscus = climb * (exp(-cavity.clearance(point).greater(0.0) / reach) - lifted);
        (height + meniscus).within(-self.lie.depth, self.lie.depth.greater(0.0))
    }

    pub fn sample(&self, setup: &Setup, point: &Vector) -> Option<Sample> {
        let (own, line) = (to_local(&setup.pose, point), self.lie.line);
        let flat = own + line.normal * line.depth(&own);
        let is_over = self.vessel.cavity.holds(if line.depth(&own) > 0.0 { &own } else { &flat });
        (is_over && self.volume.cubic_metres() > 0.0).then(|| {
            let relief = self.relief(setup, &flat);
            let (surface, flow) =
                (to_world(&setup.pose, &(flat + line.normal * relief)), self.velocity.unwrap_or_default());
            Sample {
                surface,
                normal: self.modes[0].normal,
                depth: self.lie.depth,
                immersion: line.depth(&own) + relief,
                flow,
            }
        })
    }
}
