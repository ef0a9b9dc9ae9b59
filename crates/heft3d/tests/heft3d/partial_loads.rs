//! What each subsystem does when a load leaves out something that it used.

use crate::{cube, on_a_floor, reloaded, run_to, whole};
use heft3d::catalogue::PINE;
use heft3d::replay::{Asset, Save, SaveOptions};
use heft3d::voxel::{Cell, Cells};
use heft3d::*;

/// The world as it loads without an asset. It must then step, and survive a save of its own.
fn without(world: &World, asset: &impl Asset) -> World {
    let save = Save::with(world, &SaveOptions::default().name_asset("absent", asset)).unwrap();
    assert_eq!(save.load::<World>().unwrap_err().to_string(), "the asset \"absent\" was not found");
    let mut loaded = save.load_with::<World>(&whole().partial(true)).unwrap().world;
    loaded.step();
    assert_eq!(reloaded(&loaded).digest(), loaded.digest());
    loaded
}

#[test]
fn a_lost_body_takes_its_vehicle_its_character_and_its_attachments_with_it() {
    let (mut world, hull) = (on_a_floor(), Shape::wedge([1.6, 0.5, 3.0]).unwrap());
    let chassis = world.add_body(BodyDesc::dynamic().at([0.0, 0.6, 0.0]).collider(hull.clone())).unwrap();
    world.add_vehicle(chassis, VehicleDesc::car(2.6, 1.6, 0.28)).unwrap();
    let rope = world.add_soft(SoftShape::line([0.0, 1.0, 0.0], [0.0, 2.0, 0.0], 4).unwrap()).unwrap();
    world.add_attachment(AttachmentDesc::to_body(rope, 0, chassis)).unwrap();
    let walkers = [5.0, 9.0].map(|x| world.add_character(CharacterDesc::default().at([x, 0.0, 0.0])).unwrap());
    let bearer = world.character(walkers[0]).unwrap().body();
    world.body_mut(bearer).unwrap().add_collider(hull.clone()).unwrap();

    let loaded = without(&world, &hull);
    assert_eq!((loaded.vehicles().count(), loaded.attachments().count(), loaded.softs().count()), (0, 0, 1));
    assert_eq!(walkers.map(|it| loaded.character(it).is_ok()), [false, true]);
}

#[test]
fn a_lost_material_takes_only_its_own_heat() {
    let mut world = on_a_floor();
    let [log, ingot] = [(0.0, &*PINE), (9.0, &*catalogue::STEEL)].map(|(x, material)| {
        let collider = ColliderDesc::new(Shape::cube(0.5)).material(material);
        let body = world.add_body(BodyDesc::dynamic().at([x, 0.25, 0.0]).collider(collider)).unwrap();
        world.heat_mut(body).unwrap().set_temperature(400.0).unwrap();
        body
    });
    run_to(&mut world, 12);
    let loaded = without(&world, &*PINE);
    assert_eq!(loaded.body(log).unwrap().mass(), world.body(log).unwrap().mass());
    assert!(loaded.heat(ingot).unwrap().temperature > 390.0);
    assert!(!loaded.heat(log).is_ok_and(|heat| heat.temperature > 300.0));
}

#[test]
fn voxels_that_lose_a_material_stay_as_a_body() {
    let (mut world, mut cells) = (World::default(), Cells::default());
    cells.fill([0; 3], [3; 3], Cell::SOLID).unwrap();
    let wall = world.add_voxels(VoxelsDesc::new(0.25, cells).materials([&*PINE])).unwrap();
    let loaded = without(&world, &*PINE);
    assert!(loaded.voxels(wall).is_err());
    assert_eq!(loaded.body(world.voxels(wall).unwrap().body()).unwrap().colliders().count(), 1);
}

#[test]
fn what_hung_asleep_from_a_lost_rope_falls() {
    let (mut world, line) = (on_a_floor(), SoftShape::line([0.0, 3.0, 0.0], [0.0, 2.1, 0.0], 4).unwrap());
    let rope = world.add_soft(SoftDesc::new(line.clone()).pin([0])).unwrap();
    let load = world.add_body(cube(0.2, [0.0, 2.0, 0.0]).mass(1.0)).unwrap();
    world.add_attachment(AttachmentDesc::to_body(rope, 4, load)).unwrap();
    run_to(&mut world, 300);
    assert!(world.body(load).unwrap().is_asleep());
    let mut loaded = without(&world, &line);
    run_to(&mut loaded, 400);
    assert!(loaded.body(load).unwrap().position().y < 0.2);
}

#[test]
fn a_ragdoll_goes_with_its_last_limb() {
    let (mut world, hull) = (on_a_floor(), Shape::wedge([0.1; 3]).unwrap());
    let dolls = [0.0, 5.0].map(|x| world.add_ragdoll(RagdollDesc::human(1.8, 70.0).at([x, 0.0, 0.0])).unwrap());
    for (doll, limbs) in dolls.into_iter().zip([usize::MAX, 1]) {
        for limb in world.ragdoll(doll).unwrap().bodies().take(limbs).collect::<Vec<_>>() {
            world.body_mut(limb).unwrap().add_collider(hull.clone()).unwrap();
        }
    }
    let loaded = without(&world, &hull);
    assert_eq!(dolls.map(|it| loaded.ragdoll(it).is_ok()), [false, true]);
}
