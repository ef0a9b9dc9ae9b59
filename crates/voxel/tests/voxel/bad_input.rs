use crate::*;
use heft3d_voxel::limits::MAX_INDEX;

#[test]
fn bad_edits_are_refused_by_name_and_change_nothing() {
    let (mut world, id) = with(VoxelsDesc::new(1.0, block([0; 3], [3; 3])));
    let (digest, far, mut odd) = (world.digest(), block([50_000; 3], [50_000; 3]), Cells::default());
    odd.set([1; 3], Cell::SOLID.material(1)).unwrap();
    let mut grid = world.voxels_mut(id).unwrap();
    let refusals = [
        (grid.set([i32::MAX, 0, 0], Cell::SOLID), "a cell's coordinate must be between -40000 and 40000"),
        (grid.clear([0, i32::MIN, 0]), "a cell's coordinate"),
        (grid.clear_box([2; 3], [1; 3]), "high corner"),
        (grid.fill([-30_000; 3], [30_000; 3], Cell::SOLID), "number of chunks"),
        (grid.set([0; 3], Cell::SOLID.material(1)), "a cell's material"),
        (grid.paste(odd), "a cell's material"),
        (grid.paste(far), "a cell's coordinate"),
        (grid.carve([f64::NAN; 3], 1.0), "centre"),
        (grid.carve([0.0; 3], -1.0), "radius"),
        (Cells::default().set([MAX_INDEX + 1; 3], Cell::SOLID), "a cell's coordinate"),
    ];
    for (refusal, cause) in refusals {
        assert!(refusal.as_ref().unwrap_err().to_string().contains(cause), "{refusal:?}");
    }
    assert_eq!(world.digest(), digest);
}

#[test]
fn bad_descriptions_likewise() {
    let (mut world, sound) = (VoxelWorld::default(), VoxelsDesc::new(1.0, block([0; 3], [1; 3])));
    let descs = [
        (VoxelsDesc::new(0.0, Cells::default()), "cell_size"),
        (VoxelsDesc::new(1.0, Cells::default()).kind(BodyKind::Dynamic), "at least one cell"),
        (sound.clone().density(f64::NAN), "density"),
        (sound.clone().friction(-1.0), "friction"),
        (sound.clone().at([1e10; 3]), "position"),
        (sound.clone().anchors([[[1; 3], [0; 3]]]), "high corner"),
        (sound.anchors(vec![[[0; 3]; 2]; 1000]), "number of anchors"),
    ];
    for (desc, cause) in descs {
        assert!(world.add_voxels(desc).unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert_eq!(world.digest(), VoxelWorld::default().digest());
}

#[test]
fn clearing_all_of_space_costs_only_what_is_there() {
    let (mut world, id) = with(VoxelsDesc::new(0.01, block([0; 3], [20; 3])));
    world.voxels_mut(id).unwrap().carve([1e9, 0.0, 0.0], 1e5).unwrap();
    world.voxels_mut(id).unwrap().clear_box([-MAX_INDEX; 3], [MAX_INDEX, MAX_INDEX, 9]).unwrap();
    assert_eq!(world.voxels(id).unwrap().cells().len(), 21 * 21 * 11);
    world.voxels_mut(id).unwrap().carve([0.0; 3], 1e5).unwrap();
    assert!(world.voxels(id).unwrap().cells().is_empty() && world.rigid().counts().colliders == 0);
}
