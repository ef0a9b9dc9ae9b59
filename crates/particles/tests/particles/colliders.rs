//! What every kind does among colliders.

use crate::*;
use heft3d_geometry::{HeightField, Part};

fn kinds() -> [ParticlesDesc; 3] {
    [ParticlesDesc::sparks(), ParticlesDesc::debris(), ParticlesDesc::flock(Flocking::default())]
}

#[test]
fn nothing_leaves_a_cage_of_triangles_or_of_thin_boxes_at_any_speed() {
    let wall = |side: usize| {
        Part::new(Shape::cuboid(Vector::repeat(2.02) - Vector::ith(side / 2, 2.01)))
            .at(Vector::ith(side / 2, [-1.0, 1.0][side % 2]))
    };
    for shape in [cage(), Shape::compound((0..6).map(wall)).unwrap()] {
        for (desc, speed) in kinds().into_iter().flat_map(|desc| [(desc.clone(), 5.0), (desc, 200.0)]) {
            let (mut world, id) =
                with(desc.clone(), Emitter::new([0.0; 3]).extent([1.5; 3]).scatter(speed).radius(0.01, 0.03), 300);
            run(&mut world, &fixed(shape.clone(), [0.0; 3]), 120);
            let out = positions(&world, id).iter().filter(|at| at.amax() > 1.0).count();
            assert_eq!(out, 0, "{:?} at {speed}", desc.properties.kind);
        }
    }
}

#[test]
fn none_ends_inside_any_shape() {
    let bumps: Vec<f32> = (0..144).map(|at| (at * 7 % 5) as f32 * 0.1).collect();
    let field = Shape::from(HeightField::new([12; 2], [1.0; 2], &bumps).unwrap());
    let solids = [Shape::sphere(1.0), Shape::cube(1.5), Shape::cone(2.0, 1.0), Shape::cube(1.0).rounded(0.3).unwrap()];
    for (shape, desc) in solids.into_iter().chain([field]).flat_map(|shape| kinds().map(|desc| (shape.clone(), desc))) {
        let rain = Emitter::new([0.0, 2.5, 0.0]).extent([2.0, 1.0, 2.0]).velocity([0.0, -5.0, 0.0]).radius(0.03, 0.03);
        let (mut world, id) = with(desc, rain, 200);
        for _ in 0..40 {
            run(&mut world, &fixed(shape.clone(), [0.0; 3]), 1);
            assert!(positions(&world, id).iter().all(|at| shape.closest_point(at, 0.02).is_none()), "{shape:?}");
        }
    }
}

#[test]
fn they_slide_over_seams_without_a_hop() {
    let tiles = (0..30).map(|x| Part::new(Shape::cuboid([0.5, 1.0, 4.0])).at([0.5 * f64::from(x), -0.5, 0.0]));
    let field = HeightField::new([80; 2], [0.4; 2], &[0.0; 6400]).unwrap();
    for shape in [Shape::compound(tiles).unwrap(), field.into()] {
        for desc in [ParticlesDesc::loose(), ParticlesDesc::debris().rolling_resistance(0.0)] {
            let puck = Emitter::new([0.0, 0.05, 0.0]).velocity([4.0, 0.0, 0.3]).radius(0.05, 0.05);
            let (mut world, id) = with(desc.friction(0.0), puck, 1);
            for _ in 0..180 {
                run(&mut world, &fixed(shape.clone(), [0.0; 3]), 1);
                assert!((positions(&world, id)[0].y - 0.05).abs() < 1e-3, "{:?}", positions(&world, id));
            }
            assert!((positions(&world, id)[0].x - 12.0).abs() < 0.06, "{:?}", positions(&world, id));
        }
    }
}

#[test]
fn a_moving_deck_carries_them_and_gets_no_push() {
    for desc in [ParticlesDesc::loose(), ParticlesDesc::debris().rolling_resistance(1.0)] {
        let velocity = Vector::new(1.0, 2.0, 0.0);
        let (mut world, id) = with(desc, Emitter::new([0.0, 0.2, 0.0]).radius(0.05, 0.05), 1);
        for step in 0..120 {
            let deck = moving(Shape::cuboid([4.0, 0.1, 4.0]), velocity * (f64::from(step) / 60.0), velocity);
            assert_eq!(world.step_in(&deck).unwrap()[0].received(), None);
        }
        let at = positions(&world, id)[0] - velocity * 2.0;
        assert!(
            (at.y - 0.1).abs() < 2e-3 && at.x > -0.3 && (top_speed(&world, id) - 5.0_f32.sqrt()).abs() < 0.01,
            "{at}"
        );
    }
}

#[test]
fn layers_and_sensors_let_them_through() {
    let ground = Obstacle::new(0, Shape::plane(), Pose::identity());
    for (ground, stops) in
        [(ground.clone().filter(2, 4), true), (ground.clone(), false), (ground.filter(2, 4).sensor(true), false)]
    {
        let (mut world, id) = with(ParticlesDesc::loose().filter(4, 2), Emitter::new([0.0, 0.5, 0.0]), 1);
        run(&mut world, &Surroundings::default().obstacle(ground), 60);
        assert_eq!(positions(&world, id)[0].y > 0.0, stops);
    }
}

fn sheet() -> Surroundings {
    fixed(HeightField::new([20; 2], [0.5; 2], &[0.0; 400]).unwrap().into(), [0.0; 3])
}

#[test]
fn none_is_born_beyond_a_floor_or_pressed_through_it() {
    for desc in [ParticlesDesc::loose(), ParticlesDesc::debris()] {
        let jet = Emitter::new([0.0, 0.05, 0.0]).extent([0.5, 0.0, 0.5]).velocity([0.0, -9.0, 0.0]).rate(3e3);
        let (mut world, id) = with(desc.restitution(0.0).capacity(100).emitter(jet), jet, 0);
        run(&mut world, &sheet(), 60);
        for step in 0..60 {
            let (height, speed) = if step < 30 { (1.0 - f64::from(step) / 60.0, -1.0) } else { (0.5, 0.0) };
            let press = moving(Shape::cube(1.0), Vector::y() * height, Vector::y() * speed);
            run(&mut world, &press.obstacle(sheet().obstacles[0].clone()), 1);
        }
        let over_it = positions(&world, id).into_iter().filter(|at| at.xz().amax() < 4.0);
        assert!(over_it.clone().count() > 50 && over_it.clone().all(|at| at.y > 0.0), "{:?}", positions(&world, id));
    }
}

#[test]
fn a_deck_that_starts_to_rise_lifts_sleepers_at_once() {
    let (mut world, id) = with(ParticlesDesc::loose(), Emitter::new([0.0, 0.06, 0.0]), 1);
    let deck = |speed: f64| moving(Shape::cuboid([2.0, 0.1, 2.0]), Vector::zeros(), Vector::y() * speed);
    assert_eq!(run(&mut world, &deck(0.0), 60), [EventKind::Slept]);
    run(&mut world, &deck(10.0), 1);
    assert!(positions(&world, id)[0].y > 0.2);
}

#[test]
fn those_that_fall_for_ever_do_not_take_the_origin_from_new_ones() {
    let (mut world, id) = with(ParticlesDesc::loose(), Emitter::new([9.0, 0.0, 0.0]), 3);
    run(&mut world, &sheet(), 9_000);
    world.particles_mut(id).unwrap().burst(Emitter::new([0.0, 0.123, 0.0]), 3).unwrap();
    assert!(positions(&world, id).iter().all(|at| (at.y - 0.123).abs() < 1e-6));
}
