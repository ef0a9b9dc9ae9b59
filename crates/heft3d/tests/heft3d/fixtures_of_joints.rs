//! The committed files that hold every kind of joint, and all that can act on one.

use crate::fixtures::{now_and_later, path};
use crate::*;
use heft3d::math::rotation_about;
use heft3d::replay::Player;
use heft3d::rigid::{Alignment, Freedom, Give, JointAxis, JointFrames, Limits, Spline};
use heft3d::{Error, JointDesc, Pose, Settings, Spring, Vector};

/// Body n stands at x = n. The last breaks at once.
fn joints(bodies: &[BodyId]) -> Result<Vec<JointDesc>, Error> {
    let (at, soft, stiff) = (|x: f64| Vector::x() * x, Spring::frequency(2.0, 0.5), Spring::stiffness(300.0, 20.0));
    let ([x, y, z], b) = ([Vector::x(), Vector::y(), Vector::z()], bodies);
    let track = Spline::looped([at(12.0), at(13.0) + z, at(14.0), at(13.0) - z])?.banked([y + z * 0.25; 4])?;
    let rail = Spline::open([at(12.0), at(20.0)])?;
    Ok(vec![
        JointDesc::hinge(b[0], b[1], at(0.5), x).limits(-1.0, 9.0).friction(0.25).articulated(),
        JointDesc::ball(b[1], b[2], at(1.5)).aim(rotation_about(x, 0.25), soft, 7.0).damping(0.5).articulated(),
        JointDesc::swing_twist(b[2], b[3], at(2.5), x, y).swing(Limits::new(-0.25, 0.5), Limits::new(0.0, 1.0)),
        JointDesc::six_axis(b[3], b[4], Pose::translation(3.5, 0.0, 0.0)).on(JointAxis::Z, |_| {
            Freedom::FREE
                .limits(0.0, 1.0)
                .give(Give::Stiffening { spring: stiff, distance: 0.125 })
                .moving_servo(0.5, 0.25, stiff, 1.0)
        }),
        JointDesc::wheel(b[4], b[5], at(5.0), z, y)
            .suspension(soft, -0.25, 0.5)
            .steer(0.25, stiff, 9.0)
            .motor(1.0, 2.0),
        JointDesc::parallel(b[5], b[6], y).give(Give::Soft(soft)),
        JointDesc::pose_motor(b[6], b[7], Pose::translation(7.0, 0.0, 0.0), stiff, 5.0, 6.0),
        JointDesc::filter(b[7], b[8]),
        JointDesc::gear(b[8], b[9], (at(8.0), z), (at(9.0), z), 3.0),
        JointDesc::rack(b[9], b[10], (at(9.0), z), x, 0.5),
        JointDesc::pulley(b[10], b[11], [at(10.0), at(11.0)], [at(10.0) + y, at(11.0) + y], 2.0),
        JointDesc::mimic(b[1], b[2], -2.0, 0.25),
        JointDesc::path(b[11], b[12], &track, at(12.0), Alignment::Follows).breaks_past(1e6, 2e6),
        JointDesc::path(b[12], b[13], &rail, at(13.0), Alignment::Rolls),
        JointDesc::path(b[13], b[14], &rail, at(14.0), Alignment::Free),
        JointDesc::path(b[14], b[15], &rail, at(15.0), Alignment::Fixed),
        JointDesc::weld(b[15], b[16], at(15.5)).breaks_past(1e-3, 1e-3),
    ])
}

/// A released version's files are never written again: a new version gets a new folder.
#[test]
#[ignore = "it writes the fixtures"]
fn write_the_fixtures() -> Result<(), Error> {
    let mut world = World::new(Settings::default().gravity([0.0; 3]))?;
    let mut recorder = Recorder::start(&mut world, Vec::new(), &SaveOptions::default()).unwrap();
    let bodies: Vec<_> = (0..17).map(|x| world.add_body(ball(0.125, [x.into(), 0.0, 0.0])).unwrap()).collect();
    for joint in joints(&bodies)? {
        let id = world.add_joint(joint.clone().coast())?;
        world.update_joint(id, |_| joint)?;
    }
    world.set_joint_positions(bodies[0], &[7.0, 0.0, 0.0, 0.0])?;
    world.set_joint_velocities(bodies[0], &[0.5, 0.0, 0.0, 0.0])?;
    for step in 0..5 {
        world.body_mut(bodies[16])?.apply_force([0.0, if step == 4 { 10.0 } else { 0.0 }, 0.0])?;
        world.step();
        recorder.record(&mut world).unwrap();
    }
    std::fs::write(path("joints.h3r"), recorder.finish(&mut world).unwrap()).unwrap();
    Save::of(&world).unwrap().write(path("joints.h3s")).unwrap();
    Ok(())
}

fn assert_holds_the_joints(world: &World) {
    let bodies: Vec<_> = world.bodies().map(|body| body.id()).collect();
    let unplaced = |mut desc: JointDesc| {
        desc.frames = JointFrames::World(Pose::identity());
        desc
    };
    let expected: Vec<_> = joints(&bodies).unwrap().into_iter().take(16).map(unplaced).collect();
    assert_eq!(world.joints().map(|joint| unplaced(joint.desc())).collect::<Vec<_>>(), expected);
    assert!((world.articulation(bodies[2]).unwrap().positions()[0] - 7.0).abs() < 0.3);
    assert!((world.joints().last().unwrap().progress().unwrap() - 0.375).abs() < 0.01);
}

#[test]
fn the_version_1_save_and_replay_of_joints_open_whole() {
    for file in now_and_later("joints.h3s") {
        assert_holds_the_joints(&Save::from_bytes(file).unwrap().load_with(&whole()).unwrap().world);
    }
    for file in now_and_later("joints.h3r") {
        let replay = Replay::from_bytes(file).unwrap();
        let mut player = Player::<World>::new(&replay, &whole()).unwrap();
        while let Some(played) = player.advance().unwrap() {
            assert_eq!(played.skipped, []);
        }
        assert_holds_the_joints(player.world());
    }
}
