//! The committed save and replay of characters, vehicles and ragdolls, with every command of each.

use crate::fixtures::{now_and_later, path};
use crate::*;
use heft3d::materials::{Family, MaterialDesc};
use heft3d::math::rotation_about;
use heft3d::ragdoll::{Bone, BoneJoint, Control};
use heft3d::replay::Player;
use heft3d::vehicle::{Controls, Differential, Power, Stance, WheelCast, WheelControls, WheelDesc};
use heft3d::{CharacterDesc, Error, Material, Pose, RagdollDesc, Spring, Vector, VehicleDesc};

const STEPS: u64 = 20;

fn walker() -> CharacterDesc {
    CharacterDesc::cuboid(1.5, 0.5).mass(60.0).step_height(0.25).filter(3, 7).user_data(9).named("walker")
}

/// One of each power, stance, probe and differential.
fn vehicles() -> [VehicleDesc; 3] {
    let wheel = |x: f64, z: f64| WheelDesc::new([x, -0.25, z]).spring(Spring::stiffness(3e4, 3e3)).caster(0.125);
    let rubber = Material::new(MaterialDesc::new("gum", Family::Rubber)).unwrap();
    let car = VehicleDesc::car(2.5, 1.5, 0.25).abs(true).downforce(2.0).centre_differential(Differential::Locked);
    let tank = VehicleDesc::default().pair(wheel(1.0, 1.0)).pair(wheel(1.0, -1.0)).wheel_cast(WheelCast::Sphere);
    let cycle =
        VehicleDesc::default().wheel(wheel(0.0, 1.0).steer(0.5)).wheel(wheel(0.0, -1.0)).wheel_cast(WheelCast::Ray);
    [
        car.each_axle(|axle| axle.anti_roll(5e3).differential(Differential::limited_slip(2.0, 30.0)))
            .tyre_material(&rubber),
        tank.power(Power::motor(900.0, 8.0)).stance(Stance::tracks(1.0, 1e4)).traction_control(true),
        cycle.stance(Stance::balanced(0.5, 3e3)).tilt_limit(1.0).mask(5),
    ]
}

/// One joint of each kind, and a bone that rides along.
fn arm() -> RagdollDesc {
    let bone = |name: &str, index: u32| Bone::new(name, index.checked_sub(1), Vector::x() * 0.5 * f64::from(index));
    let (along, axis, range) = (Vector::x(), Vector::z(), [-0.5, 1.0]);
    RagdollDesc::new([
        bone("base", 0).capsule([0.0; 3], [0.25, 0.0, 0.0], 0.125),
        bone("cone", 1).torque(200.0),
        bone("hinge", 2).joint(BoneJoint::Hinge { axis, range }),
        bone("ball", 3).joint(BoneJoint::Ball { along, axis, bend: range, lean: range, twist: range }),
        bone("tip", 4).joint(None),
    ])
    .mass(8.0)
}

/// The arm at a place, with its hinge bent.
fn posed(at: [f64; 3], bend: f64) -> Vec<Pose> {
    let elbow = Pose::translation(1.0, 0.0, 0.0);
    let turn = elbow * rotation_about(Vector::z(), bend) * elbow.inverse();
    let bent = |(index, bone): (usize, &Bone)| if index < 2 { bone.rest } else { turn * bone.rest };
    arm().bones.iter().enumerate().map(|bone| Pose::from(Vector::from(at)) * bent(bone)).collect()
}

fn steer_characters(world: &mut World) -> Result<(), Error> {
    let all: Vec<_> = world.characters().map(|character| character.id()).collect();
    match world.steps() {
        0 => {
            world.add_character(walker())?;
            world.add_character(CharacterDesc::default().at([5.0, 0.0, 0.0]))?;
            world.add_character(CharacterDesc::default().at([10.0, 0.0, 0.0]))?;
        }
        1 => world.character_mut(all[0])?.walk([6.0, 0.0, 0.0])?,
        2 => world.character_mut(all[0])?.move_by([0.0, 0.0, 0.5])?,
        3 => world.character_mut(all[0])?.stop()?,
        4 => world.character_mut(all[0])?.crouch()?,
        5 => world.character_mut(all[1])?.crouch()?,
        6 => _ = world.character_mut(all[1])?.stand()?,
        7 => world.character_mut(all[0])?.edit_physique(|physique| physique.strength = 250.0)?,
        8 => world.remove_character(all[2])?,
        9 => world.character_mut(all[1])?.set_position([5.0, 10.0, 0.0])?,
        10 => world.character_mut(all[1])?.launch([0.0, 0.0, 3.0])?,
        19 => world.character_mut(all[0])?.jump(4.0)?,
        _ => {}
    }
    Ok(())
}

fn drive_vehicles(world: &mut World) -> Result<(), Error> {
    let all: Vec<_> = world.vehicles().map(|vehicle| vehicle.id()).collect();
    match world.steps() {
        0 => {
            let [car, tank, cycle] = vehicles();
            for (x, desc) in [(0.0, tank.clone()), (5.0, tank), (10.0, cycle), (15.0, car)] {
                let chassis = BodyDesc::dynamic().at([x, 0.5, 20.0]).mass(1000.0);
                let chassis = world.add_body(chassis.collider(Shape::cuboid([1.5, 0.25, 3.0])))?;
                world.add_vehicle(chassis, desc)?;
            }
        }
        1 => world.vehicle_mut(all[0])?.edit(|desc| desc.clone_from(&vehicles()[0]))?,
        2 => world.vehicle_mut(all[0])?.set_controls(pedals())?,
        3 => world.vehicle_mut(all[2])?.set_wheel_controls(1, by_hand())?,
        4 => world.vehicle_mut(all[1])?.respawn(Pose::translation(5.0, 0.5, 40.0))?,
        5 => world.remove_vehicle(all[3])?,
        _ => {}
    }
    Ok(())
}

fn pedals() -> Controls {
    Controls::default().throttle(1.0).steer(0.25).brake(0.015625).hand_brake(0.03125).clutch(0.125).gear(2)
}

fn by_hand() -> WheelControls {
    WheelControls::default().steer(0.125).torque(300.0).brake(10.0)
}

fn pose_ragdolls(world: &mut World) -> Result<(), Error> {
    let all: Vec<_> = world.ragdolls().map(|ragdoll| ragdoll.id()).collect();
    let at = |x: f64, bend: f64| posed([x, 9.0, -20.0], bend);
    match world.steps() {
        0 => {
            (0..7).try_for_each(|index| world.add_ragdoll(arm().at([5.0 * f64::from(index), 9.0, -20.0])).map(drop))?
        }
        1 => world.ragdoll_mut(all[0])?.take_over(&at(1.0, 0.0), &at(0.0, 0.0), 0.5)?,
        2 => world.ragdoll_mut(all[1])?.tense(0.5, 10.0)?,
        3 => world.ragdoll_mut(all[2])?.drive(&at(10.0, 0.5), 2.0)?,
        4 => world.ragdoll_mut(all[3])?.carry(&at(15.0, 0.25), 4.0)?,
        5 => all[4..]
            .iter()
            .zip([20.0, 25.0])
            .try_for_each(|(&id, x)| Ok::<_, Error>(world.ragdoll_mut(id)?.move_to(&at(x, 0.75))?))?,
        6 => world.remove_ragdoll(all[6])?,
        8 => world.ragdoll_mut(all[5])?.go_limp()?,
        _ => {}
    }
    Ok(())
}

/// A released version's files are never written again: a new version gets a new folder.
#[test]
#[ignore = "it writes the fixtures"]
fn write_the_fixtures() -> Result<(), Error> {
    let mut world = on_a_floor();
    let mut recorder = Recorder::start(&mut world, Vec::new(), &SaveOptions::default()).unwrap();
    while world.steps() < STEPS {
        [steer_characters, drive_vehicles, pose_ragdolls].iter().try_for_each(|script| script(&mut world))?;
        world.step();
        recorder.record(&mut world).unwrap();
    }
    std::fs::write(path("riders.h3r"), recorder.finish(&mut world).unwrap()).unwrap();
    Save::of(&world).unwrap().write(path("riders.h3s")).unwrap();
    Ok(())
}

fn assert_holds_the_characters(world: &World) {
    let [first, second] = world.characters().collect::<Vec<_>>()[..] else { panic!("there must be two characters") };
    assert_eq!(first.physique(), walker().strength(250.0).physique);
    assert_eq!(world.body(first.body()).unwrap().name(), Some("walker"));
    assert!(first.is_crouching() && !second.is_crouching() && !first.is_grounded());
    // Two steps at 6 m/s, one displacement, and the first step of a jump.
    assert!((first.position() - Vector::new(0.2, 4.0 / 60.0, 0.5)).norm() < 0.005, "{}", first.position());
    assert!((second.position().z - 0.5).abs() < 1e-6 && second.position().y > 9.5);
}

fn assert_holds_the_vehicles(world: &World) {
    let [car, tank, cycle] = world.vehicles().collect::<Vec<_>>()[..] else { panic!("there must be three vehicles") };
    assert_eq!([car, tank, cycle].map(|vehicle| vehicle.desc().clone()), vehicles());
    assert_eq!((car.controls(), car.gear(), cycle.wheel(1).unwrap().controls()), (pedals(), 2, by_hand()));
    assert!(car.is_grounded() && car.rpm() > 1000.0 && cycle.wheel(1).unwrap().spin() > 0.1);
    assert!((tank.chassis().position().z - 40.0).abs() < 0.1);
}

fn assert_holds_the_ragdolls(world: &World) {
    use Control::*;
    let all: Vec<_> = world.ragdolls().collect();
    assert_eq!(all.iter().map(|it| it.control()).collect::<Vec<_>>(), [Limp, Tensed, Driven, Carried, Kinematic, Limp]);
    let hinge = |index: usize| world.joint(all[index].joint(2).unwrap()).unwrap().coordinate();
    for (index, bend) in [(1, 0.0), (2, 0.5), (3, 0.25), (4, 0.75)] {
        assert!((hinge(index) - bend).abs() < 0.05, "ragdoll {index} has {}", hinge(index));
    }
    let limbs = || all[0].bodies().map(|body| world.body(body).unwrap());
    assert!((limbs().map(|limb| limb.mass()).sum::<f64>() - 8.0).abs() < 1e-4 && all[0].bone("tip") == Some(4));
    assert!(limbs().count() == 4 && limbs().all(|limb| (limb.linear_velocity().x - 2.0).abs() < 0.01));
}

fn assert_holds_the_riders(world: &World) {
    assert_eq!(world.steps(), STEPS);
    assert_holds_the_characters(world);
    assert_holds_the_vehicles(world);
    assert_holds_the_ragdolls(world);
}

#[test]
fn the_version_1_save_and_replay_of_riders_open_whole() {
    for file in now_and_later("riders.h3s") {
        assert_holds_the_riders(&Save::from_bytes(file).unwrap().load_with(&whole()).unwrap().world);
    }
    for file in now_and_later("riders.h3r") {
        let replay = Replay::from_bytes(file).unwrap();
        let mut player = Player::<World>::new(&replay, &whole()).unwrap();
        while let Some(played) = player.advance().unwrap() {
            assert_eq!(played.skipped, []);
        }
        assert_holds_the_riders(player.world());
    }
}
