//! How particles and spray look.

use crate::palette::{self, Colour};
use heft3d::math::{Random, pose, rotation_between};
use heft3d::particles::{Kind, ParticlesRef};
use heft3d::water::Parcel;
use heft3d::{Pose, Shape, Vector};
use std::f64::consts::PI;

const STONE: u32 = 0x9a8268;
const BIRD: u32 = 0x2c3038;
const FISH: u32 = 0xe8893a;
/// Loose ones, from birth to death if they are quenched by water, and otherwise.
const SPARK: [u32; 2] = [0xffc531, 0xc7300e];
const DUST: u32 = 0xb59f80;

/// Every so many of a set's particles, so that there are about `count` at the most: its index, its place and its radius.
pub fn sample(set: ParticlesRef<'_>, count: usize) -> impl Iterator<Item = (usize, Vector, f64)> {
    let stride = set.len().div_ceil(count).max(1);
    let all =
        set.positions().enumerate().filter(move |&(index, _)| (set.serials()[index] as usize).is_multiple_of(stride));
    all.map(move |(index, at)| (index, at, set.radii()[index].into()))
}

/// Whether a set's particles give off light.
pub fn are_sparks(set: ParticlesRef<'_>) -> bool {
    set.properties().kind == Kind::Loose && set.properties().dies_in_water
}

pub fn colour(set: ParticlesRef<'_>, index: usize) -> Colour {
    if are_sparks(set) {
        let [young, old] = SPARK.map(palette::linear);
        return old.lerp(&young, (set.lives_left()[index] / set.lifetimes()[index]).min(1.0));
    }
    let hue = match &set.properties().kind {
        Kind::Debris => STONE,
        Kind::Flock(flocking) if flocking.aquatic => FISH,
        Kind::Flock(_) => BIRD,
        _ => DUST,
    };
    palette::linear(hue) * Random::new(set.serials()[index].into()).between(0.6, 1.1) as f32
}

/// A bird or a fish.
pub fn flyer(radius: f64) -> Shape {
    Shape::capsule(3.6 * radius, 0.6 * radius)
}

/// The pose of a [`flyer`] that points the way it goes.
pub fn heading(set: ParticlesRef<'_>, index: usize, at: Vector) -> Pose {
    pose(at, rotation_between(Vector::y(), set.velocity_arrays().map(|all| f64::from(all[index]))))
}

/// The corners and the normal of a piece of a falling sheet, as long as it goes in a step.
pub fn strip(sheet: &Parcel, seconds: f64) -> ([Vector; 4], Vector) {
    let (across, along) = (sheet.across * 0.5, sheet.velocity * (0.6 * seconds));
    let corners = [-across - along, across - along, across + along, along - across].map(|to| sheet.position + to);
    (corners, across.cross(&along).try_normalize(0.0).unwrap_or(Vector::y()))
}

/// That of one ball with the volume of all of a parcel's drops, which would each be smaller than a pixel.
pub fn bead_radius(parcel: &Parcel) -> f64 {
    (0.75 * parcel.volume.cubic_metres() / PI).cbrt()
}
