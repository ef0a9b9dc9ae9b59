//! Wavefront OBJ.

use crate::error::Fault;
use crate::files::{line_of, unmarked};
use crate::limits::MAX_ITEMS;
use crate::mesh::Mesh;
use crate::polygon::triangulate;
use heft3d::Vector;
use std::collections::BTreeMap;
use std::io::Cursor;

/// The faces of each object, by name. Those before any object has a name are `mesh`.
pub fn read(bytes: &[u8]) -> Result<Vec<(String, Mesh)>, Fault> {
    let mut statements = Cursor::new(geometry(&String::from_utf8_lossy(unmarked(bytes))));
    let options = tobj::LoadOptions { ignore_points: true, ignore_lines: true, ..Default::default() };
    let loaded = tobj::load_obj_buf(&mut statements, &options, |_| Ok(Default::default()));
    let (models, _) = loaded.map_err(|cause| match cause {
        tobj::LoadError::FaceVertexOutOfBounds => Fault::new("a face names a vertex that the file does not have"),
        // The parser has read past that line, and one was put before the first.
        cause => {
            let line = line_of(statements.get_ref().as_bytes(), statements.position() as usize) - 2;
            Fault::at(format_args!("line {line}"), cause)
        }
    })?;
    Fault::check_count("objects", models.len(), MAX_ITEMS)?;

    let mut objects: BTreeMap<String, Mesh> = BTreeMap::new();
    for tobj::Model { name, mesh } in models.into_iter().filter(|model| !model.mesh.indices.is_empty()) {
        let points: Vec<Vector> = mesh.positions.as_chunks::<3>().0.iter().map(|&point| point.into()).collect();
        let mut rest = mesh.indices.as_slice();
        let triangles = match mesh.face_arities.is_empty() {
            true => rest.as_chunks::<3>().0.to_vec(),
            false => {
                triangulate(&points, mesh.face_arities.iter().filter_map(|&count| rest.split_off(..count as usize)))
            }
        };
        objects.entry(name).or_default().append(&Mesh { points, triangles }, &crate::frame::Frame::identity());
    }
    if objects.is_empty() {
        return Err(Fault::new("it has no faces: it is empty, cut short, or not OBJ text in UTF-8"));
    }
    Ok(objects.into_iter().collect())
}

/// Only the vertices, faces and objects, each on the line where it ends, and without colours, textures and normals.
///
/// The parser would take a polyline for a face, and refuse a file for a fault in its looks.
fn geometry(text: &str) -> String {
    let (mut kept, mut statement) = (String::from("o mesh\n"), String::new());
    for line in text.lines().flat_map(|line| line.split('\r')).map(str::trim) {
        let code = if line.starts_with("o ") { line } else { line.split('#').next().unwrap_or_default() };
        statement.extend([code.trim_end_matches('\\'), " "]);
        if !code.ends_with('\\') {
            let words = statement.split_whitespace();
            match words.clone().next() {
                Some("v") => kept.extend(words.take(4).flat_map(|word| [word, " "])),
                Some("f") => kept.extend(words.flat_map(|word| [word.split('/').next().unwrap_or_default(), " "])),
                Some("o") => kept += statement.trim_end(),
                _ => {}
            }
            statement.clear();
        }
        kept.push('\n');
    }
    kept
}
