//! Faults that users have reported against other engines.

use crate::*;
use heft3d::math::Random;
use heft3d::replay::Rollback;
use heft3d::{Checkpoint, ColliderDesc};

fn lattice([nx, ny, nz]: [u32; 3]) -> impl Iterator<Item = [f64; 3]> {
    (0..ny).flat_map(move |y| (0..nz).flat_map(move |z| (0..nx).map(move |x| [x, y, z].map(f64::from))))
}

fn plough(floor: Shape) {
    let mut world = World::default();
    world.add_body(BodyDesc::fixed().collider(floor)).unwrap();
    let plough = BodyDesc::kinematic().at([-3.5, 1.0, 0.75]).linear_velocity([2.0, 0.0, 0.0]);
    world.add_body(plough.collider(Shape::cube(2.0))).unwrap();
    let crates: Vec<_> = lattice([4; 3])
        .map(|[x, y, z]| world.add_body(cube(0.5, [x / 2.0, y / 2.0 + 0.25, z / 2.0])).unwrap())
        .collect();
    let (mut expected, mut saves) = (Vec::new(), Vec::new());
    for step in [90, 120] {
        expected.extend(run_to(&mut world, step));
        assert!(world.body(crates[4]).unwrap().linear_velocity().x > 1.0, "it is in mid-impact");
        saves.push((step as usize, Save::of(&world).unwrap(), world.checkpoint()));
    }
    expected.extend(run_to(&mut world, 360));
    for (step, save, checkpoint) in saves {
        for world in [&mut World::default(), &mut world] {
            save.load_into(world, &whole()).unwrap();
            assert_eq!(run_to(world, 360), expected[step..]);
            world.rewind(&checkpoint).unwrap();
            assert_eq!(run_to(world, 360), expected[step..]);
        }
    }
}

#[test]
fn a_world_restored_in_mid_impact_never_drifts_from_the_original() {
    plough(Shape::plane());
}

#[test]
fn bodies_made_after_a_restore_get_the_ids_that_they_had_before() {
    let add = |world: &mut World, count: u32, y: f64| -> Vec<_> {
        (0..count).map(|i| world.add_body(ball(0.25, [f64::from(i) * 0.6, y, 0.0])).unwrap()).collect()
    };
    let mut world = World::default();
    let first = add(&mut world, 20, 0.0);
    [3, 7, 11].into_iter().for_each(|number| world.remove_body(first[number]).unwrap());
    run_to(&mut world, 10);
    let (checkpoint, save) = (world.checkpoint(), Save::of(&world).unwrap());
    let truth = |world: &mut World| {
        assert_eq!(world.bodies().count(), 17);
        run_to(world, 12);
        let made = add(world, 5, 2.0);
        run_to(world, 15);
        [first[0], first[5]].into_iter().for_each(|body| world.remove_body(body).unwrap());
        (made, run_to(world, 60))
    };
    let expected = truth(&mut world);
    for by_file in [false, true] {
        let restore = |world: &mut World| match by_file {
            true => drop(save.load_into(world, &whole()).unwrap()),
            false => world.rewind(&checkpoint).unwrap(),
        };
        restore(&mut world);
        assert_eq!(world.bodies().count(), 17);
        let abandoned = add(&mut world, 9, 5.0);
        run_to(&mut world, 20);
        restore(&mut world);
        assert!(abandoned.iter().all(|&body| world.body(body).is_err()), "an abandoned id is stale");
        assert_eq!(truth(&mut world), expected);
        assert_eq!(abandoned[..5], expected.0, "until it is given out again");
        assert!(abandoned[5..].iter().all(|&body| world.body(body).is_err()));
    }
}

#[test]
fn bodies_added_by_key_end_in_the_same_poses_whatever_order_they_came_in() {
    let poses = |order: &[usize]| {
        let mut world = on_a_floor();
        for (at, size) in
            [([2.1, 0.0], [0.2, 4.4]), ([-2.1, 0.0], [0.2, 4.4]), ([0.0, 2.1], [4.4, 0.2]), ([0.0, -2.1], [4.4, 0.2])]
        {
            world
                .add_body(BodyDesc::fixed().at([at[0], 2.0, at[1]]).collider(Shape::cuboid([size[0], 4.0, size[1]])))
                .unwrap();
        }
        let places: Vec<_> =
            lattice([4, 7, 4]).map(|[x, y, z]| [x * 0.9 - 1.4, y * 0.9 + 1.0, z * 0.9 - 1.4]).collect();
        let tumbled = |key: usize| cube(0.5, places[key]).rotated(Random::new(key as u64).rotation());
        let ids = world.add_bodies(order.iter().map(|&key| (key, tumbled(key)))).unwrap();
        run_to(&mut world, 600);
        ids.values().map(|&id| world.body(id).unwrap().state().to_bytes()).collect::<Vec<_>>()
    };
    let ascending: Vec<_> = (0..100).collect();
    let expected = poses(&ascending);
    assert_eq!(poses(&ascending.iter().map(|key| 99 - key).collect::<Vec<_>>()), expected);
    assert_eq!(poses(&ascending.iter().map(|key| key * 37 % 100).collect::<Vec<_>>()), expected);
}

#[test]
fn a_save_that_is_loaded_and_saved_again_has_the_same_bytes_in_any_process() {
    const COPY: &str = "HEFT3D_SAVE_COPY";
    let mut world = World::default();
    for x in [-0.2, 0.2] {
        world
            .add_body(BodyDesc::fixed().at([x, 0.0, 0.0]).collider(ColliderDesc::new(Shape::cube(2.0)).sensor(true)))
            .unwrap();
    }
    world.add_body(ball(0.25, [0.0; 3])).unwrap();
    world.step();
    assert_eq!(world.events().len(), 2);
    run_to(&mut world, 3);
    let save = Save::of(&world).unwrap();
    world.step();
    save.load_into(&mut world, &whole()).unwrap();
    assert!(world.steps() == 3 && world.events().is_empty() && Save::of(&world).unwrap() == save);
    world.step();
    assert_eq!(world.events(), []);

    if let Some(path) = std::env::var_os(COPY) {
        return save.write(path).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    again.arg("has_the_same_bytes_in_any_process").env(COPY, folder.path().join("copy.h3s")).output().unwrap();
    assert!(Save::read(folder.path().join("copy.h3s")).unwrap() == save);
}

#[test]
fn rolling_back_at_every_step_changes_no_sleep_no_waking_and_no_event() {
    let build = || {
        let mut world = on_a_floor();
        for level in 0..5 {
            let reporting = ColliderDesc::new(Shape::cube(1.0)).report_contacts(true);
            world.add_body(BodyDesc::dynamic().at([0.0, f64::from(level) + 0.5, 0.0]).collider(reporting)).unwrap();
        }
        world
    };
    let step = |world: &mut World| {
        if world.steps() == 292 {
            world.add_body(ball(0.2, [-1.7, 4.6, 0.0]).mass(5.0).linear_velocity([8.0, 0.0, 0.0])).unwrap();
        }
        world.step();
        (world.digest(), world.events().to_vec())
    };
    let (mut straight, mut world, mut ring, mut heard) = (build(), build(), Rollback::new(8).unwrap(), Vec::new());
    let expected: Vec<_> = (0..600).map(|_| step(&mut straight)).collect();
    let count = |range: std::ops::Range<usize>, is: fn(&EventKind) -> bool| {
        expected[range].iter().flat_map(|(_, events)| kinds(events)).filter(is).count()
    };
    assert_eq!(count(0..292, |kind| matches!(kind, EventKind::Slept(_))), 5);
    assert_eq!(count(298..301, |kind| matches!(kind, EventKind::Woke(_))), 5);

    ring.keep(&world);
    for newest in 1..=600_u64 {
        ring.rewind(&mut world, newest.saturating_sub(9)).unwrap();
        assert_eq!(world.events(), []);
        while world.steps() < newest {
            assert_eq!(step(&mut world), expected[world.steps() as usize - 1]);
            ring.keep(&world);
        }
        let news = ring.news();
        assert_eq!(news.cancelled, []);
        heard.extend_from_slice(news.new);
    }
    assert_eq!(heard, expected.into_iter().flat_map(|(_, events)| events).collect::<Vec<_>>());
}

/// Run with `--nocapture` for the bytes.
#[test]
fn a_large_mesh_adds_nothing_to_a_checkpoint_and_a_warm_ring_allocates_nothing() {
    let large = flat_mesh(40.0, [400, 250]);
    let [small_bytes, large_bytes] = [flat_mesh(40.0, [1, 1]), large.clone()].map(|mesh| {
        let mut world = World::new(heft3d::Settings::default().sleep(false)).unwrap();
        world.add_body(BodyDesc::fixed().collider(mesh)).unwrap();
        for [x, y, z] in lattice([10, 8, 10]) {
            world.add_body(cube(0.5, [x / 2.0 + 1.0, y / 2.0 + 0.25, z / 2.0 - 7.0])).unwrap();
        }
        let (mut ring, mut allocations) = (<[Checkpoint<World>; 16]>::default(), 0);
        for step in 0..240 {
            world.step();
            let taken = allocation_counter::measure(|| ring[step % 16].retake(&world));
            allocations += if step >= 208 { taken.count_total } else { 0 };
        }
        assert_eq!(allocations, 0);
        let mut kept = None;
        world.step();
        let bytes = allocation_counter::measure(|| kept = Some(world.checkpoint())).bytes_current;
        println!("{bytes} bytes, {} a body, {:?}", bytes / 800, world.rigid().counts());
        bytes
    });
    assert!(large_bytes - small_bytes < 1024, "{small_bytes} against {large_bytes}");
    plough(large);
}
