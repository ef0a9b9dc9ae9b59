//! A late input arrives: rewind eight steps, apply it, and catch up with a world that had it on time. Then a player joins.

use heft3d::replay::{Rollback, Save};
use heft3d::{BodyDesc, BodyId, Shape, World};
use std::error::Error;

fn arena() -> Result<(World, BodyId), heft3d::Error> {
    let mut world = World::default();
    world.add_body(BodyDesc::fixed().collider(Shape::plane()))?;
    let ball = world.add_body(BodyDesc::dynamic().at([0.0, 2.0, 0.0]).mass(0.4).collider(Shape::sphere(0.1)))?;
    Ok((world, ball))
}

fn main() -> Result<(), Box<dyn Error>> {
    let ((mut server, ball), (mut client, _)) = (arena()?, arena()?);
    let mut ring = Rollback::new(8)?;
    ring.keep(&client);
    for step in 0..60 {
        if step == 52 {
            server.body_mut(ball)?.apply_impulse([4.0, 2.0, 0.0])?;
        }
        server.step();
        client.step();
        ring.keep(&client);
    }
    println!("predicted  {:016x}", client.digest());

    ring.rewind(&mut client, 52)?;
    client.body_mut(ball)?.apply_impulse([4.0, 2.0, 0.0])?;
    for _ in 52..60 {
        client.step();
        ring.keep(&client);
    }
    println!("corrected  {:016x}\nserver     {:016x}", client.digest(), server.digest());

    let packet = Save::of(&server)?.bytes().to_vec();
    let latecomer = Save::from_bytes(packet)?.load::<World>()?.world;
    println!("latecomer  {:016x}", latecomer.digest());
    Ok(())
}
