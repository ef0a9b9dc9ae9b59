//! Every scene file in the folder: it runs with its joints whole, or is refused with the cause.

use super::{Rows, greatest, watch};
use anyhow::Result;
use heft3d::rigid::{EventKind, Give, JointAxis, JointKind, JointRef};
use heft3d::{BodyKind, Vector, World};
use heft3d_import::Scene;
use std::fs;
use std::path::Path;

const SCENES: [&str; 9] = ["usda", "usdc", "usd", "usdz", "gltf", "glb", "urdf", "obj", "stl"];

/// Those that the Khronos validator rejects, each with words that the error must have.
const REJECTED: [(&str, &str); 5] = [
    ("joint_unresolved_connection.gltf", "no node 1234"),
    ("jointlimit_invalid_limits.gltf", "min, 2, is above its max"),
    ("rigid_body_invalid_mass.gltf", "mass and inertia must not be negative"),
    ("trigger_compound_of_compounds.gltf", "compound trigger"),
    ("unresolved_shape_index.gltf", "no shape 1234"),
];

/// A test of a parser, with a joint of every kind between the same two bodies.
const CONTRADICTORY: &str = "mxpv/usdPhysics_scene.usda";

/// A joint that starts open has a second in which to close.
const GRACE: usize = 60;

pub fn add(rows: &mut Rows) -> Result<()> {
    let Some(folder) = rows.folder.clone() else {
        return rows
            .add(["Each scene file: the widest gap in a joint", "scenes/"], ([0.0, 0.01], "m"), "", |_| Ok(f64::NAN));
    };
    for file in files(&folder, "")? {
        if let Some((_, cause)) = REJECTED.iter().find(|(name, _)| file.ends_with(name)) {
            let refused =
                |path: &Path| Ok(f64::from(Scene::read(path).is_err_and(|error| error.to_string().contains(cause))));
            let name = format!("{file}: refused with \"{cause}\"");
            rows.add([&name, "The Khronos validator"], ([1.0; 2], "files"), &file, refused)?;
        } else if file.ends_with(CONTRADICTORY) {
            let unsound =
                |path: &Path| Ok(watch(path, |world| Ok(f64::from(widest_gap(world).is_nan())))?.iter().sum());
            let source =
                "Not all its joints can hold: a ball joint joins two points that a distance joint keeps 0.5 m apart";
            rows.add(
                [&format!("{file}: steps with a pose that is not finite"), source],
                ([0.0; 2], "steps"),
                &file,
                unsound,
            )?;
        } else {
            let counts = |(step, gap): &(usize, f64)| *step >= GRACE || gap.is_nan();
            let widest = |path: &Path| {
                let gaps = watch(path, |world| Ok(widest_gap(world)))?.into_iter().enumerate();
                Ok(greatest(gaps.filter(counts).map(|(_, gap)| gap)))
            };
            let name = format!("{file}: widest gap in a joint from 1 to 5 s");
            rows.add([&name, "Joints hold, and poses stay finite"], ([0.0, 0.01], "m"), &file, widest)?;
        }
    }
    Ok(())
}

/// The scenes in a folder and below it, in order, each with `prefix` before its path.
fn files(folder: &Path, prefix: &str) -> Result<Vec<String>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let (entry, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
        let name = format!("{prefix}{}", entry.to_string_lossy());
        if path.is_dir() {
            found.extend(files(&path, &format!("{name}/"))?);
        } else if path.extension().is_some_and(|own| SCENES.iter().any(|known| own.eq_ignore_ascii_case(known))) {
            found.push(name);
        }
    }
    found.sort();
    Ok(found)
}

/// Not a number, if a body's state is not finite or it has been set aside.
fn widest_gap(world: &World) -> f64 {
    let is_sound = world.bodies().all(|body| {
        let vectors = [body.position(), body.linear_velocity(), body.angular_velocity()];
        vectors.iter().flatten().chain(&body.rotation().coords).all(|number| number.is_finite())
    });
    let is_sound = is_sound && !world.rigid().events().iter().any(|event| matches!(event.kind, EventKind::SetAside(_)));
    let can_hold = |joint: &JointRef<'_>| {
        joint
            .bodies()
            .into_iter()
            .flatten()
            .any(|end| world.body(end).is_ok_and(|body| body.kind() == BodyKind::Dynamic))
    };
    if is_sound { greatest(world.joints().filter(can_hold).map(gap)) } else { f64::NAN }
}

/// How far its second frame is from where it may be, in metres.
fn gap(joint: JointRef<'_>) -> f64 {
    let ([a, b], desc) = (joint.frames(), joint.desc());
    let past = |axis: usize| {
        let (value, freedom) = (joint.coordinate_on(JointAxis::ALL[axis]), desc.axes[axis]);
        if freedom.give == Give::Hard { value - value.clamp(freedom.limits.low, freedom.limits.high) } else { 0.0 }
    };
    let offset = a.inv_mul(&b).translation.vector;
    match desc.kind {
        JointKind::Weld | JointKind::Hinge | JointKind::Ball => offset.norm(),
        JointKind::Slider => Vector::new(past(0), offset.y, offset.z).norm(),
        JointKind::SixAxis => Vector::from_fn(|axis, _| past(axis)).norm(),
        JointKind::Distance => past(0).abs(),
        _ => 0.0,
    }
}
