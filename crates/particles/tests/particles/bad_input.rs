use crate::*;

#[test]
fn bad_numbers_and_absurd_counts_are_refused_by_name_and_change_nothing() {
    let spot = Emitter::new([0.0; 3]);
    let (mut world, id) = with(ParticlesDesc::debris(), spot, 1);
    let digest = world.digest();
    let mut set = world.particles_mut(id).unwrap();
    let mut refusals = vec![
        (set.burst(spot, u32::MAX), "number of particles must be between 0 and 2.097152e6"),
        (set.burst(Emitter::new([1e7, 0.0, 0.0]), 1), "distance from the other particles"),
        (set.burst(spot.radius(0.2, 0.1), 1), "greatest radius"),
        (set.burst(spot.lifetime(1.0, f64::INFINITY), 1), "greatest lifetime"),
        (set.spawn([Particle::new([0.0; 3]), Particle::new([1e10; 3])]), "position"),
        (set.spawn([Particle::new([0.0; 3]).radius(0.0)]), "radius"),
        (set.spawn([Particle::new([0.0; 3]).velocity([f64::NAN; 3])]), "velocity"),
        (set.set_emitters([spot, spot.rate(-1.0)]), "rate"),
        (set.set_emitters(vec![spot; 5000]), "number of emitters"),
        (set.edit_properties(|it| it.capacity = u32::MAX), "capacity"),
        (set.edit_properties(|it| it.kind = Kind::Loose), "cannot change its kind"),
        (set.set_goal(None), "not a flock"),
        (set.remove_within([0.0; 3], f64::NAN), "radius"),
    ];
    let descs = [
        (ParticlesDesc::loose().drag_rate(-1.0), "drag_rate"),
        (ParticlesDesc::flock(Flocking::default().spacing(9.0)), "spacing"),
        (ParticlesDesc::flock(Flocking::default().goal([f64::INFINITY; 3])), "goal"),
    ];
    refusals.extend(descs.map(|(desc, cause)| (world.add_particles(desc).map(drop), cause)));
    refusals.push((world.remove_particles(ParticlesId::from_bits(77)), "does not exist"));
    for (refusal, cause) in refusals {
        assert!(refusal.as_ref().unwrap_err().to_string().contains(cause), "{refusal:?}");
    }
    assert_eq!(world.digest(), digest);
}

#[test]
fn the_extremes_that_are_accepted_stay_finite() {
    let mut random = Random::new(4);
    for round in 0..60 {
        let mut pick = |choices: &[f64]| choices[random.below(choices.len() as u64) as usize];
        let desc = [
            ParticlesDesc::loose(),
            ParticlesDesc::debris(),
            ParticlesDesc::flock(Flocking::default().agility(pick(&[0.0, 1e5]))),
        ];
        let desc = desc[round % 3]
            .clone()
            .drag_rate(pick(&[0.0, 1e6]))
            .gravity_scale(pick(&[1.0, 1e3]))
            .restitution(pick(&[0.0, 1.0]));
        let cloud = Emitter::new([0.0; 3])
            .extent([pick(&[0.0, 1.0, 1e5]); 3])
            .scatter(pick(&[0.0, 1e4]))
            .radius(1e-4, pick(&[1e-4, 100.0]));
        let (mut world, id) = with(desc.friction(pick(&[0.0, 100.0])), cloud, 60);
        world.set_settings(Settings::default().rate(pick(&[5.0, 60.0, 1e5]))).unwrap();
        run(&mut world, &fixed(cage(), [0.0; 3]).obstacle(Obstacle::new(1, Shape::plane(), Vector::y() * -3.0)), 8);
        assert!(positions(&world, id).iter().all(|at| at.norm().is_finite()), "{round}");
        assert!(heft3d_replay::Save::of(&world).unwrap().load::<ParticleWorld>().unwrap().report.exact);
    }
}
