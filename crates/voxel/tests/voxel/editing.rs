//! What edits do to cells, and who sees that.

use crate::*;
use heft3d_materials::catalogue::{PINE, STEEL};
use heft3d_math::rotation_about;
use heft3d_voxel::rigid::Ray;
use std::collections::BTreeMap;

#[test]
fn random_edits_leave_the_cells_that_a_plain_map_has_and_queries_agree_at_once() {
    let turn = rotation_about(Vector::new(0.6, 0.0, 0.8), 0.7);
    let desc = VoxelsDesc::new(0.3, Cells::default()).at([1e6, 5.0, -3.0]).rotated(turn).anchored_everywhere();
    let ((mut world, id), mut random, mut map) = (with(desc), Random::new(1), BTreeMap::new());
    for round in 0..60 {
        let ([low, high], cell) =
            (any_box(&mut random, 24), Cell::SOLID.payload(round).fill(1 + 50 * (round % 6) as u8));
        let inside = |at: &[i32; 3]| (0..3).all(|axis| (low[axis]..=high[axis]).contains(&at[axis]));
        if round % 3 == 0 {
            world.voxels_mut(id).unwrap().fill(low, high, cell).unwrap();
            map.extend(block(low, high).iter().map(|(at, _)| (at, cell)));
        } else if round % 3 == 1 {
            world.voxels_mut(id).unwrap().clear_box(low, high).unwrap();
            map.retain(|at, _| !inside(at));
        } else {
            let (grid, radius) = (world.voxels(id).unwrap(), random.between(0.1, 5.0));
            let centre = grid.centre_of(low) + random.direction() * 0.1;
            map.retain(|at, _| (grid.centre_of(*at) - centre).norm() > radius);
            world.voxels_mut(id).unwrap().carve(centre, radius).unwrap();
        }
        let grid = world.voxels(id).unwrap();
        assert_eq!(grid.cells().iter().collect::<BTreeMap<_, _>>(), map);
        assert_eq!(grid.cells().len(), map.len() as u64);
        for [at, _] in [(); 40].map(|()| any_box(&mut random, 1)) {
            let centre = grid.centre_of(at);
            assert_eq!(grid.cell_at(centre), at);
            assert_eq!(world.query().overlap_point(centre).unwrap().len(), usize::from(map.contains_key(&at)));
            let hit = world.cast_ray(Ray::new(grid.centre_of([at[0], 60, at[2]]), turn * -Vector::y())).unwrap();
            let top = (-20..60).rev().map(|y| [at[0], y, at[2]]).find(|at| map.contains_key(at));
            assert_eq!(hit.and_then(|hit| grid.cell_hit(&hit)), top);
        }
    }
}

#[test]
fn equal_cells_are_equal_however_they_came_to_be() {
    let mut roundabout = block([-40; 3], [40; 3]);
    roundabout.fill([-40; 3], [40; 3], Cell::SOLID.fill(0).payload(7)).unwrap();
    assert_eq!((roundabout.chunks().count(), &roundabout), (0, &Cells::default()));
    block([0; 3], [17; 3]).iter().for_each(|(at, cell)| roundabout.set(at, cell).unwrap());
    assert!(roundabout.chunks().eq(block([0; 3], [17; 3]).chunks()));
    assert_eq!(
        with(VoxelsDesc::new(1.0, roundabout)).0.digest(),
        with(VoxelsDesc::new(1.0, block([0; 3], [17; 3]))).0.digest()
    );
}

#[test]
fn an_edit_wakes_what_it_disturbs_and_nothing_else_in_its_chunk() {
    let (mut world, id) = with(VoxelsDesc::new(0.5, block([0, -2, 0], [15, 1, 15])));
    let [near, far] =
        [1.0, 6.0].map(|x| world.add_body(BodyDesc::dynamic().at([x, 1.2, 4.0]).collider(Shape::cube(0.4))).unwrap());
    run(&mut world, 90);
    let before = world.body(far).unwrap().position();
    world.voxels_mut(id).unwrap().set([2, 1, 8], Cell::SOLID.payload(9)).unwrap();
    assert!(world.body(near).unwrap().is_asleep());
    world.voxels_mut(id).unwrap().clear_box([1, 1, 7], [2, 1, 8]).unwrap();
    run(&mut world, 5);
    assert_eq!([near, far].map(|body| world.body(body).unwrap().is_asleep()), [false, true]);
    world.body_mut(far).unwrap().wake().unwrap();
    run(&mut world, 60);
    assert!((world.body(near).unwrap().position().y - 0.7).abs() < 0.005);
    assert!((world.body(far).unwrap().position() - before).norm() < 1e-3);
}

#[test]
fn each_cell_has_the_density_and_the_surface_of_its_material() {
    let mut cells = block([0; 3], [3, 0, 0]);
    cells.set([3, 0, 0], Cell::SOLID.material(1).fill(51)).unwrap();
    let (world, id) = with(VoxelsDesc::new(0.5, cells).materials([&*PINE, &*STEEL]).kind(BodyKind::Dynamic));
    let body = world.body(world.voxels(id).unwrap().body()).unwrap();
    let [wood, steel] =
        [(&PINE, 3.0), (&STEEL, 0.2)].map(|(material, cells)| material.density().unwrap() * cells / 8.0);
    assert!((body.mass() / (wood + steel) - 1.0).abs() < 1e-6);
    assert!((body.centre_of_mass().x - (0.75 * wood + 1.75 * steel) / (wood + steel)).abs() < 1e-6);
    let under = |x: f64| world.cast_ray(Ray::new([x, 2.0, 0.25], [0.0, -1.0, 0.0])).unwrap().unwrap().material;
    assert_eq!([under(0.7), under(1.7)], [PINE.id(), STEEL.id()]);
}

#[test]
fn removing_a_chunks_collider_clears_it_and_removing_the_body_removes_the_grid() {
    let (mut world, id) = with(VoxelsDesc::new(1.0, block([0; 3], [19, 0, 0])));
    let body = world.voxels(id).unwrap().body();
    let first = world.body(body).unwrap().colliders().next().unwrap().id();
    world.remove_collider(first).unwrap();
    assert_eq!(world.voxels(id).unwrap().cells(), &block([16, 0, 0], [19, 0, 0]));
    world.remove_body(body).unwrap();
    assert!(world.voxels(id).is_err() && world.voxels_of(body).is_none() && run(&mut world, 1).is_empty());
}
