//! Bodies' states, as a server sends them, and batches by key.

use crate::*;
use heft3d_math::quantise::{PoseQuantiser, Quantiser};
use heft3d_rigid::{BodyState, Error, StateQuantiser};

fn tumbling() -> (RigidWorld, BodyId) {
    let (mut world, _) = on_a_floor();
    let cube = world.add_body(cube([0.3, 5.0, -2.0]).angular_velocity([1.0, 2.0, 3.0])).unwrap();
    run(&mut world, 10);
    (world, cube)
}

#[test]
fn an_exact_state_brings_a_client_in_flight_back_onto_the_servers_path() {
    let ((mut server, cube), (mut client, _)) = (tumbling(), tumbling());
    client.body_mut(cube).unwrap().apply_impulse([900.0, 0.0, 0.0]).unwrap();
    run(&mut client, 3);
    let packet = server.body(cube).unwrap().state().to_bytes();
    client.body_mut(cube).unwrap().set_state(BodyState::from_bytes(&packet).unwrap()).unwrap();
    [&mut server, &mut client].into_iter().for_each(|world| run(world, 20));
    assert_eq!(client.body(cube).unwrap().state(), server.body(cube).unwrap().state());
    assert!(matches!(BodyState::from_bytes(&packet[1..]), Err(Error::StateSize { expected: 105, found: 104, .. })));
}

#[test]
fn a_quantised_state_is_within_half_a_grain() {
    let ((world, cube), speed) = (tumbling(), Quantiser::new(-100.0, 100.0, 12).unwrap());
    let quantiser = StateQuantiser::new(PoseQuantiser::new(500.0, 20, 10).unwrap(), speed, speed);
    let exact = world.body(cube).unwrap().state();
    let snapped = quantiser.snap(&exact).unwrap();
    assert_near((snapped.pose.translation.vector - exact.pose.translation.vector).amax(), 0.0, 0.48e-3);
    assert_near((snapped.pose.rotation.inverse() * exact.pose.rotation).imag().norm() * 2.0, 0.0, 0.005);
    assert_near((snapped.angular_velocity - exact.angular_velocity).amax(), 0.0, 0.025);
    assert_eq!(quantiser.snap(&snapped).unwrap().linear_velocity, snapped.linear_velocity);
}

#[test]
fn a_sleepers_own_state_changes_nothing_and_sleep_is_passed_on() {
    let ((mut server, cube), (mut client, _)) = (tumbling(), tumbling());
    run(&mut server, 400);
    let (state, digest) = (server.body(cube).unwrap().state(), server.digest());
    server.body_mut(cube).unwrap().set_state(state).unwrap();
    assert!(state.asleep && server.digest() == digest);
    client.body_mut(cube).unwrap().set_state(state).unwrap();
    run(&mut client, 2);
    assert!(asleep(&client, cube));
}

#[test]
fn a_batch_with_a_bad_body_or_a_repeated_key_adds_nothing() {
    let (mut world, _) = on_a_floor();
    let digest = world.digest();
    assert!(matches!(world.add_bodies([(1, cube([0.0; 3])), (2, cube([f64::NAN; 3]))]), Err(Error::Number(_))));
    assert_eq!(world.add_bodies([(1, cube([0.0; 3])), (1, cube([2.0; 3]))]), Err(Error::RepeatedKey(1)));
    assert_eq!(world.digest(), digest);
}
