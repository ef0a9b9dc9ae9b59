//! Writes a step's results back to the bodies.

use super::dynamics::{Frame, Screw};
use super::integrate::Flight;
use super::sweep::GRAIN;
use super::{Group, Step};
use crate::body::Motion;
use crate::tuning::{STILL_SHARE, STILL_SPEED, TIME_TO_SLEEP};
use heft3d_math::Pose;
use heft3d_math::lanes::{BLOCK, Column, Columns, Quat, Real, Vec3};
use heft3d_state::Crew;
use std::sync::atomic::Ordering::Relaxed;

pub fn finish(crew: &mut Crew<'_>, group: &mut Group, flights: &[Flight<Column>], step: &Step) {
    let Group { motions, frames, alerts, .. } = group;
    crew.each_pair(motions, frames, GRAIN * BLOCK, |first, motions, frames| {
        for (block, (motions, frames)) in (first / BLOCK..).zip(motions.chunks_mut(BLOCK).zip(frames.chunks_mut(BLOCK)))
        {
            let (flight, mut bits) = (&flights[block], 0);
            for (lane, (motion, frame)) in motions.iter_mut().zip(frames).enumerate() {
                let [outgrown, drowsy] = land(
                    motion,
                    flight.travel.linear.get(lane),
                    flight.turn.get(lane),
                    flight.velocity.get(lane),
                    step,
                );
                *frame = Frame::of(motion);
                bits |= (u32::from(outgrown) | u32::from(drowsy) << BLOCK) << lane;
            }
            alerts[block].store(bits, Relaxed);
        }
    });
}

/// `pose` after its point `centre` has moved by `shift` and it has turned about that point.
#[inline]
pub fn moved(pose: &Pose, centre: Vec3, shift: Vec3, turn: Quat) -> Pose {
    let mut moved = *pose;
    moved.translation.vector += shift.widen();
    if turn.v != Vec3::ZERO {
        let turned = turn.widen() * pose.rotation;
        moved.rotation = heft3d_math::Rotation::new_unchecked(*turned * (1.0 / turned.coords.norm_squared().sqrt()));
        if centre != Vec3::ZERO {
            moved.translation.vector += pose.rotation * centre.widen() - moved.rotation * centre.widen();
        }
    }
    moved
}

/// Tells whether the body may have outgrown its fat boxes, and whether it is ready to sleep.
#[inline]
fn land(motion: &mut Motion, shift: Vec3, turn: Quat, velocity: Screw<f32>, step: &Step) -> [bool; 2] {
    motion.pose = moved(&motion.pose, motion.inertia.centre, shift, turn);
    (motion.linear, motion.angular) = (velocity.linear, velocity.angular);
    (motion.force, motion.torque) = (Vec3::ZERO, Vec3::ZERO);

    let (distance, chord) = (shift.length(), 2.0 * turn.v.length());
    let (speed, spin) = (velocity.linear.length(), velocity.angular.length());
    motion.slack -= distance + chord * motion.swing;

    // Being pushed out of an overlap moves a body without giving it a velocity.
    let fastest = (speed + spin * motion.reach).greater((distance + chord * motion.reach) / step.seconds);
    let slow = if motion.inertia.mass > 0.0 {
        fastest < STILL_SPEED.lesser(STILL_SHARE * motion.reach)
    } else {
        !motion.is_moving()
    };
    motion.still = if slow && motion.can_sleep && step.sleep { motion.still + step.seconds } else { 0.0 };
    [
        motion.slack < (speed + spin * motion.swing) * step.seconds + motion.lunge(step.seconds, step.sag),
        motion.still >= TIME_TO_SLEEP,
    ]
}
