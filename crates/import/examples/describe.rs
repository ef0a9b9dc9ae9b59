//! Prints the masses and joint frames of a scene file as JSON, in the file's own axes, to compare with other programs.
//!
//! `cargo run -p heft3d-import --example describe -- FILE`

use heft3d::Pose;
use heft3d::math::Matrix;
use heft3d::rigid::BodyRef;
use heft3d_import::{Options, Scene};
use serde_json::{Map, Value, json};

fn rows(matrix: Matrix) -> [[f64; 3]; 3] {
    matrix.transpose().into()
}

fn frame(pose: Pose) -> Value {
    json!({ "origin": pose.translation.vector.as_slice(), "axes": rows(pose.rotation.to_rotation_matrix().into_inner()) })
}

fn body(body: BodyRef<'_>) -> Value {
    let (kind, centre) = (format!("{:?}", body.kind()), body.centre_of_mass());
    json!({ "kind": kind, "frame": frame(body.pose()), "mass": body.mass(), "centre": centre.as_slice(), "inertia": rows(body.inertia()) })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("give a scene file")?;
    let (world, instance) = Scene::read_with(path, &Options::default().keep_axes(true))?.to_world()?;
    let (mut bodies, mut joints) = (Map::new(), Map::new());
    for (name, id) in instance.bodies {
        bodies.insert(name, body(world.body(id)?));
    }
    for (name, id) in instance.joints {
        let joint = world.joint(id)?;
        let ends = joint.bodies().map(|end| world.body(end?).ok()?.name());
        joints.insert(name, json!({ "bodies": ends, "frames": joint.frames().map(frame) }));
    }
    println!("{}", json!({ "bodies": bodies, "joints": joints }));
    Ok(())
}
