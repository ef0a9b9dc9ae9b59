use crate::*;
use heft3d_materials::Material;
use std::collections::BTreeMap;

#[test]
fn liquids_that_collide_keep_their_momentum_and_gain_no_energy() {
    let (mut world, light) = with(weightless(), water(0.05, [0.0; 3], [0.3; 3]).velocity([3.0, 0.0, 0.0]));
    let heavy = LiquidDesc::new(Liquid::new(3.0 * 998.2, 5.0, 0.3), 0.05).velocity([-1.0, 0.0, 0.0]);
    let heavy = world.add_liquid(heavy.fill(Region::between([0.4, 0.07, 0.0], [0.7, 0.37, 0.3]))).unwrap();
    (0..30).for_each(|_| world.step());
    let mean = |id, of: fn(Vector) -> f64| world.liquid(id).unwrap().velocities().map(of).sum::<f64>() / 216.0;
    assert!(mean(light, |it| it.x) < 1.5);
    assert_near(mean(light, |it| it.x) + 3.0 * mean(heavy, |it| it.x), 0.0, 0.01);
    assert!(mean(light, |it| it.norm_squared()) + 3.0 * mean(heavy, |it| it.norm_squared()) < 12.0);
}

#[test]
fn liquids_whose_layers_differ_pass_through_each_other_even_if_a_third_meets_both() {
    let (mut world, first) = with(weightless(), water(0.05, [0.0; 3], [0.2; 3]).velocity([2.0, 0.0, 0.0]).filter(1, 4));
    world.add_liquid(water(0.05, [0.3, 0.0, 0.0], [0.5, 0.2, 0.2]).filter(2, 4)).unwrap();
    let corners = [[-0.5; 3], [1.5; 3]].map(|at| Region::new(Shape::cube(0.05)).at(at));
    let third = LiquidDesc::new(Liquid::default(), 0.05).filter(4, 3);
    world.add_liquid(corners.into_iter().fold(third, LiquidDesc::fill)).unwrap();
    (0..30).for_each(|_| world.step());
    assert_near(middle(&world, first).x, 1.1, 1e-3);
}

#[test]
fn the_thicker_or_the_colder_a_liquid_the_less_it_spreads() {
    let spread = |name: &str, warmer: f64| {
        let liquid = Liquid::of(&Material::named(name).unwrap()).unwrap();
        let heap = LiquidDesc::new(liquid.clone(), 0.01).fill(Region::between([-0.03, 0.0, -0.03], [0.03, 0.06, 0.03]));
        let (mut world, heap) = with(LiquidWorld::default(), heap);
        world
            .liquid_mut(heap)
            .unwrap()
            .edit_properties(|it| it.liquid = liquid.at(liquid.temperature() + warmer).unwrap())
            .unwrap();
        run(&mut world, &fixed(Shape::plane()), 30);
        world.liquid(heap).unwrap().positions().map(|at| at.xz().norm()).sum::<f64>()
    };
    let all = [("water", 0.0), ("olive-oil", 0.0), ("honey", 20.0), ("honey", 0.0), ("lava", 0.0), ("lava", -100.0)];
    let spreads = all.map(|(name, warmer)| spread(name, warmer));
    assert!(spreads.windows(2).all(|pair| pair[0] > 1.1 * pair[1]), "{spreads:?}");
}

#[test]
fn surface_tension_draws_a_thread_together() {
    let length = |tension: f64| {
        let thread = LiquidDesc::new(Liquid::new(1e3, 1e-3, tension), 0.002).cohesion(0.0);
        let (mut world, thread) = with(weightless(), thread.fill(Region::new(Shape::cuboid([0.03, 0.006, 0.006]))));
        (0..30).for_each(|_| world.step());
        let lengths = world.liquid(thread).unwrap().positions().map(|at| at.x.abs());
        // A particle may be thrown off, so it is the length that holds half of them.
        let mut lengths: Vec<_> = lengths.collect();
        lengths.sort_by(f64::total_cmp);
        2.0 * lengths[lengths.len() / 2]
    };
    assert!(length(0.0) > 0.015 && length(0.07) < 0.012, "{} {}", length(0.0), length(0.07));
}

#[test]
fn confinement_keeps_an_eddy_going() {
    let swirl = |vorticity: f64| {
        let (mut world, pool) =
            with(LiquidWorld::default(), water(0.05, [0.0; 3], [0.6, 0.2, 0.6]).vorticity(vorticity));
        for (side, speed) in [(0.15, 1.0), (0.3, -1.0)] {
            let half = Region::between([0.15, 0.0, side], [0.45, 0.2, side + 0.15]);
            world.liquid_mut(pool).unwrap().add_velocity(half, [speed, 0.0, 0.0]).unwrap();
        }
        run(&mut world, &tank([0.6; 3]), 120);
        world.liquid(pool).unwrap().velocities().map(|it| it.norm_squared()).sum::<f64>()
    };
    let [plain, confined] = [0.0, 5.0].map(swirl);
    assert!(confined > 1.5 * plain, "{plain} {confined}");
}

#[test]
fn a_dam_breaks_alike_a_thousand_kilometres_out_and_across_a_shift() {
    let front = |far: f64| {
        let (mut world, dam) = with(LiquidWorld::default(), water(0.02, [far, 0.0, far], [far + 0.1, 0.2, far + 0.1]));
        let walls =
            |at: f64| Surroundings::default().obstacle(Obstacle::new(0, tank_mesh([1.0, 1.0, 0.1]), [at, 0.0, at]));
        run(&mut world, &walls(far), 10);
        world.shift_origin([far, 0.0, far]).unwrap();
        run(&mut world, &walls(0.0), 5);
        middle(&world, dam).x
    };
    assert!(front(0.0) > 0.1);
    assert_near(front(1e6), front(0.0), 1e-3);
}

#[test]
fn the_surface_is_closed_faces_outwards_and_holds_the_volume() {
    let ball = Region::new(Shape::sphere(0.3)).at([1e6, -2.0, 0.0]);
    let (world, ball) = with(weightless(), LiquidDesc::new(Liquid::default(), 0.05).fill(ball));
    let (skin, centre) = (world.liquid(ball).unwrap().surface(), middle(&world, ball));
    let (mut edges, mut volume) = (BTreeMap::new(), 0.0);
    for &[a, b, c] in &skin.triangles {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *edges.entry((from.min(to), from.max(to))).or_insert(0) += if from < to { 1 } else { -1 };
        }
        let [a, b, c] = [a, b, c].map(|corner| skin.positions[corner as usize] - centre);
        volume += a.dot(&b.cross(&c)) / 6.0;
    }
    assert!(edges.values().all(|&balance| balance == 0));
    assert_near(volume / world.liquid(ball).unwrap().volume(), 1.0, 0.05);
    assert!(skin.positions.iter().zip(&skin.normals).all(|(at, normal)| normal.dot(&(at - centre).normalize()) > 0.8));
    let (world, drop) = with(weightless(), water(0.05, [0.0; 3], [0.05; 3]));
    assert!(!world.liquid(drop).unwrap().surface().triangles.is_empty());
}
