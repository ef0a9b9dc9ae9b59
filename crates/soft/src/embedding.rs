//! A mesh for drawing, carried by a simulated volume.

use crate::limits::MAX_EXTENT;
use crate::shape::{bounds_of, check_each, line_up, sextuple_volume};
use crate::{Error, Kind, SoftRef, SoftShape};
use heft3d_math::Vector;
use heft3d_math::lanes::{Real, Vec3};
use heft3d_sibling::internal::on_triangle;
use heft3d_state::with_strict_floats;

/// Points that move with a soft volume, such as the vertices of the mesh that it [fills](SoftShape::filling).
///
/// Each keeps its barycentric coordinates in the tetrahedron that is nearest at rest, and need not be inside that. It is
/// no part of a world, and serves every body of its shape.
#[derive(Clone, Debug)]
pub struct Embedding {
    shape: SoftShape,
    /// Each one's tetrahedron, in the solver's points, and the shares of its last three corners.
    seats: Vec<([u32; 4], [f64; 3])>,
}

impl Embedding {
    /// Embeds points that are given in the frame of a volume's shape at rest.
    pub fn new(shape: &SoftShape, points: &[impl Into<Vector> + Copy]) -> Result<Self, Error> {
        if shape.kind() != Kind::Volume {
            return Err(Error::WrongKind { what: "an embedding", kind: shape.kind() });
        }
        let points: Vec<Vector> = points.iter().map(|&point| point.into()).collect();
        check_each("position", &points, MAX_EXTENT)?;
        let mesh = &shape.0.mesh;
        let seats = with_strict_floats(|| {
            let mut cells: Vec<_> = mesh.tetrahedra.iter().map(|&corners| mesh.points(corners)).collect();
            let mut boxes = vec![[Vector::zeros(); 2]; 2 * cells.len() - 1];
            sort_into_tree(&mesh.rest, &mut cells, &mut boxes);
            let seat = |point: &Vector| {
                let mut best = (f64::INFINITY, cells[0]);
                find_nearest(&mesh.rest, &cells, &boxes, point, &mut best);
                (best.1, shares(mesh.at(best.1), point))
            };
            points.iter().map(seat).collect()
        });
        Ok(Self { shape: shape.clone(), seats })
    }

    /// Where a body of its shape has carried each point to, in the world.
    pub fn positions<'a>(&'a self, soft: SoftRef<'a>) -> Result<impl ExactSizeIterator<Item = Vector> + 'a, Error> {
        if *soft.shape() != self.shape {
            return Err(Error::OtherShape);
        }
        Ok(self.seats.iter().map(move |&(corners, [u, v, w])| {
            let [a, b, c, d] = corners.map(|corner| soft.body.positions[corner as usize]);
            a + (b - a) * u + (c - a) * v + (d - a) * w
        }))
    }
}

fn shares([a, b, c, d]: [Vector; 4], &point: &Vector) -> [f64; 3] {
    let whole = sextuple_volume([a, b, c, d]);
    [[a, point, c, d], [a, b, point, d], [a, b, c, point]].map(|part| sextuple_volume(part) / whole)
}

/// Zero inside.
fn distance(corners @ [a, b, c, d]: [Vector; 4], point: &Vector) -> f64 {
    let [u, v, w] = shares(corners, point);
    let to_face = |[a, b, c]: [Vector; 3]| {
        let at = on_triangle(Vec3::narrow(&(point - a)), [a, b, c].map(|corner| Vec3::narrow(&(corner - a))));
        (a + (b - a) * f64::from(at[1]) + (c - a) * f64::from(at[2]) - point).norm()
    };
    let faces = [(1.0 - u - v - w, [b, c, d]), (u, [a, c, d]), (v, [a, b, d]), (w, [a, b, c])];
    faces.into_iter().filter(|face| face.0 < 0.0).map(|face| to_face(face.1)).reduce(Real::lesser).unwrap_or(0.0)
}

/// A tree of n tetrahedra has 2n − 1 boxes: its own, then those of its first half, then those of the rest.
fn sort_into_tree(rest: &[Vector], cells: &mut [[u32; 4]], boxes: &mut [[Vector; 2]]) {
    boxes[0] = bounds_of(cells.as_flattened().iter().map(|&point| rest[point as usize]));
    let half = cells.len() / 2;
    if half > 0 {
        line_up(cells, |cell| cell.iter().map(|&point| rest[point as usize]).sum());
        sort_into_tree(rest, &mut cells[..half], &mut boxes[1..2 * half]);
        sort_into_tree(rest, &mut cells[half..], &mut boxes[2 * half..]);
    }
}

fn find_nearest(
    rest: &[Vector],
    cells: &[[u32; 4]],
    boxes: &[[Vector; 2]],
    point: &Vector,
    best: &mut (f64, [u32; 4]),
) {
    if let [cell] = *cells {
        let away = distance(cell.map(|corner| rest[corner as usize]), point);
        *best = if away < best.0 { (away, cell) } else { *best };
        return;
    }
    let half = cells.len() / 2;
    let gap =
        |[low, high]: [Vector; 2]| (low - point).zip_map(&(point - high), |a, b| a.greater(b).greater(0.0)).norm();
    let sides = [(&cells[..half], &boxes[1..2 * half]), (&cells[half..], &boxes[2 * half..])];
    let [first, second] = sides.map(|(cells, boxes)| (gap(boxes[0]), cells, boxes));
    for (gap, cells, boxes) in if first.0 <= second.0 { [first, second] } else { [second, first] } {
        if gap < best.0 {
            find_nearest(rest, cells, boxes, point, best);
        }
    }
}
