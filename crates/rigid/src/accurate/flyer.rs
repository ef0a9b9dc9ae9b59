use crate::BodyId;
use crate::body::Motion;
use crate::limits::MAX_LOAD;
use heft3d_math::check::{self, BadNumber};
use heft3d_math::lanes::Real;
use heft3d_math::{Rotation, Vector};

pub type ForceLaw<'a> = dyn FnMut(f64, &mut [Flyer]) + 'a;

/// An accurate body at an instant within a step, for a [force law](crate::Hooks::law) to read and push.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flyer {
    /// Which it is.
    pub body: BodyId,
    /// In kg.
    pub mass: f64,
    /// Its centre of mass, in the world.
    pub position: Vector,
    /// Its orientation.
    pub rotation: Rotation,
    /// The velocity of its centre of mass, in m/s and world axes.
    pub linear_velocity: Vector,
    /// In rad/s, about world axes.
    pub angular_velocity: Vector,
    pub(crate) load: [Vector; 2],
}

impl Flyer {
    pub(super) fn new(body: BodyId, mass: f64, motion: &Motion, [linear, angular]: [Vector; 2]) -> Self {
        let (position, rotation, load) = (motion.centre(), motion.pose.rotation, Default::default());
        Self { body, mass, position, rotation, linear_velocity: linear, angular_velocity: angular, load }
    }

    /// Adds a force through its centre of mass, in newtons and world axes. One that is not finite or is out of range is
    /// refused, and counts for nothing.
    pub fn apply_force(&mut self, force: impl Into<Vector>) -> Result<(), BadNumber> {
        self.add(0, "force", &force.into())
    }

    /// Adds a torque, in N m about world axes. One that is not finite or is out of range is refused, and counts for
    /// nothing.
    pub fn apply_torque(&mut self, torque: impl Into<Vector>) -> Result<(), BadNumber> {
        self.add(1, "torque", &torque.into())
    }

    fn add(&mut self, which: usize, field: &'static str, load: &Vector) -> Result<(), BadNumber> {
        check::vector(field, load, MAX_LOAD)?;
        self.load[which] = (self.load[which] + load).map(|part| part.within(-MAX_LOAD, MAX_LOAD));
        Ok(())
    }
}
