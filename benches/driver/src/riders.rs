//! Reads a scene's characters and cars, and runs it to learn what they are told to do.

use crate::mirror::{narrow, point, shape_index};
use anyhow::{Result, bail, ensure};
use bench_trial::{Car, Part, Riders, Walker, Wheel};
use heft3d::character::CharacterRef;
use heft3d::rigid::BodyRef;
use heft3d::vehicle::{Power, VehicleRef, WheelCast};
use heft3d::{BodyId, Shape, Spring, Vector, World};
use heft3d_scenes::{Scene, Size};

pub fn bodies(world: &World) -> Vec<BodyId> {
    world.characters().map(|it| it.body()).chain(world.vehicles().map(|it| it.chassis().id())).collect()
}

/// `world` is the scene before its first step.
pub fn mirror<'a>(scene: &Scene, world: &'a World, shapes: &mut Vec<&'a Shape>) -> Result<Riders> {
    let walkers = world.characters().map(|it| walker(it, world.body(it.body())?, shapes)).collect::<Result<_>>()?;
    let mut riders = Riders { walkers, cars: world.vehicles().map(|it| car(it, shapes)).collect::<Result<_>>()? };
    if riders.is_empty() {
        return Ok(riders);
    }
    let mut world = scene.build(Size::Full)?;
    for step in 0..scene.steps(Size::Full) {
        scene.step(&mut world)?;
        for (walker, own) in riders.walkers.iter_mut().zip(world.characters()) {
            let wish = point(&own.wished_velocity());
            if walker.wishes.last().is_none_or(|last| last.1 != wish) {
                walker.wishes.push((step, wish));
            }
        }
        riders
            .cars
            .iter_mut()
            .zip(world.vehicles())
            .for_each(|(car, own)| car.track.push(point(&own.chassis().position())));
    }
    Ok(riders)
}

/// They share the body's mass as their densities say.
fn parts<'a>(body: BodyRef<'a>, shapes: &mut Vec<&'a Shape>) -> Vec<Part> {
    let descs: Vec<_> = body.colliders().map(|it| it.desc()).collect();
    let masses: Vec<_> = descs.iter().map(|desc| desc.shape.mass_properties(desc.density).mass).collect();
    let scale = body.mass() / masses.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    let part = |(desc, mass): (&'a heft3d::ColliderDesc, f64)| Part {
        shape: shape_index(&desc.shape, shapes),
        pose: narrow(&desc.pose),
        mass: (mass * scale) as f32,
    };
    descs.into_iter().zip(masses).map(part).collect()
}

fn walker<'a>(character: CharacterRef<'a>, body: BodyRef<'a>, shapes: &mut Vec<&'a Shape>) -> Result<Walker> {
    let (physique, [part]) = (character.physique(), &parts(body, shapes)[..]) else {
        bail!("only a character with one collider can be mirrored");
    };
    Ok(Walker {
        pose: narrow(&body.pose()),
        part: *part,
        skin: physique.skin as f32,
        slope_limit: physique.slope_limit as f32,
        step_height: physique.step_height as f32,
        snap_distance: physique.snap_distance as f32,
        wishes: Vec::new(),
    })
}

fn car<'a>(vehicle: VehicleRef<'a>, shapes: &mut Vec<&'a Shape>) -> Result<Car> {
    let desc = vehicle.desc();
    let (Power::Motor { torque, .. }, WheelCast::Ray) = (&desc.power, desc.wheel_cast) else {
        bail!("only a car with a plain motor and rays can be mirrored");
    };
    ensure!((desc.forward, desc.up) == (Vector::z(), Vector::y()), "a car with other axes cannot be mirrored");
    let drives: f64 = desc.wheels.iter().map(|wheel| wheel.drive).sum();
    let wheels = desc.wheels.iter().map(|wheel| {
        let Spring::Frequency { frequency, damping_ratio } = wheel.spring else {
            bail!("only a spring with a frequency can be mirrored");
        };
        Ok(Wheel {
            position: point(&wheel.position),
            radius: wheel.radius as f32,
            travel: wheel.travel as f32,
            frequency: frequency as f32,
            damping_ratio: damping_ratio as f32,
            steer: wheel.steer as f32,
            torque: (torque * wheel.drive / drives) as f32,
        })
    });
    let (chassis, wheels) = (vehicle.chassis(), wheels.collect::<Result<_>>()?);
    Ok(Car { pose: narrow(&chassis.pose()), parts: parts(chassis, shapes), wheels, track: Vec::new() })
}
