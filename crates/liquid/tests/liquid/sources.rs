use crate::*;
use heft3d_coupling::{Bath, Dip};
use heft3d_sibling::internal::{Pace, Scenery, Sibling};

#[test]
fn a_fill_leaves_out_walls_and_older_liquid_and_does_not_burst() {
    let (mut world, first) = with(weightless(), water(0.05, [0.0; 3], [0.3; 3]));
    let slanted = Region::new(Shape::cube(0.5)).at([0.3; 3]).rotated(heft3d_math::rotation_about([1.0, 2.0, 3.0], 0.5));
    let second = world.add_liquid(LiquidDesc::new(Liquid::default(), 0.05).fill(slanted)).unwrap();
    let rock = Surroundings::default().obstacle(Obstacle::new(0, Shape::sphere(0.12), [0.45; 3]));
    run(&mut world, &rock, 10);
    assert_eq!(world.liquid(first).unwrap().len(), 216);
    assert!((600..900).contains(&world.liquid(second).unwrap().len()));
    assert!(top_speed(&world) < 0.3, "{}", top_speed(&world));
}

#[test]
fn an_emitter_gives_its_flow_at_any_width_and_speed() {
    for (speed, flow) in [(0.5, 1e-4), (1.0, 9e-4), (3.0, 0.01), (20.0, 0.01)] {
        let jet = Emitter::new([0.0; 3], [0.0, 0.6 * speed, 0.8 * speed], flow);
        let (mut world, jet) = with(weightless(), LiquidDesc::new(Liquid::default(), 0.02).emitter(jet));
        (0..120).for_each(|_| world.step());
        assert_near(world.liquid(jet).unwrap().volume() / (2.0 * flow), 1.0, 0.05);
        assert_near(top_speed(&world), speed, 0.15);
    }
}

#[test]
fn a_fast_jet_does_not_start_beyond_a_thin_wall() {
    let jet = Emitter::new([0.5, 0.1, 0.5], [0.0, -40.0, 0.0], 0.05);
    let (mut world, jet) = with(LiquidWorld::default(), LiquidDesc::new(Liquid::default(), 0.03).emitter(jet));
    run(&mut world, &tank([1.0; 3]), 2);
    assert!(world.liquid(jet).unwrap().bounds().unwrap()[0].y > 0.0);
}

#[test]
fn drains_and_strays_are_reported_to_the_last_particle() {
    let below = Region::new(Shape::plane()).at([0.0, -0.5, 0.0]);
    let (mut world, _) = with(LiquidWorld::default(), water(0.05, [0.0; 3], [0.2; 3]).drain(below));
    let (mut other, spray) = with(weightless(), water(0.001, [0.0; 3], [0.003; 3]));
    let far = Region::new(Shape::cube(0.001)).at([15.9, 0.0, 0.0]);
    other.liquid_mut(spray).unwrap().fill(far, [1.0, 0.0, 0.0]).unwrap();
    let mut counts = [0; 2];
    for world in [&mut world, &mut other] {
        for _ in 0..60 {
            world.step();
            for event in world.events() {
                match event.kind {
                    EventKind::Drained(count) => counts[0] += count,
                    EventKind::Lost(count) => counts[1] += count,
                    _ => {}
                }
            }
        }
    }
    assert_eq!((counts, other.liquid(spray).unwrap().len()), ([64, 1], 27));
}

#[test]
fn what_stays_on_a_ledge_is_kept_although_most_of_its_liquid_falls_away() {
    let ledge = Obstacle::new(1, Shape::cuboid([0.2, 0.1, 0.2]), Vector::y() * -0.05);
    let desc = water(0.005, [0.0; 3], [0.01, 0.005, 0.01]).fill(Region::between([0.2, 0.0, 0.0], [0.22, 0.02, 0.02]));
    let (mut world, liquid) = with(LiquidWorld::default(), desc);
    run(&mut world, &Surroundings::default().obstacle(ledge), 420);
    assert_eq!(world.liquid(liquid).unwrap().len(), 4);
}

struct Sea;

impl Bath for Sea {
    fn reaches(&self, bounds: &[Vector; 2]) -> bool {
        bounds[0].y < 0.0
    }

    fn dip(&self, point: &Vector, range: f64) -> Option<Dip> {
        (point.y < range).then(|| Dip::new(&Liquid::default(), -point.y, [0.0; 3]))
    }
}

impl Scenery for Sea {
    fn obstacles(&self, _: u64, _: &[Vector; 2], _: &mut dyn FnMut(Obstacle)) {}
    fn obstacles_on(&self, _: u64, _: &mut dyn FnMut(Obstacle)) {}
    fn awake_bodies(&self, _: &mut dyn FnMut(u64)) {}
    fn inverse_inertia(&self, _: u64) -> heft3d_math::Matrix {
        Default::default()
    }
    fn acceleration(&self, _: u64) -> Vector {
        Vector::zeros()
    }
    fn body(&self, _: u64) -> Option<BodyProxy> {
        None
    }
    fn is_gone(&self, _: u64) -> bool {
        true
    }
    fn moves_its_bodies(&self) -> bool {
        false
    }
    fn gravity(&self, _: &Vector) -> Vector {
        Vector::zeros()
    }
    fn is_ready_to_rest(&self, _: u64) -> bool {
        false
    }
}

#[test]
fn what_is_under_water_is_handed_over_once_or_vanishes_if_it_is_cosmetic() {
    let (mut liquids, air) = (heft3d_liquid::internal::Liquids::default(), Default::default());
    for cosmetic in [false, true] {
        let desc = water(0.05, [0.0, -0.1, 0.0], [0.2, 0.1, 0.2]).cosmetic(cosmetic);
        liquids.apply(&Command::Add(Box::new(desc)), 0).unwrap();
    }
    let (seconds, simd) = (0.01, Simd::best());
    let pace = Pace { step: 0, time: 0.0, seconds, substeps: 1, sleep: true, air: &air, bath: Some(&Sea), simd };
    liquids.step_alone(&mut heft3d_state::Crew::solo(), &Sea, &pace, &mut []);
    let (mut offers, mut taken) = (0, 0.0);
    liquids.hand_over(&mut Sea, Sea::reaches, |_, at, _, volume, _| {
        offers += 1;
        taken += if at.y < 0.0 { volume } else { 0.0 };
        at.y < 0.0
    });
    assert_eq!(offers, 64);
    assert_near(taken, 0.004, 1e-12);
    assert!(liquids.iter().all(|it| it.len() == 32 && it.bounds().unwrap()[0].y > 0.0));
}
