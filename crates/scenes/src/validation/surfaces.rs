use super::{Findings, G, Measurement, RATE, run, within, worst};
use crate::stage::floor;
use heft3d::math::lanes::Real;
use heft3d::math::portable::{atan2, cos, sin};
use heft3d::math::rotation_about;
use heft3d::{BodyDesc, BodyId, ColliderDesc, Error, Settings, Shape, Surface, World};
use std::f64::consts::FRAC_PI_2;

/// A body of this shape and surface on a plane of the same surface that falls away along x.
fn on_a_slope(angle: f64, body: BodyDesc, shape: Shape, surface: Surface) -> Result<(World, BodyId), Error> {
    let mut world = World::new(Settings::default().gravity([G * sin(angle), -G * cos(angle), 0.0]).sleep(false))?;
    world.add_body(BodyDesc::fixed().collider(ColliderDesc::new(Shape::plane()).surface(surface)))?;
    let body = world.add_body(body.collider(ColliderDesc::new(shape).surface(surface)))?;
    Ok((world, body))
}

fn at_height(height: f64) -> BodyDesc {
    BodyDesc::dynamic().at([0.0, height, 0.0])
}

pub fn elastic_ball() -> Findings {
    let mut world = World::default();
    world.add_body(floor())?;
    let ball = world.add_body(at_height(2.25).collider(ColliderDesc::new(Shape::sphere(0.25)).restitution(1.0)))?;
    let (mut errors, mut rising) = (Vec::new(), false);
    for _ in 0..140 * RATE {
        world.step();
        let (height, speed) = (world.body(ball)?.position().y - 0.25, world.body(ball)?.linear_velocity().y);
        if std::mem::replace(&mut rising, speed > 0.0) && !rising && errors.len() < 100 {
            errors.push(100.0 * (height / 2.0 - 1.0).abs());
        }
    }
    let error = if errors.len() == 100 { worst(errors) } else { 100.0 };
    let name = "Elastic ball dropped 2 m: worst change in height over 100 bounces";
    Ok(vec![Measurement::new("surfaces", name, "energy", error, [0.0, 2.0], "%")])
}

pub fn rolling_cylinder() -> Findings {
    let (angle, lying) = (20_f64.to_radians(), at_height(0.5).rotated(rotation_about([1.0, 0.0, 0.0], FRAC_PI_2)));
    let (mut world, body) = on_a_slope(angle, lying, Shape::cylinder(1.0, 0.5), Surface::default())?;
    run(&mut world, 3);
    let (rate, expected) = (world.body(body)?.linear_velocity().x / 3.0, 2.0 / 3.0 * G * sin(angle));
    Ok(vec![Measurement::new(
        "surfaces",
        "Cylinder rolling down 20°: acceleration",
        "⅔ g sin θ",
        rate,
        within(expected, 1.0),
        "m/s²",
    )])
}

pub fn static_friction() -> Findings {
    let (angle, surface) = (atan2(0.55, 1.0), Surface::default().friction(0.3).static_friction(0.6));
    let (mut world, body) = on_a_slope(angle, at_height(0.25), Shape::cuboid([1.0, 0.5, 1.0]), surface)?;
    run(&mut world, 5);
    let crept = 1e3 * world.body(body)?.position().x.abs();
    world.body_mut(body)?.set_linear_velocity([0.5, 0.0, 0.0])?;
    run(&mut world, 2);
    let (rate, expected) = ((world.body(body)?.linear_velocity().x - 0.5) / 2.0, G * (sin(angle) - 0.3 * cos(angle)));
    let name = "Box with μs 0.6 and μk 0.3 where tan θ is 0.55";
    Ok(vec![
        Measurement::new("surfaces", &format!("{name}: creep in 5 s"), "tan θ < μs", crept, [0.0, 1.0], "mm"),
        Measurement::new(
            "surfaces",
            &format!("{name}: acceleration once pushed"),
            "g (sin θ − μk cos θ)",
            rate,
            within(expected, 1.0),
            "m/s²",
        ),
    ])
}

pub fn rolling_resistance() -> Findings {
    let rolling = at_height(0.5).linear_velocity([3.0, 0.0, 0.0]).angular_velocity([0.0, 0.0, -6.0]);
    let (mut world, body) = on_a_slope(0.0, rolling, Shape::sphere(0.5), Surface::default().rolling_resistance(0.05))?;
    run(&mut world, 12);
    let (distance, expected) = (world.body(body)?.position().x, 9.0 / (2.0 * 5.0 / 7.0 * 0.05 * G));
    let name = "Ball rolling at 3 m/s against a resistance of 0.05: distance to a stop";
    Ok(vec![Measurement::new("surfaces", name, "7 v² / 10 c g", distance, within(expected, 1.0), "m")])
}

pub fn softness() -> Findings {
    let (mut world, body) = on_a_slope(0.0, at_height(0.6), Shape::sphere(0.5), Surface::default().softness(0.025))?;
    run(&mut world, 3);
    let sag = 1e3 * (0.5 - world.body(body)?.position().y);

    let lossy = Surface::default().restitution(1.0).loss_factor(0.2);
    let ((mut world, body), mut speed) = (on_a_slope(0.0, at_height(2.5), Shape::sphere(0.5), lossy)?, 0.0);
    for _ in 0..RATE {
        world.step();
        let (up, height) = (world.body(body)?.linear_velocity().y, world.body(body)?.position().y - 0.5);
        speed = if up > 0.0 { (up * up + 2.0 * G * height).greater(0.0).sqrt() } else { speed };
    }
    let kept = speed / (4.0 * G).sqrt();
    Ok(vec![
        Measurement::new(
            "surfaces",
            "Ball and floor with 25 mm of softness each: sag",
            "their sum",
            sag,
            within(50.0, 1.0),
            "mm",
        ),
        Measurement::new(
            "surfaces",
            "Ball with a loss factor of 0.2: restitution",
            "exp(−π ζ / √(1 − ζ²)), ζ = η / 2",
            kept,
            within(0.7292, 1.0),
            "",
        ),
    ])
}
