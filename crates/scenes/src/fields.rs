//! Forces from a distance.

use crate::stage::{assortment, floor};
use crate::{Scene, Size};
use heft3d::math::Random;
use heft3d::rigid::{Air, Attractor, Falloff, Field, Gusts, Wind, Zone};
use heft3d::{BodyDesc, ColliderDesc, Error, Shape, Vector, World};

pub const FIELDS: Scene = Scene {
    name: "fields",
    about: "Rubble gathers on a small planet, leaves blow in gusts, and a force law with a memory holds a drone aloft",
    steps: [420, 120],
    build,
    step,
};

const PLANET: Vector = Vector::new(0.0, 5.0, 0.0);
/// The height that the drone is held at, in metres.
const HOVER: f64 = 3.0;

fn build(size: Size) -> Result<World, Error> {
    let (mut world, mut random) = (World::default(), Random::new(9));
    world.add_body(floor())?;
    world.add_body(BodyDesc::fixed().at(PLANET).collider(Shape::sphere(1.5)))?;
    world.add_field(Zone::new(Shape::sphere(4.0), [0.0; 3]).at(PLANET).replacing(0))?;
    world.add_field(Attractor::new(PLANET, 9.0, 1.5).falloff(Falloff::InverseSquare, 4.0))?;
    for shape in assortment(0.5)?.into_iter().cycle().take(size.pick(39, 13)) {
        let way = random.direction();
        world.add_body(
            BodyDesc::dynamic().at(PLANET + way * 3.0).linear_velocity(way.cross(&Vector::y()) * 2.0).collider(shape),
        )?;
    }

    world.set_air(Air::default().wind(Wind::steady([1.0, 0.0, 0.0]).gusts(Gusts::new(1.5, 6.0, 3.0))))?;
    for _ in 0..size.pick(30, 6) {
        let at = [random.between(-8.0, -5.0), random.between(2.0, 6.0), random.between(-3.0, 3.0)];
        let leaf = BodyDesc::dynamic().at(at).rotated(random.rotation()).drag_coefficient(1.2).damping(0.0, 1.0);
        world.add_body(leaf.collider(ColliderDesc::new(Shape::disc(0.01, 0.2)).density(15.0)))?;
    }

    world.add_body(BodyDesc::dynamic().named("drone").at([6.0, 0.1, 0.0]).mass(2.0).collider(Shape::disc(0.2, 0.5)))?;
    world.add_field(Field::law([0.0]))?;
    Ok(world)
}

/// A PID controller, whose integral is the law's memory.
fn step(world: &mut World) -> Result<(), Error> {
    let law = world.rigid().fields().find(|(_, field)| matches!(field, Field::Law(_))).map(|(id, _)| id);
    if let Some(law) = law {
        world.apply_law(law, |world, memory, loads| {
            if let (Some(drone), [integral]) =
                (world.bodies().find(|body| body.name() == Some("drone")), &mut memory[..])
            {
                let error = HOVER - drone.position().y;
                *integral += error / world.settings().rate;
                loads.force(drone, [0.0, 20.0 * error + 10.0 * *integral - 12.0 * drone.linear_velocity().y, 0.0]);
            }
        })?;
    }
    world.step();
    Ok(())
}
