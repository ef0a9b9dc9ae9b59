//! Runs every built-in scene at its small size, and prints how it ends.

use heft3d_scenes::{Scene, Size};

fn main() -> Result<(), heft3d::Error> {
    for scene in Scene::all() {
        let mut world = scene.build(Size::Small)?;
        (0..scene.steps(Size::Small)).try_for_each(|_| scene.step(&mut world))?;
        println!("{:16} {:016x} {:5} awake", scene.name(), world.digest(), world.rigid().counts().awake_bodies);
    }
    Ok(())
}
