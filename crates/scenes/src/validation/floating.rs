use super::{Findings, G, RATE, run, sleepless, water_row, within, worst};
use heft3d::math::lanes::Real;
use heft3d::math::{rotation_about, spin_of};
use heft3d::soft::{Cord, Fabric};
use heft3d::water::{Edge, Liquid, Properties, Sea, Shallow, Side, Wave};
use heft3d::{AttachmentDesc, BodyDesc, ColliderDesc, Shape, SoftDesc, SoftShape, Vector, WaterDesc, World};
use std::f64::consts::PI;

/// That of the default liquid.
const DENSITY: f64 = 998.2;

fn solid(shape: Shape, density: f64) -> BodyDesc {
    BodyDesc::dynamic().collider(ColliderDesc::new(shape).density(density))
}

pub fn draughts() -> Findings {
    let mut rows = Vec::new();
    let forms = [
        ("a sea", WaterDesc::new(Sea::open())),
        ("a pond", Shallow::new([32; 2], 0.25).bed(|_, _| -1.5).level(0.0).into()),
    ];
    for (place, water) in forms {
        let mut errors = Vec::new();
        for (shape, share) in
            crate::stage::assortment(0.6)?.into_iter().take(12).zip([0.05, 0.3, 0.6, 0.9].into_iter().cycle())
        {
            let (mut world, volume) = (World::default(), shape.mass_properties(1.0).mass);
            let water = world.add_water(water.clone())?;
            let body = world.add_body(solid(shape.clone(), share * DENSITY).at([0.1, 0.3, 0.0]))?;
            (0..40 * RATE).for_each(|_| world.step());
            // Counted apart from the engine's own figure: points of a lattice that are in the shape and under the surface.
            let (pose, level) = (
                world.body(body)?.pose(),
                world.water(water)?.sample([3.0, 0.0, 3.0]).map_or(f64::NAN, |it| it.surface.y),
            );
            let [low, high] = shape.bounds(&pose);
            let (size, count) = (Vector::new(high.x - low.x, level.lesser(high.y) - low.y, high.z - low.z), 50);
            let place = |cell: [u32; 3]| {
                low + size.component_mul(&Vector::from(cell.map(|at| (f64::from(at) + 0.5) / f64::from(count))))
            };
            let is_inside = |&cell: &[u32; 3]| {
                shape.closest_point(&(pose.rotation.inverse() * (place(cell) - pose.translation.vector)), 0.0).is_some()
            };
            let under = crate::stage::lattice([count; 3]).filter(is_inside).count() as f64 * size.product()
                / f64::from(count.pow(3));
            errors.push(100.0 * (under / volume - share).abs());
        }
        let name = format!("Twelve shapes of relative density 0.05 to 0.9 on {place}: worst error in the share under");
        rows.push(water_row(&name, "Archimedes", worst(errors), [0.0, 2.0], "%"));
    }
    Ok(rows)
}

pub fn plank() -> Findings {
    let mut world = World::default();
    world.add_water(Sea::open())?;
    let on_edge = rotation_about(Vector::x(), 0.5 * PI - 0.03);
    let plank = world.add_body(solid(Shape::cuboid([2.0, 0.05, 0.3]), 500.0).rotated(on_edge))?;
    run(&mut world, 20);
    let (plank, name) = (world.body(plank)?, "A plank set afloat on its edge");
    let tilt = spin_of(&heft3d::math::rotation_between(
        Vector::y() * (plank.rotation() * Vector::y()).y.signum(),
        plank.rotation() * Vector::y(),
    ));
    Ok(vec![
        water_row(&format!("{name}: tilt after 20 s"), "It floats flat", tilt.norm().to_degrees(), [0.0, 1.0], "°"),
        water_row(&format!("{name}: asleep"), "It comes to rest", f64::from(plank.is_asleep()), [1.0; 2], ""),
    ])
}

pub fn stokes() -> Findings {
    let mut rows = Vec::new();
    for radius in [0.001, 0.005] {
        let mut world = World::default();
        world.add_water(WaterDesc::new(Sea::open()).liquid(Liquid::new(1420.0, 10.0, 0.05)))?;
        let ball = world.add_body(solid(Shape::sphere(radius), 7850.0).at([0.0, -1.0, 0.0]))?;
        run(&mut world, 2);
        let (name, expected) = (
            format!("A steel ball of {} mm sinks through honey", 2e3 * radius),
            2.0 * 6430.0 * G * radius * radius / 90.0,
        );
        rows.push(water_row(
            &name,
            "Stokes",
            -1e3 * world.body(ball)?.linear_velocity().y,
            within(1e3 * expected, 2.0),
            "mm/s",
        ));
    }
    Ok(rows)
}

pub fn ping_pong() -> Findings {
    let (mut world, displaced) = (World::default(), DENSITY * PI * 0.04 * 0.04 * 0.04 / 6.0);
    world.add_water(Sea::open())?;
    let ball = world.add_body(BodyDesc::dynamic().at([0.0, -1.0, 0.0]).mass(0.0027).collider(Shape::sphere(0.02)))?;
    world.step();
    let (found, expected) = (
        world.body(ball)?.linear_velocity().y * f64::from(RATE),
        G * (displaced - 0.0027) / (0.0027 + 0.5 * displaced),
    );
    Ok(vec![water_row(
        "A ping-pong ball let go under water: acceleration",
        "Buoyancy, with added mass",
        found,
        within(expected, 3.0),
        "m/s²",
    )])
}

pub fn air_bag() -> Findings {
    let mut rows = Vec::new();
    // The bag displaces 14 litres, and each stone weighs 0.63 of its mass in water.
    for (mass, name, band) in
        [(15.0, "lifts a stone of 15 kg", [2.0, 4.0]), (30.0, "does not lift one of 30 kg", [-0.01, 0.01])]
    {
        let (mut world, radius) = (World::default(), heft3d::math::portable::cbrt(mass / 2700.0 * 0.75 / PI));
        world.add_water(WaterDesc::new(Sea::open()).at([0.0, 4.0, 0.0]))?;
        world.add_body(crate::stage::floor())?;
        let stone = world.add_body(solid(Shape::sphere(radius), 2700.0).at([0.0, radius, 0.0]))?;
        let line: Vec<_> = (0..=8).map(|point| [0.0, 2.0 * radius + 0.1 * f64::from(point), 0.0]).collect();
        let rope = world.add_soft(SoftDesc::new(SoftShape::rope(&line)?).made_of(Cord::default().density(0.3)))?;
        let skin = SoftShape::ball(0.15, 3)?;
        let (lowest, foot) = (0..).zip(skin.vertices()).min_by(|a, b| a.1.y.total_cmp(&b.1.y)).unwrap_or_default();
        let bag = SoftDesc::new(skin).made_of(Fabric::default().density(1.0)).substep_rate(3840.0);
        let bag = world.add_soft(bag.at(Vector::from(line[8]) - foot).pressure(3000.0))?;
        world.add_attachment(AttachmentDesc::to_body(rope, 0, stone))?;
        world.add_attachment(AttachmentDesc::to_soft(rope, 8, bag, lowest))?;
        run(&mut world, 8);
        let risen = world.body(stone)?.position().y - radius;
        rows.push(water_row(
            &format!("A bag of air on a rope {name}: rise in 4 m of water"),
            "Archimedes",
            risen,
            band,
            "m",
        ));
    }
    Ok(rows)
}

pub fn cloth() -> Findings {
    let mut world = World::default();
    world.add_water(Sea::open())?;
    let line: Vec<_> = (0..20).map(|point| [0.1 * f64::from(point), 0.5, 3.0]).collect();
    let rope = world.add_soft(SoftDesc::new(SoftShape::rope(&line)?))?;
    let sheet = world.add_soft(SoftDesc::new(SoftShape::sheet([1.0; 2], [10; 2])?).at([0.0, 0.5, 0.0]))?;
    run(&mut world, 6);
    let farthest = worst(
        [world.soft(rope)?, world.soft(sheet)?].iter().flat_map(|soft| soft.bounds()).map(|corner| corner.y.abs()),
    );
    Ok(vec![water_row(
        "A sheet and a rope dropped on a sea: farthest point from the surface",
        "They float",
        farthest,
        [0.0, 0.01],
        "m",
    )])
}

pub fn swell() -> Findings {
    let mut world = World::default();
    let sea = world.add_water(Sea::open().wave(Wave::new(1.0, 40.0)))?;
    let cork = world.add_body(solid(Shape::sphere(0.1), 0.5 * DENSITY).at([0.0, 0.5, 0.0]))?;
    run(&mut world, 5);
    let mut gaps = Vec::new();
    for _ in 0..10 * RATE {
        world.step();
        gaps.push(world.water(sea)?.sample(world.body(cork)?.position()).map_or(f64::NAN, |it| it.immersion.abs()));
    }
    Ok(vec![water_row(
        "A cork on a swell 1 m high: farthest from the surface",
        "A small body follows it",
        worst(gaps),
        [0.0, 0.02],
        "m",
    )])
}

pub fn drift() -> Findings {
    let mut speeds = Vec::new();
    for (spacing, density) in [(0.25, 50.0), (0.25, 600.0), (0.125, 900.0)] {
        let mut world = World::default();
        let river = Shallow::new([48.0, 4.0].map(|side| (side / spacing) as u32), spacing).level(1.0).roughness(0.0);
        let river =
            river.flows(|_, _| [1.0, 0.0]).edge(Side::LowX, Edge::Inflow(4.0)).edge(Side::HighX, Edge::Level(1.0));
        world.add_water(river)?;
        let crate_ = solid(Shape::cuboid([1.0, 0.5, 1.0]), density).at([-20.0, 1.25 - 5e-4 * density, 0.0]);
        let crate_ = world.add_body(crate_.linear_velocity([1.0, 0.0, 0.0]))?;
        run(&mut world, 20);
        let before = world.body(crate_)?.position().x;
        (0..10 * RATE).for_each(|_| world.step());
        speeds.push((world.body(crate_)?.position().x - before) / 10.0);
    }
    let (name, error) =
        ("Crates adrift in a river: worst error in speed", worst(speeds.iter().map(|it| (it - 1.0).abs())));
    Ok(vec![water_row(name, "They keep the current's", 100.0 * error, [0.0, 5.0], "%")])
}

pub fn momentum() -> Findings {
    let mut world = sleepless()?;
    let pond = Shallow::new([96; 2], 0.25)
        .bed(|_, _| -1.0)
        .level(0.0)
        .roughness(0.0)
        .properties(Properties::default().wind_drag(0.0));
    let pond = world.add_water(pond)?;
    let crate_ = world.add_body(
        solid(Shape::cuboid([1.0, 0.5, 1.0]), 0.6 * DENSITY).at([0.0, -0.05, 0.0]).linear_velocity([2.0, 0.0, 0.0]),
    )?;
    run(&mut world, 2);
    let (body, pond) = (world.body(crate_)?, world.water(pond)?);
    let cells = crate::stage::lattice([96, 1, 96]).filter_map(|[x, _, z]| pond.cell([x, z]));
    let gained = cells.map(|cell| DENSITY * cell.depth * cell.flow[0] * 0.0625).sum::<f64>();
    let lost = body.mass() * (2.0 - body.linear_velocity().x);
    Ok(vec![water_row(
        "A crate shoved across a pond: the water's momentum over what it lost",
        "It is kept",
        gained / lost,
        within(1.0, 10.0),
        "",
    )])
}
