//! A game's own force law. The world keeps its memory, and journals what it answers, so a replay does not need it.

use super::Field;
use crate::command::{Command, Host};
use crate::{BodyId, BodyRef, Error, FieldId, RigidWorld};
use heft3d_math::Vector;

/// A force through a body's centre of mass, and a torque, for one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Load {
    /// The body.
    pub body: BodyId,
    /// In newtons, in world axes.
    pub force: Vector,
    /// In N m, about world axes.
    pub torque: Vector,
}

/// Where a force law puts its answers.
#[derive(Debug, Default)]
pub struct Loads(Vec<Load>);

impl Loads {
    /// Adds a force through a body's centre of mass, in newtons and world axes.
    pub fn force(&mut self, body: BodyRef<'_>, force: impl Into<Vector>) {
        self.0.push(Load { body: body.id(), force: force.into(), torque: Vector::zeros() });
    }

    /// Adds a force at a point in the world, in newtons and world axes.
    pub fn force_at(&mut self, body: BodyRef<'_>, force: impl Into<Vector>, point: impl Into<Vector>) {
        let force = force.into();
        self.0.push(Load { body: body.id(), force, torque: (point.into() - body.centre_of_mass()).cross(&force) });
    }

    /// Adds a torque, in N m about world axes.
    pub fn torque(&mut self, body: BodyRef<'_>, torque: impl Into<Vector>) {
        self.0.push(Load { body: body.id(), force: Vector::zeros(), torque: torque.into() });
    }

    #[doc(hidden)]
    pub fn ask(
        host: &mut impl Host,
        field: FieldId,
        law: impl FnOnce(&RigidWorld, &mut Vec<f64>, &mut Self),
    ) -> Result<(), Error> {
        let Field::Law(memory) = host.rigid().field(field)? else { return Err(Error::NotLaw) };
        let (mut memory, mut loads) = (memory.to_vec(), Self::default());
        law(host.rigid(), &mut memory, &mut loads);
        host.apply_rigid(Command::ApplyLaw { field, memory: memory.into(), loads: loads.0 }).map(drop)
    }
}
