use crate::{SurroundingsError, setters};
use heft3d_geometry::Shape;
use heft3d_math::Pose;
use heft3d_math::check::{self, MAX_COORDINATE};

/// A rigid collider, as the step begins.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstacle {
    /// The host's name for it, which events give.
    pub key: u64,
    /// Any shape.
    pub shape: Shape,
    /// In the world.
    pub pose: Pose,
    /// The key of the body that carries it, unless it is fixed.
    pub body: Option<u64>,
    /// Coulomb's coefficient. The default is 0.5.
    pub friction: f64,
    /// The layers that it is in. The default is the first.
    pub layers: u64,
    /// The layers that it meets. The default is all.
    pub mask: u64,
    /// Whether it only reports what enters it.
    pub sensor: bool,
    /// Multiplies the lift that water gives it. The default is 1.
    pub buoyancy_scale: f64,
    /// The object and the one point of it that it is for, if it answers a probe.
    #[doc(hidden)]
    pub only: Option<(u64, u32)>,
}

impl Obstacle {
    /// A fixed, solid obstacle.
    pub fn new(key: u64, shape: Shape, pose: impl Into<Pose>) -> Self {
        let (pose, mask) = (pose.into(), u64::MAX);
        Self {
            key,
            shape,
            pose,
            body: None,
            friction: 0.5,
            layers: 1,
            mask,
            sensor: false,
            buoyancy_scale: 1.0,
            only: None,
        }
    }

    /// Sets the body that carries it.
    #[must_use]
    pub fn on(self, body: u64) -> Self {
        Self { body: Some(body), ..self }
    }

    /// Sets the layers that it is in, and those that it meets.
    #[must_use]
    pub fn filter(self, layers: u64, mask: u64) -> Self {
        Self { layers, mask, ..self }
    }

    setters! {
        /// Sets its friction.
        friction(f64);
        /// Sets whether it is a sensor.
        sensor(bool);
        /// Sets the multiple of its lift in water.
        buoyancy_scale(f64);
    }

    pub(crate) fn check(&self) -> Result<(), SurroundingsError> {
        self.shape.check()?;
        check::pose(["obstacle position", "obstacle rotation"], &self.pose, MAX_COORDINATE)?;
        check::between("obstacle buoyancy_scale", self.buoyancy_scale, 0.0, 1e6)?;
        Ok(check::between("obstacle friction", self.friction, 0.0, 1e6)?)
    }
}
