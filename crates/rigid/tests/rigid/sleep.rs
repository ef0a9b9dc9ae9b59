use crate::*;
use heft3d_math::{Rotation, pose};

fn sleeping_stack() -> (RigidWorld, BodyId, [BodyId; 3]) {
    let (mut world, floor) = on_a_floor();
    let stack = [0.5, 1.5, 2.5].map(|y| world.add_body(cube([0.0, y, 0.0])).unwrap());
    run(&mut world, 60);
    assert_eq!(world.counts().awake_bodies, 0);
    (world, floor, stack)
}

#[test]
fn a_push_wakes_the_whole_island_and_no_other() {
    let (mut world, _, stack) = sleeping_stack();
    let apart = world.add_body(cube([5.0, 0.5, 0.0])).unwrap();
    run(&mut world, 60);
    world.body_mut(stack[0]).unwrap().apply_impulse([10.0, 0.0, 0.0]).unwrap();
    assert_eq!((stack.map(|body| asleep(&world, body)), asleep(&world, apart)), ([false; 3], true));
}

#[test]
fn a_sleeper_falls_when_its_support_is_removed_or_moved() {
    for remove in [true, false] {
        let (mut world, floor, stack) = sleeping_stack();
        match remove {
            true => world.remove_body(floor).unwrap(),
            false => world.body_mut(floor).unwrap().set_pose(pose([0.0, -9.0, 0.0], Rotation::identity())).unwrap(),
        }
        run(&mut world, 30);
        assert_near(position(&world, stack[2]).y, 2.5 - 1.226, 0.02);
    }
}

#[test]
fn a_sleeper_takes_its_share_of_a_hit_in_the_same_step() {
    let mut world = RigidWorld::new(Settings::default().gravity([0.0; 3])).unwrap();
    let target = world.add_body(cube([0.0; 3])).unwrap();
    run(&mut world, 40);
    assert!(asleep(&world, target));
    world.add_body(cube([-1.05, 0.0, 0.0]).linear_velocity([8.0, 0.0, 0.0])).unwrap();
    world.step();
    assert_near(world.body(target).unwrap().linear_velocity().x, 4.0, 0.01);
}

#[test]
fn a_sleeper_is_pushed_out_of_scenery_that_is_put_inside_it() {
    let (mut world, _, stack) = sleeping_stack();
    world.add_body(BodyDesc::fixed().at([0.0, -0.3, 0.0]).collider(Shape::cube(1.0))).unwrap();
    run(&mut world, 120);
    assert_near(position(&world, stack[0]).y, 0.7, 2e-3);
}

#[test]
fn new_gravity_wakes_everything() {
    let (mut world, _, stack) = sleeping_stack();
    world.set_settings(world.settings().gravity([0.0, 2.0, 0.0])).unwrap();
    run(&mut world, 60);
    assert!(position(&world, stack[0]).y > 1.0);
}

#[test]
fn a_body_that_may_not_sleep_holds_its_island_only_while_it_touches() {
    let (mut world, _, stack) = sleeping_stack();
    let restless = world.add_body(cube([0.0, 3.5, 0.0]).can_sleep(false)).unwrap();
    run(&mut world, 120);
    assert_eq!(world.counts().awake_bodies, 4);
    world.body_mut(restless).unwrap().set_pose(pose([5.0, 0.5, 0.0], Rotation::identity())).unwrap();
    run(&mut world, 90);
    assert_eq!((asleep(&world, stack[0]), asleep(&world, restless), world.counts().islands), (true, false, 2));
}

#[test]
fn a_sleeper_follows_its_kinematic_anchor_from_the_first_step() {
    let mut world = RigidWorld::default();
    let (anchor, ball) =
        (world.add_body(BodyDesc::kinematic()).unwrap(), world.add_body(cube([0.0, -1.0, 0.0])).unwrap());
    let link = world.add_joint(JointDesc::distance(anchor, ball, [0.0; 3], [0.0, -1.0, 0.0])).unwrap();
    run(&mut world, 60);
    assert!(asleep(&world, ball) && asleep(&world, anchor));
    world.body_mut(anchor).unwrap().set_linear_velocity([0.0, 1.0, 0.0]).unwrap();
    for _ in 0..60 {
        world.step();
        assert_near(world.joint(link).unwrap().coordinate(), 1.0, 5e-3);
    }
}

#[test]
fn a_few_restless_bodies_among_many_sleepers_go_on_as_they_would_alone() {
    let path = |sleepers: u32| {
        let (mut world, _) = on_a_floor();
        let ball =
            BodyDesc::dynamic().at([0.0, 2.0, -5.0]).linear_velocity([3.0, 0.0, 0.0]).collider(Shape::sphere(0.5));
        let ball = world.add_body(ball).unwrap();
        for i in 0..sleepers {
            world.add_body(cube([f64::from(i % 40) * 2.0, 0.5, f64::from(i / 40) * 2.0])).unwrap();
        }
        run(&mut world, 120);
        assert_eq!(world.counts().awake_bodies, 1);
        world.body(ball).unwrap().pose()
    };
    assert_eq!(path(1500), path(0));
}

#[test]
fn a_kinematic_pusher_shifts_a_settling_body_whichever_step_it_arrives_in() {
    for millimetres in (400..600).step_by(8) {
        let (mut world, _) = on_a_floor();
        let body = world.add_body(cube([0.0, 0.5, 0.0])).unwrap();
        let pusher =
            BodyDesc::kinematic().at([-1.0 - f64::from(millimetres) / 1e3, 0.6, 0.0]).collider(Shape::cube(1.0));
        let pusher = world.add_body(pusher.linear_velocity([1.0, 0.0, 0.0])).unwrap();
        run(&mut world, 90);
        assert_near((position(&world, body) - position(&world, pusher)).x, 1.0, 5e-3);
    }
}

#[test]
fn a_long_still_body_falls_however_gently_when_a_restless_support_goes() {
    let mut world = RigidWorld::new(Settings::default().gravity([0.0, -0.5, 0.0])).unwrap();
    world.add_body(BodyDesc::fixed().collider(Shape::plane())).unwrap();
    let top = world.add_body(cube([0.0, 1.5, 0.0])).unwrap();
    let support = world.add_body(cube([0.0, 0.5, 0.0]).can_sleep(false)).unwrap();
    run(&mut world, 60);
    world.remove_body(support).unwrap();
    run(&mut world, 180);
    assert_near(position(&world, top).y, 0.5, 1e-3);
}
