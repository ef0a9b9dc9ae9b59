//! Bodies of the accurate profile.

use crate::stage::{centred, floor, lattice};
use crate::{Scene, Size};
use heft3d::rigid::Flyer;
use heft3d::{BodyDesc, BodyId, ColliderDesc, Error, Hooks, JointDesc, Shape, Spring, Vector, World};

pub const LABORATORY: Scene = Scene {
    name: "laboratory",
    about: "In the accurate profile: pendulums that fall out of step, a net of springs, moons, and a ball that bounces",
    steps: [420, 60],
    build: laboratory,
    step: attract,
};

/// What the moons go round, and its pull at a metre, in m/s².
const SUN: [f64; 3] = [3.2, 1.6, 0.0];
const PULL: f64 = 2.0;

fn bead(at: Vector, radius: f64) -> BodyDesc {
    BodyDesc::dynamic().accurate(true).at(at).collider(ColliderDesc::new(Shape::sphere(radius)).restitution(0.8))
}

fn laboratory(size: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    for index in 0..size.pick(9, 2) {
        let hook = Vector::new(-2.8, 2.6, centred(index, 9, 0.25));
        let at = hook + Vector::new(0.6, -0.8, 0.0) * (1.0 + 0.12 * f64::from(index));
        let bob = world.add_body(bead(at, 0.08))?;
        world.add_joint(JointDesc::distance(None, bob, hook, at))?;
    }
    let side = size.pick(7, 3);
    let mut knots: Vec<(Option<BodyId>, Vector)> = Vec::new();
    for [x, _, z] in lattice([side, 1, side]) {
        let at = Vector::new(centred(x, side, 0.3), 1.8, centred(z, side, 0.3));
        let is_corner = [x, z].iter().all(|along| along % (side - 1) == 0);
        let knot = (!is_corner).then(|| world.add_body(bead(at, 0.04))).transpose()?;
        for back in [(x > 0).then_some(1), (z > 0).then_some(side as usize)].into_iter().flatten() {
            let (other, from) = knots[knots.len() - back];
            world.add_joint(JointDesc::spring(other, knot, from, at, Spring::stiffness(150.0, 0.3)))?;
        }
        knots.push((knot, at));
    }
    world.add_body(BodyDesc::fixed().named("sun").at(SUN).collider(Shape::sphere(0.15)))?;
    for (distance, velocity) in [(0.5, [0.0, 2.2, 0.3]), (1.1, [0.0, 0.3, 1.1])] {
        let moon = bead(Vector::from(SUN) + Vector::x() * distance, 0.06).named("moon").gravity_scale(0.0);
        world.add_body(moon.linear_velocity(velocity))?;
    }
    world.add_body(bead(Vector::new(-1.0, 1.0, 1.8), 0.12).linear_velocity([0.4, 0.0, 0.0]).drag_coefficient(0.47))?;
    Ok(world)
}

fn attract(world: &mut World) -> Result<(), Error> {
    let moons = crate::stage::all_named(world, "moon");
    let mut law = |_: f64, flyers: &mut [Flyer]| {
        for moon in flyers.iter_mut().filter(|flyer| moons.contains(&flyer.body)) {
            let inward = Vector::from(SUN) - moon.position;
            _ = moon.apply_force(inward * (PULL * moon.mass / (inward.norm_squared() * inward.norm())));
        }
    };
    world.step_with(Hooks::default().law(&mut law))
}
