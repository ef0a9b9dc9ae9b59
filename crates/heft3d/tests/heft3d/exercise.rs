//! Does with a file all that a program might. The fuzzer in `fuzz/` shares this.

use heft3d::replay::{FileError, LoadOptions, Player, Replay, Save};
use heft3d::{Ray, World};

/// Opens a save or a replay. A replay is played through, and then back.
pub fn open(bytes: &[u8], options: &LoadOptions) -> Result<World, FileError> {
    match Save::from_bytes(bytes) {
        Err(FileError::WrongKind { .. }) => {
            let (replay, _) = Replay::salvage(bytes)?;
            let mut player = Player::new(&replay, options)?;
            while player.advance()?.is_some() {}
            player.seek(replay.steps().start().midpoint(*replay.steps().end()))?;
            Ok(player.into_world())
        }
        save => Ok(save?.load_with(options)?.world),
    }
}

/// Steps a world that was accepted, asks it questions, saves it and takes it apart.
pub fn work(mut world: World) {
    for _ in 0..2 {
        world.step();
        world.cast_ray(Ray::new([0.1, 9.0, 0.1], [0.0, -1.0, 0.0])).expect("the ray is sound");
        world.joints().for_each(|joint| {
            _ = std::hint::black_box((joint.coordinate(), joint.force(), joint.row_forces().count(), joint.outline()))
        });
    }
    world
        .bodies()
        .take(3)
        .for_each(|body| _ = std::hint::black_box(world.articulation(body.id()).map(|tree| tree.positions())));
    assert!(world.bodies().all(|body| body.position().iter().all(|x| x.is_finite())));
    std::hint::black_box(Save::of(&world).expect("any world can be saved"));
    for (place, body) in world.bodies().map(|body| body.id()).collect::<Vec<_>>().into_iter().enumerate() {
        world.remove_body(body).expect("it was there");
        if place == 2 {
            world.step();
        }
    }
    for field in world.rigid().fields().map(|(id, _)| id).collect::<Vec<_>>() {
        world.remove_field(field).expect("it was there");
    }
    world.step();
    assert_eq!(world.rigid().counts(), World::default().rigid().counts());
}
