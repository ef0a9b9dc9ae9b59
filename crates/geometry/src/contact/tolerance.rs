//! The tolerances of contact. Lengths scale with the shapes, so that a die behaves as a crate does.

use crate::shape::Kind;
use crate::solid::Solid;
use heft3d_math::lanes::{Real, Vec3};

/// Surfaces this close count as touching, in metres.
pub const TOUCHING: f32 = 0.001;

/// Normals with a greater cosine, so within 2.6°, are the same for choosing a face over an edge.
pub(super) const ALIGNED: f32 = 0.999;

/// Edges whose squared sine is less than this, so within a milliradian, span no reliable axis.
pub(super) const PARALLEL: f32 = 1e-6;

/// The slop as a share of the smaller shape's length: 2 mm for a metre cube.
const SLOP_PER_LENGTH: f32 = 0.004;

/// The most slop as a share of the thinner shape's thickness.
const SLOP_PER_THICKNESS: f32 = 0.1;

/// The least slop as a share of the smaller shape's length, which keeps it above rounding.
const LEAST_SLOP: f32 = 2e-6;

/// Half of a convex shape's length, and half of its thickness. Its reach from its centre is under twice the first.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub long: f32,
    pub thin: f32,
}

impl Size {
    #[inline(always)]
    pub fn of(kind: &Kind) -> Self {
        let (long, thin) = match kind {
            &Kind::Sphere { radius } => (radius, radius),
            &Kind::Capsule { half_height, radius } => (half_height + radius, radius),
            Kind::Cuboid { half } => {
                let Vec3 { x, y, z } = Vec3::narrow(half);
                return Self { long: x.greater(y).greater(z), thin: x.lesser(y).lesser(z) };
            }
            Kind::Hull(hull) => (0.6 * hull.radius, hull.thickness),
            _ => Solid::of(kind).map_or((f64::INFINITY, f64::INFINITY), |solid| {
                (0.6 * solid.core_reach() + solid.radius, solid.thickness())
            }),
        };
        Self { long: long as f32, thin: thin as f32 }
    }

    #[inline(always)]
    pub fn lesser(self, other: Self) -> Self {
        Self { long: self.long.lesser(other.long), thin: self.thin.lesser(other.thin) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The greatest separation that is reported.
    pub margin: f32,
    /// The difference in length that is too small to change a choice. It never changes a reported separation.
    pub slop: f32,
}

impl Limits {
    #[inline(always)]
    pub fn new(size: Size, margin: f32) -> Self {
        let slop = (SLOP_PER_LENGTH * size.long).lesser(SLOP_PER_THICKNESS * size.thin);
        Self { margin, slop: slop.greater(LEAST_SLOP * size.long) }
    }

    /// Whether a point found at `deepest` shows that an axis with this `separation` is as good as any.
    ///
    /// The axis bounds the distance from below and the point from above, so no other axis need be tried.
    #[inline(always)]
    pub fn confirms(self, separation: f32, deepest: f32) -> bool {
        deepest <= separation + self.slop
    }

    /// The distance below which the line between two closest points is too short to give a normal.
    #[inline(always)]
    pub fn touching(self) -> f32 {
        0.05 * self.slop
    }

    /// Whether an overlap is so slight that another axis could not be much better.
    #[inline(always)]
    pub fn is_shallow(self, separation: f32) -> bool {
        separation >= -2.0 * self.slop
    }
}
