use crate::*;

#[test]
fn bad_descriptions_are_refused_by_name_and_change_nothing() {
    let (good, mut world) = (|| water(0.05, [0.0; 3], [0.2; 3]), LiquidWorld::default());
    let (digest, of) = (world.digest(), |liquid| LiquidDesc::new(liquid, 0.05));
    let jet = |velocity: [f64; 3], flow| good().emitter(Emitter::new([0.0; 3], velocity, flow));
    for (desc, cause) in [
        (water(0.0, [0.0; 3], [1.0; 3]), "spacing must be"),
        (water(f64::NAN, [0.0; 3], [1.0; 3]), "spacing must be"),
        (water(0.001, [0.0; 3], [100.0; 3]), "the places to fill"),
        (water(0.05, [0.0; 3], [0.01; 3]), "holds no particle"),
        (water(0.05, [0.0; 3], [1.0, 0.0, 1.0]), "must be"),
        (good().max_particles(63), "more than the 63"),
        (good().fill(Region::new(Shape::cube(0.1)).at([1e4, 0.0, 0.0])), "the width of the liquid"),
        (good().fill(Region::new(Shape::plane())), "a region must be"),
        (good().drain(Region::new(tank_mesh([1.0; 3]))), "a region must be"),
        (good().drain(Region::new(Shape::cube(1.0)).at([f64::NAN; 3])), "region position"),
        (good().velocity([f64::INFINITY, 0.0, 0.0]), "velocity"),
        (good().cohesion(-1.0), "cohesion"),
        (good().adhesion(f64::NAN), "adhesion"),
        (good().vorticity(1e9), "vorticity"),
        (good().max_speed(0.0), "max_speed"),
        (of(Liquid::new(0.0, 1.0, 1.0)), "density"),
        (of(Liquid::new(1e3, -1.0, 1.0)), "viscosity"),
        (of(Liquid::new(1e3, 1.0, f64::NAN)), "surface tension"),
        (jet([0.0; 3], 1.0), "emitter speed"),
        (jet([1.0, 0.0, 0.0], -1.0), "emitter flow"),
        (jet([1.0, 0.0, 0.0], 1e3), "emitter flow"),
    ] {
        let error = world.add_liquid(desc).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(world.digest(), digest);
    }
}

#[test]
fn bad_edits_and_stale_ids_change_nothing() {
    let (mut world, pool) = with(LiquidWorld::default(), water(0.05, [0.0; 3], [0.2; 3]).max_particles(100));
    let gone = world.add_liquid(water(0.05, [0.0; 3], [0.1; 3])).unwrap();
    world.remove_liquid(gone).unwrap();
    let (digest, all) = (world.digest(), Region::new(Shape::cube(1.0)));
    let mut pool = world.liquid_mut(pool).unwrap();
    assert_eq!(pool.fill(all.clone(), [0.0; 3]), Err(Error::TooMany(36)));
    assert!(pool.add_velocity(all.clone(), [f64::NAN; 3]).is_err());
    assert!(pool.set_drains(vec![all; 257]).is_err());
    assert!(pool.edit_properties(|it| it.cohesion = f64::NAN).is_err());
    assert!(matches!(world.remove_liquid(gone), Err(Error::Stale(_))));
    assert!(world.shift_origin([-1e9, 0.0, 0.0]).is_err());
    assert_eq!(world.digest(), digest);
}

#[test]
fn the_extremes_that_are_accepted_stay_finite_and_in_their_tank() {
    let liquids = [Liquid::new(1.0, 0.0, 100.0), Liquid::new(1e5, 1e9, 0.0)];
    for (spacing, gravity, rate) in [(1e-3, 1e5, 1e3), (1e-3, 9.81, 9e4), (10.0, 1e5, 60.0), (10.0, 0.0, 1.0)] {
        let mut world = LiquidWorld::new(Settings::default().gravity([0.0, -gravity, 0.0]).rate(rate)).unwrap();
        for (layer, liquid) in (0..).zip(&liquids) {
            let slab = Region::new(Shape::cuboid(Vector::new(3.0, 2.0, 3.0) * spacing));
            let slab = slab.at(Vector::new(1.5, 1.0 + 2.0 * f64::from(layer), 1.5) * spacing);
            let desc = LiquidDesc::new(liquid.clone(), spacing).cohesion(10.0).adhesion(100.0).vorticity(100.0);
            world.add_liquid(desc.max_speed(1e3).velocity([0.0, -1e3, 0.0]).fill(slab)).unwrap();
        }
        run(&mut world, &tank([3.0 * spacing, 500.0 * spacing, 3.0 * spacing]), 3);
        assert!(top_speed(&world) <= 1.001e3);
        assert!(world.liquids().all(|it| it.len() == 18 && it.bounds().unwrap()[0].min() > 0.0), "{spacing} {gravity}");
    }
}
