//! Shapes and soft bodies as indexed triangles.

use heft3d::geometry::ShapeView;
use heft3d::soft::{Kind, SoftRef};
use heft3d::{Shape, Vector};
use std::collections::BTreeMap;

/// The steps in a whole turn of a curved shape.
const DETAIL: u32 = 32;
/// Triangles are shaded as one surface if the cosine between their normals is above this: within 20°.
const SMOOTH: f64 = 0.94;
/// The corners of a rope's cross-section.
const ROUND_A_ROPE: [[f64; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];

/// Triangles to draw.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SurfaceMesh {
    /// The vertices, in metres.
    pub positions: Vec<[f32; 3]>,
    /// A unit normal for each vertex. With none, it is shaded flat.
    pub normals: Vec<[f32; 3]>,
    /// The indices of each triangle's vertices, anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

pub(crate) fn narrow(vector: Vector) -> [f32; 3] {
    vector.cast::<f32>().add_scalar(0.0).into()
}

impl SurfaceMesh {
    /// A shape's surface in its own frame, with normals only if it is curved. A plane reaches this many metres each
    /// way.
    pub fn of_shape(shape: &Shape, reach: f64) -> Self {
        Self::cut(shape, reach, DETAIL, is_curved(shape))
    }

    pub(crate) fn cut(shape: &Shape, reach: f64, detail: u32, with_normals: bool) -> Self {
        let mut triangles = Vec::new();
        if let ShapeView::Plane = shape.view() {
            let [a, b, c, d] =
                [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(|[x, z]| Vector::new(x, 0.0, z) * reach);
            triangles.extend([[a, b, c], [a, c, d]]);
        }
        shape.triangles(detail, |triangle| triangles.push(triangle));
        let key = |vector: Vector| narrow(vector).map(f32::to_bits);
        let across = |[a, b, c]: [Vector; 3]| (b - a).cross(&(c - a)).try_normalize(0.0);
        let mut round: BTreeMap<[u32; 3], Vec<Vector>> = BTreeMap::new();
        for &triangle in triangles.iter().filter(|_| with_normals) {
            triangle.into_iter().for_each(|corner| round.entry(key(corner)).or_default().extend(across(triangle)));
        }

        let (mut surface, mut known) = (Self::default(), BTreeMap::new());
        for (triangle, own) in triangles.into_iter().filter_map(|triangle| Some((triangle, across(triangle)?))) {
            let corners = triangle.map(|corner| {
                let alike =
                    |all: &Vec<Vector>| all.iter().filter(|other| other.dot(&own) > SMOOTH).sum::<Vector>().normalize();
                let normal = round.get(&key(corner)).map(alike);
                *known.entry((key(corner), normal.map(key))).or_insert_with(|| {
                    surface.positions.push(narrow(corner));
                    surface.normals.extend(normal.map(narrow));
                    surface.positions.len() as u32 - 1
                })
            });
            surface.triangles.push(corners);
        }
        surface
    }

    /// Has the normals point away from the origin, so that a ball of few facets is shaded as a smooth one.
    pub(crate) fn round_off(&mut self) {
        let outward = |position: &[f32; 3]| narrow(Vector::from(position.map(f64::from)).normalize());
        self.normals = self.positions.iter().map(outward).collect();
    }

    /// A soft body's surface, in the world. A cloth's or a volume's vertices are in its own order.
    pub fn of_soft(soft: &SoftRef<'_>) -> Self {
        Self::of_soft_from(soft, Vector::zeros())
    }

    pub(crate) fn of_soft_from(soft: &SoftRef<'_>, origin: Vector) -> Self {
        if soft.shape().kind() == Kind::Rope {
            return Self::of_rope(soft, origin);
        }
        Self {
            positions: soft.positions().map(|position| narrow(position - origin)).collect(),
            normals: soft.normals().map(|normal| narrow(normal.try_normalize(0.0).unwrap_or(Vector::y()))).collect(),
            triangles: soft.shape().triangles().to_vec(),
        }
    }

    /// A tube for each strand.
    fn of_rope(soft: &SoftRef<'_>, origin: Vector) -> Self {
        let (mut tubes, mut last) = (Self::default(), None);
        let (sides, radius) = (ROUND_A_ROPE.len() as u32, soft.properties().radius);
        for segment in soft.segments() {
            let goes_on = last.replace(segment.vertex + 1) == Some(segment.vertex);
            for end in [-0.5, 0.5].into_iter().skip(goes_on.into()) {
                let centre = segment.pose.translation.vector + segment.pose * Vector::y() * (end * segment.length);
                let outwards = ROUND_A_ROPE.map(|[x, z]| segment.pose * Vector::new(x, 0.0, z));
                tubes.positions.extend(outwards.map(|outward| narrow(centre - origin + outward * radius)));
                tubes.normals.extend(outwards.map(narrow));
            }
            let first = tubes.positions.len() as u32 - 2 * sides;
            for [a, b] in (0..sides).map(|side| [first + side, first + (side + 1) % sides]) {
                tubes.triangles.extend([[a, a + sides, b], [b, a + sides, b + sides]]);
            }
        }
        tubes
    }
}

fn is_curved(shape: &Shape) -> bool {
    match shape.view() {
        ShapeView::Compound(whole) => whole.parts().iter().any(|part| is_curved(&part.shape)),
        ShapeView::Cuboid { .. } | ShapeView::Hull(_) => false,
        _ => shape.is_convex() && shape.has_volume(),
    }
}
