//! Rewinds, saves, journals and threads, without the facade.

use crate::*;
use heft3d_math::Random;
use heft3d_replay::internal::{damage, same_bits};
use heft3d_vehicle::rigid::{BodyKind, Executor, Hooks, Simd, Simulation};

/// Cars of every kind, some on pallets, among enough boxes to fill several of the solver's groups.
fn yard() -> VehicleWorld {
    let mut world = VehicleWorld::default();
    world.add_body(road()).unwrap();
    for i in 0..12 {
        let at = Vector::new(f64::from(i % 4) * 4.0, 0.6, f64::from(i / 4) * 6.0);
        let pallet = BodyDesc::dynamic().at([at.x, 0.05, at.z + f64::from(i % 3)]).mass(200.0);
        world.add_body(pallet.collider(Shape::cuboid([2.5, 0.1, 3.5]))).unwrap();
        for j in 0..60 {
            let far =
                BodyDesc::dynamic().at([at.x + f64::from(j) * 20.0, 1e3, at.z]).gravity_scale(0.0).can_sleep(false);
            world.add_body(far.collider(Shape::sphere(0.5))).unwrap();
        }
        let body = world.add_body(chassis().at(at)).unwrap();
        world.add_vehicle(body, variety(i as usize)).unwrap();
    }
    world
}

fn variety(kind: usize) -> VehicleDesc {
    let desc = car().wheel_cast(PROBES[kind % 3]);
    match kind % 4 {
        0 => desc.abs(true).traction_control(true).downforce(1.0),
        1 => desc
            .each_axle(|axle| axle.anti_roll(9e3).differential(Differential::limited_slip(2.0, 30.0)))
            .tilt_limit(0.1),
        2 => desc.pair(WheelDesc::new([0.8, -0.28, 0.0])).stance(Stance::tracks(1.0, 1e4)),
        _ => desc
            .power(Power::motor(900.0, 9.0))
            .centre_differential(Differential::Locked)
            .stance(Stance::balanced(0.1, 500.0)),
    }
}

/// Sends a call that depends only on the step, and takes the step.
fn play(world: &mut VehicleWorld) {
    let mut random = Random::new(world.steps());
    let (id, body) = world.vehicles().nth(random.below(9) as usize).map(|it| (it.id(), it.chassis().id())).unwrap();
    let (way, kind, mut one) = (random.direction(), random.below(12) as usize, world.vehicle_mut(id).unwrap());
    match random.below(20) {
        0 => one.respawn(Pose::translation(10.0 * way.x, 2.0, 10.0 * way.z)),
        1 => one.edit(|desc| *desc = variety(kind)),
        2 => one.set_wheel_controls(1, WheelControls::default().steer(way.x).torque(200.0 * way.y)),
        3 => one.set_controls(controls().gear(1).clutch(0.5).throttle(1.0)),
        4 => world.remove_vehicle(id).and_then(|()| world.add_vehicle(body, variety(kind)).map(drop)),
        5 => world.remove_body(body).and_then(|()| {
            let body = world.add_body(rolling(5.0).at([0.0, 3.0, 0.0]))?;
            world.add_vehicle(body, variety(kind)).map(drop)
        }),
        6 => world.shift_origin(way * 0.01),
        7 => world.body_mut(body).and_then(|mut body| Ok(body.sleep()?)),
        _ => one.set_controls(controls().throttle(way.x).steer(way.y)),
    }
    .unwrap();
    if world.steps().is_multiple_of(5) {
        world.step_with(Hooks::default().filter(&mut |_| true)).unwrap();
    } else {
        world.step();
    }
}

#[test]
fn threads_lanes_rewinds_saves_and_replays_change_no_bit() {
    let blunder = |world: &mut VehicleWorld| {
        world.step();
        play(world);
    };
    same_bits([yard(), yard()], [200, 13], [play, blunder], |world, step| {
        world.set_executor(Executor::new(1 + step % 3).unwrap());
        world.set_simd(if step % 2 == 0 { Simd::SCALAR } else { Simd::default() });
    });
}

#[test]
fn a_damaged_save_is_refused_or_gives_a_world_that_steps() {
    let (mut trial, mut random) = (Trial::new(rolling(5.0), variety(1)), Random::new(1));
    trial.drive(controls().throttle(1.0).steer(0.3), 20);
    let is_finite = |world: &VehicleWorld| assert!(world.vehicles().all(|it| it.speed().is_finite()));
    assert!(damage(&trial.world, "vehicle", || random.below(256) as u8, is_finite) > 100);
}

#[test]
fn the_journal_holds_the_calls_and_nothing_that_the_steps_did() {
    let mut trial = Trial::new(chassis(), car());
    trial.world.journal().set_recording(true);
    trial.drive(controls().throttle(1.0), 60);
    assert_eq!(trial.world.journal().drain().count(), 1);
}

#[test]
fn a_chassis_that_is_frozen_for_a_while_drives_on_and_one_without_wheels_drops() {
    let mut trial = Trial::new(chassis(), car());
    let body = trial.chassis().id();
    trial.world.body_mut(body).unwrap().set_kind(BodyKind::Fixed).unwrap();
    assert_eq!(trial.drive(controls().throttle(1.0), 30), 0.0);
    trial.world.body_mut(body).unwrap().set_kind(BodyKind::Dynamic).unwrap();
    assert!(trial.drive(controls().throttle(1.0), 60) > 2.0);
    trial.world.remove_vehicle(trial.id).unwrap();
    (0..60).for_each(|_| trial.world.step());
    assert!(trial.world.vehicle_of(body).is_none() && trial.world.body(body).unwrap().position().y < 0.21);
}
