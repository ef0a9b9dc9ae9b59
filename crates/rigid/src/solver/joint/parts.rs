//! What joints are built from.

use super::JointData;
use crate::solver::dynamics::{Mobility, Progress, Screw};
use heft3d_math::columns;
use heft3d_math::lanes::{Quat, Real, Vec3};
use heft3d_state::Record;
use std::ops::{Add, Mul, Sub};

/// An impulse between two bodies: b gets `linear` and `moments[1]`, and a the opposite of `linear` and `moments[0]`.
#[derive(Clone, Copy, Default, Record)]
#[history]
pub struct Wrench<T> {
    pub linear: Vec3<T>,
    pub moments: [Vec3<T>; 2],
}
columns!(Wrench { linear, moments });

/// A direction of relative motion: the wrench of a unit impulse along it, which is also its Jacobian.
pub type Axis<T> = Wrench<T>;

impl<T: Real> Wrench<T> {
    #[inline(always)]
    pub fn zero(like: T) -> Self {
        Self::about(Vec3::all(like.zero()))
    }

    /// Along `direction`, at the ends of `arms`.
    #[inline(always)]
    pub fn along(direction: Vec3<T>, arms: [Vec3<T>; 2]) -> Self {
        Self { linear: direction, moments: [arms[0].cross(direction), arms[1].cross(direction)] }
    }

    #[inline(always)]
    pub fn about(axis: Vec3<T>) -> Self {
        Self { linear: Vec3::all(axis.x.zero()), moments: [axis; 2] }
    }

    /// The relative speed along this axis.
    #[inline(always)]
    pub fn speed(&self, [a, b]: [Screw<T>; 2]) -> T {
        self.linear.dot(b.linear - a.linear) + (self.moments[1].dot(b.angular) - self.moments[0].dot(a.angular))
    }

    #[inline(always)]
    pub fn apply(&self, mobilities: &[Mobility<T>; 2], [a, b]: [Screw<T>; 2]) -> [Screw<T>; 2] {
        [
            a - mobilities[0].response(self.linear, self.moments[0]),
            b + mobilities[1].response(self.linear, self.moments[1]),
        ]
    }

    /// This axis weighted by the bodies' mobilities: its [`dot`](Self::dot) with another is how that one answers it.
    #[inline(always)]
    pub fn weighted(&self, [a, b]: &[Mobility<T>; 2]) -> Self {
        Self {
            linear: self.linear.scale(a.linear + b.linear),
            moments: [a.angular * self.moments[0], b.angular * self.moments[1]],
        }
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> T {
        self.linear.dot(other.linear) + (self.moments[0].dot(other.moments[0]) + self.moments[1].dot(other.moments[1]))
    }
}

impl<T: Real> Add for Wrench<T> {
    type Output = Self;
    #[inline(always)]
    fn add(self, Self { linear, moments: [a, b] }: Self) -> Self {
        Self { linear: self.linear + linear, moments: [self.moments[0] + a, self.moments[1] + b] }
    }
}

impl<T: Real> Sub for Wrench<T> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, Self { linear, moments: [a, b] }: Self) -> Self {
        Self { linear: self.linear - linear, moments: [self.moments[0] - a, self.moments[1] - b] }
    }
}

impl<T: Real> Mul<T> for Wrench<T> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        Self { linear: self.linear * factor, moments: [self.moments[0] * factor, self.moments[1] * factor] }
    }
}

/// Where a joint's two frames are now, in world axes.
pub struct Posture<T> {
    /// From each centre of mass to its frame.
    pub arms: [Vec3<T>; 2],
    /// From a's frame to b's.
    pub gap: Vec3<T>,
    pub frames: [Quat<T>; 2],
}

impl<T: Real> Posture<T> {
    #[inline(always)]
    pub fn new(joint: &JointData<T>, between: Vec3<T>, [a, b]: [Progress<T>; 2]) -> Self {
        let arms = [a.rotation.rotate(joint.anchors[0]), b.rotation.rotate(joint.anchors[1])];
        let gap = (between + (arms[1] - arms[0])) + (b.shift - a.shift);
        Self { arms, gap, frames: [a.rotation * joint.frames[0], b.rotation * joint.frames[1]] }
    }

    /// b's frame as seen from a's.
    #[inline(always)]
    pub fn relative(&self) -> Quat<T> {
        (self.frames[0].inverse() * self.frames[1]).shortest()
    }

    /// How far b's frame is turned about the x axis, within ±π.
    #[inline(always)]
    pub fn twist(&self) -> T {
        let relative = self.relative();
        T::angle_of(relative.w, relative.v.x).times(2.0)
    }
}

/// A joint's rows. Each measures a value, which is held at zero or between limits.
pub struct Rows<T, const N: usize> {
    pub axes: [Axis<T>; N],
    pub values: [T; N],
    pub limits: [[T; 2]; N],
}

impl<T: Real, const N: usize> Rows<T, N> {
    #[inline(always)]
    pub fn new(like: T) -> Self {
        Self { axes: [Axis::zero(like); N], values: [like.zero(); N], limits: [[like.zero(); 2]; N] }
    }

    #[inline(always)]
    pub fn lock(&mut self, row: usize, axis: Axis<T>, error: T) {
        (self.axes[row], self.values[row]) = (axis, error);
    }

    #[inline(always)]
    pub fn limit(&mut self, row: usize, axis: Axis<T>, value: T, limits: [T; 2]) {
        (self.axes[row], self.values[row], self.limits[row]) = (axis, value, limits);
    }

    /// Three rows from `first` that keep the frames' origins together.
    #[inline(always)]
    pub fn lock_point(&mut self, first: usize, posture: &Posture<T>) {
        let (zero, one) = (posture.gap.x.zero(), posture.gap.x.constant(1.0));
        // arm × direction for each world axis, written out since products with zero cannot be optimised away.
        #[inline(always)]
        fn levers<T: Real>(Vec3 { x, y, z }: Vec3<T>) -> [Vec3<T>; 3] {
            let zero = x.zero();
            [Vec3::new(zero, z, -y), Vec3::new(-z, zero, x), Vec3::new(y, -x, zero)]
        }
        let (a, b) = (levers(posture.arms[0]), levers(posture.arms[1]));
        self.lock(first, Axis { linear: Vec3::new(one, zero, zero), moments: [a[0], b[0]] }, posture.gap.x);
        self.lock(first + 1, Axis { linear: Vec3::new(zero, one, zero), moments: [a[1], b[1]] }, posture.gap.y);
        self.lock(first + 2, Axis { linear: Vec3::new(zero, zero, one), moments: [a[2], b[2]] }, posture.gap.z);
    }

    /// Three rows from `first` that keep the frames' axes parallel.
    #[inline(always)]
    pub fn lock_rotation(&mut self, first: usize, posture: &Posture<T>) {
        let ([x, y, z], half) = (posture.frames[0].axes(), posture.relative().v);
        self.lock(first, Axis::about(x), half.x + half.x);
        self.lock(first + 1, Axis::about(y), half.y + half.y);
        self.lock(first + 2, Axis::about(z), half.z + half.z);
    }

    /// The sum of the rows' impulses.
    #[inline(always)]
    pub fn wrench(&self, impulses: &[T; N]) -> Wrench<T> {
        let mut sum = self.axes[0] * impulses[0];
        for (axis, &impulse) in self.axes[1..].iter().zip(&impulses[1..]) {
            sum = sum + *axis * impulse;
        }
        sum
    }
}
