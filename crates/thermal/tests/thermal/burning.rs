use crate::*;
use EventKind::*;

#[test]
fn a_candle_lights_paper_which_burns_out_with_its_heat_of_combustion() {
    let mut world = world();
    let sheet = add(&mut world, &PAPER, Shape::cuboid([0.2, 0.3, 2e-4]), [0.0, 0.15, 0.0]);
    world.add_source(SourceDesc::candle().at([0.0, -0.02, 0.0]).lasting(10.0)).unwrap();
    let (mut events, mut joules) = (Vec::new(), 0.0);
    for _ in 0..900 {
        events.extend(run(&mut world, 0.1));
        joules += 0.1 * world.heat(sheet).unwrap().heat_release;
    }
    assert_eq!(events, [Ignited, BurntOut]);
    assert_near(joules, 13.5e6 * world.heat(sheet).unwrap().mass_lost, 0.2);
    assert_near(world.heat(sheet).unwrap().mass_lost, 0.85 * 520.0 * 1.2e-5, 0.1);
    assert_eq!((world.sources().count(), world.fires().len()), (0, 0));
}

#[test]
fn hot_plastic_waits_for_a_pilot_and_nothing_burns_without_air() {
    let catches = |spark: bool, density: f64| {
        let mut world = world();
        world.set_air(Air::default().density(density)).unwrap();
        add(&mut world, &PMMA, Shape::cuboid([0.2, 0.02, 0.2]), [0.0; 3]);
        world.add_source(SourceDesc::beam(22e3, 0.5, [0.0, -1.0, 0.0]).at([0.0, 0.5, 0.0])).unwrap();
        spark.then(|| world.add_source(SourceDesc::flame(0.0, 0.02).at([0.0, 0.02, 0.0])).unwrap());
        run(&mut world, 600.0).contains(&Ignited)
    };
    assert_eq!([catches(true, 1.2), catches(false, 1.2), catches(true, 0.0)], [true, false, false]);
}

#[test]
fn a_patch_spreads_from_where_it_was_lit() {
    let mut world = world();
    let field = add(&mut world, &STRAW, Shape::cuboid([10.0, 0.1, 10.0]), [0.0; 3]);
    world.heat_mut(field).unwrap().ignite_at([1.0, 0.05, 1.0]).unwrap();
    let areas = [1.0, 9.0, 20.0].map(|seconds| {
        run(&mut world, seconds);
        world.heat(field).unwrap().burning_area
    });
    assert!(areas[0] < 0.1 && areas[1] > 3.0 * areas[0] && areas[2] > 3.0 * areas[1] && areas[2] < 50.0, "{areas:?}");
    assert!(world.temperature_at(field, [-4.5, 0.05, -4.5]).unwrap() < 400.0);
}

#[test]
fn a_bucket_puts_out_what_a_splash_does_not_and_the_char_stays() {
    let douse = |mass: f64| {
        let mut world = world();
        let block = add(&mut world, &PINE, Shape::cuboid([0.05, 1.0, 0.05]), [0.0; 3]);
        world.heat_mut(block).unwrap().ignite().unwrap();
        assert_eq!(run(&mut world, 30.0), [Ignited]);
        world.heat_mut(block).unwrap().add_water_at(mass, [0.0, 0.3, 0.03]).unwrap();
        let events = run(&mut world, 30.0);
        world.set_heat_settings(HeatSettings::default().speed(100.0)).unwrap();
        run(&mut world, 100.0);
        assert_eq!(world.heat_awake().len(), 0);
        (events, world.heat(block).unwrap())
    };
    let ((splash, burnt), (bucket, saved)) = (douse(0.005), douse(5.0));
    assert_eq!((&splash[..], &bucket[..]), (&[Wetted][..], &[Wetted, PutOut][..]));
    assert!(
        saved.char_depth > 1e-4 && saved.fuel_left > 0.9 && burnt.fuel_left < 0.5 && !saved.is_wet,
        "{saved:?} {burnt:?}"
    );
}

#[test]
fn a_pool_catches_only_over_its_flash_point() {
    let catches = |fuel: &Material, kelvin: f64| {
        let mut world = world();
        let pool = add(&mut world, fuel, Shape::disc(0.05, 0.3), [0.0; 3]);
        world.heat_mut(pool).unwrap().set_temperature(kelvin).unwrap();
        world.add_source(SourceDesc::flame(0.0, 0.02).at([0.0, 0.03, 0.0]).lasting(1.0)).unwrap();
        run(&mut world, 60.0);
        world.heat(pool).unwrap().heat_release > 5e4
    };
    assert_eq!([catches(&GASOLINE, AIR), catches(&DIESEL, AIR), catches(&DIESEL, 400.0)], [true, false, true]);
}

#[test]
fn a_torch_goes_with_its_handle_leans_in_wind_and_spares_it() {
    let mut world = world();
    let handle = add(&mut world, &PINE, Shape::cylinder(0.4, 0.02), [0.0; 3]);
    world.heat_mut(handle).unwrap().carry(SourceDesc::torch().at([0.0, 0.15, 0.0])).unwrap();
    world.move_solid(handle, [5.0, 1.0, 0.0]).unwrap();
    world.set_air(Air::default().wind(Wind::steady([0.0, 0.0, 1.0]))).unwrap();
    assert_eq!(run(&mut world, 300.0), []);
    let fire = world.fires()[0];
    assert!((fire.base - Vector::new(5.0, 1.15, 0.0)).norm() < 1e-6 && fire.tip.z > 0.1 && fire.soot > 0.0, "{fire:?}");
    world.remove_solid(handle).unwrap();
    run(&mut world, 0.1);
    assert_eq!((world.sources().count(), world.fires().len(), world.heat_awake().len()), (0, 0, 0));
}

#[test]
fn a_fire_is_the_same_far_away_on_its_side_and_when_time_runs_fast() {
    let burnt = |at: f64, axis: usize, speed: f64| {
        let (up, mut size) = (Vector::ith(axis, 1.0), Vector::repeat(0.05));
        size[axis] = 1.5;
        let mut world = ThermalWorld::new(Settings::default().rate(10.0).gravity(up * -9.81)).unwrap();
        world.set_heat_settings(HeatSettings::default().speed(speed)).unwrap();
        let post = add(&mut world, &PINE, Shape::cuboid(size), [at; 3]);
        world.add_source(SourceDesc::torch().at(Vector::repeat(at) - up * 0.75).lasting(120.0)).unwrap();
        run(&mut world, 400.0 / speed);
        world.heat(post).unwrap().mass_lost
    };
    let usual = burnt(0.0, 1, 1.0);
    assert!(usual > 0.3, "{usual}");
    [burnt(1e6, 1, 1.0), burnt(0.0, 2, 1.0), burnt(0.0, 1, 100.0)]
        .into_iter()
        .for_each(|found| assert_near(found, usual, 0.1));
}

#[test]
fn skin_bears_five_kilowatts_for_about_half_a_minute() {
    assert_near(burn_dose(5e3, 33.6), 1.0, 0.01);
    assert_eq!(burn_dose(2.5e3, 1e6), 0.0);
}

#[test]
fn a_hot_ball_of_any_size_lights_the_straw_that_it_rests_on() {
    for radius in [0.03, 0.15, 0.4, 1.0] {
        let lights = |kelvin| {
            let mut world = world();
            add(&mut world, &STRAW, Shape::cuboid([5.0, 0.3, 5.0]), [0.0, -0.15, 0.0]);
            let ball = add(&mut world, &GRANITE, Shape::sphere(radius), [0.13, radius, 0.07]);
            world.heat_mut(ball).unwrap().set_temperature(kelvin).unwrap();
            run(&mut world, 30.0).contains(&Ignited)
        };
        assert_eq!([lights(1100.0), lights(450.0)], [true, false], "{radius}");
    }
}
