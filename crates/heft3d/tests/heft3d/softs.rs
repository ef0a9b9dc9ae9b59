//! Soft and rigid bodies in one world.

use crate::{ball, cube, on_a_floor};
use heft3d::coupling::{BodyProxy, Partner, Substep};
use heft3d::soft::{Fabric, Touch};
use heft3d::{AttachmentDesc, BodyDesc, BodyId, ColliderDesc, Shape, Simulation, SoftDesc, SoftShape, Vector, World};

pub fn hammock(height: f64) -> SoftDesc {
    let sheet = SoftDesc::new(SoftShape::sheet([2.0; 2], [16; 2]).unwrap()).made_of(Fabric::default().density(1.0));
    sheet.at([0.0, height, 0.0]).pin_where(|at| at.amax() > 0.99)
}

pub fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.step());
}

#[test]
fn a_crate_and_the_sheet_that_bears_it_sleep_and_wake_together() {
    let mut world = on_a_floor();
    let sheet = world.add_soft(hammock(1.0).damping(10.0)).unwrap();
    let load = world.add_body(cube(0.4, [0.0, 1.21, 0.0]).mass(3.0)).unwrap();
    let sleepers = |world: &World| [world.soft(sheet).unwrap().is_asleep(), world.body(load).unwrap().is_asleep()];
    run(&mut world, 900);
    let (height, asleep) = (world.body(load).unwrap().position().y, world.checkpoint());
    assert!(sleepers(&world) == [true; 2] && height > 1.0, "{:?} {height}", sleepers(&world));

    world.body_mut(load).unwrap().apply_impulse([0.0, -30.0, 0.0]).unwrap();
    for _ in 0..10 {
        world.step();
        assert!(sleepers(&world) == [false; 2] && world.body(load).unwrap().position().y > 0.5);
    }
    world.rewind(&asleep).unwrap();
    world.remove_soft(sheet).unwrap();
    run(&mut world, 60);
    assert!(world.body(load).unwrap().position().y < 0.21);
}

#[test]
fn a_small_fast_ball_is_stopped_between_a_sheets_points_even_while_that_sleeps() {
    for (speed, x) in [(5.0, 0.06), (20.0, 0.03), (60.0, 0.08)] {
        let mut world = World::default();
        let sheet = world.add_soft(hammock(0.0).damping(10.0)).unwrap();
        run(&mut world, 240);
        assert!(world.soft(sheet).unwrap().is_asleep());
        let shot = world.add_body(ball(0.02, [x, 0.7, 0.04]).mass(0.05).linear_velocity([0.0, -speed, 0.0])).unwrap();
        for step in 0..30 {
            world.step();
            assert!(world.body(shot).unwrap().position().y > -0.5, "{speed} m/s, step {step}");
        }
    }
}

#[test]
fn a_load_falls_when_its_rope_is_cut_and_a_rope_is_freed_when_its_load_is_removed() {
    let mut world = World::default();
    let rope = SoftDesc::new(SoftShape::line([0.0; 3], [0.0, -1.0, 0.0], 8).unwrap()).pin([0]);
    let (rope, load) = (world.add_soft(rope).unwrap(), world.add_body(ball(0.1, [0.0, -1.1, 0.0]).mass(50.0)).unwrap());
    let tie = world.add_attachment(AttachmentDesc::to_body(rope, 8, load)).unwrap();
    run(&mut world, 120);
    assert!(world.body(load).unwrap().is_asleep() && world.soft(rope).unwrap().is_asleep());
    let hanging = world.checkpoint();
    world.remove_attachment(tie).unwrap();
    run(&mut world, 30);
    assert!(world.body(load).unwrap().position().y < -2.2);
    world.rewind(&hanging).unwrap();
    world.remove_body(load).unwrap();
    assert!(world.attachment(tie).is_err() && world.add_attachment(AttachmentDesc::to_body(rope, 8, load)).is_err());
}

#[test]
fn a_load_that_is_dropped_on_a_slack_rope_is_caught_and_gains_no_energy() {
    let mut world = World::default();
    let places: Vec<_> =
        (0..=30).map(|at| [0.01 * f64::from(at), -0.07 * f64::from(15 - i32::abs(at - 15)), 0.0]).collect();
    let rope = world.add_soft(SoftDesc::new(SoftShape::rope(&places).unwrap()).pin([0])).unwrap();
    let load = world.add_body(ball(0.1, [0.3, -0.1, 0.0]).mass(80.0)).unwrap();
    world.add_attachment(AttachmentDesc::to_body(rope, 30, load)).unwrap();
    for step in 0..240 {
        world.step();
        let body = world.body(load).unwrap();
        let height = body.position().y + body.linear_velocity().norm_squared() / 19.62;
        assert!(body.position().norm() < 2.35 && height < -0.05, "{step}: {} {height}", body.position());
    }
}

#[test]
fn a_cosmetic_sheet_feels_a_body_and_leaves_no_trace() {
    let [plain, draped] = [false, true].map(|draped| {
        let mut world = on_a_floor();
        world.add_body(cube(0.5, [0.0, 0.3, 0.0])).unwrap();
        let sheet = SoftDesc::new(SoftShape::sheet([1.0; 2], [8; 2]).unwrap()).at([0.0, 0.8, 0.0]).cosmetic(true);
        let sheet = draped.then(|| world.add_soft(sheet).unwrap());
        run(&mut world, 90);
        assert!(sheet.is_none_or(|sheet| world.soft(sheet).unwrap().bounds()[1].y > 0.49));
        world.digest()
    });
    assert_eq!(plain, draped);
}

#[test]
fn a_sheet_is_seen_by_a_sensor_and_follows_a_shift_of_the_origin() {
    let mut world = on_a_floor();
    let gate = world.add_body(BodyDesc::fixed().collider(ColliderDesc::new(Shape::cube(3.0)).sensor(true))).unwrap();
    let gate = world.body(gate).unwrap().colliders().next().unwrap().id();
    let sheet = world.add_soft(hammock(1.0)).unwrap();
    run(&mut world, 5);
    world.shift_origin([500.0, 0.0, 0.0]).unwrap();
    run(&mut world, 5);
    assert_eq!(world.soft(sheet).unwrap().touches(), [Touch::Sensor(gate.into())]);
    assert_eq!(world.soft(sheet).unwrap().position(0).unwrap(), Vector::new(-501.0, 1.0, -1.0));
}

struct Nudge(BodyId);

impl Partner for Nudge {
    fn bodies(&self, keys: &mut Vec<u64>) {
        keys.push(self.0.into());
    }

    fn exchange(&mut self, _: Substep, proxies: &mut [BodyProxy]) {
        let [proxy] = proxies else { panic!("a partner sees only the bodies that it named") };
        proxy.apply_impulse_at([0.01, 0.0, 0.0], proxy.centre).unwrap();
    }
}

#[test]
fn a_games_own_partner_shares_a_body_with_a_sheet_and_is_replayed() {
    let [(mut world, pushed), (mut replayed, _)] = [(); 2].map(|()| {
        let mut world = World::default();
        world.add_soft(hammock(0.0)).unwrap();
        let [_, pushed] = [-0.4, 0.4].map(|z| world.add_body(ball(0.2, [0.0, 0.25, z]).mass(1.0)).unwrap());
        (world, pushed)
    });
    world.journal().set_recording(true);
    (0..30).for_each(|_| world.step_with(&mut Nudge(pushed)).unwrap());
    replayed.apply_journal(world.journal().drain()).unwrap();
    assert!(replayed.digest() == world.digest() && world.body(pushed).unwrap().position().x > 0.05);
}

#[test]
fn an_origin_that_leaves_an_anchor_out_of_range_is_refused() {
    let mut world = World::default();
    let rope = world.add_soft(SoftShape::line([0.0; 3], [1.0, 0.0, 0.0], 4).unwrap()).unwrap();
    let knot = world.add_attachment(AttachmentDesc::to_world(rope, 0).at([9e8, 0.0, 0.0])).unwrap();
    assert!(world.shift_origin([-2e8, 0.0, 0.0]).unwrap_err().to_string().contains("shifted position"));
    world.remove_attachment(knot).unwrap();
    world.shift_origin([-2e8, 0.0, 0.0]).unwrap();
}
