//! The accurate profile, against the closed forms of a first course in mechanics.

use super::{Findings, G, Measurement, RATE, energy, run, weight, worst};
use crate::stage::lattice;
use heft3d::math::portable::{cos, exp, sin};
use heft3d::rigid::{Attractor, Flyer, Medium};
use heft3d::{BodyDesc, BodyId, Error, Hooks, JointDesc, Settings, Shape, Spring, Vector, World};
use std::f64::consts::{PI, TAU};

fn row(name: &str, source: &str, error: f64, most: f64, unit: &'static str) -> Measurement {
    Measurement::new("accurate", name, source, error, [0.0, most], unit)
}

/// The farthest that a body strays from a path in ten seconds. `each` comes before each step.
fn stray(
    desc: BodyDesc,
    path: impl Fn(f64) -> Vector,
    each: impl Fn(&mut World, BodyId) -> Result<(), Error>,
) -> Result<f64, Error> {
    let mut world = World::default();
    let body = world.add_body(desc.accurate(true))?;
    let errors = (1..=10 * RATE).map(|step| {
        each(&mut world, body)?;
        world.step();
        Ok((world.body(body)?.position() - path(f64::from(step) / f64::from(RATE))).norm())
    });
    errors.collect::<Result<Vec<_>, Error>>().map(worst)
}

pub fn throws() -> Findings {
    let (start, gravity) = (Vector::new(7.3, 21.7, -3.1), Vector::y() * -G);
    let ball = weight(0.7, [0.0; 3]).linear_velocity(start);
    let parabola = stray(ball.clone(), |t| start * t + gravity * (0.5 * t * t), |_, _| Ok(()))?;
    let dragged = |pull: Vector, rate: f64| {
        move |t: f64| pull / rate * t + (start - pull / rate) * ((1.0 - exp(-rate * t)) / rate)
    };
    let damped = stray(ball.clone().damping(0.3, 0.0), dragged(gravity, 0.3), |_, _| Ok(()))?;
    // It displaces 0.9 kg, and carries half of that along.
    let rising = stray(ball.clone(), dragged(gravity * (-0.2 / 1.15), 2.3 / 1.15), |world, body| {
        let mut body = world.body_mut(body)?;
        body.set_medium(Medium::default().added_mass(0.45, 0.0).drag(2.3, 0.0))?;
        Ok(body.apply_force(gravity * -0.9)?)
    })?;
    let terminal = (2.0 * 0.7 * G / (World::default().rigid().air().density * 0.47 * PI * 0.01)).sqrt();
    let ln_cosh = |x: f64| heft3d::math::portable::ln(0.5 * (exp(x) + exp(-x)));
    let fall = |t: f64| Vector::y() * (-terminal * terminal / G * ln_cosh(G * t / terminal));
    let dropped = stray(weight(0.7, [0.0; 3]).drag_coefficient(0.47), fall, |_, _| Ok(()))?;
    Ok(vec![
        row("A throw: farthest from its path in 10 s", "the parabola", parabola, 1e-9, "m"),
        row("A throw with linear drag: the same", "the exponential solution", damped, 1e-8, "m"),
        row("A throw with buoyancy, added mass and drag: the same", "the exponential solution", rising, 1e-8, "m"),
        row("A fall through air: the same", "v² / g × ln cosh(g t / v)", dropped, 1e-8, "m"),
    ])
}

pub fn kepler() -> Findings {
    let mut rows = Vec::new();
    // GM and the semi-major axis are 1, so it starts at 0.5 and a turn takes 2π.
    for (name, by_law) in [("an attractor", false), ("a user's law", true)] {
        let mut world = World::new(Settings::default().gravity([0.0; 3]))?;
        let planet =
            world.add_body(weight(1.0, [0.5, 0.0, 0.0]).linear_velocity([0.0, 0.0, 3.0_f64.sqrt()]).accurate(true))?;
        world.add_field(Attractor::new([0.0; 3], if by_law { 0.0 } else { 100.0 }, 0.1))?;
        let mut law = |_: f64, flyers: &mut [Flyer]| {
            let at = flyers[0].position;
            _ = flyers[0].apply_force(at * (-f64::from(by_law) / (at.norm_squared() * at.norm())));
        };
        let mut errors = Vec::new();
        while world.rigid().time() < 10.0 * TAU {
            world.step_with(Hooks::default().law(&mut law))?;
            let body = world.body(planet)?;
            errors.push(
                ((0.5 * body.linear_velocity().norm_squared() - 1.0 / body.position().norm()) / -0.5 - 1.0).abs(),
            );
        }
        let name = format!("Ten turns of an orbit of eccentricity 0.5 under {name}: worst error in energy");
        rows.push(row(&name, "−G M m / 2a", worst(errors), 1e-8, "share"));
    }
    Ok(rows)
}

/// The period of a pendulum over that of a small swing, by the arithmetic–geometric mean.
fn stretch(amplitude: f64) -> f64 {
    1.0 / (0..8).fold([1.0, cos(0.5 * amplitude)], |[a, b], _| [0.5 * (a + b), (a * b).sqrt()])[0]
}

/// The mean period of a hundred swings through x = 0.
fn period(world: &mut World, body: BodyId) -> Result<f64, Error> {
    let (mut crossings, mut before) = (Vec::new(), world.body(body)?.position().x);
    while crossings.len() <= 100 && world.steps() < 400 * u64::from(RATE) {
        world.step();
        let now = world.body(body)?.position().x;
        crossings.extend(
            (before > 0.0 && now <= 0.0).then(|| world.rigid().time() - now / (now - before) / f64::from(RATE)),
        );
        before = now;
    }
    Ok(crossings.get(100).map_or(f64::NAN, |last| (last - crossings[0]) / 100.0))
}

pub fn pendulums() -> Findings {
    let mut rows = Vec::new();
    // On a hinge the ball turns too, which adds 2/5 r² to the square of the length.
    for (name, amplitude, length) in [("rod", 0.1, 1.0), ("hinge", 2.0, 1.004)] {
        let (mut world, at) = (World::default(), Vector::new(sin(amplitude), -cos(amplitude), 0.0));
        let bob = world.add_body(weight(2.0, at).accurate(true))?;
        world.add_joint(match name {
            "rod" => JointDesc::distance(None, bob, [0.0; 3], at),
            _ => JointDesc::hinge(None, bob, [0.0; 3], Vector::z()),
        })?;
        let error = (period(&mut world, bob)? / (TAU * (length / G).sqrt() * stretch(amplitude)) - 1.0).abs();
        let name = format!("A pendulum of {amplitude} rad on a {name}: error in the period over 100 swings");
        rows.push(row(&name, "the elliptic integral", error, 1e-4, "share"));
    }
    let mut world = World::new(Settings::default().gravity([0.0; 3]))?;
    let block = world.add_body(weight(2.0, [0.0; 3]).linear_velocity([1.0, 0.0, 0.0]).accurate(true))?;
    world.add_joint(JointDesc::spring(None, block, [-2.0, 0.0, 0.0], [0.0; 3], Spring::stiffness(50.0, 0.0)))?;
    let error = (period(&mut world, block)? / (TAU * 0.2) - 1.0).abs();
    rows.push(row("A mass on a spring: the same", "2π √(m / k)", error, 1e-6, "share"));
    Ok(rows)
}

pub fn sheet() -> Findings {
    let (mut world, mut knots) = (World::default(), Vec::<(Option<BodyId>, Vector)>::new());
    for [x, _, z] in lattice([5, 1, 5]) {
        let at = Vector::new(0.25 * f64::from(x), 0.0, 0.25 * f64::from(z));
        let knot = BodyDesc::dynamic().at(at).mass(0.1).accurate(true);
        let knot = (x + z > 0)
            .then(|| world.add_body(knot.collider(heft3d::ColliderDesc::new(Shape::sphere(0.01)).filter(0, 0))));
        let knot = knot.transpose()?;
        for back in [(x > 0).then_some(1), (z > 0).then_some(5)].into_iter().flatten() {
            let (other, from) = knots[knots.len() - back];
            world.add_joint(JointDesc::distance(other, knot, from, at))?;
        }
        knots.push((knot, at));
    }
    run(&mut world, 2);
    let name = "A sheet of 24 masses and 40 rods that swings from a corner for 2 s: energy gained or lost";
    Ok(vec![row(name, "none", energy(&world).abs() / (2.4 * G), 1e-7, "share of M g × 1 m")])
}
