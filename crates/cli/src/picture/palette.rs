//! The colours.

use heft3d::BodyKind;
use heft3d::math::nalgebra::Vector3;
use heft3d::rigid::BodyRef;
use std::sync::LazyLock;

/// Red, green and blue, in proportion to the light.
pub type Colour = Vector3<f32>;

/// Dynamic bodies, in sRGB like all the constants here.
const BODIES: [u32; 6] = [0xe8694a, 0xf2b33d, 0x2fa89a, 0x3f83c9, 0xf08f4f, 0x66b8d9];
const KINEMATIC: u32 = 0x8e6fd0;
pub const GROUND: u32 = 0xdddbd6;
const SCENERY: u32 = 0xb4b6ba;
const ASLEEP: u32 = 0x9ea3ab;
/// The share of its colour that a sleeping body loses.
const MUTING: f32 = 0.72;
pub const JOINT: u32 = 0x30343c;
pub const MARK: u32 = 0xfaf5ea;
/// The backdrop, at the top and the bottom.
const BACKDROP: [u32; 2] = [0xdfe7f0, 0xeeeeec];

pub fn of_body(body: &BodyRef<'_>) -> Colour {
    // Mixed well, so that rows of any length show no stripes.
    let lot = heft3d::math::Random::new(body.id().to_bits()).below(BODIES.len() as u64);
    let colour = linear(match body.kind() {
        BodyKind::Fixed => SCENERY,
        BodyKind::Kinematic => KINEMATIC,
        BodyKind::Dynamic => BODIES[lot as usize],
    });
    if body.is_asleep() { muted(colour) } else { colour }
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
