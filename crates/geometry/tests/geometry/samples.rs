//! Seeded shapes and poses.

use fastrand::Rng;
use heft3d_geometry::{Manifolds, PairCache, Shape, ShapeView, collide};
use heft3d_math::{Pose, Rotation, Vector, portable, pose, rotation_about};
use parry3d::shape::SharedShape;

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

pub fn point(rng: &mut Rng, limit: f64) -> Vector {
    Vector::from_fn(|_, _| between(rng, -limit, limit))
}

pub fn direction(rng: &mut Rng) -> Vector {
    point(rng, 1.0).normalize()
}

/// A third of them are quarter turns, exact or nearly, since that is where ties are.
pub fn rotation(rng: &mut Rng) -> Rotation {
    if rng.u8(..3) > 0 {
        return rotation_about(direction(rng), between(rng, -3.2, 3.2));
    }
    let quarters = rotation_about(Vector::ith(rng.u8(..3).into(), 1.0), f64::from(rng.u8(..4)) * 90.0_f64.to_radians());
    quarters * rotation_about(direction(rng), [0.0, 1e-6, 1e-4, 1e-2][usize::from(rng.u8(..4))])
}

/// A sphere, capsule, box, ragged hull off its origin, or prism, by `kind` from 0 to 4.
pub fn convex(rng: &mut Rng, kind: u8, scale: f64) -> Shape {
    let [x, y, z] = [(); 3].map(|()| scale * between(rng, 0.15, 0.7));
    match kind {
        0 => Shape::sphere(x),
        1 => Shape::capsule(2.0 * y + x, 0.5 * x),
        2 => Shape::cuboid([2.0 * x, 2.0 * y, 2.0 * z]),
        3 => {
            let centre = point(rng, 0.5 * scale);
            Shape::hull(&(0..rng.u8(6..14)).map(|_| centre + point(rng, 0.7 * scale)).collect::<Vec<_>>()).unwrap()
        }
        _ => Shape::hull(&prism(rng.u32(3..9), x, y)).unwrap(),
    }
}

pub fn prism(sides: u32, radius: f64, half_height: f64) -> Vec<Vector> {
    let angles = (0..sides).map(|side| std::f64::consts::TAU * f64::from(side) / f64::from(sides));
    let ring = angles.map(|angle| (radius * portable::cos(angle), radius * portable::sin(angle)));
    ring.flat_map(|(x, z)| [Vector::new(x, -half_height, z), Vector::new(x, half_height, z)]).collect()
}

pub fn box_corners(size: impl Into<Vector>) -> Vec<Vector> {
    let size = size.into();
    (0..8).map(|i| Vector::from_fn(|axis, _| size[axis] * (f64::from(i >> axis & 1) - 0.5))).collect()
}

/// A square of `cells` by `cells` about the origin, with the given heights.
pub fn terrain(cells: u32, cell: f64, mut height: impl FnMut(f64, f64) -> f64) -> Shape {
    let place = |index: u32| (f64::from(index) - f64::from(cells) / 2.0) * cell;
    let spots = (0..=cells).flat_map(|row| (0..=cells).map(move |column| (place(column), place(row))));
    let vertices: Vec<_> = spots.map(|(x, z)| [x, height(x, z), z]).collect();
    let firsts = (0..cells).flat_map(|row| (0..cells).map(move |column| row * (cells + 1) + column));
    let triangles: Vec<_> =
        firsts.flat_map(|i| [[i, i + cells + 1, i + 1], [i + 1, i + cells + 1, i + cells + 2]]).collect();
    Shape::mesh(&vertices, &triangles).unwrap()
}

pub fn at(position: impl Into<Vector>) -> Pose {
    pose(position, Rotation::identity())
}

/// The contacts of a pair that has no history.
pub fn contacts(a: &Shape, b: &Shape, b_in_a: &Pose, margin: f64) -> Manifolds {
    let mut out = Manifolds::default();
    collide(a, b, b_in_a, margin as f32, &mut PairCache::default(), &mut out);
    out
}

/// The least separation, and the normal that has it.
pub fn deepest(manifolds: &Manifolds) -> Option<(f64, Vector)> {
    let all = manifolds.iter().flat_map(|m| m.points().iter().map(|p| (f64::from(p.separation), m.normal.widen())));
    all.min_by(|a, b| a.0.total_cmp(&b.0))
}

pub fn narrow(vector: &Vector) -> parry3d::math::Vector {
    [vector.x as f32, vector.y as f32, vector.z as f32].into()
}

pub fn in_parry(shape: &Shape) -> SharedShape {
    let all = |vertices: &[Vector]| vertices.iter().map(narrow).collect::<Vec<_>>();
    match shape.view() {
        ShapeView::Sphere { radius } => SharedShape::ball(radius as f32),
        ShapeView::Capsule { height, radius } => SharedShape::capsule_y((0.5 * height - radius) as f32, radius as f32),
        ShapeView::Cuboid { size } => SharedShape::new(parry3d::shape::Cuboid::new(narrow(&size) / 2.0)),
        ShapeView::Hull(hull) => SharedShape::convex_hull(&all(hull.vertices())).unwrap(),
        ShapeView::Mesh(mesh) => SharedShape::trimesh(all(mesh.vertices()), mesh.triangles().to_vec()).unwrap(),
        ShapeView::Cylinder { height, radii: [radius, 0.0] } => SharedShape::cone(0.5 * height as f32, radius as f32),
        ShapeView::Cylinder { height, radii: [radius, top] } if radius == top => {
            SharedShape::cylinder(0.5 * height as f32, radius as f32)
        }
        ShapeView::Rounded { core, radius } => match core.view() {
            ShapeView::Hull(hull) => SharedShape::round_convex_hull(&all(hull.vertices()), radius as f32).unwrap(),
            ShapeView::Cuboid { size } => {
                let half = narrow(&size) / 2.0;
                SharedShape::round_cuboid(half.x, half.y, half.z, radius as f32)
            }
            other => panic!("parry3d cannot round {other:?}"),
        },
        ShapeView::Plane => SharedShape::halfspace(narrow(&Vector::y())),
        other => panic!("parry3d has no {other:?}"),
    }
}
