//! What an explosion does to soft bodies.

use crate::Kind;
use crate::body::Body;
use crate::herd::Herd;
use heft3d_coupling::Blast;
use heft3d_math::Vector;
use heft3d_math::lanes::Real;

impl Body {
    /// The impulse on each point, from the shadows of the triangles or segments that it is in.
    fn blown(&self, blast: &Blast, is_lit: &mut dyn FnMut(&Vector) -> bool) -> Vec<Vector> {
        let (form, mut impulses) = (self.form(), vec![Vector::zeros(); self.positions.len()]);
        let mut push = |points: &[u32], shadow: &dyn Fn(&Vector) -> f64| {
            let middle =
                points.iter().map(|&point| self.positions[point as usize]).sum::<Vector>() / points.len() as f64;
            let area = (middle - blast.centre).try_normalize(0.0).map_or(0.0, |way| shadow(&way));
            let impulse = blast.impulse_at(middle) * (area / points.len() as f64);
            if impulse != Vector::zeros() && is_lit(&middle) {
                points.iter().for_each(|&point| impulses[point as usize] += impulse);
            }
        };
        // The far side of what has an inside is in its own shade.
        let outward = if form.mesh.kind == Kind::Volume { 1.0 } else { form.layout.enclosed };
        for points in form.mesh.triangles.iter().map(|&triangle| form.mesh.points(triangle)) {
            let [a, b, c] = points.map(|point| self.positions[point as usize]);
            let facing = |way: &Vector| -0.5 * (b - a).cross(&(c - a)).dot(way);
            push(&points, &|way| {
                if outward == 0.0 { facing(way).abs() } else { (facing(way) * outward.signum()).greater(0.0) }
            });
        }
        for first in form.mesh.segment_starts() {
            let along = self.positions[first as usize + 1] - self.positions[first as usize];
            push(&[first, first + 1], &|way| 2.0 * self.properties.radius * along.cross(way).norm());
        }
        impulses
    }
}

impl Herd {
    pub fn blow(&mut self, blast: &Blast, is_lit: &mut dyn FnMut(&Vector) -> bool, step: u64) {
        for index in self.ids.indices().collect::<Vec<_>>() {
            let body = &self.bodies[index as usize];
            let is_met = !body.aside && blast.meets(&body.extent.bounds, body.properties.layers);
            let impulses = if is_met { body.blown(blast, is_lit) } else { Vec::new() };
            if impulses.iter().any(|impulse| *impulse != Vector::zeros()) {
                self.wake(index, step);
                self.wake_touched(index, step);
                let body = &mut *self.bodies[index as usize];
                for (point, impulse) in impulses.iter().enumerate() {
                    body.kick(point, &blast.allowed(impulse / body.mass_of(point)));
                }
            }
        }
    }
}
