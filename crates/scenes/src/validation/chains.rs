//! Heavy loads on light links, with plain joints and as articulations.

use super::{Findings, G, Measurement, RATE, energy, sleepless, weight, worst};
use heft3d::math::portable::{cos, sin};
use heft3d::{BodyDesc, BodyId, Error, JointDesc, Shape, Spring, Vector, World};

const FORMS: [(bool, &str); 2] = [(false, "plain joints"), (true, "articulation")];

/// Joins bodies one to the next and the first to the world, `pitch` apart from the origin on. Gives the last.
fn chain(
    world: &mut World,
    bodies: impl IntoIterator<Item = BodyDesc>,
    (pitch, articulated): (Vector, bool),
    joint: impl Fn(Option<BodyId>, BodyId, Vector) -> JointDesc,
) -> Result<BodyId, Error> {
    let mut last = None;
    for (place, body) in (0..).zip(bodies) {
        let body = world.add_body(body)?;
        let joint = joint(last.replace(body), body, pitch * f64::from(place));
        world.add_joint(if articulated { joint.articulated() } else { joint })?;
    }
    Ok(last.expect("a chain has links"))
}

/// Blocks of this mass, `pitch` apart along x.
fn blocks(count: u32, pitch: f64, mass: f64) -> impl Iterator<Item = BodyDesc> {
    let block = BodyDesc::dynamic().mass(mass).collider(Shape::cuboid([0.9 * pitch, 0.2 * pitch, 0.2 * pitch]));
    (0..count).map(move |place| block.clone().at([pitch * (f64::from(place) + 0.5), 0.0, 0.0]))
}

fn hinge(a: Option<BodyId>, b: BodyId, at: Vector) -> JointDesc {
    JointDesc::hinge(a, b, at, Vector::z())
}

pub fn swings() -> Findings {
    let mut rows = Vec::new();
    for (articulated, form) in FORMS {
        let mut world = sleepless()?;
        let bob = chain(&mut world, [weight(1.0, [2.0, 0.0, 0.0])], (Vector::zeros(), articulated), hinge)?;
        let (mut heights, mut crests) = ([0.0, 2.0], Vec::new());
        while crests.len() < 20 && world.steps() < u64::from(60 * RATE) {
            world.step();
            let height = world.body(bob)?.position().y + 2.0;
            crests.extend(
                (heights[0] < heights[1] && heights[1] >= height && world.steps() > 1).then_some(50.0 * heights[1]),
            );
            heights = [heights[1], height];
        }
        let name = |what: &str| format!("Pendulum let go level, {form}: {what} in ten full swings");
        let last = crests.get(19).copied().unwrap_or(f64::NAN);
        rows.push(Measurement::new("joints", &name("height left"), "conserved", last, [98.0, 100.0], "%"));
        rows.push(Measurement::new("joints", &name("greatest height"), "conserved", worst(crests), [98.0, 100.0], "%"));
    }
    Ok(rows)
}

pub fn heavy_weight() -> Findings {
    let mut rows = Vec::new();
    for (articulated, form) in FORMS {
        let mut world = sleepless()?;
        let bodies = blocks(20, 0.25, 1.0).chain([weight(100.0, [5.1, 0.0, 0.0])]);
        chain(&mut world, bodies, (Vector::x() * 0.25, articulated), JointDesc::ball)?;
        let hanging: f64 = world.bodies().map(|body| body.mass() * G * body.position().x).sum();
        let (mut drifts, mut gaps) = (Vec::new(), Vec::new());
        for _ in 0..10 * RATE {
            world.step();
            drifts.push(100.0 * energy(&world).abs() / hanging);
            let frames = world.joints().map(|joint| joint.frames());
            gaps.push(
                100.0 * frames.map(|[a, b]| (a.translation.vector - b.translation.vector).norm()).sum::<f64>() / 5.0,
            );
        }
        let name = |what: &str| format!("Twenty 1 kg links and 100 kg let go level, {form}: {what} in 10 s");
        rows.push(Measurement::new("joints", &name("most stretch"), "rigid", worst(gaps), [0.0, 1.0], "%"));
        let drift =
            Measurement::new("joints", &name("largest change in energy"), "conserved", worst(drifts), [0.0, 2.0], "%");
        rows.extend(articulated.then_some(drift));
    }
    Ok(rows)
}

pub fn arms() -> Findings {
    let mut rows = Vec::new();
    for (articulated, form) in FORMS {
        let (mut welded, mut held, links) = (sleepless()?, sleepless()?, (Vector::x(), articulated));
        let bodies = blocks(5, 1.0, 1.0).chain([weight(100.0, [5.1, 0.0, 0.0])]);
        let tip = chain(&mut welded, bodies, links, JointDesc::weld)?;
        let servo = |a, b, at| hinge(a, b, at).servo(0.0, Spring::frequency(10.0, 1.0), 3e4);
        let hand = chain(&mut held, blocks(4, 1.0, 200.0), links, servo)?;
        for (mut world, last, name) in [
            (welded, tip, "Five welded 1 kg blocks with 100 kg at the tip"),
            (held, hand, "Four 200 kg links of 1 m on 10 Hz servos"),
        ] {
            let mut sags = Vec::new();
            for _ in 0..5 * RATE {
                world.step();
                sags.push(100.0 * world.body(last)?.point_to_world([0.5, 0.0, 0.0]).y.abs());
            }
            rows.push(Measurement::new(
                "joints",
                &format!("{name}, {form}: most sag"),
                "level",
                worst(sags),
                [0.0, 2.0],
                "cm",
            ));
        }
    }
    Ok(rows)
}

/// The rates of two angles from the vertical, and of their speeds, for 1 kg balls of this inertia on 1 m rods.
fn double_pendulum_rates([a, b, da, db]: [f64; 4], inertia: f64) -> [f64; 4] {
    let (coupling, bend) = (cos(a - b), sin(a - b));
    let (upper, lower) = (-bend * db * db - 2.0 * G * sin(a), bend * da * da - G * sin(b));
    let determinant = (2.0 + inertia) * (1.0 + inertia) - coupling * coupling;
    [
        da,
        db,
        (upper * (1.0 + inertia) - lower * coupling) / determinant,
        (lower * (2.0 + inertia) - upper * coupling) / determinant,
    ]
}

pub fn double_pendulum() -> Findings {
    const FINE: u32 = 200;
    let (start, h) = (60.0_f64.to_radians(), 1.0 / f64::from(RATE * FINE));
    let rod = |angle: f64| Vector::new(sin(angle), -cos(angle), 0.0);
    let mut world = sleepless()?;
    let tip = chain(&mut world, [1.0, 2.0].map(|way| weight(1.0, rod(start) * way)), (rod(start), true), hinge)?;
    let (inertia, mut state, mut misses) = (world.body(tip)?.inertia()[(2, 2)], [start, start, 0.0, 0.0], Vec::new());
    for _ in 0..2 * RATE {
        world.step();
        for _ in 0..FINE {
            let ahead =
                |by: f64, at| std::array::from_fn(|part| state[part] + by * double_pendulum_rates(at, inertia)[part]);
            state = ahead(h, ahead(0.5 * h, state));
        }
        misses.push(100.0 * (world.body(tip)?.position() - rod(state[0]) - rod(state[1])).norm());
    }
    Ok(vec![Measurement::new(
        "joints",
        "Double pendulum from 60°, articulation: farthest from the reference in 2 s",
        "Lagrange's equations, midpoint rule at 12 kHz",
        worst(misses),
        [0.0, 1.0],
        "cm",
    )])
}
