use crate::*;

fn heap() -> (ParticleWorld, ParticlesId) {
    let (mut world, id) =
        with(ParticlesDesc::debris(), Emitter::new([0.0, 1.5, 0.0]).extent([0.6, 2.8, 0.6]).radius(0.03, 0.06), 300);
    assert_eq!(run(&mut world, &floor(), 480), [EventKind::Slept]);
    (world, id)
}

#[test]
fn a_heap_sleeps_through_a_shift_and_wakes_when_its_floor_goes_or_a_body_comes() {
    let (mut world, id) = heap();
    let before = positions(&world, id);
    world.shift_origin([100.3, 0.0, 0.0]).unwrap();
    let (shifted, start) = (fixed(Shape::plane(), [-100.3, 0.0, 0.0]), world.checkpoint());
    assert!(run(&mut world, &shifted, 10).is_empty());
    assert!(positions(&world, id).iter().zip(before).all(|(now, then)| (now.x + 100.3 - then.x).abs() < 1e-9));
    let plough =
        moving(Shape::cube(0.5), Vector::new(-100.9, 0.25, 0.0), Vector::x()).obstacle(shifted.obstacles[0].clone());
    for surroundings in [Surroundings::default(), plough] {
        world.rewind(&start).unwrap();
        assert_eq!(run(&mut world, &surroundings, 2), [EventKind::Woke]);
        assert!(top_speed(&world, id) > 0.2);
    }
}

#[test]
fn a_boulder_comes_to_rest_on_gravel() {
    let (mut world, id) =
        with(ParticlesDesc::debris(), Emitter::new([0.0, -0.6, 0.0]).extent([1.9, 0.7, 1.9]).radius(0.04, 0.05), 2500);
    let cage = fixed(cage(), [0.0; 3]);
    run(&mut world, &cage, 60);
    world.particles_mut(id).unwrap().spawn([Particle::new([0.0, 0.4, 0.0]).radius(0.3)]).unwrap();
    run(&mut world, &cage, 420);
    let all = positions(&world, id);
    let (boulder, gravel) = all.split_last().unwrap();
    assert!(boulder.y > -0.62 && world.particles(id).unwrap().is_asleep(), "{boulder} {}", top_speed(&world, id));
    assert!(gravel.iter().all(|at| at.amax() < 0.97 && (at - boulder).norm() > 0.33));
}

#[test]
fn thousands_made_in_one_spot_ease_apart() {
    let (mut world, id) = with(ParticlesDesc::debris(), Emitter::new([0.0, 0.5, 0.0]).radius(0.03, 0.03), 2000);
    for _ in 0..300 {
        run(&mut world, &floor(), 1);
        assert!(top_speed(&world, id) < 15.0, "{}", top_speed(&world, id));
    }
    let all = positions(&world, id);
    assert!((0..2000).all(|at| all[at].y > 0.02 && all[..at].iter().all(|other| (other - all[at]).norm() > 0.05)));
}

#[test]
fn two_that_meet_head_on_bounce_by_their_masses_and_a_rolling_one_turns_with_its_way() {
    let (mut world, id) =
        with(ParticlesDesc::debris().gravity_scale(0.0).restitution(0.5), Emitter::new([0.0; 3]).radius(0.2, 0.2), 1);
    world
        .particles_mut(id)
        .unwrap()
        .spawn([Particle::new([-1.0, 0.0, 0.0]).radius(0.1).velocity([9.0, 0.0, 0.0])])
        .unwrap();
    run(&mut world, &Surroundings::default(), 20);
    let speeds = world.particles(id).unwrap().velocity_arrays()[0];
    assert!((speeds[0] - 1.5).abs() < 0.01 && (speeds[1] + 3.0).abs() < 0.05, "{speeds:?}");

    let ball = Emitter::new([0.0, 0.1, 0.0]).radius(0.1, 0.1).velocity([0.7, 0.0, 0.0]);
    let (mut world, id) = with(ParticlesDesc::debris().rolling_resistance(0.0), ball, 1);
    run(&mut world, &floor(), 30);
    let set = world.particles(id).unwrap();
    let (spin, turn) = (set.spins().next().unwrap(), heft3d_math::spin_of(&set.rotations().next().unwrap()));
    assert!((spin.z + 5.0).abs() < 0.01 && (turn.z + 2.45).abs() < 0.06, "{spin} {turn}");
}

#[test]
fn a_boulder_meets_thousands_of_grains_on_all_its_sides() {
    let (mut world, id) = with(ParticlesDesc::debris().gravity_scale(0.0), Emitter::new([0.0; 3]).radius(1.0, 1.0), 1);
    let mut random = Random::new(1);
    let grain = |way: Vector| Particle::new(way * 1.012).radius(0.01).velocity(way * -0.5);
    world.particles_mut(id).unwrap().spawn((0..3_000).map(|_| grain(random.direction()))).unwrap();
    run(&mut world, &Surroundings::default(), 3);
    assert!(positions(&world, id)[1..].iter().all(|at| at.norm() > 1.007));
}
