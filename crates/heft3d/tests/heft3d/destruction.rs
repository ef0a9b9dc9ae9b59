//! Voxels, blasts and particles among everything else.

use crate::{ball, cube, on_a_floor, reloaded, run_to};
use heft3d::catalogue::{GRANITE, PINE, STEEL, STRAW};
use heft3d::particles::{Emitter, Flocking, Particle};
use heft3d::replay::internal::same_bits;
use heft3d::thermal::HeatSettings;
use heft3d::voxel::{Cell, Cells};
use heft3d::water::Sea;
use heft3d::*;

fn block(low: [i32; 3], high: [i32; 3]) -> Cells {
    let mut cells = Cells::default();
    cells.fill(low, high, Cell::SOLID).unwrap();
    cells
}

fn run(world: &mut World, steps: u64) {
    run_to(world, world.steps() + steps);
}

fn on_voxels() -> (World, VoxelsId) {
    let mut world = World::default();
    let ground = world.add_voxels(VoxelsDesc::new(0.25, block([-16, -8, -16], [111, -1, 15])).friction(1.0)).unwrap();
    (world, ground)
}

#[test]
fn a_character_walks_over_chunks_at_its_pace_and_drops_into_a_pit_dug_under_it() {
    let (mut world, ground) = on_voxels();
    let walker = world.add_character(CharacterDesc::default()).unwrap();
    world.character_mut(walker).unwrap().walk([4.0, 0.0, 0.0]).unwrap();
    for _ in 0..300 {
        world.step();
        assert!(world.character(walker).unwrap().position().y.abs() < 0.03);
    }
    world.character_mut(walker).unwrap().stop().unwrap();
    run(&mut world, 60);
    let at = world.character(walker).unwrap().position();
    assert!((at.x - 20.0).abs() < 0.5, "{at}");
    world.voxels_mut(ground).unwrap().carve(at, 1.2).unwrap();
    run(&mut world, 60);
    assert!(world.character(walker).unwrap().position().y < -0.8);
}

#[test]
fn a_parked_car_wakes_when_the_ground_goes_from_under_a_wheel() {
    let (mut world, ground) = on_voxels();
    let chassis = world.add_body(cube(0.5, [0.0, 0.7, 0.0]).mass(1200.0)).unwrap();
    let car = world.add_vehicle(chassis, VehicleDesc::car(2.6, 1.6, 0.28)).unwrap();
    run(&mut world, 400);
    let before = world.body(chassis).unwrap().position().y;
    assert!(world.body(chassis).unwrap().is_asleep());
    let spots: Vec<_> = world.vehicle(car).unwrap().wheels().take(2).map(|it| it.contact().unwrap().point).collect();
    spots.into_iter().for_each(|spot| world.voxels_mut(ground).unwrap().carve(spot, 0.7).unwrap());
    run(&mut world, 60);
    assert!(world.body(chassis).unwrap().position().y < before - 0.1);
}

#[test]
fn a_fragment_floats_at_the_draught_of_its_fill() {
    let (mut world, mut cells) = (World::default(), Cells::default());
    world.add_water(Sea::open()).unwrap();
    cells.fill([10, 2, 10], [21, 5, 21], Cell::SOLID.fill(102)).unwrap();
    world.add_voxels(VoxelsDesc::new(0.1, cells)).unwrap();
    run(&mut world, 900);
    let raft = world.body(world.all_voxels().last().unwrap().body()).unwrap();
    let share = 400.0 / world.waters().next().unwrap().liquid().density();
    assert!((raft.centre_of_mass().y - (0.2 - 0.4 * share)).abs() < 0.01, "{}", raft.centre_of_mass());
}

/// A beam of `material` that juts from the top of a stone pier, and is alight.
fn burning_beam(material: &Material) -> (World, VoxelsId) {
    let (mut world, mut cells) = (on_a_floor(), block([0; 3], [1, 9, 1]));
    world.set_heat_settings(HeatSettings::default().speed(10.0)).unwrap();
    cells.fill([2, 8, 0], [11, 9, 1], Cell::SOLID.material(1)).unwrap();
    cells.fill([12, 8, 0], [13, 9, 1], Cell::SOLID).unwrap();
    let id = world.add_voxels(VoxelsDesc::new(0.1, cells).materials([&*GRANITE, material])).unwrap();
    world.heat_mut(world.voxels(id).unwrap().body()).unwrap().ignite().unwrap();
    run(&mut world, 12);
    (world, id)
}

#[test]
fn fire_stays_on_the_cells_that_it_was_on_through_a_cut_and_a_fall() {
    let (mut world, id) = burning_beam(&PINE);
    let before = world.heat(world.voxels(id).unwrap().body()).unwrap();
    world.voxels_mut(id).unwrap().clear_box([5, 8, 0], [5, 9, 1]).unwrap();
    world.step();
    let after: Vec<_> = world.all_voxels().map(|grid| world.heat(grid.body()).unwrap()).collect();
    let area: f64 = after.iter().map(|it| it.burning_area).sum();
    assert!(after.len() == 2 && after.iter().all(|it| it.is_burning && it.char_depth > 0.0), "{after:?}");
    assert!((0.75..1.0).contains(&(area / before.burning_area)), "{area} {before:?}");
    let mut twin = reloaded(&world);
    assert_eq!(run_to(&mut twin, 60), run_to(&mut world, 60));
}

#[test]
fn what_has_burnt_away_is_gone_and_what_it_held_falls() {
    let (mut world, id) = burning_beam(&STRAW);
    run(&mut world, 1200);
    assert_eq!(world.voxels(id).unwrap().cells(), &block([0; 3], [1, 9, 1]));
    let end = world.all_voxels().last().unwrap();
    assert!(end.cells().len() == 8 && end.centre_of([12, 8, 0]).y < 0.2);
}

/// A wall at x = −1 that shades all beyond it from the origin.
fn half_shaded() -> World {
    let mut world = World::new(Settings::default().gravity([0.0; 3])).unwrap();
    world.add_body(BodyDesc::fixed().at([-1.0, 0.0, 0.0]).collider(Shape::cuboid([0.1, 9.0, 9.0]))).unwrap();
    world
}

#[test]
fn a_blast_gives_each_thing_its_share_of_impulse_and_heat_unless_a_wall_shields_it() {
    let share = |area: f64| area / (4.0 * std::f64::consts::PI * 100.0);
    for (x, lit) in [(10.0, 1.0), (-10.0, 0.0)] {
        let (mut world, upright) = (half_shaded(), math::rotation_about(Vector::z(), std::f64::consts::FRAC_PI_2));
        let sheet = SoftDesc::new(SoftShape::sheet([0.5; 2], [4; 2]).unwrap()).at([x, 0.0, 0.6]).rotated(upright);
        let sheet = world.add_soft(sheet).unwrap();
        let plate = ColliderDesc::new(Shape::cuboid([0.01, 0.5, 0.5])).material(&STEEL);
        let plate = world.add_body(BodyDesc::fixed().at([x, 0.0, -0.6]).collider(plate)).unwrap();
        let grain = world.add_particles(ParticlesDesc::loose()).unwrap();
        world.particles_mut(grain).unwrap().spawn([Particle::new([x, 0.0, 0.0])]).unwrap();
        world.explode(Blast::new([0.0; 3], 1e3, 20.0).heat(1e7)).unwrap();

        let sheet = world.soft(sheet).unwrap();
        let grain = f64::from(world.particles(grain).unwrap().velocity_arrays()[0][0]) * 1e3 * 4.0 / 3.0 * 0.01;
        let found = [
            sheet.mass() * sheet.linear_velocity().x / 1e3 / share(0.25),
            grain / 1e3 / share(1.0),
            world.heat_budget().applied.joules() / 1e7 / share(0.25),
        ];
        assert!(found.iter().all(|found| (found - lit).abs() < 0.02), "{found:?}");
        assert_eq!(world.heat(plate).unwrap().hottest > 289.0, lit == 1.0);
    }
}

#[test]
fn a_near_blast_lights_straw_and_throws_a_character_and_a_ragdoll() {
    let mut world = on_a_floor();
    let bale = ColliderDesc::new(Shape::cube(0.5)).material(&STRAW);
    let [near, far] =
        [0.8, -12.0].map(|z| world.add_body(BodyDesc::fixed().at([0.0, 0.25, z]).collider(bale.clone())).unwrap());
    let walker = world.add_character(CharacterDesc::default().at([1.5, 0.0, 0.0])).unwrap();
    let figure = world.add_ragdoll(RagdollDesc::human(1.8, 80.0).at([-1.5, 0.0, 0.0])).unwrap();
    world.explode(Blast::tnt([0.0, 0.3, 0.0], 10.0).unwrap()).unwrap();
    run(&mut world, 30);
    assert_eq!([near, far].map(|bale| world.heat(bale).unwrap().is_burning), [true, false]);
    assert!(
        world.character(walker).unwrap().position().x > 2.5 && world.ragdoll(figure).unwrap().lying().position.x < -2.5
    );
}

#[test]
fn in_water_sparks_go_out_stones_sink_chips_float_and_fish_stay_under() {
    let mut world = World::default();
    world.add_water(Sea::open()).unwrap();
    let (school, birds) = (Flocking::school().goal([0.0, 5.0, 0.0]), Flocking::default().goal([0.0, -20.0, 0.0]));
    let descs = [
        (ParticlesDesc::sparks(), 1.0),
        (ParticlesDesc::debris(), 1.0),
        (ParticlesDesc::debris().density(500.0), 1.0),
        (ParticlesDesc::flock(school), -1.5),
        (ParticlesDesc::flock(birds), 6.0),
    ];
    for (desc, y) in descs {
        let id = world.add_particles(desc).unwrap();
        world
            .particles_mut(id)
            .unwrap()
            .burst(Emitter::new([0.0, y, 0.0]).extent([2.0, 1.0, 2.0]).radius(0.03, 0.03), 30)
            .unwrap();
    }
    run(&mut world, 480);
    let heights: Vec<Vec<f64>> = world.all_particles().map(|set| set.positions().map(|at| at.y).collect()).collect();
    // A ball of 3 cm sinks at 1.6 m/s.
    let ranges = [0.0..0.0, -13.5..-11.0, -0.01..0.01, -9.0..0.0, 0.0..50.0];
    assert!(heights.iter().zip(ranges).all(|(all, range)| all.iter().all(|y| range.contains(y))), "{heights:?}");
}

#[test]
fn debris_never_moves_a_body_and_a_cosmetic_set_feels_a_blast_once_through_a_rollback() {
    let [with, without] = [400, 0].map(|count| {
        let mut world = on_a_floor();
        world.add_body(ball(0.3, [0.0, 0.3, 0.0]).mass(0.01).linear_velocity([1.0, 0.0, 0.0])).unwrap();
        let stones = world.add_particles(ParticlesDesc::debris()).unwrap();
        world
            .particles_mut(stones)
            .unwrap()
            .burst(Emitter::new([0.7, 1.5, 0.0]).extent([1.0; 3]).radius(0.04, 0.05), count)
            .unwrap();
        run(&mut world, 90);
        world.rigid().digest()
    });
    assert_eq!(with, without);

    let mut world = half_shaded();
    let (start, motes) = (world.checkpoint(), world.add_particles(ParticlesDesc::loose().cosmetic(true)).unwrap());
    world.particles_mut(motes).unwrap().spawn([Particle::new([2.0, 0.0, 0.0])]).unwrap();
    let speeds = [(); 2].map(|()| {
        world.rewind(&start).unwrap();
        world.explode(Blast::new([0.0; 3], 100.0, 5.0)).unwrap();
        world.step();
        world.particles(motes).unwrap().velocity_arrays()[0][0]
    });
    assert!(speeds[0] > 0.0 && speeds[1] == speeds[0]);
}

#[test]
fn a_burning_collapse_among_cloth_and_debris_rewinds_saves_and_replays() {
    let play = |world: &mut World| {
        match world.steps() {
            0 => {
                world.add_body(BodyDesc::fixed().collider(Shape::plane())).unwrap();
                world.add_voxels(VoxelsDesc::new(0.1, block([14, 0, 0], [17, 29, 3])).materials([&*STRAW])).unwrap();
                world
                    .add_soft(SoftDesc::new(SoftShape::sheet([1.0; 2], [5; 2]).unwrap()).at([0.5, 2.0, 0.0]).pin([0]))
                    .unwrap();
                world
                    .add_particles(
                        ParticlesDesc::debris().emitter(Emitter::new([1.6, 3.5, 0.2]).extent([0.4; 3]).rate(120.0)),
                    )
                    .unwrap();
            }
            10 | 30 => world.explode(Blast::tnt([1.3, 0.05 * world.steps() as f64, 0.2], 3.0).unwrap()).unwrap(),
            _ => {}
        }
        world.step();
    };
    let blunder = |world: &mut World| world.explode(Blast::tnt([1.6, 2.0, 0.0], 1.0).unwrap()).unwrap();
    same_bits(Default::default(), [60, 3], [play, blunder], |world, step| {
        world.set_executor(Executor::new(1 + step % 2).unwrap())
    });
}

#[test]
fn what_rides_on_a_grid_goes_with_it() {
    let mut world = on_a_floor();
    let raft = world.add_voxels(VoxelsDesc::new(0.5, block([0; 3], [1; 3])).kind(BodyKind::Dynamic)).unwrap();
    let rope = world.add_soft(SoftShape::line([0.5, 1.1, 0.5], [0.5, 2.0, 0.5], 4).unwrap()).unwrap();
    let knot = world.add_attachment(AttachmentDesc::to_body(rope, 0, world.voxels(raft).unwrap().body())).unwrap();
    world.explode(Blast::new([0.5; 3], 0.0, 1.0).carve(2.0)).unwrap();
    assert!(world.voxels(raft).is_err() && world.remove_attachment(knot).is_err());
}

#[test]
fn a_joint_breaks_when_the_cells_at_it_are_carved_or_fall() {
    let mut world = on_a_floor();
    let post = world.add_voxels(VoxelsDesc::new(0.25, block([0; 3], [0, 19, 0]))).unwrap();
    let joints = [1.0, 2.6, 4.5].map(|y| {
        let (body, lamp) = (world.voxels(post).unwrap().body(), BodyDesc::dynamic().at([0.6, y, 0.1]));
        let lamp = world.add_body(lamp.collider(Shape::sphere(0.1))).unwrap();
        world.add_joint(JointDesc::distance(body, lamp, [0.25, y, 0.1], [0.6, y, 0.1])).unwrap()
    });
    world.voxels_mut(post).unwrap().clear_box([0, 8, 0], [0, 12, 0]).unwrap();
    assert_eq!(joints.map(|it| world.joint(it).is_ok()), [true, false, true]);
    world.step();
    assert_eq!(joints.map(|it| world.joint(it).is_ok()), [true, false, false]);
}

#[test]
fn a_rope_falls_when_the_cells_that_it_is_tied_to_are_carved_or_fall() {
    let mut world = on_a_floor();
    let post = world.add_voxels(VoxelsDesc::new(0.25, block([0; 3], [0, 19, 0]))).unwrap();
    let body = world.voxels(post).unwrap().body();
    // The last is tied to a point in the air, which never had cells.
    let knots = [[0.3, 1.0], [0.3, 2.6], [0.3, 4.5], [2.0, 2.6]].map(|[x, y]| {
        let rope = world.add_soft(SoftShape::line([x, y, 0.1], [x, y - 0.4, 0.1], 4).unwrap()).unwrap();
        world.add_attachment(AttachmentDesc::to_body(rope, 0, body)).unwrap()
    });
    let mut untried = reloaded(&world);
    untried.voxels_mut(post).unwrap().clear_box([0, 8, 0], [0, 12, 0]).unwrap();
    untried.step();
    assert_eq!(knots.map(|it| untried.attachment(it).is_ok()), [true, false, false, true]);

    world.step();
    world.voxels_mut(post).unwrap().clear_box([0, 8, 0], [0, 12, 0]).unwrap();
    assert_eq!(knots.map(|it| world.attachment(it).is_ok()), [true, false, true, true]);
    let mut loaded = reloaded(&world);
    world.step();
    loaded.step();
    assert_eq!(knots.map(|it| world.attachment(it).is_ok()), [true, false, false, true]);
    let broke = |event: &&Event| matches!(event, Event::Soft(it) if matches!(it.kind, soft::EventKind::Broke(_)));
    assert_eq!((world.events().iter().filter(broke).count(), world.digest()), (2, loaded.digest()));
}

#[test]
fn crumbs_that_wait_to_be_reported_follow_a_shift_of_the_origin() {
    let mut world = World::default();
    world.add_voxels(VoxelsDesc::new(0.25, block([0; 3], [0, 9, 0])).least_fragment(100)).unwrap();
    world.explode(Blast::new([0.1, 1.0, 0.1], 0.0, 1.0).carve(0.3)).unwrap();
    world.shift_origin([1000.0, 0.0, 0.0]).unwrap();
    world.step();
    let place = world.events().iter().find_map(|event| match event {
        Event::Voxel(voxel::Event { kind: voxel::EventKind::Crumbled { pose, .. }, .. }) => Some(pose.translation.x),
        _ => None,
    });
    assert_eq!(place, Some(-1000.0));
}

#[test]
fn stone_weighs_the_same_when_the_straw_on_it_has_burnt() {
    let (mut world, mut cells) = (on_a_floor(), block([0; 3], [1, 0, 1]));
    world.set_heat_settings(HeatSettings::default().speed(10.0)).unwrap();
    cells.fill([0, 1, 0], [1, 2, 1], Cell::SOLID.material(1)).unwrap();
    let id =
        world.add_voxels(VoxelsDesc::new(0.1, cells).materials([&*GRANITE, &*STRAW]).kind(BodyKind::Dynamic)).unwrap();
    let body = world.voxels(id).unwrap().body();
    world.heat_mut(body).unwrap().ignite().unwrap();
    run(&mut world, 1200);
    let share = world.body(body).unwrap().mass() / (4e-3 * GRANITE.density().unwrap());
    assert!(world.voxels(id).unwrap().cells().len() == 4 && (share - 1.0).abs() < 1e-4, "{share}");
}

#[test]
fn what_is_left_of_a_charred_block_is_saved_and_loaded() {
    let mut world = World::default();
    world.set_heat_settings(HeatSettings::default().speed(10.0)).unwrap();
    let id = world.add_voxels(VoxelsDesc::new(0.02, block([0; 3], [5, 6, 1])).materials([&*PINE])).unwrap();
    world.add_source(thermal::SourceDesc::flame(80e3, 0.01).at([0.01, 0.01, 0.0])).unwrap();
    run(&mut world, 240);
    world.voxels_mut(id).unwrap().clear_box([0, 1, 0], [5, 6, 1]).unwrap();
    assert!(world.heat(world.voxels(id).unwrap().body()).unwrap().char_depth > 0.0);
    assert_eq!(reloaded(&world).digest(), world.digest());
}

#[test]
fn a_fast_thin_paddle_sweeps_up_every_particle_in_its_way() {
    let mut world = World::new(Settings::default().gravity([0.0; 3])).unwrap();
    let cloud = world.add_particles(ParticlesDesc::loose()).unwrap();
    world.particles_mut(cloud).unwrap().burst(Emitter::new([4.0, 0.0, 0.0]).extent([6.0, 1.0, 1.0]), 500).unwrap();
    let paddle = BodyDesc::kinematic().linear_velocity([60.0, 0.0, 0.0]).collider(Shape::cuboid([0.05, 2.0, 2.0]));
    world.add_body(paddle).unwrap();
    run(&mut world, 10);
    assert!(world.particles(cloud).unwrap().positions().all(|at| at.x > 10.0));
}
