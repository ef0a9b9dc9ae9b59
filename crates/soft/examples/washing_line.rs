//! A sheet is pegged to a rope, and the wind gets up.

use heft3d_soft::{Air, AttachmentDesc, Error, SoftDesc, SoftShape, SoftWorld, Wind};

fn main() -> Result<(), Error> {
    let mut world = SoftWorld::default();
    let line = world.add_soft(SoftDesc::new(SoftShape::line([-2.0, 2.0, 0.0], [2.0, 2.0, 0.0], 20)?).pin([0]))?;
    let hook = world.add_attachment(AttachmentDesc::to_world(line, 20))?;
    // Its first row lies along the rope. Bodies that are tied together do not collide.
    let sheet = SoftDesc::new(SoftShape::sheet([1.6, 1.2], [16, 12])?).at([0.0, 2.0, 0.6]);
    let sheet = world.add_soft(sheet)?;
    for (vertex, peg) in [(0, 6), (8, 10), (16, 14)] {
        world.add_attachment(AttachmentDesc::to_soft(sheet, vertex, line, peg))?;
    }
    for speed in [0.0, 2.0, 6.0] {
        world.set_air(Air::default().wind(Wind::steady([0.0, 0.0, speed])))?;
        (0..300).for_each(|_| world.step());
        let (hem, pull) = (world.soft(sheet)?.bounds()[0].y, world.attachment_force(hook)?.norm());
        println!("in {speed} m/s the hem is at {hem:.2} m, and the hook bears {pull:.0} N");
    }
    Ok(())
}
