use super::{Behaviour, BodyKind, BodyState, Mass, Motion};
use crate::id::BodyId;
use crate::limits::{MAX_COORDINATE, MAX_LOAD};
use crate::{ColliderRef, Error, JointRef, RigidWorld};
use heft3d_math::lanes::Real;
use heft3d_math::{Matrix, Pose, Rotation, Vector, check};
use heft3d_state::with_strict_floats;
use std::fmt;

/// A body, to read.
#[derive(Clone, Copy)]
pub struct BodyRef<'a> {
    pub(crate) world: &'a RigidWorld,
    pub(crate) index: u32,
}

impl<'a> BodyRef<'a> {
    pub(super) fn motion(&self) -> &'a Motion {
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
    #[expect(clippy::misnamed_getters, reason = "a disabled body only acts as a fixed one")]
    pub fn kind(&self) -> BodyKind {
        self.world.bodies[self.index].given
    }

    /// Whether it takes part in the world.
    pub fn is_enabled(&self) -> bool {
        self.world.bodies[self.index].enabled
    }

    /// The game's own number.
    pub fn user_data(&self) -> u64 {
        self.world.bodies[self.index].user_data
    }

    /// Its damping, locks and the like.
    pub fn behaviour(&self) -> Behaviour {
        *self.world.bodies[self.index].behaviour()
    }

    /// Where its mass comes from while it is dynamic.
    pub fn mass_source(&self) -> Mass {
        self.world.bodies[self.index].mass
    }

    /// The joints that have an end on it, in an order that every run repeats.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'a>> + use<'a> {
        let world = self.world;
        world.bodies[self.index].joints.iter(&world.joints).map(move |end| JointRef { world, index: end / 2 })
    }

    /// The lowest and the highest corner of the box round its colliders in the world, if it has any.
    pub fn bounds(&self) -> Option<[Vector; 2]> {
        self.colliders()
            .map(|it| it.bounds())
            .reduce(|[a, b], [c, d]| [a.zip_map(&c, Real::lesser), b.zip_map(&d, Real::greater)])
    }

    /// The pose that a kinematic body is being driven to, until it gets there.
    pub fn target(&self) -> Option<Pose> {
        self.world.course(self.index).filter(|course| !course.arrived).map(|course| course.target)
    }

    /// The velocity of its material at a point in the world, in m/s and world axes.
    pub fn velocity_at(&self, point: impl Into<Vector>) -> Vector {
        let [linear, angular] = self.world.velocity_of(self.index);
        linear + angular.cross(&(point.into() - self.motion().centre()))
    }

    /// Where a point of its own frame is in the world.
    pub fn point_to_world(&self, point: impl Into<Vector>) -> Vector {
        self.position() + self.vector_to_world(point)
    }

    /// Where a point of the world is in its own frame.
    pub fn point_to_local(&self, point: impl Into<Vector>) -> Vector {
        self.vector_to_local(point.into() - self.position())
    }

    /// A vector in its own axes, in the world's.
    pub fn vector_to_world(&self, vector: impl Into<Vector>) -> Vector {
        self.rotation() * vector.into()
    }

    /// A vector in the world's axes, in its own.
    pub fn vector_to_local(&self, vector: impl Into<Vector>) -> Vector {
        self.rotation().inverse() * vector.into()
    }

    /// The moment about its centre of mass of a force at a point.
    pub(crate) fn moment_of(&self, force: &Vector, point: &Vector) -> Result<Vector, Error> {
        check::vector("force", force, MAX_LOAD)?;
        check::vector("point", point, MAX_COORDINATE)?;
        Ok(with_strict_floats(|| (point - self.centre_of_mass()).cross(force)))
    }

    /// The pose of its origin, in the world.
    pub fn pose(&self) -> Pose {
        self.motion().pose
    }

    /// The position of its origin, in the world.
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

    /// The velocity of its centre of mass, in m/s and world axes.
    pub fn linear_velocity(&self) -> Vector {
        self.world.velocity_of(self.index)[0]
    }

    /// Its angular velocity, in rad/s about world axes.
    pub fn angular_velocity(&self) -> Vector {
        self.world.velocity_of(self.index)[1]
    }

    /// Its mass in kg; zero for a body that is not dynamic.
    pub fn mass(&self) -> f64 {
        self.world.exact(self.index).map_or(self.motion().inertia.mass.into(), |exact| exact.mass.mass)
    }

    /// Its inertia tensor about the centre of mass, in kg m² and world axes; zero for a body that is not dynamic.
    pub fn inertia(&self) -> Matrix {
        let Motion { pose, inertia, .. } = self.motion();
        let axes = (pose.rotation * inertia.frame.widen()).to_rotation_matrix().into_inner();
        axes * Matrix::from_diagonal(&inertia.moments.widen()) * axes.transpose()
    }

    /// A number that it shares with the dynamic bodies that it sleeps and wakes with, for drawing. It can change in any
    /// step.
    pub fn island(&self) -> Option<u32> {
        Some(self.world.bodies[self.index].island).filter(|&island| island != crate::id::NONE)
    }

    /// Whether it has come to rest and is not being simulated. A fixed or disabled body is never said to sleep.
    pub fn is_asleep(&self) -> bool {
        self.world.can_move(self.index) && (self.world.place(self.index).is_none() || self.motion().lulled)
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

impl fmt::Debug for BodyRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BodyRef").field(&self.id()).finish()
    }
}
