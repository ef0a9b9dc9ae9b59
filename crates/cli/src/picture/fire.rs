//! Heat on surfaces, and flames over the picture.

use heft3d::thermal::{Fire, Target};
use heft3d::{Vector, World};
use heft3d_view::internal::palette::{self, Colour};
use heft3d_view::internal::spots::{self, Spot};
use std::collections::BTreeMap;

/// The samples along a line of sight through one fire.
const SAMPLES: u32 = 40;
/// From a flame's ragged edge to its heart.
const FLAME: [[f32; 3]; 2] = [[1.1, 0.13, 0.01], [1.7, 0.95, 0.16]];

/// All the heat of a frame.
pub struct Heat<'a> {
    spots: BTreeMap<Target, Vec<Spot>>,
    fires: &'a [Fire],
    seconds: f64,
}

impl<'a> Heat<'a> {
    pub fn of(world: &'a World) -> Self {
        Self { spots: spots::of(world), fires: world.fires(), seconds: world.rigid().time() }
    }

    /// The colour of a point of something, and the light that it gives off.
    pub fn paint(&self, target: Option<Target>, point: &Vector, normal: &Vector, colour: Colour) -> [Colour; 2] {
        let Some(spots) = target.and_then(|target| self.spots.get(&target)) else { return [colour, Colour::zeros()] };
        let weighed = spots.iter().map(|spot| {
            let facing = if spot.normal == Vector::zeros() { 1.0 } else { spot.normal.dot(normal).max(0.01).powi(2) };
            Vector::new(spot.kelvin, spot.blackness, 1.0)
                * (facing / (0.5 + (spot.centre - point).norm_squared() / spot.spread).powi(4))
        });
        let sum: Vector = weighed.sum();
        [colour.lerp(&palette::linear(spots::CHAR), (sum.y / sum.z) as f32), spots::glow(sum.x / sum.z)]
    }

    /// The light that flames add along a unit line of sight that ends after `range`, and the share that they let through.
    pub fn shine(&self, eye: &Vector, way: &Vector, range: f64) -> (Colour, f32) {
        let (mut light, mut through) = (Colour::zeros(), 1.0);
        for fire in self.fires {
            let (middle, wide) = (
                fire.base.lerp(&fire.tip, 0.5) - eye,
                fire.ceiling.map_or(0.0, |jet| jet.reach).max(fire.foot[0].norm()),
            );
            let (along, radius) = (middle.dot(way), (0.65 * (fire.tip - fire.base).norm()).hypot(1.5 * wide));
            let half = (radius * radius - middle.norm_squared() + along * along).max(0.0).sqrt();
            let (from, to) = ((along - half).max(0.0), (along + half).min(range));
            for sample in 0..if from < to { SAMPLES } else { 0 } {
                let stride = (to - from) / f64::from(SAMPLES);
                let depth = self.depth_in(fire, &(eye + way * (from + stride * (f64::from(sample) + 0.5))));
                let hidden = 1.0 - (-2.2 * depth * stride / fire.diameter().max(0.15 * radius)).exp() as f32;
                light += Colour::from(FLAME[0]).lerp(&FLAME[1].into(), (depth * depth) as f32) * (hidden * through);
                through *= 1.0 - hidden;
            }
        }
        (light, through)
    }

    /// From 0 outside a flame to 1 at its heart. Waves that run up it give it tongues.
    fn depth_in(&self, fire: &Fire, point: &Vector) -> f64 {
        let (up, offset, axis) =
            (fire.foot[0].cross(&fire.foot[1]).normalize(), point - fire.base, fire.tip - fire.base);
        let (height, scale) = (offset.dot(&up) / axis.dot(&up), 9.0 / fire.diameter().max(0.2 * axis.norm()));
        let (phase, [x, y, z]) = (11.0 * self.seconds + fire.base.sum(), (offset * scale).into());
        let wave = (x + 1.5 * (0.45 * y - phase).sin()).sin() * (z + 1.5 * (0.6 * y - 1.3 * phase + x).cos()).sin();
        let aside = offset - axis * height;
        let [long, wide] =
            fire.foot.map(|half| aside.dot(&half) / (half.norm() * (1.1 * half.norm() + 0.05 * axis.norm())));
        let reached = height * (1.0 + 0.35 * wave);
        let column =
            if height < -0.02 { 0.0 } else { 1.0 + 0.2 * wave - reached * reached - long * long - wide * wide };
        let Some(jet) = fire.ceiling else { return (2.0 * column).clamp(0.0, 1.0) };
        let (under, thickness) = ((point - jet.point).dot(&jet.normal), 0.15 * (jet.point - fire.base).norm());
        let turned = 1.0 + 0.3 * wave - (point - jet.point).norm() / jet.reach.max(1e-9) - (under / thickness).powi(2);
        if under < 0.0 { 0.0 } else { (2.0 * column.max(turned)).clamp(0.0, 1.0) }
    }
}
