//! Any convex shape by its height along each direction, written from the definitions, and distance by search.

use crate::samples::{between, convex, direction};
use fastrand::Rng;
use heft3d_geometry::{Shape, ShapeView};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};

/// The kinds that [`any_convex`] makes.
pub const KINDS: u8 = 13;

pub fn any_convex(rng: &mut Rng, kind: u8, scale: f64) -> Shape {
    let [x, y, z] = [(); 3].map(|()| scale * between(rng, 0.15, 0.7));
    match kind {
        0..5 => convex(rng, kind, scale),
        5 => Shape::cylinder(2.0 * y, x),
        6 => Shape::cone(2.0 * y, x),
        7 => Shape::tapered_cylinder(2.0 * y, x, z),
        8 => Shape::tapered_capsule(2.0 * y + (x + z), x, z),
        9 => Shape::disc(0.2 * y, x),
        10 => Shape::cuboid([x, y, z]).rounded(0.2 * x).unwrap(),
        11 => convex(rng, 3, scale).rounded(0.2 * x).unwrap(),
        _ => Shape::tapered_cylinder(2.0 * y, x, z).rounded(0.2 * x).unwrap(),
    }
}

fn own_height(shape: &Shape, way: &Vector) -> f64 {
    let of_ends = |half: f64, radii: [f64; 2], spread: f64| {
        (radii[0] * spread - half * way.y).greater(radii[1] * spread + half * way.y)
    };
    match shape.view() {
        ShapeView::Sphere { radius } => radius,
        ShapeView::Capsule { height, radius } => of_ends(0.5 * height - radius, [radius; 2], 1.0),
        ShapeView::TaperedCapsule { height, radii } => of_ends(0.5 * (height - radii[0] - radii[1]), radii, 1.0),
        ShapeView::Cylinder { height, radii } => of_ends(0.5 * height, radii, way.xz().norm()),
        ShapeView::Cuboid { size } => 0.5 * size.dot(&way.abs()),
        ShapeView::Hull(hull) => hull.vertices().iter().map(|vertex| vertex.dot(way)).fold(f64::MIN, Real::greater),
        ShapeView::Rounded { core, radius } => own_height(core, way) + radius,
        other => panic!("{other:?} is not convex"),
    }
}

pub fn height(shape: &Shape, pose: &Pose, way: &Vector) -> f64 {
    own_height(shape, &(pose.rotation.inverse() * way)) + pose.translation.vector.dot(way)
}

pub fn gap_along(a: &Shape, b: &Shape, b_in_a: &Pose, way: &Vector) -> f64 {
    -height(b, b_in_a, &-way) - own_height(a, way)
}

/// The most that a random search, and a climb from `hint`, find of a function of direction.
pub fn best_of(rng: &mut Rng, hint: &Vector, gap: impl Fn(&Vector) -> f64) -> f64 {
    let sampled = (0..150).map(|_| direction(rng)).max_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap();
    let climb = |mut way: Vector| {
        let (mut most, mut stride) = (gap(&way), 0.4);
        for _ in 0..150 {
            let next = (way + direction(rng) * stride).normalize();
            (most, way) = if gap(&next) > most { (gap(&next), next) } else { (most, way) };
            stride *= 0.95;
        }
        most
    };
    [sampled, *hint].map(climb).into_iter().fold(f64::MIN, Real::greater)
}

/// How far outside a shape a point is, at least.
pub fn outside(rng: &mut Rng, shape: &Shape, pose: &Pose, point: &Vector, hint: &Vector) -> f64 {
    best_of(rng, hint, |way| point.dot(way) - height(shape, pose, way))
}
