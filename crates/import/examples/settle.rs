//! Loads a scene file, steps it, and prints where its bodies end.
//!
//! `cargo run -p heft3d-import --example settle -- [FILE] [STEPS]`

use heft3d_import::Scene;
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/swing.usda").into());
    let Ok(steps) = arguments.next().map_or(Ok(300), |steps| steps.parse::<u32>()) else {
        eprintln!("the number of steps must be a whole number");
        return ExitCode::from(2);
    };
    let (scene, (mut world, _)) = match Scene::read(path).and_then(|scene| scene.to_world().map(|made| (scene, made))) {
        Ok(read) => read,
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::from(2);
        }
    };
    scene.warnings().iter().for_each(|warning| println!("warning: {warning}"));

    (0..steps).for_each(|_| world.step());
    for body in world.bodies() {
        let (name, at) = (body.name().unwrap_or_default(), body.position());
        let state = if body.is_asleep() { ", asleep" } else { "" };
        println!("{name}: {:?}, {:.4} kg, at ({:.4}, {:.4}, {:.4}){state}", body.kind(), body.mass(), at.x, at.y, at.z);
    }
    println!("{} joints, digest {:016x}", world.joints().count(), world.digest());
    ExitCode::SUCCESS
}
