//! Water among rigid bodies.

use heft3d::geometry::{FieldEdit, HeightField};
use heft3d::water::{EventKind, Properties, Sea, Shallow, Vessel, Wave};
use heft3d::*;

fn run(world: &mut World, seconds: u32) {
    (0..60 * seconds).for_each(|_| world.step());
}

fn block(density: f64, at: [f64; 3]) -> BodyDesc {
    BodyDesc::dynamic().at(at).collider(ColliderDesc::new(Shape::cuboid([1.0, 0.4, 1.0])).density(density))
}

fn floor() -> BodyDesc {
    BodyDesc::fixed().collider(Shape::plane())
}

#[test]
fn a_sleeper_wakes_when_its_water_rises_stirs_or_goes() {
    let changes: [fn(&mut World, WaterId); 4] = [
        |world, sea| world.water_mut(sea).unwrap().set_pose(Vector::y() * 0.1).unwrap(),
        |world, sea| world.water_mut(sea).unwrap().set_current([0.5, 0.0]).unwrap(),
        |world, sea| world.water_mut(sea).unwrap().set_waves(vec![Wave::new(0.3, 10.0)]).unwrap(),
        |world, sea| world.remove_water(sea).unwrap(),
    ];
    for change in changes {
        let mut world = World::default();
        let (sea, raft) =
            (world.add_water(Sea::open()).unwrap(), world.add_body(block(500.0, [0.0, 0.3, 0.0])).unwrap());
        run(&mut world, 10);
        let before = world.body(raft).unwrap().position();
        assert!(world.body(raft).unwrap().is_asleep());
        change(&mut world, sea);
        run(&mut world, 1);
        assert!((world.body(raft).unwrap().position() - before).norm() > 0.03);
    }
}

#[test]
fn rising_water_lifts_a_sleeping_crate_and_sets_it_down_again() {
    let mut world = World::default();
    world.add_body(floor()).unwrap();
    let (pond, crate_) =
        (world.add_water(Shallow::new([16; 2], 0.25)).unwrap(), world.add_body(block(500.0, [0.0, 0.2, 0.0])).unwrap());
    run(&mut world, 2);
    let spring = world.add_conduit(ConduitDesc::spring(pond, [1.7, 0.0, 1.7], 0.2).radius(0.4)).unwrap();
    run(&mut world, 40);
    world.set_conduit(spring, ConduitDesc::spring(pond, [0.0; 3], 0.0)).unwrap();
    run(&mut world, 40);
    assert!(
        (world.body(crate_).unwrap().position().y - 8.2 / 16.0).abs() < 0.015,
        "{}",
        world.body(crate_).unwrap().position()
    );
    world.set_conduit(spring, ConduitDesc::drain(pond, [0.0; 3], 0.5).radius(3.0)).unwrap();
    run(&mut world, 25);
    assert!((world.body(crate_).unwrap().position().y - 0.2).abs() < 0.002);
}

#[test]
fn a_pond_and_what_floats_on_it_fall_asleep() {
    let mut world = World::default();
    let (pond, raft) = (
        world.add_water(Shallow::new([32; 2], 0.25).level(1.0)).unwrap(),
        world.add_body(block(400.0, [0.3, 1.3, 0.0])).unwrap(),
    );
    run(&mut world, 120);
    assert!(world.body(raft).unwrap().is_asleep() && world.water(pond).unwrap().awake_tiles() == 0);
    world.remove_body(raft).unwrap();
    assert!((0..8).any(|_| {
        world.step();
        world.events().iter().any(|event| matches!(event, Event::Water(it) if it.kind == EventKind::Left))
    }));
    assert!(world.water(pond).unwrap().awake_tiles() > 0);
}

#[test]
fn a_buoyancy_scale_floats_a_stone_and_a_joint_bears_only_what_water_does_not() {
    let mut world = World::default();
    world.add_water(Sea::open()).unwrap();
    let stone = world.add_body(block(1996.4, [0.0; 3]).buoyancy_scale(4.0)).unwrap();
    let (post, anchor) =
        (world.add_body(BodyDesc::fixed()).unwrap(), world.add_body(block(2998.2, [5.0, -2.0, 0.0])).unwrap());
    let joint = world.add_joint(JointDesc::ball(post, anchor, [5.0, -1.0, 0.0])).unwrap();
    run(&mut world, 5);
    assert!(world.body(stone).unwrap().position().y.abs() < 0.004);
    assert!((world.joint(joint).unwrap().force().norm() / (2000.0 * 0.4 * 9.81) - 1.0).abs() < 0.01);
}

#[test]
fn the_lightest_raft_settles_and_bears_a_load() {
    let mut world = World::default();
    world.add_water(Sea::open()).unwrap();
    let foam = ColliderDesc::new(Shape::cuboid([2.0, 0.02, 2.0])).density(15.0);
    let raft = world.add_body(BodyDesc::dynamic().at([0.0, 0.3, 0.0]).collider(foam)).unwrap();
    run(&mut world, 5);
    assert!(world.body(raft).unwrap().is_asleep() && (world.body(raft).unwrap().position().y - 0.0097).abs() < 2e-4);
    world.add_body(BodyDesc::dynamic().at([0.0, 0.13, 0.0]).mass(20.0).collider(Shape::cube(0.2))).unwrap();
    run(&mut world, 5);
    assert!((world.body(raft).unwrap().position().y - 0.0047).abs() < 5e-4, "{}", world.body(raft).unwrap().position());
}

#[test]
fn a_carried_vessel_weighs_on_its_body_and_sloshes_to_rest() {
    let mut world = World::default();
    let post = world.add_body(BodyDesc::fixed()).unwrap();
    let pail = world
        .add_body(
            BodyDesc::dynamic()
                .mass(0.5)
                .linear_velocity([0.2, 0.0, 0.0])
                .damping(0.5, 0.5)
                .collider(Shape::cylinder(0.3, 0.12)),
        )
        .unwrap();
    let rope = world.add_joint(JointDesc::ball(post, pail, [0.0, 0.6, 0.0])).unwrap();
    let water = world.add_water(Vessel::cylinder(0.3, 0.12).volume(0.006).on(pail)).unwrap();
    run(&mut world, 60);
    assert!(
        world.body(pail).unwrap().is_asleep() && world.water(water).unwrap().volume().unwrap().cubic_metres() == 0.006
    );
    assert!((world.joint(rope).unwrap().force().norm() / (6.489 * 9.81) - 1.0).abs() < 0.01);
    world.remove_body(post).unwrap();
    run(&mut world, 1);
    assert!(world.water(water).unwrap().pose() == world.body(pail).unwrap().pose());
    assert!(world.add_water(Vessel::cylinder(0.3, 0.1).on(post)).is_err());
}

#[test]
fn water_runs_into_a_trench_that_is_dug_in_its_height_field() {
    let (mut world, field) = (World::default(), HeightField::new([17; 2], [0.5; 2], &[0.0; 289]).unwrap());
    let (grid, at) = (Shallow::over(&field, 0.25).level(0.1), [100.0, 3.0, 0.0]);
    let land = world.add_body(BodyDesc::fixed().at(at).collider(Shape::from(field))).unwrap();
    let land = world.body(land).unwrap().colliders().next().unwrap().id();
    let water = world.add_water(WaterDesc::new(grid.properties(Properties::default().ground(land))).at(at)).unwrap();
    run(&mut world, 2);
    world.edit_height_field(land, FieldEdit::heights([7, 7], 3, [-0.4; 9])).unwrap();
    run(&mut world, 20);
    let found = world.water(water).unwrap().sample(at).unwrap();
    assert!((found.surface.y - found.depth - 2.6).abs() < 1e-5 && found.depth > 0.45, "{found:?}");
}

#[test]
fn a_body_floats_alike_far_from_the_origin_and_across_a_shift() {
    let [near, far] = [0.0, 1e6].map(|x| {
        let mut world = World::default();
        world.add_water(WaterDesc::new(Shallow::new([24; 2], 0.25).level(1.0)).at([x, 0.0, 0.0])).unwrap();
        let raft = world.add_body(block(400.0, [x + 0.3, 1.3, 0.0]).linear_velocity([1.0, 0.0, 0.0])).unwrap();
        run(&mut world, 1);
        world.shift_origin([x, 0.0, 0.0]).unwrap();
        run(&mut world, 1);
        world.body(raft).unwrap().position()
    });
    assert!((near - far).norm() < 1e-3, "{near} {far}");
}

#[test]
fn a_body_that_is_lifted_out_while_disabled_fixed_or_kinematic_is_dry_and_then_falls_freely() {
    for (kind, is_enabled) in [(BodyKind::Dynamic, false), (BodyKind::Fixed, true), (BodyKind::Kinematic, true)] {
        let mut world = World::default();
        world.add_water(Sea::open()).unwrap();
        let raft = world.add_body(block(500.0, [0.0; 3])).unwrap();
        world.step();
        let mut held = world.body_mut(raft).unwrap();
        held.set_kind(kind).and(held.set_enabled(is_enabled)).unwrap();
        for place in [Vector::x() * 5.0, Vector::y() * 100.0] {
            world.body_mut(raft).unwrap().set_pose(place).unwrap();
            run(&mut world, 1);
            let found = world.submerged(raft).map(|it| it.centre.x.round());
            assert_eq!(found, (is_enabled && place.y == 0.0).then_some(5.0), "{kind:?}");
        }
        let mut held = world.body_mut(raft).unwrap();
        held.set_kind(BodyKind::Dynamic).and(held.set_enabled(true)).and(held.set_linear_velocity([0.0; 3])).unwrap();
        run(&mut world, 1);
        assert!((world.body(raft).unwrap().linear_velocity().y + 9.81).abs() < 1e-3, "{kind:?}");
    }
}

#[test]
fn a_flood_lifts_a_sleeper_in_whichever_step_it_comes_and_at_any_rate() {
    for (rate, waits) in [(60.0, 50..70), (5.0, 6..14)] {
        for wait in waits {
            let mut world = World::new(Settings::default().rate(rate).substeps(16)).unwrap();
            world.add_body(floor()).unwrap();
            let raft = world.add_body(block(500.0, [0.0, 0.2, 0.0])).unwrap();
            let yard = world.add_water(Shallow::new([8; 2], 0.5)).unwrap();
            (0..wait).for_each(|_| world.step());
            assert!(world.body(raft).unwrap().is_asleep());
            world.water_mut(yard).unwrap().flood([0.0; 3], 1.0).unwrap();
            (0..4 * rate as u32).for_each(|_| world.step());
            assert!(world.body(raft).unwrap().position().y > 0.8, "after {wait} steps at {rate} Hz");
        }
    }
}

#[test]
fn a_vessel_goes_with_the_body_that_carries_it_and_the_books_balance() {
    let mut world = World::default();
    let pail = world.add_body(block(500.0, [0.0; 3])).unwrap();
    let water = world.add_water(Vessel::tank([1.0; 3]).volume(0.5).on(pail)).unwrap();
    world.add_conduit(ConduitDesc::spring(water, [0.0; 3], 0.0)).unwrap();
    world.body_mut(pail).unwrap().set_enabled(false).unwrap();
    world.step();
    assert!(world.water(water).is_ok());
    world.remove_body(pail).unwrap();
    world.step();
    assert!(world.water(water).is_err() && world.conduits().count() == 0);
    assert_eq!(world.water_budget().removed.cubic_metres(), 0.5);
}

#[test]
fn a_pour_hits_or_misses_a_bowl_alike_at_rest_and_on_a_train() {
    use heft3d::coupling::{Air, Liquid, Wind};
    for (speed, x) in [0.0, 20.0].into_iter().flat_map(|speed| [(speed, -0.08), (speed, -0.4)]) {
        let mut world = World::default();
        world.set_air(Air::default().wind(Wind::steady([speed, 0.0, 0.0]))).unwrap();
        let train = world.add_body(BodyDesc::kinematic().linear_velocity([speed, 0.0, 0.0])).unwrap();
        let bowl = world.add_water(Vessel::tank([0.3, 0.2, 0.3]).volume(0.009).on(train)).unwrap();
        let cup = WaterDesc::new(Vessel::cylinder(0.1, 0.04).volume(4e-4).on(train)).at([x, 0.25, 0.0]);
        let cup = world.add_water(cup.rotated(math::rotation_about(Vector::z(), -1.2))).unwrap();
        let lump = liquid::Region::new(Shape::cube(0.06)).at([x, 0.25, 0.1]);
        world.add_liquid(LiquidDesc::new(Liquid::default(), 0.03).fill(lump).velocity([speed, 0.0, 0.0])).unwrap();
        run(&mut world, 2);
        let held = |water| world.water(water).unwrap().volume().unwrap().cubic_metres();
        let expected = if x > -0.15 { 4e-4 - held(cup) + 2.16e-4 } else { 0.0 };
        assert!((held(bowl) - 0.009 - expected).abs() < 1e-5, "{} from {x} m at {speed} m/s", held(bowl));
    }
}

#[test]
fn a_vessel_on_a_disabled_body_is_where_that_is() {
    let mut world = World::default();
    let bucket = world.add_body(BodyDesc::fixed().at([50.0, 1.0, 0.0]).enabled(false)).unwrap();
    let water = world.add_water(Vessel::tank([0.3; 3]).filled(0.5).on(bucket)).unwrap();
    world.step();
    assert_eq!(world.water(water).unwrap().pose().translation.vector, Vector::new(50.0, 1.0, 0.0));
}
