//! Strands.

use crate::stage::{all_named, centred, floor, soft_named};
use crate::{Scene, Size, unscripted};
use heft3d::math::portable::{cos, sin};
use heft3d::math::{pose, rotation_about};
use heft3d::soft::{Cord, Skin, Skinned};
use heft3d::{AttachmentDesc, BodyDesc, Error, Pose, Shape, SoftDesc, SoftShape, Vector, World};

pub const ROPE_BRIDGE: Scene = Scene {
    name: "rope-bridge",
    about: "A crate of 80 kg lands on planks that are tied to two ropes, and another swings below on a third",
    steps: [240, 60],
    build: bridge,
    step: unscripted,
};

pub const HAIR: Scene =
    Scene { name: "hair", about: "A head shakes two thousand strands", steps: [140, 30], build: hair, step: shake };

fn bridge(size: Size) -> Result<World, Error> {
    let (mut world, planks) = (World::default(), size.pick(13, 5));
    world.add_body(floor())?;
    let half = 0.2 * f64::from(planks + 1);
    for side in [-1.0, 1.0] {
        let bank = BodyDesc::fixed().named("bank").at([side * (half + 0.55), 1.25, 0.0]);
        world.add_body(bank.collider(Shape::cuboid([1.0, 2.5, 1.6])))?;
    }
    // Each plank lies on a segment of each rope, and is tied to both its ends.
    let last = 2 * planks + 1;
    let place = |vertex: u32, z: f64| {
        let x = centred(vertex, last + 1, 0.2) * half / (0.1 * f64::from(last));
        Vector::new(x, 2.5 - 0.04 * (half * half - x * x), z)
    };
    let mut ropes = Vec::new();
    for z in [-0.5, 0.5] {
        let shape = SoftShape::rope(&(0..=last).map(|vertex| place(vertex, z)).collect::<Vec<_>>())?;
        let rope = SoftDesc::new(shape).named("rope").made_of(Cord::default().density(0.4)).radius(0.02);
        ropes.push(world.add_soft(rope.pin([0, last]))?);
    }
    let mut middle = None;
    for first in (0..planks).map(|plank| 2 * plank + 1) {
        let (from, to) = (place(first, 0.0), place(first + 1, 0.0));
        let plank = BodyDesc::dynamic().named("plank").at((from + to) * 0.5 + Vector::y() * 0.04).mass(4.0);
        let plank = plank.rotated(heft3d::math::rotation_between(Vector::x(), to - from));
        let plank = world.add_body(plank.collider(Shape::cuboid([0.34, 0.04, 1.2])))?;
        for (&rope, vertex) in ropes.iter().flat_map(|rope| [(rope, first), (rope, first + 1)]) {
            world.add_attachment(AttachmentDesc::to_body(rope, vertex, plank))?;
        }
        middle = middle.or((first >= planks / 2).then_some((plank, from)));
    }
    if let Some((plank, top)) = middle {
        let end = top + Vector::new(0.0, -0.8, 0.5);
        let rope = world.add_soft(SoftDesc::new(SoftShape::line(top, end, 10)?).named("hanger"))?;
        let load = BodyDesc::dynamic().named("load").at(end - Vector::y() * 0.15).mass(30.0);
        let load = world.add_body(load.collider(Shape::cube(0.3)))?;
        world.add_attachment(AttachmentDesc::to_body(rope, 0, plank))?;
        world.add_attachment(AttachmentDesc::to_body(rope, 10, load))?;
    }
    world.add_body(BodyDesc::dynamic().named("crate").at([0.4, 2.9, 0.0]).mass(80.0).collider(Shape::cube(0.6)))?;
    Ok(world)
}

const SCALP: f64 = 0.1;

fn head(step: u64) -> Pose {
    let seconds = step as f64 / 60.0;
    pose([0.0, 0.5, 0.0], rotation_about(Vector::y(), 0.5 * (1.0 - cos(6.0 * seconds))))
}

fn hair(size: Size) -> Result<World, Error> {
    let (mut world, count) = (World::default(), size.pick(2000, 90));
    world.add_body(floor())?;
    world.add_body(BodyDesc::kinematic().named("head").at([0.0, 0.5, 0.0]).collider(Shape::sphere(SCALP - 0.003)))?;
    let strand = |index: u32| {
        let (y, angle) = (1.0 - f64::from(2 * index + 1) / f64::from(2 * count), 2.4 * f64::from(index));
        let out = Vector::new(cos(angle), 0.0, sin(angle)) * (1.0 - y * y).sqrt() + Vector::y() * y;
        [0.0, 0.01, 0.04, 0.07, 0.1, 0.14, 0.18, 0.22].map(|along| out * (SCALP + along))
    };
    let shape = SoftShape::hair(&(0..count).map(strand).collect::<Vec<_>>())?;
    let skin = Skin::new([head(0)], shape.strands().flat_map(|it| it.take(2)).map(|vertex| Skinned::on(vertex, 0)));
    let lock = Cord::default().density(0.002).stretch(1e3).bend(3e-6).twist(3e-6);
    world.add_soft(
        SoftDesc::new(shape)
            .named("hair")
            .at([0.0, 0.5, 0.0])
            .made_of(lock)
            .radius(0.0015)
            .substep_rate(240.0)
            .skin(skin),
    )?;
    Ok(world)
}

fn shake(world: &mut World) -> Result<(), Error> {
    let next = head(world.steps() + 1);
    for body in all_named(world, "head") {
        world.body_mut(body)?.move_to(next)?;
    }
    if let Some(hair) = soft_named(world, "hair") {
        world.soft_mut(hair)?.follow_bones(&[next])?;
    }
    unscripted(world)
}
