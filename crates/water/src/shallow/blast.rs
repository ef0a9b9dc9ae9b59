//! The ring that an explosion raises on a grid.

use super::grid::Grid;
use heft3d_coupling::Blast;
use heft3d_math::{Pose, Vector};
use heft3d_sibling::internal::{to_local, to_world};
use std::f64::consts::PI;

/// A lesser change of a cell's flow, in m/s, is not worth waking it for.
const FAINT: f64 = 1e-3;

impl Grid {
    /// Each column gains −∇Π / ρ, where Π is the impulse of the pressure on its surface (Lamb, Hydrodynamics, article 11).
    ///
    /// The inverse square of Π is softened by a cell's width, since the grid cannot show a sharper peak.
    pub fn blow(&mut self, frame: &Pose, density: f64, blast: &Blast, is_lit: &mut dyn FnMut(&Vector) -> bool) {
        let (centre, spacing) = (to_local(frame, &blast.centre), self.plan.spacing);
        for cell in self.plan.disc(&centre, blast.reach()) {
            let old = self.cell(cell);
            let surface = self.plan.centre(cell, old.level);
            let outward = surface - centre;
            let squared = outward.norm_squared() + spacing * spacing;
            let slope = blast.impulse * blast.strength_at(outward.norm()) / (2.0 * PI * squared * squared);
            let change = blast.allowed(Vector::new(outward.x, 0.0, outward.z) * (slope / density));
            if old.is_wet() && change.norm() > FAINT && is_lit(&to_world(frame, &surface)) {
                self.set_flow(cell, [old.flow[0] + change.x, old.flow[1] + change.z].map(|part| part as f32));
            }
        }
    }
}
