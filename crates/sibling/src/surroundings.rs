//! Another engine's world, for one step.

use crate::Obstacle;
use heft3d_coupling::BodyProxy;
use heft3d_geometry::ShapeError;
use heft3d_math::Vector;
use heft3d_math::check::BadNumber;

/// What a host tells a world that has no rigid solver, for one step. Nothing of it is kept, but it is journalled.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Surroundings {
    /// The length of the step in seconds, in place of one over the world's rate.
    pub seconds: Option<f64>,
    /// The bodies that move, as the step begins, each with the acceleration that the host will give it, in m/s².
    ///
    /// One that is [`still`](BodyProxy::still) sleeps in its host, and lets what bears it sleep.
    pub bodies: Vec<(BodyProxy, Vector)>,
    /// The colliders.
    pub obstacles: Vec<Obstacle>,
}

impl Surroundings {
    /// No bodies and no colliders, for a step of so many seconds.
    pub fn lasting(seconds: f64) -> Self {
        Self { seconds: Some(seconds), ..Self::default() }
    }

    /// Adds a moving body, with the acceleration that the host will give it, in m/s²: gravity, unless it rests on
    /// something there.
    #[must_use]
    pub fn body(mut self, body: BodyProxy, acceleration: impl Into<Vector>) -> Self {
        self.bodies.push((body, acceleration.into()));
        self
    }

    /// Adds a collider.
    #[must_use]
    pub fn obstacle(mut self, obstacle: Obstacle) -> Self {
        self.obstacles.push(obstacle);
        self
    }
}

/// Why [`Surroundings`] were refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SurroundingsError {
    /// A number is not finite, or is out of range.
    #[error(transparent)]
    Number(#[from] BadNumber),
    /// An obstacle's shape is unsound.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// Two bodies have one key, or an obstacle names a body that was not given.
    #[error("the surroundings must have body {0} once")]
    Body(u64),
}
