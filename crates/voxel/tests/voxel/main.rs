//! Voxels with no facade. The closed forms are in the validation list of `heft3d-scenes`.

mod bad_input;
mod breaking;
mod editing;
mod state;

use heft3d_math::Random;
use heft3d_voxel::rigid::{BodyDesc, BodyId, BodyKind, RigidOr, Shape};
use heft3d_voxel::*;

fn block(low: [i32; 3], high: [i32; 3]) -> Cells {
    let mut cells = Cells::default();
    cells.fill(low, high, Cell::SOLID).unwrap();
    cells
}

fn with(desc: VoxelsDesc) -> (VoxelWorld, VoxelsId) {
    let mut world = VoxelWorld::default();
    let id = world.add_voxels(desc).unwrap();
    (world, id)
}

/// Steps, and gives what was reported of voxels.
fn run(world: &mut VoxelWorld, steps: u32) -> Vec<EventKind> {
    let mut kinds = Vec::new();
    for _ in 0..steps {
        world.step();
        let own = |event: &_| if let RigidOr::Rider(Event { kind, .. }) = event { Some(kind.clone()) } else { None };
        kinds.extend(world.events().iter().filter_map(own));
    }
    kinds
}

/// A box within 20 cells of zero, of up to `size` along each side.
fn any_box(random: &mut Random, size: u64) -> [[i32; 3]; 2] {
    let low = [(); 3].map(|()| random.below(40) as i32 - 20);
    [low, low.map(|along| along + random.below(size) as i32)]
}
