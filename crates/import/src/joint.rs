//! Puts joints between a scene's bodies.

use crate::Scene;
use crate::freedoms::{Coupling, reversed};
use crate::units::Units;
use heft3d::math::lanes::Real;
use heft3d::math::portable;
use heft3d::rigid::{JointFrames, JointKind};
use heft3d::{JointDesc, Pose, Rotation, Vector};
use std::f64::consts::{PI, TAU};

/// A joint that starts farther than this from holding is reported: in metres, and in degrees.
const SLACK: (f64, f64) = (0.005, 1.0);

#[derive(Clone, Debug)]
pub struct Joint {
    pub name: String,
    /// Indices into the scene's bodies; `None` for the world.
    pub bodies: [Option<usize>; 2],
    /// With local frames, and no bodies yet.
    pub desc: JointDesc,
}

/// One end of a joint.
#[derive(Clone, Copy)]
pub struct End {
    pub body: Option<usize>,
    /// In the scene.
    pub frame: Pose,
    pub mirrored: bool,
}

impl Scene {
    /// Adds what a joint in the file amounts to. `advice` ends the warning for ends that start apart.
    pub(crate) fn join(&mut self, name: &str, ends: [End; 2], couplings: Vec<Coupling>, units: &Units, advice: &str) {
        let bodies = ends.map(|end| end.body);
        if bodies[0] == bodies[1] {
            return self.warnings.add(name, "the joint is left out, as it does not join two different bodies");
        }
        for (index, Coupling { mut desc, axis }) in couplings.into_iter().enumerate() {
            // A mirrored frame's axes point backwards, which leaves turns as they are but reverses travel.
            if ends[0].mirrored && desc.kind != JointKind::Distance {
                desc.axes[..3].iter_mut().for_each(|travel| *travel = reversed(*travel));
            }
            let axes = [0, 1, 2].map(|next| units.direction(Vector::ith((axis + next) % 3, 1.0)));
            let frames = ends.map(|end| end.frame * Rotation::from_basis_unchecked(&axes));
            if let Some((gap, angle)) = strain(&desc, &frames) {
                let text =
                    format!("its two frames start {gap:.3} m and {angle:.1}° apart, and will be pulled together");
                self.warnings.add(name, text + if gap > SLACK.0 { advice } else { "" });
            }
            let in_body =
                |end: usize| bodies[end].map_or(frames[end], |it| self.bodies[it].desc.pose.inv_mul(&frames[end]));
            desc.frames = JointFrames::Local([0, 1].map(in_body));
            let name = if index == 0 { name.into() } else { format!("{name} (distance)") };
            self.joints.push(Joint { name, bodies, desc });
        }
    }
}

/// How far frames disagree in what the joint holds, if that is enough to make its bodies jump.
fn strain(desc: &JointDesc, [a, b]: &[Pose; 2]) -> Option<(f64, f64)> {
    let relative = a.inv_mul(b);
    let (offset, turn) = (relative.translation.vector, relative.rotation.imag());
    let past = |axis: usize, value: f64| value - value.clamp(desc.axes[axis].limits.low, desc.axes[axis].limits.high);
    let sound = desc.axes.iter().all(|axis| axis.limits.low <= axis.limits.high);
    let twist = 2.0 * portable::atan2(turn.x, relative.rotation.w);
    let overturn = || [-TAU, 0.0, TAU].map(|whole| past(3, twist + whole).abs()).into_iter().fold(PI, Real::lesser);
    let (gap, half_sine) = match desc.kind {
        _ if !sound => return None,
        JointKind::Weld => (offset.norm(), turn.norm()),
        JointKind::Hinge => (offset.norm(), turn.yz().norm().greater(portable::sin(0.5 * overturn()))),
        JointKind::Slider => (Vector::new(past(0, offset.x), offset.y, offset.z).norm(), turn.norm()),
        JointKind::Ball => (offset.norm(), 0.0),
        JointKind::SixAxis => (Vector::from_fn(|axis, _| past(axis, offset[axis])).norm(), 0.0),
        _ => return None,
    };
    let angle = (2.0 * portable::asin(half_sine.clamp(0.0, 1.0))).to_degrees();
    (gap > SLACK.0 || angle > SLACK.1).then_some((gap, angle))
}
