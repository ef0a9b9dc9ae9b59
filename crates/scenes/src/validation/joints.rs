use super::{Findings, G, Measurement, RATE, run, within};
use heft3d::math::portable::{cos, sin};
use heft3d::{BodyDesc, JointDesc, Settings, Shape, Vector, World};
use std::f64::consts::TAU;

pub fn pendulum() -> Findings {
    let (length, radius, amplitude) = (2.0, 0.3, 0.2);
    let mut world = World::new(Settings::default().sleep(false))?;
    let bob = BodyDesc::dynamic()
        .at([length * sin(amplitude), -length * cos(amplitude), 0.0])
        .collider(Shape::sphere(radius));
    let bob = world.add_body(bob)?;
    world.add_joint(JointDesc::hinge(None, bob, [0.0; 3], Vector::z()))?;
    let mut crossings = Vec::new();
    for step in 0..30 * RATE {
        let before = world.body(bob)?.position().x;
        world.step();
        let after = world.body(bob)?.position().x;
        if before > 0.0 && after <= 0.0 {
            crossings.push((f64::from(step) + before / (before - after)) / f64::from(RATE));
        }
    }
    let periods: Vec<f64> = crossings.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let measured = periods.iter().sum::<f64>() / periods.len() as f64;
    let expected =
        TAU * ((length * length + 0.4 * radius * radius) / (G * length)).sqrt() * (1.0 + amplitude * amplitude / 16.0);
    let source = "2π √(I / m g l) (1 + θ²/16)";
    Ok(vec![Measurement::new(
        "joints",
        "Hinged pendulum: mean period over 30 s",
        source,
        measured,
        within(expected, 1.0),
        "s",
    )])
}

pub fn loaded_rod() -> Findings {
    let mut world = World::default();
    let weight = world.add_body(BodyDesc::dynamic().at([0.0, -2.0, 0.0]).mass(50.0).collider(Shape::sphere(0.2)))?;
    let rod = world.add_joint(JointDesc::distance(None, weight, [0.0; 3], [0.0, -2.0, 0.0]))?;
    run(&mut world, 2);
    let rod = world.joint(rod)?;
    Ok(vec![
        Measurement::new("joints", "Rod holding 50 kg: force", "m g", rod.force().y, within(50.0 * G, 1.0), "N"),
        Measurement::new("joints", "Rod holding 50 kg: length", "rigid", rod.coordinate(), within(2.0, 0.1), "m"),
    ])
}

pub fn limits() -> Findings {
    let mut world = World::new(Settings::default().sleep(false))?;
    let mut bar = |z: f64| {
        world.add_body(BodyDesc::dynamic().at([0.5, 0.0, z]).mass(10.0).collider(Shape::cuboid([1.0, 0.1, 0.1])))
    };
    let bars = [bar(0.0)?, bar(1.0)?, bar(2.0)?, bar(3.0)?];
    let hinge = world.add_joint(JointDesc::hinge(None, bars[0], [0.0; 3], Vector::z()).limits(-0.5, 0.5))?;
    let slider =
        world.add_joint(JointDesc::slider(None, bars[1], [0.0, 0.0, 1.0], [0.6, -0.8, 0.0]).limits(0.0, 1.5))?;
    world.add_joint(JointDesc::cone(None, bars[2], [0.0, 0.0, 2.0], Vector::x(), 0.7))?;
    let weld = world.add_joint(JointDesc::weld(None, bars[3], [0.0, 0.0, 3.0]))?;
    run(&mut world, 3);
    let row = |name, source, measured, expected, unit| {
        Measurement::new("joints", name, source, measured, within(expected, 1.0), unit)
    };
    Ok(vec![
        row("Bar resting on a hinge's limit: angle", "the limit", world.joint(hinge)?.coordinate(), -0.5, "rad"),
        row("Bar resting on a slider's limit: travel", "the limit", world.joint(slider)?.coordinate(), 1.5, "m"),
        row(
            "Bar resting on a ball joint's cone: drop of its centre",
            "l sin θ",
            -world.body(bars[2])?.position().y,
            0.5 * sin(0.7),
            "m",
        ),
        row("Welded cantilever: force", "m g", world.joint(weld)?.force().y, 10.0 * G, "N"),
    ])
}
