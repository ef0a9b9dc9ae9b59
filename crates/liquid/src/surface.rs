//! A skin round particles, by surface nets (Gibson, 1998) on a grid that exists only near them.

use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use std::array;
use std::collections::BTreeMap;

/// The grid's pitch, and the radius of a particle's blob, in spacings.
const PITCH: f64 = 0.55;
const BLOB: f64 = 1.4;
/// The sum of blobs at the skin. A lone particle and a flat surface both reach it about half a spacing out.
const LEVEL: f32 = 0.7;
/// Rounds in which normals are averaged with their neighbours', so that single particles do not show in the shading.
const SMOOTHING: usize = 3;
/// The samples along a brick's side.
const SIDE: i32 = 8;

type Node = [i32; 3];

/// A liquid's skin, to draw. It is closed, with its triangles wound anticlockwise as seen from outside.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SurfaceMesh {
    /// In the world.
    pub positions: Vec<Vector>,
    /// One for each position, outwards.
    pub normals: Vec<Vector>,
    /// Indices of positions.
    pub triangles: Vec<[u32; 3]>,
}

/// The sum of the blobs, in cubic bricks of samples.
#[derive(Default)]
struct Field(BTreeMap<Node, Box<[f32; (SIDE * SIDE * SIDE) as usize]>>);

fn nodes(low: Node, high: Node) -> impl Iterator<Item = Node> {
    (low[2]..=high[2])
        .flat_map(move |z| (low[1]..=high[1]).flat_map(move |y| (low[0]..=high[0]).map(move |x| [x, y, z])))
}

fn place_in_brick(node: Node) -> usize {
    let [x, y, z] = node.map(|along| along.rem_euclid(SIDE));
    ((z * SIDE + y) * SIDE + x) as usize
}

fn brick_of(node: Node) -> Node {
    node.map(|along| along.div_euclid(SIDE))
}

fn stepped(mut node: Node, axis: usize, by: i32) -> Node {
    node[axis] += by;
    node
}

impl Field {
    /// `centre` is in pitches, and positive. Every node that the blob touches has its lower neighbours in some brick too.
    fn add_blob(&mut self, centre: Vector) {
        const RADIUS: f64 = BLOB / PITCH;
        let [low, high] = [-RADIUS, RADIUS].map(|side| centre.map(|along| (along + side) as i32).into());
        for key in nodes(brick_of(low), brick_of(high)) {
            let brick = self.0.entry(key).or_insert_with(|| Box::new([0.0; _]));
            let from = array::from_fn(|axis| low[axis].max(key[axis] * SIDE));
            nodes(from, array::from_fn(|axis| high[axis].min(key[axis] * SIDE + SIDE - 1))).for_each(|node| {
                let left = 1.0 - (Vector::from(node.map(f64::from)) - centre).norm_squared() / (RADIUS * RADIUS);
                brick[place_in_brick(node)] += (left * left * left).greater(0.0) as f32;
            });
        }
    }

    fn at(&self, node: Node) -> f32 {
        self.0.get(&brick_of(node)).map_or(0.0, |brick| brick[place_in_brick(node)])
    }

    /// The mean of the places where the skin crosses the edges of the cell above a node.
    fn vertex(&self, cell: Node) -> Vector {
        let offset = |corner: usize| -> Node { array::from_fn(|axis| (corner >> axis & 1) as i32) };
        let over: [f32; 8] = array::from_fn(|corner| self.at(array::from_fn(|i| cell[i] + offset(corner)[i])) - LEVEL);
        let (mut sum, mut count) = (Vector::zeros(), 0.0);
        for (from, axis) in (0..8).flat_map(|corner| (0..3).map(move |axis| (corner, axis))) {
            let [a, b] = [from, from | 1 << axis].map(|corner: usize| over[corner]);
            if (a > 0.0) != (b > 0.0) {
                sum += Vector::from(offset(from).map(f64::from)) + Vector::ith(axis, f64::from(a / (a - b)));
                count += 1.0;
            }
        }
        Vector::from(cell.map(f64::from)) + sum / count
    }
}

impl SurfaceMesh {
    pub(crate) fn around(particles: &[Vector], spacing: f64) -> Self {
        let (mut field, pitch) = (Field::default(), PITCH * spacing);
        // Whole pitches from the origin, so that the grid holds still as the liquid moves.
        let lowest = crate::region::bounds_of(particles.iter().copied())[0];
        let first = lowest.map(|along| (along / pitch) as i64 as f64 - f64::from(SIDE));
        particles.iter().for_each(|at| field.add_blob(at / pitch - first));

        let (mut mesh, mut numbers) = (Self::default(), BTreeMap::new());
        for (key, brick) in &field.0 {
            let inside = nodes(key.map(|at| at * SIDE), key.map(|at| at * SIDE + SIDE - 1));
            for node in inside.filter(|&node| brick[place_in_brick(node)] > LEVEL) {
                for (axis, way) in [(0, -1), (0, 1), (1, -1), (1, 1), (2, -1), (2, 1)] {
                    let next = stepped(node, axis, way);
                    if if brick_of(next) == *key { brick[place_in_brick(next)] } else { field.at(next) } > LEVEL {
                        continue;
                    }
                    // The four cells round the edge, anticlockwise about the axis.
                    let [a, b, c, d] = [(0, 0), (-1, 0), (-1, -1), (0, -1)].map(|(u, v)| {
                        let cell = stepped(stepped(node.min(next), (axis + 1) % 3, u), (axis + 2) % 3, v);
                        *numbers.entry(cell).or_insert_with(|| {
                            mesh.positions.push((field.vertex(cell) + first) * pitch);
                            mesh.positions.len() as u32 - 1
                        })
                    });
                    mesh.triangles.extend(if way > 0 { [[a, b, c], [a, c, d]] } else { [[a, c, b], [a, d, c]] });
                }
            }
        }
        mesh.shade();
        mesh
    }

    fn shade(&mut self) {
        let gather = |of_triangle: &dyn Fn([usize; 3]) -> Vector| -> Vec<Vector> {
            let mut sums = vec![Vector::zeros(); self.positions.len()];
            for corners in self.triangles.iter().map(|corners| corners.map(|corner| corner as usize)) {
                let share = of_triangle(corners);
                corners.into_iter().for_each(|corner| sums[corner] += share);
            }
            sums.iter().map(|sum| sum.try_normalize(0.0).unwrap_or(Vector::y())).collect()
        };
        let at = &self.positions;
        let faceted = gather(&|[a, b, c]| (at[b] - at[a]).cross(&(at[c] - at[a])));
        self.normals = (0..SMOOTHING).fold(faceted, |rough, _| gather(&|[a, b, c]| rough[a] + rough[b] + rough[c]));
    }
}
