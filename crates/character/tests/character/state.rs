//! Rewinds, saves, journals and threads, without the facade.

use crate::*;
use heft3d_character::rigid::{Executor, Hooks, RigidWorld, Simulation};
use heft3d_math::Random;
use heft3d_replay::Save;
use heft3d_replay::internal::{damage, same_bits};

fn yard() -> CharacterWorld {
    let mut world = CharacterWorld::default();
    world.add_body(profile(&[[-9.0, 3.0], [-5.0, 0.0], [2.0, 0.0], [2.0, 0.2], [4.0, 0.2], [6.0, 5.0]])).unwrap();
    let table = BodyDesc::kinematic().at([0.0, 0.0, 3.0]).angular_velocity([0.0, 1.0, 0.0]);
    world.add_body(table.collider(Shape::cylinder(0.2, 2.0))).unwrap();
    for i in 0..40 {
        let at = Vector::new(f64::from(i % 8) - 4.0, 0.5, f64::from(i / 8) * 2.0 - 4.0);
        world.add_character(both_forms()[i as usize % 2].clone().at(at)).unwrap();
        world.add_body(BodyDesc::dynamic().at(at + Vector::z()).mass(10.0).collider(Shape::cube(0.5))).unwrap();
    }
    world
}

/// Sends calls of every kind, which depend only on the step, and takes the step.
fn play(world: &mut CharacterWorld) {
    let mut random = Random::new(world.steps());
    for _ in 0..6 {
        let (id, body) = world.characters().nth(random.below(30) as usize).map(|it| (it.id(), it.body())).unwrap();
        let (way, mut one) = (random.direction(), world.character_mut(id).unwrap());
        match random.below(40) {
            0 => one.move_by(way),
            1..4 => one.jump(4.0),
            4 => one.launch(way * 5.0),
            5 => one.stop(),
            6 => one.crouch(),
            7 => one.stand().map(drop),
            8 => one.set_position(way + Vector::y() * 3.0),
            9 => one.set_up(Vector::y() + way * 0.1),
            10 => one.edit_physique(|physique| physique.radius = 0.3 + 0.1 * way.x),
            11 => world
                .remove_character(id)
                .and_then(|()| world.add_character(CharacterDesc::default().at(way)).map(drop)),
            12 => world
                .remove_body(body)
                .and_then(|()| world.add_character(CharacterDesc::default().named("new")).map(drop)),
            13 => world.shift_origin(way * 0.01),
            _ => one.walk(way * 4.0),
        }
        .unwrap();
    }
    if world.steps().is_multiple_of(5) {
        world.step_with(Hooks::default().filter(&mut |_| true)).unwrap();
    } else {
        world.step();
    }
}

#[test]
fn threads_rewinds_saves_and_replays_change_no_bit() {
    let blunder = |world: &mut CharacterWorld| {
        world.step();
        play(world);
    };
    same_bits([yard(), yard()], [200, 7], [play, blunder], |world, step| {
        world.set_executor(Executor::new(1 + step % 3).unwrap())
    });
}

#[test]
fn the_journal_holds_the_calls_and_nothing_that_they_or_the_steps_did_to_bodies() {
    let mut world = yard();
    world.journal().set_recording(true);
    let hero = world.add_character(CharacterDesc::default().at([0.0, 4.0, 0.0])).unwrap();
    world.character_mut(hero).unwrap().walk([1.0, 0.0, 1.0]).unwrap();
    (0..60).for_each(|_| world.step());
    assert_eq!(world.journal().drain().count(), 2);
}

#[test]
fn a_world_that_never_had_a_character_has_the_digest_and_the_file_of_a_rigid_one() {
    let (mut world, mut rigid) = (CharacterWorld::default(), RigidWorld::default());
    assert_eq!(world.add_body(floor()).unwrap(), rigid.add_body(floor()).unwrap());
    world.step();
    rigid.step();
    assert!(world.digest() == rigid.digest() && Save::of(&world).unwrap() == Save::of(&rigid).unwrap());
    world.add_character(CharacterDesc::default()).unwrap();
    assert!(Save::of(&world).unwrap().load::<RigidWorld>().unwrap_err().to_string().contains("character"));
}

#[test]
fn removing_its_body_or_its_collider_removes_the_character() {
    let mut world = yard();
    let [first, second] =
        [0, 1].map(|n| world.characters().nth(n).map(|it| (it.id(), it.body(), it.collider())).unwrap());
    world.remove_body(first.1).unwrap();
    world.remove_collider(second.2).unwrap();
    let reused = world.add_body(BodyDesc::kinematic()).unwrap();
    world.step();
    assert!(
        world.character(first.0).is_err() && world.character(second.0).is_err() && world.characters().count() == 38
    );
    assert!(reused.index() == first.1.index() && world.character_of(reused).is_none());
}

#[test]
fn it_follows_a_shift_of_the_origin() {
    let mut trial = Trial::new(CharacterDesc::default(), [floor()]);
    trial.walk([1.0, 0.0, 0.0], 60);
    trial.world.shift_origin([1000.0, 5.0, 0.0]).unwrap();
    assert!((trial.hero().ground().unwrap().point - Vector::new(-999.0, -5.0, 0.0)).norm() < 1e-3);
    trial.run(1);
    assert!((trial.hero().actual_velocity() - Vector::x()).norm() < 1e-6);
}

#[test]
fn a_damaged_save_is_refused_or_gives_a_world_that_steps() {
    let mut trial =
        Trial::new(CharacterDesc::default().at([0.0, 1.0, 0.0]), [floor(), block([0.5, 0.0, -1.0], [2.0, 3.0, 1.0])]);
    trial.world.add_body(BodyDesc::dynamic().at([0.0, 0.5, 0.0]).collider(Shape::cube(1.0))).unwrap();
    trial.walk([1.0, 0.0, 0.0], 20);
    let mut random = Random::new(1);
    assert!(damage(&trial.world, "character", || random.below(256) as u8, |_| {}) > 100);
}
