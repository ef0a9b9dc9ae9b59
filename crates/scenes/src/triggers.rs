//! Game logic that runs on events.

use crate::stage::{centred, floor, lattice};
use crate::{Scene, Size};
use heft3d::rigid::{EventKind, Touch};
use heft3d::{BodyDesc, BodyId, ColliderDesc, Error, Event, Shape, Vector, World};

pub const TRIGGERS: Scene = Scene {
    name: "triggers",
    about: "A sensor throws rolling balls at sleeping crates, which break when they are hit hard; another sweeps up",
    steps: [300, 300],
    build,
    step,
};

/// A crate breaks at this closing speed, in m/s.
const BREAKING_SPEED: f64 = 4.0;
const CRATE: f64 = 0.8;

fn build(_: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    let sensor = |size: [f64; 3]| ColliderDesc::new(Shape::cuboid(size)).sensor(true);
    world.add_body(BodyDesc::fixed().named("catapult").at([-4.0, 0.3, 0.0]).collider(sensor([0.5, 0.4, 6.0])))?;
    let broom = BodyDesc::kinematic().named("broom").at([14.0, 0.5, 0.0]).linear_velocity([-2.0, 0.0, 0.0]);
    world.add_body(broom.collider(sensor([0.5, 0.9, 20.0])))?;
    for [_, y, z] in lattice([1, 3, 5]) {
        let at = [2.0, (f64::from(y) + 0.5) * CRATE, centred(z, 5, 1.0)];
        let wood = ColliderDesc::new(Shape::cube(CRATE)).density(200.0).report_contacts(true);
        world.add_body(BodyDesc::dynamic().named("crate").at(at).collider(wood))?;
    }
    for i in 0..5 {
        let ball = BodyDesc::dynamic().named("ball").at([-7.0 - 1.2 * f64::from(i), 0.25, centred(i * 2 % 5, 5, 1.0)]);
        world.add_body(ball.linear_velocity([3.0, 0.0, 0.0]).collider(Shape::sphere(0.25)))?;
    }
    Ok(world)
}

/// A rewind or a load leaves no events, so they are acted on at once, and not before the next step.
fn step(world: &mut World) -> Result<(), Error> {
    world.step();
    for event in world.events().to_vec() {
        let Event::Rigid(event) = event else { continue };
        match event.kind {
            EventKind::SensorEntered(Touch { bodies: [sensor, visitor], .. }) => {
                if is(world, sensor, "catapult") && is(world, visitor, "ball") {
                    world.body_mut(visitor)?.set_linear_velocity([9.0, 4.5, 0.0])?;
                } else if is(world, sensor, "broom") && is(world, visitor, "splinter") {
                    world.remove_body(visitor)?;
                }
            }
            EventKind::ContactBegan(touch, impact) if impact.speed > BREAKING_SPEED => {
                touch.bodies.into_iter().try_for_each(|body| shatter(world, body))?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// An earlier event of the same step may have removed the body.
fn is(world: &World, body: BodyId, name: &str) -> bool {
    world.body(body).is_ok_and(|body| body.name() == Some(name))
}

fn shatter(world: &mut World, body: BodyId) -> Result<(), Error> {
    if !is(world, body, "crate") {
        return Ok(());
    }
    let whole = world.body(body)?.state();
    world.remove_body(body)?;
    for cell in lattice([2, 2, 2]) {
        let offset = whole.pose.rotation * Vector::from(cell.map(|index| centred(index, 2, 0.5 * CRATE)));
        let splinter =
            BodyDesc::dynamic().named("splinter").pose(whole.pose).at(whole.pose.translation.vector + offset);
        let wood = ColliderDesc::new(Shape::cube(0.45 * CRATE)).density(200.0);
        world.add_body(splinter.linear_velocity(whole.linear_velocity + offset * 4.0).collider(wood))?;
    }
    Ok(())
}
