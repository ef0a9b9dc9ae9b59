use super::{Habits, Locks};
use crate::limits::{MAX_SPEED, MAX_SPIN};
use crate::solver::Mobility;
use heft3d_coupling::Medium;
use heft3d_geometry::{MassProperties, Path};
use heft3d_math::lanes::{Quat, Real, Sym3, Vec3};
use heft3d_math::{Pose, Vector};
use heft3d_state::Record;

/// All that a step reads and writes of one body. What the narrow phase reads comes first.
#[derive(Clone, Copy, Default, Record)]
#[model]
#[repr(C)]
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
    /// In its own frame, an axis about which turning moves no surface through space, or zero.
    #[derived]
    pub axle: Vec3,
    /// Whether it is one dynamic sphere or capsule about its centre of mass, which lanes can collide.
    #[derived]
    pub is_pill: bool,
    /// To act through the next step.
    pub force: Vec3,
    pub torque: Vec3,
    /// That of its thinnest collider.
    #[derived]
    pub thickness: f32,
    /// How far any point may still move before a collider could leave its fat box.
    #[history]
    pub slack: f32,
    /// At least as far as any point of its surface has ever moved through space.
    #[history]
    pub mileage: f64,
    /// For how many seconds it has been slow.
    #[history]
    pub still: f32,
    /// Whether it was told to sleep, which it does once the next step has found its contacts.
    pub lulled: bool,
    /// Whether this step took it out of bounds. It is set aside before the step ends.
    #[derived]
    pub lost: bool,
    #[derived]
    pub habits: Habits,
    /// A step writes this before it reads it. Between steps it serves only for drawing.
    #[derived]
    pub stride: Stride,
    pub fluid: Fluid,
}

/// How a body moved in the last step.
#[derive(Clone, Copy, Default)]
pub struct Stride {
    /// Of the centre of mass.
    pub shift: Vec3,
    pub turn: Quat,
    /// The sum of spin × time, which tells whole turns.
    pub whirl: Vec3,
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
        let medium = Self::default().added_mass(added_mass.into(), added_inertia.into());
        medium.drag(drag.into(), angular_drag.into()).flow(flow.widen())
    }
}

impl Motion {
    /// The centre of mass, in the world.
    #[inline]
    pub fn centre(&self) -> Vector {
        let (origin, centre) = (self.pose.translation.vector, self.inertia.centre);
        if centre == Vec3::ZERO { origin } else { origin + self.pose.rotation * centre.widen() }
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.linear != Vec3::ZERO || self.angular != Vec3::ZERO
    }

    /// The most that turning adds to the speed at which a surface comes on.
    #[inline]
    pub fn swing_speed(&self) -> f32 {
        self.swinging(self.angular) * self.swing
    }

    /// The size of the part of a spin that moves surfaces through space.
    #[inline]
    pub fn swinging(&self, spin: Vec3) -> f32 {
        if self.axle != Vec3::ZERO {
            spin.cross(Quat::narrow(&self.pose.rotation).rotate(self.axle)).length()
        } else if self.swing > 0.0 {
            spin.length()
        } else {
            0.0
        }
    }

    /// How far the end of its axle is from where it would be at `pose`.
    #[inline]
    pub fn tilt_to(&self, pose: &Pose) -> f32 {
        (Quat::narrow(&pose.rotation).rotate(self.axle) - Quat::narrow(&self.pose.rotation).rotate(self.axle)).length()
    }

    /// Notes that its surface has moved by up to `way`.
    #[inline]
    pub fn spend(&mut self, way: f32) {
        self.slack -= way;
        self.mileage += f64::from(way);
    }

    /// Adds the way to `pose` to its mileage.
    pub fn count_way_to(&mut self, pose: &Pose) {
        let chord = 2.0 * (pose.rotation.coords - self.pose.rotation.coords).norm();
        self.mileage += (pose.translation.vector - self.pose.translation.vector).norm()
            + chord * f64::from(self.swing + self.inertia.centre.length());
    }

    pub fn jump_to(&mut self, pose: Pose) {
        self.count_way_to(&pose);
        self.pose = pose;
    }

    /// Takes as much of a pose as its locks allow.
    #[inline]
    pub fn go_to(&mut self, mut pose: Pose) {
        let Locks { linear, angular } = self.habits.locks;
        for axis in (0..3).filter(|&axis| linear[axis]) {
            let centre = self.inertia.centre.widen();
            let swings = !(angular[(axis + 1) % 3] && angular[(axis + 2) % 3]);
            let swung = if swings { (self.pose.rotation * centre - pose.rotation * centre)[axis] } else { 0.0 };
            pose.translation.vector[axis] = self.pose.translation.vector[axis] + swung;
        }
        self.pose = pose;
    }

    /// The velocity of its material at a point in the world.
    pub fn velocity_at(&self, point: &Vector) -> Vector {
        self.linear.widen() + self.angular.widen().cross(&(point - self.centre()))
    }

    /// The way by which it came in the last step.
    pub fn path(&self) -> Path {
        let Stride { shift, turn, whirl } = self.stride;
        if (shift, whirl) == (Vec3::ZERO, Vec3::ZERO) {
            return Path::still(&self.pose);
        }
        let start = moved(&self.pose, self.inertia.centre, -shift, turn.inverse());
        Path::new(&start, &self.pose, &(self.centre() - shift.widen()), &whirl.widen())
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

    /// The most that forces can accelerate any point of its surface.
    #[inline]
    pub fn surge(&self) -> f32 {
        let Inertia { mass, moments, .. } = self.inertia;
        if (self.force, self.torque) == (Vec3::ZERO, Vec3::ZERO) || mass == 0.0 {
            return 0.0;
        }
        self.force.length() / mass + self.torque.length() * self.swing / moments.x.lesser(moments.y).lesser(moments.z)
    }

    /// Gives a dynamic body an impulse through its centre, and an angular one.
    pub fn kick(&mut self, impulse: &Vector, angular_impulse: &Vector) {
        let moments = self.inertia.moments + Vec3::all(self.fluid.added_inertia);
        let axes = (Quat::narrow(&self.pose.rotation) * self.inertia.frame).axes().map(|axis| axis.widen().data.0[0]);
        let inverse = Sym3::from_eigen(axes.map(Vec3::from), moments.to_array().map(|m| 1.0 / f64::from(m)).into());
        let inverse = Mobility::lock(inverse, self.habits.locks.angular.map(f64::from).into());
        let spin = Vector::from((inverse * Vec3::from(angular_impulse.data.0[0])).to_array());
        let speed = impulse / f64::from(self.inertia.mass + self.fluid.added_mass);
        self.linear = Vec3::narrow(&(self.linear.widen() + speed).map(|v| v.within(-MAX_SPEED, MAX_SPEED)));
        self.angular = Vec3::narrow(&(self.angular.widen() + spin).map(|w| w.within(-MAX_SPIN, MAX_SPIN)));
    }
}

/// `pose` after its point `centre` has moved by `shift` and it has turned about that point.
#[inline]
pub fn moved(pose: &Pose, centre: Vec3, shift: Vec3, turn: Quat) -> Pose {
    let mut moved = *pose;
    moved.translation.vector += shift.widen();
    if turn.v != Vec3::ZERO {
        let turned = turn.widen() * pose.rotation;
        moved.rotation = heft3d_math::Rotation::new_unchecked(*turned * (1.0 / turned.coords.norm_squared().sqrt()));
        if centre != Vec3::ZERO {
            moved.translation.vector += pose.rotation * centre.widen() - moved.rotation * centre.widen();
        }
    }
    moved
}
