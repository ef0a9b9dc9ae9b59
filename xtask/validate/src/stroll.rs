//! Lets characters wander through other projects' levels.

use crate::Row;
use crate::level::load;
use anyhow::{Result, ensure};
use heft3d::character::CharacterRef;
use heft3d::geometry::proximity;
use heft3d::math::Random;
use heft3d::math::lanes::Real;
use heft3d::{BodyDesc, CharacterDesc, CharacterId, Pose, Ray, Shape, Vector, World};
use heft3d_scenes::validation::Measurement;
use std::path::Path;

const LEVELS: [&str; 2] = ["scenes/mesh/dungeon.obj", "scenes/mesh/nav_test.obj"];
const CHARACTERS: usize = 200;
/// A minute.
const STEPS: u32 = 3600;
/// Each changes its mind once in this many steps, on average.
const WHIM: u64 = 90;

#[derive(Default)]
struct Faults {
    /// Steps in which a character's middle crossed a triangle, or that left its shape in one.
    crossings: u32,
    /// Steps in which one on open floor made under nine tenths of its way.
    stalls: u32,
    /// The farthest that one moved in a step while it stood idle on what was still, in metres.
    jitter: f64,
}

pub fn rows(data: Option<&Path>) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for level in LEVELS {
        let faults = data.map(|data| stroll(&load(&data.join(level))?)).transpose()?;
        let mut row = |what: &str, figure: fn(&Faults) -> f64, most: f64, unit| {
            let name = format!("200 walk, run and jump at random for a minute: {what}");
            let measured = faults.as_ref().map_or(f64::NAN, figure);
            let measurement = Measurement::new("character", &name, level, measured, [0.0, most], unit);
            rows.push(Row { measurement, skipped: faults.is_none() });
        };
        row("times that one entered or crossed a triangle", |faults| faults.crossings.into(), 0.0, "");
        row("times that one stuck on open floor", |faults| faults.stalls.into(), 0.0, "");
        row("greatest move of one at rest", |faults| 1e3 * faults.jitter, 0.1, "mm");
    }
    Ok(rows)
}

/// Somewhere just above a gentle floor, with room to stand.
fn find_place(world: &World, level: &Shape, random: &mut Random) -> Result<Vector> {
    let [low, high] = level.bounds(&Pose::identity());
    for _ in 0..10_000 {
        let ray = Ray::new(low.zip_map(&high, |low, high| random.between(low, high + 2.0)), -Vector::y());
        let Some(hit) = world.cast_ray(ray)?.filter(|hit| hit.normal.y > 0.8) else { continue };
        let is_level = world.character_of(hit.body).is_none();
        if is_level && world.query().overlap_shape(&Shape::capsule(2.0, 0.4), hit.point + Vector::y() * 1.2)?.is_empty()
        {
            return Ok(hit.point + Vector::y() * 0.25);
        }
    }
    anyhow::bail!("the level has no room for another character")
}

fn stroll(level: &Shape) -> Result<Faults> {
    let (mut world, mut random, mut faults) = (World::default(), Random::new(1), Faults::default());
    world.add_body(BodyDesc::fixed().collider(level.clone()))?;
    let mut all = Vec::new();
    for _ in 0..CHARACTERS {
        all.push(world.add_character(CharacterDesc::default().at(find_place(&world, level, &mut random)?))?);
    }
    let (bottom, mut idle, mut walked) = (level.bounds(&Pose::identity())[0].y - 5.0, vec![0; CHARACTERS], 0.0);
    for _ in 0..STEPS {
        for &id in &all {
            if world.character(id)?.position().y < bottom {
                let place = find_place(&world, level, &mut random)?;
                world.character_mut(id)?.stop()?;
                world.character_mut(id)?.set_position(place)?;
            }
            change_mind(&mut world, id, &mut random)?;
        }
        let before: Vec<_> = world.characters().map(|it| (it.position(), it.is_grounded())).collect();
        world.step();
        for ((character, (from, stood)), idle) in world.characters().zip(before).zip(&mut idle) {
            let (way, wish) = (character.position() - from, character.wished_velocity());
            let stands = stood && character.is_grounded();
            faults.crossings += u32::from(crosses(level, &from, &way));
            let is_slow = character.actual_velocity().dot(&wish) < 0.9 * wish.norm_squared();
            // One that is still skidding from a fall has an intended velocity other than its wish.
            let is_steady = stands && (character.intended_velocity() - wish).norm() < 1e-9;
            *idle = if is_steady { *idle + 1 } else { 0 };
            if *idle > 1 && is_slow && is_in_the_open(&world, &character)? {
                faults.stalls += 1;
            }
            if *idle > 1 && wish == Vector::zeros() && !is_carried(&world, &character)? {
                faults.jitter = faults.jitter.greater(way.norm());
            }
            walked += if stands { way.norm() } else { 0.0 };
        }
    }
    ensure!(walked > 30.0 * CHARACTERS as f64, "the characters walked only {walked:.0} m in all");
    Ok(faults)
}

fn change_mind(world: &mut World, id: CharacterId, random: &mut Random) -> Result<()> {
    if random.below(WHIM) == 0 {
        let (mut character, way) = (world.character_mut(id)?, random.direction());
        match random.below(8) {
            0 => character.jump(5.0)?,
            1 | 2 => character.walk([0.0; 3])?,
            _ => character.walk(Vector::new(way.x, 0.0, way.z).normalize() * random.between(0.2, 6.0))?,
        }
    }
    Ok(())
}

fn crosses(level: &Shape, from: &Vector, way: &Vector) -> bool {
    let middle = from + Vector::y() * 0.91;
    *way != Vector::zeros()
        && (level.cast_ray(&middle, &way.normalize(), way.norm()).is_some()
            || proximity(level, &Shape::capsule(1.8, 0.35), &(middle + way).into(), 0.0).is_some())
}

/// Whether nothing is within 25 cm of its sides or its head, from 25 cm above its feet.
fn is_in_the_open(world: &World, character: &CharacterRef<'_>) -> Result<bool> {
    let (room, middle) = (Shape::cylinder(1.8, 0.6), character.position() + Vector::y() * 1.15);
    Ok(world.query().excluding(&[character.body()]).overlap_shape(&room, middle)?.is_empty())
}

/// Whether it stands on another that has just moved.
fn is_carried(world: &World, character: &CharacterRef<'_>) -> Result<bool> {
    let Some(under) = character.ground().and_then(|ground| world.character_of(ground.body)) else { return Ok(false) };
    Ok(world.character(under)?.actual_velocity() != Vector::zeros())
}
