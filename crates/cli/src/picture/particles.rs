//! Particles as things to draw.

use super::palette;
use super::solids::{Role, Solid};
use heft3d::math::{Random, pose, rotation_between};
use heft3d::particles::{Kind, ParticlesRef};
use heft3d::{Pose, Shape, Vector};

/// Of a set with more, only a sample of about this many is drawn.
const MOST: usize = 40_000;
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

pub fn solids(set: ParticlesRef<'_>) -> impl Iterator<Item = Solid> {
    sample(set, MOST).map(move |(index, at, radius)| {
        let shade = Random::new(set.serials()[index].into()).between(0.6, 1.1) as f32;
        let ball = |colour| Solid::new(Shape::sphere(radius), Pose::from(at), colour, Role::Speck);
        match &set.properties().kind {
            Kind::Debris => ball(palette::linear(STONE) * shade),
            Kind::Flock(flocking) => {
                let velocity = Vector::from(set.velocities().map(|all| f64::from(all[index])));
                let (pose, colour) =
                    (pose(at, rotation_between(Vector::y(), velocity)), if flocking.aquatic { FISH } else { BIRD });
                Solid::new(
                    Shape::capsule(1.2 * radius, 0.6 * radius),
                    pose,
                    palette::linear(colour) * shade,
                    Role::Speck,
                )
            }
            _ if set.properties().dies_in_water => {
                let [young, old] = SPARK.map(palette::linear);
                ball(old.lerp(&young, (set.lives_left()[index] / set.lifetimes()[index]).min(1.0)))
            }
            _ => ball(palette::linear(DUST) * shade),
        }
    })
}
