//! Who touches whom.

use crate::*;
use heft3d_rigid::{Candidate, Hooks, Simulation};

/// A cube that rests on a fixed one.
fn stacked(
    lower: impl FnOnce(ColliderDesc) -> ColliderDesc,
    upper: impl FnOnce(ColliderDesc) -> ColliderDesc,
) -> (RigidWorld, [BodyId; 2]) {
    let mut world = RigidWorld::default();
    let lower = world.add_body(BodyDesc::fixed().collider(lower(Shape::cube(1.0).into()))).unwrap();
    let upper =
        world.add_body(BodyDesc::dynamic().at([0.0, 1.0, 0.0]).collider(upper(Shape::cube(1.0).into()))).unwrap();
    (world, [lower, upper])
}

fn holds(world: &mut RigidWorld, upper: BodyId) -> bool {
    run(world, 60);
    position(world, upper).y > 0.99
}

#[test]
fn a_shared_group_index_overrules_the_layers() {
    for (indices, layers, expected) in
        [([0, 0], 1 << 63, true), ([0, 0], 0, false), ([3, 3], 0, true), ([-3, -3], 1, false), ([-3, -4], 1, true)]
    {
        let (mut world, [_, upper]) =
            stacked(|it| it.group_index(indices[0]), |it| it.group_index(indices[1]).filter(layers, 1));
        assert_eq!(holds(&mut world, upper), expected, "{indices:?}, {layers}");
    }
}

#[test]
fn a_new_rule_drops_a_sleeper_and_taking_it_back_holds_it_again() -> Checked {
    type Rule = fn(&mut RigidWorld, [BodyId; 2], bool) -> Checked;
    let rules: [Rule; 3] = [
        |world, _, collide| world.set_groups_collide("props", "ground", collide),
        |world, [a, b], collide| world.set_bodies_collide(b, a, collide),
        |world, [a, _], collide| world.edit_collider(collider_of(world, a), |desc| desc.mask = collide.into()),
    ];
    for rule in rules {
        let (mut world, bodies @ [_, upper]) = stacked(|it| it.group("ground"), |it| it.group("props"));
        assert!(holds(&mut world, upper) && asleep(&world, upper));
        rule(&mut world, bodies, false)?;
        world.step();
        rule(&mut world, bodies, true)?;
        assert!(velocity(&world, upper).y < -0.1 && holds(&mut world, upper));
        rule(&mut world, bodies, false)?;
        assert!(!holds(&mut world, upper));
    }
    Ok(())
}

#[test]
fn an_exclusion_does_not_pass_to_the_body_that_takes_a_slot_over() -> Checked {
    let (mut world, [lower, upper]) = stacked(|it| it, |it| it);
    world.set_bodies_collide(lower, upper, false)?;
    assert_eq!(world.body(lower)?.excluded().collect::<Vec<_>>(), [upper]);
    world.remove_body(upper)?;
    let heir = world.add_body(cube([0.0, 1.0, 0.0]))?;
    assert!(heir.index() == upper.index() && holds(&mut world, heir));
    Ok(())
}

#[test]
fn a_filters_decisions_replay_without_it() -> Checked {
    let [(mut world, [_, upper]), (mut replayed, _)] =
        [(); 2].map(|()| stacked(|it| it.ask_filter(true).user_data(7), |it| it));
    world.journal().set_recording(true);
    for step in 0..60 {
        let mut filter =
            |candidate: &Candidate| candidate.touch.collider_data == [7, 0] && candidate.normal.y > 0.0 && step < 20;
        world.step_with(Hooks::default().filter(&mut filter))?;
        assert_eq!(position(&world, upper).y > 0.9995, step < 20);
    }
    replayed.apply_journal(world.journal().drain()).unwrap();
    assert_eq!(replayed.digest(), world.digest());
    Ok(())
}
