use super::{Findings, G, Measurement, run, within};
use crate::stage::floor;
use heft3d::coupling::{BodyProxy, Medium, Partner, Substep};
use heft3d::rigid::Row;
use heft3d::{BodyDesc, BodyId, JointDesc, Settings, Shape, Vector, World};

fn ball(mass: f64) -> BodyDesc {
    BodyDesc::dynamic().mass(mass).collider(Shape::sphere(0.5))
}

fn row(name: &str, source: &str, measured: f64, expected: f64, unit: &'static str) -> Measurement {
    Measurement::new("coupling", name, source, measured, within(expected, 1.0), unit)
}

pub fn rows() -> Findings {
    let mut world = World::new(Settings::default().sleep(false))?;
    let body = world.add_body(ball(10.0))?;
    let joint = world.add_joint(JointDesc::rows(None, body))?;
    let spring = Row::linear([0.0; 3], Vector::y()).spring(1000.0, 200.0);
    world.set_rows(joint, &[spring])?;
    run(&mut world, 3);
    let centre = world.body(body)?.position();
    let (spring, drive) = (spring.error(centre.y), Row::linear(centre, Vector::x()).speed(100.0).grip(0.3));
    world.set_rows(joint, &[spring, drive])?;
    run(&mut world, 1);
    Ok(vec![
        row("10 kg on a submitted spring row: sag", "m g / k", -centre.y, 10.0 * G / 1000.0, "m"),
        row(
            "Driven through a row that grips by 0.3 of that load: speed after 1 s",
            "μ g t",
            world.body(body)?.linear_velocity().x,
            0.3 * G,
            "m/s",
        ),
    ])
}

pub fn medium() -> Findings {
    let mut world = World::new(Settings::default().sleep(false))?;
    let bodies = [world.add_body(ball(2.0))?, world.add_body(ball(2.0).at([5.0, 0.0, 0.0]))?];
    world.body_mut(bodies[0])?.set_medium(Medium::default().added_mass(1.0, 0.0))?;
    // An explicit drag of this strength would blow up: it is 20 times the mass over the substep.
    world.body_mut(bodies[1])?.set_medium(Medium::default().drag(9600.0, 0.0))?;
    run(&mut world, 1);
    let speed = |body| world.body(body).map(|body| -body.linear_velocity().y);
    Ok(vec![
        row(
            "Ball falling with half its mass added: speed after 1 s",
            "g t m / (m + mₐ)",
            speed(bodies[0])?,
            G * 2.0 / 3.0,
            "m/s",
        ),
        row(
            "Ball sinking through a very stiff drag: terminal speed",
            "m g / c",
            1e3 * speed(bodies[1])?,
            2e3 * G / 9600.0,
            "mm/s",
        ),
    ])
}

/// A point of 1 kg that hangs from a body by a rigid thread.
struct Plumb {
    body: BodyId,
    velocity: f64,
}

impl Partner for Plumb {
    fn bodies(&self, keys: &mut Vec<u64>) {
        keys.push(self.body.to_bits());
    }

    fn exchange(&mut self, substep: Substep, proxies: &mut [BodyProxy]) {
        self.velocity -= G * substep.seconds;
        for proxy in proxies {
            let impulse = (self.velocity - proxy.linear_velocity.y) / (1.0 + proxy.inverse_mass);
            self.velocity -= impulse;
            proxy.apply_impulse_at(Vector::y() * impulse, proxy.centre).expect("the impulse is finite");
        }
    }
}

pub fn partner() -> Findings {
    let mut world = World::default();
    world.add_body(floor().at([0.0, -9.0, 0.0]))?;
    let body = world.add_body(ball(3.0))?;
    let rod = world.add_joint(JointDesc::distance(None, body, [0.0, 1.0, 0.0], [0.0; 3]))?;
    let mut plumb = Plumb { body, velocity: 0.0 };
    (0..120).try_for_each(|_| world.step_with(&mut plumb))?;
    let name = "3 kg on a rod, with a partner's 1 kg hanging from its proxy: force in the rod";
    Ok(vec![row(name, "(m₁ + m₂) g", world.joint(rod)?.force().y, 4.0 * G, "N")])
}
