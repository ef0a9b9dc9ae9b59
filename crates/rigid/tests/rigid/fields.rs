//! Attractors, zones, laws and the air.

use crate::*;
use heft3d_rigid::{Air, Attractor, Falloff, Field, Simulation, Wind, Zone};

#[test]
fn the_three_falloffs_follow_their_formulas() -> Checked {
    for (falloff, at_four) in [(Falloff::Constant, 8.0), (Falloff::Linear, 6.0), (Falloff::InverseSquare, 2.0)] {
        let mut world = weightless();
        world.add_field(Attractor::new([0.0; 3], 8.0, 2.0).falloff(falloff, 10.0))?;
        assert_eq!([0.0, 1.0, 4.0, 11.0].map(|x| -world.gravity_at([x, 0.0, 0.0]).x), [0.0, 4.0, at_four, 0.0]);
    }
    Ok(())
}

#[test]
fn zones_add_to_gravity_or_replace_it_by_priority_and_wake_only_what_they_reach() -> Checked {
    let (mut world, _) = on_a_floor();
    let [inside, outside] = [world.add_body(cube([0.0, 0.5, 0.0]))?, world.add_body(cube([90.0, 0.5, 0.0]))?];
    run(&mut world, 60);
    let high = world.add_field(Zone::new(Shape::cube(40.0), [0.0, 2.0, 0.0]).replacing(5))?;
    world.add_field(Zone::new(Shape::sphere(30.0), [0.0; 3]).replacing(1))?;
    world.add_field(Zone::new(Shape::cube(40.0), [1.0, 0.0, 0.0]))?;
    run(&mut world, 60);
    assert_near((velocity(&world, inside) - Vector::new(1.0, 2.0, 0.0)).norm(), 0.0, 0.02);
    assert!(asleep(&world, outside));
    world.remove_field(high)?;
    assert_eq!(world.gravity_at([0.0; 3]), Vector::x());
    Ok(())
}

#[test]
fn a_laws_memory_is_rewound_and_its_answers_replay_without_it() -> Checked {
    let [mut world, mut replayed] = [weightless(), weightless()];
    world.journal().set_recording(true);
    let (body, law) = (world.add_body(cube([0.0; 3]).mass(1.0))?, world.add_field(Field::law([0.0]))?);
    let push = |world: &mut RigidWorld| {
        world.apply_law(law, |world, memory, loads| {
            memory[0] += 1.0;
            loads.force(world.body(body).unwrap(), [60.0 * memory[0], 0.0, 0.0]);
        })?;
        world.step();
        Ok(())
    };
    let start = world.checkpoint();
    (0..9).try_for_each(|_| -> Checked { push(&mut world) })?;
    world.rewind(&start)?;
    (0..4).try_for_each(|_| push(&mut world))?;
    assert_near(velocity(&world, body).x, 10.0, 1e-4);
    replayed.apply_journal(world.journal().drain()).unwrap();
    replayed.step();
    assert_eq!((replayed.digest(), replayed.field(law)?), (world.digest(), &Field::law([4.0])));
    Ok(())
}

#[test]
fn a_wind_wakes_and_moves_only_what_has_drag() -> Checked {
    let (mut world, _) = on_a_floor();
    let [sail, plain] = [
        world.add_body(cube([0.0, 0.5, 0.0]).mass(2.0).drag_coefficient(1.0))?,
        world.add_body(cube([0.0, 0.5, 5.0]).mass(2.0))?,
    ];
    run(&mut world, 60);
    world.set_air(Air::default().wind(Wind::steady([10.0, 0.0, 0.0])))?;
    run(&mut world, 600);
    // It slides where ½ ρ u² A is μ m g.
    assert_near(velocity(&world, sail).x, 10.0 - (9.81_f64 / (0.5 * 1.225)).sqrt(), 0.1);
    assert!(asleep(&world, plain));
    Ok(())
}
