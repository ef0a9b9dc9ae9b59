use crate::*;
use heft3d_math::{Matrix, Random, pose, rotation_about};
use heft3d_rigid::ColliderDesc;

#[test]
fn two_offset_cubes_have_the_inertia_of_the_parallel_axis_theorem() {
    let mut world = weightless();
    let part = |at: f64| ColliderDesc::new(Shape::cube(1.0)).density(6.0).at([at, at, 0.0]);
    let body = world.add_body(BodyDesc::dynamic().collider(part(0.0)).collider(part(2.0))).unwrap();
    let body = world.body(body).unwrap();
    assert_eq!((body.mass(), body.centre_of_mass()), (12.0, Vector::new(1.0, 1.0, 0.0)));
    assert!((body.inertia() - Matrix::new(14.0, -12.0, 0.0, -12.0, 14.0, 0.0, 0.0, 0.0, 26.0)).norm() < 1e-4);
}

#[test]
fn an_impulse_off_centre_gives_its_momentum_and_its_moment() {
    let mut world = weightless();
    let desc =
        BodyDesc::dynamic().rotated(rotation_about([1.0, 2.0, 3.0], 1.0)).collider(Shape::cuboid([0.2, 0.5, 1.0]));
    let (body, impulse, point) =
        (world.add_body(desc).unwrap(), Vector::new(30.0, 0.0, 40.0), Vector::new(0.1, 0.2, 0.0));
    world.body_mut(body).unwrap().apply_impulse_at(impulse, point).unwrap();
    let body = world.body(body).unwrap();
    assert!((body.linear_velocity() * body.mass() - impulse).norm() < 1e-4);
    assert!((body.inertia() * body.angular_velocity() - point.cross(&impulse)).norm() < 1e-4);
}

#[test]
fn a_force_and_a_torque_act_for_one_step() {
    let mut world = weightless();
    let body = world.add_body(cube([0.0; 3]).mass(6.0)).unwrap();
    world.body_mut(body).unwrap().apply_force([360.0, 0.0, 0.0]).unwrap();
    world.body_mut(body).unwrap().apply_torque([0.0, 120.0, 0.0]).unwrap();
    run(&mut world, 10);
    assert_near(world.body(body).unwrap().linear_velocity().x, 1.0, 1e-5);
    assert_near(world.body(body).unwrap().angular_velocity().y, 2.0, 1e-5);
}

#[test]
fn a_body_spins_about_its_centre_of_mass_and_not_its_origin() {
    let mut world = weightless();
    let ball = ColliderDesc::new(Shape::sphere(0.5)).at([2.0, 0.0, 0.0]);
    let body =
        world.add_body(BodyDesc::dynamic().angular_velocity([0.0, std::f64::consts::PI, 0.0]).collider(ball)).unwrap();
    run(&mut world, 60);
    assert!((position(&world, body) - Vector::new(4.0, 0.0, 0.0)).norm() < 1e-4);
}

#[test]
fn every_convex_shape_comes_to_rest_on_every_kind_of_ground() {
    let quad = [[-20.0, 0.0, -20.0], [20.0, 0.0, -20.0], [20.0, 0.0, 20.0], [-20.0, 0.0, 20.0]];
    let corners: Vec<_> = (0..8).map(|i| [1, 2, 4].map(|bit| if i & bit == 0 { -0.25 } else { 0.25 })).collect();
    let grounds = [
        Shape::plane().into(),
        Shape::mesh(&quad, &[[0, 2, 1], [0, 3, 2]]).unwrap().into(),
        ColliderDesc::new(Shape::cuboid([40.0, 1.0, 40.0])).at([0.0, -0.5, 0.0]),
    ];
    let mut random = Random::new(1);
    for ground in grounds {
        for shape in [Shape::sphere(0.25), Shape::capsule(1.1, 0.25), Shape::cube(0.5), Shape::hull(&corners).unwrap()]
        {
            let (mut world, rolls) = (RigidWorld::default(), shape.is_round());
            world.add_body(BodyDesc::fixed().collider(ground.clone())).unwrap();
            let body = world
                .add_body(BodyDesc::dynamic().pose(pose([0.0, 8.0, 0.0], random.rotation())).collider(shape))
                .unwrap();
            run(&mut world, 300);
            assert_near(position(&world, body).y, 0.25, 1e-3);
            assert!(rolls || asleep(&world, body));
        }
    }
}

#[test]
fn a_sheet_a_millimetre_thick_lands_on_a_mesh() {
    let (mut world, mut random) = (RigidWorld::default(), Random::new(4));
    let quad = [[-90.0, 0.0, -9.0], [90.0, 0.0, -9.0], [90.0, 0.0, 9.0], [-90.0, 0.0, 9.0]];
    world.add_body(BodyDesc::fixed().collider(Shape::mesh(&quad, &[[0, 2, 1], [0, 3, 2]]).unwrap())).unwrap();
    for i in 0..30 {
        let place =
            pose([f64::from(i) * 4.0 - 60.0, 1.0, 0.0], rotation_about(random.direction(), 0.05 * f64::from(i)));
        world.add_body(BodyDesc::dynamic().pose(place).collider(Shape::cuboid([1.0, 0.001, 1.0]))).unwrap();
    }
    run(&mut world, 300);
    world.bodies().skip(1).for_each(|sheet| assert_near(sheet.position().y, 0.0005, 2e-4));
}

#[test]
fn no_dropped_box_goes_on_rocking() {
    let ((mut world, _), mut random) = (on_a_floor(), Random::new(2));
    for i in 0..400 {
        let place =
            pose([f64::from(i % 20) * 20.0, random.between(1.5, 3.0), f64::from(i / 20) * 20.0], random.rotation());
        let shape = ColliderDesc::new(Shape::cuboid([(); 3].map(|()| random.between(0.2, 1.0))))
            .friction(random.between(0.2, 2.0));
        world.add_body(BodyDesc::dynamic().pose(place).collider(shape)).unwrap();
    }
    run(&mut world, 420);
    assert_eq!(world.counts().awake_bodies, 0);
}

#[test]
fn a_tipping_pile_does_the_same_a_thousand_kilometres_out() {
    let settle = |origin: Vector| {
        let (mut world, _) = on_a_floor();
        let at = |x, y| (origin + Vector::new(x, y, 0.0)).into();
        let bodies = [at(0.0, 0.5), at(0.2, 1.6), at(1.0, 2.8)].map(|at| world.add_body(cube(at)).unwrap());
        run(&mut world, 300);
        bodies.map(|body| (asleep(&world, body), position(&world, body) - origin))
    };
    for (near, far) in settle(Vector::zeros()).into_iter().zip(settle(Vector::new(1e6, 0.0, -1e6))) {
        assert!(near.0 && far.0 && (near.1 - far.1).norm() < 5e-3, "{near:?} {far:?}");
    }
}

#[test]
fn a_kinematic_platform_keeps_its_course_and_carries_its_load_however_slowly() {
    let mut world = RigidWorld::default();
    let deck = BodyDesc::kinematic().linear_velocity([0.01, 0.0, 0.0]).collider(Shape::cuboid([6.0, 1.0, 6.0]));
    let deck = world.add_body(deck).unwrap();
    let loads = [-2.0, 2.0].map(|z| world.add_body(cube([0.0, 1.0, z])).unwrap());
    run(&mut world, 600);
    assert!((position(&world, deck) - Vector::new(0.1, 0.0, 0.0)).norm() < 1e-6);
    loads.into_iter().for_each(|load| assert_near(position(&world, load).x, 0.1, 1e-3));
    assert_eq!(world.counts().islands, 3);
}

#[test]
fn a_raft_holds_more_crates_than_there_are_colours() {
    let (mut world, _) = on_a_floor();
    world.add_body(BodyDesc::dynamic().at([0.0, 0.5, 0.0]).collider(Shape::cuboid([20.0, 1.0, 20.0]))).unwrap();
    let at = |i: u32| [f64::from(i % 10) * 1.5 - 7.0, 1.6, f64::from(i / 10) * 1.5 - 7.0];
    let crates: Vec<_> = (0..100).map(|i| world.add_body(cube(at(i))).unwrap()).collect();
    run(&mut world, 120);
    crates.iter().for_each(|&body| assert_near(position(&world, body).y, 1.5, 2e-3));
    assert_eq!(world.counts().awake_bodies, 0);
}

#[test]
fn colliders_touch_only_if_each_meets_a_layer_of_the_other() {
    let mut world = RigidWorld::default();
    world.add_body(BodyDesc::fixed().collider(ColliderDesc::new(Shape::plane()).filter(0b01, 0b11))).unwrap();
    let filtered = |x, layers, mask| {
        BodyDesc::dynamic().at([x, 1.0, 0.0]).collider(ColliderDesc::new(Shape::cube(1.0)).filter(layers, mask))
    };
    let bodies = [filtered(0.0, 0b10, 0b01), filtered(2.0, 0b100, 0b01), filtered(4.0, 0b10, 0b10)]
        .map(|desc| world.add_body(desc).unwrap());
    run(&mut world, 60);
    assert_eq!(bodies.map(|body| position(&world, body).y > 0.0), [true, false, false]);
}

#[test]
fn a_fast_ball_stops_at_a_thin_wall_and_passes_one_that_it_just_misses() {
    let mut world = weightless();
    world.add_body(BodyDesc::fixed().at([10.0, 0.0, 0.0]).collider(Shape::cuboid([0.01, 2.0, 2.0]))).unwrap();
    let shot =
        |y| BodyDesc::dynamic().at([0.0, y, 0.0]).linear_velocity([130.0, 0.0, 0.0]).collider(Shape::sphere(0.05));
    let [hit, miss] = [0.0, 1.06].map(|y| world.add_body(shot(y)).unwrap());
    run(&mut world, 30);
    assert_near(position(&world, hit).x, 9.945, 2e-3);
    assert_eq!(world.body(miss).unwrap().linear_velocity(), Vector::new(130.0, 0.0, 0.0));
}

#[test]
fn a_stack_stays_calm_as_the_rate_and_substeps_change_every_step() {
    let (mut world, _) = on_a_floor();
    world.set_settings(Settings::default().sleep(false)).unwrap();
    let stack = [0.5, 1.5, 2.5].map(|y| world.add_body(cube([0.0, y, 0.0])).unwrap());
    run(&mut world, 60);
    for (rate, substeps) in [(30.0, 8), (144.0, 2), (60.0, 7), (240.0, 4)].into_iter().cycle().take(100) {
        world.set_settings(world.settings().rate(rate).substeps(substeps)).unwrap();
        world.step();
        // The stiffness follows the substep, so the stack rises and sinks by its millimetre of sag.
        assert_near(position(&world, stack[2]).y, 2.499, 1e-3);
    }
}

#[test]
fn adding_and_removing_a_collider_moves_the_centre_of_mass_and_the_support() {
    let (mut world, _) = on_a_floor();
    let body = world.add_body(cube([0.0, 1.5, 0.0])).unwrap();
    let foot =
        world.body_mut(body).unwrap().add_collider(ColliderDesc::new(Shape::cube(1.0)).at([0.0, -1.0, 0.0])).unwrap();
    run(&mut world, 60);
    assert_near(world.body(body).unwrap().centre_of_mass().y, 1.0, 1e-3);
    world.remove_collider(foot).unwrap();
    run(&mut world, 90);
    assert_near(position(&world, body).y, 0.5, 1e-3);
    assert_eq!(world.body(body).unwrap().mass(), 1000.0);
}

#[test]
fn neither_a_huge_force_nor_a_long_step_takes_a_resting_ball_through_a_thin_floor() {
    for (rate, force) in [(60.0, -3000.0), (4.0, 0.0)] {
        let mut world = RigidWorld::new(Settings::default().rate(rate)).unwrap();
        world.add_body(BodyDesc::fixed().collider(Shape::cuboid([9.0, 0.02, 9.0]))).unwrap();
        let ball =
            world.add_body(BodyDesc::dynamic().at([0.0, 0.2, 0.0]).mass(1.0).collider(Shape::sphere(0.05))).unwrap();
        world.body_mut(ball).unwrap().apply_force([0.0, force, 0.0]).unwrap();
        run(&mut world, 20);
        assert!((0.03..0.061).contains(&position(&world, ball).y));
    }
}
