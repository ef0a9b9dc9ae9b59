use super::{Findings, G, Measurement, RATE, run, within, worst};
use crate::stage::floor;
use heft3d::math::lanes::Real;
use heft3d::math::portable::{cos, sin};
use heft3d::math::rotation_about;
use heft3d::{BodyDesc, ColliderDesc, Error, Settings, Shape, Vector, World};

pub fn glancing_hit() -> Findings {
    let mut world = World::new(Settings::default().gravity([0.0; 3]))?;
    let ball = || ColliderDesc::new(Shape::sphere(0.5)).friction(0.0).restitution(1.0);
    world.add_body(
        BodyDesc::dynamic().at([-3.0, 0.6, 0.0]).linear_velocity([5.0, 0.0, 0.0]).mass(1.0).collider(ball()),
    )?;
    let target = world.add_body(BodyDesc::dynamic().mass(2.0).collider(ball()))?;
    run(&mut world, 2);
    let (mut momentum, mut angular, mut energy) = (Vector::zeros(), Vector::zeros(), 0.0);
    for body in world.bodies() {
        let (linear, spin) = (body.linear_velocity() * body.mass(), body.inertia() * body.angular_velocity());
        momentum += linear;
        angular += body.position().cross(&linear) + spin;
        energy += 0.5 * (linear.dot(&body.linear_velocity()) + spin.dot(&body.angular_velocity()));
    }
    // The centres meet on a line whose cosine to the path is 0.8.
    let speed = world.body(target)?.linear_velocity().norm();
    let row = |name, source, measured, expected, unit| {
        Measurement::new("rigid", name, source, measured, within(expected, 1.0), unit)
    };
    Ok(vec![
        row("Glancing elastic hit: momentum", "conserved", momentum.norm(), 5.0, "kg m/s"),
        row("Glancing elastic hit: angular momentum", "conserved", -angular.z, 3.0, "kg m²/s"),
        row("Glancing elastic hit: energy", "conserved", energy, 12.5, "J"),
        row(
            "Glancing elastic hit: speed of the struck ball",
            "2 m₁ v cos θ / (m₁ + m₂)",
            speed,
            2.0 * 5.0 * 0.8 / 3.0,
            "m/s",
        ),
    ])
}

/// How far a body one metre thick goes down a slope in 3 s, and its acceleration in the last two.
fn down_a_slope(shape: Shape, degrees: f64) -> Result<[f64; 2], Error> {
    let (mut world, tilt) =
        (World::new(Settings::default().sleep(false))?, rotation_about(Vector::z(), degrees.to_radians()));
    world.add_body(floor().rotated(tilt))?;
    let start = tilt * Vector::new(0.0, 0.5, 0.0);
    let body = world.add_body(BodyDesc::dynamic().at(start).rotated(tilt).collider(shape))?;
    run(&mut world, 1);
    let speed = world.body(body)?.linear_velocity().norm();
    run(&mut world, 2);
    Ok([(world.body(body)?.position() - start).norm(), (world.body(body)?.linear_velocity().norm() - speed) / 2.0])
}

pub fn box_on_a_slope() -> Findings {
    // With μ = 0.5, Coulomb's angle is 26.57°.
    let [creep, _] = down_a_slope(Shape::cube(1.0), 26.3)?;
    let name = "Box on a slope 1% below Coulomb's angle: distance moved in 3 s";
    let mut rows = vec![Measurement::new("rigid", name, "tan θ < μ", 1e3 * creep, [0.0, 2.0], "mm")];
    for degrees in [26.85, 35.0_f64] {
        let ([_, measured], angle) = (down_a_slope(Shape::cube(1.0), degrees)?, degrees.to_radians());
        let (name, band) = (
            format!("Box on a {degrees}° slope, μ = 0.5: acceleration"),
            within(G * (sin(angle) - 0.5 * cos(angle)), 1.0),
        );
        rows.push(Measurement::new("rigid", &name, "g (sin θ − μ cos θ)", measured, band, "m/s²"));
    }
    Ok(rows)
}

pub fn rolling_ball() -> Findings {
    let ([_, measured], expected) =
        (down_a_slope(Shape::sphere(0.5), 20.0)?, 5.0 / 7.0 * G * sin(20.0_f64.to_radians()));
    let name = "Ball rolling down a 20° slope: acceleration";
    Ok(vec![Measurement::new("rigid", name, "5/7 g sin θ", measured, within(expected, 1.0), "m/s²")])
}

pub fn rebounds() -> Findings {
    let mut rows = Vec::new();
    for restitution in [0.3, 0.5, 0.8, 0.95] {
        let (expected, mut worst) = (restitution * restitution, restitution * restitution);
        // Each centimetre moves the impact within its step.
        for centimetres in 0..=10 {
            let share = rebound(restitution, 2.0 + f64::from(centimetres) / 100.0)?;
            worst = if (share - expected).abs() > (worst - expected).abs() { share } else { worst };
        }
        let name = format!("Ball dropped 2 to 2.1 m, e = {restitution}: share of the height regained, worst of 11");
        rows.push(Measurement::new("rigid", &name, "e²", worst, [expected - 0.02, expected + 0.02], ""));
    }
    Ok(rows)
}

fn rebound(restitution: f64, height: f64) -> Result<f64, Error> {
    let mut world = World::default();
    world.add_body(BodyDesc::fixed().collider(ColliderDesc::new(Shape::plane()).restitution(restitution)))?;
    let ball = ColliderDesc::new(Shape::sphere(0.25)).restitution(restitution);
    let ball = world.add_body(BodyDesc::dynamic().at([0.0, 0.25 + height, 0.0]).collider(ball))?;
    let (mut bounced, mut peak) = (false, 0.0);
    for _ in 0..2 * RATE {
        world.step();
        bounced |= world.body(ball)?.linear_velocity().y > 0.0;
        peak = if bounced { (world.body(ball)?.position().y - 0.25).greater(peak) } else { 0.0 };
    }
    Ok(peak / height)
}

/// How far the top of a stack of one-metre cubes drifts sideways in 60 s, how far it has moved in all by then, and the
/// highest speed of any cube after the first 3 s.
fn stack(cubes: u32, settings: Settings) -> Result<[f64; 3], Error> {
    let mut world = World::new(settings.sleep(false))?;
    let mut top = world.add_body(floor())?;
    for level in 0..cubes {
        top = world.add_body(BodyDesc::dynamic().at([0.0, 0.5 + f64::from(level), 0.0]).collider(Shape::cube(1.0)))?;
    }
    let (start, mut drift, mut speed) = (world.body(top)?.position(), 0.0, 0.0);
    for step in 1..=60 * RATE {
        world.step();
        drift = (world.body(top)?.position() - start).xz().norm().greater(drift);
        if step >= 3 * RATE {
            speed = worst(world.bodies().map(|body| body.linear_velocity().norm()).chain([speed]));
        }
    }
    Ok([drift, (world.body(top)?.position() - start).norm(), speed])
}

pub fn stacks() -> Findings {
    let mut rows = Vec::new();
    for (cubes, allowed) in [(5, 1.0), (20, 10.0)] {
        let row = |what: &str, source, measured: f64, high, unit| {
            let name = format!("Stack of {cubes} cubes, sleep off, for 60 s: {what}");
            Measurement::new("rigid", &name, source, 1e3 * measured, [0.0, high], unit)
        };
        let ([drift, sag, speed], [_, stiff_sag, _]) =
            (stack(cubes, Settings::default())?, stack(cubes, Settings::default().substeps(12))?);
        rows.extend([
            row("farthest that the top cube drifts sideways", "statics", drift, allowed, "mm"),
            row("highest speed after 3 s", "statics", speed, 1.0, "mm/s"),
            row(
                "how far the top cube settles",
                "contacts are springs: under 0.5% of the height",
                sag,
                5.0 * f64::from(cubes),
                "mm",
            ),
            row("how far the top cube settles with 12 substeps", "statics", stiff_sag, allowed, "mm"),
        ]);
    }
    Ok(rows)
}
