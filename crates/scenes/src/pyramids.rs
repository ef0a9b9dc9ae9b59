use crate::stage::{benchmark_world, centred, grippy, ground, lattice};
use crate::{Scene, Size, unscripted};
use heft3d::{BodyDesc, Error, Shape, World};

pub const LARGE_PYRAMID: Scene = Scene {
    name: "large-pyramid",
    about: "One pyramid of 5,050 cubes: a single island that all threads share",
    steps: [120, 30],
    build: |size| town(1, size.pick(100, 32), |_| false),
    step: unscripted,
};

pub const MANY_PYRAMIDS: Scene = Scene {
    name: "many-pyramids",
    about: "196 pyramids of 55 cubes: many small islands",
    steps: [120, 20],
    build: |size| town(size.pick(14, 6), 10, |_| false),
    step: unscripted,
};

pub const SLEEPING_CITY: Scene = Scene {
    name: "sleeping-city",
    about: "196 pyramids, of which all but two fall asleep",
    steps: [120, 60],
    build: sleeping_city,
    step: unscripted,
};

fn sleeping_city(size: Size) -> Result<World, Error> {
    let mut world = town(size.pick(14, 4), 10, |pyramid| pyramid >= 2)?;
    world.set_settings(world.settings().sleep(true))?;
    Ok(world)
}

/// `side` × `side` walls, each a pyramid of touching one-metre cubes.
fn town(side: u32, base: u32, can_sleep: fn(usize) -> bool) -> Result<World, Error> {
    let mut world = benchmark_world()?;
    world.add_body(ground())?;
    for (pyramid, [i, _, k]) in lattice([side, 1, side]).enumerate() {
        for (row, column) in (0..base).flat_map(|row| (0..base - row).map(move |column| (row, column))) {
            let at = [
                centred(i, side, 12.0) + centred(column, base - row, 1.0),
                f64::from(row) + 0.5,
                centred(k, side, 4.0),
            ];
            world.add_body(
                BodyDesc::dynamic().at(at).can_sleep(can_sleep(pyramid)).collider(grippy(Shape::cube(1.0))),
            )?;
        }
    }
    Ok(world)
}
