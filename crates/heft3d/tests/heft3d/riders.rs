//! Characters, vehicles and ragdolls, with what only the whole engine has.

use crate::*;
use heft3d::catalogue::{ASPHALT, GRASS, TYRE};
use heft3d::{AttachmentDesc, CharacterDesc, ColliderDesc, Material, RagdollDesc, SoftDesc, SoftShape, VehicleDesc};

fn car_on(road: &Material) -> World {
    let mut world = World::default();
    world.add_body(BodyDesc::fixed().collider(ColliderDesc::new(Shape::plane()).material(road))).unwrap();
    let chassis = world.add_body(cube(0.5, [0.0, 0.5, 0.0]).mass(1200.0).can_sleep(false)).unwrap();
    world.add_vehicle(chassis, VehicleDesc::car(2.6, 1.6, 0.28).tyre_material(&TYRE)).unwrap();
    world
}

#[test]
fn a_tyre_has_the_friction_that_its_material_was_measured_at_on_the_road() {
    for (road, measured) in [(&ASPHALT, 0.72), (&GRASS, 0.35)] {
        let mut world = reloaded(&car_on(road));
        run_to(&mut world, 10);
        let contact = world.vehicles().next().unwrap().wheel(0).unwrap().contact().unwrap();
        assert!((contact.friction - measured).abs() < 1e-6, "{}", contact.friction);
    }
}

#[test]
fn a_warm_step_of_riders_allocates_nothing_while_tone_fades() {
    let mut world = car_on(&ASPHALT);
    let hero = world.add_character(CharacterDesc::default().at([5.0, 0.0, 0.0])).unwrap();
    world.character_mut(hero).unwrap().walk([1.0, 0.0, 0.0]).unwrap();
    let figure = world.add_ragdoll(RagdollDesc::human(1.8, 80.0).at([-5.0, 90.0, 0.0])).unwrap();
    world.ragdoll_mut(figure).unwrap().tense(1.0, 2.0).unwrap();
    run_to(&mut world, 60);
    assert_eq!(allocation_counter::measure(|| (0..70).for_each(|_| world.step())).count_total, 0);
}

#[test]
fn what_is_tied_to_a_character_or_rides_on_a_limb_goes_with_it() {
    let mut world = on_a_floor();
    let walker = world.add_character(CharacterDesc::default()).unwrap();
    let doll = world.add_ragdoll(RagdollDesc::human(1.8, 70.0).at([3.0, 0.0, 0.0])).unwrap();
    let bodies = [world.character(walker).unwrap().body(), world.ragdoll(doll).unwrap().body(0).unwrap()];
    let line = SoftShape::line([0.0, 1.0, 0.5], [3.0, 1.0, 0.5], 6).unwrap();
    let rope = world.add_soft(SoftDesc::new(line)).unwrap();
    for (vertex, body) in [0, 6].into_iter().zip(bodies) {
        world.add_attachment(AttachmentDesc::to_body(rope, vertex, body)).unwrap();
    }
    world.add_vehicle(bodies[1], VehicleDesc::car(0.6, 0.4, 0.1)).unwrap();
    world.step();

    world.remove_character(walker).unwrap();
    assert_eq!(world.attachments().count(), 1);
    world.remove_ragdoll(doll).unwrap();
    assert_eq!(world.attachments().count(), 0);
    assert_eq!(reloaded(&world).digest(), world.digest());
}
