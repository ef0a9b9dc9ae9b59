//! When the accurate profile holds, and when it gives way to the solver.

use crate::*;
use heft3d_rigid::{BodyKind, Flyer, Hooks, Locks, Spring};

fn exact(at: [f64; 3]) -> BodyDesc {
    bob(at).accurate(true)
}

#[test]
fn every_way_to_set_a_velocity_keeps_its_digits() {
    let (mut world, third) = (weightless(), Vector::repeat(1.0 / 3.0));
    let body = world.add_body(exact([0.0; 3]).mass(0.3).linear_velocity(third)).unwrap();
    assert_eq!((velocity(&world, body), world.body(body).unwrap().mass()), (third, 0.3));
    world.body_mut(body).unwrap().set_linear_velocity(third * 0.1).unwrap();
    world.body_mut(body).unwrap().apply_impulse(third * 0.3).unwrap();
    world.body_mut(body).unwrap().apply_force(third * 18.0).unwrap();
    run(&mut world, 2);
    assert!((velocity(&world, body) - third * 2.1).norm() < 1e-15);
    world.body_mut(body).unwrap().edit_behaviour(|it| it.accurate = false).unwrap();
    assert_eq!(velocity(&world, body).x, f64::from(0.7_f32));
}

#[test]
fn a_ball_bounces_by_the_solver_flies_exactly_between_and_falls_asleep() {
    let (mut world, _) = on_a_floor();
    let ball =
        BodyDesc::dynamic().accurate(true).at([0.0, 1.1, 0.0]).collider(solid(Shape::sphere(0.1)).restitution(0.5));
    let ball = world.add_body(ball).unwrap();
    let energy =
        |world: &RigidWorld| 9.81 * (position(world, ball).y - 0.1) + 0.5 * velocity(world, ball).norm_squared();
    run(&mut world, 30);
    let after_the_bounce = energy(&world);
    run(&mut world, 20);
    assert!((after_the_bounce / 9.81 - 0.25).abs() < 0.01 && (energy(&world) - after_the_bounce).abs() < 1e-12);
    run(&mut world, 200);
    assert!(world.body(ball).unwrap().is_asleep() && (position(&world, ball).y - 0.1).abs() < 1e-3);
}

#[test]
fn what_it_does_not_know_is_left_to_the_solver_bit_for_bit() {
    let joints: [fn(BodyId, BodyId) -> JointDesc; 4] = [
        |a, _| JointDesc::cable(None, a, [0.0; 3], [1.0, 0.0, 0.0]),
        |a, _| JointDesc::hinge(None, a, [0.0; 3], Vector::z()).limits(-0.3, 0.3),
        |a, b| JointDesc::distance(a, b, [1.0, 0.0, 0.0], [2.0, 0.0, 0.0]),
        |a, _| JointDesc::spring(None, a, [0.0; 3], [1.0, 0.0, 0.0], Spring::stiffness(1e12, 0.0)),
    ];
    for (index, joint) in joints.into_iter().enumerate() {
        let [plain, accurate] = [false, true].map(|accurate| {
            let mut world = RigidWorld::default();
            let ends = [bob([1.0, 0.0, 0.0]).accurate(accurate), bob([2.0, 0.0, 0.0])];
            let [a, b] = ends.map(|desc| world.add_body(desc.linear_velocity([0.0, -2.0, 0.0])).unwrap());
            world.add_joint(joint(a, b)).unwrap();
            run(&mut world, 40);
            position(&world, a)
        });
        assert_eq!(plain, accurate, "{index}");
    }
}

#[test]
fn a_tumbling_dumbbell_of_boxes_keeps_its_energy_and_its_angular_momentum_far_from_the_origin() {
    let mut world = weightless();
    let [a, b] = [(-1.0, [3.0, 0.1, 2.0]), (1.0, [0.0, 5.0, 1.0])].map(|(x, spin)| {
        let brick = solid(Shape::cuboid([0.2, 0.3, 0.5])).at([0.0, 0.125, 0.0]);
        world
            .add_body(BodyDesc::dynamic().accurate(true).at([1e6 + x, 0.0, 0.0]).angular_velocity(spin).collider(brick))
            .unwrap()
    });
    world.add_joint(JointDesc::distance(a, b, [1e6 - 0.9, 0.1, 0.2], [1e6 + 0.9, 0.0, 0.0])).unwrap();
    let sums = |world: &RigidWorld| {
        world.bodies().fold((0.0, Vector::zeros()), |(energy, moment), it| {
            let (momentum, spin) = (it.linear_velocity() * it.mass(), it.inertia() * it.angular_velocity());
            let arm = it.centre_of_mass() - Vector::x() * 1e6;
            (
                energy + momentum.dot(&it.linear_velocity()) + spin.dot(&it.angular_velocity()),
                moment + spin + arm.cross(&momentum),
            )
        })
    };
    run(&mut world, 1);
    let before = sums(&world);
    run(&mut world, 300);
    let after = sums(&world);
    // The inertia that a body reports is the solver's, to seven digits.
    assert!((after.0 / before.0 - 1.0).abs() < 1e-6 && (after.1 - before.1).norm() < 1e-6 * before.1.norm());
}

#[test]
fn a_pendulum_on_a_moving_hook_swings_as_on_a_fixed_one_and_never_sleeps() {
    let [still, moving] = [(BodyKind::Fixed, 0.0), (BodyKind::Kinematic, 2.0)].map(|(kind, speed)| {
        let mut world = RigidWorld::default();
        let hook = world.add_body(BodyDesc::new(kind).linear_velocity([speed, 0.0, 0.0])).unwrap();
        let bob = world
            .add_body(exact([0.001, -1.0, 0.0]).linear_velocity([speed, 0.0, 0.0]).locks(Locks::ROTATION))
            .unwrap();
        world.add_joint(JointDesc::distance(hook, bob, [0.0; 3], [0.001, -1.0, 0.0])).unwrap();
        run(&mut world, 300);
        position(&world, bob) - position(&world, hook)
    });
    let expected = 0.001 * heft3d_math::portable::cos(5.0 * 9.81_f64.sqrt());
    assert!((still.x - expected).abs() < 1e-8 && (moving - still).norm() < 1e-6, "{still} {moving}");
}

#[test]
fn a_law_ties_bodies_at_every_instant_and_still_pushes_one_that_is_left_to_the_solver() {
    let (mut world, _) = on_a_floor();
    let [a, b] = [-1.0, 1.0].map(|x| world.add_body(exact([x, 9.0, x]).gravity_scale(0.0)).unwrap());
    let sled = world.add_body(
        BodyDesc::dynamic()
            .accurate(true)
            .at([0.0, 0.5, 0.0])
            .mass(1.0)
            .collider(solid(Shape::cube(1.0)).friction(0.0)),
    );
    let mut law = |time: f64, flyers: &mut [Flyer]| {
        let pull = Vector::x() * 2.0 * (flyers[1].position.x - flyers[0].position.x);
        flyers[0].apply_force(pull).and(flyers[1].apply_force(-pull)).unwrap();
        flyers[1].apply_force([0.0, 6.0 * time, 0.0]).and(flyers[2].apply_force([1.0, 0.0, 0.0])).unwrap();
        assert!(flyers[0].apply_force([f64::NAN; 3]).is_err());
    };
    (0..120).for_each(|_| world.step_with(Hooks::default().law(&mut law)).unwrap());
    let swing = heft3d_math::portable::cos(4.0);
    assert!((position(&world, a).x + swing).abs() < 1e-9 && (position(&world, b).y - 17.0).abs() < 1e-9);
    assert!((velocity(&world, sled.unwrap()).x - 2.0).abs() < 1e-3);
}

#[test]
fn under_a_law_a_body_that_must_fall_back_takes_no_other_with_it() {
    let mut world = weightless();
    let free = world.add_body(exact([1.0, 0.0, 0.0])).unwrap();
    let capped = world.add_body(exact([50.0, 9.0, 0.0])).unwrap();
    world.body_mut(capped).unwrap().edit_behaviour(|it| it.max_speed = 1e-3).unwrap();
    let mut law =
        |_: f64, all: &mut [Flyer]| all.iter_mut().for_each(|it| it.apply_force(it.position * -it.mass).unwrap());
    (0..60).for_each(|_| world.step_with(Hooks::default().law(&mut law)).unwrap());
    assert!((world.body(free).unwrap().position().x - heft3d_math::portable::cos(1.0)).abs() < 1e-9);
}
