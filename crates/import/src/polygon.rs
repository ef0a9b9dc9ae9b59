//! Cuts a mesh's faces into triangles.

use earcut::Earcut;
use heft3d::Vector;

/// Triangles that cover each face, concave or not, and wind as it does. Every index must name one of `points`.
pub fn triangulate<'a>(points: &[Vector], faces: impl Iterator<Item = &'a [u32]>) -> Vec<[u32; 3]> {
    let (mut triangles, mut cutter, mut cut) = (Vec::new(), Earcut::<f64>::new(), Vec::<u32>::new());
    for face in faces {
        match *face {
            [] | [_] | [_, _] => {}
            [a, b, c] => triangles.push([a, b, c]),
            [first, ..] => {
                let corner = |index: u32| points[index as usize] - points[first as usize];
                let normal: Vector = face.windows(2).map(|side| corner(side[0]).cross(&corner(side[1]))).sum();
                // Seen along the axis nearest its normal, a face keeps its shape best.
                let along = normal.iamax();
                let outline = face.iter().map(|&index| [1, 2].map(|turn| corner(index)[(along + turn) % 3]));
                cutter.earcut(outline, &[], &mut cut);
                for [a, b, c] in cut.as_chunks::<3>().0.iter().map(|corners| corners.map(|at| face[at as usize])) {
                    let own = (corner(b) - corner(a)).cross(&(corner(c) - corner(a)));
                    triangles.push(if own[along] * normal[along] < 0.0 { [a, c, b] } else { [a, b, c] });
                }
            }
        }
    }
    triangles
}
