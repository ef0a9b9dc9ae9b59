//! Drops bodies into another project's level.

use crate::Row;
use anyhow::{Context, Result, ensure};
use heft3d::math::Random;
use heft3d::{BodyDesc, BodyKind, Pose, Ray, Shape, Vector, World};
use heft3d_scenes::internal::assortment;
use heft3d_scenes::validation::Measurement;
use std::path::Path;

const LEVEL: &str = "scenes/mesh/dungeon.obj";
const BODIES: usize = 1000;
/// Ten seconds.
const STEPS: u32 = 600;

pub fn row(data: Option<&Path>) -> Result<Row> {
    let measured = data.map(|data| crossings(&load(&data.join(LEVEL))?)).transpose()?;
    let name =
        "1,000 bodies of 13 shapes and 0.1 to 1.5 m, thrown into a level: times that a centre crossed a triangle";
    let measurement = Measurement::new("fast bodies", name, LEVEL, measured.unwrap_or(f64::NAN), [0.0; 2], "");
    Ok(Row { measurement, skipped: measured.is_none() })
}

pub fn load(path: &Path) -> Result<Shape> {
    let (world, _) = heft3d_import::Scene::read(path)?.to_world()?;
    let shapes: Vec<_> = world.bodies().flat_map(|body| body.colliders()).map(|it| it.desc().shape.clone()).collect();
    <[Shape; 1]>::try_from(shapes)
        .ok()
        .map(|[shape]| shape)
        .with_context(|| format!("{} is not one mesh", path.display()))
}

fn crossings(level: &Shape) -> Result<f64> {
    let (mut world, mut random, [low, high]) = (World::default(), Random::new(1), level.bounds(&Pose::identity()));
    world.add_body(BodyDesc::fixed().collider(level.clone()))?;
    let shapes = [assortment(0.1)?, assortment(0.4)?, assortment(1.5)?].concat();
    let mut bodies = Vec::new();
    for _ in 0..1000 * BODIES {
        let Some(shape) = shapes.get(bodies.len() % shapes.len()).filter(|_| bodies.len() < BODIES) else { break };
        let pose = heft3d::math::pose(low.zip_map(&high, |low, high| random.between(low, high)), random.rotation());
        let over_a_floor =
            world.query().kinds(&[BodyKind::Fixed]).cast_ray(Ray::new(pose.translation.vector, -Vector::y()))?;
        if over_a_floor.is_some() && world.query().overlap_shape(shape, pose)?.is_empty() {
            let thrown = BodyDesc::dynamic().pose(pose).linear_velocity(random.direction() * 10.0);
            bodies.push(world.add_body(thrown.angular_velocity(random.direction() * 10.0).collider(shape.clone()))?);
        }
    }
    ensure!(bodies.len() == BODIES, "the level has room for only {} bodies", bodies.len());

    let centres = |world: &World| world.bodies().skip(1).map(|body| body.centre_of_mass()).collect::<Vec<_>>();
    let (mut before, mut count) = (centres(&world), 0);
    for _ in 0..STEPS {
        world.step();
        let after = centres(&world);
        let moves = before.iter().zip(&after).filter(|(from, to)| from != to);
        count += moves
            .filter(|&(from, to)| level.cast_ray(from, &(to - from).normalize(), (to - from).norm()).is_some())
            .count();
        before = after;
    }
    Ok(count as f64)
}
