use super::{Findings, G, Measurement, RATE, run, within, worst};
use heft3d::rigid::{Air, Attractor, Wind};
use heft3d::{BodyDesc, Settings, Shape, World};
use std::f64::consts::{PI, TAU};

pub fn terminal_speed() -> Findings {
    let mut world = World::default();
    world.set_air(Air::default().wind(Wind::steady([5.0, 0.0, 0.0])))?;
    let ball = |z: f64, mass: f64| {
        BodyDesc::dynamic().at([0.0, 0.0, z]).mass(mass).drag_coefficient(0.47).collider(Shape::sphere(0.11))
    };
    // An explicit drag would blow up on the second, which is as light as a soap bubble's skin.
    let balls = [
        (world.add_body(ball(0.0, 0.43))?, 0.43, "Football"),
        (world.add_body(ball(9.0, 1e-6))?, 1e-6, "The same at 1 mg"),
    ];
    run(&mut world, 30);
    let mut rows = Vec::new();
    for (ball, mass, name) in balls {
        let (velocity, expected) =
            (world.body(ball)?.linear_velocity(), (2.0 * mass * G / (1.225 * 0.47 * PI * 0.11 * 0.11)).sqrt());
        rows.push(Measurement::new(
            "fields",
            &format!("{name}, falling in a wind: terminal speed"),
            "√(2 m g / ρ C A)",
            -velocity.y,
            within(expected, 1.0),
            "m/s",
        ));
        rows.push(Measurement::new(
            "fields",
            &format!("{name}, falling in a wind: drift"),
            "the wind's speed",
            velocity.x,
            within(5.0, 1.0),
            "m/s",
        ));
    }
    Ok(rows)
}

pub fn orbit() -> Findings {
    let mut world = World::new(Settings::default().gravity([0.0; 3]))?;
    world.add_field(Attractor::new([0.0; 3], 1000.0, 1.0))?;
    let moon = world.add_body(
        BodyDesc::dynamic().at([10.0, 0.0, 0.0]).linear_velocity([0.0, 0.0, 10.0]).collider(Shape::sphere(0.5)),
    )?;
    let mut errors = Vec::new();
    for _ in 0..(10.0 * TAU * f64::from(RATE)) as u32 {
        world.step();
        errors.push(100.0 * (world.body(moon)?.position().norm() / 10.0 - 1.0).abs());
    }
    Ok(vec![Measurement::new(
        "fields",
        "Circular orbit: worst change in radius in ten turns",
        "v² = μ / r",
        worst(errors),
        [0.0, 5.0],
        "%",
    )])
}
