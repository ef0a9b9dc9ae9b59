//! The joints that the accurate profile knows: rods, springs, and ball joints and hinges on which nothing else acts.

use super::network::{Mover, Stance};
use crate::joint::Joint;
use crate::{Freedom, Give, JointAxis, JointKind, Limits, Servo, Spring};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;

/// One thing that a joint holds.
#[derive(Clone, Copy)]
pub struct Link {
    /// Places among the movers.
    pub ends: [usize; 2],
    /// In each one's own axes: an arm from its centre of mass, or a unit direction.
    vectors: [Vector; 2],
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    /// The ends of the arms are this far apart.
    Rod(f64),
    /// They are level along this axis of the world.
    Level(usize),
    /// The directions are at right angles.
    Square,
    /// The ends of the arms are drawn to a length, with further damping.
    Spring(f64, Spring, f64),
}

/// A link at an instant. Its coordinate grows with the second end's velocity along `linear`, less the first's, and with
/// each end's spin about its `angular`.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub linear: Vector,
    pub angular: [Vector; 2],
    pub error: f64,
    /// The coordinate's acceleration, if neither end had any.
    pub drift: f64,
}

impl Reading {
    pub fn rate(&self, [a, b]: [&[Vector; 2]; 2]) -> f64 {
        self.linear.dot(&(b[0] - a[0])) + self.angular[0].dot(&a[1]) + self.angular[1].dot(&b[1])
    }

    /// The force and the torque on one end, for a unit force in the link.
    pub fn on(&self, end: usize) -> [Vector; 2] {
        [if end == 0 { -self.linear } else { self.linear }, self.angular[end]]
    }
}

/// The length that a distance joint holds, and the spring by which it does, if it does nothing else.
fn span_of(freedom: &Freedom) -> Option<(f64, Option<Spring>)> {
    let Freedom { limits, give, motor: None, servo, friction: 0.0, .. } = *freedom else { return None };
    match (give, servo) {
        (Give::Hard, _) if limits.low == limits.high => Some((limits.low, None)),
        (Give::Soft(spring), None) if limits.low == limits.high => Some((limits.low, Some(spring))),
        (_, Some(Servo { target, speed: 0.0, spring, max_force: f64::INFINITY })) if limits == Limits::FREE => {
            Some((target, Some(spring)))
        }
        _ => None,
    }
}

impl Link {
    /// Adds a joint's links, and tells whether they are all that there is to it.
    pub fn add(joint: &Joint, ends: [usize; 2], movers: &[Mover], links: &mut Vec<Self>) -> bool {
        let (trim, [first, second]) = (joint.trim(), joint.frames.map(|frame| frame.rotation));
        let arms = [0, 1].map(|end| joint.frames[end].translation.vector - movers[ends[end]].own_centre);
        let link = |vectors, kind| Self { ends, vectors, kind };
        match joint.kind {
            JointKind::Filter => {}
            JointKind::Distance => match span_of(trim.on(JointAxis::X)) {
                Some((length, Some(spring))) => {
                    links.push(link(arms, Kind::Spring(length, spring, trim.on(JointAxis::X).damping)));
                }
                Some((length, None)) if length > 0.0 => links.push(link(arms, Kind::Rod(length))),
                _ => return false,
            },
            JointKind::Ball | JointKind::Hinge if trim.axes.is_empty() && trim.aim.is_none() => {
                links.extend((0..3).map(|axis| link(arms, Kind::Level(axis))));
                let across = [Vector::y(), Vector::z()].into_iter().filter(|_| joint.kind == JointKind::Hinge);
                links.extend(across.map(|across| link([first * Vector::x(), second * across], Kind::Square)));
            }
            _ => return false,
        }
        true
    }

    pub fn is_rigid(&self) -> bool {
        !matches!(self.kind, Kind::Spring(..))
    }

    /// `gap` was from the first end's centre to the second's as the step began, and has since `grown`.
    pub fn read(&self, [a, b]: [&Stance; 2], [gap, grown]: [Vector; 2]) -> Reading {
        let ([u, w], spins) =
            ([a.rotation * self.vectors[0], b.rotation * self.vectors[1]], [a.velocity[1], b.velocity[1]]);
        let (swings, way) = ([spins[0].cross(&u), spins[1].cross(&w)], gap + w - u + grown);
        let along = |linear: Vector, error: f64, bend: f64| {
            let drift = linear.dot(&(spins[1].cross(&swings[1]) - spins[0].cross(&swings[0]))) + bend;
            Reading { linear, angular: [linear.cross(&u), w.cross(&linear)], error, drift }
        };
        match self.kind {
            Kind::Level(axis) => along(Vector::ith(axis, 1.0), way[axis], 0.0),
            Kind::Rod(length) | Kind::Spring(length, ..) => {
                let (inverse, parting) =
                    (way.norm().inverse_or_zero(), b.velocity[0] + swings[1] - a.velocity[0] - swings[0]);
                along(way * inverse, way.norm() - length, parting.cross(&(way * inverse)).norm_squared() * inverse)
            }
            Kind::Square => {
                let drift = (spins[0] - spins[1]).dot(&(swings[0].cross(&w) + u.cross(&swings[1])));
                Reading { linear: Vector::zeros(), angular: [u.cross(&w), w.cross(&u)], error: u.dot(&w), drift }
            }
        }
    }

    /// The force with which it pushes its ends apart, if it is a spring.
    pub fn push(&self, reading: &Reading, ends: [&Stance; 2]) -> f64 {
        let Kind::Spring(_, spring, damping) = self.kind else { return 0.0 };
        let mobility =
            || (0..2).map(|end| reading.on(end)).zip(ends).map(|(row, end)| end.yielding(&row, &row)).sum::<f64>();
        let [stiffness, own] = spring.on(|| mobility().inverse_or_zero());
        -stiffness * reading.error - (own + damping) * reading.rate(ends.map(|end| &end.velocity))
    }
}
