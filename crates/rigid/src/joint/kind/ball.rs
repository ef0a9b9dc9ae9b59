use crate::joint::JointAxis::{TurnX, TurnY, TurnZ};
use crate::joint::Trim;
use crate::joint::gauge::{Gauge, Gradient, Posture, Tally};
use crate::joint::spline::facing;
use crate::{BodyId, JointDesc, JointFrames, JointKind, Limits};
use heft3d_math::lanes::Real;
use heft3d_math::{Rotation, Vector, pose};
use std::f64::consts::PI;

impl JointDesc {
    /// A ball and socket at a point in the world.
    pub fn ball(a: impl Into<Option<BodyId>>, b: impl Into<Option<BodyId>>, point: impl Into<Vector>) -> Self {
        Self::new(a, b, JointKind::Ball, JointFrames::along(point, Vector::x()))
    }

    /// A ball and socket at a point in the world, whose `axis` swings by at most `cone` radians.
    /// [`limits`](Self::limits) bounds its twist.
    pub fn cone(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        point: impl Into<Vector>,
        axis: impl Into<Vector>,
        cone: f64,
    ) -> Self {
        let limits = if cone == PI { Limits::FREE } else { Limits::new(-cone, cone) };
        Self::new(a, b, JointKind::Ball, JointFrames::along(point, axis)).swing(limits, limits)
    }

    /// A ball and socket whose frame has x along `axis` and y towards `side`, for [`swing`](Self::swing) to bound. The
    /// point and both directions are in the world.
    pub fn swing_twist(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        point: impl Into<Vector>,
        axis: impl Into<Vector>,
        side: impl Into<Vector>,
    ) -> Self {
        Self::new(a, b, JointKind::Ball, JointFrames::World(pose(point, square(axis.into(), side.into()))))
    }

    /// Bounds its swing about y and about z. For a ball joint, each range must take in zero, and end within π or not at
    /// all.
    #[must_use]
    pub fn swing(self, about_y: Limits, about_z: Limits) -> Self {
        self.on(TurnY, |y| y.limits(about_y.low, about_y.high)).on(TurnZ, |z| z.limits(about_z.low, about_z.high))
    }
}

/// The rotation with x along `x` and y towards `y`. It is not finite if they are parallel.
pub fn square(x: Vector, y: Vector) -> Rotation {
    facing(x, x.cross(&y).normalize().cross(&x))
}

/// A twist means nothing where the swing is half a turn, so it counts whole turns only where something needs them.
pub fn turns(trim: &Trim, posture: &Posture, tally: &mut Tally) -> [Gauge; 3] {
    let [twist, y, z] =
        if trim.on(TurnX).counts_turns() { posture.turn_and_swing(tally) } else { posture.twist_and_swing() };
    [posture.fade(twist), y, z]
}

/// The limits of a swing about y and about z.
#[derive(Clone, Copy)]
pub struct Cone([Limits; 2]);

impl Cone {
    /// An ellipse is no narrower than this, in radians.
    const NARROWEST: f64 = 1e-3;

    pub fn of(trim: &Trim) -> Self {
        Self([trim.on(TurnY).limits, trim.on(TurnZ).limits])
    }

    /// Its angle, if that is the same all round; infinite if it has no limit.
    pub fn round(self) -> Option<f64> {
        (self.0[0] == self.0[1] && self.0[0].low == -self.0[0].high).then_some(self.0[0].high)
    }

    /// How far a swing is inside it, to first order.
    pub fn room(self, swing: [&Gauge; 2]) -> Gauge {
        let inverse = [0, 1].map(|part| {
            let Limits { low, high } = self.0[part];
            1.0 / (if swing[part].value < 0.0 { -low } else { high }).greater(Self::NARROWEST)
        });
        let [y, z] = [0, 1].map(|part| swing[part].value * inverse[part]);
        let (share, outward) = ((y * y + z * z).sqrt(), [y * inverse[0], z * inverse[1]]);
        let steepness = (outward[0] * outward[0] + outward[1] * outward[1]).sqrt();
        if steepness < 1e-12 {
            return Gauge { value: PI, gradient: Gradient::default() };
        }
        let gradient = Gradient::default()
            .plus(-outward[0] / steepness, &swing[0].gradient)
            .plus(-outward[1] / steepness, &swing[1].gradient);
        Gauge { value: (1.0 - share) * share / steepness, gradient }
    }
}
