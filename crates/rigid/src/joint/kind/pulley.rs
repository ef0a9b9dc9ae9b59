use super::distance::line;
use crate::joint::gauge::{Gradient, Posture, Reading, six};
use crate::{BodyId, JointDesc, JointFrames, JointKind};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;

impl JointDesc {
    /// A rope, just taut, from a point of `a` over two fixed hooks to a point of `b`. All four are given in the world.
    ///
    /// With a `ratio` of 2, `b` hangs from two falls of it. It can go slack; [`limits`](Self::limits) lets out more.
    pub fn pulley(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        points: [impl Into<Vector>; 2],
        hooks: [impl Into<Vector>; 2],
        ratio: f64,
    ) -> Self {
        let ([on_a, on_b], hooks) = (points.map(Into::into), hooks.map(Into::into));
        let length = (on_a - hooks[0]).norm() + ratio * (on_b - hooks[1]).norm();
        Self::new(a, b, JointKind::Pulley { hooks, ratio }, JointFrames::points(on_a, on_b)).limits(0.0, length)
    }
}

pub fn read(hooks: &[Vector; 2], ratio: f64, posture: &Posture) -> Reading {
    let (mut total, mut gradient, mut most_bend) = (0.0, Gradient::default(), 0.0);
    for (end, falls) in [1.0, ratio].into_iter().enumerate() {
        let (length, direction, bend) = line(posture.origin(end) - hooks[end]);
        gradient.0[end] = six(direction, posture.arms()[end].cross(&direction)) * falls;
        (total, most_bend) = (total + falls * length, bend.greater(most_bend));
    }
    Reading::single(total, gradient, most_bend)
}
