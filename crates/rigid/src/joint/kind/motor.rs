use crate::{BodyId, JointAxis, JointDesc, JointFrames, JointKind, Spring};
use heft3d_math::{Pose, Rotation};

impl JointDesc {
    /// Drives a frame of `b` towards a [`target`](Self::target) in the same frame of `a`, at first where it is.
    ///
    /// The frame is given in the world. `max_force`, in newtons, holds along each of its axes. `max_torque` is in N m.
    pub fn pose_motor(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        frame: impl Into<Pose>,
        spring: Spring,
        max_force: f64,
        max_torque: f64,
    ) -> Self {
        let desc = Self::new(a, b, JointKind::Motor, JointFrames::World(frame.into()));
        let pull = |desc: Self, &axis: &JointAxis| desc.on(axis, |travel| travel.servo(0.0, spring, max_force));
        JointAxis::ALL[..3].iter().fold(desc, pull).aim(Rotation::identity(), spring, max_torque)
    }

    /// Points the servos on its travel, and its aim, at a pose in its first frame.
    #[must_use]
    pub fn target(mut self, target: impl Into<Pose>) -> Self {
        let target = target.into();
        for (travel, &place) in self.axes.iter_mut().zip(&target.translation.vector) {
            travel.servo.iter_mut().for_each(|servo| servo.target = place);
        }
        self.aim.iter_mut().for_each(|aim| aim.rotation = target.rotation);
        self
    }
}
