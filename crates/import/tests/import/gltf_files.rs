use crate::*;
use heft3d::geometry::ShapeView;

const WORKSHOP: &str = include_str!("../../examples/workshop.gltf");

/// The corners of a tetrahedron, and then a strip of its four faces.
fn buffer() -> Vec<u8> {
    let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0_f32]];
    corners.as_flattened().iter().flat_map(|it| it.to_le_bytes()).chain([0, 1, 2, 3, 0, 1, 0, 0]).collect()
}

fn tetrahedron(uri: Option<&str>) -> Value {
    json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "name": "<b>é</b>", "mesh": 0, "scale": [2, 2, 2] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "mode": 5, "material": 7 }] }],
        "images": [{ "uri": "missing.png" }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4 },
            { "bufferView": 0, "byteOffset": 48, "componentType": 5121, "type": "SCALAR", "count": 6 },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 56 }],
        "buffers": [{ "byteLength": 56, "uri": uri }],
    })
}

fn glb(document: &Value) -> Vec<u8> {
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    gltf::Glb { header, json: document.to_string().into_bytes().into(), bin: Some(buffer().into()) }.to_vec().unwrap()
}

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Imported, ImportError> {
    let mut document = tetrahedron(None);
    edit(&mut document);
    load_bytes("a.glb", glb(&document))
}

#[test]
fn a_file_without_physics_is_scenery_however_it_is_saved() {
    let clean = edited(|_| {}).unwrap();
    let shape = &body(&clean, "<b>é</b>").colliders().next().unwrap().desc().shape;
    let ShapeView::Mesh(mesh) = shape.view() else { panic!() };
    assert_close(mesh.enclosed_mass(1.0).unwrap().mass, 8.0 / 6.0, 1e-9);
    assert_warns(&clean, &[]);
    for uri in ["d%C3%A9%20f/b.bin", "dé f/b.bin", "./dé f\\b.bin"] {
        let text = windows(&format!("{:#}", tetrahedron(Some(uri))));
        let saved = load_from_disk(&[("ä b.GLTF", &text), ("dé f/b.bin", &buffer())]).unwrap();
        assert_eq!(saved.world.digest(), clean.world.digest());
    }
}

#[test]
fn a_mesh_on_a_dynamic_body_has_its_volume_by_node_or_by_mesh() {
    for geometry in [json!({ "node": 0 }), json!({ "mesh": 0, "convexHull": true })] {
        let physics = json!({ "KHR_physics_rigid_bodies": { "motion": {}, "collider": { "geometry": geometry } } });
        let imported = edited(|it| it["nodes"][0]["extensions"] = physics).unwrap();
        assert_close(body(&imported, "<b>é</b>").mass(), 8000.0 / 6.0, 1e-3);
    }
}

#[test]
fn sparse_morph_targets_move_the_points() {
    let imported = edited(|it| {
        let places = json!({ "bufferView": 0, "byteOffset": 50, "componentType": 5121 });
        let sparse = json!({ "count": 1, "indices": places, "values": { "bufferView": 0, "byteOffset": 24 } });
        it["accessors"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "componentType": 5126, "type": "VEC3", "count": 4, "sparse": sparse }));
        it["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": 2 }]);
        it["meshes"][0]["weights"] = json!([0.5]);
    });
    let imported = imported.unwrap();
    let shape = &imported.world.bodies().next().unwrap().colliders().next().unwrap().desc().shape;
    assert_near(shape.bounds(&Pose::identity())[1], [2.0, 3.0, 2.0]);
}

#[test]
fn damaged_files_are_refused_with_the_cause() {
    let set = |pointer: &'static str, value: Value| edited(move |it| *it.pointer_mut(pointer).unwrap() = value);
    assert_refused(set("/buffers/0/uri", json!("gone.bin")), &["buffer 0", "gone.bin"]);
    assert_refused(set("/buffers/0/uri", json!("https://example.invalid/a.bin")), &["network"]);
    assert_refused(set("/buffers/0/byteLength", json!(57)), &["cut short"]);
    assert_refused(set("/accessors/0/count", json!(5)), &["accessor 0", "past"]);
    assert_refused(set("/accessors/0/count", json!(u64::MAX)), &["at most"]);
    assert_refused(set("/accessors/0/count", json!(3)), &["vertex 3"]);
    assert_refused(set("/accessors/0/type", json!("VEC2")), &["3 numbers"]);
    assert_refused(set("/bufferViews/0/byteLength", json!(u64::MAX)), &["past"]);
    assert_refused(set("/nodes/0/mesh", json!(1)), &["no mesh 1"]);
    assert_refused(set("/nodes/0/scale", json!("big")), &["nodes[0].scale"]);
    assert_refused(set("/nodes", json!([{ "children": [1] }, { "children": [0] }])), &["cycle"]);
    assert_refused(
        set("/nodes", (0..2000).map(|it| json!({ "children": [it + 1] })).chain([json!({})]).collect()),
        &["1024"],
    );
    assert_refused(set("/asset/version", json!("1.0")), &["glTF 2"]);
    assert_refused(edited(|it| it["extensionsRequired"] = json!(["EXT_meshopt_compression"])), &["EXT_meshopt"]);
    assert_refused(load_bytes("a.gltf", &WORKSHOP[..900]), &["cut short"]);
    assert_refused(load_bytes("a.gltf", ""), &["not glTF"]);
    assert_refused(
        khronos(json!([node("A", json!({ "motion": { "mass": -1 } }))]), json!([]), json!({})),
        &["A: ", "mass"],
    );
}

#[test]
fn no_cut_or_damaged_byte_ends_the_program() {
    let sound = glb(&tetrahedron(None));
    assert!((0..sound.len()).all(|length| load_bytes("a.glb", &sound[..length]).is_err()));
    for (name, sound) in [("a.glb", &sound[..]), ("a.gltf", WORKSHOP.as_bytes())] {
        let damaged = (0..sound.len()).filter(|&at| {
            let mut bytes = sound.to_vec();
            bytes[at] =
                if bytes[at].is_ascii_digit() { b'0' + (bytes[at] + at as u8 % 9) % 10 } else { bytes[at] ^ 0x14 };
            load_bytes(name, bytes).is_err()
        });
        assert!(damaged.count() > 0);
    }
}
