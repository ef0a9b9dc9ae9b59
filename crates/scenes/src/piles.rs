use crate::stage::{benchmark_world, centred, grippy, lattice, rock, terrain};
use crate::{Scene, Size, unscripted};
use heft3d::math::Random;
use heft3d::{BodyDesc, BodyId, Error, JointDesc, Shape, Vector, World};

pub const MIXED_PILE: Scene = Scene {
    name: "mixed-pile",
    about: "4,096 spheres, capsules, cubes and hulls fall on a mesh",
    steps: [300, 110],
    build: |size| pile([size.pick(16, 7); 3], size),
    step: unscripted,
};

pub const SMALL_PILE: Scene = Scene {
    name: "small-pile",
    about: "1,000 spheres, capsules, cubes and hulls fall on a mesh",
    steps: [240, 240],
    build: |size| pile([size.pick(10, 4); 3], size),
    step: unscripted,
};

pub const TINY_PILE: Scene = Scene {
    name: "tiny-pile",
    about: "50 spheres, capsules, cubes and hulls fall on a mesh",
    steps: [600, 60],
    build: |size| pile([5, 2, 5], size),
    step: unscripted,
};

pub const RAGDOLL_RAIN: Scene = Scene {
    name: "ragdoll-rain",
    about: "200 figures of 11 capsules on limited ball joints fall on a mesh",
    steps: [300, 100],
    build: ragdoll_rain,
    step: unscripted,
};

fn pile(counts: [u32; 3], size: Size) -> Result<World, Error> {
    let mut world = benchmark_world()?;
    world.add_body(terrain(size.pick(100, 30))?)?;
    let (rocks, mut random) = ([rock(16, 0.5)?, rock(24, 0.5)?, rock(32, 0.5)?], Random::new(1));
    for [x, y, z] in lattice(counts) {
        let shape = match (x + y + z) % 4 {
            0 => Shape::sphere(0.4),
            1 => Shape::capsule(1.0, 0.25),
            2 => Shape::cube(0.7),
            _ => rocks[y as usize % 3].clone(),
        };
        let [x, z] = [x, z].map(|i| centred(i, counts[0], 1.25) + random.between(-0.1, 0.1));
        world.add_body(BodyDesc::dynamic().at([x, 3.0 + 1.25 * f64::from(y), z]).collider(grippy(shape)))?;
    }
    Ok(world)
}

fn ragdoll_rain(size: Size) -> Result<World, Error> {
    let mut world = benchmark_world()?;
    world.add_body(terrain(size.pick(100, 30))?)?;
    let counts = size.pick([5, 8, 5], [3, 3, 3]);
    for [x, y, z] in lattice(counts) {
        figure(
            &mut world,
            Vector::new(centred(x, counts[0], 1.0), 1.0 + 2.25 * f64::from(y), centred(z, counts[2], 1.0)),
        )?;
    }
    Ok(world)
}

fn figure(world: &mut World, feet: Vector) -> Result<(), Error> {
    let mut limb = |[half_height, radius]: [f64; 2], [x, y]: [f64; 2], parent: Option<(BodyId, f64)>| {
        let shape = grippy(Shape::capsule(2.0 * (half_height + radius), radius));
        let body = world.add_body(BodyDesc::dynamic().at(feet + Vector::new(x, y, 0.0)).collider(shape))?;
        if let Some((parent, y)) = parent {
            world.add_joint(
                JointDesc::cone(parent, body, feet + Vector::new(x, y, 0.0), Vector::y(), 0.8).limits(-0.5, 0.5),
            )?;
        }
        Ok::<_, Error>(body)
    };
    let pelvis = limb([0.02, 0.12], [0.0, 1.08], None)?;
    let torso = limb([0.08, 0.12], [0.0, 1.46], Some((pelvis, 1.24)))?;
    limb([0.02, 0.10], [0.0, 1.82], Some((torso, 1.68)))?;
    for side in [-1.0, 1.0] {
        let thigh = limb([0.14, 0.07], [0.11 * side, 0.73], Some((pelvis, 0.96)))?;
        limb([0.16, 0.06], [0.11 * side, 0.26], Some((thigh, 0.50)))?;
        let upper_arm = limb([0.10, 0.05], [0.22 * side, 1.43], Some((torso, 1.60)))?;
        limb([0.10, 0.05], [0.22 * side, 1.09], Some((upper_arm, 1.26)))?;
    }
    Ok(())
}
