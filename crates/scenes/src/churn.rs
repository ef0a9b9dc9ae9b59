use crate::stage::{all_named, centred, floor, lattice, rock};
use crate::{Scene, Size};
use heft3d::math::{Random, pose};
use heft3d::{BodyDesc, BodyId, ColliderDesc, Error, JointDesc, Shape, Vector, World};

pub const CHURN: Scene = Scene {
    name: "churn",
    about: "Bodies, colliders and joints come and go over a turning paddle and a loaded raft, as the rate changes",
    steps: [600, 300],
    build,
    step,
};

/// Above this many loose bodies, one goes for each that comes.
const MOST_LOOSE: usize = 80;

fn build(_: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    let paddle = BodyDesc::kinematic().named("paddle").at([0.0, 0.3, 0.0]).angular_velocity([0.0, 1.0, 0.0]);
    world.add_body(paddle.collider(Shape::cuboid([5.0, 0.6, 0.2])))?;

    // The raft has more contacts than there are colours.
    world.add_body(BodyDesc::dynamic().named("raft").at([7.0, 0.2, 0.0]).collider(Shape::cuboid([4.0, 0.4, 4.0])))?;
    for [x, _, z] in lattice([7, 1, 7]) {
        world.add_body(
            BodyDesc::dynamic().at([7.0 + centred(x, 7, 0.5), 0.55, centred(z, 7, 0.5)]).collider(Shape::cube(0.3)),
        )?;
    }
    Ok(world)
}

fn step(world: &mut World) -> Result<(), Error> {
    let (now, loose) = (world.steps(), all_named(world, "loose"));
    let mut random = Random::new(now);
    if now.is_multiple_of(2) {
        drop_a_body(world, &mut random)?;
    }
    if loose.len() > 1 {
        let [a, b] = [(); 2].map(|()| loose[random.below(loose.len() as u64) as usize]);
        if loose.len() > MOST_LOOSE { world.remove_body(a)? } else { meddle(world, &mut random, a, b)? }
    }
    if now % 100 == 99 {
        let (rate, substeps) = [(120.0, 3), (45.0, 6), (60.0, 4)][(now / 100 % 3) as usize];
        world.set_settings(world.settings().rate(rate).substeps(substeps))?;
        for raft in all_named(world, "raft") {
            world.body_mut(raft)?.apply_impulse([0.0, 9000.0, 0.0])?;
        }
    }
    world.step();
    Ok(())
}

fn drop_a_body(world: &mut World, random: &mut Random) -> Result<(), Error> {
    let shape = match random.below(4) {
        0 => Shape::sphere(0.25),
        1 => Shape::capsule(0.7, 0.15),
        2 => Shape::cuboid([0.3, 0.4, 0.6]),
        _ => rock(8 + random.below(8) as u32, 0.3)?,
    };
    let body = BodyDesc::dynamic().named("loose").pose(pose(overhead(random), random.rotation()));
    world.add_body(body.collider(ColliderDesc::new(shape).restitution(random.between(0.0, 0.5)))).map(drop)
}

fn overhead(random: &mut Random) -> Vector {
    Vector::new(random.between(-3.0, 3.0), random.between(2.0, 4.0), random.between(-3.0, 3.0))
}

fn meddle(world: &mut World, random: &mut Random, a: BodyId, b: BodyId) -> Result<(), Error> {
    let (at_a, at_b) = (world.body(a)?.position(), world.body(b)?.position());
    let colliders: Vec<_> = world.body(a)?.colliders().map(|collider| collider.id()).collect();
    let (joint, jointed) =
        (world.joints().next().map(|joint| joint.id()), world.joints().any(|joint| joint.bodies().contains(&Some(a))));
    match (random.below(12), joint) {
        (0, _) if !jointed => world.body_mut(a)?.set_pose(pose(overhead(random), random.rotation()))?,
        (1, _) => world.body_mut(a)?.apply_impulse_at(random.direction() * 100.0, at_a + random.direction() * 0.1)?,
        (2, _) => {
            world.body_mut(a)?.add_collider(ColliderDesc::new(Shape::sphere(0.15)).at(random.direction() * 0.3))?;
        }
        (3, _) if colliders.len() > 1 => world.remove_collider(colliders[0])?,
        (4 | 5, _) if a != b => world.add_joint(JointDesc::distance(a, b, at_a, at_b)).map(drop)?,
        (6, Some(joint)) => world.remove_joint(joint)?,
        _ => {}
    }
    Ok(())
}
