//! Birth and death.

use crate::*;

#[test]
fn an_emitter_keeps_its_rate_and_its_ranges_and_its_particles_die_on_time() {
    let jet = Emitter::new([1e6, 0.0, 0.0])
        .extent([2.0, 0.0, 4.0])
        .scatter(3.0)
        .radius(0.1, 0.2)
        .lifetime(1.0, 2.0)
        .rate(250.0);
    let (mut world, id) = with(ParticlesDesc::loose().gravity_scale(0.0).emitter(jet), jet, 0);
    run(&mut world, &Surroundings::default(), 48);
    let set = world.particles(id).unwrap();
    assert!((199..=200).contains(&set.len()) && set.radii().iter().all(|radius| (0.1..=0.2).contains(radius)));
    assert!((2.8..=3.0).contains(&top_speed(&world, id)));
    world.particles_mut(id).unwrap().set_emitters([]).unwrap();
    assert!(run(&mut world, &Surroundings::default(), 100).is_empty());
    let set = world.particles(id).unwrap();
    assert!(!set.is_empty() && set.lifetimes().iter().all(|&life| life > 1.66));
    assert_eq!(run(&mut world, &Surroundings::default(), 21), [EventKind::Emptied]);
}

#[test]
fn emitters_pause_at_the_capacity_and_ride_their_bodies() {
    let jet = Emitter::new([0.0, 1.0, 0.0]).rate(1e9).on(1_u64);
    let (mut world, id) = with(ParticlesDesc::loose().capacity(7).emitter(jet), jet, 0);
    run(&mut world, &Surroundings::default(), 1);
    assert!(world.particles(id).unwrap().is_empty());
    run(&mut world, &moving(Shape::cube(0.1), Vector::x() * 5.0, Vector::z() * 3.0), 1);
    assert_eq!((positions(&world, id), top_speed(&world, id)), (vec![Vector::new(5.0, 1.0, 0.0); 7], 3.0));
}

#[test]
fn spray_ends_where_it_lands() {
    let cloud = Emitter::new([0.0, 1.0, 0.0]).extent([4.0, 0.5, 0.5]);
    for ground in [floor(), fixed(Shape::capsule(100.0, 50.0), [0.0, -50.0, 0.0])] {
        let (mut world, id) = with(ParticlesDesc::spray(), cloud, 100);
        run(&mut world, &ground, 20);
        assert_eq!(world.particles(id).unwrap().len(), 100);
        assert_eq!(run(&mut world, &ground, 30), [EventKind::Emptied]);
    }
}

#[test]
fn a_set_that_flies_far_keeps_its_precision_and_one_that_strays_out_of_range_dies() {
    let (mut world, id) =
        with(ParticlesDesc::loose().gravity_scale(0.0), Emitter::new([0.0; 3]).velocity([600.0, 0.0, 0.0]), 1);
    run(&mut world, &Surroundings::default(), 600);
    assert!((positions(&world, id)[0].x - 6e3).abs() < 0.01 && world.particles(id).unwrap().offsets()[0][0] < 150.0);
    let away = [-1e4, 1e4].map(|speed| Particle::new([6e3, 0.0, 0.0]).velocity([0.0, speed, 0.0]));
    world.particles_mut(id).unwrap().spawn(away).unwrap();
    run(&mut world, &Surroundings::default(), 700);
    assert_eq!(world.particles(id).unwrap().serials(), [0]);
}

#[test]
fn those_in_a_ball_can_be_removed() {
    let (mut world, id) = with(ParticlesDesc::debris(), Emitter::new([0.0; 3]).extent([2.0; 3]), 500);
    let outside = positions(&world, id).iter().filter(|at| at.norm() > 0.9).count();
    world.particles_mut(id).unwrap().remove_within([0.0; 3], 0.9).unwrap();
    assert!(positions(&world, id).iter().all(|at| at.norm() > 0.9) && outside < 400);
    assert_eq!((positions(&world, id).len(), world.particles(id).unwrap().rotations().len()), (outside, outside));
}

#[test]
fn embers_rise_and_dust_settles_each_at_its_own_speed() {
    // The speed is gravity, as scaled, over the drag rate.
    for (desc, speed) in [(ParticlesDesc::embers(), 1.226), (ParticlesDesc::dust(), -0.196)] {
        let (mut world, id) = with(desc, Emitter::new([0.0; 3]).lifetime(9.0, 9.0), 1);
        run(&mut world, &Surroundings::default(), 240);
        let rise = world.particles(id).unwrap().velocities().next().unwrap().y;
        assert!((rise / speed - 1.0).abs() < 0.03, "{rise}");
    }
}
