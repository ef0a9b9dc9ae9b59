//! How the time to read a scene file and make its world grows with its bodies, which are in jointed pairs.

use crate::{Options, Row};
use anyhow::Result;
use heft3d_import::Scene;
use serde_json::{Value, json};
use std::time::Instant;

const BODIES: [usize; 2] = [2_000, 20_000];

type Writer = fn(usize) -> String;

const FORMATS: [(&str, Writer); 4] = [("usda", usd), ("gltf", gltf), ("urdf", urdf), ("obj", obj)];

pub fn measure(options: &Options) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (format, write) in FORMATS {
        let name = format!("scene.{format}");
        let files = BODIES.map(|count| heft3d_import::Options::default().file(&name, write(count).into_bytes()));
        // The two sizes get the same time, as in `rounds::evenly`.
        let mut means = [0.0; 2];
        for _ in 0..options.rounds {
            for (size, share) in [[(0, 0.1); 5].as_slice(), &[(1, 1.0)], &[(0, 0.1); 5]].concat() {
                let start = Instant::now();
                let _world = Scene::read_with(&name, &files[size])?.to_world()?;
                means[size] += start.elapsed().as_secs_f64() * 1e3 * share / f64::from(options.rounds);
            }
        }
        rows.extend(BODIES.into_iter().zip(means).map(|(count, ms)| {
            let (worst_ms, peak_mb, quality, rollback, tenfold) = Default::default();
            Row {
                scene: format,
                engine: format!("heft3d, {count}"),
                threads: 1,
                ms,
                worst_ms,
                peak_mb,
                quality,
                rollback,
                tenfold,
            }
        }));
    }
    Ok(rows)
}

fn place(body: usize) -> [usize; 3] {
    [3 * (body % 100), 0, 3 * (body / 100)]
}

fn usd(count: usize) -> String {
    let mut text = String::from("#usda 1.0\n(\nmetersPerUnit = 1\n)\n");
    for body in 0..count {
        let [x, y, z] = place(body);
        text += &format!(
            "def Cube \"B{body}\" (apiSchemas = [\"PhysicsRigidBodyAPI\", \"PhysicsCollisionAPI\"]) {{\n\
             double3 xformOp:translate = ({x}, {y}, {z})\nuniform token[] xformOpOrder = [\"xformOp:translate\"]\n}}\n"
        );
        if body % 2 == 1 {
            text += &format!(
                "def PhysicsSphericalJoint \"J{body}\" {{\nrel physics:body0 = </B{}>\nrel physics:body1 = </B{body}>\n\
                 point3f physics:localPos0 = (3, 0, 0)\n}}\n",
                body - 1
            );
        }
    }
    text
}

fn gltf(count: usize) -> String {
    let node = |body: usize| {
        let mut physics = json!({ "motion": {}, "collider": { "geometry": { "shape": 0 } } });
        if body % 2 == 1 {
            physics["joint"] = json!({ "connectedNode": body - 1, "joint": 0 });
        }
        json!({ "name": format!("B{body}"), "translation": place(body), "extensions": { "KHR_physics_rigid_bodies": physics } })
    };
    let extensions = json!({
        "KHR_implicit_shapes": { "shapes": [{ "type": "box" }] },
        "KHR_physics_rigid_bodies": { "physicsJoints": [{ "limits": [{ "linearAxes": [0, 1, 2], "max": 4 }] }] },
    });
    json!({ "asset": { "version": "2.0" }, "nodes": (0..count).map(node).collect::<Value>(), "extensions": extensions })
        .to_string()
}

/// A robot is one tree, so each pair hangs from its base.
fn urdf(count: usize) -> String {
    let link = |body: usize| {
        let (parent, [x, z, y]) =
            if body % 2 == 1 { (format!("B{}", body - 1), [3, 0, 0]) } else { ("world".into(), place(body)) };
        format!(
            r#"<link name="B{body}"><collision><geometry><box size="1 1 1"/></geometry></collision>
            <inertial><mass value="1"/><inertia ixx="1" ixy="0" ixz="0" iyy="1" iyz="0" izz="1"/></inertial></link>
            <joint name="J{body}" type="continuous"><parent link="{parent}"/><child link="B{body}"/><origin xyz="{x} {y} {z}"/></joint>"#
        )
    };
    format!(r#"<robot name="r"><link name="world"/>{}</robot>"#, (0..count).map(link).collect::<String>())
}

fn obj(count: usize) -> String {
    let object = |body: usize| {
        let [x, y, z] = place(body);
        format!(
            "o B{body}\nv {x} {y} {z}\nv {x}.5 {y} {z}\nv {x} 1 {z}\nv {x} {y} {z}.5\nf -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1\n"
        )
    };
    (0..count).map(object).collect()
}
