//! What falls, and how.

use crate::*;
use heft3d_voxel::rigid::{Blast, Settings};
use std::collections::BTreeSet;

type Set = BTreeSet<[i32; 3]>;

/// The sets of cells that are joined face to face, found cell by cell.
fn components(mut left: Set) -> BTreeSet<Set> {
    let mut all = BTreeSet::new();
    while let Some(seed) = left.pop_first() {
        let (mut found, mut frontier) = (Set::from([seed]), vec![seed]);
        while let Some([x, y, z]) = frontier.pop() {
            let beside = [[x - 1, y, z], [x + 1, y, z], [x, y - 1, z], [x, y + 1, z], [x, y, z - 1], [x, y, z + 1]];
            frontier.extend(beside.into_iter().filter(|at| left.remove(at)).inspect(|&at| _ = found.insert(at)));
        }
        all.insert(found);
    }
    all
}

fn places(cells: &Cells) -> Set {
    cells.iter().map(|(at, _)| at).collect()
}

#[test]
fn just_what_a_flood_from_the_anchors_misses_breaks_off() {
    let (mut random, mut fallen) = (Random::new(2), 0);
    let desc = VoxelsDesc::new(0.2, block([-20; 3], [20; 3])).anchors([[[-20; 3], [-15, -20, 20]], [[19; 3], [19; 3]]]);
    let (mut world, id) = with(desc.least_fragment(u32::MAX));
    for round in 0..150 {
        // Thin slabs cut it into many pieces.
        let ([mut low, mut high], axis) = (any_box(&mut random, 40), round % 3);
        (low[(axis + 1) % 3], high[axis]) = (-25, low[axis]);
        let cell = if round % 10 == 9 { Cell::SOLID } else { Cell::EMPTY };
        world.voxels_mut(id).unwrap().fill(low, high, cell).unwrap();
        if round % 5 == 0 {
            let is_held =
                |at: &[i32; 3]| (at[1] == -20 && (-20..=-15).contains(&at[0]) && at[2].abs() <= 20) || *at == [19; 3];
            let mut loose = components(places(world.voxels(id).unwrap().cells()));
            loose.retain(|set| !set.iter().any(is_held));
            let crumbs = |kind: &EventKind| {
                if let EventKind::Crumbled { cells, .. } = kind { Some(places(cells)) } else { None }
            };
            assert_eq!(run(&mut world, 1).iter().filter_map(crumbs).collect::<BTreeSet<_>>(), loose, "{round}");
            fallen += loose.len();
        }
    }
    assert!(fallen > 20, "{fallen}");
}

#[test]
fn a_roof_can_be_built_before_its_posts_and_falls_with_its_payloads_when_they_go() {
    let (mut world, id) = with(VoxelsDesc::new(0.5, Cells::default()).named("hut").user_data(5));
    let mut hut = world.voxels_mut(id).unwrap();
    hut.fill([-3, 20, -3], [20, 20, 3], Cell::SOLID.payload(77)).unwrap();
    hut.paste(block([18, 0, 0], [18, 19, 0])).unwrap();
    assert!(run(&mut world, 2).is_empty());
    world.voxels_mut(id).unwrap().clear([18, 19, 0]).unwrap();
    let [EventKind::BrokeOff { fragment, body, cells, .. }] = &run(&mut world, 1)[..] else { panic!("one falls") };
    assert!(cells.len() == 24 * 7 && cells.iter().all(|(at, cell)| at[1] == 20 && cell.payload == 77));
    let (roof, body) = (world.voxels(*fragment).unwrap(), world.body(*body).unwrap());
    assert_eq!((roof.cells(), roof.body(), body.name(), body.user_data()), (cells, body.id(), Some("hut"), 5));
    assert!(
        (roof.centre_of([0, 20, 0]) - Vector::new(0.25, 10.25, 0.25)).norm() < 0.005 && body.linear_velocity().y < 0.0
    );
    assert_eq!(world.voxels(id).unwrap().cells().len(), 19);
}

#[test]
fn a_spinning_bar_that_is_cut_keeps_its_momentum_and_its_heavier_part_keeps_the_body() {
    let mut world = VoxelWorld::new(Settings::default().gravity([0.0; 3])).unwrap();
    let id = world.add_voxels(VoxelsDesc::new(0.1, block([500, 0, 0], [549, 1, 1])).kind(BodyKind::Dynamic)).unwrap();
    let body = world.voxels(id).unwrap().body();
    world.body_mut(body).unwrap().set_angular_velocity([0.0, 0.0, 2.0]).unwrap();
    world.voxels_mut(id).unwrap().clear_box([510, 0, 0], [510, 1, 1]).unwrap();
    let momenta = |world: &VoxelWorld| {
        let each = world
            .bodies()
            .map(|it| (it.linear_velocity() * it.mass(), it.inertia() * it.angular_velocity(), it.centre_of_mass()));
        each.fold([Vector::zeros(); 2], |[p, l], (own, spin, at)| {
            [p + own, l + spin + (at - Vector::x() * 52.0).cross(&own)]
        })
    };
    let before = momenta(&world);
    assert_eq!(run(&mut world, 1).len(), 1);
    let after = momenta(&world);
    assert!(
        (0..2).all(|which| (after[which] - before[which]).norm() < 1e-3 * before[which].norm()),
        "{before:?} {after:?}"
    );
    assert!(world.bodies().map(|it| it.mass().round()).eq([156.0, 40.0]));

    world.voxels_mut(id).unwrap().set([0, 0, 0], Cell::SOLID).unwrap();
    assert!(matches!(&run(&mut world, 1)[..], [EventKind::BrokeOff { cells, .. }] if cells.len() == 1));
    world.voxels_mut(id).unwrap().carve([50.0, 0.0, 0.0], 100.0).unwrap();
    assert!(world.body(body).is_err() && world.voxels(id).is_err());
    assert_eq!(run(&mut world, 1), [EventKind::Emptied]);
}

#[test]
fn an_edit_gives_each_piece_the_mass_of_its_cells() {
    let (mut world, id) = with(VoxelsDesc::new(0.1, block([0; 3], [9, 0, 0])).kind(BodyKind::Dynamic));
    world.body_mut(world.voxels(id).unwrap().body()).unwrap().set_mass(rigid::Mass::Total(100.0)).unwrap();
    world.voxels_mut(id).unwrap().clear([3, 0, 0]).unwrap();
    run(&mut world, 1);
    assert!(world.bodies().map(|it| it.mass().round()).eq([6.0, 3.0]));
}

#[test]
fn a_blast_carves_first_and_then_throws_what_that_loosens_and_what_was_behind() {
    let (mut world, id) = with(VoxelsDesc::new(0.1, block([0, 0, -2], [0, 39, 1])));
    let behind = world.add_body(BodyDesc::dynamic().at([2.0, 1.0, 0.0]).collider(Shape::cube(0.2))).unwrap();
    let blast = Blast::new([-0.3, 1.0, 0.0], 1e3, 10.0);
    for blast in [blast, blast.carve(0.6).mask(2)] {
        world.explode(blast).unwrap();
        assert_eq!(
            (world.voxels(id).unwrap().cells().len(), world.body(behind).unwrap().linear_velocity().x),
            (160, 0.0)
        );
    }
    world.explode(blast.carve(0.6)).unwrap();
    let thrown: Vec<BodyId> = world.bodies().filter(|it| it.linear_velocity().x > 0.01).map(|it| it.id()).collect();
    assert_eq!(thrown, [behind, world.all_voxels().last().unwrap().body()]);
}

#[test]
fn a_joint_gives_way_when_the_collider_of_the_chunk_under_it_is_removed() {
    let (mut world, id) = with(VoxelsDesc::new(1.0, block([0; 3], [19, 0, 0])));
    let body = world.voxels(id).unwrap().body();
    let joints = [2.5, 18.5].map(|x| {
        let lamp = world.add_body(BodyDesc::dynamic().at([x, -1.0, 0.5]).collider(Shape::sphere(0.1))).unwrap();
        world.add_joint(rigid::JointDesc::ball(body, lamp, [x, 0.5, 0.5])).unwrap()
    });
    let first = world.body(body).unwrap().colliders().next().unwrap().id();
    world.remove_collider(first).unwrap();
    assert_eq!(joints.map(|it| world.joint(it).is_ok()), [false, true]);
}
