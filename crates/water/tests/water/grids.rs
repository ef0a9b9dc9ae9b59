use crate::*;
use heft3d_math::Random;

#[test]
fn a_lake_over_rough_ground_keeps_every_bit_at_any_height() {
    for height in [0.0, 8000.0] {
        let (mut world, mut random) = (WaterWorld::new(Settings::default().sleep(false)).unwrap(), Random::new(1));
        let rough = Shallow::new([37, 21], 0.3).bed(|_, _| height + random.between(-2.0, 1.0)).level(height);
        let lake = world.add_water(WaterDesc::new(rough).at([1e6, 0.0, 0.0])).unwrap();
        let before = cells(&world, lake);
        run(&mut world, 2);
        assert_eq!(cells(&world, lake), before);
    }
}

#[test]
fn no_violence_makes_a_depth_negative_or_loses_any_water() {
    for seed in 0..24 {
        let mut random = Random::new(seed);
        let (size, spacing) =
            ([1 + random.below(40) as u32, 1 + random.below(20) as u32], [0.01, 0.3, 20.0][seed as usize % 3]);
        let mut world = WaterWorld::new(Settings::default().rate([1.0, 60.0][seed as usize % 2])).unwrap();
        let mut grid =
            Shallow::new(size, spacing).roughness(0.02 * random.below(2) as f64).bed(|_, _| random.between(0.0, 5.0));
        for side in Side::ALL {
            let edges = [
                Edge::Wall,
                Edge::Open,
                Edge::Inflow(50.0 * spacing),
                Edge::Rapids { rate: spacing, depth: 0.01 },
                Edge::Level(6.0),
            ];
            grid = grid.edge(side, edges[random.below(5) as usize]);
        }
        let water = world.add_water(grid.properties(Properties::default().rain(1e-3))).unwrap();
        for _ in 0..6 {
            let mut edit = world.water_mut(water).unwrap();
            edit.pour([0.0; 3], 0.0, 300.0 * spacing * spacing).unwrap();
            edit.set_flows(Rectangle::all([0; 2], size, [random.between(-200.0, 200.0) as f32; 2])).unwrap();
            world.step();
            assert!(
                cells(&world, water).iter().all(|it| it.depth >= 0.0 && it.flow.iter().all(|part| part.abs() <= 200.0)),
                "{seed}"
            );
            assert_balanced(&world);
        }
    }
}

#[test]
fn a_closed_basin_keeps_its_momentum_until_a_wave_meets_a_wall() {
    let mut world = WaterWorld::default();
    let jet = |x: f64, z: f64| if x.abs() < 1.0 && z.abs() < 0.7 { [2.0, 0.5] } else { [0.0; 2] };
    let pond = WaterDesc::new(Shallow::new([80; 2], 0.2).level(0.3).roughness(0.0).flows(jet))
        .liquid(Liquid::new(1e3, 0.0, 0.0));
    let pond = world.add_water(pond).unwrap();
    let momentum = |world: &WaterWorld| cells(world, pond).iter().map(|it| it.depth * it.flow[0]).sum::<f64>();
    let before = momentum(&world);
    run(&mut world, 2);
    assert!((momentum(&world) / before - 1.0).abs() < 1e-3, "{}", momentum(&world) / before);
}

#[test]
fn still_water_sleeps_tile_by_tile_and_a_wave_wakes_what_it_reaches() {
    let mut world = WaterWorld::default();
    let pond = world.add_water(Shallow::new([160, 16], 0.25).level(0.5)).unwrap();
    run(&mut world, 2);
    let awake = |world: &WaterWorld| world.water(pond).unwrap().awake_tiles();
    assert_eq!(awake(&world), 0);
    world.water_mut(pond).unwrap().pour([-19.0, 0.0, 0.0], 1.0, 1.0).unwrap();
    run(&mut world, 2);
    assert!((1..=3).contains(&awake(&world)), "{}", awake(&world));
    let highest =
        (0..20 * 60).map(|_| (world.step(), world.water(pond).unwrap().sample([19.0, 0.0, 0.0]).unwrap().depth).1);
    assert!(highest.fold(0.0, Real::greater) > 0.52);
}

#[test]
fn a_flood_fills_one_basin_and_a_wall_holds_it_until_it_is_removed() {
    let mut world = WaterWorld::default();
    let water = world.add_water(Shallow::new([20, 4], 0.5)).unwrap();
    let mut edit = world.water_mut(water).unwrap();
    edit.set_walls(Rectangle::all([10, 0], [1, 4], true)).unwrap();
    edit.flood([-3.0, 0.0, 0.0], 1.0).unwrap();
    run(&mut world, 2);
    assert_eq!((world.water_budget().held, world.water_at([3.0, 0.0, 0.0])), (Volume::new(10.0), None));
    world.water_mut(water).unwrap().set_walls(Rectangle::all([10, 0], [1, 4], false)).unwrap();
    run(&mut world, 3);
    assert!(world.water_at([3.0, 0.0, 0.0]).unwrap().1.depth > 0.2);
    world.water_mut(water).unwrap().set_walls(Rectangle::all([10, 0], [1, 4], true)).unwrap();
    assert_eq!(world.water_budget().held, Volume::new(10.0));
}

#[test]
fn rain_falls_at_its_rate_however_light() {
    let mut world = WaterWorld::default();
    world.add_water(Shallow::new([5, 5], 2.0).properties(Properties::default().rain(1e-8))).unwrap();
    run(&mut world, 10);
    assert!((world.water_budget().held.cubic_metres() / 1e-5 - 1.0).abs() < 0.01);
}

#[test]
fn wind_heaps_a_lake_until_its_slope_bears_the_stress() {
    let mut world = WaterWorld::default();
    world.set_air(Air::default().wind(Wind::steady([20.0, 0.0, 0.0]))).unwrap();
    let lake = world
        .add_water(WaterDesc::new(Shallow::new([32, 1], 1.0).level(0.1)).liquid(Liquid::new(1e3, 0.3, 0.07)))
        .unwrap();
    run(&mut world, 200);
    let (all, expected) = (cells(&world, lake), 1.3e-3 * 1.225 * 400.0 / (1e3 * 9.81 * 0.1));
    assert!(((all[24].level - all[8].level) / 16.0 / expected - 1.0).abs() < 0.03);
}

#[test]
fn eddies_spread_a_jet() {
    let peaks = [0.0, 1.0].map(|mixing| {
        let mut world = WaterWorld::default();
        let jet = Shallow::new([8, 32], 0.1)
            .level(1.0)
            .flows(|_, z| [f64::from(z.abs() < 0.2), 0.0])
            .properties(Properties::default().mixing(mixing));
        let water = world.add_water(jet.edge(Side::LowX, Edge::Level(1.05)).edge(Side::HighX, Edge::Open)).unwrap();
        (0..30).for_each(|_| world.step());
        let flow = |z: u32| world.water(water).unwrap().cell([6, z]).unwrap().flow[0];
        flow(17) - flow(18)
    });
    assert!(peaks[1] < 0.9 * peaks[0], "{peaks:?}");
}

#[test]
fn lava_creeps_as_a_viscous_current_and_runs_farther_when_it_is_hotter() {
    let lava = Liquid::of(&heft3d_materials::catalogue::LAVA).unwrap();
    for kelvin in [1380.0, 1473.0] {
        let mut world = WaterWorld::default();
        let heap = Shallow::new([96, 1], 0.1)
            .depths(|x, _| if x < -4.3 { 0.4 } else { 0.0 })
            .properties(Properties::default().still_speed(0.0));
        let water = world.add_water(WaterDesc::new(heap).liquid(lava.clone())).unwrap();
        world.water_mut(water).unwrap().set_temperature(kelvin).unwrap();
        run(&mut world, 100);
        let front = 0.1 * cells(&world, water).iter().filter(|cell| cell.depth > 0.01).count() as f64;
        // Huppert (1982), for a fixed area.
        let expected = 1.411
            * heft3d_math::portable::pow(
                9.81 * 0.008 * 100.0 / (3.0 * lava.at(kelvin).unwrap().kinematic_viscosity()),
                0.2,
            );
        assert!((front / expected - 1.0).abs() < 0.1, "{front} and {expected}");
    }
}

#[test]
fn a_turned_frame_flows_the_same_under_gravity_along_z() {
    let [plain, turned] =
        [Rotation::identity(), rotation_about(Vector::x(), std::f64::consts::FRAC_PI_2)].map(|turn| {
            let mut world = WaterWorld::new(Settings::default().gravity(turn * Vector::y() * -9.81)).unwrap();
            let water = world
                .add_water(
                    WaterDesc::new(Shallow::new([16, 8], 0.5).depths(|x, z| 1.0 + 0.1 * x - 0.1 * z)).rotated(turn),
                )
                .unwrap();
            run(&mut world, 1);
            turn.inverse() * world.water(water).unwrap().sample(turn * Vector::new(1.0, 0.0, 0.5)).unwrap().flow
        });
    assert!(plain.norm() > 0.1 && (plain - turned).norm() < 1e-5);
}
