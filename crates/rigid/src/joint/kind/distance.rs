use crate::joint::gauge::{Gradient, Posture, Reading};
use crate::{BodyId, JointDesc, JointFrames, JointKind, Spring};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;

/// A shorter length is taken to swing no faster than one of this many metres.
const SHORTEST: f64 = 1e-3;

impl JointDesc {
    /// A rod from a point of `a` to a point of `b`, both given in the world. [`limits`](Self::limits) gives it play.
    pub fn distance(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        on_a: impl Into<Vector>,
        on_b: impl Into<Vector>,
    ) -> Self {
        let (desc, length) = Self::spanning([a.into(), b.into()], [on_a.into(), on_b.into()]);
        desc.limits(length, length)
    }

    /// A cable, just taut, from a point of `a` to a point of `b`, both given in the world. [`give`](Self::give) lets it
    /// stretch.
    pub fn cable(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        on_a: impl Into<Vector>,
        on_b: impl Into<Vector>,
    ) -> Self {
        let (desc, length) = Self::spanning([a.into(), b.into()], [on_a.into(), on_b.into()]);
        desc.limits(0.0, length)
    }

    /// A spring, at rest, from a point of `a` to a point of `b`, both given in the world. [`servo`](Self::servo) gives
    /// it another length.
    pub fn spring(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        on_a: impl Into<Vector>,
        on_b: impl Into<Vector>,
        spring: Spring,
    ) -> Self {
        let (desc, length) = Self::spanning([a.into(), b.into()], [on_a.into(), on_b.into()]);
        desc.servo(length, spring, f64::INFINITY)
    }

    fn spanning([a, b]: [Option<BodyId>; 2], [on_a, on_b]: [Vector; 2]) -> (Self, f64) {
        (Self::new(a, b, JointKind::Distance, JointFrames::points(on_a, on_b)), (on_b - on_a).norm())
    }
}

/// The length of a straight line, its direction, and how fast that swings round.
pub fn line(way: Vector) -> (f64, Vector, f64) {
    let length = way.norm();
    (length, way * length.inverse_or_zero(), 1.0 / length.greater(SHORTEST))
}

pub fn read(posture: &Posture) -> Reading {
    let (length, direction, bend) = line(posture.gap());
    Reading::single(length, Gradient::along(direction, posture.arms()), bend)
}
