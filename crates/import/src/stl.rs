//! STL, as text or binary.

use crate::error::Fault;
use crate::files::unmarked;
use crate::frame::Frame;
use crate::mesh::Mesh;

/// Where a binary file states its number of triangles, which follow that, and the bytes of each.
const COUNT_AT: usize = 80;
const TRIANGLE: u64 = 50;

/// All its solids, as one object called `mesh`.
pub fn read(bytes: &[u8]) -> Result<Vec<(String, Mesh)>, Fault> {
    let bytes = unmarked(bytes);
    // Text has no zero byte, and a count below 2²⁴ ends in one.
    let scene = match bytes.get(COUNT_AT..).and_then(<[u8]>::split_first_chunk::<4>) {
        // The parser goes by the length alone.
        Some((&count @ [.., 0], rest)) if (rest.len() as u64) < TRIANGLE * u64::from(u32::from_le_bytes(count)) => {
            return Err(Fault::new(format_args!("it is cut short of its {} triangles", u32::from_le_bytes(count))));
        }
        // It would take a header that starts with "solid" for text.
        Some((count @ [.., 0], rest)) => {
            let padding = rest.len() % TRIANGLE as usize;
            let stated = TRIANGLE as usize * u32::from_le_bytes(*count) as usize;
            let triangles = if padding > 0 { &rest[..stated] } else { rest };
            mesh_loader::stl::from_slice(&[&[0; COUNT_AT][..], count, triangles].concat())
        }
        _ => mesh_loader::stl::from_slice(plain(&String::from_utf8_lossy(bytes)).as_bytes()),
    };
    let scene = scene.map_err(|cause| Fault::at("it is not sound STL", cause))?;
    let mut whole = Mesh::default();
    for solid in scene.meshes {
        let points = solid.vertices.iter().map(|point| point.map(f64::from).into()).collect();
        whole.append(&Mesh { points, triangles: solid.faces }, &Frame::identity());
    }
    if whole.triangles.is_empty() { Err(Fault::new("it has no triangles")) } else { Ok(vec![("mesh".into(), whole)]) }
}

/// In lower case, and with one name for each solid. The parser refuses one that has none, or has an accent in it.
///
/// Normals are blanked, since exporters write any form of NaN for that of a sliver.
fn plain(text: &str) -> String {
    let line = |line: &str| match ["solid", "endsolid"].into_iter().find(|word| line.trim_start().starts_with(word)) {
        Some(word) => format!("{word} mesh\n"),
        None if line.trim_start().starts_with("facet normal") && !line.contains("outer") => {
            "facet normal 0 0 0\n".into()
        }
        None => format!("{line}\n"),
    };
    text.to_ascii_lowercase().lines().map(line).collect()
}
