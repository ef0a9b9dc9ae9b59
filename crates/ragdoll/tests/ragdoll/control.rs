//! Between an animation and the bodies.

use crate::*;
use heft3d_ragdoll::rigid::BodyKind;
use std::f64::consts::FRAC_PI_2;

const STRIDE: [(&str, f64); 3] = [("left thigh", -0.8), ("left shank", 0.9), ("right forearm", -1.2)];

#[test]
fn it_takes_over_a_pose_and_its_velocities() {
    let mut trial = Trial::weightless(human());
    let (before, mut now) = (trial.doll().poses(), trial.bent(&[("left thigh", -0.05)]));
    now.iter_mut().for_each(|pose| pose.translation.z += 0.04);
    trial.steer().take_over(&now, &before, 0.02).unwrap();
    assert!(trial.distance_from(&now) < 1e-12);
    assert!((trial.limb("head").linear_velocity() - Vector::z() * 2.0).norm() < 1e-5);
    assert_near(trial.limb("left foot").angular_velocity().x, -2.5, 1e-5);
}

#[test]
fn an_animation_that_stretches_its_bones_opens_no_joint() {
    let mut trial = Trial::weightless(human());
    let (bent, mut stretched) = (trial.bent(&STRIDE), trial.bent(&STRIDE));
    stretched[1..].iter_mut().for_each(|pose| pose.translation.vector *= 1.1);
    trial.steer().take_over(&stretched, &stretched, 1.0).unwrap();
    assert!(trial.distance_from(&bent) < 1e-12);
}

#[test]
fn a_blend_turns_each_joint_part_of_the_way_and_leaves_riders_their_animation() {
    let limbs = ["pelvis", "left thigh", "left shank", "right forearm"];
    let mut trial = Trial::weightless(human().only(&limbs).unwrap());
    let [animation, bent] = [trial.bent(&[("left foot", 0.3)]), trial.bent(&STRIDE)];
    let expected = [0.0, 0.5, 1.0].map(|weight| {
        (weight, trial.bent(&[&STRIDE.map(|(name, angle)| (name, weight * angle))[..], &[("left foot", 0.3)]].concat()))
    });
    trial.steer().take_over(&bent, &bent, 1.0).unwrap();
    for (weight, expected) in expected {
        let mut poses = animation.clone();
        trial.doll().blend_into(&mut poses, weight).unwrap();
        assert!(poses.iter().zip(expected).all(|(a, b)| (a.to_matrix() - b.to_matrix()).norm() < 1e-9), "{weight}");
    }
}

#[test]
fn a_strong_puppet_holds_its_pose_and_a_weak_one_sags() {
    for (strength, holds) in [(2.0, true), (0.05, false)] {
        let mut trial = Trial::on_a_floor(human().at([0.0, 1.0, 0.0]));
        let pose = trial.bent(&STRIDE);
        trial.steer().carry(&pose, strength).unwrap();
        trial.run(120);
        assert!(if holds { trial.distance_from(&pose) < 0.02 } else { trial.distance_from(&pose) > 0.2 }, "{strength}");
        assert!(trial.limb("pelvis").pose() == pose[0] && trial.doll().control() == Control::Carried);
    }
}

#[test]
fn muscles_alone_change_its_shape_but_not_its_centre_of_mass() {
    let mut trial = Trial::weightless(human());
    let centre =
        |trial: &Trial| trial.world.bodies().map(|body| body.centre_of_mass() * body.mass() / 80.0).sum::<Vector>();
    let (pose, before) = (trial.bent(&STRIDE), centre(&trial));
    trial.steer().drive(&pose, 1.0).unwrap();
    trial.run(60);
    let knee = trial.doll().joint(trial.doll().bone("left shank").unwrap()).unwrap();
    assert_near(trial.world.joint(knee).unwrap().coordinate(), 0.9, 0.01);
    assert!((centre(&trial) - before).norm() < 1e-3);
}

#[test]
fn a_kinematic_one_follows_exactly_and_keeps_its_speed_when_it_is_let_go() {
    let mut trial = Trial::weightless(human());
    let mut pose = trial.bent(&STRIDE);
    for _ in 0..10 {
        pose.iter_mut().for_each(|pose| pose.translation.x += 0.05);
        trial.steer().move_to(&pose).unwrap();
        trial.run(1);
        assert!(trial.distance_from(&pose) < 1e-9 && trial.limb("head").kind() == BodyKind::Kinematic);
    }
    trial.steer().go_limp().unwrap();
    trial.run(10);
    assert!(trial.world.bodies().all(|body| (body.linear_velocity() - Vector::x() * 3.0).norm() < 0.2));
}

#[test]
fn tone_holds_it_up_for_a_while_and_then_is_gone() {
    let [mut limp, mut tensed] = [(); 2].map(|()| Trial::on_a_floor(human()));
    for trial in [&mut limp, &mut tensed] {
        let crouch =
            trial.bent(&[("left thigh", -0.3), ("left shank", 0.6), ("right thigh", -0.3), ("right shank", 0.6)]);
        trial.steer().take_over(&crouch, &crouch, 1.0).unwrap();
    }
    tensed.steer().tense(1.0, 2.0).unwrap();
    limp.run(30);
    tensed.run(30);
    assert!(tensed.limb("pelvis").position().y > limp.limb("pelvis").position().y + 0.2);
    tensed.run(330);
    assert!(tensed.doll().control() == Control::Limp && tensed.doll().is_asleep());
    assert!(tensed.world.joints().all(|joint| joint.desc() == joint.desc().coast()));
}

#[test]
fn it_says_how_it_lies() {
    for (tilt, face_up) in [(-FRAC_PI_2, true), (FRAC_PI_2, false)] {
        let turn = rotation_about(Vector::y(), FRAC_PI_2) * rotation_about(Vector::x(), tilt);
        let mut trial = Trial::on_a_floor(human().at([0.0, 0.25, 0.0]).rotated(turn));
        trial.run(120);
        let lying = trial.doll().lying();
        assert!(lying.face_up == face_up && lying.heading.x * tilt.signum() > 0.99 && lying.position.y < 0.2);
    }
}

#[test]
fn a_limp_one_that_is_stood_bolt_upright_collapses() {
    let mut trial = Trial::on_a_floor(human());
    trial.run(150);
    assert!(trial.limb("head").position().y < 0.6);
}

#[test]
fn it_does_not_put_to_sleep_what_is_still_moving_against_it() {
    let mut trial = Trial::on_a_floor(human().at([0.0, 0.15, 0.9]).rotated(rotation_about(Vector::x(), -FRAC_PI_2)));
    let top = BodyDesc::dynamic().at([0.0, 0.3, -0.28]).mass(0.2).angular_velocity([0.0, 20.0, 0.0]);
    let slick = heft3d_ragdoll::rigid::ColliderDesc::new(Shape::cylinder(0.04, 0.2)).friction(0.0);
    let top = trial.world.add_body(top.locks(heft3d_ragdoll::rigid::Locks::UPRIGHT).collider(slick)).unwrap();
    trial.run(180);
    assert!(trial.world.body(top).unwrap().angular_velocity().y > 19.0);
}
