//! Swings a pendulum into a crate, then rewinds and does it again to the same bits.

use heft3d_rigid::{BodyDesc, Error, JointDesc, RigidWorld, Shape};

fn main() -> Result<(), Error> {
    let mut world = RigidWorld::default();
    world.add_body(BodyDesc::fixed().collider(Shape::plane()))?;
    let target = world.add_body(BodyDesc::dynamic().at([1.0, 0.5, 0.0]).mass(50.0).collider(Shape::cube(1.0)))?;
    let bob = world.add_body(BodyDesc::dynamic().at([-3.0, 3.5, 0.0]).collider(Shape::sphere(0.3)))?;
    world.add_joint(JointDesc::hinge(None, bob, [0.0, 3.5, 0.0], [0.0, 0.0, 1.0]))?;

    let start = world.checkpoint();
    for _ in 0..2 {
        world.rewind(&start)?;
        (0..180).for_each(|_| world.step());
        println!("the crate is at x = {:.3} m; digest {:016x}", world.body(target)?.position().x, world.digest());
    }
    Ok(())
}
