//! A late input arrives: rewind eight steps, apply it, and catch up with a world that had it on time.

use heft3d::{BodyDesc, BodyId, Checkpoint, Shape, World};
use std::error::Error;

fn arena() -> Result<(World, BodyId), heft3d::Error> {
    let mut world = World::default();
    world.add_body(BodyDesc::fixed().collider(Shape::plane()))?;
    let ball = world.add_body(BodyDesc::dynamic().at([0.0, 2.0, 0.0]).mass(0.4).collider(Shape::sphere(0.1)))?;
    Ok((world, ball))
}

fn main() -> Result<(), Box<dyn Error>> {
    let ((mut server, ball), (mut client, _)) = (arena()?, arena()?);
    let mut ring: [Checkpoint<World>; 8] = Default::default();
    for step in 0..60 {
        if step == 52 {
            server.body_mut(ball)?.apply_impulse([4.0, 2.0, 0.0])?;
        }
        server.step();
        ring[step % 8].retake(&client);
        client.step();
    }
    println!("predicted  {:016x}", client.digest());

    client.rewind(&ring[52 % 8])?;
    client.body_mut(ball)?.apply_impulse([4.0, 2.0, 0.0])?;
    (52..60).for_each(|_| client.step());
    println!("corrected  {:016x}\nserver     {:016x}", client.digest(), server.digest());
    Ok(())
}
