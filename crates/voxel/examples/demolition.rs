//! Blows the foot off a chimney, watches it fall, and takes it all back.

use heft3d_voxel::rigid::{Blast, BodyDesc, RigidOr, Shape};
use heft3d_voxel::{Cell, Cells, Error, EventKind, VoxelWorld, VoxelsDesc};

fn main() -> Result<(), Error> {
    let mut bricks = Cells::default();
    bricks.fill([-4, 0, -4], [3, 79, 3], Cell::SOLID)?;
    bricks.fill([-2, 0, -2], [1, 79, 1], Cell::EMPTY)?;
    let mut world = VoxelWorld::default();
    world.add_body(BodyDesc::fixed().collider(Shape::plane()))?;
    let chimney = world.add_voxels(VoxelsDesc::new(0.2, bricks).density(1.9e3))?;
    let before = world.checkpoint();

    world.explode(Blast::tnt([0.3, 1.0, 0.0], 60.0)?)?;
    for _ in 0..300 {
        world.step();
        for event in world.events() {
            if let RigidOr::Rider(heft3d_voxel::Event { kind: EventKind::BrokeOff { body, cells, .. }, .. }) = event {
                println!("{} cells broke off, of {:.0} kg", cells.len(), world.body(*body)?.mass());
            }
        }
    }
    println!("{} cells stand", world.voxels(chimney)?.cells().len());
    world.rewind(&before)?;
    println!("{} after the rewind", world.voxels(chimney)?.cells().len());
    Ok(())
}
