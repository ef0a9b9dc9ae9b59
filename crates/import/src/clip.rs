//! Animations of a skeleton.

use crate::frame::Frame;
use heft3d::math::nalgebra::{Quaternion, Vector4};
use heft3d::math::{rotation_by, spin_of, unit};
use heft3d::state::with_strict_floats;
use heft3d::{Pose, Rotation, Vector};
use std::sync::Arc;

/// A node's transform in its parent. Only one that is in parts can be animated.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Local {
    Matrix(Frame),
    /// A translation, a rotation and a scale.
    Parts(Vector, Rotation, Vector),
}

impl Local {
    pub fn frame(&self) -> Frame {
        match *self {
            Self::Matrix(frame) => frame,
            Self::Parts(origin, rotation, scale) => Frame::new(origin, rotation, scale),
        }
    }
}

/// A figure's bones and all the nodes above them, parents first.
#[derive(Debug)]
pub(crate) struct Skeleton {
    /// That which the roots are in.
    pub top: Frame,
    /// Each with its parent.
    pub nodes: Vec<(Option<usize>, Local)>,
    /// The node of each bone.
    pub bones: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Property {
    Translation,
    Rotation,
    Scale,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Interpolation {
    Step,
    Linear,
    /// Each key has three values: a slope before it, its own, and a slope after it.
    Cubic,
}

#[derive(Clone, Debug)]
pub(crate) struct Track {
    /// In the skeleton.
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// At least one, and none before the one before it.
    pub times: Arc<[f64]>,
    pub values: Arc<[Vector4<f64>]>,
}

impl Track {
    fn sample(&self, time: f64) -> Vector4<f64> {
        let next = self.times.partition_point(|&key| key <= time);
        let (last, is_cubic) = (next.saturating_sub(1), self.interpolation == Interpolation::Cubic);
        let value = |key: usize| self.values[if is_cubic { 3 * key + 1 } else { key }];
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return value(last);
        }
        let (from, to, span) = (value(last), value(next), self.times[next] - self.times[last]);
        let t = (time - self.times[last]) / span;
        if is_cubic {
            let (leaving, arriving) = (self.values[3 * last + 2] * span, self.values[3 * next] * span);
            from + (to - from) * (t * t * (3.0 - 2.0 * t)) + (leaving * (1.0 - t) - arriving * t) * (t * (1.0 - t))
        } else if self.property == Property::Rotation {
            (rotation_by(&(spin_of(&(turn(to) * turn(from).inverse())) * t)) * turn(from)).coords
        } else {
            from + (to - from) * t
        }
    }
}

fn turn(parts: Vector4<f64>) -> Rotation {
    Rotation::try_new(Quaternion::from(parts), 0.0).unwrap_or_default()
}

/// One of a [`Figure`](crate::Figure)'s animations.
#[derive(Clone, Debug)]
pub struct Clip {
    pub(crate) name: String,
    pub(crate) skeleton: Arc<Skeleton>,
    pub(crate) tracks: Vec<Track>,
}

impl Clip {
    /// Its name in the file, or else one such as `animation 0`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time of its last key, in seconds.
    pub fn duration(&self) -> f64 {
        self.tracks.iter().filter_map(|track| track.times.last().copied()).fold(0.0, heft3d::math::lanes::Real::greater)
    }

    /// Each bone's pose in the world at a time, where the scene was added at `pose`: what a ragdoll's `drive`, `carry`
    /// and `take_over` take. Outside its keys it holds still, and it has the same bits on every target.
    pub fn poses(&self, seconds: f64, pose: impl Into<Pose>) -> Vec<Pose> {
        let (Skeleton { top, nodes, bones }, pose) = (&*self.skeleton, pose.into());
        with_strict_floats(|| {
            let mut locals: Vec<Local> = nodes.iter().map(|&(_, local)| local).collect();
            for track in &self.tracks {
                let Local::Parts(translation, rotation, scale) = &mut locals[track.node] else { continue };
                match (track.property, track.sample(seconds)) {
                    (Property::Translation, value) => *translation = value.xyz(),
                    (Property::Rotation, value) => *rotation = turn(value),
                    (Property::Scale, value) => *scale = value.xyz(),
                }
            }
            let mut frames: Vec<Frame> = Vec::with_capacity(nodes.len());
            for ((parent, _), local) in nodes.iter().zip(locals) {
                frames.push(parent.map_or(*top, |parent| frames[parent]) * local.frame());
            }
            bones.iter().map(|&node| unit(pose * frames[node].pose())).collect()
        })
    }
}
