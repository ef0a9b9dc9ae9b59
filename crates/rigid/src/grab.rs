//! Dragging a body about, as with a mouse.

use crate::command::{Command, Host};
use crate::limits::{MAX_COORDINATE, MAX_FACTOR, MAX_GRAVITY, MAX_LOAD, MAX_OFFSET};
use crate::{BodyId, BodyKind, Error, JointDesc, JointFrames, JointId, JointKind, Row};
use heft3d_math::lanes::Real;
use heft3d_math::{Vector, check};
use heft3d_state::with_strict_floats;
use std::f64::consts::TAU;

/// The rate at which a held body's spin decays, in 1/s, so that it does not swing for ever.
const SPIN_DAMPING: f64 = 4.0;

/// A hold on a point of a body: a critically damped spring that feels the same whatever the body's mass.
///
/// All its state is in its joint, so it is saved, rewound and replayed as that is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grab {
    /// The joint, of kind `Rows`.
    pub joint: JointId,
    /// How quickly the point follows, in hertz. The default is 5.
    pub frequency: f64,
    /// The most that it accelerates the body along each axis, in m/s². The default is 200.
    pub strength: f64,
}

impl Grab {
    /// The hold whose joint this is, as after a load.
    pub fn new(joint: JointId) -> Self {
        Self { joint, frequency: 5.0, strength: 200.0 }
    }

    #[doc(hidden)]
    pub fn take(host: &mut impl Host, body: BodyId, point: Vector) -> Result<Self, Error> {
        if host.rigid().body(body)?.kind() != BodyKind::Dynamic {
            return Err(Error::NotDynamic);
        }
        let desc = JointDesc::new(None, body, JointKind::Rows, JointFrames::points(point, point));
        Ok(Self::new(host.apply_rigid(Command::AddJoint(desc.into()))?.id()))
    }

    #[doc(hidden)]
    pub fn pull(&self, host: &mut impl Host, target: Vector) -> Result<(), Error> {
        check::vector("target", &target, MAX_COORDINATE)?;
        check::between("frequency", self.frequency, 0.0, MAX_FACTOR)?;
        check::between("strength", self.strength, 0.0, MAX_GRAVITY)?;
        let joint = host.rigid().joint(self.joint)?;
        let body = host.rigid().body(joint.bodies()[1].ok_or(Error::NotDynamic)?)?;
        let rows = with_strict_floats(|| {
            let (point, rate, held) =
                (joint.frames()[1].translation.vector, TAU * self.frequency, |x: f64| x.lesser(MAX_LOAD));
            let (mass, arm) = (body.mass(), (point - body.centre_of_mass()).norm());
            let inertia = body.inertia().add_scalar(mass * arm * arm);
            let pull = |axis: usize| {
                let row = Row::linear(point, Vector::ith(axis, 1.0))
                    .error((point - target)[axis].within(-MAX_OFFSET, MAX_OFFSET));
                row.spring(held(mass * rate * rate), held(2.0 * mass * rate))
                    .force(-held(mass * self.strength), held(mass * self.strength))
            };
            let steady = |axis: usize| {
                Row::angular(Vector::ith(axis, 1.0)).spring(0.0, held(SPIN_DAMPING * inertia[(axis, axis)]))
            };
            [pull(0), pull(1), pull(2), steady(0), steady(1), steady(2)]
        });
        host.apply_rigid(Command::SetRows { joint: self.joint, rows: rows[..].into() }).map(drop)
    }
}
