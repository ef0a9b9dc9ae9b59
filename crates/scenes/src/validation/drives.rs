//! Springs, servos, motors and breaking.

use super::{Findings, G, Measurement, RATE, run, sleepless, weight, within, worst};
use heft3d::math::portable::{exp, ln};
use heft3d::rigid::Give;
use heft3d::{BodyDesc, Error, JointDesc, Settings, Shape, Spring, Vector, World};
use std::f64::consts::TAU;

/// The time and the height of each crest of 2 kg on a spring, let go 20 cm out.
fn crests(spring: Spring) -> Result<Vec<[f64; 2]>, Error> {
    let mut world = World::new(Settings::default().gravity([0.0; 3]).sleep(false))?;
    let bob = world.add_body(weight(2.0, [1.2, 0.0, 0.0]))?;
    let joint = JointDesc::spring(None, bob, [0.0; 3], [1.2, 0.0, 0.0], spring).servo(1.0, spring, f64::INFINITY);
    let (joint, mut trace) = (world.add_joint(joint)?, Vec::new());
    for _ in 0..6 * RATE {
        trace.push(world.joint(joint)?.coordinate() - 1.0);
        world.step();
    }
    let tops = (1..).zip(trace.array_windows()).filter(|(_, [before, at, after])| before < at && at >= after);
    let top_of_parabola = |(step, &[before, at, after]): (u32, &[f64; 3])| {
        let shift = 0.5 * (before - after) / (before - 2.0 * at + after);
        [(f64::from(step) + shift) / f64::from(RATE), at - 0.25 * (before - after) * shift]
    };
    Ok(tops.map(top_of_parabola).collect())
}

pub fn springs() -> Findings {
    let (mut rows, rate) = (Vec::new(), (200.0_f64 / 2.0).sqrt());
    for (name, spring, ratio) in [
        ("Undamped spring", Spring::stiffness(200.0, 0.0), 0.0_f64),
        ("Spring by stiffness, ζ = 0.05", Spring::stiffness(200.0, 2.0), 0.05),
        ("Spring by frequency, ζ = 0.1", Spring::frequency(rate / TAU, 0.1), 0.1),
    ] {
        let (crests, damped) = (crests(spring)?, (1.0 - ratio * ratio).sqrt());
        let [first, sixth] = [0, 5].map(|crest| crests.get(crest).copied().unwrap_or([f64::NAN; 2]));
        let (period, left) = ((sixth[0] - first[0]) / 5.0, sixth[1] / first[1]);
        let (slow, decay) = (within(TAU / (rate * damped), 1.0), within(exp(-5.0 * TAU * ratio / damped), 2.0));
        rows.push(Measurement::new("joints", &format!("{name}: period"), "2π √(m / k (1 − ζ²))", period, slow, "s"));
        let name = format!("{name}: share of the swing left after five");
        rows.push(Measurement::new("joints", &name, "exp(−10π ζ / √(1 − ζ²))", left, decay, ""));
    }
    Ok(rows)
}

pub fn deflections() -> Findings {
    let mut world = sleepless()?;
    let (stiffness, spring) = (2e4, Spring::stiffness(2e4, 2e3));
    let [lift, arm, strap] = [0.0, 2.0, 4.0].map(|z| world.add_body(weight(50.0, [1.0, 0.0, z])));
    let lift = world.add_joint(JointDesc::slider(None, lift?, [1.0, 0.0, 0.0], Vector::y()).servo(0.0, spring, 1e4))?;
    let arm = world.add_joint(JointDesc::hinge(None, arm?, [0.0, 0.0, 2.0], Vector::z()).servo(0.0, spring, 1e4))?;
    let stiffening = Give::Stiffening { spring, distance: 0.005 };
    let strap = JointDesc::slider(None, strap?, [1.0, 0.0, 4.0], Vector::y()).limits(0.0, 1.0).give(stiffening);
    let strap = world.add_joint(strap)?;
    run(&mut world, 3);
    let linear = 50.0 * G / stiffness;
    let rows = [
        (lift, "Sliding servo under 50 kg: deflection", "load / stiffness", linear, "m"),
        (arm, "Turning servo under 50 kg at 1 m: deflection", "load / stiffness", linear, "rad"),
        (
            strap,
            "Stiffening limit under 50 kg: deflection",
            "d ln(1 + load / k d)",
            0.005 * ln(1.0 + linear / 0.005),
            "m",
        ),
    ];
    let row = |(joint, name, source, expected, unit)| {
        Ok(Measurement::new("joints", name, source, -world.joint(joint)?.coordinate(), within(expected, 1.0), unit))
    };
    rows.into_iter().map(row).collect()
}

pub fn limits_past_a_half_turn() -> Findings {
    let (mut rows, mut strides) = (Vec::new(), Vec::new());
    for limit in [180.0_f64, 270.0, 720.0] {
        let mut world = World::new(Settings::default().gravity([0.0; 3]))?;
        let bar = BodyDesc::dynamic().at([0.5, 0.0, 0.0]).mass(1.0).collider(Shape::cuboid([1.0, 0.1, 0.1]));
        let bar = world.add_body(bar)?;
        let hinge = JointDesc::hinge(None, bar, [0.0; 3], Vector::z()).limits(0.0, limit.to_radians()).motor(2.0, 10.0);
        let (hinge, mut angle) = (world.add_joint(hinge)?, 0.0);
        for _ in 0..10 * RATE {
            world.step();
            let before = std::mem::replace(&mut angle, world.joint(hinge)?.coordinate().to_degrees());
            strides.push((angle - before).abs());
        }
        let name = format!("Bar driven into a limit of {limit}°: where it stops");
        rows.push(Measurement::new("joints", &name, "the limit", angle, [limit - 1.0, limit + 1.0], "°"));
    }
    let name = "Bar driven into those limits: largest change of angle in a step";
    rows.push(Measurement::new("joints", name, "2 rad/s is 1.9°", worst(strides), [0.0, 3.0], "°"));
    Ok(rows)
}

pub fn breaking() -> Findings {
    let mut rows = Vec::new();
    for (twisted, load, unit) in [(false, "force", "N"), (true, "torque", "N m")] {
        let mut world = World::new(Settings::default().gravity([0.0; 3]))?;
        let body = world.add_body(weight(5.0, [0.0, -1.0, 0.0]))?;
        let [force, torque] = if twisted { [f64::INFINITY, 1e3] } else { [1e3, f64::INFINITY] };
        let (joint, mut applied) =
            (world.add_joint(JointDesc::weld(None, body, [0.0; 3]).breaks_past(force, torque))?, 0.0);
        while world.joint(joint).is_ok() && applied < 2e3 {
            applied += 2.0;
            let (mut body, pull) = (world.body_mut(body)?, [0.0, -applied, 0.0]);
            if twisted { body.apply_torque(pull) } else { body.apply_force(pull) }?;
            world.step();
        }
        let name = format!("Weld under a rising {load}: that at which it breaks");
        rows.push(Measurement::new("joints", &name, "its strength", applied, within(1e3, 2.0), unit));
    }
    Ok(rows)
}
