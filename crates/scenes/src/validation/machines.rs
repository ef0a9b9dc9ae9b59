//! Pulleys, gears and paths.

use super::{Findings, G, Measurement, RATE, energy, run, sleepless, weight, within, worst};
use heft3d::math::portable::{atan2, cos, sin};
use heft3d::rigid::{Alignment, Spline};
use heft3d::{BodyDesc, JointDesc, Shape, Vector};
use std::f64::consts::TAU;

pub fn atwood() -> Findings {
    let row = |ratio: f64| {
        let (mut world, points) = (sleepless()?, [[0.0; 3], [1.0, 0.0, 0.0]]);
        let (heavy, light) = (world.add_body(weight(3.0, points[0]))?, world.add_body(weight(2.0, points[1]))?);
        world.add_joint(JointDesc::pulley(heavy, light, points, points.map(|[x, ..]| [x, 10.0, 0.0]), ratio))?;
        run(&mut world, 1);
        let (measured, expected) =
            (-world.body(heavy)?.linear_velocity().y, G * (3.0 - 2.0 / ratio) / (3.0 + 2.0 / (ratio * ratio)));
        let name = format!("Atwood machine of 3 and 2 kg, ratio {ratio}: acceleration");
        Ok(Measurement::new(
            "joints",
            &name,
            "g (m₁ − m₂ / r) / (m₁ + m₂ / r²)",
            measured,
            within(expected, 1.0),
            "m/s²",
        ))
    };
    [1.0, 2.0].into_iter().map(row).collect()
}

pub fn gears() -> Findings {
    let (mut world, ratio, hubs) = (sleepless()?, 37.0 / 13.0, [[0.0; 3], [1.0, 0.0, 0.0]]);
    let (small, large) = (world.add_body(weight(1.0, hubs[0]))?, world.add_body(weight(8.0, hubs[1]))?);
    let driven = world.add_joint(JointDesc::hinge(None, small, hubs[0], Vector::z()).motor(100.0, 50.0))?;
    world.add_joint(JointDesc::hinge(None, large, hubs[1], Vector::z()).friction(20.0))?;
    world.add_joint(JointDesc::gear(small, large, (hubs[0], Vector::z()), (hubs[1], Vector::z()), ratio))?;
    // The turns are counted from the bodies, and not taken from the joints.
    let mut angles = [0.0; 2];
    while world.joint(driven)?.coordinate() < 1000.0 * TAU && world.steps() < u64::from(100 * RATE) {
        world.step();
        for (angle, wheel) in angles.iter_mut().zip([small, large]) {
            let spoke = world.body(wheel)?.rotation() * Vector::x();
            let now = atan2(spoke.y, spoke.x);
            *angle = now + TAU * ((*angle - now) / TAU).round();
        }
    }
    let (turns, slip) = (angles[0] / TAU, (angles[0] + ratio * angles[1]).abs().to_degrees());
    Ok(vec![
        Measurement::new(
            "joints",
            "Gears of 13 and 37 teeth under load: turns",
            "the motor",
            turns,
            [1000.0, 1001.0],
            "",
        ),
        Measurement::new("joints", "Gears of 13 and 37 teeth under load: slip by then", "none", slip, [0.0, 0.1], "°"),
    ])
}

pub fn bead() -> Findings {
    let hills = |point: u32| {
        let angle = TAU * f64::from(point) / 12.0;
        [4.0 * cos(angle), 1.0 + cos(2.0 * angle), 3.0 * sin(angle)]
    };
    let wire = Spline::looped((0..12).map(hills))?;
    let row = |(alignment, name): (Alignment, &str)| {
        let (mut world, start) = (sleepless()?, wire.pose_at(0.0));
        let bead = BodyDesc::dynamic().pose(start).linear_velocity(start.rotation * Vector::x() * 2.0).mass(1.0);
        let bead = world.add_body(bead.collider(Shape::sphere(0.05)))?;
        world.add_joint(JointDesc::path(None, bead, &wire, start.translation.vector, alignment))?;
        let first = energy(&world);
        let drift = worst((0..20 * RATE).map(|_| {
            world.step();
            (energy(&world) / first - 1.0).abs()
        }));
        let name = format!("{name} on a hilly loop: largest change in energy in 20 s");
        Ok(Measurement::new("joints", &name, "conserved", 100.0 * drift, [0.0, 2.0], "%"))
    };
    [(Alignment::Free, "Free bead"), (Alignment::Follows, "Bead that follows")].into_iter().map(row).collect()
}
