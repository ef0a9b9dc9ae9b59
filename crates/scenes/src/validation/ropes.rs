use super::{Findings, G, RATE, run, sleepless, soft_row as row, weight, within, worst};
use heft3d::math::portable::{cos, exp, sin};
use heft3d::math::spin_of;
use heft3d::soft::{Cord, SoftRef};
use heft3d::{AttachmentDesc, BodyDesc, ColliderDesc, Error, Settings, Shape, SoftDesc, SoftShape, Vector, World};
use std::f64::consts::PI;

fn length(rope: SoftRef<'_>) -> f64 {
    rope.segments().map(|segment| segment.length).sum()
}

pub fn compliance() -> Findings {
    let (mut world, compliance) = (sleepless()?, 2e-3);
    let rope = SoftDesc::new(SoftShape::line([0.0; 3], [0.0, -1.0, 0.0], 10)?).made_of(Cord::default().density(3.0));
    let rope = world.add_soft(rope.damping(8.0))?;
    world.add_attachment(AttachmentDesc::to_world(rope, 0).compliance(compliance))?;
    run(&mut world, 5);
    let (sag, name) = (-world.soft(rope)?.position(0)?.y, "3 kg on a compliance of 2 mm/N: sag");
    Ok(vec![row(name, "α m g", sag, within(compliance * 3.0 * G, 1.0), "m")])
}

pub fn catenary() -> Findings {
    // y = a cosh(x / a) with a = 1, between x = ±1. It starts as a vee of the same length.
    let (cosh, sinh) = (|x: f64| 0.5 * (exp(x) + exp(-x)), |x: f64| 0.5 * (exp(x) - exp(-x)));
    let (mut world, depth) = (sleepless()?, (sinh(1.0) * sinh(1.0) - 1.0).sqrt());
    let vee: Vec<_> = (-20..=20).map(|at| f64::from(at) / 20.0).map(|x| [x, depth * (x.abs() - 1.0), 0.0]).collect();
    let limp = Cord::default().bend(0.0).twist(0.0);
    let rope = world.add_soft(SoftDesc::new(SoftShape::rope(&vee)?).made_of(limp).pin([0, 40]).damping(4.0))?;
    run(&mut world, 8);
    let error = worst(world.soft(rope)?.positions().map(|at| (at.y - (cosh(at.x) - cosh(1.0))).abs()));
    let name = "A hanging rope: farthest from the catenary, as a share of its sag";
    Ok(vec![row(name, "y = a cosh(x / a)", 100.0 * error / (cosh(1.0) - 1.0), [0.0, 1.0], "%")])
}

pub fn cantilever() -> Findings {
    let (mut rows, steel) = (Vec::new(), Cord::rod(0.003, 7850.0, 2e11));
    for segments in [10, 40] {
        let (mut world, step) = (sleepless()?, 1.0 / f64::from(segments));
        let rod = SoftDesc::new(SoftShape::line([-step, 0.0, 0.0], [1.0, 0.0, 0.0], segments + 1)?).made_of(steel);
        let rod = world.add_soft(rod.radius(0.003).pin([0, 1]).damping(10.0))?;
        run(&mut world, 4);
        let (droop, expected) = (-world.soft(rod)?.position(segments + 1)?.y, steel.density * G / (8.0 * steel.bend));
        let name = format!("A steel rod of 1 m by 6 mm in {segments} segments: droop");
        rows.push(row(&name, "w L⁴ / 8 E I", droop, within(expected, 5.0), "m"));
    }
    Ok(rows)
}

pub fn torsion() -> Findings {
    let mut world = World::new(Settings::default().gravity([0.0; 3]).sleep(false))?;
    let wire =
        SoftDesc::new(SoftShape::line([0.0; 3], [0.0, -1.0, 0.0], 40)?).made_of(Cord::default().bend(2.0).twist(2.0));
    let (wire, knob) = (world.add_soft(wire)?, world.add_body(weight(2.0, [0.0, -1.1, 0.0]).damping(0.0, 3.0))?);
    world.add_attachment(AttachmentDesc::to_world(wire, 0).clamped(true))?;
    world.add_attachment(AttachmentDesc::to_body(wire, 40, knob).clamped(true))?;
    for _ in 0..4 * RATE {
        world.body_mut(knob)?.apply_torque([0.0, 1.0, 0.0])?;
        world.step();
    }
    let angle = spin_of(&world.body(knob)?.rotation()).y;
    Ok(vec![row("A clamped wire under 1 N m: twist", "T L / G J", angle, within(0.5, 5.0), "rad")])
}

pub fn heavy_load() -> Findings {
    let mut rows = Vec::new();
    for (what, angle) in [("hangs", 0.0), ("swings from 60°", PI / 3.0)] {
        let (mut world, way) = (sleepless()?, Vector::new(sin(angle), -cos(angle), 0.0));
        let rope = SoftDesc::new(SoftShape::line([0.0; 3], way * 2.0, 40)?).made_of(Cord::default().density(0.5));
        let (rope, load) = (world.add_soft(rope)?, world.add_body(weight(100.0, way * 2.1))?);
        let anchor = world.add_attachment(AttachmentDesc::to_world(rope, 0))?;
        world.add_attachment(AttachmentDesc::to_body(rope, 40, load))?;
        let (mut longest, mut highest) = (0.0, f64::MIN);
        for step in 0..10 * RATE {
            world.step();
            let reach = (world.body(load)?.point_to_world(way * -0.1)).norm();
            longest = worst([longest, length(world.soft(rope)?), reach]);
            highest = if step < 8 * RATE { highest } else { worst([highest, world.body(load)?.position().y]) };
        }
        let name = |figure: &str| format!("100 kg {what} on 1 kg of rope: {figure}");
        rows.push(row(&name("greatest stretch in 10 s"), "A rope's target", 50.0 * longest - 100.0, [0.0, 2.0], "%"));
        rows.push(match angle > 0.0 {
            true => {
                let kept = 100.0 * (highest + 2.1) / (2.1 - 2.1 * cos(angle));
                row(&name("energy left after 8 s"), "None is gained, and most is kept", kept, [70.0, 100.0], "%")
            }
            false => {
                let force = world.attachment_force(anchor)?.y;
                row(&name("force at the anchor"), "Their weight", force, within(101.0 * G, 1.0), "N")
            }
        });
    }
    Ok(rows)
}

/// How far a load sinks in the third second, with three turns between it and 2 kg.
fn slip(ratio: f64) -> Result<f64, Error> {
    const PER_TURN: u32 = 24;
    let (mut world, radius, pitch) = (sleepless()?, 0.11, 0.025);
    let post = ColliderDesc::new(Shape::capsule(1.2, 0.1)).friction(0.2);
    world.add_body(BodyDesc::fixed().rotated(heft3d::math::rotation_about(Vector::x(), 0.5 * PI)).collider(post))?;
    // Whole turns leave one end going up and the other down, so the light one is pulled by a weight that falls upwards.
    let (arc, wraps) = (2.0 * PI * radius / f64::from(PER_TURN), 3 * PER_TURN as i32);
    let place = |vertex: i32| {
        let (on, angle) = (vertex.clamp(0, wraps), 2.0 * PI * f64::from(vertex.clamp(0, wraps)) / f64::from(PER_TURN));
        let z = pitch * f64::from(on) / f64::from(PER_TURN);
        Vector::new(radius * cos(angle), -radius * sin(angle) - arc * f64::from(vertex - on), z)
    };
    let vertices: Vec<_> = (-30..=wraps + 10).map(place).collect();
    let limp = Cord::default().bend(1e-5).twist(1e-5);
    let rope =
        world.add_soft(SoftDesc::new(SoftShape::rope(&vertices)?).made_of(limp).friction(0.2).gravity_scale(0.0))?;
    let last = vertices.len() - 1;
    let hand = world.add_body(weight(2.0, vertices[0]).gravity_scale(-1.0))?;
    let load = world.add_body(weight(2.0 * ratio, vertices[last]).gravity_scale(0.0))?;
    world.add_attachment(AttachmentDesc::to_body(rope, 0, hand))?;
    world.add_attachment(AttachmentDesc::to_body(rope, last as u32, load))?;
    // The load comes on over a second, since a jerk would double it.
    let mut start = 0.0;
    for step in 0..3 * RATE {
        start = if step == 2 * RATE { world.body(load)?.position().y } else { start };
        let share = f64::from(step.min(RATE)) / f64::from(RATE);
        world.body_mut(load)?.apply_force([0.0, -2.0 * G * (1.0 + (ratio - 1.0) * share), 0.0])?;
        world.step();
    }
    Ok(start - world.body(load)?.position().y)
}

pub fn capstan() -> Findings {
    let (limit, source) = (exp(0.2 * 6.0 * PI), "The capstan equation");
    Ok(vec![
        row("Three turns at μ = 0.2 and 0.8 e^(μθ): slip in a second", source, slip(0.8 * limit)?, [-1e-3, 1e-3], "m"),
        row("Three turns at μ = 0.2 and 1.2 e^(μθ): slip in a second", source, slip(1.2 * limit)?, [0.1, 10.0], "m"),
    ])
}
