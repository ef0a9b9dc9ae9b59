use super::kind::Role;
use super::{Aim, Freedom, Give, JointAxis, JointKind, Spring};
use crate::Error;
use crate::id::BodyId;
use heft3d_math::{Pose, Rotation, Vector, check, pose, rotation_between};

/// Where a joint is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointFrames {
    /// One frame in the world, fixed into both bodies as they stand when the joint is made.
    World(Pose),
    /// A frame in the world for each end, fixed into its body as that stands when the joint is made.
    Apart([Pose; 2]),
    /// One orientation in the world, fixed into each body at its origin.
    Turned(Rotation),
    /// A frame in each body's own; in the world's for an end without a body.
    Local([Pose; 2]),
}

impl JointFrames {
    /// One frame in the world, at a point, whose x axis is `axis`.
    pub fn along(point: impl Into<Vector>, axis: impl Into<Vector>) -> Self {
        Self::World(frame_along((point, axis)))
    }

    /// A point in the world for each end.
    pub fn points(on_a: impl Into<Vector>, on_b: impl Into<Vector>) -> Self {
        Self::Apart([on_a.into(), on_b.into()].map(|point| pose(point, Rotation::identity())))
    }
}

pub fn frame_along((point, axis): (impl Into<Vector>, impl Into<Vector>)) -> Pose {
    pose(point, rotation_between(Vector::x(), axis))
}

/// A joint between two ends. Either may be `None`, for the world.
///
/// ```
/// # use heft3d_rigid::*;
/// # let mut world = RigidWorld::default();
/// # let door = world.add_body(BodyDesc::dynamic().at([0.5, 1.0, 0.0]).collider(Shape::cube(1.0)))?;
/// let desc = JointDesc::hinge(None, door, [0.0, 1.0, 0.0], [0.0, 1.0, 0.0]).limits(0.0, 2.0).friction(0.5);
/// let hinge = world.add_joint(desc)?;
/// world.update_joint(hinge, |desc| desc.servo(1.5, Spring::frequency(1.0, 1.0), 5000.0))?;
/// (0..180).for_each(|_| world.step());
/// assert!((world.joint(hinge)?.coordinate() - 1.5).abs() < 0.01);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointDesc {
    /// The two ends. Angles and travel are the second's, as seen from the first.
    pub bodies: [Option<BodyId>; 2],
    /// What it leaves free.
    pub kind: JointKind,
    /// Where it is.
    pub frames: JointFrames,
    /// What acts on each axis, in the order of [`JointAxis::ALL`]. Only those that the kind leaves free may have any.
    pub axes: [Freedom; 6],
    /// For a ball, six-axis or motor joint, the orientation that it drives towards.
    pub aim: Option<Aim>,
    /// It is removed, with an [event](crate::EventKind::JointBroke), once its [force](crate::JointRef::force) is more
    /// than this many newtons. The default is infinite.
    pub break_force: f64,
    /// It also breaks once its [torque](crate::JointRef::torque) is more than this, in N m. The default is infinite.
    pub break_torque: f64,
    /// Whether the two bodies also collide. By default they do only if it is a distance, parallel, motor, pulley, row
    /// or mimic joint.
    pub collide: bool,
    /// Whether it is a link of an [`Articulation`](crate::Articulation), from a parent to a child.
    pub articulated: bool,
}

impl JointDesc {
    /// A joint of any kind, with nothing acting on its free axes.
    pub fn new(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        kind: JointKind,
        frames: JointFrames,
    ) -> Self {
        Self {
            bodies: [a.into(), b.into()],
            collide: kind.collides(),
            kind,
            frames,
            axes: [Freedom::FREE; 6],
            aim: None,
            break_force: f64::INFINITY,
            break_torque: f64::INFINITY,
            articulated: false,
        }
    }

    /// Changes what acts on one axis.
    #[must_use]
    pub fn on(mut self, axis: JointAxis, change: impl FnOnce(Freedom) -> Freedom) -> Self {
        self.axes[axis as usize] = change(self.axes[axis as usize]);
        self
    }

    fn on_main(self, change: impl FnOnce(Freedom) -> Freedom) -> Self {
        let axis = self.kind.main_axis();
        self.on(axis, change)
    }

    fn on_each(self, change: impl Fn(Freedom) -> Freedom) -> Self {
        self.kind.usual_axes().iter().fold(self, |desc, &axis| desc.on(axis, &change))
    }

    /// Bounds its [main axis](JointKind::main_axis), in metres or radians.
    #[must_use]
    pub fn limits(self, low: f64, high: f64) -> Self {
        self.on_main(|freedom| freedom.limits(low, high))
    }

    /// Gives its main axis a [`Motor`](crate::Motor), with `speed` in m/s or rad/s and `max_force` in N or N m.
    #[must_use]
    pub fn motor(self, speed: f64, max_force: f64) -> Self {
        self.on_main(|freedom| freedom.motor(speed, max_force))
    }

    /// Gives its main axis a [`Servo`](crate::Servo), with `target` in metres or radians and `max_force` in N or N m.
    #[must_use]
    pub fn servo(self, target: f64, spring: Spring, max_force: f64) -> Self {
        self.on_main(|freedom| freedom.servo(target, spring, max_force))
    }

    /// Takes the motor and the servo off its main axis, and takes away its aim.
    #[must_use]
    pub fn coast(self) -> Self {
        Self { aim: None, ..self.on_main(|freedom| Freedom { motor: None, servo: None, ..freedom }) }
    }

    /// Sets how limits give way: on every free axis of a ball, six-axis or motor joint, on the tilt of a parallel
    /// joint, and on the main axis of any other.
    #[must_use]
    pub fn give(self, give: Give) -> Self {
        self.on_each(|freedom| freedom.give(give))
    }

    /// Sets the friction, in N or N m, on the axes that [`give`](Self::give) acts on.
    #[must_use]
    pub fn friction(self, friction: f64) -> Self {
        self.on_each(|freedom| freedom.friction(friction))
    }

    /// Sets the damping, in N s/m or N m s/rad, on the axes that [`give`](Self::give) acts on.
    #[must_use]
    pub fn damping(self, damping: f64) -> Self {
        self.on_each(|freedom| freedom.damping(damping))
    }

    /// Sets its [`Aim`], with `rotation` as seen from the first frame and `max_torque` in N m.
    #[must_use]
    pub fn aim(self, rotation: impl Into<Rotation>, spring: Spring, max_torque: f64) -> Self {
        Self { aim: Some(Aim { rotation: rotation.into(), spring, max_torque }), ..self }
    }

    /// Sets the force in newtons and the torque in N m past which it breaks. Either may be infinite.
    #[must_use]
    pub fn breaks_past(self, break_force: f64, break_torque: f64) -> Self {
        Self { break_force, break_torque, ..self }
    }

    /// Sets whether the two bodies also collide.
    #[must_use]
    pub fn collide(self, collide: bool) -> Self {
        Self { collide, ..self }
    }

    /// Makes it a link of an [`Articulation`](crate::Articulation), if it [can be one](Self::can_link).
    #[must_use]
    pub fn articulated(self) -> Self {
        Self { articulated: true, ..self }
    }

    /// Whether it is a weld, a hinge, a slider, a ball joint, or a six-axis joint whose travel is
    /// [locked](Freedom::LOCKED).
    pub fn can_link(&self) -> bool {
        self.kind.link_axes().is_some() && (self.kind != JointKind::SixAxis || self.axes[..3] == [Freedom::LOCKED; 3])
    }

    /// The checks of all but its ends. No point may be beyond `farthest`.
    pub(crate) fn check(&self, farthest: f64) -> Result<(), Error> {
        let frames = match self.frames {
            JointFrames::World(shared) => [shared; 2],
            JointFrames::Turned(rotation) => [pose([0.0; 3], rotation); 2],
            JointFrames::Apart(frames) | JointFrames::Local(frames) => frames,
        };
        for frame in &frames {
            if frame.rotation.coords.iter().any(|part| part.is_nan()) {
                return Err(Error::JointAxis);
            }
            check::pose(["joint position", "joint rotation"], frame, farthest)?;
        }
        self.kind.check(&self.axes, farthest)?;
        for ((axis, freedom), role) in JointAxis::ALL.into_iter().zip(&self.axes).zip(self.kind.roles()) {
            freedom.check()?;
            if role != Role::Free && *freedom != Freedom::FREE {
                return Err(Error::NotFree(axis));
            }
        }
        self.aim.iter().try_for_each(Aim::check)?;
        // Rows have bounds of their own, and a mimic joint's load is not measured.
        let weakest = if matches!(self.kind, JointKind::Rows | JointKind::Mimic { .. }) { f64::INFINITY } else { 0.0 };
        check::between("break_force", self.break_force, weakest, f64::INFINITY)?;
        check::between("break_torque", self.break_torque, weakest, f64::INFINITY)?;
        match self.kind {
            _ if self.articulated && !self.can_link() => Err(Error::CannotLink),
            JointKind::Ball | JointKind::SixAxis | JointKind::Motor => Ok(()),
            _ => self.aim.map_or(Ok(()), |_| Err(Error::CannotAim)),
        }
    }
}
