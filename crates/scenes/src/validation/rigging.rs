//! Ropes that bear on each other, and on things that are thinner than their segments are long.

use super::{Findings, G, RATE, energy, run, sleepless, soft_row as row, weight, within, worst};
use heft3d::math::portable::{cos, sin};
use heft3d::math::rotation_about;
use heft3d::{AttachmentDesc, BodyDesc, Error, Shape, SoftDesc, SoftId, SoftShape, Vector, World};
use std::f64::consts::{FRAC_PI_2, TAU};

pub fn tied_ropes() -> Findings {
    let (mut world, mut last) = (sleepless()?, None);
    let load = world.add_body(weight(100.0, [2.1, 0.0, 0.0]))?;
    for piece in 0..5 {
        let [from, to] = [piece, piece + 1].map(|end| [0.4 * f64::from(end), 0.0, 0.0]);
        let rope = world.add_soft(SoftDesc::new(SoftShape::line(from, to, 4)?))?;
        let tie = |before| AttachmentDesc::to_soft(rope, 0, before, 4);
        world.add_attachment(last.replace(rope).map_or(AttachmentDesc::to_world(rope, 0), tie))?;
    }
    last.into_iter().try_for_each(|rope| world.add_attachment(AttachmentDesc::to_body(rope, 4, load)).map(drop))?;
    let mut longest = 0.0;
    for _ in 0..4 * RATE {
        world.step();
        longest = worst([longest, world.body(load)?.point_to_world([-0.1, 0.0, 0.0]).norm()]);
    }
    let name = "100 kg swings from level on five ropes tied end to end: greatest stretch";
    Ok(vec![row(name, "A rope's target", 50.0 * longest - 100.0, [0.0, 2.0], "%")])
}

pub fn thin_bar() -> Findings {
    let mut world = sleepless()?;
    let bar = BodyDesc::fixed().at([0.0, -0.042, 0.0]).collider(Shape::capsule(2.06, 0.03));
    world.add_body(bar.rotated(rotation_about(Vector::x(), FRAC_PI_2)))?;
    let rope = world.add_soft(SoftDesc::new(SoftShape::line([-1.05, 0.0, 0.0], [0.95, 0.0, 0.0], 20)?).pin([0]))?;
    let load = world.add_body(weight(50.0, [1.05, 0.0, 0.0]))?;
    world.add_attachment(AttachmentDesc::to_body(rope, 20, load))?;
    let (mut lowest, mut most) = (0.0, f64::MIN);
    for step in 0..5 * RATE {
        world.step();
        lowest = worst([lowest, -world.body(load)?.position().y]);
        most = if step < RATE { most } else { worst([most, energy(&world) / (50.0 * G)]) };
    }
    let name = |figure: &str| format!("50 kg swings over a 6 cm bar on a rope of 10 cm segments: {figure}");
    Ok(vec![
        row(&name("greatest fall"), "The rope past the bar", lowest, within(1.05, 5.0), "m"),
        row(&name("greatest energy after 1 s, as a height"), "None is gained", most, [-1.05, 0.0], "m"),
    ])
}

/// A loose overhand knot in segments of 2 cm: a trefoil, cut open and given two tails.
fn overhand(world: &mut World) -> Result<(SoftId, u32), Error> {
    let trefoil = |t: f64| {
        let radius = 2.0 + cos(3.0 * t);
        Vector::new(radius * cos(2.0 * t), radius * sin(2.0 * t), sin(3.0 * t)) * 0.05
    };
    let curve = (-600..=2600).map(|at: i32| {
        let (on, beyond) = (at.clamp(0, 2000), 1e-3 * f64::from(at - at.clamp(0, 2000)));
        trefoil(0.15 + (TAU - 0.3) * f64::from(on) / 2000.0) + Vector::new(0.3 * beyond.abs(), -0.9 * beyond, 0.0)
    });
    let mut vertices: Vec<Vector> = Vec::new();
    for at in curve {
        match vertices.last() {
            Some(&last) => vertices.extend(((at - last).norm() >= 0.02).then(|| last + (at - last).normalize() * 0.02)),
            None => vertices.push(at),
        }
    }
    let last = vertices.len() as u32 - 1;
    let straight = SoftDesc::new(SoftShape::line([0.0; 3], [0.02 * f64::from(last), 0.0, 0.0], last)?);
    let rope = world.add_soft(straight.pin([0]).self_collision(true).gravity_scale(0.0))?;
    world.soft_mut(rope)?.set_positions(vertices)?;
    Ok((rope, last))
}

pub fn knot() -> Findings {
    let mut world = sleepless()?;
    let (rope, last) = overhand(&mut world)?;
    let load = world.add_body(weight(20.0, world.soft(rope)?.position(last)?).damping(30.0, 30.0))?;
    world.add_attachment(AttachmentDesc::to_body(rope, last, load))?;
    run(&mut world, 7);
    let rope = world.soft(rope)?;
    let held = 0.02 * f64::from(last) - (rope.position(last)? - rope.position(0)?).norm();
    let (name, source) =
        ("An overhand knot under 20 kg: rope held in it", "About ten in a tight one; none if it slips");
    Ok(vec![row(name, source, held / 0.02, within(10.0, 20.0), "diameters")])
}
