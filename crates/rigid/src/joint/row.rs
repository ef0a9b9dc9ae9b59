use crate::limits::{MAX_COORDINATE, MAX_LOAD, MAX_OFFSET, MAX_ROWS, MAX_SPEED};
use crate::{BodyId, JointDesc, JointFrames, JointKind};
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber};

impl JointDesc {
    /// A joint that does nothing until it is given rows.
    pub fn rows(a: impl Into<Option<BodyId>>, b: impl Into<Option<BodyId>>) -> Self {
        Self::new(a, b, JointKind::Rows, JointFrames::Local(Default::default()))
    }
}

/// One direction in which a [`JointKind::Rows`] joint pushes its second body against its first.
///
/// By default it holds their relative speed in that direction at zero, with any force. It keeps its direction in the
/// world and its levers until it is replaced, so give it anew each step while the bodies turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub(crate) direction: Vector,
    /// `None` for a torque about the direction.
    pub(crate) point: Option<Vector>,
    pub(crate) speed: f64,
    pub(crate) error: Option<f64>,
    pub(crate) spring: Option<[f64; 2]>,
    pub(crate) force: [f64; 2],
    pub(crate) grip: Option<f64>,
}

impl Row {
    /// A force along the unit `direction` and through `point`, both in the world.
    pub fn linear(point: impl Into<Vector>, direction: impl Into<Vector>) -> Self {
        Self { point: Some(point.into()), ..Self::angular(direction) }
    }

    /// A torque about the unit `axis`, in the world.
    pub fn angular(axis: impl Into<Vector>) -> Self {
        let force = [f64::NEG_INFINITY, f64::INFINITY];
        Self { direction: axis.into(), point: None, speed: 0.0, error: None, spring: None, force, grip: None }
    }

    /// Drives the relative speed to `speed`, in m/s or rad/s. Unless that is zero, the bodies do not sleep.
    #[must_use]
    pub fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// Holds a position too: the second body is now `error` past where it should be, in metres or radians.
    #[must_use]
    pub fn error(self, error: f64) -> Self {
        Self { error: Some(error), ..self }
    }

    /// Gives way: the force is −`stiffness` × error − `damping` × (relative speed − speed), taken implicitly. They are
    /// in N/m and N s/m, or for a torque, in N m/rad and N m s/rad.
    #[must_use]
    pub fn spring(self, stiffness: f64, damping: f64) -> Self {
        Self { spring: Some([stiffness, damping]), error: self.error.or(Some(0.0)), ..self }
    }

    /// Keeps the force in newtons, or the torque in N m, between `low` and `high`, either of which may be infinite.
    #[must_use]
    pub fn force(self, low: f64, high: f64) -> Self {
        Self { force: [low, high], ..self }
    }

    /// Also keeps the force within `coefficient` times that of the joint's first row, as friction is by a load.
    #[must_use]
    pub fn grip(self, coefficient: f64) -> Self {
        Self { grip: Some(coefficient), ..self }
    }

    pub(crate) fn check_all(rows: &[Self]) -> Result<(), BadNumber> {
        check::between("number of rows", rows.len() as f64, 0.0, MAX_ROWS as f64)?;
        check::between("grip of the first row", rows.first().and_then(|row| row.grip).unwrap_or(0.0), 0.0, 0.0)?;
        rows.iter().try_for_each(Self::check)
    }

    fn check(&self) -> Result<(), BadNumber> {
        let [stiffness, damping] = self.spring.unwrap_or_default();
        check::direction("row direction", &self.direction)?;
        check::vector("row point", &self.point.unwrap_or_default(), MAX_COORDINATE)?;
        check::between("row speed", self.speed, -MAX_SPEED, MAX_SPEED)?;
        check::between("row error", self.error.unwrap_or(0.0), -MAX_OFFSET, MAX_OFFSET)?;
        check::between("stiffness", stiffness, 0.0, MAX_LOAD)?;
        check::between("damping", damping, 0.0, MAX_LOAD)?;
        check::between("low force", self.force[0], f64::NEG_INFINITY, MAX_LOAD)?;
        check::between("high force", self.force[1], -MAX_LOAD, f64::INFINITY)?;
        check::between("high force", self.force[1], self.force[0], f64::INFINITY)?;
        check::between("grip", self.grip.unwrap_or(0.0), 0.0, crate::limits::MAX_FACTOR)
    }
}
