//! Every shape, on ground that changes.

use crate::stage::{all_named, assortment, centred, floor, lattice};
use crate::{Scene, Size};
use heft3d::math::Random;
use heft3d::math::portable::{cos, sin};
use heft3d::rigid::{FieldEdit, HeightField};
use heft3d::{BodyDesc, ColliderDesc, Error, MaterialId, Surface, World};

pub const SHAPES: Scene = Scene {
    name: "shapes",
    about: "Every kind of shape falls on a height field, half of it ice, in which a mound rises and a hole opens",
    steps: [420, 150],
    build,
    step,
};

const SAMPLES: u32 = 25;
const SPACING: f64 = 0.5;

fn height(x: u32, z: u32) -> f64 {
    let [x, z] = [x, z].map(|index| centred(index, SAMPLES, SPACING));
    0.04 * (x * x + z * z) + 0.1 * sin(x) * cos(z)
}

fn build(size: Size) -> Result<World, Error> {
    let (mut world, mut random) = (World::default(), Random::new(4));
    world.add_body(floor().at([0.0, -2.0, 0.0]))?;
    let heights: Vec<_> = lattice([SAMPLES, 1, SAMPLES]).map(|[x, _, z]| height(x, z) as f32).collect();
    let icy = FieldEdit::cells([0, 0], SAMPLES / 2, vec![1; (SAMPLES / 2 * (SAMPLES - 1)) as usize]);
    let field = HeightField::new([SAMPLES; 2], [SPACING; 2], &heights)?.edited(&icy)?;
    let surfaces =
        [Surface::of(MaterialId(1)).friction(0.8).rolling_resistance(0.1), Surface::of(MaterialId(2)).friction(0.01)];
    world.add_body(BodyDesc::fixed().named("ground").collider(ColliderDesc::new(field.into()).surfaces(surfaces)))?;
    let side = size.pick(5, 3);
    for ([x, y, z], shape) in lattice([side, size.pick(3, 2), side]).zip(assortment(0.9)?.into_iter().cycle()) {
        let at = [centred(x, side, 1.5), 2.0 + 1.5 * f64::from(y), centred(z, side, 1.5)];
        world.add_body(BodyDesc::dynamic().at(at).rotated(random.rotation()).collider(shape))?;
    }
    Ok(world)
}

fn step(world: &mut World) -> Result<(), Error> {
    let raised = |[x, _, z]: [u32; 3]| (height(13 + x, 13 + z) + 0.02 * (world.steps() - 79) as f64) as f32;
    let edit = match world.steps() {
        80..120 => Some(FieldEdit::heights([13, 13], 3, lattice([3, 1, 3]).map(raised).collect::<Vec<_>>())),
        125 => Some(FieldEdit::cells([9, 9], 3, [HeightField::HOLE; 9])),
        _ => None,
    };
    if let Some(edit) = edit {
        for ground in all_named(world, "ground") {
            let colliders: Vec<_> = world.body(ground)?.colliders().map(|collider| collider.id()).collect();
            colliders.into_iter().try_for_each(|collider| world.edit_height_field(collider, edit.clone()))?;
        }
    }
    world.step();
    Ok(())
}
