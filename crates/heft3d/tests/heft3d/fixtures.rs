//! The committed files of each format version, which every later release must open whole.
//!
//! These tests ask what the files hold, and not what digest they step on to, so the solver is free to improve.

use crate::*;
use heft3d::coupling::{BodyProxy, Medium, Partner, Substep};
use heft3d::geometry::{HeightField, Part, ShapeView};
use heft3d::materials::{Family, MaterialDesc, Property};
use heft3d::math::pose;
use heft3d::replay::internal::with_revision;
use heft3d::replay::{Asset, Player};
use heft3d::rigid::{BodyState, JointFrames, JointKind, JointRef, Limits, Row, Spline};
use heft3d::{BodyKind, ColliderDesc, JointDesc, Material, Ray, Rotation, Settings, SoftShape, Vector};
use std::path::PathBuf;

pub fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../fixtures/v1", name].iter().collect()
}

pub fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap()
}

/// Its first triangle has no area, so the others keep the numbers 1 and 2.
fn ground() -> Shape {
    let corners = [[-20.0, 0.0, -20.0], [20.0, 0.0, -20.0], [20.0, 0.0, 20.0], [-20.0, 0.0, 20.0]];
    Shape::mesh(&corners, &[[0, 0, 1], [0, 2, 1], [0, 3, 2]]).unwrap()
}

/// Every kind of body and joint, and the simple shapes.
fn everything() -> World {
    let mut world = World::new(Settings::default().gravity([0.0, -10.0, 0.0]).substeps(3)).unwrap();
    let mut add = |name: &str, body: BodyDesc| world.add_body(body.named(name)).unwrap();
    add(
        "ground",
        BodyDesc::fixed().collider(ground()).collider(ColliderDesc::new(Shape::plane()).at([0.0, -5.0, 0.0])),
    );
    let wood = ColliderDesc::new(Shape::cuboid([1.0, 0.5, 2.0]))
        .density(600.0)
        .friction(0.7)
        .filter(3, 7)
        .report_contacts(true);
    add("crate", BodyDesc::dynamic().at([4.0, 0.25, 0.0]).collider(wood));
    let rock = Shape::hull(&[[0.0, 0.0, 0.0], [0.5, 0.0, 0.0], [0.0, 0.5, 0.0], [0.0, 0.0, 0.5]]).unwrap();
    add("rock", BodyDesc::dynamic().at([4.0, 0.5, 0.0]).mass(7.0).collider(rock));
    add("alarm", BodyDesc::fixed().at([4.0, 0.0, 0.0]).collider(ColliderDesc::new(Shape::sphere(0.3)).sensor(true)));
    add(
        "lift",
        BodyDesc::kinematic().at([-4.0, 0.5, 0.0]).linear_velocity([0.0, 0.25, 0.0]).collider(Shape::cube(1.0)),
    );
    add("rider", ball(0.25, [-4.0, 1.25, 0.0]).can_sleep(false));
    let wheel = BodyDesc::dynamic().at([0.0, 3.0, 0.0]).angular_velocity([0.0, 0.0, 12.0]);
    let wheel = add("wheel", wheel.mass_properties(Shape::sphere(0.5).mass_properties(100.0)));
    let limb = |x: f64| {
        BodyDesc::dynamic().at([x, 3.0, 6.0]).collider(ColliderDesc::new(Shape::capsule(0.6, 0.1)).restitution(0.25))
    };
    let [a, b, c] = [0.0, 1.0, 2.0].map(|x| add("limb", limb(x)));
    let sled = add("sled", cube(0.5, [0.0, 1.0, -6.0]));
    add("doomed", ball(0.1, [9.0, 0.1, 9.0]));
    for joint in [
        JointDesc::hinge(None, wheel, [0.0, 3.0, 0.0], [0.0, 0.0, 1.0]),
        JointDesc::cone(None, a, [0.0, 3.5, 6.0], [0.0, 1.0, 0.0], 0.75).limits(-0.25, 0.5),
        JointDesc::slider(a, b, [0.5, 3.0, 6.0], [1.0, 0.0, 0.0]).limits(0.0, 0.125),
        JointDesc::distance(b, c, [1.0, 3.0, 6.0], [2.0, 3.0, 6.0]),
        JointDesc::weld(named(&world, "crate"), named(&world, "rock"), [4.0, 0.5, 0.0]),
        JointDesc::rows(None, sled),
    ] {
        world.add_joint(joint).unwrap();
    }
    world
}

struct Breeze(BodyId);

impl Partner for Breeze {
    fn bodies(&self, keys: &mut Vec<u64>) {
        keys.push(self.0.to_bits());
    }

    fn exchange(&mut self, _: Substep, proxies: &mut [BodyProxy]) {
        proxies[0].apply_impulse_at([2.0, 0.0, 0.0], proxies[0].centre).unwrap();
    }
}

/// Sends the commands that make, remove and push.
fn script(world: &mut World) -> Result<(), heft3d::Error> {
    let (sled, far) = (named(world, "sled"), |y: f64| pose([0.0, y, 50.0], Rotation::identity()));
    match world.steps() {
        0 => {
            let hold = Row::linear([0.0, 1.0, -6.0], Vector::y()).spring(5e4, 2e3).force(0.0, 1e6);
            world.set_rows(
                world.joints().last().unwrap().id(),
                &[hold, Row::angular(Vector::y()).speed(1.0).grip(0.5)],
            )?;
            world
                .body_mut(sled)?
                .set_medium(Medium::default().added_mass(4.0, 0.5).drag(8.0, 1.0).flow([0.0, 0.0, 1.0]))?;
        }
        10 => drop(world.add_body(ball(0.5, [0.0, 0.0, 50.0]).mass(2.0).named("probe"))?),
        11 => world.body_mut(named(world, "probe"))?.set_pose(far(100.0))?,
        12 => world.body_mut(named(world, "probe"))?.set_linear_velocity([1.0, 0.0, 0.0])?,
        13 => world.body_mut(named(world, "probe"))?.apply_impulse_at([2.0, 0.0, 0.0], [0.0, 100.0, 50.0])?,
        14 => world.body_mut(named(world, "probe"))?.apply_force([120.0, 0.0, 0.0])?,
        15 => return world.step_with(&mut Breeze(named(world, "probe"))),
        20 => {
            world.body_mut(named(world, "probe"))?.set_state(BodyState::new(far(200.0), [0.0; 3], [0.0; 3], false))?
        }
        21 => drop(world.body_mut(sled)?.add_collider(Shape::sphere(0.125))?),
        22 => world.remove_collider(world.body(sled)?.colliders().last().unwrap().id())?,
        23 => drop(world.add_joint(JointDesc::new(
            None,
            named(world, "probe"),
            JointKind::Weld,
            JointFrames::Local([far(200.0); 2]),
        ))?),
        24 => drop(
            world.add_joint(JointDesc::distance(None, sled, [0.0, 5.0, -6.0], [0.0, 1.0, -6.0]).limits(0.0, 9.0))?,
        ),
        25 => drop(world.add_joint(JointDesc::ball(None, named(world, "wheel"), [0.0, 3.0, 0.0]))?),
        26 => world
            .joints()
            .skip(6)
            .map(|joint| joint.id())
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|joint| world.remove_joint(joint))?,
        30 => world.set_settings(world.settings().bounce_threshold(0.5))?,
        40 => world.remove_body(named(world, "probe"))?,
        _ => {}
    }
    world.step();
    Ok(())
}

/// A released version's files are never written again: a new version gets a new folder.
#[test]
#[ignore = "it writes the fixtures"]
fn write_the_fixtures() {
    let (mut world, options) = (everything(), SaveOptions::default().note("level", "workshop").keyframe_interval(45));
    let mut recorder = Recorder::start(&mut world, Vec::new(), &options).unwrap();
    while world.steps() < 60 {
        script(&mut world).unwrap();
        recorder.record(&mut world).unwrap();
    }
    let doomed = named(&world, "doomed");
    world.body_mut(doomed).unwrap().wake().unwrap();
    world.remove_body(doomed).unwrap();
    world.body_mut(named(&world, "rider")).unwrap().apply_force([0.0, 1e4, 0.0]).unwrap();
    std::fs::create_dir_all(path("")).unwrap();
    std::fs::write(path("rigid.h3r"), recorder.finish(&mut world).unwrap()).unwrap();
    Save::with(&world, &options).unwrap().write(path("rigid.h3s")).unwrap();
    Save::with(&world, &options.name_asset("levels/ground", &ground()))
        .unwrap()
        .write(path("named-asset.h3s"))
        .unwrap();
}

#[track_caller]
fn assert_near(measured: f64, expected: f64, tolerance: f64) {
    assert!((measured - expected).abs() <= tolerance, "{measured} is not within {tolerance} of {expected}");
}

fn assert_holds_everything(mut world: World) {
    assert_eq!(
        (world.steps(), world.settings()),
        (60, Settings::default().gravity([0.0, -10.0, 0.0]).substeps(3).bounce_threshold(0.5))
    );
    let names: Vec<_> = world.bodies().map(|body| body.name().unwrap()).collect();
    assert_eq!(names, ["ground", "crate", "rock", "alarm", "lift", "rider", "wheel", "limb", "limb", "limb", "sled"]);
    let [chest, rock, lift, rider, wheel] =
        ["crate", "rock", "lift", "rider", "wheel"].map(|name| world.body(named(&world, name)).unwrap());
    assert!(chest.is_asleep() && rock.is_asleep() && !rider.is_asleep() && lift.kind() == BodyKind::Kinematic);
    assert_eq!((chest.mass(), rock.mass(), lift.linear_velocity().y), (600.0, 7.0, 0.25));
    assert_near(lift.position().y, 0.75, 1e-6);
    assert_near(wheel.inertia()[(2, 2)], 0.1 * wheel.mass(), 1e-5);
    let wood = ColliderDesc::new(Shape::cuboid([1.0, 0.5, 2.0]))
        .density(600.0)
        .friction(0.7)
        .filter(3, 7)
        .report_contacts(true);
    assert_eq!(chest.colliders().next().unwrap().desc(), &wood);
    assert!(
        matches!(rock.colliders().next().unwrap().desc().shape.view(), ShapeView::Hull(hull) if hull.vertices().len() == 4)
    );
    assert_eq!(world.cast_ray(Ray::new([-9.0, 1.0, 9.0], [0.0, -1.0, 0.0])).unwrap().unwrap().part, Some(2));

    let joints: Vec<_> = world.joints().collect();
    let limits =
        |joint: &JointRef<'_>| (joint.kind().clone(), joint.desc().axes[joint.kind().main_axis() as usize].limits);
    let expected = [
        (JointKind::Hinge, Limits::FREE),
        (JointKind::Ball, Limits::new(-0.25, 0.5)),
        (JointKind::Slider, Limits::new(0.0, 0.125)),
        (JointKind::Distance, Limits::new(1.0, 1.0)),
        (JointKind::Weld, Limits::FREE),
        (JointKind::Rows, Limits::FREE),
    ];
    assert_eq!(joints.iter().map(limits).collect::<Vec<_>>(), expected);
    assert_eq!(joints[1].desc().axes[4].limits, Limits::new(-0.75, 0.75));
    assert_near(joints[0].coordinate(), 12.0, 0.01);
    assert_eq!(joints[5].row_forces().count(), 2);

    // The waiting event, the waiting force, the free ids and the open touches all show in what comes next.
    let (chest, rider, doomed) = (chest.id(), rider.id(), BodyId::from_bits(11 << 32 | 1));
    world.step();
    assert_eq!(kinds(world.events())[0], EventKind::Woke(doomed));
    assert!(
        !kinds(world.events())
            .iter()
            .any(|kind| matches!(kind, EventKind::SensorEntered(_) | EventKind::ContactBegan(..)))
    );
    assert!(world.body(rider).unwrap().linear_velocity().y > 2.0 && world.body(chest).unwrap().is_asleep());
    assert_eq!(world.add_body(BodyDesc::fixed()).unwrap().to_bits(), 11 << 32 | 3);
    world.remove_body(chest).unwrap();
    world.step();
    assert_eq!(
        kinds(world.events())
            .iter()
            .filter(|kind| matches!(kind, EventKind::SensorExited(_) | EventKind::ContactEnded(_)))
            .count(),
        2
    );
}

/// A file as it is, and as a later solver will see it.
pub fn now_and_later(name: &str) -> [Vec<u8>; 2] {
    [bytes(name), with_revision(&bytes(name), 0).unwrap()]
}

#[test]
fn the_version_1_saves_open_whole() {
    let options = whole().resolver(|name| (name == "levels/ground").then(ground));
    for file in ["rigid.h3s", "named-asset.h3s"].into_iter().flat_map(now_and_later) {
        let save = Save::from_bytes(file).unwrap();
        assert_eq!((&*save.summary().notes["level"], save.summary().counts["joints"]), ("workshop", 6));
        assert_holds_everything(save.load_with(&options).unwrap().world);
    }
}

#[test]
fn the_version_1_replay_plays_its_commands() {
    for file in now_and_later("rigid.h3r") {
        let replay = Replay::from_bytes(file).unwrap();
        assert_eq!((replay.steps(), replay.keyframes().collect(), replay.commands()), (0..=60, vec![0, 45, 60], 22));
        let mut player = Player::<World>::new(&replay, &whole()).unwrap();
        while let Some(played) = player.advance().unwrap() {
            assert_eq!(played.skipped, []);
            let probe = || player.world().body(named(player.world(), "probe")).unwrap();
            match player.steps() {
                // 1 m/s is set; then come 2 N s, 120 N for a step and 2 N s in each of three substeps, on 2 kg.
                16 => assert_near(probe().linear_velocity().x, 6.0, 1e-4),
                21 => assert_near(probe().position().y, 200.0, 0.01),
                22 => assert_eq!(player.world().rigid().counts().colliders, 14),
                26 => assert_eq!(player.world().joints().count(), 9),
                _ => {}
            }
        }
        assert_holds_everything(player.into_world());
    }
}

/// A file that only names an asset opens only if the asset still has the fingerprint that the file holds.
#[test]
fn assets_keep_the_fingerprints_of_version_1() {
    let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0]];
    let shapes = [
        Shape::sphere(0.5),
        Shape::cuboid([1.0, 2.0, 3.0]),
        Shape::capsule(2.0, 0.5),
        Shape::tapered_capsule(2.0, 0.5, 0.25),
        Shape::cylinder(2.0, 0.5),
        Shape::cone(2.0, 0.5),
        Shape::plane(),
        Shape::cube(1.0).rounded(0.125).unwrap(),
        Shape::hull(&corners).unwrap(),
        Shape::mesh_with_materials(&corners, &[[0, 1, 2], [0, 2, 3]], &[0, 1]).unwrap(),
        Shape::height_field(HeightField::new([2, 2], [1.0, 2.0], &[0.0, 0.5, 1.0, 0.25]).unwrap()),
        Shape::compound([Part::new(Shape::sphere(0.5)).at([1.0, 0.0, 0.0]), Part::new(Shape::cube(1.0))]).unwrap(),
    ];
    let softs = [
        SoftShape::line(corners[0], corners[1], 4),
        SoftShape::sheet([1.0, 2.0], [2, 2]),
        SoftShape::volume(&corners, &[[0, 1, 2, 3]]),
    ];
    let material = MaterialDesc::new("own", Family::Metal).about("A metal").with(Property::Density, 5000.0);
    let mut all: Vec<_> = shapes.iter().map(Asset::fingerprint).collect();
    all.extend(softs.map(|it| it.unwrap().fingerprint()));
    all.extend([Spline::open(corners), Spline::looped(corners)].map(|it| it.unwrap().fingerprint()));
    all.push(Material::new(material).unwrap().fingerprint());
    let pinned = [
        0x385c_1b35_917f_06c1,
        0xccfe_45cb_edfe_5f13,
        0x2379_f8e6_ca12_341a,
        0x97a0_8659_8a2d_b15a,
        0x1111_988a_a50c_f8f2,
        0x4efb_a9fb_7a71_8cca,
        0x6303_3b0c_a389_c35a,
        0xdbe6_f7fd_dc88_5844,
        0x192e_a61c_6806_7cd1,
        0x6269_fbf0_ef96_9891,
        0x54ce_0738_7d42_9e0b,
        0x2275_d69f_a577_d44f,
        0xe10b_451a_58a0_9f8f,
        0x2144_4286_b1c4_8dc2,
        0xfabd_606c_d498_e745,
        0x8c87_a4ed_be5e_eeaa,
        0x342b_1160_01d6_0563,
        0xc2d8_ece2_d170_7a3a,
    ];
    assert_eq!(all, pinned);
}
