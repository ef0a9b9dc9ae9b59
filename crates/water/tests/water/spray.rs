use crate::*;

fn has(world: &WaterWorld, kind: ParcelKind) -> bool {
    world.parcels().iter().any(|parcel| parcel.kind == kind)
}

#[test]
fn a_waterfall_thins_breaks_up_splashes_and_all_comes_back() {
    let mut world = WaterWorld::default();
    let cliff = Shallow::new([40, 6], 0.25).bed(|x, _| if x < -1.0 { 6.0 } else { 0.0 }).level(0.8);
    let water = world.add_water(cliff.edge(Side::LowX, Edge::Inflow(0.15))).unwrap();
    run(&mut world, 15);
    assert!(
        [ParcelKind::Sheet, ParcelKind::Drops, ParcelKind::Splash, ParcelKind::Bubbles]
            .iter()
            .all(|&kind| has(&world, kind))
    );
    for sheet in world.parcels().iter().filter(|it| it.kind == ParcelKind::Sheet) {
        assert!(
            (sheet.size * sheet.velocity.norm() * 0.25 / (60.0 * sheet.volume.cubic_metres()) - 1.0).abs() < 0.01,
            "{sheet:?}"
        );
    }
    assert_balanced(&world);
    world.water_mut(water).unwrap().set_walls(Rectangle::all([0, 0], [16, 6], true)).unwrap();
    let before = world.water_budget();
    run(&mut world, 8);
    assert_eq!((world.parcels(), world.water_budget().held), (&[][..], before.held + before.airborne));
}

#[test]
fn a_plunge_throws_a_crown_unless_it_is_gentle_or_into_honey() {
    for (height, viscosity, throws) in [(3.0, 1e-3, true), (0.32, 1e-3, false), (3.0, 50.0, false)] {
        let mut world = WaterWorld::default();
        let pond = Shallow::new([12; 2], 0.25).bed(|_, _| -3.0).level(0.0);
        world.add_water(WaterDesc::new(pond).liquid(Liquid::new(1e3, viscosity, 0.07))).unwrap();
        let (mut ball, start, mut thrown) =
            ([Floater::new(1, Shape::sphere(0.3), 600.0, [0.0, height, 0.0])], world.water_budget().held, false);
        for _ in 0..300 {
            host(&mut world, &mut ball);
            thrown |= has(&world, ParcelKind::Splash);
        }
        assert_eq!((thrown, world.water_budget().held), (throws, start), "{height} m, {viscosity} Pa s");
    }
}

#[test]
fn a_jet_from_a_hole_lands_where_torricelli_says() {
    let mut world = WaterWorld::default();
    let tank = world.add_water(WaterDesc::new(Sea::pool([1.0, 2.0, 1.0])).at([-0.5, 1.5, 0.0])).unwrap();
    let yard = world.add_water(Shallow::new([64, 1], 0.1)).unwrap();
    world
        .add_conduit(
            ConduitDesc::orifice(tank, [0.5, -1.0, 0.0], 1e-4).to(End::spout([0.5, -1.0, 0.0], [1.0, 0.0, 0.0])),
        )
        .unwrap();
    world.water_mut(tank).unwrap().set_pose(Vector::new(-0.5, 1.5, 0.0)).unwrap();
    while world.water(yard).unwrap().volume() == Some(Volume::ZERO) && world.steps() < 60 {
        world.step();
    }
    let wettest = cells(&world, yard).iter().position(|cell| cell.depth > 0.0).unwrap();
    assert!((0.1 * (wettest as f64 - 31.5) - 2.0 * 0.5_f64.sqrt()).abs() < 0.15, "{wettest}");
    assert_balanced(&world);
}
