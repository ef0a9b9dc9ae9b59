use crate::Error;
use crate::id::BodyId;
use crate::limits::{MAX_COORDINATE, MAX_OFFSET};
use heft3d_math::check::{self, BadNumber};
use heft3d_math::{Pose, Vector, pose, rotation_between};
use heft3d_state::Record;
use std::f64::consts::PI;

/// The range of an angle or a length. Either end may be infinite.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Limits {
    /// The least value.
    pub low: f64,
    /// The greatest value.
    pub high: f64,
}

impl Limits {
    /// No limit.
    pub const FREE: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);

    /// From `low` to `high`.
    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    fn check(self) -> Result<(), BadNumber> {
        check::between("low limit", self.low, f64::NEG_INFINITY, MAX_OFFSET)?;
        check::between("high limit", self.high, -MAX_OFFSET, f64::INFINITY)?;
        check::between("high limit", self.high, self.low, f64::INFINITY)
    }
}

/// What a joint leaves free. Its axis is the x axis of its two frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum JointKind {
    /// Every rotation about the shared point.
    Ball {
        /// The largest angle between the two frames' axes; π for no limit.
        cone: f64,
        /// The turn about the axis, within ±π.
        twist: Limits,
    },
    /// Rotation about the axis, in radians, counting whole turns.
    Hinge(Limits),
    /// Travel along the axis, in metres.
    Slider(Limits),
    /// Nothing.
    #[default]
    Weld,
    /// All but the distance between the frames' origins: a rod if the limits are equal, a rope if the low one is zero.
    Distance(Limits),
    /// All but the [`Row`](crate::Row)s last given to it. This is how tyres and other simulations join the solver.
    Rows,
}

/// Where a joint is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointFrames {
    /// One frame in the world, fixed into both bodies as they stand when the joint is made.
    World(Pose),
    /// A point in the world for each end, fixed into its body likewise.
    Points([Vector; 2]),
    /// A frame in each body's own; in the world's for an end without a body.
    Local([Pose; 2]),
}

/// A joint to be made between two ends. Either may be `None`, for the world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointDesc {
    /// The two ends. Angles and travel are the second's, as seen from the first.
    pub bodies: [Option<BodyId>; 2],
    /// What it leaves free.
    pub kind: JointKind,
    /// Where it is.
    pub frames: JointFrames,
    /// Whether the two bodies also collide. Off by default, but for distance and row joints.
    pub collide: bool,
}

impl JointDesc {
    /// A joint of any kind.
    pub fn new(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        kind: JointKind,
        frames: JointFrames,
    ) -> Self {
        let collide = matches!(kind, JointKind::Distance(_) | JointKind::Rows);
        Self { bodies: [a.into(), b.into()], kind, frames, collide }
    }

    fn along([a, b]: [Option<BodyId>; 2], kind: JointKind, point: Vector, axis: Vector) -> Self {
        Self::new(a, b, kind, JointFrames::World(pose(point, rotation_between(Vector::x(), axis))))
    }

    /// A ball and socket at a point in the world.
    pub fn ball(a: impl Into<Option<BodyId>>, b: impl Into<Option<BodyId>>, point: impl Into<Vector>) -> Self {
        Self::cone(a, b, point, Vector::x(), PI)
    }

    /// A ball and socket whose axis swings by at most `cone` radians. [`limits`](Self::limits) bounds its twist.
    pub fn cone(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        point: impl Into<Vector>,
        axis: impl Into<Vector>,
        cone: f64,
    ) -> Self {
        Self::along([a.into(), b.into()], JointKind::Ball { cone, twist: Limits::FREE }, point.into(), axis.into())
    }

    /// A hinge through a point and about an axis in the world.
    pub fn hinge(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        point: impl Into<Vector>,
        axis: impl Into<Vector>,
    ) -> Self {
        Self::along([a.into(), b.into()], JointKind::Hinge(Limits::FREE), point.into(), axis.into())
    }

    /// A slider through a point and along an axis in the world.
    pub fn slider(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        point: impl Into<Vector>,
        axis: impl Into<Vector>,
    ) -> Self {
        Self::along([a.into(), b.into()], JointKind::Slider(Limits::FREE), point.into(), axis.into())
    }

    /// A weld at a point in the world.
    pub fn weld(a: impl Into<Option<BodyId>>, b: impl Into<Option<BodyId>>, point: impl Into<Vector>) -> Self {
        Self::along([a.into(), b.into()], JointKind::Weld, point.into(), Vector::x())
    }

    /// A rod from a point of `a` to a point of `b`, both given in the world. [`limits`](Self::limits) gives it play.
    pub fn distance(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        on_a: impl Into<Vector>,
        on_b: impl Into<Vector>,
    ) -> Self {
        let points = [on_a.into(), on_b.into()];
        let length = (points[1] - points[0]).norm();
        Self::new(a, b, JointKind::Distance(Limits::new(length, length)), JointFrames::Points(points))
    }

    /// A joint that does nothing until it is given rows.
    pub fn rows(a: impl Into<Option<BodyId>>, b: impl Into<Option<BodyId>>) -> Self {
        Self::new(a, b, JointKind::Rows, JointFrames::Local([Pose::identity(); 2]))
    }

    /// Bounds a hinge's angle, a slider's travel, a distance or a ball's twist. Other kinds have nothing to bound.
    #[must_use]
    pub fn limits(mut self, low: f64, high: f64) -> Self {
        if let Some(limits) = self.kind.limits_mut() {
            *limits = Limits::new(low, high);
        }
        self
    }

    /// Sets whether the two bodies also collide.
    #[must_use]
    pub fn collide(self, collide: bool) -> Self {
        Self { collide, ..self }
    }

    /// The checks that need no world.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.bodies[0] == self.bodies[1] {
            return Err(Error::SelfJoint);
        }
        let frame = |frame| check::pose(["joint position", "joint axis or rotation"], frame, MAX_COORDINATE);
        match &self.frames {
            JointFrames::World(shared) => frame(shared)?,
            JointFrames::Local(frames) => frames.iter().try_for_each(frame)?,
            JointFrames::Points(points) => {
                points.iter().try_for_each(|point| check::vector("joint position", point, MAX_COORDINATE))?;
            }
        }
        Ok(self.kind.check()?)
    }
}

impl JointKind {
    pub(crate) fn check(self) -> Result<(), BadNumber> {
        self.limits().check()?;
        match self {
            Self::Ball { cone, twist } => {
                check::between("cone", cone, 0.0, PI)?;
                check::between("low limit", twist.low, f64::NEG_INFINITY, PI)?;
                check::between("high limit", twist.high, -PI, f64::INFINITY)
            }
            Self::Distance(limits) => check::between("high limit", limits.high, 0.0, f64::INFINITY),
            _ => Ok(()),
        }
    }

    fn limits_mut(&mut self) -> Option<&mut Limits> {
        match self {
            Self::Ball { twist: limits, .. } | Self::Hinge(limits) | Self::Slider(limits) | Self::Distance(limits) => {
                Some(limits)
            }
            Self::Weld | Self::Rows => None,
        }
    }

    pub(crate) fn limits(mut self) -> Limits {
        self.limits_mut().map_or(Limits::FREE, |limits| *limits)
    }
}
