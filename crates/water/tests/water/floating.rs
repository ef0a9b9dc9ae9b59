use crate::*;

fn pond(cells: u32, spacing: f64, depth: f64) -> Shallow {
    Shallow::new([cells; 2], spacing).bed(|_, _| -depth).level(0.0)
}

#[test]
fn a_floating_body_raises_a_tank_by_what_it_displaces() {
    for form in [WaterDesc::new(pond(16, 0.125, 1.0)), Vessel::tank([2.0; 3]).filled(0.5).into()] {
        let mut world = WaterWorld::default();
        let tank = world.add_water(form).unwrap();
        let mut bodies = [Floater::new(1, Shape::cuboid([0.8, 0.4, 0.8]), 499.1, [0.0, 0.3, 0.0])];
        (0..3600).for_each(|_| host(&mut world, &mut bodies));
        let level = world.water(tank).unwrap().sample([0.8, -0.5, 0.8]).unwrap().surface.y;
        assert!(
            (level - 0.032).abs() < 0.002 && (bodies[0].proxy.centre.y - 0.032).abs() < 0.003,
            "{level} {}",
            bodies[0].proxy.centre
        );
    }
}

#[test]
fn bodies_of_any_size_weight_and_number_come_to_rest() {
    // The side of each, their density, how many are in a row, the side of a cell and the depth.
    let cases = [
        (0.05, 500.0, 1, 0.5, 1.0),
        (3.0, 300.0, 1, 0.25, 1.0),
        (3.0, 100.0, 1, 0.25, 0.2),
        (1.0, 10.0, 1, 0.25, 2.0),
        (0.9, 500.0, 4, 0.25, 1.0),
        (0.45, 800.0, 8, 0.25, 0.4),
    ];
    for (side, density, row, spacing, depth) in cases {
        let mut world = WaterWorld::default();
        world.add_water(pond(16, spacing, depth)).unwrap();
        let at = |place: u64| (place as f64 + 0.5 - 0.5 * row as f64) * 4.0 / row as f64;
        let shape = Shape::cuboid([side, 0.3 * side, side]);
        let mut bodies: Vec<_> = (0..row * row)
            .map(|key| Floater::new(key, shape.clone(), density, [at(key % row), 0.16 * side, at(key / row)]))
            .collect();
        let mut fastest = 0.0;
        for step in 0..3600 {
            host(&mut world, &mut bodies);
            for Floater { proxy, .. } in &mut bodies {
                // Moorings stand in for the contacts that would keep them apart.
                let berth = Vector::new(at(proxy.key % row), proxy.centre.y, at(proxy.key / row));
                proxy.linear_velocity += (berth - proxy.centre) * 0.05;
                fastest = proxy.linear_velocity.y.abs().greater(if step > 3300 { fastest } else { 0.0 });
            }
        }
        assert!(fastest < 0.01, "{side} m, {density} kg/m³: {fastest}");
    }
}

#[test]
fn a_body_driven_through_a_pond_raises_a_bow_wave_and_leaves_a_wake() {
    let mut world = WaterWorld::default();
    let pond = world.add_water(pond(64, 0.25, 1.0)).unwrap();
    let mut boat = [Floater::new(1, Shape::cube(1.0), 500.0, [-5.0, 0.0, 0.0])];
    (boat[0].proxy.inverse_mass, boat[0].inverse_inertia) = (0.0, Matrix::zeros());
    for _ in 0..240 {
        (boat[0].proxy.linear_velocity, boat[0].proxy.centre.y) = (Vector::x() * 1.5, 0.0);
        host(&mut world, &mut boat);
    }
    let at = |x: f64| world.water(pond).unwrap().sample([x, 0.0, 0.0]).unwrap();
    assert!(at(1.9).surface.y > 0.01 && at(-1.0).flow.x > 0.05, "{:?} {:?}", at(1.9), at(-1.0));
}

#[test]
fn a_float_slides_down_a_sloping_surface() {
    let mut world = WaterWorld::default();
    world.add_water(pond(32, 0.5, 2.0).depths(|x, _| 3.0 - 0.1 * x)).unwrap();
    let mut cork = [Floater::new(1, Shape::sphere(0.2), 499.1, [0.0, 1.0, 0.0])];
    (0..12).for_each(|_| host(&mut world, &mut cork));
    assert!((cork[0].proxy.linear_velocity.x / (0.981 * 0.2) - 1.0).abs() < 0.1, "{}", cork[0].proxy.linear_velocity);
}

#[test]
fn only_what_is_inside_a_pool_and_in_its_layers_floats() {
    let mut world = WaterWorld::default();
    let pool = world.add_water(Sea::pool([2.0, 1.0, 2.0])).unwrap();
    let places = [[0.0, -0.5, 0.0], [1.0, -0.5, 0.0], [1.3, -0.5, 0.0], [0.0, -1.3, 0.0]];
    let mut bodies: Vec<_> =
        (0..).zip(places).map(|(key, at)| Floater::new(key, Shape::cube(0.4), 500.0, at)).collect();
    host(&mut world, &mut bodies);
    let shares = [0_u64, 1, 2, 3].map(|key| world.submerged(key).map_or(0.0, |it| it.volume / 0.064));
    assert!(
        shares.iter().zip([1.0, 0.5, 0.0, 0.0]).all(|(found, expected)| (found - expected).abs() < 1e-6),
        "{shares:?}"
    );
    assert!(matches!(world.events(), [Event { body: 0, kind: EventKind::Entered { .. }, .. }, Event { body: 1, .. }]));
    world.water_mut(pool).unwrap().set_filter(1, 2).unwrap();
    host(&mut world, &mut bodies);
    assert!(matches!(world.events(), [Event { kind: EventKind::Left, .. }, _]) && world.submerged(0_u64).is_none());
}

#[test]
fn a_wave_travels_at_the_speed_of_its_depth_and_a_new_current_moves_no_crest() {
    let mut world = WaterWorld::default();
    let seas =
        [Sea::open(), Sea::pool([1e3, 0.5, 1e3])].map(|sea| world.add_water(sea.wave(Wave::new(0.2, 60.0))).unwrap());
    run(&mut world, 1);
    for (sea, speed) in seas.into_iter().zip([(9.81 * 60.0 / std::f64::consts::TAU).sqrt(), (9.81_f64 * 0.5).sqrt()]) {
        world.water_mut(sea).unwrap().set_current([3.0, 0.0]).unwrap();
        let crest = world.water(sea).unwrap().sample([speed, 0.0, 0.0]).unwrap();
        assert!((crest.surface.y - 0.1).abs() < 1e-6, "{crest:?}");
    }
}
