use crate::limits::{MAX_COORDINATE, MAX_MASS, MAX_OFFSET, MAX_SPEED, MAX_SPIN, MIN_MASS};
use crate::{Behaviour, ColliderDesc, Error, Locks};
use heft3d_geometry::MassProperties;
use heft3d_math::check::{self, BadNumber};
use heft3d_math::{Matrix, Pose, Rotation, Vector};
use heft3d_state::{Digest, Hasher, Record};
use std::sync::Arc;

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Record)]
pub enum BodyKind {
    /// Nothing: it is scenery.
    #[default]
    Fixed,
    /// Only the velocity that it is given. It pushes dynamic bodies, and nothing pushes it.
    Kinematic,
    /// Gravity, forces, contacts and joints.
    Dynamic,
}

/// Where a dynamic body's mass comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Mass {
    /// Its colliders' volumes and densities. If they add up to nothing, it is a 1 kg ball of radius 0.5 m.
    #[default]
    FromDensity,
    /// This many kilograms, spread as the densities say.
    Total(f64),
    /// This mass, centre and inertia, in the body's frame, whatever its colliders.
    Given(MassProperties),
}

/// The moment of inertia of a 1 kg ball of radius 0.5 m.
const BALL_INERTIA: f64 = 0.1;
/// The range of a principal moment of inertia, in kg m².
const MOMENTS: (f64, f64) = (1e-20, 1e25);

impl Mass {
    /// The mass properties of a dynamic body with these colliders.
    pub(crate) fn of<'a>(&self, colliders: impl Iterator<Item = &'a ColliderDesc>) -> MassProperties {
        let total = match *self {
            Self::Given(given) => return given,
            Self::Total(total) => Some(total),
            Self::FromDensity => None,
        };
        let mut sum = colliders.fold(MassProperties::default(), |sum, collider| sum + collider.mass_properties());
        if sum.mass == 0.0 {
            (sum.mass, sum.centre, sum.inertia) = (1.0, Vector::zeros(), Matrix::identity() * BALL_INERTIA);
        }
        if let Some(total) = total {
            (sum.mass, sum.inertia) = (total, sum.inertia / sum.mass * total);
        }
        sum
    }

    /// Refuses a dynamic body with these colliders if the solver could not hold its mass.
    pub(crate) fn check<'a>(&self, colliders: impl Iterator<Item = &'a ColliderDesc>) -> Result<(), BadNumber> {
        let properties = self.of(colliders);
        check::between("mass", properties.mass, MIN_MASS, MAX_MASS)?;
        check::vector("centre of mass", &properties.centre, 2.0 * MAX_OFFSET)?;
        properties.inertia.iter().try_for_each(|&entry| check::between("inertia", entry, -MOMENTS.1, MOMENTS.1))?;
        let (moments, _) = properties.principal();
        moments.iter().try_for_each(|&moment| check::between("principal inertia", moment, MOMENTS.0, MOMENTS.1))
    }
}

impl Digest for Mass {
    fn feed(&self, hasher: &mut Hasher) {
        match *self {
            Self::FromDensity => hasher.write(0),
            Self::Total(total) => (1_u8, total).feed(hasher),
            Self::Given(given) => ((2_u8, given.mass), (given.centre, given.inertia)).feed(hasher),
        }
    }
}

/// A body to be made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyDesc {
    /// What moves it.
    pub kind: BodyKind,
    /// The pose of its origin, in the world.
    pub pose: Pose,
    /// The velocity of its centre of mass, or of its origin if it is kinematic, in m/s and world axes.
    pub linear_velocity: Vector,
    /// In rad/s, about world axes.
    pub angular_velocity: Vector,
    /// Its shapes.
    pub colliders: Vec<ColliderDesc>,
    /// Where its mass comes from, if it is dynamic.
    pub mass: Mass,
    /// Its damping, locks and the like.
    pub behaviour: Behaviour,
    /// Whether it starts asleep, in which case its velocities are dropped.
    pub asleep: bool,
    /// Whether it takes part in the world.
    pub enabled: bool,
    /// A number of the game's own, which events carry.
    pub user_data: u64,
    /// A name for reports.
    pub name: Option<Arc<str>>,
}

impl BodyDesc {
    /// A body of this kind at the origin, at rest and without colliders.
    pub fn new(kind: BodyKind) -> Self {
        let (pose, linear_velocity, angular_velocity, colliders, mass, behaviour, name) = Default::default();
        Self {
            kind,
            pose,
            linear_velocity,
            angular_velocity,
            colliders,
            mass,
            behaviour,
            asleep: false,
            enabled: true,
            user_data: 0,
            name,
        }
    }

    /// A fixed body.
    pub fn fixed() -> Self {
        Self::new(BodyKind::Fixed)
    }

    /// A kinematic body.
    pub fn kinematic() -> Self {
        Self::new(BodyKind::Kinematic)
    }

    /// A dynamic body.
    pub fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    /// Sets the position.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vector>) -> Self {
        self.pose.translation.vector = position.into();
        self
    }

    /// Sets the rotation.
    #[must_use]
    pub fn rotated(mut self, rotation: impl Into<Rotation>) -> Self {
        self.pose.rotation = rotation.into();
        self
    }

    /// Sets the position and the rotation.
    #[must_use]
    pub fn pose(self, pose: impl Into<Pose>) -> Self {
        Self { pose: pose.into(), ..self }
    }

    /// Sets the linear velocity, in m/s and world axes.
    #[must_use]
    pub fn linear_velocity(self, velocity: impl Into<Vector>) -> Self {
        Self { linear_velocity: velocity.into(), ..self }
    }

    /// Sets the angular velocity, in rad/s about world axes.
    #[must_use]
    pub fn angular_velocity(self, velocity: impl Into<Vector>) -> Self {
        Self { angular_velocity: velocity.into(), ..self }
    }

    /// Adds a collider, or a bare [`Shape`](crate::Shape).
    #[must_use]
    pub fn collider(mut self, collider: impl Into<ColliderDesc>) -> Self {
        self.colliders.push(collider.into());
        self
    }

    /// Sets the total mass in kg, in place of the one that the densities give.
    #[must_use]
    pub fn mass(self, kilograms: f64) -> Self {
        Self { mass: Mass::Total(kilograms), ..self }
    }

    /// Sets the mass, centre and inertia, in the body's frame.
    #[must_use]
    pub fn mass_properties(self, properties: MassProperties) -> Self {
        Self { mass: Mass::Given(properties), ..self }
    }

    /// Sets the whole of its behaviour.
    #[must_use]
    pub fn behaviour(mut self, behaviour: Behaviour) -> Self {
        self.behaviour = behaviour;
        self
    }

    /// Sets [`Behaviour::gravity_scale`].
    #[must_use]
    pub fn gravity_scale(mut self, scale: f64) -> Self {
        self.behaviour.gravity_scale = scale;
        self
    }

    /// Sets the linear and the angular damping, in 1/s.
    #[must_use]
    pub fn damping(mut self, linear: f64, angular: f64) -> Self {
        (self.behaviour.linear_damping, self.behaviour.angular_damping) = (linear, angular);
        self
    }

    /// Sets [`Behaviour::buoyancy_scale`].
    #[must_use]
    pub fn buoyancy_scale(mut self, scale: f64) -> Self {
        self.behaviour.buoyancy_scale = scale;
        self
    }

    /// Sets [`Behaviour::drag_coefficient`].
    #[must_use]
    pub fn drag_coefficient(mut self, coefficient: f64) -> Self {
        self.behaviour.drag_coefficient = coefficient;
        self
    }

    /// Sets the ways in which it cannot move.
    #[must_use]
    pub fn locks(mut self, locks: Locks) -> Self {
        self.behaviour.locks = locks;
        self
    }

    /// Sets its greatest speed in m/s and spin in rad/s, either of which may be infinite.
    #[must_use]
    pub fn speed_caps(mut self, speed: f64, spin: f64) -> Self {
        (self.behaviour.max_speed, self.behaviour.max_spin) = (speed, spin);
        self
    }

    /// Sets [`Behaviour::fast_spin`].
    #[must_use]
    pub fn fast_spin(mut self, fast_spin: bool) -> Self {
        self.behaviour.fast_spin = fast_spin;
        self
    }

    /// Sets [`Behaviour::bullet`].
    #[must_use]
    pub fn bullet(mut self, bullet: bool) -> Self {
        self.behaviour.bullet = bullet;
        self
    }

    /// Sets whether it may sleep.
    #[must_use]
    pub fn can_sleep(mut self, can_sleep: bool) -> Self {
        self.behaviour.can_sleep = can_sleep;
        self
    }

    /// Sets [`Behaviour::sleep_speed`], in m/s.
    #[must_use]
    pub fn sleep_speed(mut self, speed: f64) -> Self {
        self.behaviour.sleep_speed = speed;
        self
    }

    /// Sets whether its moves give events.
    #[must_use]
    pub fn report_moves(mut self, report_moves: bool) -> Self {
        self.behaviour.report_moves = report_moves;
        self
    }

    /// Sets whether it starts asleep.
    #[must_use]
    pub fn asleep(mut self, asleep: bool) -> Self {
        self.asleep = asleep;
        self
    }

    /// Sets whether it takes part in the world.
    #[must_use]
    pub fn enabled(mut self, enabled: bool) -> Self {
        self.enabled = enabled;
        self
    }

    /// Sets the game's own number.
    #[must_use]
    pub fn user_data(mut self, user_data: u64) -> Self {
        self.user_data = user_data;
        self
    }

    /// Sets the name.
    #[must_use]
    pub fn named(self, name: impl Into<Arc<str>>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets whether it has the [accurate](Behaviour::accurate) profile.
    #[must_use]
    pub fn accurate(mut self, accurate: bool) -> Self {
        self.behaviour.accurate = accurate;
        self
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check::pose(["position", "rotation"], &self.pose, MAX_COORDINATE)?;
        self.behaviour.check()?;
        self.kind.check_velocity(&self.linear_velocity, &self.angular_velocity)?;
        self.colliders.iter().try_for_each(|collider| collider.check(self.kind))?;
        if self.kind == BodyKind::Dynamic || self.mass != Mass::FromDensity {
            self.mass.check(self.colliders.iter())?;
        }
        Ok(())
    }
}

impl BodyKind {
    pub(crate) fn check_velocity(self, linear: &Vector, angular: &Vector) -> Result<(), Error> {
        check::vector("linear_velocity", linear, MAX_SPEED)?;
        check::vector("angular_velocity", angular, MAX_SPIN)?;
        let moving = *linear != Vector::zeros() || *angular != Vector::zeros();
        if moving && self == Self::Fixed { Err(Error::FixedVelocity) } else { Ok(()) }
    }
}
