//! Pairs of subsystems that meet by way of neither's own colliders. docs/interactions.md has them all.

use crate::*;
use heft3d::coupling::{Air, Liquid, Wind};
use heft3d::liquid::Region;
use heft3d::particles::{Emitter, Particle};
use heft3d::vehicle::Controls;
use heft3d::water::Shallow;
use heft3d::*;

/// Steps it, and asks that a copy loaded at the start come to the same bits.
fn run(world: &mut World, steps: u64) {
    let (mut copy, last) = (reloaded(world), world.steps() + steps);
    assert_eq!(run_to(world, last), run_to(&mut copy, last));
}

fn walker(world: &mut World) -> CharacterId {
    let walker = world.add_character(CharacterDesc::default().at([-1.5, 0.0, 0.0])).unwrap();
    world.character_mut(walker).unwrap().walk([2.0, 0.0, 0.0]).unwrap();
    walker
}

/// A metre up, held all round its edge.
fn tarpaulin(world: &mut World) -> SoftId {
    let sheet = SoftDesc::new(SoftShape::sheet([2.0, 2.0], [8, 8]).unwrap()).at([0.0, 1.0, 0.0]);
    let sheet = world.add_soft(sheet.pin_where(|at| at.xz().amax() > 0.99)).unwrap();
    run(world, 400);
    assert!(world.soft(sheet).unwrap().is_asleep());
    sheet
}

fn slug(at: [f64; 3], side: f64, spacing: f64) -> LiquidDesc {
    LiquidDesc::new(Liquid::default(), spacing).fill(Region::new(Shape::cube(side)).at(at))
}

#[test]
fn a_character_drives_a_jelly_ahead_of_it_or_aside_and_is_never_in_it() {
    let mut world = on_a_floor();
    let jelly = SoftDesc::new(SoftShape::lattice([0.8; 3], [4; 3]).unwrap()).at([0.0, 0.42, 0.0]);
    let (jelly, walker) = (world.add_soft(jelly).unwrap(), walker(&mut world));
    for _ in 0..12 {
        run(&mut world, 10);
        let apart = world.soft(jelly).unwrap().centre_of_mass() - world.character(walker).unwrap().position();
        assert!(apart.xz().norm() > 0.45, "{apart:?} at step {}", world.steps());
    }
    assert!(world.character(walker).unwrap().position().x > 2.0);
}

#[test]
fn a_character_kicks_debris_on_at_its_own_speed_at_least() {
    let mut world = on_a_floor();
    let stones = world.add_particles(ParticlesDesc::debris()).unwrap();
    world.particles_mut(stones).unwrap().spawn([Particle::new([0.0, 0.3, 0.0]).radius(0.3)]).unwrap();
    walker(&mut world);
    run(&mut world, 50);
    let stone = world.particles(stones).unwrap();
    assert!(stone.velocities().next().unwrap().x > 1.9, "{:?}", stone.velocities().next());
}

#[test]
fn a_tarpaulin_holds_liquid_and_debris_until_it_is_taken_away() {
    let mut world = on_a_floor();
    let sheet = tarpaulin(&mut world);
    let water = world.add_liquid(slug([0.0, 1.2, 0.0], 0.2, 0.05)).unwrap();
    let stones = world.add_particles(ParticlesDesc::debris()).unwrap();
    world.particles_mut(stones).unwrap().burst(Emitter::new([0.0, 1.5, 0.0]).extent([0.5; 3]), 20).unwrap();
    let through = |world: &World| {
        let is_under = |at: &Vector| at.y < 0.5 && at.xz().amax() < 0.9;
        let drops = world.liquid(water).unwrap().positions().filter(is_under).count();
        [drops, world.particles(stones).unwrap().positions().filter(is_under).count()]
    };
    run(&mut world, 45);
    assert_eq!(through(&world), [0, 0]);
    world.remove_soft(sheet).unwrap();
    run(&mut world, 30);
    let stones = world.particles(stones).unwrap().positions();
    assert!(world.liquid(water).unwrap().positions().chain(stones).all(|at| at.y < 0.5));
}

#[test]
fn a_cosmetic_cloth_stops_nothing() {
    let digests = [false, true].map(|has_cloth| {
        let mut world = on_a_floor();
        if has_cloth {
            let sheet = SoftDesc::new(SoftShape::sheet([2.0, 2.0], [4, 4]).unwrap()).at([0.0, 1.0, 0.0]);
            world.add_soft(sheet.pin(0..25).cosmetic(true)).unwrap();
        }
        world.add_liquid(slug([0.0, 1.2, 0.0], 0.2, 0.05)).unwrap();
        run_to(&mut world, 40)
    });
    assert_eq!(digests[0], digests[1]);
}

#[test]
fn wheels_throw_aside_the_liquid_and_debris_that_the_chassis_clears() {
    let mut world = on_a_floor();
    let chassis = BodyDesc::dynamic().at([0.0, 0.9, 0.0]).mass(1000.0).collider(Shape::cuboid([1.0, 0.3, 3.0]));
    let chassis = world.add_body(chassis).unwrap();
    let car = world.add_vehicle(chassis, VehicleDesc::car(2.4, 1.6, 0.3)).unwrap();
    run(&mut world, 30);
    let ahead = world.vehicle(car).unwrap().desc().forward * 3.0;
    let [left, right] = [-0.8, 0.8].map(|x| ahead + Vector::new(x, 0.05, 0.0));
    let honey = LiquidDesc::new(Liquid::new(1400.0, 50.0, 0.05), 0.05).fill(Region::new(Shape::cube(0.1)).at(left));
    let (honey, stones) = (world.add_liquid(honey).unwrap(), world.add_particles(ParticlesDesc::debris()).unwrap());
    world.particles_mut(stones).unwrap().spawn([Particle::new(right).radius(0.05)]).unwrap();
    world.vehicle_mut(car).unwrap().set_controls(Controls::default().throttle(1.0)).unwrap();
    run(&mut world, 120);
    assert!(world.body(chassis).unwrap().position().dot(&ahead) > ahead.norm_squared(), "the car was held up");
    assert!(world.liquid(honey).unwrap().positions().any(|at| (at - left).norm() > 0.5));
    assert!(world.particles(stones).unwrap().positions().all(|at| (at - right).norm() > 0.5));
}

#[test]
fn the_wind_carries_a_drop_as_a_ball_of_its_volume_and_leaves_a_puddle_asleep() {
    let mut world = World::new(Settings::default().gravity([0.0; 3])).unwrap();
    world.set_air(Air::default().wind(Wind::steady([10.0, 0.0, 0.0]))).unwrap();
    let drop = world.add_liquid(slug([0.0; 3], 0.01, 0.01)).unwrap();
    run(&mut world, 60);
    // With u' = −k u², u = u₀ / (1 + k u₀ t), where k = ½ ρ C A / m. The ball's radius is 6.2 mm.
    let k = 0.5 * world.air().density * 0.47 * std::f64::consts::PI * 6.2e-3 * 6.2e-3 / 1e-3;
    let speed = world.liquid(drop).unwrap().velocities().next().unwrap().x;
    assert!((speed / (10.0 - 10.0 / (1.0 + 10.0 * k)) - 1.0).abs() < 0.03, "{speed}");

    let mut world = on_a_floor();
    world.set_air(Air::default().wind(Wind::steady([20.0, 0.0, 0.0]))).unwrap();
    let film = Region::new(Shape::cuboid([0.1, 0.02, 0.1])).at([0.0, 0.01, 0.0]);
    let film = world.add_liquid(LiquidDesc::new(Liquid::new(1400.0, 10.0, 0.05), 0.02).fill(film)).unwrap();
    run(&mut world, 300);
    assert!(world.liquid(film).unwrap().is_asleep());
}

#[test]
fn a_blast_raises_a_ring_on_a_pond_and_none_through_a_roof() {
    let [open, roofed] = [false, true].map(|is_roofed| {
        let mut world = World::default();
        let pond = world.add_water(Shallow::new([41, 41], 0.25).level(1.0)).unwrap();
        let middle =
            world.water(pond).unwrap().bounds().iter().sum::<Vector>().component_mul(&Vector::new(0.5, 0.0, 0.5));
        if is_roofed {
            world
                .add_body(BodyDesc::fixed().at(middle + Vector::y() * 1.3).collider(Shape::cuboid([20.0, 0.1, 20.0])))
                .unwrap();
        }
        let volume = world.water(pond).unwrap().volume();
        world.explode(Blast::tnt(middle + Vector::y() * 1.5, 1.0).unwrap()).unwrap();
        run(&mut world, 12);
        let pond = world.water(pond).unwrap();
        assert_eq!(pond.volume(), volume);
        let rise = |x| pond.cell([x, 20]).unwrap().level - 1.0;
        [rise(20), (21..41).map(rise).max_by(f64::total_cmp).unwrap()]
    });
    assert!(open[0] < -0.05 && open[1] > 0.01, "{open:?}");
    assert!(roofed.iter().all(|it| it.abs() < 1e-6), "{roofed:?}");
}

#[test]
fn a_character_feels_a_fire_that_its_own_body_would_shade() {
    let mut world = on_a_floor();
    world.add_source(thermal::SourceDesc::campfire()).unwrap();
    let walker = world.add_character(CharacterDesc::default().at([-1.5, 0.0, 0.0])).unwrap();
    run(&mut world, 12);
    let (body, chest) = (world.character(walker).unwrap().body(), [-1.5, 1.0, 0.0]);
    let felt = world.heat_flux_on(body, chest).unwrap();
    world.remove_character(walker).unwrap();
    assert!(felt > 100.0 && felt == world.heat_flux_at(chest).unwrap(), "{felt}");
}

#[test]
fn a_bed_is_fitted_to_a_rock_and_flooded_to_a_height_in_the_world() {
    let mut world = World::default();
    let pond = world.add_water(WaterDesc::new(Shallow::new([8, 8], 1.0)).at([0.0, 10.0, 0.0])).unwrap();
    let mut edit = world.water_mut(pond).unwrap();
    edit.fit_bed(&Shape::cube(2.0), [0.0, 10.5, 0.0]).unwrap();
    edit.flood([3.0, 0.0, 3.0], 11.0).unwrap();
    let pond = world.water(pond).unwrap();
    assert!((pond.cell(pond.cell_at([0.5, 0.0, 0.5]).unwrap()).unwrap().bed - 1.5).abs() < 1e-6);
    assert!((pond.sample([3.0, 10.0, 3.0]).unwrap().surface.y - 11.0).abs() < 1e-6);
}

#[test]
fn a_character_disturbs_nothing_behind_the_wall_that_stops_it() {
    for speed in [10.0, 40.0, 0.0] {
        let mut world = on_a_floor();
        world.add_body(BodyDesc::fixed().at([3.0, 1.0, 0.0]).collider(Shape::cuboid([0.05, 4.0, 4.0]))).unwrap();
        let cord = SoftShape::line([3.08, 1.6, 0.0], [3.08, 0.4, 0.0], 8).unwrap();
        let cord = world.add_soft(SoftDesc::new(cord).pin([0])).unwrap();
        let runner = world.add_character(CharacterDesc::default().at([0.1, 0.0, 0.0])).unwrap();
        world.character_mut(runner).unwrap().walk([speed, 0.0, 0.0]).unwrap();
        if speed == 0.0 {
            world.character_mut(runner).unwrap().move_by([2.0, 0.0, 0.0]).unwrap();
        }
        for _ in 0..30 {
            world.step();
            assert!(world.soft(cord).unwrap().velocities().all(|it| it.x == 0.0), "at {speed} m/s");
        }
    }
}

#[test]
fn a_jelly_that_sinks_through_a_pool_in_a_gale_and_sleeps_there_throws_none_of_it_up() {
    let mut world = on_a_floor();
    world.set_air(Air::default().wind(Wind::steady([30.0, 0.0, 0.0]))).unwrap();
    for (size, way) in [([0.1, 2.0, 0.8], Vector::x()), ([0.8, 2.0, 0.1], Vector::z())] {
        for side in [-0.35, 0.35] {
            world.add_body(BodyDesc::fixed().at(way * side).collider(Shape::cuboid(size))).unwrap();
        }
    }
    let pool = Region::between([-0.3, 0.0, -0.3], [0.3, 0.3, 0.3]);
    let pool = world.add_liquid(LiquidDesc::new(Liquid::default(), 0.05).fill(pool)).unwrap();
    let jelly = SoftDesc::new(SoftShape::lattice([0.2; 3], [2; 3]).unwrap()).at([0.0, 0.5, 0.0]);
    let jelly = world.add_soft(jelly).unwrap();
    for _ in 0..900 {
        world.step();
        assert!(world.liquid(pool).unwrap().bounds().unwrap()[1].y < 0.5, "at step {}", world.steps());
    }
    assert!(world.soft(jelly).unwrap().is_asleep() && world.liquid(pool).unwrap().is_asleep());
}
