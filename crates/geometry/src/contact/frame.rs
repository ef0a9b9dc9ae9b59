//! A pose as a matrix, which is quicker than a quaternion when many vectors are turned.

use heft3d_math::Rotation;
use heft3d_math::lanes::{Quat, Vec3};

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub axes: [Vec3; 3],
    pub origin: Vec3,
}

impl Frame {
    #[inline(always)]
    pub fn new(rotation: &Rotation, origin: Vec3) -> Self {
        Self { axes: Quat::narrow(rotation).axes(), origin }
    }

    #[inline(always)]
    pub fn turn(&self, vector: Vec3) -> Vec3 {
        self.axes[0] * vector.x + self.axes[1] * vector.y + self.axes[2] * vector.z
    }

    #[inline(always)]
    pub fn turn_back(&self, vector: Vec3) -> Vec3 {
        Vec3::new(self.axes[0].dot(vector), self.axes[1].dot(vector), self.axes[2].dot(vector))
    }

    #[inline(always)]
    pub fn place(&self, point: Vec3) -> Vec3 {
        self.turn(point) + self.origin
    }

    #[inline(always)]
    pub fn inverse(&self) -> Self {
        let [x, y, z] = self.axes;
        let axes = [Vec3::new(x.x, y.x, z.x), Vec3::new(x.y, y.y, z.y), Vec3::new(x.z, y.z, z.z)];
        Self { axes, origin: -self.turn_back(self.origin) }
    }
}
