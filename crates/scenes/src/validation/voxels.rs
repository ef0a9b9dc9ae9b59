//! Voxels, and explosions.

use super::{Findings, Measurement, RATE, run, within, worst};
use crate::stage::floor;
use heft3d::math::portable::atan2;
use heft3d::replay::Save;
use heft3d::voxel::{Cell, Cells, EventKind};
use heft3d::{Blast, BodyDesc, BodyKind, ColliderDesc, Error, Event, Settings, Shape, VoxelsDesc, VoxelsId, World};
use std::f64::consts::PI;

fn row(name: &str, source: &str, measured: f64, band: [f64; 2], unit: &'static str) -> Measurement {
    Measurement::new("voxel", name, source, measured, band, unit)
}

fn block(low: [i32; 3], high: [i32; 3]) -> Result<Cells, Error> {
    let mut cells = Cells::default();
    Ok(cells.fill(low, high, Cell::SOLID).map(|()| cells)?)
}

/// How far a shape of height one slides in 8 s from 4 m/s, and how high it rises.
fn slide(floor: VoxelsDesc, shape: Shape) -> Result<[f64; 2], Error> {
    let (mut world, mut heights) = (World::default(), Vec::new());
    world.add_voxels(floor.friction(0.0))?;
    let start = BodyDesc::dynamic().at([1.0, 0.5, 0.0]).linear_velocity([4.0, 0.0, 0.0]).mass(10.0);
    let body = world.add_body(start.collider(ColliderDesc::new(shape).friction(0.0)))?;
    for _ in 0..8 * RATE {
        world.step();
        heights.push(world.body(body)?.position().y - 0.5);
    }
    Ok([world.body(body)?.position().x - 1.0, worst(heights)])
}

pub fn floors() -> Findings {
    // Hollows underneath cut the second into many boxes, and it is slid along a border of its chunks.
    let mut rough = block([0, -3, -8], [159, -1, 7])?;
    (0..160).step_by(3).try_for_each(|x| rough.fill([x, -3, -8], [x, -2 - x % 2, x % 8], Cell::EMPTY))?;
    let floors = [
        ("40 voxels of a metre", VoxelsDesc::new(1.0, block([0, -1, 0], [39, -1, 0])?).at([0.0, 0.0, -0.5])),
        ("a ragged floor of 25 cm voxels", VoxelsDesc::new(0.25, rough)),
    ];
    let mut rows = Vec::new();
    for (name, floor) in floors {
        let shapes = [Shape::capsule(1.0, 0.3), Shape::cylinder(1.0, 0.4), Shape::cuboid([0.8, 1.0, 0.8])];
        let slides = shapes.into_iter().map(|shape| slide(floor.clone(), shape)).collect::<Result<Vec<_>, _>>()?;
        let (name, error) = (
            format!("Capsule, cylinder and box sliding over {name}"),
            slides.iter().map(|it| (it[0] / 32.0 - 1.0).abs()),
        );
        rows.push(row(&format!("{name}: worst error in 32 m"), "no friction", 100.0 * worst(error), [0.0, 0.5], "%"));
        let rise = 1e3 * worst(slides.iter().map(|slide| slide[1]));
        rows.push(row(&format!("{name}: highest rise"), "a flat floor", rise, [-2.0, 2.0], "mm"));
    }
    let mut uneven = block([0, -2, -10], [799, -1, 9])?;
    uneven.fill([208, 0, -10], [227, 0, 9], Cell::SOLID)?;
    let [_, rise] = slide(VoxelsDesc::new(0.05, uneven), Shape::cuboid([0.8, 1.0, 0.8]))?;
    rows.push(row("The box at voxels that are 5 cm proud: rise as it trips", "a real step", rise, [0.02, 0.82], "m"));
    Ok(rows)
}

pub fn dropped_block() -> Findings {
    let mut world = World::default();
    world.add_body(floor())?;
    let desc = VoxelsDesc::new(0.25, block([0; 3], [2; 3])?).kind(BodyKind::Dynamic).at([0.0, 1.0, 0.0]);
    let cube = world.add_voxels(desc)?;
    run(&mut world, 3);
    let height = world.voxels(cube)?.centre_of([1; 3]).y;
    Ok(vec![row(
        "3 × 3 × 3 voxels dropped on a plane: height of the centre",
        "half the side",
        height,
        [0.37, 0.38],
        "m",
    )])
}

pub fn thin_wall() -> Findings {
    let mut past = [0.0; 2];
    for (has_hole, speed) in [false, true].into_iter().flat_map(|hole| [30.0, 300.0, 900.0].map(|speed| (hole, speed)))
    {
        let mut world = World::new(Settings::default().gravity([0.0; 3]))?;
        let wall = world.add_voxels(VoxelsDesc::new(0.05, block([0, 0, -20], [0, 39, 19])?))?;
        // It is a step and a half away, and aimed at where four chunks meet.
        let shot =
            BodyDesc::dynamic().at([-1.5 * speed / f64::from(RATE), 0.8, 0.0]).linear_velocity([speed, 0.0, 0.0]);
        let shot = world.add_body(shot.bullet(true).mass(0.01).collider(Shape::sphere(0.005)))?;
        world.step();
        if has_hole {
            world.voxels_mut(wall)?.clear_box([0, 15, -1], [0, 16, 0])?;
        }
        (0..10).for_each(|_| world.step());
        let shot = world.body(shot)?;
        let is_through = if has_hole { shot.linear_velocity().x == speed } else { shot.position().x > 0.0 };
        past[usize::from(has_hole)] += f64::from(is_through);
    }
    Ok(vec![
        row("Bullets at 30, 300 and 900 m/s: through a wall one voxel thick", "none", past[0], [0.0; 2], "bullets"),
        row("The same: untouched through a hole cleared in the last step", "all", past[1], [3.0; 2], "bullets"),
    ])
}

/// A deck of 10 cm voxels between two piers, with a half-filled rail.
fn bridge() -> Result<(World, VoxelsId), Error> {
    let (mut world, mut cells) = (World::default(), block([-30, 20, -4], [29, 21, 3])?);
    cells.fill([-30, 22, 3], [29, 22, 3], Cell::SOLID.fill(102))?;
    [-30, 26].into_iter().try_for_each(|x| cells.fill([x, 0, -4], [x + 3, 19, 3], Cell::SOLID))?;
    world.add_body(floor())?;
    let bridge = world.add_voxels(VoxelsDesc::new(0.1, cells).density(600.0))?;
    Ok((world, bridge))
}

pub fn collapse() -> Findings {
    let ((mut world, bridge), mut fragments) = (bridge()?, Vec::new());
    for x in [-25, 24] {
        world.voxels_mut(bridge)?.clear_box([x, 0, -9], [x, 30, 9])?;
        world.step();
        let fragment = |event: &Event| match event {
            Event::Voxel(heft3d::voxel::Event { kind: EventKind::BrokeOff { body, .. }, .. }) => Some((x, *body)),
            _ => None,
        };
        fragments.extend(world.events().iter().filter_map(fragment));
    }
    let body = if let [(24, body)] = fragments[..] { Some(body) } else { None };
    run(&mut world, 3);
    let read =
        |read: fn(heft3d::rigid::BodyRef<'_>) -> f64| body.and_then(|it| world.body(it).ok()).map_or(f64::NAN, read);
    // 48 cells long, of 16 full ones and one at two fifths.
    let mass = 48.0 * 16.4 * 0.6;
    Ok(vec![
        row(
            "A bridge cut at both ends: bodies that fall",
            "one, at the second cut",
            fragments.len() as f64,
            [1.0; 2],
            "bodies",
        ),
        row("Its mass", "the sum of its cells", read(|body| body.mass()), within(mass, 1e-4), "kg"),
        row(
            "Its inertia about the vertical",
            "the same, of bars",
            read(|body| body.inertia()[(1, 1)]),
            within(yaw(mass), 1e-2),
            "kg m²",
        ),
        row(
            "The height of its centre at rest",
            "the same",
            read(|it| it.centre_of_mass().y),
            within(1.7 / 16.4, 2.0),
            "m",
        ),
    ])
}

/// That of the deck and the rail about their common centre.
fn yaw(mass: f64) -> f64 {
    let [deck, rail] = [16.0, 0.4].map(|share| mass * share / 16.4);
    (mass * 4.8 * 4.8 + deck * 0.8 * 0.8 + rail * 0.1 * 0.1) / 12.0 + deck * rail / mass * 0.35 * 0.35
}

pub fn rewinds() -> Findings {
    let play = |world: &mut World, bridge: VoxelsId| -> Result<u64, Error> {
        match world.steps() {
            5 => world.voxels_mut(bridge)?.carve([-2.2, 2.1, 0.0], 0.6)?,
            10 => world.explode(Blast::new([2.2, 2.1, 0.0], 2e3, 10.0).carve(0.6))?,
            30 => world.explode(Blast::new([0.0, 1.6, 0.0], 1e3, 10.0).carve(0.7))?,
            _ => {}
        }
        world.step();
        Ok(world.digest())
    };
    let (mut world, bridge) = bridge()?;
    let start = world.checkpoint();
    let straight = (0..90).map(|_| play(&mut world, bridge)).collect::<Result<Vec<_>, _>>()?;
    let pieces = world.all_voxels().count();
    world.rewind(&start)?;
    let mut differ = 0;
    for digest in straight {
        let loaded = Save::of(&world).and_then(|save| save.load::<World>()).ok();
        let again = loaded.map(|mut loaded| play(&mut loaded.world, bridge)).transpose()?;
        differ += u32::from([Some(play(&mut world, bridge)?), again] != [Some(digest); 2]);
    }
    Ok(vec![
        row(
            "A bridge that is carved and blown up: pieces",
            "the piers, and the halves of the span",
            pieces as f64,
            [3.0; 2],
            "grids",
        ),
        row("Its steps that differ after a rewind, or from a save", "none", differ.into(), [0.0; 2], "steps"),
    ])
}

/// The impulse that a blast of 1,000 N s at the origin gives a body, with or without a wall between.
fn blown(shape: &Shape, distance: f64, has_wall: bool) -> Result<f64, Error> {
    let mut world = World::default();
    let body = world.add_body(BodyDesc::dynamic().at([distance, 0.0, 0.0]).collider(shape.clone()))?;
    if has_wall {
        world.add_body(BodyDesc::fixed().at([0.5 * distance, -5.0, 0.0]).collider(Shape::cuboid([0.1, 10.0, 10.0])))?;
    }
    world.explode(Blast::new([0.0; 3], 1e3, 100.0))?;
    world.body(body).map(|body| body.linear_velocity().x * body.mass())
}

pub fn blasts() -> Findings {
    let (mut rows, ball, plate) = (Vec::new(), Shape::sphere(0.2), Shape::cuboid([0.02, 0.4, 0.4]));
    for (name, shape, area) in
        [("ball", &ball, PI * 0.04), ("plate", &plate, 0.16), ("rod", &Shape::cuboid([0.01, 1.0, 0.01]), 0.01)]
    {
        let error = |r: f64| Ok(100.0 * (blown(shape, r, false)? / (1e3 * area / (4.0 * PI * r * r)) - 1.0).abs());
        let errors = [5.0, 10.0, 20.0, 40.0, 80.0].into_iter().map(error).collect::<Result<Vec<_>, Error>>()?;
        rows.push(row(
            &format!("A blast's impulse on a {name} at 5 to 80 m: worst error"),
            "J A / 4π r²",
            worst(errors),
            [0.0, 1.5],
            "%",
        ));
    }
    // The mean of cos θ over a square that is as far off as it is half wide.
    let near = 1e3 / PI * atan2(1.0, 2.0_f64.sqrt()) / 2.0_f64.sqrt();
    rows.push(row(
        "On the plate at 20 cm",
        "the integral over its solid angle",
        blown(&plate, 0.21, false)?,
        within(near, 1.0),
        "N s",
    ));
    let shade = blown(&plate, 5.0, true)? / blown(&plate, 5.0, false)?;
    rows.push(row("On the plate with its lower half behind a wall", "a half", shade, [0.45, 0.55], "share"));
    Ok(rows)
}
