//! Things that ride on paths, and things that cables hold up.

use crate::stage::floor;
use crate::{Scene, Size, unscripted};
use heft3d::math::portable::{cos, sin};
use heft3d::rigid::{Alignment, Spline, Tensegrity};
use heft3d::{BodyDesc, ColliderDesc, Error, JointDesc, Shape, Vector, World};
use std::f64::consts::TAU;

pub const ROLLER_COASTER: Scene = Scene {
    name: "roller-coaster",
    about: "A train of five cars coasts round a hilly, banked figure of eight",
    steps: [480, 120],
    build: roller_coaster,
    step: unscripted,
};

pub const TENSEGRITY_MAST: Scene = Scene {
    name: "tensegrity-mast",
    about: "A mast and a prism of struts and cables stand, and an icosahedron drops beside them",
    steps: [240, 90],
    build: tensegrity_mast,
    step: unscripted,
};

fn roller_coaster(_: Size) -> Result<World, Error> {
    let (mut world, angles) = (World::default(), (0..24).map(|point| TAU * f64::from(point) / 24.0));
    world.add_body(floor())?;
    let track = Spline::looped(angles.map(|a| [11.0 * sin(a), 3.0 + 2.0 * cos(a) + cos(2.0 * a), 5.0 * sin(2.0 * a)]))?;
    // Each point leans into its bend.
    let (points, count) = (track.points(), track.points().len());
    let bend = |at: usize| points[(at + 1) % count] + points[(at + count - 1) % count] - points[at] * 2.0;
    let track = track.banked((0..count).map(|at| Vector::new(bend(at).x, 1.8, bend(at).z)))?;
    for point in points.iter().filter(|point| point.x.abs() > 1.0) {
        let post = ColliderDesc::new(Shape::cylinder(point.y, 0.08)).filter(0, 0);
        world.add_body(BodyDesc::fixed().at([point.x, 0.5 * point.y, point.z]).collider(post))?;
    }
    let mut ahead = None;
    for place in (0..5).map(|car| track.pose_at(4.0 - 1.7 * f64::from(car))) {
        let (at, tub) =
            (place.translation.vector, ColliderDesc::new(Shape::cuboid([1.3, 0.5, 0.9])).at([0.0, 0.3, 0.0]));
        let car = BodyDesc::dynamic().named("car").pose(place).linear_velocity(place.rotation * Vector::x() * 3.0);
        let car = world.add_body(car.mass(300.0).collider(tub))?;
        world.add_joint(JointDesc::path(None, car, &track, at, Alignment::Follows))?;
        if let Some((other, there)) = ahead.replace((car, at)) {
            world.add_joint(JointDesc::distance(other, car, there, at))?;
        }
    }
    Ok(world)
}

fn tensegrity_mast(size: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    world.add_tensegrity(&Tensegrity::tower(size.pick(4, 2), 3, 0.6, 1.0)?.prestress(3e3, 0.005))?;
    world.add_tensegrity(&Tensegrity::prism(5, 0.6, 1.2)?.at([-2.0, 0.0, 0.0]))?;
    world.add_tensegrity(&Tensegrity::icosahedron(1.4)?.at([2.0, 1.5, 0.0]))?;
    Ok(world)
}
