use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_math::{Matrix, Pose, Vector};
use heft3d_state::Crew;

/// The largest component of an impulse, in N s.
const MAX_IMPULSE: f64 = 1e18;

/// A simulation that takes its turn inside each substep of the bodies' solver.
///
/// Its pushes are journalled as [`Pushes`](crate::Pushes), so a replay needs no partner. Its own state is not: to rewind,
/// rewind the partner too.
pub trait Partner {
    /// Adds the keys of the bodies that it may push in this step. They are woken, and do not sleep in this step.
    ///
    /// To let them sleep, sleep when they are [`still`](BodyProxy::still), and name none.
    fn bodies(&self, keys: &mut Vec<u64>);

    /// Advances by one substep. `proxies` has each named body once, in rising order of key.
    fn exchange(&mut self, substep: Substep, proxies: &mut [BodyProxy]);

    /// As [`exchange`](Self::exchange), with the step's threads, for a partner that can use them. This is what a host
    /// calls.
    fn exchange_on(&mut self, _crew: &mut Crew<'_>, substep: Substep, proxies: &mut [BodyProxy]) {
        self.exchange(substep, proxies);
    }
}

/// One of the equal parts of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Substep {
    /// Which part, from zero.
    pub index: u32,
    /// The number of parts in the step.
    pub count: u32,
    /// The length of this part, in seconds.
    pub seconds: f64,
}

impl Substep {
    /// Part `index` of `count`, lasting `seconds`.
    pub fn new(index: u32, count: u32, seconds: f64) -> Self {
        Self { index, count, seconds }
    }
}

/// A rigid body at the start of a substep, as another simulation sees it. All vectors are in world axes.
///
/// It has the body's mass, so a push changes its velocity at once and the next push meets a body that has given way.
/// The default is an immovable body at rest at the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BodyProxy {
    /// The host's name for the body.
    pub key: u64,
    /// The pose of the body's origin.
    pub pose: Pose,
    /// The centre of mass, in the world.
    pub centre: Vector,
    /// The velocity that the centre of mass is expected to have in this substep, gravity and supports included, in m/s.
    pub linear_velocity: Vector,
    /// The angular velocity that it is expected to have in this substep, in rad/s.
    pub angular_velocity: Vector,
    /// One over the mass, in 1/kg; zero for a body that nothing can push.
    pub inverse_mass: f64,
    /// The inverse of the inertia tensor about the centre of mass, in 1/(kg m²).
    pub inverse_inertia: Matrix,
    /// Whether the body has been slow for long enough to sleep.
    pub still: bool,
    pub(crate) received: [Vector; 2],
}

impl BodyProxy {
    /// A body at rest that nothing can push, with its centre at its origin.
    pub fn new(key: u64, pose: impl Into<Pose>) -> Self {
        let pose = pose.into();
        Self { key, pose, centre: pose.translation.vector, ..Self::default() }
    }

    /// Lets it be pushed. The mass is in kg; the centre, and the inertia about that in kg m², are in the body's own frame.
    ///
    /// It does not turn if the inertia has no inverse.
    #[must_use]
    pub fn mass(self, kilograms: f64, centre: impl Into<Vector>, inertia: impl Into<Matrix>) -> Self {
        let turn = self.pose.rotation.to_rotation_matrix().into_inner();
        Self {
            centre: self.pose.translation.vector + turn * centre.into(),
            inverse_mass: 1.0 / kilograms,
            inverse_inertia: turn * inertia.into().try_inverse().unwrap_or_default() * turn.transpose(),
            ..self
        }
    }

    /// Sets the velocity of its centre in m/s, and its spin in rad/s.
    #[must_use]
    pub fn velocity(self, linear: impl Into<Vector>, angular: impl Into<Vector>) -> Self {
        Self { linear_velocity: linear.into(), angular_velocity: angular.into(), ..self }
    }

    /// The velocity of the body's material at a point of the world, in m/s.
    pub fn velocity_at(&self, point: impl Into<Vector>) -> Vector {
        self.linear_velocity + self.angular_velocity.cross(&(point.into() - self.centre))
    }

    /// The speed along the unit `direction` that `point` gains from a unit impulse there in that direction, in 1/kg.
    pub fn inverse_mass_at(&self, point: impl Into<Vector>, direction: impl Into<Vector>) -> f64 {
        let lever = (point.into() - self.centre).cross(&direction.into());
        self.inverse_mass + lever.dot(&(self.inverse_inertia * lever))
    }

    /// Gives the body an impulse, in N s, at a point of the world.
    pub fn apply_impulse_at(&mut self, impulse: impl Into<Vector>, point: impl Into<Vector>) -> Result<(), BadNumber> {
        let (impulse, point) = (impulse.into(), point.into());
        check::vector("impulse", &impulse, MAX_IMPULSE)?;
        check::vector("point", &point, MAX_COORDINATE)?;
        let moment = (point - self.centre).cross(&impulse);
        self.linear_velocity += impulse * self.inverse_mass;
        self.angular_velocity += self.inverse_inertia * moment;
        self.received[0] += impulse;
        self.received[1] += moment;
        Ok(())
    }

    /// Gives the body an angular impulse, in N m s.
    pub fn apply_angular_impulse(&mut self, impulse: impl Into<Vector>) -> Result<(), BadNumber> {
        let impulse = impulse.into();
        check::vector("angular impulse", &impulse, MAX_IMPULSE)?;
        self.angular_velocity += self.inverse_inertia * impulse;
        self.received[1] += impulse;
        Ok(())
    }

    /// The sum of the pushes so far in N s, and of their moments about the centre in N m s. Only these reach the real
    /// body.
    ///
    /// `None` if they come to nothing, or are not finite.
    pub fn received(&self) -> Option<(Vector, Vector)> {
        let parts = || self.received.iter().flatten();
        (parts().any(|&part| part != 0.0) && parts().all(|part| part.is_finite())).then_some(self.received.into())
    }
}
