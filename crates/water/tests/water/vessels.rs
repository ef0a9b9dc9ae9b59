use crate::*;

fn held(world: &WaterWorld, water: WaterId) -> f64 {
    world.water(water).unwrap().volume().unwrap().cubic_metres()
}

#[test]
fn a_tipped_vessel_keeps_what_is_under_its_rim_and_pours_the_rest_into_another() {
    for (cup, kept) in [(Vessel::tank([0.2; 3]), 0.5), (Vessel::cylinder(0.2, 0.1), 0.5)] {
        let mut world = WaterWorld::default();
        let bowl = world.add_water(Vessel::tank([1.0, 0.3, 0.6])).unwrap();
        let (full, cup) =
            (cup.cavity.capacity(), world.add_water(WaterDesc::new(cup.filled(0.9)).at([-0.3, 0.5, 0.0])).unwrap());
        let mut tip = |from: f64, to: f64| {
            for step in 0..2400 {
                let angle = from + (to - from) * (f64::from(step) / 300.0).lesser(1.0);
                let pose = heft3d_math::pose([-0.3, 0.5, 0.0], rotation_about(Vector::z(), -angle.to_radians()));
                world.water_mut(cup).unwrap().set_pose(pose).unwrap();
                world.step();
            }
            [held(&world, cup) / full, held(&world, bowl) / full]
        };
        let ([half, _], [left, poured]) = (tip(0.0, 45.0), tip(45.0, 120.0));
        assert!(
            (half - kept).abs() < 0.025 && left < 1e-3 && (left + poured - 0.9).abs() < 1e-4,
            "{half} {left} {poured}"
        );
        assert_balanced(&world);
    }
}

#[test]
fn an_overfilled_vessel_runs_over_until_surface_tension_holds_it() {
    let mut world = WaterWorld::default();
    let glass = world.add_water(Vessel::cylinder(0.1, 0.03).filled(1.0)).unwrap();
    world.water_mut(glass).unwrap().pour([0.0; 3], 0.0, 1e-4).unwrap();
    run(&mut world, 20);
    assert!((0.1005..0.102).contains(&world.water(glass).unwrap().level().unwrap()));
    assert!(world.water_budget().removed > Volume::new(9e-5));
    assert_balanced(&world);
}

#[test]
fn a_meniscus_climbs_a_wall_that_it_wets_and_shrinks_from_one_that_it_does_not() {
    for (angle, expected) in [(0.0, 3.85e-3), (std::f64::consts::PI, -3.85e-3)] {
        let mut world = WaterWorld::default();
        let tank = world.add_water(Vessel::tank([0.5; 3]).filled(0.5).contact_angle(angle)).unwrap();
        let height = |x: f64| world.water(tank).unwrap().sample([x, -0.1, 0.0]).unwrap().surface.y;
        assert!((height(0.25) - height(0.0) - expected).abs() < 5e-5);
    }
}

#[test]
fn a_surface_lies_square_to_the_gravity_that_it_feels() {
    let mut world = WaterWorld::default();
    let honey = WaterDesc::new(Vessel::tank([0.3; 3]).filled(0.3).on(1_u64)).liquid(Liquid::new(1400.0, 10.0, 0.05));
    let (jar, mut cart) = (world.add_water(honey).unwrap(), BodyProxy::default());
    cart.key = 1;
    for _ in 0..300 {
        cart.linear_velocity.x += 2.0 / 60.0;
        world.step_in(&Surroundings::default().body(cart, [0.0; 3])).unwrap();
    }
    let normal = world.water(jar).unwrap().sample([0.0, -0.12, 0.0]).unwrap().normal;
    assert!((normal.x / normal.y - 2.0 / 9.81).abs() < 1e-3, "{normal}");
}

#[test]
fn a_weir_between_two_ponds_levels_them_from_either_side() {
    for depths in [[1.0, 0.4], [0.4, 1.0]] {
        let mut world = WaterWorld::default();
        let ponds = depths.map(|depth| world.add_water(Shallow::new([4; 2], 0.5).level(depth)).unwrap());
        world
            .add_conduit(ConduitDesc::weir(ponds[0], [0.0, 0.5, 0.0], 0.5).to(End::water(ponds[1], [0.0; 3])))
            .unwrap();
        run(&mut world, 60);
        assert!(ponds.iter().all(|&pond| (held(&world, pond) / 4.0 - 0.7).abs() < 0.005), "{}", held(&world, ponds[0]));
    }
}

#[test]
fn a_cup_under_a_torrent_passes_all_of_it_on_to_the_ground() {
    let mut world = WaterWorld::default();
    let yard = world.add_water(Shallow::new([16; 2], 0.5)).unwrap();
    let cup = world.add_water(WaterDesc::new(Vessel::cylinder(0.1, 0.04)).at([0.0, 1.0, 0.0])).unwrap();
    let tap = ConduitDesc::new(End::Outside, End::spout([0.0, 1.5, 0.0], [0.0, -1.0, 0.0]), Passage::Pump(0.1));
    let taps = [tap, ConduitDesc::spring(cup, [0.0; 3], 0.1)].map(|desc| world.add_conduit(desc).unwrap());
    world.water_mut(cup).unwrap().pour([0.0; 3], 0.0, 0.1).unwrap();
    run(&mut world, 2);
    taps.into_iter().for_each(|tap| world.remove_conduit(tap).unwrap());
    run(&mut world, 5);
    assert_eq!(world.water_budget().removed, Volume::ZERO);
    assert!((held(&world, yard) - 0.5).abs() < 1e-3, "{}", held(&world, yard));
    assert_balanced(&world);
}

#[test]
fn a_wall_over_a_pipes_outlet_stops_it_until_the_wall_is_removed() {
    let mut world = WaterWorld::default();
    let yard = world.add_water(Shallow::new([8; 2], 0.5)).unwrap();
    let tank = world.add_water(WaterDesc::new(Vessel::tank([1.0; 3]).volume(0.5)).at([5.0, 2.0, 0.0])).unwrap();
    let ends = [End::water(tank, [0.0, -0.5, 0.0]), End::water(yard, [0.1, 0.0, 0.1])];
    world.add_conduit(ConduitDesc::pipe(ends[0], ends[1], 1.0, 0.1)).unwrap();
    for is_wall in [true, false] {
        world.water_mut(yard).unwrap().set_walls(Rectangle::all([4; 2], [1; 2], is_wall)).unwrap();
        run(&mut world, 2);
        assert_eq!((held(&world, tank) == 0.5, world.water_budget().removed), (is_wall, Volume::ZERO));
    }
}
