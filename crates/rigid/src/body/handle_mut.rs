use super::{Behaviour, BodyKind, BodyRef, BodyState, Drive, Easing, Mass};
use crate::command::{Command, Host};
use crate::id::{BodyId, ColliderId};
use crate::{ColliderDesc, Error};
use heft3d_coupling::Medium;
use heft3d_math::{Pose, Vector};
use std::fmt;
use std::sync::Arc;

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

    fn read(&self) -> Result<BodyRef<'_>, Error> {
        self.host.rigid().body(self.body)
    }

    /// Changes what moves it. It keeps its id, its joints and, unless it becomes fixed, its velocity.
    pub fn set_kind(&mut self, kind: BodyKind) -> Result<(), Error> {
        self.send(Command::SetKind { body: self.body, kind })
    }

    /// Takes it out of the world, or puts it back.
    ///
    /// A disabled body keeps its pose and velocity, but does not move or touch; queries miss it, and its joints let go.
    pub fn set_enabled(&mut self, enabled: bool) -> Result<(), Error> {
        self.send(Command::SetEnabled { body: self.body, enabled })
    }

    /// Changes its damping, locks and the like.
    pub fn edit_behaviour(&mut self, edit: impl FnOnce(&mut Behaviour)) -> Result<(), Error> {
        let mut behaviour = self.read()?.behaviour();
        edit(&mut behaviour);
        self.send(Command::SetBehaviour { body: self.body, behaviour })
    }

    /// Changes where its mass comes from.
    pub fn set_mass(&mut self, mass: Mass) -> Result<(), Error> {
        self.send(Command::SetMass { body: self.body, mass })
    }

    /// Names it. That wakes nothing.
    pub fn set_name(&mut self, name: Option<&str>) -> Result<(), Error> {
        self.send(Command::SetName { body: self.body, name: name.map(Arc::from) })
    }

    /// Sets the game's own number. That wakes nothing.
    pub fn set_user_data(&mut self, user_data: u64) -> Result<(), Error> {
        self.send(Command::SetUserData { body: self.body, user_data })
    }

    /// Has a kinematic body reach `pose` in the next step, pushing and carrying what it meets, and stop there.
    pub fn move_to(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.drive(pose.into(), Drive::Step)
    }

    /// Has a kinematic body go to `pose` as on a spring of this frequency, in hertz.
    pub fn spring_to(&mut self, pose: impl Into<Pose>, frequency: f64, damping_ratio: f64) -> Result<(), Error> {
        self.drive(pose.into(), Drive::Spring { frequency, damping_ratio })
    }

    /// Has a kinematic body go to `pose` in `seconds`.
    pub fn ease_to(&mut self, pose: impl Into<Pose>, seconds: f64, easing: Easing) -> Result<(), Error> {
        self.drive(pose.into(), Drive::Ease { seconds, easing })
    }

    fn drive(&mut self, target: Pose, drive: Drive) -> Result<(), Error> {
        self.send(Command::Drive { body: self.body, target, drive })
    }

    /// Moves it at once, through anything in the way.
    pub fn set_pose(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.send(Command::SetPose { body: self.body, pose: pose.into() })
    }

    /// Sets the velocity of its centre of mass, in m/s and world axes.
    pub fn set_linear_velocity(&mut self, velocity: impl Into<Vector>) -> Result<(), Error> {
        let angular = self.read()?.angular_velocity();
        self.send(Command::SetVelocity { body: self.body, linear: velocity.into(), angular })
    }

    /// Sets its angular velocity, in rad/s about world axes.
    pub fn set_angular_velocity(&mut self, velocity: impl Into<Vector>) -> Result<(), Error> {
        let linear = self.read()?.linear_velocity();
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

    /// Gives it an impulse in N s, at a point in the world.
    pub fn apply_impulse_at(&mut self, impulse: impl Into<Vector>, point: impl Into<Vector>) -> Result<(), Error> {
        self.send(Command::ApplyImpulse { body: self.body, impulse: impulse.into(), point: Some(point.into()) })
    }

    /// Gives it an angular impulse, in N m s.
    pub fn apply_angular_impulse(&mut self, impulse: impl Into<Vector>) -> Result<(), Error> {
        self.send(Command::ApplyAngularImpulse { body: self.body, impulse: impulse.into() })
    }

    /// Adds a force in newtons, at a point in the world, for the next step only.
    pub fn apply_force_at(&mut self, force: impl Into<Vector>, point: impl Into<Vector>) -> Result<(), Error> {
        let force = force.into();
        let torque = self.read()?.moment_of(&force, &point.into())?;
        self.send(Command::ApplyForce { body: self.body, force, torque })
    }

    /// Adds a force in newtons, through its centre of mass, for the next step only.
    pub fn apply_force(&mut self, force: impl Into<Vector>) -> Result<(), Error> {
        self.send(Command::ApplyForce { body: self.body, force: force.into(), torque: Vector::zeros() })
    }

    /// Adds a torque in N m, for the next step only.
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

    /// Stops it and all the dynamic bodies that are joined to it or touch it, and puts them to sleep.
    ///
    /// They stay awake if the next step finds them touching something that is awake.
    pub fn sleep(&mut self) -> Result<(), Error> {
        self.send(Command::Sleep(self.body))
    }

    /// Adds a collider, and works out the mass again.
    ///
    /// Unless the body is fixed, that visits all its colliders. Give a body of very many its parts in its description.
    pub fn add_collider(&mut self, collider: impl Into<ColliderDesc>) -> Result<ColliderId, Error> {
        Ok(self.host.apply_rigid(Command::AddCollider { body: self.body, collider: collider.into() })?.id())
    }
}

impl fmt::Debug for BodyMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BodyMut").field(&self.body).finish()
    }
}
