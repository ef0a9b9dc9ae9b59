//! Each wheel's turn is measured from the line between the two, as teeth feel it. So gears work on a carrier that
//! moves, a planet rolls round its sun, and the bearings take the teeth's force.

use crate::joint::desc::frame_along;
use crate::joint::gauge::{Gradient, Posture, Reading, Tally, six};
use crate::{BodyId, JointDesc, JointFrames, JointKind};
use heft3d_math::lanes::Real;
use heft3d_math::{Vector, portable};

/// Wheels are on one shaft if they are less than this many metres, or this share of their distance, off each other's.
const COAXIAL: (f64, f64) = (1e-3, 0.01);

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

pub fn read(ratio: f64, posture: &Posture, tally: &mut Tally) -> Reading {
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
