//! Cosmetic bodies keep with a world that is rolled back without them.

use crate::softs::run;
use crate::{ball, on_a_floor, whole};
use heft3d::replay::Save;
use heft3d::{AttachmentDesc, BodyDesc, SoftDesc, SoftShape, Vector, World};

fn tail(from: [f64; 3], to: [f64; 3]) -> SoftDesc {
    SoftDesc::new(SoftShape::line(from, to, 5).unwrap()).cosmetic(true)
}

#[test]
fn they_follow_the_origin_as_it_ends_up_after_a_rollback() {
    for again in [0.0, 1000.0, -30.0] {
        let mut world = World::default();
        world.shift_origin([7.0, 0.0, 0.0]).unwrap();
        let rope = world.add_soft(tail([0.0; 3], [0.0, -1.0, 0.0])).unwrap();
        world.add_attachment(AttachmentDesc::to_world(rope, 0)).unwrap();
        run(&mut world, 5);
        let before = world.checkpoint();
        world.shift_origin([1000.0, 0.0, 0.0]).unwrap();
        run(&mut world, 3);
        world.rewind(&before).unwrap();
        world.shift_origin([again, 0.0, 0.0]).unwrap();
        run(&mut world, 10);
        assert!((world.soft(rope).unwrap().position(0).unwrap() + Vector::x() * again).norm() < 1e-3, "{again}");
    }
}

#[test]
fn a_load_into_their_world_leaves_them_where_they_are() {
    let mut world = World::default();
    world.shift_origin([1000.0, 0.0, 0.0]).unwrap();
    let rope = world.add_soft(tail([0.0; 3], [0.0, -1.0, 0.0])).unwrap();
    Save::of(&world).unwrap().load_into(&mut world, &whole()).unwrap();
    assert_eq!(world.soft(rope).unwrap().position(0).unwrap(), Vector::zeros());
}

#[test]
fn an_attachment_outlives_its_body_for_as_long_as_a_rollback_could_bring_that_back() {
    let mut world = World::default();
    let (pole, rope) = (world.add_body(BodyDesc::kinematic()).unwrap(), tail([0.0; 3], [0.0, -1.0, 0.0]));
    let rope = world.add_soft(rope).unwrap();
    let tie = world.add_attachment(AttachmentDesc::to_body(rope, 0, pole)).unwrap();
    let top = |world: &World| world.soft(rope).unwrap().position(0).unwrap();
    run(&mut world, 5);
    let before = world.checkpoint();
    world.remove_body(pole).unwrap();
    run(&mut world, 10);
    assert!(top(&world).y < -0.1);
    world.rewind(&before).unwrap();
    run(&mut world, 120);
    assert!(top(&world).norm() < 1e-3);

    world.body_mut(pole).unwrap().set_enabled(false).unwrap();
    run(&mut world, 70);
    world.remove_body(pole).unwrap();
    run(&mut world, 64);
    assert!(world.attachment(tie).is_ok());
    world.step();
    assert!(world.attachment(tie).is_err());
}

#[test]
fn a_tail_stays_on_a_ball_that_lands() {
    let mut world = on_a_floor();
    let body = world.add_body(ball(0.2, [0.0, 5.0, 0.0])).unwrap();
    let rope = world.add_soft(tail([0.0, 5.2, 0.0], [0.5, 5.2, 0.0])).unwrap();
    world.add_attachment(AttachmentDesc::to_body(rope, 0, body)).unwrap();
    for step in 0..120 {
        world.step();
        let anchor = world.body(body).unwrap().point_to_world([0.0, 0.2, 0.0]);
        let gap = (world.soft(rope).unwrap().position(0).unwrap() - anchor).norm();
        assert!(gap < 1e-3, "{step}: {gap}");
    }
}
