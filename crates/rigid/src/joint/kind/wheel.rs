use super::ball::square;
use crate::joint::gauge::{Gauge, Gradient, Posture, Reading, Tally};
use crate::{BodyId, Freedom, JointAxis, JointDesc, JointFrames, JointKind, Spring};
use heft3d_math::{Vector, portable, pose};

impl JointDesc {
    /// A wheel on a chassis, with its `hub`, its `axle` and the direction of its suspension given in the world.
    ///
    /// It spins freely, and [`motor`](Self::motor) drives it. It does not spring or steer until it is told how.
    pub fn wheel(
        chassis: impl Into<Option<BodyId>>,
        wheel: impl Into<Option<BodyId>>,
        hub: impl Into<Vector>,
        axle: impl Into<Vector>,
        up: impl Into<Vector>,
    ) -> Self {
        let frames = JointFrames::World(pose(hub, square(axle.into(), up.into())));
        let desc = Self::new(chassis, wheel, JointKind::Wheel, frames);
        desc.on(JointAxis::Y, |_| Freedom::LOCKED).on(JointAxis::TurnY, |_| Freedom::LOCKED)
    }

    /// Springs a wheel, which can then rise from `low` to `high`. A frequency is that of its share of the chassis.
    #[must_use]
    pub fn suspension(self, spring: Spring, low: f64, high: f64) -> Self {
        self.on(JointAxis::Y, |travel| travel.limits(low, high).servo(0.0, spring, f64::INFINITY))
    }

    /// Steers a wheel towards `angle` with a servo of up to `max_torque`, in N m. If its steering was locked, it no
    /// longer is.
    #[must_use]
    pub fn steer(self, angle: f64, spring: Spring, max_torque: f64) -> Self {
        self.on(JointAxis::TurnY, |steering| {
            (if steering == Freedom::LOCKED { Freedom::FREE } else { steering }).servo(angle, spring, max_torque)
        })
    }
}

pub fn read(posture: &Posture, tally: &mut Tally) -> Reading {
    let ([x, up, z], [axle, top, side]) = (posture.axes(0), posture.axes(1));
    let gauge = |value: f64, axis: Vector| Gauge { value, gradient: Gradient::about(axis) };
    let spin = gauge(portable::atan2(-up.dot(&side), up.dot(&top)), axle).wound(&mut tally.turn);
    let steering = gauge(portable::atan2(-axle.dot(&z), axle.dot(&x)), up).wound(&mut tally.steer);
    Reading::new(posture.travel(), [spin, steering, gauge(axle.dot(&up), axle.cross(&up))])
}
