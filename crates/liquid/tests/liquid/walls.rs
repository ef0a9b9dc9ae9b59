use crate::*;
use heft3d_geometry::Part;
use heft3d_math::rotation_about;

#[test]
fn a_violent_pour_stays_in_a_thin_tank_and_settles() {
    let jet = Emitter::new([0.15, 0.6, 0.15], [8.0, -40.0, 3.0], 0.1);
    let (mut world, pour) =
        with(LiquidWorld::default(), LiquidDesc::new(Liquid::default(), 0.04).emitter(jet).max_particles(500));
    let lid = Obstacle::new(1, Shape::cuboid([1.0, 0.2, 1.0]), [0.0, 1.1, 0.0]);
    let closed = tank([0.4, 1.1, 0.4]).obstacle(lid);
    for _ in 0..240 {
        run(&mut world, &closed, 1);
        let [low, high] = world.liquid(pour).unwrap().bounds().unwrap();
        assert!(low.min() > 0.0 && high < Vector::new(0.4, 1.0, 0.4), "{low} {high}");
    }
    assert_eq!(world.liquid(pour).unwrap().len(), 500);
    assert!(top_speed(&world) < 0.5, "{}", top_speed(&world));
    assert_near(2.0 * middle(&world, pour).y, 0.2, 0.015);
}

#[test]
fn a_sharp_funnel_of_triangles_loses_nothing() {
    let rim = [[0.2, 0.8, 0.0], [-0.1, 0.8, 0.17], [-0.1, 0.8, -0.17], [0.0; 3]];
    let funnel = Shape::mesh(&rim, &[[0, 1, 3], [1, 2, 3], [2, 0, 3]]).unwrap();
    let (mut world, slug) =
        with(LiquidWorld::default(), water(0.02, [-0.04, 0.5, -0.04], [0.04, 0.6, 0.04]).velocity([0.0, -4.0, 0.0]));
    run(&mut world, &fixed(funnel), 120);
    let within = |at: &Vector| -at.x < 0.125 * at.y && (0.17 * at.x + 0.3 * at.z.abs()) < 0.0425 * at.y;
    assert!(world.liquid(slug).unwrap().positions().filter(|at| at.y < 0.8).all(|at| within(&at)));
}

#[test]
fn liquid_runs_over_every_shape_and_never_enters_it() {
    let bar = |x: f64| Part::new(Shape::cuboid([0.1, 0.2, 0.3])).at([x, 0.0, 0.0]);
    let shapes = [
        Shape::sphere(0.15),
        Shape::capsule(0.4, 0.1),
        Shape::cube(0.2),
        Shape::cylinder(0.2, 0.15),
        Shape::cone(0.3, 0.15),
        Shape::tapered_capsule(0.37, 0.12, 0.05),
        Shape::wedge([0.3; 3]).unwrap(),
        Shape::cube(0.15).rounded(0.04).unwrap(),
        Shape::compound([bar(-0.06), bar(0.06)]).unwrap(),
    ];
    for shape in shapes {
        let pose = heft3d_math::pose([0.0; 3], rotation_about([1.0, 0.0, 1.0], 0.4));
        let around = Surroundings::default().obstacle(Obstacle::new(0, shape.clone(), pose));
        let (mut world, splash) = with(LiquidWorld::default(), water(0.04, [-0.1, 0.4, -0.1], [0.1, 0.6, 0.1]));
        let mut nearest = 1.0;
        for _ in 0..30 {
            run(&mut world, &around, 1);
            let gap = |at: &Vector| shape.closest_point(&(pose.rotation.inverse() * at), 9.0).unwrap().distance;
            nearest =
                -most(world.liquid(splash).unwrap().positions().map(|at| gap(&at)).chain([nearest]).map(|it| -it));
        }
        assert!((0.004..0.02).contains(&nearest), "{shape:?}: {nearest}");
    }
}

#[test]
fn liquid_slides_over_the_seams_of_a_floor_as_over_a_plane() {
    let slide = |floor: Surroundings| {
        let (mut world, film) =
            with(LiquidWorld::default(), water(0.05, [0.0; 3], [0.2, 0.05, 0.2]).velocity([2.0, 0.0, 0.0]));
        run(&mut world, &floor, 40);
        middle(&world, film).x
    };
    let tile = |key: u64| Obstacle::new(key, Shape::cuboid([0.13, 0.1, 3.0]), [0.13 * key as f64 - 0.3, -0.05, 0.0]);
    let field = heft3d_geometry::HeightField::new([120; 2], [0.04; 2], &[0.0; 120 * 120]).unwrap();
    let expected = slide(fixed(Shape::plane()));
    assert_near(slide((0..20).map(tile).fold(Surroundings::default(), Surroundings::obstacle)), expected, 0.01);
    assert_near(slide(fixed(field.into())), expected, 0.01);
}

#[test]
fn sensors_and_colliders_of_other_layers_hold_nothing() {
    let floor = Obstacle::new(0, Shape::plane(), Pose::identity());
    for (floor, holds) in [(floor.clone(), true), (floor.clone().sensor(true), false), (floor.filter(1, 2), false)] {
        let (mut world, drop) = with(LiquidWorld::default(), water(0.05, [0.0; 3], [0.1; 3]));
        run(&mut world, &Surroundings::default().obstacle(floor), 20);
        assert_eq!(middle(&world, drop).y > 0.0, holds);
    }
}

#[test]
fn a_film_clings_to_a_ceiling_only_if_it_wets_it() {
    for (adhesion, clings) in [(1.0, true), (0.0, false)] {
        let (mut world, film) =
            with(LiquidWorld::default(), water(0.002, [0.0, -0.002, 0.0], [0.008, 0.0, 0.008]).adhesion(adhesion));
        run(&mut world, &Surroundings::default().obstacle(Obstacle::new(0, Shape::cube(1.0), [0.0, 0.5, 0.0])), 30);
        assert_eq!(middle(&world, film).y > -0.005, clings);
    }
}

#[test]
fn boxes_float_by_their_density_however_light_and_a_heavy_one_sinks() {
    for density in [5.0, 250.0, 500.0, 750.0, 2000.0] {
        let (mut world, _) = with(LiquidWorld::default(), water(0.05, [0.0; 3], [0.6, 0.4, 0.6]));
        let (mut block, walls) = (Block::new([0.35, 0.2, 0.35], density, [0.3, 0.52, 0.3]), tank([0.6, 1.0, 0.6]));
        (0..if density < 1e3 { 200 } else { 60 }).for_each(|_| _ = block.step(&mut world, &walls));
        // The level rises by what the box displaces.
        let draught = (0.5 - block.body.centre.y) / (1.0 - 0.35 * 0.35 / 0.36);
        if density < 1e3 {
            assert_near(draught, 0.2 * density / 998.2, 0.025);
            assert!(block.body.linear_velocity.norm() < 0.1, "{density}");
        } else {
            assert!(block.body.centre.y < 0.2);
        }
    }
}
