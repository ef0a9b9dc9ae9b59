//! Heat and char on surfaces, as spots whose values a painter blends.

use crate::palette::Colour;
use heft3d::thermal::{SurfacePatch, Target};
use heft3d::{Vector, World};
use std::collections::BTreeMap;

/// A surface's glow at some temperatures. Below red heat it stands for the warmth that cannot be seen.
const GLOW: [(f64, [f32; 3]); 6] = [
    (310.0, [0.0; 3]),
    (480.0, [0.12, 0.012, 0.02]),
    (720.0, [0.05, 0.004, 0.002]),
    (900.0, [0.5, 0.035, 0.004]),
    (1150.0, [1.3, 0.3, 0.02]),
    (1600.0, [1.8, 1.3, 0.5]),
];
pub const CHAR: u32 = 0x17130f;

pub struct Spot {
    pub centre: Vector,
    /// Zero on a cloth or a rope.
    pub normal: Vector,
    /// The square of its half diagonal.
    pub spread: f64,
    pub kelvin: f64,
    /// From 0 to 1.
    pub blackness: f64,
}

/// Those of each thing that is warm or has burnt.
pub fn of(world: &World) -> BTreeMap<Target, Vec<Spot>> {
    let mut spots: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for SurfacePatch { target, corners: [a, b, c, d], temperature, char_depth, .. } in world.surface_patches() {
        spots.entry(target).or_default().push(Spot {
            centre: (a + b + c + d) / 4.0,
            normal: (c - a).cross(&(d - b)).try_normalize(1e-12).unwrap_or_default(),
            spread: ((c - a).norm_squared() / 4.0).max(1e-4),
            kelvin: temperature,
            blackness: (char_depth / 2e-5).sqrt().min(4.0) / 4.0,
        });
    }
    spots
}

/// The light that a surface at this temperature is drawn to give off.
pub fn glow(kelvin: f64) -> Colour {
    crate::palette::ramp(&GLOW, kelvin)
}
