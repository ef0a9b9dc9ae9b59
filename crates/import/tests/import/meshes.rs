use crate::*;
use heft3d::geometry::ShapeView;

const FINGER: &str = include_str!("../../examples/finger.obj");
const FACET: &str =
    "facet normal 0 0 1\n outer loop\n  vertex 0 0 0\n  vertex 2 0 0\n  vertex 0 3 0\n endloop\nendfacet\n";

fn area(imported: &Imported, name: &str) -> f64 {
    let ShapeView::Mesh(mesh) = body(imported, name).colliders().next().unwrap().desc().shape.view() else { panic!() };
    let corners = mesh.triangles().iter().map(|triangle| triangle.map(|index| mesh.vertices()[index as usize]));
    corners.map(|[a, b, c]| (b - a).cross(&(c - a)).norm() / 2.0).sum()
}

/// Its header starts as text does, as some programs write it.
fn binary_stl(count: u32) -> Vec<u8> {
    let numbers = [0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 3.0, 0.0_f32];
    let header = format!("{:80}", "solid part\n").into_bytes().into_iter().chain(count.to_le_bytes());
    header.chain(numbers.into_iter().flat_map(f32::to_le_bytes)).chain([0; 2]).collect()
}

#[test]
fn an_obj_has_a_body_for_each_object_with_its_concave_faces_and_without_its_lines() {
    let text = "mtllib gone.mtl\nv 2 0 1 # corner\nv 1 0 1\nv 1 0 2\nv 0 0 2\nv 0 0 0\nv 2 0 0\nvt 0\nusemtl\n\
        f 1/1 2/1 3/1 \\\n 4/1 5/1 6/1\no the rest\ng a\nl 1 2 3 4\nf -1 -2 -3\n";
    let imported = load_bytes("a.obj", text).unwrap();
    assert_eq!([area(&imported, "mesh"), area(&imported, "the rest")], [3.0, 2.0]);
}

#[test]
fn every_way_to_save_a_mesh_gives_the_same_world() {
    let digest = |name: &str, bytes: &[u8]| load_from_disk(&[(name, bytes)]).unwrap().world.digest();
    assert_eq!(digest("é 1.OBJ", &windows(FINGER)), digest("a.obj", FINGER.as_bytes()));
    assert_eq!(digest("a.obj", &[b"# \xe9\n", FINGER.as_bytes()].concat()), digest("a.obj", FINGER.as_bytes()));
    let text = format!("solid\n{FACET}endsolid\n");
    assert_eq!(
        digest("a.stl", text.replace("solid", "solid pièce").to_uppercase().as_bytes()),
        digest("a.stl", text.as_bytes())
    );
    assert_eq!(area(&load_bytes("a.stl", &text).unwrap(), "mesh"), 3.0);
    assert_eq!(
        [digest("a.STL", &windows(&text)), digest("a.stl", &binary_stl(1))],
        [digest("a.stl", text.as_bytes()); 2]
    );
}

#[test]
fn damaged_meshes_are_refused_with_the_cause() {
    assert_refused(load_bytes("a.obj", "v 0 0 0\nv 1,5 0 0\n"), &["a.obj: line 2: "]);
    assert_refused(load_bytes("a.obj", "v 0 0 0\nf 1 2 3\n"), &["vertex"]);
    assert_refused(load_bytes("a.obj", "v 0 0 0\nv 1 0 0\nv nan 1 0\nf 1 2 3\n"), &["not finite"]);
    assert_refused(load_bytes("a.obj", "v 0 0 0\n"), &["no faces"]);
    assert_refused(load_bytes("a.stl", binary_stl(2)), &["cut short"]);
    assert_refused(load_bytes("a.stl", format!("solid a\n{FACET}{}", &FACET[..40])), &["STL"]);
    assert_refused(load_bytes("a.stl", ""), &["STL"]);
}

#[test]
fn what_is_only_for_the_eye_does_no_harm() {
    let digest = |name: &str, bytes: &[u8]| load_bytes(name, bytes).unwrap().world.digest();
    let plain = digest("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
    assert_eq!(digest("a.obj", b"# C:\\\nv 0 0 0 1 0 0 1\nv 1 \\\n0 0\nv 0 0 1 1\nf 1/9 2//9 3/9/9\n"), plain);
    assert_eq!(digest("a.obj", b"v 0 0 0\rv 1 0 0\rv 0 0 1\rf 1 2 3\r"), plain);
    assert_refused(load_bytes("a.obj", "v 0 \\\n0 0\nv x\n"), &["line 3"]);

    let text = "solid\nfacet normal -1.#IND 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 0 1\nendloop\nendfacet\nendsolid\n";
    let numbers = [0.0_f32, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0].map(f32::to_le_bytes);
    let padded = [&[0; 80][..], &[1, 0, 0, 0], numbers.as_flattened(), &[0; 9]].concat();
    assert_eq!(digest("a.stl", text.as_bytes()), digest("a.stl", &padded));
}
