use crate::*;
use heft3d_geometry::Part;
use heft3d_materials::Property;

#[test]
fn cold_solids_are_not_simulated_and_what_has_cooled_is_forgotten() {
    let mut world = world();
    let solids: Vec<_> =
        (0..50).map(|x| add(&mut world, &STEEL, Shape::cube(0.01), [f64::from(x), 0.0, 0.0])).collect();
    world.heat_mut(solids[7]).unwrap().set_temperature(400.0).unwrap();
    run(&mut world, 1.0);
    assert_eq!(world.heat_awake().collect::<Vec<_>>(), [Target::Part(solids[7].into(), 0)]);
    assert_eq!(world.heat(solids[8]).unwrap().temperature, AIR);
    run(&mut world, 4000.0);
    assert_eq!((world.heat_awake().len(), world.heat_held()), (0, Heat::default()));
}

#[test]
fn a_surface_under_a_steady_flux_warms_as_the_root_of_time_ahead_of_its_core() {
    let mut world = world();
    let dull = GRANITE.desc().clone().with(Property::Emissivity, 1e-3);
    let block = add(&mut world, &Material::new(dull).unwrap(), Shape::cuboid([2.0, 0.4, 2.0]), [0.0, -0.2, 0.0]);
    world.set_heat_settings(HeatSettings::default().convection(0.0)).unwrap();
    world.add_source(SourceDesc::beam(1e6, 3.0, [0.0, -1.0, 0.0]).at([0.0, 0.5, 0.0])).unwrap();
    for (more, seconds) in [(10.0, 10.0_f64), (90.0, 100.0), (900.0, 1000.0)] {
        run(&mut world, more);
        let expected = 2e3 * (seconds / (std::f64::consts::PI * 2.8 * 2.6e6)).sqrt();
        assert_near(world.temperature_at(block, [0.1, 0.0, 0.1]).unwrap() - AIR, expected, 0.12);
    }
    assert!(world.heat(block).unwrap().temperature < AIR + 1.0);
}

#[test]
fn heat_crosses_a_compound_part_by_part_from_a_reservoir() {
    let mut world = world();
    let links = (0..3).map(|x| Part::new(Shape::cuboid([0.1, 0.02, 0.02])).at([0.1 * f64::from(x), 0.0, 0.0]));
    let poker = add(&mut world, &COPPER, Shape::compound(links).unwrap(), [0.0; 3]);
    world.heat_mut((poker, 0)).unwrap().hold_temperature(800.0).unwrap();
    run(&mut world, 120.0);
    let [tip, middle, handle] = [0, 1, 2].map(|part| world.heat((poker, part)).unwrap().temperature);
    assert!((tip - 800.0).abs() < 1e-3 && middle > handle + 20.0 && handle > AIR + 50.0, "{tip} {middle} {handle}");
    world.heat_mut(poker).unwrap().hold_temperature(None).unwrap();
    run(&mut world, 10.0);
    assert!(world.heat((poker, 0)).unwrap().temperature < 790.0);
}

#[test]
fn every_shape_takes_the_heat_that_it_is_given_and_cools_faster_in_wind() {
    let rod = Shape::capsule(0.84, 0.02);
    for shape in [
        rod,
        Shape::cone(0.2, 0.1),
        Shape::disc(0.004, 0.3),
        Shape::wedge([0.3, 0.1, 0.2]).unwrap(),
        Shape::cube(0.1).rounded(0.03).unwrap(),
    ] {
        let [still, windy] = [0.0, 10.0].map(|speed| {
            let mut world = world();
            world.set_air(Air::default().wind(Wind::steady([speed, 0.0, 0.0]))).unwrap();
            let solid = add(&mut world, &GRANITE, shape.clone(), [0.0; 3]);
            world
                .heat_mut(solid)
                .unwrap()
                .add_heat_at(shape.mass_properties(2600.0).mass * 5e4, [0.0, 1.0, 0.0])
                .unwrap();
            let heat = world.heat(solid).unwrap();
            assert_near(heat.temperature - AIR, 50.0, 1e-6);
            assert!(heat.hottest > AIR + 75.0, "{shape:?}: {heat:?}");
            run(&mut world, 300.0);
            world.heat(solid).unwrap().temperature
        });
        assert!(AIR < windy && windy < still - 0.1 && still < AIR + 50.0, "{shape:?}: {still} {windy}");
    }
}

#[test]
fn water_holds_a_hot_surface_down_until_it_has_boiled_off() {
    let [dry, wet] = [0.0, 0.02].map(|mass| {
        let mut world = world();
        let block = add(&mut world, &COPPER, Shape::cube(0.1), [0.0; 3]);
        world.heat_mut(block).unwrap().set_temperature(600.0).unwrap();
        world.heat_mut(block).unwrap().add_water(mass).unwrap();
        assert_eq!(run(&mut world, 5.0).contains(&EventKind::Wetted), mass > 0.0);
        assert!(!world.heat(block).unwrap().is_wet);
        world.heat_budget().liquids.joules()
    });
    assert_eq!(dry, 0.0);
    assert_near(wet, -0.02 * 2.6e6, 0.02);
}

#[test]
fn a_stone_warms_the_pool_that_it_is_sunk_in() {
    let mut world = world();
    let pool = add(&mut world, &WATER, Shape::cube(0.15), [0.0; 3]);
    let stone = add(&mut world, &GRANITE, Shape::sphere(0.03), [0.0; 3]);
    world.heat_mut(stone).unwrap().set_temperature(370.0).unwrap();
    run(&mut world, 900.0);
    let given = 0.294 * 1000.0 * (370.0 - world.heat(stone).unwrap().temperature);
    assert!(world.heat(stone).unwrap().temperature < AIR + 3.0);
    assert_near((world.heat(pool).unwrap().temperature - AIR) * 3.369 * 4184.0, given, 0.1);
}

#[test]
fn a_hosts_obstacle_shades_and_a_moved_solid_stops_heating() {
    let rise = |screen: bool, moved: bool| {
        let mut world = world();
        let (heater, plate) = (
            add(&mut world, &STEEL, Shape::cube(0.3), [0.0; 3]),
            add(&mut world, &STEEL, Shape::cube(0.1), [0.4, 0.0, 0.0]),
        );
        world.heat_mut(heater).unwrap().hold_temperature(1000.0).unwrap();
        let wall = Obstacle::new(1, Shape::cuboid([0.01, 2.0, 2.0]), [0.25, 0.0, 0.0]);
        let around = screen.then_some(wall).into_iter().fold(Surroundings::default(), Surroundings::obstacle);
        for step in 0..600 {
            if moved && step == 10 {
                world.move_solid(heater, [-20.0, 0.0, 0.0]).unwrap();
            }
            world.step_in(&around).unwrap();
        }
        world.heat(plate).unwrap().temperature - AIR
    };
    let open = rise(false, false);
    assert!(open > 1.0 && rise(true, false).abs() < 1e-6 && rise(false, true) < 0.03 * open);
}
