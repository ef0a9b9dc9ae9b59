use crate::*;
use heft3d_rigid::{BodyProxy, JointDesc, Medium, Partner, Row, Substep};

/// Pushes its bodies along x with one newton, and notes what it was shown.
struct Breeze(Vec<BodyId>, Vec<(Substep, Vec<BodyProxy>)>);

impl Partner for Breeze {
    fn bodies(&self, keys: &mut Vec<u64>) {
        keys.extend(self.0.iter().map(|body| body.to_bits()));
    }

    fn exchange(&mut self, substep: Substep, proxies: &mut [BodyProxy]) {
        self.1.push((substep, proxies.to_vec()));
        proxies.reverse();
        proxies.iter_mut().for_each(|proxy| proxy.apply_impulse_at([substep.seconds, 0.0, 0.0], proxy.centre).unwrap());
    }
}

#[test]
fn a_partner_sees_each_body_once_in_each_substep_and_its_pushes_count_once() {
    let mut world = weightless();
    let wall = world.add_body(BodyDesc::fixed().at([0.0, 9.0, 0.0])).unwrap();
    let puck = world.add_body(cube([0.0; 3]).mass(2.0).linear_velocity([0.0, 0.0, 240.0])).unwrap();
    let mut breeze = Breeze(vec![puck, wall, puck], Vec::new());
    (0..60).for_each(|_| world.step_with(&mut breeze).unwrap());
    assert_near(world.body(puck).unwrap().linear_velocity().x, 0.5, 1e-5);
    for (count, (substep, proxies)) in (0..).zip(&breeze.1) {
        let seen: Vec<_> = proxies.iter().map(|proxy| (proxy.key, proxy.inverse_mass)).collect();
        assert_eq!((substep.index, seen), (count % 4, vec![(wall.to_bits(), 0.0), (puck.to_bits(), 0.5)]));
        assert_near(proxies[1].centre.z, count.into(), 1e-3);
    }
}

#[test]
fn a_coupled_body_is_woken_and_sleeps_only_when_the_partner_lets_go() {
    let (mut world, _) = on_a_floor();
    let body = world.add_body(cube([0.0, 0.5, 0.0])).unwrap();
    run(&mut world, 60);
    let mut breeze = Breeze(vec![body], Vec::new());
    (0..60).for_each(|_| world.step_with(&mut breeze).unwrap());
    assert_eq!((asleep(&world, body), breeze.1[0].1[0].still, breeze.1[239].1[0].still), (false, false, true));
    world.step();
    assert!(asleep(&world, body));
}

#[test]
fn a_partner_that_names_a_stale_body_stops_the_step() {
    let mut world = RigidWorld::default();
    let [kept, gone] = [0.0, 2.0].map(|x| world.add_body(cube([x, 0.0, 0.0])).unwrap());
    world.remove_body(gone).unwrap();
    let digest = world.digest();
    assert!(world.step_with(&mut Breeze(vec![kept, gone], Vec::new())).is_err());
    assert_eq!(world.digest(), digest);
}

#[test]
fn a_hit_feels_added_mass() {
    let mut world = weightless();
    world.add_body(cube([-2.0, 0.0, 0.0]).linear_velocity([3.0, 0.0, 0.0])).unwrap();
    let target = world.add_body(cube([0.0; 3])).unwrap();
    world.body_mut(target).unwrap().set_medium(Medium::default().added_mass(1000.0, 0.0)).unwrap();
    run(&mut world, 60);
    assert_near(world.body(target).unwrap().linear_velocity().x, 1.0, 0.01);
}

#[test]
fn drag_brings_a_body_to_the_flow_and_its_spin_down_exponentially() {
    let mut world = weightless();
    let body = world.add_body(cube([0.0; 3]).mass(6.0).angular_velocity([0.0, 1.0, 0.0])).unwrap();
    world.body_mut(body).unwrap().set_medium(Medium::default().drag(6.0, 1.0).flow([1.0, 0.0, 0.0])).unwrap();
    run(&mut world, 60);
    let left = 1.0 / std::f64::consts::E;
    assert_near(world.body(body).unwrap().linear_velocity().x, 1.0 - left, 0.003);
    assert_near(world.body(body).unwrap().angular_velocity().y, left, 0.003);
}

#[test]
fn a_capped_row_turns_two_bodies_against_each_other_and_reports_its_torque() {
    let mut world = weightless();
    let [stator, rotor] = [0.0, 2.0].map(|x| world.add_body(cube([x, 0.0, 0.0]).mass(6.0)).unwrap());
    let motor = world.add_joint(JointDesc::rows(stator, rotor)).unwrap();
    world.set_rows(motor, &[Row::angular(Vector::x()).speed(10.0).force(-2.0, 2.0)]).unwrap();
    let spins = |world: &RigidWorld| [stator, rotor].map(|body| world.body(body).unwrap().angular_velocity().x);
    run(&mut world, 60);
    assert_near(spins(&world)[0], -2.0, 1e-3);
    assert_near(world.joint(motor).unwrap().row_forces().sum(), 2.0, 1e-4);
    run(&mut world, 120);
    assert_near(spins(&world)[1] - spins(&world)[0], 10.0, 1e-3);
}

#[test]
fn a_rigid_row_closes_its_error_and_holds_through_sleep() {
    let mut world = RigidWorld::default();
    let body = world.add_body(cube([0.0; 3])).unwrap();
    let prop = world.add_joint(JointDesc::rows(None, body)).unwrap();
    world.set_rows(prop, &[Row::linear([0.0; 3], Vector::y()).error(-0.1)]).unwrap();
    run(&mut world, 90);
    assert!(asleep(&world, body));
    assert_near(world.joint(prop).unwrap().force().y, 9810.0, 10.0);
    world.body_mut(body).unwrap().wake().unwrap();
    run(&mut world, 10);
    assert_near(position(&world, body).y, 0.1, 1e-3);
}

#[test]
fn a_row_that_drives_slower_than_sleep_keeps_driving() {
    let mut world = RigidWorld::default();
    let lift = world.add_body(cube([0.0; 3])).unwrap();
    let motor = world.add_joint(JointDesc::rows(None, lift)).unwrap();
    world.set_rows(motor, &[Row::linear([0.0; 3], Vector::y()).speed(0.03)]).unwrap();
    run(&mut world, 180);
    assert_near(position(&world, lift).y, 0.09, 1e-4);
}
