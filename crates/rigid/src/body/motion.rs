use crate::limits::{MAX_SPEED, MAX_SPIN};
use heft3d_coupling::Medium;
use heft3d_geometry::MassProperties;
use heft3d_math::lanes::{Quat, Real, Sym3, Vec3};
use heft3d_math::{Pose, Vector};
use heft3d_state::Record;

/// All that a step reads and writes of one body.
#[derive(Clone, Copy, Default, Record)]
#[model]
pub struct Motion {
    /// Of the origin, so that a pose that is read and set again keeps its bits.
    pub pose: Pose,
    /// Of the centre of mass.
    pub linear: Vec3,
    pub angular: Vec3,
    pub inertia: Inertia,
    /// From the centre of mass to the farthest point.
    pub reach: f32,
    /// The farthest that any surface moves through space for each radian of turn: zero for a lone sphere.
    pub swing: f32,
    /// How far any point may still move before a collider could leave its fat box.
    #[history]
    pub slack: f32,
    /// For how many seconds it has been slow.
    #[history]
    pub still: f32,
    pub can_sleep: bool,
    /// To act through the next step.
    pub force: Vec3,
    pub torque: Vec3,
    pub fluid: Fluid,
}

/// Mass in principal axes. All zero for a body that nothing can push.
#[derive(Clone, Copy, Default, Record)]
#[model]
pub struct Inertia {
    /// In the body's frame.
    pub centre: Vec3,
    pub mass: f32,
    pub moments: Vec3,
    /// From principal axes to the body's.
    pub frame: Quat,
}

impl From<MassProperties> for Inertia {
    fn from(properties: MassProperties) -> Self {
        let (moments, frame) = properties.principal();
        Self {
            centre: Vec3::narrow(&properties.centre),
            mass: properties.mass as f32,
            moments: Vec3::narrow(&moments),
            frame: Quat::narrow(&frame),
        }
    }
}

/// A [`Medium`] in the solver's precision.
#[derive(Clone, Copy, Default, PartialEq, Record)]
#[model]
pub struct Fluid {
    pub added_mass: f32,
    pub added_inertia: f32,
    pub drag: f32,
    pub angular_drag: f32,
    pub flow: Vec3,
}

impl From<Medium> for Fluid {
    fn from(medium: Medium) -> Self {
        Self {
            added_mass: medium.added_mass as f32,
            added_inertia: medium.added_inertia as f32,
            drag: medium.drag as f32,
            angular_drag: medium.angular_drag as f32,
            flow: Vec3::narrow(&medium.flow),
        }
    }
}

impl From<Fluid> for Medium {
    fn from(Fluid { added_mass, added_inertia, drag, angular_drag, flow }: Fluid) -> Self {
        let medium = Self::default().with_added_mass(added_mass.into(), added_inertia.into());
        medium.with_drag(drag.into(), angular_drag.into()).with_flow(flow.widen())
    }
}

impl Motion {
    /// The centre of mass, in the world.
    #[inline]
    pub fn centre(&self) -> Vector {
        self.pose.translation.vector + self.pose.rotation * self.inertia.centre.widen()
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.linear != Vec3::ZERO || self.angular != Vec3::ZERO
    }

    /// The most that turning adds to the speed at which a surface comes on.
    #[inline]
    pub fn swing_speed(&self) -> f32 {
        self.angular.length() * self.swing
    }

    /// The most that forces can add to the distance that any point moves in a step. `sag` is gravity's part.
    #[inline]
    pub fn lunge(&self, seconds: f32, sag: f32) -> f32 {
        if self.inertia.mass == 0.0 {
            return 0.0;
        }
        if (self.force, self.torque) == (Vec3::ZERO, Vec3::ZERO) {
            return sag;
        }
        let Inertia { mass, moments, .. } = self.inertia;
        let turn = self.torque.length() / moments.x.lesser(moments.y).lesser(moments.z) * seconds * seconds;
        let speed = (self.force.length() / mass * seconds).lesser(2.0 * MAX_SPEED as f32);
        sag + speed * seconds + turn.lesser(2.0) * self.swing
    }

    /// Gives a dynamic body an impulse through its centre, and an angular one.
    pub fn kick(&mut self, impulse: &Vector, angular_impulse: &Vector) {
        let moments = self.inertia.moments + Vec3::all(self.fluid.added_inertia);
        let axes = (Quat::narrow(&self.pose.rotation) * self.inertia.frame).axes().map(|axis| axis.widen().data.0[0]);
        let inverse = Sym3::from_eigen(axes.map(Vec3::from), moments.to_array().map(|m| 1.0 / f64::from(m)).into());
        let spin = Vector::from((inverse * Vec3::from(angular_impulse.data.0[0])).to_array());
        let speed = impulse / f64::from(self.inertia.mass + self.fluid.added_mass);
        self.linear = Vec3::narrow(&(self.linear.widen() + speed).map(|v| v.within(-MAX_SPEED, MAX_SPEED)));
        self.angular = Vec3::narrow(&(self.angular.widen() + spin).map(|w| w.within(-MAX_SPIN, MAX_SPIN)));
    }
}
