//! Particle liquid among rigid and soft bodies.

use crate::*;
use heft3d::coupling::Liquid;
use heft3d::liquid::Region;
use heft3d::rigid::Part;
use heft3d::{ColliderDesc, LiquidDesc, LiquidId, Settings, SoftDesc, SoftShape, Vector};

fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.step());
}

/// Open at the top, with the middle of its floor at the origin.
fn tub(side: f64, height: f64, wall: f64) -> Shape {
    let (out, outer) = (0.5 * (side + wall), side + 2.0 * wall);
    let sides = [-out, out].into_iter().flat_map(|at| {
        [([wall, height, outer], [at, 0.5 * height, 0.0]), ([outer, height, wall], [0.0, 0.5 * height, at])]
    });
    let all = sides.chain([([outer, wall, outer], [0.0, -0.5 * wall, 0.0])]);
    Shape::compound(all.map(|(size, at)| Part::new(Shape::cuboid(size)).at(at))).unwrap()
}

fn water(side: f64, depth: f64) -> LiquidDesc {
    LiquidDesc::new(Liquid::default(), 0.05).fill(Region::new(Shape::cuboid([side, depth, side])).at([
        0.0,
        0.5 * depth,
        0.0,
    ]))
}

fn afloat(density: f64) -> (World, LiquidId, BodyId) {
    let mut world = World::default();
    world.add_body(BodyDesc::fixed().collider(tub(0.6, 1.0, 0.1))).unwrap();
    let pool = world.add_liquid(water(0.6, 0.3)).unwrap();
    let raft = ColliderDesc::new(Shape::cuboid([0.35, 0.15, 0.35])).density(density);
    let raft = world.add_body(BodyDesc::dynamic().at([0.0, 0.4, 0.0]).collider(raft)).unwrap();
    (world, pool, raft)
}

#[test]
fn a_raft_floats_and_sleeps_with_its_pool_and_falls_when_that_is_removed() {
    for density in [20.0, 500.0] {
        let (mut world, pool, raft) = afloat(density);
        run(&mut world, 900);
        assert!(world.liquid(pool).unwrap().is_asleep() && world.body(raft).unwrap().is_asleep(), "{density}");
        let draught = 0.15 * density / 998.2;
        let expected = 0.3 + draught * 0.35 * 0.35 / 0.36 - draught + 0.075;
        assert!((world.body(raft).unwrap().position().y - expected).abs() < 0.02, "{density}");

        let asleep = world.checkpoint();
        world.body_mut(raft).unwrap().apply_impulse([0.1, 0.0, 0.0]).unwrap();
        world.step();
        assert!(!world.liquid(pool).unwrap().is_asleep());
        world.rewind(&asleep).unwrap();
        world.remove_liquid(pool).unwrap();
        run(&mut world, 40);
        assert!(world.body(raft).unwrap().position().y < 0.08);
    }
}

#[test]
fn a_sliding_bucket_keeps_its_water_and_its_momentum_and_does_not_spin() {
    let mut world = World::new(Settings::default().sleep(false)).unwrap();
    world
        .add_body(BodyDesc::fixed().at([0.0, -0.005, 0.0]).collider(ColliderDesc::new(Shape::plane()).friction(0.0)))
        .unwrap();
    let bucket = BodyDesc::dynamic().mass(5.0).collider(ColliderDesc::new(tub(0.3, 0.4, 0.005)).friction(0.0));
    let bucket = world.add_body(bucket).unwrap();
    let load = world.add_liquid(water(0.3, 0.2).velocity([0.5, 0.0, 0.0])).unwrap();
    run(&mut world, 180);
    let (bucket, load) = (world.body(bucket).unwrap(), world.liquid(load).unwrap());
    assert!(
        load.positions()
            .map(|at| bucket.rotation().inverse() * (at - bucket.position()))
            .all(|at| at.xz().amax() < 0.15 && at.y > 0.0)
    );
    let momentum = load.velocities().sum::<Vector>().x * 0.125 * 0.9982 + 5.0 * bucket.linear_velocity().x;
    assert!((momentum / (0.5 * 18.0 * 0.9982) - 1.0).abs() < 0.05, "{momentum}");
    assert!(bucket.position().y.abs() < 0.005 && bucket.angular_velocity().norm() < 0.2);
}

#[test]
fn a_kinematic_tub_carries_its_water_up() {
    let mut world = World::default();
    world.add_body(BodyDesc::kinematic().linear_velocity([0.3, 1.5, 0.0]).collider(tub(0.3, 0.8, 0.002))).unwrap();
    let load = world.add_liquid(water(0.3, 0.2)).unwrap();
    run(&mut world, 120);
    let [low, high] = world.liquid(load).unwrap().bounds().unwrap();
    assert!(low > Vector::new(0.45, 3.0, -0.15) && high < Vector::new(0.75, 3.3, 0.15), "{low} {high}");
}

#[test]
fn liquid_and_cloth_both_have_their_turns_and_cosmetic_liquid_has_none() {
    let (mut world, _, raft) = afloat(500.0);
    let hammock = SoftDesc::new(SoftShape::sheet([1.0; 2], [8; 2]).unwrap()).pin_where(|at| at.x.abs() > 0.49);
    world.add_soft(hammock.at([3.0, 1.0, 0.0])).unwrap();
    let caught = world.add_body(ball(0.15, [3.0, 1.2, 0.0]).mass(1.0)).unwrap();
    let start = world.checkpoint();
    run(&mut world, 60);
    assert!(world.body(raft).unwrap().position().y > 0.2 && world.body(caught).unwrap().position().y > 0.7);
    let digest = world.digest();
    let mut other = World::default();
    other.rewind(&start).unwrap();
    other.add_liquid(water(0.2, 0.8).cosmetic(true)).unwrap();
    run(&mut other, 60);
    assert_eq!(other.digest(), digest);
}

#[test]
fn particles_that_fall_into_a_pond_or_a_vessel_join_it_to_the_last_drop() {
    use heft3d::WaterDesc;
    use heft3d::water::{Shallow, Vessel};
    let pond = WaterDesc::new(Shallow::new([16; 2], 0.25).level(0.3));
    for desc in [pond, WaterDesc::new(Vessel::tank([1.0, 0.6, 1.0])).at([0.0, 0.3, 0.0])] {
        let mut world = World::default();
        world.add_body(BodyDesc::fixed().collider(Shape::plane())).unwrap();
        let water = world.add_water(desc).unwrap();
        let held = |world: &World| world.water(water).unwrap().volume().unwrap().cubic_metres();
        let before = held(&world);
        let lump = LiquidDesc::new(Liquid::default(), 0.05).fill(Region::new(Shape::cube(0.2)).at([0.0, 1.0, 0.0]));
        let [real, shown] = [false, true].map(|cosmetic| world.add_liquid(lump.clone().cosmetic(cosmetic)).unwrap());
        run(&mut world, 180);
        assert!(world.liquid(real).unwrap().is_empty());
        assert!(before == 0.0 || world.liquid(shown).unwrap().is_empty());
        assert!((held(&world) - before - 0.008).abs() < 1e-12, "{}", held(&world) - before);
    }
}

#[test]
fn particles_join_only_a_water_whose_layers_they_meet() {
    for (layers, mask, left) in [(2, 1, 64), (1, 2, 64), (3, 3, 0)] {
        let mut world = World::default();
        world.add_water(heft3d::WaterDesc::new(heft3d::water::Sea::open()).filter(layers, mask)).unwrap();
        let lump = world.add_liquid(water(0.2, 0.2).filter(1, 1)).unwrap();
        run(&mut world, 30);
        assert_eq!(world.liquid(lump).unwrap().len(), left);
    }
}
