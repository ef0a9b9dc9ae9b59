//! Any convex piece of a shape, known by its support function, in `f64`.
//!
//! The common pairs have contact routines of their own. Every other pair, and every distance, cast and sweep, works on
//! these.

mod closest;
mod deepest;
mod facet;
mod gap;

pub(crate) use closest::closest;
pub(crate) use facet::Facet;
pub(crate) use gap::Gap;

use crate::Hull;
use crate::extent;
use crate::polytope::{Cuboid, Polytope};
use crate::shape::{Frustum, Kind};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Matrix, Pose, Vector, portable};

/// A core grown by a radius, and placed.
#[derive(Clone, Copy)]
pub(crate) struct Solid<'a> {
    pub core: Core<'a>,
    pub radius: f64,
    pub turn: Matrix,
    pub at: Vector,
}

#[derive(Clone, Copy)]
pub(crate) enum Core<'a> {
    /// The hull of two balls on the y axis: a point, a segment or a teardrop, since the lesser radius is zero.
    Balls(Frustum),
    /// By half extents.
    Cuboid(Vector),
    Hull(&'a Hull),
    Frustum(Frustum),
    Triangle([Vector; 3]),
    /// It has no support points, so it must be the first of a pair.
    HalfSpace,
}

impl<'a> Solid<'a> {
    /// A convex shape or a plane, in its own frame.
    pub fn of(kind: &'a Kind) -> Option<Self> {
        let balls = |half_height: f64, radii: [f64; 2]| {
            let radius = radii[0].lesser(radii[1]);
            Self::new(Core::Balls(Frustum { half_height, radii: radii.map(|end| end - radius) }), radius)
        };
        Some(match kind {
            &Kind::Sphere { radius } => balls(0.0, [radius; 2]),
            &Kind::Capsule { half_height, radius } => balls(half_height, [radius; 2]),
            &Kind::TaperedCapsule(Frustum { half_height, radii }) => balls(half_height, radii),
            &Kind::Cuboid { half } => Self::new(Core::Cuboid(half), 0.0),
            &Kind::Frustum(frustum) => Self::new(Core::Frustum(frustum), 0.0),
            Kind::Hull(hull) => Self::new(Core::Hull(hull), 0.0),
            Kind::Rounded(rounded) => Self { radius: rounded.radius, ..Self::of(&rounded.core.0)? },
            Kind::Plane => Self::new(Core::HalfSpace, 0.0),
            Kind::Mesh(_) | Kind::HeightField(_) | Kind::Compound(_) => return None,
        })
    }

    pub fn new(core: Core<'a>, radius: f64) -> Self {
        Self { core, radius, turn: Matrix::identity(), at: Vector::zeros() }
    }

    pub fn point(at: Vector) -> Self {
        Self { at, ..Self::new(Core::Balls(Frustum { half_height: 0.0, radii: [0.0; 2] }), 0.0) }
    }

    #[must_use]
    pub fn moved(self, pose: &Pose) -> Self {
        let turn = pose.rotation.to_rotation_matrix().into_inner();
        Self { turn: turn * self.turn, at: turn * self.at + pose.translation.vector, ..self }
    }

    #[must_use]
    pub fn shifted(self, by: &Vector) -> Self {
        Self { at: self.at + by, ..self }
    }

    #[inline]
    fn place(&self, local: Vector) -> Vector {
        self.turn * local + self.at
    }

    /// The point of the core that is highest along a direction of any length.
    #[inline]
    pub fn support(&self, direction: &Vector) -> Vector {
        let way = self.turn.tr_mul(direction);
        self.place(match &self.core {
            Core::Balls(balls) => higher(balls.ends(&unit_or_zero(way)), &way),
            Core::Frustum(frustum) => higher(frustum.ends(&radial(&way)), &way),
            Core::Cuboid(half) => half.zip_map(&way, |half, way| if way < 0.0 { -half } else { half }),
            Core::Hull(hull) => hull.vertices()[highest(hull.vertices(), &way)],
            Core::Triangle(corners) => corners[highest(corners, &way)],
            Core::HalfSpace => Vector::zeros(),
        })
    }

    /// The most of `direction · x` over the solid, for a unit direction.
    #[inline]
    pub fn height(&self, direction: &Vector) -> f64 {
        let is_endless = matches!(self.core, Core::HalfSpace) && self.turn.column(1).dot(direction) < 1.0 - 1e-6;
        if is_endless { f64::INFINITY } else { self.support(direction).dot(direction) + self.radius }
    }

    /// A point well inside.
    pub fn centre(&self) -> Vector {
        self.place(match self.core {
            Core::Hull(hull) => hull.mass.centre,
            Core::Triangle([a, b, c]) => (a + b + c) / 3.0,
            _ => Vector::zeros(),
        })
    }

    /// The farthest that the core is from the centre.
    pub fn core_reach(&self) -> f64 {
        match self.core {
            Core::Balls(balls) => balls.half_height + balls.widest(),
            Core::Frustum(frustum) => Vector::new(frustum.half_height, frustum.widest(), 0.0).norm(),
            Core::Cuboid(half) => half.norm(),
            Core::Hull(hull) => hull.radius,
            Core::Triangle(corners @ [a, b, c]) => extent::farthest(&corners, &((a + b + c) / 3.0)),
            Core::HalfSpace => f64::INFINITY,
        }
    }

    /// The radius of a ball that fits inside; zero for a point or a triangle.
    pub fn thickness(&self) -> f64 {
        self.radius
            + match self.core {
                Core::Balls(Frustum { radii: [bottom, top], .. }) => 0.5 * (bottom + top),
                Core::Frustum(frustum) => frustum.thickness(),
                Core::Cuboid(half) => half.x.lesser(half.y).lesser(half.z),
                Core::Hull(hull) => hull.thickness,
                Core::Triangle(_) => 0.0,
                Core::HalfSpace => f64::INFINITY,
            }
    }

    /// Gives `work` a box's or a hull's faces and edges, and the corners that they name, in its own frame.
    pub fn with_polytope<R>(&self, work: impl FnOnce(&Polytope<'_>, &[Vector]) -> R) -> Option<R> {
        match self.core {
            Core::Hull(hull) => Some(work(&hull.polytope(), hull.vertices())),
            Core::Cuboid(half) => {
                let corner = |bits: usize| Vector::from_fn(|axis, _| [-half[axis], half[axis]][bits >> axis & 1]);
                Some(work(&Cuboid::new(Vec3::narrow(&half)).polytope(), &std::array::from_fn::<_, 8, _>(corner)))
            }
            _ => None,
        }
    }

    /// The tight box.
    pub fn bounds(&self) -> [Vector; 2] {
        if let Core::Balls(balls) = &self.core
            && balls.radii == [0.0; 2]
        {
            let half = (self.turn.column(1).abs() * balls.half_height).add_scalar(self.radius);
            return [self.at - half, self.at + half];
        }
        [-1.0, 1.0].map(|sign| Vector::from_fn(|axis, _| sign * self.height(&Vector::ith(axis, sign))))
    }

    /// If it is a huge box, the part that `other` could meet. Rounding grows with size, and `other` may be tiny.
    #[must_use]
    pub fn near(&self, other: &Self) -> Self {
        let (Core::Cuboid(half), reach) = (self.core, other.core_reach() + other.radius + self.radius) else {
            return *self;
        };
        if half.norm() < 16.0 * reach || reach == 0.0 {
            return *self;
        }
        let centre = self.turn.tr_mul(&(other.centre() - self.at));
        let (nearest, inside) = (centre.zip_map(&half, |at, half| at.within(-half, half)), half - centre.abs());
        // The cuts lie beyond the shortest way out of the box, so no contact is ever with a cut.
        let room = 4.0 * reach + inside.x.lesser(inside.y).lesser(inside.z).greater(0.0);
        let low = nearest.add_scalar(-room).zip_map(&-half, Real::greater);
        let high = nearest.add_scalar(room).zip_map(&half, Real::lesser);
        Self { core: Core::Cuboid((high - low) * 0.5), at: self.place((low + high) * 0.5), ..*self }
    }
}

/// The first of the points that are highest along a direction.
#[inline]
fn highest(points: &[Vector], direction: &Vector) -> usize {
    let heights = points.iter().map(|point| point.dot(direction)).enumerate();
    heights.fold((0, f64::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best }).0
}

#[inline]
fn higher([first, second]: [Vector; 2], direction: &Vector) -> Vector {
    if (second - first).dot(direction) > 0.0 { second } else { first }
}

#[inline]
pub(crate) fn unit_or_zero(vector: Vector) -> Vector {
    let squared = vector.norm_squared();
    if squared > 1e-280 { vector * (1.0 / squared.sqrt()) } else { Vector::zeros() }
}

pub(crate) fn angle_between(a: &Vector, b: &Vector) -> f64 {
    portable::atan2(a.cross(b).norm(), a.dot(b))
}

/// The unit vector away from the y axis that is nearest to a direction; zero for the axis itself.
#[inline]
fn radial(direction: &Vector) -> Vector {
    unit_or_zero(Vector::new(direction.x, 0.0, direction.z))
}

/// A unit vector at right angles to a vector that is not zero.
pub(crate) fn perpendicular(vector: &Vector) -> Vector {
    let mostly_x = vector.x * vector.x > 0.36 * vector.norm_squared();
    unit_or_zero(vector.cross(&if mostly_x { Vector::z() } else { Vector::x() }))
}
