use crate::*;

fn asleep() -> (LiquidWorld, LiquidId, Surroundings) {
    let ((mut world, pool), walls) =
        (with(LiquidWorld::default(), water(0.05, [0.0; 3], [0.3, 0.2, 0.3])), tank([0.3, 1.0, 0.3]));
    run(&mut world, &walls, 360);
    assert!(world.liquid(pool).unwrap().is_asleep());
    (world, pool, walls)
}

#[test]
fn still_liquid_sleeps_through_a_shift_of_the_origin() {
    let (mut world, pool, _) = asleep();
    world.shift_origin([100.0, 0.0, 0.0]).unwrap();
    let before = world.liquid(pool).unwrap().positions().collect::<Vec<_>>();
    run(
        &mut world,
        &Surroundings::default().obstacle(Obstacle::new(0, tank_mesh([0.3, 1.0, 0.3]), [-100.0, 0.0, 0.0])),
        5,
    );
    assert!(world.liquid(pool).unwrap().positions().eq(before));
}

#[test]
fn whatever_could_move_it_wakes_it() {
    let (mut world, pool, walls) = asleep();
    let start = world.checkpoint();
    let disturbances: [&dyn Fn(&mut LiquidWorld); 6] = [
        &|world| world.step(),
        &|world| world.set_settings(Settings::default().gravity([1.0, -9.0, 0.0])).unwrap(),
        &|world| _ = Block::new([0.1; 3], 500.0, [0.15, 0.3, 0.15]).step(world, &walls),
        &|world| _ = world.add_liquid(water(0.05, [0.1, 0.2, 0.1], [0.2, 0.3, 0.2])).unwrap(),
        &|world| world.liquid_mut(pool).unwrap().scoop(Region::between([0.0; 3], [0.1; 3])).unwrap(),
        &|world| {
            world
                .liquid_mut(pool)
                .unwrap()
                .set_emitters([Emitter::new([0.1, 0.5, 0.1], [0.0, -1.0, 0.0], 1e-3)])
                .unwrap()
        },
    ];
    for (index, disturb) in disturbances.iter().enumerate() {
        world.rewind(&start).unwrap();
        disturb(&mut world);
        run(&mut world, &walls, 1);
        assert!(!world.liquid(pool).unwrap().is_asleep(), "{index}");
    }
}
