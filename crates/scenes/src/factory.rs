//! Surfaces, drives and filters at work.

use crate::stage::{all_named, floor};
use crate::{Scene, Size};
use heft3d::math::pose;
use heft3d::rigid::{Candidate, Easing, Locks, Measured};
use heft3d::{BodyDesc, BodyKind, ColliderDesc, Error, Hooks, MaterialId, Rotation, Shape, Surface, World};

pub const FACTORY: Scene = Scene {
    name: "factory",
    about: "A belt carries parcels over a sieve onto a cushion, while a lift pushes a barrel through a one-way shelf",
    steps: [420, 200],
    build,
    step,
};

const CARD: MaterialId = MaterialId(1);
const RUBBER: MaterialId = MaterialId(2);
/// The user data of what falls through the sieve.
const SMALL: u64 = 1;

fn build(_: Size) -> Result<World, Error> {
    let mut world = World::default();
    let slab = |size: [f64; 3]| ColliderDesc::new(Shape::cuboid(size));
    world.add_body(floor())?;
    world.set_measured_pair([CARD, RUBBER], Some(Measured::new(0.6).static_friction(0.9)))?;
    for section in 0..4 {
        let belt =
            slab([2.0, 0.2, 1.5]).surface(Surface::of(RUBBER)).conveyor([2.0, 0.0, 0.0]).ask_filter(section == 2);
        world.add_body(BodyDesc::fixed().at([2.0 * f64::from(section) - 5.0, 1.9, 0.0]).collider(belt))?;
    }
    let cushion = slab([3.0, 0.8, 3.0]).surface(Surface::default().softness(0.03).restitution(0.5));
    world.add_body(BodyDesc::fixed().at([3.8, 0.4, 0.0]).collider(cushion))?;
    for index in 0..6 {
        let (side, data) = if index % 2 == 0 { (0.3, SMALL) } else { (0.6, 0) };
        let parcel = BodyDesc::dynamic().at([0.8 * f64::from(index) - 5.6, 2.05 + 0.5 * side, 0.0]).user_data(data);
        world.add_body(parcel.collider(slab([side; 3]).density(150.0).surface(Surface::of(CARD)).report_hits(2.0)))?;
    }

    world.add_body(BodyDesc::fixed().at([-2.0, 1.5, 3.0]).collider(slab([2.0, 0.1, 2.0]).one_way([0.0, 1.0, 0.0])))?;
    world.add_body(BodyDesc::kinematic().named("lift").at([-2.0, 0.1, 3.0]).collider(slab([1.2, 0.2, 1.2])))?;
    let barrel = BodyDesc::dynamic().at([-2.0, 0.6, 3.0]).locks(Locks::UPRIGHT).report_moves(true);
    world.add_body(barrel.asleep(true).collider(Shape::cylinder(0.8, 0.3)))?;
    world.add_body(BodyDesc::fixed().named("sign").at([1.0, 2.5, 3.0]).collider(slab([1.0, 0.01, 0.7])))?;
    Ok(world)
}

fn step(world: &mut World) -> Result<(), Error> {
    let lift_at = |height: f64| pose([-2.0, height, 3.0], Rotation::identity());
    match world.steps() {
        20 => all_named(world, "lift").into_iter().try_for_each(|lift| {
            world.body_mut(lift)?.ease_to(lift_at(1.7), 1.5, Easing::Smooth).map_err(Error::from)
        })?,
        120 => all_named(world, "lift")
            .into_iter()
            .try_for_each(|lift| world.body_mut(lift)?.spring_to(lift_at(0.1), 0.5, 1.0).map_err(Error::from))?,
        90 => all_named(world, "sign")
            .into_iter()
            .try_for_each(|sign| world.body_mut(sign)?.set_kind(BodyKind::Dynamic).map_err(Error::from))?,
        _ => {}
    }
    world.step_with(Hooks::default().filter(&mut |candidate: &Candidate| !candidate.touch.body_data.contains(&SMALL)))
}
