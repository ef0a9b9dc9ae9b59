//! Each wheel's turn is measured from the line between the two, as teeth feel it. So gears work on a carrier that
//! moves, a planet rolls round its sun, and the bearings take the teeth's force. Bevel and worm gears are measured from
//! the line that is square to both axes.

use crate::joint::desc::frame_along;
use crate::joint::gauge::{Gradient, Posture, Reading, Tally, six};
use crate::{BodyId, JointDesc, JointFrames, JointKind};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector, portable};

/// Wheels are on one shaft if they are less than this many metres, or this share of their distance, off each other's.
const COAXIAL: (f64, f64) = (1e-3, 0.01);

/// Axes cross if the sine of the angle between them is more than this.
const CROSSED: f64 = 0.1;

impl JointDesc {
    /// Meshes two wheels, each given by its hub and its axis in the world. Other joints must hold them there.
    ///
    /// `ratio` is the teeth of `b` over those of `a`. Wheels on one shaft have their reaction taken by the world.
    pub fn gear(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        axle_a: (impl Into<Vector>, impl Into<Vector>),
        axle_b: (impl Into<Vector>, impl Into<Vector>),
        ratio: f64,
    ) -> Self {
        Self::new(a, b, JointKind::Gear { ratio }, JointFrames::Apart([frame_along(axle_a), frame_along(axle_b)]))
    }
}

fn read_crossed(ratio: f64, posture: &Posture, tally: &mut Tally) -> Reading {
    let square = |frames: &[Pose; 2], end: usize| {
        let other = frames[end].rotation.inverse() * (frames[1 - end].rotation * Vector::x());
        other.cross(&Vector::x())
    };
    for (end, teeth) in [1.0, ratio].into_iter().enumerate() {
        let (was, now) = (square(&posture.before, end), square(&posture.frames, end));
        tally.place -= teeth * portable::atan2(was.cross(&now).x, was.dot(&now));
    }
    let (a, b) = (posture.x_axis(0), posture.x_axis(1));
    let cosine = a.dot(&b);
    let axis = ((b - a * cosine) * ratio - (a - b * cosine)) / (1.0 - cosine * cosine);
    Reading::single(tally.place, Gradient::about(axis), 0.0)
}

pub fn read(ratio: f64, posture: &Posture, tally: &mut Tally) -> Reading {
    if posture.x_axis(0).cross(&posture.x_axis(1)).norm() > CROSSED {
        return read_crossed(ratio, posture, tally);
    }
    let (gap, was) = (posture.gap(), posture.before[1].translation.vector - posture.before[0].translation.vector);
    let mut gradient = Gradient::default();
    for (end, teeth) in [1.0, ratio].into_iter().enumerate() {
        let axis = posture.x_axis(end);
        gradient.0[end] += six(Vector::zeros(), axis * teeth);
        tally.place += teeth * posture.stride(end).dot(&axis);

        let (aside, was_aside) = (axis.cross(&gap), axis.cross(&was));
        if aside.norm() > COAXIAL.0.greater(COAXIAL.1 * gap.norm()) {
            gradient = gradient.plus(-teeth, &Gradient::along(aside / aside.norm_squared(), posture.arms()));
            tally.place -= teeth * portable::atan2(was_aside.cross(&aside).dot(&axis), was_aside.dot(&aside));
        }
    }
    Reading::single(tally.place, gradient, 0.0)
}
