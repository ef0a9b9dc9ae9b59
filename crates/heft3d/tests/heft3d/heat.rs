//! What heat does to the rest of the world, and that to it.

use heft3d::catalogue::{COTTON, GRANITE, LAVA, PINE, ROPE, STEEL, STRAW};
use heft3d::liquid::Region;
use heft3d::replay::internal::same_bits;
use heft3d::soft::{Anchor, Cord};
use heft3d::thermal::{self, HeatSettings, SourceDesc};
use heft3d::water::{ConduitDesc, End, Liquid, Passage, Sea};
use heft3d::*;

fn world() -> World {
    let mut world = World::default();
    world.set_heat_settings(HeatSettings::default().speed(10.0)).unwrap();
    world.add_body(BodyDesc::fixed().collider(Shape::plane())).unwrap();
    world
}

fn of(material: &Material, shape: Shape) -> ColliderDesc {
    ColliderDesc::new(shape).material(material)
}

fn run(world: &mut World, steps: u32) -> Vec<Event> {
    (0..steps).fold(Vec::new(), |mut events, _| {
        world.step();
        events.extend_from_slice(world.events());
        events
    })
}

#[test]
fn a_world_that_was_never_warmed_has_no_heat_in_its_digest() {
    let mut world = World::default();
    let block = world.add_body(BodyDesc::dynamic().collider(of(&PINE, Shape::cube(1.0)))).unwrap();
    run(&mut world, 10);
    assert_eq!(world.heat(block).unwrap().temperature, world.rigid().air().temperature);
    world.subsystem_digests(&mut |name, _| assert_ne!(name, "thermal"));
}

#[test]
fn a_body_loses_mass_where_it_burns_and_the_joint_there_gives_way() {
    let mut world = world();
    let ends = [(&*STRAW, -0.5), (&*STRAW, 0.5)].map(|(material, x)| of(material, Shape::cube(0.2)).at([x, 0.0, 0.0]));
    let body =
        world.add_body(ends.into_iter().fold(BodyDesc::dynamic().at([0.0, 2.0, 0.0]), BodyDesc::collider)).unwrap();
    let [burnt, whole] = [-0.5, 0.5].map(|x| world.add_joint(JointDesc::weld(body, None, [x, 2.1, 0.0])).unwrap());
    let (mass, inertia) = (world.body(body).unwrap().mass(), world.body(body).unwrap().inertia().trace());
    world.heat_mut(body).unwrap().ignite_at([-0.5, 1.9, 0.0]).unwrap();
    let events = run(&mut world, 600);
    let (after, lost) = (world.body(body).unwrap(), world.heat(body).unwrap().mass_lost);
    assert!(lost > 0.35 * mass && (after.mass() + lost - mass).abs() < 0.01 * mass, "{lost} {}", after.mass());
    assert!(after.centre_of_mass().x > 0.25 && after.inertia().trace() < 0.5 * inertia);
    assert!(world.joint(burnt).is_err() && world.joint(whole).is_ok());
    assert!(events.iter().any(|it| matches!(it, Event::Rigid(it) if matches!(it.kind, rigid::EventKind::JointBroke { joint, .. } if joint == burnt))));
}

#[test]
fn a_torch_burns_through_a_rope_and_its_load_falls() {
    for (material, falls) in [(&*ROPE, true), (&*STEEL, false)] {
        let mut world = world();
        let line = SoftShape::line([0.0, 3.0, 0.0], [0.0, 1.5, 0.0], 15).unwrap();
        let rope =
            world.add_soft(SoftDesc::new(line).made_of(Cord::default().density(0.02)).radius(0.004).pin([0])).unwrap();
        let load =
            world.add_body(BodyDesc::dynamic().at([0.0, 1.4, 0.0]).mass(2.0).collider(Shape::cube(0.2))).unwrap();
        world.add_attachment(AttachmentDesc::new(rope, 15, Anchor::Body(load.into()))).unwrap();
        world.heat_mut(rope).unwrap().make_of(material).unwrap();
        world.add_source(SourceDesc::torch().at([0.0, 2.0, 0.0])).unwrap();
        let has_landed = (0..1200).any(|_| {
            world.step();
            world.body(load).unwrap().position().y < 0.2
        });
        assert_eq!(has_landed, falls, "{material:?}: {:?}", world.heat(rope));
        for _ in (0..600).filter(|_| falls) {
            world.step();
            assert!(world.body(load).unwrap().position().y < 0.2, "the pieces of the rope have tossed it");
        }
    }
}

fn banner(world: &mut World) -> SoftId {
    let sheet = SoftDesc::new(SoftShape::sheet([1.0, 1.0], [8, 8]).unwrap()).at([0.0, 1.5, 0.0]);
    let upright = sheet.rotated(math::rotation_about(Vector::x(), std::f64::consts::FRAC_PI_2));
    let banner = world.add_soft(upright.pin_where(|at| at.z < -0.49)).unwrap();
    world.heat_mut(banner).unwrap().make_of(&COTTON).unwrap();
    banner
}

#[test]
fn a_banner_burns_away_from_its_hem_and_keeps_its_vertices() {
    let mut world = world();
    let banner = banner(&mut world);
    world.heat_mut(banner).unwrap().ignite_at([0.0, 1.0, 0.0]).unwrap();
    let events = run(&mut world, 900);
    let kinds: Vec<_> =
        events.iter().filter_map(|it| if let Event::Thermal(it) = it { Some(it.kind) } else { None }).collect();
    let left = world.soft(banner).unwrap();
    assert!(left.shape().triangles().len() < 32 && left.positions().len() == 81, "{:?} {kinds:?}", left.shape());
    assert_eq!(kinds[0], thermal::EventKind::Ignited);
}

#[test]
fn a_burning_banner_is_saved_rewound_and_replayed() {
    let play = |world: &mut World| {
        if world.steps() == 0 {
            world.set_heat_settings(HeatSettings::default().speed(30.0).interval(0.0)).unwrap();
            let banner = banner(world);
            world.heat_mut(banner).unwrap().ignite().unwrap();
            world.soft_mut(banner).unwrap().cut([40]).unwrap();
        }
        world.step();
        assert!(world.steps() < 70 || world.softs().all(|it| it.shape().triangles().len() < 100));
    };
    same_bits(Default::default(), [70, 9], [play, |world| world.step()], |world, step| {
        world.set_executor(Executor::new(1 + step % 2).unwrap())
    });
}

#[test]
fn spray_and_particles_put_a_fire_out() {
    let burns_on = |pour: fn(&mut World)| {
        let mut world = world();
        world.set_heat_settings(HeatSettings::default()).unwrap();
        let bale = world
            .add_body(BodyDesc::fixed().collider(of(&STRAW, Shape::cuboid([0.3, 0.05, 0.3])).at([0.0, 0.025, 0.0])))
            .unwrap();
        world.heat_mut(bale).unwrap().ignite_at([0.0, 0.05, 0.0]).unwrap();
        pour(&mut world);
        run(&mut world, 180);
        world.heat(bale).unwrap().is_burning
    };
    assert!(burns_on(|_| {}));
    assert!(!burns_on(|world| {
        let bucket = LiquidDesc::new(Liquid::default(), 0.04).fill(Region::between([-0.2, 0.2, -0.2], [0.2, 0.4, 0.2]));
        world.add_liquid(bucket).unwrap();
    }));
    assert!(!burns_on(|world| _ = world
        .add_conduit(
            ConduitDesc::new(End::Outside, End::spout([0.0, 0.5, 0.0], [0.0, -1.0, 0.0]), Passage::Pump(2e-3))
                .radius(0.02)
        )
        .unwrap()));
}

#[test]
fn lava_lights_the_wood_that_falls_in_and_a_tepid_sea_wakes_nothing() {
    for (liquid, burns) in [(Liquid::of(&LAVA).unwrap(), true), (Liquid::default(), false)] {
        let mut world = World::default();
        world.add_water(WaterDesc::new(Sea::open()).liquid(liquid)).unwrap();
        let log = world
            .add_body(BodyDesc::dynamic().at([0.0, 0.3, 0.0]).collider(of(&PINE, Shape::cuboid([1.0, 0.2, 0.4]))))
            .unwrap();
        run(&mut world, 600);
        assert_eq!((world.heat(log).unwrap().is_burning, world.heat_awake().len()), (burns, usize::from(burns)));
    }
}

#[test]
fn heat_goes_with_its_collider_and_waits_while_its_body_is_disabled() {
    let mut world = world();
    let stone =
        world.add_body(BodyDesc::dynamic().at([0.0, 0.1, 0.0]).collider(of(&GRANITE, Shape::cube(0.2)))).unwrap();
    world.heat_mut(stone).unwrap().set_temperature(900.0).unwrap();
    world.body_mut(stone).unwrap().set_enabled(false).unwrap();
    run(&mut world, 60);
    assert_eq!((world.heat(stone).unwrap().hottest, world.heat_flux_at([0.3, 0.1, 0.0]).unwrap()), (900.0, 0.0));
    world.body_mut(stone).unwrap().set_enabled(true).unwrap();
    run(&mut world, 60);
    assert!(world.heat(stone).unwrap().hottest < 900.0 && world.heat_flux_at([0.3, 0.1, 0.0]).unwrap() > 3e3);
    world.remove_body(stone).unwrap();
    assert!(world.heat(stone).is_err() && world.surface_patches().is_empty());
    run(&mut world, 6);
    assert_eq!(world.heat_held(), thermal::Heat::default());
}

#[test]
fn a_fire_that_has_stopped_spreading_allocates_nothing() {
    let mut world = world();
    for x in [0.0, 0.6] {
        world.add_body(BodyDesc::dynamic().at([x, 0.25, 0.0]).collider(of(&GRANITE, Shape::cube(0.5)))).unwrap();
    }
    let post = world
        .add_body(BodyDesc::fixed().at([0.3, 0.5, 0.0]).collider(of(&PINE, Shape::cuboid([0.06, 1.0, 0.06]))))
        .unwrap();
    world.heat_mut(post).unwrap().ignite().unwrap();
    run(&mut world, 600);
    assert_eq!(allocation_counter::measure(|| (0..120).for_each(|_| world.step())).count_total, 0);
    assert!(world.heat(post).unwrap().is_burning);
}

#[test]
fn a_body_weighs_what_is_left_of_it_at_any_speed_of_heat() {
    for speed in [10.0, 100.0, 1000.0] {
        let mut world = world();
        world.set_heat_settings(HeatSettings::default().speed(speed)).unwrap();
        let sheaves = [-0.2, 0.2].map(|x| geometry::Part::new(Shape::cuboid([0.3, 0.3, 0.01])).at([x, 0.0, 0.0]));
        let mat = of(&STRAW, Shape::compound(sheaves).unwrap());
        let body = world.add_body(BodyDesc::dynamic().at([0.0, 0.15, 0.0]).collider(mat)).unwrap();
        let mass = world.body(body).unwrap().mass();
        world.heat_mut(body).unwrap().ignite().unwrap();
        run(&mut world, 60);
        let left = mass - world.heat(body).unwrap().mass_lost;
        assert!(left < 0.5 * mass && (world.body(body).unwrap().mass() / left - 1.0).abs() < 0.011, "{speed}");
    }
}

#[test]
fn lava_lights_a_fixed_post_and_a_cloth_and_leaves_what_is_over_it_asleep() {
    let mut world = world();
    world.add_water(WaterDesc::new(Sea::open()).liquid(Liquid::of(&LAVA).unwrap()).at([0.0, 0.3, 0.0])).unwrap();
    let [post, lintel] = [[0.0, 1.0, 0.0], [100.0, 2.0, 0.0]].map(|at| {
        world.add_body(BodyDesc::fixed().at(at).collider(of(&PINE, Shape::cuboid([0.1, 2.0, 0.1])))).unwrap()
    });
    let cloth =
        world.add_soft(SoftDesc::new(SoftShape::sheet([1.0; 2], [4; 2]).unwrap()).at([50.0, 0.4, 0.0])).unwrap();
    world.heat_mut(cloth).unwrap().make_of(&COTTON).unwrap();
    run(&mut world, 600);
    assert!(world.heat(post).unwrap().is_burning && world.heat(cloth).unwrap().fuel_left < 0.5);
    let lintel = world.body(lintel).unwrap().colliders().next().unwrap().id();
    assert!(world.heat_awake().all(|it| it != thermal::Target::Part(lintel.into(), 0)));
}

#[test]
fn a_hot_block_gives_water_heat_in_proportion_to_its_wet_area() {
    let each = [0.25, 0.45, 0.55, 0.75, 1.5].map(|level: f64| {
        let mut world = world();
        world.add_water(WaterDesc::new(Sea::open()).at([0.0, 1.0 + level, 0.0])).unwrap();
        let block =
            world.add_body(BodyDesc::fixed().at([0.0, 1.5, 0.0]).collider(of(&STEEL, Shape::cube(1.0)))).unwrap();
        world.heat_mut(block).unwrap().hold_temperature(600.0).unwrap();
        run(&mut world, 600);
        world.heat_budget().liquids.joules() / if level > 1.0 { 6.0 } else { 1.0 + 4.0 * level }
    });
    assert!(each.iter().all(|it| (it / each[4] - 1.0).abs() < 0.1), "{each:?}");
}

#[test]
fn a_world_whose_air_is_hotter_than_a_part_can_be_is_saved_and_loaded() {
    let mut world = world();
    world.set_air(coupling::Air::dry(6000.0, 1e5)).unwrap();
    let block = world.add_body(BodyDesc::fixed().collider(of(&STEEL, Shape::cube(0.1)))).unwrap();
    world.heat_mut(block).unwrap().add_water(0.1).unwrap();
    assert!(replay::Save::of(&world).unwrap().load::<World>().unwrap().report.exact);
}

#[test]
fn a_block_cools_on_a_mesh_as_it_does_on_a_plane() {
    let corners = [[-5.0, 0.0, -5.0], [-5.0, 0.0, 5.0], [5.0, 0.0, 5.0], [5.0, 0.0, -5.0]];
    let [plane, mesh] = [Shape::plane(), Shape::mesh(&corners, &[[0, 1, 2], [0, 2, 3]]).unwrap()].map(|floor| {
        let mut world = World::default();
        world.set_heat_settings(HeatSettings::default().speed(10.0)).unwrap();
        world.add_body(BodyDesc::fixed().collider(of(&STEEL, floor))).unwrap();
        let block = BodyDesc::dynamic().at([0.3, 0.05, 0.0]).collider(of(&STEEL, Shape::cube(0.1)));
        let block = world.add_body(block).unwrap();
        run(&mut world, 60);
        world.heat_mut(block).unwrap().set_temperature(600.0).unwrap();
        run(&mut world, 360);
        600.0 - world.heat(block).unwrap().temperature
    });
    assert!((mesh / plane - 1.0).abs() < 0.02, "{mesh} {plane}");
}
