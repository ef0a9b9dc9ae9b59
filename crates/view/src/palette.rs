//! The colours.

use heft3d::coupling::Liquid;
use heft3d::math::Random;
use heft3d::math::nalgebra::Vector3;
use heft3d::rigid::BodyRef;
use heft3d::soft::SoftRef;
use heft3d::{BodyId, BodyKind};
use std::sync::LazyLock;

/// Red, green and blue, in proportion to the light.
pub type Colour = Vector3<f32>;

/// Dynamic bodies, in sRGB like all the colours here.
const BODIES: [u32; 6] = [0xe8694a, 0xf2b33d, 0x2fa89a, 0x3f83c9, 0xf08f4f, 0x66b8d9];
const SHADES: [f32; 3] = [1.0, 0.8, 0.9];
const KINEMATIC: u32 = 0x8e6fd0;
pub const GROUND: u32 = 0xdddbd6;
const SCENERY: u32 = 0xb4b6ba;
const ASLEEP: u32 = 0xaeb2b8;
/// The share of its colour that a sleeping body loses.
const MUTING: f32 = 0.64;
pub const JOINT: u32 = 0x30343c;
pub const FOAM: u32 = 0xdcecf5;
pub const TYRE: u32 = 0x26282c;
pub const SPOKE: u32 = 0xc8ccd2;
pub const MARK: u32 = 0xfaf5ea;
/// The backdrop, at the top and the bottom.
const BACKDROP: [u32; 2] = [0xdfe7f0, 0xeeeeec];

/// A body takes its hue from the `leader` of the figure that it is part of, and has a shade of its own.
pub fn of_body(body: &BodyRef<'_>, leader: BodyId) -> Colour {
    if body.is_asleep() { muted(of_waking_body(body, leader)) } else { of_waking_body(body, leader) }
}

pub fn of_waking_body(body: &BodyRef<'_>, leader: BodyId) -> Colour {
    // Drawn by lot, so that rows of any length show no stripes.
    let lot = |id: BodyId, count: usize| Random::new(id.to_bits()).below(count as u64) as usize;
    match body.kind() {
        BodyKind::Fixed => linear(SCENERY),
        BodyKind::Kinematic => linear(KINEMATIC),
        BodyKind::Dynamic => {
            linear(BODIES[lot(leader, BODIES.len())]) * SHADES[body.id().index() as usize % SHADES.len()]
        }
    }
}

pub fn of_soft(soft: &SoftRef<'_>) -> Colour {
    if soft.is_asleep() { muted(of_waking_soft(soft)) } else { of_waking_soft(soft) }
}

pub fn of_waking_soft(soft: &SoftRef<'_>) -> Colour {
    linear(BODIES[soft.id().index() as usize % BODIES.len()])
}

/// A liquid's colour, and the share of what is behind that a film of it hides. They follow from what it is like.
pub fn of_liquid(liquid: &Liquid) -> (Colour, f32) {
    let (colour, opacity) = match (liquid.temperature(), liquid.density(), liquid.viscosity()) {
        (800.0.., ..) => (0xff5a14, 1.0),
        (_, 5e3.., _) => (0xb8bcc4, 1.0),
        (.., 2.0..) => (0xc9780e, 0.7),
        (.., 0.01..) => (0xd6c22e, 0.5),
        _ => (0x2f8fd0, 0.35),
    };
    (linear(colour), opacity)
}

/// Every colour that a moving body can have.
pub fn of_movers() -> impl Iterator<Item = Colour> {
    BODIES.into_iter().chain([KINEMATIC]).map(linear).flat_map(|colour| [colour, muted(colour)])
}

/// What is behind everything, from 0 at the top of the picture to 1 at the bottom.
pub fn backdrop(down: f32) -> Colour {
    linear(BACKDROP[0]).lerp(&linear(BACKDROP[1]), down)
}

fn muted(colour: Colour) -> Colour {
    colour.lerp(&linear(ASLEEP), MUTING)
}

/// The colour that rising stops give to a value, which is held at their ends.
pub fn ramp(stops: &[(f64, [f32; 3])], value: f64) -> Colour {
    let upper = stops.partition_point(|stop| stop.0 < value).clamp(1, stops.len() - 1);
    let [(low, dim), (high, bright)] = [stops[upper - 1], stops[upper]];
    Colour::from(dim).lerp(&bright.into(), ((value - low) / (high - low)).clamp(0.0, 1.0) as f32)
}

pub fn linear(srgb: u32) -> Colour {
    static LEVELS: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|byte| (byte as f32 / 255.0).powf(GAMMA)));
    Colour::from([16, 8, 0].map(|shift| LEVELS[(srgb >> shift & 0xff) as usize]))
}

pub fn srgb(colour: &Colour) -> [u8; 3] {
    colour.map(|light| (255.0 * light.powf(GAMMA.recip()) + 0.5) as u8).into()
}

/// Near enough to sRGB's curve for colours that are chosen by eye.
const GAMMA: f32 = 2.2;
