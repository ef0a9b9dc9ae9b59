use super::{Findings, Measurement, RATE, worst};
use heft3d::math::rotation_about;
use heft3d::{BodyDesc, ColliderDesc, Error, Settings, Shape, Vector, World};

fn space() -> Result<World, Error> {
    World::new(Settings::default().gravity([0.0; 3]))
}

fn ball(at: [f64; 3], velocity: [f64; 3]) -> BodyDesc {
    BodyDesc::dynamic().at(at).linear_velocity(velocity).mass(1.0).collider(Shape::sphere(0.05))
}

/// One centimetre thick, with its near face at x = 0.
fn wall() -> BodyDesc {
    BodyDesc::fixed()
        .at([0.005, 0.0, 0.0])
        .collider(ColliderDesc::new(Shape::cuboid([0.01, 400.0, 400.0])).friction(0.0))
}

fn count(name: &str, count: u32) -> Measurement {
    Measurement::new("fast bodies", name, "solid bodies", count.into(), [0.0; 2], "runs")
}

pub fn head_on() -> Findings {
    let (mut through, mut momenta) = (0, Vec::new());
    for gap in (0..100).map(|run| 10.0 + f64::from(run) / 30.0) {
        let mut world = space()?;
        let [a, b] = [
            world.add_body(ball([0.0; 3], [100.0, 0.0, 0.0]))?,
            world.add_body(ball([gap, 0.0, 0.0], [-100.0, 0.0, 0.0]))?,
        ];
        (0..10).for_each(|_| world.step());
        let [a, b] = [world.body(a)?, world.body(b)?];
        through += u32::from(a.position().x > b.position().x);
        momenta.push((a.linear_velocity() + b.linear_velocity()).norm());
    }
    let name = "Two 10 cm balls head on at 100 m/s each, from 100 gaps";
    Ok(vec![
        count(&format!("{name}: passed through"), through),
        Measurement::new(
            "fast bodies",
            &format!("{name}: worst momentum"),
            "symmetry",
            worst(momenta),
            [0.0, 0.01],
            "kg m/s",
        ),
    ])
}

pub fn thin_wall() -> Findings {
    let [mut flying, mut struck, mut off] = [0; 3];
    for lead in (0..100).map(|run| 10.0 + f64::from(run) / 20.0) {
        let mut world = space()?;
        world.add_body(wall())?;
        let shot = world.add_body(ball([-lead, 0.0, 0.0], [300.0, 0.0, 0.0]))?;
        let target = world.add_body(ball([-0.5, 5.0, 0.0], [0.0; 3]))?;
        let cue = ColliderDesc::new(Shape::sphere(0.05)).restitution(1.0);
        world.add_body(
            BodyDesc::dynamic().at([-lead, 5.0, 0.0]).linear_velocity([300.0, 0.0, 0.0]).mass(1.0).collider(cue),
        )?;
        (0..10).for_each(|_| world.step());
        let x = world.body(shot)?.position().x;
        (flying, off) = (flying + u32::from(x > 0.0), off + u32::from((x + 0.05).abs() > 1e-3));
        struck += u32::from(world.body(target)?.position().x > 0.0);
    }
    Ok(vec![
        count("Ball at 300 m/s against a 1 cm wall, from 100 places: passed through", flying),
        count("The same: stopped more than 1 mm from the wall", off),
        count("Ball knocked to 300 m/s in mid-step, 0.5 m from that wall: passed through", struck),
    ])
}

/// The farthest that either end of a 2 m bar gets along x in a second, and the spin that it is left with.
fn whirl(centre: f64, angle: f64, bullet: bool) -> Result<[f64; 2], Error> {
    let (mut world, mut reached) = (space()?, Vec::new());
    world.add_body(wall())?;
    let bar = BodyDesc::dynamic().at([centre, 0.0, 0.0]).rotated(rotation_about([0.0, 0.0, 1.0], angle));
    let bar = world.add_body(
        bar.angular_velocity([0.0, 0.0, 300.0])
            .fast_spin(true)
            .bullet(bullet)
            .collider(Shape::cuboid([0.04, 2.0, 0.04])),
    )?;
    for _ in 0..RATE {
        world.step();
        let bar = world.body(bar)?;
        reached.extend([-1.0, 1.0].map(|end| bar.point_to_world(Vector::y() * end).x));
    }
    Ok([worst(reached), world.body(bar)?.angular_velocity().z])
}

pub fn spinning_bar() -> Findings {
    let (mut reached, mut unchecked) = (Vec::new(), 0);
    for run in 0..40 {
        let [reach, spin] = whirl(-0.3 - 0.016 * f64::from(run), 0.006 * f64::from(run - 20), run % 2 == 0)?;
        reached.push(1e3 * reach);
        unchecked += u32::from(spin > 299.0);
    }
    let name = "2 m bar spinning at 300 rad/s beside a 1 cm wall, from 40 poses";
    let [_, spin] = whirl(-1.005, 0.0, true)?;
    Ok(vec![
        Measurement::new(
            "fast bodies",
            &format!("{name}: deepest that a tip went"),
            "the wall's thickness",
            worst(reached),
            [-25.0, 10.0],
            "mm",
        ),
        count(&format!("{name}: not slowed"), unchecked),
        Measurement::new(
            "fast bodies",
            "The same bar 5 mm clear of the wall: spin after 1 s",
            "a near miss",
            spin,
            [299.9, 300.1],
            "rad/s",
        ),
    ])
}

pub fn grazes() -> Findings {
    let (mut turned, mut lost) = (Vec::new(), Vec::new());
    for (lead, bullet) in (0..50).map(|run| (10.0 + f64::from(run) / 10.0, run % 2 == 0)) {
        let mut world = space()?;
        world.add_body(wall())?;
        world.add_body(BodyDesc::fixed().at([-20.555, 0.0, 0.0]).collider(Shape::cube(1.0)))?;
        let passing = world.add_body(ball([-20.0, -lead, 0.0], [0.0, 300.0, 0.0]).bullet(bullet))?;
        let glancing = world.add_body(ball([-0.1 * lead, 0.0, 0.0], [30.0, 0.0, 300.0]).bullet(bullet))?;
        (0..6).for_each(|_| world.step());
        turned.push((world.body(passing)?.linear_velocity() - Vector::y() * 300.0).norm());
        lost.push(1e3 * (world.body(glancing)?.position().z - 30.0).abs());
    }
    Ok(vec![
        Measurement::new(
            "fast bodies",
            "Ball at 300 m/s passing 5 mm from a cube: worst change in velocity",
            "a near miss",
            worst(turned),
            [0.0, 1e-3],
            "m/s",
        ),
        Measurement::new(
            "fast bodies",
            "Ball at 300 m/s glancing off a slick wall: worst distance lost along it in 30 m",
            "no friction",
            worst(lost),
            [0.0, 1.0],
            "mm",
        ),
    ])
}
