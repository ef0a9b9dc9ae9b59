use super::{BodyKind, BodyState, Motion};
use crate::command::{Command, Host};
use crate::id::{BodyId, ColliderId};
use crate::{ColliderDesc, ColliderRef, Error, RigidWorld};
use heft3d_coupling::Medium;
use heft3d_math::{Matrix, Pose, Rotation, Vector};

/// A body, to read.
#[derive(Clone, Copy)]
pub struct BodyRef<'a> {
    pub(crate) world: &'a RigidWorld,
    pub(crate) index: u32,
}

impl<'a> BodyRef<'a> {
    fn motion(&self) -> &'a Motion {
        self.world.motion(self.index)
    }

    /// Its id.
    pub fn id(&self) -> BodyId {
        self.world.bodies.id(self.index)
    }

    /// Its name, if it was given one.
    pub fn name(&self) -> Option<&'a str> {
        self.world.bodies[self.index].name.as_deref()
    }

    /// What moves it.
    pub fn kind(&self) -> BodyKind {
        self.world.bodies[self.index].kind
    }

    /// The pose of its origin.
    pub fn pose(&self) -> Pose {
        self.motion().pose
    }

    /// The position of its origin.
    pub fn position(&self) -> Vector {
        self.motion().pose.translation.vector
    }

    /// Its orientation.
    pub fn rotation(&self) -> Rotation {
        self.motion().pose.rotation
    }

    /// Its centre of mass in the world; the origin of a body that is not dynamic.
    pub fn centre_of_mass(&self) -> Vector {
        self.motion().centre()
    }

    /// The velocity of its centre of mass.
    pub fn linear_velocity(&self) -> Vector {
        self.motion().linear.widen()
    }

    /// In rad/s, about world axes.
    pub fn angular_velocity(&self) -> Vector {
        self.motion().angular.widen()
    }

    /// In kg; zero for a body that is not dynamic.
    pub fn mass(&self) -> f64 {
        self.motion().inertia.mass.into()
    }

    /// Its inertia tensor about the centre of mass, in world axes; zero for a body that is not dynamic.
    pub fn inertia(&self) -> Matrix {
        let Motion { pose, inertia, .. } = self.motion();
        let axes = (pose.rotation * inertia.frame.widen()).to_rotation_matrix().into_inner();
        axes * Matrix::from_diagonal(&inertia.moments.widen()) * axes.transpose()
    }

    /// Whether it has come to rest and is not being simulated. A fixed body is never said to sleep.
    pub fn is_asleep(&self) -> bool {
        self.kind() != BodyKind::Fixed && self.world.bodies[self.index].place().is_none()
    }

    /// Its pose, its velocities and whether it sleeps, to send to a client.
    pub fn state(&self) -> BodyState {
        BodyState::new(self.pose(), self.linear_velocity(), self.angular_velocity(), self.is_asleep())
    }

    /// Its colliders, in the order in which they were added.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderRef<'a>> + use<'a> {
        let world = self.world;
        world.bodies[self.index].colliders.iter(&world.colliders).map(move |index| ColliderRef { world, index })
    }
}

/// A body, to change. Each method sends one [`Command`], and wakes the body if it changes anything.
///
/// Forces and impulses are in world axes, and do nothing to a body that is not dynamic.
pub struct BodyMut<'a> {
    host: &'a mut dyn Host,
    body: BodyId,
}

impl<'a> BodyMut<'a> {
    #[doc(hidden)]
    pub fn new(host: &'a mut dyn Host, body: BodyId) -> Result<Self, Error> {
        host.rigid().body(body)?;
        Ok(Self { host, body })
    }

    fn send(&mut self, command: Command) -> Result<(), Error> {
        self.host.apply_rigid(command).map(drop)
    }

    /// Moves it at once, through anything in the way.
    pub fn set_pose(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.send(Command::SetPose { body: self.body, pose: pose.into() })
    }

    /// Sets the velocity of its centre of mass.
    pub fn set_linear_velocity(&mut self, velocity: impl Into<Vector>) -> Result<(), Error> {
        let angular = self.host.rigid().body(self.body)?.angular_velocity();
        self.send(Command::SetVelocity { body: self.body, linear: velocity.into(), angular })
    }

    /// Sets its angular velocity.
    pub fn set_angular_velocity(&mut self, velocity: impl Into<Vector>) -> Result<(), Error> {
        let linear = self.host.rigid().body(self.body)?.linear_velocity();
        self.send(Command::SetVelocity { body: self.body, linear, angular: velocity.into() })
    }

    /// Sets its pose and velocities, as a client does when its server corrects it. Its own state changes nothing.
    ///
    /// A body that is said to sleep does so after the next step at which all that it touches is ready too.
    pub fn set_state(&mut self, state: BodyState) -> Result<(), Error> {
        self.send(Command::SetState { body: self.body, state })
    }

    /// Gives it an impulse through its centre of mass, in N s.
    pub fn apply_impulse(&mut self, impulse: impl Into<Vector>) -> Result<(), Error> {
        self.send(Command::ApplyImpulse { body: self.body, impulse: impulse.into(), point: None })
    }

    /// Gives it an impulse at a point in the world.
    pub fn apply_impulse_at(&mut self, impulse: impl Into<Vector>, point: impl Into<Vector>) -> Result<(), Error> {
        self.send(Command::ApplyImpulse { body: self.body, impulse: impulse.into(), point: Some(point.into()) })
    }

    /// Adds a force through its centre of mass, for the next step only.
    pub fn apply_force(&mut self, force: impl Into<Vector>) -> Result<(), Error> {
        self.send(Command::ApplyForce { body: self.body, force: force.into(), torque: Vector::zeros() })
    }

    /// Adds a torque, for the next step only.
    pub fn apply_torque(&mut self, torque: impl Into<Vector>) -> Result<(), Error> {
        self.send(Command::ApplyForce { body: self.body, force: Vector::zeros(), torque: torque.into() })
    }

    /// Sets the added mass and drag that it feels from now on.
    pub fn set_medium(&mut self, medium: Medium) -> Result<(), Error> {
        self.send(Command::SetMedium { body: self.body, medium })
    }

    /// Wakes it and all that it touches.
    pub fn wake(&mut self) -> Result<(), Error> {
        self.send(Command::Wake(self.body))
    }

    /// Adds a collider, and works out the mass again.
    ///
    /// Unless the body is fixed, that visits all its colliders. Give a body of very many its parts in its description.
    pub fn add_collider(&mut self, collider: impl Into<ColliderDesc>) -> Result<ColliderId, Error> {
        Ok(self.host.apply_rigid(Command::AddCollider { body: self.body, collider: collider.into() })?.id())
    }
}
