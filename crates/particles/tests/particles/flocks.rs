use crate::*;

fn flock(flocking: Flocking) -> (ParticleWorld, ParticlesId) {
    with(ParticlesDesc::flock(flocking), Emitter::new([0.0; 3]).extent([5.0; 3]).scatter(2.0), 200)
}

fn middle(world: &ParticleWorld, id: ParticlesId) -> Vector {
    positions(world, id).iter().sum::<Vector>() / 200.0
}

#[test]
fn a_flock_makes_for_its_goal_and_stays_about_it_with_room_between_its_members() {
    let goal = Vector::new(-40.0, 10.0, 0.0);
    let (mut world, id) = flock(Flocking::default().goal(goal));
    run(&mut world, &Surroundings::default(), 900);
    assert!((middle(&world, id) - goal).norm() < 25.0, "{}", middle(&world, id));
    let all = positions(&world, id);
    let crowded = (0..200).filter(|&at| all[..at].iter().any(|other| (other - all[at]).norm() < 0.4)).count();
    assert!(crowded < 5, "{crowded}");
}

#[test]
fn they_scatter_from_a_threat() {
    let [calm, afraid] =
        [Flocking::default(), Flocking::default().threat(Threat::new([0.0; 3], 12.0))].map(|flocking| {
            let (mut world, id) = flock(flocking.speed(1.0));
            run(&mut world, &Surroundings::default(), 90);
            positions(&world, id).iter().map(Vector::norm).min_by(f64::total_cmp).unwrap()
        });
    assert!(calm < 3.0 && afraid > 8.0, "{calm} {afraid}");
}

#[test]
fn thousands_hatched_in_one_spot_spread_out() {
    let (mut world, id) = with(ParticlesDesc::flock(Flocking::default()), Emitter::new([0.0; 3]), 2000);
    run(&mut world, &Surroundings::default(), 240);
    let all = positions(&world, id);
    assert!((0..2000).filter(|&at| all[..at].iter().any(|other| (other - all[at]).norm() < 0.1)).count() < 20);
}
