//! Spots of heat, and flames.

use super::{Sketch, SketchOptions, Tint, row};
use crate::palette;
use crate::spots;
use crate::surface::narrow;
use heft3d::World;
use heft3d::thermal::Target;
use std::collections::BTreeMap;

/// The most spots that one thing has, since each of its pixels visits them all.
const MOST_SPOTS: usize = 96;
/// The false colours of some temperatures, in kelvin.
const SCALE: [(f64, [f32; 3]); 5] = [
    (295.0, [0.0; 3]),
    (370.0, [0.12, 0.0, 0.25]),
    (600.0, [0.8, 0.03, 0.02]),
    (950.0, [1.2, 0.6, 0.02]),
    (1300.0, [1.5; 3]),
];

#[derive(Debug, Default)]
pub struct Heat {
    pub spots: Vec<[f32; 12]>,
    ranges: BTreeMap<Target, [f32; 2]>,
}

impl Heat {
    pub fn survey(&mut self, world: &World, options: &SketchOptions) {
        self.spots.clear();
        self.ranges.clear();
        for (target, all) in spots::of(world) {
            // An odd stride does not keep to one column of a face.
            let (first, stride) = (self.spots.len(), all.len().div_ceil(MOST_SPOTS) | 1);
            self.spots.extend(all.iter().step_by(stride).map(|spot| {
                let (glow, blackness) = match options.tint {
                    Tint::Temperature => (palette::ramp(&SCALE, spot.kelvin), 0.0),
                    _ => (spots::glow(spot.kelvin), spot.blackness as f32),
                };
                let spread = (spot.spread * stride as f64) as f32;
                row(&[&options.place(spot.centre), &[spread], &narrow(spot.normal), &[blackness], glow.as_slice()])
            }));
            self.ranges.insert(target, [first, self.spots.len() - first].map(|count| count as f32));
        }
    }

    /// The first of a thing's spots, and their count.
    pub fn of(&self, target: Target) -> [f32; 2] {
        self.ranges.get(&target).copied().unwrap_or_default()
    }
}

impl Sketch {
    pub(super) fn draw_flames(&mut self, world: &World, options: &SketchOptions) {
        self.flames.clear();
        self.flames.extend(world.fires().iter().map(|fire| {
            let tip = fire.ceiling.filter(|jet| jet.reach > 0.0).map_or(fire.tip, |jet| jet.point);
            row(&[&options.place(fire.base), &options.place(tip), &narrow(fire.foot[0]), &narrow(fire.foot[1])])
        }));
    }
}
