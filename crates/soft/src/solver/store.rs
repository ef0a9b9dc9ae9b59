//! From a cluster back into its bodies at the end of a step.

use super::Cluster;
use super::point::Point;
use super::yields::Yield;
use crate::body::{Body, Link};
use crate::limits::MAX_SPEED;
use crate::tuning::MOST_GRIP;
use crate::{Impact, Touch};
use heft3d_math::Vector;
use heft3d_math::check::MAX_COORDINATE;
use heft3d_math::lanes::{Real, Vec3};

impl Cluster {
    /// Writes a member back, and tells whether it is sound. One whose numbers have gone wrong is stopped where it was.
    pub fn store(&mut self, index: usize, body: &mut Body) -> bool {
        let (member, rate) = (&mut self.members[index], 1.0 / self.h);
        let points = || self.points[member.range()].iter().map(|octet| Point::unpack(octet.0));
        let room = (MAX_COORDINATE - self.origin.amax()) as f32;
        let is_sound = |it: Point| (it.position.abs() + it.shift.abs()).to_array().iter().all(|&part| part < room);
        if !points().all(is_sound) {
            body.velocities.fill(Vec3::ZERO);
            body.links.iter_mut().for_each(|link| *link = Link { turn: link.turn, ..Link::default() });
            return false;
        }
        for (point, (position, velocity)) in points().zip(body.positions.iter_mut().zip(&mut body.velocities)) {
            (*position, *velocity) =
                (self.origin + point.position.widen(), calmed(point.shift * rate, MAX_SPEED as f32));
        }
        // What is held ends just where it was sent, unless that was too far for one step.
        let mut positions = std::mem::take(&mut body.positions);
        for pin in body.held() {
            let position = &mut positions[pin.point as usize];
            *position = if (pin.target - *position).norm() < 1e-3 { pin.target } else { *position };
        }
        body.positions = positions;
        if member.is_rope() {
            body.leans.iter_mut().zip(&self.yields[member.range()]).for_each(|(lean, it)| {
                let is_sound = Yield::is_leaning(it) && it.0.iter().all(|part| part.abs() <= MOST_GRIP);
                *lean = if is_sound { it.0 } else { [0.0; 8] };
            });
            self.ballast.store(member.first as usize, &mut body.ballast);
        }
        member.store_turns(body, rate);
        true
    }

    /// Each attachment's index, and its mean force.
    pub fn forces(&self) -> impl Iterator<Item = (u32, Vector)> {
        let scale = 1.0 / (f64::from(self.h) * f64::from(self.h) * f64::from(self.total));
        let finite = |force: Vector| if force.iter().all(|part| part.is_finite()) { force } else { Vector::zeros() };
        self.ties.iter().map(move |tie| (tie.index, finite(tie.total * scale)))
    }

    /// Each member with what it came near, and how they met if they did.
    pub fn touches(&self) -> impl Iterator<Item = (usize, Touch, Option<Impact>)> {
        let impact = |(closing, point, normal): (f32, Vec3, Vec3)| Impact {
            point: self.origin + point.widen(),
            normal: normal.widen(),
            speed: (closing / self.h).greater(0.0).into(),
        };
        let met = self.meetings.iter().filter(|meeting| meeting.near || meeting.hit.is_some());
        met.map(move |meeting| (meeting.member, meeting.touch, meeting.hit.map(impact)))
    }
}

/// Within a limit, and zero where it is NaN or has decayed towards the subnormals, which some CPUs are slow on.
pub fn calmed(vector: Vec3, limit: f32) -> Vec3 {
    vector.to_array().map(|part| if part.abs() > 1e-9 { part.within(-limit, limit) } else { 0.0 }).into()
}
